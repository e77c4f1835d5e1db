#include "style_reader.h"

#include "splinelay/host/hash.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace splinelay::godot {
namespace {

/// An id that follows the resource when the list is reordered. A resource may be in a list more than once.
template <typename Item> uint64_t automatic_id(const gd::Variant &resource, const std::vector<Item> &earlier) {
    host::Hash hash;
    hash.add(resource.object_id());
    while (std::any_of(earlier.begin(), earlier.end(), [&](const Item &item) { return item.id == hash.value(); })) {
        hash.add(1);
    }
    return hash.value();
}

std::string root_class_of(const gd::Variant &scene) {
    const gd::Variant state = scene.call("get_state");
    const gd::Variant base = state.call("get_node_instance", 0);
    return base.object() ? root_class_of(base) : state.call("get_node_type", 0).to_string();
}

/// A scene that placed itself would never stop.
bool is_within(const gd::Variant &node, const gd::Variant &scene) {
    const gd::Variant file = scene.call("get_path");
    for (gd::Variant at = node; at.object(); at = at.call("get_parent")) {
        const bool same_file = file.to_bool() && at.call("get_scene_file_path") == file;
        if (same_file || at.call("get_meta", placed_scene_meta, 0) == gd::Variant(scene.object_id())) {
            return true;
        }
    }
    return false;
}

std::optional<gd::Variant> usable_scene(const gd::Variant &node, const gd::Variant &scene, std::string &problem) {
    if (!scene.object() || !scene.call("can_instantiate").to_bool()) {
        problem = "has no scene";
    } else if (!gd::singleton("ClassDB").call("is_parent_class", root_class_of(scene), "Node3D").to_bool()) {
        problem = "has a scene whose root is not a Node3D";
    } else if (is_within(node, scene)) {
        problem = "has a scene that contains this node";
    } else {
        return scene;
    }
    return std::nullopt;
}

/// Replaces `name[index]` at the start of a message.
std::optional<std::string> retitled(const std::string &message, const std::string &name,
                                    const std::vector<std::string> &titles) {
    const size_t close = message.find(']');
    if (message.rfind(name + "[", 0) != 0 || close == std::string::npos) {
        return std::nullopt;
    }
    const size_t index = std::strtoul(message.c_str() + name.size() + 1, nullptr, 10);
    const size_t rest = message.find_first_not_of(".: ", close + 1);
    if (index >= titles.size() || rest == std::string::npos) {
        return std::nullopt;
    }
    return titles[index] + ": " + message.substr(rest);
}

} // namespace

template <typename Settings, typename Asset, typename Item, typename Resolve>
void StyleReader::read_list(const gd::Variant &resources, const std::string &property, List<Asset> &list,
                            std::vector<Item> &items, std::vector<std::string> &warnings, const Resolve &resolve) {
    size_t index = 0;
    for (const gd::Variant &resource : resources.items()) {
        std::string title = property + "[" + std::to_string(index++) + "]";
        std::optional<Settings> settings = Schema<Settings>::read(resource, assets_);
        if (!settings || !settings->enabled) {
            continue;
        }
        if (const std::string label = std::exchange(settings->name, {}); !label.empty()) {
            title += " \"" + label + "\"";
        }
        settings->id = settings->id != 0 ? settings->id : automatic_id(resource, items);
        std::string problem;
        Asset asset = resolve(*settings, problem);
        if (!asset) {
            asset = list.earlier_assets[settings->id];
            warnings.push_back(title);
            warnings.back() += " " + problem + (asset ? ". The last good one stays." : ".");
        }
        if (asset) {
            use(*settings, resource, asset);
            list.assets[settings->id] = asset;
            list.titles.push_back(title);
            items.push_back(static_cast<const Item &>(*settings));
        }
    }
}

void StyleReader::use(LayerSettings &layer, const gd::Variant &resource, const std::shared_ptr<MeshAsset> &mesh) {
    layer.mesh = mesh->mesh;
    assets_.meshes.keep(mesh->handle, mesh);
    for (const gd::Variant &material : mesh->materials) {
        assets_.keep_material(material);
    }
    // A new handle makes new nodes, so it covers all that a node is given only once.
    NodeSettings &nodes = layer.nodes;
    nodes.source = resource;
    host::Hash hash;
    hash.add(resource.object_id(), mesh->handle, layer.collision, nodes.render_layers, nodes.collision_layer,
             nodes.collision_mask, nodes.collision_shape.object_id(), nodes.physics_material.object_id());
    layer.user_handle = assets_.nodes.keep(hash.value(), nodes);
}

void StyleReader::use(ActorRowSettings &row, const gd::Variant &resource, const std::optional<gd::Variant> &scene) {
    row.actor_class = assets_.keep_scene(*scene);
    NodeSettings nodes;
    nodes.source = resource;
    assets_.nodes.keep(row.id, nodes);
}

void StyleReader::read(const gd::Variant &node, const SplineSettings &settings, host::Input &input,
                       std::vector<std::string> &warnings) {
    layers_ = {{}, {}, std::move(layers_.assets)};
    rows_ = {{}, {}, std::move(rows_.assets)};
    const auto mesh_of = [this](const LayerSettings &layer, std::string &problem) {
        // Even a mesh that cannot be laid is watched, because it may yet be filled.
        assets_.consulted.push_back(layer.source_mesh.resource);
        return MeshAsset::load(layer.source_mesh, problem);
    };
    const auto scene_of = [&](const ActorRowSettings &row, std::string &problem) {
        assets_.consulted.push_back(row.scene);
        return usable_scene(node, row.scene, problem);
    };
    const auto read_style = [&](const PresetSettings &style, const std::string &owner) {
        input.settings.mode = style.mode != SPLINELAY_MODE_PER_LAYER ? style.mode : input.settings.mode;
        read_list<LayerSettings>(style.layers, owner + "layers", layers_, input.layers, warnings, mesh_of);
        read_list<ActorRowSettings>(style.actor_rows, owner + "actor_rows", rows_, input.actor_rows, warnings,
                                    scene_of);
    };
    if (settings.preset) {
        read_style(*settings.preset, "preset.");
    }
    read_style(settings.own, "");
    layers_.earlier_assets.clear();
    rows_.earlier_assets.clear();
}

std::string StyleReader::explain(const host::Warning &warning) const {
    const bool of_layer = warning.layer_index >= 0;
    const std::vector<std::string> &titles = of_layer ? layers_.titles : rows_.titles;
    const auto index = static_cast<size_t>(of_layer ? warning.layer_index : warning.row_index);
    // The message starts "layer 2: " or "actor row 2: ", because the library was given no name.
    const size_t colon = warning.message.find(':');
    const bool titled = index < titles.size() && colon != std::string::npos;
    return titled ? titles[index] + warning.message.substr(colon) : warning.message;
}

std::string StyleReader::explain(const host::Status &status) const {
    const std::string message = status.message;
    const auto of_layer = retitled(message, "layers", layers_.titles);
    return of_layer ? *of_layer : retitled(message, "actors", rows_.titles).value_or(message);
}

} // namespace splinelay::godot
