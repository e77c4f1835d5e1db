// Splinelay lays meshes along splines. SPDX-License-Identifier: MIT OR Apache-2.0
//
// Make a world, its meshes and a spline. Give the spline points and layers, rebuild it, and read the layout.
//
// Topics   Objects; Basics; Worlds; Meshes; Ranges, zones and channels; Layers and actor rows;
//          Lofts; Splines; Levels; Layouts; Queries for each frame;
//          Geometry; Collision and rays; Far billboards; Shapes; Presets;
//          Patches and maps.
//
// These conventions hold throughout:
//
// Units    Points, meshes, results and queries are in the host's axes and units (SplinelayWorldDef). Style settings
//          (layers, lofts, actor rows, zones, channels, overrides, clearing, a mesh's scale and forward axis) are
//          always in centimetres, with X forward, Y right and Z up, so that a preset means the same in every engine.
//          Angles are degrees unless they say otherwise.
// Names    A Def is what an object is made from. An enum is a uint32_t, and each of its values starts with the type's
//          name in capitals. A flag is a uint32_t, true unless zero. An `index` is a place in a list, from 0; an `id`
//          outlives a change of order.
// Inputs   A struct that starts with `size` may grow at its end. Fill it with its _init function, which sets the size
//          and the defaults; a default that is not stated is zero. A shorter struct from an earlier release works, and
//          so does a longer one whose tail is zero. An array of them has a count and a stride in bytes. Other arrays
//          are packed unless they have a stride, and a null one needs a count of zero. Strings are UTF-8 and may be
//          null. Everything is copied during the call.
// Outputs  A struct that we fill may grow at its end too, so it comes with its sizeof as `size`. A shorter one from an
//          earlier release gets the fields that it has, and a longer one gets zeros after ours. Pointers inside it live
//          as long as the object that was asked.
// Growth   A program built with this header links and runs with every later release. A struct marked Frozen never
//          changes. A field named `reserved` or `reserved_word` stands where a compiler would pad: no release reads
//          it, and we write zero. Enums may gain values. You meet a new one as a status, a warning's source or a
//          parameter's unit or form, and elsewhere only if your input or a file asked for it.
// Errors   A call that can fail returns a status, and fills `error` if it fails and `error` is not null. A failed
//          call changes nothing of ours; a buffer that it was lent is then undefined. A call that returns a plain
//          value returns zero for a null object.
// Owners   Free each object that a call hands you, once, with its _free function and in any order: what needs another
//          object keeps it alive. Freeing null is fine.
// Threads  Use an immutable object, a level or a map from any threads at once. A spline takes one changing call at a
//          time, and answers a second with SPLINELAY_STATUS_BUSY. Callbacks run with no lock held, and must not throw.
//          There is no thread-local state.
// Bits     Within one version, results are identical on every platform, thread count and SIMD level.

#ifndef SPLINELAY_H
#define SPLINELAY_H

// Made by cbindgen from rust/ffi. To renew it: SPLINELAY_UPDATE=1 cargo test -p splinelay-ffi --test header

#include <stddef.h>
#include <stdint.h>

#define SPLINELAY_VERSION "0.1.0"
#define SPLINELAY_VERSION_MAJOR 0
#define SPLINELAY_VERSION_MINOR 1
#define SPLINELAY_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

// ---- Objects --------------------------------------------------------------------------------------------------------

// The immutable axes, units, budget and threads that meshes and splines share.
typedef struct SplinelayWorld SplinelayWorld;

// An immutable copy of one of the host's meshes.
typedef struct SplinelayMesh SplinelayMesh;

// Points and settings, and what a rebuild needs to do only the work that changed.
typedef struct SplinelaySpline SplinelaySpline;

// Splines that share a ground, open gaps in each other and land on each other. Use it from any threads at once.
typedef struct SplinelayLevel SplinelayLevel;

// The immutable result of one rebuild, local to its spline. It shares what did not change with the one before.
typedef struct SplinelayLayout SplinelayLayout;

// An immutable plan of a layout's triangles. It holds no vertices, and keeps its layout alive.
typedef struct SplinelayGeometry SplinelayGeometry;

// An immutable list of hulls.
typedef struct SplinelayHulls SplinelayHulls;

// All that rays can hit of some layouts. It is immutable, and does not need the layouts to stay alive.
typedef struct SplinelayRayTarget SplinelayRayTarget;

// An immutable picture of meshes, seen from the side.
typedef struct SplinelayAtlas SplinelayAtlas;

// An immutable plan of the billboards in each cell. It holds no vertices, and keeps its layouts and atlas alive.
typedef struct SplinelayFarCells SplinelayFarCells;

// An immutable spline without a style: points, closedness and a transform. Each operation makes a new one, which a
// host can preview, and then give to its spline as one undo step.
typedef struct SplinelayShape SplinelayShape;

// The immutable splines in a text that was copied out of Unreal's editor.
typedef struct SplinelayClipboard SplinelayClipboard;

// An immutable preset, both as settings and as the TOML text that scene files link to.
typedef struct SplinelayPreset SplinelayPreset;

// The immutable triangles of some patches.
typedef struct SplinelayTessellation SplinelayTessellation;

// A .map file of the Quake family, and the colours painted on its patches. Any thread may use it.
typedef struct SplinelayMap SplinelayMap;

// ---- Basics ---------------------------------------------------------------------------------------------------------

typedef uint32_t SplinelayStatus;
#define SPLINELAY_STATUS_OK 0
// A null pointer, an impossible size, an unknown enum value, NaN or a number out of range.
#define SPLINELAY_STATUS_INVALID 1
// The result would be above the world's memory budget. Nothing large was allocated.
#define SPLINELAY_STATUS_OVER_BUDGET 2
#define SPLINELAY_STATUS_OUT_OF_MEMORY 3
#define SPLINELAY_STATUS_CANCELLED 4
// Another call is changing the same object.
#define SPLINELAY_STATUS_BUSY 5
// A bug in Splinelay. Please report the message.
#define SPLINELAY_STATUS_INTERNAL 6

// Why a call failed. Frozen; it needs no initialising.
typedef struct SplinelayError {
    SplinelayStatus status;
    // The argument at fault, or the setting by its key in scene files, such as `layers[2].spacing`. It may be empty.
    char field[124];
    // A sentence for people, which starts with the field.
    char message[384];
} SplinelayError;

// The version of the library that is linked, such as "1.2.0". SPLINELAY_VERSION is that of this header.
const char *splinelay_version(void);

// Which list something is from: what made a piece or a chunk, or what a warning is about.
typedef uint32_t SplinelaySource;
#define SPLINELAY_SOURCE_LAYER 0
#define SPLINELAY_SOURCE_ACTOR_ROW 1
#define SPLINELAY_SOURCE_LOFT 2
// The spline as a whole.
#define SPLINELAY_SOURCE_SPLINE 3
#define SPLINELAY_SOURCE_ZONE 4
#define SPLINELAY_SOURCE_CHANNEL 5
#define SPLINELAY_SOURCE_OVERRIDE 6
#define SPLINELAY_SOURCE_SHAPE_STEP 7
// One of a mesh's hulls.
#define SPLINELAY_SOURCE_HULL 8
// A text that was read. The message starts with its name and line.
#define SPLINELAY_SOURCE_TEXT 9

// Something that the designer should know. The result is still valid.
typedef struct SplinelayWarning {
    SplinelaySource source;
    // The source's place in its list; zero for the spline and a text.
    uint32_t source_index;
    // A fixed word, such as "step_too_small". Later releases may add more.
    const char *code;
    // A sentence for people.
    const char *message;
} SplinelayWarning;

// Stands for zero itself in a setting whose zero means none, such as `hill_tolerance`, `snap_limit` or `slope_above`.
// A preset gives it where its text has 0.
#define SPLINELAY_REAL_ZERO 1e-30

// Frozen.
typedef struct SplinelayVec3 {
    double x;
    double y;
    double z;
} SplinelayVec3;

// A unit quaternion. Frozen.
typedef struct SplinelayQuat {
    double x;
    double y;
    double z;
    double w;
} SplinelayQuat;

// Scales, then rotates, then moves. Frozen.
typedef struct SplinelayTransform {
    SplinelayVec3 position;
    SplinelayQuat rotation;
    SplinelayVec3 scale;
} SplinelayTransform;

// Frozen.
typedef struct SplinelayBounds {
    SplinelayVec3 min;
    SplinelayVec3 max;
} SplinelayBounds;

// ---- Worlds ---------------------------------------------------------------------------------------------------------

typedef uint32_t SplinelayAxis;
#define SPLINELAY_AXIS_X 0
#define SPLINELAY_AXIS_Y 1
#define SPLINELAY_AXIS_Z 2
#define SPLINELAY_AXIS_NEGATIVE_X 3
#define SPLINELAY_AXIS_NEGATIVE_Y 4
#define SPLINELAY_AXIS_NEGATIVE_Z 5

// The order of a triangle's corners, seen from its front.
typedef uint32_t SplinelayWinding;
#define SPLINELAY_WINDING_CLOCKWISE 0
#define SPLINELAY_WINDING_COUNTER_CLOCKWISE 1

typedef uint32_t SplinelaySimd;
// The widest that this processor has: AVX2, SSE2 or NEON.
#define SPLINELAY_SIMD_BEST 0
// What every processor of the platform has: SSE2 or NEON.
#define SPLINELAY_SIMD_BASELINE 1
#define SPLINELAY_SIMD_SCALAR 2

// As a thread_count: one thread for each core.
#define SPLINELAY_THREADS_ALL 4294967295u

// A material, class or other asset that the host resolves. Zero is none.
typedef uint64_t SplinelayHandle;

// One piece of work for the host's threads.
typedef void (*SplinelayJob)(void *context, uint32_t index);

// Calls `job(context, i)` once for each i below `count`, in any order and on any threads, and then returns.
typedef void (*SplinelayParallelFor)(void *user, uint32_t count, SplinelayJob job, void *context);

// The host's axes, units and threads.
typedef struct SplinelayWorldDef {
    uint32_t size;
    // The host's axis that is our X. Default X.
    SplinelayAxis forward;
    // The host's axis that is our Y. Default Y; Z for Godot and glTF.
    SplinelayAxis right;
    // The host's axis that is our Z. Default Z; Y for Godot and glTF.
    SplinelayAxis up;
    // Default 1; 100 for metres.
    double centimetres_per_unit;
    // Default clockwise, as in Godot; counter-clockwise for glTF.
    SplinelayWinding winding;
    // Default best.
    SplinelaySimd simd;
    // The most bytes that one spline's layout, or its baked geometry, may take. Default 2 GiB.
    uint64_t memory_budget;
    // Without parallel_for, more than 1 starts a built-in pool. It counts the calling thread. Default 1; at most 256.
    uint32_t thread_count;
    uint32_t reserved;
    // The host's own threads. Default null.
    SplinelayParallelFor parallel_for;
    void *parallel_for_user;
} SplinelayWorldDef;
void splinelay_world_def_init(SplinelayWorldDef *def, size_t size);

// Lets the host end long work early. Frozen.
typedef struct SplinelayCancel {
    // Asked before each job, on that job's thread. Non-zero ends the call with SPLINELAY_STATUS_CANCELLED.
    uint32_t (*is_cancelled)(void *user);
    void *user;
} SplinelayCancel;

// Makes a world. A null `def` takes the defaults.
SplinelayStatus splinelay_world_create(const SplinelayWorldDef *def, SplinelayWorld **world, SplinelayError *error);

void splinelay_world_free(SplinelayWorld *world);

// The instruction set that the world's kernels use: "avx2", "sse2", "neon" or "scalar".
const char *splinelay_world_simd_name(const SplinelayWorld *world);

// Where all of the library's memory comes from. Both functions are called from any thread.
//
// `allocate` may refuse any block of more than 128 KiB. The call then does without it, or gives
// SPLINELAY_STATUS_OUT_OF_MEMORY: nothing leaks, every object stays as it was, and the call may be made again for the
// same result. Buffers of yours that it was filling may be partly written.
// Refusing a smaller block may end the process. So may any refusal:
// - in a call that takes or makes a preset;
// - in the caps of a loft whose profile has more than 1,000 points, subdivisions included;
// - once you have passed a string of more than 8 KiB, or a map with a texture's name as long;
// - in WebAssembly, which cannot unwind.
typedef struct SplinelayAllocator {
    uint32_t size;
    uint32_t reserved;
    // `alignment` is a power of two. Null refuses the block.
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*deallocate)(void *user, void *memory, size_t size, size_t alignment);
    void *user;
} SplinelayAllocator;
void splinelay_allocator_init(SplinelayAllocator *allocator, size_t size);

// Sets where this library's memory comes from, for the life of the process.
// It must come before any other call but the _init functions.
SplinelayStatus splinelay_set_allocator(const SplinelayAllocator *allocator, SplinelayError *error);

// ---- Meshes ---------------------------------------------------------------------------------------------------------

// One attribute of each vertex, as floats. Frozen.
typedef struct SplinelayAttribute {
    // Null if the mesh lacks it.
    const float *data;
    // Bytes from one vertex to the next; zero if they are packed.
    size_t stride;
} SplinelayAttribute;

// The triangles of one slot in one LOD.
typedef struct SplinelayMeshPart {
    uint32_t size;
    // From 0, the finest, to 15.
    uint32_t lod;
    // An index into the mesh's slots.
    uint32_t slot;
    uint32_t vertex_count;
    // Three for each triangle.
    uint32_t index_count;
    // Bytes of one index: 2 or 4. Default 4.
    uint32_t index_size;
    // Null takes the vertices in order, and then index_count is not read.
    const void *indices;
    // 3 floats. Required.
    SplinelayAttribute positions;
    // 3 floats. If absent, each vertex takes the mean of its triangles' normals.
    SplinelayAttribute normals;
    // 4 floats; the bitangent is cross(normal, xyz) * w.
    SplinelayAttribute tangents;
    // 4 floats.
    SplinelayAttribute colors;
    // 2 floats each. The first that is absent ends the list.
    SplinelayAttribute uv_sets[4];
} SplinelayMeshPart;
void splinelay_mesh_part_init(SplinelayMeshPart *part, size_t size);

