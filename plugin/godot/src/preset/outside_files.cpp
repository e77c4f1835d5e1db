#include "preset/outside_files.h"

#include "files.h"
#include "gd/packed.h"
#include "preset/names.h"
#include "surface.h"

namespace splinelay::godot {
namespace {

/// A built-in copy has the path and the digest of its file in this.
constexpr const char *source_meta = "_splinelay_source";
/// This is GLTFState's HANDLE_BINARY_EMBED_AS_UNCOMPRESSED. The default would write files beside the model.
constexpr int embed_images = 3;
/// This is the command's limit for a mesh file.
constexpr int64_t most_mib = 1024;

bool is_gltf(const std::string &path) {
    return extension_of(path) == "glb" || extension_of(path) == "gltf";
}

bool is_picture(const std::string &path) {
    return extension_of(path) == "png" || extension_of(path) == "jpg" || extension_of(path) == "jpeg";
}

/// In the editor, a glTF file's meshes come in nodes that only the importer can use.
void make_meshes_usable(const gd::Variant &root) {
    for (const gd::Variant &node : root.call("find_children", "*", "ImporterMeshInstance3D", true, false).items()) {
        const gd::Variant usable = gd::instantiate("MeshInstance3D");
        const gd::Variant mesh = node.get("mesh");
        usable.set("mesh", mesh.object() ? mesh.call("get_mesh") : mesh);
        for (const char *property : {"name", "transform", "visible"}) {
            usable.set(property, node.get(property));
        }
        node.call("replace_by", usable);
        gd::destroy(node);
    }
}

/// Gives a buffer or an image of a glTF file that lies neither under that file's folder nor under `folder`.
std::optional<std::string> find_stray_file(const gd::Variant &json, const std::string &path,
                                           const std::string &folder) {
    const gd::Variant own_folder = gd::Variant(path).call("get_base_dir");
    const auto is_near = [&](const gd::Variant &file) {
        return lies_in(file.to_string(), own_folder.to_string()) || lies_in(file.to_string(), folder);
    };
    for (const char *list : {"buffers", "images"}) {
        for (const gd::Variant &entry : json.call("get", list).items()) {
            const gd::Variant uri = entry.call("get", "uri", "").to_string();
            if (!uri.to_bool() || uri.call("begins_with", "data:").to_bool()) {
                continue;
            }
            // Godot takes ".." out of some paths before it follows their links, and out of others after.
            const gd::Variant file =
                own_folder.call("path_join", uri.call("uri_file_decode")).call("replace", "\\", "/");
            if (!is_near(file) || !is_near(file.call("simplify_path"))) {
                return uri.to_string();
            }
        }
    }
    return std::nullopt;
}

gd::Variant load_gltf(const std::string &path, const std::string &folder, std::vector<std::string> &warnings) {
    const gd::Variant document = gd::instantiate("GLTFDocument");
    const gd::Variant state = gd::instantiate("GLTFState");
    state.call("set_handle_binary_image", embed_images);
    const bool is_read = document.call("append_from_file", path, state).to_int() == 0;
    // A downloaded mesh must not copy private files into the level, and from there into an export.
    if (const auto stray = is_read ? find_stray_file(state.call("get_json"), path, folder) : std::nullopt) {
        warnings.push_back(path + " is not read, because it names " + *stray + ", which lies outside its folder and " +
                           folder + ". If you trust it, add both to the project.");
        return {};
    }
    const gd::Variant root = is_read ? document.call("generate_scene", state) : gd::Variant();
    if (!root.object()) {
        return {};
    }
    make_meshes_usable(root);
    gd::Variant scene = gd::instantiate("PackedScene");
    scene.call("pack", root);
    gd::destroy(root);
    return scene;
}

gd::Variant load_picture(const std::string &path) {
    const gd::Variant image = gd::instantiate("Image");
    if (image.call("load", gd::singleton("ProjectSettings").call("globalize_path", path)).to_int() != 0) {
        return {};
    }
    image.call("generate_mipmaps");
    return gd::singleton("ClassDB").call("class_call_static", "ImageTexture", "create_from_image", image);
}

/// Whether the project's import settings give the file's meshes another size or place.
bool is_imported_otherwise(const std::string &path) {
    const gd::Variant settings = gd::instantiate("ConfigFile");
    const auto differs = [&](const char *key, const gd::Variant &usual) {
        return settings.call("get_value", "params", key, usual) != usual;
    };
    return file_exists(path + ".import") && settings.call("load", path + ".import").to_int() == 0 &&
           (differs("nodes/root_scale", 1.0) || differs("scale_mesh", gd::Vector3{1, 1, 1}) ||
            differs("offset_mesh", gd::Vector3{}));
}

/// Godot changes the names of some nodes as it imports them.
bool has_node(const std::string &path, const std::string &node) {
    std::string bytes;
    return !read_file(path, "a mesh", most_mib, bytes) &&
           (bytes.find('"' + node + '"') != std::string::npos || bytes.find('"' + node + "_LOD") != std::string::npos);
}

} // namespace

gd::Variant load_outside_file(const std::string &path, const std::string &folder, std::vector<std::string> &warnings) {
    gd::Variant asset;
    if (file_exists(path)) {
        asset = is_gltf(path)      ? load_gltf(path, folder, warnings)
                : is_picture(path) ? load_picture(path)
                                   : gd::Variant();
    }
    if (asset.object()) {
        asset.call("set_meta", source_meta, gd::packed_strings({localized(path), digest_of(path)}));
    }
    return asset;
}

std::string source_file_of(const gd::Variant &asset, const std::string &node) {
    std::string path = has_own_file(asset) ? asset.call("get_path").to_string() : "";
    if (asset.call("has_meta", source_meta).to_bool()) {
        const std::vector<std::string> source = gd::strings_of(asset.call("get_meta", source_meta));
        path = source.size() == 2 && digest_of(source[0]) == source[1] ? source[0] : "";
    }
    const bool suits = asset.is_a("Texture2D") ? is_picture(path)
                       : asset.is_a("Mesh")    ? extension_of(path) == "obj"
                                               : is_gltf(path);
    return suits && file_exists(path) && !is_imported_otherwise(path) && (node.empty() || has_node(path, node)) ? path
                                                                                                                : "";
}

std::string glb_of(const MeshAsset &mesh) {
    const gd::Variant copy = gd::instantiate("ArrayMesh");
    std::map<std::string, gd::Variant> materials;
    for (size_t index = 0; index < mesh.slot_names.size(); ++index) {
        if (mesh.resource.is_a("ArrayMesh") &&
            mesh.resource.call("surface_get_primitive_type", index).to_int() != surface::triangles) {
            continue;
        }
        gd::Variant &material = materials[mesh.slot_names[index]];
        if (!material.object()) {
            const gd::Variant &own = mesh.materials[index];
            material = own.is_a("BaseMaterial3D") ? own.call("duplicate") : gd::instantiate("StandardMaterial3D");
            material.call("set_name", mesh.slot_names[index]);
        }
        const int64_t place = copy.call("get_surface_count").to_int();
        copy.call("add_surface_from_arrays", surface::triangles, mesh.resource.call("surface_get_arrays", index));
        copy.call("surface_set_material", place, material);
    }
    const gd::Variant node = gd::instantiate("MeshInstance3D");
    node.call("set_name", "Model");
    node.call("set_mesh", copy);
    const gd::Variant document = gd::instantiate("GLTFDocument");
    const gd::Variant state = gd::instantiate("GLTFState");
    const bool is_made = document.call("append_from_scene", node, state).to_int() == 0;
    std::string bytes = is_made ? bytes_of(document.call("generate_buffer", state)) : "";
    gd::destroy(node);
    return bytes;
}

std::string bytes_of(const gd::Variant &packed) {
    const gd::Packed<uint8_t> bytes(packed);
    return {bytes.begin(), bytes.end()};
}

} // namespace splinelay::godot
