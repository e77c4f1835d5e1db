#include "splinelay/host/settings.h"

#include "bind.h"
#include "bound_steps.h"

#include <set>

namespace splinelay::host {

void Names::bind(const char *const *&names, uint32_t &count) {
    pointers_ = pointers_to(list);
    lend(pointers_, names, count);
}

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
    bind_each(fills);
    bind_each(zones);
    bind_each(channels);
    bind_each(overrides);
    if (clearing) {
        clearing->bind();
    }
    land.bind();
}

Status Input::send_to(SplinelaySpline *spline) {
    Status status;
    status.status = splinelay_spline_set_points(spline, points.data(), count_of(points), sizeof(Point), &status);
    return status.ok() ? send_style_to(spline) : status;
}

Status Input::send_style_to(SplinelaySpline *spline) {
    bind();
    Status status;
    const auto send = [&](auto setter, const auto &items) {
        if (status.ok()) {
            status.status = setter(spline, items.data(), count_of(items), sizeof items[0], &status);
        }
    };
    status.status = splinelay_spline_set_settings(spline, &settings, &status);
    if (status.ok()) {
        status.status = splinelay_spline_set_name(spline, name.c_str(), &status);
    }
    send(splinelay_spline_set_zones, zones);
    send(splinelay_spline_set_channels, channels);
    send(splinelay_spline_set_lofts, lofts);
    send(splinelay_spline_set_layers, layers);
    send(splinelay_spline_set_actor_rows, actor_rows);
    send(splinelay_spline_set_fills, fills);
    send(splinelay_spline_set_overrides, overrides);
    send(splinelay_spline_set_steps, BoundSteps(steps).list());
    if (status.ok()) {
        status.status = splinelay_spline_set_land(spline, &land, &status);
    }
    if (status.ok()) {
        status.status = splinelay_spline_set_clearing(spline, clearing ? &*clearing : nullptr, &status);
    }
    if (status.ok()) {
        const std::vector<const char *> names = pointers_to(optional_zones);
        status.status = splinelay_spline_set_optional_zones(spline, names.data(), count_of(names), &status);
    }
    return status;
}

bool Input::reads_terrain() const {
    const auto is_by_height = [](const Zone &zone) { return zone.has_above_ground != 0 || zone.has_below_ground != 0; };
    const auto is_drop = [](const Step &step) { return step.enabled && step.kind == "ground"; };
    return land.follow_ground || land.terrain || std::any_of(zones.begin(), zones.end(), is_by_height) ||
           std::any_of(steps.begin(), steps.end(), is_drop);
}

bool Input::meets_others() const {
    return land.road || start_on || end_on || !fills.empty();
}

std::vector<std::string> Input::paint_names() const {
    std::set<std::string> names;
    if (land.terrain) {
        for (const Paint &paint : land.terrain->paint) {
            names.insert(paint.name);
        }
    }
    return {names.begin(), names.end()};
}

std::vector<std::string> Input::indexed_zone_names() const {
    std::vector<std::string> names(zones.size());
    std::transform(zones.begin(), zones.end(), names.begin(), [](const Zone &zone) { return zone.name; });
    if (land.terrain) {
        names.insert(names.end(), std::begin(steep_zone_names), std::end(steep_zone_names));
    }
    if (land.road) {
        names.insert(names.end(), std::begin(approach_zone_names), std::end(approach_zone_names));
    }
    return names;
}

bool has_baked_piers(const Layer &layer) {
    return layer.ground && layer.ground->stretch != 0 && (layer.ground->keep_top > 0 || layer.ground->keep_bottom > 0);
}

} // namespace splinelay::host
