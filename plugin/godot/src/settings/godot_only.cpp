// The properties of the declared classes that the library has no setting for.
#include "gd/method.h"
#include "gd/packed.h"
#include "settings/declared.h"
#include "settings/node_settings.h"
#include "splinelay/host/forward.h"
#include "world.h"

namespace splinelay::godot {
namespace {

template <typename Settings> void add_enabled(Schema<Settings> &schema) {
    schema.group("");
    schema.add("enabled", kind::flag(), FIELD(enabled), "Off removes its pieces and keeps its settings.");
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
    schema.group("");
    schema.add("mesh_scene", kind::unconverted(gd::ValueType::resource("PackedScene")), FIELD(source_mesh.scene),
               "A scene, such as a glTF file, to lay while [member mesh] is empty. Its meshes become one, with their "
               "nodes' transforms, materials, LODs and hulls.");
    schema.only_when({{!given("mesh")}, {given("mesh_scene")}});
    schema.add("mesh_node", kind::text(), FIELD(source_mesh.node),
               "The one node of [member mesh_scene] to lay, with its children and on its own origin. Empty lays all.");
    schema.only_when({{given("mesh_scene")}});
    schema.group("Mesh");
    schema.add("mesh_forward", forward, FIELD(source_mesh.forward), "The axis of the mesh that follows the path.");
    schema.add("mesh_pivot", pivot, FIELD(source_mesh.pivot), "The place on the mesh that lies on the path.");
    schema.add(
        "mesh_hulls", kind::unconverted(gd::ValueType::resource("PackedScene")), FIELD(source_mesh.hull_scene),
        "A scene, such as the mesh's glTF file, whose collision shapes and meshes named [code]Collision-1[/code], "
        "[code]LOS-1[/code] or [code]UCX_…[/code] are the mesh's hulls.");
    schema.add("mesh_scale", kind::scale(), FIELD(source_mesh.scale),
               "Resizes the mesh in its own axes before anything else, so the step changes with it.");
}

template <typename Settings> void add_sight_layer(Schema<Settings> &schema) {
    schema.group("Collision");
    schema.add("collision_sight_layer", kind::bits(gd::Hint::physics_layers), FIELD(nodes.sight_layer),
               "The physics layers for line of sight and bullets. A mesh's sight hulls are in these alone.");
}

template <typename Settings> void add_collision_shape(Schema<Settings> &schema) {
    schema.group("Collision");
    schema.add("collision_shape", kind::unconverted(gd::ValueType::resource("Shape3D")), FIELD(collision_shape),
               "Rigid pieces: the shape of each, in the mesh's own space. Empty follows the collider.");
}

/// Null if the layer or fill has no mesh that can be laid.
template <typename Settings> gd::Variant mesh_of(const gd::Instance &layer) {
    Assets unused;
    std::string problem;
    const auto asset = MeshAsset::load(Schema<Settings>::read(layer, unused).source_mesh, problem);
    return asset ? asset->resource : gd::Variant();
}

template <typename Settings> gd::Variant guess_forward(const gd::Instance &layer) {
    const gd::Variant mesh = mesh_of<Settings>(layer);
    std::vector<float> corners;
    for (const gd::Vector3 &corner : gd::Packed<gd::Vector3>(mesh.object() ? mesh.call("get_faces") : gd::Variant())) {
        corners.insert(corners.end(), {corner.x, corner.y, corner.z});
    }
    return host::likely_forward(world().def(), corners);
}

template <typename Settings> void add_mesh_methods(Schema<Settings> &schema) {
    schema.description.methods = {
        gd::method<gd::Instance>("get_laid_mesh", {}, gd::ValueType::resource("Mesh"),
                                 "The [member mesh], or else the one that is made of [member mesh_scene]. It is "
                                 "[code]null[/code] if there is none that can be laid.",
                                 mesh_of<Settings>),
        gd::method<gd::Instance>("guess_mesh_forward", {}, gd::Type::integer,
                                 "The [member mesh_forward] along which the mesh was most likely modelled: X or Z.",
                                 guess_forward<Settings>)};
}

} // namespace

Kind<uint32_t> surfaces(SchemaBase &schema) {
    return schema.bit_field(
        "On",
        {{"Terrain", SPLINELAY_GROUND_ON_TERRAIN, "Static bodies in [code]splinelay/ground/terrain_layers[/code]."},
         {"Props", SPLINELAY_GROUND_ON_PROPS, "Static bodies in [code]splinelay/ground/prop_layers[/code]."},
         {"Layers", SPLINELAY_GROUND_ON_LAYERS, "This spline's lofts and layers that come earlier and have collision."},
         {"Splines", SPLINELAY_GROUND_ON_SPLINES, "Splines of a lower [member Splinelay3D.order]."}});
}

void add_godot_settings(Schema<LayerSettings> &schema) {
    add_enabled(schema);
    add_mesh_axes(schema);
    add_node_settings(schema);
    add_sight_layer(schema);
    add_collision_shape(schema);
    add_mesh_methods(schema);
}

void add_godot_settings(Schema<LoftSettings> &schema) {
    add_enabled(schema);
    add_node_settings(schema);
    add_sight_layer(schema);
}

void add_godot_settings(Schema<ActorRowSettings> &schema) {
    add_enabled(schema);
}

void add_godot_settings(Schema<FillSettings> &schema) {
    add_enabled(schema);
    const size_t first = schema.description.properties.size();
    add_mesh_axes(schema);
    add_collision_shape(schema);
    for (size_t index = first; index < schema.description.properties.size(); ++index) {
        schema.show_only_when(index, {{!is("kind", SPLINELAY_FILL_KIND_SURFACE)}});
    }
    add_node_settings(schema);
    add_sight_layer(schema);
    add_mesh_methods(schema);
}

void add_godot_settings(Schema<PieceSettings> &schema) {
    add_mesh_axes(schema);
    add_collision_shape(schema);
}

void add_godot_settings(Schema<PieceOverrideSettings> &schema) {
    add_mesh_axes(schema);
    schema.group("Key");
    schema.add("layer", kind::text(), FIELD(layer), "The label of the piece's layer, actor row or fill.");
    static_assert(SPLINELAY_SOURCE_LAYER == 0 && SPLINELAY_SOURCE_ACTOR_ROW == 1, "A flag serves as the source.");
    schema.add("is_actor_row", kind::flag(), FIELD(key.source), "Whether [member layer] is an actor row's.");
    schema.add("is_fill", kind::flag(), FIELD(is_fill), "Whether [member layer] is a fill's.");
    schema.add("section", kind::whole_number(), FIELD(key.section),
               "What the piece's section starts at: a point's id, a number for the edge of a zone, or zero.");
    schema.add("role", role_choice(schema), FIELD(key.role), "What the piece is for.");
    schema.add("ordinal", kind::count(0), FIELD(key.ordinal), "Its place in its section, from zero.");
}

void add_godot_settings(Schema<JunctionSettings> &schema) {
    add_mesh_axes(schema);
}

void add_godot_settings(Schema<KeySettings> &schema) {
    add_station(schema, "at", FIELD(at));
}

} // namespace splinelay::godot
