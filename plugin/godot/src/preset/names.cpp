#include "preset/names.h"

#include "files.h"
#include "gd/editor_plugin.h"
#include "preset/outside_files.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

constexpr const char *names_meta = "_splinelay_names";
/// Ends a loop of linked folders.
constexpr int deepest_folder = 24;

std::string stem_of(const gd::Variant &path) {
    return path.call("get_file").call("get_basename").to_string();
}

/// The editor passes over hidden folders, those that ask for it, and other projects.
bool is_ignored(const std::string &folder, const std::string &name) {
    return name.front() == '.' || file_exists(folder + name + ".gdignore") ||
           file_exists(folder + name + "project.godot");
}

bool is_stock(const std::string &path) {
    return path.rfind(gd::beside_library("../presets") + "/", 0) == 0;
}

} // namespace

bool has_own_file(const gd::Variant &asset) {
    const gd::Variant path = asset.call("get_path");
    return path.to_bool() && !path.call("contains", "::").to_bool();
}

std::string path_from(const gd::Variant &folder, const std::string &file) {
    const gd::Variant given = file;
    const gd::Variant whole = given.call("is_absolute_path").to_bool() ? given : folder.call("path_join", given);
    return whole.call("simplify_path").to_string();
}

std::string path_to(const gd::Variant &folder, const std::string &path) {
    const gd::Variant project = gd::singleton("ProjectSettings");
    std::string way_up;
    std::string target = project.call("globalize_path", path).to_string();
    for (gd::Variant at = project.call("globalize_path", folder).call("simplify_path"); at != at.call("get_base_dir");
         at = at.call("get_base_dir"), way_up += "../") {
        if (const std::string start = at.to_string() + "/"; target.rfind(start, 0) == 0) {
            return way_up + target.substr(start.size());
        }
    }
    return target;
}

std::string localized(const std::string &path) {
    return gd::singleton("ProjectSettings").call("localize_path", path).to_string();
}

std::string extension_of(const std::string &path) {
    return gd::Variant(path).call("get_extension").call("to_lower").to_string();
}

void remember_names(const gd::Variant &holder, const std::vector<NamedAsset> &names) {
    const gd::Variant list = gd::Variant::construct(gd::Type::array);
    for (const auto &[asset, name, file, node] : names) {
        list.call("append", gd::dictionary({{"asset", asset}, {"name", name}, {"file", file}, {"node", node}}));
    }
    holder.call("set_meta", names_meta, list);
}

void Namer::recall(const gd::Variant &holder) {
    for (const gd::Variant &entry : holder.call("get_meta", names_meta, 0).items()) {
        remembered_.push_back({entry.get("asset"), entry.get("name").to_string(), entry.get("file").to_string(),
                               entry.get("node").to_string()});
    }
}

NamedAsset Namer::give(const gd::Variant &asset, const std::string &node) {
    const auto is_given = [this](const std::string &name) {
        return std::any_of(given_.begin(), given_.end(), [&](const NamedAsset &one) { return one.name == name; });
    };
    NamedAsset named{asset, has_own_file(asset) ? stem_of(asset.call("get_path")) : asset.call("get_name").to_string(),
                     "", node};
    named.name = node.empty() ? named.name : node;
    for (const NamedAsset &entry : remembered_) {
        // A Mesh may have come out of a node when the preset was opened.
        if (entry.asset == asset && (entry.node == node || asset.is_a("Mesh"))) {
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
    std::stable_partition(paths.begin(), paths.end(), [](const std::string &path) { return !is_stock(path); });
    return paths;
}

gd::Variant AssetFinder::find(const std::string &class_name, const std::string &name, Among among,
                              std::vector<std::string> &warnings) {
    const gd::Variant loader = gd::singleton("ResourceLoader");
    gd::Variant found;
    for (const std::string &path : paths_named(name)) {
        const bool may_suit =
            is_stock(path) == (among == Among::stock) && loader.call("exists", path, class_name).to_bool();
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
    const gd::Variant wanted = localized(path);
    const std::vector<std::string> namesakes = paths_named(stem_of(wanted));
    if (std::count(namesakes.begin(), namesakes.end(), wanted.to_string()) > 0) {
        return wanted.to_string();
    }
    for (const std::string &other : namesakes) {
        if (gd::Variant(other).call("get_file") != wanted.call("get_file")) {
            continue;
        }
        if (!file_exists(path)) {
            warnings.emplace_back("There is no ").append(path).append(", so ").append(other).append(" is taken.");
            return other;
        }
        if (digest_of(other) == digest_of(path)) {
            return other;
        }
    }
    return {};
}

gd::Variant AssetFinder::load_file(const std::string &path, const std::string &folder,
                                   std::vector<std::string> &warnings) {
    const auto [entry, is_new] = loaded_.try_emplace(path);
    if (const std::string file = is_new ? find_file(path, warnings) : ""; !file.empty()) {
        entry->second = gd::singleton("ResourceLoader").call("load", file);
    } else if (is_new) {
        entry->second = load_outside_file(path, folder, warnings);
        if (entry->second.object()) {
            warnings.push_back(path + " is not among the project's imported files, so a copy is built in. Add the file "
                                      "to the project first, and its changes will show.");
        }
    }
    return entry->second;
}

} // namespace splinelay::godot
