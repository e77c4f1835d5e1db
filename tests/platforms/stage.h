// What an engine brings: a world, meshes, a terrain, paths and styles.
#ifndef STAGE_H
#define STAGE_H

#include "digest.h"

typedef struct Stage {
    SplinelayWorld *world;
    // Unreal's axes and centimetres, or else glTF's axes and metres.
    int is_unreal;
    // Hills, with a hole and a strip that is not loaded.
    SplinelayLevel *level;
} Stage;

// `def` says how the world works, but not its axes and units.
Stage stage_create(SplinelayWorldDef def, int is_unreal);
void stage_free(Stage *stage);

// A length or a place in the host's axes and units. A metre is 128 of these, so that nothing is rounded.
double stage_length(const Stage *stage, int length);
SplinelayVec3 stage_place(const Stage *stage, int forward, int right, int up);

// From `least` to `most`, and the same on every platform.
int draw(uint32_t *state, int least, int most);

typedef struct Bytes {
    char *data;
    size_t count;
} Bytes;

// A file of tests/platforms/inputs. Free its data.
Bytes read_input(const char *name);

// One of "tube", "wedge", "rock" and "speck"; only the start of `name` counts. `def` may be null, or give a transform.
SplinelayMesh *mesh_create(const Stage *stage, const char *name, const SplinelayMeshDef *def);

typedef enum PathKind {
    // Every type of point, with rolls, scales, ups and tangents, turned and far from the origin.
    PATH_WINDING,
    // Closed, with Unreal's distances and transported frames, on a mirrored spline.
    PATH_RING,
    // Level, along the axes and through the origin, so that it is full of ties and of zeros of both signs.
    PATH_SQUARE,
    // A vertical loop, a cusp and a doubled point.
    PATH_AWKWARD,
    PATH_KIND_COUNT,
} PathKind;

typedef struct Path {
    SplinelaySplineSettings settings;
    // Their ids count from 1.
    SplinelayPoint points[12];
    uint32_t count;
} Path;

Path path_of(const Stage *stage, PathKind kind);

// A preset, and the meshes that it names.
typedef struct Style {
    SplinelayPreset *preset;
    SplinelayPresetDef def;
    SplinelayMesh *meshes[8];
} Style;

// Takes over the preset.
Style *style_of(const Stage *stage, SplinelayPreset *preset);
Style *style_read(const Stage *stage, const char *input);
void style_free(Style *style);

// In the stage's level. `style` may be null.
SplinelaySpline *spline_create(const Stage *stage, const Path *path, const Style *style);
SplinelayLayout *rebuild(SplinelaySpline *spline);

#endif
