#include "splinelay/host/inheritance.h"

#include "lend.h"

namespace splinelay::host {

std::vector<std::vector<size_t>> inherit(const std::vector<InheritEntry> &entries, Status &status) {
    std::vector<Defaulted<SplinelayInheritEntry, splinelay_inherit_entry_init>> raw(entries.size());
    for (size_t i = 0; i < entries.size(); ++i) {
        raw[i].tier = entries[i].tier;
        raw[i].action = entries[i].action;
        raw[i].name = entries[i].name.c_str();
        raw[i].namesake = entries[i].namesake;
    }
    // A second call is needed only if entries mean several namesakes.
    std::vector<SplinelayInherited> parts;
    uint32_t count = count_of(raw);
    do {
        parts.resize(count);
        status.status =
            splinelay_inherit(raw.data(), count_of(raw), sizeof raw[0], parts.data(), count_of(parts), &count, &status);
    } while (status.ok() && count > parts.size());

    std::vector<std::vector<size_t>> items;
    for (size_t i = 0; status.ok() && i < count; ++i) {
        items.resize(parts[i].item + 1);
        items.back().push_back(parts[i].entry);
    }
    return items;
}

Land inherit_land(const Land &upper, const Land &lower) {
    Land land;
    land.follow_ground = upper.follow_ground ? upper.follow_ground : lower.follow_ground;
    land.terrain = upper.terrain ? upper.terrain : lower.terrain;
    land.road = upper.road ? upper.road : lower.road;
    return land;
}

std::vector<Step> inherit_steps(const std::vector<Step> &upper, const std::vector<Step> &lower) {
    return upper.empty() ? lower : upper;
}

std::vector<std::string> zone_names(const Input &style) {
    ZoneNames names;
    names.add(style.lofts);
    names.add(style.layers);
    names.add(style.actor_rows);
    names.add(style.clearing);
    names.add(style.land);
    return names.list();
}

} // namespace splinelay::host
