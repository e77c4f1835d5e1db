// Splinelay lays meshes along splines. SPDX-License-Identifier: MIT OR Apache-2.0
//
// Make a world, its meshes and a spline. Give the spline points and layers, rebuild it, and read the layout.
//
// Topics   Objects; Basics; Worlds; Meshes; Ranges, zones and channels; Layers and actor rows;
//          Lofts; Fills; Roads; Following and shaping the ground; Splines;
//          Levels; Terrain; Junctions, lanes and attachments; Layouts; Queries for each frame;
//          Geometry; Lightmap UVs and LODs; Collision and rays; Far billboards; Shapes;
//          Presets; Scenes; Patches and maps.
//
// Words    A spline's path is the curve through its points, and a span is the part from one point to the next. A layer
//          lays copies of a mesh along the path. Each copy is a piece: a rigid instance, or a segment that bends. A
//          section is a stretch of the path in which a layer's pieces are counted afresh. There is one for the whole
//          spline, unless the layer restarts at points or corners or has gaps. A loft sweeps a profile along the path.
//          A layout is the result of one rebuild. It lists pieces in groups, which share a mesh and materials, and each
//          group in runs of at most 200 m. A chunk is a stretch of a loft or a bent layer as triangles. A station is a
//          place on the path, a zone is a named set of stretches, and a channel is a named number that varies along it.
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
//          changes. A field whose name starts with `reserved` stands where a compiler would pad: no release reads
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

#define SPLINELAY_VERSION "0.2.0"
#define SPLINELAY_VERSION_MAJOR 0
#define SPLINELAY_VERSION_MINOR 2
#define SPLINELAY_VERSION_PATCH 0

// Marks each function. It is empty for the static library. Define SPLINELAY_SHARED if you link the shared one, as its
// CMake target and its pkg-config file do.
#ifndef SPLINELAY_API
#if defined(SPLINELAY_SHARED) && defined(_WIN32)
#define SPLINELAY_API __declspec(dllimport)
#elif defined(SPLINELAY_SHARED) && defined(__GNUC__)
#define SPLINELAY_API __attribute__((visibility("default")))
#else
#define SPLINELAY_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Objects --------------------------------------------------------------------------------------------------------

// The immutable axes, units, budget and threads that meshes and splines share.
typedef struct SplinelayWorld SplinelayWorld;

// An immutable copy of one of the host's meshes.
typedef struct SplinelayMesh SplinelayMesh;

// A spline's points and settings. It also remembers enough for a rebuild to do only the work that has changed.
typedef struct SplinelaySpline SplinelaySpline;

// Splines that share a ground, open gaps in each other and land on each other. Use it from any threads at once.
typedef struct SplinelayLevel SplinelayLevel;

// What one splinelay_level_rebuild changed. Immutable.
typedef struct SplinelayLevelChanges SplinelayLevelChanges;

// A level's junctions and lanes at one time, each in the order of their ids. Immutable.
typedef struct SplinelayRoadGraph SplinelayRoadGraph;

// The blocks between a level's roads at one time, in the order of their ids. Immutable.
typedef struct SplinelayBlocks SplinelayBlocks;

// The immutable result of one rebuild, local to its spline. It shares its unchanged parts with the layout before it.
typedef struct SplinelayLayout SplinelayLayout;

// An immutable plan of a layout's triangles. It holds no vertices, and keeps its layout alive.
typedef struct SplinelayGeometry SplinelayGeometry;

// The lightmap UVs and LODs of some triangles. Immutable.
typedef struct SplinelayStaticMesh SplinelayStaticMesh;

// An immutable list of hulls.
typedef struct SplinelayHulls SplinelayHulls;

// Everything in some layouts that rays can hit. It is immutable, and does not need the layouts to stay alive.
typedef struct SplinelayRayTarget SplinelayRayTarget;

// One immutable texture with a side view of each mesh that is drawn as a billboard.
typedef struct SplinelayAtlas SplinelayAtlas;

// An immutable plan of the billboards in each cell. It holds no vertices, and keeps its layouts and atlas alive.
typedef struct SplinelayFarCells SplinelayFarCells;

// An immutable spline without a style. It has points and a transform, and is open or closed. Each operation makes a
// new shape. So a host can preview the result, and then give it to its spline as one undo step.
typedef struct SplinelayShape SplinelayShape;

// The immutable splines in a text that was copied out of Unreal's editor.
typedef struct SplinelayClipboard SplinelayClipboard;

// An immutable preset, both as settings and as the TOML text that scene files link to.
typedef struct SplinelayPreset SplinelayPreset;

// An immutable scene, both as settings and as the TOML text that the command reads.
typedef struct SplinelayScene SplinelayScene;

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
    // The status that the call returned.
    SplinelayStatus status;
    // The argument at fault, or the setting by its key in scene files, such as `layers[2].spacing`. It may be empty.
    char field[124];
    // A sentence for people, which starts with the field.
    char message[384];
} SplinelayError;

// The version of the library that is linked, such as "1.2.0". SPLINELAY_VERSION is that of this header.
SPLINELAY_API const char *splinelay_version(void);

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
#define SPLINELAY_SOURCE_FILL 10

// Something that the designer should know. The result is still valid.
typedef struct SplinelayWarning {
    // The kind of thing that the warning is about.
    SplinelaySource source;
    // The source's place in its list; zero for the spline and a text.
    uint32_t source_index;
    // A fixed word for the kind of warning, such as "step_too_small". Later releases may add more.
    const char *code;
    // A sentence for people.
    const char *message;
} SplinelayWarning;

// In some settings, such as `hill_tolerance`, `snap_limit` and `slope_above`, zero means that the setting is not
// given. Use this constant to set one of those to an actual zero. A preset gives it where its text has 0.
#define SPLINELAY_REAL_ZERO 1e-30

// A position, a direction or a scale. Frozen.
typedef struct SplinelayVec3 {
    double x;
    double y;
    double z;
} SplinelayVec3;

// Two lengths as seen from above. Frozen.
typedef struct SplinelayVec2 {
    // The length along a row, or along a texture's U.
    double x;
    // The length across that.
    double y;
} SplinelayVec2;

// A unit quaternion. Frozen.
typedef struct SplinelayQuat {
    double x;
    double y;
    double z;
    double w;
} SplinelayQuat;

// Scales, then rotates, then moves. Frozen.
typedef struct SplinelayTransform {
    // The translation, which is applied last.
    SplinelayVec3 position;
    // The rotation, which is applied after the scale.
    SplinelayQuat rotation;
    // The factor along each axis, which is applied first.
    SplinelayVec3 scale;
} SplinelayTransform;

// A box that is aligned with the axes. Frozen.
typedef struct SplinelayBounds {
    // The corner with the least coordinate on each axis.
    SplinelayVec3 min;
    // The corner with the greatest coordinate on each axis.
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

// The axes, the unit and the winding that an engine or a format has.
typedef uint32_t SplinelayConvention;
// X is forward, Y right and Z up, in centimetres, and front faces are clockwise. This is the default.
#define SPLINELAY_CONVENTION_UNREAL 0
// Z is forward, X right and Y up, in metres, and front faces are clockwise.
#define SPLINELAY_CONVENTION_UNITY 1
// X is forward, Z right and Y up, in metres, and front faces are clockwise.
#define SPLINELAY_CONVENTION_GODOT 2
// X is forward, Z right and Y up, in metres, and front faces are counter-clockwise.
#define SPLINELAY_CONVENTION_GLTF 3

typedef uint32_t SplinelaySimd;
// The widest that this processor has: AVX2, SSE2 or NEON.
#define SPLINELAY_SIMD_BEST 0
// What every processor of the platform has: SSE2 or NEON.
#define SPLINELAY_SIMD_BASELINE 1
// Plain instructions, on a platform that may lack SIMD. On x86-64 and ARM64 this is the baseline, with the same results.
#define SPLINELAY_SIMD_SCALAR 2

// As a thread_count: one thread for each core.
#define SPLINELAY_THREADS_ALL 4294967295u

// The host's own number for a material, a class or another asset. Zero is none.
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
    // The length of the host's unit, in centimetres. Default 1; 100 for metres.
    double centimetres_per_unit;
    // The winding of the host's triangles. Default clockwise, as in Godot; counter-clockwise for glTF.
    SplinelayWinding winding;
    // The instruction set that the kernels use. Default best.
    SplinelaySimd simd;
    // The most bytes that one spline's layout, or its baked geometry, may take. Default 2 GiB.
    uint64_t memory_budget;
    // The number of threads, the calling one included: at most 256, or SPLINELAY_THREADS_ALL. Default 1.
    // Without `parallel_for`, more than 1 starts a built-in pool.
    uint32_t thread_count;
    uint32_t reserved;
    // Runs jobs on the host's own threads. Default null, which leaves it to `thread_count`.
    SplinelayParallelFor parallel_for;
    // The host's pointer, which is passed to `parallel_for`.
    void *parallel_for_user;
} SplinelayWorldDef;
SPLINELAY_API void splinelay_world_def_init(SplinelayWorldDef *def, size_t size);

// Lets the host end long work early. Frozen.
typedef struct SplinelayCancel {
    // Called before each job, on that job's thread. If it returns non-zero, the call ends with
    // SPLINELAY_STATUS_CANCELLED.
    uint32_t (*is_cancelled)(void *user);
    // The host's pointer, which is passed to `is_cancelled`.
    void *user;
} SplinelayCancel;

// Sets the axes, the unit and the winding of `def` to those of an engine or a format, and leaves the rest as it is.
SPLINELAY_API
SplinelayStatus splinelay_world_def_set_convention(SplinelayWorldDef *def,
                                                   SplinelayConvention convention,
                                                   SplinelayError *error);

// Makes a world. A null `def` takes the defaults.
SPLINELAY_API
SplinelayStatus splinelay_world_create(const SplinelayWorldDef *def,
                                       SplinelayWorld **world,
                                       SplinelayError *error);

SPLINELAY_API void splinelay_world_free(SplinelayWorld *world);

// The instruction set that the world's kernels use: "avx2", "sse2", "neon" or "scalar".
SPLINELAY_API const char *splinelay_world_simd_name(const SplinelayWorld *world);

// The source of all the library's memory. Both functions may be called from any thread.
//
// `allocate` may refuse any block of more than 128 KiB. The call then does without the block, or returns
// SPLINELAY_STATUS_OUT_OF_MEMORY. Nothing leaks, and every object stays as it was, so you may make the call again. If
// the call was filling buffers of yours, they may be partly written.
//
// Refusing a smaller block may end the process. So may a refusal of any size in these cases:
// - in a call that takes or makes a preset or a scene;
// - in the caps of a loft whose profile has more than 1,000 points, subdivisions included;
// - in a junction, a fill's outline or a list of blocks, if that has more than about 500 vertices;
// - after you have passed a string of more than 8 KiB, or a map with a texture's name that long;
// - in WebAssembly, which cannot unwind.
typedef struct SplinelayAllocator {
    uint32_t size;
    uint32_t reserved;
    // Returns a block of `size` bytes, or null to refuse it. `alignment` is a power of two. Required.
    void *(*allocate)(void *user, size_t size, size_t alignment);
    // Frees a block from `allocate`, and is given the size and alignment that were asked for. Required.
    void (*deallocate)(void *user, void *memory, size_t size, size_t alignment);
    // The host's pointer, which is passed to `allocate` and `deallocate`.
    void *user;
} SplinelayAllocator;
SPLINELAY_API void splinelay_allocator_init(SplinelayAllocator *allocator, size_t size);

// Sets where this library's memory comes from, for the life of the process.
// Call it before any other function. Only the _init functions may come earlier.
SPLINELAY_API SplinelayStatus splinelay_set_allocator(const SplinelayAllocator *allocator, SplinelayError *error);

// How much a line of the log matters.
typedef uint32_t SplinelayLogLevel;
// A rebuild gave a warning that the spline's last layout lacked.
#define SPLINELAY_LOG_LEVEL_WARNING 0
// A call failed, or a spline failed in a level's rebuild. Cancelling is not logged.
#define SPLINELAY_LOG_LEVEL_ERROR 1

// Connects the library to the host's log and profiler. Each function may be null. They are called on whichever thread
// does the work, on several at once, and must not call the library.
typedef struct SplinelayHooks {
    uint32_t size;
    uint32_t reserved;
    // Takes one line of UTF-8, without a line end. For a warning, `spline` is the user handle of the spline that it is
    // about. The same goes for an error in a level's rebuild. For other errors, `spline` is zero.
    void (*log)(void *user, SplinelayLogLevel level, SplinelayHandle spline, const char *text);
    // Starts a scope of the profiler on this thread. `name` lives as long as the library, and scopes nest.
    void (*begin_scope)(void *user, const char *name);
    // Ends the last scope that this thread began.
    void (*end_scope)(void *user);
    // The host's pointer, which is passed to all three.
    void *user;
} SplinelayHooks;
SPLINELAY_API void splinelay_hooks_init(SplinelayHooks *hooks, size_t size);

// Sets the hooks for the whole process. Null removes them. A call that is already running may go on using the earlier
// hooks until it returns.
SPLINELAY_API SplinelayStatus splinelay_set_hooks(const SplinelayHooks *hooks, SplinelayError *error);

// ---- Meshes ---------------------------------------------------------------------------------------------------------

// One attribute of each vertex, as floats. Frozen.
typedef struct SplinelayAttribute {
    // The first vertex's floats. Null if the mesh lacks the attribute.
    const float *data;
    // The bytes from one vertex to the next; zero if they are packed.
    size_t stride;
} SplinelayAttribute;

// The triangles of one slot in one LOD.
typedef struct SplinelayMeshPart {
    uint32_t size;
    // The level of detail that the part belongs to: from 0, the finest, to 15.
    uint32_t lod;
    // The part's material slot, as an index into the mesh's `slots`.
    uint32_t slot;
    // The number of vertices in each attribute.
    uint32_t vertex_count;
    // The number of `indices`: three for each triangle.
    uint32_t index_count;
    // The bytes of one index: 2 or 4. Default 4.
    uint32_t index_size;
    // The triangles' corners, as vertex indices. Null takes the vertices in order; `index_count` is then not read.
    const void *indices;
    // Each vertex's position: 3 floats. Required.
    SplinelayAttribute positions;
    // Each vertex's normal: 3 floats. If absent, each vertex takes the mean of its triangles' normals.
    SplinelayAttribute normals;
    // Each vertex's tangent: 4 floats. The bitangent is cross(normal, xyz) * w.
    SplinelayAttribute tangents;
    // Each vertex's colour: 4 floats, RGBA.
    SplinelayAttribute colors;
    // Each vertex's UVs: 2 floats in each set. The first set that is absent ends the list.
    SplinelayAttribute uv_sets[4];
} SplinelayMeshPart;
SPLINELAY_API void splinelay_mesh_part_init(SplinelayMeshPart *part, size_t size);

// One hull of a mesh. Hulls come in numbered sets: collision levels for physics, and sight levels for rays and
// projectiles. A hull is never drawn, and does not count in the mesh's bounds.
// The convex hull of its vertices is used. If they lie in one plane, on one line or at one point, it is thickened to
// 0.02 cm.
typedef struct SplinelayMeshHull {
    uint32_t size;
    // The number of the hull's level. Hulls with the same number and the same `is_sight` make a level. Default 1.
    //
    // For rays against sight, a sight level replaces one collision level. If all the mesh's sight levels are numbered
    // 9 or higher, each replaces the collision level that is 8 lower, so sight level 9 replaces collision level 1.
    // Otherwise each replaces the collision level with the same number.
    uint32_t level;
    // Whether the hull is in a sight level, for rays and projectiles, and not in a collision level, for physics.
    uint32_t is_sight;
    // The number of `positions`: at least 1.
    uint32_t vertex_count;
    // The number of `indices`: three for each triangle.
    uint32_t index_count;
    // The bytes of one index: 2 or 4. Default 4.
    uint32_t index_size;
    // The triangles' corners. They are used only to warn of a dent. They may be null, and `index_count` is then not
    // read.
    const void *indices;
    // Each vertex's position, in the same space as the mesh's parts: 3 floats. Required.
    SplinelayAttribute positions;
    // The hull's name, for warnings. It may be null.
    const char *name;
} SplinelayMeshHull;
SPLINELAY_API void splinelay_mesh_hull_init(SplinelayMeshHull *hull, size_t size);

typedef uint32_t SplinelayPivot;
// Keeps the mesh's origin.
#define SPLINELAY_PIVOT_MESH 0
// Moves the middle of the bounds to the origin in X and Y.
#define SPLINELAY_PIVOT_CENTER 1
// Does the same as SPLINELAY_PIVOT_CENTER, and also stands the mesh on Z = 0.
#define SPLINELAY_PIVOT_BASE 2

// A place for a material on a mesh.
typedef struct SplinelaySlot {
    uint32_t size;
    uint32_t reserved;
    // The mesh's own material in this slot.
    SplinelayHandle material;
    // The slot's name, by which a material rule can pick it.
    const char *name;
    size_t reserved_word;
} SplinelaySlot;
SPLINELAY_API void splinelay_slot_init(SplinelaySlot *slot, size_t size);

// A mesh, in the host's axes, units and winding.
typedef struct SplinelayMeshDef {
    uint32_t size;
    // Which of our axes the mesh was modelled along. That axis is turned onto +X, after the scale. Default X.
    SplinelayAxis forward;
    // Where the mesh's origin is put, after the scale and the turn onto +X. Default mesh.
    SplinelayPivot pivot;
    uint32_t reserved;
    // The host's handle for the mesh. It comes back as the `asset` of each group that draws the mesh.
    SplinelayHandle handle;
    // The mesh's own scale, in our axes. It is applied before `forward` and `pivot`. Default 1.
    SplinelayVec3 scale;
    // The number of `slots`.
    uint32_t slot_count;
    // The bytes from one of `slots` to the next.
    uint32_t slot_stride;
    // The number of `parts`.
    uint32_t part_count;
    // The bytes from one of `parts` to the next.
    uint32_t part_stride;
    // The mesh's places for materials. Without any, it has one, named "default".
    const SplinelaySlot *slots;
    // The mesh's triangles, by slot and LOD. Baked geometry, the atlas and colliders need them. A piece on the ground
    // stands on their lowest part, such as a tree's trunk, and without them on its whole bounds.
    const SplinelayMeshPart *parts;
    // The mesh's box, before `scale`, `forward` and `pivot`. Null takes it from the parts of LOD 0.
    const SplinelayBounds *bounds;
    // The hulls of the mesh's collision and sight levels. Without any, it collides as the convex hull of its vertices.
    const SplinelayMeshHull *hulls;
    // The number of `hulls`.
    uint32_t hull_count;
    // The bytes from one of `hulls` to the next.
    uint32_t hull_stride;
} SplinelayMeshDef;
SPLINELAY_API void splinelay_mesh_def_init(SplinelayMeshDef *def, size_t size);

// Copies a mesh. Keep the copy between rebuilds, because a layer that gets a new mesh is laid out and baked again.
SPLINELAY_API
SplinelayStatus splinelay_mesh_create(const SplinelayWorld *world,
                                      const SplinelayMeshDef *def,
                                      SplinelayMesh **mesh,
                                      SplinelayError *error);

SPLINELAY_API void splinelay_mesh_free(SplinelayMesh *mesh);

// Gives the mesh's scale, forward axis and pivot as one transform, and the mesh's bounds after that transform.
// An instance already includes this transform. For a segment, apply it to the mesh before you bend the mesh.
SPLINELAY_API
SplinelayStatus splinelay_mesh_to_piece(const SplinelayMesh *mesh,
                                        SplinelayTransform *transform,
                                        SplinelayBounds *bounds,
                                        SplinelayError *error);

// Whether any of the mesh's hulls is in a sight level. If none is, sight and collision use the same hulls.
SPLINELAY_API uint32_t splinelay_mesh_has_sight_levels(const SplinelayMesh *mesh);

// The number of warnings about the mesh's hulls. A hull with a dent gives "not_convex". A hull in a sight level gives
// "sight_name" if its name does not start with "los".
SPLINELAY_API uint32_t splinelay_mesh_warning_count(const SplinelayMesh *mesh);

// Gives one of its warnings.
SPLINELAY_API
SplinelayStatus splinelay_mesh_warning(const SplinelayMesh *mesh,
                                       uint32_t warning_index,
                                       SplinelayWarning *warning,
                                       size_t size,
                                       SplinelayError *error);

// ---- Ranges, zones and channels -------------------------------------------------------------------------------------

// How a place on the spline is given.
typedef uint32_t SplinelayStationKind;
// The place is `value` from the spline's start.
#define SPLINELAY_STATION_KIND_DISTANCE 0
// The place is `value` percent of the spline's length from its start.
#define SPLINELAY_STATION_KIND_PERCENT 1
// The place is `value` back from the spline's end.
#define SPLINELAY_STATION_KIND_FROM_END 2
// The place is `value` past the point whose id is `point`. If no point has that id, the range is turned off and gives
// a warning.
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
    // Says which of the other fields are read. Default distance.
    SplinelayStationKind kind;
    uint32_t reserved;
    // The distance, or the percentage.
    double value;
    // The id of the point that the distance counts from.
    uint64_t point;
    // The position to be near, local to the spline and in our axes and centimetres.
    SplinelayVec3 position;
} SplinelayStation;

// A stretch of the spline, which includes both its ends.
typedef struct SplinelayRange {
    uint32_t size;
    // Says whether `length` or `to` is read. Default length.
    SplinelayRangeEnd end_kind;
    // Where the range starts. The default is the spline's start.
    SplinelayStation begin;
    // The range's length. Zero turns it off. Default 100.
    double length;
    // Where the range ends, in place of a length.
    SplinelayStation to;
} SplinelayRange;
SPLINELAY_API void splinelay_range_init(SplinelayRange *range, size_t size);

// Which way a bend turns, as seen from above.
typedef uint32_t SplinelayTurn;
// The side does not matter.
#define SPLINELAY_TURN_EITHER 0
// The bend turns left.
#define SPLINELAY_TURN_LEFT 1
// The bend turns right.
#define SPLINELAY_TURN_RIGHT 2

// A name for some parts of a spline, such as its bridges. The zone covers the ranges that you give it. It also covers
// each part that meets all the conditions that you set on turn, radius, slope and height.
typedef struct SplinelayZone {
    uint32_t size;
    // Finds the bends that turn to one side. Without `radius_below`, any bend with a radius under 10 km counts.
    // Default either.
    SplinelayTurn turn;
    // Finds the bends whose radius is less than this, as seen from above. A corner has a radius of zero. Zero is none.
    double radius_below;
    // Finds the parts that are steeper than this, uphill or downhill. Zero is none.
    double slope_above;
    // Finds the parts that are flatter than this. Zero is none.
    double slope_below;
    // Lengthens each part of the zone by this much at both ends.
    double grow;
    // The number of items in `ranges`.
    uint32_t range_count;
    // The bytes from one item of `ranges` to the next.
    uint32_t range_stride;
    // The parts of the zone that you place yourself. On a closed spline, a range may run on past the first point. At
    // most 10,000.
    const SplinelayRange *ranges;
    // The name by which layers, lofts and rows refer to the zone. It is required, and unique in the spline.
    const char *name;
    // Says that `above_ground` is given.
    uint32_t has_above_ground;
    // Says that `below_ground` is given.
    uint32_t has_below_ground;
    // Measures a bend's radius in three dimensions rather than from above, so that the zone finds a pipe's elbows too.
    // It is only for a radius without a `turn`.
    uint32_t in_space;
    uint32_t reserved;
    // Finds the parts that are more than this above the ground, as for a bridge. It measures to the ground as that was
    // before any spline shaped it. It is read only with `has_above_ground`.
    double above_ground;
    // Finds the parts that are more than this below the ground, as for a tunnel. It measures to the ground as that was
    // before any spline shaped it. It is read only with `has_below_ground`.
    double below_ground;
} SplinelayZone;
SPLINELAY_API void splinelay_zone_init(SplinelayZone *zone, size_t size);

// A channel's value at one place. Frozen.
typedef struct SplinelayChannelKey {
    // The key's place on the spline. If that names a point which has been deleted, the key is left out, with a
    // warning.
    SplinelayStation at;
    // The channel's value at that place.
    double value;
} SplinelayChannelKey;

// A named number that varies along the spline, such as a road's width. Its keys give its value at some places, and it
// is blended between them without overshoot.
typedef struct SplinelayChannel {
    uint32_t size;
    // The number of items in `keys`.
    uint32_t key_count;
    // The channel's values at places along the spline, in any order. Two keys at the same place make the value jump
    // there. At most 10,000.
    const SplinelayChannelKey *keys;
    // The name by which drives and custom data refer to the channel. It is required, and unique in the spline.
    const char *name;
} SplinelayChannel;
SPLINELAY_API void splinelay_channel_init(SplinelayChannel *channel, size_t size);

// Says where something applies by the names of zones, which are named parts of a spline. A zone that the spline does
// not have counts as empty.
typedef struct SplinelayZoneFilter {
    uint32_t size;
    // The number of items in `only`.
    uint32_t only_count;
    // The number of items in `except`.
    uint32_t except_count;
    uint32_t reserved;
    // It applies only in the zones with these names. A zone is a named part of the spline. With an empty list it
    // applies along the whole spline. At most 1,024.
    const char *const *only;
    // It does not apply in the zones with these names. A zone is a named part of the spline. At most 1,024.
    const char *const *except;
} SplinelayZoneFilter;
SPLINELAY_API void splinelay_zone_filter_init(SplinelayZoneFilter *filter, size_t size);

