// SplinelayRange: a stretch of the path, from one station to another or for a length.
#include "settings/settings.h"

namespace splinelay::godot {
namespace {

/// The C structs keep distances and percentages in one field. The inspector has one of each, with its unit.
struct StationSettings : SplinelayStation {
    StationSettings() : SplinelayStation{} {}

    double percent = 0;

    SplinelayStation resolved() const {
        SplinelayStation station = *this;
        station.value = kind == SPLINELAY_STATION_PERCENT ? percent : value;
        return station;
    }
};

struct RangeSettings {
    host::Range range;
    StationSettings begin, to;
    double percent = 10;

    explicit operator host::Range() const {
        host::Range resolved = range;
        resolved.begin = begin.resolved();
        resolved.to = to.resolved();
        resolved.length = range.end == SPLINELAY_RANGE_PERCENT ? percent : range.length;
        return resolved;
    }
};

Kind<double> percentage() {
    return kind::number("0,100,0.01,suffix:%");
}

void add_station(Schema<RangeSettings> &schema, const std::string &prefix, const Kind<uint32_t> &station_kind,
                 StationSettings RangeSettings::*station) {
    const auto field = [station](auto member) {
        return [=](RangeSettings & settings) -> auto & {
            return settings.*station.*member;
        };
    };
    const std::string chooser = prefix + "_station";
    schema.add(chooser, station_kind, field(&StationSettings::kind), "How this place on the path is given.");
    schema
        .add(prefix + "_distance", kind::signed_length(), field(&StationSettings::value),
             "The distance from the start, back from the end, or past the point.")
        .only_when(chooser, {SPLINELAY_STATION_DISTANCE, SPLINELAY_STATION_FROM_END, SPLINELAY_STATION_POINT});
    schema
        .add(prefix + "_percent", percentage(), field(&StationSettings::percent),
             "The share of the path's length, from its start.")
        .only_when(chooser, {SPLINELAY_STATION_PERCENT});
    schema
        .add(prefix + "_point", kind::whole_number(), field(&StationSettings::point),
             "The point's id, from [member Splinelay3D.point_ids]. If the point is deleted, the range is off and gives "
             "a warning.")
        .only_when(chooser, {SPLINELAY_STATION_POINT});
    schema
        .add(prefix + "_position", kind::offset(), field(&StationSettings::position),
             "A position in the [Path3D]'s own space. The nearest place on the path is used.")
        .only_when(chooser, {SPLINELAY_STATION_NEAR});
}

} // namespace

Kind<std::vector<host::Range>> ranges() {
    return kind::list<RangeSettings, host::Range>("SplinelayRange");
}

gd::Class describe_range() {
    Schema<RangeSettings> schema("SplinelayRange", "A stretch of a path.",
                                 "Says where pieces are hidden or take other materials. Both ends are inside.");
    const auto station = schema.choice(
        "Station", {{"Distance", SPLINELAY_STATION_DISTANCE, "A distance from the start."},
                    {"Percent", SPLINELAY_STATION_PERCENT, "A share of the path's length."},
                    {"From End", SPLINELAY_STATION_FROM_END, "A distance back from the end."},
                    {"Point", SPLINELAY_STATION_POINT, "A distance past a point. It stays when earlier points move."},
                    {"Near", SPLINELAY_STATION_NEAR, "The nearest place to a position."}});
    const auto end = schema.choice(
        "End", {{"Length", SPLINELAY_RANGE_LENGTH, "After a distance."},
                {"Percent", SPLINELAY_RANGE_PERCENT, "After a share of the path's length."},
                {"Station", SPLINELAY_RANGE_TO, "At a second place. On a closed path the range may cross the seam."}});

    add_station(schema, "begin", station, &RangeSettings::begin);
    schema.add("end", end, FIELD(range.end), "Where the range ends.");
    schema.add("length", kind::length(), FIELD(range.length), "The range's length. Zero turns it off.")
        .only_when("end", {SPLINELAY_RANGE_LENGTH});
    schema.add("length_percent", percentage(), FIELD(percent), "The range's share of the path. Zero turns it off.")
        .only_when("end", {SPLINELAY_RANGE_PERCENT});
    const size_t first_of_station = schema.description.properties.size();
    add_station(schema, "to", station, &RangeSettings::to);
    for (size_t index = first_of_station; index < schema.description.properties.size(); ++index) {
        schema.show_only_when(index, "end", {SPLINELAY_RANGE_TO});
    }
    return schema.description;
}

} // namespace splinelay::godot
