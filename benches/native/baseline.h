// The rival of each job: what a plugin's author would write in plain C++. It has a table of ten steps a span, and one
// look-up for each frame. It is written to be fair: no allocation, no virtual calls, and warm buffers.
#pragma once

#include <splinelay.h>

#include <array>
#include <vector>

#include "harness.h"

namespace baseline {

using Vec = SplinelayVec3;
using Quat = std::array<float, 4>;

struct Frame {
    Vec position, x, y, z;
};

struct Instance {
    Vec position;
    Quat rotation;
    Vec scale;
};

// One end of a spline-mesh segment.
struct End {
    Vec position, tangent, up;
};

struct ScaledEnd {
    End end;
    double width, height;
};

// Where pieces go: one each `step` along the path, at `offset` to its right.
struct Row {
    double step, offset;
};

// How far each piece's scale, sideways offset and yaw in degrees may stray, either way.
struct Scatter {
    double scale, offset, yaw;
};

// Triangles whose vertices lie in rings of `sides` across the X axis.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint16_t> indices;
    size_t sides = 0;
};

// The height of the sloping ground under the road.
inline double hill(double x, double y) {
    return -300 + 1e-3 * x - 2e-3 * y;
}

// Each function that takes points fits the path anew, and fills one of the public lists.
class Plugin {
public:
    void fit(const Points &points);
    double length() const { return table_.back(); }

    void lay_line(const Points &points, Row row);
    void lay_line_on_hill(const Points &points, Row row);
    void lay_curve(const Points &points, Row row);
    // These two also apply the points' roll and scale.
    void scatter_line(const Points &points, Row row, Scatter scatter);
    void scatter_curve(const Points &points, Row row, Scatter scatter);
    void bend(const Points &points, Row row, const Mesh &mesh);
    void loft_on_hill(const Points &points, double step, const std::vector<Vertex> &profile);

    // Fills `instances` with the transform at each distance.
    void look_up(const std::vector<double> &distances);
    // The distance of the nearest place, found by a scan of the chords and then by Newton's method.
    double nearest(Vec position) const;
    // The same by Newton's method alone, from the last answer.
    double nearest_from(Vec position, double hint) const;

    std::vector<Instance> instances;
    std::vector<End> ends;
    std::vector<ScaledEnd> scaled_ends;
    Mesh baked;

private:
    // A cubic through values, with automatic tangents.
    template <class Value> struct Curve {
        template <class Read> void fit(const Points &points, Read read);
        Value at(size_t span, double t) const;
        Value slope_at(size_t span, double t) const;

        std::vector<Value> values, tangents;
    };
    struct Key {
        size_t span;
        double t;
    };

    Key key_at(double distance) const;
    Frame frame_at(Key key) const;
    Frame frame(double distance) const;
    void fit_roll_and_scale(const Points &points);
    Frame rolled_frame(double distance, Vec &scale) const;
    double refine(Vec position, Key key) const;

    Curve<Vec> positions_, scales_;
    Curve<double> rolls_;
    std::vector<float> table_;
};

} // namespace baseline
