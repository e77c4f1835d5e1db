// The job that casts rays: 100,000 of them at 100,000 rocks beside the path. The baseline is Bullet, if it is there.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <thread>

#include "harness.h"

#ifdef SPLINELAY_BENCH_BULLET
#include "bullet_scene.h"
#endif

namespace {

constexpr size_t count = 100000;
constexpr size_t rock_points = 16;

// Points spread over an egg of 80 by 60 by 100 cm.
std::vector<float> rock() {
    std::vector<float> points;
    for (size_t i = 0; i < rock_points; ++i) {
        const double height = (2 * static_cast<double>(i) + 1) / rock_points - 1;
        const double radius = std::sqrt(1 - height * height);
        const double angle = 2.4 * static_cast<double>(i);
        for (const double value : {40 * radius * std::cos(angle), 30 * radius * std::sin(angle), 50 * height}) {
            points.push_back(static_cast<float>(value));
        }
    }
    return points;
}

void place_rocks(Spline &spline, const std::vector<float> &points) {
    const std::vector<SplinelayPoint> path = wavy_path(1000, 0);
    const double step = spline.length_of(path) / (count - 0.25);
    const SplinelayBounds bounds = {{-step / 2, -30, -50}, {step / 2, 30, 50}};
    SplinelayMeshHull hull;
    splinelay_mesh_hull_init(&hull, sizeof hull);
    hull.vertex_count = rock_points;
    hull.positions.data = points.data();
    SplinelayMeshDef mesh;
    splinelay_mesh_def_init(&mesh, sizeof mesh);
    mesh.bounds = &bounds;
    mesh.hulls = &hull;
    mesh.hull_count = 1;
    mesh.hull_stride = sizeof hull;
    SplinelayLayer layer;
    splinelay_layer_init(&layer, sizeof layer);
    layer.mode = SPLINELAY_LAYER_MODE_LINE;
    layer.mesh = spline.add_mesh(mesh);
    layer.max_pieces = 2 * count;
    layer.twist = 7919;
    spline.set_layer(layer);
    spline.rebuild();
}

// Each is 40 m long, goes any way, and passes a random place of the path within 1 m.
std::vector<SplinelayRay> random_rays(const Spline &spline) {
    std::mt19937_64 engine(splinelay_layout_revision(spline.layout));
    std::uniform_real_distribution<double> share(0, 1);
    std::normal_distribution<double> normal;
    const auto near = [&](double value) { return value + 115 * (share(engine) - 0.5); };
    std::vector<SplinelayRay> rays(count);
    for (SplinelayRay &ray : rays) {
        SplinelayTransform at;
        const double distance = share(engine) * splinelay_layout_length(spline.layout);
        require_ok(splinelay_layout_transform_at(spline.layout, distance, &at, &last_error));
        const SplinelayVec3 middle = {near(at.position.x), near(at.position.y), near(at.position.z)};
        const SplinelayVec3 way = {normal(engine), normal(engine), normal(engine)};
        const double reach = 2000 / std::hypot(way.x, way.y, way.z);
        ray = {{middle.x - reach * way.x, middle.y - reach * way.y, middle.z - reach * way.z},
               {middle.x + reach * way.x, middle.y + reach * way.y, middle.z + reach * way.z}};
    }
    return rays;
}

// The library casts on the calling thread, so a host splits a large batch itself.
void cast(const SplinelayRayTarget *target, const std::vector<SplinelayRay> &rays, std::vector<SplinelayRayHit> &hits,
          size_t threads) {
    const auto share = [&](size_t index) {
        const size_t first = count * index / threads;
        const auto length = static_cast<uint32_t>(count * (index + 1) / threads - first);
        require_ok(splinelay_raycast(target, SPLINELAY_AGAINST_SIGHT, &rays[first], length, &hits[first],
                                     sizeof hits[0], nullptr));
    };
    std::vector<std::thread> others;
    for (size_t index = 1; index < threads; ++index) {
        others.emplace_back(share, index);
    }
    share(0);
    std::for_each(others.begin(), others.end(), [](std::thread &other) { other.join(); });
}

} // namespace

Figures raycast(uint32_t threads) {
    Spline spline(threads);
    const std::vector<float> points = rock();
    place_rocks(spline, points);
    const std::vector<SplinelayRay> rays = random_rays(spline);
    std::vector<SplinelayRayHit> hits(count);
    SplinelayRayTarget *target = nullptr;
    const auto make_target = [&] {
        splinelay_ray_target_free(target);
        require_ok(
            splinelay_ray_target_create(spline.world, &spline.layout, 1, nullptr, nullptr, &target, &last_error));
    };
    const size_t casters = threads == 1 ? 1 : std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::function<void()>> works = {make_target, [&] { cast(target, rays, hits, casters); }};

    std::vector<double> their_distances;
#ifdef SPLINELAY_BENCH_BULLET
    BulletScene bullet;
    if (threads == 1) {
        btConvexHullShape &shape = bullet.add_shape(points.data(), rock_points);
        std::vector<btTransform> places;
        for (const SplinelayRun &run : spline.runs()) {
            for (uint32_t i = 0; i < run.count; ++i) {
                places.push_back(BulletScene::place_of(run, run.instances[i]));
            }
        }
        // In their order along the path, Bullet's tree would grow into a list.
        std::shuffle(places.begin(), places.end(), std::mt19937_64(places.size()));
        for (const btTransform &place : places) {
            bullet.add(shape, place);
        }
        bullet.optimize();
        their_distances.resize(count);
        works.emplace_back([&] {
            std::transform(rays.begin(), rays.end(), their_distances.begin(),
                           [&](const SplinelayRay &ray) { return bullet.cast(ray); });
        });
    }
#else
    if (threads == 1) {
        std::fputs("raycast has no baseline: pkg-config did not find Bullet (Debian's libbullet-dev)\n", stderr);
    }
#endif
    const std::vector<double> times = least_times(1, works);
    splinelay_ray_target_free(target);

    const auto is_hit = [](const SplinelayRayHit &hit) { return hit.is_hit != 0; };
    const double hit_share = static_cast<double>(std::count_if(hits.begin(), hits.end(), is_hit)) / count;
    require(hit_share > 0.2 && hit_share < 0.8, "about half of the rays should hit");
    Figures figures = {{"ns", times[1] / count}, {"target_ns", times[0] / count}, {"hit_share", hit_share}};
    if (!their_distances.empty()) {
        size_t agreed = 0;
        for (size_t i = 0; i < count; ++i) {
            agreed += is_hit(hits[i]) == (their_distances[i] >= 0) ? 1 : 0;
        }
        // Bullet's floats are a centimetre apart at the far end of the path.
        require(agreed > count * 95 / 100, "Bullet hits other hulls");
        figures["baseline_ns"] = times[2] / count;
    }
    return figures;
}
