#include "scene/bake.h"

#include "mesh_merger.h"
#include "scene/static_mesh.h"
#include "splinelay/host/bake.h"
#include "world.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

/// On the root of a bake in the edited scene: the path to its spline, which the editor keeps up with renames and moves.
constexpr const char *baked_from_meta = "_splinelay_baked_from";

std::vector<gd::Variant> descendants(const gd::Variant &node) {
    return node.call("find_children", "*", "", true, false).items();
}

host::Status show_merged(const host::Layout &layout, const host::Slabs &slabs, NodeEngine &engine) {
    host::Status status;
    for (host::Chunk &chunk : host::bake_merged(world(), layout, status, slabs)) {
        const host::Key key{host::Kind::chunk, chunk.id};
        const host::Style style = host::style_of(chunk);
        const host::Component component = engine.create(key, style);
        engine.set_style(component, key.kind, style);
        engine.take_chunk(component, style, std::move(chunk));
        engine.finish(component, {key});
    }
    return status;
}

/// Gives each chunk its LODs and lightmap UVs. Bent pieces keep their mesh's second UVs, which stay if they are a
/// shader's. If they are a lightmap's, all the pieces of a chunk would share its texels.
void make_chunks_static(const NodeEngine &engine, const Assets &assets) {
    bool has_lightmaps = false;
    assets.meshes.for_each([&](const std::shared_ptr<MeshAsset> &mesh) {
        has_lightmaps = has_lightmaps || mesh->resource.get("lightmap_size_hint").to_bool();
    });
    for (const gd::Variant &visual : engine.chunk_visuals()) {
        MeshData mesh = MeshData::read(visual.call("get_mesh"));
        const bool has_second_uvs = std::any_of(mesh.surfaces.begin(), mesh.surfaces.end(),
                                                [](const SurfaceData &one) { return !one.second_uvs.empty(); });
        if (!mesh.surfaces.empty() && make_static(mesh, has_lightmaps || !has_second_uvs)) {
            MeshMerger merger;
            merger.add(mesh, {});
            visual.call("set_mesh", merger.finish());
        }
    }
}

void add_to_action(const gd::Variant &undo, const gd::Variant &scene, const Bake &one, bool keeps_earthworks) {
    const auto &[spline, baked] = one;
    // A scene's root has no siblings.
    const gd::Variant parent = spline == scene ? spline : spline.call("get_parent");
    const gd::Variant placement = baked.call("get_transform");
    baked.call("set_transform", spline == scene ? placement : gd::multiply(spline.call("get_transform"), placement));
    const std::string way_back = spline == scene ? ".." : "../" + spline.call("get_name").to_string();
    baked.call("set_meta", baked_from_meta, gd::Variant::construct(gd::Type::node_path, {way_back}));

    if (keeps_earthworks) {
        // The spline must not stand on its own bake.
        baked.call("set_meta", generated_meta, true);
    }

    const char *turned_off = keeps_earthworks ? "makes_nodes" : "enabled";
    undo.call("add_do_property", spline, turned_off, false);
    undo.call("add_do_method", parent, "add_child", baked, true);
    undo.call("add_do_method", baked, "set_owner", scene);
    for (const gd::Variant &node : descendants(baked)) {
        if (node.call("get_owner") == baked) {
            undo.call("add_do_method", node, "set_owner", scene);
        }
    }
    undo.call("add_do_reference", baked);
    undo.call("add_undo_method", parent, "remove_child", baked);
    undo.call("add_undo_property", spline, turned_off, spline.get(turned_off));
}

} // namespace

gd::Variant bake(const host::Layout &layout, Baking baking, const host::Slabs &slabs, const Assets &assets,
                 NodeEngine::Setting setting, host::Status &status) {
    gd::Variant root = gd::instantiate("Node3D");
    NodeEngine engine(root, assets, Purpose::baked);
    setting.makes_nodes = true;
    engine.configure(setting);
    status = baking == Baking::merged ? show_merged(layout, slabs, engine)
                                      : host::bake_components(world(), layout, host::Batching::per_group,
                                                              host::Curves::chunks, engine, slabs);
    if (!status.ok()) {
        gd::destroy(root);
        return {};
    }
    engine.finish_backlog();
    make_chunks_static(engine, assets);
    own_descendants(root);
    return root;
}

void own_descendants(const gd::Variant &root) {
    for (const gd::Variant &node : descendants(root)) {
        if (!node.call("get_owner").object()) {
            node.call("set_owner", root);
        }
    }
}

std::optional<std::string> refuse_bake(const gd::Variant &spline) {
    const std::string name = spline.call("get_name").to_string();
    const gd::Variant scene = gd::singleton("EditorInterface").call("get_edited_scene_root");
    const gd::Variant owner = spline.call("get_owner");
    const bool is_saved = owner == scene || (owner.object() && scene.call("is_editable_instance", owner).to_bool());
    if (spline != scene && !is_saved) {
        return name + " must be baked too, but is part of another scene. Turn on that scene's Editable Children.";
    }
    for (const gd::Variant &node : descendants(scene)) {
        if (node.call("has_meta", baked_from_meta).to_bool() &&
            node.call("get_node_or_null", node.call("get_meta", baked_from_meta)) == spline) {
            return name + " is already baked. To bake it again, delete " + node.call("get_name").to_string() + ".";
        }
    }
    if (!spline.get("makes_nodes").to_bool()) {
        return name + " has Makes Nodes off, as after Bake All. Choose Remove the Bake in the Splinelay menu first.";
    }
    return std::nullopt;
}

void replace_with_baked(const std::vector<Bake> &bakes, bool keeps_earthworks) {
    const gd::Variant editor = gd::singleton("EditorInterface");
    const gd::Variant undo = editor.call("get_editor_undo_redo");
    const gd::Variant &first = bakes.front().spline;
    undo.call("create_action", "Bake " + first.call("get_name").to_string(), 0, first);
    for (const Bake &one : bakes) {
        add_to_action(undo, editor.call("get_edited_scene_root"), one, keeps_earthworks);
    }
    undo.call("commit_action");
}

} // namespace splinelay::godot
