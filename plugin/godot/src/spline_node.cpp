#include "spline_node.h"

#include "convert.h"
#include "gd/notifications.h"
#include "gd/packed.h"
#include "level/ground.h"
#include "node_chores.h"
#include "points.h"
#include "reshape.h"
#include "scene/distortion.h"
#include "settings/format.h"
#include "world.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace splinelay::godot {
namespace {

class ScopedFlag {
public:
    explicit ScopedFlag(bool &flag) : flag_(flag) { flag_ = true; }
    ScopedFlag(const ScopedFlag &) = delete;
    ScopedFlag &operator=(const ScopedFlag &) = delete;
    ~ScopedFlag() { flag_ = false; }

private:
    bool &flag_;
};

/// Without its shear. One that is flat keeps only its position.
SplinelayTransform decompose(const gd::Variant &transform) {
    SplinelayTransform parts{widen(transform.to_transform().origin), {0, 0, 0, 1}, {1, 1, 1}};
    const gd::Variant basis = transform.get("basis");
    constexpr double least_volume = 1e-12;
    if (std::abs(basis.call("determinant").to_real()) > least_volume) {
        const gd::Variant turn = basis.call("get_rotation_quaternion");
        parts.rotation = {turn.get("x").to_real(), turn.get("y").to_real(), turn.get("z").to_real(),
                          turn.get("w").to_real()};
        parts.scale = widen(basis.call("get_scale").to_vector3());
    }
    return parts;
}

} // namespace

SplineNode::Output::Output(const gd::Variant &root, const Assets &assets)
    : engine(root, assets, Purpose::live), actor(world(), engine) {}

SplineNode::Output &SplineNode::output() {
    if (!output_ || !output_->engine.root().object()) {
        leave_level();
        const gd::Variant root = add_generated_root(self());
        root.call("set_meta", generated_meta, true);
        self().call("set_notify_local_transform", true);
        self().call("set_notify_transform", true);
        output_.emplace(root, assets_).engine.tracer = [this](const host::Rays &rays) {
            if (level()) {
                level()->trace(rays);
            }
        };
    }
    if (!level() && gd::is_in_tree(self())) {
        level_ = Level::of_world(self().call("get_world_3d"));
        if (level()) {
            last_level_id_ = level_.object_id();
            level()->join(output_->actor, *this);
        }
    }
    return *output_;
}

SplineNode *SplineNode::from(const gd::Variant &object) {
    return object.is_a("Splinelay3D") ? static_cast<SplineNode *>(gd::Instance::of(object)) : nullptr;
}

SplineNode::~SplineNode() {
    leave_level();
    // Its chunks leave the level's seams only now, which may change the collision of other roads.
    if (Level *last = Level::from(gd::Variant::from_object_id(last_level_id_))) {
        last->queue_settle();
    }
}

void SplineNode::leave_level() {
    if (level() && output_) {
        level()->leave(output_->actor);
    }
    level_ = {};
    awaits_physics_ = false;
}

void SplineNode::notification(int32_t what) {
    if (what == gd::notification::post_enter_tree) {
        build_on_entering();
    } else if (what == gd::notification::exit_tree) {
        frames_.watch(self(), {});
        if (level()) {
            level()->road_ids().release(self());
        }
        leave_level();
    } else if (what == gd::notification::local_transform_changed && output_) {
        follow(find_path());
    } else if (what == gd::notification::transform_changed && is_misplaced()) {
        queue_update();
    } else if (what == gd::notification::visibility_changed && level()) {
        level()->queue_settle();
    } else if (what == gd::notification::path_renamed && level()) {
        level()->paths_changed();
    }
}

void SplineNode::build_on_entering() {
    entered_frame_ = current_frame();
    // It joins the level first, so that a cycle of attachments ends here.
    output();
    for (const gd::Variant &node : AttachedEnds::targets_of(*this)) {
        SplineNode *target = from(node);
        // A node above this one cannot be given children while it is entering the tree.
        if (target && !target->level() && !node.call("is_ancestor_of", self()).to_bool()) {
            target->build_on_entering();
        }
    }
    update(false);
}

const NodeEngine &SplineNode::engine() const {
    return output_->engine; // NOLINT(bugprone-unchecked-optional-access): only a node with an output joins a level.
}

void SplineNode::catch_up() {
    update(value("rebuild_in_background").to_bool() && current_frame() != entered_frame_);
}

void SplineNode::resume() {
    if (awaits_physics_ || is_misplaced() ||
        (dealings_.names_others &&
         (attached_ends_.lead_elsewhere(*this, level()->road_ids()) || holes_.lead_elsewhere(self(), *level())))) {
        catch_up();
    }
}

