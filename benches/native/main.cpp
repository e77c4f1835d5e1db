// Runs the jobs on one thread and then on all, and prints a table or JSON.
// Arguments: [--json] [--road NUMBER] [--baseline JOB NS]... [--blender JOB ONE_THREAD_NS ALL_THREADS_NS]... [JOB]...
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "harness.h"
#include "road.h"

namespace {

struct Job {
    std::string name;
    const char *unit;
    std::function<Figures(uint32_t threads)> run;
    Figures figures = {};
};

// The heap keeps what is freed. Otherwise a job's page faults would depend on which jobs ran before it.
void keep_heap_warm() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

void print_json(const std::vector<Job> &jobs) {
    const char *before_job = "{";
    for (const Job &job : jobs) {
        std::printf("%s\n  \"%s\": {\"unit\": \"%s\"", before_job, job.name.c_str(), job.unit);
        for (const auto &[name, value] : job.figures) {
            std::printf(", \"%s\": %.6g", name.c_str(), value);
        }
        std::printf("}");
        before_job = ",";
    }
    std::printf("\n}\n");
}

void print_table(const std::vector<Job> &jobs) {
    std::printf("%-17s %-9s %10s %9s %9s %12s %11s %12s %7s %10s %12s %7s %9s %10s\n", "job", "unit", "ns", "x fill",
                "x memset", "baseline / x", "Blender / x", "all threads", "bytes", "x results", "allocations", "traces",
                "x C time", "x C bytes");
    for (const Job &job : jobs) {
        const auto cell = [&](int width, const char *top, const char *bottom = nullptr) {
            if (job.figures.count(top) == 0 || (bottom != nullptr && job.figures.count(bottom) == 0)) {
                std::printf(" %*s", width, "");
            } else {
                std::printf(" %*.2f", width, job.figures.at(top) / (bottom != nullptr ? job.figures.at(bottom) : 1));
            }
        };
        std::printf("%-17s %-9s", job.name.c_str(), job.unit);
        cell(10, "ns");
        cell(9, "ns", "fill_ns");
        cell(9, "ns", "memset_ns");
        cell(12, "baseline_ns", "ns");
        cell(11, "blender_ns", "ns");
        cell(12, "ns", "all_threads_ns");
        cell(7, "bytes");
        cell(10, "bytes_over_results");
        cell(12, "steady_allocations");
        cell(7, "trace_calls");
        cell(9, "ns", "c_ns");
        cell(10, "bytes", "c_bytes");
        std::printf("\n");
    }
}

} // namespace

