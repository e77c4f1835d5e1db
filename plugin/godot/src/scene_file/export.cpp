// A level's nodes as one scene file, which has their presets in it.
#include "convert.h"
#include "level/road_ids.h"
#include "preset/extras.h"
#include "preset/preset.h"
#include "scene_file/ground_export.h"
#include "scene_file/scene_file.h"
#include "spline_node.h"
#include "splinelay/host/name_id.h"
#include "world.h"

#include <cfloat>
#include <cmath>
#include <numeric>

namespace splinelay::godot {
namespace {

/// Gives the shortest decimal that a float cannot tell from the value, so that 0.1 m is written as 10.
double shortest(double value, const Assets &for_text) {
    for (int digits = kind::float_digits - 1; digits <= FLT_DECIMAL_DIG; ++digits) {
        if (const double rounded = kind::tidy(value, digits, for_text);
            std::abs(rounded - value) <= std::abs(value) * FLT_EPSILON / 2) {
            return rounded;
        }
    }
    return value;
}

void shorten(std::initializer_list<SplinelayVec3 *> vectors, const Assets &for_text) {
    for (SplinelayVec3 *vector : vectors) {
        *vector = {shortest(vector->x, for_text), shortest(vector->y, for_text), shortest(vector->z, for_text)};
    }
}

std::string unique_name(const std::string &wanted, std::set<std::string> &taken) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = wanted + "_" + std::to_string(number);
    }
    return name;
}

/// Gives the name that a spline was imported with, unless it has been renamed since.
std::string name_in_file(const gd::Variant &spline) {
    const std::string title = title_of_spline(spline);
    const std::vector<std::string> names =
        gd::strings_of(spline.call("get_parent").call("get_meta", file_name_meta, gd::packed_strings({})));
    return names.size() == 2 && names[0] == title ? names[1] : title;
}

/// Gives each item without an id the one that the node gives a fill. The command too counts what is turned off last.
template <typename Item> void settle_ids(std::vector<Item> &items, std::map<size_t, host::Extras> &extras) {
    std::set<uint64_t> taken;
    for (const Item &item : items) {
        taken.insert(item.id);
    }
    std::vector<size_t> order(items.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::stable_partition(order.begin(), order.end(), [&](size_t at) { return extras[at].count("enabled") == 0; });
    for (uint64_t index = 0; index < items.size(); ++index) {
        Item &item = items[order[index]];
        if (item.id == 0) {
            item.id = item.name.empty() ? index + 1 : host::id_from_name(item.name);
            for (uint64_t next = index + 1; !taken.insert(item.id).second; ++next) {
                item.id = next;
            }
        }
    }
}

template <typename Item> uint64_t id_of_label(const std::vector<Item> &items, const std::string &label) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item &item) { return item.name == label; });
    return label.empty() || found == items.end() ? host::id_from_name(label) : found->id;
}

/// The node leaves out what has nothing to lay, where the command would refuse the file.
template <typename Item, typename IsEmpty>
void turn_off_empty(const std::vector<Item> &items, std::map<size_t, host::Extras> &extras, const IsEmpty &is_empty) {
    for (size_t index = 0; index < items.size(); ++index) {
        if (is_empty(items[index])) {
            extras[index]["enabled"] = "false";
        }
    }
}

void complete(host::Preset &preset) {
    host::Input &style = preset.input;
    settle_ids(style.lofts, preset.loft_extras);
    settle_ids(style.layers, preset.layer_extras);
    settle_ids(style.actor_rows, preset.actor_row_extras);
    settle_ids(style.fills, preset.fill_extras);
    const auto has_no_mesh = [](const auto &item) { return !item.mesh && item.pieces.empty(); };
    turn_off_empty(style.lofts, preset.loft_extras, [](const host::Loft &loft) { return loft.profile.size() < 2; });
    turn_off_empty(style.layers, preset.layer_extras, has_no_mesh);
    turn_off_empty(style.actor_rows, preset.actor_row_extras, [](const auto &row) { return row.actor_class == 0; });
    turn_off_empty(style.fills, preset.fill_extras, [&](const host::Fill &fill) {
        return fill.kind != SPLINELAY_FILL_KIND_SURFACE && has_no_mesh(fill);
    });
}

class Exporter {
public:
    Exporter(const gd::Variant &root, const std::string &path, std::vector<std::string> &warnings)
        : root_(root), nodes_(root.call("find_children", "*", "", true, false).items()), side_files_(path),
          namer_(path, side_files_, warnings), assets_(namer_.assets()), warnings_(warnings) {
        nodes_.insert(nodes_.begin(), root);
    }