// The corridor that a spline keeps free, which is a strip along its path. The corridor's lengths ignore the spline's
// scale.
typedef struct SplinelayClearing {
    uint32_t size;
    uint32_t reserved;
    // The full width of the strip to keep free of what you scatter yourself, such as trees and rocks.
    double width;
    // The width of a ragged band that is also cleared on each side of `width`. The band is the same after every
    // rebuild.
    double fuzz;
    // The full width of the gap that this spline opens in the layers, lofts and rows of splines with a lower priority.
    double generated_width;
    // How far the corridor reaches above the path. It is only for a corridor that has some width. Default 500.
    double height;
    // How far the corridor reaches below the path. It is only for a corridor that has some width. Default 500.
    double depth;
    // The zones that the corridor keeps in or out of. It is only for a corridor that has some width. Null is its
    // defaults.
    const SplinelayZoneFilter *zones;
    size_t reserved_word;
} SplinelayClearing;
SPLINELAY_API void splinelay_clearing_init(SplinelayClearing *clearing, size_t size);

// ---- Layers and actor rows ------------------------------------------------------------------------------------------

// The numbers from `from` to `to`. A random value is drawn uniformly among them. Frozen.
typedef struct SplinelayInterval {
    // One end, which is usually the lower.
    double from;
    // The other end.
    double to;
} SplinelayInterval;

// Turns by yaw, then pitch, then roll, each about the turned axes. Frozen.
typedef struct SplinelayRotation {
    // A positive angle lowers the right side.
    double roll;
    // A positive angle lifts the nose.
    double pitch;
    // A positive angle turns right.
    double yaw;
} SplinelayRotation;

// A place or a pair of factors in the plane of a loft's profile. Frozen.
typedef struct SplinelayProfileVec {
    // The part to the right of the spline.
    double side;
    // The part above the spline.
    double up;
} SplinelayProfileVec;

// Where in its layer a piece is used. The role is part of the key that identifies a placed piece.
typedef uint32_t SplinelayRole;
// It is repeated along the spline.
#define SPLINELAY_ROLE_ORDINARY 0
// It stands at the start of the spline, and after each gap or jump. It is rigid in any layer.
#define SPLINELAY_ROLE_FIRST 1
// It stands at the end of the spline, and before each gap or jump. It is rigid in any layer.
#define SPLINELAY_ROLE_LAST 2
// It stands wherever the layer restarts, as at a corner. It is rigid in any layer.
#define SPLINELAY_ROLE_CORNER 3
// It is stretched over the gap that the fit drop or chord leaves at a section's end.
#define SPLINELAY_ROLE_FILLER 4

// Identifies one piece from one rebuild to the next, for as long as its section starts at the same point or zone.
// Frozen.
typedef struct SplinelayPieceKey {
    // The id of the piece's layer, row or fill, as its group gives it.
    uint64_t source_id;
    // The piece's section, as its run gives it.
    uint64_t section;
    // What the piece is for, as its run gives it.
    SplinelayRole role;
    // The piece's number within its section. It is read only for an ordinary piece, since a section has at most one
    // piece of each other role.
    uint32_t ordinal;
    // Whether the piece is a layer's, an actor row's or a fill's. In a ray's hit it may be a loft's too.
    SplinelaySource source;
    uint32_t reserved;
} SplinelayPieceKey;

// What a ray may hit. Combine any of these bits. Of all that the ray hits, the highest surface counts.
typedef uint32_t SplinelayGroundOn;
// The host's terrain.
#define SPLINELAY_GROUND_ON_TERRAIN 1
// The host's props.
#define SPLINELAY_GROUND_ON_PROPS 2
// This spline's lofts and earlier layers. Their meshes need triangles.
#define SPLINELAY_GROUND_ON_LAYERS 4
// The level's splines of a lower order. Their meshes need triangles.
#define SPLINELAY_GROUND_ON_SPLINES 8

// What a channel changes.
typedef uint32_t SplinelayDriveTarget;
// The offset to the right.
#define SPLINELAY_DRIVE_TARGET_OFFSET_Y 0
// The offset upward.
#define SPLINELAY_DRIVE_TARGET_OFFSET_Z 1
// The offset along the spline.
#define SPLINELAY_DRIVE_TARGET_OFFSET_X 2
// The scale on all three axes.
#define SPLINELAY_DRIVE_TARGET_SCALE 3
// The length.
#define SPLINELAY_DRIVE_TARGET_SCALE_X 4
// The width.
#define SPLINELAY_DRIVE_TARGET_SCALE_Y 5
// The height.
#define SPLINELAY_DRIVE_TARGET_SCALE_Z 6

// How a piece leans on the ground.
typedef uint32_t SplinelayTilt;
// The piece stays upright, and faces along the spline.
#define SPLINELAY_TILT_NONE 0
// The piece pitches up and down with the ground, but does not lean sideways.
#define SPLINELAY_TILT_SLOPE 1
// The piece stands square to the ground, and faces along the spline.
#define SPLINELAY_TILT_NORMAL 2
// The piece stands square to the ground, and faces along the world's X axis.
#define SPLINELAY_TILT_FREE 3

// Where a rigid piece measures the ground's height.
typedef uint32_t SplinelayProbe;
// One ray is cast under the piece's middle.
#define SPLINELAY_PROBE_CENTER 0
// A ray is cast under each end. A leaning piece rests on both hits, and an upright piece stands on the lower one.
#define SPLINELAY_PROBE_ENDS 1

// Where a piece's number comes from.
typedef uint32_t SplinelayCustomKind;
// It is the same for every piece.
#define SPLINELAY_CUSTOM_KIND_CONSTANT 0
// Each piece gets its own random number.
#define SPLINELAY_CUSTOM_KIND_RANDOM 1
// It is the distance from the spline's start to the piece's middle.
#define SPLINELAY_CUSTOM_KIND_DISTANCE 2
// It is a channel's value at the piece.
#define SPLINELAY_CUSTOM_KIND_CHANNEL 3

// Which way a corner piece faces.
typedef uint32_t SplinelayFacing;
// It faces halfway between the directions before and after the corner.
#define SPLINELAY_FACING_BISECT 0
// It faces in the direction in which the spline arrives at the corner.
#define SPLINELAY_FACING_ARRIVING 1
// It faces in the direction in which the spline leaves the corner.
#define SPLINELAY_FACING_LEAVING 2

// Where a new section starts. A section is a stretch that is laid out from its own start. One always starts after a
// constant point.
typedef uint32_t SplinelayRestart;
// One section runs from end to end, so moving a point slides all the pieces after that point.
#define SPLINELAY_RESTART_NEVER 0
// A new section starts wherever the direction jumps by more than 1 degree.
#define SPLINELAY_RESTART_CORNER 1
// A new section starts at every point, so moving a point changes only the spans around it.
#define SPLINELAY_RESTART_POINT 2

// Which corridors open gaps in a layer, a loft or an actor row. A corridor is the strip that a spline keeps free.
typedef uint32_t SplinelayClearedBy;
// The corridors of splines with a higher priority open gaps.
#define SPLINELAY_CLEARED_BY_OTHERS 0
// The corridors of splines with a higher priority open gaps, and so does the corridor of its own spline.
#define SPLINELAY_CLEARED_BY_ALL 1
// No corridor opens a gap.
#define SPLINELAY_CLEARED_BY_NONE 2

// Whether a layer's pieces bend.
typedef uint32_t SplinelayLayerMode;
// Pieces are bent along the spline, as for roads, rails and pipes.
#define SPLINELAY_LAYER_MODE_CURVE 0
// Pieces stay rigid, as for fence panels, sleepers and trees.
#define SPLINELAY_LAYER_MODE_LINE 1

// What happens to the remainder of a section, which is the length that is left over after the last whole piece.
typedef uint32_t SplinelayFit;
// The last piece is squashed if it is bent, and stands at the end if it is rigid.
#define SPLINELAY_FIT_CLAMP 0
// The gaps are evened out to fill the section. Pieces without gaps are stretched.
#define SPLINELAY_FIT_STRETCH 1
// Only whole pieces are laid.
#define SPLINELAY_FIT_DROP 2
// The last bent piece is sliced off at the end. A spline mesh cannot show that, so the piece is baked into triangles.
#define SPLINELAY_FIT_CUT 3
// Both ends of each rigid piece lie on the curve, and each starts where the last one ended.
#define SPLINELAY_FIT_CHORD 4
// The pieces fill the spline exactly, as with stretch. Lengths are measured at the layer's offset, and rigid pieces
// stay touching. A new section starts at each corner, and at enough points that an edit moves only the pieces near it.
#define SPLINELAY_FIT_AUTO 5

// Where the whole pieces lie when they do not fill their section.
typedef uint32_t SplinelayAlign;
// The remainder is at the end.
#define SPLINELAY_ALIGN_START 0
// Half of the remainder is at each end.
#define SPLINELAY_ALIGN_CENTER 1
// The remainder is at the start.
#define SPLINELAY_ALIGN_END 2

// Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
// pieces.
typedef uint32_t SplinelayMeasure;
// They are measured along the spline itself.
#define SPLINELAY_MEASURE_PATH 0
// They are measured at the layer's offset, so that the outside of a bend gets more pieces.
#define SPLINELAY_MEASURE_OFFSET 1

// Whether physics bodies bump into something, and whether queries such as rays find it.
typedef uint32_t SplinelayCollision;
// Bodies bump into it, and queries find it.
#define SPLINELAY_COLLISION_QUERY_AND_PHYSICS 0
// It has no collision.
#define SPLINELAY_COLLISION_NONE 1
// Queries find it, and nothing bumps into it.
#define SPLINELAY_COLLISION_QUERY_ONLY 2
// Bodies bump into it, and queries pass it by.
#define SPLINELAY_COLLISION_PHYSICS_ONLY 3

// What the collision shapes of a mesh or a loft are made from.
typedef uint32_t SplinelayCollider;
// A mesh collides as its own collision hulls, or as its convex hull if it has none. Bent pieces and lofts are cut into
// short convex parts.
#define SPLINELAY_COLLIDER_HULLS 0
// A mesh collides as its bounding box. For a loft this is the same as hulls.
#define SPLINELAY_COLLIDER_BOX 1
// The triangles that are drawn also collide.
#define SPLINELAY_COLLIDER_TRIANGLES 2

// Lets a channel move or scale something. The channel's value is multiplied by `factor`, and `plus` is added. The
// result is added to an offset, or multiplies a scale.
typedef struct SplinelayDrive {
    uint32_t size;
    // What the channel changes. Default offset.y.
    SplinelayDriveTarget target;
    // Multiplies the channel's value. Default 1.
    double factor;
    // A number that is added after the channel's value has been multiplied by `factor`.
    double plus;
    // The name of the channel to read. If the spline has no such channel, the drive is off, with a warning.
    const char *channel;
    size_t reserved_word;
} SplinelayDrive;
SPLINELAY_API void splinelay_drive_init(SplinelayDrive *drive, size_t size);

// Stands pieces on the ground. The upward part of their offset then becomes their height above the ground.
typedef struct SplinelayGround {
    uint32_t size;
    // What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray hits
    // nothing, the spline's own height is used, with a warning. Default terrain.
    SplinelayGroundOn on;
    // The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's defaults. It
    // is only for rays that may hit terrain or props.
    uint32_t mask;
    // How a piece leans on the ground. It is only for pieces that are not draped. Default none.
    SplinelayTilt tilt;
    // Where a piece measures the ground's height. A piece that uses `sink` measures under its whole base instead. It
    // is only for rigid pieces, and only for pieces that have a length. Default center.
    SplinelayProbe probe;
    // Drapes the pieces, whatever `tilt` says: each is sheared to follow the ground along its length and across its
    // width. They are then baked into triangles. It is only for bent pieces.
    uint32_t drape;
    // How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
    // misses is cast again from higher up. Default 1,000.
    double above;
    // How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes on
    // farther down. Default 10,000.
    double below;
    // The longest distance between the rays that find the ground along a piece. It is only for draped pieces. Default
    // 100.
    double drape_step;
    // Drapes bent pieces, so that they follow the ground. With this off, each piece is level at the height of its
    // lower end, as in a stepped wall. It is only for bent pieces without a tilt. Default true. A struct that lacks
    // the field has zero.
    uint32_t follow_slope;
    // An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is only
    // for rigid meshes, and only for upright pieces. Default true.
    uint32_t sink;
    // Stretches each piece down until its base reaches the ground, as for a bridge's piers. Its top stays on the
    // spline. It is only for rigid meshes, and only for upright pieces.
    uint32_t stretch;
    uint32_t reserved;
    // The height at a piece's top that is not stretched, such as a pier's cap. The piece is then baked into triangles.
    // It is only for pieces that are stretched.
    double keep_top;
    // The height at a piece's bottom that is not stretched, such as a pier's foot. The piece is then baked into
    // triangles. It is only for pieces that are stretched.
    double keep_bottom;
} SplinelayGround;
SPLINELAY_API void splinelay_ground_init(SplinelayGround *ground, size_t size);

// One number that each piece passes to its material.
typedef struct SplinelayCustomValue {
    uint32_t size;
    // Where the number comes from. Default constant.
    SplinelayCustomKind kind;
    // The number that every piece gets. It is only for the kind constant.
    double constant;
    // The interval from which each piece gets a random number. It is only for the kind random. Default 0 to 1.
    SplinelayInterval random;
    // The name of the channel to read. If the spline has no such channel, the number is zero, with a warning. It is
    // only for the kind channel.
    const char *channel;
    size_t reserved_word;
} SplinelayCustomValue;
SPLINELAY_API void splinelay_custom_value_init(SplinelayCustomValue *value, size_t size);

// Random variation between pieces. Each value is picked evenly from its interval. It depends only on the seeds, the
// piece's key and the setting, so it is the same on every computer and after every edit elsewhere.
typedef struct SplinelayRandom {
    uint32_t size;
    // Both ends of a piece take the same random scale. With this off, pieces taper. It is only for bent pieces, and
    // only for a random width or height. Default true.
    uint32_t same_ends;
    // A piece starts at the scale that the one before it ends with. It is only for bent pieces, and only for a random
    // width or height.
    uint32_t match_previous;
    // Turns a random half of the pieces by 180 degrees about the vertical. With `flip_y` too, each piece turns by a
    // random multiple of 90 degrees. It is only for rigid pieces.
    uint32_t flip_x;
    // Turns a random half of the pieces by 180 degrees about the vertical. With `flip_x` too, each piece turns by a
    // random multiple of 90 degrees. It is only for rigid pieces.
    uint32_t flip_y;
    uint32_t reserved;
    // Multiplies the scale on all axes by one random value from this interval, never below zero. The distance between
    // pieces stays the same. Default 1 to 1.
    SplinelayInterval scale_uniform;
    // Multiplies each piece's length by a random value from this interval. It is only for rigid pieces. Default 1 to
    // 1.
    SplinelayInterval scale_x;
    // Multiplies each piece's width by a random value from this interval. Default 1 to 1.
    SplinelayInterval scale_y;
    // Multiplies each piece's height by a random value from this interval. Default 1 to 1.
    SplinelayInterval scale_z;
    // Moves each piece forward by a random distance from this interval. A rigid piece moves straight ahead, and a bent
    // piece moves along the curve. It is only for pieces that are not bent links.
    SplinelayInterval offset_x;
    // Moves each piece to the right by a random distance from this interval.
    SplinelayInterval offset_y;
    // Moves each piece up by a random distance from this interval.
    SplinelayInterval offset_z;
    // Adds a random angle from this interval to each piece's roll.
    SplinelayInterval roll;
    // Adds a random angle from this interval to each piece's pitch. In a bent piece, the angle tilts the tangents at
    // its ends.
    SplinelayInterval pitch;
    // Adds a random angle from this interval to each piece's yaw. In a bent piece, the angle turns the tangents at its
    // ends.
    SplinelayInterval yaw;
} SplinelayRandom;
SPLINELAY_API void splinelay_random_init(SplinelayRandom *random, size_t size);

// Makes a layer of links, such as wires, chains or rails. A link is one piece that runs from a rigid piece of an
// earlier layer to the next.
typedef struct SplinelayLink {
    uint32_t size;
    uint32_t reserved;
    // Where a link is fixed on each piece of the earlier layer. It is measured from that piece's pivot, before the
    // piece is scaled. It is only for links.
    SplinelayVec3 socket;
    // How far a link's middle hangs below the straight line. It is only for links, and only for bent pieces.
    double sag;
    // Each link's sag varies at random by up to this much, either way. It is only for links, and only for bent pieces.
    double sag_jitter;
    // The name of an earlier layer, such as one of posts. This layer then lays a link, such as a wire, from each rigid
    // piece of that layer to the next.
    const char *between;
    size_t reserved_word;
} SplinelayLink;
SPLINELAY_API void splinelay_link_init(SplinelayLink *link, size_t size);

// One of a layer's meshes. If several have the same role and tag, one is picked at random, by their weights.
typedef struct SplinelayPiece {
    uint32_t size;
    // Whether the piece is an ordinary one that repeats, stands at an end or a corner, or fills a gap. Default
    // ordinary.
    SplinelayRole role;
    // The single character that stands for this piece in the layer's `sequence`. It is only for ordinary pieces, and
    // only for a layer with a sequence. Zero is none.
    uint32_t tag;
    // The piece takes up its length along the spline, so that the other pieces do not overlap it. It is only for
    // first, last and corner pieces.
    uint32_t takes_room;
    // Which way the piece faces at its corner. It is only for corner pieces. Default bisect.
    SplinelayFacing facing;
    uint32_t reserved;
    // How often this piece is picked, compared with the others. Twice the weight is picked twice as often. It is only
    // for one of several pieces to pick from. Default 1.
    double weight;
    // The length that this piece takes up along the spline, in place of the layer's length. It is only for a layer
    // without a step, and only for a piece that takes room or stands on the ground. Zero is none.
    double length;
    // The least and the greatest scale along the spline at which this piece may fill a gap. In a file, giving this key
    // makes the piece a filler. It is only for fillers. Default 0.5 to 1.5.
    SplinelayInterval stretch;
    // Adds to the layer's offset. Its x is only for pieces that are not bent links.
    SplinelayVec3 offset;
    // Adds to the layer's rotation. Its yaw and pitch are only for rigid pieces.
    SplinelayRotation rotation;
    // Multiplies the layer's scale. Default 1, 1, 1.
    SplinelayVec3 scale;
    // Takes the place of the layer's randomness. Null is none.
    const SplinelayRandom *random;
    // The piece's mesh. A piece without a mesh leaves a gap as long as its `length`.
    const SplinelayMesh *mesh;
} SplinelayPiece;
SPLINELAY_API void splinelay_piece_init(SplinelayPiece *piece, size_t size);

// Materials for the pieces in some ranges. The first rule that matches a piece wins.
typedef struct SplinelayMaterialRange {
    uint32_t size;
    // How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is only
    // for layers. Default 1.
    uint32_t every;
    // The number of items in `materials`.
    uint32_t material_count;
    // The number of items in `ranges`.
    uint32_t range_count;
    // The bytes from one item of `ranges` to the next.
    uint32_t range_stride;
    uint32_t reserved;
    // One material for each of the mesh's material slots. An empty entry keeps the mesh's own material. If the whole
    // list is empty, the layer's materials apply. It is only for a rule that says where it applies. At most 4,096.
    const SplinelayHandle *materials;
    // The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone say
    // where it applies. At most 10,000.
    const SplinelayRange *ranges;
    // The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it.
    // Null is its defaults.
    const SplinelayZoneFilter *zones;
    size_t reserved_word;
} SplinelayMaterialRange;
SPLINELAY_API void splinelay_material_range_init(SplinelayMaterialRange *range, size_t size);

// The material of one slot for the pieces in some ranges. It applies on top of all other material settings. If two
// such rules match, the later one wins.
typedef struct SplinelaySlotMaterial {
    uint32_t size;
    // How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is only
    // for layers. Default 1.
    uint32_t every;
    // The slot's material. Leave it empty to bring back the mesh's own material. It is only for a rule that says where
    // it applies.
    SplinelayHandle material;
    // The number of items in `ranges`.
    uint32_t range_count;
    // The bytes from one item of `ranges` to the next.
    uint32_t range_stride;
    // The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone say
    // where it applies. At most 10,000.
    const SplinelayRange *ranges;
    // The name of a mesh's material slot, or of a loft's group. In a loft, an empty name means the loft's own
    // material. An unknown name gives a warning.
    const char *slot;
    // The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it.
    // Null is its defaults.
    const SplinelayZoneFilter *zones;
    size_t reserved_word;
} SplinelaySlotMaterial;
SPLINELAY_API void splinelay_slot_material_init(SplinelaySlotMaterial *material, size_t size);

// A mesh configuration: one mesh or several, laid along the spline.
typedef struct SplinelayLayer {
    uint32_t size;
    // Whether the pieces bend. The spline's mode can overrule it. Default curve.
    SplinelayLayerMode mode;
    // A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    // chooses one automatically.
    uint64_t id;
    // Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each point
    // keeps an edit from moving the rest of a long spline. It is only for pieces that are not links. Default never.
    SplinelayRestart restart;
    // Pieces stay upright on slopes, and keep only the spline's heading. It is only for pieces that are not links, and
    // only for rigid pieces, and only for pieces that the ground does not tilt.
    uint32_t vertical_align;
    // The length kept bare at the start of the spline, and after each gap that zones or clearing leave. It is only for
    // pieces that are not links.
    double start_padding;
    // The length kept bare at the end of the spline, and before each gap that zones or clearing leave. It is only for
    // pieces that are not links.
    double end_padding;
    // Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. Default others.
    SplinelayClearedBy cleared_by;
    // What happens to the remainder of a section, which is the length that is left over after the last whole piece. It
    // is only for pieces that are not links. Default clamp.
    SplinelayFit fit;
    // Where the whole pieces lie when they do not fill their section. It is only for pieces that are not links, and
    // only for the fit drop. Default start.
    SplinelayAlign align;
    // Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
    // pieces. It is only for pieces that are not links, and only for fits other than auto. Default path.
    SplinelayMeasure measure;
    // The length that each piece takes up along the spline. A longer mesh overhangs equally at both ends. It is only
    // for a layer that has no step or stands on the ground. Zero is none.
    double length;
    // The distance from one piece's pivot to the next, whatever the pieces' lengths. It is only for pieces that are
    // not links, and only for rigid pieces with a fit other than chord. Zero is none.
    double step;
    // Each step is made longer or shorter at random, by up to this much. It is only for pieces that are not links.
    double step_jitter;
    // Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows do
    // not line up. It is only for pieces that are not links.
    double start_jitter;
    // The gap between pieces. A negative one overlaps them. It is only for pieces that are not links, and only for a
    // layer without a step.
    double spacing;
    // Moves the pieces along the spline, to its right and above it. Its x is only for pieces that are not links.
    SplinelayVec3 offset;
    // Turns each piece. Its yaw and pitch are only for rigid pieces.
    SplinelayRotation rotation;
    // Scales each piece. A negative value mirrors it. Making a bent piece longer also moves the next one along. A link
    // is always as long as the gap that it crosses. Default 1, 1, 1.
    SplinelayVec3 scale;
    // It is scaled by the scale of the spline's points. It is only for pieces that are not links. Default true.
    uint32_t use_point_scale;
    // It banks with the roll of the spline's points. It is only for pieces that are not links. Default true.
    uint32_t use_point_roll;
    // The number of full turns about the spline, from its start to its end. It is only for bent pieces.
    double twist;
    // How far a bent piece may be from the true curve once it is baked into triangles. The piece is sliced until it is
    // this close. Zero never slices it. It is only for bent pieces. Default 1.
    double tolerance;
    // Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt together.
    // It is only for rigid pieces. Zero is none.
    double cell_size;
    // What is farther than this from the camera is not drawn. Zero is none.
    double cull_distance;
    // A number of your own that comes back with each group and chunk, such as a component's template.
    SplinelayHandle user_handle;
    // Whether physics bodies bump into it, and whether queries such as rays find it. Default query and physics.
    SplinelayCollision collision;
    // What its collision shapes are made from. Default hulls.
    SplinelayCollider collider;
    // Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rigid
    // pieces.
    uint32_t is_far;
    // Decals show on it. Default true.
    uint32_t receive_decals;
    // It casts shadows. Default true.
    uint32_t cast_shadows;
    // The most pieces that are laid, hidden ones included. Any more are dropped, with a warning. Default 1,000,000.
    uint32_t max_pieces;
    // The seed of the layer's random values. Layers with the same seed get the same values. It is only for a layer
    // with something random.
    uint64_t seed;
    // How often a piece takes `materials`. At 2 every second piece does, at 3 every third, and so on. It is only for a
    // layer with materials. Default 1.
    uint32_t every;
    // The number of items in `materials`.
    uint32_t material_count;
    // The number of items in `hidden`.
    uint32_t hidden_count;
    // The bytes from one item of `hidden` to the next.
    uint32_t hidden_stride;
    // The number of items in `drives`.
    uint32_t drive_count;
    // The bytes from one item of `drives` to the next.
    uint32_t drive_stride;
    // The number of items in `pieces`.
    uint32_t piece_count;
    // The bytes from one item of `pieces` to the next.
    uint32_t piece_stride;
    // The number of items in `custom_data`.
    uint32_t custom_data_count;
    // The bytes from one item of `custom_data` to the next.
    uint32_t custom_data_stride;
    // The number of items in `material_ranges`.
    uint32_t material_range_count;
    // The bytes from one item of `material_ranges` to the next.
    uint32_t material_range_stride;
    // The number of items in `slot_materials`.
    uint32_t slot_material_count;
    // The bytes from one item of `slot_materials` to the next.
    uint32_t slot_material_stride;
    // One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
    // material. At most 4,096.
    const SplinelayHandle *materials;
    // Ranges of the spline in which it is left out. Hiding a range moves nothing else. At most 10,000.
    const SplinelayRange *hidden;
    // Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
    // the first material slot is the loft's own, and its groups' slots follow. At most 1,024.
    const SplinelayMaterialRange *material_ranges;
    // Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
    // material settings. At most 1,024.
    const SplinelaySlotMaterial *slot_materials;
    // Varies each piece's scale, offset and rotation. Null is its defaults.
    const SplinelayRandom *random;
    // The mesh to lay. Among the layer's `pieces` it counts as an ordinary piece without a tag. A layer that has
    // neither a mesh nor `pieces` is ignored. It is only for a layer without a sequence.
    const SplinelayMesh *mesh;
    // More meshes to pick from at random, and fillers for the gap at a section's end. In C and in the editors, the
    // list also holds the first, last and corner pieces. At most 1,024.
    const SplinelayPiece *pieces;
    // The order in which `pieces` are laid, as a repeating pattern of their tags, such as aab. If it is empty, each
    // ordinary piece is picked at random.
    const char *sequence;
    // Numbers for each piece's material to read. The library gives them with each run of pieces, and as vertex
    // attributes in baked triangles. At most 8.
    const SplinelayCustomValue *custom_data;
    // Hangs the pieces between those of an earlier layer, in place of laying them along the spline. Null is none.
    const SplinelayLink *link;
    // The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. Null is its
    // defaults.
    const SplinelayZoneFilter *zones;
    // Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. It is only
    // for pieces that are not links. At most 64.
    const SplinelayDrive *drives;
    // Stands the pieces on the ground. It is only for pieces that are not links. Null is none.
    const SplinelayGround *ground;
    // The name by which warnings, links, overrides and presets refer to it.
    const char *name;
    // Free text for the designer.
    const char *notes;
    size_t reserved_word;
    // Centres each piece in its place by its pivot, rather than by the middle of its bounds. The length of that place
    // then ignores `scale`. It is only for pieces that are not links, and only for rigid pieces that a fit lays end to
    // end.
    uint32_t fit_pivot;
    // Pieces are sheared on slopes and banks, so that their verticals stay vertical. They are then baked into
    // triangles. It is only for bent pieces.
    uint32_t plumb;
    // Adds triangles until textures too are within `tolerance` of their true place. With this off, a wide bend takes
    // far fewer triangles. It is only for bent pieces. Default true.
    uint32_t hold_texture;
    uint32_t reserved;
} SplinelayLayer;
SPLINELAY_API void splinelay_layer_init(SplinelayLayer *layer, size_t size);

