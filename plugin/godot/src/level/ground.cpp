#include "level/ground.h"

#include "assets.h"
#include "convert.h"
#include "gd/class.h"
#include "gd/packed.h"
#include "scene/pending_shapes.h"
#include "world.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

constexpr const char *terrain_setting = "splinelay/ground/terrain_layers";
constexpr const char *props_setting = "splinelay/ground/prop_layers";
/// How many bodies that are not ground one ray may have to pass.
constexpr int most_retries = 256;

bool is_generated(const gd::Variant &node) {
    for (gd::Variant at = node; at.is_a("Node"); at = at.call("get_parent")) {
        if (at.call("has_meta", generated_meta).to_bool()) {
            return true;
        }
    }
    return false;
}

/// A terrain add-on may make its bodies on the server, so a collider can be any object, or none.
bool is_ground(const gd::Variant &collider) {
    const bool moves = collider.is_a("SoftBody3D") || collider.is_a("AnimatableBody3D") ||
                       (collider.is_a("CollisionObject3D") && !collider.is_a("StaticBody3D"));
    return !moves && !is_generated(collider);
}

enum class Verdict : uint8_t { passed, ground, unsurveyed_ground };

Verdict verdict_on(const gd::Variant &collider) {
    const bool is_known = collider.is_a("StaticBody3D") || collider.is_a("CSGShape3D") || collider.is_a("GridMap");
    return !is_ground(collider) ? Verdict::passed : is_known ? Verdict::ground : Verdict::unsurveyed_ground;
}

int64_t physics_layers(const host::Rays &rays) {
    const auto layers_of = [&](SplinelayGroundOn surface, const char *setting) {
        return (rays.on & surface) != 0 ? gd::singleton("ProjectSettings").call("get_setting", setting).to_int() : 0;
    };
    return rays.mask != 0 ? rays.mask
                          : layers_of(SPLINELAY_GROUND_ON_TERRAIN, terrain_setting) |
                                layers_of(SPLINELAY_GROUND_ON_PROPS, props_setting);
}

/// In the shape's own space; nothing for one that has no end.
std::optional<gd::Aabb> box_around(const gd::Variant &shape) {
    const auto centred = [](const gd::Vector3 &size) {
        return gd::Aabb{{-size.x / 2, -size.y / 2, -size.z / 2}, size};
    };
    const auto number = [&](const char *property) {
        return static_cast<float>(gd::Variant::construct(gd::Type::real, {shape.get(property)}).to_real());
    };
    if (shape.is_a("BoxShape3D")) {
        return centred(shape.get("size").to_vector3());
    }
    if (shape.is_a("HeightMapShape3D")) {
        gd::Aabb box = centred({number("map_width"), 0, number("map_depth")});
        box.position.y = static_cast<float>(shape.call("get_min_height").to_real());
        box.size.y = static_cast<float>(shape.call("get_max_height").to_real()) - box.position.y;
        return box;
    }
    if (shape.is_a("SphereShape3D") || shape.is_a("CapsuleShape3D") || shape.is_a("CylinderShape3D")) {
        const float width = 2 * number("radius");
        return centred({width, shape.is_a("SphereShape3D") ? width : number("height"), width});
    }
    const gd::Packed<gd::Vector3> corners(shape.get(shape.is_a("ConcavePolygonShape3D") ? "data" : "points"));
    if (corners.empty()) {
        return std::nullopt;
    }
    gd::Vector3 low = corners[0], high = low;
    for (const gd::Vector3 &corner : corners) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y), std::min(low.z, corner.z)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y), std::max(high.z, corner.z)};
    }
    return gd::Aabb{low, {high.x - low.x, high.y - low.y, high.z - low.z}};
}

} // namespace

void add_ground_settings() {
    add_project_setting(terrain_setting, 1, gd::Hint::physics_layers);
    add_project_setting(props_setting, 2, gd::Hint::physics_layers);
}

