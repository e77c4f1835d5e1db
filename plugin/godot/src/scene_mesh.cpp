#include "scene_mesh.h"

#include "mesh_hulls.h"
#include "mesh_merger.h"

#include <algorithm>
#include <map>

namespace splinelay::godot {
namespace {

/// A file says nothing of a LOD's error. The first is taken to be wrong by this share of the mesh's diagonal, and each
/// later one by twice as much.
constexpr double first_lod_error = 0.01;

std::string name_of(const gd::Variant &node) {
    return node.call("get_name").to_string();
}

/// Gives the number in a name that ends like `_LOD2`, or else zero. `stem` gets the rest.
int lod_in(const std::string &name, std::string &stem) {
    const size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::string mark = "_LOD";
    const bool is_lod = digits >= mark.size() && digits < name.size() && name.size() - digits <= 2 &&
                        name.compare(digits - mark.size(), mark.size(), mark) == 0;
    stem = is_lod ? name.substr(0, digits - mark.size()) : name;
    return is_lod ? std::stoi(name.substr(digits)) : 0;
}

/// A collision shape that is off, or that belongs to a trigger, stops nothing.
bool is_idle_shape(const gd::Variant &node) {
    return node.is_a("CollisionShape3D") && (node.get("disabled").to_bool() || node.call("get_parent").is_a("Area3D"));
}

/// A concave shape would become a lid as a hull. The scene's other shapes go with it, so that the triangles collide
/// and no part is left without collision.
std::vector<gd::Variant> usable_as_hulls(std::vector<gd::Variant> nodes) {
    const auto is_shape = [](const gd::Variant &node) { return node.is_a("CollisionShape3D"); };
    const auto is_concave = [&](const gd::Variant &node) {
        const gd::Variant shape = is_shape(node) ? node.get("shape") : gd::Variant();
        return shape.is_a("ConcavePolygonShape3D") || shape.is_a("HeightMapShape3D");
    };
    nodes.erase(std::remove_if(nodes.begin(), nodes.end(), is_idle_shape), nodes.end());
    if (std::any_of(nodes.begin(), nodes.end(), is_concave)) {
        nodes.erase(std::remove_if(nodes.begin(), nodes.end(), is_shape), nodes.end());
    }
    return nodes;
}

class SceneReader {
public:
    SceneReader(const gd::Variant &root, const std::string &node)
        : wanted_(gd::Variant(node).call("validate_node_name").to_string()) {
        visit(root, node.empty() ? gd::Variant(gd::Transform3D{}) : gd::Variant(), 0, true);
    }

    bool has_found_the_node() const { return to_mesh_.type() != gd::Type::nil; }
    bool is_stripped() const { return is_stripped_; }

    /// A scene does not tell of a change to a mesh inside it, and splines watch only the scene.
    void pass_changes_to(const gd::Variant &scene) const {
        const gd::Variant tell = gd::callable(scene, "emit_changed");
        for (const gd::Variant &mesh : meshes_) {
            if (!mesh.call("is_connected", "changed", tell).to_bool()) {
                mesh.call("connect", "changed", tell);
            }
        }
    }