// Whole actors of one class, such as lamps or triggers, at even steps along the spline.
typedef struct SplinelayActorRow {
    uint32_t size;
    // Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each point
    // keeps an edit from moving the rest of a long spline. Default never.
    SplinelayRestart restart;
    // A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    // chooses one automatically.
    uint64_t id;
    // The class of actor that the engine places at each step. A row without one is ignored.
    SplinelayHandle actor_class;
    // The length kept bare at the start of the spline, and after each gap that zones or clearing leave.
    double start_padding;
    // The length kept bare at the end of the spline, and before each gap that zones or clearing leave.
    double end_padding;
    // The distance between actors. Zero gives one, at the start.
    double step;
    // Each step is made longer or shorter at random, by up to this much. It is only for a row with a step.
    double step_jitter;
    // Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows do
    // not line up.
    double start_jitter;
    // Moves the actors along the spline, horizontally to its right, and straight up.
    SplinelayVec3 offset;
    // Turns each actor. It is only for actors that lean with the spline or have `turn_upright`.
    SplinelayRotation rotation;
    // Scales each actor. Default 1, 1, 1.
    SplinelayVec3 scale;
    // Multiplies `scale` on all axes. Default 1.
    double scale_multiplier;
    // The number of full turns about the spline, from its start to its end. It is only for actors that lean with the
    // spline.
    double twist;
    // The seed of the row's random values. Each actor also gets a seed of its own, which is made from this one.
    uint64_t seed;
    // Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. Default others.
    SplinelayClearedBy cleared_by;
    uint32_t reserved;
    // Actors stay upright on slopes, and keep only the spline's heading. It is only for pieces that the ground does
    // not tilt.
    uint32_t vertical_align;
    // The most pieces that are laid, hidden ones included. Any more are dropped, with a warning. Default 1,000,000.
    uint32_t max_pieces;
    // The number of items in `hidden`.
    uint32_t hidden_count;
    // The bytes from one item of `hidden` to the next.
    uint32_t hidden_stride;
    // The number of items in `drives`.
    uint32_t drive_count;
    // The bytes from one item of `drives` to the next.
    uint32_t drive_stride;
    // Ranges of the spline in which it is left out. Hiding a range moves nothing else. At most 10,000.
    const SplinelayRange *hidden;
    // The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. Null is its
    // defaults.
    const SplinelayZoneFilter *zones;
    // Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. At most
    // 64.
    const SplinelayDrive *drives;
    // Stands the pieces on the ground. Null is none.
    const SplinelayGround *ground;
    // The name by which warnings, links, overrides and presets refer to it.
    const char *name;
    // Free text for the designer.
    const char *notes;
    // Applies `rotation` also to actors that `vertical_align` keeps upright. It is only for rows with
    // `vertical_align`. Default true. A struct that lacks the field has zero.
    uint32_t turn_upright;
    // With stretch or auto, the steps are evened out so that an actor stands at each end of a section. It is only for
    // a row with a step, and only for the fits stretch and auto. Default clamp.
    SplinelayFit fit;
    // Varies each actor's scale, offset and rotation. Null is its defaults.
    const SplinelayRandom *random;
    size_t reserved_word;
} SplinelayActorRow;
SPLINELAY_API void splinelay_actor_row_init(SplinelayActorRow *row, size_t size);

// A designer's change to one piece. If the piece is gone, the override is kept and gives a warning.
typedef struct SplinelayOverride {
    uint32_t size;
    // Leaves the piece out. The others stay as they are.
    uint32_t hidden;
    // The key of the piece to change. If two overrides have the same key, the later one counts.
    SplinelayPieceKey key;
    // Moves the piece along the spline, to its right and above it.
    SplinelayVec3 offset;
    // Turns the piece in the spline's frame.
    SplinelayRotation rotation;
    // Multiplies the piece's scale. Default 1, 1, 1.
    SplinelayVec3 scale;
    // The number of items in `materials`.
    uint32_t material_count;
    uint32_t reserved;
    // One material for each of the mesh's material slots, in place of all the layer's material settings. An empty
    // entry keeps the mesh's own material. At most 4,096.
    const SplinelayHandle *materials;
    // Replaces the piece's mesh. No other piece moves.
    const SplinelayMesh *mesh;
} SplinelayOverride;
SPLINELAY_API void splinelay_override_init(SplinelayOverride *piece_override, size_t size);

// ---- Lofts ----------------------------------------------------------------------------------------------------------

// What the heights of a group's points are measured from. Where no ground is found, they are measured from the spline.
typedef uint32_t SplinelaySeat;
// Heights are measured from the spline.
#define SPLINELAY_SEAT_SPLINE 0
// Each point's height is measured from the ground under that point.
#define SPLINELAY_SEAT_GROUND 1
// Heights are measured from the ground under the group's first point.
#define SPLINELAY_SEAT_FIRST_GROUND 2
// Heights are measured from the lowest ground under the group, if that is above the spline.
#define SPLINELAY_SEAT_LOWEST_GROUND 3
// Heights are measured from the highest ground under the group, if that is above the spline.
#define SPLINELAY_SEAT_HIGHEST_GROUND 4
// Heights are measured from the spline's lowest point.
#define SPLINELAY_SEAT_LOWEST_POINT 5

// How a loft's rings are spaced. A ring is one copy of the profile.
typedef uint32_t SplinelayRingMode;
// There are as many rings as it takes to keep the surface within the tolerance.
#define SPLINELAY_RING_MODE_TOLERANCE 0
// Rings stand at a fixed number of equal steps from each of the spline's points to the next.
#define SPLINELAY_RING_MODE_COUNT 1
// A ring is added wherever the path's direction is more than the greatest angle away from the straight line from the
// last ring.
#define SPLINELAY_RING_MODE_ANGLE 2

// When a texture's length is adjusted to give a whole number of repeats.
typedef uint32_t SplinelaySnap;
// It is adjusted where a seam would show: on a closed spline, and where U restarts.
#define SPLINELAY_SNAP_SEAMS 0
// It is always adjusted.
#define SPLINELAY_SNAP_ALWAYS 1
// It is never adjusted.
#define SPLINELAY_SNAP_NEVER 2

// How a loft is shaded.
typedef uint32_t SplinelayNormals;
// The normals are those of the surface.
#define SPLINELAY_NORMALS_SURFACE 0
// All normals point one way.
#define SPLINELAY_NORMALS_FIXED 1
// The normals point away from the profile's origin, as for a hedge.
#define SPLINELAY_NORMALS_RADIAL 2

// How a loft meets the ground. The same rays find the ground for each group that has a `seat` on it.
typedef struct SplinelayLoftGround {
    uint32_t size;
    // What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray hits
    // nothing, the spline's own height is used, with a warning. It is only for a loft that meets the ground. Default
    // terrain.
    SplinelayGroundOn on;
    // The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's defaults. It
    // is only for a loft that meets the ground, and only for rays that may hit terrain or props.
    uint32_t mask;
    // Lifts the loft onto the ground wherever the ground is above the spline.
    uint32_t follow_hills;
    // Lowers the loft onto the ground wherever the ground is below the spline.
    uint32_t follow_hollows;
    // Raises the loft until no part of it cuts into the ground or is steeper than `road_slope`.
    uint32_t road;
    // How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
    // misses is cast again from higher up. It is only for a loft that meets the ground. Default 1,000.
    double above;
    // How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes on
    // farther down. It is only for a loft that meets the ground. Default 10,000.
    double below;
    // How far the loft's height may be from following the ground exactly. More rings, or copies of the profile, are
    // added to hold this. It is only for a loft that meets the ground, and only for the ring modes tolerance and
    // angle. Default 10.
    double tolerance;
    // Takes the place of `tolerance` where the ground is above the spline. It is only for a loft that meets the
    // ground, and only for the ring modes tolerance and angle. Zero is none.
    double hill_tolerance;
    // The steepest that the loft may be. It is only for a loft with `road`. Default 45.
    double road_slope;
    // The loft is also kept above the ground at both edges of a strip of this width along the spline. It is only for a
    // loft with `road`.
    double road_width;
    // Each point of the profile follows the ground by itself, unless a group has a `seat`. With `road`, the profile
    // instead stays level, above the ground across its whole width. It is only for a loft that follows the ground.
    // Default true.
    uint32_t follow_across;
    uint32_t reserved;
} SplinelayLoftGround;
SPLINELAY_API void splinelay_loft_ground_init(SplinelayLoftGround *ground, size_t size);

// Part of a loft's profile, such as a road's shoulder. Its material slot is its place in the list, counted from 1.
typedef struct SplinelayProfileGroup {
    uint32_t size;
    // What the heights of the group's points are measured from, such as the spline or the ground. Default spline.
    SplinelaySeat seat;
    // The group's material. If it is empty, the group takes the loft's material.
    SplinelayHandle material;
    // The name by which points and slot materials refer to the group. It is required, and unique in the loft.
    const char *name;
    size_t reserved_word;
} SplinelayProfileGroup;
SPLINELAY_API void splinelay_profile_group_init(SplinelayProfileGroup *group, size_t size);

// A corner of a loft's profile, or a place that it curves through.
typedef struct SplinelayProfilePoint {
    uint32_t size;
    // The profile curves through the point, and is shaded smoothly there.
    uint32_t smooth;
    // How far the point is to the right of the spline, and above it.
    SplinelayProfileVec position;
    // The texture's V coordinate at this point. Without it, V is the share of the profile's length that lies before
    // the point. It is read only with `has_v`.
    double v;
    // Says that `v` is given.
    uint32_t has_v;
    // The number of items in `drives`.
    uint32_t drive_count;
    // The bytes from one item of `drives` to the next.
    uint32_t drive_stride;
    uint32_t reserved;
    // Each drive lets a channel move this point alone, up or to the right. A channel is a named number that varies
    // along the spline. At most 64.
    const SplinelayDrive *drives;
    // The name of the loft's group that this point belongs to. If it is empty, the point is in no group.
    const char *group;
    // The group of the edge that starts at this point. An empty name means no group. If this is not given, the edge
    // takes the group of one of its two ends, whichever comes later in the loft's list. Null is none.
    const char *edge_group;
    size_t reserved_word;
} SplinelayProfilePoint;
SPLINELAY_API void splinelay_profile_point_init(SplinelayProfilePoint *point, size_t size);

// A cross-section, called the profile, that is swept along the spline to make a road, a river, a kerb or a tunnel. It
// gives chunks of triangles rather than groups of pieces.
typedef struct SplinelayLoft {
    uint32_t size;
    // An edge joins the profile's last point to its first.
    uint32_t closed;
    // A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    // chooses one automatically.
    uint64_t id;
    // Cuts each edge of the profile into this many equal parts. Without it, only curved edges are cut, as finely as
    // `tolerance` needs. Zero is none.
    uint32_t subdivisions;
    // Turns the faces over.
    uint32_t flip;
    // Closes the open ends, with the loft's own material.
    uint32_t caps;
    // Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each point
    // keeps an edit from moving the rest of a long spline. Default never.
    SplinelayRestart restart;
    // The length kept bare at the start of the spline, and after each gap that zones or clearing leave.
    double start_padding;
    // The length kept bare at the end of the spline, and before each gap that zones or clearing leave.
    double end_padding;
    // Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. Default others.
    SplinelayClearedBy cleared_by;
    // How the rings are spaced. A ring is one copy of the profile, and there is always one at each of the spline's
    // points. Default tolerance.
    SplinelayRingMode ring_mode;
    // The number of equal steps between rings, from each of the spline's points to the next. It is only for the ring
    // mode count. Default 4.
    uint32_t ring_count;
    // The most rings, or copies of the profile, that the loft may have. Any more are dropped, with a warning. Default
    // 1,000,000.
    uint32_t max_rings;
    // How far the surface may be from the exact swept shape. At zero, only `max_step` adds rings between the spline's
    // points. It is only for the ring mode tolerance and for smooth profiles. Default 1.
    double tolerance;
    // How far the path may turn before another ring is added. Zero ignores bends. It is only for the ring mode angle.
    // Default 2.
    double max_angle;
    // The least distance between the rings that are added for bends or for the ground. A ring is one copy of the
    // profile. It is only for the ring modes tolerance and angle.
    double min_step;
    // The greatest distance between two rings. A ring is one copy of the profile. Zero is none.
    double max_step;
    // The distance between the places at which the ground's height and the path's turn are measured. It is only for
    // the ring mode angle, or for the ring mode tolerance in a loft that meets the ground. Default 100.
    double probe_step;
    // Moves the profile to the right and up.
    SplinelayProfileVec offset;
    // Scales the profile's width and height. Default 1, 1.
    SplinelayProfileVec scale;
    // Rolls the profile. A positive angle lowers the right side.
    double roll;
    // It is scaled by the scale of the spline's points. Default true.
    uint32_t use_point_scale;
    // It banks with the roll of the spline's points. Default true.
    uint32_t use_point_roll;
    // The profile stays upright on slopes, as a wall does.
    uint32_t vertical_align;
    // The texture starts afresh in each section, so that an edit does not slide it in the other sections.
    uint32_t restart_u;
    // The length of one repeat of the texture. Default 1,000.
    double u_size;
    // Multiplies the texture's V coordinate, which runs across the profile. Default 1.
    double v_scale;
    // Shifts the texture's V coordinate, which runs across the profile. It is added after `v_scale`.
    double v_offset;
    // The texture is not adjusted to a whole number of repeats if that would stretch it by this share or more. It is
    // only for a texture that snaps. Zero is none.
    double snap_limit;
    // When `u_size` is adjusted to give a whole number of repeats. Default seams.
    SplinelaySnap snap;
    // Swaps the texture's coordinates, so that V runs along the spline and U across it.
    uint32_t swap_uv;
    // The length over which the vertices' alpha rises from zero at each open end.
    double opacity_fade;
    // Multiplies the alpha by a random value from this interval, which varies along the loft: each copy of the profile
    // has one value. Default 1 to 1.
    SplinelayInterval opacity_along;
    // Multiplies the alpha by a random value from this interval. Each vertex has its own value. Default 1 to 1.
    SplinelayInterval opacity_across;
    // The seed of the opacity's random values. It is only for a random opacity.
    uint64_t seed;
    // The direction of all normals, in the world. It is only for fixed normals. Default 0, 0, 1.
    SplinelayVec3 normal_direction;
    // How the surface is shaded. Default surface.
    SplinelayNormals normals;
    // The loft is drawn. Off leaves only its collision. Default true.
    uint32_t visible;
    // Sorts transparent lofts that lie on each other. The loft with the higher number is drawn later, on top.
    int32_t draw_order;
    // Whether physics bodies bump into it, and whether queries such as rays find it. Default query and physics.
    SplinelayCollision collision;
    // What its collision shapes are made from. Default hulls.
    SplinelayCollider collider;
    // Decals show on it. Default true.
    uint32_t receive_decals;
    // It casts shadows. Default true.
    uint32_t cast_shadows;
    uint32_t reserved;
    // What is farther than this from the camera is not drawn. Zero is none.
    double cull_distance;
    // A number of your own that comes back with each group and chunk, such as a component's template.
    SplinelayHandle user_handle;
    // The loft's material. A group of the profile can have another.
    SplinelayHandle material;
    // The number of items in `profile`.
    uint32_t profile_count;
    // The bytes from one item of `profile` to the next.
    uint32_t profile_stride;
    // The number of items in `groups`.
    uint32_t group_count;
    // The bytes from one item of `groups` to the next.
    uint32_t group_stride;
    // The number of items in `hidden`.
    uint32_t hidden_count;
    // The bytes from one item of `hidden` to the next.
    uint32_t hidden_stride;
    // The number of items in `drives`.
    uint32_t drive_count;
    // The bytes from one item of `drives` to the next.
    uint32_t drive_stride;
    // The number of items in `material_ranges`.
    uint32_t material_range_count;
    // The bytes from one item of `material_ranges` to the next.
    uint32_t material_range_stride;
    // The number of items in `slot_materials`.
    uint32_t slot_material_count;
    // The bytes from one item of `slot_materials` to the next.
    uint32_t slot_material_stride;
    // The points of the loft's cross-section. List them from left to right for a surface that faces up. A loft without
    // a profile is ignored. At most 16,384.
    const SplinelayProfilePoint *profile;
    // Parts of the profile that have their own material, or that measure their height from the ground. At most 256.
    const SplinelayProfileGroup *groups;
    // Ranges of the spline in which it is left out. Hiding a range moves nothing else. At most 10,000.
    const SplinelayRange *hidden;
    // Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. At most
    // 64.
    const SplinelayDrive *drives;
    // Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
    // the first material slot is the loft's own, and its groups' slots follow. At most 1,024.
    const SplinelayMaterialRange *material_ranges;
    // Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
    // material settings. At most 1,024.
    const SplinelaySlotMaterial *slot_materials;
    // The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. Null is its
    // defaults.
    const SplinelayZoneFilter *zones;
    // How the loft meets the ground. By default its centre line stays on the spline. Null is its defaults.
    const SplinelayLoftGround *ground;
    // The name of a channel that multiplies the vertices' alpha.
    const char *opacity_channel;
    // The name by which warnings, links, overrides and presets refer to it.
    const char *name;
    // Free text for the designer.
    const char *notes;
    size_t reserved_word;
    // Adds triangles until textures too are within `tolerance` of their true place. With this off, a wide bend takes
    // far fewer triangles. It is only for the ring mode tolerance. Default true.
    uint32_t hold_texture;
    uint32_t reserved2;
} SplinelayLoft;
SPLINELAY_API void splinelay_loft_init(SplinelayLoft *loft, size_t size);

// ---- Fills ----------------------------------------------------------------------------------------------------------

// Whether a fill makes a surface, rows of pieces or a random scatter of pieces.
typedef uint32_t SplinelayFillKind;
// It makes a surface of triangles, as for a square, a car park, a lake or a roof.
#define SPLINELAY_FILL_KIND_SURFACE 0
// It places pieces on a grid, as for crops, an orchard, parking bays or paving.
#define SPLINELAY_FILL_KIND_ROWS 1
// It places pieces at random, never nearer to each other than a spacing, as for a wood, a meadow or rubble.
#define SPLINELAY_FILL_KIND_SCATTER 2

// Lays a fill on the ground. The rays that find the ground are measured from the outline's highest point.
typedef struct SplinelayFillGround {
    uint32_t size;
    // What counts as ground for the rays that are cast down to find it. The highest hit counts. A piece whose ray hits
    // nothing is left out. Default terrain.
    SplinelayGroundOn on;
    // The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's defaults. It
    // is only for rays that may hit terrain or props.
    uint32_t mask;
    // How a piece leans on the ground. It is only for rows and scatter. Default none.
    SplinelayTilt tilt;
    // An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is only
    // for rows and scatter, and only for upright pieces. Default true.
    uint32_t sink;
    uint32_t reserved;
    // How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
    // misses is cast again from higher up. Default 1,000.
    double above;
    // How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes on
    // farther down. Default 10,000.
    double below;
} SplinelayFillGround;
SPLINELAY_API void splinelay_fill_ground_init(SplinelayFillGround *ground, size_t size);

// Fills the inside of a closed spline, as seen from above. It keeps off the level's roads by itself.
typedef struct SplinelayFill {
    uint32_t size;
    // Whether the fill makes a surface, rows of pieces or a random scatter of pieces. Default surface.
    SplinelayFillKind kind;
    // The number of items in `pieces`.
    uint32_t piece_count;
    // The bytes from one item of `pieces` to the next.
    uint32_t piece_stride;
    // The number of items in `holes`.
    uint32_t hole_count;
    // Fills only blocks, which are the areas that roads enclose. A block counts if it lies wholly inside the outline.
    uint32_t blocks;
    // Says that `step` is given.
    uint32_t has_step;
    // Says that `spacing` is given.
    uint32_t has_spacing;
    // Says that `slope_below` is given.
    uint32_t has_slope_below;
    // Each piece faces a random way, unless you give it a yaw or a flip. It is only for a scatter. Default true.
    uint32_t spin;
    // The number of items in `materials`.
    uint32_t material_count;
    // The number of items in `custom_data`.
    uint32_t custom_data_count;
    // The bytes from one item of `custom_data` to the next.
    uint32_t custom_data_stride;
    // Whether physics bodies bump into it, and whether queries such as rays find it. Default query and physics.
    SplinelayCollision collision;
    // What its collision shapes are made from. It is only for rows and scatter. Default hulls.
    SplinelayCollider collider;
    // Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rows and
    // scatter.
    uint32_t is_far;
    // Decals show on it. Default true.
    uint32_t receive_decals;
    // It casts shadows. Default true.
    uint32_t cast_shadows;
    // A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    // chooses one automatically.
    uint64_t id;
    // The distance that the fill keeps from its outline and from its holes.
    double inset;
    // Turns the rows, or a surface's texture, to the right. It is only for a surface and for rows.
    double angle;
    // The distance between the pieces of a row, and the distance between rows. It is only for rows. It is read only
    // with `has_step`.
    SplinelayVec2 step;
    // Every second row is shifted by this share of a step. It is only for rows.
    double stagger;
    // The least distance between two pieces. There is about one piece for each area of 2.8 times this distance
    // squared. It is only for a scatter. It is read only with `has_spacing`.
    double spacing;
    // The share of the pieces that is kept, from 0 to 1. A lower value thins the scatter out. It is only for a
    // scatter. Default 1.
    double density;
    // The scatter thins out over this distance toward its edges, where it has no pieces. It is only for a scatter.
    double edge_fade;
    // Pieces stand only where the ground is less steep than this. It is only for rows and scatter, and only for a fill
    // on the ground. It is read only with `has_slope_below`.
    double slope_below;
    // The surface's material. It is only for a surface.
    SplinelayHandle material;
    // The size of one repeat of the texture. It is only for a surface. Default 400, 400.
    SplinelayVec2 uv_size;
    // Gives the surface sides, and an underside that is this far below its top. It is only for a surface.
    double thickness;
    // How far the triangles may be from the true surface. A surface on the ground is lifted by half of this. It is
    // only for a surface. Default 4.
    double tolerance;
    // The horizontal parts shift the pieces' grid in the spline's own space. The upward part lifts the fill. Its x and
    // y are only for rows and scatter.
    SplinelayVec3 offset;
    // Turns each piece. It is only for rows and scatter.
    SplinelayRotation rotation;
    // Scales each piece. A negative value mirrors it. It is only for rows and scatter. Default 1, 1, 1.
    SplinelayVec3 scale;
    // The seed of the pieces' random places and of their other random values. It is only for rows and scatter.
    uint64_t seed;
    // Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt together.
    // It is only for rows and scatter. Zero is none.
    double cell_size;
    // What is farther than this from the camera is not drawn. Zero is none.
    double cull_distance;
    // A number of your own that comes back with each group and chunk, such as a component's template.
    SplinelayHandle user_handle;
    // The name by which warnings, links, overrides and presets refer to it.
    const char *name;
    // The mesh of the fill's pieces. A fill that has neither a mesh nor `pieces` is ignored. It is only for rows and
    // scatter.
    const SplinelayMesh *mesh;
    // More meshes for the fill's pieces. Each piece picks one at random, by their weights. It is only for rows and
    // scatter. At most 1,024.
    const SplinelayPiece *pieces;
    // Free text for the designer.
    const char *notes;
    // The names of other closed splines, whose insides the fill leaves out. At most 4,096.
    const char *const *holes;
    // Lays the fill on the ground. Without this, its heights are interpolated from the outline. Null is none.
    const SplinelayFillGround *ground;
    // Varies each piece's scale, offset and rotation. It is only for rows and scatter. Null is its defaults.
    const SplinelayRandom *random;
    // One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
    // material. It is only for rows and scatter. At most 4,096.
    const SplinelayHandle *materials;
    // Constant or random numbers for each piece's material to read. It is only for rows and scatter. At most 8.
    const SplinelayCustomValue *custom_data;
    size_t reserved_word;
} SplinelayFill;
SPLINELAY_API void splinelay_fill_init(SplinelayFill *fill, size_t size);

