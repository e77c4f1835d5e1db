#include "splinelay/host/far.h"

#include "lend.h"

namespace splinelay::host {

Atlas Atlas::create(const World &world, const AtlasDef &def, Status &status) {
    SplinelayAtlasDef raw = static_cast<const SplinelayAtlasDef &>(def);
    const std::vector<const SplinelayLayout *> layouts = present(def.layouts);
    lend(layouts, raw.layouts, raw.layout_count);
    lend(def.materials, raw.materials, raw.material_count, raw.material_stride);
    lend(def.sprites, raw.sprites, raw.sprite_count, raw.sprite_stride);
    SplinelayAtlas *atlas = nullptr;
    status.status = splinelay_atlas_create(world.get(), &raw, nullptr, &atlas, &status);
    return Atlas(atlas);
}

SplinelayPicture Atlas::picture() const {
    SplinelayPicture result{};
    splinelay_atlas_picture(get(), &result, nullptr);
    return result;
}

bool Atlas::covers(const std::vector<Layout> &layouts) const {
    return get() != nullptr && std::all_of(layouts.begin(), layouts.end(), [this](const Layout &layout) {
               return !layout || splinelay_atlas_covers(get(), layout.get()) != 0;
           });
}

FarCells FarCells::create(const Atlas &atlas, const FarCellsDef &def, Status &status) {
    SplinelayFarCellsDef raw = static_cast<const SplinelayFarCellsDef &>(def);
    const std::vector<const SplinelayLayout *> layouts = present(def.layouts);
    lend(layouts, raw.layouts, raw.layout_count);
    lend(def.instances, raw.instances, raw.instance_count);
    SplinelayFarCells *cells = nullptr;
    status.status = splinelay_far_cells_create(atlas.get(), &raw, &cells, &status);
    return FarCells(cells);
}

std::vector<SplinelayFarCell> FarCells::cells() const {
    std::vector<SplinelayFarCell> result(splinelay_far_cells_count(get()));
    for (uint32_t i = 0; i < result.size(); ++i) {
        splinelay_far_cells_cell(get(), i, &result[i], sizeof(SplinelayFarCell), nullptr);
    }
    return result;
}

Primitive FarCells::primitive(uint32_t number) const {
    SplinelayFarCell cell{};
    splinelay_far_cells_cell(get(), number, &cell, sizeof cell, nullptr);
    Primitive result{};
    result.vertex_count = 4 * cell.quad_count;
    result.index_count = 6 * cell.quad_count;
    result.index_size = result.vertex_count > UINT16_MAX ? sizeof(uint32_t) : sizeof(uint16_t);
    result.uv_set_count = 2;
    result.indices.resize(result.index_count);
    result.positions.resize(size_t{3} * result.vertex_count);
    result.uv_sets[0].resize(size_t{2} * result.vertex_count);
    result.uv_sets[1].resize(size_t{2} * result.vertex_count);
    splinelay_far_cells_write(get(), number, cell.quad_count, result.positions.data(), result.uv_sets[0].data(),
                              result.uv_sets[1].data(), result.indices.data(), nullptr);
    return result;
}

} // namespace splinelay::host
