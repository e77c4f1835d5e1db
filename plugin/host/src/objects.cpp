#include "splinelay/host/objects.h"

#include "lend.h"

namespace splinelay::host {

World World::create(const WorldDef &def, Status &status) {
    SplinelayWorld *raw = nullptr;
    status.status = splinelay_world_create(&def, &raw, &status);
    World world(raw);
    world.def_ = def;
    return world;
}

Mesh Mesh::create(const World &world, const MeshDef &def, Status &status) {
    std::vector<Defaulted<SplinelaySlot, splinelay_slot_init>> slots(def.slots.size());
    for (size_t i = 0; i < slots.size(); ++i) {
        slots[i].name = def.slots[i].name.c_str();
        slots[i].material = def.slots[i].material;
    }
    std::vector<SplinelayMeshHull> hulls(def.hulls.begin(), def.hulls.end());
    for (size_t i = 0; i < hulls.size(); ++i) {
        hulls[i].name = def.hulls[i].name.c_str();
    }
    SplinelayMeshDef raw = static_cast<const SplinelayMeshDef &>(def);
    lend(slots, raw.slots, raw.slot_count, raw.slot_stride);
    lend(def.parts, raw.parts, raw.part_count, raw.part_stride);
    lend(hulls, raw.hulls, raw.hull_count, raw.hull_stride);
    raw.bounds = def.bounds ? &*def.bounds : nullptr;

    SplinelayMesh *mesh = nullptr;
    status.status = splinelay_mesh_create(world.get(), &raw, &mesh, &status);
    Mesh result(mesh);
    result.handle_ = def.handle;
    result.form_ = mesh != nullptr && def.parts.empty() ? MeshForm::bounds_only : MeshForm::with_parts;
    return result;
}

SplinelayTransform Mesh::to_piece() const {
    SplinelayTransform transform{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    SplinelayBounds bounds{};
    splinelay_mesh_to_piece(get(), &transform, &bounds, nullptr);
    return transform;
}

Hulls Mesh::hulls(SplinelayCollider collider, const HullsDef &def, Status &status) const {
    SplinelayHulls *raw = nullptr;
    status.status = splinelay_mesh_hulls(get(), collider, &def, &raw, &status);
    return Hulls(raw);
}

std::vector<Warning> Mesh::warnings() const {
    return warnings_of(get(), splinelay_mesh_warning_count, splinelay_mesh_warning);
}

std::vector<SplinelayHull> Hulls::list() const {
    std::vector<SplinelayHull> result(splinelay_hulls_count(get()));
    for (uint32_t i = 0; i < result.size(); ++i) {
        splinelay_hulls_hull(get(), i, &result[i], sizeof(SplinelayHull), nullptr);
    }
    return result;
}

std::optional<SplinelayTransform> Layout::transform_at(double distance) const {
    SplinelayTransform transform{};
    if (splinelay_layout_transform_at(get(), distance, &transform, nullptr) != SPLINELAY_STATUS_OK) {
        return std::nullopt;
    }
    return transform;
}

std::optional<double> Layout::nearest_distance(const SplinelayVec3 &position) const {
    double distance = 0;
    if (splinelay_layout_nearest_distance(get(), &position, &distance, nullptr) != SPLINELAY_STATUS_OK) {
        return std::nullopt;
    }
    return distance;
}

std::optional<double> Layout::station_distance(const SplinelayStation &station) const {
    double distance = 0;
    if (splinelay_layout_station_distance(get(), &station, &distance, nullptr) != SPLINELAY_STATUS_OK) {
        return std::nullopt;
    }
    return distance;
}

std::vector<SplinelayGroup> Layout::groups() const {
    std::vector<SplinelayGroup> result(splinelay_layout_group_count(get()));
    for (uint32_t i = 0; i < result.size(); ++i) {
        splinelay_layout_group(get(), i, &result[i], sizeof(SplinelayGroup), nullptr);
    }
    return result;
}

std::vector<SplinelayRun> Layout::runs(uint32_t group_index) const {
    SplinelayGroup group{};
    splinelay_layout_group(get(), group_index, &group, sizeof group, nullptr);
    std::vector<SplinelayRun> result(group.run_count);
    for (uint32_t i = 0; i < result.size(); ++i) {
        splinelay_layout_run(get(), group_index, i, &result[i], sizeof(SplinelayRun), nullptr);
    }
    return result;
}

std::vector<SplinelayZonePart> Layout::zone_parts() const {
    std::vector<SplinelayZonePart> result(splinelay_layout_zone_part_count(get()));
    for (uint32_t i = 0; i < result.size(); ++i) {
        splinelay_layout_zone_part(get(), i, &result[i], sizeof(SplinelayZonePart), nullptr);
    }
    return result;
}

std::vector<Warning> Layout::warnings() const {
    return warnings_of(get(), splinelay_layout_warning_count, splinelay_layout_warning);
}

Spline Spline::create(const World &world, Status &status) {
    SplinelaySpline *spline = nullptr;
    status.status = splinelay_spline_create(world.get(), &spline, &status);
    return Spline(spline);
}

Layout Spline::rebuild(const SplinelayCancel *cancel, Status &status) const {
    SplinelayLayout *layout = nullptr;
    status.status = splinelay_spline_rebuild(get(), cancel, &layout, &status);
    return Layout(layout);
}

} // namespace splinelay::host