// ---- Roads ----------------------------------------------------------------------------------------------------------

// The side of the road that traffic keeps to.
typedef uint32_t SplinelayTraffic;
// Traffic keeps to the right.
#define SPLINELAY_TRAFFIC_RIGHT 0
// Traffic keeps to the left.
#define SPLINELAY_TRAFFIC_LEFT 1

// How many lanes of traffic a road has. They share its carriageway evenly.
typedef struct SplinelayLanes {
    uint32_t size;
    // The number of lanes that run in the spline's direction. Default 1.
    uint32_t forward;
    // The number of lanes that run against the spline's direction. A one-way road has none. Default 1.
    uint32_t backward;
    uint32_t reserved;
} SplinelayLanes;
SPLINELAY_API void splinelay_lanes_init(SplinelayLanes *lanes, size_t size);

// Makes the spline a road, which forms junctions with the other roads of its level. The carriageway lies between the
// road's two edges, and all that lies outside them is its verges.
typedef struct SplinelayRoad {
    uint32_t size;
    // Says that `left` is given.
    uint32_t has_left;
    // Says that `right` is given.
    uint32_t has_right;
    // The number of items in `left_drives`.
    uint32_t left_drive_count;
    // The bytes from one item of `left_drives` to the next.
    uint32_t left_drive_stride;
    // The number of items in `right_drives`.
    uint32_t right_drive_count;
    // The bytes from one item of `right_drives` to the next.
    uint32_t right_drive_stride;
    // The road forms junctions where it meets other roads, or itself. Default true.
    uint32_t join;
    // Where the carriageway's left edge is, as a distance to the right of the spline. It is usually negative. It is
    // read only with `has_left`.
    double left;
    // Where the carriageway's right edge is, as a distance to the right of the spline. It is read only with
    // `has_right`.
    double right;
    // Two roads that cross form a junction only if their heights differ by no more than this. Otherwise one is a
    // bridge. The smaller of the two roads' values counts. It is only for a road that joins others. Default 200.
    double join_height;
    // The radius of the corners at the road's junctions. Where two roads meet, the smaller of their values counts. It
    // is only for a road that joins others. Default 600.
    double kerb_radius;
    // The material of the road's junctions. If it is empty, they take the material of the loft or layer on the centre
    // line. It is only for a road that joins others.
    SplinelayHandle material;
    // The length of the zone `approach`, which covers the last stretch of road before each junction. Use that zone for
    // stop lines and signs. It is only for a road that joins others. Default 1,000.
    double approach;
    // Each drive lets a channel move the left edge. A channel is a named number that varies along the spline. At most
    // 64.
    const SplinelayDrive *left_drives;
    // Each drive lets a channel move the right edge. A channel is a named number that varies along the spline. At most
    // 64.
    const SplinelayDrive *right_drives;
    // How many lanes of traffic the road has in each direction. Null is its defaults.
    const SplinelayLanes *lanes;
    size_t reserved_word;
} SplinelayRoad;
SPLINELAY_API void splinelay_road_init(SplinelayRoad *road, size_t size);

// A place at which a road meets a junction's mesh. The road leads away from the mesh's origin.
typedef struct SplinelaySocket {
    uint32_t size;
    uint32_t reserved;
    // The place on the mesh where the middle of the road meets it, at the height of the road's path.
    SplinelayVec3 position;
} SplinelaySocket;
SPLINELAY_API void splinelay_socket_init(SplinelaySocket *socket, size_t size);

// Changes one junction.
typedef struct SplinelayJunction {
    uint32_t size;
    // The roads form a junction here. Otherwise they pass through each other. Default true.
    uint32_t enabled;
    // Says that `kerb_radius` is given.
    uint32_t has_kerb_radius;
    // The number of items in `sockets`.
    uint32_t socket_count;
    // The bytes from one item of `sockets` to the next.
    uint32_t socket_stride;
    uint32_t reserved;
    // A place in the world that picks the junction to change. It must be within 8 m of where the roads overlap, as
    // seen from above.
    SplinelayVec3 near_point;
    // The radius of the junction's corners. It is read only with `has_kerb_radius`.
    double kerb_radius;
    // The material of the junction's surface. If it is empty, the roads give the material.
    SplinelayHandle material;
    // A model that replaces the junction's surface and corners. It is bent to meet the roads.
    const SplinelayMesh *mesh;
    // The places on the mesh at which roads meet it. Give one for each arm, which is a stretch of road that leaves the
    // junction. At most 64.
    const SplinelaySocket *sockets;
} SplinelayJunction;
SPLINELAY_API void splinelay_junction_init(SplinelayJunction *junction, size_t size);

// The settings that all the roads of a level share.
typedef struct SplinelayNetwork {
    uint32_t size;
    // The side of the road that traffic keeps to. Default right.
    SplinelayTraffic traffic;
    // The number of items in `junctions`.
    uint32_t junction_count;
    // The bytes from one item of `junctions` to the next.
    uint32_t junction_stride;
    // Changes to single junctions. At most 100,000.
    const SplinelayJunction *junctions;
    size_t reserved_word;
} SplinelayNetwork;
SPLINELAY_API void splinelay_network_init(SplinelayNetwork *network, size_t size);

// ---- Following and shaping the ground -------------------------------------------------------------------------------

// Whether the ground may be lowered, raised, both or neither.
typedef uint32_t SplinelayEarthworksMode;
// The ground is lowered where it is too high, and raised where it is too low.
#define SPLINELAY_EARTHWORKS_MODE_BOTH 0
// The ground is only lowered.
#define SPLINELAY_EARTHWORKS_MODE_CUT 1
// The ground is only raised.
#define SPLINELAY_EARTHWORKS_MODE_FILL 2
// The ground keeps its heights, and gets only paint and holes.
#define SPLINELAY_EARTHWORKS_MODE_NONE 3

// Makes the path itself follow the ground, as that was before any spline shaped it. A pinned point keeps its own
// height.
typedef struct SplinelayFollowGround {
    uint32_t size;
    // Says that `max_slope` is given.
    uint32_t has_max_slope;
    // The steepest slope that the path may have. Its heights are changed as little as possible to keep within it. It
    // is read only with `has_max_slope`.
    double max_slope;
    // The length over which the ground is smoothed, and crests are rounded. Default 3,000.
    double smooth;
    // The path's height above the smoothed ground.
    double lift;
} SplinelayFollowGround;
SPLINELAY_API void splinelay_follow_ground_init(SplinelayFollowGround *ground, size_t size);

// Paints the terrain along the spline, as for a gravel verge. A paint is a weight map for the terrain's material.
// Where paints of one name overlap, the greatest weight counts.
typedef struct SplinelayPaint {
    uint32_t size;
    // Says that `width` is given.
    uint32_t has_width;
    // The banks of cuttings and embankments are painted too.
    uint32_t banks;
    uint32_t reserved;
    // The width of the strip along the path that is painted at full weight. It is read only with `has_width`.
    double width;
    // The width on each side of the painted strip over which the weight fades to zero. Default 100.
    double fade;
    // The name of the weight map in the terrain's material.
    const char *name;
    size_t reserved_word;
} SplinelayPaint;
SPLINELAY_API void splinelay_paint_init(SplinelayPaint *paint, size_t size);

// Shapes the terrain to meet the spline. It levels a strip under the spline, called the bed, and slopes banks from
// there to the ground. Its lengths ignore the spline's scale.
typedef struct SplinelayEarthworks {
    uint32_t size;
    // Says that `width` is given.
    uint32_t has_width;
    // Says that `falloff` is given.
    uint32_t has_falloff;
    // Whether the ground may be lowered, raised, both or neither. Default both.
    SplinelayEarthworksMode mode;
    // The number of items in `paint`.
    uint32_t paint_count;
    // The bytes from one item of `paint` to the next.
    uint32_t paint_stride;
    // The number of items in `holes`.
    uint32_t hole_count;
    uint32_t reserved;
    // The full width of the bed, which is the levelled strip under the spline. Without a width, the bed is as wide as
    // the lofts and bent layers are at each place. It is read only with `has_width`.
    double width;
    // How far below the path the levelled ground lies. It is only for ground that is lowered or raised. Default 5.
    double sink;
    // The slope of a cutting's banks. It is only for banks without a `falloff`, and only for ground that is cut.
    // Default 34.
    double cut_slope;
    // The slope of an embankment's banks. It is only for banks without a `falloff`, and only for ground that is
    // filled. Default 27.
    double fill_slope;
    // Blends the levelled strip smoothly into the ground over this width. The banks then have no fixed slope. It is
    // only for ground that is lowered or raised. It is read only with `has_falloff`.
    double falloff;
    // The farthest that a bank may run out to the side. Where it has not met the ground by then, the spline gets the
    // zone `steep_left` or `steep_right`, in which you can lay a retaining wall. It is only for banks without a
    // `falloff`, and only for ground that is lowered or raised. Default 6,000.
    double reach;
    // Where the terrain is shaped. Null is its defaults.
    const SplinelayZoneFilter *zones;
    // Strips to paint on the terrain along the spline, such as a gravel verge. Each is a weight map for the terrain's
    // material. At most 64.
    const SplinelayPaint *paint;
    // The names of zones in which the terrain gets holes, as at a tunnel's mouths. A hole is cut wherever the terrain
    // crosses the inside of the lofts. At most 1,024.
    const char *const *holes;
    size_t reserved_word;
} SplinelayEarthworks;
SPLINELAY_API void splinelay_earthworks_init(SplinelayEarthworks *earthworks, size_t size);

// How a spline meets the land and other roads.
typedef struct SplinelayLand {
    uint32_t size;
    uint32_t reserved;
    // Makes the path itself follow the heights of the ground. Null is none.
    const SplinelayFollowGround *follow_ground;
    // Shapes the terrain to meet the spline, with cuttings and embankments. Null is none.
    const SplinelayEarthworks *terrain;
    // Makes the spline a road, with junctions and lanes. Null is none.
    const SplinelayRoad *road;
    size_t reserved_word;
} SplinelayLand;
SPLINELAY_API void splinelay_land_init(SplinelayLand *land, size_t size);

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
    // The shape of the span that starts at this point. Default curve.
    SplinelayPointType type;
    // The point's id, which must be unique in its spline. Save it, so that pieces keep their keys.
    // Default 0, which makes an id from the point's position.
    uint64_t id;
    // Where the point is, local to the spline.
    SplinelayVec3 position;
    // Whether `arrive` is given. If only `leave` is given, it serves as both. If neither is, the tangents are
    // automatic.
    uint32_t has_arrive;
    // Whether `leave` is given. If only `arrive` is given, it serves as both. If neither is, the tangents are
    // automatic.
    uint32_t has_leave;
    // The Hermite tangent of the span that ends here. It points forward, and is three times a Bezier handle.
    SplinelayVec3 arrive;
    // The Hermite tangent of the span that starts here. It points forward, and is three times a Bezier handle.
    SplinelayVec3 leave;
    // The up direction at this point, of any length. Default zero, which is the world's up.
    SplinelayVec3 up;
    // The turn about the spline's direction, in degrees. Positive lowers the right side.
    double roll;
    // The scale of the pieces at this point, in the host's axes. Default 1.
    SplinelayVec3 scale;
    // Whether `radius` is given.
    uint32_t has_radius;
    // Whether the point is pinned. `follow_ground` keeps a pinned point's height, and the step "simplify" keeps its
    // place.
    uint32_t pinned;
    // The radius of this corner, in the host's units. The step "round" uses it in place of the step's own radius.
    double radius;
} SplinelayPoint;
SPLINELAY_API void splinelay_point_init(SplinelayPoint *point, size_t size);

// Makes a spline with no points. Until you call splinelay_spline_set_settings, it has the default settings, with one
// exception: its `blend` is SPLINELAY_BLEND_HERMITE.
SPLINELAY_API
SplinelayStatus splinelay_spline_create(const SplinelayWorld *world,
                                        SplinelaySpline **spline,
                                        SplinelayError *error);

SPLINELAY_API void splinelay_spline_free(SplinelaySpline *spline);

// Replaces all the points: at most 1,000,000.
// Only the spans that differ are refitted.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_points(SplinelaySpline *spline,
                                            const SplinelayPoint *points,
                                            uint32_t count,
                                            uint32_t stride,
                                            SplinelayError *error);

// Replaces `remove_count` points, from index `first`, with `count` others.
// Unlike splinelay_spline_set_points, it does not look at the untouched points.
SPLINELAY_API
SplinelayStatus splinelay_spline_edit_points(SplinelaySpline *spline,
                                             uint32_t first,
                                             uint32_t remove_count,
                                             const SplinelayPoint *points,
                                             uint32_t count,
                                             uint32_t stride,
                                             SplinelayError *error);

// Puts the spline in a level, which must have the same axes and units. Null takes the spline out of its level, and so
// does freeing it. The level's other splines see it as it was at its last rebuild in that level.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_level(SplinelaySpline *spline,
                                           SplinelayLevel *level,
                                           SplinelayError *error);

// Gives the spline a number of yours, which identifies it in its level's changes. You may call this at any time.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_user_handle(SplinelaySpline *spline,
                                                 SplinelayHandle user_handle,
                                                 SplinelayError *error);

// Whether the spline is stale: the ground, or another spline that it depends on, has changed since its last rebuild.
// The answer is zero during a rebuild.
// After splinelay_level_rebuild, no spline that could be built is stale. You get the same result if you rebuild stale
// splines one by one, in any order, until none is left.
SPLINELAY_API uint32_t splinelay_spline_is_stale(const SplinelaySpline *spline);

// Lays out what has changed since the last rebuild, and hands out the new layout.
// `cancel` may be null. So may `layout`, if you will ask for it with splinelay_spline_layout.
//
// A rebuild reuses the buffers of an older layout that you have freed. So free each layout when you get the next one,
// and rebuilds stop allocating once their sizes have settled.
SPLINELAY_API
SplinelayStatus splinelay_spline_rebuild(SplinelaySpline *spline,
                                         const SplinelayCancel *cancel,
                                         SplinelayLayout **layout,
                                         SplinelayError *error);

// Hands out the layout of the last rebuild that succeeded. Before the first rebuild, that is an empty layout.
// You may call this from any thread, also during a rebuild.
SPLINELAY_API
SplinelayStatus splinelay_spline_layout(const SplinelaySpline *spline,
                                        SplinelayLayout **layout,
                                        SplinelayError *error);

// Whether a spline forces one mode on all its layers.
typedef uint32_t SplinelaySplineMode;
// Each layer has its own mode.
#define SPLINELAY_SPLINE_MODE_PER_LAYER 0
// Every layer is laid as rigid pieces.
#define SPLINELAY_SPLINE_MODE_LINE 1
// Every layer is bent.
#define SPLINELAY_SPLINE_MODE_CURVE 2
// Nothing is made, not even actors. Queries still work.
#define SPLINELAY_SPLINE_MODE_SPLINE_ONLY 3

// Which way is up along a spline.
typedef uint32_t SplinelayOrientation;
// The spline never banks by itself. It turns upside down only through a steep stretch, as in a loop.
#define SPLINELAY_ORIENTATION_UPRIGHT 0
// The spline twists as little as it can, which suits cables and pipes.
#define SPLINELAY_ORIENTATION_TRANSPORT 1

// How roll and scale are blended from one point to the next.
typedef uint32_t SplinelayBlend;
// Roll and scale follow Unreal's curves, which overshoot next to a change.
#define SPLINELAY_BLEND_HERMITE 0
// Roll and scale stay between their values at the points on either side.
#define SPLINELAY_BLEND_MONOTONE 1

// How lengths along a spline are measured.
typedef uint32_t SplinelayDistanceMode;
// Lengths are the true lengths along the curve.
#define SPLINELAY_DISTANCE_MODE_EXACT 0
// Lengths follow Unreal's table of ten steps a span, so pieces line up with what Blueprints place.
#define SPLINELAY_DISTANCE_MODE_UNREAL 1

// The settings of a spline as a whole, in the host's axes and units.
typedef struct SplinelaySplineSettings {
    uint32_t size;
    // Joins the last point to the first, so that the spline is a loop.
    uint32_t closed;
    // Lets each layer choose whether its pieces bend, or forces one mode on all layers. Default per layer.
    SplinelaySplineMode mode;
    // How lengths along the spline are measured. Default exact.
    SplinelayDistanceMode distance;
    // Which way is up along the spline, before the points' roll. Default upright.
    SplinelayOrientation orientation;
    uint32_t reserved;
    // Lengths are measured as if the spline were scaled by this. At 2 there are twice as many pieces. Default 1, 1, 1.
    SplinelayVec3 distance_scale;
    // The seed of the random values in all the spline's layers, lofts and rows.
    uint64_t seed;
    // Where the spline is in the world. Cells, the ground and other splines need that, but results are still in the
    // spline's own space.
    SplinelayTransform transform;
    // The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority.
    int32_t priority;
    // This spline can use the splines of a lower order as its ground.
    int32_t order;
    // How roll and scale are blended from one point to the next. Default monotone. A struct that lacks the field has
    // zero.
    SplinelayBlend blend;
    uint32_t reserved2;
} SplinelaySplineSettings;
SPLINELAY_API void splinelay_spline_settings_init(SplinelaySplineSettings *settings, size_t size);

// Replaces the settings. Like the other setters, this takes effect at the next rebuild.
// Giving the same values again adds no work to that rebuild.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_settings(SplinelaySpline *spline,
                                              const SplinelaySplineSettings *settings,
                                              SplinelayError *error);

// Replaces all the layers: at most 4,096.
// Each layer is matched to an earlier one by its id. A layer that has not changed is not laid out again.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_layers(SplinelaySpline *spline,
                                            const SplinelayLayer *layers,
                                            uint32_t count,
                                            uint32_t stride,
                                            SplinelayError *error);

// Replaces all the lofts: at most 4,096. They are built before the layers, which can land on them.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_lofts(SplinelaySpline *spline,
                                           const SplinelayLoft *lofts,
                                           uint32_t count,
                                           uint32_t stride,
                                           SplinelayError *error);

// Replaces all the actor rows: at most 4,096.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_actor_rows(SplinelaySpline *spline,
                                                const SplinelayActorRow *rows,
                                                uint32_t count,
                                                uint32_t stride,
                                                SplinelayError *error);

// Replaces all the fills: at most 4,096. Their holes are the level's splines that splinelay_spline_set_name has named.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_fills(SplinelaySpline *spline,
                                           const SplinelayFill *fills,
                                           uint32_t count,
                                           uint32_t stride,
                                           SplinelayError *error);

// Replaces all the zones: at most 1,024.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_zones(SplinelaySpline *spline,
                                           const SplinelayZone *zones,
                                           uint32_t count,
                                           uint32_t stride,
                                           SplinelayError *error);

// Replaces the spline's optional zones: at most 1,048,576 names. A setting that names a zone that the spline lacks
// gives the warning "unknown_zone", unless the name is among these. Pass the names that a shared style uses, as
// splinelay_spline_set_preset does.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_optional_zones(SplinelaySpline *spline,
                                                    const char *const *names,
                                                    uint32_t count,
                                                    SplinelayError *error);

// Replaces all the channels: at most 1,024.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_channels(SplinelaySpline *spline,
                                              const SplinelayChannel *channels,
                                              uint32_t count,
                                              uint32_t stride,
                                              SplinelayError *error);

// Replaces all the overrides: at most 100,000. Only the sections whose overrides differ are placed again.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_overrides(SplinelaySpline *spline,
                                               const SplinelayOverride *overrides,
                                               uint32_t count,
                                               uint32_t stride,
                                               SplinelayError *error);

// Replaces the corridor that the spline clears. Null is none.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_clearing(SplinelaySpline *spline,
                                              const SplinelayClearing *clearing,
                                              SplinelayError *error);

// Replaces how the spline follows the ground, shapes the level's terrain and meets other roads. Null is none of those.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_land(SplinelaySpline *spline,
                                          const SplinelayLand *land,
                                          SplinelayError *error);

// Sets one parameter of a step by name. Lengths are centimetres and axes are ours, as in a style. Frozen.
typedef struct SplinelayShapeStepSetting {
    // The parameter's name, such as "radius".
    const char *name;
    // The parameter's values, in its unit.
    const double *values;
    // The number of `values`, which must suit the parameter's form.
    size_t value_count;
} SplinelayShapeStepSetting;

// One step of a shape stack. Its kind and its parameters have the same names as in scene files, so they are safe to
// save.
typedef struct SplinelayShapeStep {
    uint32_t size;
    // Whether the step runs. One that is off does nothing, but its settings are still checked. Default true.
    uint32_t enabled;
    // The name of the step's kind, such as "ellipse".
    const char *kind;
    // The parameters to set: packed, and at most 64. A parameter that is not among them has its default.
    const SplinelayShapeStepSetting *settings;
    // The number of `settings`.
    uint32_t setting_count;
    uint32_t reserved;
} SplinelayShapeStep;
SPLINELAY_API void splinelay_shape_step_init(SplinelayShapeStep *step, size_t size);

// Replaces the shape steps that each rebuild runs on the spline's points: at most 64. They must be modifiers, and they
// run before the spline follows the ground. The points that you gave stay as they are, so a designer can go on
// dragging the corners of a rounded road.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_steps(SplinelaySpline *spline,
                                           const SplinelayShapeStep *steps,
                                           uint32_t count,
                                           uint32_t stride,
                                           SplinelayError *error);

// ---- Levels ---------------------------------------------------------------------------------------------------------

// A ray that goes straight down from `origin`, which is in the world. Frozen.
typedef struct SplinelayGroundRay {
    // Where the ray starts, in the world.
    SplinelayVec3 origin;
    // How far down the ray reaches, in the host's units.
    double length;
} SplinelayGroundRay;

typedef uint32_t SplinelayTraceResult;
#define SPLINELAY_TRACE_RESULT_MISS 0
#define SPLINELAY_TRACE_RESULT_HIT 1
// The ground there is not loaded. This counts as a miss, and gives a warning. Call splinelay_level_ground_changed once
// that ground has loaded.
#define SPLINELAY_TRACE_RESULT_NOT_LOADED 2

// A ray's first hit. A hit that is not finite, or that does not lie on the ray, counts as a miss. Frozen.
typedef struct SplinelayGroundHit {
    // Whether the ray hit, missed, or met ground that is not loaded.
    SplinelayTraceResult result;
    uint32_t reserved;
    // The distance from the ray's origin to the hit, in the host's units.
    double distance;
    // The ground's normal at the hit, in the world and of any length. Zero is straight up.
    SplinelayVec3 normal;
} SplinelayGroundHit;

// The host's callback that answers a batch of rays. `on` says whether they may hit its terrain, its props or both.
// `mask` comes from SplinelayGround. Each of `hits` starts as a miss.
// The rays must not hit anything that splines have made, because the library traces those things itself.
// The callback is called at most a few times for each layer. It runs on the thread that asked for the rebuild, unless
// the level has `concurrent_trace`.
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
    // Answers rays against the host's ground. Null if there is no ground.
    SplinelayTrace trace;
    // Called once, on any thread, when the level and its splines are all freed. It may be null.
    void (*release)(void *user);
    // The host's pointer, which is passed to `trace` and `release`.
    void *user;
    size_t reserved_word;
    // 1 lets splinelay_level_rebuild call `trace` from its jobs, on several threads at once. With 0, the splines that
    // stand on the host's ground are rebuilt one after another.
    uint32_t concurrent_trace;
    uint32_t reserved_1;
} SplinelayLevelDef;
SPLINELAY_API void splinelay_level_def_init(SplinelayLevelDef *def, size_t size);

// Makes a level without splines. A null `def` has no ground.
SPLINELAY_API
SplinelayStatus splinelay_level_create(const SplinelayWorld *world,
                                       const SplinelayLevelDef *def,
                                       SplinelayLevel **level,
                                       SplinelayError *error);