// One hull of a collision or sight level. It is never drawn, nor counted in the mesh's bounds.
// Its convex hull is used. Flat, collinear or doubled points are thickened to 0.02 cm.
typedef struct SplinelayMeshHull {
    uint32_t size;
    // Hulls with one number and is_sight make a level. Default 1.
    // Sight level N + 8 is the partner of collision level N; or N is, if any sight level's number is below 9.
    uint32_t level;
    uint32_t is_sight;
    // At least 1.
    uint32_t vertex_count;
    // Three for each triangle.
    uint32_t index_count;
    // Bytes of one index: 2 or 4. Default 4.
    uint32_t index_size;
    // They serve only to warn of a dent. Null is none, and then index_count is not read.
    const void *indices;
    // 3 floats. Required.
    SplinelayAttribute positions;
    // For warnings. It may be null.
    const char *name;
} SplinelayMeshHull;
void splinelay_mesh_hull_init(SplinelayMeshHull *hull, size_t size);

typedef uint32_t SplinelayPivot;
// Keeps the mesh's origin.
#define SPLINELAY_PIVOT_MESH 0
// Moves the middle of the bounds to the origin in X and Y.
#define SPLINELAY_PIVOT_CENTER 1
// Also stands the mesh on Z = 0.
#define SPLINELAY_PIVOT_BASE 2

// A place for a material on a mesh.
typedef struct SplinelaySlot {
    uint32_t size;
    uint32_t reserved;
    // The mesh's own material.
    SplinelayHandle material;
    const char *name;
    size_t reserved_word;
} SplinelaySlot;
void splinelay_slot_init(SplinelaySlot *slot, size_t size);

// A mesh, in the host's axes, units and winding.
typedef struct SplinelayMeshDef {
    uint32_t size;
    // The axis, of ours, along which the mesh was modelled. It is turned onto +X after the scale. Default X.
    SplinelayAxis forward;
    // Applied last. Default mesh.
    SplinelayPivot pivot;
    uint32_t reserved;
    // Comes back with each group that draws the mesh.
    SplinelayHandle handle;
    // In our axes. Applied first. Default 1.
    SplinelayVec3 scale;
    uint32_t slot_count;
    uint32_t slot_stride;
    uint32_t part_count;
    uint32_t part_stride;
    // No slots is one, named "default".
    const SplinelaySlot *slots;
    // Needed only for baked geometry.
    const SplinelayMeshPart *parts;
    // Null takes them from the parts of LOD 0.
    const SplinelayBounds *bounds;
    // Without any, the mesh collides as the convex hull of its vertices.
    const SplinelayMeshHull *hulls;
    uint32_t hull_count;
    uint32_t hull_stride;
} SplinelayMeshDef;
void splinelay_mesh_def_init(SplinelayMeshDef *def, size_t size);

// Copies a mesh.
// Keep it between rebuilds: a layer that is given a new one is laid out and baked anew.
SplinelayStatus splinelay_mesh_create(const SplinelayWorld *world,
                                      const SplinelayMeshDef *def,
                                      SplinelayMesh **mesh,
                                      SplinelayError *error);

void splinelay_mesh_free(SplinelayMesh *mesh);

// Gives the mesh's scale, forward axis and pivot as one transform, and its bounds after that.
// Instances already include the transform. A segment bends the mesh as it is after the transform.
SplinelayStatus splinelay_mesh_to_piece(const SplinelayMesh *mesh,
                                        SplinelayTransform *transform,
                                        SplinelayBounds *bounds,
                                        SplinelayError *error);

// Whether any of its hulls is in a sight level. If not, sight and collision are the same.
uint32_t splinelay_mesh_has_sight_levels(const SplinelayMesh *mesh);

// The number of warnings about its hulls: "not_convex", and "sight_name" for one in a sight level whose name does
// not start with "los".
uint32_t splinelay_mesh_warning_count(const SplinelayMesh *mesh);

// Gives one of its warnings.
SplinelayStatus splinelay_mesh_warning(const SplinelayMesh *mesh,
                                       uint32_t warning_index,
                                       SplinelayWarning *warning,
                                       size_t size,
                                       SplinelayError *error);

// ---- Ranges, zones and channels -------------------------------------------------------------------------------------

typedef uint32_t SplinelayStationKind;
// `value` from the start.
#define SPLINELAY_STATION_KIND_DISTANCE 0
// `value` percent of the length from the start.
#define SPLINELAY_STATION_KIND_PERCENT 1
// `value` back from the end.
#define SPLINELAY_STATION_KIND_FROM_END 2
// `value` past the point whose id is `point`. If there is none, the range is off and gives a warning.
#define SPLINELAY_STATION_KIND_POINT 3
// The nearest place to `position`.
#define SPLINELAY_STATION_KIND_NEAR 4

// How the end of a range is given.
typedef uint32_t SplinelayRangeEnd;
// `length` is a distance.
#define SPLINELAY_RANGE_END_LENGTH 0
// `length` is a percentage of the spline's.
#define SPLINELAY_RANGE_END_PERCENT 1
// The range ends at `to`. On a closed spline it may cross the seam.
#define SPLINELAY_RANGE_END_TO 2

// A place on the spline. Frozen.
typedef struct SplinelayStation {
    SplinelayStationKind kind;
    uint32_t reserved;
    double value;
    uint64_t point;
    // Local to the spline, in our axes and centimetres.
    SplinelayVec3 position;
} SplinelayStation;

// A part of the spline. Both ends are inside.
typedef struct SplinelayRange {
    uint32_t size;
    // Says whether `length` or `to` is read. Default length.
    SplinelayRangeEnd end_kind;
    // Default: the start.
    SplinelayStation begin;
    // Zero turns the range off. Default 100.
    double length;
    SplinelayStation to;
} SplinelayRange;
void splinelay_range_init(SplinelayRange *range, size_t size);

typedef uint32_t SplinelayTurn;
#define SPLINELAY_TURN_EITHER 0
#define SPLINELAY_TURN_LEFT 1
#define SPLINELAY_TURN_RIGHT 2

// Named parts of a spline: its ranges, and wherever all that is set of turn, radius and slopes holds.
typedef struct SplinelayZone {
    uint32_t size;
    // Default either. A side without a radius matches bends tighter than 10 km.
    SplinelayTurn turn;
    // Of the path as seen from above; a corner has a radius of zero. Default 0, which is not set.
    double radius_below;
    // Uphill or downhill, up to 90. Default 0, which is not set.
    double slope_above;
    double slope_below;
    // Added at both ends of each part.
    double grow;
    uint32_t range_count;
    uint32_t range_stride;
    // On a closed spline any of them may cross the seam.
    const SplinelayRange *ranges;
    // Required, and unique in the spline.
    const char *name;
} SplinelayZone;
void splinelay_zone_init(SplinelayZone *zone, size_t size);

// Where something applies, by the names of zones. A zone that the spline lacks is empty.
typedef struct SplinelayZoneFilter {
    uint32_t size;
    uint32_t only_count;
    uint32_t except_count;
    uint32_t reserved;
    // None is the whole spline.
    const char *const *only;
    const char *const *except;
} SplinelayZoneFilter;
void splinelay_zone_filter_init(SplinelayZoneFilter *filter, size_t size);

// Frozen.
typedef struct SplinelayChannelKey {
    SplinelayStation at;
    double value;
} SplinelayChannelKey;

// A named number along the spline, blended between its keys without overshoot.
typedef struct SplinelayChannel {
    uint32_t size;
    uint32_t key_count;
    // In any order. Two at one place make a step. One whose point is gone is left out, with a warning.
    const SplinelayChannelKey *keys;
    // Required, and unique in the spline.
    const char *name;
} SplinelayChannel;
void splinelay_channel_init(SplinelayChannel *channel, size_t size);

typedef uint32_t SplinelayDriveTarget;
#define SPLINELAY_DRIVE_TARGET_OFFSET_Y 0
#define SPLINELAY_DRIVE_TARGET_OFFSET_Z 1
#define SPLINELAY_DRIVE_TARGET_OFFSET_X 2
// All three axes.
#define SPLINELAY_DRIVE_TARGET_SCALE 3
#define SPLINELAY_DRIVE_TARGET_SCALE_X 4
#define SPLINELAY_DRIVE_TARGET_SCALE_Y 5
#define SPLINELAY_DRIVE_TARGET_SCALE_Z 6

// `factor` * channel + `plus` is added to an offset, or multiplies a scale.
typedef struct SplinelayDrive {
    uint32_t size;
    // Default offset Y.
    SplinelayDriveTarget target;
    // Default 1.
    double factor;
    double plus;
    // The channel's name. If the spline lacks it, the drive is off and gives a warning.
    const char *channel;
    size_t reserved_word;
} SplinelayDrive;
void splinelay_drive_init(SplinelayDrive *drive, size_t size);

typedef uint32_t SplinelayCustomKind;
#define SPLINELAY_CUSTOM_KIND_CONSTANT 0
#define SPLINELAY_CUSTOM_KIND_RANDOM 1
// Of the piece's middle from the spline's start, in centimetres.
#define SPLINELAY_CUSTOM_KIND_DISTANCE 2
#define SPLINELAY_CUSTOM_KIND_CHANNEL 3

// The numbers from `from` to `to`. A random value is drawn uniformly among them. Frozen.
typedef struct SplinelayInterval {
    double from;
    double to;
} SplinelayInterval;

// One of a piece's floats for the engine's materials.
typedef struct SplinelayCustomValue {
    uint32_t size;
    // Says which of the next three is read. Default constant.
    SplinelayCustomKind kind;
    double constant;
    // Default 0 to 1.
    SplinelayInterval random;
    // The channel's name. If the spline lacks it, the value is zero and gives a warning.
    const char *channel;
    size_t reserved_word;
} SplinelayCustomValue;
void splinelay_custom_value_init(SplinelayCustomValue *value, size_t size);

// ---- Layers and actor rows ------------------------------------------------------------------------------------------

// Where a layer or an actor row starts its layout afresh, besides after a constant point.
typedef uint32_t SplinelayRestart;
#define SPLINELAY_RESTART_NEVER 0
// Where the direction jumps by more than 1 degree.
#define SPLINELAY_RESTART_CORNER 1
// At every point, so that an edit changes only the spans around it.
#define SPLINELAY_RESTART_POINT 2

// Whose corridors open gaps in a layer, a loft or an actor row.
typedef uint32_t SplinelayClearedBy;
// The level's splines of a higher priority.
#define SPLINELAY_CLEARED_BY_OTHERS 0
// Those, and its own spline.
#define SPLINELAY_CLEARED_BY_ALL 1
#define SPLINELAY_CLEARED_BY_NONE 2

// Turns by yaw, then pitch, then roll, each about the turned axes. Frozen.
typedef struct SplinelayRotation {
    // Positive lowers the right side.
    double roll;
    // Positive lifts the nose.
    double pitch;
    // Positive turns right.
    double yaw;
} SplinelayRotation;

// What a ray may hit: any of these bits. The highest hit counts.
typedef uint32_t SplinelayGroundOn;
// The host answers for this one and the next.
#define SPLINELAY_GROUND_ON_TERRAIN 1
#define SPLINELAY_GROUND_ON_PROPS 2
// This spline's lofts and earlier layers. Their meshes need triangles.
#define SPLINELAY_GROUND_ON_LAYERS 4
// The level's splines of a lower order. Their meshes need triangles.
#define SPLINELAY_GROUND_ON_SPLINES 8

typedef uint32_t SplinelayTilt;
// Upright, heading along the spline.
#define SPLINELAY_TILT_NONE 0
// Pitched with the ground, and not rolled.
#define SPLINELAY_TILT_SLOPE 1
// Up is the ground's normal.
#define SPLINELAY_TILT_NORMAL 2
// The same, with the world's heading.
#define SPLINELAY_TILT_FREE 3

// Where a rigid piece feels for the ground.
typedef uint32_t SplinelayProbe;
#define SPLINELAY_PROBE_CENTER 0
// An upright piece takes the lower, and a leaning one lies on both.
#define SPLINELAY_PROBE_ENDS 1

// Stands pieces on the ground; the offset in Z is then their height above it. On a miss a piece stays on the spline.
typedef struct SplinelayGround {
    uint32_t size;
    // Default terrain.
    SplinelayGroundOn on;
    // Passed to the host's trace, as its collision layers say. Default 0.
    uint32_t mask;
    // Default none.
    SplinelayTilt tilt;
    // Default center.
    SplinelayProbe probe;
    // Curve: pieces are sheared to follow the ground, and their verticals stay vertical.
    uint32_t drape;
    // How far above the piece a ray starts. Default 1,000.
    double above;
    // How far below the piece it reaches. Default 10,000.
    double below;
    // The longest distance between the rays under a draped piece. Default 100.
    double drape_step;
} SplinelayGround;
void splinelay_ground_init(SplinelayGround *ground, size_t size);

// Materials by slot for the pieces in some ranges. The first rule that matches a piece wins.
typedef struct SplinelayMaterialRange {
    uint32_t size;
    // Matches the pieces whose ordinal + 1 is a multiple of this. Default 1.
    uint32_t every;
    uint32_t material_count;
    uint32_t range_count;
    uint32_t range_stride;
    uint32_t reserved;
    // Zero keeps the mesh's material. An empty list leaves the piece to the layer's materials.
    const SplinelayHandle *materials;
    const SplinelayRange *ranges;
    // Narrows the ranges. Without ranges, it alone says where the rule applies. Null is none.
    const SplinelayZoneFilter *zones;
    size_t reserved_word;
} SplinelayMaterialRange;
void splinelay_material_range_init(SplinelayMaterialRange *rule, size_t size);

// One slot's material for the pieces in some ranges, on top of all other rules. A later one wins.
typedef struct SplinelaySlotMaterial {
    uint32_t size;
    // Default 1.
    uint32_t every;
    // Zero is the mesh's own material.
    SplinelayHandle material;
    uint32_t range_count;
    uint32_t range_stride;
    // Without ranges or zones the rule does nothing.
    const SplinelayRange *ranges;
    // The slot's name. An unknown one gives a warning.
    const char *slot;
    // Narrows the ranges. Without ranges, it alone says where the rule applies. Null is none.
    const SplinelayZoneFilter *zones;
    size_t reserved_word;
} SplinelaySlotMaterial;
void splinelay_slot_material_init(SplinelaySlotMaterial *rule, size_t size);

