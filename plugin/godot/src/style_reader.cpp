#include "style_reader.h"

#include "convert.h"
#include "level/far_field.h"
#include "splinelay/host/hash.h"

#include <algorithm>
#include <set>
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

std::string title_of(const std::string &property, size_t index, const std::string &label) {
    return property + "[" + std::to_string(index) + "]" + (label.empty() ? "" : " \"" + label + "\"");
}

} // namespace

template <typename Settings>
std::vector<StyleReader::Entry<Settings>>
StyleReader::read_lists(const SplineSettings &settings, gd::Variant PresetSettings::*list, const std::string &property,
                        const gd::Variant &overrides) {
    std::map<std::string, Overrides> by_label;
    for (const gd::Variant &resource : overrides.items()) {
        if (const gd::Instance *instance = gd::Instance::of(resource)) {
            assets_.consulted.push_back(resource);
            by_label[instance->value("label").to_string()].push_back(instance);
        }
    }
    std::vector<Entry<Settings>> entries;
    std::set<std::string> labels;
    const auto read_list = [&](const gd::Variant &resources, const std::string &name) {
        const std::vector<gd::Variant> items = resources.items();
        for (size_t index = 0; index < items.size(); ++index) {
            if (!items[index].object()) {
                continue;
            }
            const std::string label = items[index].get("label").to_string();
            const auto own = by_label.find(label);
            const bool is_overridden = !label.empty() && own != by_label.end();
            if (auto read = Schema<Settings>::read(items[index], assets_, is_overridden ? own->second : Overrides())) {
                entries.push_back({std::move(*read), items[index], title_of(name, index, label)});
                labels.insert(label);
            }
        }
    };
    if (settings.preset) {
        read_list(*settings.preset.*list, "preset." + property);
    }
    read_list(settings.own.*list, property);
    for (const auto &[label, unused] : by_label) {
        if (label.empty() || labels.count(label) == 0) {
            std::string &warning = warnings_.emplace_back("An override does nothing, because none of the ");
            warning.append(property).append(" has the label \"").append(label).append("\".");
        }
    }
    return entries;
}

template <typename Settings>
std::vector<Settings> StyleReader::read_named(const SplineSettings &settings, gd::Variant PresetSettings::*list,
                                              const std::string &property, SplinelaySource source) {
    std::vector<Entry<Settings>> entries = read_lists<Settings>(settings, list, property);
    const auto is_presets = [](const Entry<Settings> &entry) { return entry.title.rfind("preset.", 0) == 0; };
    std::set<std::string> own_labels;
    for (const Entry<Settings> &entry : entries) {
        if (!is_presets(entry)) {
            own_labels.insert(entry.settings.name);
        }
    }
    std::vector<Settings> items;
    for (Entry<Settings> &entry : entries) {
        if (entry.settings.name.empty()) {
            warnings_.push_back(entry.title + " has no label.");
        } else if (!is_presets(entry) || own_labels.count(entry.settings.name) == 0) {
            titles_.add(source, entry.title);
            items.push_back(std::move(entry.settings));
        }
    }
    return items;
}

template <typename Asset>
Asset StyleReader::or_last_good(Asset asset, LastGood<Asset> &memory, uint64_t id, const std::string &title,
                                const std::string &problem) {
    if (!asset) {
        asset = memory.earlier[id];
        warnings_.push_back(title + " " + problem + (asset ? ". The last good one stays." : "."));
    }
    return memory.now[id] = asset;
}

std::shared_ptr<MeshAsset> StyleReader::load_mesh(const MeshSettings &settings, std::string &problem) {
    // Even a mesh that cannot be laid is watched, because it may yet be filled.
    assets_.consulted.push_back(settings.resource);
    return MeshAsset::load(settings, problem);
}

void StyleReader::read_lofts(const SplineSettings &settings, host::Input &input) {
    for (auto &[loft, resource, title] :
         read_lists<LoftSettings>(settings, &PresetSettings::lofts, "lofts", settings.loft_overrides)) {
        if (!loft.enabled) {
            continue;
        }
        if (loft.profile.size() < 2) {
            warnings_.push_back(title + " needs two points in its profile.");
            continue;
        }
        loft.id = loft.id != 0 ? loft.id : automatic_id(resource, input.lofts);
        loft.ground = loft.footing;
        loft.nodes.source = resource;
        loft.nodes.label = loft.name;
        loft.collider = loft.collider == collider_automatic ? SPLINELAY_COLLIDER_TRIANGLES : loft.collider;
        input.slabs.for_collision = input.slabs.for_collision || loft.collider != SPLINELAY_COLLIDER_TRIANGLES;
        loft.user_handle = assets_.keep_nodes(loft.nodes, host::Hash().add(loft.collision, loft.collider).value());
        titles_.add(SPLINELAY_SOURCE_LOFT, title);
        input.lofts.push_back(static_cast<const host::Loft &>(loft));
    }
}

