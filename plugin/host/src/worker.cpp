#include "worker.h"

#include <cstdio>
#include <utility>

namespace splinelay::host {
namespace {

const char *list_name(SplinelaySource source) {
    switch (source) {
    case SPLINELAY_SOURCE_ACTOR_ROW:
        return "actors";
    case SPLINELAY_SOURCE_LOFT:
        return "lofts";
    default:
        return "layers";
    }
}

} // namespace

bool Worker::post(Input input) {
    relay_.adopt_thread();
    const std::lock_guard<std::mutex> lock(mailbox_);
    posted_ = std::move(input);
    return !std::exchange(job_started_, true);
}

void Worker::run() {
    while (true) {
        const std::lock_guard<std::mutex> building(building_);
        std::optional<Input> input;
        {
            const std::lock_guard<std::mutex> lock(mailbox_);
            input.swap(posted_);
            job_started_ = input.has_value();
        }
        if (!input) {
            return;
        }
        publish(build(*input));
    }
}

void Worker::build_now(Input &input) {
    const std::unique_lock<std::mutex> building = take_over();
    publish(build(input));
}

Layout Worker::lay_out_now(Input &input, Status &status) {
    const std::unique_lock<std::mutex> building = take_over();
    return lay_out(input, status);
}

void Worker::set_level(const LevelHandle &level) {
    const std::unique_lock<std::mutex> building = take_over();
    level_ = level;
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
    spline_ = {};
}

bool Worker::is_stale() {
    const std::unique_lock<std::mutex> building(building_, std::try_to_lock);
    return building && splinelay_spline_is_stale(spline_.get()) != 0;
}

void Worker::cancel() {
    const std::lock_guard<std::mutex> lock(mailbox_);
    posted_.reset();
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

Layout Worker::lay_out(Input &input, Status &status) {
    status = {};
    if (!spline_) {
        spline_ = Spline::create(world_, status);
    }
    if (status.ok()) {
        status = input.send_to(spline_.get());
    }
    if (status.ok() && !is_in_level_) {
        status.status = splinelay_spline_set_level(spline_.get(), level_.get(), &status);
        is_in_level_ = status.ok();
    }
    const TraceRelay::Scope tracing(relay_);
    const SplinelayCancel cancel = cancel_flag();
    Layout layout = status.ok() ? spline_.rebuild(&cancel, status) : Layout();
    if (status.ok()) {
        unpublished_.read_layout(layout);
    }
    return layout;
}

Status Worker::build(Input &input) {
    Status status;
    const Layout layout = lay_out(input, status);
    if (!status.ok()) {
        return status;
    }
    unpublished_.batching = input.batching;
    unpublished_.curves = input.curves;
    status = check_skips(layout, input.refuse_new_skips);
    return status.ok() ? bake(input.curves, input.slabs, cancel_flag()) : status;
}

Status Worker::check_skips(const Layout &layout, bool refuse_new) {
    Status status;
    size_t count = 0;
    for (const Warning &warning : layout.warnings()) {
        if (warning.code == "step_too_small" && ++count > skip_count_ && refuse_new) {
            const std::string reason = warning.message.substr(warning.message.rfind(": ") + 1);
            status.status = SPLINELAY_STATUS_INVALID;
            std::snprintf(status.field, sizeof status.field, "%s[%u]", list_name(warning.source), warning.source_index);
            std::snprintf(status.message, sizeof status.message, "%s:%s", status.field, reason.c_str());
            return status;
        }
    }
    skip_count_ = count;
    return status;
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
