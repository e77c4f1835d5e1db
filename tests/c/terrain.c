// A road that follows and shapes a lent terrain.
#include <math.h>
#include <string.h>

#include "fixture.h"

enum { SIDE = 150, SAMPLES = SIDE * SIDE, MOST_TILES = 9 };

// The grid has cells of 1 m, and its middle sample is at the world's origin.
typedef struct Site {
    Fence fence;
    SplinelayLevel *level;
    float base[SAMPLES];
    int release_count;
    float heights[SAMPLES];
    uint8_t holes[SAMPLES];
    uint8_t weights[SAMPLES];
} Site;

static size_t sample_at(int x_metres, int y_metres) {
    return (size_t)(y_metres + SIDE / 2) * SIDE + (size_t)(x_metres + SIDE / 2);
}

static void read_base(void *user, const SplinelayTerrainWindow *window, float *heights, uint32_t stride) {
    const float *first = ((const Site *)user)->base + (size_t)window->row * SIDE + window->column;
    for (size_t row = 0; row < window->rows; row++)
        memcpy(heights + row * stride, first + row * SIDE, window->columns * sizeof *heights);
}

static void release_base(void *user) {
    ((Site *)user)->release_count++;
}

static SplinelayTerrainDef terrain_of(Site *site) {
    SplinelayTerrainDef def;
    INIT(terrain_def, def);
    def.columns = def.rows = SIDE;
    def.origin = (SplinelayVec3){-50.0 * SIDE, -50.0 * SIDE, 0};
    def.column_step.x = def.row_step.y = 100;
    def.read = read_base, def.release = release_base, def.user = site;
    return def;
}

static SplinelayTerrainBuffers whole_buffers(Site *site) {
    SplinelayTerrainBuffers buffers;
    INIT(terrain_buffers, buffers);
    buffers.window = (SplinelayTerrainWindow){0, 0, SIDE, SIDE};
    buffers.heights = site->heights, buffers.holes = site->holes, buffers.weights = site->weights;
    return buffers;
}

static SplinelayStatus shape(const Site *site, const SplinelayTerrainBuffers *buffers) {
    const char *const paint = "gravel";
    return splinelay_level_shape_terrain(site->level, buffers, 1, sizeof *buffers, &paint, 1, NULL, &error);
}

static uint32_t take_tile_count(Site *site, uint32_t capacity) {
    SplinelayTerrainWindow tiles[MOST_TILES];
    uint32_t count;
    OK(splinelay_level_take_dirty_tiles(site->level, tiles, capacity, &count, &error));
    return count;
}

static void set_base(Site *site, float height) {
    for (size_t i = 0; i < SAMPLES; i++)
        site->base[i] = height;
}

// The road crosses the whole grid along X, 3 m above the ground that it follows. Its banks are at 45 degrees.
static void check_embankment(Site *site) {
    SplinelayPaint paint;
    INIT(paint, paint);
    paint.name = "gravel";
    SplinelayEarthworks earthworks;
    INIT(earthworks, earthworks);
    earthworks.has_width = 1, earthworks.width = 800;
    earthworks.sink = 0, earthworks.fill_slope = 45, earthworks.reach = 1000;
    earthworks.paint = &paint, earthworks.paint_count = 1, earthworks.paint_stride = sizeof paint;
    SplinelayFollowGround follow;
    INIT(follow_ground, follow);
    follow.lift = 300;
    SplinelayLand land;
    INIT(land, land);
    land.terrain = &earthworks, land.follow_ground = &follow;
    OK(splinelay_spline_set_land(site->fence.spline, &land, &error));
    site->fence.points[0].position.x = -7500, site->fence.points[1].position.x = 7400;

    const SplinelayTerrainBuffers buffers = whole_buffers(site);
    for (int ground = -200; ground <= 100; ground += 300) {
        set_base(site, (float)ground);
        OK(splinelay_level_ground_changed(site->level, NULL, &error));
        CHECK(splinelay_spline_is_stale(site->fence.spline));
        SplinelayLayout *layout = fence_rebuild(&site->fence);
        // The banks may reach two rows of three tiles.
        CHECK(take_tile_count(site, 4) == 4);
        CHECK(take_tile_count(site, MOST_TILES) == 2);
        CHECK(take_tile_count(site, MOST_TILES) == 0);

        OK(shape(site, &buffers));
        const double half_bed = 400 + 100 * sqrt(2);
        CHECK(fabs(site->heights[sample_at(0, 0)] - (ground + 300.0)) < 0.01);
        CHECK(fabs(site->heights[sample_at(0, 7)] - (ground + 300 - (700 - half_bed))) < 0.01);
        CHECK(site->heights[sample_at(0, -9)] == ground);
        CHECK(site->weights[sample_at(0, 3)] == 255 && site->weights[sample_at(0, 9)] == 0);
        CHECK(memchr(site->holes, 1, SAMPLES) == NULL);

        SplinelayVolumes volumes;
        OK(splinelay_level_earthworks(site->level, layout, &volumes, &error));
        CHECK(volumes.cut == 0 && fabs(volumes.fill / (14900 * 300 * (2 * half_bed + 300)) - 1) < 0.02);
        splinelay_layout_free(layout);
    }

    // A window off the tiles' borders has the same bits, and needs no other buffer.
    float column[40];
    SplinelayTerrainBuffers narrow;
    INIT(terrain_buffers, narrow);
    narrow.window = (SplinelayTerrainWindow){SIDE / 2, SIDE / 2 - 20, 1, 40};
    narrow.heights = column;
    OK(shape(site, &narrow));
    for (int i = 0; i < 40; i++)
        CHECK(column[i] == site->heights[sample_at(0, i - 20)]);

    earthworks.cut_slope = 0;
    INVALID(splinelay_spline_set_land(site->fence.spline, &land, &error), "terrain.cut_slope");
    earthworks.cut_slope = 30, earthworks.hole_count = 1;
    CHECK(splinelay_spline_set_land(site->fence.spline, &land, &error) == SPLINELAY_STATUS_INVALID);
    CHECK(strstr(error.field, "terrain.holes") != NULL);
}