// Variation between pieces. A draw depends only on the seeds, the piece's key and which value is drawn.
typedef struct SplinelayRandom {
    uint32_t size;
    // Curve: both ends of a piece take one scale. Default true.
    uint32_t same_ends;
    // Curve: a piece starts at the scale that the one before it ends with.
    uint32_t match_previous;
    // Line: one flip gives 0 or 180 degrees about the vertical, and both give a multiple of 90.
    uint32_t flip_x;
    uint32_t flip_y;
    uint32_t reserved;
    // These multiply the scale, never below zero, and do not change the step. Default 1 to 1.
    SplinelayInterval scale_uniform;
    SplinelayInterval scale_x;
    SplinelayInterval scale_y;
    SplinelayInterval scale_z;
    // These add to the offset. X moves a Line piece straight ahead, and a Curve piece along the curve.
    SplinelayInterval offset_x;
    SplinelayInterval offset_y;
    SplinelayInterval offset_z;
    // These add to the rotation. In Curve, pitch and yaw tilt the tangents.
    SplinelayInterval roll;
    SplinelayInterval pitch;
    SplinelayInterval yaw;
} SplinelayRandom;
void splinelay_random_init(SplinelayRandom *random, size_t size);

// What happens to the remainder of a section.
typedef uint32_t SplinelayFit;
// The last piece is squashed, or stands at the end.
#define SPLINELAY_FIT_CLAMP 0
// Pieces and gaps are scaled along X to fill the section.
#define SPLINELAY_FIT_STRETCH 1
// Whole pieces only.
#define SPLINELAY_FIT_DROP 2
// Curve: the last piece is sliced off, and needs baking.
#define SPLINELAY_FIT_CUT 3
// Line: both ends of each piece lie on the curve, and each starts where the last one ended.
#define SPLINELAY_FIT_CHORD 4

// Where in their section the pieces of the fit drop lie.
typedef uint32_t SplinelayAlign;
#define SPLINELAY_ALIGN_START 0
#define SPLINELAY_ALIGN_CENTER 1
#define SPLINELAY_ALIGN_END 2

// What lengths are measured along.
typedef uint32_t SplinelayMeasure;
#define SPLINELAY_MEASURE_PATH 0
// The lane that the layer's offset gives, so that the outside of a bend gets more pieces.
#define SPLINELAY_MEASURE_OFFSET 1

// What a piece is for. It is part of the piece's key.
typedef uint32_t SplinelayRole;
#define SPLINELAY_ROLE_ORDINARY 0
// At the start of the spline, and of each part that zones, gaps and jumps leave. Rigid in any layer.
#define SPLINELAY_ROLE_FIRST 1
// At their ends. Rigid in any layer.
#define SPLINELAY_ROLE_LAST 2
// At each restart. Rigid in any layer.
#define SPLINELAY_ROLE_CORNER 3
// Stretched over what the fits drop and chord leave at a section's end.
#define SPLINELAY_ROLE_FILLER 4

// Which way a corner piece faces.
typedef uint32_t SplinelayFacing;
#define SPLINELAY_FACING_BISECT 0
#define SPLINELAY_FACING_ARRIVING 1
#define SPLINELAY_FACING_LEAVING 2

// One of a layer's meshes. Among those with one role and tag, the pick is random, by weight.
typedef struct SplinelayPiece {
    uint32_t size;
    // Default ordinary.
    SplinelayRole role;
    // The Unicode character that the layer's sequence calls it by. Default 0, which is none.
    uint32_t tag;
    // First, last and corner: the other pieces keep clear of it.
    uint32_t takes_room;
    // Default bisect.
    SplinelayFacing facing;
    uint32_t reserved;
    // Default 1.
    double weight;
    // In the place of the layer's. Default 0, which is none.
    double length;
    // A filler's least and greatest stretch. Default 0.5 to 1.5.
    SplinelayInterval stretch;
    // These add to the layer's.
    SplinelayVec3 offset;
    SplinelayRotation rotation;
    // Multiplies the layer's. Default 1.
    SplinelayVec3 scale;
    // In the place of the layer's, unless it is null.
    const SplinelayRandom *random;
    // Null is a deliberate blank, as long as `length`.
    const SplinelayMesh *mesh;
} SplinelayPiece;
void splinelay_piece_init(SplinelayPiece *piece, size_t size);

// Makes a layer one piece from each rigid piece of an earlier layer to the next: wires, chains, rails.
typedef struct SplinelayLink {
    uint32_t size;
    uint32_t reserved;
    // Where on each of those pieces it is fixed: after the mesh-to-piece transform, and before the piece's scale.
    SplinelayVec3 socket;
    // Curve: how far the middle hangs below the straight line.
    double sag;
    // Each link's sag is more or less by up to this.
    double sag_jitter;
    // The earlier layer's name. If there is none, the layer is skipped with a warning.
    const char *between;
    size_t reserved_word;
} SplinelayLink;
void splinelay_link_init(SplinelayLink *link, size_t size);

typedef uint32_t SplinelayLayerMode;
// Segments, bent along the spline.
#define SPLINELAY_LAYER_MODE_CURVE 0
// Rigid instances.
#define SPLINELAY_LAYER_MODE_LINE 1

typedef uint32_t SplinelayCollision;
#define SPLINELAY_COLLISION_QUERY_AND_PHYSICS 0
#define SPLINELAY_COLLISION_NONE 1
#define SPLINELAY_COLLISION_QUERY_ONLY 2
#define SPLINELAY_COLLISION_PHYSICS_ONLY 3

// What of a mesh collides.
typedef uint32_t SplinelayCollider;
// Its own hulls, or without any the convex hull of its vertices.
#define SPLINELAY_COLLIDER_HULLS 0
// Its bounds.
#define SPLINELAY_COLLIDER_BOX 1
#define SPLINELAY_COLLIDER_TRIANGLES 2

// Meshes, laid along the spline. In centimetres, with X forward, Y right and Z up.
typedef struct SplinelayLayer {
    uint32_t size;
    // Default curve.
    SplinelayLayerMode mode;
    // Unique among the spline's layers. Default 0, which takes the place in the list, counted from 1.
    uint64_t id;
    // Default never.
    SplinelayRestart restart;
    // Rigid pieces keep only the spline's heading.
    uint32_t vertical_align;
    // The lengths kept bare at the ends of the spline, and of each part that zones and clearing leave.
    double start_padding;
    double end_padding;
    // Default others.
    SplinelayClearedBy cleared_by;
    // Default clamp.
    SplinelayFit fit;
    // Default start.
    SplinelayAlign align;
    // Default path.
    SplinelayMeasure measure;
    // The middle part of the mesh, of this length, is the piece, and the rest overhangs. Default 0, which is all.
    double length;
    // Line: pivots stand this far apart from the section's start, like actors. Default 0, which is none.
    double step;
    // Each step is longer or shorter by up to this.
    double step_jitter;
    // Each section's first ordinary piece starts later by up to this.
    double start_jitter;
    // Added to the piece's length to make the step. Negative overlaps.
    double spacing;
    // Along the spline, to its right and above it.
    SplinelayVec3 offset;
    // Curve takes only the roll.
    SplinelayRotation rotation;
    // In Curve, X changes the step. Default 1; at most 10,000.
    SplinelayVec3 scale;
    // Default true, like the next.
    uint32_t use_point_scale;
    uint32_t use_point_roll;
    // Curve: whole turns over the spline's length.
    double twist;
    // Curve: baked pieces are sliced until they are this close to the true bend. Zero is off. Default 1.
    double tolerance;
    // Line: splits groups by the world's square cells. Default 0, which is none; otherwise at least 1.
    double cell_size;
    // Passed through to each group, like the next six. Default 0, which is none.
    double cull_distance;
    // A component template, say.
    SplinelayHandle user_handle;
    // Default query and physics.
    SplinelayCollision collision;
    // Default hulls.
    SplinelayCollider collider;
    // Its rigid pieces are drawn as billboards from afar. It is `far` in scene files; Windows has a macro of that name.
    uint32_t is_far;
    // Default true.
    uint32_t receive_decals;
    // Default true.
    uint32_t cast_shadows;
    // Further pieces are dropped, with a warning. Hidden ones count. Default 1,000,000.
    uint32_t max_pieces;
    uint64_t seed;
    // `materials` apply to the pieces whose ordinal + 1 is a multiple of this. Default 1.
    uint32_t every;
    uint32_t material_count;
    uint32_t hidden_count;
    uint32_t hidden_stride;
    uint32_t drive_count;
    uint32_t drive_stride;
    uint32_t piece_count;
    uint32_t piece_stride;
    uint32_t custom_data_count;
    uint32_t custom_data_stride;
    uint32_t material_range_count;
    uint32_t material_range_stride;
    uint32_t slot_material_count;
    uint32_t slot_material_stride;
    // By slot. Zero keeps the mesh's material.
    const SplinelayHandle *materials;
    // Pieces in these are left out; the others stay as they are.
    const SplinelayRange *hidden;
    const SplinelayMaterialRange *material_ranges;
    const SplinelaySlotMaterial *slot_materials;
    // Null is none.
    const SplinelayRandom *random;
    // An ordinary piece without a tag. A layer with neither this nor `pieces` is ignored.
    const SplinelayMesh *mesh;
    // At most 1,024.
    const SplinelayPiece *pieces;
    // One tag for each piece, repeated. If it is empty, any ordinary piece may be picked.
    const char *sequence;
    // At most 8. They come back with each run, and as vertex attributes.
    const SplinelayCustomValue *custom_data;
    // Null lays the pieces along the spline.
    const SplinelayLink *link;
    // Each part that it leaves is a section. Null is everywhere.
    const SplinelayZoneFilter *zones;
    // At most 64.
    const SplinelayDrive *drives;
    // Null leaves the pieces on the spline.
    const SplinelayGround *ground;
    // For warnings and links.
    const char *name;
    // Free text for the designer.
    const char *notes;
    size_t reserved_word;
} SplinelayLayer;
void splinelay_layer_init(SplinelayLayer *layer, size_t size);

// Whole actors of one class, such as lamps or triggers, at even steps. In centimetres and our axes.
typedef struct SplinelayActorRow {
    uint32_t size;
    // Default never.
    SplinelayRestart restart;
    // Unique among the spline's rows. Default 0, which takes the place in the list, counted from 1.
    uint64_t id;
    // A row without a class is ignored.
    SplinelayHandle actor_class;
    // The lengths kept bare at the ends of the spline, and of each part that zones and clearing leave.
    double start_padding;
    double end_padding;
    // Default 0, which gives one actor, at the start.
    double step;
    // Each step is longer or shorter by up to this.
    double step_jitter;
    // Each section's first actor stands later by up to this.
    double start_jitter;
    // Along the spline, along the level right axis, and straight up.
    SplinelayVec3 offset;
    SplinelayRotation rotation;
    // Default 1.
    SplinelayVec3 scale;
    // Default 1.
    double scale_multiplier;
    // Whole turns over the spline's length.
    double twist;
    // For the jitter, and for each actor's own seed.
    uint64_t seed;
    // Default others.
    SplinelayClearedBy cleared_by;
    uint32_t reserved;
    // Actors take only the spline's heading.
    uint32_t vertical_align;
    // Default 1,000,000.
    uint32_t max_pieces;
    uint32_t hidden_count;
    uint32_t hidden_stride;
    uint32_t drive_count;
    uint32_t drive_stride;
    const SplinelayRange *hidden;
    // Each part that it leaves is a section. Null is everywhere.
    const SplinelayZoneFilter *zones;
    // At most 64.
    const SplinelayDrive *drives;
    // Null leaves the pieces on the spline.
    const SplinelayGround *ground;
    // For warnings.
    const char *name;
    // Free text for the designer.
    const char *notes;
} SplinelayActorRow;
void splinelay_actor_row_init(SplinelayActorRow *row, size_t size);

// ---- Lofts ----------------------------------------------------------------------------------------------------------

// In the plane of a loft's profile. Frozen.
typedef struct SplinelayProfileVec {
    // To the right of the spline.
    double side;
    double up;
} SplinelayProfileVec;

// A corner of a profile, or a place that it curves through.
typedef struct SplinelayProfilePoint {
    uint32_t size;
    // The profile curves through the point, and is shaded smoothly there.
    uint32_t smooth;
    SplinelayProfileVec position;
    // Read only with has_v. Without, it is the share of the profile's length that lies before the point.
    double v;
    uint32_t has_v;
    uint32_t drive_count;
    uint32_t drive_stride;
    uint32_t reserved;
    // They move this point alone, in Y or Z.
    const SplinelayDrive *drives;
    // The name of one of the loft's groups. Null or empty is the loft itself.
    const char *group;
    // The same for the edge that starts here, but null takes the later in the list of its two ends' groups.
    const char *edge_group;
    size_t reserved_word;
} SplinelayProfilePoint;
void splinelay_profile_point_init(SplinelayProfilePoint *point, size_t size);

// What a group's points measure their height from. Where a ray misses, it is the spline.
typedef uint32_t SplinelaySeat;
#define SPLINELAY_SEAT_SPLINE 0
// The ground under each point.
#define SPLINELAY_SEAT_GROUND 1
// The ground under the group's first point.
#define SPLINELAY_SEAT_FIRST_GROUND 2
// The lowest ground under the group, where that is above the spline.
#define SPLINELAY_SEAT_LOWEST_GROUND 3
// The highest ground under the group, where that is above the spline.
#define SPLINELAY_SEAT_HIGHEST_GROUND 4
// The spline's lowest point.
#define SPLINELAY_SEAT_LOWEST_POINT 5

// Part of a profile. Its material slot is its place in the list, counted from 1; slot 0 is the loft's own.
typedef struct SplinelayProfileGroup {
    uint32_t size;
    // Default spline.
    SplinelaySeat seat;
    // Zero is the loft's.
    SplinelayHandle material;
    // Required, and unique in the loft.
    const char *name;
    size_t reserved_word;
} SplinelayProfileGroup;
void splinelay_profile_group_init(SplinelayProfileGroup *group, size_t size);

// How a loft's centre line meets the ground. The rays also serve the groups' seats.
typedef struct SplinelayLoftGround {
    uint32_t size;
    // Default terrain. Layers are this spline's earlier lofts.
    SplinelayGroundOn on;
    // Passed to the host's trace, as its collision layers say. Default 0.
    uint32_t mask;
    // Lifts a ring to the ground where that is higher.
    uint32_t follow_hills;
    // Drops a ring to the ground where that is lower.
    uint32_t follow_hollows;
    // Raises rings until nothing is steeper than `road_slope` or cuts the ground.
    uint32_t road;
    // How far above the spline a ray starts. Default 1,000.
    double above;
    // How far below the spline it reaches. Default 10,000.
    double below;
    // The error in height that asks for another ring. Default 10.
    double tolerance;
    // The same where the ground is above the spline. Default 0, which is `tolerance`.
    double hill_tolerance;
    // Default 45.
    double road_slope;
    // The road also clears the ground at half of this to either side.
    double road_width;
} SplinelayLoftGround;
void splinelay_loft_ground_init(SplinelayLoftGround *ground, size_t size);

