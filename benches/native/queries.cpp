// The jobs that ask about the road's path, as a game does each frame.
#include <cmath>

#include "baseline.h"
#include "road.h"

namespace {

constexpr size_t query_count = 5000;

// A road that is built, and its rival.
struct Roads {
    Roads(uint32_t threads, size_t point_count) : points(roads(point_count)[0]), spline(threads) {
        length = spline.length_of(points);
        rival.fit(points);
    }

    // Distances that leap about the road, so that no query gains from the one before it.
    std::vector<double> scattered_distances() const {
        std::vector<double> distances(query_count);
        for (size_t i = 0; i < distances.size(); ++i) {
            distances[i] = std::fmod(77777 * static_cast<double>(i), length);
        }
        return distances;
    }

    // The rival's table of ten steps is linear between its rows, which puts it out by some centimetres.
    Counts check_transforms(const std::vector<SplinelayTransform> &transforms) const {
        for (size_t i = 0; i < transforms.size(); ++i) {
            const SplinelayVec3 &ours = transforms[i].position;
            const SplinelayVec3 &theirs = rival.instances[i].position;
            require(std::hypot(ours.x - theirs.x, ours.y - theirs.y, ours.z - theirs.z) < 50, "a transform is off");
        }
        return {transforms.size(), rival.instances.size()};
    }

    // We must find a place as near as the rival's, which may be less exact.
    Counts check_nearest(const std::vector<SplinelayVec3> &positions, const std::vector<double> &ours,
                         const std::vector<double> &theirs) const {
        for (size_t i = 0; i < positions.size(); ++i) {
            const double excess = spline.gap_to(positions[i], theirs[i]) - spline.gap_to(positions[i], ours[i]);
            require(excess > -1e-6 && excess < 50, "a nearest place is off");
        }
        return {ours.size(), theirs.size()};
    }

    Points points;
    Spline spline;
    baseline::Plugin rival;
    double length = 0;
};

} // namespace

Figures road_query(uint32_t threads) {
    Roads road(threads, road_points);
    const std::vector<double> distances = road.scattered_distances();
    std::vector<SplinelayTransform> transforms(distances.size());
    const auto ask = [&] {
        for (size_t i = 0; i < distances.size(); ++i) {
            splinelay_layout_transform_at(road.spline.layout, distances[i], &transforms[i], &last_error);
        }
    };
    return race(
        30, ask, [&] { road.rival.look_up(distances); }, [&] { return road.check_transforms(transforms); });
}

// Each position is 7 m from one of the points.
Figures road_nearest(uint32_t threads, size_t points) {
    const Roads road(threads, points);
    std::vector<SplinelayVec3> positions(320);
    for (size_t i = 0; i < positions.size(); ++i) {
        positions[i] = road.points[i * 37 % points].position;
        positions[i].x += 700;
    }
    std::vector<double> ours(positions.size());
    std::vector<double> theirs(positions.size());
    const auto ask = [&] {
        for (size_t i = 0; i < positions.size(); ++i) {
            splinelay_layout_nearest_distance(road.spline.layout, &positions[i], &ours[i], &last_error);
        }
    };
    const auto ask_rival = [&] {
        for (size_t i = 0; i < positions.size(); ++i) {
            theirs[i] = road.rival.nearest(positions[i]);
        }
    };
    return race(10, ask, ask_rival, [&] { return road.check_nearest(positions, ours, theirs); });
}
