// Far billboards: an atlas of the far layers' meshes, and one mesh for each square cell of the world.
#pragma once

#include "splinelay/host/objects.h"

namespace splinelay::host {

// These two borrow their pictures until Atlas::create() returns.
using AtlasMaterial = Defaulted<SplinelayAtlasMaterial, splinelay_atlas_material_init>;
using Sprite = Defaulted<SplinelaySprite, splinelay_sprite_init>;

// Empty layouts are skipped, here and in FarCellsDef.
struct AtlasDef : Defaulted<SplinelayAtlasDef, splinelay_atlas_def_init> {
    std::vector<Layout> layouts;
    std::vector<AtlasMaterial> materials;
    std::vector<Sprite> sprites;
};

class Atlas : public Shared<SplinelayAtlas, splinelay_atlas_free> {
public:
    using Shared::Shared;
    static Atlas create(const World &world, const AtlasDef &def, Status &status);

    // Its pixels live as long as the atlas.
    SplinelayPicture picture() const;
    // If not, make a new one.
    bool covers(const std::vector<Layout> &layouts) const;
};

struct FarCellsDef : Defaulted<SplinelayFarCellsDef, splinelay_far_cells_def_init> {
    std::vector<Layout> layouts;
    std::vector<SplinelayFarInstance> instances;
};

class FarCells : public Shared<SplinelayFarCells, splinelay_far_cells_free> {
public:
    using Shared::Shared;
    static FarCells create(const Atlas &atlas, const FarCellsDef &def, Status &status);

    // The material's one constant.
    double size() const { return splinelay_far_cells_billboard_size(get()); }
    // One whose hash is as before needs no upload.
    std::vector<SplinelayFarCell> cells() const;
    // By its place among cells(). It has positions, and two UV sets: the atlas's, and the corners' offsets.
    Primitive primitive(uint32_t number) const;
};

} // namespace splinelay::host
