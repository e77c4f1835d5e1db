#include "splinelay/host/settings.h"

#include "lend.h"

namespace splinelay::host {
namespace {

template <typename Item> const std::vector<Item> &linked(std::vector<Item> &items) {
    for (Item &item : items) {
        item.link();
    }
    return items;
}

} // namespace

void MaterialRange::link() {
    SplinelayMaterialRange &raw = *this;
    lend(materials, raw.materials, material_count);
    lend(ranges, raw.ranges, range_count, range_stride);
}

void SlotMaterial::link() {
    SplinelaySlotMaterial &raw = *this;
    raw.slot = slot.c_str();
    lend(ranges, raw.ranges, range_count, range_stride);
}

void Layer::link() {
    SplinelayLayer &raw = *this;
    raw.mesh = mesh.get();
    lend(materials, raw.materials, material_count);
    lend(hidden, raw.hidden, hidden_count, hidden_stride);
    lend(linked(material_ranges), raw.material_ranges, material_range_count, material_range_stride);
    lend(linked(slot_materials), raw.slot_materials, slot_material_count, slot_material_stride);
    raw.random = random ? &*random : nullptr;
    raw.name = name.c_str();
    raw.notes = notes.c_str();
}

void ActorRow::link() {
    SplinelayActorRow &raw = *this;
    lend(hidden, raw.hidden, hidden_count, hidden_stride);
    raw.name = name.c_str();
    raw.notes = notes.c_str();
}

Status Input::send_to(SplinelaySpline *spline) {
    Status status;
    const auto send = [&](auto setter, const auto &items) {
        if (status.ok()) {
            status.status = setter(spline, items.data(), count_of(items), sizeof items[0], &status);
        }
    };
    status.status = splinelay_spline_set_settings(spline, &settings, &status);
    send(splinelay_spline_set_points, points);
    send(splinelay_spline_set_layers, linked(layers));
    send(splinelay_spline_set_actor_rows, linked(actor_rows));
    return status;
}

std::vector<Chunk> bake_merged(const World &world, Input &input, Status &status) {
    const Spline spline = Spline::create(world, status);
    if (status.ok()) {
        status = input.send_to(spline.get());
    }
    const Layout layout = status.ok() ? spline.rebuild(nullptr, status) : Layout();
    const Geometry geometry =
        status.ok() ? Geometry::create(world, layout, SPLINELAY_CONTENTS_MERGED, {}, nullptr, status) : Geometry();

    std::vector<Chunk> chunks(geometry.chunk_count());
    std::vector<std::pair<uint32_t, Chunk *>> targets;
    for (uint32_t i = 0; i < chunks.size(); ++i) {
        chunks[i] = geometry.describe(i);
        targets.emplace_back(i, &chunks[i]);
    }
    if (status.ok()) {
        status = geometry.write(targets, nullptr);
    }
    if (!status.ok()) {
        chunks.clear();
    }
    return chunks;
}

} // namespace splinelay::host
