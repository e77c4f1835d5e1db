#include "splinelay/host/spline_actor.h"

#include "scene.h"
#include "splinelay/host/shape.h"
#include "worker.h"

#include <utility>

namespace splinelay::host {
namespace {

// In saved_ground(), it stands between the pieces' rays and the steps'.
constexpr char ground_separator = '+';

} // namespace

SplineActor::SplineActor(const World &world, Engine &engine)
    : engine_(engine), worker_(std::make_shared<Worker>(world, engine)), scene_(std::make_unique<Scene>(engine)),
      steps_ground_(std::make_unique<GroundMemory>(world.def())) {}

SplineActor::~SplineActor() {
    worker_->retire();
    note_road_change();
    level_.remove(member_);
}

void SplineActor::note_road_change() const {
    if (has_been_road_) {
        level_.note_road_change();
    }
}

// A road that fails has shown its carriageway and taken it back, so its neighbours rebuild and the level's revision
// rises. If that counted, it would be tried again for ever.
uint64_t SplineActor::revision_to_try() const {
    return has_been_road_ ? level_.edit_count() : level_.revision();
}

void SplineActor::prepare(Input &input) {
    point_ids_.assign(input.points);
    has_been_road_ = has_been_road_ || input.land.road;
    is_edited_ = is_edited_ || !worker_->is_stale();
    tried_revision_ = revision_to_try();
    level_.watch(member_);
    steps_await_ground_ = false;
}

const Status &SplineActor::rebuild(Input input) {
    prepare(input);
    worker_->build_now(input);
    poll();
    return status_;
}

Layout SplineActor::lay_out(Input input, Status &status) {
    PointIds(point_ids_).assign(input.points);
    has_been_road_ = has_been_road_ || input.land.road;
    note_road_change();
    level_.watch(member_);
    return worker_->lay_out_now(input, status);
}

void SplineActor::request(Input input) {
    prepare(input);
    if (worker_->post(std::move(input))) {
        engine_.start_job([worker = worker_] { worker->run(); });
    }
}

bool SplineActor::poll() {
    worker_->serve_traces();
    std::optional<Outcome> outcome = worker_->take();
    if (!outcome) {
        return false;
    }
    status_ = outcome->status;
    note_road_change();
    if (status_.ok()) {
        tried_revision_.reset();
        if (std::exchange(is_edited_, false)) {
            level_.note_edit();
        }
    }
    if (outcome->delta) {
        layout_ = outcome->delta->layout;
        geometry_warnings_ = outcome->delta->geometry.warnings();
        level_.set_paint_names(member_, std::move(outcome->delta->paint_names));
        scene_->apply(std::move(*outcome->delta));
    } else {
        scene_->mend();
    }
    return true;
}

std::vector<Warning> SplineActor::warnings() const {
    std::vector<Warning> all = layout_.warnings();
    all.insert(all.end(), geometry_warnings_.begin(), geometry_warnings_.end());
    return all;
}

bool SplineActor::is_busy() const {
    return worker_->is_busy();
}

void SplineActor::set_level(const Level &level) {
    if (level.handle().get() == level_.handle().get()) {
        return;
    }
    note_road_change();
    level_.remove(member_);
    level_ = level;
    member_ = level_.add(*this);
    worker_->set_level(level_.handle(), level_.directory(), member_);
    tried_revision_.reset();
}

bool SplineActor::is_stale() const {
    return level_ && tried_revision_ != revision_to_try() && !is_busy() && worker_->is_stale();
}

Shape SplineActor::run_steps(const Shape &shape, const std::vector<Step> &steps, Status &status) {
    steps_await_ground_ = false;
    const Tracer trace = [this](const Rays &rays) {
        if (!steps_ground_->answer(rays, [this](const Rays &unknown) { engine_.trace(unknown); })) {
            steps_await_ground_ = true;
        }
    };
    steps_ground_->start_census();
    Shape result = shape.run(steps, level_, trace, status);
    if (steps_await_ground_) {
        status = missing_ground();
        return {};
    }
    if (status.ok()) {
        steps_ground_->end_census();
    }
    return result;
}

bool SplineActor::lacks_ground() const {
    return worker_->awaits_ground() || worker_->ground().has_lost_ground() || steps_await_ground_;
}

void SplineActor::forget_ground() {
    restore_ground({});
    level_.ground_changed();
}

std::string SplineActor::saved_ground() const {
    const std::string steps = steps_ground_->to_text();
    return worker_->ground().to_text() + (steps.empty() ? steps : ground_separator + steps);
}

void SplineActor::restore_ground(const std::string &saved) {
    const size_t separator = saved.find(ground_separator);
    worker_->ground().restore(saved.substr(0, separator));
    steps_ground_->restore(separator == std::string::npos ? std::string() : saved.substr(separator + 1));
    steps_await_ground_ = false;
}

void SplineActor::doubt_saved_ground() {
    worker_->ground().doubt();
    steps_ground_->doubt();
}

void SplineActor::recover() {
    scene_->doubt(Doubt::components);
}

void SplineActor::refresh() {
    scene_->doubt(Doubt::labels);
}

void SplineActor::clear() {
    worker_->retire();
    worker_ = std::make_shared<Worker>(worker_->world(), engine_);
    worker_->set_level(level_.handle(), level_.directory(), member_);
    note_road_change();
    level_.note_edit();
    level_.set_paint_names(member_, {});
    scene_ = std::make_unique<Scene>(engine_);
    scene_->apply({});
    restore_ground({});
    status_ = {};
    layout_ = {};
    geometry_warnings_.clear();
}

} // namespace splinelay::host
