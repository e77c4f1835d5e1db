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

// Ends the run with a message unless the condition holds.
void require(bool condition, const char *what);
void require_ok(SplinelayStatus status);
extern SplinelayError last_error;

// Must come before any other call into the library.
void count_memory();
size_t live_bytes();
size_t peak_bytes();
void reset_peak_bytes();
size_t allocation_count();

// The least time of each piece of work, in nanoseconds. They take turns, so that a busy machine slows all alike.
std::vector<double> least_times(int rounds, const std::vector<std::function<void()>> &works);

// Two ways to write `bytes` bytes into a warm buffer: a plain loop of stores, and memset, which on many processors
// does not read the memory first.
std::array<std::function<void()>, 2> fills(size_t bytes);

// The benchmark's path, in centimetres. Each `variant` is the same shape, lifted so that they share no point.
std::vector<SplinelayPoint> wavy_path(size_t count, int variant);

class Spline {
public:
    explicit Spline(uint32_t thread_count);
    ~Spline();
    Spline(const Spline &) = delete;
    Spline &operator=(const Spline &) = delete;

    // The mesh lives as long as this object.
    const SplinelayMesh *add_mesh(const SplinelayMeshDef &def);
    void set_layer(const SplinelayLayer &layer);
    void set_points(const std::vector<SplinelayPoint> &points);
    void rebuild();
    double length_of(const std::vector<SplinelayPoint> &points);
    std::vector<SplinelayRun> runs() const;

    SplinelayWorld *world = nullptr;
    SplinelaySpline *handle = nullptr;
    SplinelayLayout *layout = nullptr;

private:
    std::vector<SplinelayMesh *> meshes_;
};

Figures place(uint32_t threads, size_t points, size_t pieces);
Figures place_full(uint32_t threads);
Figures place_fitted(uint32_t threads, SplinelayFit fit);
Figures place_ground(uint32_t threads);
Figures edit(uint32_t threads, size_t points);
Figures bend(uint32_t threads);
Figures loft(uint32_t threads);
Figures raycast(uint32_t threads);