    /// Gives the reason if it fails.
    std::optional<std::string> write() {
        if (auto problem = find_splines()) {
            return problem;
        }
        name_splines();
        recall_imports();
        for (Member &member : members_) {
            if (auto problem = add_spline(member)) {
                return problem;
            }
        }
        add_junctions();
        namer_.settle(scene_.assets);
        const bool needs_ground = std::any_of(members_.begin(), members_.end(), [](const Member &member) {
            return Dealings::of(member.input).casts_rays || member.input.reads_terrain();
        });
        scene_.ground = GroundExport{namer_, side_files_, warnings_}.run(nodes_, *level_, needs_ground);
        scene_.assets.extras.insert(namer_.looks().begin(), namer_.looks().end());
        host::Status status;
        const std::string text = scene_.write(world(), status);
        return status.ok() ? side_files_.write(text) : status.message;
    }

private:
    struct Member {
        SplineNode *node;
        /// This is what the node lays. Its name is the one in the level.
        host::Input input;
    };

    std::string path_of(const gd::Variant &node) const { return root_.call("get_path_to", node).to_string(); }

    /// An actor may hold splines of its own, but those come with the actor.
    bool is_generated(const gd::Variant &node) const {
        for (gd::Variant at = node; at != root_; at = at.call("get_parent")) {
            if (at.call("has_meta", generated_meta).to_bool()) {
                return true;
            }
        }
        return false;
    }

    std::optional<std::string> find_splines() {
        nodes_.erase(std::remove_if(nodes_.begin(), nodes_.end(), [&](const auto &node) { return is_generated(node); }),
                     nodes_.end());
        for (const gd::Variant &node : nodes_) {
            SplineNode *spline = SplineNode::from(node);
            if (spline == nullptr) {
                continue;
            }
            if (!spline->value("enabled").to_bool()) {
                warnings_.push_back(path_of(node) + " is turned off, and is left out.");
                continue;
            }
            std::optional<host::Input> input = spline->current_input();
            if (!input || spline->level() == nullptr) {
                return path_of(node) + " cannot be laid until its warnings are put right.";
            }
            level_ = level_ != nullptr ? level_ : spline->level();
            if (spline->level() == level_) {
                members_.push_back({spline, std::move(*input)});
            } else {
                warnings_.push_back(path_of(node) + " is in another World3D, and is left out.");
            }
        }
        return members_.empty() ? std::optional<std::string>("there is no Splinelay3D to export.") : std::nullopt;
    }

    /// A road must keep its id as its name, since its junctions' ids and its random values come from that.
    void name_splines() {
        std::set<std::string> taken;
        for (const bool is_for_roads : {true, false}) {
            for (const auto &[node, input] : members_) {
                if (input.land.road.has_value() == is_for_roads) {
                    names_[input.name] = unique_name(is_for_roads ? input.name : name_in_file(node->self()), taken);
                }
            }
        }
    }

    void recall_imports() {
        for (const gd::Variant &node : nodes_) {
            if (node.call("has_meta", carried_meta).to_bool()) {
                namer_.recall(node);
                mesh_names_.recall(node);
                scene_.assets.extras.merge(kept_extras(node));
                scene_.carried =
                    scene_.carried.empty() ? node.call("get_meta", carried_meta).to_string() : scene_.carried;
            }
        }
    }

    void rename_holes(const SplineNode &node, host::Input &style) {
        host::Input resolved;
        resolved.fills = style.fills;
        Holes().read(node.self(), *level_, resolved);
        for (size_t fill = 0; fill < style.fills.size(); ++fill) {
            std::vector<std::string> &holes = style.fills[fill].holes.list;
            for (size_t index = 0; index < holes.size(); ++index) {
                const auto name = names_.find(resolved.fills[fill].holes.list[index]);
                holes[index] = name != names_.end() ? name->second : holes[index];
            }
        }
    }

    /// Gives the place of the spline's whole style among the presets. Splines whose styles are alike share one.
    std::optional<size_t> add_style(const SplineNode &node, const std::string &name, host::Status &status) {
        const gd::Variant &shared = node.value("preset");
        const PresetSettings style = StyleReader(assets_).flatten(Schema<SplineSettings>::read(node, assets_));
        std::vector<std::string> warnings;
        host::Preset preset = read_preset(style, shared, namer_, warnings);
        namer_.settle(preset);
        complete(preset);
        rename_holes(node, preset.input);
        const std::string text = preset.write(status);
        if (!status.ok() || text == host::Preset().write(status)) {
            return std::nullopt;
        }
        const auto [place, is_new] = preset_places_.try_emplace(text, scene_.presets.size());
        if (is_new) {
            const std::string own = shared.object() ? preset_name(shared) : "";
            scene_.presets.push_back({unique_name(own.empty() ? name : own, preset_names_), std::move(preset)});
            warnings_.insert(warnings_.end(), warnings.begin(), warnings.end());
        }
        return place->second;
    }

    static std::string preset_name(const gd::Variant &preset) {
        return (has_own_file(preset) ? preset.call("get_path").call("get_file").call("get_basename")
                                     : preset.call("get_name"))
            .to_string();
    }

