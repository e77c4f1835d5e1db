// Casts 100,000 random rays through the C ABI and through Bullet, and compares hit or miss and the distance.
//
// For instances Bullet gets the clouds of points that the mesh was given, so it also judges our hulls. For bent
// pieces it gets our slabs.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "bullet_scene.h"

namespace {

constexpr uint32_t ray_count = 100000;
// In centimetres.
constexpr double tolerance = 0.1;
// A ray grazes if moving it this far sideways changes Bullet's own answer by more than the tolerance.
constexpr double graze = 0.005;

SplinelayError error;

void ok(SplinelayStatus status) {
    if (status != SPLINELAY_STATUS_OK) {
        std::fprintf(stderr, "%s\n", error.message);
        std::exit(EXIT_FAILURE);
    }
}

// The same on every platform, unlike the standard distributions. From -size to size.
double draw(double size) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return size * (static_cast<double>(state >> 11) * 0x1p-52 - 1);
}

btVector3 draw_vector(double size) {
    return {draw(size), draw(size), draw(size)};
}

struct Cloud {
    uint32_t level;
    bool is_sight;
    // Whether a sight level takes its place.
    bool has_partner;
    std::vector<float> points;
};

Cloud cloud(uint32_t level, bool is_sight, bool has_partner, int count) {
    Cloud made = {level, is_sight, has_partner, {}};
    const btVector3 center = draw_vector(40);
    for (int i = 0; i < count; ++i) {
        const btVector3 point = center + draw_vector(1) * btVector3(100, 50, 40);
        made.points.insert(made.points.end(), &point.x(), &point.x() + 3);
    }
    return made;
}

SplinelayMesh *mesh_of(const SplinelayWorld *world, const std::vector<Cloud> &clouds) {
    std::vector<SplinelayMeshHull> hulls;
    for (const Cloud &one : clouds) {
        SplinelayMeshHull &hull = hulls.emplace_back();
        splinelay_mesh_hull_init(&hull, sizeof hull);
        hull.level = one.level;
        hull.is_sight = one.is_sight ? 1 : 0;
        hull.vertex_count = static_cast<uint32_t>(one.points.size() / 3);
        hull.positions.data = one.points.data();
    }
    const std::array<float, 9> triangle = {-100, 0, 0, 100, 0, 0, 0, 0, 50};
    SplinelayMeshPart part;
    splinelay_mesh_part_init(&part, sizeof part);
    part.vertex_count = 3;
    part.positions.data = triangle.data();
    SplinelayMeshDef def;
    splinelay_mesh_def_init(&def, sizeof def);
    def.parts = &part;
    def.part_count = 1;
    def.part_stride = sizeof part;
    def.hulls = hulls.data();
    def.hull_count = static_cast<uint32_t>(hulls.size());
    def.hull_stride = sizeof hulls[0];
    SplinelayMesh *mesh = nullptr;
    ok(splinelay_mesh_create(world, &def, &mesh, &error));
    return mesh;
}

// Two Line layers, the second mirrored and unevenly scaled, and a Curve layer, all twisted along 500 m of bends.
SplinelayLayout *layout_of(const SplinelayWorld *world, const SplinelayMesh *mesh) {
    std::array<SplinelayPoint, 26> points;
    for (size_t i = 0; i < points.size(); ++i) {
        splinelay_point_init(&points[i], sizeof points[i]);
        points[i].position = {2000 * static_cast<double>(i), draw(900), draw(300)};
    }
    std::array<SplinelayLayer, 3> layers;
    for (size_t i = 0; i < layers.size(); ++i) {
        splinelay_layer_init(&layers[i], sizeof layers[i]);
        layers[i].mesh = mesh;
        layers[i].mode = i < 2 ? SPLINELAY_LAYER_MODE_LINE : SPLINELAY_LAYER_MODE_CURVE;
        layers[i].offset.y = 150 * (static_cast<double>(i) - 1);
        layers[i].spacing = 60;
        layers[i].twist = 7;
    }
    layers[1].scale = {1.3, -0.6, 2};
    SplinelaySpline *spline = nullptr;
    SplinelayLayout *layout = nullptr;
    ok(splinelay_spline_create(world, &spline, &error));
    ok(splinelay_spline_set_points(spline, points.data(), points.size(), sizeof points[0], &error));
    ok(splinelay_spline_set_layers(spline, layers.data(), layers.size(), sizeof layers[0], &error));
    ok(splinelay_spline_rebuild(spline, nullptr, &layout, &error));
    splinelay_spline_free(spline);
    return layout;
}

void add_instances(BulletScene &scene, const SplinelayLayout *layout, const Cloud &hull) {
    for (uint32_t g = 0; g < splinelay_layout_group_count(layout); ++g) {
        SplinelayGroup group;
        ok(splinelay_layout_group(layout, g, &group, sizeof group, &error));
        for (uint32_t r = 0; r < group.run_count && group.kind == SPLINELAY_PIECE_KIND_INSTANCE; ++r) {
            SplinelayRun run;
            ok(splinelay_layout_run(layout, g, r, &run, sizeof run, &error));
            std::for_each(run.instances, run.instances + run.count, [&](const SplinelayInstance &piece) {
                const btVector3 scale(piece.scale[0], piece.scale[1], piece.scale[2]);
                scene.add(scene.add_shape(hull.points.data(), hull.points.size() / 3, scale),
                          BulletScene::place_of(run, piece));
            });
        }
    }
}

