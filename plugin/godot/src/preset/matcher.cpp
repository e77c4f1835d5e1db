#include "preset/matcher.h"

#include "convert.h"
#include "preset/looks.h"
#include "scene_mesh.h"

namespace splinelay::godot {
namespace {

using Among = AssetFinder::Among;

/// Without the number that tells two uses of one mesh apart.
std::string without_number(const std::string &name) {
    const size_t last = name.find_last_not_of("0123456789");
    return last != std::string::npos && last + 1 < name.size() && name[last] == '_' ? name.substr(0, last) : name;
}

} // namespace

AssetMatcher::AssetMatcher(const std::string &path, host::Extras looks, Paths paths, std::vector<std::string> &warnings)
    : folder_(gd::Variant(path).call("get_base_dir")), looks_(std::move(looks)), paths_(paths), warnings_(warnings) {}

std::string AssetMatcher::to_keep(const std::string &file) const {
    return paths_ == Paths::whole && !file.empty() ? localized(path_of(file)) : file;
}

host::Extras AssetMatcher::to_keep(host::Extras extras) const {
    for (auto &[key, value] : extras) {
        if (key.rfind(look_prefix, 0) == 0) {
            value = with_texture(value, to_keep(texture_in(value)));
        }
    }
    return extras;
}

gd::Variant AssetMatcher::find(const std::vector<std::string> &class_names, const std::vector<std::string> &names,
                               Among among) {
    for (const std::string &class_name : class_names) {
        for (const std::string &name : names) {
            if (gd::Variant found = name.empty() ? gd::Variant() : finder_.find(class_name, name, among, warnings_);
                found.object()) {
                return found;
            }
        }
    }
    return {};
}

gd::Variant AssetMatcher::match(const std::vector<std::string> &class_names, const std::vector<std::string> &names,
                                const char *stand_in) {
    gd::Variant &found = matched_[{class_names[0], names[0]}];
    for (const Among among : {Among::project, Among::stock}) {
        found = found.object() ? found : find(class_names, names, among);
    }
    if (!found.object()) {
        warnings_.push_back("The project has no " + class_names[0] + " file named \"" + names[0] + "\".");
        found = stand_in_for(names[0], stand_in);
    }
    return found;
}

gd::Variant AssetMatcher::described_material(const std::string &name) {
    const auto [entry, is_new] = described_.try_emplace(name);
    if (is_new) {
        entry->second = find({"Material"}, {name}, Among::project);
        const gd::Variant table = table_in(looks_, std::string(look_prefix) + name);
        if (!entry->second.object() && table.type() == gd::Type::dictionary) {
            entry->second = make_material(name, table, folder_, finder_, warnings_);
        }
    }
    return entry->second;
}

gd::Variant AssetMatcher::stand_in_for(const std::string &name, const char *class_name) {
    warnings_.back() += " An empty one stands in: replace it, or add it to the project and open the file again.";
    gd::Variant asset = gd::instantiate(class_name);
    asset.call("set_name", name);
    return asset;
}

gd::Variant AssetMatcher::make_box(const host::PresetMesh &named, const host::Extras &extras) {
    gd::Variant box = gd::instantiate("BoxMesh");
    box.call("set_name", named.name);
    box.call("set_size", narrow(swap_y_and_z(named.box_size, 1 / centimetres_per_metre)));
    const gd::Variant table = table_in(extras, "meshes." + named.name);
    if (table.to_bool() && table.call("has", "slots").to_bool() && table.get("slots").to_bool()) {
        box.call("set_material", described_material(table.get("slots").get(0).to_string()));
    }
    return box;
}

gd::Variant AssetMatcher::match_file(const host::PresetMesh &named) {
    gd::Variant &asset = meshes_[{named.name, named.file, named.node}];
    if (asset.object()) {
        return asset;
    }
    asset = load_file(named.file);
    const std::string subject = "The mesh \"" + named.name + "\" is " +
                                (named.node.empty() ? "" : "the node \"" + named.node + "\" of ") + path_of(named.file);
    // Godot makes one mesh of a whole OBJ file, so none of its objects can be had alone.
    if (!asset.is_a("PackedScene") && !(asset.is_a("Mesh") && named.node.empty())) {
        warnings_.push_back(subject + ", which the project does not have as one mesh.");
        asset = stand_in_for(named.name, "ArrayMesh");
    } else if (named.own_origin == 0 && gd::Variant(origin_of_node(asset, named.node)).to_bool()) {
        warnings_.push_back(subject + ". Here it stands on its own origin, and not where it lies in that file.");
    }
    return asset;
}

MeshSettings AssetMatcher::mesh(const host::PresetMesh &named, const host::Extras &extras,
                                std::vector<NamedAsset> &names) {
    const bool is_box = named.box_size.x > 0 || named.box_size.y > 0 || named.box_size.z > 0;
    const gd::Variant asset =
        is_box               ? make_box(named, extras)
        : named.file.empty() ? match({"Mesh", "PackedScene"}, {named.name, without_number(named.name)}, "ArrayMesh")
                             : match_file(named);
    const bool is_scene = asset.is_a("PackedScene");
    MeshSettings mesh;
    (is_scene ? mesh.scene : mesh.resource) = asset;
    mesh.node = is_scene ? named.node : "";
    mesh.forward = named.forward;
    mesh.pivot = named.pivot;
    mesh.scale = named.scale;
    names.push_back({asset, named.name, to_keep(named.file), named.node});
    return mesh;
}

void AssetMatcher::find_materials(const host::Preset &text, Assets &assets, std::vector<NamedAsset> &names) {
    for (const auto &[handle, name] : text.materials) {
        const gd::Variant described = described_material(name);
        assets.resources.keep(handle,
                              described.object() ? described : match({"Material"}, {name}, "StandardMaterial3D"));
        names.push_back({assets.resources[handle], name, "", ""});
    }
}

gd::Variant AssetMatcher::actor_scene(const std::string &name) {
    return match({"PackedScene"}, {name}, "PackedScene");
}

} // namespace splinelay::godot
