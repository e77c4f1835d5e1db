// The jobs of whole levels, and of inputs whose cost once grew faster than their size.
#ifndef FIRST_RELEASE
#include <cmath>

#include "harness.h"

namespace {

void flat_ground(void * /*user*/, SplinelayGroundOn /*on*/, uint32_t /*mask*/, const SplinelayGroundRay *rays,
                 SplinelayGroundHit *hits, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        hits[i] = {SPLINELAY_TRACE_RESULT_HIT, 0, rays[i].origin.z + 20, {0, 0, 1}};
    }
}

// A level of streets that are paved, have a kerb and lamps, cut each other and stand on the ground and on each other.
class Town {
public:
    explicit Town(uint32_t threads) : owner_(threads) {
        SplinelayLevelDef def;
        splinelay_level_def_init(&def, sizeof def);
        def.trace = flat_ground;
        def.concurrent_trace = 1;
        require_ok(splinelay_level_create(owner_.world, &def, &level_, &last_error));

        const SplinelayBounds bounds = {{-100, -10, 0}, {100, 10, 100}};
        SplinelayMeshDef mesh;
        splinelay_mesh_def_init(&mesh, sizeof mesh);
        mesh.bounds = &bounds;
        mesh_ = owner_.add_mesh(mesh);
    }
    ~Town() {
        clear();
        splinelay_level_free(level_);
    }
    Town(const Town &) = delete;
    Town &operator=(const Town &) = delete;

    void clear() {
        for (SplinelaySpline *street : streets_) {
            splinelay_spline_free(street);
        }
        streets_.clear();
    }

    void add(int32_t priority, const std::vector<SplinelayVec3> &positions) {
        SplinelaySpline *street = nullptr;
        require_ok(splinelay_spline_create(owner_.world, &street, &last_error));
        SplinelaySplineSettings settings;
        splinelay_spline_settings_init(&settings, sizeof settings);
        settings.priority = priority;
        settings.order = static_cast<int32_t>(streets_.size());
        require_ok(splinelay_spline_set_settings(street, &settings, &last_error));
        set_style(street);
        require_ok(splinelay_spline_set_level(street, level_, &last_error));
        streets_.push_back(street);
        move(streets_.size() - 1, positions);
    }

    void move(size_t street, const std::vector<SplinelayVec3> &positions) {
        Points points(positions.size());
        for (size_t i = 0; i < points.size(); ++i) {
            splinelay_point_init(&points[i], sizeof points[i]);
            points[i].id = i + 1;
            points[i].position = positions[i];
        }
        require_ok(splinelay_spline_set_points(streets_[street], points.data(), static_cast<uint32_t>(points.size()),
                                               sizeof points[0], &last_error));
    }

    // Returns how many splines changed.
    size_t rebuild() {
        SplinelayLevelChanges *changes = nullptr;
        require_ok(splinelay_level_rebuild(level_, nullptr, &changes, &last_error));
        const uint32_t count = splinelay_level_changes_count(changes);
        for (uint32_t i = 0; i < count; ++i) {
            SplinelayLevelChange change;
            require_ok(splinelay_level_changes_get(changes, i, &change, sizeof change, &last_error));
            require(change.error == nullptr, "a street failed");
        }
        splinelay_level_changes_free(changes);
        return count;
    }

private:
    void set_style(SplinelaySpline *street) const {
        SplinelayGround ground;
        splinelay_ground_init(&ground, sizeof ground);
        ground.on = SPLINELAY_GROUND_ON_TERRAIN | SPLINELAY_GROUND_ON_SPLINES;
        std::array<SplinelayLayer, 2> layers{};
        for (SplinelayLayer &layer : layers) {
            splinelay_layer_init(&layer, sizeof layer);
            layer.mesh = mesh_;
        }
        layers[0].mode = SPLINELAY_LAYER_MODE_LINE;
        layers[0].step = 500;
        layers[0].offset.y = 350;
        layers[0].ground = &ground;
        layers[1].fit = SPLINELAY_FIT_STRETCH;
        layers[1].offset.y = -320;
        require_ok(splinelay_spline_set_layers(street, layers.data(), 2, sizeof layers[0], &last_error));

        std::array<SplinelayProfilePoint, 2> profile{};
        for (SplinelayProfilePoint &point : profile) {
            splinelay_profile_point_init(&point, sizeof point);
        }
        profile[0].position.side = -300;
        profile[1].position.side = 300;
        SplinelayLoft loft;
        splinelay_loft_init(&loft, sizeof loft);
        loft.profile = profile.data();
        loft.profile_count = 2;
        loft.profile_stride = sizeof profile[0];
        require_ok(splinelay_spline_set_lofts(street, &loft, 1, sizeof loft, &last_error));

        SplinelayClearing clearing;
        splinelay_clearing_init(&clearing, sizeof clearing);
        clearing.width = clearing.generated_width = 800;
        require_ok(splinelay_spline_set_clearing(street, &clearing, &last_error));
    }

