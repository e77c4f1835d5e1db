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
        } else if (entry.front() != '.' && depth < deepest_folder) {
            list(folder + entry, depth + 1);
        }
    }
}

gd::Variant AssetFinder::find(const std::string &class_name, const std::string &name,
                              std::vector<std::string> &warnings) {
    if (!std::exchange(has_listed_, true)) {
        list("res://", 0);
    }
    const gd::Variant loader = gd::singleton("ResourceLoader");
    gd::Variant found;
    for (auto [entry, end] = paths_.equal_range(name); entry != end; ++entry) {
        const gd::Variant path = entry->second;
        const bool may_suit = loader.call("exists", path, class_name).to_bool();
        const gd::Variant asset = may_suit ? loader.call("load", path) : gd::Variant();
        if (asset.is_a(class_name) && found.object()) {
            warnings.push_back("\"" + name + "\" is taken to be " + found.call("get_path").to_string() + ", not " +
                               entry->second + ".");
        } else if (asset.is_a(class_name)) {
            found = asset;
        }
    }
    return found;
}

} // namespace splinelay::godot