// Where copies of the profile stand. There is always one at each of the spline's points.
typedef uint32_t SplinelayRingMode;
// As many as keep the surface within `tolerance`.
#define SPLINELAY_RING_MODE_TOLERANCE 0
// `ring_count` equal steps from each point to the next.
#define SPLINELAY_RING_MODE_COUNT 1
// One wherever the path has turned by `max_angle` from the chord since the last.
#define SPLINELAY_RING_MODE_ANGLE 2

// When `u_size` is adjusted to give a whole number of repeats.
typedef uint32_t SplinelaySnap;
// Where a seam would show otherwise: on a closed spline, and with `restart_u`.
#define SPLINELAY_SNAP_SEAMS 0
#define SPLINELAY_SNAP_ALWAYS 1
#define SPLINELAY_SNAP_NEVER 2

typedef uint32_t SplinelayNormals;
#define SPLINELAY_NORMALS_SURFACE 0
// All are `normal_direction`.
#define SPLINELAY_NORMALS_FIXED 1
// Away from the profile's origin, as for a hedge.
#define SPLINELAY_NORMALS_RADIAL 2

// A profile, swept along the spline. It gives no groups, only chunks of geometry. In centimetres.
typedef struct SplinelayLoft {
    uint32_t size;
    // An edge joins the profile's last point to its first.
    uint32_t closed;
    // Unique among the spline's lofts. Default 0, which takes the place in the list, counted from 1.
    uint64_t id;
    // Equal parts of each edge of the profile. Default 0, which cuts only curved edges, by `tolerance`.
    uint32_t subdivisions;
    // Turns the faces over.
    uint32_t flip;
    // Closes the open ends, with the loft's own material.
    uint32_t caps;
    // Default never.
    SplinelayRestart restart;
    // The lengths kept bare at the ends of the spline, and of each part that zones and clearing leave.
    double start_padding;
    double end_padding;
    // Default others.
    SplinelayClearedBy cleared_by;
    // Default tolerance.
    SplinelayRingMode ring_mode;
    // Default 4.
    uint32_t ring_count;
    // Further rings are dropped, with a warning. Default 1,000,000.
    uint32_t max_rings;
    // How far the surface may be from the true sweep. Zero leaves only `max_step`. Default 1.
    double tolerance;
    // Zero ignores bends. Default 2.
    double max_angle;
    // Neither bends nor the ground bring rings closer than this.
    double min_step;
    // Default 0, which is none.
    double max_step;
    // How often the ground is felt, and the angle measured. Default 100; at least 1.
    double probe_step;
    SplinelayProfileVec offset;
    // Default 1; at most 10,000.
    SplinelayProfileVec scale;
    // Positive lowers the right side.
    double roll;
    // Default true, like the next.
    uint32_t use_point_scale;
    uint32_t use_point_roll;
    // Rings stay upright on slopes.
    uint32_t vertical_align;
    // u starts afresh in each section, so that an edit leaves the other sections as they are.
    uint32_t restart_u;
    // The length of one repeat of the texture. Default 1,000.
    double u_size;
    // v is v_offset + v_scale * the profile's V. Default 1.
    double v_scale;
    double v_offset;
    // No snapping where it would stretch the texture by this share or more. Default 0, which is no limit.
    double snap_limit;
    // Default seams.
    SplinelaySnap snap;
    uint32_t swap_uv;
    // The length over which the vertex colour's alpha rises from zero at each open end.
    double opacity_fade;
    // Multiplies the alpha, with one draw for each ring. Default 1.
    SplinelayInterval opacity_along;
    // The same, with one draw for each vertex.
    SplinelayInterval opacity_across;
    uint64_t seed;
    // In the world, in our axes. Default up.
    SplinelayVec3 normal_direction;
    // Default surface.
    SplinelayNormals normals;
    // Passed through to each chunk, like the next seven. Off leaves only the collision. Default true.
    uint32_t visible;
    // Of lofts that lie on each other, the higher is drawn later.
    int32_t draw_order;
    // Default query and physics.
    SplinelayCollision collision;
    // Default hulls, which are convex slabs. Box is the same.
    SplinelayCollider collider;
    // Default true, like the next.
    uint32_t receive_decals;
    uint32_t cast_shadows;
    uint32_t reserved;
    // Default 0, which is none.
    double cull_distance;
    SplinelayHandle user_handle;
    SplinelayHandle material;
    uint32_t profile_count;
    uint32_t profile_stride;
    uint32_t group_count;
    uint32_t group_stride;
    uint32_t hidden_count;
    uint32_t hidden_stride;
    uint32_t drive_count;
    uint32_t drive_stride;
    uint32_t material_range_count;
    uint32_t material_range_stride;
    uint32_t slot_material_count;
    uint32_t slot_material_stride;
    // Listed from left to right, it faces up. At most 16,384 points, subdivisions included. None ignores the loft.
    const SplinelayProfilePoint *profile;
    // At most 256.
    const SplinelayProfileGroup *groups;
    // The surface in these is left out; the rest stays as it is.
    const SplinelayRange *hidden;
    // They move or scale the whole profile, in Y or Z. At most 64.
    const SplinelayDrive *drives;
    // By slot: the loft's own, then each group's. `every` is ignored, as in the next.
    const SplinelayMaterialRange *material_ranges;
    // A slot's name is its group's, and empty for the loft's own.
    const SplinelaySlotMaterial *slot_materials;
    // Each part that it leaves is a section. Null is everywhere.
    const SplinelayZoneFilter *zones;
    // Null is the defaults, which leave the centre line on the spline.
    const SplinelayLoftGround *ground;
    // The name of a channel that multiplies the alpha. Null is none.
    const char *opacity_channel;
    // For warnings.
    const char *name;
    // Free text for the designer.
    const char *notes;
    size_t reserved_word;
} SplinelayLoft;
void splinelay_loft_init(SplinelayLoft *loft, size_t size);

// ---- Splines --------------------------------------------------------------------------------------------------------

// The shape of the span that starts at a point.
typedef uint32_t SplinelayPointType;
// A Hermite curve. Its automatic tangents are Unreal's.
#define SPLINELAY_POINT_TYPE_CURVE 0
// A Hermite curve whose automatic tangents never overshoot between unevenly spaced points.
#define SPLINELAY_POINT_TYPE_SMOOTH 1
#define SPLINELAY_POINT_TYPE_LINEAR 2
// The path jumps to the next point, and layout starts afresh there.
#define SPLINELAY_POINT_TYPE_CONSTANT 3

// A point of a spline, in the host's axes and units. Coordinates are at most 10,000 km.
typedef struct SplinelayPoint {
    uint32_t size;
    // Default curve.
    SplinelayPointType type;
    // Unique in its spline; save it, so that pieces keep their keys. Default 0, which takes one from the position.
    uint64_t id;
    SplinelayVec3 position;
    // With neither, the tangents are automatic; one given alone serves as both.
    uint32_t has_arrive;
    uint32_t has_leave;
    // Hermite tangents, both pointing forward: three times a Bezier handle.
    SplinelayVec3 arrive;
    SplinelayVec3 leave;
    // Default zero, which is the world's up.
    SplinelayVec3 up;
    // Positive lowers the right side.
    double roll;
    // Of the pieces here. Default 1.
    SplinelayVec3 scale;
} SplinelayPoint;
void splinelay_point_init(SplinelayPoint *point, size_t size);

// Makes a spline with default settings and no points.
SplinelayStatus splinelay_spline_create(const SplinelayWorld *world, SplinelaySpline **spline, SplinelayError *error);

void splinelay_spline_free(SplinelaySpline *spline);

// Replaces all the points: at most 1,000,000.
// Only the spans that differ are refitted.
SplinelayStatus splinelay_spline_set_points(SplinelaySpline *spline,
                                            const SplinelayPoint *points,
                                            uint32_t count,
                                            uint32_t stride,
                                            SplinelayError *error);

// Replaces `remove_count` points, from index `first`, with `count` others.
// Unlike splinelay_spline_set_points, it does not look at the untouched points.
SplinelayStatus splinelay_spline_edit_points(SplinelaySpline *spline,
                                             uint32_t first,
                                             uint32_t remove_count,
                                             const SplinelayPoint *points,
                                             uint32_t count,
                                             uint32_t stride,
                                             SplinelayError *error);

// Puts the spline in a level of the same axes and units, or with null in none. Freeing it takes it out too.
// The others see it as of its last rebuild in that level.
SplinelayStatus splinelay_spline_set_level(SplinelaySpline *spline, SplinelayLevel *level, SplinelayError *error);

// Whether the ground, or another spline that it depends on, changed since its last rebuild. Zero during a rebuild.
// Rebuild a level's stale splines until there is none: the result is the same whatever order you take.
uint32_t splinelay_spline_is_stale(const SplinelaySpline *spline);

// Lays out what changed since the last rebuild, and hands out the new layout.
// `cancel` may be null. So may `layout`, if you will ask for it with splinelay_spline_layout.
// Free each layout before the next rebuild but one, and steady rebuilds allocate nothing.
SplinelayStatus splinelay_spline_rebuild(SplinelaySpline *spline,
                                         const SplinelayCancel *cancel,
                                         SplinelayLayout **layout,
                                         SplinelayError *error);

// Hands out the layout of the last rebuild that succeeded; before the first, an empty one.
// It may be called from any thread, during a rebuild too.
SplinelayStatus splinelay_spline_layout(const SplinelaySpline *spline, SplinelayLayout **layout, SplinelayError *error);

typedef uint32_t SplinelaySplineMode;
#define SPLINELAY_SPLINE_MODE_PER_LAYER 0
// Forces every layer.
#define SPLINELAY_SPLINE_MODE_LINE 1
// Forces every layer.
#define SPLINELAY_SPLINE_MODE_CURVE 2
// Nothing is made, not even actors.
#define SPLINELAY_SPLINE_MODE_SPLINE_ONLY 3

typedef uint32_t SplinelayDistanceMode;
// True arc length.
#define SPLINELAY_DISTANCE_MODE_EXACT 0
// Unreal's table of ten steps a span, so that pieces line up with what Blueprints place.
#define SPLINELAY_DISTANCE_MODE_UNREAL 1

typedef uint32_t SplinelayOrientation;
// Never banks by itself, and turns over only through a steep stretch.
#define SPLINELAY_ORIENTATION_UPRIGHT 0
// Rotation-minimising, for cables and pipes.
#define SPLINELAY_ORIENTATION_TRANSPORT 1

// What holds for a spline as a whole, in the host's axes and units.
typedef struct SplinelaySplineSettings {
    uint32_t size;
    // Adds a span from the last point to the first.
    uint32_t closed;
    // Default per layer.
    SplinelaySplineMode mode;
    // Default exact.
    SplinelayDistanceMode distance;
    // Default upright.
    SplinelayOrientation orientation;
    uint32_t reserved;
    // Lengths are measured as if the spline were scaled by this; pieces stay local. Default 1.
    SplinelayVec3 distance_scale;
    uint64_t seed;
    // Where the spline is in the world, for cells and its level. Results stay local to it. Default identity.
    SplinelayTransform transform;
    // Its corridor opens gaps in the level's splines of a lower priority.
    int32_t priority;
    // It can land on the level's splines of a lower order.
    int32_t order;
} SplinelaySplineSettings;
void splinelay_spline_settings_init(SplinelaySplineSettings *settings, size_t size);

// Replaces the settings.
// Like the other setters, it takes effect at the next rebuild, and giving the same again costs no work there.
SplinelayStatus splinelay_spline_set_settings(SplinelaySpline *spline,
                                              const SplinelaySplineSettings *settings,
                                              SplinelayError *error);

// Names one piece, for as long as its section starts at the same point or zone. Frozen.
typedef struct SplinelayPieceKey {
    // Its group's, like the source.
    uint64_t source_id;
    // Its run's, like the role.
    uint64_t section;
    SplinelayRole role;
    // Read only for an ordinary piece: a section has at most one of each other role.
    uint32_t ordinal;
    // A layer or an actor row; in a ray's hit, a layer or a loft.
    SplinelaySource source;
    uint32_t reserved;
} SplinelayPieceKey;

// A designer's change to one piece. If the piece is gone, the override is kept and gives a warning.
typedef struct SplinelayOverride {
    uint32_t size;
    uint32_t hidden;
    // Of two overrides with one key, the later counts.
    SplinelayPieceKey key;
    // Along the spline, to its right and above it.
    SplinelayVec3 offset;
    // Turns the piece in the spline's frame.
    SplinelayRotation rotation;
    // Multiplies the piece's. Default 1.
    SplinelayVec3 scale;
    uint32_t material_count;
    uint32_t reserved;
    // By slot, in the place of all the layer's rules. Zero is the mesh's own; an empty list leaves the rules on.
    const SplinelayHandle *materials;
    // Unless it is null, it takes the piece's place and moves no other.
    const SplinelayMesh *mesh;
} SplinelayOverride;
void splinelay_override_init(SplinelayOverride *piece_override, size_t size);

// The corridor that a spline keeps free in its level. Its lengths are in the world, whatever the spline's scale.
typedef struct SplinelayClearing {
    uint32_t size;
    uint32_t reserved;
    // The full width that is cleared of the host's scatter: see splinelay_level_cleared.
    double width;
    // A ragged band on each side of that, the same on every rebuild.
    double fuzz;
    // The full width of the gap in the layers, lofts and rows of splines with a lower priority.
    double generated_width;
    // How far the corridor reaches above the path, and below it. Default 500 each.
    double height;
    double depth;
    // Null is everywhere.
    const SplinelayZoneFilter *zones;
    size_t reserved_word;
} SplinelayClearing;
void splinelay_clearing_init(SplinelayClearing *clearing, size_t size);

// Replaces all the layers: at most 4,096.
// Layers are matched to the last ones by id, and those that are the same are left alone.
SplinelayStatus splinelay_spline_set_layers(SplinelaySpline *spline,
                                            const SplinelayLayer *layers,
                                            uint32_t count,
                                            uint32_t stride,
                                            SplinelayError *error);

// Replaces all the lofts: at most 4,096. They are built before the layers, which can land on them.
SplinelayStatus splinelay_spline_set_lofts(SplinelaySpline *spline,
                                           const SplinelayLoft *lofts,
                                           uint32_t count,
                                           uint32_t stride,
                                           SplinelayError *error);

// Replaces all the actor rows: at most 4,096.
SplinelayStatus splinelay_spline_set_actor_rows(SplinelaySpline *spline,
                                                const SplinelayActorRow *rows,
                                                uint32_t count,
                                                uint32_t stride,
                                                SplinelayError *error);

