#include "trace_relay.h"

#include <utility>

namespace splinelay::host {
namespace {

// A level has one callback for all its splines, and the library calls it on the thread that rebuilds.
thread_local const Tracer *current_tracer = nullptr;

// A job's batches follow each other closely. Lingering for the next spares it a frame's wait for each layer.
constexpr std::chrono::microseconds linger{1000};

} // namespace

TraceRelay::Scope::Scope(Tracer tracer) : tracer_(std::move(tracer)), outer_(std::exchange(current_tracer, &tracer_)) {}

TraceRelay::Scope::~Scope() {
    current_tracer = outer_;
}

void TraceRelay::trace(void * /*user*/, SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay *rays,
                       SplinelayGroundHit *hits, uint32_t count) {
    if (current_tracer != nullptr) {
        (*current_tracer)({on, mask, rays, hits, count});
    }
}

void TraceRelay::ask(const Rays &rays) {
    std::unique_lock<std::mutex> lock(mutex_);
    if (engine_ == nullptr) {
        return;
    }
    if (std::this_thread::get_id() == engine_thread_) {
        lock.unlock();
        engine_->trace(rays);
        return;
    }
    waiting_ = &rays;
    changed_.notify_all();
    changed_.wait(lock, [this] { return waiting_ == nullptr; });
}

void TraceRelay::adopt_thread() {
    const std::lock_guard<std::mutex> lock(mutex_);
    engine_thread_ = std::this_thread::get_id();
}

void TraceRelay::serve() {
    std::unique_lock<std::mutex> lock(mutex_);
    if (waiting_ != nullptr) {
        serve_until(lock, std::chrono::steady_clock::now() + linger);
    }
}

void TraceRelay::wait_and_serve() {
    std::unique_lock<std::mutex> lock(mutex_);
    serve_until(lock, std::chrono::steady_clock::now() + linger);
}

void TraceRelay::serve_until(std::unique_lock<std::mutex> &lock, std::chrono::steady_clock::time_point deadline) {
    while (changed_.wait_until(lock, deadline, [this] { return waiting_ != nullptr; })) {
        engine_->trace(*waiting_);
        waiting_ = nullptr;
        changed_.notify_all();
    }
}

void TraceRelay::close() {
    const std::lock_guard<std::mutex> lock(mutex_);
    engine_ = nullptr;
    waiting_ = nullptr;
    changed_.notify_all();
}

} // namespace splinelay::host
