// Whole scenes, read from bytes, loaded into a level and written again; the ready-made axes; the log and the profiler.
#include <math.h>
#include <string.h>

#include "fixture.h"

static const char SCENE[] = "traffic = 'left'\n"
                            "[ground]\nheightmap = 'hill.r16'\nsize = '80m'\nheight_range = [0, '9m']\n"
                            "[[splines]]\nname = 'north'\npreset = 'styles/fence.toml'\n"
                            "transform = { position = ['1m', '2m', '3m'], rotation.yaw = 90 }\n"
                            "points = [[0, 0, 0], ['10m', 0, 0]]\n"
                            "zones.gate = [{ from = '3m', length = '2m' }]\n"
                            "overrides = [{ layer = 'posts', ordinal = 0, materials = ['gold'] }]\n"
                            "[[splines]]\npreset = 'styles/fence.toml'\npoints = [[0, 0, 0], ['9m', 0, 0]]\n"
                            "shape = { kind = 'ground' }\n";
static const char FENCE[] = "meshes.post = { file = '../meshes/kit.glb', scale = 2 }\n"
                            "layers = [{ name = 'posts', mesh = 'post', mode = 'line', step = '2m', except = 'gate' }]";

static uint32_t read_file(void *user, const char *path, const void **bytes, size_t *byte_count) {
    (void)user;
    *bytes = FENCE;
    *byte_count = strlen(FENCE);
    return strcmp(path, "styles/fence.toml") == 0;
}

typedef struct {
    const SplinelayMesh *mesh;
    int questions;
} Library;

static const SplinelayMesh *find_mesh(void *user, const SplinelayPresetMesh *named) {
    Library *library = user;
    library->questions++;
    CHECK(strcmp(named->name, "post") == 0 && strcmp(named->file, "meshes/kit.glb") == 0 && named->scale.x == 2);
    return library->mesh;
}

static SplinelayHandle find_material(void *user, const char *name) {
    (void)user;
    return strcmp(name, "gold") == 0 ? 79 : 0;
}

static SplinelayScene *read_scene(const SplinelayWorld *world, const SplinelayLevel *level) {
    SplinelayScene *scene = NULL;
    SplinelaySceneReadDef how;
    INIT(scene_read_def, how);
    how.name = "levels/farm.toml";
    INVALID(splinelay_scene_read(world, SCENE, strlen(SCENE), &how, &scene, &error), "");
    CHECK(strstr(error.message, "levels/farm.toml:8: splines[0].preset: styles/fence.toml: ") == error.message);
    how.read_file = read_file;
    how.level = level;
    OK(splinelay_scene_read(world, SCENE, strlen(SCENE), &how, &scene, &error));
    return scene;
}

// Returns the height of the second spline's end.
static double check_loaded(const Fence *fence, const SplinelayScene *scene) {
    SplinelayLevel *level = NULL;
    SplinelaySpline *splines[2] = {NULL, NULL};
    Library library = {NULL, 0};
    SplinelaySceneAssets assets;
    INIT(scene_assets, assets);
    assets.find_mesh = find_mesh;
    assets.find_material = find_material;
    assets.user = &library;
    OK(splinelay_level_create(fence->world, NULL, &level, &error));
    INVALID(splinelay_scene_load(scene, level, &assets, splines, 1, &error), "count");
    INVALID(splinelay_scene_load(scene, level, &assets, splines, 2, &error), "assets.find_mesh");
    library = (Library){fence->mesh, 0};
    OK(splinelay_scene_load(scene, level, &assets, splines, 2, &error));
    CHECK(library.questions == 1);

    SplinelayLevelChanges *changes = NULL;
    double height = 0;
    OK(splinelay_level_rebuild(level, NULL, &changes, &error));
    CHECK(splinelay_level_changes_count(changes) == 2);
    for (uint32_t i = 0; i < 2; i++) {
        SplinelayLevelChange change;
        SplinelayTransform end;
        uint32_t pieces = 0;
        uint32_t golden = 0;
        OK(splinelay_level_changes_get(changes, i, &change, sizeof change, &error));
        CHECK(change.spline == splines[change.user_handle] && splinelay_layout_warning_count(change.layout) == 0);
        for (uint32_t g = 0; g < splinelay_layout_group_count(change.layout); g++) {
            SplinelayGroup group;
            OK(splinelay_layout_group(change.layout, g, &group, sizeof group, &error));
            pieces += group.piece_count;
            golden += group.materials[0] == 79 ? group.piece_count : 0;
        }
        // The first has posts at 0 and 2 m, and after its gate at 5, 7 and 9 m. The second has one every 2 m.
        CHECK(pieces == 5 && golden == (change.user_handle == 0));
        OK(splinelay_layout_transform_at(change.layout, 1e6, &end, &error));
        height += end.position.z;
    }
    splinelay_level_changes_free(changes);
    splinelay_spline_free(splines[0]);
    splinelay_spline_free(splines[1]);
    splinelay_level_free(level);
    return height;
}

