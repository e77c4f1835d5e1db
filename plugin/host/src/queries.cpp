#include "splinelay/host/queries.h"

#include "lend.h"

namespace splinelay::host {

std::vector<SplinelaySample> sample(const Layout &layout, const std::vector<double> &distances, Status &status) {
    std::vector<SplinelaySample> samples(distances.size());
    status.status = splinelay_layout_sample(layout.get(), distances.data(), count_of(distances), samples.data(),
                                            sizeof(SplinelaySample), &status);
    samples.resize(status.ok() ? samples.size() : 0);
    return samples;
}

std::vector<double> channel_values(const Layout &layout, const std::string &channel,
                                   const std::vector<double> &distances, Status &status) {
    std::vector<double> values(distances.size());
    uint32_t index = 0;
    status.status = splinelay_layout_channel_index(layout.get(), channel.c_str(), &index, &status);
    if (status.ok()) {
        status.status = splinelay_layout_channel_values(layout.get(), index, distances.data(), count_of(distances),
                                                        values.data(), &status);
    }
    values.resize(status.ok() ? values.size() : 0);
    return values;
}

std::vector<std::string> zones_at(const Layout &layout, const std::vector<std::string> &zones, double distance,
                                  Status &status) {
    uint32_t count = 0;
    status.status = splinelay_layout_zones_at(layout.get(), distance, nullptr, 0, &count, &status);
    if (!status.ok() || count == 0) {
        return {};
    }
    std::vector<uint32_t> holders(count);
    splinelay_layout_zones_at(layout.get(), distance, holders.data(), count_of(holders), &count, nullptr);

    std::vector<std::string> found;
    for (const std::string &zone : zones) {
        uint32_t index = 0;
        if (splinelay_layout_zone_index(layout.get(), zone.c_str(), &index, nullptr) == SPLINELAY_STATUS_OK &&
            std::binary_search(holders.begin(), holders.end(), index)) {
            found.push_back(zone);
        }
    }
    return found;
}

void follow(const Layout &layout, const std::vector<SplinelayVec3> &positions, double margin,
            std::vector<double> &distances, Status &status) {
    distances.resize(positions.size(), -1);
    status.status =
        splinelay_layout_follow(layout.get(), positions.data(), count_of(positions), margin, distances.data(), &status);
}

} // namespace splinelay::host
