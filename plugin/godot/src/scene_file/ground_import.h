// A scene file's ground as a node: a terrain for a heightmap, and a static body for a mesh.
#pragma once

#include "preset/matcher.h"
#include "splinelay/host/scene_file.h"

namespace splinelay::godot {

class ImportedGround {
public:
    /// Adds the node to `root`. If the file cannot be read it warns, and adds none.
    ImportedGround(host::SceneGround ground, AssetMatcher &matcher, const gd::Variant &root,
                   std::vector<std::string> &warnings);

    /// Gives a level with this ground, for the steps that drop points onto it. It must not outlive this object.
    host::LevelHandle make_level() const;

private:
    // Each of these two gives null if the file cannot be read.
    gd::Variant make_terrain(host::SceneGround ground, AssetMatcher &matcher, std::vector<std::string> &warnings);
    gd::Variant make_body(const host::SceneGround &ground, AssetMatcher &matcher, std::vector<std::string> &warnings);

    static void trace(void *user, SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay *rays,
                      SplinelayGroundHit *hits, uint32_t count);

    host::SceneGround::Terrain terrain_;
    /// A mesh has this TriangleMesh, in the world.
    gd::Variant triangles_;
};

} // namespace splinelay::godot