SPLINELAY_API void splinelay_level_free(SplinelayLevel *level);

// A number that rises whenever a spline of the level may have become stale, or a corridor has changed.
SPLINELAY_API uint64_t splinelay_level_revision(const SplinelayLevel *level);

// Tells the level that the ground has changed within `bounds`, which are in the world. Null means everywhere.
// A spline becomes stale if it stands on the ground over or under those bounds. Only its sections there cast their
// rays again. Call this when a terrain's base heights change too, but not when you apply the shaped heights.
SPLINELAY_API
SplinelayStatus splinelay_level_ground_changed(SplinelayLevel *level,
                                               const SplinelayBounds *bounds,
                                               SplinelayError *error);

// Tests which of some points, in the world, lie in a spline's corridor. It sets each of `cleared` to 1 if its point
// does, and to 0 if not. The corridors are those of the splines' last rebuilds.
SPLINELAY_API
SplinelayStatus splinelay_level_cleared(const SplinelayLevel *level,
                                        const SplinelayVec3 *points,
                                        uint32_t count,
                                        uint32_t stride,
                                        uint8_t *cleared,
                                        SplinelayError *error);

// A spline whose result a level's rebuild changed, or whose rebuild failed.
typedef struct SplinelayLevelChange {
    // What splinelay_spline_set_user_handle gave the spline, or zero.
    SplinelayHandle user_handle;
    // The spline. The list does not keep it alive.
    SplinelaySpline *spline;
    // Its new layout, which lives as long as the list does; null if its rebuild failed.
    const SplinelayLayout *layout;
    // Why its rebuild failed or was cancelled; null if it succeeded. The error lives as long as the list does.
    const SplinelayError *error;
    size_t reserved_word;
} SplinelayLevelChange;

// Rebuilds each spline of the level that is due. A spline is due if it was edited, has just joined the level, or is
// stale. The call also rebuilds the splines that become stale as a result. Splines that do not depend on each other
// are rebuilt at the same time, on the threads of the level's world. The result is the same as if you had rebuilt
// stale splines one by one until none was left.
//
// If a spline fails, `changes` lists it with its error, and the call still returns OK. That spline keeps its last
// layout and stays due. If you cancel the call, the first spline that stops is listed in the same way, and the rest
// stay due. `cancel` may be null.
//
// If another call is changing a spline, that spline is left for the next time. The splines that this call rebuilds are
// busy until it returns. A second call of this function on the same level is answered as busy too.
//
// After SPLINELAY_STATUS_OUT_OF_MEMORY, some splines may have new layouts. The next call lists them.
SPLINELAY_API
SplinelayStatus splinelay_level_rebuild(SplinelayLevel *level,
                                        const SplinelayCancel *cancel,
                                        SplinelayLevelChanges **changes,
                                        SplinelayError *error);

SPLINELAY_API void splinelay_level_changes_free(SplinelayLevelChanges *changes);

// The number of changes. A spline is not listed if its rebuild gave the same result as before, so the revisions that
// you see may have gaps. A listed layout's changes still apply to the last layout that was listed for its spline.
//
// A spline is listed twice, with its layouts in order, only in these cases:
// - it stands on a spline that is more than 20 m from its path;
// - a neighbour failed, or had its `order` raised;
// - the level was changed during the call.
SPLINELAY_API uint32_t splinelay_level_changes_count(const SplinelayLevelChanges *changes);

// Gives one of the changes.
SPLINELAY_API
SplinelayStatus splinelay_level_changes_get(const SplinelayLevelChanges *changes,
                                            uint32_t change_index,
                                            SplinelayLevelChange *change,
                                            size_t size,
                                            SplinelayError *error);

// Gives the user handles of the splines that splinelay_level_rebuild would start with. It is for a host that rebuilds
// each spline in a job of its own. New splines come first, and the others follow by the `order` that they had in their
// last rebuild. The call writes at most `capacity` handles, and sets `count` to how many splines are due. Its cost
// does not depend on the level's other splines.
SPLINELAY_API
SplinelayStatus splinelay_level_due_splines(const SplinelayLevel *level,
                                            SplinelayHandle *user_handles,
                                            uint32_t capacity,
                                            uint32_t *count,
                                            SplinelayError *error);

// ---- Terrain --------------------------------------------------------------------------------------------------------

// The number of samples along each side of a tile that a level lists. Tiles at the terrain's far edges may be smaller.
#define SPLINELAY_TERRAIN_TILE_SIDE 64

// A rectangle of a terrain's samples. Frozen.
typedef struct SplinelayTerrainWindow {
    // The column of its first sample.
    uint32_t column;
    // The row of its first sample.
    uint32_t row;
    // How many samples each of its rows has.
    uint32_t columns;
    // How many rows it has.
    uint32_t rows;
} SplinelayTerrainWindow;

// The host's callback that writes the base heights of a window. The window always lies on the grid, and `stride` is
// the number of floats from one row to the next. Heights are in the host's units, above the grid's origin. A height
// that is not finite is a hole.
// The callback is called on any thread, on several at once, and often for only 2 × 2 samples. It must not call the
// library.
typedef void (*SplinelayReadHeights)(void *user, const SplinelayTerrainWindow *window, float *heights, uint32_t stride);

// A grid of base heights, which the library only reads. The library splits each cell into two triangles, along the
// diagonal from the cell's first sample to its last. The host may split cells either way, and still no triangle shows
// through a road.
typedef struct SplinelayTerrainDef {
    uint32_t size;
    // The number of samples in each row: from 2 to 262,145.
    uint32_t columns;
    // The number of rows: from 2 to 262,145.
    uint32_t rows;
    uint32_t reserved;
    // Where in the world the first sample is, if its height is zero.
    SplinelayVec3 origin;
    // The vector from a sample to the next in its row, in the world. It must be horizontal.
    SplinelayVec3 column_step;
    // The vector from a sample to the one in the next row, in the world. It must be horizontal.
    SplinelayVec3 row_step;
    // Gives the base heights. It is required.
    SplinelayReadHeights read;
    // Called once, on any thread, when the library no longer needs the heights or has refused them. It may be null.
    void (*release)(void *user);
    // The host's pointer, which is passed to `read` and `release`.
    void *user;
    size_t reserved_word;
} SplinelayTerrainDef;
SPLINELAY_API void splinelay_terrain_def_init(SplinelayTerrainDef *def, size_t size);

// The buffers for one window of the shaped terrain. Each array is packed, row by row. A null array is skipped.
typedef struct SplinelayTerrainBuffers {
    uint32_t size;
    uint32_t reserved;
    // The samples to shape. The window may have any size and place on the grid. A sample has the same value in any
    // window.
    SplinelayTerrainWindow window;
    // A height for each sample, measured as the base's are. If no spline moves a sample, it has the base's exact
    // value.
    float *heights;
    // A byte for each sample: 1 if the four cells around it are to be left out, and otherwise 0.
    uint8_t *holes;
    // For each sample, a byte for each of the call's paints: its weight from 0 to 255.
    uint8_t *weights;
    size_t reserved_word;
} SplinelayTerrainBuffers;
SPLINELAY_API void splinelay_terrain_buffers_init(SplinelayTerrainBuffers *buffers, size_t size);

// How much ground a spline moves, in the host's units cubed. Frozen.
typedef struct SplinelayVolumes {
    // What it digs away.
    double cut;
    // What it heaps up.
    double fill;
} SplinelayVolumes;

// Lends the level a terrain for its splines to shape, in place of any earlier one. Null takes the terrain away.
// Over the grid, the library then answers rays at the terrain itself, and asks `trace` only for props.
// The splines that stand on the ground become stale, and the tiles that splines reach become dirty.
SPLINELAY_API
SplinelayStatus splinelay_level_set_terrain(SplinelayLevel *level,
                                            const SplinelayTerrainDef *def,
                                            SplinelayError *error);

// Takes up to `capacity` dirty tiles, and sets `count` to how many it wrote. The rest stay dirty.
// A tile is dirty if it must be shaped again, because of a rebuild, a removed spline or a change of the base.
// A tile that no spline has reached is never listed. It simply has the base heights.
SPLINELAY_API
SplinelayStatus splinelay_level_take_dirty_tiles(SplinelayLevel *level,
                                                 SplinelayTerrainWindow *tiles,
                                                 uint32_t capacity,
                                                 uint32_t *count,
                                                 SplinelayError *error);

// Fills the buffers with the terrain, as the splines' last rebuilds have shaped it. No two buffers may overlap in
// memory. `paints` names the weight maps to give: at most 64. `cancel` may be null.
// The work runs on the threads of the level's world. The library keeps no heights, so it needs memory only for the
// windows that it is working on.
SPLINELAY_API
SplinelayStatus splinelay_level_shape_terrain(const SplinelayLevel *level,
                                              const SplinelayTerrainBuffers *buffers,
                                              uint32_t count,
                                              uint32_t stride,
                                              const char *const *paints,
                                              uint32_t paint_count,
                                              const SplinelayCancel *cancel,
                                              SplinelayError *error);

// Gives the volumes of the level's base that a layout's spline would cut and fill if it were alone. They include the
// bed's margin and its `sink`. This takes about as long as shaping all the spline's tiles.
SPLINELAY_API
SplinelayStatus splinelay_level_earthworks(const SplinelayLevel *level,
                                           const SplinelayLayout *layout,
                                           SplinelayVolumes *volumes,
                                           SplinelayError *error);

// ---- Junctions, lanes and attachments -------------------------------------------------------------------------------

// Names the spline, in UTF-8. Null is no name. The ids of junctions and lanes are made from the names of their roads,
// so they stay the same through edits and loads. For a road without a name, its two ends are used instead.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_name(SplinelaySpline *spline,
                                          const char *name,
                                          SplinelayError *error);

// Holds one end of a spline on another spline of its level. The end takes that spline's position, direction and bank,
// and follows its edits.
typedef struct SplinelayAttachment {
    uint32_t size;
    uint32_t reserved;
    // The place on the other spline.
    SplinelayStation at;
    // Where the end lies in the other spline's frame there. It is in centimetres and our axes, as in a style.
    SplinelayVec3 offset;
    // The other spline, which is required. It is not kept alive. If you free it, the end comes loose and gives a
    // warning.
    const SplinelaySpline *spline;
    size_t reserved_word;
} SplinelayAttachment;
SPLINELAY_API void splinelay_attachment_init(SplinelayAttachment *attachment, size_t size);

// Attaches the spline's start and its end. Null leaves that end free. Splines that are attached to each other in a cycle
// fail to rebuild.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_attachments(SplinelaySpline *spline,
                                                 const SplinelayAttachment *start_on,
                                                 const SplinelayAttachment *end_on,
                                                 SplinelayError *error);

// Sets the side that traffic keeps to, and replaces the settings of single junctions. Null gives the defaults.
// Positions are in centimetres and our axes, as in a style. The roads that this affects become stale.
SPLINELAY_API
SplinelayStatus splinelay_level_set_network(SplinelayLevel *level,
                                            const SplinelayNetwork *network,
                                            SplinelayError *error);

// Finds the entries of the network's `junctions` that are near no place where roads meet, and gives their indices.
// It uses each road's last rebuild. It writes at most `capacity` indices, and sets `count` to how many there are.
SPLINELAY_API
SplinelayStatus splinelay_level_unused_junctions(const SplinelayLevel *level,
                                                 uint32_t *indices,
                                                 uint32_t capacity,
                                                 uint32_t *count,
                                                 SplinelayError *error);

// Where a road leaves a junction. Frozen.
typedef struct SplinelayArm {
    // What splinelay_spline_set_user_handle gave the road, or zero.
    SplinelayHandle user_handle;
    // The distance along the road at which it is cut, in the host's units.
    double distance;
    // Whether the spline runs into the junction here, and not out of it.
    uint32_t is_incoming;
    uint32_t reserved;
    // The road. The graph does not keep it alive.
    SplinelaySpline *spline;
    size_t reserved_word;
} SplinelayArm;

// A closed line. Frozen.
typedef struct SplinelayRing {
    // Its points, in the world. The first point is not repeated at the end.
    const SplinelayVec3 *points;
    // The number of `points`.
    size_t point_count;
} SplinelayRing;

// One junction. Its lists live as long as the graph does. Its triangles are a chunk of one of its roads.
typedef struct SplinelayJunctionInfo {
    // Its id, which stays while the same named roads meet in it.
    uint64_t id;
    // Its middle, in the world.
    SplinelayVec3 position;
    // Whether it is only the plain union of its roads, with no kerbs. One of its roads then has a warning.
    uint32_t is_plain;
    // The number of `arms`.
    uint32_t arm_count;
    // The number of `rings`.
    uint32_t ring_count;
    uint32_t reserved;
    // The places at which roads leave it.
    const SplinelayArm *arms;
    // Its outline, and then its islands.
    const SplinelayRing *rings;
} SplinelayJunctionInfo;

// Where a lane runs.
typedef uint32_t SplinelayLaneKind;
// It runs along a road, between two junctions or ends.
#define SPLINELAY_LANE_KIND_ROAD 0
// It goes straight on through a junction.
#define SPLINELAY_LANE_KIND_STRAIGHT 1
// It turns left in a junction.
#define SPLINELAY_LANE_KIND_LEFT 2
// It turns right in a junction.
#define SPLINELAY_LANE_KIND_RIGHT 3

// One lane of traffic. Its lists live as long as the graph does.
typedef struct SplinelayLane {
    // Its id, which stays while its named roads and their junctions do.
    uint64_t id;
    // The id of a turn's junction, or zero on a road.
    uint64_t junction_id;
    // What splinelay_spline_set_user_handle gave its road; zero for a turn.
    SplinelayHandle user_handle;
    // Its width, in the host's units.
    double width;
    // Whether it runs along a road, or which way it turns.
    SplinelayLaneKind kind;
    // The number of `points`: at least two.
    uint32_t point_count;
    // The number of `next`, which is zero at a dead end.
    uint32_t next_count;
    uint32_t reserved;
    // Its centre line on the road's surface, in the world and in the direction of travel. Each lane in `next` starts
    // at the last of these points.
    const SplinelayVec3 *points;
    // The indices of the lanes that follow it.
    const uint32_t *next;
    // Its road, which the graph does not keep alive; null for a turn.
    SplinelaySpline *spline;
    size_t reserved_word;
} SplinelayLane;

// Works out the level's junctions and lanes from each road's last rebuild. It looks at every road, so call it when
// traffic needs the graph, and not in each frame of a drag.
SPLINELAY_API
SplinelayStatus splinelay_level_road_graph(const SplinelayLevel *level,
                                           SplinelayRoadGraph **graph,
                                           SplinelayError *error);

SPLINELAY_API void splinelay_road_graph_free(SplinelayRoadGraph *graph);

// The number of junctions.
SPLINELAY_API uint32_t splinelay_road_graph_junction_count(const SplinelayRoadGraph *graph);

// Gives one of the junctions.
SPLINELAY_API
SplinelayStatus splinelay_road_graph_junction(const SplinelayRoadGraph *graph,
                                              uint32_t junction_index,
                                              SplinelayJunctionInfo *junction,
                                              size_t size,
                                              SplinelayError *error);

// The number of lanes.
SPLINELAY_API uint32_t splinelay_road_graph_lane_count(const SplinelayRoadGraph *graph);

// Gives one of the lanes.
SPLINELAY_API
SplinelayStatus splinelay_road_graph_lane(const SplinelayRoadGraph *graph,
                                          uint32_t lane_index,
                                          SplinelayLane *lane,
                                          size_t size,
                                          SplinelayError *error);

// The ground that some roads enclose. Its points live as long as its list does.
typedef struct SplinelayBlock {
    // Its id, which stays while the same named roads lie round it.
    uint64_t id;
    // Its outline in the world, along the outer edges of the pavements. The first point is not repeated at the end.
    const SplinelayVec3 *points;
    // The number of `points`.
    size_t point_count;
} SplinelayBlock;

// Works out the blocks that the level's roads enclose, as seen from above. It uses each road's last rebuild, and looks
// at every road. To fill blocks so that they follow their roads' edits, set a fill's `blocks` instead.
SPLINELAY_API
SplinelayStatus splinelay_level_blocks(const SplinelayLevel *level,
                                       SplinelayBlocks **blocks,
                                       SplinelayError *error);

SPLINELAY_API void splinelay_blocks_free(SplinelayBlocks *blocks);

// The number of blocks.
SPLINELAY_API uint32_t splinelay_blocks_count(const SplinelayBlocks *blocks);

// Gives one of the blocks.
SPLINELAY_API
SplinelayStatus splinelay_blocks_block(const SplinelayBlocks *blocks,
                                       uint32_t block_index,
                                       SplinelayBlock *block,
                                       size_t size,
                                       SplinelayError *error);

// ---- Layouts --------------------------------------------------------------------------------------------------------

SPLINELAY_API void splinelay_layout_free(SplinelayLayout *layout);

// The layout's number among those of its spline. The first rebuild that succeeds gives 1, the next 2, and so on.
SPLINELAY_API uint64_t splinelay_layout_revision(const SplinelayLayout *layout);

// The spline's length.
SPLINELAY_API double splinelay_layout_length(const SplinelayLayout *layout);

// Gives the spline's position, frame and point scale at a distance, which is clamped to its ends.
// It fails on a spline of no length.
SPLINELAY_API
SplinelayStatus splinelay_layout_transform_at(const SplinelayLayout *layout,
                                              double distance,
                                              SplinelayTransform *transform,
                                              SplinelayError *error);

// Finds the place on the spline that is nearest to a position, and gives its distance along the spline. The position
// is local to the spline. If several places are equally near, the first wins. It fails on a spline of no length.
SPLINELAY_API
SplinelayStatus splinelay_layout_nearest_distance(const SplinelayLayout *layout,
                                                  const SplinelayVec3 *position,
                                                  double *distance,
                                                  SplinelayError *error);

// Gives a station's distance along the spline, which may be past one of the spline's ends.
// It fails on a spline of no length, and if the point that the station names is gone.
SPLINELAY_API
SplinelayStatus splinelay_layout_station_distance(const SplinelayLayout *layout,
                                                  const SplinelayStation *station,
                                                  double *distance,
                                                  SplinelayError *error);

typedef uint32_t SplinelayPieceKind;
// Rigid pieces. They come from a Line layer, or are the first, last or corner pieces of any layer.
#define SPLINELAY_PIECE_KIND_INSTANCE 0
// Bent pieces, which come from a Curve layer.
#define SPLINELAY_PIECE_KIND_SEGMENT 1
// Actors, which come from an actor row. Their runs hold instances.
#define SPLINELAY_PIECE_KIND_ACTOR 2

// Which part of a spline's layout a group or a chunk is.
typedef uint32_t SplinelayPart;
// It lies along the spline itself.
#define SPLINELAY_PART_OWN 0
// It continues a road's verge, such as a pavement, round the corners of the road's junctions. Its `source_index` names
// the road's own layer, loft or row. Its `source_id` is a different id, so no override applies to it. Its distances
// are measured along those corners.
#define SPLINELAY_PART_CORNER 1
// It is a junction's surface, and looks like the loft or layer at `source_index`. Its `source_id` is the junction's
// id. It is in every geometry, whatever the `contents`, and it collides as triangles.
#define SPLINELAY_PART_JUNCTION 2

// How a collider answers the engine's collision channels.
typedef uint32_t SplinelayResponse;
// As the mesh's own collision profile says.
#define SPLINELAY_RESPONSE_PROFILE 0
#define SPLINELAY_RESPONSE_BLOCK_ALL 1
#define SPLINELAY_RESPONSE_IGNORE_ALL 2

// A rigid piece or an actor. Its transform includes the mesh's own scale, forward axis and pivot, so draw the asset
// unchanged. Frozen.
typedef struct SplinelayInstance {
    // The position, relative to the run's `origin`.
    float position[3];
    // The distance along the spline, counted from the run's `distance`.
    float distance;
    // The rotation, local to the spline, as a quaternion: x, y, z, w.
    float rotation[4];
    // The scale along each of the asset's own axes.
    float scale[3];
    // The piece's number, counted from the section's start, hidden pieces included.
    uint32_t ordinal;
} SplinelayInstance;

// One end of a segment. Frozen.
typedef struct SplinelaySegmentEnd {
    // The position, local to the spline and not to the run, so that neighbours meet exactly.
    SplinelayVec3 position;
    // The distance along the spline, counted from the run's `distance`.
    double distance;
    // The Hermite tangent, local to the spline. It points forward at both ends.
    float tangent[3];
    // The roll from the segment's `up`, in radians and not wrapped. Positive lowers the right side.
    float roll;
    // The scale of the cross-section: across, and then up.
    float scale[2];
} SplinelaySegmentEnd;

// A bent piece, as an engine's spline mesh wants it. Frozen.
typedef struct SplinelaySegment {
    // The curve's position, tangent, roll and scale where the piece starts.
    SplinelaySegmentEnd start;
    // The curve's position, tangent, roll and scale where the piece ends.
    SplinelaySegmentEnd end;
    // The direction that the rolls of both ends are measured from, local to the spline.
    float up[3];
    // The piece's number, counted from the section's start, hidden pieces included.
    uint32_t ordinal;
    // Whether the piece must be baked into triangles, because no spline mesh can express it. That happens if it
    // doubles back, is mirrored, is cut or is draped, or if its mesh overhangs its `length`.
    uint32_t needs_baking;
    uint32_t reserved;
} SplinelaySegment;

// The pieces of one layer or row that share a mesh and materials. An engine can draw a group of instances with one
// instanced component.
typedef struct SplinelayGroup {
    // The group's id, which is stable between rebuilds and unique in the spline.
    uint64_t id;
    // The id of the layer, actor row or fill that made the group.
    uint64_t source_id;
    // The place of the group's layer, actor row or fill in its list.
    uint32_t source_index;
    // Whether a layer, an actor row or a fill made the group.
    SplinelaySource source;
    // The mesh's handle, or the actors' class.
    SplinelayHandle asset;
    // The layer's `user_handle`, passed through; zero for actors.
    SplinelayHandle user_handle;
    // The distance beyond which the host should not draw the pieces, in its units; zero is none.
    double cull_distance;
    // Whether the pieces are instances, segments or actors.
    SplinelayPieceKind kind;
    // What the pieces' collision is used for: queries, physics, both or neither.
    SplinelayCollision collision;
    // What of the mesh collides: its hulls, its box or its triangles.
    SplinelayCollider collider;
    // How the collider answers the engine's collision channels. If `collision` is none, it ignores them all. Otherwise
    // segments block them all, and other pieces follow their mesh's collision profile.
    SplinelayResponse response;
    // Whether the instances are drawn as billboards from afar.
    uint32_t is_far;
    // Whether the pieces receive decals.
    uint32_t receive_decals;
    // Whether the pieces cast shadows.
    uint32_t cast_shadows;
    // Whether the instances' scale is negative on one axis or all three, so their triangles turn the other way.
    uint32_t mirrored;
    // The group's cell along the world's forward and right axes, if its layer has a `cell_size`; otherwise zeros.
    int32_t cell[2];
    // The number of pieces in all of the group's runs.
    uint32_t piece_count;
    // The number of the group's runs.
    uint32_t run_count;
    // How many floats of custom data each piece has: at most 8.
    uint32_t custom_data_count;
    // The number of `materials`.
    uint32_t material_count;
    // The material for each of the mesh's slots.
    const SplinelayHandle *materials;
    // The mesh that the pieces draw; null for actors. The layout keeps it alive: do not free it.
    const SplinelayMesh *mesh;
    // Whether the instances are piers that are stretched only in the middle, which no transform can express. Do not
    // draw them or give them collision. Every geometry has chunks with their triangles.
    uint32_t needs_baking;
    // Whether the pieces lie along the spline, or round a road's corners.
    SplinelayPart part;
} SplinelayGroup;

// An array of the pieces of one group, from at most 200 m of one section. The pieces are sorted by ordinal. After an
// edit, replace only the runs that have changed.
//
// A piece's key has five parts: its group's `source` and `source_id`, its run's `section` and `role`, and its own
// `ordinal`.
typedef struct SplinelayRun {
    // The run's id, which is stable between rebuilds and unique in the spline.
    uint64_t id;
    // The id of the group that the run belongs to.
    uint64_t group_id;
    // The revision of the layout in which the pieces last changed. If you have skipped some layouts, compare this with
    // the value that you last saw.
    uint64_t revision;
    // Identifies the run's section by where that starts:
    // - at a point, it is the point's id;
    // - at the edge of a zone or a gap, it is a number for that edge;
    // - at the spline's start, it is zero if the layer's `restart` is never.
    //
    // In a fill it identifies a square of the fill's grid, and all distances are zero.
    uint64_t section;
    // The point that the instances' positions are relative to, local to the spline.
    SplinelayVec3 origin;
    // A box that holds the pieces' meshes with room to spare, local to the spline.
    SplinelayBounds bounds;
    // The distance along the spline that the pieces' own distances are counted from. It is worked out when you read
    // the run, and a new value does not count as a change. In a section that crosses the seam of a closed spline,
    // distances go on past the spline's length.
    double distance;
    // Add a piece's ordinal to this to get the piece's index along the whole spline. It is worked out when you read
    // the run, and a new value does not count as a change.
    // First, last and corner pieces have no index of their own. They get the index that their section starts at, so
    // use their keys to tell them apart.
    uint32_t first_index;
    // The number of pieces in `instances` or `segments`.
    uint32_t count;
    // The role that all the run's pieces have: ordinary, first, last, corner or filler.
    SplinelayRole role;
    uint32_t reserved;
    // The run's instances or actors; null in a run of segments.
    const SplinelayInstance *instances;
    // The run's segments; null in a run of instances or actors.
    const SplinelaySegment *segments;
    // The pieces' custom data. Each piece has the group's `custom_data_count` floats. Null if that count is zero.
    const float *custom_data;
    // A seed of its own for each actor; null for other pieces.
    const uint32_t *seeds;
} SplinelayRun;

