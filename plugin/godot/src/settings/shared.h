// The settings that several classes have in common.
#pragma once

#include "settings/settings.h"

namespace splinelay::godot {

template <typename Settings> void add_identity(Schema<Settings> &schema) {
    schema.add("label", kind::text(), FIELD(name), "Names it in warnings, links, overrides and baked nodes.");
    schema.add("enabled", kind::flag(), FIELD(enabled), "Off removes its pieces and keeps its settings.");
}

template <typename Settings> void add_zone_filter(Schema<Settings> &schema) {
    schema.add(
        "only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these labels. None is everywhere. A zone that the path lacks is empty.");
    schema.add("except_zones", kind::names(), FIELD(zones.except), "It does not apply in the zones with these labels.");
}

template <typename Settings> void add_sections(Schema<Settings> &schema) {
    const auto restart = schema.choice(
        "Restart",
        {{"Never", SPLINELAY_RESTART_NEVER, "One run from the start. Moving a point slides all pieces after it."},
         {"Corner", SPLINELAY_RESTART_CORNER, "Wherever the direction jumps by more than 1°."},
         {"Point", SPLINELAY_RESTART_POINT, "At every point, so that moving one rebuilds only the spans around it."}});
    schema.add("restart", restart, FIELD(restart), "Where the layout starts afresh. Choose Point on long paths.");
    schema.add("start_padding", kind::length(), FIELD(start_padding),
               "The length kept bare at the start of the path, and after each gap that zones or clearing leave.");
    schema.add("end_padding", kind::length(), FIELD(end_padding),
               "The length kept bare at the end of the path, and before each gap that zones or clearing leave.");
    schema.add("hidden", ranges(), FIELD(hidden), "Pieces in these ranges are left out. The others stay as they are.");

    const auto cleared_by =
        schema.choice("ClearedBy", {{"Others", SPLINELAY_CLEARED_BY_OTHERS, "Those of splines with a higher priority."},
                                    {"All", SPLINELAY_CLEARED_BY_ALL, "Those, and that of its own spline."},
                                    {"None", SPLINELAY_CLEARED_BY_NONE, "None."}});
    schema.group("Zones and Channels");
    add_zone_filter(schema);
    schema.add("cleared_by", cleared_by, FIELD(cleared_by), "Which [SplinelayClearing]s open gaps in it.");
    schema.add("drives", drives(), FIELD(drives), "Let the path's channels move or scale it.");
}

template <typename Settings> void add_rotation(Schema<Settings> &schema, const std::string &yaw_and_pitch_note) {
    schema.add("yaw", kind::angle(), FIELD(rotation.yaw), "Positive turns right. It comes first." + yaw_and_pitch_note);
    schema.add("pitch", kind::angle(), FIELD(rotation.pitch), "Positive lifts the nose." + yaw_and_pitch_note);
    schema.add("roll", kind::angle(), FIELD(rotation.roll), "Positive lowers the right side. It comes last.");
}

template <typename Settings> void add_point_use(Schema<Settings> &schema) {
    schema.add("use_point_scale", kind::flag(), FIELD(use_point_scale),
               "Whether [member SplinelayPoint.scale] applies.");
    schema.add("use_point_roll", kind::flag(), FIELD(use_point_roll), "Whether the points' tilt applies.");
}

template <typename Settings> void add_id_and_notes(Schema<Settings> &schema) {
    schema.add("id", kind::whole_number(), FIELD(id),
               "Unique in its list, the preset's included. Zero takes one from this resource while it is loaded.");
    schema.add("notes", kind::text(gd::Hint::multiline), FIELD(notes), "Free text for the designer.");
}

template <typename Settings> void add_mesh_axes(Schema<Settings> &schema) {
    const auto forward = schema.choice("Forward", {{"X", SPLINELAY_AXIS_X, "The mesh runs along +X."},
                                                   {"Y", SPLINELAY_AXIS_Z, "Along +Y, as a [CylinderMesh] does."},
                                                   {"Z", SPLINELAY_AXIS_Y, "Along +Z."},
                                                   {"Negative X", SPLINELAY_AXIS_NEGATIVE_X, "Along -X."},
                                                   {"Negative Y", SPLINELAY_AXIS_NEGATIVE_Z, "Along -Y."},
                                                   {"Negative Z", SPLINELAY_AXIS_NEGATIVE_Y, "Along -Z."}});
    const auto pivot =
        schema.choice("Pivot", {{"Mesh", SPLINELAY_PIVOT_MESH, "The mesh's own origin."},
                                {"Center", SPLINELAY_PIVOT_CENTER, "The middle of its length and width."},
                                {"Base", SPLINELAY_PIVOT_BASE, "The middle of its underside."}});
    schema.group("Mesh Axes", "mesh_");
    schema.add("mesh_forward", forward, FIELD(source_mesh.forward), "The axis of the mesh that follows the path.");
    schema.add("mesh_pivot", pivot, FIELD(source_mesh.pivot), "The place on the mesh that lies on the path.");
    schema.add(
        "mesh_hulls", kind::unconverted(gd::ValueType::resource("PackedScene")), FIELD(source_mesh.hull_scene),
        "A scene, such as the mesh's glTF file, whose collision shapes and meshes named [code]Collision-1[/code], "
        "[code]LOS-1[/code] or [code]UCX_…[/code] are the mesh's hulls.");
    schema.add("mesh_scale", kind::scale(), FIELD(source_mesh.scale),
               "Resizes the mesh in its own axes before anything else, so the step changes with it.");
}

template <typename Settings> void add_material_rules(Schema<Settings> &schema) {
    schema.add("material_ranges", kind::list<host::MaterialRange>("SplinelayMaterialRange"), FIELD(material_ranges),
               "Other materials on some stretches. The first rule that matches a piece wins.");
    schema.add("slot_materials", kind::list<host::SlotMaterial>("SplinelaySlotMaterial"), FIELD(slot_materials),
               "Single surfaces' materials on some stretches, on top of all other rules.");
}

/// The settings that a layer's, a row's and a loft's ground share.
template <typename Settings> void add_rays(Schema<Settings> &schema) {
    const auto surfaces = schema.bit_field(
        "On",
        {{"Terrain", SPLINELAY_GROUND_ON_TERRAIN, "Static bodies in [code]splinelay/ground/terrain_layers[/code]."},
         {"Props", SPLINELAY_GROUND_ON_PROPS, "Static bodies in [code]splinelay/ground/prop_layers[/code]."},
         {"Layers", SPLINELAY_GROUND_ON_LAYERS, "This spline's lofts and layers that come earlier and have collision."},
         {"Splines", SPLINELAY_GROUND_ON_SPLINES, "Splines of a lower [member Splinelay3D.order]."}});
    schema.group("Ground", "ground_");
    schema.add("ground_on", surfaces, FIELD(footing.on),
               "What it stands on. The highest hit counts, and where there is none it stays on the path.");
    schema.add("ground_mask", kind::bits(gd::Hint::physics_layers), FIELD(footing.mask),
               "The physics layers that are terrain and props. None takes them from the project's settings.");
    schema.add("ground_above", kind::length(), FIELD(footing.above), "How far above the path a ray starts.");
    schema.add("ground_below", kind::length(), FIELD(footing.below), "How far below the path it reaches.");
}

template <typename Settings> void add_collision(Schema<Settings> &schema) {
    const auto collision = schema.choice(
        "Collision",
        {{"Query and Physics", SPLINELAY_COLLISION_QUERY_AND_PHYSICS, "[StaticBody3D] nodes."},
         {"Query Only", SPLINELAY_COLLISION_QUERY_ONLY,
          "[Area3D] nodes. Nothing bumps into them, and queries find them with [code]collide_with_areas[/code]."},
         {"Physics Only", SPLINELAY_COLLISION_PHYSICS_ONLY,
          "[StaticBody3D] nodes that the mouse does not pick. Other rays pass only if their mask leaves them out."},
         {"None", SPLINELAY_COLLISION_NONE, "No collision."}});
    schema.group("Collision", "collision_");
    schema.add("collision", collision, FIELD(collision), "What the pieces are to the physics engine.");
    schema.add("collision_layer", kind::bits(gd::Hint::physics_layers), FIELD(nodes.collision_layer),
               "The physics layers that the pieces are in.");
    schema.add("collision_mask", kind::bits(gd::Hint::physics_layers), FIELD(nodes.collision_mask),
               "The physics layers that the pieces scan.");
    schema.add("collision_material", kind::unconverted(gd::ValueType::resource("PhysicsMaterial")),
               FIELD(nodes.physics_material), "The bodies' friction and bounce.");
}

template <typename Settings> void add_collider(Schema<Settings> &schema) {
    const auto collider = schema.choice(
        "Collider", {{"Automatic", collider_automatic, "Hulls if a mesh has its own, and otherwise Triangles."},
                     {"Hulls", SPLINELAY_COLLIDER_HULLS,
                      "A mesh's own hulls, or its convex hull. What bends is cut into convex slabs."},
                     {"Box", SPLINELAY_COLLIDER_BOX, "The mesh's bounds, likewise."},
                     {"Triangles", SPLINELAY_COLLIDER_TRIANGLES, "What is drawn."}});
    schema.add("collider", collider, FIELD(collider), "What the shapes are made from.");
    schema.add("collision_sight_layer", kind::bits(gd::Hint::physics_layers), FIELD(nodes.sight_layer),
               "The physics layers for line of sight and bullets. A mesh's sight hulls are in these alone.");
}

template <typename Settings> void add_collision_shape(Schema<Settings> &schema) {
    schema.add("collision_shape", kind::unconverted(gd::ValueType::resource("Shape3D")), FIELD(collision_shape),
               "Rigid pieces: the shape of each, in the mesh's own space. Empty follows the collider.");
}

template <typename Settings> void add_rendering(Schema<Settings> &schema) {
    schema.group("Rendering");
    schema.add("cast_shadows", kind::flag(), FIELD(cast_shadows), "Whether the pieces cast shadows.");
    schema.add("receive_decals", kind::flag(), FIELD(receive_decals),
               "Off draws the pieces on render layer 20 alone. Clear that layer in each [member Decal.cull_mask].");
    schema.add("render_layers", kind::bits(gd::Hint::render_layers), FIELD(nodes.render_layers),
               "The render layers that the pieces are drawn on.");
    schema.add("cull_distance", kind::length(), FIELD(cull_distance),
               "A cell or chunk whose middle is farther than this from the camera is not drawn. Zero is no limit.");
}

} // namespace splinelay::godot
