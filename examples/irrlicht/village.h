// Loads a scene file into Irrlicht, and keeps it up to date as its points move.
#pragma once

#include "ground.h"

#include <splinelay/host/junction_actor.h>
#include <splinelay/host/spline_actor.h>

#include <deque>
#include <fstream>
#include <sstream>

inline std::optional<std::string> read_file(const std::string &path) {
    const std::ifstream file(path, std::ios::binary);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return file ? std::optional(bytes.str()) : std::nullopt;
}

// One spline of the scene. Its actor decides which nodes to change, and its adapter changes them.
struct Spline {
    Spline(scene::ISceneManager &scene, const host::World &world, Assets &assets, const host::Input &input)
        : root(*scene.addDummyTransformationSceneNode()), points(input.points), adapter(root, assets),
          actor(world, adapter) {
        root.setName(input.name.c_str());
        root.getRelativeTransformationMatrix() = to_irrlicht(input.settings.transform);
    }

    scene::IDummyTransformationSceneNode &root;
    std::vector<host::Point> points;
    Adapter adapter;
    host::SplineActor actor;
};

class Village {
public:
    Kit kit;
    host::Level level;
    std::optional<Ground> ground;
    // Actors cannot be moved, and a deque never moves its items.
    std::deque<Spline> splines;
    std::deque<host::JunctionActor> junctions;

    // `folder` ends in a slash.
    Village(scene::ISceneManager &scene, const std::string &folder, const std::string &name) : kit(scene, folder) {
        host::Status status;
        host::WorldDef def;
        splinelay_world_def_set_convention(&def, SPLINELAY_CONVENTION_UNITY, nullptr);
        const host::World world = host::World::create(def, status);
        check(status);
        level = host::Level::create(world, status);
        check(status);

        // Splinelay opens no file. It asks for each preset that the scene links to, and then for each asset.
        const auto read_linked = [&](const std::string &path) { return read_file(folder + path); };
        const std::optional<std::string> text = read_linked(name);
        if (!text) {
            throw std::runtime_error("cannot read " + folder + name);
        }
        const host::SceneFile file = host::SceneFile::read(world, *text, name, status, read_linked);
        check(status);
        host::PresetAssets find;
        find.mesh = [&](const host::PresetMesh &named) { return kit.mesh(world, named); };
        find.material = [&](const std::string &material) { return kit.material(material); };
        const host::SceneFile::Loaded loaded = file.load(find, status);
        check(status);

        // The terrain must be there before the roads that follow it.
        if (!file.ground) {
            throw std::runtime_error(name + " has no ground, and this example needs a heightmap");
        }
        const host::SceneGround::Terrain base = read_terrain(world, *file.ground, folder);
        check(level.set_terrain(base.grid, base.heights));
        ground.emplace(scene, base, kit.assets.materials[kit.material(file.ground->material)]);

        check(level.set_traffic(loaded.network.traffic));
        for (const host::Junction &junction : loaded.network.junctions) {
            check(junctions.emplace_back().set(level, host::to_host(def, junction.near_point), junction));
        }
        for (size_t i = 0; i < loaded.inputs.size(); ++i) {
            host::SplineActor &actor = splines.emplace_back(scene, world, kit.assets, loaded.inputs[i]).actor;
            actor.set_level(level);
            // A spline's sections and random draws depend on its points' ids, so the actor takes the file's.
            actor.point_ids().restore(file.splines[i].point_ids());
            check(actor.rebuild(loaded.inputs[i]));
        }
        settle();
    }

    // `position` is local to the spline. If the edit is refused, the log says why, and the last good result stays.
    void move_point(Spline &spline, size_t index, const core::vector3df &position) {
        spline.points[index].position = {position.X, position.Y, position.Z};
        spline.actor.edit_points(index, 1, {spline.points[index]});
        settle();
    }

private:
    // A road that moves changes its junctions, the fills beside it and the ground under it.
    void settle() {
        // An edit of no points rebuilds an actor from its last input.
        level.settle([](host::SplineActor &stale) { stale.edit_points(0, 0, {}); });
        host::Status status;
        ground->apply(level.take_terrain_update(status));
        check(status);
    }
};
