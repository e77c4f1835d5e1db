#include "splinelay/host/spline_actor.h"

#include "scene.h"
#include "worker.h"

namespace splinelay::host {

SplineActor::SplineActor(const World &world, Engine &engine)
    : engine_(engine), worker_(std::make_shared<Worker>(world)), scene_(std::make_unique<Scene>(engine)) {}

SplineActor::~SplineActor() {
    worker_->cancel();
}

const Status &SplineActor::rebuild(Input input) {
    point_ids_.assign(input.points);
    worker_->build_now(input);
    poll();
    return status_;
}

void SplineActor::request(Input input) {
    point_ids_.assign(input.points);
    if (worker_->post(std::move(input))) {
        engine_.start_job([worker = worker_] { worker->run(); });
    }
}

bool SplineActor::poll() {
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

void SplineActor::recover() {
    scene_->doubt(Doubt::components);
}

void SplineActor::refresh() {
    scene_->doubt(Doubt::labels);
}

void SplineActor::clear() {
    worker_->cancel();
    worker_ = std::make_shared<Worker>(worker_->world());
    scene_ = std::make_unique<Scene>(engine_);
    scene_->apply({});
    status_ = {};
    layout_ = {};
}

} // namespace splinelay::host
