// What a path says about its own stretches: zones, channels and the drives that read them, and its clearing.
#include "convert.h"
#include "settings/shared.h"
#include "settings/station.h"

namespace splinelay::godot {
namespace {

struct KeySettings {
    StationSettings at;
    double value = 0;

    static KeySettings of(const SplinelayChannelKey &key) { return {StationSettings(key.at), key.value}; }
    explicit operator SplinelayChannelKey() const { return {at.resolved(), value}; }
};

/// How many of the library's units make one of the inspector's.
double unit_of(const host::Drive &drive) {
    const bool moves = drive.target == SPLINELAY_DRIVE_TARGET_OFFSET_X ||
                       drive.target == SPLINELAY_DRIVE_TARGET_OFFSET_Y ||
                       drive.target == SPLINELAY_DRIVE_TARGET_OFFSET_Z;
    return moves ? centimetres_per_metre : 1;
}

struct DriveSettings {
    host::Drive drive;

    static DriveSettings of(const host::Drive &drive) {
        DriveSettings settings{drive};
        settings.drive.factor /= unit_of(drive);
        settings.drive.plus /= unit_of(drive);
        return settings;
    }

    explicit operator host::Drive() const {
        host::Drive resolved = drive;
        resolved.factor *= unit_of(drive);
        resolved.plus *= unit_of(drive);
        return resolved;
    }
};

Kind<double> slope() {
    return kind::number("0,90,0.1,degrees");
}

} // namespace

Kind<std::vector<host::Drive>> drives() {
    return kind::list<DriveSettings, host::Drive>("SplinelayDrive");
}

gd::Class describe_zone() {
    Schema<host::Zone> schema("SplinelayZone", "Named stretches of a path: a tunnel, a gate, the tight bends.",
                              "It is its ranges, and wherever all that is set of its rule holds. Layers name it in "
                              "[member SplinelayLayer.only_zones] or [member SplinelayLayer.except_zones], and fit "
                              "their pieces to each stretch that is left.");
    const auto turn = schema.choice("Turn", {{"Either", SPLINELAY_TURN_EITHER, "Not set."},
                                             {"Left", SPLINELAY_TURN_LEFT, "Bends to the left."},
                                             {"Right", SPLINELAY_TURN_RIGHT, "Bends to the right."}});
    schema.add("label", kind::text(), FIELD(name), "The zone's name.");
    schema.add("ranges", ranges(), FIELD(ranges), "Where it lies. Their ends can be dragged in the viewport.");
    schema.add("grow", kind::length(), FIELD(grow), "Added at both ends of each stretch.");
    schema.group("Rule");
    schema.add("turn", turn, FIELD(turn), "Which way the path bends, seen from above.");
    schema.add("radius_below", kind::length(), FIELD(radius_below), "Bends tighter than this. Zero is not set.");
    schema.add("slope_above", slope(), FIELD(slope_above), "Steeper than this, uphill or down. Zero is not set.");
    schema.add("slope_below", slope(), FIELD(slope_below), "Flatter than this. Zero is not set.");
    return schema.description;
}

gd::Class describe_channel_key() {
    Schema<KeySettings> schema("SplinelayChannelKey", "A channel's value at one place.",
                               "Add it to [member SplinelayChannel.keys].");
    add_station(schema, "at", station_choice(schema), &KeySettings::at);
    schema.add("value", kind::any_number(), FIELD(value), "The channel's value here.");
    return schema.description;
}

gd::Class describe_channel() {
    Schema<host::Channel> schema("SplinelayChannel", "A named number along a path, such as a road's width.",
                                 "It is blended between its keys without overshoot. A [SplinelayDrive] or a "
                                 "[SplinelayCustomValue] reads it.");
    schema.add("label", kind::text(), FIELD(name), "The channel's name.");
    schema.add("keys", kind::list<KeySettings, SplinelayChannelKey>("SplinelayChannelKey"), FIELD(keys),
               "In any order. Two at one place make a step.");
    return schema.description;
}

gd::Class describe_drive() {
    Schema<DriveSettings> schema("SplinelayDrive", "Lets a channel move or scale something.",
                                 "[member factor] × the channel + [member plus] is added to an offset, in metres, or "
                                 "multiplies a scale.");
    const auto target = schema.choice("Target", {{"Offset X", SPLINELAY_DRIVE_TARGET_OFFSET_X, "Along the path."},
                                                 {"Offset Y", SPLINELAY_DRIVE_TARGET_OFFSET_Z, "Up."},
                                                 {"Offset Z", SPLINELAY_DRIVE_TARGET_OFFSET_Y, "To the right."},
                                                 {"Scale", SPLINELAY_DRIVE_TARGET_SCALE, "All three axes."},
                                                 {"Scale X", SPLINELAY_DRIVE_TARGET_SCALE_X, "The length."},
                                                 {"Scale Y", SPLINELAY_DRIVE_TARGET_SCALE_Z, "The height."},
                                                 {"Scale Z", SPLINELAY_DRIVE_TARGET_SCALE_Y, "The width."}});
    schema.add("channel", kind::text(), FIELD(drive.channel),
               "The label of a [SplinelayChannel]. If the path lacks it, the drive is off and gives a warning.");
    schema.add("target", target, FIELD(drive.target), "What it changes.");
    schema.add("factor", kind::any_number(), FIELD(drive.factor), "Multiplies the channel.");
    schema.add("plus", kind::any_number(), FIELD(drive.plus), "Is added to that.");
    return schema.description;
}

gd::Class describe_clearing() {
    Schema<host::Clearing> schema("SplinelayClearing", "The corridor that a path keeps free.",
                                  "It opens gaps in the splines of a lower [member Splinelay3D.priority], and tells "
                                  "your own scatter where to keep out through [method SplinelayLevel.are_cleared].");
    schema.add("generated_width", kind::length(), FIELD(generated_width),
               "The full width of the gap in other splines' lofts, layers and rows.");
    schema.add("width", kind::length(), FIELD(width), "The full width that is cleared of your own scatter.");
    schema.add("fuzz", kind::length(), FIELD(fuzz), "A ragged band on each side of [member width].");
    schema.add("height", kind::length(), FIELD(height), "How far the corridor reaches above the path.");
    schema.add("depth", kind::length(), FIELD(depth), "How far it reaches below the path.");
    add_zone_filter(schema);
    return schema.description;
}

} // namespace splinelay::godot