void SplineNode::mend_seams() {
    if (updating_ || !output_ || !output_->engine.has_backlog(true)) {
        return;
    }
    if (gd::in_editor() || is_dragged() || may_spread_) {
        may_spread_ = true;
        frames_.watch(self(), {self().call("get_tree")});
    } else {
        output_->engine.finish_backlog();
    }
}

bool SplineNode::has_work_pending() const {
    return update_queued_ || awaits_physics_ ||
           (output_ && (output_->actor.is_busy() || (level() && output_->engine.has_backlog(!is_dragged()))));
}

gd::Variant SplineNode::path_transform() const {
    const gd::Variant path = find_path();
    return path.object() && gd::is_in_tree(path) ? path.call("get_global_transform") : gd::Transform3D{};
}

bool SplineNode::is_misplaced() const {
    if (!level()) {
        return false;
    }
    // Godot tells a node of a move only if its place was read since the last.
    self().call("get_global_transform");
    const gd::Variant now = path_transform();
    return laid_at_ != now &&
           (level()->places_matter() || !is_same_distortion(distortion_of(laid_at_), distortion_of(now)));
}

bool SplineNode::is_rebuilding() const {
    const bool awaits_ground = dealings_.casts_rays && level() && level()->has_news_of_the_ground();
    return has_work_pending() || awaits_ground || is_misplaced() || (output_ && output_->actor.is_stale());
}

void SplineNode::property_changed(const gd::Property &property) {
    point_ids_were_set_ = point_ids_were_set_ || property.name == "point_ids" || property.name == "next_point_id";
    queue_update();
}

void SplineNode::resource_changed(uint64_t resource_id) {
    assets_.resource_changed(resource_id);
    queue_update();
}

void SplineNode::queue_update() {
    if (!update_queued_ && gd::is_in_tree(self())) {
        update_queued_ = true;
        self().call("call_deferred", "_run_queued_update");
    }
}

void SplineNode::run_queued_update() {
    if (std::exchange(update_queued_, false) && gd::is_in_tree(self())) {
        update(value("rebuild_in_background").to_bool());
    }
}

bool SplineNode::rebuild() {
    if (output_ && !updating_ && output_->engine.has_lost_a_node()) {
        output_->actor.recover();
    }
    return update(false);
}

void SplineNode::clear() {
    if (output_ && !updating_) {
        const ScopedFlag updating(updating_);
        output().actor.clear();
        if (level()) {
            level()->queue_settle();
        }
    }
}

gd::Variant SplineNode::find_path() const {
    const gd::Variant &named = value("path");
    gd::Variant path = named.to_bool() ? self().call("get_node_or_null", named) : self().call("get_parent");
    return path.is_a("Path3D") ? path : gd::Variant();
}

std::optional<host::Input> SplineNode::read_input() {
    const gd::Variant path = find_path();
    path_id_ = path.object_id();
    curves_.watch(self(), {path});
    follow(path);
    laid_at_ = path_transform();
    const gd::Variant curve = path.object() ? path.call("get_curve") : gd::Variant();
    if (!curve.object()) {
        reading_warnings_ = {path.object()
                                 ? "The Path3D has no curve."
                                 : "There is no Path3D to follow. Make this node a child of one, or set path."};
        return std::nullopt;
    }

    reading_warnings_.clear();
    assets_.start_reading();
    SplineSettings settings = Schema<SplineSettings>::read(*this, assets_);
    const auto refusal = settings.preset && settings.preset->format > settings.format
                             ? refuse_format("Its preset", settings.preset->format)
                             : refuse_format("This node", settings.format);
    if (refusal) {
        reading_warnings_ = {*refusal};
        resources_.watch(self(), assets_.finish_reading());
        return std::nullopt;
    }
    settings.spline.closed = curve.call("is_closed").to_bool() ? 1 : 0;
    settings.spline.transform = decompose(laid_at_);
    host::Input input;
    input.settings = settings.spline;
    input.curves = host::Curves::chunks;
    input.refuse_new_skips = true;
    keep_point_ids(settings, curve, input);
    styles_.read(self(), settings, input);
    read_names(settings, input);
    reading_warnings_.insert(reading_warnings_.end(), styles_.warnings().begin(), styles_.warnings().end());
    host::SplineActor &actor = output().actor;
    const bool has_shape = run_steps(settings.own.steps, actor, assets_, input, reading_warnings_);
    resources_.watch(self(), assets_.finish_reading());
    if (!has_shape) {
        return std::nullopt;
    }
    actor.point_ids() = numbered(input.points, point_ids_.saved().next_id);
    is_closed_ = input.settings.closed != 0;
    slabs_ = input.slabs;
    has_earthworks_ = input.land.terrain.has_value();
    return input;
}