    Spline owner_;
    const SplinelayMesh *mesh_ = nullptr;
    SplinelayLevel *level_ = nullptr;
    std::vector<SplinelaySpline *> streets_;
};

// Streets of 50 m cross in pairs, on a grid of 80 m that is `side` pairs wide.
std::vector<SplinelayVec3> crossing_street(size_t index, size_t side, double bow) {
    const size_t column = index / 2 % side;
    const size_t row = index / 2 / side;
    const double x = 8000.0 * static_cast<double>(column);
    const double y = 8000.0 * static_cast<double>(row);
    if (index % 2 == 1) {
        return {{x - 2500, y, 0}, {x, y + bow, 0}, {x + 2500, y, 0}};
    }
    return {{x, y - 2500, 0}, {x + bow, y, 0}, {x, y + 2500, 0}};
}

size_t side_for(size_t streets) {
    return static_cast<size_t>(std::ceil(std::sqrt(static_cast<double>(streets) / 2)));
}

void add_grid(Town &town, size_t streets) {
    for (size_t i = 0; i < streets; ++i) {
        town.add(static_cast<int32_t>(i % 2), crossing_street(i, side_for(streets), 150));
    }
}

// The least time of a level's first rebuild, for each of its `count` splines.
Figures first_rebuild(uint32_t threads, size_t count, const std::function<void(Town &)> &fill) {
    Town town(threads);
    double least = INFINITY;
    for (int round = 0; round < 5; ++round) {
        town.clear();
        fill(town);
        least = std::fmin(least, time_of([&] { require(town.rebuild() == count, "a street is not built once"); }));
    }
    return {{"ns", least / static_cast<double>(count)}};
}

SplinelayLayer rigid_layer(Spline &spline) {
    const std::vector<Vertex> corners = {{{-100, -100, 2}, {0, 0, 1}, {0, 0}},
                                         {{100, -100, 2}, {0, 0, 1}, {1, 0}},
                                         {{100, 100, 2}, {0, 0, 1}, {1, 1}},
                                         {{-100, 100, 2}, {0, 0, 1}, {0, 1}}};
    SplinelayLayer layer;
    splinelay_layer_init(&layer, sizeof layer);
    layer.mesh = spline.add_mesh(corners, {0, 1, 2, 0, 2, 3});
    layer.mode = SPLINELAY_LAYER_MODE_LINE;
    return layer;
}

// A gently winding path with a point each 20 m, in two forms.
Paths winding_paths(size_t count) {
    Paths paths = {Points(count), Points(count)};
    for (size_t variant = 0; variant < 2; ++variant) {
        for (size_t i = 0; i < count; ++i) {
            SplinelayPoint &point = paths.at(variant)[i];
            const auto along = static_cast<double>(i);
            splinelay_point_init(&point, sizeof point);
            point.id = i + 1;
            point.position = {2000 * along, 1500 * std::sin(along * 0.3), static_cast<double>(variant)};
        }
    }
    return paths;
}

} // namespace

Figures town_build(uint32_t threads, size_t streets) {
    return first_rebuild(threads, streets, [&](Town &town) { add_grid(town, streets); });
}

