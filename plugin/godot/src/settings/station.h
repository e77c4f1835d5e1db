// A place on the path, as the settings of a range or of a channel's key.
#pragma once

#include "settings/kinds.h"

namespace splinelay::godot {

/// The C structs keep distances and percentages in one field. The inspector has one of each, with its unit.
struct StationSettings : SplinelayStation {
    StationSettings() : SplinelayStation{} {}
    explicit StationSettings(const SplinelayStation &station) : SplinelayStation(station) {
        if (kind == SPLINELAY_STATION_KIND_PERCENT) {
            std::swap(percent, value);
        }
    }

    double percent = 0;

    SplinelayStation resolved() const {
        SplinelayStation station = *this;
        station.value = kind == SPLINELAY_STATION_KIND_PERCENT ? percent : value;
        return station;
    }
};

inline Kind<uint32_t> station_choice(SchemaBase &schema) {
    return schema.choice("Station", {{"Distance", SPLINELAY_STATION_KIND_DISTANCE, "A distance from the start."},
                                     {"Percent", SPLINELAY_STATION_KIND_PERCENT, "A share of the path's length."},
                                     {"From End", SPLINELAY_STATION_KIND_FROM_END, "A distance back from the end."},
                                     {"Point", SPLINELAY_STATION_KIND_POINT,
                                      "A distance past a point. It stays when earlier points move."},
                                     {"Near", SPLINELAY_STATION_KIND_NEAR, "The nearest place to a position."}});
}

/// `station` is a FIELD, and `path` is what the tooltips call the path that it is on.
template <typename Settings, typename Field>
void add_station(Schema<Settings> &schema, const std::string &prefix, Field station, const std::string &path = "path") {
    const auto field = [station](auto member) {
        return [=](Settings & settings) -> auto & {
            return station(settings).*member;
        };
    };
    const std::string chooser = prefix + "_station";
    schema.add(chooser, station_choice(schema), field(&StationSettings::kind),
               "How this place on the " + path + " is given.");
    schema
        .add(prefix + "_distance", kind::signed_length(), field(&StationSettings::value),
             "The distance from the start, back from the end, or past the point.")
        .only_when({{is(chooser, SPLINELAY_STATION_KIND_DISTANCE)},
                    {is(chooser, SPLINELAY_STATION_KIND_FROM_END)},
                    {is(chooser, SPLINELAY_STATION_KIND_POINT)}});
    schema
        .add(prefix + "_percent", kind::percentage(), field(&StationSettings::percent),
             "The share of the " + path + "'s length, from its start.")
        .only_when({{is(chooser, SPLINELAY_STATION_KIND_PERCENT)}});
    schema
        .add(prefix + "_point", kind::whole_number(), field(&StationSettings::point),
             "The point's id, from [member Splinelay3D.point_ids]. If the point is deleted, this is off and gives a "
             "warning.")
        .only_when({{is(chooser, SPLINELAY_STATION_KIND_POINT)}});
    schema
        .add(prefix + "_position", kind::offset(), field(&StationSettings::position),
             "A position in the " + path + "'s own space. The nearest place on it is used.")
        .only_when({{is(chooser, SPLINELAY_STATION_KIND_NEAR)}});
}

} // namespace splinelay::godot
