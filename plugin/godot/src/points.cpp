#include "points.h"

#include "convert.h"
#include "gd/packed.h"

#include <algorithm>
#include <map>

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

bool has_tangents(const host::Point &point) {
    return point.has_arrive || point.has_leave;
}

/// A tangent that is given alone serves as both.
SplinelayVec3 arrival(const host::Point &point) {
    return point.has_arrive ? point.arrive : point.has_leave ? point.leave : SplinelayVec3{};
}

SplinelayVec3 departure(const host::Point &point) {
    return point.has_leave ? point.leave : arrival(point);
}

int64_t type_of(const host::Point &point) {
    const bool is_drawn = point.type == SPLINELAY_POINT_TYPE_CURVE && !is_zero(departure(point));
    return is_drawn ? point_type_as_drawn : int64_t{point.type};
}

/// `arrives_drawn` and `leaves_drawn` say whether the spans on its two sides are As Drawn.
int64_t handles_of(const host::Point &point, bool arrives_drawn, bool leaves_drawn) {
    if (!has_tangents(point)) {
        return arrives_drawn || leaves_drawn ? handles_ignored : handles_by_type;
    }
    const SplinelayVec3 in = arrival(point), out = departure(point);
    const bool are_alike = in.x == out.x && in.y == out.y && in.z == out.z;
    return (are_alike ? arrives_drawn || leaves_drawn : arrives_drawn && leaves_drawn) ? handles_by_type : handles_used;
}

} // namespace

std::vector<host::Point> read_points(const gd::Variant &curve, const SplineSettings &settings, host::PointIds &ids,
                                     std::vector<std::string> &warnings) {
    std::vector<host::Point> points = drawn_points(curve);
    ids.assign(points);
    std::vector<int64_t> types(points.size(), settings.point_type);
    std::map<uint64_t, host::Point *> by_id;
    for (size_t index = 0; index < points.size() && !settings.points.empty(); ++index) {
        by_id[points[index].id] = &points[index];
    }
    for (const PointSettings &own : settings.points) {
        host::Point *point = by_id[own.id];
        if (point == nullptr) {
            warnings.push_back("point_settings: the curve has no point with the id " + std::to_string(own.id) + ".");
            continue;
        }
        point->scale = own.scale;
        point->up = own.up;
        point->pinned = own.pinned;
        point->has_radius = own.has_radius;
        point->radius = own.radius;
        if (own.point_type != point_type_inherited) {
            types[point - points.data()] = own.point_type;
        }
    }
    give_shapes(points, types, settings.spline.closed != 0);
    for (const PointSettings &own : settings.points) {
        if (host::Point *point = by_id[own.id]; point != nullptr && own.handles != handles_by_type) {
            point->has_arrive = point->has_leave = own.handles == handles_used ? 1 : 0;
        }
    }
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

int64_t commonest_type(const std::vector<host::Point> &points) {
    std::map<int64_t, size_t> counts{{point_type_as_drawn, 0}};
    for (const host::Point &point : points) {
        counts[type_of(point)] += point.type != SPLINELAY_POINT_TYPE_CONSTANT ? 1 : 0;
    }
    const auto is_rarer = [](const auto &a, const auto &b) { return a.second < b.second; };
    return std::max_element(counts.begin(), counts.end(), is_rarer)->first;
}

DrawnPoints draw_points(const std::vector<host::Point> &points, bool closed, int64_t node_type) {
    DrawnPoints drawn{gd::instantiate("Curve3D"), gd::array_of("SplinelayPoint")};
    const auto handle = [](const SplinelayVec3 &tangent, double sign) {
        return narrow(SplinelayVec3{sign * tangent.x / tangent_per_handle, sign * tangent.y / tangent_per_handle,
                                    sign * tangent.z / tangent_per_handle});
    };
    for (size_t index = 0; index < points.size(); ++index) {
        const host::Point &point = points[index];
        drawn.curve.call("add_point", narrow(point.position), handle(arrival(point), -1), handle(departure(point), 1));
        drawn.curve.call("set_point_tilt", index, point.roll / degrees_per_radian);

        const bool has_span = closed || index + 1 < points.size();
        const host::Point &previous = points[(index + points.size() - 1) % points.size()];
        // The last point's type only shapes its automatic tangent.
        const int64_t type = !has_span && has_tangents(point) ? node_type : type_of(point);
        const int64_t handles = handles_of(point, (closed || index > 0) && type_of(previous) == point_type_as_drawn,
                                           has_span && type == point_type_as_drawn);
        const bool is_upright = point.up.x == 0 && point.up.y >= 0 && point.up.z == 0;
        const bool is_scaled = point.scale.x != 1 || point.scale.y != 1 || point.scale.z != 1;
        if (type != node_type || handles != handles_by_type || !is_upright || is_scaled || point.pinned ||
            point.has_radius) {
            const gd::Variant own = gd::instantiate("SplinelayPoint");
            own.set("id", point.id);
            own.set("point_type", type == node_type ? point_type_inherited : type);
            own.set("handles", handles);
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
