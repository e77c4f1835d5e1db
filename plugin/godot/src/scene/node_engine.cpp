#include "scene/node_engine.h"

#include "convert.h"
#include "scene/buffers.h"

#include <algorithm>
#include <utility>

namespace splinelay::godot {
namespace {

/// Godot's decals choose what they fall on by render layer, so one is set aside for pieces that want none.
constexpr uint32_t no_decals_layer = 1U << 19U;
constexpr int multimesh_transform_3d = 1;
/// PackedScene.GEN_EDIT_STATE_INSTANCE, with which a saved instance holds only what differs from its scene.
constexpr int edit_state_instance = 1;
/// Godot sorts what is transparent by its depth less an offset. This one outweighs the size of a chunk.
constexpr double sorting_offset_per_order = 1000;

void place_pieces(Collider &collider, const host::Instances &instances) {
    collider.truncate(instances.count());
    for (const host::IndexRange &range : instances.changed) {
        for (uint32_t index = range.first; index < range.first + range.count; ++index) {
            collider.place(index, narrow(instances.transform(index)));
        }
    }
}

/// After a reimport the editor replaces each instance of the scene that it finds, by one that we would not know.
void hide_from_reimports(const gd::Variant &actor) {
    actor.call("set_scene_file_path", "");
    for (const gd::Variant &node : actor.call("find_children", "*", "", true, false).items()) {
        node.call("set_scene_file_path", "");
    }
}

} // namespace

NodeEngine::~NodeEngine() {
    if (job_.joinable()) {
        job_.join();
    }
}

gd::Variant NodeEngine::nodes() const {
    gd::Variant nodes = gd::array_of("Node3D");
    for (const gd::Variant &child : (root_.object() ? root_.call("get_children") : gd::Variant()).items()) {
        if (parts_.count(child.object_id()) > 0) {
            nodes.call("push_back", child);
        }
    }
    return nodes;
}

std::unordered_map<uint64_t, gd::Variant> NodeEngine::instanced_visuals() const {
    std::unordered_map<uint64_t, gd::Variant> visuals;
    for (const auto &[component, part] : parts_) {
        if (part.label && part.label->key.kind == host::Kind::instances && part.visual.object()) {
            visuals[part.label->key.owner] = part.visual;
        }
    }
    return visuals;
}

gd::Variant NodeEngine::source_of(const gd::Variant &node) const {
    const auto found = parts_.find(node.object_id());
    return found == parts_.end() ? gd::Variant() : found->second.settings.source;
}

host::Component NodeEngine::create(const host::Key &key, const host::Style &style) {
    Part part;
    if (key.kind == host::Kind::actor) {
        part.settings = assets_.nodes[key.owner];
        part.node = create_actor(style);
    } else {
        part.settings = assets_.nodes[style.user_handle];
        // A junction's surface has only its triangles, so those stop sight too.
        part.settings.has_sight = part.settings.has_sight && style.part != SPLINELAY_PART_JUNCTION;
        create_visual(part, key.kind, style);
    }
    if (!part.node.object()) {
        return 0;
    }
    const std::string label = style.part == SPLINELAY_PART_JUNCTION ? "Junction" : part.settings.label;
    part.node.call("set_name", (label.empty() ? "Piece" : label) + "_" + std::to_string(++created_));
    const host::Component component = part.node.object_id();
    parts_[component] = std::move(part);
    return component;
}

gd::Variant NodeEngine::create_actor(const host::Style &style) const {
    const bool editable = purpose_ == Purpose::baked && gd::in_editor();
    const gd::Variant scene = assets_.resources[style.asset];
    gd::Variant actor = scene.call("instantiate", editable ? edit_state_instance : 0);
    if (!actor.is_a("Node3D")) {
        gd::destroy(actor);
        return {};
    }
    actor.call("set_meta", "splinelay_seed", style.seed);
    if (purpose_ == Purpose::live) {
        actor.call("set_meta", placed_scene_meta, scene.object_id());
    }
    if (purpose_ == Purpose::live && gd::in_editor()) {
        hide_from_reimports(actor);
    }
    return actor;
}

void NodeEngine::create_visual(Part &part, host::Kind kind, const host::Style &style) const {
    if (kind == host::Kind::chunk) {
        part.visual = gd::instantiate("MeshInstance3D");
        part.visual.call("set_mesh", gd::instantiate("ArrayMesh"));
    } else {
        const gd::Variant multimesh = gd::instantiate("MultiMesh");
        multimesh.call("set_transform_format", multimesh_transform_3d);
        multimesh.call("set_use_colors", uses_colors(style));
        multimesh.call("set_use_custom_data", uses_custom_data(style));
        part.visual = gd::instantiate("MultiMeshInstance3D");
        part.visual.call("set_multimesh", multimesh);
    }
    part.node = part.visual;
    if (style.collision != SPLINELAY_COLLISION_NONE) {
        create_bodies(part, style.collision);
    }
}

void NodeEngine::create_bodies(Part &part, SplinelayCollision collision) const {
    const bool stops_rays = collision != SPLINELAY_COLLISION_PHYSICS_ONLY;
    NodeSettings body = part.settings;
    body.collision_layer |= stops_rays && !body.has_sight ? body.sight_layer : 0;
    part.node = part.collider.emplace(collision, body, purpose_).node();
    part.visual.call("set_name", "Mesh");
    part.node.call("add_child", part.visual);
    if (stops_rays && body.has_sight) {
        body.collision_layer = body.sight_layer;
        body.collision_mask = 0;
        const gd::Variant &sight = part.sight.emplace(collision, body, purpose_).node();
        sight.call("set_name", "Sight");
        part.node.call("add_child", sight);
    }
}

void NodeEngine::destroy(host::Component component) {
    // Not freed at once: an actor's own script may be what asked for this rebuild.
    const gd::Variant node = parts_[component].node;
    parts_.erase(component);
    root_.call("remove_child", node);
    node.call("queue_free");
}

void NodeEngine::set_style(host::Component component, host::Kind kind, const host::Style &style) {
    if (kind == host::Kind::actor) {
        return;
    }
    Part &part = parts_[component];
    part.visual.call("set_visible", style.visible);
    part.visual.call("set_sorting_offset", style.draw_order * sorting_offset_per_order);
    part.visual.call("set_cast_shadows_setting", style.cast_shadows ? 1 : 0);
    part.visual.call("set_visibility_range_end", style.cull_distance);
    part.visual.call("set_layer_mask", style.receive_decals ? part.settings.render_layers : no_decals_layer);
    if (kind == host::Kind::chunk) {
        set_surface_materials(part.visual.call("get_mesh"), style);
    } else {
        set_instanced_mesh(part, style);
    }
}

void NodeEngine::set_surface_materials(const gd::Variant &mesh, const host::Style &style) {
    const auto surface_count = static_cast<size_t>(mesh.call("get_surface_count").to_int());
    for (size_t index = 0; index < std::min(surface_count, style.materials.size()); ++index) {
        // A junction's material may be among the assets of another road or of a junction node, so it is found by its
        // id.
        mesh.call("surface_set_material", index, gd::Variant::from_object_id(style.materials[index]));
    }
}

void NodeEngine::set_instanced_mesh(Part &part, const host::Style &style) const {
    const gd::Variant &visual = part.visual;
    const std::shared_ptr<MeshAsset> asset = assets_.meshes[style.asset];
    std::vector<gd::Variant> materials;
    materials.reserve(style.materials.size());
    for (const SplinelayHandle handle : style.materials) {
        materials.push_back(assets_.resources[handle]);
    }
    if (materials.size() == 1) {
        const bool own = materials[0].object_id() == asset->materials[0].object_id();
        visual.call("set_material_override", own ? gd::Variant() : materials[0]);
        materials = asset->materials;
    }
    visual.call("get_multimesh").call("set_mesh", asset->with_materials(materials));

    // Godot turns triangles over for a mirrored node, but not for a mirrored instance.
    gd::Transform3D transform;
    transform.rows[0].x = style.mirrored ? -1 : 1;
    visual.call("set_transform", transform);

    if (part.collider) {
        const gd::Variant &own_shape = part.settings.collision_shapes[style.asset];
        part.collider->set_shapes(own_shape.object() ? std::vector{own_shape}
                                                     : asset->shapes(style.collider, SPLINELAY_AGAINST_COLLISION));
    }
    if (part.sight) {
        part.sight->set_shapes(asset->shapes(style.collider, SPLINELAY_AGAINST_SIGHT));
    }
}

void NodeEngine::set_instances(host::Component component, const host::Style &style, const host::Instances &instances) {
    Part &part = parts_[component];
    const gd::Variant multimesh = part.visual.call("get_multimesh");
    if (multimesh.call("get_instance_count").to_int() != instances.count()) {
        multimesh.call("set_instance_count", instances.count());
    }
    multimesh.call("set_buffer", instance_buffer(instances, style, part.settings));
    for (std::optional<Collider> *collider : {&part.collider, &part.sight}) {
        if (collider->has_value()) {
            place_pieces(**collider, instances);
        }
    }
}

void NodeEngine::set_chunk(host::Component component, const host::Style &style, const host::Chunk &chunk) {
    Part &part = parts_[component];
    part.node.call("set_position", narrow(chunk.origin));
    const gd::Variant mesh = part.visual.call("get_mesh");
    mesh.call("clear_surfaces");
    for (const host::Primitive &primitive : chunk.primitives) {
        add_surface(mesh, primitive, part.settings);
    }
    set_surface_materials(mesh, style);
    if (part.collider && style.collider == SPLINELAY_COLLIDER_TRIANGLES) {
        part.collider->set_triangles(triangle_corners(chunk));
    } else if (part.collider) {
        part.collider->set_slabs(chunk.slabs);
    }
    if (part.sight) {
        part.sight->set_slabs(chunk.sight_slabs);
    }
}

void NodeEngine::set_actor(host::Component component, const host::Style & /*style*/,
                           const SplinelayTransform &transform) {
    parts_[component].node.call("set_transform", narrow(transform));
}

void NodeEngine::finish(host::Component component, const host::Label &label) {
    Part &part = parts_[component];
    // It enters the tree complete, so an actor is in its place for _ready(), and physics sees each body once.
    if (!std::exchange(part.label, label)) {
        root_.call("add_child", part.node);
    }
}

bool NodeEngine::is_under_root(const gd::Variant &node) const {
    return node.object() && node.call("get_parent") == root_ && !node.call("is_queued_for_deletion").to_bool();
}

bool NodeEngine::is_intact(const Part &part) const {
    return is_under_root(part.node) && (part.visual.object_id() == 0 || part.visual.object());
}

bool NodeEngine::has_lost_a_node() const {
    return std::any_of(parts_.begin(), parts_.end(), [this](const auto &entry) { return !is_intact(entry.second); });
}

bool NodeEngine::exists(host::Component component) {
    const auto found = parts_.find(component);
    if (found == parts_.end()) {
        return false;
    }
    if (is_intact(found->second)) {
        return true;
    }
    if (is_under_root(found->second.node)) {
        destroy(component);
    } else {
        // A node that was freed, or moved elsewhere by the game, is no longer ours.
        parts_.erase(found);
    }
    return false;
}

std::vector<host::FoundComponent> NodeEngine::list() {
    std::vector<host::FoundComponent> found;
    found.reserve(parts_.size());
    for (const auto &[component, part] : parts_) {
        found.push_back({component, part.label.value_or(host::Label{})});
    }
    const auto is_gone = [this](const host::FoundComponent &one) { return !exists(one.component); };
    found.erase(std::remove_if(found.begin(), found.end(), is_gone), found.end());
    return found;
}

void NodeEngine::trace(const host::Rays &rays) {
    if (tracer) {
        tracer(rays);
    }
}

void NodeEngine::start_job(const std::function<void()> &job) {
    // The host starts a job only when the one before has run out of work or was cancelled.
    if (job_.joinable()) {
        job_.join();
    }
    job_ = std::thread(job);
}

} // namespace splinelay::godot
