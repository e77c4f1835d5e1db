#include "splinelay/host/settings.h"

#include "lend.h"

namespace splinelay::host {
namespace {

template <typename Item> const std::vector<Item> &bound(std::vector<Item> &items) {
    for (Item &item : items) {
        item.bind();
    }
    return items;
}

template <typename Item> const Item *bound(std::optional<Item> &item) {
    if (!item) {
        return nullptr;
    }
    item->bind();
    return &*item;
}

template <typename Item> const Item *or_null(const std::optional<Item> &item) {
    return item ? &*item : nullptr;
}

// What layers, lofts and actor rows name alike.
template <typename Owner, typename Raw> void bind_placing(Owner &owner, Raw &raw) {
    lend(owner.hidden, raw.hidden, raw.hidden_count, raw.hidden_stride);
    lend(bound(owner.drives), raw.drives, raw.drive_count, raw.drive_stride);
    raw.zones = owner.zones.bind();
    raw.ground = or_null(owner.ground);
    raw.name = owner.name.c_str();
    raw.notes = owner.notes.c_str();
}

} // namespace

const SplinelayZoneFilter *ZoneFilter::bind() {
    names_.clear();
    for (const std::vector<std::string> *list : {&only, &except}) {
        for (const std::string &name : *list) {
            names_.push_back(name.c_str());
        }
    }
    SplinelayZoneFilter &raw = *this;
    raw.only = names_.data();
    raw.except = names_.data() + only.size();
    only_count = count_of(only);
    except_count = count_of(except);
    return names_.empty() ? nullptr : this;
}

void Zone::bind() {
    SplinelayZone &raw = *this;
    raw.name = name.c_str();
    lend(ranges, raw.ranges, range_count, range_stride);
}

void Channel::bind() {
    SplinelayChannel &raw = *this;
    raw.name = name.c_str();
    lend(keys, raw.keys, key_count);
}

void Drive::bind() {
    SplinelayDrive::channel = channel.c_str();
}

void CustomValue::bind() {
    SplinelayCustomValue::channel = channel.c_str();
}

void Clearing::bind() {
    SplinelayClearing::zones = zones.bind();
}

void Override::bind() {
    SplinelayOverride &raw = *this;
    raw.mesh = mesh.get();
    lend(materials, raw.materials, material_count);
}

void Piece::bind() {
    SplinelayPiece &raw = *this;
    raw.mesh = mesh.get();
    raw.random = or_null(random);
}

void Link::bind() {
    SplinelayLink::between = between.c_str();
}

void MaterialRange::bind() {
    SplinelayMaterialRange &raw = *this;
    lend(materials, raw.materials, material_count);
    lend(ranges, raw.ranges, range_count, range_stride);
    raw.zones = zones.bind();
}

void SlotMaterial::bind() {
    SplinelaySlotMaterial &raw = *this;
    raw.slot = slot.c_str();
    lend(ranges, raw.ranges, range_count, range_stride);
    raw.zones = zones.bind();
}

void Layer::bind() {
    SplinelayLayer &raw = *this;
    bind_placing(*this, raw);
    raw.mesh = mesh.get();
    lend(bound(pieces), raw.pieces, piece_count, piece_stride);
    raw.sequence = sequence.c_str();
    lend(materials, raw.materials, material_count);
    lend(bound(material_ranges), raw.material_ranges, material_range_count, material_range_stride);
    lend(bound(slot_materials), raw.slot_materials, slot_material_count, slot_material_stride);
    lend(bound(custom_data), raw.custom_data, custom_data_count, custom_data_stride);
    raw.random = or_null(random);
    raw.link = bound(link);
}

void ActorRow::bind() {
    SplinelayActorRow &raw = *this;
    bind_placing(*this, raw);
}

void ProfilePoint::bind() {
    SplinelayProfilePoint &raw = *this;
    lend(bound(drives), raw.drives, drive_count, drive_stride);
    raw.group = group.c_str();
    raw.edge_group = edge_group ? edge_group->c_str() : nullptr;
}

void ProfileGroup::bind() {
    SplinelayProfileGroup::name = name.c_str();
}

void Loft::bind() {
    SplinelayLoft &raw = *this;
    bind_placing(*this, raw);
    lend(bound(profile), raw.profile, profile_count, profile_stride);
    lend(bound(groups), raw.groups, group_count, group_stride);
    lend(bound(material_ranges), raw.material_ranges, material_range_count, material_range_stride);
    lend(bound(slot_materials), raw.slot_materials, slot_material_count, slot_material_stride);
    raw.opacity_channel = opacity_channel.empty() ? nullptr : opacity_channel.c_str();
}

void Input::bind() {
    bound(lofts);
    bound(layers);
    bound(actor_rows);
    bound(zones);
    bound(channels);
    bound(overrides);
    bound(clearing);
}

Status Input::send_to(SplinelaySpline *spline) {
    bind();
    Status status;
    const auto send = [&](auto setter, const auto &items) {
        if (status.ok()) {
            status.status = setter(spline, items.data(), count_of(items), sizeof items[0], &status);
        }
    };
    status.status = splinelay_spline_set_settings(spline, &settings, &status);
    send(splinelay_spline_set_points, points);
    send(splinelay_spline_set_zones, zones);
    send(splinelay_spline_set_channels, channels);
    send(splinelay_spline_set_lofts, lofts);
    send(splinelay_spline_set_layers, layers);
    send(splinelay_spline_set_actor_rows, actor_rows);
    send(splinelay_spline_set_overrides, overrides);
    if (status.ok()) {
        status.status = splinelay_spline_set_clearing(spline, or_null(clearing), &status);
    }
    return status;
}

} // namespace splinelay::host
