// SplinelayRange: a stretch of the path, from one station to another or for a length.
#include "settings/settings.h"
#include "settings/station.h"

namespace splinelay::godot {
namespace {

struct RangeSettings {
    host::Range range;
    StationSettings begin, to;
    double percent = 10;

    static RangeSettings of(const host::Range &range) {
        RangeSettings settings{range, StationSettings(range.begin), StationSettings(range.to)};
        if (range.end_kind == SPLINELAY_RANGE_END_PERCENT) {
            settings.percent = std::exchange(settings.range.length, host::Range().length);
        }
        return settings;
    }

    explicit operator host::Range() const {
        host::Range resolved = range;
        resolved.begin = begin.resolved();
        resolved.to = to.resolved();
        resolved.length = range.end_kind == SPLINELAY_RANGE_END_PERCENT ? percent : range.length;
        return resolved;
    }
};

} // namespace

Kind<std::vector<host::Range>> ranges() {
    return kind::list<RangeSettings, host::Range>("SplinelayRange");
}

std::optional<host::Range> read_range(const gd::Variant &resource) {
    Assets unused;
    const auto settings =
        resource.is_a("SplinelayRange") ? Schema<RangeSettings>::read(resource, unused) : std::nullopt;
    return settings ? std::optional(host::Range(*settings)) : std::nullopt;
}

gd::Class describe_range() {
    Schema<RangeSettings> schema(
        "SplinelayRange", "A stretch of a path.",
        "Says where a zone lies, or where pieces are hidden or take other materials. Both ends are inside.");
    const auto end = schema.choice(
        "End", {{"Length", SPLINELAY_RANGE_END_LENGTH, "After a distance."},
                {"Percent", SPLINELAY_RANGE_END_PERCENT, "After a share of the path's length."},
                {"To", SPLINELAY_RANGE_END_TO, "At a second place. On a closed path the range may cross the seam."}});

    add_station(schema, "begin", FIELD(begin));
    schema.add("end_kind", end, FIELD(range.end_kind), "How the end of the range is given.");
    schema.add("length", kind::length(), FIELD(range.length), "The range's length. Zero turns it off.")
        .only_when({{is("end_kind", SPLINELAY_RANGE_END_LENGTH)}});
    schema
        .add("length_percent", kind::percentage(), FIELD(percent), "The range's share of the path. Zero turns it off.")
        .only_when({{is("end_kind", SPLINELAY_RANGE_END_PERCENT)}});
    const size_t first_of_station = schema.description.properties.size();
    add_station(schema, "to", FIELD(to));
    for (size_t index = first_of_station; index < schema.description.properties.size(); ++index) {
        schema.show_only_when(index, {{is("end_kind", SPLINELAY_RANGE_END_TO)}});
    }
    return schema.description;
}

} // namespace splinelay::godot
