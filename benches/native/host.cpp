// The host layer beside the bare C calls under it. On both sides an engine reads each instance that is new or moved.
#ifndef FIRST_RELEASE
#include <splinelay/host/spline_actor.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "harness.h"

namespace host = splinelay::host;

namespace {

constexpr size_t million = 1000000;

// It stands for an engine's instance buffer, but is small, so that neither side is charged for the engine's memory.
struct Upload {
    std::array<SplinelayTransform, 256> transforms{};
    size_t count = 0;

    // Both sides make each transform in place here.
    void *next() { return &transforms[count++ % transforms.size()]; }
};

class ReadingEngine final : public host::Engine {
public:
    Upload upload;

    void set_instances(host::Component, const host::Style &, const host::Instances &instances) override {
        for (const host::IndexRange &range : instances.changed) {
            for (uint32_t index = range.first; index < range.first + range.count; ++index) {
                new (upload.next()) SplinelayTransform(instances.transform(index));
            }
        }
    }
    host::Component create(const host::Key &, const host::Style &) override { return ++last_; }
    void destroy(host::Component) override {}
    void set_style(host::Component, host::Kind, const host::Style &) override {}
    void set_chunk(host::Component, const host::Style &, const host::Chunk &) override {}
    void set_actor(host::Component, const host::Style &, const SplinelayTransform &) override {}
    void finish(host::Component, const host::Label &) override {}
    bool exists(host::Component) override { return true; }
    std::vector<host::FoundComponent> list() override { return {}; }

private:
    host::Component last_ = 0;
};

host::World make_world(uint32_t threads) {
    host::WorldDef def;
    def.thread_count = threads;
    host::Status status;
    host::World world = host::World::create(def, status);
    require(status.ok(), status.message);
    return world;
}

// About a million instances, which restart at each point.
host::Input fence(const host::World &world, size_t point_count, bool per_run) {
    const Points path = wavy_path(point_count, 0);
    const double step = Spline(1).length_of(path) / million;
    host::Input input;
    input.batching = per_run ? host::Batching::per_run : host::Batching::per_group;
    input.points.resize(path.size());
    for (size_t i = 0; i < path.size(); ++i) {
        static_cast<SplinelayPoint &>(input.points[i]) = path[i];
    }
    host::MeshDef mesh;
    mesh.bounds = SplinelayBounds{{-step / 2, -5, 0}, {step / 2, 5, 100}};
    host::Status status;
    host::Layer &layer = input.layers.emplace_back();
    layer.mesh = host::Mesh::create(world, mesh, status);
    layer.mode = SPLINELAY_LAYER_MODE_LINE;
    layer.restart = SPLINELAY_RESTART_POINT;
    layer.max_pieces = 2 * million;
    return input;
}

// What a program does without the host layer.
struct BareSpline {
    host::Spline spline;
    host::Layout layout;
    Upload upload;

    BareSpline(const host::World &world, host::Input &input) {
        host::Status status;
        spline = host::Spline::create(world, status);
        require(input.send_to(spline.get()).ok(), "the input is refused");
        rebuild();
    }

    void rebuild() {
        host::Status status;
        layout = spline.rebuild(nullptr, status);
        require(status.ok(), status.message);
        for (uint32_t i = 0; i < splinelay_layout_change_count(layout.get()); ++i) {
            SplinelayChange change;
            require_ok(splinelay_layout_change(layout.get(), i, &change, sizeof change, &last_error));
            if (change.count == 0) {
                continue;
            }
            SplinelayRun run;
            require_ok(splinelay_layout_change_run(layout.get(), i, &run, sizeof run, &last_error));
            for (uint32_t piece = change.first; piece < change.first + change.count; ++piece) {
                const auto &[at, distance, turn, scale, ordinal] = run.instances[piece];
                new (upload.next())
                    SplinelayTransform{{run.origin.x + at[0], run.origin.y + at[1], run.origin.z + at[2]},
                                       {turn[0], turn[1], turn[2], turn[3]},
                                       {scale[0], scale[1], scale[2]}};
            }
        }
    }
};

struct HostedSpline {
    ReadingEngine engine;
    host::SplineActor actor;