// Replaces all the zones: at most 1,024.
SplinelayStatus splinelay_spline_set_zones(SplinelaySpline *spline,
                                           const SplinelayZone *zones,
                                           uint32_t count,
                                           uint32_t stride,
                                           SplinelayError *error);

// Replaces all the channels: at most 1,024.
SplinelayStatus splinelay_spline_set_channels(SplinelaySpline *spline,
                                              const SplinelayChannel *channels,
                                              uint32_t count,
                                              uint32_t stride,
                                              SplinelayError *error);

// Replaces all the overrides: at most 100,000. Only the sections whose overrides differ are placed again.
SplinelayStatus splinelay_spline_set_overrides(SplinelaySpline *spline,
                                               const SplinelayOverride *overrides,
                                               uint32_t count,
                                               uint32_t stride,
                                               SplinelayError *error);

// Replaces the corridor that the spline clears. Null is none.
SplinelayStatus splinelay_spline_set_clearing(SplinelaySpline *spline,
                                              const SplinelayClearing *clearing,
                                              SplinelayError *error);

// ---- Levels ---------------------------------------------------------------------------------------------------------

// Goes straight down from `origin`, which is in the world. Frozen.
typedef struct SplinelayGroundRay {
    SplinelayVec3 origin;
    double length;
} SplinelayGroundRay;

typedef uint32_t SplinelayTraceResult;
#define SPLINELAY_TRACE_RESULT_MISS 0
#define SPLINELAY_TRACE_RESULT_HIT 1
// A miss with a warning. Call splinelay_level_ground_changed once that ground is there.
#define SPLINELAY_TRACE_RESULT_NOT_LOADED 2

// A ray's first hit. One that is not finite, or not on the ray, counts as a miss. Frozen.
typedef struct SplinelayGroundHit {
    SplinelayTraceResult result;
    uint32_t reserved;
    // From the ray's origin.
    double distance;
    // In the world, and of any length. Zero is straight up.
    SplinelayVec3 normal;
} SplinelayGroundHit;

// Answers a batch of rays against the host's terrain or props, as `on` says; `mask` is that of SplinelayGround.
// It must not hit what splines made: the library traces that itself. `hits` come as misses.
// It is called on the thread that rebuilds, at most a few times for each layer.
typedef void (*SplinelayTrace)(void *user,
                               SplinelayGroundOn on,
                               uint32_t mask,
                               const SplinelayGroundRay *rays,
                               SplinelayGroundHit *hits,
                               uint32_t count);

// The host's ground.
typedef struct SplinelayLevelDef {
    uint32_t size;
    uint32_t reserved;
    // Null if there is no ground.
    SplinelayTrace trace;
    // Unless it is null, it is called once, on any thread, when the level and its splines are all freed.
    void (*release)(void *user);
    void *user;
    size_t reserved_word;
} SplinelayLevelDef;
void splinelay_level_def_init(SplinelayLevelDef *def, size_t size);

// Makes a level without splines. A null `def` has no ground.
SplinelayStatus splinelay_level_create(const SplinelayWorld *world,
                                       const SplinelayLevelDef *def,
                                       SplinelayLevel **level,
                                       SplinelayError *error);

void splinelay_level_free(SplinelayLevel *level);

// Rises whenever a spline of the level may have become stale, or the cleared ground has changed.
uint64_t splinelay_level_revision(const SplinelayLevel *level);

// Says that the ground changed within `bounds`, which are in the world; null is everywhere.
// Splines that stand on the ground become stale, and their next rebuild traces the sections over those bounds.
SplinelayStatus splinelay_level_ground_changed(SplinelayLevel *level,
                                               const SplinelayBounds *bounds,
                                               SplinelayError *error);

// Sets each of `cleared` to 1 if its point, in the world, is in the corridor of a spline as last rebuilt, or to 0.
SplinelayStatus splinelay_level_cleared(const SplinelayLevel *level,
                                        const SplinelayVec3 *points,
                                        uint32_t count,
                                        uint32_t stride,
                                        uint8_t *cleared,
                                        SplinelayError *error);

// ---- Layouts --------------------------------------------------------------------------------------------------------

void splinelay_layout_free(SplinelayLayout *layout);

// How many rebuilds of the spline had succeeded, this one included.
uint64_t splinelay_layout_revision(const SplinelayLayout *layout);

// The spline's length.
double splinelay_layout_length(const SplinelayLayout *layout);

// Gives the spline's position, frame and point scale at a distance, which is clamped to its ends.
// It fails on a spline of no length.
SplinelayStatus splinelay_layout_transform_at(const SplinelayLayout *layout,
                                              double distance,
                                              SplinelayTransform *transform,
                                              SplinelayError *error);

// Gives the distance along the spline of the place nearest to a position, which is local to the spline.
// Of places that are equally near, it gives the first. It fails on a spline of no length.
SplinelayStatus splinelay_layout_nearest_distance(const SplinelayLayout *layout,
                                                  const SplinelayVec3 *position,
                                                  double *distance,
                                                  SplinelayError *error);

// Gives the distance along the spline of a station, which may be past an end.
// It fails on a spline of no length, and if the station's point is gone.
SplinelayStatus splinelay_layout_station_distance(const SplinelayLayout *layout,
                                                  const SplinelayStation *station,
                                                  double *distance,
                                                  SplinelayError *error);

typedef uint32_t SplinelayPieceKind;
// From a Line layer, or a first, last or corner piece of any layer.
#define SPLINELAY_PIECE_KIND_INSTANCE 0
// From a Curve layer.
#define SPLINELAY_PIECE_KIND_SEGMENT 1
// From an actor row. Its runs hold instances.
#define SPLINELAY_PIECE_KIND_ACTOR 2

// How a collider answers each channel.
typedef uint32_t SplinelayResponse;
// As the mesh's own collision profile says.
#define SPLINELAY_RESPONSE_PROFILE 0
#define SPLINELAY_RESPONSE_BLOCK_ALL 1
#define SPLINELAY_RESPONSE_IGNORE_ALL 2

// A rigid piece or an actor. It includes the mesh's own transform, so draw the asset unchanged. Frozen.
typedef struct SplinelayInstance {
    // From the run's origin.
    float position[3];
    // From the run's distance.
    float distance;
    // A quaternion: x, y, z, w.
    float rotation[4];
    float scale[3];
    // Counted from the section's start, hidden pieces included.
    uint32_t ordinal;
} SplinelayInstance;

// Frozen.
typedef struct SplinelaySegmentEnd {
    // Local to the spline, not to the run, so that neighbours meet exactly.
    SplinelayVec3 position;
    // From the run's distance.
    double distance;
    // A Hermite tangent.
    float tangent[3];
    // In radians, from the segment's up, and not wrapped. Positive lowers the right side.
    float roll;
    // Across and up.
    float scale[2];
} SplinelaySegmentEnd;

// A bent piece, as an engine's spline mesh wants it. Frozen.
typedef struct SplinelaySegment {
    SplinelaySegmentEnd start;
    SplinelaySegmentEnd end;
    float up[3];
    // Counted from the section's start, hidden pieces included.
    uint32_t ordinal;
    // No spline mesh can express it, as when it doubles back, is mirrored, cut or draped, or overhangs: bake it.
    uint32_t needs_baking;
    uint32_t reserved;
} SplinelaySegment;

// The pieces of one layer or row that share a mesh and materials: for instances, one instanced component.
typedef struct SplinelayGroup {
    // Stable between rebuilds, and unique in the spline.
    uint64_t id;
    // The id of the layer or actor row that made it, and that one's place in its list.
    uint64_t source_id;
    uint32_t source_index;
    SplinelaySource source;
    // The mesh's handle, or the actors' class.
    SplinelayHandle asset;
    SplinelayHandle user_handle;
    // In the host's units; zero is none.
    double cull_distance;
    SplinelayPieceKind kind;
    SplinelayCollision collision;
    SplinelayCollider collider;
    SplinelayResponse response;
    // Its instances are drawn as billboards from afar.
    uint32_t is_far;
    uint32_t receive_decals;
    uint32_t cast_shadows;
    // The instances have a negative scale, so their triangles turn the other way.
    uint32_t mirrored;
    // With a cell_size: the cell along the world's forward and right axes.
    int32_t cell[2];
    uint32_t piece_count;
    uint32_t run_count;
    // How many floats of custom data each piece has: at most 8.
    uint32_t custom_data_count;
    uint32_t material_count;
    // One for each of the mesh's slots.
    const SplinelayHandle *materials;
    // Null for actors. The layout keeps it alive: do not free it.
    const SplinelayMesh *mesh;
} SplinelayGroup;

// Pieces of one group and section, from at most 200 m of the spline, in order of ordinal. The unit of change.
// A piece's key is its group's source and source_id, its run's section and role, and its ordinal.
typedef struct SplinelayRun {
    // Stable between rebuilds, and unique in the spline.
    uint64_t id;
    uint64_t group_id;
    // The layout's revision when the pieces last changed. Compare it to catch up after skipping layouts.
    uint64_t revision;
    // What the section starts at: a point's id, a number for the edge of a zone or gap, or zero for the spline's
    // start with restart never.
    uint64_t section;
    SplinelayVec3 origin;
    // Local to the spline. They hold the meshes, with room to spare.
    SplinelayBounds bounds;
    // Where along the spline the pieces' distances count from. It is derived when read, and is never a change.
    // In a section that crosses a closed spline's seam, distances go on past the spline's length.
    double distance;
    // Add a piece's ordinal to get its index along the whole spline. Derived too. First, last and corner pieces are
    // not counted: they repeat the index that their section starts at, and only their key tells them apart.
    uint32_t first_index;
    uint32_t count;
    SplinelayRole role;
    uint32_t reserved;
    // Null in a run of segments.
    const SplinelayInstance *instances;
    // Null in a run of instances or actors.
    const SplinelaySegment *segments;
    // The group's custom_data_count floats for each piece; null if that is zero.
    const float *custom_data;
    // A seed of its own for each actor; null for other pieces.
    const uint32_t *seeds;
} SplinelayRun;

// The number of groups. They come in order of layer and then of first piece, with actor rows last. None is empty.
uint32_t splinelay_layout_group_count(const SplinelayLayout *layout);

// Gives one of its groups.
SplinelayStatus splinelay_layout_group(const SplinelayLayout *layout,
                                       uint32_t group_index,
                                       SplinelayGroup *group,
                                       size_t size,
                                       SplinelayError *error);

// Gives one of a group's runs, which come in order along the spline.
SplinelayStatus splinelay_layout_run(const SplinelayLayout *layout,
                                     uint32_t group_index,
                                     uint32_t run_index,
                                     SplinelayRun *run,
                                     size_t size,
                                     SplinelayError *error);

// A layout's changes come in the order of these values, so they can be applied one by one.
typedef uint32_t SplinelayChangeKind;
#define SPLINELAY_CHANGE_KIND_RUN_REMOVED 0
#define SPLINELAY_CHANGE_KIND_GROUP_REMOVED 1
#define SPLINELAY_CHANGE_KIND_GROUP_ADDED 2
// Its asset, materials, collision or other pass-through settings changed. That alone moves no piece.
#define SPLINELAY_CHANGE_KIND_GROUP_CHANGED 3
// It may have grown or shrunk, too.
#define SPLINELAY_CHANGE_KIND_RUN_CHANGED 4
#define SPLINELAY_CHANGE_KIND_RUN_ADDED 5

// One difference from the layout of the revision before.
typedef struct SplinelayChange {
    uint64_t group_id;
    // Zero for a change of a group.
    uint64_t run_id;
    SplinelayChangeKind kind;
    // The run's pieces that are new or differ. Those outside this range have the same bits as before.
    uint32_t first;
    uint32_t count;
    // How many pieces the run had before.
    uint32_t previous_count;
} SplinelayChange;

// The number of changes since the revision before. Reading them costs nothing for what did not change.
uint32_t splinelay_layout_change_count(const SplinelayLayout *layout);

// Gives one of its changes.
SplinelayStatus splinelay_layout_change(const SplinelayLayout *layout,
                                        uint32_t change_index,
                                        SplinelayChange *change,
                                        size_t size,
                                        SplinelayError *error);

// Gives the group of any change but a removal, as it is now.
SplinelayStatus splinelay_layout_change_group(const SplinelayLayout *layout,
                                              uint32_t change_index,
                                              SplinelayGroup *group,
                                              size_t size,
                                              SplinelayError *error);

// Gives the run that was added or changed, as it is now.
SplinelayStatus splinelay_layout_change_run(const SplinelayLayout *layout,
                                            uint32_t change_index,
                                            SplinelayRun *run,
                                            size_t size,
                                            SplinelayError *error);

// The number of warnings that hold for this layout, new or not.
uint32_t splinelay_layout_warning_count(const SplinelayLayout *layout);

// Gives one of its warnings.
SplinelayStatus splinelay_layout_warning(const SplinelayLayout *layout,
                                         uint32_t warning_index,
                                         SplinelayWarning *warning,
                                         size_t size,
                                         SplinelayError *error);

// Where one range of a zone lies, or one part of the spline that its rule found: for an editor to draw.
typedef struct SplinelayZonePart {
    uint32_t zone_index;
    // Among the zone's ranges, or -1 if its rule found it.
    int32_t range_index;
    // Distances, with the zone's grow. On a closed spline, `to` is past the length if it crosses the seam.
    double from;
    double to;
} SplinelayZonePart;

// The number of the zones' parts. They come in order of zone.
uint32_t splinelay_layout_zone_part_count(const SplinelayLayout *layout);

// Gives one of the zones' parts.
SplinelayStatus splinelay_layout_zone_part(const SplinelayLayout *layout,
                                           uint32_t part_index,
                                           SplinelayZonePart *part,
                                           size_t size,
                                           SplinelayError *error);

// ---- Queries for each frame -----------------------------------------------------------------------------------------

// The spline at one distance.
//
// The queries under this heading run on the calling thread, and any number may run at once. Each fails on a spline of
// no length, and on a distance that is not finite. A distance past an end of an open spline is that end; on a closed
// spline it goes on round the loop. The arrays of one call must not overlap.
typedef struct SplinelaySample {
    // The position, the frame with the points' roll, and the point scale.
    SplinelayTransform transform;
    // One over the radius, toward the transform's right: positive in a turn to the right, and negative to the left.
    double sideways_curvature;
    // One over the radius, toward the transform's up: positive in a dip, and negative on a crest.
    double vertical_curvature;
} SplinelaySample;

