#include "style_reader.h"

#include "convert.h"
#include "level/far_field.h"
#include "settings/steps.h"
#include "splinelay/host/hash.h"
#include "splinelay/host/name_id.h"

#include <algorithm>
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

/// A scatter's places come from its id, so a fill's is that of a scene file, which is the same after a load. `place`
/// counts from 1, among the fills that are turned on.
uint64_t lasting_id(const std::string &label, uint64_t place, const std::vector<host::Fill> &earlier) {
    uint64_t id = label.empty() ? place : host::id_from_name(label);
    while (std::any_of(earlier.begin(), earlier.end(), [&](const host::Fill &fill) { return fill.id == id; })) {
        id = place++;
    }
    return id;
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

/// A mesh comes before a scene, so an override's scene must put away the mesh that it inherits, and that one's hulls.
void yield_to_scene(MeshSettings &mesh, const Overrides &changes) {
    const auto last = std::find_if(changes.rbegin(), changes.rend(), [](const gd::Instance *change) {
        return change->value("mesh").object() || change->value("mesh_scene").object();
    });
    if (last != changes.rend() && !(*last)->value("mesh").object() && mesh.resource.object()) {
        mesh.resource = {};
        mesh.hull_scene = (*last)->value("mesh_hulls");
    }
}

} // namespace

template <typename Settings>
std::vector<StyleReader::Entry<Settings>>
StyleReader::read_lists(const SplineSettings &settings, gd::Variant PresetSettings::*list, const std::string &property,
                        SplinelayInheritAction action, const gd::Variant &overrides) {
    enum Tier : uint8_t { of_preset, of_node, of_overrides };
    std::vector<host::InheritEntry> entries;
    std::vector<std::pair<gd::Variant, std::string>> resources_and_titles;
    const auto enter = [&](const gd::Variant &resources, const std::string &name, Tier tier, uint32_t own_action) {
        const std::vector<gd::Variant> items = resources.items();
        for (size_t index = 0; index < items.size(); ++index) {
            if (const gd::Instance *instance = gd::Instance::of(items[index])) {
                const std::string label = instance->value("label").to_string();
                entries.push_back(
                    {tier, label.empty() ? SPLINELAY_INHERIT_ACTION_ADD : own_action, label, host::every_namesake});
                resources_and_titles.emplace_back(items[index], title_of(name, index, label));
                assets_.consulted.push_back(items[index]);
            }
        }
    };
    if (settings.preset) {
        enter(*settings.preset.*list, "preset." + property, of_preset, SPLINELAY_INHERIT_ACTION_ADD);
    }
    enter(settings.own.*list, property, of_node, action);
    enter(overrides, "", of_overrides, SPLINELAY_INHERIT_ACTION_CHANGE);

    host::Status status;
    std::vector<Entry<Settings>> items;
    for (const std::vector<size_t> &parts : host::inherit(entries, status)) {
        const host::InheritEntry &first = entries[parts[0]];
        if (first.tier == of_overrides) {
            std::string &warning = warnings_.emplace_back("An override does nothing, because none of the ");
            warning.append(property).append(" has the label \"").append(first.name).append("\".");
            continue;
        }
        const auto &[resource, title] = resources_and_titles[parts[0]];
        const gd::Instance &instance = *gd::Instance::of(resource);
        Overrides changes;
        std::for_each(parts.begin() + 1, parts.end(),
                      [&](size_t part) { changes.push_back(gd::Instance::of(resources_and_titles[part].first)); });
        items.push_back({Schema<Settings>::read(instance, assets_, changes), resource, title, !changes.empty()});
        if constexpr (std::is_same_v<Settings, LayerSettings> || std::is_same_v<Settings, FillSettings>) {
            yield_to_scene(items.back().settings.source_mesh, changes);
        }
        if (first.tier == of_preset) {
            presets_zones_.add(changes.empty() ? items.back().settings : Schema<Settings>::read(instance, assets_));
        }
    }
    if (!status.ok()) {
        warnings_.push_back(property + ": " + status.message);
    }
    return items;
}