std::optional<host::Input> SplineNode::current_input() {
    if (updating_) {
        return std::nullopt;
    }
    // Reading the settings may find changes that the nodes do not show yet.
    queue_update();
    const ScopedFlag updating(updating_);
    output();
    return read_input();
}

host::Shape SplineNode::current_shape(host::Status &status) {
    const std::optional<host::Input> input = current_input();
    return input ? host::Shape::create(world(), input->points, is_closed_, input->settings.transform, status)
                 : host::Shape();
}

bool SplineNode::reshape(Reshaping reshaping, const gd::Variant &other, const std::string &undo_title) {
    host::Status status;
    host::Shape shape = current_shape(status);
    if (shape && reshaping != Reshaping::apply_steps) {
        SplineNode *partner = from(other);
        const host::Shape theirs = reshaping == Reshaping::paste ? pasted_shape(other.to_string(), status)
                                   : partner                     ? partner->current_shape(status)
                                                                 : host::Shape();
        shape = !theirs                             ? theirs
                : reshaping == Reshaping::align_end ? shape.align_end(theirs, status)
                                                    : theirs.copy_for(shape.transform(), status);
    }
    if (shape) {
        adopt_shape(self(), find_path(), shape, undo_title);
    } else {
        gd::print_warning(
            self().call("get_name").to_string() + " keeps its shape: " +
            (status.ok() ? "it, or the other spline, is missing a curve or has a bad step." : status.message));
    }
    return static_cast<bool>(shape);
}

void SplineNode::read_names(const SplineSettings &settings, host::Input &input) {
    RoadIds outside_a_level;
    RoadIds &ids = level() ? level()->road_ids() : outside_a_level;
    if (input.land.road && level()) {
        store("road_id", ids.claim(self(), settings.road_id));
    }
    input.name = ids.name_of(self());
    attached_ends_.read(*this, ids, settings, input);
    if (level()) {
        holes_.read(self(), *level(), input);
    }
}

void SplineNode::keep_point_ids(const SplineSettings &settings, const gd::Variant &curve, host::Input &input) {
    host::PointIds &ids = point_ids_;
    if (std::exchange(point_ids_were_set_, false)) {
        const gd::Packed<int64_t> saved(settings.point_ids);
        ids.restore({{saved.begin(), saved.end()}, {}, settings.next_point_id});
    }
    input.points = read_points(curve, settings, ids, reading_warnings_);
    positions_.resize(input.points.size());
    for (size_t index = input.points.size(); index-- > 0;) {
        const SplinelayVec3 &position = input.points[index].position;
        const SplinelayVec3 earlier = std::exchange(positions_[index], position);
        if (std::tie(earlier.x, earlier.y, earlier.z) != std::tie(position.x, position.y, position.z)) {
            focus_ = position;
        }
    }
    const std::vector<uint64_t> &now = ids.saved().ids;
    store("point_ids", gd::pack<int64_t>(now.size(), [&](int64_t *out) { std::copy(now.begin(), now.end(), out); }));
    store("next_point_id", ids.saved().next_id);
}

bool SplineNode::update(bool in_background, bool even_if_disabled) {
    if (updating_) {
        queue_update();
        return false;
    }
    bool applied = false;
    {
        const ScopedFlag updating(updating_);
        host::SplineActor &actor = output().actor;
        update_queued_ = false;
        std::optional<host::Input> input = read_input();
        const bool enabled = even_if_disabled || value("enabled").to_bool();
        dealings_ = !enabled ? Dealings() : input ? Dealings::of(*input) : dealings_;
        const bool makes_nodes = value("makes_nodes").to_bool();
        dealings_.has_far_layers = dealings_.has_far_layers && makes_nodes;
        if (level()) {
            level()->declare(actor, dealings_);
        }
        const bool casts_rays = input && dealings_.casts_rays && level();
        awaits_physics_ = casts_rays && !level()->can_cast_rays();
        if (casts_rays && !awaits_physics_) {
            level()->notice_new_ground();
        }
        const NodeEngine::Setting setting{makes_nodes, decompose(laid_at_), distortion_of(laid_at_),
                                          dealings_.is_road && level() ? level()->road_seams() : nullptr};
        if (input && enabled && !awaits_physics_ && output_->engine.configure(setting)) {
            actor.recover();
            in_background = false;
        }
        if (!enabled) {
            actor.clear();
            reading_warnings_.clear();
            applied = true;
        } else if (awaits_physics_) {
            return false;
        } else if (input && in_background && !(casts_rays && physics_has_own_thread())) {
            // In a game, a body would fall through a road whose collision came some frames late.
            may_spread_ = gd::in_editor() || is_dragged() || output_->engine.has_backlog(true);
            actor.request(std::move(*input));
        } else if (input) {
            actor.rebuild(std::move(*input));
            output_->engine.finish_backlog();
            applied = true;
        }
    }
    const bool succeeded = applied && output_->actor.status().ok();
    report(applied);
    return succeeded;
}

