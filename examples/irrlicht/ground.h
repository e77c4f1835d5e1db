// Reads a scene's heightmap, lends it to the level, and draws it as the roads shape it.
#pragma once

#include "kit.h"

#include <splinelay/host/scene_file.h>
#include <stb/stb_image.h>

// Irrlicht's own image loader keeps only 8 of a height's 16 bits.
inline host::SceneGround::Terrain read_terrain(const host::World &world, const host::SceneGround &ground,
                                               const std::string &folder) {
    int columns = 0;
    int rows = 0;
    stbi_us *pixels = stbi_load_16((folder + ground.heightmap).c_str(), &columns, &rows, nullptr, 1);
    if (pixels == nullptr) {
        throw std::runtime_error("cannot read the heightmap \"" + ground.heightmap + "\": " + stbi_failure_reason());
    }
    std::vector<float> samples(pixels, pixels + static_cast<size_t>(columns) * rows);
    stbi_image_free(pixels);
    for (float &sample : samples) {
        sample /= 65535;
    }
    return ground.terrain(world.def(), columns, samples);
}

class Ground {
public:
    Ground(scene::ISceneManager &scene, host::SceneGround::Terrain base, const video::SMaterial &material)
        : grid_(base.grid), heights_(std::move(base.heights)) {
        // Splinelay splits each cell from its first sample to its last. Pieces stand on those same triangles.
        std::vector<u32> indices;
        for (u32 row = 0; row + 1 < grid_.rows; ++row) {
            for (u32 column = 0; column + 1 < grid_.columns; ++column) {
                const u32 first = row * grid_.columns + column;
                const u32 last = first + grid_.columns + 1;
                indices.insert(indices.end(), {first, first + 1, last, first, last, last - 1});
            }
        }
        auto *mesh = new scene::SMesh();
        add_buffer(*mesh, std::vector<video::S3DVertex>(heights_.size()), indices);
        node_ = scene.addMeshSceneNode(mesh);
        node_->getMaterial(0) = material;
        node_->setAutomaticCulling(scene::EAC_OFF);
        mesh->drop();
        write_vertices(grid_.whole());
    }

    // Takes the tiles that the splines have changed.
    void apply(const host::TerrainUpdate &update) {
        for (const host::ShapedTile &tile : update.tiles) {
            host::copy_to_grid(grid_, tile.window, tile.heights, heights_.data());
            // The normals just outside a tile depend on its heights too.
            write_vertices(grid_.grown(tile.window, 1));
        }
    }

    // Gives the sample that is nearest to a place, as seen from above. The grid's rows run along Z.
    core::vector3df under(const core::vector3df &place) const {
        return sample(core::round32(static_cast<f32>((place.Z - grid_.origin.z) / grid_.column_step.z)),
                      core::round32(static_cast<f32>((place.X - grid_.origin.x) / grid_.row_step.x)));
    }

private:
    core::vector3df sample(s32 column, s32 row) const {
        column = std::clamp<s32>(column, 0, static_cast<s32>(grid_.columns) - 1);
        row = std::clamp<s32>(row, 0, static_cast<s32>(grid_.rows) - 1);
        const float height = heights_[row * grid_.columns + column];
        return to_irrlicht(grid_.place_of(column, row)) + core::vector3df(0, height, 0);
    }

    void write_vertices(const host::TerrainWindow &window) {
        scene::IMeshBuffer &buffer = *node_->getMesh()->getMeshBuffer(0);
        for (auto row = static_cast<s32>(window.row); row < s32(window.row + window.rows); ++row) {
            for (auto column = static_cast<s32>(window.column); column < s32(window.column + window.columns);
                 ++column) {
                const core::vector3df along = sample(column + 1, row) - sample(column - 1, row);
                const core::vector3df across = sample(column, row + 1) - sample(column, row - 1);
                buffer.getPosition(row * grid_.columns + column) = sample(column, row);
                buffer.getNormal(row * grid_.columns + column) = along.crossProduct(across).normalize();
            }
        }
    }

    host::TerrainGrid grid_;
    std::vector<float> heights_;
    scene::IMeshSceneNode *node_;
};
