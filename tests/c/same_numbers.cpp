// Lays out the spline that same_numbers.py describes on standard input, with nothing but the static library, and
// prints every piece.
#include <splinelay.h>

#include <cstdlib>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

namespace {

SplinelayError error;

void ok(SplinelayStatus status) {
    if (status != SPLINELAY_STATUS_OK) {
        std::cerr << error.message << '\n';
        std::exit(1);
    }
}

std::istream &operator>>(std::istream &in, SplinelayVec3 &v) {
    return in >> v.x >> v.y >> v.z;
}

std::istream &operator>>(std::istream &in, SplinelayInterval &interval) {
    return in >> interval.from >> interval.to;
}

struct Description {
    SplinelaySplineSettings settings{};
    std::vector<SplinelayPoint> points;
    std::vector<SplinelayLayer> layers;
    std::vector<SplinelayActorRow> rows;
    std::vector<SplinelayMesh *> meshes;
    std::deque<SplinelayRandom> randoms;
    std::deque<SplinelayRange> ranges;

    void read_point() {
        SplinelayPoint &point = points.emplace_back();
        splinelay_point_init(&point, sizeof point);
        point.has_arrive = point.has_leave = 1;
        std::cin >> point.position >> point.arrive >> point.leave;
    }

    void read_layer(const SplinelayWorld *world) {
        SplinelayMeshDef def;
        SplinelayBounds bounds;
        splinelay_mesh_def_init(&def, sizeof def);
        def.bounds = &bounds;
        std::cin >> bounds.min >> bounds.max >> def.scale >> def.forward >> def.pivot;
        ok(splinelay_mesh_create(world, &def, &meshes.emplace_back(), &error));

        SplinelayLayer &layer = layers.emplace_back();
        SplinelayRandom &random = randoms.emplace_back();
        SplinelayRange &hidden = ranges.emplace_back();
        splinelay_layer_init(&layer, sizeof layer);
        splinelay_random_init(&random, sizeof random);
        splinelay_range_init(&hidden, sizeof hidden);
        hidden.begin.kind = SPLINELAY_STATION_KIND_PERCENT;
        layer.mesh = meshes.back();
        layer.random = &random;
        layer.hidden = &hidden;
        layer.hidden_count = 1;
        layer.hidden_stride = sizeof hidden;
        std::cin >> layer.mode >> layer.spacing >> layer.offset >> layer.rotation.yaw >> layer.vertical_align >>
            layer.seed >> hidden.begin.value >> hidden.length >> random.scale_uniform >> random.offset_y >> random.yaw;
    }

    void read_row() {
        SplinelayActorRow &row = rows.emplace_back();
        splinelay_actor_row_init(&row, sizeof row);
        row.actor_class = 1;
        std::cin >> row.step >> row.offset;
    }
};

template <typename... Numbers> void print(Numbers... numbers) {
    ((std::cout << ' ' << numbers), ...);
}

void print_run(const SplinelayGroup &group, const SplinelayRun &run) {
    for (uint32_t i = 0; i < run.count; ++i) {
        if (run.segments != nullptr) {
            const SplinelaySegment &it = run.segments[i];
            print(group.kind, group.source_index, run.first_index + it.ordinal, it.up[0], it.up[1], it.up[2]);
            for (const SplinelaySegmentEnd &end : {it.start, it.end}) {
                print(run.distance + end.distance, end.position.x, end.position.y, end.position.z);
                print(end.tangent[0], end.tangent[1], end.tangent[2], end.roll, end.scale[0], end.scale[1]);
            }
        } else {
            const SplinelayInstance &it = run.instances[i];
            print(group.kind, group.source_index, run.first_index + it.ordinal, run.distance + it.distance);
            print(run.origin.x + it.position[0], run.origin.y + it.position[1], run.origin.z + it.position[2]);
            print(it.rotation[0], it.rotation[1], it.rotation[2], it.rotation[3], it.scale[0], it.scale[1],
                  it.scale[2]);
        }
        std::cout << '\n';
    }
}

template <typename T> uint32_t count_of(const std::vector<T> &items) {
    return static_cast<uint32_t>(items.size());
}

} // namespace

int main() {
    SplinelayWorld *world;
    SplinelayWorldDef world_def;
    splinelay_world_def_init(&world_def, sizeof world_def);
    world_def.thread_count = SPLINELAY_THREADS_ALL;
    ok(splinelay_world_create(&world_def, &world, &error));

    Description it;
    splinelay_spline_settings_init(&it.settings, sizeof it.settings);
    std::cin >> it.settings.closed;
    for (std::string word; std::cin >> word;) {
        word == "point" ? it.read_point() : word == "layer" ? it.read_layer(world) : it.read_row();
    }

    SplinelaySpline *spline;
    SplinelayLayout *layout;
    ok(splinelay_spline_create(world, &spline, &error));
    ok(splinelay_spline_set_settings(spline, &it.settings, &error));
    ok(splinelay_spline_set_points(spline, it.points.data(), count_of(it.points), sizeof it.points[0], &error));
    ok(splinelay_spline_set_layers(spline, it.layers.data(), count_of(it.layers), sizeof it.layers[0], &error));
    ok(splinelay_spline_set_actor_rows(spline, it.rows.data(), count_of(it.rows), sizeof it.rows[0], &error));
    ok(splinelay_spline_rebuild(spline, nullptr, &layout, &error));

    std::cout.precision(17);
    std::cout << splinelay_world_simd_name(world) << ' ' << splinelay_layout_length(layout) << '\n';
    for (uint32_t g = 0; g < splinelay_layout_group_count(layout); ++g) {
        SplinelayGroup group;
        ok(splinelay_layout_group(layout, g, &group, sizeof group, &error));
        for (uint32_t r = 0; r < group.run_count; ++r) {
            SplinelayRun run;
            ok(splinelay_layout_run(layout, g, r, &run, sizeof run, &error));
            print_run(group, run);
        }
    }
    splinelay_layout_free(layout);
    splinelay_spline_free(spline);
    for (SplinelayMesh *mesh : it.meshes) {
        splinelay_mesh_free(mesh);
    }
    splinelay_world_free(world);
}