    HostedSpline(const host::World &world, const host::Input &input) : actor(world, engine) {
        require(actor.rebuild(input).ok(), actor.status().message);
    }
};

// With glibc this is the whole heap, so that it also counts what the host layer takes from `new`.
double heap_bytes() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
    return live_bytes();
#endif
}

struct FirstBuild {
    double ns = HUGE_VAL;
    double bytes = 0;
    // The part of `bytes` that came from the allocator which the harness set.
    double allocator_bytes = 0;
};

// Each build has a new world, which has no buffers to reuse.
template <typename Side>
void build_once(uint32_t threads, size_t points, bool per_run, bool is_timed, FirstBuild &best) {
    const host::World world = make_world(threads);
    host::Input input = fence(world, points, per_run);
    std::optional<Side> side;
    if (is_timed) {
        best.ns = std::min(best.ns, time_of([&] { side.emplace(world, input); }));
        return;
    }
    const double heap_before = heap_bytes();
    const double allocator_before = live_bytes();
    side.emplace(world, input);
    best.bytes = heap_bytes() - heap_before;
    best.allocator_bytes = live_bytes() - allocator_before;
}

} // namespace

Figures host_build(uint32_t threads, size_t points, bool per_run) {
    FirstBuild bare;
    FirstBuild hosted;
    for (int round = 0; round < 8; ++round) {
        build_once<BareSpline>(threads, points, per_run, round > 0, bare);
        build_once<HostedSpline>(threads, points, per_run, round > 0, hosted);
    }
    return {{"ns", hosted.ns / million},
            {"c_ns", bare.ns / million},
            {"bytes", hosted.bytes / million},
            {"c_bytes", bare.bytes / million},
            {"allocator_bytes", hosted.allocator_bytes / million}};
}

Figures host_drag(uint32_t threads, size_t points, bool per_run, bool gives_whole_input) {
    const host::World world = make_world(threads);
    host::Input input = fence(world, points, per_run);
    BareSpline bare(world, input);
    HostedSpline hosted(world, input);
    require(bare.upload.count == hosted.engine.upload.count && bare.upload.count > million * 9 / 10,
            "the two sides show different numbers of instances");

    // The point goes there and back by 3 m, so that its spans gain and lose pieces.
    constexpr uint32_t dragged = 500;
    host::Point &point = input.points[dragged];
    const auto there_and_back = [&point](std::function<void()> rebuild) {
        return [&point, rebuild = std::move(rebuild), start = point.position.y] {
            for (const double y : {start + 300, start}) {
                point.position.y = y;
                rebuild();
            }
        };
    };
    const auto drag_bare = there_and_back([&] {
        SplinelaySpline *spline = bare.spline.get();
        const auto count = static_cast<uint32_t>(points);
        require_ok(gives_whole_input
                       ? splinelay_spline_set_points(spline, input.points.data(), count, sizeof point, &last_error)
                       : splinelay_spline_edit_points(spline, dragged, 1, &point, 1, sizeof point, &last_error));
        bare.rebuild();
    });
    const auto drag_hosted = there_and_back([&] {
        host::SplineActor &actor = hosted.actor;
        const host::Status &status = gives_whole_input ? actor.rebuild(input) : actor.edit_points(dragged, 1, {point});
        require(status.ok(), status.message);
    });
    const std::vector<double> times = least_times(50, {drag_hosted, drag_bare});
    const size_t written_before = hosted.engine.upload.count;
    drag_hosted();
    const auto written = static_cast<double>(hosted.engine.upload.count - written_before) / 2;
    require(written > 0, "the drag moves nothing");
    return {{"ns", times[0] / 2}, {"c_ns", times[1] / 2}, {"instances", written}};
}
#endif