template <typename Settings>
std::vector<Settings> StyleReader::read_named(const SplineSettings &settings, gd::Variant PresetSettings::*list,
                                              const std::string &property, SplinelaySource source) {
    std::vector<Settings> items;
    for (Entry<Settings> &entry : read_lists<Settings>(settings, list, property, SPLINELAY_INHERIT_ACTION_REPLACE)) {
        if (entry.settings.name.empty()) {
            warnings_.push_back(entry.title + " has no label.");
        } else {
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
    assets_.consulted.push_back(settings.source());
    return MeshAsset::load(settings, problem);
}

void StyleReader::read_lofts(const SplineSettings &settings, host::Input &input) {
    for (auto &[loft, resource, title, is_overridden] : read_lists<LoftSettings>(
             settings, &PresetSettings::lofts, "lofts", SPLINELAY_INHERIT_ACTION_ADD, settings.loft_overrides)) {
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

template <typename Settings> void StyleReader::read_pieces(Settings &layer, const std::string &title) {
    for (size_t index = 0; index < layer.source_pieces.size(); ++index) {
        PieceSettings &piece = layer.source_pieces[index];
        const std::string subject = title + ": " + title_of("pieces", index, "");
        piece.tag = piece.first_of_tag();
        if (piece.tag != 0 && piece.tag_text.call("length").to_int() > 1) {
            warnings_.push_back(subject + " has a tag of several characters. Only the first counts.");
        }
        const bool is_blank = !piece.source_mesh.source().object() && piece.length > 0;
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

template <typename Settings>
void StyleReader::choose_collider(Settings &layer, const std::string &title, host::Input &input) {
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

template <typename Settings>
void StyleReader::choose_cells(Settings &layer, const std::string &title, SplinelaySplineMode mode) {
    if (!layer.is_far || !layer.has_rigid_pieces(mode)) {
        layer.drop_idle_default(mode);
        return;
    }
    if (layer.cell_size != 0 && layer.cell_size != far_cell_size && layer.cell_size != LayerSettings().cell_size) {
        warnings_.push_back(title +
                            ": `cell_size` does nothing, because far pieces have cells of their own; turn `far` off");
    }
    layer.cell_size = far_cell_size;
}

template <typename Settings>
bool StyleReader::read_meshes(Settings &layer, const gd::Variant &resource, const std::string &title,
                              host::Input &input) {
    NodeSettings &nodes = layer.nodes;
    read_pieces(layer, title);
    if (layer.source_mesh.source().object() || layer.pieces.empty()) {
        std::string problem;
        auto mesh = load_mesh(layer.source_mesh, problem);
        // A fill and a layer may have the same id.
        const uint64_t key = host::Hash().add(layer.id, std::is_same_v<Settings, FillSettings>).value();
        mesh = or_last_good(mesh, meshes_, key, title, problem);
        if (!mesh) {
            return false;
        }
        layer.mesh = assets_.keep_mesh(mesh);
        nodes.collision_shapes[mesh->handle] = layer.collision_shape;
    }
    choose_collider(layer, title, input);
    choose_cells(layer, title, input.settings.mode);
    for (size_t index = 0; index < std::min(layer.custom_data.size(), nodes.custom_data_scale.size()); ++index) {
        if (layer.custom_data[index].kind == SPLINELAY_CUSTOM_KIND_DISTANCE) {
            nodes.custom_data_scale[index] = 1 / static_cast<float>(centimetres_per_metre);
        }
    }
    nodes.source = resource;
    nodes.label = layer.name;
    layer.user_handle = assets_.keep_nodes(
        nodes, host::Hash().add(layer.collision, layer.collider, layer.is_far, layer.custom_data.size()).value());
    return true;
}

void StyleReader::read_layers(const SplineSettings &settings, host::Input &input) {
    for (auto &[layer, resource, title, is_overridden] : read_lists<LayerSettings>(
             settings, &PresetSettings::layers, "layers", SPLINELAY_INHERIT_ACTION_ADD, settings.layer_overrides)) {
        placers_.push_back({resource, layer.name, SPLINELAY_SOURCE_LAYER});
        layer.id = layer.id != 0 ? layer.id : automatic_id(resource, input.layers);
        if (!layer.enabled || !read_meshes(layer, resource, title, input)) {
            continue;
        }
        layer.ground = if_on(layer.footing);
        if (!layer.linking.between.empty()) {
            layer.link = layer.linking;
        }
        placers_.back().id = layer.id;
        titles_.add(SPLINELAY_SOURCE_LAYER, title);
        input.layers.push_back(static_cast<const host::Layer &>(layer));
    }
}

void StyleReader::read_fills(const SplineSettings &settings, host::Input &input) {
    uint64_t place = 0;
    for (auto &[fill, resource, title, is_overridden] : read_lists<FillSettings>(
             settings, &PresetSettings::fills, "fills", SPLINELAY_INHERIT_ACTION_ADD, settings.fill_overrides)) {
        placers_.push_back({resource, fill.name, SPLINELAY_SOURCE_FILL});
        place += fill.enabled ? 1 : 0;
        fill.id = fill.id != 0 ? fill.id : lasting_id(fill.name, place, input.fills);
        const bool is_surface = !fill.has_rigid_pieces(input.settings.mode);
        if (!fill.enabled || (!is_surface && !read_meshes(fill, resource, title, input))) {
            continue;
        }
        if (is_surface) {
            if (fill.source_mesh.source().object() || !fill.source_pieces.empty()) {
                warnings_.push_back(title + ": a surface lays no mesh; set `kind` to Rows or Scatter");
            }
            fill.drop_idle_default(input.settings.mode);
            fill.nodes.source = resource;
            fill.nodes.label = fill.name;
            fill.user_handle = assets_.keep_nodes(fill.nodes, fill.collision);
        }
        fill.ground = if_on(fill.footing);
        placers_.back().id = fill.id;
        titles_.add(SPLINELAY_SOURCE_FILL, title);
        input.fills.push_back(static_cast<const host::Fill &>(fill));
    }
}

void StyleReader::read_rows(const gd::Variant &node, const SplineSettings &settings, host::Input &input) {
    scenes_ = {{}, std::move(scenes_.now)};
    for (auto &[row, resource, title, is_overridden] :
         read_lists<ActorRowSettings>(settings, &PresetSettings::actor_rows, "actor_rows", SPLINELAY_INHERIT_ACTION_ADD,
                                      settings.actor_row_overrides)) {
        placers_.push_back({resource, row.name, SPLINELAY_SOURCE_ACTOR_ROW});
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
        const SplinelaySource list = change->key.source = change->list();
        const Placer *placer = placer_named(change->layer, list);
        if (!placer) {
            const char *sort = list == SPLINELAY_SOURCE_FILL    ? "fill"
                               : list == SPLINELAY_SOURCE_LAYER ? "layer"
                                                                : "actor row";
            warnings_.push_back(title + ": no " + sort + " has the label \"" + change->layer + "\".");
        }
        if (!placer || placer->id == 0) {
            continue;
        }
        change->key.source_id = placer->id;
        std::string problem;
        if (const auto mesh = load_mesh(change->source_mesh, problem)) {
            change->mesh = assets_.keep_mesh(mesh);
        } else if (change->source_mesh.source().object()) {
            warnings_.emplace_back(title).append(" ").append(problem).append(".");
        }
        titles_.add(SPLINELAY_SOURCE_OVERRIDE, title);
        input.overrides.push_back(static_cast<const host::Override &>(*change));
    }
}

void StyleReader::read_land(const SplineSettings &settings, host::Input &input) {
    input.land = settings.own.land;
    if (!settings.preset) {
        return;
    }
    host::Land inherited = settings.preset->land;
    presets_zones_.add(inherited);
    if (settings.use_own_follow_ground) {
        inherited.follow_ground.reset();
    }
    if (settings.use_own_terrain) {
        inherited.terrain.reset();
    }
    if (settings.use_own_road) {
        inherited.road.reset();
    }
    input.land = host::inherit_land(settings.own.land, inherited);
    input.steps = read_steps(settings.preset->steps, "preset.shape_steps", assets_, titles_);
}

void StyleReader::read_inherited(const SplineSettings &settings, host::Input &input) {
    input.clearing = settings.own.clearing;
    if (const std::optional<PresetSettings> &preset = settings.preset) {
        // Godot saves no default, so a node says with a flag that it means one.
        const bool gives_mode = settings.use_own_mode || settings.spline.mode != SPLINELAY_SPLINE_MODE_PER_LAYER;
        const bool gives_priority = settings.use_own_priority || settings.spline.priority != 0;
        input.settings.mode = gives_mode ? settings.spline.mode : preset->mode;
        input.settings.priority = gives_priority ? settings.spline.priority : preset->priority;
        input.clearing = settings.own.clearing ? settings.own.clearing : preset->clearing;
        presets_zones_.add(preset->clearing);
    }
    read_land(settings, input);
}

template <typename Settings>
gd::Variant StyleReader::flatten_lists(const SplineSettings &settings, gd::Variant PresetSettings::*list,
                                       const std::string &property, const gd::Variant &overrides) {
    gd::Variant resources = gd::Variant::construct(gd::Type::array);
    for (const Entry<Settings> &entry :
         read_lists<Settings>(settings, list, property, SPLINELAY_INHERIT_ACTION_ADD, overrides)) {
        gd::Variant resource = entry.resource;
        if (entry.is_overridden) {
            resource = resource.call("duplicate");
            Schema<Settings>::write(entry.settings, assets_, *gd::Instance::of(resource));
        }
        resources.call("append", resource);
    }
    return resources;
}

PresetSettings StyleReader::flatten(const SplineSettings &settings) {
    host::Input input;
    input.settings = settings.spline;
    read_inherited(settings, input);
    PresetSettings whole = settings.preset.value_or(PresetSettings());
    whole.mode = input.settings.mode;
    whole.clearing = input.clearing;
    whole.land = input.land;
    whole.lofts = flatten_lists<LoftSettings>(settings, &PresetSettings::lofts, "lofts", settings.loft_overrides);
    whole.layers = flatten_lists<LayerSettings>(settings, &PresetSettings::layers, "layers", settings.layer_overrides);
    whole.actor_rows = flatten_lists<ActorRowSettings>(settings, &PresetSettings::actor_rows, "actor_rows",
                                                       settings.actor_row_overrides);
    whole.fills = flatten_lists<FillSettings>(settings, &PresetSettings::fills, "fills", settings.fill_overrides);
    return whole;
}

void StyleReader::read(const gd::Variant &node, const SplineSettings &settings, host::Input &input) {
    warnings_.clear();
    titles_ = {};
    placers_.clear();
    presets_zones_ = {};
    read_inherited(settings, input);
    read_lofts(settings, input);
    meshes_ = {{}, std::move(meshes_.now)};
    read_layers(settings, input);
    read_fills(settings, input);
    meshes_.earlier.clear();
    read_rows(node, settings, input);
    read_piece_overrides(settings, input);
    input.zones = read_named<host::Zone>(settings, &PresetSettings::zones, "zones", SPLINELAY_SOURCE_ZONE);
    input.channels =
        read_named<host::Channel>(settings, &PresetSettings::channels, "channels", SPLINELAY_SOURCE_CHANNEL);
    input.optional_zones = presets_zones_.list();
    zone_labels_ = input.indexed_zone_names();
}

const StyleReader::Placer *StyleReader::placer_named(const std::string &label, SplinelaySource list) const {
    const auto found = std::find_if(placers_.begin(), placers_.end(),
                                    [&](const Placer &placer) { return placer.list == list && placer.label == label; });
    return label.empty() || found == placers_.end() ? nullptr : &*found;
}

const StyleReader::Placer *StyleReader::placer_of(const SplinelayPieceKey &key) const {
    const auto found = std::find_if(placers_.begin(), placers_.end(), [&](const Placer &placer) {
        return placer.list == key.source && placer.id == key.source_id;
    });
    return found == placers_.end() ? nullptr : &*found;
}

} // namespace splinelay::godot
