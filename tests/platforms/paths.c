// The paths that each style is laid along.
#include "stage.h"

enum {
    CURVE = SPLINELAY_POINT_TYPE_CURVE,
    SMOOTH = SPLINELAY_POINT_TYPE_SMOOTH,
    LINEAR = SPLINELAY_POINT_TYPE_LINEAR,
    JUMP = SPLINELAY_POINT_TYPE_CONSTANT,
};

// Forward, right, up, and the type of point.
typedef int Row[4];

static Path path_through(const Stage *stage, const Row *rows, uint32_t count) {
    Path path;
    INIT(spline_settings, path.settings);
    path.count = count;
    CHECK(count <= COUNT(path.points));
    for (uint32_t i = 0; i < count; ++i) {
        INIT(point, path.points[i]);
        path.points[i].id = i + 1;
        path.points[i].position = stage_place(stage, rows[i][0], rows[i][1], rows[i][2]);
        path.points[i].type = (SplinelayPointType)rows[i][3];
    }
    return path;
}

static Path winding(const Stage *stage) {
    static const Row ROWS[] = {
        {0, 0, 0, CURVE},          {913, 371, 83, CURVE},     {1790, -405, 211, SMOOTH}, {2101, -377, 190, SMOOTH},
        {3307, 903, -61, LINEAR},  {3911, 1289, 17, LINEAR},  {3719, 2203, 97, JUMP},    {4201, 2411, 40, CURVE},
        {5303, 1997, -113, CURVE}, {27011, 3301, 307, CURVE},
    };
    Path path = path_through(stage, ROWS, COUNT(ROWS));
    path.settings.seed = 0xfedcba9876543210U;
    path.settings.transform.position = stage_place(stage, 5000001, -3000007, 30);
    path.settings.transform.rotation =
        stage->is_unreal ? (SplinelayQuat){0, 0, 0.6, 0.8} : (SplinelayQuat){0, 0.6, 0, 0.8};
    path.points[1].roll = 17.3;
    path.points[2].roll = -41.9;
    path.points[2].scale = (SplinelayVec3){1.1, 1.7, 0.6};
    path.points[3].up = stage_place(stage, 10, 30, 90);
    path.points[7].has_leave = 1;
    path.points[7].leave = stage_place(stage, 1500, 700, -90);
    path.points[8].has_arrive = path.points[8].has_leave = 1;
    path.points[8].arrive = stage_place(stage, 900, -800, 0);
    path.points[8].leave = stage_place(stage, 9000, 1000, 500);
    return path;
}

static Path ring(const Stage *stage) {
    static const Row ROWS[] = {
        {1103, 0, 0, CURVE},    {409, 907, 151, CURVE},   {-701, 811, -37, CURVE},
        {-997, -303, 5, CURVE}, {-101, -503, 260, CURVE}, {601, -1009, 43, CURVE},
    };
    Path path = path_through(stage, ROWS, COUNT(ROWS));
    path.settings.closed = 1;
    path.settings.distance = SPLINELAY_DISTANCE_MODE_UNREAL;
    path.settings.orientation = SPLINELAY_ORIENTATION_TRANSPORT;
    path.settings.distance_scale = (SplinelayVec3){1.3, 0.9, 1.1};
    path.settings.transform.scale = (SplinelayVec3){-1.3, 0.9, 1.1};
    path.points[4].roll = 200;
    // An id that is made from the position.
    path.points[5].id = 0;
    return path;
}

static Path square(const Stage *stage) {
    static const Row ROWS[] = {
        {0, 0, 0, LINEAR},  {-1000, 0, 0, LINEAR},  {-1000, -800, 0, LINEAR}, {0, -800, 0, LINEAR},
        {0, 800, 0, CURVE}, {1400, 800, 0, LINEAR}, {1400, 0, 0, LINEAR},
    };
    Path path = path_through(stage, ROWS, COUNT(ROWS));
    path.points[1].position.y = path.points[1].position.z = path.points[3].position.x = -0.0;
    path.points[2].roll = -0.0;
    return path;
}

static Path awkward(const Stage *stage) {
    static const Row ROWS[] = {
        {0, 0, 0, CURVE},     {800, 0, 0, CURVE},     {1200, 0, 400, CURVE},    {800, 0, 800, CURVE},
        {400, 0, 400, CURVE}, {900, 0, 0, CURVE},     {2000, 0, 0, CURVE},      {1500, 0, 0, CURVE},
        {1500, 0, 0, LINEAR}, {1500, 0, 600, LINEAR}, {1560, 700, 600, LINEAR}, {1590, 100, 600, LINEAR},
    };
    return path_through(stage, ROWS, COUNT(ROWS));
}

Path path_of(const Stage *stage, PathKind kind) {
    static Path (*const MAKERS[PATH_KIND_COUNT])(const Stage *) = {winding, ring, square, awkward};
    heading("path", kind);
    return MAKERS[kind](stage);
}
