// A whole level's splines, to and from the scene files that the command lays out.
#pragma once

#include "splinelay/host/level.h"
#include "splinelay/host/point_ids.h"
#include "splinelay/host/preset.h"

namespace splinelay::host {

// What a scene says of its ground, in centimetres and our axes. The engine reads the file that it names.
struct SceneGround : Defaulted<SplinelaySceneGround, splinelay_scene_ground_init> {
    std::string file;
    std::string node;
    std::string heightmap;
    std::string sample_type;
    std::string material;

    struct Terrain {
        TerrainGrid grid;
        std::vector<float> heights;
    };
    // Gives the terrain that the command makes of the heightmap, for Level::set_terrain(). `samples` are the file's,
    // row by row. They run from 0 for black to 1 for white if there is a height range and no `sample_unit`, and are
    // otherwise the file's own numbers. The result is empty unless they fill at least two rows of two.
    Terrain terrain(const WorldDef &world, uint32_t file_columns, const std::vector<float> &samples) const;

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&SceneGround::file, &Raw::file);
        visit(&SceneGround::node, &Raw::node);
        visit(&SceneGround::heightmap, &Raw::heightmap);
        visit(&SceneGround::sample_type, &Raw::sample_type);
        visit(&SceneGround::material, &Raw::material);
    }
};

struct SceneSpline {
    // Only its name, settings, points, zones, channels, overrides and attachments count. The mode and the priority here
    // win over the preset's, and each zone and channel replaces the preset's of its name.
    Input input;
    // This is the place of its style in SceneFile::presets. Without one it makes nothing.
    std::optional<size_t> preset;
    // These are the settings that only one engine has, each under "engine.NAME.KEY".
    Extras extras;

    // Restore these into the spline's actor before its first rebuild. Its sections and random draws depend on them.
    SavedPointIds point_ids() const;
};

struct ScenePreset {
    // No other preset of the scene may have this name.
    std::string name;
    Preset preset;
};

// Every path in it starts at the scene's folder.
struct SceneFile {
    std::vector<SceneSpline> splines;
    // What is turned off in them is listed, with the extra "enabled".
    std::vector<ScenePreset> presets;
    // A junction's `near_point` is in centimetres and our axes. A JunctionActor takes to_host() of it.
    Network network;
    std::optional<SceneGround> ground;
    // This has no style. It names the meshes and materials of the overrides and the junctions, and its extras have the
    // looks of all the scene's materials.
    Preset assets;
    // This is the text of the keys that only the command's report uses. Keep it for the next save.
    std::string carried;
    // These come from the splines' own steps, and from Dagor classes.
    std::vector<Warning> warnings;

    // `name` stands before the line in messages. See SplinelaySceneReadDef for the paths that `read_file` is given.
    // The splines' own steps drop their points onto the terrain of `level`.
    static SceneFile read(const World &world, std::string_view bytes, const std::string &name, Status &status,
                          const Preset::ReadInclude &read_file = nullptr, const Level &level = {});
    // Does the same with a level of the C ABI, whose own `trace` can answer for a ground that is a mesh.
    static SceneFile read(const World &world, std::string_view bytes, const std::string &name, Status &status,
                          const Preset::ReadInclude &read_file, const LevelHandle &level);
    // Whether a step found no ground. Give a level the scene's terrain, and read the scene again with that level.
    bool lacks_ground() const;
    // The text has the presets in it, and so links to none. An end on a spline that the scene lacks is written free.
    std::string write(const World &world, Status &status) const;

    // What a game builds: a whole input for each spline, and the settings of the junctions, with the engine's assets.
    struct Loaded {
        std::vector<Input> inputs;
        Network network;
    };
    // Asks for each asset once for each preset that uses it. The result is empty if a name gets no mesh.
    // Without a way to find materials or classes, they are all none.
    Loaded load(PresetAssets find, Status &status) const;
};

// Converts a position from centimetres and our axes to the host's, and back.
SplinelayVec3 to_host(const WorldDef &world, const SplinelayVec3 &ours);
SplinelayVec3 from_host(const WorldDef &world, const SplinelayVec3 &hosts);

} // namespace splinelay::host