static void test_steps_on_the_ground(void) {
    Fence fence = fence_create(NULL);
    SplinelayLevel *hills = hilly_level(fence.world);
    SplinelayScene *scene = read_scene(fence.world, hills);
    CHECK(splinelay_scene_warning_count(scene) == 0 && fabs(check_loaded(&fence, scene) - 30 * sin(3)) < 1e-6);
    splinelay_scene_free(scene);
    splinelay_level_free(hills);
    fence_free(&fence);
}

static void test_round_trip_in_unity_axes(void) {
    SplinelayWorldDef world;
    INIT(world_def, world);
    world.memory_budget = 1 << 24;
    INVALID(splinelay_world_def_set_convention(&world, 4, &error), "convention");
    OK(splinelay_world_def_set_convention(&world, SPLINELAY_CONVENTION_UNITY, &error));
    CHECK(world.size == sizeof world && world.memory_budget == 1 << 24 && world.forward == SPLINELAY_AXIS_Z);
    Fence fence = fence_create(&world);
    SplinelayScene *scene = read_scene(fence.world, NULL);
    SplinelayWarning warning;
    OK(splinelay_scene_warning(scene, 0, &warning, sizeof warning, &error));
    CHECK(strcmp(warning.code, "no_ground") == 0 && strstr(warning.message, "levels/farm.toml:16:"));

    SplinelaySceneDef def;
    OK(splinelay_scene_def(scene, &def, sizeof def, &error));
    CHECK(def.spline_count == 2 && def.preset_count == 1 && strcmp(def.presets->name, "fence") == 0);
    CHECK(def.network->traffic == SPLINELAY_TRAFFIC_LEFT && def.ground->extent[1] == 8000);
    const SplinelayVec3 place = def.splines->settings->transform.position;
    CHECK(place.x == 2 && place.y == 3 && place.z == 1 && def.splines->points[1].position.z == 10);
    CHECK(def.splines->points[0].id != 0 && def.splines->zone_count == 1 && strcmp(def.splines[1].name, "") == 0);

    SplinelayScene *made = NULL;
    SplinelayScene *again = NULL;
    const char *texts[2] = {NULL, NULL};
    OK(splinelay_scene_create(fence.world, &def, &made, &error));
    OK(splinelay_scene_text(made, &texts[0], &error));
    OK(splinelay_scene_text(scene, &texts[1], &error));
    CHECK(strcmp(texts[0], texts[1]) == 0 &&
          strstr(texts[0], "{ position = [100, 200, 300], rotation = { yaw = 90 } }"));
    OK(splinelay_scene_read(fence.world, texts[0], strlen(texts[0]), NULL, &again, &error));
    check_loaded(&fence, again);

    def.assets = NULL;
    INVALID(splinelay_scene_create(fence.world, &def, &made, &error), "def.splines[0].overrides");
    def.preset_count = 0;
    INVALID(splinelay_scene_create(fence.world, &def, &made, &error), "def.splines[0].preset");
    splinelay_scene_free(again);
    splinelay_scene_free(made);
    splinelay_scene_free(scene);
    fence_free(&fence);
}

typedef struct {
    int lines[2];
    SplinelayHandle spline;
    int depth;
    char scopes[256];
} Heard;

static void hear(void *user, SplinelayLogLevel level, SplinelayHandle spline, const char *text) {
    Heard *heard = user;
    heard->lines[level] += strlen(text) > 0;
    heard->spline = spline;
}

static void begin_scope(void *user, const char *name) {
    Heard *heard = user;
    heard->depth++;
    strncat(heard->scopes, name, sizeof heard->scopes - strlen(heard->scopes) - 1);
}

static void end_scope(void *user) {
    Heard *heard = user;
    heard->depth--;
    strncat(heard->scopes, ";", sizeof heard->scopes - strlen(heard->scopes) - 1);
}

static void test_hooks(void) {
    Fence fence = fence_create(NULL);
    Heard heard = {{0, 0}, 0, 0, ""};
    SplinelayHooks hooks;
    INIT(hooks, hooks);
    hooks.log = hear;
    hooks.begin_scope = begin_scope;
    hooks.end_scope = end_scope;
    hooks.user = &heard;
    OK(splinelay_set_hooks(&hooks, &error));
    OK(splinelay_spline_set_user_handle(fence.spline, 12, &error));
    fence.layer.twist = 1;
    splinelay_layout_free(fence_rebuild(&fence));
    CHECK(strcmp(heard.scopes, "splinelay_spline_rebuildpath;features;;") == 0);
    // The warning that a rigid layer ignores its twist is logged once, and not at each drag.
    fence.points[1].position.x += 50;
    splinelay_layout_free(fence_rebuild(&fence));
    CHECK(heard.lines[SPLINELAY_LOG_LEVEL_WARNING] == 1 && heard.spline == 12 && heard.depth == 0);
    CHECK(splinelay_spline_rebuild(NULL, NULL, NULL, NULL) == SPLINELAY_STATUS_INVALID);
    OK(splinelay_set_hooks(NULL, &error));
    CHECK(splinelay_spline_rebuild(NULL, NULL, NULL, NULL) == SPLINELAY_STATUS_INVALID);
    CHECK(heard.lines[SPLINELAY_LOG_LEVEL_ERROR] == 1);
    fence_free(&fence);
}

void test_scenes(void) {
    test_steps_on_the_ground();
    test_round_trip_in_unity_axes();
    test_hooks();
}
