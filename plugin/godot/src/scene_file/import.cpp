// A scene file as nodes: a path with a spline for each of its splines, its junctions and its ground.
#include "convert.h"
#include "files.h"
#include "gd/packed.h"
#include "level/traffic.h"
#include "points.h"
#include "preset/extras.h"
#include "preset/preset.h"
#include "scene/bake.h"
#include "scene_file/ground_import.h"
#include "scene_file/scene_file.h"
#include "settings/format.h"
#include "world.h"

#include <set>

namespace splinelay::godot {
namespace {

/// This is the library's limit, checked here before a file is in memory.
constexpr int64_t most_mib = 64;

const char *list_property(SplinelaySource list) {
    return list == SPLINELAY_SOURCE_FILL ? "fills" : list == SPLINELAY_SOURCE_LAYER ? "layers" : "actor_rows";
}

/// Gives the label of the layer, row or fill that made a piece. An override needs one that leads there and nowhere
/// else, so an item without such a label gets one.
std::string label_of_source(const gd::Variant &preset, const SplinelayPieceKey &key) {
    std::set<std::string> earlier{""};
    for (const gd::Variant &item : preset.get(list_property(key.source)).items()) {
        std::string label = item.get("label").to_string();
        if (static_cast<uint64_t>(item.get("id").to_int()) == key.source_id) {
            if (earlier.count(label) > 0) {
                label = (label.empty() ? "unnamed" : label) + " " + std::to_string(key.source_id);
                item.set("label", label);
            }
            return label;
        }
        earlier.insert(label);
    }
    return std::to_string(key.source_id);
}

class Importer {
public:
    Importer(host::SceneFile scene, AssetMatcher &matcher, gd::Variant root, std::vector<std::string> &warnings)
        : scene_(std::move(scene)), matcher_(matcher), root_(std::move(root)), warnings_(warnings) {}

    void add_nodes() {
        matcher_.find_materials(scene_.assets, assets_, names_);
        add_paths();
        for (host::ScenePreset &named : scene_.presets) {
            rename_holes(named.preset.input.fills);
            const gd::Variant &preset = presets_.emplace_back(gd::instantiate("SplinelayPreset"));
            write_preset(named.preset, matcher_, *gd::Instance::of(preset), warnings_);
            preset.call("set_name", named.name);
        }
        for (size_t index = 0; index < paths_.size(); ++index) {
            add_spline(scene_.splines[index], paths_[index]);
        }
        add_network();
        warn_of_unnamed_roads();
        remember_names(root_, names_);
        keep_extras(root_, matcher_.to_keep(scene_.assets.extras));
        root_.call("set_meta", carried_meta, scene_.carried);
    }

private:
    /// Godot may change the names, so the paths come before all that refers to them.
    void add_paths() {
        for (host::SceneSpline &spline : scene_.splines) {
            const std::string &own = spline.input.name;
            const std::string name = own.empty() ? "spline_" + std::to_string(paths_.size()) : own;
            const auto node_name = spline.extras.extract(node_name_key);
            const gd::Variant &path = paths_.emplace_back(gd::instantiate("Path3D"));
            path.call("set_name", node_name && !node_name.mapped().empty() ? node_name.mapped() : name);
            path.call("set_transform", narrow(spline.input.settings.transform));
            root_.call("add_child", path, true);
            const std::string given = path.call("get_name").to_string();
            node_names_.try_emplace(name, given);
            if (given != name && !node_name) {
                path.call("set_meta", file_name_meta, gd::packed_strings({given, name}));
            }
        }
    }

    void rename_holes(std::vector<host::Fill> &fills) const {
        for (host::Fill &fill : fills) {
            for (std::string &hole : fill.holes.list) {
                const auto node = node_names_.find(hole);
                hole = node != node_names_.end() ? node->second : hole;
            }
        }
    }

    bool is_road(const host::SceneSpline &spline) const {
        return spline.preset && scene_.presets[*spline.preset].preset.input.land.road;
    }

    template <typename Item> gd::Variant resources_of(const std::vector<Item> &items) const {
        gd::Variant array = gd::Variant::construct(gd::Type::array);
        for (const Item &item : items) {
            array.call("append", Schema<Item>::make_resource(item, assets_));
        }
        return array;
    }

    MeshSettings mesh_of(const host::Mesh &stand_in) {
        const host::PresetMesh *named = stand_in ? scene_.assets.find(stand_in) : nullptr;
        if (named == nullptr) {
            return {};
        }
        const auto [entry, is_new] = meshes_.try_emplace(named);
        return entry->second = is_new ? matcher_.mesh(*named, scene_.assets.extras, names_) : entry->second;
    }

    void attach(const std::optional<host::Attachment> &given, AttachedEnd &end) {
        if (given) {
            const std::string &name = node_names_[given->spline];
            const std::string path = "../../" + name + "/" + name;
            end = {gd::Variant::construct(gd::Type::node_path, {path}), StationSettings(given->at), given->offset};
        }
    }

    gd::Variant overrides_of(const host::Input &input, const gd::Variant &preset) {
        std::vector<PieceOverrideSettings> changes(input.overrides.size());
        for (size_t index = 0; index < changes.size(); ++index) {
            PieceOverrideSettings &change = changes[index];
            static_cast<host::Override &>(change) = input.overrides[index];
            change.layer = label_of_source(preset, change.key);
            change.source_mesh = mesh_of(change.mesh);
            if (change.key.source == SPLINELAY_SOURCE_FILL) {
                change.is_fill = 1;
                change.key.source = SPLINELAY_SOURCE_LAYER;
            }
        }
        return resources_of(changes);
    }

