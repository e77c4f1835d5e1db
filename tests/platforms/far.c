// The atlas and far cells.
#include <stdlib.h>

#include "parts.h"

static SplinelayAtlas *draw_atlas(const Stage *stage, const SplinelayLayout *const *layouts, uint32_t layout_count,
                                  const SplinelayMesh *pictured) {
    uint8_t pixels[7 * 5 * 4];
    uint32_t seed = 3;
    for (uint32_t i = 0; i < sizeof pixels; ++i) {
        pixels[i] = (uint8_t)draw(&seed, 0, 255);
    }
    SplinelayAtlasMaterial material;
    INIT(atlas_material, material);
    material.material = 0xa000000000000001U;
    material.alpha_cutoff = 0.3F;
    material.color[1] = 0.7F;
    material.texture.width = 7, material.texture.height = 5, material.texture.pixels = pixels;
    SplinelaySprite sprite;
    INIT(sprite, sprite);
    sprite.mesh = pictured;
    sprite.picture = material.texture;

    SplinelayAtlasDef def;
    SplinelayAtlas *atlas = NULL;
    INIT(atlas_def, def);
    def.tile_size = 64;
    def.layouts = layouts, def.layout_count = layout_count;
    def.materials = &material, def.material_count = 1, def.material_stride = sizeof material;
    def.sprites = &sprite, def.sprite_count = 1, def.sprite_stride = sizeof sprite;
    OK(splinelay_atlas_create(stage->world, &def, NULL, &atlas, &error));

    SplinelayPicture picture;
    OK(splinelay_atlas_picture(atlas, &picture, &error));
    PUT_BEFORE(picture, pixels);
    PUT_ARRAY(picture.pixels, 4 * picture.width * picture.height);
    uint32_t opaque_count = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; ++i) {
        opaque_count += picture.pixels[4 * i + 3] == 255;
    }
    CHECK(opaque_count > 1000);
    return atlas;
}

static void put_cell(const SplinelayFarCells *cells, uint32_t number) {
    SplinelayFarCell cell;
    OK(splinelay_far_cells_cell(cells, number, &cell, sizeof cell, &error));
    const size_t count = 4 * (size_t)cell.quad_count;
    float *floats = room_for(count, 7 * sizeof *floats);
    uint32_t *indices = room_for(cell.quad_count, 6 * sizeof *indices);
    OK(splinelay_far_cells_write(cells, number, cell.quad_count, floats, floats + 3 * count, floats + 5 * count,
                                 indices, &error));
    PUT(cell);
    PUT_ARRAY(floats, 7 * count);
    PUT_ARRAY(indices, 6 * cell.quad_count);
    free(indices);
    free(floats);
}

void part_far(const Stage *stage, const char *input) {
    Style *style = style_read(stage, input);
    SplinelayLayout *layouts[PATH_KIND_COUNT];
    for (PathKind kind = 0; kind < PATH_KIND_COUNT; ++kind) {
        const Path path = path_of(stage, kind);
        SplinelaySpline *spline = spline_create(stage, &path, style);
        layouts[kind] = rebuild(spline);
        splinelay_spline_free(spline);
    }
    SplinelayMesh *pictured = mesh_create(stage, "wedge", NULL);
    SplinelayAtlas *atlas = draw_atlas(stage, (const SplinelayLayout *const *)layouts, COUNT(layouts), pictured);

    // So far out that its cell's index needs more than 32 bits.
    SplinelayFarInstance own = {0};
    own.pivot = stage_place(stage, 70000001, 80000003, 77);
    own.width_scale = 1.3F, own.height_scale = 2.9F;
    own.mesh = pictured;
    SplinelayFarCellsDef def;
    SplinelayFarCells *cells = NULL;
    INIT(far_cells_def, def);
    def.cell_size = 900;
    def.terrain_size = 9e7;
    def.layouts = (const SplinelayLayout *const *)layouts, def.layout_count = COUNT(layouts);
    def.instances = &own, def.instance_count = 1;
    OK(splinelay_far_cells_create(atlas, &def, &cells, &error));
    PUT_NUMBER(splinelay_far_cells_billboard_size(cells));
    CHECK(splinelay_far_cells_count(cells) > 20);
    for (uint32_t c = 0; c < splinelay_far_cells_count(cells); ++c) {
        put_cell(cells, c);
    }

    splinelay_far_cells_free(cells);
    splinelay_atlas_free(atlas);
    splinelay_mesh_free(pictured);
    for (PathKind kind = 0; kind < PATH_KIND_COUNT; ++kind) {
        splinelay_layout_free(layouts[kind]);
    }
    style_free(style);
}
