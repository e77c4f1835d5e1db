// SplinelayLayer and SplinelayActorRow, which share most of their placing.
#include "convert.h"
#include "settings/settings.h"

namespace splinelay::godot {
namespace {

using gd::Hint;
using gd::ValueType;

template <typename Settings> void add_identity(Schema<Settings> &schema) {
    schema.add("label", kind::text(), FIELD(name), "Names it in the inspector, in warnings and in baked nodes.");
    schema.add("enabled", kind::flag(), FIELD(enabled), "Off removes its pieces and keeps its settings.");
}

template <typename Settings> void add_sections(Schema<Settings> &schema) {
    const auto restart = schema.choice(
        "Restart",
        {{"Never", SPLINELAY_RESTART_NEVER, "One run from the start. Moving a point slides all pieces after it."},
         {"Corner", SPLINELAY_RESTART_CORNER, "Wherever the direction jumps by more than 1°."},
         {"Point", SPLINELAY_RESTART_POINT, "At every point, so that moving one rebuilds only the spans around it."}});
    schema.add("restart", restart, FIELD(restart), "Where the layout starts afresh. Choose Point on long paths.");
    schema.add("start_padding", kind::length(), FIELD(start_padding), "The length kept bare at the path's start.");
    schema.add("end_padding", kind::length(), FIELD(end_padding), "The length kept bare at the path's end.");
    schema.add("hidden", ranges(), FIELD(hidden), "Pieces in these ranges are left out. The others stay as they are.");
}

template <typename Settings> void add_rotation(Schema<Settings> &schema, const std::string &yaw_and_pitch_note) {
    schema.add("yaw", kind::angle(), FIELD(rotation.yaw), "Positive turns right. It comes first." + yaw_and_pitch_note);
    schema.add("pitch", kind::angle(), FIELD(rotation.pitch), "Positive lifts the nose." + yaw_and_pitch_note);
    schema.add("roll", kind::angle(), FIELD(rotation.roll), "Positive lowers the right side. It comes last.");
}

template <typename Settings> void add_advanced(Schema<Settings> &schema) {
    schema.group("Advanced");
    schema.add("max_pieces", kind::count(), FIELD(max_pieces),
               "Further pieces are dropped, with a warning, so that a slip of the mouse cannot stall the editor.");
    schema.add("id", kind::whole_number(), FIELD(id),
               "Unique in its list, the preset's included. Zero takes one from this resource while it is loaded.");
    schema.add("notes", kind::text(Hint::multiline), FIELD(notes), "Free text for the designer.");
}

Kind<double> turns() {
    return kind::number("-10,10,0.01,or_less,or_greater");
}

void add_mesh(Schema<LayerSettings> &schema) {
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
    schema.add("mesh_scale", kind::scale(), FIELD(source_mesh.scale),
               "Resizes the mesh in its own axes before anything else, so the step changes with it.");
}

void add_transform(Schema<LayerSettings> &schema) {
    schema.group("Transform");
    schema.add("offset", kind::offset(), FIELD(offset), "X is along the path, Y is up and Z is to the right.");
    add_rotation(schema, " Curve layers ignore it.");
    schema.add("scale", kind::scale(), FIELD(scale), "Length, height and width. In a Curve layer X changes the step.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align),
               "Line layers: pieces stay upright on slopes, and take only the path's heading.");
    schema.add("twist", turns(), FIELD(twist), "Curve layers: whole turns about the path, over its length.");
}

void add_variation(Schema<LayerSettings> &schema) {
    schema.group("Randomness");
    schema.add("random", kind::optional<host::Random>("SplinelayRandom"), FIELD(random),
               "Varies each piece's scale, offset and rotation.");
    schema.add("seed", kind::whole_number(), FIELD(seed), "Another seed gives other draws. Equal seeds draw alike.");

    schema.group("Materials");
    schema.add("materials", kind::materials(), FIELD(materials),
               "One for each of the mesh's surfaces. An empty place keeps the mesh's material.");
    schema.add("every", kind::count(), FIELD(every),
               "Only every second, third or later piece takes [member materials].");
    schema.add("material_ranges", kind::list<host::MaterialRange>("SplinelayMaterialRange"), FIELD(material_ranges),
               "Other materials on some stretches. The first rule that matches a piece wins.");
    schema.add("slot_materials", kind::list<host::SlotMaterial>("SplinelaySlotMaterial"), FIELD(slot_materials),
               "Single surfaces' materials on some stretches, on top of all other rules.");
}

void add_collision(Schema<LayerSettings> &schema) {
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
    schema.add("collision_shape", kind::unconverted(ValueType::resource("Shape3D")), FIELD(nodes.collision_shape),
               "Line layers: each piece's shape, in the mesh's own space. Empty takes the mesh's triangles.");
    schema.add("collision_layer", kind::bits(Hint::physics_layers), FIELD(nodes.collision_layer),
               "The physics layers that the pieces are in.");
    schema.add("collision_mask", kind::bits(Hint::physics_layers), FIELD(nodes.collision_mask),
               "The physics layers that the pieces scan.");
    schema.add("collision_material", kind::unconverted(ValueType::resource("PhysicsMaterial")),
               FIELD(nodes.physics_material), "The bodies' friction and bounce.");
}

void add_rendering(Schema<LayerSettings> &schema) {
    schema.group("Rendering");
    schema.add("cast_shadows", kind::flag(), FIELD(cast_shadows), "Whether the pieces cast shadows.");
    schema.add("receive_decals", kind::flag(), FIELD(receive_decals),
               "Off draws the pieces on render layer 20 alone. Clear that layer in each [member Decal.cull_mask].");
    schema.add("render_layers", kind::bits(Hint::render_layers), FIELD(nodes.render_layers),
               "The render layers that the pieces are drawn on.");
    schema.add("cull_distance", kind::length(), FIELD(cull_distance),
               "A cell or chunk whose middle is farther than this from the camera is not drawn. Zero is no limit.");
    schema.add("cell_size", kind::length(), FIELD(cell_size),
               "Line layers: each square of this size gets its own [MultiMesh], which is culled and rebuilt alone. "
               "Zero makes one for the whole path.");
    schema.add("tolerance", kind::length(), FIELD(tolerance),
               "Curve layers: the mesh is sliced until it is this close to the true bend. Zero never slices.");
}

} // namespace

// Godot culls a MultiMesh as a whole, and a collision shape or a scene costs it far more than a piece costs us.
LayerSettings::LayerSettings() {
    cell_size = 100 * centimetres_per_metre;
    // Godot Physics crashes on more than 32,768 shapes that nearly coincide, which a slip in the spacing can give.
    max_pieces = 30'000;
}

ActorRowSettings::ActorRowSettings() {
    max_pieces = 10'000;
}

gd::Class describe_layer() {
    Schema<LayerSettings> schema("SplinelayLayer", "One mesh, laid along a path.",
                                 "Add it to [member Splinelay3D.layers] or to a [SplinelayPreset]. Pieces follow each "
                                 "other at the mesh's length plus [member spacing].");
    const auto mode =
        schema.choice("Mode", {{"Curve", SPLINELAY_LAYER_CURVE, "Pieces bend with the path: roads, rails, pipes."},
                               {"Line", SPLINELAY_LAYER_LINE, "Pieces stay rigid: fence panels, sleepers, trees."}});
    add_identity(schema);
    schema.add("mesh", kind::unconverted(ValueType::resource("Mesh")), FIELD(source_mesh.resource),
               "The mesh to lay. If it goes missing, the last one stays, with a warning.");
    schema.add("mode", mode, FIELD(mode), "Whether the pieces bend.");
    add_mesh(schema);
    schema.group("Placement");
    schema.add("spacing", kind::signed_length(), FIELD(spacing), "The gap between pieces. Negative overlaps them.");
    add_sections(schema);
    add_transform(schema);
    add_variation(schema);
    add_collision(schema);
    add_rendering(schema);
    add_advanced(schema);
    return schema.description;
}

gd::Class describe_actor_row() {
    Schema<ActorRowSettings> schema("SplinelayActorRow", "Instances of a scene, at even steps along a path.",
                                    "For lamps, triggers and anything else that is more than a mesh. Add it to [member "
                                    "Splinelay3D.actor_rows] or to a [SplinelayPreset]. The scene's +X faces forward.");
    add_identity(schema);
    schema.add("scene", kind::unconverted(ValueType::resource("PackedScene")), FIELD(scene),
               "Its root must be a [Node3D]. If it goes missing, the last one stays, with a warning.");
    schema.add("step", kind::length(), FIELD(step), "From one instance to the next. Zero gives one, at the start.");
    schema.group("Placement");
    add_sections(schema);
    schema.group("Transform");
    schema.add("offset", kind::offset(), FIELD(offset), "X is along the path, Y straight up and Z level to the right.");
    add_rotation(schema, "");
    schema.add("scale", kind::scale(), FIELD(scale), "The scale of each instance.");
    schema.add("scale_multiplier", kind::number("0,10,0.001,or_greater"), FIELD(scale_multiplier),
               "Multiplies [member scale] on all axes.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align),
               "Instances stay upright on slopes, and take only the path's heading.");
    schema.add("twist", turns(), FIELD(twist), "Whole turns about the path, over its length.");
    add_advanced(schema);
    return schema.description;
}

} // namespace splinelay::godot
