// What an imported ground remembers of its file, so that an export can name that file again.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/scene_file.h"

namespace splinelay::godot {

struct GroundSource {
    /// Its path is whole.
    host::SceneGround ground;
    /// Whether the file still gives what the node has, in the place where it has it.
    bool is_current = false;

    std::string &file() { return ground.file.empty() ? ground.heightmap : ground.file; }

    /// `holder` is the terrain or the body that was made of the ground, or the import's root if none could be made.
    static void remember(const gd::Variant &holder, host::SceneGround ground);
    /// Gives nothing unless the node, which must be in the tree, is such a holder.
    static std::optional<GroundSource> of(const gd::Variant &holder);
};

} // namespace splinelay::godot