void SplineNode::poll() {
    const gd::Variant path = find_path();
    if (path.object_id() != path_id_ || is_misplaced()) {
        queue_update();
    }
    if (updating_) {
        return;
    }
    bool has_progressed = false;
    {
        const ScopedFlag updating(updating_);
        has_progressed = output().actor.poll();
        NodeEngine &engine = output_->engine;
        if (has_progressed) {
            self().call("update_gizmos");
        }
        if (may_spread_) {
            has_progressed = has_progressed || engine.has_backlog(!is_dragged());
            engine.work_on_backlog(!is_dragged() && !output_->actor.is_busy(), focus_);
        } else {
            has_progressed = has_progressed || engine.has_backlog(true);
            engine.finish_backlog();
        }
        follow(path);
    }
    if (has_progressed) {
        report(true);
    }
}

void SplineNode::follow(const gd::Variant &path) {
    const gd::Variant &root = output_->engine.root();
    if (!path.object() || !root.object()) {
        return;
    }
    gd::Variant placement = gd::Transform3D{};
    if (path == self().call("get_parent") && !self().call("is_set_as_top_level").to_bool()) {
        placement = self().call("get_transform").call("affine_inverse");
    } else if (gd::is_in_tree(self()) && gd::is_in_tree(path)) {
        placement =
            gd::multiply(self().call("get_global_transform").call("affine_inverse"), path.call("get_global_transform"));
    }
    if (!placement.call("is_equal_approx", root.call("get_transform")).to_bool()) {
        root.call("set_transform", placement);
        self().call("update_gizmos");
    }
}

void SplineNode::report(bool applied) {
    const host::SplineActor &actor = output_->actor;
    // No signal tells of a finished job, nor of what becomes of a path that is not the parent.
    const bool path_is_elsewhere = value("path").to_bool() || self().call("is_set_as_top_level").to_bool();
    const NodeEngine &engine = output_->engine;
    const bool must_poll = (actor.is_busy() || engine.has_backlog(true) || path_is_elsewhere) && gd::is_in_tree(self());
    frames_.watch(self(), {must_poll ? self().call("get_tree") : gd::Variant()});

    const bool succeeded = applied && actor.status().ok() && !engine.has_backlog(!is_dragged());
    if (!actor.is_busy()) {
        std::vector<std::string> warnings = reading_warnings_;
        if (!actor.status().ok()) {
            warnings.push_back(styles_.titles().explain(actor.status()) + "\nThe last good result stays.");
        } else {
            for (const host::Warning &warning : actor.warnings()) {
                const std::string text = styles_.titles().explain(warning);
                warnings.push_back(level() ? level()->road_ids().explain(text) : text);
            }
        }
        // In a game, ground that streams out is no mistake.
        if (gd::in_editor() && actor.lacks_ground()) {
            warnings.emplace_back(
                "Some of its ground is gone or not loaded, and the pieces keep their height. If it is "
                "gone for good, turn Enabled off and on.");
        }
        publish_warnings(self(), std::move(warnings), warnings_);
        if (succeeded) {
            assets_.drop_unused();
        }
    }
    if (level()) {
        level()->queue_settle();
    }
    if (succeeded) {
        self().call("update_gizmos");
        self().call("emit_signal", "rebuilt");
    }
}

SplinelayVolumes SplineNode::earthworks() const {
    host::Status status;
    return output_ ? output_->actor.earthworks(status) : SplinelayVolumes{};
}

gd::Variant SplineNode::generated_nodes() const {
    return output_ ? output_->engine.nodes() : gd::array_of("Node3D");
}

gd::Variant SplineNode::source_of(const gd::Variant &node) const {
    for (gd::Variant at = node; output_ && at.is_a("Node"); at = at.call("get_parent")) {
        if (gd::Variant source = output_->engine.source_of(at); source.object()) {
            return source;
        }
    }
    return {};
}

gd::Variant SplineNode::bake(Baking baking) {
    if (updating_) {
        return {};
    }
    const std::string name = self().call("get_name").to_string();
    host::Status status;
    gd::Variant baked;
    if (update(false, true)) {
        const ScopedFlag updating(updating_);
        baked = godot::bake(layout(), baking, slabs_, assets_, output_->engine.setting(), status);
    }
    if (baked.object()) {
        baked.call("set_name", name + "Baked");
        baked.call("set_transform", output_->engine.root().call("get_transform"));
    } else {
        gd::print_warning(name + " cannot be baked" +
                          (status.ok() ? " until its warnings are put right." : std::string(": ") + status.message));
    }
    if (!value("enabled").to_bool()) {
        update(false);
    }
    return baked;
}

} // namespace splinelay::godot
