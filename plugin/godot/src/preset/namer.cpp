#include "preset/namer.h"

#include "files.h"
#include "preset/looks.h"
#include "settings/kinds.h"
#include "splinelay/host/hash.h"
#include "world.h"

namespace splinelay::godot {

AssetNamer::AssetNamer(const std::string &path) : folder_(gd::Variant(path).call("get_base_dir")) {
    assets_.is_for_text = true;
}

void AssetNamer::recall(const gd::Variant &holder) {
    if (recalled_.insert(holder.object_id()).second) {
        material_names_.recall(holder);
        scene_names_.recall(holder);
    }
}

std::string AssetNamer::file_of(const gd::Variant &asset, const std::string &earlier) const {
    // An imported scene's presets remember paths that only Godot can follow.
    std::string kept = gd::Variant(earlier).call("contains", "://").to_bool() ? relative(earlier) : earlier;
    if (!asset.object() || !has_own_file(asset)) {
        return kept;
    }
    const std::string path = asset.call("get_path").to_string();
    const std::string digest = earlier.empty() ? "" : digest_of(path_from(folder_, earlier));
    return !digest.empty() && digest == digest_of(path) ? kept : relative(path);
}

void AssetNamer::locate(const MeshSettings &mesh, const std::string &earlier_file, host::PresetMesh &named) {
    // A name alone would find a Mesh of that name before a scene, and cannot say which node is meant.
    if (!earlier_file.empty() || !mesh.resource.object()) {
        named.file = file_of(mesh.source(), earlier_file);
    }
    // A box in a file of its own goes by that name, so that it is found again with its material.
    if (mesh.resource.is_a("BoxMesh") && !has_own_file(mesh.resource)) {
        named.box_size = kind::offset().from_godot(mesh.resource.get("size"), assets_);
    }
}

void AssetNamer::describe(const std::string &name, const gd::Variant &material, host::Preset &text) {
    // A material that the opened file described names its texture from that file's folder.
    if (const auto look = text.extras.find(std::string(look_prefix) + name); look != text.extras.end()) {
        look->second = with_texture(look->second, file_of(material.get("albedo_texture"), texture_in(look->second)));
    }
}

host::Mesh AssetNamer::name_mesh(const MeshSettings &mesh, Namer &names, host::Preset &text) {
    const gd::Variant &source = mesh.source();
    if (!source.object()) {
        return {};
    }
    const std::string node = mesh.resource.object() ? "" : mesh.node;
    host::PresetMesh &named =
        meshes_[host::Hash().add(source.object_id(), mesh.forward, mesh.pivot, mesh.scale).add_all(node).value()];
    if (named.mesh && text.find(named.mesh) != nullptr) {
        return named.mesh;
    }
    const NamedAsset given = names.give(source, node);
    named.name = given.name;
    if (!named.mesh) {
        host::MeshDef def;
        def.bounds = SplinelayBounds{{0, 0, 0}, {1, 1, 1}};
        host::Status status;
        named.mesh = host::Mesh::create(world(), def, status);
        named.node = given.node;
        named.forward = mesh.forward;
        named.pivot = mesh.pivot;
        named.scale = mesh.scale;
        locate(mesh, given.file, named);
        named.node = named.file.empty() ? "" : named.node;
    }
    return text.meshes.emplace_back(named).mesh;
}

const std::string &AssetNamer::name_once(const gd::Variant &asset, Namer &namer) {
    std::string &name = names_[asset.object_id()];
    name = name.empty() ? namer.give(asset).name : name;
    return name;
}

SplinelayHandle AssetNamer::name_class(const gd::Variant &scene, host::Preset &text) {
    if (!scene.object()) {
        return 0;
    }
    text.classes[scene.object_id()] = name_once(scene, scene_names_);
    return scene.object_id();
}

void AssetNamer::name_materials(host::Preset &text) {
    std::map<SplinelayHandle, gd::Variant> materials;
    assets_.resources.for_each([&](const gd::Variant &material) { materials[material.object_id()] = material; });
    for (const auto &[handle, material] : materials) {
        describe(text.materials[handle] = name_once(material, material_names_), material, text);
    }
    assets_.resources = {};
    assets_.consulted.clear();
}

} // namespace splinelay::godot