void StyleReader::read_pieces(LayerSettings &layer, const std::string &title) {
    for (size_t index = 0; index < layer.source_pieces.size(); ++index) {
        PieceSettings &piece = layer.source_pieces[index];
        const std::string subject = title + ": " + title_of("pieces", index, "");
        piece.tag = piece.first_of_tag();
        if (piece.tag != 0 && piece.tag_text.call("length").to_int() > 1) {
            warnings_.push_back(subject + " has a tag of several characters. Only the first counts.");
        }
        const bool is_blank = !piece.source_mesh.resource.object() && piece.length > 0;
        std::string problem;
        if (const auto mesh = load_mesh(piece.source_mesh, problem)) {
            piece.mesh = assets_.keep_mesh(mesh);
            layer.nodes.collision_shapes.emplace(mesh->handle, piece.collision_shape);
        } else if (!is_blank) {
            warnings_.emplace_back(subject).append(" ").append(problem).append(".");
            continue;
        }
        layer.pieces.push_back(static_cast<const host::Piece &>(piece));
    }
}

void StyleReader::choose_collider(LayerSettings &layer, const std::string &title, host::Input &input) {
    bool has_hulls = false;
    for (const auto &[handle, shape] : layer.nodes.collision_shapes) {
        const std::shared_ptr<MeshAsset> mesh = assets_.meshes[handle];
        has_hulls = has_hulls || mesh->has_hulls;
        layer.nodes.has_sight = layer.nodes.has_sight || mesh->mesh.has_sight_levels();
        if (mesh->hull_scene.object() && !mesh->has_hulls) {
            warnings_.push_back(title + ": mesh_hulls has no collision shape, and no mesh that is named as a hull.");
        }
        for (const host::Warning &warning : mesh->mesh.warnings()) {
            warnings_.push_back(title + ": " + warning.message);
        }
    }
    if (layer.collider == collider_automatic) {
        layer.collider = has_hulls ? SPLINELAY_COLLIDER_HULLS : SPLINELAY_COLLIDER_TRIANGLES;
    }
    layer.nodes.has_sight = layer.nodes.has_sight && layer.collider == SPLINELAY_COLLIDER_HULLS;
    input.slabs.for_collision = input.slabs.for_collision || layer.collider != SPLINELAY_COLLIDER_TRIANGLES;
    input.slabs.for_sight = input.slabs.for_sight || layer.nodes.has_sight;
}

void StyleReader::read_layers(const SplineSettings &settings, host::Input &input) {
    meshes_ = {{}, std::move(meshes_.now)};
    for (auto &[layer, resource, title] :
         read_lists<LayerSettings>(settings, &PresetSettings::layers, "layers", settings.layer_overrides)) {
        placers_.push_back({resource, layer.name, false});
        if (!layer.enabled) {
            continue;
        }
        layer.id = layer.id != 0 ? layer.id : automatic_id(resource, input.layers);
        NodeSettings &nodes = layer.nodes;
        read_pieces(layer, title);
        if (layer.source_mesh.resource.object() || layer.pieces.empty()) {
            std::string problem;
            auto mesh = load_mesh(layer.source_mesh, problem);
            mesh = or_last_good(mesh, meshes_, layer.id, title, problem);
            if (!mesh) {
                continue;
            }
            layer.mesh = assets_.keep_mesh(mesh);
            nodes.collision_shapes[mesh->handle] = layer.collision_shape;
        }
        choose_collider(layer, title, input);
        layer.cell_size = layer.is_far ? far_cell_size : layer.cell_size;
        layer.ground = if_on(layer.footing);
        if (!layer.linking.between.empty()) {
            layer.link = layer.linking;
        }
        for (size_t index = 0; index < std::min(layer.custom_data.size(), nodes.custom_data_scale.size()); ++index) {
            if (layer.custom_data[index].kind == SPLINELAY_CUSTOM_KIND_DISTANCE) {
                nodes.custom_data_scale[index] = 1 / static_cast<float>(centimetres_per_metre);
            }
        }
        nodes.source = resource;
        nodes.label = layer.name;
        layer.user_handle = assets_.keep_nodes(
            nodes, host::Hash().add(layer.collision, layer.collider, layer.is_far, layer.custom_data.size()).value());
        placers_.back().id = layer.id;
        titles_.add(SPLINELAY_SOURCE_LAYER, title);
        input.layers.push_back(static_cast<const host::Layer &>(layer));
    }
    meshes_.earlier.clear();
}