Figures town_drag(uint32_t threads, size_t streets) {
    Town town(threads);
    add_grid(town, streets);
    town.rebuild();
    constexpr size_t drags = 50;
    const size_t dragged = streets / 2 | 1;
    const auto drag = [&] {
        for (size_t i = 0; i < drags; ++i) {
            town.move(dragged, crossing_street(dragged, side_for(streets), 200 + 10 * static_cast<double>(i)));
            require(town.rebuild() == 2, "a drag changes other than the street and the one that it cuts");
        }
    };
    return {{"ns", least_times(20, {drag})[0] / drags}};
}

Figures driveways(uint32_t threads, size_t count) {
    return first_rebuild(threads, count + 1, [&](Town &town) {
        std::vector<SplinelayVec3> road;
        const Paths paths = winding_paths(count + 2);
        for (const SplinelayPoint &point : paths[0]) {
            road.push_back(point.position);
        }
        town.add(0, road);
        for (size_t i = 1; i <= count; ++i) {
            town.add(1, {road[i], {road[i].x, road[i].y + 1500, 0}});
        }
    });
}

Figures hidden_ranges(uint32_t threads, size_t count) {
    Spline spline(threads);
    std::vector<SplinelayRange> ranges(count);
    for (size_t i = 0; i < count; ++i) {
        splinelay_range_init(&ranges[i], sizeof ranges[i]);
        ranges[i].begin = {SPLINELAY_STATION_KIND_POINT, 0, 300, i + 1, {0, 0, 0}};
        ranges[i].length = 500;
    }
    SplinelayLayer layer = rigid_layer(spline);
    layer.fit = SPLINELAY_FIT_AUTO;
    layer.hidden = ranges.data();
    layer.hidden_count = static_cast<uint32_t>(count);
    layer.hidden_stride = sizeof ranges[0];
    spline.set_layer(layer);
    const Paths paths = winding_paths(count + 1);
    return {{"ns", least_times(5, {full_rebuild(spline, paths)})[0] / static_cast<double>(count)}};
}

Figures stacked_layers(uint32_t threads, size_t count, size_t points) {
    Spline spline(threads);
    SplinelayGround ground;
    splinelay_ground_init(&ground, sizeof ground);
    ground.on = SPLINELAY_GROUND_ON_LAYERS;
    std::vector<SplinelayLayer> layers(count, rigid_layer(spline));
    for (size_t i = 1; i < count; ++i) {
        layers[i].ground = &ground;
    }
    require_ok(splinelay_spline_set_layers(spline.handle, layers.data(), static_cast<uint32_t>(count), sizeof layers[0],
                                           &last_error));
    const Paths paths = winding_paths(points);
    return {{"ns", least_times(5, {full_rebuild(spline, paths)})[0] / static_cast<double>(count * (points - 1))}};
}

Figures smooth_hull(uint32_t threads, size_t count) {
    // The points spiral evenly over a sphere, so each is a corner of the hull.
    std::vector<std::array<float, 3>> positions(count);
    for (size_t i = 0; i < count; ++i) {
        const double height = 1 - (2 * static_cast<double>(i) + 1) / static_cast<double>(count);
        const double radius = 100 * std::sqrt(1 - height * height);
        const double angle = 2.399963229728653 * static_cast<double>(i);
        positions[i] = {static_cast<float>(radius * std::cos(angle)), static_cast<float>(radius * std::sin(angle)),
                        static_cast<float>(100 * height)};
    }
    SplinelayMeshHull hull;
    splinelay_mesh_hull_init(&hull, sizeof hull);
    hull.positions = {positions[0].data(), sizeof positions[0]};
    hull.vertex_count = static_cast<uint32_t>(count);
    const SplinelayBounds bounds = {{-100, -100, -100}, {100, 100, 100}};
    SplinelayMeshDef def;
    splinelay_mesh_def_init(&def, sizeof def);
    def.bounds = &bounds;
    def.hulls = &hull;
    def.hull_count = 1;
    def.hull_stride = sizeof hull;
    Spline spline(threads);
    return {{"ns", least_times(3, {[&] { spline.add_mesh(def); }})[0] / static_cast<double>(count)}};
}
#endif
