#include "worker.h"

#include "lend.h"
#include "mesh_notes.h"
#include "source_ids.h"

#include <algorithm>
#include <utility>

namespace splinelay::host {
namespace {

bool has_warning(const Layout &layout, const char *code) {
    const std::vector<Warning> warnings = layout.warnings();
    return std::any_of(warnings.begin(), warnings.end(),
                       [code](const Warning &warning) { return warning.code == code; });
}

// Whether something asks for the engine's props and not for its terrain.
bool stands_on_props_alone(const Input &input) {
    const auto any_in = [](const auto &items) {
        return std::any_of(items.begin(), items.end(), [](const auto &item) {
            constexpr SplinelayGroundOn engines_own = SPLINELAY_GROUND_ON_TERRAIN | SPLINELAY_GROUND_ON_PROPS;
            return item.ground && (item.ground->on & engines_own) == SPLINELAY_GROUND_ON_PROPS;
        });
    };
    return any_in(input.lofts) || any_in(input.layers) || any_in(input.actor_rows) || any_in(input.fills);
}

// Gives input that casts the same rays, but opens no gap, cuts no hole and leaves the terrain alone. Without earthworks
// there are no steep zones, so those of the layout are drawn instead.
Input harmless_twin(const Input &input, const Layout &layout, double centimetres_per_unit) {
    Input twin = input;
    twin.name.clear();
    for (Fill &fill : twin.fills) {
        // No spline is its own hole, but the original would be one to its twin.
        std::vector<std::string> &holes = fill.holes.list;
        holes.erase(std::remove(holes.begin(), holes.end(), input.name), holes.end());
    }
    twin.clearing.reset();
    twin.land.terrain.reset();
    const std::vector<std::string> names = input.indexed_zone_names();
    const std::vector<SplinelayZonePart> parts = layout.zone_parts();
    for (size_t index = input.zones.size(); index < names.size(); ++index) {
        // A zone of the spline's own may have taken the name.
        if (std::count(names.begin(), names.end(), names[index]) > 1) {
            continue;
        }
        Zone &steep = twin.zones.emplace_back();
        steep.name = names[index];
        for (const SplinelayZonePart &part : parts) {
            if (part.zone_index == index) {
                Range &range = steep.ranges.emplace_back();
                range.begin.value = part.from * centimetres_per_unit;
                range.length = (part.to - part.from) * centimetres_per_unit;
            }
        }
    }
    return twin;
}

} // namespace

bool Worker::post(News news) {
    relay_.adopt_thread();
    const std::lock_guard<std::mutex> lock(mailbox_);
    posted_.append(std::move(news));
    is_requested_ = true;
    return !std::exchange(job_started_, true);
}

void Worker::run() {
    while (true) {
        const std::lock_guard<std::mutex> building(building_);
        std::unique_lock<std::mutex> lock(mailbox_);
        job_started_ = std::exchange(is_requested_, false);
        if (!job_started_) {
            return;
        }
        News news = std::exchange(posted_, {});
        lock.unlock();
        publish(build(std::move(news)));
    }
}

void Worker::build_now(News news) {
    const std::unique_lock<std::mutex> building = take_over();
    std::unique_lock<std::mutex> lock(mailbox_);
    News all = std::exchange(posted_, {});
    lock.unlock();
    all.append(std::move(news));
    publish(build(std::move(all)));
}

Layout Worker::lay_out_now(Input &input, Status &status) {
    const std::unique_lock<std::mutex> building = take_over();
    sent_.doubt();
    status = make_spline();
    if (status.ok()) {
        status = input.send_to(spline_.get());
    }
    return status.ok() ? lay_out(input, status) : Layout();
}

void Worker::set_level(const LevelHandle &level, std::shared_ptr<Directory> directory, SplinelayHandle member) {
    const std::unique_lock<std::mutex> building = take_over();
    directory_->withdraw(member_);
    level_ = level;
    directory_ = std::move(directory);
    member_ = member;
    is_in_level_ = false;
    if (spline_) {
        // It joins the new one at its next rebuild, which can report a failure.
        splinelay_spline_set_level(spline_.get(), nullptr, nullptr);
    }
}

// The job's rays get true answers even now: the library would keep false ones, if that rebuild still succeeded.
std::unique_lock<std::mutex> Worker::take_over() {
    relay_.adopt_thread();
    cancel();
    std::unique_lock<std::mutex> building(building_, std::defer_lock);
    while (!building.try_lock()) {
        relay_.wait_and_serve();
    }
    cancelled_ = false;
    return building;
}

void Worker::retire() {
    cancel();
    relay_.close();
    const std::lock_guard<std::mutex> building(building_);
    directory_->withdraw(member_);
    spline_ = {};
    // None of these can be carried on by another spline.
    sent_.doubt();
    geometry_ = {};
    unpublished_ = {};
    take();
}

bool Worker::is_stale() {
    const std::unique_lock<std::mutex> building(building_, std::try_to_lock);
    return building &&
           (awaits_ground_ || splinelay_spline_is_stale(spline_.get()) != 0 || directory_->is_stale(member_));
}

void Worker::cancel() {
    const std::lock_guard<std::mutex> lock(mailbox_);
    is_requested_ = false;
    cancelled_ = true;
}

std::optional<Outcome> Worker::take() {
    const std::lock_guard<std::mutex> lock(mailbox_);
    return std::exchange(finished_, std::nullopt);
}

bool Worker::is_busy() const {
    const std::lock_guard<std::mutex> lock(mailbox_);
    return job_started_ || finished_.has_value();
}

SplinelayCancel Worker::cancel_flag() {
    return {[](void *flag) -> uint32_t { return *static_cast<std::atomic<bool> *>(flag) ? 1 : 0; }, &cancelled_};
}

Status Worker::make_spline() {
    Status status;
    if (!spline_) {
        spline_ = Spline::create(world_, status);
    }
    return status;
}

// The spline already has the input.
Layout Worker::lay_out(Input &input, Status &status) {
    if (!is_in_level_) {
        splinelay_spline_set_user_handle(spline_.get(), member_, nullptr);
        status.status = splinelay_spline_set_level(spline_.get(), level_.get(), &status);
        is_in_level_ = status.ok();
    }
    if (status.ok()) {
        status = directory_->enter(member_, spline_, input, world_);
    }
    return status.ok() ? rebuild_on_ground(input, status) : Layout();
}

Layout Worker::rebuild_on_ground(Input &input, Status &status) {
    // Missing ground cancels the rebuild, so that the other splines of the level never see its result.
    struct Reasons {
        const std::atomic<bool> &is_cancelled;
        std::atomic<bool> lacks_ground{false};
    } reasons{cancelled_};
    const auto should_end = [](void *user) -> uint32_t {
        const Reasons &now = *static_cast<const Reasons *>(user);
        return now.is_cancelled || now.lacks_ground ? 1 : 0;
    };
    const SplinelayCancel cancel{should_end, &reasons};
    // Over a lent terrain the library asks only for props, and a ray that misses those still has the terrain.
    const bool props_need_memory = stands_on_props_alone(input);
    const TraceRelay::Scope tracing([&](const Rays &rays) {
        const Miss miss = rays.on == SPLINELAY_GROUND_ON_PROPS && !props_need_memory ? Miss::certain : Miss::doubtful;
        if (!ground_.answer(
                rays, [this](const Rays &unknown) { relay_.ask(unknown); }, miss)) {
            reasons.lacks_ground = true;
        }
    });
    ground_.set_covers_area(!input.fills.empty());
    if (asks_for_all_rays_) {
        ground_.start_census();
    }
    Layout layout = spline_.rebuild(&cancel, status);
    if (status.ok()) {
        if (input.land.road) {
            layout.source_ids_ = std::make_shared<const SourceIds>(input);
        }
        layout.mesh_notes_ = MeshNotes::of(input);
        unpublished_.read_layout(layout);
        // Outside a level no ray is cast at all.
        if (!level_ && !ground_.is_empty() && has_warning(layout, "no_ground")) {
            reasons.lacks_ground = true;
        }
        if (std::exchange(asks_for_all_rays_, false) && !reasons.lacks_ground) {
            ground_.end_census();
        }
    }
    // A rebuild may finish though it was cancelled. The library then keeps those answers until the ground changes.
    awaits_ground_ =
        reasons.lacks_ground || (awaits_ground_ && (!status.ok() || has_warning(layout, "ground_not_loaded")));
    if (reasons.lacks_ground || (awaits_ground_ && status.ok())) {
        status = missing_ground();
        return {};
    }
    return layout;
}

// The library asks only for the rays that an edit changed. A new spline in the same place asks for all that are in use.
void Worker::drop_unused_rays(const Input &input, const Layout &layout) {
    Input twin = harmless_twin(input, layout, world_.def().centimetres_per_unit);
    Status status;
    const Spline spline = Spline::create(world_, status);
    if (!status.ok() || !twin.send_to(spline.get()).ok() ||
        splinelay_spline_set_level(spline.get(), level_.get(), nullptr) != SPLINELAY_STATUS_OK) {
        return;
    }
    const TraceRelay::Scope tracing([this](const Rays &rays) { ground_.recall(rays); });
    const SplinelayCancel cancel = cancel_flag();
    ground_.start_census();
    if (spline.rebuild(&cancel, status)) {
        ground_.end_census();
    }
}

// A road can have no twin: that would be a second road in the level, or else lack its junctions and corners. So the
// library is told that the ground has changed under each remembered ray, and asks again for those that are in use.
Layout Worker::ask_for_all_rays(Input &input, Status &status) {
    for (const SplinelayBounds &area : ground_.areas()) {
        if (level_ && status.ok()) {
            status.status = splinelay_level_ground_changed(level_.get(), &area, &status);
        }
    }
    if (!status.ok()) {
        return {};
    }
    asks_for_all_rays_ = true;
    return rebuild_on_ground(input, status);
}

Status Worker::build(News news) {
    const Status made = make_spline();
    const Status sent = sent_.send(std::move(news), spline_.get());
    Status status = made.ok() ? sent : made;
    Input &input = sent_.input();
    Layout layout = status.ok() ? lay_out(input, status) : Layout();
    if (status.ok() && ground_.needs_census()) {
        if (input.land.road || input.start_on || input.end_on) {
            layout = ask_for_all_rays(input, status);
        } else {
            drop_unused_rays(input, layout);
        }
    }
    if (!status.ok()) {
        return status;
    }
    unpublished_.batching = input.batching;
    unpublished_.curves = forgoes_spline_meshes_ ? Curves::chunks : input.curves;
    unpublished_.paint_names = input.paint_names();
    status = check_skips(layout, input.refuse_new_skips);
    return status.ok() ? bake(unpublished_.curves, input.slabs, cancel_flag()) : status;
}

Status Worker::check_skips(const Layout &layout, bool refuse_new) {
    size_t count = 0;
    for (const Warning &warning : layout.warnings()) {
        if (warning.code == "step_too_small" && ++count > skip_count_ && refuse_new) {
            return invalid(std::string(list_name(warning.source)) + "[" + std::to_string(warning.source_index) + "]",
                           warning.message.substr(warning.message.rfind(": ") + 2));
        }
    }
    skip_count_ = count;
    return {};
}

Status Worker::bake(Curves curves, const Slabs &slabs, const SplinelayCancel &cancel) {
    if (std::exchange(baked_curves_, curves) != curves || !(geometry_.slabs == slabs)) {
        for (uint32_t i = 0; i < geometry_.chunk_count(); ++i) {
            unpublished_.chunks[geometry_.describe(i).id].reset();
        }
        geometry_ = {};
    }
    Status status;
    Geometry next = Geometry::create(world_, unpublished_.layout, contents_of(curves), geometry_, &cancel, status);
    next.slabs = slabs;
    if (status.ok()) {
        status = unpublished_.read_geometry(next, geometry_, &cancel);
    }
    if (status.ok()) {
        geometry_ = next;
    }
    return status;
}

void Worker::publish(const Status &status) {
    const std::lock_guard<std::mutex> lock(mailbox_);
    Outcome &outcome = finished_ ? *finished_ : finished_.emplace();
    outcome.status = status;
    if (status.ok()) {
        Delta &delta = outcome.delta ? *outcome.delta : outcome.delta.emplace();
        delta.append(std::exchange(unpublished_, {}));
    }
}

} // namespace splinelay::host