int64_t terrain_layers() {
    return gd::singleton("ProjectSettings").call("get_setting", terrain_setting).to_int();
}

bool physics_has_own_thread() {
    return gd::singleton("ProjectSettings").call("get_setting", "physics/3d/run_on_separate_thread").to_bool();
}

void trace_ground(const gd::Variant &world_3d, const host::Rays &rays, const gd::Variant &terrain,
                  std::optional<SplinelayBounds> &unsurveyed) {
    flush_pending_shapes();
    const gd::Variant space = world_3d.call("get_direct_space_state");
    const gd::Variant query = gd::instantiate("PhysicsRayQueryParameters3D");
    query.call("set_collision_mask", physics_layers(rays));
    const gd::Variant collider = "collider", rid = "rid", position = "position", normal = "normal";
    const gd::Variant passed = gd::Variant::construct(gd::Type::array);
    std::unordered_map<uint64_t, Verdict> verdicts;
    if (terrain.object()) {
        verdicts[terrain.object_id()] = Verdict::passed;
    }
    const auto judge = [&](const gd::Variant &object) {
        const auto [verdict, is_new] = verdicts.try_emplace(object.object_id());
        return verdict->second = is_new ? verdict_on(object) : verdict->second;
    };

    for (uint32_t index = 0; index < rays.count && space.object(); ++index) {
        const auto &[origin, length] = rays.rays[index];
        query.call("set_from", narrow(origin));
        query.call("set_to", narrow(SplinelayVec3{origin.x, origin.y - length, origin.z}));
        for (int retries = 0; length > 0 && retries < most_retries; ++retries) {
            const gd::Variant hit = space.call("intersect_ray", query);
            if (!hit.to_bool()) {
                break;
            }
            if (const Verdict verdict = judge(hit.get(collider)); verdict != Verdict::passed) {
                if (verdict == Verdict::unsurveyed_ground) {
                    unsurveyed = including(including(unsurveyed.value_or(SplinelayBounds{origin, origin}), origin),
                                           widen(hit.get(position).to_vector3()));
                }
                const double distance = std::clamp(origin.y - hit.get(position).to_vector3().y, 0.0, length);
                rays.hits[index] = {SPLINELAY_TRACE_RESULT_HIT, 0, distance, widen(hit.get(normal).to_vector3())};
                break;
            }
            // The list is kept short, because Godot copies it each time that it is set.
            if (retries == 0 && passed.call("size").to_int() >= most_retries) {
                passed.call("clear");
            }
            passed.call("push_back", hit.get(rid));
            query.call("set_exclude", passed);
        }
    }
}

bool shapes_the_ground(const gd::Variant &node) {
    if (node.is_a("CollisionShape3D") || node.is_a("CollisionPolygon3D")) {
        return is_ground(node.call("get_parent"));
    }
    return (node.is_a("CSGShape3D") || node.is_a("GridMap") || node.is_a("SplinelayPatches3D")) && !is_generated(node);
}

std::optional<SplinelayBounds> ground_bounds(const gd::Variant &node) {
    const gd::Variant body = node.call("get_parent");
    if (node.is_a("CSGShape3D") && body.is_a("Node3D") && !body.is_a("CSGShape3D")) {
        const gd::Variant to_world = gd::multiply(body.call("get_global_transform"), node.call("get_transform"));
        return widen(gd::multiply(to_world, node.call("get_aabb")).to_aabb());
    }
    const gd::Variant shape = node.is_a("CollisionShape3D") ? node.call("get_shape") : gd::Variant();
    const std::optional<gd::Aabb> box = shape.object() && body.is_a("Node3D") ? box_around(shape) : std::nullopt;
    if (!box) {
        return std::nullopt;
    }
    // A node that is leaving the tree has lost its own global transform, but its parent has not yet.
    const gd::Variant to_world = gd::multiply(body.call("get_global_transform"), node.call("get_transform"));
    return widen(gd::multiply(to_world, *box).to_aabb());
}

} // namespace splinelay::godot
