// A scene, such as an imported glTF file, as one mesh to lay.
#pragma once

#include "gd/variant.h"
#include "splinelay/host/objects.h"

namespace splinelay::godot {

struct SceneMesh {
    /// The Mesh with all its LODs. It is null if the scene gives none.
    gd::Variant drawn;
    /// The same surfaces, without the vertices of nodes that are named as LODs.
    gd::Variant finest;
    std::vector<host::MeshHull> hulls;
};

/// With a `node`, it takes that one and its children, on the node's own origin. The hulls borrow from `buffers`.
SceneMesh read_scene_mesh(const gd::Variant &scene, const std::string &node, std::vector<gd::Variant> &buffers,
                          std::string &problem);
/// Gives where a node lies in its scene, which is what read_scene_mesh() takes off. It is zero without such a node.
gd::Vector3 origin_of_node(const gd::Variant &scene, const std::string &node);

} // namespace splinelay::godot
