// A spline actor in a fake engine, and the ingredients of its input.
#pragma once

#include "fake_engine.h"

#include <doctest/doctest.h>

#include <cmath>

namespace splinelay::host::test {

inline Point point_at(double x, double y = 0, double z = 0) {
    Point point;
    point.position = {x, y, z};
    return point;
}

inline std::vector<Point> wavy_points(size_t count, double gap) {
    std::vector<Point> points(count);
    for (size_t i = 0; i < count; ++i) {
        const auto at = static_cast<double>(i);
        points[i] = point_at(gap * at, 0.2 * gap * std::sin(0.7 * at), 0.05 * gap * std::sin(0.31 * at));
    }
    return points;
}

inline Range range_of(double begin, double length) {
    Range range;
    range.begin.value = begin;
    range.length = length;
    return range;
}

inline ActorRow row_of(SplinelayHandle actor_class, double step) {
    ActorRow row;
    row.actor_class = actor_class;
    row.step = step;
    return row;
}

struct Stage {
    World world;
    Level level;
    FakeEngine engine;
    std::unique_ptr<SplineActor> actor;
    Input input;

    explicit Stage(const WorldDef &def = {}) {
        Status status;
        world = World::create(def, status);
        REQUIRE(status.ok());
        level = Level::create(world, status);
        actor = std::make_unique<SplineActor>(world, engine);
        actor->set_level(level);
    }

    // Moves to the other's level, before any mesh is made.
    void join(const Stage &other) {
        world = other.world;
        level = other.level;
        reload();
    }

    // A strip of two triangles, each in a slot of its own.
    Mesh strip(SplinelayHandle handle, float length) const {
        const float corners[] = {0, -10, 0, length, -10, 0, 0, 10, 0, length, -10, 0, length, 10, 0, 0, 10, 0};
        MeshDef def;
        def.handle = handle;
        def.slots = {{"left", 101}, {"right", 102}};
        def.parts.resize(2);
        for (uint32_t slot = 0; slot < 2; ++slot) {
            def.parts[slot].slot = slot;
            def.parts[slot].vertex_count = 3;
            def.parts[slot].positions.data = &corners[size_t{9} * slot];
        }
        Status status;
        Mesh mesh = Mesh::create(world, def, status);
        REQUIRE_MESSAGE(status.ok(), status.message);
        return mesh;
    }

    Layer &add_layer(SplinelayLayerMode mode, float length, SplinelayRestart restart = SPLINELAY_RESTART_NEVER) {
        Layer &layer = input.layers.emplace_back();
        layer.mode = mode;
        layer.restart = restart;
        layer.mesh = strip(static_cast<SplinelayHandle>(length), length);
        return layer;
    }

    Loft &add_loft(double width) {
        Loft &loft = input.lofts.emplace_back();
        loft.profile.resize(2);
        loft.profile[0].position.side = -width / 2;
        loft.profile[1].position.side = width / 2;
        return loft;
    }

    // One of each kind of component.
    void add_street(size_t point_count) {
        input.points = wavy_points(point_count, 2000);
        add_layer(SPLINELAY_LAYER_MODE_LINE, 200, SPLINELAY_RESTART_POINT);
        add_layer(SPLINELAY_LAYER_MODE_CURVE, 500, SPLINELAY_RESTART_POINT);
        input.actor_rows = {row_of(7, 900)};
        input.actor_rows[0].restart = SPLINELAY_RESTART_POINT;
    }

    // Returns the calls that it took.
    Calls rebuild() {
        engine.calls = {};
        const Status &status = actor->rebuild(input);
        REQUIRE_MESSAGE(status.ok(), status.message);
        return engine.calls;
    }

    // As after a load: only the components and the saved ids are left.
    void reload() {
        const SavedPointIds saved = actor->point_ids().saved();
        actor = std::make_unique<SplineActor>(world, engine);
        actor->set_level(level);
        actor->point_ids().restore(saved);
    }

    Input input_with_ids() const {
        Input with_ids = input;
        for (size_t i = 0; i < with_ids.points.size(); ++i) {
            with_ids.points[i].id = actor->point_ids().saved().ids.at(i);
        }
        return with_ids;
    }

    bool shows_fresh_build() const {
        return engine.picture() == fresh_pictures(world, {input_with_ids()}, engine.terrain)[0];
    }
};

// Two spline actors in one level: a street along X, and a road that crosses it at x = 3,000.
struct Crossing {
    Stage street;
    Stage road;

    Crossing() {
        road.join(street);
        street.add_street(5);
        road.input.points = {point_at(3000, -4000), point_at(3000, 4000)};
        road.input.settings.priority = 1;
        road.input.clearing.emplace().generated_width = 1500;
        road.input.clearing->width = 600;
        road.add_layer(SPLINELAY_LAYER_MODE_CURVE, 400);
    }

    // Returns how many rebuilds it took.
    size_t settle() {
        size_t count = 0;
        street.level.settle([&](SplineActor &stale) {
            ++count;
            stale.rebuild(&stale == street.actor.get() ? street.input : road.input);
        });
        return count;
    }

    bool shows_fresh_build() const {
        return std::vector{street.engine.picture(), road.engine.picture()} ==
               fresh_pictures(street.world, {street.input_with_ids(), road.input_with_ids()}, street.engine.terrain);
    }
};

} // namespace splinelay::host::test
