// The jobs that ask about the road's path, as a game does each frame.
#include <algorithm>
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

// Moves one point and rebuilds, with no layers. A channel's 20 keys are each pinned `near` a place beside the road.
Figures road_stations(uint32_t threads, size_t points) {
    constexpr size_t key_count = 20;
    constexpr uint32_t moved = 20;
    const Paths paths = roads(points);
    std::vector<SplinelayChannelKey> keys(key_count);
    for (size_t i = 0; i < key_count; ++i) {
        keys[i].at.kind = SPLINELAY_STATION_KIND_NEAR;
        keys[i].at.position = paths[0][i * points / key_count].position;
        keys[i].at.position.z += 300;
    }
    SplinelayChannel channel;
    splinelay_channel_init(&channel, sizeof channel);
    channel.name = "pinned";
    channel.keys = keys.data();
    channel.key_count = key_count;
    Spline spline(threads);
    require_ok(splinelay_spline_set_channels(spline.handle, &channel, 1, sizeof channel, &last_error));
    spline.length_of(paths[0]);

    size_t turn = 0;
    const auto move_point = [&] {
        const SplinelayPoint &point = paths[++turn % 2][moved];
        require_ok(splinelay_spline_edit_points(spline.handle, moved, 1, &point, 1, sizeof point, &last_error));
        spline.rebuild();
    };
    const double time = least_times(100, {move_point})[0];
    for (const SplinelayChannelKey &key : keys) {
        double distance = 0;
        require_ok(splinelay_layout_station_distance(spline.layout, &key.at, &distance, &last_error));
        require(std::abs(spline.gap_to(key.at.position, distance) - 300) < 15, "a station is off its place");
    }
    return {{"ns", time}, {"steady_allocations", allocations_in(move_point)}};
}

#ifndef FIRST_RELEASE

// One batch, which also gives the curvature. The rival does not.
Figures road_sample(uint32_t threads, bool is_in_order) {
    Roads road(threads, road_points);
    std::vector<double> distances = road.scattered_distances();
    if (is_in_order) {
        std::sort(distances.begin(), distances.end());
    }
    std::vector<SplinelaySample> samples(query_count);
    const auto ask = [&] {
        require_ok(splinelay_layout_sample(road.spline.layout, distances.data(), query_count, samples.data(),
                                           sizeof samples[0], &last_error));
    };
    return race(
        30, ask, [&] { road.rival.look_up(distances); },
        [&] {
            std::vector<SplinelayTransform> transforms(query_count);
            std::transform(samples.begin(), samples.end(), transforms.begin(),
                           [](const SplinelaySample &sample) { return sample.transform; });
            return road.check_transforms(transforms);
        });
}

// One batch of cars all over the road. Each is about 3 m from its middle, and 1 m on from its last answer.
Figures road_follow(uint32_t threads) {
    constexpr double margin = 2000;
    const Roads road(threads, road_points);
    const std::vector<double> hints = road.scattered_distances();
    std::vector<SplinelayVec3> cars(query_count);
    for (size_t i = 0; i < query_count; ++i) {
        SplinelayTransform on_road;
        require_ok(splinelay_layout_transform_at(road.spline.layout, hints[i] + 100, &on_road, &last_error));
        const auto [x, y, z, w] = on_road.rotation;
        const SplinelayVec3 &at = on_road.position;
        cars[i] = {at.x + 600 * (x * y - z * w), at.y + 300 * (1 - 2 * (x * x + z * z)), at.z + 50};
    }
    std::vector<double> ours(query_count);
    std::vector<double> theirs(query_count);
    const auto ask = [&] {
        ours = hints;
        require_ok(
            splinelay_layout_follow(road.spline.layout, cars.data(), query_count, margin, ours.data(), &last_error));
    };
    const auto ask_rival = [&] {
        for (size_t i = 0; i < query_count; ++i) {
            theirs[i] = road.rival.nearest_from(cars[i], hints[i]);
        }
    };
    return race(10, ask, ask_rival, [&] { return road.check_nearest(cars, ours, theirs); });
}

#endif
