#include "scene/collider.h"

#include <cmath>

namespace splinelay::godot {
namespace {

/// Removing a shape, and with Jolt moving one, costs a pass over all the shapes of its body.
constexpr size_t shapes_per_body = 16;

/// The physics engines invert each shape's transform, and report an error for one that is flat.
bool is_flat(const gd::Transform3D &transform) {
    constexpr float least_volume = 1e-12F;
    const auto &[a, b, c] = transform.rows;
    return std::abs(a.x * (b.y * c.z - b.z * c.y) - a.y * (b.x * c.z - b.z * c.x) + a.z * (b.x * c.y - b.y * c.x)) <
           least_volume;
}

} // namespace

Collider::Collider(SplinelayCollision collision, NodeSettings settings, Purpose purpose)
    : collision_(collision), settings_(std::move(settings)), purpose_(purpose) {
    add_body();
}

void Collider::add_body() {
    const bool is_area = collision_ == SPLINELAY_COLLISION_QUERY_ONLY;
    const gd::Variant body = gd::instantiate(is_area ? "Area3D" : "StaticBody3D");
    body.call("set_collision_layer", settings_.collision_layer);
    body.call("set_collision_mask", settings_.collision_mask);
    body.call("set_ray_pickable", collision_ != SPLINELAY_COLLISION_PHYSICS_ONLY);
    if (!is_area) {
        body.call("set_physics_material_override", settings_.physics_material);
    }
    if (!bodies_.empty()) {
        body.call("set_name", "Body" + std::to_string(bodies_.size() + 1));
        node().call("add_child", body);
    }
    bodies_.push_back(body);
}

void Collider::truncate(size_t count) {
    while (bodies_.size() > 1 && (bodies_.size() - 1) * shapes_per_body >= count) {
        gd::destroy(bodies_.back());
        bodies_.pop_back();
        shapes_.resize(bodies_.size() * shapes_per_body);
    }
    for (; shapes_.size() > count; shapes_.pop_back()) {
        if (purpose_ == Purpose::baked) {
            gd::destroy(shapes_.back());
        } else {
            bodies_.back().call("remove_shape_owner", shapes_.back());
        }
    }
}

void Collider::set_shape(const gd::Variant &shape) {
    if (std::exchange(shape_, shape).object_id() != shape.object_id()) {
        for (size_t index = 0; index < shapes_.size(); ++index) {
            fill(index);
        }
    }
}

void Collider::fill(size_t index) const {
    const gd::Variant &body = bodies_[index / shapes_per_body];
    if (purpose_ == Purpose::baked) {
        shapes_[index].call("set_shape", shape_);
        return;
    }
    body.call("shape_owner_clear_shapes", shapes_[index]);
    if (shape_.object()) {
        body.call("shape_owner_add_shape", shapes_[index], shape_);
    }
}

void Collider::place(size_t index, const gd::Transform3D &transform) {
    if (index == bodies_.size() * shapes_per_body) {
        add_body();
    }
    const gd::Variant &body = bodies_[index / shapes_per_body];
    const bool baked = purpose_ == Purpose::baked;
    const bool is_new = index == shapes_.size();
    if (is_new) {
        shapes_.push_back(baked ? gd::instantiate("CollisionShape3D") : body.call("create_shape_owner", body));
    }
    const gd::Variant &holder = shapes_[index];
    const bool flat = is_flat(transform);
    const gd::Transform3D usable = flat ? gd::Transform3D{} : transform;
    if (baked) {
        holder.call("set_transform", usable);
        holder.call("set_disabled", flat);
    } else {
        body.call("shape_owner_set_transform", holder, usable);
        body.call("shape_owner_set_disabled", holder, flat);
    }
    // The shape comes last, so that the physics engine first sees it in its place.
    if (is_new) {
        fill(index);
    }
    if (is_new && baked) {
        holder.call("set_name", "Shape" + std::to_string(index + 1));
        body.call("add_child", holder);
    }
}

void Collider::set_triangles(const gd::Variant &corners) {
    if (!shape_.object()) {
        shape_ = gd::instantiate("ConcavePolygonShape3D");
    }
    shape_.call("set_faces", corners);
    place(0, {});
}

} // namespace splinelay::godot