// Fills one sample, of `size` bytes, for each of `count` distances, which may come in any order.
SplinelayStatus splinelay_layout_sample(const SplinelayLayout *layout,
                                        const double *distances,
                                        uint32_t count,
                                        SplinelaySample *samples,
                                        size_t size,
                                        SplinelayError *error);

// Gives the place of a channel in the list that the spline had for this layout. It fails if none has that name.
SplinelayStatus splinelay_layout_channel_index(const SplinelayLayout *layout,
                                               const char *name,
                                               uint32_t *channel_index,
                                               SplinelayError *error);

// Gives a channel's value at each of `count` distances. At a step that is the value after it. Values are as their keys
// have them, with no change of units, and a channel without keys is zero.
SplinelayStatus splinelay_layout_channel_values(const SplinelayLayout *layout,
                                                uint32_t channel_index,
                                                const double *distances,
                                                uint32_t count,
                                                double *values,
                                                SplinelayError *error);

// Gives the place of a zone in the list that the spline had for this layout. It fails if none has that name.
SplinelayStatus splinelay_layout_zone_index(const SplinelayLayout *layout,
                                            const char *name,
                                            uint32_t *zone_index,
                                            SplinelayError *error);

// Gives how many zones hold a distance, and the indices of the first `capacity` of them, in rising order.
// A zone holds its start but not its end, unless that is the end of an open spline.
SplinelayStatus splinelay_layout_zones_at(const SplinelayLayout *layout,
                                          double distance,
                                          uint32_t *zone_indices,
                                          uint32_t capacity,
                                          uint32_t *count,
                                          SplinelayError *error);

// Finds the nearest place for each of `count` followers, such as cars, without jumping to another branch where the
// spline crosses itself. Positions are local to the spline. Each distance comes in as that follower's last answer, or
// negative if it has none, and goes out as the new one. A call that fails leaves them as they were.
//
// A follower is looked for around its last answer: along the spline, both ways and across the seam, for four times as
// far as it now is from there. If any other place is nearer than that one by more than `margin`, as after a teleport,
// it gets the nearest of all. So make `margin` more than a follower strays from the spline: 20 m suits a road.
SplinelayStatus splinelay_layout_follow(const SplinelayLayout *layout,
                                        const SplinelayVec3 *positions,
                                        uint32_t count,
                                        double margin,
                                        double *distances,
                                        SplinelayError *error);

// ---- Geometry -------------------------------------------------------------------------------------------------------

// Which pieces become triangles. Lofts always do.
typedef uint32_t SplinelayContents;
// Every segment.
#define SPLINELAY_CONTENTS_SEGMENTS 0
// Only the segments whose needs_baking is set.
#define SPLINELAY_CONTENTS_FLAGGED 1
// Segments and instances: the whole layout, merged.
#define SPLINELAY_CONTENTS_MERGED 2

typedef uint32_t SplinelayChunkChangeKind;
#define SPLINELAY_CHUNK_CHANGE_KIND_REMOVED 0
#define SPLINELAY_CHUNK_CHANGE_KIND_ADDED 1
// Its triangles must be written again.
#define SPLINELAY_CHUNK_CHANGE_KIND_CHANGED 2
// Only its primitives' materials or its pass-through settings changed; its triangles are the same.
#define SPLINELAY_CHUNK_CHANGE_KIND_RESTYLED 3

// What is baked.
typedef struct SplinelayGeometryDef {
    uint32_t size;
    // Default segments.
    SplinelayContents contents;
} SplinelayGeometryDef;
void splinelay_geometry_def_init(SplinelayGeometryDef *def, size_t size);

// The triangles of one layer or loft, from at most 200 m of the spline. The unit of culling and of change.
typedef struct SplinelayChunk {
    // Stable between rebuilds, and unique in the spline.
    uint64_t id;
    // The id of the layer or loft that made it, and that one's place in its list.
    uint64_t source_id;
    uint32_t source_index;
    SplinelaySource source;
    // Local to the spline. Vertices are relative to it.
    SplinelayVec3 origin;
    // Local to the spline. They hold every vertex, with room to spare.
    SplinelayBounds bounds;
    // These six are the source's, as in SplinelayGroup.
    SplinelayHandle user_handle;
    double cull_distance;
    SplinelayCollision collision;
    SplinelayCollider collider;
    SplinelayResponse response;
    uint32_t receive_decals;
    uint32_t cast_shadows;
    // In order of LOD. Each LOD has one for each material.
    uint32_t primitive_count;
    // Off for a loft that is only there to collide with.
    uint32_t visible;
    // A loft's, and zero for a layer.
    int32_t draw_order;
} SplinelayChunk;

// The triangles of one material in one LOD of a chunk.
typedef struct SplinelayPrimitive {
    SplinelayHandle material;
    // The first of the mesh's or loft's slots that gave it.
    uint32_t slot;
    uint32_t lod;
    uint32_t vertex_count;
    uint32_t index_count;
    // The fewest bytes that an index needs: 2, or 4 above 65,535 vertices.
    uint32_t index_size;
    // What the mesh has besides positions and normals. Anything else that you ask for gets a neutral value.
    uint32_t has_tangents;
    uint32_t has_colors;
    uint32_t uv_set_count;
    // How many floats of custom data its pieces have.
    uint32_t custom_data_count;
    uint32_t reserved;
} SplinelayPrimitive;

// One difference from the previous geometry. Removals come first.
typedef struct SplinelayChunkChange {
    uint64_t chunk_id;
    SplinelayChunkChangeKind kind;
    // In this geometry; zero for a removal.
    uint32_t chunk_index;
    // A changed chunk of a loft differs in its UVs alone, so its collision can stay.
    uint32_t only_uvs;
    uint32_t reserved;
} SplinelayChunkChange;

// Plans a layout's triangles: its chunks, and the size of each primitive. Meshes without parts give none.
// `previous` is any earlier geometry of the same spline: only what differs from it is planned, and listed as changes.
// `def`, `previous` and `cancel` may be null.
SplinelayStatus splinelay_geometry_create(const SplinelayWorld *world,
                                          const SplinelayLayout *layout,
                                          const SplinelayGeometryDef *def,
                                          const SplinelayGeometry *previous,
                                          const SplinelayCancel *cancel,
                                          SplinelayGeometry **geometry,
                                          SplinelayError *error);

void splinelay_geometry_free(SplinelayGeometry *geometry);

// The number of chunks. They come in order of loft, then of layer, and each along the spline. None is empty.
uint32_t splinelay_geometry_chunk_count(const SplinelayGeometry *geometry);

// Gives one of its chunks.
SplinelayStatus splinelay_geometry_chunk(const SplinelayGeometry *geometry,
                                         uint32_t chunk_index,
                                         SplinelayChunk *chunk,
                                         size_t size,
                                         SplinelayError *error);

// Gives one of a chunk's primitives, with the counts to make room for.
SplinelayStatus splinelay_geometry_primitive(const SplinelayGeometry *geometry,
                                             uint32_t chunk_index,
                                             uint32_t primitive_index,
                                             SplinelayPrimitive *primitive,
                                             size_t size,
                                             SplinelayError *error);

// The number of changes from the previous geometry. Without one, every chunk is added.
uint32_t splinelay_geometry_change_count(const SplinelayGeometry *geometry);

// Gives one of its changes.
SplinelayStatus splinelay_geometry_change(const SplinelayGeometry *geometry,
                                          uint32_t change_index,
                                          SplinelayChunkChange *change,
                                          size_t size,
                                          SplinelayError *error);

// Room for one attribute of each vertex, as floats. Frozen.
typedef struct SplinelayAttributeBuffer {
    // Null skips the attribute.
    float *data;
    // Bytes from one vertex to the next; zero if they are packed.
    size_t stride;
} SplinelayAttributeBuffer;

// The host's buffers for one primitive. They may be interleaved; bytes between attributes are left alone.
typedef struct SplinelayPrimitiveBuffers {
    uint32_t size;
    uint32_t chunk_index;
    uint32_t primitive_index;
    // The room that you made: at least the primitive's counts.
    uint32_t vertex_capacity;
    uint32_t index_capacity;
    // Bytes of one index: 2 or 4, and at least the primitive's. Default 4.
    uint32_t index_size;
    // Aligned to index_size. Null skips them.
    void *indices;
    // 3 floats.
    SplinelayAttributeBuffer positions;
    // 3 floats.
    SplinelayAttributeBuffer normals;
    // 4 floats; the bitangent is cross(normal, xyz) * w.
    SplinelayAttributeBuffer tangents;
    // 4 floats.
    SplinelayAttributeBuffer colors;
    // 2 floats each.
    SplinelayAttributeBuffer uv_sets[4];
    // 4 floats each: the custom data of the vertex's piece, and then zeros.
    SplinelayAttributeBuffer custom_data[2];
} SplinelayPrimitiveBuffers;
void splinelay_primitive_buffers_init(SplinelayPrimitiveBuffers *buffers, size_t size);

// Writes primitives into the host's buffers, in its axes, units and winding, with one job for each.
// No two may share bytes. `cancel` may be null.
SplinelayStatus splinelay_geometry_write(const SplinelayGeometry *geometry,
                                         const SplinelayPrimitiveBuffers *buffers,
                                         uint32_t count,
                                         uint32_t stride,
                                         const SplinelayCancel *cancel,
                                         SplinelayError *error);

// ---- Collision and rays ---------------------------------------------------------------------------------------------

// Which of a mesh's hulls count.
typedef uint32_t SplinelayAgainst;
// What rays and projectiles use: each sight level, and each collision level that has no partner among them.
#define SPLINELAY_AGAINST_SIGHT 0
// What physics uses: the collision levels.
#define SPLINELAY_AGAINST_COLLISION 1

// Which hulls are wanted, and how fine. Lengths are in centimetres.
typedef struct SplinelayHullsDef {
    uint32_t size;
    // Default collision.
    SplinelayAgainst against;
    // Of one hull or slab, which keeps its most prominent ones. At least 8. Default 255.
    uint32_t max_vertices;
    // That one hull of one segment is cut into. From 1 to 65,536. Default 256.
    uint32_t max_slabs;
    // How far a slab may stray from the bent shape. At least 0.05. Default 1.
    double tolerance;
    // How far a slab reaches behind a loft that is not a solid. Default 2.
    double thickness;
} SplinelayHullsDef;
void splinelay_hulls_def_init(SplinelayHullsDef *def, size_t size);

// One shape for a physics body, in the host's axes, units and winding. Its pointers live as long as its list.
typedef struct SplinelayHull {
    uint32_t vertex_count;
    // Three for each triangle.
    uint32_t index_count;
    // If set, it is closed and has a volume, and its vertices alone define it. Off for a collider of triangles.
    uint32_t is_convex;
    // It is from a sight level.
    uint32_t is_sight;
    // The number of its level; zero if the mesh gave none.
    uint32_t level;
    uint32_t reserved;
    // 3 floats each, packed.
    const float *positions;
    const uint32_t *indices;
} SplinelayHull;

// Gives what each instance of a mesh collides as, in a layer with this collider. There is always at least one.
// They are placed as the mesh's own vertices are, so an instance's transform applies unchanged.
// A mesh without collision levels gives the convex hull of its vertices, or without vertices its box.
// `def` may be null.
SplinelayStatus splinelay_mesh_hulls(const SplinelayMesh *mesh,
                                     SplinelayCollider collider,
                                     const SplinelayHullsDef *def,
                                     SplinelayHulls **hulls,
                                     SplinelayError *error);

// Gives what a chunk collides as, relative to its origin: its segments' hulls, bent and cut into convex slabs, or
// its loft's slabs. In merged geometry, also its instances' hulls.
// It follows the layer's collider, and gives none if the layer's collision is none.
// Ask again when the chunk is changed, or restyled to another collider or collision.
// It runs on the calling thread, and any number may run at once. `def` may be null.
SplinelayStatus splinelay_geometry_hulls(const SplinelayGeometry *geometry,
                                         uint32_t chunk_index,
                                         const SplinelayHullsDef *def,
                                         SplinelayHulls **hulls,
                                         SplinelayError *error);

void splinelay_hulls_free(SplinelayHulls *hulls);

// The number of hulls.
uint32_t splinelay_hulls_count(const SplinelayHulls *hulls);

// The most that any of them was found to stray from its shape, in centimetres.
// It is above the tolerance only where max_vertices, max_slabs or a loft's own rings were too few.
double splinelay_hulls_deviation(const SplinelayHulls *hulls);

// Gives one of the hulls.
SplinelayStatus splinelay_hulls_hull(const SplinelayHulls *hulls,
                                     uint32_t hull_index,
                                     SplinelayHull *hull,
                                     size_t size,
                                     SplinelayError *error);

// In the world, in the host's axes and units. Frozen.
typedef struct SplinelayRay {
    SplinelayVec3 from;
    SplinelayVec3 to;
} SplinelayRay;

// The first thing that a ray meets, in the world. A miss is all zeros.
typedef struct SplinelayRayHit {
    uint32_t is_hit;
    // The ray starts inside a hull. It hits at distance zero, and the normal points back along it.
    uint32_t starts_inside;
    SplinelayVec3 position;
    // Of unit length, and facing the ray.
    SplinelayVec3 normal;
    double distance;
    // For a loft, only source and source_id are set.
    SplinelayPieceKey key;
    // In the list that the target was made from.
    uint32_t layout_index;
    // The layer's or loft's place in its list.
    uint32_t source_index;
    // The piece's index along the whole spline; zero for a loft.
    uint32_t piece_index;
    uint32_t reserved;
} SplinelayRayHit;

// Makes a target of layouts, each placed by its spline's transform.
// Layers and lofts whose collision is none or physics only are left out, and so are actors.
// `previous` is any earlier target: what has not changed is shared with it, and it stays usable.
// `previous` and `cancel` may be null.
SplinelayStatus splinelay_ray_target_create(const SplinelayWorld *world,
                                            const SplinelayLayout *const *layouts,
                                            uint32_t layout_count,
                                            const SplinelayRayTarget *previous,
                                            const SplinelayCancel *cancel,
                                            SplinelayRayTarget **target,
                                            SplinelayError *error);

void splinelay_ray_target_free(SplinelayRayTarget *target);

// Fills one hit, of `size` bytes, for each of `count` rays.
// A ray of no length misses; one that is not finite fails the call.
// It runs on the calling thread, takes no lock and allocates nothing: any number may run at once, also during rebuilds.
SplinelayStatus splinelay_raycast(const SplinelayRayTarget *target,
                                  SplinelayAgainst against,
                                  const SplinelayRay *rays,
                                  uint32_t count,
                                  SplinelayRayHit *hits,
                                  size_t size,
                                  SplinelayError *error);

