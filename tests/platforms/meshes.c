// The meshes that the styles name.
#include <string.h>

#include "stage.h"

enum { MOST_VERTICES = 48 };

typedef struct Vertex {
    float position[3];
    float normal[3];
    float tangent[4];
    float color[4];
    float uv[2];
} Vertex;

typedef struct Model {
    Vertex vertices[MOST_VERTICES];
    uint32_t vertex_count;
    uint32_t indices[6 * MOST_VERTICES];
    uint32_t index_count;
    SplinelayMeshPart parts[3];
    SplinelayMeshHull hulls[3];
} Model;

static Vertex *add_vertex(const Stage *stage, Model *model, int forward, int right, int up) {
    const SplinelayVec3 at = stage_place(stage, forward, right, up);
    Vertex *vertex = &model->vertices[model->vertex_count++];
    *vertex = (Vertex){{(float)at.x, (float)at.y, (float)at.z}, {0}, {1, 0, 0, -1}, {0.9F, 0.5F, 0.2F, 1}, {0}};
    return vertex;
}

static SplinelayAttribute attribute(const float *first) {
    return (SplinelayAttribute){first, sizeof(Vertex)};
}

static SplinelayMeshPart *add_part(Model *model, SplinelayMeshDef *def, uint32_t first, uint32_t count) {
    SplinelayMeshPart *part = &model->parts[def->part_count++];
    INIT(mesh_part, *part);
    part->vertex_count = model->vertex_count;
    part->positions = attribute(model->vertices->position);
    part->indices = model->indices + first;
    part->index_count = count;
    return part;
}

// Six sides and three rings, with every attribute, two slots and two LODs.
static void tube(const Stage *stage, Model *model, SplinelayMeshDef *def) {
    static const int SIDES[6][2] = {{20, 0}, {10, 17}, {-10, 17}, {-20, 0}, {-10, -17}, {10, -17}};
    static const float NORMALS[6][2] = {{1, 0}, {0.6F, 0.8F}, {-0.6F, 0.8F}, {-1, 0}, {-0.6F, -0.8F}, {0.6F, -0.8F}};
    for (uint32_t i = 0; i < 18; ++i) {
        const uint32_t ring = i / 6;
        const uint32_t side = i % 6;
        Vertex *vertex = add_vertex(stage, model, 150 * (int)ring - 150, SIDES[side][0], SIDES[side][1]);
        vertex->normal[stage->is_unreal ? 1 : 2] = NORMALS[side][0];
        vertex->normal[stage->is_unreal ? 2 : 1] = NORMALS[side][1];
        vertex->uv[0] = (float)ring / 2;
        vertex->uv[1] = vertex->color[2] = (float)side / 8;
        if (ring < 2) {
            const uint32_t next = 6 * ring + (side + 1) % 6;
            const uint32_t quad[6] = {i, i + 6, next, next, i + 6, next + 6};
            memcpy(model->indices + model->index_count, quad, sizeof quad);
            model->index_count += 6;
        }
    }
    add_part(model, def, 0, 48);
    add_part(model, def, 48, 24)->slot = 1;
    add_part(model, def, 30, 12)->lod = 1;
    for (uint32_t p = 0; p < def->part_count; ++p) {
        model->parts[p].normals = attribute(model->vertices->normal);
        model->parts[p].tangents = attribute(model->vertices->tangent);
        model->parts[p].colors = attribute(model->vertices->color);
        model->parts[p].uv_sets[0] = attribute(model->vertices->uv);
        model->parts[p].uv_sets[1] = attribute(model->vertices->color + 1);
    }
}

// Positions alone, with its pivot in a corner.
static void wedge(const Stage *stage, Model *model, SplinelayMeshDef *def) {
    static const uint32_t INDICES[] = {0, 1, 2, 3, 5, 4, 0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5, 2, 5, 0, 0, 5, 3};
    for (int i = 0; i < 6; ++i) {
        add_vertex(stage, model, i / 3 * 230, i % 3 == 1 ? 40 : 0, i % 3 == 2 ? 110 : 0);
    }
    memcpy(model->indices, INDICES, sizeof INDICES);
    add_part(model, def, 0, COUNT(INDICES));
}

// A cloud of points on a coarse grid, so that many share a plane. It has a dented hull, a flat one and one for sight.
static void rock(const Stage *stage, Model *model, SplinelayMeshDef *def) {
    uint32_t seed = 5;
    for (uint32_t i = 0; i < MOST_VERTICES; ++i) {
        const int forward = 23 * draw(&seed, -5, 5);
        const int right = 13 * draw(&seed, -4, 4);
        add_vertex(stage, model, forward, right, i < 4 ? 0 : 19 * draw(&seed, 0, 6));
        model->indices[i] = i;
    }
    add_part(model, def, 0, MOST_VERTICES);
    for (def->hull_count = 0; def->hull_count < COUNT(model->hulls); ++def->hull_count) {
        SplinelayMeshHull *hull = &model->hulls[def->hull_count];
        INIT(mesh_hull, *hull);
        hull->positions = attribute(model->vertices->position);
        hull->vertex_count = MOST_VERTICES;
        hull->name = "stone";
    }
    model->hulls[0].indices = model->indices;
    model->hulls[0].index_count = MOST_VERTICES;
    model->hulls[1].vertex_count = 4;
    model->hulls[2].vertex_count = 14;
    model->hulls[2].is_sight = 1;
}

// A tube whose zeros are denormals.
static void speck(const Stage *stage, Model *model, SplinelayMeshDef *def) {
    tube(stage, model, def);
    for (uint32_t i = 0; i < model->vertex_count; i += 3) {
        Vertex *vertex = &model->vertices[i];
        vertex->position[stage->is_unreal ? 2 : 1] = 3e-39F;
        vertex->normal[0] = vertex->uv[0] = vertex->color[0] = 7e-41F;
    }
}

SplinelayMesh *mesh_create(const Stage *stage, const char *name, const SplinelayMeshDef *given) {
    static const struct {
        const char *name;
        void (*make)(const Stage *, Model *, SplinelayMeshDef *);
    } KINDS[] = {{"tube", tube}, {"wedge", wedge}, {"rock", rock}, {"speck", speck}};

    SplinelaySlot slots[2];
    for (uint32_t s = 0; s < COUNT(slots); ++s) {
        INIT(slot, slots[s]);
        slots[s].name = s == 0 ? "body" : "trim";
        slots[s].material = 0xa000000000000001U + s;
    }
    Model model = {0};
    SplinelayMeshDef def;
    INIT(mesh_def, def);
    def = given != NULL ? *given : def;
    def.slots = slots, def.slot_count = COUNT(slots), def.slot_stride = sizeof *slots;
    def.parts = model.parts, def.part_stride = sizeof *model.parts;
    def.hulls = model.hulls, def.hull_stride = sizeof *model.hulls;
    for (uint32_t k = 0; k < COUNT(KINDS); ++k) {
        if (strncmp(name, KINDS[k].name, strlen(KINDS[k].name)) == 0) {
            KINDS[k].make(stage, &model, &def);
        }
    }
    CHECK(def.part_count > 0);
    SplinelayMesh *mesh = NULL;
    OK(splinelay_mesh_create(stage->world, &def, &mesh, &error));
    return mesh;
}
