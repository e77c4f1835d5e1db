#include "level/level_bake.h"

#include "scene/cell_batcher.h"
#include "spline_node.h"

namespace splinelay::godot {
namespace {

/// Hands the visuals of one spline's bake to the batcher, and leaves its bodies and actors.
bool take_visuals(const gd::Variant &baked, CellBatcher &batcher) {
    for (const gd::Variant &child : baked.call("get_children").items()) {
        if (child.call("has_meta", seed_meta).to_bool()) {
            continue;
        }
        gd::Variant to_world = gd::multiply(baked.call("get_transform"), child.call("get_transform"));
        gd::Variant visual = child;
        if (child.is_a("CollisionObject3D")) {
            visual = child.call("get_node", "Mesh");
            to_world = gd::multiply(to_world, visual.call("get_transform"));
        }
        if (visual.call("is_visible").to_bool() && !batcher.add(visual, to_world.to_transform())) {
            return false;
        }
        gd::destroy(visual);
    }
    return true;
}

gd::Variant bake_level(const gd::Variant &splines, bool for_lightmaps) {
    gd::Variant root = gd::instantiate("Node3D");
    root.call("set_name", "BakedSplines");
    root.call("set_display_folded", true);
    // The splines may stay, and must not then stand on their own bake.
    root.call("set_meta", generated_meta, true);
    CellBatcher batcher(for_lightmaps);
    for (const gd::Variant &spline : splines.items()) {
        SplineNode *node = SplineNode::from(spline);
        if (!node || !gd::is_in_tree(spline)) {
            gd::print_warning("SplinelayLevel.bake takes only Splinelay3D nodes that are in the tree.");
            gd::destroy(root);
            return {};
        }
        const gd::Variant baked = node->bake(Baking::nodes);
        if (baked.object()) {
            baked.call("set_transform", node->path_transform());
            root.call("add_child", baked, true);
        }
        if (!baked.object() || !take_visuals(baked, batcher)) {
            gd::destroy(root);
            return {};
        }
        for (const gd::Variant &part : baked.call("find_children", "*", "", true, false).items()) {
            if (part.call("get_owner") == baked) {
                part.call("set_owner", root);
            }
        }
        if (baked.call("get_child_count").to_int() == 0) {
            gd::destroy(baked);
        }
    }
    batcher.add_nodes_to(root);
    own_descendants(root);
    return root;
}

} // namespace

gd::Method bake_level_method() {
    return {
        "bake",
        {{"splines", gd::Type::array}, {"for_lightmaps", gd::Type::boolean}},
        gd::ValueType::node("Node3D"),
        "Bakes some [Splinelay3D] nodes together, in the space of the world. What they draw in one cell of 100 m "
        "shares its nodes. With [param for_lightmaps], rigid pieces become triangles too, and each mesh gets a "
        "lightmap's UVs. The root owns the rest, and is yours to add or free. Returns [code]null[/code], with a "
        "warning, if one cannot be baked. Afterwards turn their [member Splinelay3D.makes_nodes] off.",
        [](gd::Instance *, const std::vector<gd::Variant> &given) { return bake_level(given[0], given[1].to_bool()); },
        true};
}

} // namespace splinelay::godot
