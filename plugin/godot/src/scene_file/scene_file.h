// SplinelaySceneFile: a level's nodes, to and from the scene files that the command lays out.
#pragma once

#include "gd/class.h"

namespace splinelay::godot {

/// The root of an imported scene has the text of the keys that only the command's report uses in this.
constexpr const char *carried_meta = "_splinelay_carried";
/// A path whose name Godot has changed has that name in this, and then the one that its file has.
constexpr const char *file_name_meta = "_splinelay_name";
/// A spline has this extra in a file that knows it by another name than its node's.
constexpr const char *node_name_key = "engine.godot.name";

struct SceneOutcome {
    /// This is empty on success. After a failure, no node was made and no file has changed.
    std::string error;
    std::vector<std::string> warnings;
    /// An import gives a Node3D outside the tree, which owns all the nodes below it.
    gd::Variant root;
};

SceneOutcome import_scene(const std::string &path);
/// Writes the splines and junctions under `root`, which must be in the tree, and the ground that they stand on.
SceneOutcome export_scene(const gd::Variant &root, const std::string &path);

gd::Class describe_scene_file();

} // namespace splinelay::godot