    void add_overrides(const SplineNode &node, const host::Input &style, host::Input &input) {
        for (const gd::Variant &resource : node.value("piece_overrides").items()) {
            if (auto change = Schema<PieceOverrideSettings>::read(resource, assets_)) {
                const SplinelaySource list = change->key.source = change->list();
                change->key.source_id = list == SPLINELAY_SOURCE_FILL    ? id_of_label(style.fills, change->layer)
                                        : list == SPLINELAY_SOURCE_LAYER ? id_of_label(style.layers, change->layer)
                                                                         : id_of_label(style.actor_rows, change->layer);
                change->mesh = namer_.name_mesh(change->source_mesh, mesh_names_, scene_.assets);
                input.overrides.push_back(static_cast<const host::Override &>(*change));
            }
        }
    }

    std::optional<host::Attachment> end_of(const Member &member, const std::optional<host::Attachment> &laid,
                                           const AttachedEnd &end) {
        const auto target = laid ? names_.find(laid->spline) : names_.end();
        if (target != names_.end()) {
            return host::Attachment{target->second, end.at.resolved(), end.offset};
        }
        if (laid) {
            warnings_.push_back(path_of(member.node->self()) +
                                " is attached to a spline that is not exported, so that end is written free.");
        }
        return std::nullopt;
    }

    template <typename Item> std::vector<Item> labelled(const gd::Variant &resources) {
        std::vector<Item> items = kind::list<Item>("").from_godot(resources, assets_);
        items.erase(std::remove_if(items.begin(), items.end(), [](const Item &item) { return item.name.empty(); }),
                    items.end());
        return items;
    }

    std::optional<std::string> add_spline(Member &member) {
        const SplineNode &node = *member.node;
        host::SceneSpline &spline = scene_.splines.emplace_back();
        host::Input &input = spline.input;
        input.name = names_[member.input.name];
        spline.extras = kept_extras(node.self());
        if (name_in_file(node.self()) != input.name) {
            spline.extras[node_name_key] = title_of_spline(node.self());
        }
        input.settings = member.input.settings;
        SplinelayTransform &transform = input.settings.transform;
        shorten({&transform.position, &transform.scale, &input.settings.distance_scale}, assets_);
        input.points = std::move(member.input.points);
        for (host::Point &point : input.points) {
            shorten({&point.position, &point.arrive, &point.leave, &point.up, &point.scale}, assets_);
            point.roll = shortest(point.roll, assets_);
        }

        const SplineSettings settings = Schema<SplineSettings>::read(node, assets_);
        input.zones = labelled<host::Zone>(settings.own.zones);
        input.channels = labelled<host::Channel>(settings.own.channels);
        input.start_on = end_of(member, member.input.start_on, settings.start_on);
        input.end_on = end_of(member, member.input.end_on, settings.end_on);
        host::Status status;
        spline.preset = add_style(node, title_of_spline(node.self()), status);
        if (!status.ok()) {
            return path_of(node.self()) + ": " + status.message;
        }
        add_overrides(node, spline.preset ? scene_.presets[*spline.preset].preset.input : input, input);
        namer_.name_materials(scene_.assets);
        return std::nullopt;
    }

    void add_junctions() {
        scene_.network.traffic = static_cast<SplinelayTraffic>(level_->value("traffic").to_int());
        for (const gd::Variant &node : nodes_) {
            if (!node.is_a("SplinelayJunction3D")) {
                continue;
            }
            JunctionSettings junction = Schema<JunctionSettings>::read(*gd::Instance::of(node), assets_);
            junction.near_point = host::from_host(world().def(), widen(node.call("get_global_position").to_vector3()));
            shorten({&junction.near_point}, assets_);
            junction.mesh = namer_.name_mesh(junction.source_mesh, mesh_names_, scene_.assets);
            scene_.network.junctions.push_back(static_cast<const host::Junction &>(junction));
        }
        namer_.name_materials(scene_.assets);
    }

    gd::Variant root_;
    std::vector<gd::Variant> nodes_;
    SideFiles side_files_;
    SceneNamer namer_;
    /// This names the meshes of the overrides and the junctions.
    Namer mesh_names_{"mesh"};
    Assets &assets_;
    std::vector<std::string> &warnings_;
    Level *level_ = nullptr;
    std::vector<Member> members_;
    /// This has each spline's name in the file, by its name in the level.
    std::map<std::string, std::string> names_;
    /// This has each preset's place, by its text.
    std::map<std::string, size_t> preset_places_;
    std::set<std::string> preset_names_;
    host::SceneFile scene_;
};

} // namespace

SceneOutcome export_scene(const gd::Variant &root, const std::string &path) {
    SceneOutcome outcome;
    std::optional<std::string> problem;
    if (extension_of(path) != "toml") {
        // A slip would otherwise replace the level itself.
        problem = "a scene file's name ends in .toml.";
    } else if (!root.is_a("Node") || !gd::is_in_tree(root)) {
        problem = "its root must be a node in the tree.";
    } else {
        problem = Exporter(root, path, outcome.warnings).write();
    }
    outcome.error = problem ? path + " is not exported: " + *problem : "";
    return outcome;
}

} // namespace splinelay::godot
