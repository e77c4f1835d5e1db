// An atlas and far cells, from a spline's posts and an instance of the host's own.
#include <math.h>

#include "fixture.h"

static SplinelayAtlas *draw_atlas(const Fence *fence, const SplinelayLayout *layout) {
    static const uint8_t orange[4] = {255, 128, 0, 255};
    SplinelaySprite sprite;
    INIT(sprite, sprite);
    sprite.mesh = fence->mesh;
    sprite.picture = (SplinelayPicture){1, 1, orange, 0};

    SplinelayAtlasDef def;
    SplinelayAtlas *atlas = NULL;
    INIT(atlas_def, def);
    def.layouts = &layout, def.layout_count = 1;
    def.sprites = &sprite, def.sprite_count = 1, def.sprite_stride = sizeof sprite;
    def.tile_size = 1;
    INVALID(splinelay_atlas_create(fence->world, &def, NULL, &atlas, &error), "def.tile_size");
    SplinelayAtlasMaterial wood;
    INIT(atlas_material, wood);
    wood.material = 1;
    def.materials = &wood, def.material_count = 1, def.material_stride = sizeof wood;
    def.tile_size = 32;
    OK(splinelay_atlas_create(fence->world, &def, NULL, &atlas, &error));

    SplinelayPicture picture;
    OK(splinelay_atlas_picture(atlas, &picture, &error));
    const uint8_t *middle = picture.pixels + (size_t)4 * (16 * 32 + 16);
    CHECK(picture.width == 32 && picture.height == 32 && middle[1] == 128 && middle[3] == 255);
    CHECK(splinelay_atlas_covers(atlas, layout));
    return atlas;
}

void test_far(void) {
    Fence fence = fence_create(NULL);
    fence.layer.is_far = 1;
    SplinelayLayout *layout = fence_rebuild(&fence);
    const SplinelayLayout *const layouts[1] = {layout};
    SplinelayAtlas *atlas = draw_atlas(&fence, layout);

    const SplinelayFarInstance own = {{-100, 50, 0}, 3, 1, fence.mesh, 0};
    SplinelayFarCellsDef def;
    SplinelayFarCells *cells = NULL;
    INIT(far_cells_def, def);
    def.layouts = layouts, def.layout_count = 1;
    def.instances = &own, def.instance_count = 1;
    OK(splinelay_far_cells_create(atlas, &def, &cells, &error));
    splinelay_atlas_free(atlas);
    splinelay_layout_free(layout);
    fence_free(&fence);

    SplinelayFarCell cell;
    CHECK(splinelay_far_cells_count(cells) == 2 && splinelay_far_cells_billboard_size(cells) == 300);
    OK(splinelay_far_cells_cell(cells, 1, &cell, sizeof cell, &error));
    CHECK(cell.terrain_index == 0 && cell.quad_count == 11);
    OK(splinelay_far_cells_cell(cells, 0, &cell, sizeof cell, &error));
    CHECK(cell.x == -1 && cell.terrain_index == SPLINELAY_NO_TERRAIN_INDEX && cell.bounds.min.x <= -250);

    float positions[12];
    float offsets[8];
    uint32_t indices[6];
    INVALID(splinelay_far_cells_write(cells, 1, 1, positions, NULL, offsets, indices, &error), "quad_capacity");
    OK(splinelay_far_cells_write(cells, 0, 1, positions, NULL, offsets, indices, &error));
    CHECK(fabs(cell.origin.x + positions[0] + 100) < 1 && offsets[0] == 0 && offsets[2] == 1 && indices[5] == 2);
    splinelay_far_cells_free(cells);
}
