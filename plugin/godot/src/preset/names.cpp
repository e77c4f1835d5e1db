#include "preset/names.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

constexpr const char *names_meta = "_splinelay_names";
/// Ends a loop of linked folders.
constexpr int deepest_folder = 24;

std::string stem_of(const gd::Variant &path) {
    return path.call("get_file").call("get_basename").to_string();
}

gd::Variant ask_file_access(const char *method, const std::string &path) {
    return gd::singleton("ClassDB").call("class_call_static", "FileAccess", method, path);
}

bool exists(const std::string &path) {
    return ask_file_access("file_exists", path).to_bool();
}

/// The editor passes over hidden folders, those that ask for it, and other projects.
bool is_ignored(const std::string &folder, const std::string &name) {
    return name.front() == '.' || exists(folder + name + ".gdignore") || exists(folder + name + "project.godot");
}

/// Null unless the node, or without a name the scene, has exactly one mesh.
gd::Variant mesh_in(const gd::Variant &scene, const std::string &node, std::vector<std::string> &warnings) {
    const gd::Variant root = scene.call("instantiate");
    if (!root.object()) {
        return {};
    }
    const gd::Variant name = gd::Variant(node).call("validate_node_name");
    const gd::Variant top = node.empty() ? root : root.call("find_child", name, true, false);
    std::vector<gd::Variant> holders;
    if (top.is_a("MeshInstance3D")) {
        holders = {top};
    } else if (top.object()) {
        holders = top.call("find_children", "*", "MeshInstance3D", true, false).items();
    }
    gd::Variant mesh = holders.size() == 1 ? holders[0].call("get_mesh") : gd::Variant();
    const gd::Variant unturned = gd::Variant(gd::Transform3D{}).get("basis");
    for (gd::Variant at = mesh.object() ? holders[0] : gd::Variant(); at.is_a("Node3D"); at = at.call("get_parent")) {
        if (!at.call("get_basis").call("is_equal_approx", unturned).to_bool()) {
            warnings.push_back(scene.call("get_path").to_string() + " turns or scales the node \"" +
                               at.call("get_name").to_string() + "\". Its mesh is taken without that.");
        }
    }
    gd::destroy(root);
    return mesh;
}

} // namespace

bool has_own_file(const gd::Variant &asset) {
    const gd::Variant path = asset.call("get_path");
    return path.to_bool() && !path.call("contains", "::").to_bool();
}

void remember_names(const gd::Variant &preset, const std::vector<NamedAsset> &names) {
    const gd::Variant list = gd::Variant::construct(gd::Type::array);
    for (const auto &[asset, name, file, node] : names) {
        list.call("append", gd::dictionary({{"asset", asset}, {"name", name}, {"file", file}, {"node", node}}));
    }
    preset.call("set_meta", names_meta, list);
}

Namer::Namer(const gd::Variant &preset, std::string fallback) : fallback_(std::move(fallback)) {
    for (const gd::Variant &entry : preset.call("get_meta", names_meta, 0).items()) {
        remembered_.push_back({entry.get("asset"), entry.get("name").to_string(), entry.get("file").to_string(),
                               entry.get("node").to_string()});
    }
}

NamedAsset Namer::give(const gd::Variant &asset) {
    const auto is_given = [this](const std::string &name) {
        return std::any_of(given_.begin(), given_.end(), [&](const NamedAsset &one) { return one.name == name; });
    };
    NamedAsset named{asset, has_own_file(asset) ? stem_of(asset.call("get_path")) : asset.call("get_name").to_string(),
                     "", ""};
    for (const NamedAsset &entry : remembered_) {
        if (entry.asset == asset) {
            named = entry;
            if (!is_given(entry.name)) {
                break;
            }
        }
    }
    const std::string stem = named.name.empty() ? fallback_ : named.name;
    named.name = stem;
    for (int number = 2; is_given(named.name); ++number) {
        named.name = stem + "_" + std::to_string(number);
    }
    return given_.emplace_back(named);
}

void AssetFinder::list(const std::string &folder, int depth) {
    for (const std::string &entry : gd::strings_of(gd::singleton("ResourceLoader").call("list_directory", folder))) {
        if (entry.back() != '/') {
            paths_.emplace(stem_of(entry), folder + entry);
        } else if (depth < deepest_folder && !is_ignored(folder, entry)) {
            list(folder + entry, depth + 1);
        }
    }
}

std::vector<std::string> AssetFinder::paths_named(const std::string &name) {
    if (!std::exchange(has_listed_, true)) {
        list("res://", 0);
    }
    std::vector<std::string> paths;
    for (auto [entry, end] = paths_.equal_range(name); entry != end; ++entry) {
        paths.push_back(entry->second);
    }
    return paths;
}

gd::Variant AssetFinder::find(const std::string &class_name, const std::string &name,
                              std::vector<std::string> &warnings) {
    const gd::Variant loader = gd::singleton("ResourceLoader");
    gd::Variant found;
    for (const std::string &path : paths_named(name)) {
        const bool may_suit = loader.call("exists", path, class_name).to_bool();
        const gd::Variant asset = may_suit ? loader.call("load", path) : gd::Variant();
        if (asset.is_a(class_name) && found.object()) {
            std::string &warning = warnings.emplace_back("\"" + name + "\" is taken to be ");
            warning.append(found.call("get_path").to_string()).append(", not ").append(path).append(".");
        } else if (asset.is_a(class_name)) {
            found = asset;
        }
    }
    return found;
}

std::string AssetFinder::find_file(const std::string &path, std::vector<std::string> &warnings) {
    const gd::Variant wanted = gd::singleton("ProjectSettings").call("localize_path", path);
    const std::vector<std::string> namesakes = paths_named(stem_of(wanted));
    if (std::count(namesakes.begin(), namesakes.end(), wanted.to_string()) > 0) {
        return wanted.to_string();
    }
    for (const std::string &other : namesakes) {
        if (gd::Variant(other).call("get_file") != wanted.call("get_file")) {
            continue;
        }
        if (!exists(path)) {
            warnings.emplace_back("There is no ").append(path).append(", so ").append(other).append(" is taken.");
            return other;
        }
        if (ask_file_access("get_sha256", other) == ask_file_access("get_sha256", path)) {
            return other;
        }
    }
    return {};
}

gd::Variant AssetFinder::find_mesh(const std::string &path, const std::string &node,
                                   std::vector<std::string> &warnings) {
    const std::string file = find_file(path, warnings);
    const gd::Variant asset = file.empty() ? gd::Variant() : gd::singleton("ResourceLoader").call("load", file);
    if (asset.is_a("PackedScene")) {
        return mesh_in(asset, node, warnings);
    }
    // Godot makes one mesh of a whole OBJ file, so none of its objects can be had alone.
    return asset.is_a("Mesh") && node.empty() ? asset : gd::Variant();
}

} // namespace splinelay::godot
