// Carries the library's rays from the thread that rebuilds to the thread that may call the engine.
#pragma once

#include "splinelay/host/engine.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace splinelay::host {

class TraceRelay {
public:
    // While it lives, the rays of a rebuild on this thread go to its tracer.
    class Scope {
    public:
        explicit Scope(Tracer tracer);
        ~Scope();
        Scope(const Scope &) = delete;
        Scope &operator=(const Scope &) = delete;

    private:
        Tracer tracer_;
        const Tracer *outer_;
    };

    explicit TraceRelay(Engine &engine) : engine_(&engine) {}

    // Every level's callback.
    static void trace(void *user, SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay *rays,
                      SplinelayGroundHit *hits, uint32_t count);
    // Has the engine trace the rays, and waits for that if this is not the engine's thread.
    void ask(const Rays &rays);

    // The rest is for the engine's thread. Rays from the thread that last called this go straight to the engine.
    void adopt_thread();
    // Answers the rays that wait, if any.
    void serve();
    // Likewise, but first gives them a moment to come.
    void wait_and_serve();
    // From now on every ray misses.
    void close();

private:
    void serve_until(std::unique_lock<std::mutex> &lock, std::chrono::steady_clock::time_point deadline);

    std::mutex mutex_;
    std::condition_variable changed_;
    Engine *engine_;
    std::thread::id engine_thread_;
    const Rays *waiting_ = nullptr;
};

} // namespace splinelay::host