void add_slabs(BulletScene &scene, const SplinelayGeometry *geometry, SplinelayAgainst against) {
    SplinelayHullsDef def;
    splinelay_hulls_def_init(&def, sizeof def);
    def.against = against;
    for (uint32_t c = 0; c < splinelay_geometry_chunk_count(geometry); ++c) {
        SplinelayChunk chunk;
        SplinelayHulls *slabs = nullptr;
        ok(splinelay_geometry_chunk(geometry, c, &chunk, sizeof chunk, &error));
        ok(splinelay_geometry_hulls(geometry, c, &def, &slabs, &error));
        for (uint32_t i = 0; i < splinelay_hulls_count(slabs); ++i) {
            SplinelayHull slab;
            ok(splinelay_hulls_hull(slabs, i, &slab, sizeof slab, &error));
            scene.add(scene.add_shape(slab.positions, slab.vertex_count),
                      btTransform(btQuaternion::getIdentity(), BulletScene::vector(chunk.origin)));
        }
        splinelay_hulls_free(slabs);
    }
}

SplinelayRay ray_between(const btVector3 &from, const btVector3 &to) {
    return {{from.x(), from.y(), from.z()}, {to.x(), to.y(), to.z()}};
}

// Bullet passes through a hull that a ray starts in, so each starts well above or below the spline.
SplinelayRay random_ray(const SplinelayLayout *layout) {
    SplinelayTransform at;
    ok(splinelay_layout_transform_at(layout, (draw(0.5) + 0.5) * splinelay_layout_length(layout), &at, &error));
    const btVector3 through = BulletScene::vector(at.position) + draw_vector(200);
    btVector3 step = draw_vector(4000);
    step.setZ(std::copysign(1500, step.z()));
    return ray_between(through - step, through + step * (draw(0.5) + 0.5));
}

bool agree(double ours, double theirs) {
    return (ours < 0) == (theirs < 0) && std::abs(ours - theirs) <= tolerance;
}

bool grazes(const BulletScene &scene, const SplinelayRay &ray) {
    const std::array<btVector3, 3> axes = {btVector3(graze, 0, 0), btVector3(0, graze, 0), btVector3(0, 0, graze)};
    return std::any_of(axes.begin(), axes.end(), [&](const btVector3 &shift) {
        const btVector3 from = BulletScene::vector(ray.from);
        const btVector3 to = BulletScene::vector(ray.to);
        return !agree(scene.cast(ray_between(from + shift, to + shift)),
                      scene.cast(ray_between(from - shift, to - shift)));
    });
}

bool compare(const BulletScene &scene, const SplinelayLayout *layout, const SplinelayRayTarget *target,
             SplinelayAgainst against) {
    std::vector<SplinelayRay> rays(ray_count / 2);
    std::generate(rays.begin(), rays.end(), [&] { return random_ray(layout); });
    std::vector<SplinelayRayHit> hits(rays.size());
    ok(splinelay_raycast(target, against, rays.data(), ray_count / 2, hits.data(), sizeof hits[0], &error));
    size_t hit_count = 0;
    size_t grazing = 0;
    size_t wrong = 0;
    double worst = 0;
    for (size_t i = 0; i < rays.size(); ++i) {
        const double ours = hits[i].is_hit != 0 ? hits[i].distance : -1;
        const double theirs = scene.cast(rays[i]);
        hit_count += hits[i].is_hit;
        if (agree(ours, theirs)) {
            worst = std::max(worst, std::abs(ours - theirs));
        } else if (grazes(scene, rays[i])) {
            ++grazing;
        } else if (++wrong <= 10) {
            std::printf("ray %zu: %.4f on layer %u here, %.4f in Bullet\n", i, ours, hits[i].source_index, theirs);
        }
    }
    std::printf("%s: %zu rays at %zu hulls, %zu hits, within %.4f cm; %zu graze, %zu are wrong\n",
                against == SPLINELAY_AGAINST_SIGHT ? "sight" : "collision", rays.size(), scene.size(), hit_count, worst,
                grazing, wrong);
    return wrong == 0 && grazing <= rays.size() / 1000 && hit_count > rays.size() / 4;
}

} // namespace

int main() {
    const std::vector<Cloud> clouds = {cloud(1, false, true, 30), cloud(2, false, false, 6), cloud(9, true, false, 12)};
    SplinelayWorld *world = nullptr;
    ok(splinelay_world_create(nullptr, &world, &error));
    SplinelayMesh *mesh = mesh_of(world, clouds);
    SplinelayLayout *layout = layout_of(world, mesh);
    SplinelayGeometry *geometry = nullptr;
    SplinelayRayTarget *target = nullptr;
    ok(splinelay_geometry_create(world, layout, nullptr, nullptr, nullptr, &geometry, &error));
    ok(splinelay_ray_target_create(world, &layout, 1, nullptr, nullptr, &target, &error));

    bool passed = true;
    for (const SplinelayAgainst against : {SPLINELAY_AGAINST_SIGHT, SPLINELAY_AGAINST_COLLISION}) {
        BulletScene scene;
        for (const Cloud &hull : clouds) {
            if (against == SPLINELAY_AGAINST_SIGHT ? !hull.has_partner : !hull.is_sight) {
                add_instances(scene, layout, hull);
            }
        }
        add_slabs(scene, geometry, against);
        passed &= compare(scene, layout, target, against);
    }
    splinelay_ray_target_free(target);
    splinelay_geometry_free(geometry);
    splinelay_layout_free(layout);
    splinelay_mesh_free(mesh);
    splinelay_world_free(world);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
