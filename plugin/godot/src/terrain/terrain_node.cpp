#include "terrain/terrain_node.h"

#include "convert.h"
#include "gd/method.h"
#include "gd/notifications.h"
#include "node_chores.h"
#include "settings/format.h"
#include "terrain/heightmap.h"
#include "terrain/plain_material.h"
#include "world.h"

#include <cmath>

namespace splinelay::godot {
namespace {

/// Lays a grid of this size about the origin of a transform without scale.
host::TerrainGrid grid_of(const BaseHeights &base, const gd::Vector2 &size, const gd::Variant &transform) {
    const gd::Vector3 across = transform.get("basis").get("x").to_vector3();
    const gd::Vector3 down = transform.get("basis").get("z").to_vector3();
    host::TerrainGrid grid{base.columns, base.rows, widen(transform.to_transform().origin),
                           widen({across.x, 0, across.z}, size.x / (base.columns - 1.0)),
                           widen({down.x, 0, down.z}, size.y / (base.rows - 1.0))};
    grid.origin = grid.place_of(-(base.columns - 1.0) / 2, -(base.rows - 1.0) / 2);
    return grid;
}

} // namespace

TerrainNode::Placement TerrainNode::Placement::of(const gd::Variant &transform) {
    const gd::Transform3D matrix = transform.to_transform();
    const auto &[x, y, z] = matrix.rows;
    const gd::Vector3 scale{std::hypot(x.x, z.x), y.y, std::hypot(x.z, z.z)};
    const auto is_slight = [](float part, float whole) { return std::abs(part) < 1e-5F * whole; };
    const bool is_level =
        is_slight(y.x, scale.x) && is_slight(y.z, scale.z) && is_slight(std::hypot(x.y, z.y), scale.y);
    const bool is_square = is_slight(x.x * x.z + z.x * z.z, scale.x * scale.z) && x.x * z.z > x.z * z.x;
    return is_level && is_square ? Placement{transform.call("orthonormalized").to_transform(), scale} : Placement{};
}

void TerrainNode::notification(int32_t what) {
    if (what == gd::notification::enter_tree) {
        // Splines are first built once their whole scene has entered, so they find the ground wherever this node is.
        level_ = Level::of_world(self().call("get_world_3d"));
        changes_.watch(self(), {level_});
        removals_.watch(self(), {level_});
        self().call("set_notify_transform", true);
        must_read_ = true;
        lend(read_settings());
    } else if (what == gd::notification::post_enter_tree) {
        update();
    } else if (what == gd::notification::exit_tree) {
        leave_level();
    } else if (what == gd::notification::transform_changed && level() &&
               self().call("get_global_transform") != read_at_) {
        queue_update();
    }
}

void TerrainNode::leave_level() {
    changes_.watch(self(), {});
    removals_.watch(self(), {});
    if (level()) {
        level()->remove_terrain(self());
    }
    level_ = {};
    own_level_ = {};
    grid_.reset();
}

void TerrainNode::property_changed(const gd::Property &property) {
    // The settings of the base are those without a heading.
    must_read_ = must_read_ || property.group.empty();
    queue_update();
}

void TerrainNode::queue_update() {
    if (!update_queued_ && level()) {
        update_queued_ = true;
        self().call("call_deferred", "_run_queued_update");
    }
}

TerrainSettings TerrainNode::read_settings() {
    Assets unused;
    TerrainSettings settings = Schema<TerrainSettings>::read(*this, unused);
    heightmaps_.watch(self(), {settings.heightmap});
    return settings;
}

void TerrainNode::lend(const TerrainSettings &settings) {
    const gd::Variant transform = self().call("get_global_transform");
    const bool has_moved = std::exchange(read_at_, transform) != transform;
    if (!level() || !(std::exchange(must_read_, false) || has_moved)) {
        return;
    }
    const Placement placement = Placement::of(transform);
    reading_problem_ = refuse_format("This node", settings.format);
    BaseHeights base = reading_problem_ ? BaseHeights() : read_heightmap(settings, placement.scale);
    if (base.heights.empty()) {
        reading_problem_ = reading_problem_ ? reading_problem_ : base.problem;
        return;
    }

    const gd::Vector2 size{settings.size.to_vector2().x * placement.scale.x,
                           settings.size.to_vector2().y * placement.scale.z};
    const host::TerrainGrid grid = grid_of(base, size, placement.upright.value_or(gd::Transform3D{}));
    const TerrainLoan::Problem refusal = placement.upright ? level()->lend_terrain(self(), grid, base.heights)
                                                           : "The node is tilted, sheared or mirrored.";
    host::Level own_level;
    if (refusal) {
        host::Status status;
        own_level = host::Level::create(world(), status);
        status = status.ok() ? own_level.set_terrain(grid, std::move(base.heights)) : status;
        if (!status.ok()) {
            reading_problem_ = status.message;
            return;
        }
        level()->remove_terrain(self());
    }
    lending_problem_ =
        refusal ? std::optional(*refusal + "\nSplines stand on this one, but do not shape it.") : refusal;
    own_level_ = std::move(own_level);
    grid_ = grid;
    placement_ = placement;
    size_ = size;
}

bool TerrainNode::update() {
    update_queued_ = false;
    if (updating_ || !level()) {
        queue_update();
        return false;
    }
    updating_ = true;
    const TerrainSettings settings = read_settings();
    wanted_paints_ = settings.paint_labels;
    lend(settings);
    prepare_tiles(settings);
    show_changes(true);
    updating_ = false;
    report();
    return warnings_.empty();
}

void TerrainNode::prepare_tiles(const TerrainSettings &settings) {
    if (!grid_) {
        return;
    }
    if (!tiles_ || !tiles_->suit(*grid_, size_)) {
        gd::destroy(tiles_ ? tiles_->root() : gd::Variant());
        const gd::Variant root = add_generated_root(self());
        root.call("set_meta", generated_meta, true);
        tiles_.emplace(root, *grid_, size_);
    }
    // The library answers the splines' rays at a terrain that it shapes. Any other is ground like a static body.
    const gd::Variant &root = tiles_->root();
    root.call("set_meta", generated_meta, own_level_ ? gd::Variant() : true);
    if (own_level_ && level()) {
        level()->ground_changed(std::nullopt);
    }
    // The heights and the cells already have the node's scale, which physics shapes take badly.
    root.call("set_as_top_level", placement_.upright.has_value());
    root.call("set_transform", placement_.upright.value_or(gd::Transform3D{}));
    if (!settings.material.object()) {
        update_plain_material(plain_material_, settings);
    }
    tiles_->dress(settings, settings.material.object() ? settings.material : plain_material_);
}

void TerrainNode::show_changes(bool is_everywhere) {
    if (!grid_ || !tiles_) {
        return;
    }
    std::vector<std::string> paints = wanted_paints_.empty() ? shaper().paint_names() : wanted_paints_;
    painting_problem_.reset();
    if (paints.size() > terrain_paint_count) {
        painting_problem_ = "A terrain shows eight paints, so \"" + paints[terrain_paint_count] +
                            "\" and those after it are left out. Choose eight in paint_labels.";
        paints.resize(terrain_paint_count);
    }
    set_paint_count(plain_material_, paints.size());
    std::vector<host::TerrainWindow> changed;
    if (!own_level_) {
        changed = level()->terrain().take_dirty_tiles();
    }
    // After a failure, nothing says which tiles were left behind.
    if (std::exchange(shown_paints_, paints) != paints || is_everywhere || shaping_problem_) {
        changed = {grid_->whole()};
    }
    const host::Status status = tiles_->show(shaper(), changed, paints);
    shaping_problem_ = status.ok() ? std::nullopt : TerrainLoan::Problem(status.message);
}

void TerrainNode::terrain_changed() {
    if (updating_) {
        queue_update();
    } else if (level() && !own_level_) {
        show_changes(false);
        report();
    }
}

void TerrainNode::terrain_removed() {
    if (own_level_ && placement_.upright) {
        must_read_ = true;
        queue_update();
    }
}

void TerrainNode::report() {
    std::vector<std::string> warnings;
    if (reading_problem_) {
        warnings.push_back(*reading_problem_ + (grid_ ? "\nThe last good terrain stays." : ""));
    }
    for (const TerrainLoan::Problem &problem : {lending_problem_, painting_problem_, shaping_problem_}) {
        if (problem) {
            warnings.push_back(*problem);
        }
    }
    publish_warnings(self(), std::move(warnings), warnings_);
    self().call("emit_signal", "rebuilt");
}

double TerrainNode::height_at(const gd::Variant &position) const {
    if (!grid_ || !tiles_ || !tiles_->root().object()) {
        return NAN;
    }
    const gd::Variant to_world = tiles_->root().call("get_global_transform");
    gd::Vector3 place = gd::multiply(to_world.call("affine_inverse"), position).to_vector3();
    place.y = static_cast<float>(tiles_->height_at(shaper(), place));
    return gd::multiply(to_world, place).to_vector3().y;
}

gd::Class TerrainNode::describe() {
    using gd::Type;
    gd::Class description = describe_terrain_settings();
    description.base = "Node3D";
    description.create = [] { return std::make_unique<TerrainNode>(); };
    const auto warnings_of = [](TerrainNode &node) { return gd::packed_strings(node.warnings_); };
    description.methods = {
        gd::method<TerrainNode>("rebuild", {}, Type::boolean,
                                "Reads the heightmap again, as after [method Image.set_pixel], and replaces the tiles "
                                "that have changed. Returns [code]false[/code] if there is a warning, or the node is "
                                "not in the tree. All other changes show by themselves.",
                                [](TerrainNode &node) {
                                    node.must_read_ = true;
                                    return node.update();
                                }),
        gd::method<TerrainNode>("get_height", {{"position", Type::vector3}}, Type::real,
                                "The world's Y of the shaped ground over or under a position in the world. It is "
                                "[constant @GDScript.NAN] in a hole and beyond the edge.",
                                &TerrainNode::height_at),
        gd::method<TerrainNode>("get_shown_paints", {}, Type::packed_strings,
                                "The labels of the paints, in the order in which the material gets their weights.",
                                [](TerrainNode &node) { return gd::packed_strings(node.shown_paints_); }),
        gd::method<TerrainNode>("get_warnings", {}, Type::packed_strings,
                                "The warnings that the editor shows on this node.", warnings_of),
        gd::method<TerrainNode>(
            "get_generated_nodes", {}, gd::ValueType::list("Node3D"), "The body of each tile, row by row.",
            [](TerrainNode &node) { return node.tiles_ ? node.tiles_->nodes() : gd::array_of("Node3D"); }),
        gd::handler<TerrainNode>("_heightmap_changed",
                                 [](TerrainNode &node) {
                                     node.must_read_ = true;
                                     node.queue_update();
                                 }),
        gd::handler<TerrainNode>("_terrain_changed", &TerrainNode::terrain_changed),
        gd::handler<TerrainNode>("_terrain_removed", &TerrainNode::terrain_removed),
        gd::method<TerrainNode>("_run_queued_update", {}, {}, "",
                                [](TerrainNode &node) {
                                    if (node.update_queued_) {
                                        node.update();
                                    }
                                }),
    };
    description.overrides = {
        gd::method<TerrainNode>("_get_configuration_warnings", {}, Type::packed_strings, "", warnings_of)};
    description.signals = {{"rebuilt", "Emitted when the tiles have been brought up to date."}};
    return description;
}

} // namespace splinelay::godot
