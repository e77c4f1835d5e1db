// Whole scenes, read, built and written through the host layer.
#include "stage.h"

#include "splinelay/host/scene_file.h"

namespace splinelay::host::test {
namespace {

constexpr const char *farm_scene = R"(traffic = "left"
junctions = [{ near = [1, 2, 3], material = "cobbles" }]
ground = { heightmap = "hill.png", size = [400, 200], height_range = [100, 900], cell_size = 100, origin = [7, 8, 9] }
[[splines]]
preset = "styles/fence.toml"
points = [[0, 0, 0], [1000, 0, 0], [2000, 500, 0]]
zones.gate = [{ from = 300, length = 400 }]
overrides = [{ layer = "panels", ordinal = 0, mesh = "post", materials = ["gold"] }]
[[splines]]
name = "spur"
points = [[0, 0, 0], [0, 900, 0]]
start_on = { spline = "spline_0", at = "50%" }
engine.godot.visible = "false"
)";

std::optional<std::string> read_fence(const std::string &path) {
    CHECK(path == "styles/fence.toml");
    return "layers = [{ name = 'panels', mesh = 'panel', mode = 'line', except = 'gate', random.offset.y = [0, 50] }]";
}

struct SceneStage : Stage {
    Status status;
    SceneFile scene = SceneFile::read(world, farm_scene, "farm.toml", status, read_fence);

    SceneStage() { REQUIRE_MESSAGE(status.ok(), status.message); }

    SceneFile::Loaded load(const SceneFile &file) {
        PresetAssets assets;
        assets.mesh = [&](const PresetMesh &named) { return strip(named.name == "post" ? 41 : 40, 200); };
        assets.material = [](const std::string &name) { return SplinelayHandle{name == "gold" ? 79U : 80U}; };
        SceneFile::Loaded loaded = file.load(assets, status);
        REQUIRE_MESSAGE(status.ok(), status.message);
        return loaded;
    }
};

} // namespace

TEST_CASE_FIXTURE(SceneStage, "a scene's splines get the engine's assets, and keep their points' ids in an actor") {
    const SceneFile::Loaded loaded = load(scene);
    REQUIRE(loaded.inputs.size() == 2);
    CHECK((loaded.network.traffic == SPLINELAY_TRAFFIC_LEFT && loaded.network.junctions.at(0).material == 80));
    CHECK(loaded.inputs[1].start_on.value_or(Attachment()).spline == loaded.inputs[0].name);
    CHECK(loaded.inputs[0].overrides.at(0).materials.at(0) == 79);
    actor->point_ids().restore(scene.splines[0].point_ids());
    REQUIRE(actor->rebuild(loaded.inputs[0]).ok());
    CHECK(actor->warnings().empty());
    CHECK(engine.count(Kind::instances) == 2);
    CHECK(actor->point_ids().saved().ids == scene.splines[0].point_ids().ids);
    CHECK(actor->point_ids().saved().next_id == 1);
    CHECK(engine.picture() == fresh_pictures(world, {loaded.inputs[0]}, engine.terrain).at(0));
}

TEST_CASE_FIXTURE(SceneStage, "a scene's materials are none if the engine has no way to find them") {
    PresetAssets assets;
    assets.mesh = [&](const PresetMesh & /*named*/) { return strip(40, 200); };
    CHECK(scene.load(assets, status).inputs.at(0).overrides.at(0).materials.at(0) == 0);
}

TEST_CASE_FIXTURE(SceneStage, "a step lacks its ground in a level without a terrain") {
    const char *text = "splines = [{ points = [[0, 0, 0], [900, 0, 0]], shape = { kind = 'ground' } }]";
    CHECK(SceneFile::read(world, text, "dropped.toml", status, nullptr, level).lacks_ground());
}

TEST_CASE_FIXTURE(SceneStage, "a written scene reads back to the same inputs, without its linked files") {
    const std::string text = scene.write(world, status);
    const SceneFile again = SceneFile::read(world, text, "copy.toml", status);
    REQUIRE_MESSAGE(status.ok(), status.message);
    CHECK(again.splines.at(1).extras == Extras{{"engine.godot.visible", "false"}});
    CHECK(again.ground.value_or(SceneGround()).heightmap == "hill.png");
    CHECK(fresh_pictures(world, {load(again).inputs.at(0)}, engine.terrain) ==
          fresh_pictures(world, {load(scene).inputs.at(0)}, engine.terrain));
    CHECK(again.write(world, status) == text);

    scene.assets = {};
    CHECK(scene.write(world, status).empty());
    CHECK(std::string(status.field) == "def.network");
}

TEST_CASE_FIXTURE(SceneStage, "a scene's heightmap becomes a terrain in the host's axes") {
    WorldDef godot;
    splinelay_world_def_set_convention(&godot, SPLINELAY_CONVENTION_GODOT, nullptr);
    const auto [grid, heights] = scene.ground.value_or(SceneGround()).terrain(godot, 3, {0, 0.5, 1, 0, 0, 0.25});
    CHECK((grid.columns == 5 && grid.rows == 3 && grid.column_step.x == 1 && grid.row_step.z == 1));
    CHECK((grid.origin.x == 0.07 && grid.origin.y == 1.09 && grid.origin.z == 0.08));
    CHECK(heights == std::vector<float>{0, 2, 4, 6, 8, 0, 0, 2, 3, 5, 0, 0, 0, 1, 2});
}

} // namespace splinelay::host::test
