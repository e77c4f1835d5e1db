#include "scene_file/scene_namer.h"

#include "preset/looks.h"
#include "preset/outside_files.h"
#include "settings/kinds.h"

namespace splinelay::godot {
namespace {

bool is_whole(const std::string &path) {
    return gd::Variant(path).call("is_absolute_path").to_bool();
}

/// A file's box has no material but what its `slots` name, and an imported one still has those among its extras.
bool is_plain_box(const gd::Variant &mesh) {
    const gd::Variant material = mesh.get("material");
    return mesh.is_a("BoxMesh") && (!material.object() || has_its_first_look(material));
}

/// An opened file's missing material has a stand-in, which says nothing of how it looks.
bool has_a_look(const gd::Variant &material) {
    return material.is_a("BaseMaterial3D") &&
           (material.get("albedo_texture").object() ||
            look_of(material, "") != look_of(gd::instantiate("StandardMaterial3D"), ""));
}

} // namespace

std::string SceneNamer::write_mesh(const MeshSettings &mesh, const std::string &title) {
    std::string problem;
    const std::shared_ptr<MeshAsset> asset = MeshAsset::load(mesh, problem);
    const std::string bytes = asset ? glb_of(*asset) : "";
    return bytes.empty() ? "" : side_files_.add(title, "glb", bytes);
}

void SceneNamer::locate(const MeshSettings &mesh, const std::string &earlier_file, host::PresetMesh &named) {
    if (is_plain_box(mesh.resource)) {
        named.box_size = kind::offset().from_godot(mesh.resource.get("size"), assets());
    } else if (const std::string file = source_file_of(mesh.source(), named.node); !file.empty()) {
        named.file = relative(file);
    } else if (const std::string written = write_mesh(mesh, named.name); !written.empty()) {
        named.file = written;
        named.node.clear();
    } else if (is_whole(earlier_file)) {
        named.file = relative(earlier_file);
    } else {
        warnings_.push_back("The mesh \"" + named.name +
                            "\" has no triangles, so the command needs a file for it under [meshes].");
    }
}

std::string SceneNamer::texture_of(const gd::Variant &material, const std::string &name) {
    const gd::Variant texture = material.get("albedo_texture");
    if (!texture.object()) {
        return {};
    }
    if (const std::string file = source_file_of(texture); !file.empty()) {
        return relative(file);
    }
    const gd::Variant shared = texture.call("get_image");
    const gd::Variant image = shared.object() ? shared.call("duplicate") : shared;
    if (!image.object() || (image.call("is_compressed").to_bool() && image.call("decompress").to_int() != 0)) {
        warnings_.push_back("The texture of the material \"" + name + "\" cannot be read, and is left out.");
        return {};
    }
    return side_files_.add(name, "png", bytes_of(image.call("save_png_to_buffer")));
}

std::optional<std::string> SceneNamer::moved(const std::string &look) const {
    const std::string texture = texture_in(look);
    if (texture.empty()) {
        return look;
    }
    return is_whole(texture) ? std::optional(with_texture(look, relative(texture))) : std::nullopt;
}

void SceneNamer::describe(const std::string &name, const gd::Variant &material, host::Preset &text) {
    const std::string key = std::string(look_prefix) + name;
    if (!described_.insert(key).second) {
        return;
    }
    // The file's own words stay, unless the material that was made of them has been edited.
    const auto kept = text.extras.find(key);
    if (kept != text.extras.end() && (has_own_file(material) || has_its_first_look(material))) {
        const std::string texture = texture_in(kept->second).empty() ? "" : texture_of(material, name);
        if (const auto look = texture.empty() ? moved(kept->second) : with_texture(kept->second, texture)) {
            looks_[key] = *look;
            return;
        }
    }
    if (has_a_look(material)) {
        looks_[key] = look_of(material, texture_of(material, name));
    }
}

void SceneNamer::offer_look(const std::string &name, const gd::Variant &material) {
    const std::string key = std::string(look_prefix) + name;
    if (looks_.count(key) == 0 && has_a_look(material)) {
        looks_[key] = look_of(material, texture_of(material, name));
    }
}

void SceneNamer::settle(host::Preset &text) {
    std::set<std::string> used;
    for (const host::PresetMesh &named : text.meshes) {
        used.insert("meshes." + named.name);
    }
    for (auto extra = text.extras.begin(); extra != text.extras.end();) {
        const auto &[key, value] = *extra;
        const bool is_look = key.rfind(look_prefix, 0) == 0;
        if (const auto look = is_look ? moved(value) : std::nullopt) {
            looks_.try_emplace(key, *look);
        }
        const bool is_unused = key.rfind("meshes.", 0) == 0 && used.count(key) == 0;
        extra = is_look || is_unused ? text.extras.erase(extra) : std::next(extra);
    }
}

} // namespace splinelay::godot