// ---- Far billboards -------------------------------------------------------------------------------------------------

// Packed rows from the top, with 4 bytes a pixel: sRGB red, green and blue, and straight alpha. Frozen.
typedef struct SplinelayPicture {
    // Each at most 16,384.
    uint32_t width;
    uint32_t height;
    // Null is no picture.
    const uint8_t *pixels;
    size_t reserved_word;
} SplinelayPicture;

// How a material looks in the atlas.
typedef struct SplinelayAtlasMaterial {
    uint32_t size;
    // Where alpha is below this there is a hole. Default 0, which is opaque.
    float alpha_cutoff;
    SplinelayHandle material;
    // Linear RGBA. It multiplies the texture and the vertex colours. Default white.
    float color[4];
    // It repeats over the first UV set. Default none.
    SplinelayPicture texture;
} SplinelayAtlasMaterial;
void splinelay_atlas_material_init(SplinelayAtlasMaterial *material, size_t size);

// A mesh for the atlas, to give it a picture or for instances of the host's own.
typedef struct SplinelaySprite {
    uint32_t size;
    uint32_t reserved;
    // It is stretched over the wider side of the piece's bounds, and serves every set of materials. The mesh then
    // needs no triangles. Default none, which draws the mesh with its own materials.
    SplinelayPicture picture;
    const SplinelayMesh *mesh;
    size_t reserved_word;
} SplinelaySprite;
void splinelay_sprite_init(SplinelaySprite *sprite, size_t size);

// What an atlas shows.
typedef struct SplinelayAtlasDef {
    uint32_t size;
    // Pixels a side for each mesh and set of materials, from 32 to 2,048. Default 256.
    uint32_t tile_size;
    uint32_t layout_count;
    uint32_t material_count;
    uint32_t material_stride;
    uint32_t sprite_count;
    uint32_t sprite_stride;
    uint32_t reserved;
    // The meshes of their far groups are drawn.
    const SplinelayLayout *const *layouts;
    // A material that is not among them is white.
    const SplinelayAtlasMaterial *materials;
    const SplinelaySprite *sprites;
    size_t reserved_word;
} SplinelayAtlasDef;
void splinelay_atlas_def_init(SplinelayAtlasDef *def, size_t size);

// Draws an atlas of at most 8,192 pixels a side, with one job for each tile. `cancel` may be null.
SplinelayStatus splinelay_atlas_create(const SplinelayWorld *world,
                                       const SplinelayAtlasDef *def,
                                       const SplinelayCancel *cancel,
                                       SplinelayAtlas **atlas,
                                       SplinelayError *error);

void splinelay_atlas_free(SplinelayAtlas *atlas);

// Gives the atlas's pixels. Clear ones have the colour of the nearest that is not, so mipmaps get no dark fringe.
SplinelayStatus splinelay_atlas_picture(const SplinelayAtlas *atlas, SplinelayPicture *picture, SplinelayError *error);

// Whether the atlas has the mesh and materials of each of the layout's far groups. If not, make a new one.
// It also gives zero if the allocator refuses the memory to list the groups.
uint32_t splinelay_atlas_covers(const SplinelayAtlas *atlas, const SplinelayLayout *layout);

// As a cell's terrain_index: it lies outside the terrain.
#define SPLINELAY_NO_TERRAIN_INDEX 18446744073709551615ull

// An instance of the host's own. Frozen.
typedef struct SplinelayFarInstance {
    // In the world.
    SplinelayVec3 pivot;
    float width_scale;
    float height_scale;
    // One of the atlas's sprites.
    const SplinelayMesh *mesh;
    size_t reserved_word;
} SplinelayFarInstance;

// Which instances go into which cells. Its lengths are centimetres.
typedef struct SplinelayFarCellsDef {
    uint32_t size;
    uint32_t layout_count;
    uint32_t instance_count;
    uint32_t reserved;
    // Default 64 m; at least 1 m.
    double cell_size;
    // The terrain reaches this far from the origin along our X and Y. Default 4,096 m.
    double terrain_size;
    // A floor for splinelay_far_cells_billboard_size. A high one keeps an edit from changing every cell.
    double min_billboard_size;
    // Their far groups are taken, placed by their splines' transforms.
    const SplinelayLayout *const *layouts;
    const SplinelayFarInstance *instances;
} SplinelayFarCellsDef;
void splinelay_far_cells_def_init(SplinelayFarCellsDef *def, size_t size);

// The billboards in one square of the world.
typedef struct SplinelayFarCell {
    // Along our X and Y, as in a group's cell.
    int32_t x;
    int32_t y;
    // y * cells in a row of the terrain + x, or SPLINELAY_NO_TERRAIN_INDEX.
    uint64_t terrain_index;
    // Of its mesh: one whose hash is as before needs no upload.
    uint64_t hash;
    // In the world. Vertices are relative to it.
    SplinelayVec3 origin;
    // In the world. They hold the expanded quads, so give them to the engine for culling.
    SplinelayBounds bounds;
    uint32_t quad_count;
    uint32_t reserved;
} SplinelayFarCell;

// Sorts far instances into cells.
SplinelayStatus splinelay_far_cells_create(const SplinelayAtlas *atlas,
                                           const SplinelayFarCellsDef *def,
                                           SplinelayFarCells **cells,
                                           SplinelayError *error);

void splinelay_far_cells_free(SplinelayFarCells *cells);

// The material's one constant, in the host's units. The vertex shader moves each vertex by
// (right * (offset.x - 0.5) + up * (0.5 - offset.y)) * this, where right and up span a plane that faces the camera.
double splinelay_far_cells_billboard_size(const SplinelayFarCells *cells);

// The number of cells. They come row by row, and none is empty.
uint32_t splinelay_far_cells_count(const SplinelayFarCells *cells);

// Gives one of the cells.
SplinelayStatus splinelay_far_cells_cell(const SplinelayFarCells *cells,
                                         uint32_t cell_index,
                                         SplinelayFarCell *cell,
                                         size_t size,
                                         SplinelayError *error);

// Writes a cell's mesh into packed buffers with room for `quad_capacity` quads. Each has four vertices, with 3 floats
// of position, 2 of atlas UV and 2 of offset (the second UV set), and six indices. A null buffer is skipped.
SplinelayStatus splinelay_far_cells_write(const SplinelayFarCells *cells,
                                          uint32_t cell_index,
                                          uint32_t quad_capacity,
                                          float *positions,
                                          float *uvs,
                                          float *offsets,
                                          uint32_t *indices,
                                          SplinelayError *error);

// ---- Shapes ---------------------------------------------------------------------------------------------------------

// Sets one parameter of a step by name. Lengths are centimetres and axes are ours, as in a style. Frozen.
typedef struct SplinelayShapeStepSetting {
    const char *name;
    const double *values;
    size_t value_count;
} SplinelayShapeStepSetting;

// One step of a shape stack. Kinds and parameters go by the names of scene files, which are safe to save.
typedef struct SplinelayShapeStep {
    uint32_t size;
    // Default true. A step that is off does nothing, but its settings are still checked.
    uint32_t enabled;
    // Such as "ellipse".
    const char *kind;
    // Packed, at most 64. A parameter that is not among them has its default.
    const SplinelayShapeStepSetting *settings;
    uint32_t setting_count;
    uint32_t reserved;
} SplinelayShapeStep;
void splinelay_shape_step_init(SplinelayShapeStep *step, size_t size);

// A kind of step, for building an inspector. Its strings are static.
typedef struct SplinelayShapeStepKind {
    const char *name;
    const char *description;
    // It replaces all points, where a modifier edits them.
    uint32_t is_generator;
    uint32_t parameter_count;
} SplinelayShapeStepKind;

// What a parameter's values are. Later releases may add more: show those as numbers.
typedef uint32_t SplinelayParameterUnit;
#define SPLINELAY_PARAMETER_UNIT_NUMBER 0
// Centimetres.
#define SPLINELAY_PARAMETER_UNIT_LENGTH 1
// Degrees.
#define SPLINELAY_PARAMETER_UNIT_ANGLE 2
// A whole number.
#define SPLINELAY_PARAMETER_UNIT_COUNT 3
// Zero or one.
#define SPLINELAY_PARAMETER_UNIT_FLAG 4

// How many values a parameter has.
typedef uint32_t SplinelayParameterForm;
#define SPLINELAY_PARAMETER_FORM_ONE 0
// Along X and Y. One value serves as both.
#define SPLINELAY_PARAMETER_FORM_PAIR 1
// A vector in our axes.
#define SPLINELAY_PARAMETER_FORM_TRIPLE 2
// Up to 256.
#define SPLINELAY_PARAMETER_FORM_LIST 3

// A parameter of a kind of step. What it points to is static.
typedef struct SplinelayShapeStepParameter {
    const char *name;
    const char *description;
    const double *defaults;
    size_t default_count;
    SplinelayParameterUnit unit;
    SplinelayParameterForm form;
    // The range of each value.
    double min;
    double max;
} SplinelayShapeStepParameter;

// The number of kinds of step. Later releases add kinds, and parameters of a kind, only at the end.
uint32_t splinelay_shape_step_kind_count(void);

// Gives one kind of step.
SplinelayStatus splinelay_shape_step_kind(uint32_t kind_index,
                                          SplinelayShapeStepKind *kind,
                                          size_t size,
                                          SplinelayError *error);

// Gives one of a kind's parameters.
SplinelayStatus splinelay_shape_step_parameter(uint32_t kind_index,
                                               uint32_t parameter_index,
                                               SplinelayShapeStepParameter *parameter,
                                               size_t size,
                                               SplinelayError *error);

// A spline's points, without its style.
typedef struct SplinelayShapeDef {
    uint32_t size;
    uint32_t closed;
    // Where the spline is in the world. The points are local to it.
    SplinelayTransform transform;
    uint32_t point_count;
    uint32_t point_stride;
    const SplinelayPoint *points;
    size_t reserved_word;
} SplinelayShapeDef;
void splinelay_shape_def_init(SplinelayShapeDef *def, size_t size);

// Makes a shape of a spline's points. A null `def` has none, which is enough for a generator.
SplinelayStatus splinelay_shape_create(const SplinelayWorld *world,
                                       const SplinelayShapeDef *def,
                                       SplinelayShape **result,
                                       SplinelayError *error);

void splinelay_shape_free(SplinelayShape *shape);

// Runs at most 64 steps, from first to last. An error's field names the step, as in "steps[2].radius".
// Each "ground" step calls the trace of `level` once, on this thread; without a ground it only warns.
SplinelayStatus splinelay_shape_run(const SplinelayShape *shape,
                                    const SplinelayShapeStep *steps,
                                    uint32_t count,
                                    uint32_t stride,
                                    const SplinelayLevel *level,
                                    SplinelayShape **result,
                                    SplinelayError *error);

// Copies a shape for a spline that has another `transform`, so that it stays where it is in the world.
// With null the points stay as they are. Ids, types, rolls, scales and closedness are kept.
SplinelayStatus splinelay_shape_copy(const SplinelayShape *shape,
                                     const SplinelayTransform *transform,
                                     SplinelayShape **result,
                                     SplinelayError *error);

// Moves the last point of an open shape onto the first of `other` in the world, in position, direction and roll.
SplinelayStatus splinelay_shape_align_end(const SplinelayShape *shape,
                                          const SplinelayShape *other,
                                          SplinelayShape **result,
                                          SplinelayError *error);

// Whether a span joins its last point to its first.
uint32_t splinelay_shape_is_closed(const SplinelayShape *shape);

// Gives where it is in the world. Its points are local to that.
SplinelayStatus splinelay_shape_transform(const SplinelayShape *shape,
                                          SplinelayTransform *transform,
                                          SplinelayError *error);

// The number of its points.
uint32_t splinelay_shape_point_count(const SplinelayShape *shape);

// Fills `point`, its size included, ready for splinelay_spline_set_points.
SplinelayStatus splinelay_shape_point(const SplinelayShape *shape,
                                      uint32_t point_index,
                                      SplinelayPoint *point,
                                      size_t size,
                                      SplinelayError *error);

// The number of warnings from the run that made this shape.
uint32_t splinelay_shape_warning_count(const SplinelayShape *shape);

// Gives one of its warnings.
SplinelayStatus splinelay_shape_warning(const SplinelayShape *shape,
                                        uint32_t warning_index,
                                        SplinelayWarning *warning,
                                        size_t size,
                                        SplinelayError *error);

// Reads at most 256 MiB of UTF-8, or of UTF-16 with a byte order mark. A text that holds no spline is an error.
// The message for a broken one starts with clipboard:LINE.
SplinelayStatus splinelay_clipboard_read(const SplinelayWorld *world,
                                         const void *bytes,
                                         size_t byte_count,
                                         SplinelayClipboard **clipboard,
                                         SplinelayError *error);

void splinelay_clipboard_free(SplinelayClipboard *clipboard);

// The number of splines that it holds.
uint32_t splinelay_clipboard_shape_count(const SplinelayClipboard *clipboard);

// Hands out one spline, with its transform in the world.
SplinelayStatus splinelay_clipboard_shape(const SplinelayClipboard *clipboard,
                                          uint32_t shape_index,
                                          SplinelayShape **shape,
                                          SplinelayError *error);

// One spline's name, made from its actor's label. Null if there is no such spline.
const char *splinelay_clipboard_shape_name(const SplinelayClipboard *clipboard, uint32_t shape_index);

// The number of warnings, each "clipboard": a spline was left out, or its parent was not copied with it.
uint32_t splinelay_clipboard_warning_count(const SplinelayClipboard *clipboard);

// Gives one of its warnings.
SplinelayStatus splinelay_clipboard_warning(const SplinelayClipboard *clipboard,
                                            uint32_t warning_index,
                                            SplinelayWarning *warning,
                                            size_t size,
                                            SplinelayError *error);

// ---- Presets --------------------------------------------------------------------------------------------------------

// A mesh that a preset names.
typedef struct SplinelayPresetMesh {
    uint32_t size;
    // These three are as in SplinelayMeshDef, and have its defaults.
    SplinelayAxis forward;
    SplinelayPivot pivot;
    uint32_t reserved;
    SplinelayVec3 scale;
    // The size of a centred box that serves in place of a file. Default 0, which is none.
    SplinelayVec3 box_size;
    // What the preset's layers and pieces point to. In a preset that was read it is an empty stand-in, which only
    // tells them apart: replace it by a mesh of your own, or let splinelay_spline_set_preset do that.
    const SplinelayMesh *mesh;
    const char *name;
    // Where the command finds it, from the preset's folder. Without a file or a box, it takes the scene's mesh of
    // this name.
    const char *file;
    const char *node;
} SplinelayPresetMesh;
void splinelay_preset_mesh_init(SplinelayPresetMesh *mesh, size_t size);