static void check_bad_terrains(Site *site) {
    const int released = site->release_count;
    SplinelayTerrainDef def = terrain_of(site);
    def.columns = 1;
    INVALID(splinelay_level_set_terrain(site->level, &def, &error), "def.columns");
    def = terrain_of(site), def.origin.z = NAN;
    INVALID(splinelay_level_set_terrain(site->level, &def, &error), "def.origin");
    def = terrain_of(site), def.column_step.z = 10;
    INVALID(splinelay_level_set_terrain(site->level, &def, &error), "def.column_step");
    def = terrain_of(site), def.row_step = def.column_step;
    INVALID(splinelay_level_set_terrain(site->level, &def, &error), "def.row_step");
    def = terrain_of(site), def.read = NULL;
    INVALID(splinelay_level_set_terrain(site->level, &def, &error), "def.read");
    def = terrain_of(site);
    INVALID(splinelay_level_set_terrain(NULL, &def, &error), "level");
    CHECK(site->release_count == released + 6);
    CHECK(take_tile_count(site, MOST_TILES) == 0);
}

static uint32_t always(void *user) {
    (void)user;
    return 1;
}

static void check_bad_calls(Site *site) {
    SplinelayTerrainBuffers buffers = whole_buffers(site);
    const SplinelayCancel cancel = {always, NULL};
    CHECK(splinelay_level_shape_terrain(site->level, &buffers, 1, sizeof buffers, NULL, 0, &cancel, &error) ==
          SPLINELAY_STATUS_CANCELLED);
    INVALID(splinelay_level_shape_terrain(site->level, &buffers, 1, sizeof buffers, NULL, 1, NULL, &error), "paints");
    INVALID(shape(site, NULL), "buffers");
    buffers.window.row = 1;
    INVALID(shape(site, &buffers), "buffers[0].window");
    buffers.window = (SplinelayTerrainWindow){UINT32_MAX, 0, 2, 1};
    INVALID(shape(site, &buffers), "buffers[0].window");

    uint32_t count;
    SplinelayVolumes volumes;
    INVALID(splinelay_level_take_dirty_tiles(site->level, NULL, 1, &count, &error), "tiles");
    INVALID(splinelay_level_take_dirty_tiles(site->level, NULL, 0, NULL, &error), "count");
    INVALID(splinelay_level_earthworks(site->level, NULL, &volumes, &error), "layout");
}

// A square corner is rounded at each rebuild, while the spline keeps its three points.
static void check_steps(SplinelaySpline *spline) {
    SplinelayPoint points[3];
    for (int i = 0; i < 3; i++) {
        INIT(point, points[i]);
        points[i].type = SPLINELAY_POINT_TYPE_LINEAR;
    }
    points[0].position.x = points[2].position.y = 5000;
    OK(splinelay_spline_set_points(spline, points, 3, sizeof points[0], &error));
    double radius = 2000;
    const SplinelayShapeStepSetting setting = {"radius", &radius, 1};
    SplinelayShapeStep step;
    INIT(shape_step, step);
    step.kind = "round", step.settings = &setting, step.setting_count = 1;
    for (uint32_t count = 2; count-- > 0;) {
        SplinelayLayout *layout;
        OK(splinelay_spline_set_steps(spline, &step, count, sizeof step, &error));
        OK(splinelay_spline_rebuild(spline, NULL, &layout, &error));
        CHECK(fabs(splinelay_layout_length(layout) - (10000 - count * (2 - acos(0)) * radius)) < 1);
        splinelay_layout_free(layout);
    }
    radius = NAN;
    INVALID(splinelay_spline_set_steps(spline, &step, 1, sizeof step, &error), "steps[0].radius");
    step.kind = "ellipse", step.setting_count = 0;
    INVALID(splinelay_spline_set_steps(spline, &step, 1, sizeof step, &error), "steps[0].kind");
}

void test_terrain(void) {
    static Site site;
    site.fence = fence_create(NULL);
    OK(splinelay_level_create(site.fence.world, NULL, &site.level, &error));
    OK(splinelay_spline_set_level(site.fence.spline, site.level, &error));
    const SplinelayTerrainBuffers buffers = whole_buffers(&site);
    INVALID(shape(&site, &buffers), "level");

    const SplinelayTerrainDef def = terrain_of(&site);
    OK(splinelay_level_set_terrain(site.level, &def, &error));
    check_embankment(&site);
    check_bad_terrains(&site);
    check_bad_calls(&site);

    // Without its land the road gives back the base, a hole of the host's included.
    site.base[sample_at(0, 0)] = NAN;
    OK(splinelay_spline_set_land(site.fence.spline, NULL, &error));
    splinelay_layout_free(fence_rebuild(&site.fence));
    CHECK(take_tile_count(&site, MOST_TILES) == 6);
    OK(shape(&site, &buffers));
    CHECK(add_bytes(1, site.heights, sizeof site.heights) == add_bytes(1, site.base, sizeof site.base));
    CHECK(site.holes[sample_at(0, 0)] == 1 && site.weights[sample_at(0, 3)] == 0);

    const int released = site.release_count;
    OK(splinelay_level_set_terrain(site.level, NULL, &error));
    CHECK(site.release_count == released + 1);
    check_steps(site.fence.spline);
    splinelay_level_free(site.level);
    fence_free(&site.fence);
}
