#include "level/road_ids.h"

#include "splinelay/host/hash.h"

#include <cstdlib>

namespace splinelay::godot {
namespace {

constexpr std::string_view node_prefix = "node:";

/// Gives the path from the top of the scene, which is the same in the editor as in a game that starts with that scene.
std::string path_in_scene(const gd::Variant &node) {
    // The editor keeps the edited scene in the viewport of its 2D view.
    const gd::Variant top = gd::in_editor() ? gd::singleton("EditorInterface").call("get_editor_viewport_2d")
                                            : node.call("get_tree").call("get_root");
    return top.call("get_path_to", node).to_string();
}

/// Roads of different scenes get different ids, so that each keeps its own when the scenes share a world.
host::Hash hash_of_place(const gd::Variant &node) {
    const gd::Variant owner = node.call("get_owner");
    const std::string place =
        (owner.object() ? owner : node).call("get_scene_file_path").to_string() + path_in_scene(node);
    return host::Hash().add_all(place);
}

} // namespace

std::string title_of_spline(const gd::Variant &node) {
    const gd::Variant parent = node.call("get_parent");
    const bool is_alone =
        parent.is_a("Path3D") && parent.call("find_children", "*", "Splinelay3D", false, false).items().size() == 1;
    return (is_alone ? parent : node).call("get_name").to_string();
}

std::string RoadIds::claim(const gd::Variant &node, std::string wanted) {
    release(node);
    if (wanted.empty() || nodes_.count(wanted) > 0) {
        host::Hash hash = hash_of_place(node);
        do {
            wanted = title_of_spline(node) + " #" + std::to_string(static_cast<uint32_t>(hash.add(1).value()));
        } while (nodes_.count(wanted) > 0);
    }
    nodes_[wanted] = node.object_id();
    return ids_[node.object_id()] = wanted;
}

void RoadIds::release(const gd::Variant &node) {
    if (const auto claimed = ids_.extract(node.object_id())) {
        nodes_.erase(claimed.mapped());
    }
}

std::string RoadIds::name_of(const gd::Variant &node) const {
    if (const auto claimed = ids_.find(node.object_id()); claimed != ids_.end()) {
        return claimed->second;
    }
    return node.object() ? std::string(node_prefix) + std::to_string(node.object_id()) : "";
}

std::string RoadIds::explain(std::string message) const {
    for (size_t open = message.find('"'); open != std::string::npos; open = message.find('"', open + 1)) {
        const std::string name = message.substr(open + 1, message.find('"', open + 1) - open - 1);
        const auto claimed = nodes_.find(name);
        const uint64_t id = claimed != nodes_.end()           ? claimed->second
                            : name.rfind(node_prefix, 0) == 0 ? std::strtoull(&name[node_prefix.size()], nullptr, 10)
                                                              : 0;
        if (const gd::Variant node = gd::Variant::from_object_id(id); node.is_a("Node") && gd::is_in_tree(node)) {
            message.replace(open + 1, name.size(), path_in_scene(node));
        }
    }
    return message;
}

} // namespace splinelay::godot
