#include "splinelay/host/spline_actor.h"

#include "scene.h"
#include "worker.h"

namespace splinelay::host {

SplineActor::SplineActor(const World &world, Engine &engine)
    : engine_(engine), worker_(std::make_shared<Worker>(world, engine)), scene_(std::make_unique<Scene>(engine)) {}

SplineActor::~SplineActor() {
    worker_->retire();
    level_.remove(*this);
}

void SplineActor::prepare(Input &input) {
    point_ids_.assign(input.points);
    tried_revision_ = level_.revision();
    order_ = input.settings.order;
}

const Status &SplineActor::rebuild(Input input) {
    prepare(input);
    worker_->build_now(input);
    poll();
    return status_;
}

Layout SplineActor::lay_out(Input input, Status &status) {
    PointIds(point_ids_).assign(input.points);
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
    if (outcome->delta) {
        layout_ = outcome->delta->layout;
        scene_->apply(std::move(*outcome->delta));
    } else {
        scene_->mend();
    }
    return true;
}

bool SplineActor::is_busy() const {
    return worker_->is_busy();
}

void SplineActor::set_level(const Level &level) {
    if (level.handle().get() == level_.handle().get()) {
        return;
    }
    worker_->set_level(level.handle());
    level_.remove(*this);
    level_ = level;
    level_.add(*this);
    tried_revision_.reset();
}

bool SplineActor::is_stale() const {
    return level_ && tried_revision_ != level_.revision() && !is_busy() && worker_->is_stale();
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
    worker_->set_level(level_.handle());
    scene_ = std::make_unique<Scene>(engine_);
    scene_->apply({});
    status_ = {};
    layout_ = {};
}

} // namespace splinelay::host
