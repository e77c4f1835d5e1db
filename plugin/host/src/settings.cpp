#include "splinelay/host/settings.h"

#include "bind.h"

namespace splinelay::host {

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

void Input::bind() {
    bind_each(lofts);
    bind_each(layers);
    bind_each(actor_rows);
    bind_each(zones);
    bind_each(channels);
    bind_each(overrides);
    if (clearing) {
        clearing->bind();
    }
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
        status.status = splinelay_spline_set_clearing(spline, clearing ? &*clearing : nullptr, &status);
    }
    if (status.ok()) {
        std::vector<const char *> names(optional_zones.size());
        std::transform(optional_zones.begin(), optional_zones.end(), names.begin(),
                       [](const std::string &name) { return name.c_str(); });
        status.status = splinelay_spline_set_optional_zones(spline, names.data(), count_of(names), &status);
    }
    return status;
}

} // namespace splinelay::host
