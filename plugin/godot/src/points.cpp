#include "points.h"

#include "convert.h"
#include "gd/packed.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

constexpr double degrees_per_radian = 57.29577951308232;
constexpr double tangent_per_handle = 3;

std::vector<host::Point> drawn_points(const gd::Variant &curve) {
    // The form in which scenes store a curve: two arrays, where the getters would take four calls for each point.
    const gd::Variant data = curve.get("_data");
    const gd::Packed<gd::Vector3> in_out_position(data.get("points"));
    const gd::Packed<float> tilts(data.get("tilts"));
    std::vector<host::Point> points(std::min(tilts.size(), in_out_position.size() / 3), host::Point());
    for (size_t index = 0; index < points.size(); ++index) {
        host::Point &point = points[index];
        point.arrive = widen(in_out_position[3 * index], -tangent_per_handle);
        point.leave = widen(in_out_position[3 * index + 1], tangent_per_handle);
        point.position = widen(in_out_position[3 * index + 2]);
        point.roll = tilts[index] * degrees_per_radian;
    }
    return points;
}

bool is_zero(const SplinelayVec3 &vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

void give_shapes(std::vector<host::Point> &points, const std::vector<int64_t> &shapes, bool closed) {
    for (size_t index = 0; index < points.size(); ++index) {
        host::Point &point = points[index];
        const size_t next = (index + 1) % points.size();
        if (shapes[index] != shape_as_drawn) {
            point.kind = static_cast<SplinelayPointType>(shapes[index]);
        } else if (next != 0 || closed) {
            point.has_leave = points[next].has_arrive = 1;
            const bool straight = is_zero(point.leave) && is_zero(points[next].arrive);
            point.kind = straight ? SPLINELAY_POINT_LINEAR : SPLINELAY_POINT_CURVE;
        }
    }
}

} // namespace

std::vector<host::Point> read_points(const gd::Variant &curve, const SplineSettings &settings, host::PointIds &ids,
                                     std::vector<std::string> &warnings) {
    std::vector<host::Point> points = drawn_points(curve);
    ids.assign(points);
    std::vector<int64_t> shapes(points.size(), settings.shape);
    for (const PointSettings &own : settings.points) {
        const auto point =
            std::find_if(points.begin(), points.end(), [&](const auto &one) { return one.id == own.id; });
        if (point == points.end()) {
            warnings.push_back("point_settings: the curve has no point with the id " + std::to_string(own.id) + ".");
            continue;
        }
        point->scale = own.scale;
        point->up = own.up;
        if (own.shape != shape_inherited) {
            shapes[point - points.begin()] = own.shape;
        }
    }
    give_shapes(points, shapes, settings.spline.closed != 0);
    return points;
}

} // namespace splinelay::godot
