#include "baseline.h"

#include <algorithm>
#include <cmath>

namespace baseline {
namespace {

constexpr size_t steps_per_span = 10;
constexpr double radians_per_degree = 3.141592653589793 / 180;

Vec operator+(Vec a, Vec b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

Vec operator-(Vec a, Vec b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

Vec operator*(Vec a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vec cross(Vec a, Vec b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vec unit(Vec a) {
    return a * (1 / std::sqrt(dot(a, a)));
}

Quat rotation_of(const Frame &frame) {
    const auto half_root = [](double square, double sign) {
        return static_cast<float>(std::copysign(std::sqrt(std::max(square, 0.0)) / 2, sign));
    };
    const auto &[position, x, y, z] = frame;
    return {half_root(1 + x.x - y.y - z.z, y.z - z.y), half_root(1 - x.x + y.y - z.z, z.x - x.z),
            half_root(1 - x.x - y.y + z.z, x.y - y.x), half_root(1 + x.x + y.y + z.z, 1)};
}

// Turns two axes of a frame, the first toward the second.
void turn(Vec &first, Vec &second, double degrees) {
    const double sine = std::sin(degrees * radians_per_degree);
    const double cosine = std::cos(degrees * radians_per_degree);
    const Vec turned = first * cosine + second * sine;
    second = second * cosine - first * sine;
    first = turned;
}

Vertex vertex_of(Vec position, Vec normal, float u, float v) {
    return {{static_cast<float>(position.x), static_cast<float>(position.y), static_cast<float>(position.z)},
            {static_cast<float>(normal.x), static_cast<float>(normal.y), static_cast<float>(normal.z)},
            {u, v}};
}

// A linear congruential generator, as engines have.
class Dice {
public:
    double within(double reach) {
        state_ = state_ * 1664525U + 1013904223U;
        return static_cast<int32_t>(state_) * (reach / 2147483648.0);
    }

private:
    uint32_t state_ = 1;
};

} // namespace

template <class Value> template <class Read> void Plugin::Curve<Value>::fit(const Points &points, Read read) {
    values.clear();
    tangents.clear();
    for (const SplinelayPoint &point : points) {
        values.push_back(read(point));
    }
    for (size_t i = 0; i < values.size(); ++i) {
        const size_t before = i > 0 ? i - 1 : i;
        const size_t after = std::min(i + 1, values.size() - 1);
        tangents.push_back((values[after] - values[before]) * (1.0 / static_cast<double>(after - before)));
    }
}

template <class Value> inline Value Plugin::Curve<Value>::at(size_t span, double t) const {
    const double s = 1 - t;
    return values[span] * (s * s * (1 + 2 * t)) + tangents[span] * (t * s * s) +
           values[span + 1] * (t * t * (1 + 2 * s)) + tangents[span + 1] * (-t * t * s);
}

template <class Value> inline Value Plugin::Curve<Value>::slope_at(size_t span, double t) const {
    const double s = 1 - t;
    return (values[span + 1] - values[span]) * (6 * t * s) + tangents[span] * (s * (1 - 3 * t)) +
           tangents[span + 1] * (t * (3 * t - 2));
}

void Plugin::fit(const Points &points) {
    static constexpr double rule[5][2] = {{0, 0.5688889},
                                          {-0.5384693, 0.4786287},
                                          {0.5384693, 0.4786287},
                                          {-0.9061798, 0.2369269},
                                          {0.9061798, 0.2369269}};
    positions_.fit(points, [](const SplinelayPoint &point) { return point.position; });
    table_.assign(1, 0);
    double total = 0;
    for (size_t span = 0; span + 1 < points.size(); ++span) {
        for (int step = 0; step < static_cast<int>(steps_per_span); ++step) {
            for (const auto &[node, weight] : rule) {
                const Vec slope = positions_.slope_at(span, (step + 0.5 + 0.5 * node) / steps_per_span);
                total += 0.5 / steps_per_span * weight * std::sqrt(dot(slope, slope));
            }
            table_.push_back(static_cast<float>(total));
        }
    }
}

void Plugin::fit_roll_and_scale(const Points &points) {
    rolls_.fit(points, [](const SplinelayPoint &point) { return point.roll; });
    scales_.fit(points, [](const SplinelayPoint &point) { return point.scale; });
}

inline Plugin::Key Plugin::key_at(double distance) const {
    const auto next = std::upper_bound(table_.begin() + 1, table_.end() - 1, static_cast<float>(distance));
    const auto row = static_cast<size_t>(next - table_.begin() - 1);
    const double within = (distance - table_[row]) / (table_[row + 1] - table_[row]);
    return {row / steps_per_span, (static_cast<double>(row % steps_per_span) + within) / steps_per_span};
}

inline Frame Plugin::frame_at(Key key) const {
    // GCC keeps these in registers only if they are not const.
    Vec x = unit(positions_.slope_at(key.span, key.t));
    Vec y = unit(cross({0, 0, 1}, x));
    return {positions_.at(key.span, key.t), x, y, cross(x, y)};
}

// An engine's query is in another module, so the compiler cannot merge it with the loop that calls it.
[[gnu::noinline, gnu::flatten]] Frame Plugin::frame(double distance) const {
    return frame_at(key_at(distance));
}

[[gnu::noinline, gnu::flatten]] Frame Plugin::rolled_frame(double distance, Vec &scale) const {
    const Key key = key_at(distance);
    Frame frame = frame_at(key);
    turn(frame.z, frame.y, rolls_.at(key.span, key.t));
    scale = scales_.at(key.span, key.t);
    return frame;
}

// NOLINTBEGIN(clang-analyzer-security.FloatLoopCounter): plugins step along a path in just this way.

void Plugin::lay_line(const Points &points, Row row) {
    fit(points);
    instances.clear();
    for (double distance = row.step / 2; distance < length(); distance += row.step) {
        const Frame here = frame(distance);
        instances.push_back({here.position + here.y * row.offset, rotation_of(here), {1, 1, 1}});
    }
}

void Plugin::lay_line_on_hill(const Points &points, Row row) {
    fit(points);
    instances.clear();
    for (double distance = row.step / 2; distance < length(); distance += row.step) {
        Frame here = frame(distance);
        Vec position = here.position + here.y * row.offset;
        position.z = hill(position.x, position.y);
        here.x = unit({here.x.x, here.x.y, 0});
        here.z = {0, 0, 1};
        instances.push_back({position, rotation_of(here), {1, 1, 1}});
    }
}

void Plugin::lay_curve(const Points &points, Row row) {
    fit(points);
    ends.clear();
    for (double start = 0; start < length(); start += row.step) {
        for (const double distance : {start, std::min(start + row.step, length())}) {
            const Frame here = frame(distance);
            ends.push_back({here.position + here.y * row.offset, here.x * row.step, here.z});
        }
    }
}

void Plugin::scatter_line(const Points &points, Row row, Scatter scatter) {
    fit(points);
    fit_roll_and_scale(points);
    instances.clear();
    Dice dice;
    for (double distance = row.step / 2; distance < length(); distance += row.step) {
        Vec scale;
        Frame here = rolled_frame(distance, scale);
        const Vec position = here.position + here.y * (row.offset + dice.within(scatter.offset));
        turn(here.x, here.y, dice.within(scatter.yaw));
        instances.push_back({position, rotation_of(here), scale * (1 + dice.within(scatter.scale))});
    }
}

void Plugin::scatter_curve(const Points &points, Row row, Scatter scatter) {
    fit(points);
    fit_roll_and_scale(points);
    scaled_ends.clear();
    Dice dice;
    for (double start = 0; start < length(); start += row.step) {
        const double offset = row.offset + dice.within(scatter.offset);
        const double size = 1 + dice.within(scatter.scale);
        const double yaw = dice.within(scatter.yaw) * radians_per_degree;
        const double ahead = row.step * std::cos(yaw);
        const double aside = row.step * std::sin(yaw);
        for (const double distance : {start, std::min(start + row.step, length())}) {
            Vec scale;
            const Frame here = rolled_frame(distance, scale);
            const End end = {here.position + here.y * offset, here.x * ahead + here.y * aside, here.z};
            scaled_ends.push_back({end, scale.y * size, scale.z * size});
        }
    }
}

// NOLINTEND(clang-analyzer-security.FloatLoopCounter)

// One frame serves each ring of the mesh, which is as good as a plugin gets.
void Plugin::bend(const Points &points, Row row, const Mesh &mesh) {
    // The indices start afresh after this many copies, as they would in each chunk.
    constexpr size_t copies_per_chunk = 100;
    fit(points);
    const auto copies = static_cast<size_t>(length() / row.step);
    const size_t vertex_count = mesh.vertices.size();
    const size_t sides = mesh.sides;
    baked.vertices.resize(copies * vertex_count);
    baked.indices.resize(copies * mesh.indices.size());
    Vertex *next_vertex = baked.vertices.data();
    uint16_t *next_index = baked.indices.data();
    for (size_t copy = 0; copy < copies; ++copy) {
        const double middle = (static_cast<double>(copy) + 0.5) * row.step;
        for (size_t ring = 0; ring < vertex_count; ring += sides) {
            const Frame here = frame(middle + mesh.vertices[ring].position[0]);
            for (size_t side = 0; side < sides; ++side) {
                const auto &[position, normal, uv] = mesh.vertices[ring + side];
                *next_vertex++ = vertex_of(here.position + here.y * (row.offset + position[1]) + here.z * position[2],
                                           here.x * normal[0] + here.y * normal[1] + here.z * normal[2], uv[0], uv[1]);
            }
        }
        const size_t first = copy % copies_per_chunk * vertex_count;
        for (const uint16_t index : mesh.indices) {
            *next_index++ = static_cast<uint16_t>(first + index);
        }
    }
}

// Each ring moves up or down until its centre is on the ground.
void Plugin::loft_on_hill(const Points &points, double step, const std::vector<Vertex> &profile) {
    constexpr size_t rings_per_chunk = 1000;
    fit(points);
    const size_t rings = static_cast<size_t>(length() / step) + 1;
    const size_t sides = profile.size();
    baked.vertices.resize(rings * sides);
    baked.indices.resize((rings - 1) * (sides - 1) * 6);
    Vertex *next_vertex = baked.vertices.data();
    uint16_t *next_index = baked.indices.data();
    for (size_t ring = 0; ring < rings; ++ring) {
        const double distance = static_cast<double>(ring) * step;
        const auto u = static_cast<float>(distance / 1000);
        Frame here = frame(distance);
        here.position.z = hill(here.position.x, here.position.y);
        for (const auto &[position, normal, uv] : profile) {
            *next_vertex++ = vertex_of(here.position + here.y * position[1] + here.z * position[2],
                                       here.y * normal[1] + here.z * normal[2], u, uv[1]);
        }
        for (size_t side = 0; ring > 0 && side + 1 < sides; ++side) {
            const size_t corner = (ring - 1) % rings_per_chunk * sides + side;
            for (const size_t index :
                 {corner, corner + 1, corner + sides + 1, corner, corner + sides + 1, corner + sides}) {
                *next_index++ = static_cast<uint16_t>(index);
            }
        }
    }
}

void Plugin::look_up(const std::vector<double> &distances) {
    instances.resize(distances.size());
    Instance *next = instances.data();
    for (const double distance : distances) {
        const Frame here = frame(distance);
        *next++ = {here.position, rotation_of(here), {1, 1, 1}};
    }
}

double Plugin::nearest(Vec position) const {
    const std::vector<Vec> &points = positions_.values;
    Key best = {0, 0};
    double least = HUGE_VAL;
    for (size_t span = 0; span + 1 < points.size(); ++span) {
        const Vec chord = points[span + 1] - points[span];
        const Vec toward = position - points[span];
        const double t = std::clamp(dot(toward, chord) / dot(chord, chord), 0.0, 1.0);
        const Vec gap = toward - chord * t;
        if (dot(gap, gap) < least) {
            least = dot(gap, gap);
            best = {span, t};
        }
    }
    return refine(position, best);
}

double Plugin::nearest_from(Vec position, double hint) const {
    return refine(position, key_at(hint));
}

// Three steps that leave out the curvature, and then back from the parameter to the distance.
double Plugin::refine(Vec position, Key key) const {
    const size_t spans = positions_.values.size() - 1;
    for (int step = 0; step < 3; ++step) {
        const Vec slope = positions_.slope_at(key.span, key.t);
        const double move = dot(position - positions_.at(key.span, key.t), slope) / dot(slope, slope);
        const double along = std::clamp(static_cast<double>(key.span) + key.t + move, 0.0, static_cast<double>(spans));
        key.span = std::min(static_cast<size_t>(along), spans - 1);
        key.t = along - static_cast<double>(key.span);
    }
    const size_t step = std::min(static_cast<size_t>(key.t * steps_per_span), steps_per_span - 1);
    const size_t row = key.span * steps_per_span + step;
    return table_[row] + (table_[row + 1] - table_[row]) * (key.t * steps_per_span - static_cast<double>(step));
}

} // namespace baseline
