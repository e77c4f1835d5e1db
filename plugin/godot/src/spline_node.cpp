#include "spline_node.h"

#include "gd/packed.h"
#include "points.h"
#include "scene/bake.h"
#include "world.h"

#include <algorithm>
#include <utility>

namespace splinelay::godot {
namespace {

// Node's and Node3D's constants.
constexpr int32_t notification_exit_tree = 11;
constexpr int32_t notification_post_enter_tree = 27;
constexpr int32_t notification_local_transform_changed = 44;
constexpr int internal_mode_back = 2;

class ScopedFlag {
public:
    explicit ScopedFlag(bool &flag) : flag_(flag) { flag_ = true; }
    ScopedFlag(const ScopedFlag &) = delete;
    ScopedFlag &operator=(const ScopedFlag &) = delete;
    ~ScopedFlag() { flag_ = false; }

private:
    bool &flag_;
};

bool is_in_tree(const gd::Variant &node) {
    return node.call("is_inside_tree").to_bool();
}

} // namespace

SplineNode::Output::Output(const gd::Variant &root, const Assets &assets)
    : engine(root, assets, Purpose::live), actor(world(), engine) {}

SplineNode::Output &SplineNode::output() {
    if (!output_ || !output_->engine.root().object()) {
        // Internal and without an owner, it is never saved, duplicated or listed among the user's own children.
        const gd::Variant root = gd::instantiate("Node3D");
        root.call("set_name", "Generated");
        self().call("add_child", root, false, internal_mode_back);
        self().call("set_notify_local_transform", true);
        output_.emplace(root, assets_);
        point_ids_were_set_ = true;
    }
    return *output_;
}

void SplineNode::notification(int32_t what) {
    if (what == notification_post_enter_tree) {
        update(false);
    } else if (what == notification_exit_tree) {
        frames_.watch(self(), {});
    } else if (what == notification_local_transform_changed && output_) {
        follow(find_path());
    }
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
    if (!update_queued_ && is_in_tree(self())) {
        update_queued_ = true;
        self().call("call_deferred", "_run_queued_update");
    }
}

void SplineNode::run_queued_update() {
    if (std::exchange(update_queued_, false) && is_in_tree(self())) {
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
    settings.spline.closed = curve.call("is_closed").to_bool() ? 1 : 0;
    host::Input input;
    input.settings = settings.spline;
    input.curves = host::Curves::chunks;
    input.refuse_new_skips = true;
    keep_point_ids(settings, curve, input);
    styles_.read(self(), settings, input, reading_warnings_);
    resources_.watch(self(), assets_.finish_reading());
    return input;
}

void SplineNode::keep_point_ids(const SplineSettings &settings, const gd::Variant &curve, host::Input &input) {
    host::PointIds &ids = output().actor.point_ids();
    if (std::exchange(point_ids_were_set_, false)) {
        const gd::Packed<int64_t> saved(settings.point_ids);
        ids.restore({{saved.begin(), saved.end()}, {}, settings.next_point_id});
    }
    input.points = read_points(curve, settings, ids, reading_warnings_);
    const std::vector<uint64_t> &now = ids.saved().ids;
    store("point_ids", gd::pack<int64_t>(now.size(), [&](int64_t *out) { std::copy(now.begin(), now.end(), out); }));
    store("next_point_id", ids.saved().next_id);
}

bool SplineNode::update(bool in_background) {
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
        if (!value("enabled").to_bool()) {
            actor.clear();
            reading_warnings_.clear();
            applied = true;
        } else if (input && in_background) {
            actor.request(std::move(*input));
        } else if (input) {
            actor.rebuild(std::move(*input));
            applied = true;
        }
    }
    const bool succeeded = applied && output_->actor.status().ok();
    report(applied);
    return succeeded;
}

void SplineNode::poll() {
    const gd::Variant path = find_path();
    if (path.object_id() != path_id_) {
        queue_update();
    }
    if (updating_) {
        return;
    }
    bool applied = false;
    {
        const ScopedFlag updating(updating_);
        applied = output().actor.poll();
        follow(path);
    }
    if (applied) {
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
    } else if (is_in_tree(self()) && is_in_tree(path)) {
        placement =
            gd::multiply(self().call("get_global_transform").call("affine_inverse"), path.call("get_global_transform"));
    }
    if (!placement.call("is_equal_approx", root.call("get_transform")).to_bool()) {
        root.call("set_transform", placement);
    }
}

void SplineNode::report(bool applied) {
    const host::SplineActor &actor = output_->actor;
    // No signal tells of a finished job, nor of what becomes of a path that is not the parent.
    const bool path_is_elsewhere = value("path").to_bool() || self().call("is_set_as_top_level").to_bool();
    const bool must_poll = (actor.is_busy() || path_is_elsewhere) && is_in_tree(self());
    frames_.watch(self(), {must_poll ? self().call("get_tree") : gd::Variant()});

    const bool succeeded = applied && actor.status().ok();
    if (!actor.is_busy()) {
        std::vector<std::string> warnings = reading_warnings_;
        if (!actor.status().ok()) {
            warnings.push_back(styles_.explain(actor.status()) + "\nThe last good result stays.");
        } else {
            for (const host::Warning &warning : actor.layout().warnings()) {
                warnings.push_back(styles_.explain(warning));
            }
        }
        if (warnings != warnings_) {
            for (const std::string &warning : warnings) {
                // In the editor they show on the node, and would flood the log during a drag.
                if (!gd::in_editor() && std::count(warnings_.begin(), warnings_.end(), warning) == 0) {
                    gd::print_warning(self().call("get_name").to_string() + ": " + warning);
                }
            }
            warnings_ = std::move(warnings);
            self().call("update_configuration_warnings");
        }
        if (succeeded) {
            assets_.drop_unused();
        }
    }
    if (succeeded) {
        self().call("emit_signal", "rebuilt");
    }
}

gd::Variant SplineNode::generated_nodes() const {
    gd::Variant nodes = gd::array_of("Node3D");
    if (output_ && output_->engine.root().object()) {
        for (const gd::Variant &child : output_->engine.root().call("get_children").items()) {
            if (output_->engine.source_of(child).object()) {
                nodes.call("push_back", child);
            }
        }
    }
    return nodes;
}

gd::Variant SplineNode::source_of(const gd::Variant &node) const {
    for (gd::Variant at = node; output_ && at.is_a("Node"); at = at.call("get_parent")) {
        if (gd::Variant source = output_->engine.source_of(at); source.object()) {
            return source;
        }
    }
    return {};
}

gd::Variant SplineNode::bake() {
    if (updating_) {
        return {};
    }
    // Reading the settings may find changes that the live nodes do not show yet.
    queue_update();
    const ScopedFlag updating(updating_);
    Output &live = output();
    std::optional<host::Input> input = read_input();
    gd::Variant baked = input ? godot::bake(std::move(*input), live.actor.point_ids(), assets_) : gd::Variant();
    const std::string name = self().call("get_name").to_string();
    if (baked.object()) {
        baked.call("set_name", name + "Baked");
        baked.call("set_transform", live.engine.root().call("get_transform"));
    } else {
        gd::print_warning(name + " cannot be baked until its warnings are put right.");
    }
    return baked;
}

} // namespace splinelay::godot