// The number of groups. Those of layers come first, then those of actor rows, and then those of fills. The groups of
// one layer are in the order of their first pieces. No group is empty.
SPLINELAY_API uint32_t splinelay_layout_group_count(const SplinelayLayout *layout);

// Gives one of its groups.
SPLINELAY_API
SplinelayStatus splinelay_layout_group(const SplinelayLayout *layout,
                                       uint32_t group_index,
                                       SplinelayGroup *group,
                                       size_t size,
                                       SplinelayError *error);

// Gives one of a group's runs, which come in order along the spline.
SPLINELAY_API
SplinelayStatus splinelay_layout_run(const SplinelayLayout *layout,
                                     uint32_t group_index,
                                     uint32_t run_index,
                                     SplinelayRun *run,
                                     size_t size,
                                     SplinelayError *error);

// What happened to a run or a group. A layout's changes are sorted by this value, so you can apply them one by one.
typedef uint32_t SplinelayChangeKind;
#define SPLINELAY_CHANGE_KIND_RUN_REMOVED 0
#define SPLINELAY_CHANGE_KIND_GROUP_REMOVED 1
#define SPLINELAY_CHANGE_KIND_GROUP_ADDED 2
// The group has a new asset, materials, collision or other setting that is just passed on to the host. That alone
// moves no piece.
#define SPLINELAY_CHANGE_KIND_GROUP_CHANGED 3
// Some of the run's pieces have changed. The run may also have grown or shrunk.
#define SPLINELAY_CHANGE_KIND_RUN_CHANGED 4
#define SPLINELAY_CHANGE_KIND_RUN_ADDED 5

// One difference between a layout and the spline's layout before it.
typedef struct SplinelayChange {
    // The id of the group that the change is about, or of its run's group.
    uint64_t group_id;
    // The id of the run that the change is about; zero for a change of a group.
    uint64_t run_id;
    // What happened to the run or the group.
    SplinelayChangeKind kind;
    // The index in the run of the first piece that is new or differs; zero for a removal or a change of a group.
    uint32_t first;
    // The number of pieces, from `first` on, to read again. Those outside that range have the same bits as before.
    uint32_t count;
    // How many pieces the run had before; zero for a new run or a change of a group.
    uint32_t previous_count;
} SplinelayChange;

// The number of changes since the spline's layout before this one. The cost of reading them does not depend on how
// much stayed the same.
// A run that is not listed keeps its arrays at the same addresses. So you may keep its pointers for as long as you
// hold the newest layout.
SPLINELAY_API uint32_t splinelay_layout_change_count(const SplinelayLayout *layout);

// Gives one of its changes.
SPLINELAY_API
SplinelayStatus splinelay_layout_change(const SplinelayLayout *layout,
                                        uint32_t change_index,
                                        SplinelayChange *change,
                                        size_t size,
                                        SplinelayError *error);

// Gives the group that a change is about, as it is in this layout. The change must not be a removal.
SPLINELAY_API
SplinelayStatus splinelay_layout_change_group(const SplinelayLayout *layout,
                                              uint32_t change_index,
                                              SplinelayGroup *group,
                                              size_t size,
                                              SplinelayError *error);

// Gives the run that a change has added or changed, as it is in this layout.
SPLINELAY_API
SplinelayStatus splinelay_layout_change_run(const SplinelayLayout *layout,
                                            uint32_t change_index,
                                            SplinelayRun *run,
                                            size_t size,
                                            SplinelayError *error);

// The number of the layout's warnings. That includes those that earlier layouts had too.
SPLINELAY_API uint32_t splinelay_layout_warning_count(const SplinelayLayout *layout);

// Gives one of its warnings.
SPLINELAY_API
SplinelayStatus splinelay_layout_warning(const SplinelayLayout *layout,
                                         uint32_t warning_index,
                                         SplinelayWarning *warning,
                                         size_t size,
                                         SplinelayError *error);

// One stretch of a zone, for an editor to draw. It is one of the zone's ranges, or a stretch that its rule has found.
typedef struct SplinelayZonePart {
    // The zone's place in the spline's list of zones. If the spline shapes the terrain, "steep_left" and "steep_right"
    // follow that list. If it is a road, "approach", "approach_in" and "approach_out" come last.
    uint32_t zone_index;
    // The part's place among the zone's ranges, or -1 if the zone's rule found it.
    int32_t range_index;
    // The distance along the spline where the part starts, in the host's units. It includes the zone's `grow`.
    double from;
    // The distance along the spline where the part ends, in the host's units. It includes the zone's `grow`.
    // On a closed spline, it is past the spline's length if the part crosses the seam.
    double to;
} SplinelayZonePart;

// The number of the zones' parts. They come in order of zone.
SPLINELAY_API uint32_t splinelay_layout_zone_part_count(const SplinelayLayout *layout);

// Gives one of the zones' parts.
SPLINELAY_API
SplinelayStatus splinelay_layout_zone_part(const SplinelayLayout *layout,
                                           uint32_t part_index,
                                           SplinelayZonePart *part,
                                           size_t size,
                                           SplinelayError *error);

// ---- Queries for each frame -----------------------------------------------------------------------------------------

// The spline's transform and curvature at one distance.
//
// These rules hold for all the queries under this heading:
// - A query runs on the calling thread, and any number may run at once.
// - It fails on a spline of no length, and on a distance that is not finite.
// - On an open spline, a distance past an end means that end. On a closed spline, it goes on round the loop.
// - The arrays of one call must not overlap.
typedef struct SplinelaySample {
    // The position, the frame with the points' roll, and the point scale, local to the spline.
    SplinelayTransform transform;
    // One over the radius of the sideways bend. It is positive in a turn toward the transform's right, and negative in
    // a turn to the left.
    double sideways_curvature;
    // One over the radius of the bend along the transform's up axis. It is positive in a dip, and negative on a crest.
    double vertical_curvature;
} SplinelaySample;

// Fills one sample, of `size` bytes, for each of `count` distances, which may come in any order.
SPLINELAY_API
SplinelayStatus splinelay_layout_sample(const SplinelayLayout *layout,
                                        const double *distances,
                                        uint32_t count,
                                        SplinelaySample *samples,
                                        size_t size,
                                        SplinelayError *error);

// Finds a channel by its name, and gives its index in the list that the spline had when this layout was built.
// It fails if no channel has that name.
SPLINELAY_API
SplinelayStatus splinelay_layout_channel_index(const SplinelayLayout *layout,
                                               const char *name,
                                               uint32_t *channel_index,
                                               SplinelayError *error);

// Gives a channel's value at each of `count` distances. Where the value jumps, you get the value after the jump.
// The values are not converted to the host's units. A channel without keys is zero everywhere.
SPLINELAY_API
SplinelayStatus splinelay_layout_channel_values(const SplinelayLayout *layout,
                                                uint32_t channel_index,
                                                const double *distances,
                                                uint32_t count,
                                                double *values,
                                                SplinelayError *error);

// Finds a zone by its name, and gives its index in the list that the spline had when this layout was built.
// It fails if no zone has that name.
SPLINELAY_API
SplinelayStatus splinelay_layout_zone_index(const SplinelayLayout *layout,
                                            const char *name,
                                            uint32_t *zone_index,
                                            SplinelayError *error);

// Gives the number of zones that contain a distance. It also writes their indices in rising order, up to `capacity`.
// A zone contains its start but not its end. The exception is a zone's end at the end of an open spline.
SPLINELAY_API
SplinelayStatus splinelay_layout_zones_at(const SplinelayLayout *layout,
                                          double distance,
                                          uint32_t *zone_indices,
                                          uint32_t capacity,
                                          uint32_t *count,
                                          SplinelayError *error);

// Finds the nearest place on the spline for each of `count` followers, such as cars. Where the spline crosses itself,
// a follower stays on its own branch. Positions are local to the spline.
//
// Pass each follower's last answer in `distances`, or a negative number if it has none yet. The call replaces those
// with the new answers. If the call fails, it leaves them as they were.
//
// The search starts at the last answer, and goes both ways along the spline and across the seam. It reaches four times
// as far as the follower now is from that place. If some other place is nearer than the one found by more than
// `margin`, the follower gets the nearest place of all. That catches a teleport. So make `margin` larger than a
// follower ever strays from the spline. 20 m suits a road.
SPLINELAY_API
SplinelayStatus splinelay_layout_follow(const SplinelayLayout *layout,
                                        const SplinelayVec3 *positions,
                                        uint32_t count,
                                        double margin,
                                        double *distances,
                                        SplinelayError *error);

// ---- Geometry -------------------------------------------------------------------------------------------------------

// Which pieces become triangles. Lofts and the surfaces of fills always do.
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
// Its triangles are the same. Only its materials have changed, or settings that are just passed on to the host.
#define SPLINELAY_CHUNK_CHANGE_KIND_RESTYLED 3

// What is baked.
typedef struct SplinelayGeometryDef {
    uint32_t size;
    // Which pieces become triangles. Default segments.
    SplinelayContents contents;
} SplinelayGeometryDef;
SPLINELAY_API void splinelay_geometry_def_init(SplinelayGeometryDef *def, size_t size);

// The triangles of one layer or loft, from at most 200 m of the spline. Cull and replace each chunk as a whole.
typedef struct SplinelayChunk {
    // The chunk's id, which is stable between rebuilds and unique in the spline.
    uint64_t id;
    // The id of the layer, loft or fill that made the chunk.
    uint64_t source_id;
    // The place of the chunk's layer, loft or fill in its list.
    uint32_t source_index;
    // Whether a layer, a loft or a fill made the chunk.
    SplinelaySource source;
    // The point that the vertices are relative to, local to the spline.
    SplinelayVec3 origin;
    // A box that holds every vertex with room to spare, local to the spline.
    SplinelayBounds bounds;
    // The layer's or loft's `user_handle`, passed through.
    SplinelayHandle user_handle;
    // The distance beyond which the host should not draw the chunk, in its units; zero is none.
    double cull_distance;
    // What the chunk's collision is used for, as its layer or loft says: queries, physics, both or neither.
    SplinelayCollision collision;
    // What of the chunk collides, as its layer or loft says: hulls, boxes or triangles.
    SplinelayCollider collider;
    // How the chunk's collider answers the engine's collision channels. If `collision` is none, it ignores them all.
    SplinelayResponse response;
    // Whether the chunk receives decals, as its layer or loft says.
    uint32_t receive_decals;
    // Whether the chunk casts shadows, as its layer or loft says.
    uint32_t cast_shadows;
    // The number of the chunk's primitives. They come in order of LOD, and each LOD has one for each material.
    uint32_t primitive_count;
    // Whether the chunk is drawn. Off for a loft that is only there to collide with.
    uint32_t visible;
    // The loft's `draw_order`, or zero for a layer. Where lofts lie on each other, draw the higher number later.
    int32_t draw_order;
    // Zero if the chunk's bent pieces are within the layer's tolerance. If even the most slices cannot hold that
    // tolerance, this is how far the worst piece strays, in the host's units. A loft gives a warning instead.
    double missed_tolerance;
    // Whether the chunk lies along the spline, goes round a road's corners, or is a junction's surface.
    SplinelayPart part;
    uint32_t reserved;
} SplinelayChunk;

// The triangles of one material in one LOD of a chunk.
typedef struct SplinelayPrimitive {
    // The material that the triangles are drawn with.
    SplinelayHandle material;
    // The index of the first of the mesh's or loft's slots that gave the material.
    uint32_t slot;
    // The level of detail, where 0 is the finest.
    uint32_t lod;
    // The number of vertices.
    uint32_t vertex_count;
    // The number of indices: three for each triangle.
    uint32_t index_count;
    // The fewest bytes that an index needs: 2, or 4 above 65,535 vertices.
    uint32_t index_size;
    // Whether the mesh or loft has tangents. If not, any that you ask for get a neutral value.
    uint32_t has_tangents;
    // Whether the mesh or loft has vertex colours. If not, any that you ask for get a neutral value.
    uint32_t has_colors;
    // The number of UV sets that the mesh or loft has. Any others that you ask for get a neutral value.
    uint32_t uv_set_count;
    // How many floats of custom data its pieces have.
    uint32_t custom_data_count;
    uint32_t reserved;
} SplinelayPrimitive;

// One difference from the previous geometry. Removals come first.
typedef struct SplinelayChunkChange {
    // The id of the chunk that the change is about.
    uint64_t chunk_id;
    // What happened to the chunk.
    SplinelayChunkChangeKind kind;
    // The chunk's place in this geometry; zero for a removal.
    uint32_t chunk_index;
    // Whether a changed chunk of a loft differs in its UVs alone, so that its collision can stay.
    uint32_t only_uvs;
    uint32_t reserved;
} SplinelayChunkChange;

// Plans a layout's triangles: which chunks there are, and the size of each primitive. A mesh without parts gives no
// triangles. `previous` may be any earlier geometry of the same spline. Only the chunks that differ from it are then
// planned, and they are listed as changes. `def`, `previous` and `cancel` may be null.
SPLINELAY_API
SplinelayStatus splinelay_geometry_create(const SplinelayWorld *world,
                                          const SplinelayLayout *layout,
                                          const SplinelayGeometryDef *def,
                                          const SplinelayGeometry *previous,
                                          const SplinelayCancel *cancel,
                                          SplinelayGeometry **geometry,
                                          SplinelayError *error);

SPLINELAY_API void splinelay_geometry_free(SplinelayGeometry *geometry);

// The number of chunks. Those of lofts come before those of layers, and those of one loft or layer come in order along
// the spline. No chunk is empty.
SPLINELAY_API uint32_t splinelay_geometry_chunk_count(const SplinelayGeometry *geometry);

// Gives one of its chunks.
SPLINELAY_API
SplinelayStatus splinelay_geometry_chunk(const SplinelayGeometry *geometry,
                                         uint32_t chunk_index,
                                         SplinelayChunk *chunk,
                                         size_t size,
                                         SplinelayError *error);

// Gives one of a chunk's primitives, with the counts to make room for.
SPLINELAY_API
SplinelayStatus splinelay_geometry_primitive(const SplinelayGeometry *geometry,
                                             uint32_t chunk_index,
                                             uint32_t primitive_index,
                                             SplinelayPrimitive *primitive,
                                             size_t size,
                                             SplinelayError *error);

// The number of changes from the `previous` geometry. If none was given, every chunk is listed as added.
SPLINELAY_API uint32_t splinelay_geometry_change_count(const SplinelayGeometry *geometry);

// Gives one of its changes.
SPLINELAY_API
SplinelayStatus splinelay_geometry_change(const SplinelayGeometry *geometry,
                                          uint32_t change_index,
                                          SplinelayChunkChange *change,
                                          size_t size,
                                          SplinelayError *error);

// Room for one attribute of each vertex, as floats. Frozen.
typedef struct SplinelayAttributeBuffer {
    // Where the first vertex's floats go. Null skips the attribute.
    float *data;
    // The bytes from one vertex to the next; zero if they are packed.
    size_t stride;
} SplinelayAttributeBuffer;

// The host's buffers for one primitive. They may be interleaved; bytes between attributes are left alone.
typedef struct SplinelayPrimitiveBuffers {
    uint32_t size;
    // The place in the geometry of the chunk that has the primitive.
    uint32_t chunk_index;
    // The place of the primitive in its chunk.
    uint32_t primitive_index;
    // The number of vertices that each attribute has room for: at least the primitive's `vertex_count`.
    uint32_t vertex_capacity;
    // The number of indices that `indices` has room for: at least the primitive's `index_count`.
    uint32_t index_capacity;
    // The bytes of one index: 2 or 4, and at least the primitive's `index_size`. Default 4.
    uint32_t index_size;
    // Room for the indices, aligned to `index_size`. Null skips them.
    void *indices;
    // Room for each vertex's position, relative to the chunk's origin: 3 floats.
    SplinelayAttributeBuffer positions;
    // Room for each vertex's normal: 3 floats.
    SplinelayAttributeBuffer normals;
    // Room for each vertex's tangent: 4 floats. The bitangent is cross(normal, xyz) * w.
    SplinelayAttributeBuffer tangents;
    // Room for each vertex's colour: 4 floats, RGBA.
    SplinelayAttributeBuffer colors;
    // Room for each vertex's UVs: 2 floats in each set.
    SplinelayAttributeBuffer uv_sets[4];
    // Room for the custom data of each vertex's piece, followed by zeros: 4 floats in each buffer.
    SplinelayAttributeBuffer custom_data[2];
} SplinelayPrimitiveBuffers;
SPLINELAY_API void splinelay_primitive_buffers_init(SplinelayPrimitiveBuffers *buffers, size_t size);

// Writes primitives into the host's buffers, in the host's axes, units and winding. Each primitive is one job.
// No two primitives may be written to the same bytes. `cancel` may be null.
SPLINELAY_API
SplinelayStatus splinelay_geometry_write(const SplinelayGeometry *geometry,
                                         const SplinelayPrimitiveBuffers *buffers,
                                         uint32_t count,
                                         uint32_t stride,
                                         const SplinelayCancel *cancel,
                                         SplinelayError *error);

// ---- Lightmap UVs and LODs ------------------------------------------------------------------------------------------

// Which lightmap UVs and LODs are made.
typedef struct SplinelayStaticMeshDef {
    uint32_t size;
    // How many texels stay empty between charts, which are the flat patches of the lightmap. At most 64. Default 2.
    uint32_t padding;
    // The side of a lightmap's texel, in centimetres. Zero makes no lightmap UVs. Default 20.
    double texel_size;
    // The most texels along a side of the lightmap, from 16 to 16,384. Texels grow until it fits. Default 4,096.
    uint32_t max_side;
    // Whether the lightmap must be square, as Unreal's are.
    uint32_t is_square;
    // How far the first coarser LOD may stray, in centimetres. Each further one may stray four times as far. Default 2.
    double lod_error;
    // How many coarser LODs to try, up to 15. A LOD that saves less than a fifth of the triangles is left out.
    // Default 3.
    uint32_t lod_count;
    uint32_t reserved;
} SplinelayStaticMeshDef;
SPLINELAY_API void splinelay_static_mesh_def_init(SplinelayStaticMeshDef *def, size_t size);

// One LOD of one part. Its arrays are packed, and live as long as the static mesh. All the LODs of a part have the
// same vertices, and differ only in `lod_error` and the indices. All parts share one lightmap.
typedef struct SplinelayStaticPart {
    // The lightmap's width in texels; zero if there is none.
    uint32_t lightmap_width;
    // The lightmap's height in texels; zero if there is none.
    uint32_t lightmap_height;
    // The number of vertices. A vertex at the edge of a chart is there once for each chart.
    uint32_t vertex_count;
    // The number of `indices`: three for each triangle.
    uint32_t index_count;
    // About how far the LOD strays from LOD 0, in the host's units.
    double lod_error;
    // For each vertex, the index of the vertex to copy it from, in the part that you gave.
    const uint32_t *sources;
    // For each vertex, its lightmap UV: 2 floats from 0 to 1. Null if there is no lightmap.
    const float *lightmap_uvs;
    // The triangles' corners. LOD 0 has the given triangles, in their order and winding.
    const uint32_t *indices;
    size_t reserved_word;
} SplinelayStaticPart;

// Makes one lightmap and a chain of LODs for all of `parts` together. You might pass the primitives of LOD 0 from one
// chunk, or from several. Only their positions and indices matter.
// The work is done on the calling thread. `def` and `cancel` may be null.
SPLINELAY_API
SplinelayStatus splinelay_static_mesh_create(const SplinelayWorld *world,
                                             const SplinelayMeshPart *parts,
                                             uint32_t count,
                                             uint32_t stride,
                                             const SplinelayStaticMeshDef *def,
                                             const SplinelayCancel *cancel,
                                             SplinelayStaticMesh **mesh,
                                             SplinelayError *error);

SPLINELAY_API void splinelay_static_mesh_free(SplinelayStaticMesh *mesh);

// The number of LODs, including LOD 0.
SPLINELAY_API uint32_t splinelay_static_mesh_lod_count(const SplinelayStaticMesh *mesh);

// Gives one LOD of one of the parts.
SPLINELAY_API
SplinelayStatus splinelay_static_mesh_part(const SplinelayStaticMesh *mesh,
                                           uint32_t part_index,
                                           uint32_t lod,
                                           SplinelayStaticPart *part,
                                           size_t size,
                                           SplinelayError *error);

// ---- Collision and rays ---------------------------------------------------------------------------------------------

// Which of a mesh's hulls count.
typedef uint32_t SplinelayAgainst;
// The hulls that rays and projectiles use. Those are every sight level, and each collision level that no sight level
// replaces. See `level` in SplinelayMeshHull.
#define SPLINELAY_AGAINST_SIGHT 0
// The hulls that physics uses. Those are the collision levels.
#define SPLINELAY_AGAINST_COLLISION 1

// Which hulls are wanted, and how fine. Lengths are in centimetres.
typedef struct SplinelayHullsDef {
    uint32_t size;
    // Which of a mesh's hulls count: those for collision or those for sight. Default collision.
    SplinelayAgainst against;
    // The most vertices that one hull or slab may have: at least 8. One with more keeps those that stand out most.
    // Default 255.
    uint32_t max_vertices;
    // The most slabs that one hull of one segment is cut into. From 1 to 65,536. Default 256.
    uint32_t max_slabs;
    // How far a slab may stray from the bent shape, in centimetres. At least 0.05. Default 1.
    double tolerance;
    // How far a slab reaches behind a loft that is not a solid, in centimetres. Default 2.
    double thickness;
} SplinelayHullsDef;
SPLINELAY_API void splinelay_hulls_def_init(SplinelayHullsDef *def, size_t size);

// One shape for a physics body, in the host's axes, units and winding. Its pointers live as long as its list.
typedef struct SplinelayHull {
    // The number of vertices in `positions`.
    uint32_t vertex_count;
    // The number of `indices`: three for each triangle.
    uint32_t index_count;
    // Whether the shape is convex: it is closed, has a volume, and is defined by its vertices alone. This is off for a
    // collider of triangles.
    uint32_t is_convex;
    // Whether it is from a sight level.
    uint32_t is_sight;
    // The number of its collision or sight level; zero if the mesh gave none.
    uint32_t level;
    uint32_t reserved;
    // Each vertex's position: 3 floats, packed. They are in the mesh's own space, or relative to the chunk's origin.
    const float *positions;
    // The triangles' corners, as vertex indices.
    const uint32_t *indices;
} SplinelayHull;

// Gives the shapes that each instance of a mesh collides as, in a layer with this collider. There is always at least
// one. They are in the same space as the mesh's own vertices, so an instance's transform applies to them unchanged.
// A mesh without collision levels gives the convex hull of its vertices. If it has no vertices, it gives its box.
// `def` may be null.
SPLINELAY_API
SplinelayStatus splinelay_mesh_hulls(const SplinelayMesh *mesh,
                                     SplinelayCollider collider,
                                     const SplinelayHullsDef *def,
                                     SplinelayHulls **hulls,
                                     SplinelayError *error);

// Gives the shapes that a chunk collides as, relative to the chunk's origin. A loft gives slabs, which are short
// convex hulls. Segments give their mesh's hulls, bent and cut into slabs. In a merged geometry, instances give their
// hulls too. The layer's `collider` says which shapes are used, and there are none if its `collision` is none.
//
// Ask again when the chunk has changed, or has been restyled with another `collider` or `collision`.
// The work is done on the calling thread, and any number of these calls may run at once. `def` may be null.
SPLINELAY_API
SplinelayStatus splinelay_geometry_hulls(const SplinelayGeometry *geometry,
                                         uint32_t chunk_index,
                                         const SplinelayHullsDef *def,
                                         SplinelayHulls **hulls,
                                         SplinelayError *error);

SPLINELAY_API void splinelay_hulls_free(SplinelayHulls *hulls);

// The number of hulls.
SPLINELAY_API uint32_t splinelay_hulls_count(const SplinelayHulls *hulls);

// The farthest that any of the hulls was found to stray from its true shape, in centimetres. This exceeds the
// tolerance only if `max_vertices` or `max_slabs` was too low, or if a loft has too few rings.
SPLINELAY_API double splinelay_hulls_deviation(const SplinelayHulls *hulls);

// Gives one of the hulls.
SPLINELAY_API
SplinelayStatus splinelay_hulls_hull(const SplinelayHulls *hulls,
                                     uint32_t hull_index,
                                     SplinelayHull *hull,
                                     size_t size,
                                     SplinelayError *error);

// A ray in the world, in the host's axes and units. Frozen.
typedef struct SplinelayRay {
    // Where the ray starts.
    SplinelayVec3 from;
    // Where the ray ends. Nothing beyond it is hit.
    SplinelayVec3 to;
} SplinelayRay;

