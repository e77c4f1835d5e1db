#include "splinelay/host/spline_actor.h"

#include "lend.h"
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

News SplineActor::news_of(Input input) {
    point_ids_.assign(input.points);
    point_count_ = input.points.size();
    has_been_road_ = has_been_road_ || input.land.road;
    return {std::move(input), {}};
}

Status SplineActor::check_range(size_t first, size_t removed) const {
    if (!point_ids_.is_assigned() || point_count_ != point_ids_.saved().ids.size()) {
        return invalid("points", "there are none to edit; give the whole input first, and again after clearing the "
                                 "actor or restoring its point ids");
    }
    const size_t count = point_ids_.saved().ids.size();
    const auto above = [](const char *field, size_t most, size_t found) {
        return invalid(field, "expected at most " + std::to_string(most) + ", found " + std::to_string(found));
    };
    if (first > count) {
        return above("first", count, first);
    }
    return removed > count - first ? above("removed", count - first, removed) : Status();
}

News SplineActor::news_of(size_t first, size_t removed, std::vector<Point> points) {
    point_ids_.assign(first, removed, points);
    point_count_ = point_ids_.saved().ids.size();
    News news;
    news.edits.push_back({first, removed, std::move(points)});
    return news;
}

void SplineActor::prepare() {
    is_edited_ = is_edited_ || !worker_->is_stale();
    tried_revision_ = revision_to_try();
    level_.watch(member_);
    steps_await_ground_ = false;
}

const Status &SplineActor::rebuild(Input input) {
    build_now(news_of(std::move(input)));
    return status_;
}

const Status &SplineActor::edit_points(size_t first, size_t removed, std::vector<Point> points) {
    status_ = check_range(first, removed);
    if (status_.ok()) {
        build_now(news_of(first, removed, std::move(points)));
    }
    return status_;
}

void SplineActor::build_now(News news) {
    prepare();
    worker_->build_now(std::move(news));
    apply_outcome();
    if (turn_to_chunks()) {
        build_now({});
    }
}

Layout SplineActor::lay_out(Input input, Status &status) {
    PointIds(point_ids_).assign(input.points);
    has_been_road_ = has_been_road_ || input.land.road;
    note_road_change();
    level_.watch(member_);
    return worker_->lay_out_now(input, status);
}

void SplineActor::request(Input input) {
    post(news_of(std::move(input)));
}

Status SplineActor::request_edit(size_t first, size_t removed, std::vector<Point> points) {
    const Status status = check_range(first, removed);
    if (status.ok()) {
        post(news_of(first, removed, std::move(points)));
    }
    return status;
}

void SplineActor::post(News news) {
    prepare();
    if (worker_->post(std::move(news))) {
        engine_.start_job([worker = worker_] { worker->run(); });
    }
}

bool SplineActor::poll() {
    worker_->serve_traces();
    const bool has_result = apply_outcome();
    if (turn_to_chunks()) {
        post({});
    }
    return has_result;
}

// Returns true once, when the engine has been found to draw no spline meshes. The same input must then be built again.
bool SplineActor::turn_to_chunks() {
    if (!scene_->needs_chunks() || std::exchange(has_turned_to_chunks_, true)) {
        return false;
    }
    worker_->forgo_spline_meshes();
    return true;
}

bool SplineActor::apply_outcome() {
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
        geometry_ = outcome->delta->geometry;
        curves_ = outcome->delta->curves;
        level_.set_paint_names(member_, std::move(outcome->delta->paint_names));
        scene_->apply(std::move(*outcome->delta));
    } else {
        scene_->mend();
    }
    return true;
}

std::vector<Warning> SplineActor::warnings() const {
    std::vector<Warning> all = layout_.warnings();
    for (Warning &warning : all) {
        if (warning.code == "ground_missed" && engine_.lacks_trace()) {
            warning.message += "; the engine does not override Engine::trace, so every ray that it is asked misses";
        }
    }
    for (const std::vector<Warning> &more : {geometry_.warnings(), layout_.undrawn(contents_of(curves_))}) {
        all.insert(all.end(), more.begin(), more.end());
    }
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

// The scene goes with the spline, whose runs it points into. The components stay.
void SplineActor::retire() {
    worker_->retire();
    scene_ = std::make_unique<Scene>(engine_);
}

void SplineActor::clear() {
    retire();
    worker_ = std::make_shared<Worker>(worker_->world(), engine_);
    worker_->set_level(level_.handle(), level_.directory(), member_);
    note_road_change();
    level_.note_edit();
    level_.set_paint_names(member_, {});
    Delta nothing;
    nothing.curves = Curves::chunks;
    scene_->apply(std::move(nothing));
    restore_ground({});
    status_ = {};
    layout_ = {};
    geometry_ = {};
    point_count_.reset();
    has_turned_to_chunks_ = false;
}

} // namespace splinelay::host
