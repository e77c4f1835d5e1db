// What the jobs share: the path, timing, memory counts, and a spline behind the C ABI.
#pragma once

#include <splinelay.h>

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

// Figures by name, such as "ns" and "fill_ns".
using Figures = std::map<std::string, double>;

using Points = std::vector<SplinelayPoint>;
// Two forms of a path that share no point, so that a rebuild from one to the other can keep nothing.
using Paths = std::array<Points, 2>;

struct Vertex {
    float position[3], normal[3], uv[2];
};

// Ends the run with a message unless the condition holds.
void require(bool condition, const char *what);
void require_ok(SplinelayStatus status);
extern SplinelayError last_error;

// Must come before any other call into the library.
void count_memory();
// Only differences of these mean anything, and only where nothing was timed between them.
double live_bytes();
double peak_bytes();
void reset_peak_bytes();
size_t allocation_count();
// How often the library allocates in four calls of `work`.
double allocations_in(const std::function<void()> &work);

// In nanoseconds. Memory is not counted meanwhile, since counting would slow us and not the rival.
double time_of(const std::function<void()> &work);

// The least time of each piece of work, in nanoseconds. They take turns, so that a busy machine slows all alike.
std::vector<double> least_times(int rounds, const std::vector<std::function<void()>> &works);

// Two ways to write `bytes` bytes into a warm buffer: a plain loop of stores, and memset, which on many processors
// does not read the memory first.
std::array<std::function<void()>, 2> fills(size_t bytes);

// The path of the dense jobs, in centimetres. Each `variant` is the same shape, lifted so that they share no point.
Points wavy_path(size_t count, int variant);

class Spline {
public:
    explicit Spline(uint32_t thread_count);
    ~Spline();
    Spline(const Spline &) = delete;
    Spline &operator=(const Spline &) = delete;

    // The mesh lives as long as this object.
    const SplinelayMesh *add_mesh(const SplinelayMeshDef &def);
    const SplinelayMesh *add_mesh(const std::vector<Vertex> &vertices, const std::vector<uint16_t> &indices);
    void set_ground(decltype(SplinelayLevelDef::trace) trace, void *user);
    void set_layer(const SplinelayLayer &layer);
    void set_points(const Points &points);
    void rebuild();
    double length_of(const Points &points);
    std::vector<SplinelayRun> runs() const;
    // How far a position is from the path's place at a distance, or else from its nearest place.
    double gap_to(SplinelayVec3 position, double distance) const;
    double gap_to(SplinelayVec3 position) const;

    SplinelayWorld *world = nullptr;
    SplinelaySpline *handle = nullptr;
    SplinelayLayout *layout = nullptr;

private:
    std::vector<SplinelayMesh *> meshes_;
};

// Sets each of the two paths in turn, and rebuilds.
std::function<void()> full_rebuild(Spline &spline, const Paths &paths);

Figures road_line(uint32_t threads);
Figures road_curve(uint32_t threads);
Figures road_ground(uint32_t threads);
Figures road_varied(uint32_t threads, SplinelayLayerMode mode);
Figures road_bend(uint32_t threads);
Figures road_loft(uint32_t threads);
Figures road_short(uint32_t threads);
Figures road_load(uint32_t threads);
Figures road_query(uint32_t threads);
Figures road_nearest(uint32_t threads, size_t points);
Figures road_stations(uint32_t threads, size_t points);
#ifndef FIRST_RELEASE
Figures road_sample(uint32_t threads, bool is_in_order);
Figures road_follow(uint32_t threads);

Figures town_build(uint32_t threads, size_t streets);
Figures town_drag(uint32_t threads, size_t streets);
Figures driveways(uint32_t threads, size_t count);
Figures hidden_ranges(uint32_t threads, size_t count);
Figures stacked_layers(uint32_t threads, size_t count, size_t points);
Figures smooth_hull(uint32_t threads, size_t count);

enum class GridOf : uint8_t { blocks, streets };
Figures grid_build(uint32_t threads, size_t side, GridOf kind);
Figures grid_drag(uint32_t threads, size_t side, GridOf kind);

Figures wood(uint32_t threads, size_t trees);
// The drag adds a triangle whose area is the square of `reach`.
Figures wood_drag(uint32_t threads, size_t trees, double reach);

Figures terrain_shape(uint32_t threads);
Figures terrain_drag(uint32_t threads, bool follows_ground);

Figures host_build(uint32_t threads, size_t points, bool per_run);
Figures host_drag(uint32_t threads, size_t points, bool per_run, bool gives_whole_input);
#endif

Figures place(uint32_t threads, size_t points, size_t pieces);
Figures place_full(uint32_t threads);
Figures place_fitted(uint32_t threads, SplinelayFit fit);
Figures place_ground(uint32_t threads);
Figures edit(uint32_t threads, size_t points);
Figures bend(uint32_t threads);
Figures loft(uint32_t threads);
Figures raycast(uint32_t threads);