void StyleReader::read_rows(const gd::Variant &node, const SplineSettings &settings, host::Input &input) {
    scenes_ = {{}, std::move(scenes_.now)};
    for (auto &[row, resource, title] : read_lists<ActorRowSettings>(settings, &PresetSettings::actor_rows,
                                                                     "actor_rows", settings.actor_row_overrides)) {
        placers_.push_back({resource, row.name, true});
        if (!row.enabled) {
            continue;
        }
        row.id = row.id != 0 ? row.id : automatic_id(resource, input.actor_rows);
        assets_.consulted.push_back(row.scene);
        std::string problem;
        auto scene = usable_scene(node, row.scene, problem);
        scene = or_last_good(scene, scenes_, row.id, title, problem);
        if (!scene) {
            continue;
        }
        row.actor_class = assets_.keep_scene(*scene);
        row.ground = if_on(row.footing);
        NodeSettings nodes;
        nodes.source = resource;
        nodes.label = row.name;
        assets_.nodes.keep(row.id, nodes);
        placers_.back().id = row.id;
        titles_.add(SPLINELAY_SOURCE_ACTOR_ROW, title);
        input.actor_rows.push_back(static_cast<const host::ActorRow &>(row));
    }
    scenes_.earlier.clear();
}

void StyleReader::read_piece_overrides(const SplineSettings &settings, host::Input &input) {
    const std::vector<gd::Variant> resources = settings.piece_overrides.items();
    for (size_t index = 0; index < resources.size(); ++index) {
        auto change = Schema<PieceOverrideSettings>::read(resources[index], assets_);
        if (!change) {
            continue;
        }
        const std::string title = title_of("piece_overrides", index, "");
        const bool is_actor_row = change->key.source == SPLINELAY_SOURCE_ACTOR_ROW;
        const Placer *placer = placer_named(change->layer, is_actor_row);
        if (!placer) {
            warnings_.push_back(title + (is_actor_row ? ": no actor row" : ": no layer") + " has the label \"" +
                                change->layer + "\".");
        }
        if (!placer || placer->id == 0) {
            continue;
        }
        change->key.source_id = placer->id;
        std::string problem;
        if (const auto mesh = load_mesh(change->source_mesh, problem)) {
            change->mesh = assets_.keep_mesh(mesh);
        } else if (change->source_mesh.resource.object()) {
            warnings_.emplace_back(title).append(" ").append(problem).append(".");
        }
        titles_.add(SPLINELAY_SOURCE_OVERRIDE, title);
        input.overrides.push_back(static_cast<const host::Override &>(*change));
    }
}

void StyleReader::read(const gd::Variant &node, const SplineSettings &settings, host::Input &input) {
    warnings_.clear();
    titles_ = {};
    placers_.clear();
    const auto take_from = [&input](const PresetSettings &style) {
        input.settings.mode = style.mode != SPLINELAY_SPLINE_MODE_PER_LAYER ? style.mode : input.settings.mode;
        input.clearing = style.clearing ? style.clearing : input.clearing;
    };
    if (settings.preset) {
        take_from(*settings.preset);
        input.settings.priority = settings.spline.priority != 0 ? settings.spline.priority : settings.preset->priority;
    }
    take_from(settings.own);
    read_lofts(settings, input);
    read_layers(settings, input);
    read_rows(node, settings, input);
    read_piece_overrides(settings, input);
    input.zones = read_named<host::Zone>(settings, &PresetSettings::zones, "zones", SPLINELAY_SOURCE_ZONE);
    input.channels =
        read_named<host::Channel>(settings, &PresetSettings::channels, "channels", SPLINELAY_SOURCE_CHANNEL);
    zone_labels_.clear();
    for (const host::Zone &zone : input.zones) {
        zone_labels_.push_back(zone.name);
    }
}

const StyleReader::Placer *StyleReader::placer_named(const std::string &label, bool is_actor_row) const {
    const auto found = std::find_if(placers_.begin(), placers_.end(), [&](const Placer &placer) {
        return placer.is_actor_row == is_actor_row && placer.label == label;
    });
    return label.empty() || found == placers_.end() ? nullptr : &*found;
}

const StyleReader::Placer *StyleReader::placer_of(const SplinelayPieceKey &key) const {
    const auto found = std::find_if(placers_.begin(), placers_.end(), [&](const Placer &placer) {
        return placer.is_actor_row == (key.source == SPLINELAY_SOURCE_ACTOR_ROW) && placer.id == key.source_id;
    });
    return found == placers_.end() ? nullptr : &*found;
}

} // namespace splinelay::godot