int main(int argc, char **argv) {
    keep_heap_warm();
    count_memory();
    std::vector<Job> jobs = {
        {"road_line", "instance", road_line},
        {"road_curve", "segment", road_curve},
        {"road_ground", "instance", road_ground},
        {"road_varied_line", "instance",
         [](uint32_t threads) { return road_varied(threads, SPLINELAY_LAYER_MODE_LINE); }},
        {"road_varied_curve", "segment",
         [](uint32_t threads) { return road_varied(threads, SPLINELAY_LAYER_MODE_CURVE); }},
        {"road_bend", "vertex", road_bend},
        {"road_loft", "vertex", road_loft},
        {"road_short", "segment", road_short},
        {"road_load", "piece", road_load},
        {"road_query", "query", road_query},
        {"road_nearest", "query", [](uint32_t threads) { return road_nearest(threads, road_points); }},
        {"road_nearest_10x", "query", [](uint32_t threads) { return road_nearest(threads, 10 * road_points); }},
        {"road_stations", "edit", [](uint32_t threads) { return road_stations(threads, road_points); }},
        {"road_stations_10x", "edit", [](uint32_t threads) { return road_stations(threads, 10 * road_points); }},
#ifndef FIRST_RELEASE
        {"road_follow", "query", road_follow},
        {"road_sample", "query", [](uint32_t threads) { return road_sample(threads, false); }},
        {"road_sample_ahead", "query", [](uint32_t threads) { return road_sample(threads, true); }},
        {"town", "street", [](uint32_t threads) { return town_build(threads, 10000); }},
        {"town_drag", "edit", [](uint32_t threads) { return town_drag(threads, 100); }},
        {"town_drag_100x", "edit", [](uint32_t threads) { return town_drag(threads, 10000); }},
        {"driveways", "spline", [](uint32_t threads) { return driveways(threads, 200); }},
        {"driveways_10x", "spline", [](uint32_t threads) { return driveways(threads, 2000); }},
        {"hidden", "range", [](uint32_t threads) { return hidden_ranges(threads, 1000); }},
        {"hidden_10x", "range", [](uint32_t threads) { return hidden_ranges(threads, 10000); }},
        {"stack", "span", [](uint32_t threads) { return stacked_layers(threads, 10, 21); }},
        {"stack_10x_layers", "span", [](uint32_t threads) { return stacked_layers(threads, 100, 21); }},
        {"stack_10x_length", "span", [](uint32_t threads) { return stacked_layers(threads, 10, 201); }},
        {"hull", "vertex", [](uint32_t threads) { return smooth_hull(threads, 10000); }},
        {"hull_10x", "vertex", [](uint32_t threads) { return smooth_hull(threads, 100000); }},
        {"grid", "junction", [](uint32_t threads) { return grid_build(threads, 50, GridOf::blocks); }},
        {"grid_tenth", "junction", [](uint32_t threads) { return grid_build(threads, 16, GridOf::blocks); }},
        {"grid_drag", "edit", [](uint32_t threads) { return grid_drag(threads, 5, GridOf::blocks); }},
        {"grid_drag_100x", "edit", [](uint32_t threads) { return grid_drag(threads, 50, GridOf::blocks); }},
        {"streets", "junction", [](uint32_t threads) { return grid_build(threads, 50, GridOf::streets); }},
        {"streets_tenth", "junction", [](uint32_t threads) { return grid_build(threads, 16, GridOf::streets); }},
        {"streets_drag", "edit", [](uint32_t threads) { return grid_drag(threads, 5, GridOf::streets); }},
        {"streets_drag_100x", "edit", [](uint32_t threads) { return grid_drag(threads, 50, GridOf::streets); }},
        {"wood", "tree", [](uint32_t threads) { return wood(threads, 1000000); }},
        {"wood_tenth", "tree", [](uint32_t threads) { return wood(threads, 100000); }},
        {"wood_drag", "edit", [](uint32_t threads) { return wood_drag(threads, 1000000, 10000); }},
        {"wood_drag_10x", "edit", [](uint32_t threads) { return wood_drag(threads, 1000000, 31623); }},
        {"wood_drag_100x", "edit", [](uint32_t threads) { return wood_drag(threads, 1000000, 100000); }},
        {"wood_drag_small", "edit", [](uint32_t threads) { return wood_drag(threads, 10000, 10000); }},
        {"terrain", "tile", terrain_shape},
        {"terrain_drag", "edit", [](uint32_t threads) { return terrain_drag(threads, false); }},
        {"terrain_follow", "edit", [](uint32_t threads) { return terrain_drag(threads, true); }},
        {"host", "instance", [](uint32_t threads) { return host_build(threads, 1000, false); }},
        {"host_10x_points", "instance", [](uint32_t threads) { return host_build(threads, 10000, false); }},
        {"host_runs", "instance", [](uint32_t threads) { return host_build(threads, 10000, true); }},
        {"host_drag", "edit", [](uint32_t threads) { return host_drag(threads, 10000, false, false); }},
        {"host_drag_dense", "edit", [](uint32_t threads) { return host_drag(threads, 1000, false, false); }},
        {"host_drag_runs", "edit", [](uint32_t threads) { return host_drag(threads, 10000, true, false); }},
        {"host_drag_whole", "edit", [](uint32_t threads) { return host_drag(threads, 10000, false, true); }},
#endif
        {"place", "instance", [](uint32_t threads) { return place(threads, 1000, 1000000); }},
        {"place_full", "instance", place_full},
        {"place_small", "instance", [](uint32_t threads) { return place(threads, 8, 100); }},
        {"place_10x_pieces", "instance", [](uint32_t threads) { return place(threads, 1000, 10000000); }},
        {"place_10x_points", "instance", [](uint32_t threads) { return place(threads, 10000, 1000000); }},
        {"place_stretch", "instance", [](uint32_t threads) { return place_fitted(threads, SPLINELAY_FIT_STRETCH); }},
        {"place_drop", "instance", [](uint32_t threads) { return place_fitted(threads, SPLINELAY_FIT_DROP); }},
        {"place_chord", "instance", [](uint32_t threads) { return place_fitted(threads, SPLINELAY_FIT_CHORD); }},
        {"place_ground", "instance", place_ground},
        {"bend", "vertex", bend},
        {"loft", "vertex", loft},
        {"raycast", "ray", raycast},
        {"edit", "edit", [](uint32_t threads) { return edit(threads, 1000); }},
        {"edit_10x_length", "edit", [](uint32_t threads) { return edit(threads, 10000); }},
    };

    bool as_json = false;
    std::set<std::string> chosen;
    const auto named = [&](const std::string &name) -> Job & {
        const auto job = std::find_if(jobs.begin(), jobs.end(), [&](const Job &job) { return job.name == name; });
        require(job != jobs.end(), ("there is no job named " + name).c_str());
        return *job;
    };
    for (int i = 1; i < argc; ++i) {
        const std::string argument = argv[i];
        if (argument == "--json") {
            as_json = true;
        } else if (argument == "--road" && i + 1 < argc) {
            road_number = std::strtod(argv[++i], nullptr);
        } else if (argument == "--baseline" && i + 2 < argc) {
            named(argv[i + 1]).figures = {{"baseline_ns", std::strtod(argv[i + 2], nullptr)}};
            i += 2;

        } else if (argument == "--blender" && i + 3 < argc) {
            named(argv[i + 1]).figures = {{"blender_ns", std::strtod(argv[i + 2], nullptr)},
                                          {"all_threads_blender_ns", std::strtod(argv[i + 3], nullptr)}};
            i += 3;
        } else {
            chosen.insert(named(argument).name);
        }
    }
    const auto is_left_out = [&](const Job &job) { return !chosen.empty() && chosen.count(job.name) == 0; };
    jobs.erase(std::remove_if(jobs.begin(), jobs.end(), is_left_out), jobs.end());

    for (Job &job : jobs) {
        job.figures.merge(job.run(1));
    }
    for (Job &job : jobs) {
        job.figures["all_threads_ns"] = job.run(SPLINELAY_THREADS_ALL).at("ns");
    }
    as_json ? print_json(jobs) : print_table(jobs);
}