// A material or an actor class that a preset names.
typedef struct SplinelayPresetName {
    uint32_t size;
    uint32_t reserved;
    // What the preset's settings call it. In a preset that was read it is the place in the list, counted from 1.
    SplinelayHandle handle;
    const char *name;
    size_t reserved_word;
} SplinelayPresetName;
void splinelay_preset_name_init(SplinelayPresetName *name, size_t size);

typedef uint32_t SplinelayExtraOwner;
#define SPLINELAY_EXTRA_OWNER_PRESET 0
#define SPLINELAY_EXTRA_OWNER_LOFT 1
#define SPLINELAY_EXTRA_OWNER_LAYER 2
#define SPLINELAY_EXTRA_OWNER_ACTOR_ROW 3

// Something in a preset's text that no setting holds, such as one of its [materials]. Keep it with its owner and hand
// it back to splinelay_preset_create, and saving loses nothing. Where a setting writes the same key, that wins.
typedef struct SplinelayPresetExtra {
    uint32_t size;
    SplinelayExtraOwner owner;
    // The owner's place in its list. An extra whose place is past the end is dropped.
    uint32_t index;
    uint32_t reserved;
    // Two kinds are yours to read and write. "engine.NAME.KEY" has any text, for a setting that only the engine NAME
    // has. "enabled" has "false" on a loft, layer or row that is turned off. The others are the library's.
    const char *key;
    const char *value;
} SplinelayPresetExtra;
void splinelay_preset_extra_init(SplinelayPresetExtra *extra, size_t size);

// A style without a shape, and the names of all the assets that it uses.
typedef struct SplinelayPresetDef {
    uint32_t size;
    // These two are as in SplinelaySplineSettings.
    SplinelaySplineMode mode;
    int32_t priority;
    uint32_t reserved;
    uint32_t loft_count;
    uint32_t loft_stride;
    uint32_t layer_count;
    uint32_t layer_stride;
    uint32_t actor_row_count;
    uint32_t actor_row_stride;
    uint32_t zone_count;
    uint32_t zone_stride;
    uint32_t channel_count;
    uint32_t channel_stride;
    uint32_t mesh_count;
    uint32_t mesh_stride;
    uint32_t material_count;
    uint32_t material_stride;
    uint32_t class_count;
    uint32_t class_stride;
    const SplinelayLoft *lofts;
    const SplinelayLayer *layers;
    const SplinelayActorRow *actor_rows;
    const SplinelayZone *zones;
    const SplinelayChannel *channels;
    // Null is none.
    const SplinelayClearing *clearing;
    const SplinelayPresetMesh *meshes;
    const SplinelayPresetName *materials;
    const SplinelayPresetName *classes;
    size_t reserved_word;
    uint32_t extra_count;
    uint32_t extra_stride;
    const SplinelayPresetExtra *extras;
} SplinelayPresetDef;
void splinelay_preset_def_init(SplinelayPresetDef *def, size_t size);

// Makes a preset of the host's settings, for its text. Each mesh, material and class that they use needs a name.
SplinelayStatus splinelay_preset_create(const SplinelayPresetDef *def, SplinelayPreset **preset, SplinelayError *error);

void splinelay_preset_free(SplinelayPreset *preset);

// Gives every setting. Step through its arrays by their strides. If you copy a struct that it points to, set the
// copy's `size` to your own sizeof, since ours may be larger. Strings are never null, except a profile point's
// `edge_group`; nor are zone filters, `clearing`, a layer's `random` or a loft's `ground`.
SplinelayStatus splinelay_preset_def(const SplinelayPreset *preset,
                                     SplinelayPresetDef *def,
                                     size_t size,
                                     SplinelayError *error);

// The preset as TOML in UTF-8, ending in a NUL. Of the comments in a text that was read, those at its top are kept.
const char *splinelay_preset_text(const SplinelayPreset *preset);

// The number of warnings from reading it, each "dagor": a key of the class was not converted, or not exactly.
uint32_t splinelay_preset_warning_count(const SplinelayPreset *preset);

// Gives one of its warnings.
SplinelayStatus splinelay_preset_warning(const SplinelayPreset *preset,
                                         uint32_t warning_index,
                                         SplinelayWarning *warning,
                                         size_t size,
                                         SplinelayError *error);

typedef uint32_t SplinelayPresetFormat;
// Our own, of at most 64 MiB. One that links to another preset is refused.
#define SPLINELAY_PRESET_FORMAT_TOML 0
// A .spline.blk of the Dagor Engine, of at most 16 MiB with its includes. It gives lofts, layers and clearing.
#define SPLINELAY_PRESET_FORMAT_DAGOR 1

// Finds a file that a class includes, and returns non-zero if it has set `bytes` and `byte_count`. They are copied
// before the next call. `path` has forward slashes and no "..". It starts from the same root folder as the class's
// name, or with "%name/" for one of Dagor's mounts. The host must not follow a symbolic link out of those folders.
typedef uint32_t (*SplinelayReadInclude)(void *user, const char *path, const void **bytes, size_t *byte_count);

// How a preset's text is read.
typedef struct SplinelayPresetReadDef {
    uint32_t size;
    // Default TOML.
    SplinelayPresetFormat format;
    // Stands before the line in messages. Default "preset".
    // For Dagor it is the class's path within a root folder that includes may not leave, such as
    // "styles/road.spline.blk". Given an absolute path or a URL, its own folder is the root, and stands before each
    // include's path.
    const char *name;
    // For Dagor. Null refuses every include.
    SplinelayReadInclude read_include;
    void *user;
    size_t reserved_word;
    // For an editor that can turn lofts, layers and rows off. Non-zero lists those with `enabled = false` among the
    // others, each with that extra. By default they are only extras of the preset.
    uint32_t lists_disabled;
    uint32_t reserved;
} SplinelayPresetReadDef;
void splinelay_preset_read_def_init(SplinelayPresetReadDef *def, size_t size);

// Reads a preset from UTF-8, or from UTF-16 with a byte order mark. A null `def` takes the defaults.
// The message for a bad one starts with NAME:LINE.
SplinelayStatus splinelay_preset_read(const void *bytes,
                                      size_t byte_count,
                                      const SplinelayPresetReadDef *def,
                                      SplinelayPreset **preset,
                                      SplinelayError *error);

// The host's asset for each of a preset's names. Each list is as long as that in SplinelayPresetDef, and in its order.
typedef struct SplinelayPresetAssets {
    uint32_t size;
    uint32_t mesh_count;
    uint32_t material_count;
    uint32_t class_count;
    // None may be null. Make each with the scale, forward axis and pivot of its SplinelayPresetMesh.
    const SplinelayMesh *const *meshes;
    const SplinelayHandle *materials;
    const SplinelayHandle *classes;
    size_t reserved_word;
} SplinelayPresetAssets;
void splinelay_preset_assets_init(SplinelayPresetAssets *assets, size_t size);

// Replaces the spline's lofts, layers, actor rows, zones, channels and clearing by the preset's.
// The mode and the priority are among the spline's settings, and stay as they are.
SplinelayStatus splinelay_spline_set_preset(SplinelaySpline *spline,
                                            const SplinelayPreset *preset,
                                            const SplinelayPresetAssets *assets,
                                            SplinelayError *error);

// ---- Patches and maps -----------------------------------------------------------------------------------------------

// How finely each 3 x 3 piece of a patch is cut in one direction: into 1 to 256 segments, or one of these.
typedef uint32_t SplinelaySubdivisions;
// As the tolerances ask.
#define SPLINELAY_SUBDIVISIONS_AUTOMATIC 0
// The control points are the vertices.
#define SPLINELAY_SUBDIVISIONS_CONTROL_POINTS 4294967295u

// Frozen.
typedef struct SplinelayControlPoint {
    SplinelayVec3 position;
    float uv[2];
    // Red, green, blue and alpha, from 0 to 1. They are blended as they are, with no gamma step.
    float color[4];
} SplinelayControlPoint;

// A grid of quadratic Bezier pieces. Seen from its front, the columns follow each other to the right and the rows
// upward.
typedef struct SplinelayPatch {
    uint32_t size;
    // Both are odd, from 3 to 255. Default 3.
    uint32_t columns;
    uint32_t rows;
    // From column to column, and from row to row. Default automatic.
    SplinelaySubdivisions column_subdivisions;
    SplinelaySubdivisions row_subdivisions;
    uint32_t reserved;
    // Column after column: the point at a column and row is points[column * rows + row].
    const SplinelayControlPoint *points;
    size_t reserved_word;
} SplinelayPatch;
void splinelay_patch_init(SplinelayPatch *patch, size_t size);

// How far the triangles of an automatic patch may be from its surface.
typedef struct SplinelayTessellationDef {
    uint32_t size;
    uint32_t reserved;
    // In centimetres. Default 1.
    double tolerance;
    // In each channel. Default 0.02.
    double color_tolerance;
} SplinelayTessellationDef;
void splinelay_tessellation_def_init(SplinelayTessellationDef *def, size_t size);

// One patch's triangles, in the host's axes, units and winding. The arrays are packed.
typedef struct SplinelayPatchMesh {
    // Both are zero for a patch with no area.
    uint32_t vertex_count;
    uint32_t index_count;
    // Of all the arrays: a mesh whose hash is as before needs no upload.
    uint64_t hash;
    SplinelayBounds bounds;
    // 3 floats.
    const float *positions;
    // 3 floats.
    const float *normals;
    // 4 floats, along U. The bitangent, cross(normal, xyz) * w, runs along V in left-handed axes, as in Unreal, and
    // against V in right-handed ones, as in glTF.
    const float *tangents;
    // 2 floats.
    const float *uvs;
    // 4 floats.
    const float *colors;
    const uint32_t *indices;
} SplinelayPatchMesh;

// Turns patches into triangles, with one job for each.
// Edges that touch meet without cracks, so pass neighbours in one call. `def` and `cancel` may be null.
SplinelayStatus splinelay_tessellation_create(const SplinelayWorld *world,
                                              const SplinelayPatch *patches,
                                              uint32_t count,
                                              uint32_t stride,
                                              const SplinelayTessellationDef *def,
                                              const SplinelayCancel *cancel,
                                              SplinelayTessellation **tessellation,
                                              SplinelayError *error);

void splinelay_tessellation_free(SplinelayTessellation *tessellation);

// The number of meshes: one for each patch, in their order.
uint32_t splinelay_tessellation_mesh_count(const SplinelayTessellation *tessellation);

// Gives one patch's triangles.
SplinelayStatus splinelay_tessellation_mesh(const SplinelayTessellation *tessellation,
                                            uint32_t patch_index,
                                            SplinelayPatchMesh *mesh,
                                            size_t size,
                                            SplinelayError *error);

// How a map is read.
typedef struct SplinelayMapDef {
    uint32_t size;
    // What a subdivision count of 0 in the file means. Default automatic, as for the map compiler; the editors show
    // the control points.
    SplinelaySubdivisions zero_subdivisions;
    // Of the map, whose Z is up. Default 2.54.
    double centimetres_per_unit;
    // Stands before the line and column in messages. Default "map".
    const char *name;
    size_t reserved_word;
} SplinelayMapDef;
void splinelay_map_def_init(SplinelayMapDef *def, size_t size);

// One patch of a map. Its first four fields are as in SplinelayPatch.
typedef struct SplinelayMapPatch {
    uint32_t columns;
    uint32_t rows;
    SplinelaySubdivisions column_subdivisions;
    SplinelaySubdivisions row_subdivisions;
    // Which of the map's entities holds it, counted from 0.
    uint32_t entity;
    // Of its keyword, counted from 1.
    uint32_t line;
    // Whether any point is other than opaque white.
    uint32_t has_colors;
    uint32_t reserved;
    // As it is written; empty if it stands for none.
    const char *texture;
    size_t reserved_word;
} SplinelayMapPatch;

// Reads the patches of a Quake 3, Doom 3 or WorldSpawn map of at most 256 MiB. A null `def` takes the defaults.
// The message for a broken one starts with NAME:LINE:COLUMN.
SplinelayStatus splinelay_map_read(const SplinelayWorld *world,
                                   const void *bytes,
                                   size_t byte_count,
                                   const SplinelayMapDef *def,
                                   SplinelayMap **map,
                                   SplinelayError *error);

void splinelay_map_free(SplinelayMap *map);

// The number of patches. They come in the order of the file.
uint32_t splinelay_map_patch_count(const SplinelayMap *map);

// Gives one of its patches, without the control points.
SplinelayStatus splinelay_map_patch(const SplinelayMap *map,
                                    uint32_t patch_index,
                                    SplinelayMapPatch *patch,
                                    size_t size,
                                    SplinelayError *error);

// Copies a patch's control points, in the host's axes and units, to points[column * rows + row].
// `capacity` is at least columns * rows.
SplinelayStatus splinelay_map_points(const SplinelayMap *map,
                                     uint32_t patch_index,
                                     SplinelayControlPoint *points,
                                     uint32_t capacity,
                                     SplinelayError *error);

// Sets one control point's colour: four floats from 0 to 1.
// To undo it, paint the colour that splinelay_map_points gave before. The map's bytes are then as they were.
SplinelayStatus splinelay_map_paint(SplinelayMap *map,
                                    uint32_t patch_index,
                                    uint32_t column,
                                    uint32_t row,
                                    const float *color,
                                    SplinelayError *error);

// Whether any colour differs from that in the bytes that were read.
uint32_t splinelay_map_is_modified(const SplinelayMap *map);

// Copies the map's bytes: those that were read, but for the painted colours and their patches' keywords.
// With a null `bytes` it only sets `byte_count`, which is the capacity that they need.
SplinelayStatus splinelay_map_write(const SplinelayMap *map,
                                    void *bytes,
                                    size_t capacity,
                                    size_t *byte_count,
                                    SplinelayError *error);

// As splinelay_tessellation_create, for all the map's patches as they are now painted.
SplinelayStatus splinelay_map_tessellate(const SplinelayMap *map,
                                         const SplinelayTessellationDef *def,
                                         const SplinelayCancel *cancel,
                                         SplinelayTessellation **tessellation,
                                         SplinelayError *error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // SPLINELAY_H