// The first thing that a ray meets, in the world. A miss is all zeros.
typedef struct SplinelayRayHit {
    // Whether the ray met anything.
    uint32_t is_hit;
    // Whether the ray starts inside a hull. It then hits at distance zero, and the normal points back along it.
    uint32_t starts_inside;
    // Where the ray hit, in the world.
    SplinelayVec3 position;
    // The surface's normal at the hit, in the world. It is of unit length, and faces the ray.
    SplinelayVec3 normal;
    // The distance from the ray's start to the hit, in the host's units.
    double distance;
    // The key of the piece that was hit. For a loft, only `source` and `source_id` are set.
    SplinelayPieceKey key;
    // The place of the layout that was hit, in the list that the target was made from.
    uint32_t layout_index;
    // The place of the layer or loft that was hit, in its list.
    uint32_t source_index;
    // The piece's index along the whole spline; zero for a loft.
    uint32_t piece_index;
    uint32_t reserved;
} SplinelayRayHit;

// Makes a target for rays out of some layouts. Each layout is placed by its spline's transform.
// Actors are left out, and so are layers and lofts whose `collision` is none or physics only.
// `previous` may be any earlier target. The new one shares the unchanged parts with it, and both stay usable.
// `previous` and `cancel` may be null.
SPLINELAY_API
SplinelayStatus splinelay_ray_target_create(const SplinelayWorld *world,
                                            const SplinelayLayout *const *layouts,
                                            uint32_t layout_count,
                                            const SplinelayRayTarget *previous,
                                            const SplinelayCancel *cancel,
                                            SplinelayRayTarget **target,
                                            SplinelayError *error);

SPLINELAY_API void splinelay_ray_target_free(SplinelayRayTarget *target);

// Casts `count` rays, and fills one hit of `size` bytes for each.
// A ray of no length misses. A ray that is not finite makes the call fail.
// The call runs on the calling thread, takes no lock and allocates nothing. Any number of these calls may run at once,
// also during rebuilds.
SPLINELAY_API
SplinelayStatus splinelay_raycast(const SplinelayRayTarget *target,
                                  SplinelayAgainst against,
                                  const SplinelayRay *rays,
                                  uint32_t count,
                                  SplinelayRayHit *hits,
                                  size_t size,
                                  SplinelayError *error);

// ---- Far billboards -------------------------------------------------------------------------------------------------

// A picture as packed rows, from the top down. Each pixel has 4 bytes: sRGB red, green and blue, and an alpha that is
// not premultiplied. Frozen.
typedef struct SplinelayPicture {
    // The number of pixels in a row: from 1 to 16,384.
    uint32_t width;
    // The number of rows: from 1 to 16,384.
    uint32_t height;
    // The pixels, width * height * 4 bytes in all. Null is no picture.
    const uint8_t *pixels;
    size_t reserved_word;
} SplinelayPicture;

// How a material looks in the atlas.
typedef struct SplinelayAtlasMaterial {
    uint32_t size;
    // The alpha, from 0 to 1, below which there is a hole. Default 0, which is opaque.
    float alpha_cutoff;
    // The handle of the material that looks like this.
    SplinelayHandle material;
    // The base colour, as linear RGBA. It multiplies the texture and the vertex colours. Default white.
    float color[4];
    // The base colour's texture, which repeats over the first UV set. Default none.
    SplinelayPicture texture;
} SplinelayAtlasMaterial;
SPLINELAY_API void splinelay_atlas_material_init(SplinelayAtlasMaterial *material, size_t size);

// One more entry for the atlas. Use it to give a mesh a ready picture, or to add a mesh that only the host's own
// instances use.
typedef struct SplinelaySprite {
    uint32_t size;
    uint32_t reserved;
    // A ready picture of the mesh. It is stretched over the wider side of the piece's bounds, and serves every set of
    // materials. The mesh then needs no triangles. Default none, which draws the mesh with its own materials.
    SplinelayPicture picture;
    // The mesh that the sprite stands for. Required.
    const SplinelayMesh *mesh;
    size_t reserved_word;
} SplinelaySprite;
SPLINELAY_API void splinelay_sprite_init(SplinelaySprite *sprite, size_t size);

// What an atlas shows.
typedef struct SplinelayAtlasDef {
    uint32_t size;
    // The side of the tile for each mesh and set of materials, in pixels: from 32 to 2,048. Default 256.
    uint32_t tile_size;
    // The number of `layouts`.
    uint32_t layout_count;
    // The number of `materials`.
    uint32_t material_count;
    // The bytes from one of `materials` to the next.
    uint32_t material_stride;
    // The number of `sprites`.
    uint32_t sprite_count;
    // The bytes from one of `sprites` to the next.
    uint32_t sprite_stride;
    uint32_t reserved;
    // The layouts whose far groups' meshes are drawn.
    const SplinelayLayout *const *layouts;
    // How each material looks. A material that is not among them is white.
    const SplinelayAtlasMaterial *materials;
    // The meshes that have a ready picture, or that the host has instances of.
    const SplinelaySprite *sprites;
    size_t reserved_word;
} SplinelayAtlasDef;
SPLINELAY_API void splinelay_atlas_def_init(SplinelayAtlasDef *def, size_t size);

// Draws an atlas of at most 8,192 pixels a side, with one job for each tile. `cancel` may be null.
SPLINELAY_API
SplinelayStatus splinelay_atlas_create(const SplinelayWorld *world,
                                       const SplinelayAtlasDef *def,
                                       const SplinelayCancel *cancel,
                                       SplinelayAtlas **atlas,
                                       SplinelayError *error);

SPLINELAY_API void splinelay_atlas_free(SplinelayAtlas *atlas);

// Gives the atlas's pixels. A transparent pixel has the colour of the nearest one that is not transparent, so that
// mipmaps get no dark fringe.
SPLINELAY_API
SplinelayStatus splinelay_atlas_picture(const SplinelayAtlas *atlas,
                                        SplinelayPicture *picture,
                                        SplinelayError *error);

// Whether the atlas has a picture for each group of the layout that has `is_far`, with that group's mesh and
// materials. If it does not, make a new atlas. The answer is also zero if the allocator refuses the memory to list the
// groups.
SPLINELAY_API uint32_t splinelay_atlas_covers(const SplinelayAtlas *atlas, const SplinelayLayout *layout);

// The `terrain_index` of a cell that lies outside the terrain.
#define SPLINELAY_NO_TERRAIN_INDEX 18446744073709551615ull

// An instance of the host's own. Frozen.
typedef struct SplinelayFarInstance {
    // Where the piece's pivot is in the world, in the host's axes and units.
    SplinelayVec3 pivot;
    // The factor for the billboard's width, from 0 to 10,000.
    float width_scale;
    // The factor for the billboard's height, from 0 to 10,000.
    float height_scale;
    // The mesh that the billboard shows, which must be that of one of the atlas's sprites.
    const SplinelayMesh *mesh;
    size_t reserved_word;
} SplinelayFarInstance;

// Which instances go into which cells. Its lengths are centimetres.
typedef struct SplinelayFarCellsDef {
    uint32_t size;
    // The number of `layouts`.
    uint32_t layout_count;
    // The number of `instances`.
    uint32_t instance_count;
    uint32_t reserved;
    // The side of a cell, in centimetres. At least 100. Default 6,400, which is 64 m.
    double cell_size;
    // How far the terrain reaches from the origin along our +X and +Y, in centimetres. Default 409,600: 4,096 m.
    double terrain_size;
    // The least that splinelay_far_cells_billboard_size may be, in centimetres. When that size changes, so does every
    // cell. Set this above what any instance needs, and no edit changes the size.
    double min_billboard_size;
    // The layouts whose far groups are taken, each placed by its spline's transform.
    const SplinelayLayout *const *layouts;
    // The host's own instances, which are added to those of the layouts.
    const SplinelayFarInstance *instances;
} SplinelayFarCellsDef;
SPLINELAY_API void splinelay_far_cells_def_init(SplinelayFarCellsDef *def, size_t size);

// The billboards in one square of the world.
typedef struct SplinelayFarCell {
    // The cell's number along our X, counted from the world's origin as in a group's `cell`.
    int32_t x;
    // The cell's number along our Y, counted from the world's origin as in a group's `cell`.
    int32_t y;
    // The cell's index in the terrain: y * cells in a row + x, or SPLINELAY_NO_TERRAIN_INDEX outside it.
    uint64_t terrain_index;
    // A hash of the cell's mesh. If the hash has not changed, you need not upload the mesh again.
    uint64_t hash;
    // The point that the vertices are relative to, in the world and in the host's axes and units.
    SplinelayVec3 origin;
    // A box in the world that holds the expanded quads, so give it to the engine for culling.
    SplinelayBounds bounds;
    // The number of billboards, each of which is one quad.
    uint32_t quad_count;
    uint32_t reserved;
} SplinelayFarCell;

// Sorts far instances into cells.
SPLINELAY_API
SplinelayStatus splinelay_far_cells_create(const SplinelayAtlas *atlas,
                                           const SplinelayFarCellsDef *def,
                                           SplinelayFarCells **cells,
                                           SplinelayError *error);

SPLINELAY_API void splinelay_far_cells_free(SplinelayFarCells *cells);

// The one constant that the billboards' material needs, in the host's units. The vertex shader moves each vertex by
// (right * (offset.x - 0.5) + up * (0.5 - offset.y)) * this, where right and up span a plane that faces the camera.
SPLINELAY_API double splinelay_far_cells_billboard_size(const SplinelayFarCells *cells);

// The number of cells. They come row by row, and none is empty.
SPLINELAY_API uint32_t splinelay_far_cells_count(const SplinelayFarCells *cells);

// Gives one of the cells.
SPLINELAY_API
SplinelayStatus splinelay_far_cells_cell(const SplinelayFarCells *cells,
                                         uint32_t cell_index,
                                         SplinelayFarCell *cell,
                                         size_t size,
                                         SplinelayError *error);

// Writes a cell's mesh into packed buffers that have room for `quad_capacity` quads. A null buffer is skipped.
// Each quad has four vertices and six indices. Each vertex has 3 floats of position, 2 of UV in the atlas, and 2 of
// offset, which are its second UV set.
SPLINELAY_API
SplinelayStatus splinelay_far_cells_write(const SplinelayFarCells *cells,
                                          uint32_t cell_index,
                                          uint32_t quad_capacity,
                                          float *positions,
                                          float *uvs,
                                          float *offsets,
                                          uint32_t *indices,
                                          SplinelayError *error);

// ---- Shapes ---------------------------------------------------------------------------------------------------------

// A kind of step, for building an inspector. Its strings are static.
typedef struct SplinelayShapeStepKind {
    // The name that a step's `kind` takes, such as "ellipse".
    const char *name;
    // What a step of this kind does, for people.
    const char *description;
    // Whether it is a generator, which replaces all points, and not a modifier, which edits them.
    uint32_t is_generator;
    // The number of the kind's parameters.
    uint32_t parameter_count;
} SplinelayShapeStepKind;

// What a parameter's values are. Later releases may add more units, so show one that you don't know as a plain number.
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
// Two values, along X and along Y. If only one is given, it serves as both.
#define SPLINELAY_PARAMETER_FORM_PAIR 1
// A vector in our axes.
#define SPLINELAY_PARAMETER_FORM_TRIPLE 2
// A list of up to 256 values.
#define SPLINELAY_PARAMETER_FORM_LIST 3

// A parameter of a kind of step. What it points to is static.
typedef struct SplinelayShapeStepParameter {
    // The name that a step's setting takes, such as "radius".
    const char *name;
    // What the parameter means, for people.
    const char *description;
    // The values that the parameter has unless a step sets it.
    const double *defaults;
    // The number of `defaults`.
    size_t default_count;
    // What the values are: lengths, angles, counts, flags or plain numbers.
    SplinelayParameterUnit unit;
    // How many values the parameter takes.
    SplinelayParameterForm form;
    // The least that each value may be.
    double min;
    // The most that each value may be.
    double max;
} SplinelayShapeStepParameter;

// The number of kinds of step. Later releases add kinds, and parameters of a kind, only at the end.
SPLINELAY_API uint32_t splinelay_shape_step_kind_count(void);

// Gives one kind of step.
SPLINELAY_API
SplinelayStatus splinelay_shape_step_kind(uint32_t kind_index,
                                          SplinelayShapeStepKind *kind,
                                          size_t size,
                                          SplinelayError *error);

// Gives one of a kind's parameters.
SPLINELAY_API
SplinelayStatus splinelay_shape_step_parameter(uint32_t kind_index,
                                               uint32_t parameter_index,
                                               SplinelayShapeStepParameter *parameter,
                                               size_t size,
                                               SplinelayError *error);

// A spline's points, without its style.
typedef struct SplinelayShapeDef {
    uint32_t size;
    // Whether a span joins the last point to the first.
    uint32_t closed;
    // Where the spline is in the world. The points are local to it. Default identity.
    SplinelayTransform transform;
    // The number of `points`.
    uint32_t point_count;
    // The bytes from one of `points` to the next.
    uint32_t point_stride;
    // The spline's points, in order.
    const SplinelayPoint *points;
    size_t reserved_word;
} SplinelayShapeDef;
SPLINELAY_API void splinelay_shape_def_init(SplinelayShapeDef *def, size_t size);

// Makes a shape from a spline's points. A null `def` makes one without points, which is all that a generator needs.
SPLINELAY_API
SplinelayStatus splinelay_shape_create(const SplinelayWorld *world,
                                       const SplinelayShapeDef *def,
                                       SplinelayShape **result,
                                       SplinelayError *error);

SPLINELAY_API void splinelay_shape_free(SplinelayShape *shape);

// Runs at most 64 steps, from first to last. An error's field names the step, as in "steps[2].radius".
// Each "ground" step calls the `trace` of `level` once, on this thread. If there is no ground, the step only warns.
SPLINELAY_API
SplinelayStatus splinelay_shape_run(const SplinelayShape *shape,
                                    const SplinelayShapeStep *steps,
                                    uint32_t count,
                                    uint32_t stride,
                                    const SplinelayLevel *level,
                                    SplinelayShape **result,
                                    SplinelayError *error);

// Copies a shape for a spline that has another `transform`, and converts the points so that they stay where they are
// in the world. If `transform` is null, the points are not converted. The copy keeps their ids, types, rolls and
// scales, and is closed if the shape is.
SPLINELAY_API
SplinelayStatus splinelay_shape_copy(const SplinelayShape *shape,
                                     const SplinelayTransform *transform,
                                     SplinelayShape **result,
                                     SplinelayError *error);

// Moves the last point of an open shape onto the first point of `other`. The two then have the same position,
// direction and roll in the world.
SPLINELAY_API
SplinelayStatus splinelay_shape_align_end(const SplinelayShape *shape,
                                          const SplinelayShape *other,
                                          SplinelayShape **result,
                                          SplinelayError *error);

// Whether a span joins its last point to its first.
SPLINELAY_API uint32_t splinelay_shape_is_closed(const SplinelayShape *shape);

// Gives where it is in the world. Its points are local to that.
SPLINELAY_API
SplinelayStatus splinelay_shape_transform(const SplinelayShape *shape,
                                          SplinelayTransform *transform,
                                          SplinelayError *error);

// The number of its points.
SPLINELAY_API uint32_t splinelay_shape_point_count(const SplinelayShape *shape);

// Gives one of its points, ready for splinelay_spline_set_points. The point's `size` is filled in too.
SPLINELAY_API
SplinelayStatus splinelay_shape_point(const SplinelayShape *shape,
                                      uint32_t point_index,
                                      SplinelayPoint *point,
                                      size_t size,
                                      SplinelayError *error);

// The number of warnings from the run that made this shape.
SPLINELAY_API uint32_t splinelay_shape_warning_count(const SplinelayShape *shape);

// Gives one of its warnings.
SPLINELAY_API
SplinelayStatus splinelay_shape_warning(const SplinelayShape *shape,
                                        uint32_t warning_index,
                                        SplinelayWarning *warning,
                                        size_t size,
                                        SplinelayError *error);

// Reads at most 256 MiB of UTF-8, or of UTF-16 with a byte order mark. A text that holds no spline is an error.
// If the text is broken, the error's message starts with clipboard:LINE.
SPLINELAY_API
SplinelayStatus splinelay_clipboard_read(const SplinelayWorld *world,
                                         const void *bytes,
                                         size_t byte_count,
                                         SplinelayClipboard **clipboard,
                                         SplinelayError *error);

SPLINELAY_API void splinelay_clipboard_free(SplinelayClipboard *clipboard);

// The number of splines that it holds.
SPLINELAY_API uint32_t splinelay_clipboard_shape_count(const SplinelayClipboard *clipboard);

// Hands out one spline, with its transform in the world.
SPLINELAY_API
SplinelayStatus splinelay_clipboard_shape(const SplinelayClipboard *clipboard,
                                          uint32_t shape_index,
                                          SplinelayShape **shape,
                                          SplinelayError *error);

// One spline's name, made from its actor's label. Null if there is no such spline.
SPLINELAY_API const char *splinelay_clipboard_shape_name(const SplinelayClipboard *clipboard, uint32_t shape_index);

// The number of warnings. Each has the code "clipboard", and says that a spline was left out, or that its parent was
// not copied with it.
SPLINELAY_API uint32_t splinelay_clipboard_warning_count(const SplinelayClipboard *clipboard);

// Gives one of its warnings.
SPLINELAY_API
SplinelayStatus splinelay_clipboard_warning(const SplinelayClipboard *clipboard,
                                            uint32_t warning_index,
                                            SplinelayWarning *warning,
                                            size_t size,
                                            SplinelayError *error);

// ---- Presets --------------------------------------------------------------------------------------------------------

// A mesh that a preset names.
typedef struct SplinelayPresetMesh {
    uint32_t size;
    // Which of our axes the mesh was modelled along. That axis is turned onto +X, after the scale. Default X.
    SplinelayAxis forward;
    // Where the mesh's origin is put, after the scale and the turn onto +X. Default mesh.
    SplinelayPivot pivot;
    uint32_t reserved;
    // The mesh's own scale, in our axes. It is applied before `forward` and `pivot`. Default 1.
    SplinelayVec3 scale;
    // The size of a centred box that serves in place of a file, in centimetres and our axes. Default 0, which is none.
    SplinelayVec3 box_size;
    // The mesh that the preset's layers and pieces point to. In a preset that was read, it is an empty stand-in, which
    // only serves to tell the meshes apart. Replace it with your own mesh, or let splinelay_spline_set_preset do that.
    const SplinelayMesh *mesh;
    // The name that the preset's text calls the mesh by.
    const char *name;
    // The file in which the command finds the mesh, relative to the preset's folder. If there is neither a file nor a
    // box, the command takes the scene's mesh of this name.
    const char *file;
    // The glTF node, or the OBJ object or group, to take from `file`. Default none, which takes the whole file.
    const char *node;
    // Whether a glTF `node` stands on its own origin, wherever it lies in its file. Default on.
    uint32_t own_origin;
    uint32_t reserved_1;
} SplinelayPresetMesh;
SPLINELAY_API void splinelay_preset_mesh_init(SplinelayPresetMesh *mesh, size_t size);

// A material or an actor class that a preset names.
typedef struct SplinelayPresetName {
    uint32_t size;
    uint32_t reserved;
    // The handle that the preset's settings use for this asset. In a preset that was read, the handle is the asset's
    // place in its list, counted from 1.
    SplinelayHandle handle;
    // The name that the preset's text calls it by.
    const char *name;
    size_t reserved_word;
} SplinelayPresetName;
SPLINELAY_API void splinelay_preset_name_init(SplinelayPresetName *name, size_t size);

typedef uint32_t SplinelayExtraOwner;
#define SPLINELAY_EXTRA_OWNER_PRESET 0
#define SPLINELAY_EXTRA_OWNER_LOFT 1
#define SPLINELAY_EXTRA_OWNER_LAYER 2
#define SPLINELAY_EXTRA_OWNER_ACTOR_ROW 3
#define SPLINELAY_EXTRA_OWNER_FILL 4

// Something in a preset's text that no setting holds, such as an entry of its [materials]. Keep each extra with its
// owner, and hand it back to splinelay_preset_create. Saving then loses nothing. If a setting writes the same key as
// an extra, the setting wins.
typedef struct SplinelayPresetExtra {
    uint32_t size;
    // What the extra belongs to: the preset itself, a loft, a layer, an actor row or a fill. Default preset.
    SplinelayExtraOwner owner;
    // The owner's place in its list. An extra whose place is past the end is dropped.
    uint32_t index;
    uint32_t reserved;
    // The extra's name. You may read and write two kinds, and all others are the library's:
    // - "engine.NAME.KEY" is a setting that only the engine NAME has. Its value is any text.
    // - "enabled" has the value "false" on a loft, layer or row that is turned off.
    const char *key;
    // The text that the key has.
    const char *value;
} SplinelayPresetExtra;
SPLINELAY_API void splinelay_preset_extra_init(SplinelayPresetExtra *extra, size_t size);

// A style without a shape, and the names of all the assets that it uses.
typedef struct SplinelayPresetDef {
    uint32_t size;
    // Whether each layer keeps its own mode, all are forced to Line or Curve, or nothing is made. Default per layer.
    SplinelaySplineMode mode;
    // The spline's priority. Its corridor opens gaps in the level's splines that have a lower priority.
    int32_t priority;
    uint32_t reserved;
    // The number of `lofts`.
    uint32_t loft_count;
    // The bytes from one of `lofts` to the next.
    uint32_t loft_stride;
    // The number of `layers`.
    uint32_t layer_count;
    // The bytes from one of `layers` to the next.
    uint32_t layer_stride;
    // The number of `actor_rows`.
    uint32_t actor_row_count;
    // The bytes from one of `actor_rows` to the next.
    uint32_t actor_row_stride;
    // The number of `zones`.
    uint32_t zone_count;
    // The bytes from one of `zones` to the next.
    uint32_t zone_stride;
    // The number of `channels`.
    uint32_t channel_count;
    // The bytes from one of `channels` to the next.
    uint32_t channel_stride;
    // The number of `meshes`.
    uint32_t mesh_count;
    // The bytes from one of `meshes` to the next.
    uint32_t mesh_stride;
    // The number of `materials`.
    uint32_t material_count;
    // The bytes from one of `materials` to the next.
    uint32_t material_stride;
    // The number of `classes`.
    uint32_t class_count;
    // The bytes from one of `classes` to the next.
    uint32_t class_stride;
    // The style's lofts, which sweep profiles along the spline.
    const SplinelayLoft *lofts;
    // The style's layers, which lay meshes along the spline.
    const SplinelayLayer *layers;
    // The style's actor rows, which place actors along the spline.
    const SplinelayActorRow *actor_rows;
    // The style's zones, which are named parts of the spline.
    const SplinelayZone *zones;
    // The style's channels, which are named values that vary along the spline.
    const SplinelayChannel *channels;
    // The corridor that the spline clears. Null is none.
    const SplinelayClearing *clearing;
    // The name and source of each mesh that the style uses.
    const SplinelayPresetMesh *meshes;
    // The name of each material that the style uses.
    const SplinelayPresetName *materials;
    // The name of each actor class that the style uses.
    const SplinelayPresetName *classes;
    size_t reserved_word;
    // The number of `extras`.
    uint32_t extra_count;
    // The bytes from one of `extras` to the next.
    uint32_t extra_stride;
    // The things in the preset's text that no setting holds.
    const SplinelayPresetExtra *extras;
    // How the spline follows the ground and shapes the terrain. Null is neither.
    const SplinelayLand *land;
    // The number of `steps`.
    uint32_t step_count;
    // The bytes from one of `steps` to the next.
    uint32_t step_stride;
    // The modifiers that run on the spline's points. See splinelay_spline_set_steps.
    const SplinelayShapeStep *steps;
    size_t reserved_word_1;
    // The number of `fills`.
    uint32_t fill_count;
    // The bytes from one of `fills` to the next.
    uint32_t fill_stride;
    // The style's fills, for the inside of a closed spline.
    const SplinelayFill *fills;
    size_t reserved_word_2;
} SplinelayPresetDef;
SPLINELAY_API void splinelay_preset_def_init(SplinelayPresetDef *def, size_t size);

// Makes a preset from the host's settings, so that you can save its text. Each mesh, material and class that the
// settings use needs a name.
SPLINELAY_API
SplinelayStatus splinelay_preset_create(const SplinelayPresetDef *def,
                                        SplinelayPreset **preset,
                                        SplinelayError *error);

SPLINELAY_API void splinelay_preset_free(SplinelayPreset *preset);

// Gives all the preset's settings. Step through its arrays by their strides. If you copy one of its structs, set the
// copy's `size` to your own sizeof, since ours may be larger.
// No string is null, except that a profile point's `edge_group` may be. These are never null either: zone filters,
// `clearing`, `land`, a layer's `random` and a loft's `ground`.
SPLINELAY_API
SplinelayStatus splinelay_preset_def(const SplinelayPreset *preset,
                                     SplinelayPresetDef *def,
                                     size_t size,
                                     SplinelayError *error);

// The preset as TOML in UTF-8, ending in a NUL. If the preset was read from a text, only the comments at the top of
// that text are kept.
SPLINELAY_API const char *splinelay_preset_text(const SplinelayPreset *preset);

// The number of warnings from reading the preset. Each has the code "dagor", and says that a key of a Dagor class was
// not converted, or was not converted exactly.
SPLINELAY_API uint32_t splinelay_preset_warning_count(const SplinelayPreset *preset);