    SceneMesh finish(std::vector<gd::Variant> &buffers) {
        if (levels_.empty()) {
            return {};
        }
        SceneMesh made;
        MeshMerger &merger = levels_.begin()->second;
        made.drawn = made.finest = merger.finish();
        double error = first_lod_error * made.finest.call("get_aabb").get("size").call("length").to_real();
        for (auto level = std::next(levels_.begin()); level != levels_.end(); ++level, error *= 2) {
            merger.add_lod(level->second, static_cast<float>(error));
        }
        made.drawn = levels_.size() > 1 ? merger.finish() : made.drawn;
        made.hulls = hulls_among(usable_as_hulls(hulls_), to_mesh_, buffers);
        return made;
    }

private:
    /// `to_mesh` is null outside the wanted node. Each of its LODs stands on its own origin too.
    void visit(const gd::Variant &node, gd::Variant to_mesh, int lod, bool is_visible) {
        std::string stem;
        lod = std::max(lod, lod_in(name_of(node), stem));
        if (to_mesh.type() == gd::Type::nil && (stem == wanted_ || name_of(node) == wanted_)) {
            gd::Transform3D place;
            place.origin = transform_in_scene(node).to_transform().origin;
            to_mesh = gd::Variant(place).call("inverse");
            is_visible = true;
        } else if (node.is_a("Node3D")) {
            is_visible = is_visible && node.call("is_visible").to_bool();
        }
        const bool is_inside = to_mesh.type() != gd::Type::nil;
        if (is_inside && (lod == 0 || !has_found_the_node())) {
            to_mesh_ = to_mesh;
        }
        if (is_hull(node)) {
            if (is_inside || is_named_for_the_node(name_of(node))) {
                hulls_.push_back(node);
            }
        } else if (is_inside && is_visible && node.is_a("MeshInstance3D") && node.call("get_mesh").object()) {
            const gd::Variant mesh = meshes_.emplace_back(node.call("get_mesh"));
            is_stripped_ = is_stripped_ || mesh.is_a("PlaceholderMesh");
            if (const MeshData data = MeshData::read(mesh, node); !data.surfaces.empty()) {
                levels_[lod].add(data, gd::multiply(to_mesh, transform_in_scene(node)).to_transform());
            }
        }
        for (const gd::Variant &child : node.call("get_children").items()) {
            visit(child, to_mesh, lod, is_visible);
        }
    }

    /// Unreal's hulls lie beside their mesh, as `UCX_name` or `UCX_name_01`.
    bool is_named_for_the_node(const std::string &name) const {
        const std::string rest = name.substr(std::min<size_t>(name.size(), 4));
        return rest == wanted_ || (rest.rfind(wanted_ + "_", 0) == 0 &&
                                   rest.find_first_not_of("0123456789", wanted_.size() + 1) == std::string::npos);
    }

    std::string wanted_;
    gd::Variant to_mesh_;
    std::map<int, MeshMerger> levels_;
    std::vector<gd::Variant> hulls_, meshes_;
    bool is_stripped_ = false;
};

} // namespace

SceneMesh read_scene_mesh(const gd::Variant &scene, const std::string &node, std::vector<gd::Variant> &buffers,
                          std::string &problem) {
    const gd::Variant root = scene.call("can_instantiate").to_bool() ? scene.call("instantiate") : gd::Variant();
    if (!root.object()) {
        problem = "has an empty scene as its mesh";
        return {};
    }
    // A scene's space is that of its root's parent, so that the root's own rotation and scale count.
    const gd::Variant stage = gd::instantiate("Node3D");
    stage.call("add_child", root);
    SceneReader reader(root, node);
    SceneMesh made = reader.finish(buffers);
    reader.pass_changes_to(scene);
    gd::destroy(stage);
    if (!made.drawn.object()) {
        problem = !reader.has_found_the_node() ? "has a scene without the node \"" + node + "\""
                  : reader.is_stripped()       ? "has a scene that the export stripped; set its file to Keep"
                                               : "has a scene without triangles";
    }
    return made;
}

gd::Vector3 origin_of_node(const gd::Variant &scene, const std::string &node) {
    if (node.empty() || !scene.is_a("PackedScene") || !scene.call("can_instantiate").to_bool()) {
        return {};
    }
    const gd::Variant stage = gd::instantiate("Node3D");
    stage.call("add_child", scene.call("instantiate"));
    const gd::Variant found = stage.call("find_child", gd::Variant(node).call("validate_node_name"), true, false);
    const gd::Vector3 origin = found.object() ? transform_in_scene(found).to_transform().origin : gd::Vector3{};
    gd::destroy(stage);
    return origin;
}

} // namespace splinelay::godot