    void add_spline(const host::SceneSpline &spline, const gd::Variant &path) {
        const host::Input &input = spline.input;
        const gd::Variant preset = spline.preset ? presets_[*spline.preset] : gd::Variant();
        SplineSettings settings;
        settings.format = newest_format;
        settings.spline = input.settings;
        if (spline.preset) {
            // What the spline only inherits goes on following the preset.
            const host::SplineSettings &inherited = scene_.presets[*spline.preset].preset.input.settings;
            settings.use_own_mode = input.settings.mode != inherited.mode ? 1 : 0;
            settings.use_own_priority = input.settings.priority != inherited.priority ? 1 : 0;
            settings.spline.mode = settings.use_own_mode ? input.settings.mode : SPLINELAY_SPLINE_MODE_PER_LAYER;
            settings.spline.priority = settings.use_own_priority ? input.settings.priority : 0;
        }
        settings.road_id = is_road(spline) ? input.name : "";
        settings.own.zones = resources_of(input.zones);
        settings.own.channels = resources_of(input.channels);
        settings.piece_overrides = overrides_of(input, preset);
        attach(input.start_on, settings.start_on);
        attach(input.end_on, settings.end_on);
        settings.point_type = commonest_type(input.points);
        const std::vector<uint64_t> ids = spline.point_ids().ids;
        settings.point_ids = gd::pack(std::vector<int64_t>(ids.begin(), ids.end()));

        const DrawnPoints drawn = draw_points(input.points, input.settings.closed != 0, settings.point_type);
        const gd::Variant node = Schema<SplineSettings>::make_resource(settings, assets_);
        node.call("set_name", path.call("get_name"));
        node.set("preset", preset);
        node.set("point_settings", drawn.settings);
        keep_extras(node, spline.extras);
        path.call("set_curve", drawn.curve);
        path.call("add_child", node);
    }

    void add_network() {
        for (const host::Junction &junction : scene_.network.junctions) {
            JunctionSettings settings;
            static_cast<host::Junction &>(settings) = junction;
            settings.format = newest_format;
            settings.source_mesh = mesh_of(junction.mesh);
            const gd::Variant node = Schema<JunctionSettings>::make_resource(settings, assets_);
            node.call("set_name", "Junction");
            node.call("set_position", narrow(host::to_host(world().def(), junction.near_point)));
            root_.call("add_child", node, true);
        }
        if (scene_.network.traffic != projects_traffic()) {
            const gd::Variant node = gd::instantiate("SplinelayTraffic3D");
            node.call("set_name", "Traffic");
            node.set("traffic", scene_.network.traffic);
            root_.call("add_child", node, true);
        }
    }

    /// The command numbers such a road's junctions by the very bits of its ends, which Godot's floats do not keep.
    void warn_of_unnamed_roads() {
        size_t road_count = 0;
        bool has_unnamed_road = false;
        for (const host::SceneSpline &spline : scene_.splines) {
            road_count += is_road(spline) ? 1 : 0;
            has_unnamed_road = has_unnamed_road || (is_road(spline) && spline.input.name.empty());
        }
        if (road_count > 1 && has_unnamed_road) {
            warnings_.emplace_back("A road has no name in the file, so the random values and the overrides after its "
                                   "junctions differ from the command's. Give each road a name.");
        }
    }

    host::SceneFile scene_;
    AssetMatcher &matcher_;
    gd::Variant root_;
    std::vector<std::string> &warnings_;
    /// These three have the assets of the overrides and the junctions.
    Assets assets_;
    std::map<const host::PresetMesh *, MeshSettings> meshes_;
    std::vector<NamedAsset> names_;
    std::vector<gd::Variant> paths_, presets_;
    /// This has the name of each spline's path, by the spline's name in the file.
    std::map<std::string, std::string> node_names_;
};

} // namespace

SceneOutcome import_scene(const std::string &path) {
    std::string bytes;
    if (const auto problem = read_file(path, "a scene", most_mib, bytes)) {
        return {*problem, {}, {}};
    }
    const auto read_link = [folder = gd::Variant(path).call("get_base_dir")](const std::string &file) {
        // A downloaded Dagor class must not reach the user's other files, as through a symbolic link.
        const std::string linked = path_from(folder, file);
        const bool may_read =
            extension_of(linked) == "toml" || lies_in(linked, folder.to_string()) || lies_in(linked, "res://");
        std::string found;
        return may_read && !read_file(linked, "a preset", most_mib, found) ? std::optional(found) : std::nullopt;
    };
    host::Status status;
    host::SceneFile scene = host::SceneFile::read(world(), bytes, path, status, read_link);
    if (!status.ok()) {
        return {status.message, {}, {}};
    }

    SceneOutcome outcome;
    AssetMatcher matcher(path, scene.assets.extras, AssetMatcher::Paths::whole, outcome.warnings);
    const gd::Variant root = gd::instantiate("Node3D");
    const gd::Variant name = gd::Variant(path).call("get_file").call("get_basename").call("to_pascal_case");
    root.call("set_name", name.to_bool() ? name : "Scene");
    if (scene.ground) {
        const ImportedGround ground(*scene.ground, matcher, root, outcome.warnings);
        if (scene.lacks_ground()) {
            scene = host::SceneFile::read(world(), bytes, path, status, read_link, ground.make_level());
        }
    }
    if (!status.ok()) {
        gd::destroy(root);
        return {status.message, {}, {}};
    }
    for (const host::Warning &warning : scene.warnings) {
        outcome.warnings.push_back(warning.message);
    }
    Importer(std::move(scene), matcher, root, outcome.warnings).add_nodes();
    own_descendants(root);
    outcome.root = root;
    return outcome;
}

} // namespace splinelay::godot