// Gives one of its warnings.
SPLINELAY_API
SplinelayStatus splinelay_preset_warning(const SplinelayPreset *preset,
                                         uint32_t warning_index,
                                         SplinelayWarning *warning,
                                         size_t size,
                                         SplinelayError *error);

typedef uint32_t SplinelayPresetFormat;
// Splinelay's own format, of at most 64 MiB. A text that links to another preset is refused.
#define SPLINELAY_PRESET_FORMAT_TOML 0
// A .spline.blk of the Dagor Engine, of at most 16 MiB with its includes. It gives lofts, layers and clearing.
#define SPLINELAY_PRESET_FORMAT_DAGOR 1

// The host's callback that finds a file that a Dagor class includes. It returns non-zero if it has set `bytes` and
// `byte_count`. The library copies those bytes before it calls again.
// `path` has forward slashes and no "..". It is relative to the same root folder as the class's name, or it starts
// with "%name/" for one of Dagor's mounts. The host must not follow a symbolic link out of those folders.
typedef uint32_t (*SplinelayReadInclude)(void *user, const char *path, const void **bytes, size_t *byte_count);

// How a preset's text is read.
typedef struct SplinelayPresetReadDef {
    uint32_t size;
    // The format of the text. Default TOML.
    SplinelayPresetFormat format;
    // The text's name, which stands before the line in messages. Default "preset".
    //
    // For a Dagor class, give its path within a root folder, such as "styles/road.spline.blk". Its includes may not
    // leave that root. If you give an absolute path or a URL, the class's own folder is the root. Each include's path
    // then starts with that folder.
    const char *name;
    // Finds the files that a Dagor class includes. Null refuses every include.
    SplinelayReadInclude read_include;
    // The host's pointer, which is passed to `read_include`.
    void *user;
    size_t reserved_word;
    // Whether lofts, layers and rows with `enabled = false` are listed among the others. Each of them then has the
    // extra "enabled". This is for an editor that can turn items off. By default they are only extras of the preset.
    uint32_t lists_disabled;
    uint32_t reserved;
} SplinelayPresetReadDef;
SPLINELAY_API void splinelay_preset_read_def_init(SplinelayPresetReadDef *def, size_t size);

// Reads a preset from UTF-8, or from UTF-16 with a byte order mark. A null `def` takes the defaults.
// If the text is bad, the error's message starts with NAME:LINE.
SPLINELAY_API
SplinelayStatus splinelay_preset_read(const void *bytes,
                                      size_t byte_count,
                                      const SplinelayPresetReadDef *def,
                                      SplinelayPreset **preset,
                                      SplinelayError *error);

// The host's asset for each name in a preset. Each list has the same length and order as the one in
// SplinelayPresetDef.
typedef struct SplinelayPresetAssets {
    uint32_t size;
    // The number of `meshes`.
    uint32_t mesh_count;
    // The number of `materials`.
    uint32_t material_count;
    // The number of `classes`.
    uint32_t class_count;
    // The host's mesh for each of the preset's meshes. None may be null.
    // Make each with the scale, forward axis and pivot of its SplinelayPresetMesh.
    const SplinelayMesh *const *meshes;
    // The host's handle for each of the preset's materials.
    const SplinelayHandle *materials;
    // The host's handle for each of the preset's actor classes.
    const SplinelayHandle *classes;
    size_t reserved_word;
} SplinelayPresetAssets;
SPLINELAY_API void splinelay_preset_assets_init(SplinelayPresetAssets *assets, size_t size);

// Gives the spline the preset's lofts, layers, actor rows, fills, zones, channels, clearing, land and steps, in place
// of its own. The zone names that the preset uses become the spline's optional zones.
// The spline's mode and priority stay as they are. Set those with splinelay_spline_set_settings.
SPLINELAY_API
SplinelayStatus splinelay_spline_set_preset(SplinelaySpline *spline,
                                            const SplinelayPreset *preset,
                                            const SplinelayPresetAssets *assets,
                                            SplinelayError *error);

// What an entry does to the item that has its name in a lower tier. If there is no such item, a removal does nothing,
// and every other action adds an item.
typedef uint32_t SplinelayInheritAction;
// It leaves the item alone, and adds another.
#define SPLINELAY_INHERIT_ACTION_ADD 0
// The settings that it gives take the place of the item's.
#define SPLINELAY_INHERIT_ACTION_CHANGE 1
// It takes the item's place in the list, and inherits nothing.
#define SPLINELAY_INHERIT_ACTION_REPLACE 2
// It takes the item out of the list.
#define SPLINELAY_INHERIT_ACTION_REMOVE 3

// One entry in a list of a preset or of a spline. It is a layer, loft, row, zone or channel, or a change to one.
typedef struct SplinelayInheritEntry {
    uint32_t size;
    // Whose list the entry is in. The preset at the far end of the chain has the lowest tier, and the spline the
    // highest.
    uint32_t tier;
    // What the entry does to an item of its name in a lower tier. Default add.
    SplinelayInheritAction action;
    // If several items have the entry's name, this says which of them it means, from 0. A negative number means them
    // all.
    int32_t namesake;
    // The name that it is matched by.
    const char *name;
    size_t reserved_word;
} SplinelayInheritEntry;
SPLINELAY_API void splinelay_inherit_entry_init(SplinelayInheritEntry *entry, size_t size);

// Says that an entry is part of an item. Frozen.
typedef struct SplinelayInherited {
    // The item's place in the list that results.
    uint32_t item;
    // The entry's place among those that were given.
    uint32_t entry;
} SplinelayInherited;

// Works out how the lists of a spline and its presets combine. Pass at most 16,384 entries, sorted by tier.
//
// Each of the `parts` that you get says that one entry is part of one item of the combined list. They are sorted by
// item. Within an item, a later entry's settings win.
//
// The call writes at most `capacity` parts, and sets `part_count` to how many there are. There are no more parts than
// entries, unless an entry has a negative `namesake`.
SPLINELAY_API
SplinelayStatus splinelay_inherit(const SplinelayInheritEntry *entries,
                                  uint32_t count,
                                  uint32_t stride,
                                  SplinelayInherited *parts,
                                  uint32_t capacity,
                                  uint32_t *part_count,
                                  SplinelayError *error);

// ---- Scenes ---------------------------------------------------------------------------------------------------------

// A style that splines of a scene share.
typedef struct SplinelayScenePreset {
    uint32_t size;
    uint32_t reserved;
    // A name that no other preset of the scene has. In a scene that was read, it comes from the name of the preset's
    // file. If splines change that file's settings, the changed preset is named after the first spline that uses it.
    const char *name;
    // The whole style, with the names of its own assets. Items that are turned off are listed, with the extra
    // "enabled".
    const SplinelayPreset *preset;
} SplinelayScenePreset;
SPLINELAY_API void splinelay_scene_preset_init(SplinelayScenePreset *preset, size_t size);

// Holds an end of a scene's spline on another of its splines. See SplinelayAttachment.
typedef struct SplinelaySceneAttachment {
    uint32_t size;
    // The other spline's place in the scene's list.
    uint32_t spline_index;
    // The place on the other spline.
    SplinelayStation at;
    // Where the end lies in the other spline's frame there. It is in centimetres and our axes, as in a style.
    SplinelayVec3 offset;
} SplinelaySceneAttachment;
SPLINELAY_API void splinelay_scene_attachment_init(SplinelaySceneAttachment *attachment, size_t size);

// One spline of a scene.
typedef struct SplinelaySceneSpline {
    uint32_t size;
    // Whether the spline has a style. Without one it makes nothing, but can still be a hole or hold other splines' ends.
    uint32_t has_preset;
    // The place of its style in the scene's `presets`.
    uint32_t preset_index;
    uint32_t reserved;
    // The number of `points`.
    uint32_t point_count;
    // The bytes from one of `points` to the next.
    uint32_t point_stride;
    // The number of `zones`.
    uint32_t zone_count;
    // The bytes from one of `zones` to the next.
    uint32_t zone_stride;
    // The number of `channels`.
    uint32_t channel_count;
    // The bytes from one of `channels` to the next.
    uint32_t channel_stride;
    // The number of `overrides`.
    uint32_t override_count;
    // The bytes from one of `overrides` to the next.
    uint32_t override_stride;
    // The number of `extras`.
    uint32_t extra_count;
    // The bytes from one of `extras` to the next.
    uint32_t extra_stride;
    // The spline's name, which may be empty. See splinelay_spline_set_name.
    const char *name;
    // Its settings and its transform. The mode and the priority here win over the preset's. Null gives the defaults.
    const SplinelaySplineSettings *settings;
    // Its points. In a scene that was read, the spline's own steps have already run on them, and each point has its
    // id.
    const SplinelayPoint *points;
    // Its own zones. Each replaces the preset's of the same name.
    const SplinelayZone *zones;
    // Its own channels. Each replaces the preset's of the same name.
    const SplinelayChannel *channels;
    // Its changes to single pieces. Their meshes and materials are among the scene's `assets`.
    const SplinelayOverride *overrides;
    // Where its start is held. Null leaves it free.
    const SplinelaySceneAttachment *start_on;
    // Where its end is held. Null leaves it free.
    const SplinelaySceneAttachment *end_on;
    // The settings that only one engine has, each with the key "engine.NAME.KEY".
    const SplinelayPresetExtra *extras;
    size_t reserved_word;
} SplinelaySceneSpline;
SPLINELAY_API void splinelay_scene_spline_init(SplinelaySceneSpline *spline, size_t size);

// What a scene says of its ground, in centimetres and our axes. The host reads the file, which is a mesh or a heightmap.
// A heightmap's columns run along our +X, and its rows along our +Y.
typedef struct SplinelaySceneGround {
    uint32_t size;
    // Whether the ground is drawn. Default on.
    uint32_t visible;
    // The number of samples in each row of a raw heightmap. Default 0, which takes the file for a square.
    uint32_t columns;
    // The number of rows of a raw heightmap.
    uint32_t rows;
    // Whether `height_range` is given.
    uint32_t has_height_range;
    uint32_t reserved;
    // Where in the world the mesh's origin, or the heightmap's first corner, is.
    SplinelayVec3 origin;
    // The mesh's scale. Default 1.
    SplinelayVec3 scale;
    // The length along X and along Y from a heightmap's first sample to its last.
    double extent[2];
    // The heights of a heightmap's black and of its white, above `origin`.
    double height_range[2];
    // A sample's height is its value times this length, whatever `height_range` says. Default 0, which is none.
    // With neither of the two, samples are metres.
    double sample_unit;
    // A heightmap's cells are divided evenly until they are no larger than this, before splines shape it. Default 0,
    // which leaves them whole.
    double cell_size;
    // The lengths of one repeat of a heightmap's texture. Default 0, which takes `extent`.
    double uv_size[2];
    // The path of a mesh file, from the scene's folder. Give either this or `heightmap`.
    const char *file;
    // The glTF node, or the OBJ object or group, to take from `file`. Default none, which takes the whole file.
    const char *node;
    // The path of a heightmap, from the scene's folder.
    const char *heightmap;
    // The scene file's word for the type and the byte order of a raw heightmap's samples. Empty is the default.
    const char *sample_type;
    // The name of a heightmap's material.
    const char *material;
    size_t reserved_word;
} SplinelaySceneGround;
SPLINELAY_API void splinelay_scene_ground_init(SplinelaySceneGround *ground, size_t size);

// All that a scene file holds. Points and transforms are in the host's axes and units, and the rest is in ours.
// Every file path is relative to the scene's folder, and so are those in its presets.
typedef struct SplinelaySceneDef {
    uint32_t size;
    uint32_t reserved;
    // The number of `splines`: at most 100,000.
    uint32_t spline_count;
    // The bytes from one of `splines` to the next.
    uint32_t spline_stride;
    // The number of `presets`: at most 100,000.
    uint32_t preset_count;
    // The bytes from one of `presets` to the next.
    uint32_t preset_stride;
    // The splines. The text lists them by the `order` of their settings. In a scene that was read, each spline's
    // `order` is its index in this list.
    const SplinelaySceneSpline *splines;
    // The styles that the splines use.
    const SplinelayScenePreset *presets;
    // The side that traffic keeps to, and the changes to single junctions. Null is the defaults.
    const SplinelayNetwork *network;
    // The ground. Null is none.
    const SplinelaySceneGround *ground;
    // A preset that has no style. It only names the meshes and materials that the overrides and the junctions use. Its
    // extras say how all the scene's materials look. It may be null if there is nothing to name.
    const SplinelayPreset *assets;
    // The text of the keys that only the command's report uses. Hand it back, and saving keeps them.
    const char *carried;
} SplinelaySceneDef;
SPLINELAY_API void splinelay_scene_def_init(SplinelaySceneDef *def, size_t size);

// Makes a scene from the host's settings, so that you can save its text. It fails if that text could not be read back.
SPLINELAY_API
SplinelayStatus splinelay_scene_create(const SplinelayWorld *world,
                                       const SplinelaySceneDef *def,
                                       SplinelayScene **scene,
                                       SplinelayError *error);

SPLINELAY_API void splinelay_scene_free(SplinelayScene *scene);

// Gives all the scene's settings, as splinelay_preset_def does for a preset. The only pointers that can be null are
// `ground`, `start_on`, `end_on` and those of empty lists. The presets live as long as the scene. Do not free them.
SPLINELAY_API
SplinelayStatus splinelay_scene_def(const SplinelayScene *scene,
                                    SplinelaySceneDef *def,
                                    size_t size,
                                    SplinelayError *error);

// Gives the scene as TOML in UTF-8, ending in a NUL. The text contains its presets, and so links to no preset file.
SPLINELAY_API
SplinelayStatus splinelay_scene_text(const SplinelayScene *scene,
                                     const char **text,
                                     SplinelayError *error);

// The number of warnings from reading it. They come from the splines' own steps, and from Dagor classes.
SPLINELAY_API uint32_t splinelay_scene_warning_count(const SplinelayScene *scene);

// Gives one of its warnings.
SPLINELAY_API
SplinelayStatus splinelay_scene_warning(const SplinelayScene *scene,
                                        uint32_t warning_index,
                                        SplinelayWarning *warning,
                                        size_t size,
                                        SplinelayError *error);

// How a scene's text is read.
typedef struct SplinelaySceneReadDef {
    uint32_t size;
    uint32_t reserved;
    // The text's name, which stands before the line in messages. Default "scene".
    const char *name;
    // Finds the presets that the scene links to, and the files that a Dagor class includes. If it is null, every link
    // is refused. Each path is relative to the scene's folder. But unlike a class, a scene may name any file, so a
    // path may also be absolute or start with "../". Refuse such paths in a scene that you do not trust.
    SplinelayReadInclude read_file;
    // The host's pointer, which is passed to `read_file`.
    void *user;
    // The level whose ground the splines' own steps drop their points onto. If it is null, such a step gives the
    // warning "no_ground". In that case, set up the ground that the scene describes, and read the scene again.
    const SplinelayLevel *level;
} SplinelaySceneReadDef;
SPLINELAY_API void splinelay_scene_read_def_init(SplinelaySceneReadDef *def, size_t size);

// Reads a scene of at most 64 MiB from UTF-8, or from UTF-16 with a byte order mark. A null `def` takes the defaults.
// If the text is bad, the error's message starts with NAME:LINE.
// A mesh needs no file here, since the host finds it by its name.
SPLINELAY_API
SplinelayStatus splinelay_scene_read(const SplinelayWorld *world,
                                     const void *bytes,
                                     size_t byte_count,
                                     const SplinelaySceneReadDef *def,
                                     SplinelayScene **scene,
                                     SplinelayError *error);

// Finds the host's assets by the names that a scene has for them. Each asset that the scene uses is asked for once.
typedef struct SplinelaySceneAssets {
    uint32_t size;
    uint32_t reserved;
    // Gives the host's mesh, made with the scale, forward axis and pivot of `named`. The mesh stays yours, and you may
    // free it once the load has returned. A null mesh makes the load fail. This callback may call the library.
    const SplinelayMesh *(*find_mesh)(void *user, const SplinelayPresetMesh *named);
    // Gives the host's handle for a material, or zero for none. If this callback is null, every material is zero.
    SplinelayHandle (*find_material)(void *user, const char *name);
    // Does the same for an actor class. A row without a class places no actors.
    SplinelayHandle (*find_class)(void *user, const char *name);
    // The host's pointer, which is passed to all three.
    void *user;
} SplinelaySceneAssets;
SPLINELAY_API void splinelay_scene_assets_init(SplinelaySceneAssets *assets, size_t size);

// Makes the scene's splines in a level, and replaces the level's network with the scene's. Rebuild the level
// afterwards.
// `count` must be the scene's `spline_count`, and `splines` must have room for that many. Each spline is yours to
// free, and its user handle is its index in the scene. The call does not set up the ground.
SPLINELAY_API
SplinelayStatus splinelay_scene_load(const SplinelayScene *scene,
                                     SplinelayLevel *level,
                                     const SplinelaySceneAssets *assets,
                                     SplinelaySpline **splines,
                                     uint32_t count,
                                     SplinelayError *error);

// ---- Patches and maps -----------------------------------------------------------------------------------------------

// How finely each 3 x 3 piece of a patch is cut in one direction: into 1 to 256 segments, or one of these.
typedef uint32_t SplinelaySubdivisions;
// As the tolerances ask.
#define SPLINELAY_SUBDIVISIONS_AUTOMATIC 0
// The control points are the vertices.
#define SPLINELAY_SUBDIVISIONS_CONTROL_POINTS 4294967295u

// One of the points that shape a patch. Frozen.
typedef struct SplinelayControlPoint {
    // The position, in the host's axes and units.
    SplinelayVec3 position;
    // The texture coordinates.
    float uv[2];
    // Red, green, blue and alpha, from 0 to 1. They are blended as they are, with no gamma step.
    float color[4];
} SplinelayControlPoint;

// A grid of quadratic Bezier pieces. Seen from its front, the columns follow each other to the right and the rows
// upward.
typedef struct SplinelayPatch {
    uint32_t size;
    // The number of columns of control points: odd, from 3 to 255. Default 3.
    uint32_t columns;
    // The number of rows of control points: odd, from 3 to 255. Default 3.
    uint32_t rows;
    // How finely each 3 x 3 piece is cut from column to column. Default automatic.
    SplinelaySubdivisions column_subdivisions;
    // How finely each 3 x 3 piece is cut from row to row. Default automatic.
    SplinelaySubdivisions row_subdivisions;
    uint32_t reserved;
    // The control points, column after column: the one at a column and row is points[column * rows + row].
    const SplinelayControlPoint *points;
    size_t reserved_word;
} SplinelayPatch;
SPLINELAY_API void splinelay_patch_init(SplinelayPatch *patch, size_t size);

// How far the triangles of an automatic patch may be from its surface.
typedef struct SplinelayTessellationDef {
    uint32_t size;
    uint32_t reserved;
    // How far the triangles may stray from the surface, in centimetres. Default 1.
    double tolerance;
    // How far the triangles' colour may stray from the surface's, in each channel. Default 0.02.
    double color_tolerance;
} SplinelayTessellationDef;
SPLINELAY_API void splinelay_tessellation_def_init(SplinelayTessellationDef *def, size_t size);

// One patch's triangles, in the host's axes, units and winding. The arrays are packed.
typedef struct SplinelayPatchMesh {
    // The number of vertices; zero for a patch with no area.
    uint32_t vertex_count;
    // The number of `indices`: three for each triangle, and zero for a patch with no area.
    uint32_t index_count;
    // A hash of all the arrays. If the hash has not changed, you need not upload the mesh again.
    uint64_t hash;
    // The box around `positions`.
    SplinelayBounds bounds;
    // Each vertex's position: 3 floats.
    const float *positions;
    // Each vertex's normal: 3 floats.
    const float *normals;
    // Each vertex's tangent, which runs along U: 4 floats. The bitangent is cross(normal, xyz) * w. It runs along V in
    // left-handed axes, as in Unreal, and against V in right-handed axes, as in glTF.
    const float *tangents;
    // Each vertex's texture coordinates: 2 floats.
    const float *uvs;
    // Each vertex's colour: 4 floats, RGBA.
    const float *colors;
    // The triangles' corners, as vertex indices.
    const uint32_t *indices;
} SplinelayPatchMesh;

// Turns patches into triangles, with one job for each.
// Edges that touch meet without cracks, so pass neighbours in one call. `def` and `cancel` may be null.
SPLINELAY_API
SplinelayStatus splinelay_tessellation_create(const SplinelayWorld *world,
                                              const SplinelayPatch *patches,
                                              uint32_t count,
                                              uint32_t stride,
                                              const SplinelayTessellationDef *def,
                                              const SplinelayCancel *cancel,
                                              SplinelayTessellation **tessellation,
                                              SplinelayError *error);

SPLINELAY_API void splinelay_tessellation_free(SplinelayTessellation *tessellation);

// The number of meshes: one for each patch, in their order.
SPLINELAY_API uint32_t splinelay_tessellation_mesh_count(const SplinelayTessellation *tessellation);

// Gives one patch's triangles.
SPLINELAY_API
SplinelayStatus splinelay_tessellation_mesh(const SplinelayTessellation *tessellation,
                                            uint32_t patch_index,
                                            SplinelayPatchMesh *mesh,
                                            size_t size,
                                            SplinelayError *error);

// How a map is read.
typedef struct SplinelayMapDef {
    uint32_t size;
    // What a subdivision count of 0 in the file means. The map compiler takes it as automatic, while the map editors
    // show the control points. Default automatic.
    SplinelaySubdivisions zero_subdivisions;
    // The length of the map's unit, in centimetres. The map's Z is up. Default 2.54.
    double centimetres_per_unit;
    // The map's name, which stands before the line and column in messages. Default "map".
    const char *name;
    size_t reserved_word;
} SplinelayMapDef;
SPLINELAY_API void splinelay_map_def_init(SplinelayMapDef *def, size_t size);

// One patch of a map.
typedef struct SplinelayMapPatch {
    // The number of columns of control points: odd, from 3 to 255.
    uint32_t columns;
    // The number of rows of control points: odd, from 3 to 255.
    uint32_t rows;
    // How finely each 3 x 3 piece is cut from column to column.
    SplinelaySubdivisions column_subdivisions;
    // How finely each 3 x 3 piece is cut from row to row.
    SplinelaySubdivisions row_subdivisions;
    // Which of the map's entities holds it, counted from 0.
    uint32_t entity;
    // The line of the patch's keyword in the file, counted from 1.
    uint32_t line;
    // Whether any control point has a colour other than opaque white.
    uint32_t has_colors;
    uint32_t reserved;
    // The texture's name, as the file writes it. It is empty if the file's name stands for no texture.
    const char *texture;
    size_t reserved_word;
} SplinelayMapPatch;

// Reads the patches of a Quake 3, Doom 3 or WorldSpawn map of at most 256 MiB. A null `def` takes the defaults.
// If the map is broken, the error's message starts with NAME:LINE:COLUMN.
SPLINELAY_API
SplinelayStatus splinelay_map_read(const SplinelayWorld *world,
                                   const void *bytes,
                                   size_t byte_count,
                                   const SplinelayMapDef *def,
                                   SplinelayMap **map,
                                   SplinelayError *error);

SPLINELAY_API void splinelay_map_free(SplinelayMap *map);

// The number of patches. They come in the order of the file.
SPLINELAY_API uint32_t splinelay_map_patch_count(const SplinelayMap *map);

// Gives one of its patches, without the control points.
SPLINELAY_API
SplinelayStatus splinelay_map_patch(const SplinelayMap *map,
                                    uint32_t patch_index,
                                    SplinelayMapPatch *patch,
                                    size_t size,
                                    SplinelayError *error);

// Copies a patch's control points, in the host's axes and units, to points[column * rows + row].
// `capacity` is at least columns * rows.
SPLINELAY_API
SplinelayStatus splinelay_map_points(const SplinelayMap *map,
                                     uint32_t patch_index,
                                     SplinelayControlPoint *points,
                                     uint32_t capacity,
                                     SplinelayError *error);

// Sets one control point's colour: four floats from 0 to 1.
// To undo it, paint the colour that splinelay_map_points gave before. The map's bytes are then as they were.
SPLINELAY_API
SplinelayStatus splinelay_map_paint(SplinelayMap *map,
                                    uint32_t patch_index,
                                    uint32_t column,
                                    uint32_t row,
                                    const float *color,
                                    SplinelayError *error);

// Whether any colour differs from that in the bytes that were read.
SPLINELAY_API uint32_t splinelay_map_is_modified(const SplinelayMap *map);

// Copies the map's bytes. They are the bytes that were read, except for the painted colours and the keywords of the
// painted patches. If `bytes` is null, the call only sets `byte_count` to the capacity that they need.
SPLINELAY_API
SplinelayStatus splinelay_map_write(const SplinelayMap *map,
                                    void *bytes,
                                    size_t capacity,
                                    size_t *byte_count,
                                    SplinelayError *error);

// Does the same as splinelay_tessellation_create, for all the map's patches with their present colours.
SPLINELAY_API
SplinelayStatus splinelay_map_tessellate(const SplinelayMap *map,
                                         const SplinelayTessellationDef *def,
                                         const SplinelayCancel *cancel,
                                         SplinelayTessellation **tessellation,
                                         SplinelayError *error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // SPLINELAY_H
