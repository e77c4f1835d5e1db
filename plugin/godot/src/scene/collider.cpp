#include "scene/collider.h"

#include <cmath>

namespace splinelay::godot {
namespace {

/// The physics engines invert each shape's transform, and report an error for one that is flat.
bool is_flat(const gd::Transform3D &transform) {
    constexpr float least_volume = 1e-12F;
    const auto &[a, b, c] = transform.rows;
    return std::abs(a.x * (b.y * c.z - b.z * c.y) - a.y * (b.x * c.z - b.z * c.x) + a.z * (b.x * c.y - b.y * c.x)) <
           least_volume;
}

} // namespace

Collider::Collider(SplinelayCollision collision, const NodeSettings &settings, Purpose purpose)
    : node_(gd::instantiate(collision == SPLINELAY_COLLISION_QUERY_ONLY ? "Area3D" : "StaticBody3D")),
      purpose_(purpose) {
    node_.call("set_collision_layer", settings.collision_layer);
    node_.call("set_collision_mask", settings.collision_mask);
    node_.call("set_ray_pickable", collision != SPLINELAY_COLLISION_PHYSICS_ONLY);
    if (collision != SPLINELAY_COLLISION_QUERY_ONLY) {
        node_.call("set_physics_material_override", settings.physics_material);
    }
}

void Collider::resize(size_t count, const gd::Variant &shape) {
    for (; shapes_.size() > count; shapes_.pop_back()) {
        if (purpose_ == Purpose::baked) {
            gd::destroy(shapes_.back());
        } else {
            node_.call("remove_shape_owner", shapes_.back());
        }
    }
    while (shapes_.size() < count) {
        if (purpose_ == Purpose::baked) {
            const gd::Variant &child = shapes_.emplace_back(gd::instantiate("CollisionShape3D"));
            child.call("set_name", "Shape" + std::to_string(shapes_.size()));
            child.call("set_shape", shape);
            node_.call("add_child", child);
        } else {
            node_.call("shape_owner_add_shape", shapes_.emplace_back(node_.call("create_shape_owner", node_)), shape);
        }
    }
}

void Collider::place(size_t index, const gd::Transform3D &transform) {
    const bool flat = is_flat(transform);
    const gd::Transform3D usable = flat ? gd::Transform3D{} : transform;
    if (purpose_ == Purpose::baked) {
        shapes_[index].call("set_transform", usable);
        shapes_[index].call("set_disabled", flat);
    } else {
        node_.call("shape_owner_set_transform", shapes_[index], usable);
        node_.call("shape_owner_set_disabled", shapes_[index], flat);
    }
}

void Collider::set_triangles(const gd::Variant &corners) {
    if (!triangles_.object()) {
        triangles_ = gd::instantiate("ConcavePolygonShape3D");
    }
    triangles_.call("set_faces", corners);
    resize(1, triangles_);
}

} // namespace splinelay::godot
