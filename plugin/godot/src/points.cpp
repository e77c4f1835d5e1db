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

void give_shapes(std::vector<host::Point> &points, const std::vector<int64_t> &types, bool closed) {
    for (size_t index = 0; index < points.size(); ++index) {
        host::Point &point = points[index];
        const size_t next = (index + 1) % points.size();
        if (types[index] != point_type_as_drawn) {
            point.type = static_cast<SplinelayPointType>(types[index]);
        } else if (next != 0 || closed) {
            point.has_leave = points[next].has_arrive = 1;
            const bool straight = is_zero(point.leave) && is_zero(points[next].arrive);
            point.type = straight ? SPLINELAY_POINT_TYPE_LINEAR : SPLINELAY_POINT_TYPE_CURVE;
        }
    }
}

} // namespace

std::vector<host::Point> read_points(const gd::Variant &curve, const SplineSettings &settings, host::PointIds &ids,
                                     std::vector<std::string> &warnings) {
    std::vector<host::Point> points = drawn_points(curve);
    ids.assign(points);
    std::vector<int64_t> types(points.size(), settings.point_type);
    for (const PointSettings &own : settings.points) {
        const auto point =
            std::find_if(points.begin(), points.end(), [&](const auto &one) { return one.id == own.id; });
        if (point == points.end()) {
            warnings.push_back("point_settings: the curve has no point with the id " + std::to_string(own.id) + ".");
            continue;
        }
        point->scale = own.scale;
        point->up = own.up;
        point->pinned = own.pinned;
        point->has_radius = own.has_radius;
        point->radius = own.radius;
        if (own.point_type != point_type_inherited) {
            types[point - points.begin()] = own.point_type;
        }
    }
    give_shapes(points, types, settings.spline.closed != 0);
    return points;
}

host::PointIds numbered(const std::vector<host::Point> &points, uint64_t next_id) {
    host::SavedPointIds saved{{}, {}, next_id};
    for (const host::Point &point : points) {
        saved.ids.push_back(point.id);
    }
    host::PointIds ids;
    ids.restore(std::move(saved));
    return ids;
}

DrawnPoints draw_points(const std::vector<host::Point> &points, bool closed) {
    DrawnPoints drawn{gd::instantiate("Curve3D"), gd::array_of("SplinelayPoint")};
    const auto handle = [](const SplinelayVec3 &tangent, double sign) {
        return narrow(SplinelayVec3{sign * tangent.x / tangent_per_handle, sign * tangent.y / tangent_per_handle,
                                    sign * tangent.z / tangent_per_handle});
    };
    const auto has_tangents = [](const host::Point &point) { return point.has_arrive || point.has_leave; };
    for (size_t index = 0; index < points.size(); ++index) {
        const host::Point &point = points[index];
        const SplinelayVec3 arrive = point.has_arrive ? point.arrive : point.has_leave ? point.leave : SplinelayVec3{};
        const SplinelayVec3 leave = point.has_leave ? point.leave : arrive;
        drawn.curve.call("add_point", narrow(point.position), handle(arrive, -1), handle(leave, 1));
        drawn.curve.call("set_point_tilt", index, point.roll / degrees_per_radian);

        const bool bends = point.type == SPLINELAY_POINT_TYPE_CURVE || point.type == SPLINELAY_POINT_TYPE_SMOOTH;
        const bool has_span = closed || index + 1 < points.size();
        const bool is_as_drawn = !has_span || (bends && has_tangents(point));
        const bool is_upright = point.up.x == 0 && point.up.y >= 0 && point.up.z == 0;
        const bool is_scaled = point.scale.x != 1 || point.scale.y != 1 || point.scale.z != 1;
        if (!is_as_drawn || !is_upright || is_scaled || point.pinned || point.has_radius) {
            const gd::Variant own = gd::instantiate("SplinelayPoint");
            own.set("id", point.id);
            own.set("point_type", is_as_drawn ? point_type_inherited : int64_t{point.type});
            own.set("up", narrow(point.up));
            own.set("scale", narrow(point.scale));
            own.set("pinned", point.pinned != 0);
            own.set("has_radius", point.has_radius != 0);
            own.set("radius", point.radius);
            drawn.settings.call("push_back", own);
        }
    }
    drawn.curve.call("set_closed", closed);
    return drawn;
}

} // namespace splinelay::godot
