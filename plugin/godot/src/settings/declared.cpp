// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#include "settings/declared.h"

namespace splinelay::godot {

Kind<uint32_t> turn_choice(SchemaBase &schema) {
    return schema.choice("Turn", {
        {"Either", SPLINELAY_TURN_EITHER,
         "The side does not matter."},
        {"Left", SPLINELAY_TURN_LEFT,
         "The bend turns left."},
        {"Right", SPLINELAY_TURN_RIGHT,
         "The bend turns right."},
    });
}

Kind<uint32_t> drive_target_choice(SchemaBase &schema) {
    return schema.choice("Target", {
        {"Offset Z", SPLINELAY_DRIVE_TARGET_OFFSET_Y,
         "The offset to the right."},
        {"Offset Y", SPLINELAY_DRIVE_TARGET_OFFSET_Z,
         "The offset upward."},
        {"Offset X", SPLINELAY_DRIVE_TARGET_OFFSET_X,
         "The offset along the spline."},
        {"Scale", SPLINELAY_DRIVE_TARGET_SCALE,
         "The scale on all three axes."},
        {"Scale X", SPLINELAY_DRIVE_TARGET_SCALE_X,
         "The length."},
        {"Scale Z", SPLINELAY_DRIVE_TARGET_SCALE_Y,
         "The width."},
        {"Scale Y", SPLINELAY_DRIVE_TARGET_SCALE_Z,
         "The height."},
    });
}

Kind<uint32_t> tilt_choice(SchemaBase &schema) {
    return schema.choice("Tilt", {
        {"None", SPLINELAY_TILT_NONE,
         "The piece stays upright, and faces along the spline."},
        {"Slope", SPLINELAY_TILT_SLOPE,
         "The piece pitches up and down with the ground, but does not lean sideways."},
        {"Normal", SPLINELAY_TILT_NORMAL,
         "The piece stands square to the ground, and faces along the spline."},
        {"Free", SPLINELAY_TILT_FREE,
         "The piece stands square to the ground, and faces along the world's X axis."},
    });
}

Kind<uint32_t> probe_choice(SchemaBase &schema) {
    return schema.choice("Probe", {
        {"Center", SPLINELAY_PROBE_CENTER,
         "One ray is cast under the piece's middle."},
        {"Ends", SPLINELAY_PROBE_ENDS,
         "A ray is cast under each end. A leaning piece rests on both hits, and an upright piece stands on the "
         "lower one."},
    });
}

Kind<uint32_t> custom_kind_choice(SchemaBase &schema) {
    return schema.choice("Kind", {
        {"Constant", SPLINELAY_CUSTOM_KIND_CONSTANT,
         "It is the same for every piece."},
        {"Random", SPLINELAY_CUSTOM_KIND_RANDOM,
         "Each piece gets its own random number."},
        {"Distance", SPLINELAY_CUSTOM_KIND_DISTANCE,
         "It is the distance from the spline's start to the piece's middle. It is in metres."},
        {"Channel", SPLINELAY_CUSTOM_KIND_CHANNEL,
         "It is a channel's value at the piece."},
    });
}

Kind<uint32_t> role_choice(SchemaBase &schema) {
    return schema.choice("Role", {
        {"Ordinary", SPLINELAY_ROLE_ORDINARY,
         "It is repeated along the spline."},
        {"First", SPLINELAY_ROLE_FIRST,
         "It stands at the start of the spline, and after each gap or jump. It is rigid in any layer."},
        {"Last", SPLINELAY_ROLE_LAST,
         "It stands at the end of the spline, and before each gap or jump. It is rigid in any layer."},
        {"Corner", SPLINELAY_ROLE_CORNER,
         "It stands wherever the layer restarts, as at a corner. It is rigid in any layer."},
        {"Filler", SPLINELAY_ROLE_FILLER,
         "It is stretched over the gap that the fit drop or chord leaves at a section's end."},
    });
}

Kind<uint32_t> facing_choice(SchemaBase &schema) {
    return schema.choice("Facing", {
        {"Bisect", SPLINELAY_FACING_BISECT,
         "It faces halfway between the directions before and after the corner."},
        {"Arriving", SPLINELAY_FACING_ARRIVING,
         "It faces in the direction in which the spline arrives at the corner."},
        {"Leaving", SPLINELAY_FACING_LEAVING,
         "It faces in the direction in which the spline leaves the corner."},
    });
}

Kind<uint32_t> restart_choice(SchemaBase &schema) {
    return schema.choice("Restart", {
        {"Never", SPLINELAY_RESTART_NEVER,
         "One section runs from end to end, so moving a point slides all the pieces after that point."},
        {"Corner", SPLINELAY_RESTART_CORNER,
         "A new section starts wherever the direction jumps by more than 1 degree."},
        {"Point", SPLINELAY_RESTART_POINT,
         "A new section starts at every point, so moving a point changes only the spans around it."},
    });
}

Kind<uint32_t> cleared_by_choice(SchemaBase &schema) {
    return schema.choice("ClearedBy", {
        {"Others", SPLINELAY_CLEARED_BY_OTHERS,
         "The corridors of splines with a higher priority open gaps."},
        {"All", SPLINELAY_CLEARED_BY_ALL,
         "The corridors of splines with a higher priority open gaps, and so does the corridor of its own spline."},
        {"None", SPLINELAY_CLEARED_BY_NONE,
         "No corridor opens a gap."},
    });
}

Kind<uint32_t> layer_mode_choice(SchemaBase &schema) {
    return schema.choice("Mode", {
        {"Curve", SPLINELAY_LAYER_MODE_CURVE,
         "Pieces are bent along the spline, as for roads, rails and pipes."},
        {"Line", SPLINELAY_LAYER_MODE_LINE,
         "Pieces stay rigid, as for fence panels, sleepers and trees."},
    });
}

Kind<uint32_t> fit_choice(SchemaBase &schema) {
    return schema.choice("Fit", {
        {"Clamp", SPLINELAY_FIT_CLAMP,
         "The last piece is squashed if it is bent, and stands at the end if it is rigid."},
        {"Stretch", SPLINELAY_FIT_STRETCH,
         "The gaps are evened out to fill the section. Pieces without gaps are stretched."},
        {"Drop", SPLINELAY_FIT_DROP,
         "Only whole pieces are laid."},
        {"Cut", SPLINELAY_FIT_CUT,
         "The last bent piece is sliced off at the end. A spline mesh cannot show that, so the piece is baked "
         "into triangles."},
        {"Chord", SPLINELAY_FIT_CHORD,
         "Both ends of each rigid piece lie on the curve, and each starts where the last one ended."},
        {"Auto", SPLINELAY_FIT_AUTO,
         "The pieces fill the spline exactly, as with stretch. Lengths are measured at the layer's offset, and "
         "rigid pieces stay touching. A new section starts at each corner, and at enough points that an edit "
         "moves only the pieces near it."},
    });
}

Kind<uint32_t> align_choice(SchemaBase &schema) {
    return schema.choice("Align", {
        {"Start", SPLINELAY_ALIGN_START,
         "The remainder is at the end."},
        {"Center", SPLINELAY_ALIGN_CENTER,
         "Half of the remainder is at each end."},
        {"End", SPLINELAY_ALIGN_END,
         "The remainder is at the start."},
    });
}

Kind<uint32_t> measure_choice(SchemaBase &schema) {
    return schema.choice("Measure", {
        {"Path", SPLINELAY_MEASURE_PATH,
         "They are measured along the spline itself."},
        {"Offset", SPLINELAY_MEASURE_OFFSET,
         "They are measured at the layer's offset, so that the outside of a bend gets more pieces."},
    });
}

Kind<uint32_t> collision_choice(SchemaBase &schema) {
    return schema.choice("Collision", {
        {"Query and Physics", SPLINELAY_COLLISION_QUERY_AND_PHYSICS,
         "Bodies bump into it, and queries find it. It is a [StaticBody3D]."},
        {"None", SPLINELAY_COLLISION_NONE,
         "It has no collision."},
        {"Query Only", SPLINELAY_COLLISION_QUERY_ONLY,
         "Queries find it, and nothing bumps into it. It is an [Area3D], so a query needs "
         "[code]collide_with_areas[/code]."},
        {"Physics Only", SPLINELAY_COLLISION_PHYSICS_ONLY,
         "Bodies bump into it, and queries pass it by. It is a [StaticBody3D] that the mouse does not pick. Other"
         " rays pass only if their mask says so."},
    });
}

Kind<uint32_t> collider_choice(SchemaBase &schema) {
    return schema.choice("Collider", {
        {"Automatic", collider_automatic, "Hulls if a mesh has its own, and otherwise Triangles."},
        {"Hulls", SPLINELAY_COLLIDER_HULLS,
         "A mesh collides as its own collision hulls, or as its convex hull if it has none. Bent pieces and lofts"
         " are cut into short convex parts."},
        {"Box", SPLINELAY_COLLIDER_BOX,
         "A mesh collides as its bounding box. For a loft this is the same as hulls."},
        {"Triangles", SPLINELAY_COLLIDER_TRIANGLES,
         "The triangles that are drawn also collide."},
    });
}

Kind<uint32_t> seat_choice(SchemaBase &schema) {
    return schema.choice("Seat", {
        {"Spline", SPLINELAY_SEAT_SPLINE,
         "Heights are measured from the spline."},
        {"Ground", SPLINELAY_SEAT_GROUND,
         "Each point's height is measured from the ground under that point."},
        {"First Ground", SPLINELAY_SEAT_FIRST_GROUND,
         "Heights are measured from the ground under the group's first point."},
        {"Lowest Ground", SPLINELAY_SEAT_LOWEST_GROUND,
         "Heights are measured from the lowest ground under the group, if that is above the spline."},
        {"Highest Ground", SPLINELAY_SEAT_HIGHEST_GROUND,
         "Heights are measured from the highest ground under the group, if that is above the spline."},
        {"Lowest Point", SPLINELAY_SEAT_LOWEST_POINT,
         "Heights are measured from the spline's lowest point."},
    });
}

Kind<uint32_t> ring_mode_choice(SchemaBase &schema) {
    return schema.choice("RingMode", {
        {"Tolerance", SPLINELAY_RING_MODE_TOLERANCE,
         "There are as many rings as it takes to keep the surface within the tolerance."},
        {"Count", SPLINELAY_RING_MODE_COUNT,
         "Rings stand at a fixed number of equal steps from each of the spline's points to the next."},
        {"Angle", SPLINELAY_RING_MODE_ANGLE,
         "A ring is added wherever the path's direction is more than the greatest angle away from the straight "
         "line from the last ring."},
    });
}

Kind<uint32_t> snap_choice(SchemaBase &schema) {
    return schema.choice("Snap", {
        {"Seams", SPLINELAY_SNAP_SEAMS,
         "It is adjusted where a seam would show: on a closed spline, and where U restarts."},
        {"Always", SPLINELAY_SNAP_ALWAYS,
         "It is always adjusted."},
        {"Never", SPLINELAY_SNAP_NEVER,
         "It is never adjusted."},
    });
}

Kind<uint32_t> normals_choice(SchemaBase &schema) {
    return schema.choice("Normals", {
        {"Surface", SPLINELAY_NORMALS_SURFACE,
         "The normals are those of the surface."},
        {"Fixed", SPLINELAY_NORMALS_FIXED,
         "All normals point one way."},
        {"Radial", SPLINELAY_NORMALS_RADIAL,
         "The normals point away from the profile's origin, as for a hedge."},
    });
}

Kind<uint32_t> spline_mode_choice(SchemaBase &schema) {
    return schema.choice("Mode", {
        {"Per Layer", SPLINELAY_SPLINE_MODE_PER_LAYER,
         "Each layer has its own mode."},
        {"Line", SPLINELAY_SPLINE_MODE_LINE,
         "Every layer is laid as rigid pieces."},
        {"Curve", SPLINELAY_SPLINE_MODE_CURVE,
         "Every layer is bent."},
        {"Spline Only", SPLINELAY_SPLINE_MODE_SPLINE_ONLY,
         "Nothing is made, not even actors. Queries still work."},
    });
}

Kind<uint32_t> orientation_choice(SchemaBase &schema) {
    return schema.choice("Orientation", {
        {"Upright", SPLINELAY_ORIENTATION_UPRIGHT,
         "The spline never banks by itself. It turns upside down only through a steep stretch, as in a loop."},
        {"Transport", SPLINELAY_ORIENTATION_TRANSPORT,
         "The spline twists as little as it can, which suits cables and pipes."},
    });
}

Kind<uint32_t> blend_choice(SchemaBase &schema) {
    return schema.choice("Blend", {
        {"Hermite", SPLINELAY_BLEND_HERMITE,
         "Roll and scale follow Unreal's curves, which overshoot next to a change."},
        {"Monotone", SPLINELAY_BLEND_MONOTONE,
         "Roll and scale stay between their values at the points on either side."},
    });
}

Kind<uint32_t> distance_mode_choice(SchemaBase &schema) {
    return schema.choice("Distance", {
        {"Exact", SPLINELAY_DISTANCE_MODE_EXACT,
         "Lengths are the true lengths along the curve."},
        {"Unreal", SPLINELAY_DISTANCE_MODE_UNREAL,
         "Lengths follow Unreal's table of ten steps a span, so pieces line up with what Blueprints place."},
    });
}

Kind<uint32_t> traffic_choice(SchemaBase &schema) {
    return schema.choice("Traffic", {
        {"Right", SPLINELAY_TRAFFIC_RIGHT,
         "Traffic keeps to the right."},
        {"Left", SPLINELAY_TRAFFIC_LEFT,
         "Traffic keeps to the left."},
    });
}

Kind<uint32_t> earthworks_mode_choice(SchemaBase &schema) {
    return schema.choice("Mode", {
        {"Both", SPLINELAY_EARTHWORKS_MODE_BOTH,
         "The ground is lowered where it is too high, and raised where it is too low."},
        {"Cut", SPLINELAY_EARTHWORKS_MODE_CUT,
         "The ground is only lowered."},
        {"Fill", SPLINELAY_EARTHWORKS_MODE_FILL,
         "The ground is only raised."},
        {"None", SPLINELAY_EARTHWORKS_MODE_NONE,
         "The ground keeps its heights, and gets only paint and holes."},
    });
}

Kind<uint32_t> fill_kind_choice(SchemaBase &schema) {
    return schema.choice("Kind", {
        {"Surface", SPLINELAY_FILL_KIND_SURFACE,
         "It makes a surface of triangles, as for a square, a car park, a lake or a roof."},
        {"Rows", SPLINELAY_FILL_KIND_ROWS,
         "It places pieces on a grid, as for crops, an orchard, parking bays or paving."},
        {"Scatter", SPLINELAY_FILL_KIND_SCATTER,
         "It places pieces at random, never nearer to each other than a spacing, as for a wood, a meadow or "
         "rubble."},
    });
}

gd::Class describe_zone() {
    Schema<host::Zone> schema("SplinelayZone",
        "A name for some parts of a spline, such as its bridges.",
        "The zone covers the ranges that you give it. It also covers each part that meets all the conditions that"
        " you set on turn, radius, slope and height. Layers name it in [member SplinelayLayer.only_zones] or "
        "[member SplinelayLayer.except_zones].");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name by which layers, lofts and rows refer to the zone. It is required, and unique in the spline.");
    schema.add("grow", kind::length(), FIELD(grow),
        "Lengthens each part of the zone by this much at both ends.");
    schema.add("ranges", ranges(), FIELD(ranges),
        "The parts of the zone that you place yourself. On a closed spline, a range may run on past the first "
        "point. Their ends can be dragged in the viewport.");
    schema.group("Rule", "");
    schema.add("turn", turn_choice(schema), FIELD(turn),
        "Finds the bends that turn to one side. Without [member radius_below], any bend with a radius under 10 km"
        " counts.");
    schema.add("radius_below", kind::length(), FIELD(radius_below),
        "Finds the bends whose radius is less than this, as seen from above. A corner has a radius of zero. Zero "
        "is none.");
    schema.add("slope_above", kind::number("0,90,0.1,degrees"), FIELD(slope_above),
        "Finds the parts that are steeper than this, uphill or downhill. Zero is none.");
    schema.add("slope_below", kind::number("0,90,0.1,degrees"), FIELD(slope_below),
        "Finds the parts that are flatter than this. Zero is none.");
    schema.add("has_above_ground", kind::flag(), FIELD(has_above_ground),
        "Says that [member above_ground] is given.");
    schema.add("above_ground", kind::length(), FIELD(above_ground),
        "Finds the parts that are more than this above the ground, as for a bridge. It measures to the ground as "
        "that was before any spline shaped it.");
    schema.only_when({{given("has_above_ground")}});
    schema.add("has_below_ground", kind::flag(), FIELD(has_below_ground),
        "Says that [member below_ground] is given.");
    schema.add("below_ground", kind::length(), FIELD(below_ground),
        "Finds the parts that are more than this below the ground, as for a tunnel. It measures to the ground as "
        "that was before any spline shaped it.");
    schema.only_when({{given("has_below_ground")}});
    schema.add("in_space", kind::flag(), FIELD(in_space),
        "Measures a bend's radius in three dimensions rather than from above, so that the zone finds a pipe's "
        "elbows too. It is only for a radius without a [member turn].");
    schema.only_when({{given("radius_below"), is("turn", SPLINELAY_TURN_EITHER)},
                      {given("in_space")}});
    return schema.description;
}

gd::Class describe_channel_key() {
    Schema<KeySettings> schema("SplinelayChannelKey",
        "A channel's value at one place.",
        "Add it to [member SplinelayChannel.keys].");
    schema.group("", "");
    schema.add("value", kind::any_number(), FIELD(value),
        "The channel's value at that place.");
    add_godot_settings(schema);
    return schema.description;
}

gd::Class describe_channel() {
    Schema<host::Channel> schema("SplinelayChannel",
        "A named number that varies along the spline, such as a road's width.",
        "Its keys give its value at some places, and it is blended between them without overshoot. A "
        "[SplinelayDrive] or a [SplinelayCustomValue] reads it.");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name by which drives and custom data refer to the channel. It is required, and unique in the spline.");
    schema.add("keys", kind::list<KeySettings, SplinelayChannelKey>("SplinelayChannelKey"), FIELD(keys),
        "The channel's values at places along the spline, in any order. Two keys at the same place make the value"
        " jump there.");
    return schema.description;
}

gd::Class describe_clearing() {
    Schema<host::Clearing> schema("SplinelayClearing",
        "The corridor that a spline keeps free, which is a strip along its path.",
        "The corridor's lengths ignore the spline's scale. It opens gaps in the splines of a lower [member "
        "Splinelay3D.priority].");
    schema.group("", "");
    schema.add("width", kind::length(), FIELD(width),
        "The full width of the strip to keep free of what you scatter yourself, such as trees and rocks. [method "
        "SplinelayLevel.are_cleared] tells where that is.");
    schema.add("fuzz", kind::length(), FIELD(fuzz),
        "The width of a ragged band that is also cleared on each side of [member width]. The band is the same "
        "after every rebuild.");
    schema.add("generated_width", kind::length(), FIELD(generated_width),
        "The full width of the gap that this spline opens in the layers, lofts and rows of splines with a lower "
        "priority.");
    schema.add("height", kind::length(), FIELD(height),
        "How far the corridor reaches above the path. It is only for a corridor that has some width.");
    schema.only_when({{given("width")},
                      {given("fuzz")},
                      {given("generated_width")},
                      {given("height")}});
    schema.add("depth", kind::length(), FIELD(depth),
        "How far the corridor reaches below the path. It is only for a corridor that has some width.");
    schema.only_when({{given("width")},
                      {given("fuzz")},
                      {given("generated_width")},
                      {given("depth")}});
    schema.group("Zones and Channels", "");
    schema.add("only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
        "it applies along the whole spline.");
    schema.only_when({{given("width")},
                      {given("fuzz")},
                      {given("generated_width")},
                      {given("only_zones")}});
    schema.add("except_zones", kind::names(), FIELD(zones.except),
        "It does not apply in the zones with these names. A zone is a named part of the spline.");
    schema.only_when({{given("width")},
                      {given("fuzz")},
                      {given("generated_width")},
                      {given("except_zones")}});
    return schema.description;
}

gd::Class describe_drive() {
    Schema<DriveSettings> schema("SplinelayDrive",
        "Lets a channel move or scale something.",
        "The channel's value is multiplied by [member factor], and [member plus] is added. The result is added to"
        " an offset, or multiplies a scale. An offset is in metres.");
    schema.group("", "");
    schema.add("channel", kind::text(), FIELD(channel),
        "The name of the channel to read. If the spline has no such channel, the drive is off, with a warning.");
    schema.add("target", drive_target_choice(schema), FIELD(target),
        "What the channel changes.");
    schema.add("factor", kind::any_number(), FIELD(factor),
        "Multiplies the channel's value.");
    schema.add("plus", kind::any_number(), FIELD(plus),
        "A number that is added after the channel's value has been multiplied by [member factor].");
    return schema.description;
}

gd::Class describe_custom_value() {
    Schema<host::CustomValue> schema("SplinelayCustomValue",
        "One number that each piece passes to its material.",
        "Add it to [member SplinelayLayer.custom_data].");
    schema.group("", "");
    schema.add("kind", custom_kind_choice(schema), FIELD(kind),
        "Where the number comes from.");
    schema.add("constant", kind::any_number(), FIELD(constant),
        "The number that every piece gets. It is only for the kind constant.");
    schema.only_when({{is("kind", SPLINELAY_CUSTOM_KIND_CONSTANT)}});
    schema.add("random", kind::interval(), FIELD(random),
        "The interval from which each piece gets a random number. It is only for the kind random.");
    schema.only_when({{is("kind", SPLINELAY_CUSTOM_KIND_RANDOM)}});
    schema.add("channel", kind::text(), FIELD(channel),
        "The name of the channel to read. If the spline has no such channel, the number is zero, with a warning. "
        "It is only for the kind channel.");
    schema.only_when({{is("kind", SPLINELAY_CUSTOM_KIND_CHANNEL)}});
    return schema.description;
}

gd::Class describe_random() {
    Schema<host::Random> schema("SplinelayRandom",
        "Random variation between pieces.",
        "Each value is picked evenly from its interval. It depends only on the seeds, the piece's key and the "
        "setting, so it is the same on every computer and after every edit elsewhere. Each [Vector2] is an "
        "interval, from x to y.");
    schema.group("Scale", "scale_");
    schema.add("scale_uniform", kind::interval(), FIELD(scale_uniform),
        "Multiplies the scale on all axes by one random value from this interval, never below zero. The distance "
        "between pieces stays the same.");
    schema.add("scale_x", kind::interval(), FIELD(scale_x),
        "Multiplies each piece's length by a random value from this interval. It is only for rigid pieces.");
    schema.add("scale_z", kind::interval(), FIELD(scale_y),
        "Multiplies each piece's width by a random value from this interval.");
    schema.add("scale_y", kind::interval(), FIELD(scale_z),
        "Multiplies each piece's height by a random value from this interval.");
    schema.group("Taper", "");
    schema.add("scale_same_ends", kind::flag(), FIELD(same_ends),
        "Both ends of a piece take the same random scale. With this off, pieces taper. It is only for bent "
        "pieces, and only for a random width or height.");
    schema.only_when({{given("scale_uniform")},
                      {given("scale_z")},
                      {given("scale_y")},
                      {given("scale_same_ends")}});
    schema.add("scale_match_previous", kind::flag(), FIELD(match_previous),
        "A piece starts at the scale that the one before it ends with. It is only for bent pieces, and only for a"
        " random width or height.");
    schema.only_when({{given("scale_uniform")},
                      {given("scale_z")},
                      {given("scale_y")},
                      {given("scale_match_previous")}});
    schema.group("Offset", "offset_");
    schema.add("offset_x", kind::length_interval(), FIELD(offset_x),
        "Moves each piece forward by a random distance from this interval. A rigid piece moves straight ahead, "
        "and a bent piece moves along the curve. It is only for pieces that are not bent links.");
    schema.add("offset_z", kind::length_interval(), FIELD(offset_y),
        "Moves each piece to the right by a random distance from this interval.");
    schema.add("offset_y", kind::length_interval(), FIELD(offset_z),
        "Moves each piece up by a random distance from this interval.");
    schema.group("Rotation", "");
    schema.add("roll", kind::interval("°"), FIELD(roll),
        "Adds a random angle from this interval to each piece's roll.");
    schema.add("pitch", kind::interval("°"), FIELD(pitch),
        "Adds a random angle from this interval to each piece's pitch. In a bent piece, the angle tilts the "
        "tangents at its ends.");
    schema.add("yaw", kind::interval("°"), FIELD(yaw),
        "Adds a random angle from this interval to each piece's yaw. In a bent piece, the angle turns the "
        "tangents at its ends.");
    schema.add("flip_x", kind::flag(), FIELD(flip_x),
        "Turns a random half of the pieces by 180 degrees about the vertical. With [member flip_z] too, each "
        "piece turns by a random multiple of 90 degrees. It is only for rigid pieces.");
    schema.add("flip_z", kind::flag(), FIELD(flip_y),
        "Turns a random half of the pieces by 180 degrees about the vertical. With [member flip_x] too, each "
        "piece turns by a random multiple of 90 degrees. It is only for rigid pieces.");
    return schema.description;
}

gd::Class describe_piece() {
    Schema<PieceSettings> schema("SplinelayPiece",
        "One of a layer's meshes.",
        "If several have the same role and tag, one is picked at random, by their weights. Add it to [member "
        "SplinelayLayer.pieces].");
    schema.group("", "");
    schema.add("mesh", kind::unconverted(gd::ValueType::resource("Mesh")), FIELD(source_mesh.resource),
        "The piece's mesh. A piece without a mesh leaves a gap as long as its [member length].");
    schema.add("role", role_choice(schema), FIELD(role),
        "Whether the piece is an ordinary one that repeats, stands at an end or a corner, or fills a gap.");
    schema.add("tag", kind::unconverted(gd::Type::string), FIELD(tag_text),
        "The single character that stands for this piece in the layer's [code]sequence[/code]. It is only for "
        "ordinary pieces, and only for a layer with a sequence.");
    schema.only_when({{is("role", SPLINELAY_ROLE_ORDINARY)},
                      {given("tag")}});
    schema.add("stretch", kind::interval(), FIELD(stretch),
        "The least and the greatest scale along the spline at which this piece may fill a gap. In a file, giving "
        "this key makes the piece a filler. It is only for fillers.");
    schema.only_when({{is("role", SPLINELAY_ROLE_FILLER)},
                      {given("stretch")}});
    schema.add("takes_room", kind::flag(), FIELD(takes_room),
        "The piece takes up its length along the spline, so that the other pieces do not overlap it. It is only "
        "for first, last and corner pieces.");
    schema.only_when({{is("role", SPLINELAY_ROLE_FIRST)},
                      {is("role", SPLINELAY_ROLE_LAST)},
                      {is("role", SPLINELAY_ROLE_CORNER)},
                      {given("takes_room")}});
    schema.add("facing", facing_choice(schema), FIELD(facing),
        "Which way the piece faces at its corner. It is only for corner pieces.");
    schema.only_when({{is("role", SPLINELAY_ROLE_CORNER)},
                      {given("facing")}});
    schema.add("weight", kind::number("0,10,0.01,or_greater"), FIELD(weight),
        "How often this piece is picked, compared with the others. Twice the weight is picked twice as often. It "
        "is only for one of several pieces to pick from.");
    schema.only_when({{is("role", SPLINELAY_ROLE_ORDINARY)},
                      {is("role", SPLINELAY_ROLE_FIRST)},
                      {is("role", SPLINELAY_ROLE_LAST)},
                      {is("role", SPLINELAY_ROLE_CORNER)},
                      {given("weight")}});
    schema.add("length", kind::length(), FIELD(length),
        "The length that this piece takes up along the spline, in place of the layer's length. It is only for a "
        "layer without a step, and only for a piece that takes room or stands on the ground. Zero is none.");
    schema.group("Transform", "");
    schema.add("offset", kind::offset(), FIELD(offset),
        "Adds to the layer's offset. Its x is only for pieces that are not bent links. X is along the path, Y is "
        "up and Z is to the right.");
    schema.add("yaw", kind::angle(), FIELD(rotation.yaw),
        "Adds to the layer's rotation. Its yaw and pitch are only for rigid pieces. A positive angle turns right.");
    schema.add("pitch", kind::angle(), FIELD(rotation.pitch),
        "Adds to the layer's rotation. Its yaw and pitch are only for rigid pieces. A positive angle lifts the "
        "nose.");
    schema.add("roll", kind::angle(), FIELD(rotation.roll),
        "Adds to the layer's rotation. Its yaw and pitch are only for rigid pieces. A positive angle lowers the "
        "right side.");
    schema.add("scale", kind::scale(), FIELD(scale),
        "Multiplies the layer's scale.");
    schema.group("Randomness", "");
    schema.add("random", kind::optional<host::Random>("SplinelayRandom"), FIELD(random),
        "Takes the place of the layer's randomness.");
    add_godot_settings(schema);
    return schema.description;
}

gd::Class describe_material_range() {
    Schema<host::MaterialRange> schema("SplinelayMaterialRange",
        "Materials for the pieces in some ranges.",
        "The first rule that matches a piece wins. Add it to [member SplinelayLayer.material_ranges].");
    schema.group("", "");
    schema.add("materials", kind::materials(), FIELD(materials),
        "One material for each of the mesh's material slots. An empty entry keeps the mesh's own material. If the"
        " whole list is empty, the layer's materials apply. It is only for a rule that says where it applies.");
    schema.add("ranges", ranges(), FIELD(ranges),
        "The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones "
        "alone say where it applies.");
    schema.add("every", kind::count(1), FIELD(every),
        "How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It "
        "is only for layers.");
    schema.group("Zones and Channels", "");
    schema.add("only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
        "it applies along the whole spline.");
    schema.add("except_zones", kind::names(), FIELD(zones.except),
        "It does not apply in the zones with these names. A zone is a named part of the spline.");
    return schema.description;
}

gd::Class describe_slot_material() {
    Schema<host::SlotMaterial> schema("SplinelaySlotMaterial",
        "The material of one slot for the pieces in some ranges.",
        "It applies on top of all other material settings. If two such rules match, the later one wins. Add it to"
        " [member SplinelayLayer.slot_materials].");
    schema.group("", "");
    schema.add("slot", kind::text(), FIELD(slot),
        "The name of a mesh's material slot, or of a loft's group. In a loft, an empty name means the loft's own "
        "material. An unknown name gives a warning. A surface that has no name takes the name of its material, or"
        " else [code]default[/code].");
    schema.add("material", kind::material(), FIELD(material),
        "The slot's material. Leave it empty to bring back the mesh's own material. It is only for a rule that "
        "says where it applies.");
    schema.add("ranges", ranges(), FIELD(ranges),
        "The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones "
        "alone say where it applies.");
    schema.add("every", kind::count(1), FIELD(every),
        "How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It "
        "is only for layers.");
    schema.group("Zones and Channels", "");
    schema.add("only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
        "it applies along the whole spline.");
    schema.add("except_zones", kind::names(), FIELD(zones.except),
        "It does not apply in the zones with these names. A zone is a named part of the spline.");
    return schema.description;
}

gd::Class describe_layer() {
    Schema<LayerSettings> schema("SplinelayLayer",
        "A mesh configuration: one mesh or several, laid along the spline.",
        "Add it to [member Splinelay3D.layers] or to a [SplinelayPreset].");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name by which warnings, links, overrides and presets refer to it.");
    schema.add("mesh", kind::unconverted(gd::ValueType::resource("Mesh")), FIELD(source_mesh.resource),
        "The mesh to lay. Among the layer's [member pieces] it counts as an ordinary piece without a tag. A layer"
        " that has neither a mesh nor [member pieces] is ignored. It is only for a layer without a sequence. If "
        "it goes missing, the last one stays, with a warning.");
    schema.only_when({{!given("sequence")},
                      {given("mesh")}});
    schema.add("mode", layer_mode_choice(schema), FIELD(mode),
        "Whether the pieces bend. The spline's mode can overrule it.");
    schema.group("Mesh", "");
    schema.add("sequence", kind::text(), FIELD(sequence),
        "The order in which [member pieces] are laid, as a repeating pattern of their tags, such as aab. If it is"
        " empty, each ordinary piece is picked at random.");
    schema.add("pieces", kind::list<PieceSettings>("SplinelayPiece"), FIELD(source_pieces),
        "More meshes to pick from at random, and fillers for the gap at a section's end. In C and in the editors,"
        " the list also holds the first, last and corner pieces.");
    schema.group("Placement", "");
    schema.add("fit", fit_choice(schema), FIELD(fit),
        "What happens to the remainder of a section, which is the length that is left over after the last whole "
        "piece. It is only for pieces that are not links.");
    schema.only_when({{!given("link_between")},
                      {given("fit")}});
    schema.add("align", align_choice(schema), FIELD(align),
        "Where the whole pieces lie when they do not fill their section. It is only for pieces that are not "
        "links, and only for the fit drop.");
    schema.only_when({{!given("link_between"), is("fit", SPLINELAY_FIT_DROP)},
                      {!given("link_between"), is("fit", SPLINELAY_FIT_CUT), !is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("align")}});
    schema.add("measure", measure_choice(schema), FIELD(measure),
        "Whether lengths are measured along the spline itself, or along the line to which the layer's offset "
        "moves the pieces. It is only for pieces that are not links, and only for fits other than auto.");
    schema.only_when({{!given("link_between"), !is("fit", SPLINELAY_FIT_AUTO)},
                      {given("measure")}});
    schema.add("fit_pivot", kind::flag(), FIELD(fit_pivot),
        "Centres each piece in its place by its pivot, rather than by the middle of its bounds. The length of "
        "that place then ignores [member scale]. It is only for pieces that are not links, and only for rigid "
        "pieces that a fit lays end to end.");
    schema.only_when({{!given("link_between"), !is("mode", SPLINELAY_LAYER_MODE_CURVE), !is("fit", SPLINELAY_FIT_CLAMP), !given("step")},
                      {!given("link_between"), !is("mode", SPLINELAY_LAYER_MODE_CURVE), !is("fit", SPLINELAY_FIT_CLAMP), !is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {!given("link_between"), !is("mode", SPLINELAY_LAYER_MODE_CURVE), !is("fit", SPLINELAY_FIT_CLAMP), is("fit", SPLINELAY_FIT_CHORD)},
                      {given("fit_pivot")}});
    schema.add("length", kind::length(), FIELD(length),
        "The length that each piece takes up along the spline. A longer mesh overhangs equally at both ends. It "
        "is only for a layer that has no step or stands on the ground. Zero is none.");
    schema.add("step", kind::length(), FIELD(step),
        "The distance from one piece's pivot to the next, whatever the pieces' lengths. It is only for pieces "
        "that are not links, and only for rigid pieces with a fit other than chord. Zero is none.");
    schema.only_when({{!given("link_between"), !is("mode", SPLINELAY_LAYER_MODE_CURVE), !is("fit", SPLINELAY_FIT_CHORD)},
                      {given("step")}});
    schema.add("step_jitter", kind::length(), FIELD(step_jitter),
        "Each step is made longer or shorter at random, by up to this much. It is only for pieces that are not "
        "links.");
    schema.only_when({{!given("link_between")},
                      {given("step_jitter")}});
    schema.add("spacing", kind::signed_length(), FIELD(spacing),
        "The gap between pieces. A negative one overlaps them. It is only for pieces that are not links, and only"
        " for a layer without a step.");
    schema.only_when({{!given("link_between"), !given("step")},
                      {!given("link_between"), !is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {!given("link_between"), is("fit", SPLINELAY_FIT_CHORD)},
                      {given("spacing")}});
    schema.add("start_jitter", kind::length(), FIELD(start_jitter),
        "Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two "
        "rows do not line up. It is only for pieces that are not links.");
    schema.only_when({{!given("link_between")},
                      {given("start_jitter")}});
    schema.group("Sections", "");
    schema.add("restart", restart_choice(schema), FIELD(restart),
        "Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at "
        "each point keeps an edit from moving the rest of a long spline. It is only for pieces that are not "
        "links.");
    schema.only_when({{!given("link_between")},
                      {given("restart")}});
    schema.add("start_padding", kind::length(), FIELD(start_padding),
        "The length kept bare at the start of the spline, and after each gap that zones or clearing leave. It is "
        "only for pieces that are not links.");
    schema.only_when({{!given("link_between")},
                      {given("start_padding")}});
    schema.add("end_padding", kind::length(), FIELD(end_padding),
        "The length kept bare at the end of the spline, and before each gap that zones or clearing leave. It is "
        "only for pieces that are not links.");
    schema.only_when({{!given("link_between")},
                      {given("end_padding")}});
    schema.add("hidden", ranges(), FIELD(hidden),
        "Ranges of the spline in which it is left out. Hiding a range moves nothing else.");
    schema.group("Transform", "");
    schema.add("offset", kind::offset(), FIELD(offset),
        "Moves the pieces along the spline, to its right and above it. Its x is only for pieces that are not "
        "links. X is along the path, Y is up and Z is to the right.");
    schema.add("yaw", kind::angle(), FIELD(rotation.yaw),
        "Turns each piece. Its yaw and pitch are only for rigid pieces. A positive angle turns right.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("yaw")}});
    schema.add("pitch", kind::angle(), FIELD(rotation.pitch),
        "Turns each piece. Its yaw and pitch are only for rigid pieces. A positive angle lifts the nose.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("pitch")}});
    schema.add("roll", kind::angle(), FIELD(rotation.roll),
        "Turns each piece. Its yaw and pitch are only for rigid pieces. A positive angle lowers the right side.");
    schema.add("scale", kind::scale(), FIELD(scale),
        "Scales each piece. A negative value mirrors it. Making a bent piece longer also moves the next one "
        "along. A link is always as long as the gap that it crosses.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align),
        "Pieces stay upright on slopes, and keep only the spline's heading. It is only for pieces that are not "
        "links, and only for rigid pieces, and only for pieces that the ground does not tilt.");
    schema.only_when({{!given("link_between"), is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {!given("link_between"), given("pieces")},
                      {given("vertical_align")}});
    schema.add("plumb", kind::flag(), FIELD(plumb),
        "Pieces are sheared on slopes and banks, so that their verticals stay vertical. They are then baked into "
        "triangles. It is only for bent pieces.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("plumb")}});
    schema.add("use_point_scale", kind::flag(), FIELD(use_point_scale),
        "It is scaled by the scale of the spline's points. It is only for pieces that are not links.");
    schema.only_when({{!given("link_between")},
                      {given("use_point_scale")}});
    schema.add("use_point_roll", kind::flag(), FIELD(use_point_roll),
        "It banks with the roll of the spline's points. It is only for pieces that are not links.");
    schema.only_when({{!given("link_between")},
                      {given("use_point_roll")}});
    schema.add("twist", kind::any_number(), FIELD(twist),
        "The number of full turns about the spline, from its start to its end. It is only for bent pieces.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("twist")}});
    schema.group("Zones and Channels", "");
    schema.add("only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
        "it applies along the whole spline.");
    schema.add("except_zones", kind::names(), FIELD(zones.except),
        "It does not apply in the zones with these names. A zone is a named part of the spline.");
    schema.add("cleared_by", cleared_by_choice(schema), FIELD(cleared_by),
        "Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free.");
    schema.add("drives", kind::list<DriveSettings, host::Drive>("SplinelayDrive"), FIELD(drives),
        "Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. It"
        " is only for pieces that are not links.");
    schema.only_when({{!given("link_between")},
                      {given("drives")}});
    schema.group("Ground", "ground_");
    schema.add("ground_on", surfaces(schema), FIELD(footing.on),
        "What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray "
        "hits nothing, the spline's own height is used, with a warning.");
    schema.only_when({{!given("link_between")},
                      {given("ground_on")}});
    schema.add("ground_mask", kind::bits(gd::Hint::physics_layers), FIELD(footing.mask),
        "The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's "
        "defaults. It is only for rays that may hit terrain or props. Those are the project settings under "
        "[code]splinelay/ground[/code].");
    schema.only_when({{!given("link_between")},
                      {given("ground_mask")}});
    schema.only_when({{given("ground_on")}});
    schema.add("ground_above", kind::length(), FIELD(footing.above),
        "How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray "
        "that misses is cast again from higher up.");
    schema.only_when({{!given("link_between")},
                      {given("ground_above")}});
    schema.only_when({{given("ground_on")}});
    schema.add("ground_below", kind::length(), FIELD(footing.below),
        "How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses"
        " goes on farther down.");
    schema.only_when({{!given("link_between")},
                      {given("ground_below")}});
    schema.only_when({{given("ground_on")}});
    schema.add("ground_tilt", tilt_choice(schema), FIELD(footing.tilt),
        "How a piece leans on the ground. It is only for pieces that are not draped.");
    schema.only_when({{!given("link_between")},
                      {given("ground_tilt")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{!given("ground_drape")},
                      {is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("ground_tilt")}});
    schema.add("ground_probe", probe_choice(schema), FIELD(footing.probe),
        "Where a piece measures the ground's height. A piece that uses [member ground_sink] measures under its "
        "whole base instead. It is only for rigid pieces, and only for pieces that have a length.");
    schema.only_when({{!given("link_between")},
                      {given("ground_probe")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("ground_probe")}});
    schema.add("ground_drape", kind::flag(), FIELD(footing.drape),
        "Drapes the pieces, whatever [member ground_tilt] says: each is sheared to follow the ground along its "
        "length and across its width. They are then baked into triangles. It is only for bent pieces.");
    schema.only_when({{!given("link_between")},
                      {given("ground_drape")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("ground_drape")}});
    schema.add("ground_drape_step", kind::length(), FIELD(footing.drape_step),
        "The longest distance between the rays that find the ground along a piece. It is only for draped pieces.");
    schema.only_when({{!given("link_between")},
                      {given("ground_drape_step")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_CURVE), given("ground_drape")},
                      {is("mode", SPLINELAY_LAYER_MODE_CURVE), given("ground_follow_slope"), is("ground_tilt", SPLINELAY_TILT_NONE)},
                      {given("ground_drape_step")}});
    schema.add("ground_follow_slope", kind::flag(), FIELD(footing.follow_slope),
        "Drapes bent pieces, so that they follow the ground. With this off, each piece is level at the height of "
        "its lower end, as in a stepped wall. It is only for bent pieces without a tilt.");
    schema.only_when({{!given("link_between")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_CURVE), !given("ground_drape"), is("ground_tilt", SPLINELAY_TILT_NONE)}});
    schema.add("ground_sink", kind::flag(), FIELD(footing.sink),
        "An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It"
        " is only for rigid meshes, and only for upright pieces.");
    schema.only_when({{!given("link_between")},
                      {given("ground_sink")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("ground_sink")}});
    schema.add("ground_stretch", kind::flag(), FIELD(footing.stretch),
        "Stretches each piece down until its base reaches the ground, as for a bridge's piers. Its top stays on "
        "the spline. It is only for rigid meshes, and only for upright pieces.");
    schema.only_when({{!given("link_between")},
                      {given("ground_stretch")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("ground_stretch")}});
    schema.add("ground_keep_top", kind::length(), FIELD(footing.keep_top),
        "The height at a piece's top that is not stretched, such as a pier's cap. The piece is then baked into "
        "triangles. It is only for pieces that are stretched.");
    schema.only_when({{!given("link_between")},
                      {given("ground_keep_top")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_stretch")},
                      {given("ground_keep_top")}});
    schema.add("ground_keep_bottom", kind::length(), FIELD(footing.keep_bottom),
        "The height at a piece's bottom that is not stretched, such as a pier's foot. The piece is then baked "
        "into triangles. It is only for pieces that are stretched.");
    schema.only_when({{!given("link_between")},
                      {given("ground_keep_bottom")}});
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_stretch")},
                      {given("ground_keep_bottom")}});
    schema.group("Link", "link_");
    schema.add("link_between", kind::text(), FIELD(linking.between),
        "The name of an earlier layer, such as one of posts. This layer then lays a link, such as a wire, from "
        "each rigid piece of that layer to the next.");
    schema.add("link_socket", kind::offset(), FIELD(linking.socket),
        "Where a link is fixed on each piece of the earlier layer. It is measured from that piece's pivot, before"
        " the piece is scaled. It is only for links. X is along the path, Y is up and Z is to the right.");
    schema.only_when({{given("link_between")}});
    schema.only_when({{given("link_between")},
                      {given("link_socket")}});
    schema.add("link_sag", kind::signed_length(), FIELD(linking.sag),
        "How far a link's middle hangs below the straight line. It is only for links, and only for bent pieces.");
    schema.only_when({{given("link_between")}});
    schema.only_when({{given("link_between"), is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("link_sag")}});
    schema.add("link_sag_jitter", kind::length(), FIELD(linking.sag_jitter),
        "Each link's sag varies at random by up to this much, either way. It is only for links, and only for bent"
        " pieces.");
    schema.only_when({{given("link_between")}});
    schema.only_when({{given("link_between"), is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("link_sag_jitter")}});
    schema.group("Randomness", "");
    schema.add("seed", kind::whole_number(), FIELD(seed),
        "The seed of the layer's random values. Layers with the same seed get the same values. It is only for a "
        "layer with something random.");
    schema.add("random", kind::optional<host::Random>("SplinelayRandom"), FIELD(random),
        "Varies each piece's scale, offset and rotation.");
    schema.group("Materials", "");
    schema.add("custom_data", kind::list<host::CustomValue, host::CustomValue>("SplinelayCustomValue"), FIELD(custom_data),
        "Numbers for each piece's material to read. The library gives them with each run of pieces, and as vertex"
        " attributes in baked triangles. Rigid pieces have the first four in [code]INSTANCE_CUSTOM[/code] and the"
        " others in [code]COLOR[/code]. Bent and merged ones have them in [code]CUSTOM0[/code] and "
        "[code]CUSTOM1[/code].");
    schema.add("materials", kind::materials(), FIELD(materials),
        "One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own "
        "material.");
    schema.add("every", kind::count(1), FIELD(every),
        "How often a piece takes [member materials]. At 2 every second piece does, at 3 every third, and so on. "
        "It is only for a layer with materials.");
    schema.only_when({{given("materials")},
                      {given("every")}});
    schema.add("material_ranges", kind::list<host::MaterialRange, host::MaterialRange>("SplinelayMaterialRange"), FIELD(material_ranges),
        "Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a "
        "loft, the first material slot is the loft's own, and its groups' slots follow.");
    schema.add("slot_materials", kind::list<host::SlotMaterial, host::SlotMaterial>("SplinelaySlotMaterial"), FIELD(slot_materials),
        "Rules that each change the material of one slot in some ranges of the spline. They apply on top of all "
        "other material settings.");
    schema.group("Collision", "");
    schema.add("collision", collision_choice(schema), FIELD(collision),
        "Whether physics bodies bump into it, and whether queries such as rays find it.");
    schema.add("collider", collider_choice(schema), FIELD(collider),
        "What its collision shapes are made from.");
    schema.group("Rendering", "");
    schema.add("tolerance", kind::length(), FIELD(tolerance),
        "How far a bent piece may be from the true curve once it is baked into triangles. The piece is sliced "
        "until it is this close. Zero never slices it. It is only for bent pieces.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("tolerance")}});
    schema.add("hold_texture", kind::flag(), FIELD(hold_texture),
        "Adds triangles until textures too are within [member tolerance] of their true place. With this off, a "
        "wide bend takes far fewer triangles. It is only for bent pieces.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_CURVE)},
                      {given("hold_texture")}});
    schema.add("cell_size", kind::length(), FIELD(cell_size),
        "Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt "
        "together. It is only for rigid pieces. Zero is none.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("cell_size")}});
    schema.add("far", kind::flag(), FIELD(is_far),
        "Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for "
        "rigid pieces. Billboards start at the project setting [code]splinelay/far/distance[/code]. They have one"
        " mesh for each 64 m cell of the world, whatever [member cell_size] says.");
    schema.only_when({{is("mode", SPLINELAY_LAYER_MODE_LINE)},
                      {given("pieces")},
                      {given("far")}});
    schema.add("receive_decals", kind::flag(), FIELD(receive_decals),
        "Decals show on it. Off draws it on render layer 20 alone. Clear that layer in each [member "
        "Decal.cull_mask].");
    schema.add("cast_shadows", kind::flag(), FIELD(cast_shadows),
        "It casts shadows.");
    schema.add("cull_distance", kind::length(), FIELD(cull_distance),
        "What is farther than this from the camera is not drawn. Zero is none.");
    schema.group("Advanced", "");
    schema.add("id", kind::whole_number(), FIELD(id),
        "A number that still identifies it after its list is reordered. No two entries of a list may share one. "
        "Zero chooses one automatically. The list includes the preset's.");
    schema.add("notes", kind::text(gd::Hint::multiline), FIELD(notes),
        "Free text for the designer.");
    schema.add("max_pieces", kind::count(0), FIELD(max_pieces),
        "The most pieces that are laid, hidden ones included. Any more are dropped, with a warning.");
    add_godot_settings(schema);
    return schema.description;
}

gd::Class describe_actor_row() {
    Schema<ActorRowSettings> schema("SplinelayActorRow",
        "Whole actors of one class, such as lamps or triggers, at even steps along the spline.",
        "Add it to [member Splinelay3D.actor_rows] or to a [SplinelayPreset]. The scene's +X faces forward.");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name by which warnings, links, overrides and presets refer to it.");
    schema.add("scene", kind::unconverted(gd::ValueType::resource("PackedScene")), FIELD(scene),
        "The class of actor that the engine places at each step. A row without one is ignored. Its root must be a"
        " [Node3D]. If it goes missing, the last one stays, with a warning.");
    schema.add("step", kind::length(), FIELD(step),
        "The distance between actors. Zero gives one, at the start.");
    schema.group("Placement", "");
    schema.add("step_jitter", kind::length(), FIELD(step_jitter),
        "Each step is made longer or shorter at random, by up to this much. It is only for a row with a step.");
    schema.only_when({{given("step")},
                      {given("step_jitter")}});
    schema.add("start_jitter", kind::length(), FIELD(start_jitter),
        "Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two "
        "rows do not line up.");
    schema.add("seed", kind::whole_number(), FIELD(seed),
        "The seed of the row's random values. Each actor also gets a seed of its own, which is made from this "
        "one. An actor finds its own seed in its metadata [code]splinelay_seed[/code].");
    schema.add("fit", fit_choice(schema), FIELD(fit),
        "With stretch or auto, the steps are evened out so that an actor stands at each end of a section. It is "
        "only for a row with a step, and only for the fits stretch and auto.");
    schema.only_when({{given("step")},
                      {given("fit")}});
    schema.group("Sections", "");
    schema.add("restart", restart_choice(schema), FIELD(restart),
        "Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at "
        "each point keeps an edit from moving the rest of a long spline.");
    schema.add("start_padding", kind::length(), FIELD(start_padding),
        "The length kept bare at the start of the spline, and after each gap that zones or clearing leave.");
    schema.add("end_padding", kind::length(), FIELD(end_padding),
        "The length kept bare at the end of the spline, and before each gap that zones or clearing leave.");
    schema.add("hidden", ranges(), FIELD(hidden),
        "Ranges of the spline in which it is left out. Hiding a range moves nothing else.");
    schema.group("Transform", "");
    schema.add("offset", kind::offset(), FIELD(offset),
        "Moves the actors along the spline, horizontally to its right, and straight up. X is along the path, Y is"
        " up and Z is to the right.");
    schema.add("yaw", kind::angle(), FIELD(rotation.yaw),
        "Turns each actor. It is only for actors that lean with the spline or have [member turn_upright]. A "
        "positive angle turns right.");
    schema.only_when({{!given("vertical_align")},
                      {given("turn_upright")},
                      {given("yaw")}});
    schema.add("pitch", kind::angle(), FIELD(rotation.pitch),
        "Turns each actor. It is only for actors that lean with the spline or have [member turn_upright]. A "
        "positive angle lifts the nose.");
    schema.only_when({{!given("vertical_align")},
                      {given("turn_upright")},
                      {given("pitch")}});
    schema.add("roll", kind::angle(), FIELD(rotation.roll),
        "Turns each actor. It is only for actors that lean with the spline or have [member turn_upright]. A "
        "positive angle lowers the right side.");
    schema.only_when({{!given("vertical_align")},
                      {given("turn_upright")},
                      {given("roll")}});
    schema.add("scale", kind::scale(), FIELD(scale),
        "Scales each actor.");
    schema.add("scale_multiplier", kind::any_number(), FIELD(scale_multiplier),
        "Multiplies [member scale] on all axes.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align),
        "Actors stay upright on slopes, and keep only the spline's heading. It is only for pieces that the ground"
        " does not tilt.");
    schema.add("turn_upright", kind::flag(), FIELD(turn_upright),
        "Applies [member rotation] also to actors that [member vertical_align] keeps upright. It is only for rows"
        " with [member vertical_align].");
    schema.only_when({{given("vertical_align")}});
    schema.add("twist", kind::any_number(), FIELD(twist),
        "The number of full turns about the spline, from its start to its end. It is only for actors that lean "
        "with the spline.");
    schema.only_when({{!given("vertical_align")},
                      {given("twist")}});
    schema.group("Zones and Channels", "");
    schema.add("only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
        "it applies along the whole spline.");
    schema.add("except_zones", kind::names(), FIELD(zones.except),
        "It does not apply in the zones with these names. A zone is a named part of the spline.");
    schema.add("cleared_by", cleared_by_choice(schema), FIELD(cleared_by),
        "Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free.");
    schema.add("drives", kind::list<DriveSettings, host::Drive>("SplinelayDrive"), FIELD(drives),
        "Each drive lets a channel move or scale it. A channel is a named number that varies along the spline.");
    schema.group("Ground", "ground_");
    schema.add("ground_on", surfaces(schema), FIELD(footing.on),
        "What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray "
        "hits nothing, the spline's own height is used, with a warning.");
    schema.add("ground_mask", kind::bits(gd::Hint::physics_layers), FIELD(footing.mask),
        "The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's "
        "defaults. It is only for rays that may hit terrain or props. Those are the project settings under "
        "[code]splinelay/ground[/code].");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_above", kind::length(), FIELD(footing.above),
        "How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray "
        "that misses is cast again from higher up.");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_below", kind::length(), FIELD(footing.below),
        "How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses"
        " goes on farther down.");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_tilt", tilt_choice(schema), FIELD(footing.tilt),
        "How a piece leans on the ground. It is only for pieces that are not draped.");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_probe", probe_choice(schema), FIELD(footing.probe),
        "Where a piece measures the ground's height. A piece that uses [member ground_sink] measures under its "
        "whole base instead. It is only for rigid pieces, and only for pieces that have a length.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_probe")}});
    schema.add("ground_drape", kind::flag(), FIELD(footing.drape),
        "Drapes the pieces, whatever [member ground_tilt] says: each is sheared to follow the ground along its "
        "length and across its width. They are then baked into triangles. It is only for bent pieces.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_drape")}});
    schema.add("ground_drape_step", kind::length(), FIELD(footing.drape_step),
        "The longest distance between the rays that find the ground along a piece. It is only for draped pieces.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_drape_step")}});
    schema.add("ground_follow_slope", kind::flag(), FIELD(footing.follow_slope),
        "Drapes bent pieces, so that they follow the ground. With this off, each piece is level at the height of "
        "its lower end, as in a stepped wall. It is only for bent pieces without a tilt.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({});
    schema.add("ground_sink", kind::flag(), FIELD(footing.sink),
        "An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It"
        " is only for rigid meshes, and only for upright pieces.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_sink")}});
    schema.add("ground_stretch", kind::flag(), FIELD(footing.stretch),
        "Stretches each piece down until its base reaches the ground, as for a bridge's piers. Its top stays on "
        "the spline. It is only for rigid meshes, and only for upright pieces.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_stretch")}});
    schema.add("ground_keep_top", kind::length(), FIELD(footing.keep_top),
        "The height at a piece's top that is not stretched, such as a pier's cap. The piece is then baked into "
        "triangles. It is only for pieces that are stretched.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_stretch")},
                      {given("ground_keep_top")}});
    schema.add("ground_keep_bottom", kind::length(), FIELD(footing.keep_bottom),
        "The height at a piece's bottom that is not stretched, such as a pier's foot. The piece is then baked "
        "into triangles. It is only for pieces that are stretched.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{given("ground_stretch")},
                      {given("ground_keep_bottom")}});
    schema.group("Randomness", "");
    schema.add("random", kind::optional<host::Random>("SplinelayRandom"), FIELD(random),
        "Varies each actor's scale, offset and rotation.");
    schema.group("Advanced", "");
    schema.add("id", kind::whole_number(), FIELD(id),
        "A number that still identifies it after its list is reordered. No two entries of a list may share one. "
        "Zero chooses one automatically. The list includes the preset's.");
    schema.add("notes", kind::text(gd::Hint::multiline), FIELD(notes),
        "Free text for the designer.");
    schema.add("max_pieces", kind::count(0), FIELD(max_pieces),
        "The most pieces that are laid, hidden ones included. Any more are dropped, with a warning.");
    add_godot_settings(schema);
    return schema.description;
}

gd::Class describe_override() {
    Schema<PieceOverrideSettings> schema("SplinelayPieceOverride",
        "A designer's change to one piece.",
        "If the piece is gone, the override is kept and gives a warning. [b]Pick Pieces[/b], over the viewport, "
        "adds these to [member Splinelay3D.piece_overrides], and a script takes the key from [method "
        "Splinelay3D.pick_piece].");
    schema.group("", "");
    schema.add("hidden", kind::flag(), FIELD(hidden),
        "Leaves the piece out. The others stay as they are.");
    schema.add("mesh", kind::unconverted(gd::ValueType::resource("Mesh")), FIELD(source_mesh.resource),
        "Replaces the piece's mesh. No other piece moves.");
    schema.add("materials", kind::materials(), FIELD(materials),
        "One material for each of the mesh's material slots, in place of all the layer's material settings. An "
        "empty entry keeps the mesh's own material.");
    schema.group("Transform", "");
    schema.add("offset", kind::offset(), FIELD(offset),
        "Moves the piece along the spline, to its right and above it. X is along the path, Y is up and Z is to "
        "the right.");
    schema.add("yaw", kind::angle(), FIELD(rotation.yaw),
        "Turns the piece in the spline's frame. A positive angle turns right.");
    schema.add("pitch", kind::angle(), FIELD(rotation.pitch),
        "Turns the piece in the spline's frame. A positive angle lifts the nose.");
    schema.add("roll", kind::angle(), FIELD(rotation.roll),
        "Turns the piece in the spline's frame. A positive angle lowers the right side.");
    schema.add("scale", kind::scale(), FIELD(scale),
        "Multiplies the piece's scale.");
    add_godot_settings(schema);
    return schema.description;
}

gd::Class describe_profile_group() {
    Schema<host::ProfileGroup> schema("SplinelayProfileGroup",
        "Part of a loft's profile, such as a road's shoulder.",
        "Its material slot is its place in the list, counted from 1. Add it to [member SplinelayLoft.groups], and"
        " name it in [member SplinelayProfilePoint.group].");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name by which points and slot materials refer to the group. It is required, and unique in the loft.");
    schema.add("material", kind::material(), FIELD(material),
        "The group's material. If it is empty, the group takes the loft's material.");
    schema.add("seat", seat_choice(schema), FIELD(seat),
        "What the heights of the group's points are measured from, such as the spline or the ground.");
    return schema.description;
}

gd::Class describe_profile_point() {
    Schema<ProfilePointSettings> schema("SplinelayProfilePoint",
        "A corner of a loft's profile, or a place that it curves through.",
        "Add it to [member SplinelayLoft.profile].");
    schema.group("", "");
    schema.add("position", kind::profile_offset(), FIELD(position),
        "How far the point is to the right of the spline, and above it. X is to the right, and Y is up.");
    schema.add("smooth", kind::flag(), FIELD(smooth),
        "The profile curves through the point, and is shaded smoothly there.");
    schema.add("has_v", kind::flag(), FIELD(has_v),
        "Says that [member v] is given.");
    schema.add("v", kind::any_number(), FIELD(v),
        "The texture's V coordinate at this point. Without it, V is the share of the profile's length that lies "
        "before the point.");
    schema.only_when({{given("has_v")}});
    schema.add("group", kind::text(), FIELD(group),
        "The name of the loft's group that this point belongs to. If it is empty, the point is in no group.");
    schema.add("has_edge_group", kind::flag(), FIELD(has_edge_group),
        "Says that [member edge_group] is given.");
    schema.add("edge_group", kind::text(), FIELD(edge_group),
        "The group of the edge that starts at this point. An empty name means no group. If this is not given, the"
        " edge takes the group of one of its two ends, whichever comes later in the loft's list.");
    schema.only_when({{given("has_edge_group")}});
    schema.add("drives", kind::list<DriveSettings, host::Drive>("SplinelayDrive"), FIELD(drives),
        "Each drive lets a channel move this point alone, up or to the right. A channel is a named number that "
        "varies along the spline.");
    return schema.description;
}

gd::Class describe_loft() {
    Schema<LoftSettings> schema("SplinelayLoft",
        "A cross-section, called the profile, that is swept along the spline to make a road, a river, a kerb or a"
        " tunnel.",
        "It gives chunks of triangles rather than groups of pieces. Add it to [member Splinelay3D.lofts] or to a "
        "[SplinelayPreset].");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name by which warnings, links, overrides and presets refer to it.");
    schema.add("material", kind::material(), FIELD(material),
        "The loft's material. A group of the profile can have another.");
    schema.add("profile", kind::list<ProfilePointSettings, host::ProfilePoint>("SplinelayProfilePoint"), FIELD(profile),
        "The points of the loft's cross-section. List them from left to right for a surface that faces up. A loft"
        " without a profile is ignored.");
    schema.group("Surface", "");
    schema.add("closed", kind::flag(), FIELD(closed),
        "An edge joins the profile's last point to its first.");
    schema.add("subdivisions", kind::count(0), FIELD(subdivisions),
        "Cuts each edge of the profile into this many equal parts. Without it, only curved edges are cut, as "
        "finely as [member tolerance] needs. Zero is none.");
    schema.add("flip", kind::flag(), FIELD(flip),
        "Turns the faces over.");
    schema.add("caps", kind::flag(), FIELD(caps),
        "Closes the open ends, with the loft's own material.");
    schema.add("normals", normals_choice(schema), FIELD(normals),
        "How the surface is shaded.");
    schema.add("normal_direction", kind::direction(), FIELD(normal_direction),
        "The direction of all normals, in the world. It is only for fixed normals.");
    schema.only_when({{is("normals", SPLINELAY_NORMALS_FIXED)},
                      {given("normal_direction")}});
    schema.add("groups", kind::list<host::ProfileGroup, host::ProfileGroup>("SplinelayProfileGroup"), FIELD(groups),
        "Parts of the profile that have their own material, or that measure their height from the ground.");
    schema.group("Rings", "");
    schema.add("ring_mode", ring_mode_choice(schema), FIELD(ring_mode),
        "How the rings are spaced. A ring is one copy of the profile, and there is always one at each of the "
        "spline's points.");
    schema.add("tolerance", kind::length(), FIELD(tolerance),
        "How far the surface may be from the exact swept shape. At zero, only [member max_step] adds rings "
        "between the spline's points. It is only for the ring mode tolerance and for smooth profiles.");
    schema.only_when({{is("ring_mode", SPLINELAY_RING_MODE_TOLERANCE)},
                      {!given("subdivisions")},
                      {given("tolerance")}});
    schema.add("hold_texture", kind::flag(), FIELD(hold_texture),
        "Adds triangles until textures too are within [member tolerance] of their true place. With this off, a "
        "wide bend takes far fewer triangles. It is only for the ring mode tolerance.");
    schema.only_when({{is("ring_mode", SPLINELAY_RING_MODE_TOLERANCE)},
                      {given("hold_texture")}});
    schema.add("ring_count", kind::count(1), FIELD(ring_count),
        "The number of equal steps between rings, from each of the spline's points to the next. It is only for "
        "the ring mode count.");
    schema.only_when({{is("ring_mode", SPLINELAY_RING_MODE_COUNT)},
                      {given("ring_count")}});
    schema.add("max_angle", kind::number("0,180,0.1,degrees"), FIELD(max_angle),
        "How far the path may turn before another ring is added. Zero ignores bends. It is only for the ring mode"
        " angle.");
    schema.only_when({{is("ring_mode", SPLINELAY_RING_MODE_ANGLE)},
                      {given("max_angle")}});
    schema.add("min_step", kind::length(), FIELD(min_step),
        "The least distance between the rings that are added for bends or for the ground. A ring is one copy of "
        "the profile. It is only for the ring modes tolerance and angle.");
    schema.only_when({{!is("ring_mode", SPLINELAY_RING_MODE_COUNT)},
                      {given("min_step")}});
    schema.add("max_step", kind::length(), FIELD(max_step),
        "The greatest distance between two rings. A ring is one copy of the profile. Zero is none.");
    schema.add("probe_step", kind::length(), FIELD(probe_step),
        "The distance between the places at which the ground's height and the path's turn are measured. It is "
        "only for the ring mode angle, or for the ring mode tolerance in a loft that meets the ground.");
    schema.only_when({{is("ring_mode", SPLINELAY_RING_MODE_ANGLE)},
                      {is("ring_mode", SPLINELAY_RING_MODE_TOLERANCE)},
                      {given("probe_step")}});
    schema.group("Sections", "");
    schema.add("restart", restart_choice(schema), FIELD(restart),
        "Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at "
        "each point keeps an edit from moving the rest of a long spline.");
    schema.add("start_padding", kind::length(), FIELD(start_padding),
        "The length kept bare at the start of the spline, and after each gap that zones or clearing leave.");
    schema.add("end_padding", kind::length(), FIELD(end_padding),
        "The length kept bare at the end of the spline, and before each gap that zones or clearing leave.");
    schema.add("hidden", ranges(), FIELD(hidden),
        "Ranges of the spline in which it is left out. Hiding a range moves nothing else.");
    schema.group("Transform", "");
    schema.add("offset", kind::profile_offset(), FIELD(offset),
        "Moves the profile to the right and up. X is to the right, and Y is up.");
    schema.add("scale", kind::profile_scale(), FIELD(scale),
        "Scales the profile's width and height.");
    schema.add("roll", kind::angle(), FIELD(roll),
        "Rolls the profile. A positive angle lowers the right side.");
    schema.add("use_point_scale", kind::flag(), FIELD(use_point_scale),
        "It is scaled by the scale of the spline's points.");
    schema.add("use_point_roll", kind::flag(), FIELD(use_point_roll),
        "It banks with the roll of the spline's points.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align),
        "The profile stays upright on slopes, as a wall does.");
    schema.group("Zones and Channels", "");
    schema.add("only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
        "it applies along the whole spline.");
    schema.add("except_zones", kind::names(), FIELD(zones.except),
        "It does not apply in the zones with these names. A zone is a named part of the spline.");
    schema.add("cleared_by", cleared_by_choice(schema), FIELD(cleared_by),
        "Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free.");
    schema.add("drives", kind::list<DriveSettings, host::Drive>("SplinelayDrive"), FIELD(drives),
        "Each drive lets a channel move or scale it. A channel is a named number that varies along the spline.");
    schema.group("Ground", "ground_");
    schema.add("ground_on", surfaces(schema), FIELD(footing.on),
        "What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray "
        "hits nothing, the spline's own height is used, with a warning. It is only for a loft that meets the "
        "ground.");
    schema.add("ground_mask", kind::bits(gd::Hint::physics_layers), FIELD(footing.mask),
        "The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's "
        "defaults. It is only for a loft that meets the ground, and only for rays that may hit terrain or props. "
        "Those are the project settings under [code]splinelay/ground[/code].");
    schema.add("ground_above", kind::length(), FIELD(footing.above),
        "How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray "
        "that misses is cast again from higher up. It is only for a loft that meets the ground.");
    schema.add("ground_below", kind::length(), FIELD(footing.below),
        "How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses"
        " goes on farther down. It is only for a loft that meets the ground.");
    schema.add("ground_follow_hills", kind::flag(), FIELD(footing.follow_hills),
        "Lifts the loft onto the ground wherever the ground is above the spline.");
    schema.add("ground_follow_hollows", kind::flag(), FIELD(footing.follow_hollows),
        "Lowers the loft onto the ground wherever the ground is below the spline.");
    schema.add("ground_tolerance", kind::length(), FIELD(footing.tolerance),
        "How far the loft's height may be from following the ground exactly. More rings, or copies of the "
        "profile, are added to hold this. It is only for a loft that meets the ground, and only for the ring "
        "modes tolerance and angle.");
    schema.only_when({{!is("ring_mode", SPLINELAY_RING_MODE_COUNT)},
                      {given("ground_tolerance")}});
    schema.add("ground_hill_tolerance", kind::length(), FIELD(footing.hill_tolerance),
        "Takes the place of [member ground_tolerance] where the ground is above the spline. It is only for a loft"
        " that meets the ground, and only for the ring modes tolerance and angle. Zero is none.");
    schema.only_when({{!is("ring_mode", SPLINELAY_RING_MODE_COUNT)},
                      {given("ground_hill_tolerance")}});
    schema.add("ground_road", kind::flag(), FIELD(footing.road),
        "Raises the loft until no part of it cuts into the ground or is steeper than [member ground_road_slope].");
    schema.add("ground_road_slope", kind::number("0,90,0.1,degrees"), FIELD(footing.road_slope),
        "The steepest that the loft may be. It is only for a loft with [member ground_road].");
    schema.only_when({{given("ground_road")},
                      {given("ground_road_slope")}});
    schema.add("ground_road_width", kind::length(), FIELD(footing.road_width),
        "The loft is also kept above the ground at both edges of a strip of this width along the spline. It is "
        "only for a loft with [member ground_road].");
    schema.only_when({{given("ground_road")},
                      {given("ground_road_width")}});
    schema.add("ground_follow_across", kind::flag(), FIELD(footing.follow_across),
        "Each point of the profile follows the ground by itself, unless a group has a [code]seat[/code]. With "
        "[member ground_road], the profile instead stays level, above the ground across its whole width. It is "
        "only for a loft that follows the ground.");
    schema.only_when({{given("ground_follow_hills")},
                      {given("ground_follow_hollows")},
                      {given("ground_road")},
                      {given("ground_follow_across")}});
    schema.group("Texture", "");
    schema.add("u_size", kind::length(), FIELD(u_size),
        "The length of one repeat of the texture.");
    schema.add("restart_u", kind::flag(), FIELD(restart_u),
        "The texture starts afresh in each section, so that an edit does not slide it in the other sections.");
    schema.add("snap", snap_choice(schema), FIELD(snap),
        "When [member u_size] is adjusted to give a whole number of repeats.");
    schema.add("snap_limit", kind::number("0,10,0.01,or_greater"), FIELD(snap_limit),
        "The texture is not adjusted to a whole number of repeats if that would stretch it by this share or more."
        " It is only for a texture that snaps. Zero is none.");
    schema.only_when({{!is("snap", SPLINELAY_SNAP_NEVER)},
                      {given("snap_limit")}});
    schema.add("v_scale", kind::any_number(), FIELD(v_scale),
        "Multiplies the texture's V coordinate, which runs across the profile.");
    schema.add("v_offset", kind::any_number(), FIELD(v_offset),
        "Shifts the texture's V coordinate, which runs across the profile. It is added after [member v_scale].");
    schema.add("swap_uv", kind::flag(), FIELD(swap_uv),
        "Swaps the texture's coordinates, so that V runs along the spline and U across it.");
    schema.group("Opacity", "");
    schema.add("opacity_channel", kind::text(), FIELD(opacity_channel),
        "The name of a channel that multiplies the vertices' alpha.");
    schema.add("opacity_fade", kind::length(), FIELD(opacity_fade),
        "The length over which the vertices' alpha rises from zero at each open end. It shows with a transparent "
        "material that uses vertex colours.");
    schema.add("opacity_along", kind::interval(), FIELD(opacity_along),
        "Multiplies the alpha by a random value from this interval, which varies along the loft: each copy of the"
        " profile has one value.");
    schema.add("opacity_across", kind::interval(), FIELD(opacity_across),
        "Multiplies the alpha by a random value from this interval. Each vertex has its own value.");
    schema.add("seed", kind::whole_number(), FIELD(seed),
        "The seed of the opacity's random values. It is only for a random opacity.");
    schema.group("Materials", "");
    schema.add("material_ranges", kind::list<host::MaterialRange, host::MaterialRange>("SplinelayMaterialRange"), FIELD(material_ranges),
        "Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a "
        "loft, the first material slot is the loft's own, and its groups' slots follow.");
    schema.add("slot_materials", kind::list<host::SlotMaterial, host::SlotMaterial>("SplinelaySlotMaterial"), FIELD(slot_materials),
        "Rules that each change the material of one slot in some ranges of the spline. They apply on top of all "
        "other material settings.");
    schema.group("Collision", "");
    schema.add("collision", collision_choice(schema), FIELD(collision),
        "Whether physics bodies bump into it, and whether queries such as rays find it.");
    schema.add("collider", collider_choice(schema), FIELD(collider),
        "What its collision shapes are made from.");
    schema.group("Rendering", "");
    schema.add("visible", kind::flag(), FIELD(visible),
        "The loft is drawn. Off leaves only its collision.");
    schema.add("draw_order", kind::rank(), FIELD(draw_order),
        "Sorts transparent lofts that lie on each other. The loft with the higher number is drawn later, on top. "
        "Other transparent things count as zero, so use negative numbers to stay under them.");
    schema.add("receive_decals", kind::flag(), FIELD(receive_decals),
        "Decals show on it. Off draws it on render layer 20 alone. Clear that layer in each [member "
        "Decal.cull_mask].");
    schema.add("cast_shadows", kind::flag(), FIELD(cast_shadows),
        "It casts shadows.");
    schema.add("cull_distance", kind::length(), FIELD(cull_distance),
        "What is farther than this from the camera is not drawn. Zero is none.");
    schema.group("Advanced", "");
    schema.add("id", kind::whole_number(), FIELD(id),
        "A number that still identifies it after its list is reordered. No two entries of a list may share one. "
        "Zero chooses one automatically. The list includes the preset's.");
    schema.add("notes", kind::text(gd::Hint::multiline), FIELD(notes),
        "Free text for the designer.");
    schema.add("max_rings", kind::count(0), FIELD(max_rings),
        "The most rings, or copies of the profile, that the loft may have. Any more are dropped, with a warning.");
    add_godot_settings(schema);
    return schema.description;
}

gd::Class describe_road() {
    Schema<host::Road> schema("SplinelayRoad",
        "Makes the spline a road, which forms junctions with the other roads of its level.",
        "The carriageway lies between the road's two edges, and all that lies outside them is its verges. Roads "
        "meet within one [SplinelayLevel].");
    schema.group("", "");
    schema.add("has_left", kind::flag(), FIELD(has_left),
        "Says that [member left] is given.");
    schema.add("left", kind::signed_length(), FIELD(left),
        "Where the carriageway's left edge is, as a distance to the right of the spline. It is usually negative.");
    schema.only_when({{given("has_left")}});
    schema.add("has_right", kind::flag(), FIELD(has_right),
        "Says that [member right] is given.");
    schema.add("right", kind::signed_length(), FIELD(right),
        "Where the carriageway's right edge is, as a distance to the right of the spline.");
    schema.only_when({{given("has_right")}});
    schema.add("lanes_forward", kind::count(0), OPTIONAL_FIELD(lanes, forward),
        "The number of lanes that run in the spline's direction.");
    schema.add("lanes_backward", kind::count(0), OPTIONAL_FIELD(lanes, backward),
        "The number of lanes that run against the spline's direction. A one-way road has none.");
    schema.add("join", kind::flag(), FIELD(join),
        "The road forms junctions where it meets other roads, or itself.");
    schema.add("join_height", kind::length(), FIELD(join_height),
        "Two roads that cross form a junction only if their heights differ by no more than this. Otherwise one is"
        " a bridge. The smaller of the two roads' values counts. It is only for a road that joins others.");
    schema.only_when({{!given("join")},
                      {given("join_height")}});
    schema.add("kerb_radius", kind::length(), FIELD(kerb_radius),
        "The radius of the corners at the road's junctions. Where two roads meet, the smaller of their values "
        "counts. It is only for a road that joins others.");
    schema.only_when({{!given("join")},
                      {given("kerb_radius")}});
    schema.add("material", kind::material(), FIELD(material),
        "The material of the road's junctions. If it is empty, they take the material of the loft or layer on the"
        " centre line. It is only for a road that joins others.");
    schema.only_when({{!given("join")},
                      {given("material")}});
    schema.add("approach", kind::length(), FIELD(approach),
        "The length of the zone [code]approach[/code], which covers the last stretch of road before each "
        "junction. Use that zone for stop lines and signs. It is only for a road that joins others.");
    schema.only_when({{!given("join")},
                      {given("approach")}});
    schema.group("Zones and Channels", "");
    schema.add("left_drives", kind::list<DriveSettings, host::Drive>("SplinelayDrive"), FIELD(left_drives),
        "Each drive lets a channel move the left edge. A channel is a named number that varies along the spline.");
    schema.add("right_drives", kind::list<DriveSettings, host::Drive>("SplinelayDrive"), FIELD(right_drives),
        "Each drive lets a channel move the right edge. A channel is a named number that varies along the spline.");
    return schema.description;
}

gd::Class describe_socket() {
    Schema<host::Socket> schema("SplinelaySocket",
        "A place at which a road meets a junction's mesh.",
        "The road leads away from the mesh's origin.");
    schema.group("", "");
    schema.add("position", kind::offset(), FIELD(position),
        "The place on the mesh where the middle of the road meets it, at the height of the road's path.");
    return schema.description;
}

gd::Class describe_follow_ground() {
    Schema<host::FollowGround> schema("SplinelayFollowGround",
        "Makes the path itself follow the ground, as that was before any spline shaped it.",
        "A pinned point keeps its own height. Pin a point with [member SplinelayPoint.pinned].");
    schema.group("", "");
    schema.add("has_max_slope", kind::flag(), FIELD(has_max_slope),
        "Says that [member max_slope] is given.");
    schema.add("max_slope", kind::number("0,89,0.1,degrees"), FIELD(max_slope),
        "The steepest slope that the path may have. Its heights are changed as little as possible to keep within "
        "it.");
    schema.only_when({{given("has_max_slope")}});
    schema.add("smooth", kind::length(), FIELD(smooth),
        "The length over which the ground is smoothed, and crests are rounded.");
    schema.add("lift", kind::signed_length(), FIELD(lift),
        "The path's height above the smoothed ground.");
    return schema.description;
}

gd::Class describe_paint() {
    Schema<host::Paint> schema("SplinelayPaint",
        "Paints the terrain along the spline, as for a gravel verge.",
        "A paint is a weight map for the terrain's material. Where paints of one name overlap, the greatest "
        "weight counts. Add it to [member SplinelayEarthworks.paint].");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name of the weight map in the terrain's material.");
    schema.add("has_width", kind::flag(), FIELD(has_width),
        "Says that [member width] is given.");
    schema.add("width", kind::length(), FIELD(width),
        "The width of the strip along the path that is painted at full weight.");
    schema.only_when({{given("has_width")}});
    schema.add("fade", kind::length(), FIELD(fade),
        "The width on each side of the painted strip over which the weight fades to zero.");
    schema.add("banks", kind::flag(), FIELD(banks),
        "The banks of cuttings and embankments are painted too.");
    return schema.description;
}

gd::Class describe_earthworks() {
    Schema<host::Earthworks> schema("SplinelayEarthworks",
        "Shapes the terrain to meet the spline.",
        "It levels a strip under the spline, called the bed, and slopes banks from there to the ground. Its "
        "lengths ignore the spline's scale. The level needs a terrain, such as a [SplinelayTerrain3D].");
    schema.group("", "");
    schema.add("has_width", kind::flag(), FIELD(has_width),
        "Says that [member width] is given.");
    schema.add("width", kind::length(), FIELD(width),
        "The full width of the bed, which is the levelled strip under the spline. Without a width, the bed is as "
        "wide as the lofts and bent layers are at each place.");
    schema.only_when({{given("has_width")}});
    schema.add("sink", kind::signed_length(), FIELD(sink),
        "How far below the path the levelled ground lies. It is only for ground that is lowered or raised.");
    schema.only_when({{!is("mode", SPLINELAY_EARTHWORKS_MODE_NONE)},
                      {given("sink")}});
    schema.add("cut_slope", kind::number("0,89,0.1,degrees"), FIELD(cut_slope),
        "The slope of a cutting's banks. It is only for banks without a [member falloff], and only for ground "
        "that is cut.");
    schema.only_when({{!given("has_falloff"), is("mode", SPLINELAY_EARTHWORKS_MODE_BOTH)},
                      {!given("has_falloff"), is("mode", SPLINELAY_EARTHWORKS_MODE_CUT)},
                      {given("cut_slope")}});
    schema.add("fill_slope", kind::number("0,89,0.1,degrees"), FIELD(fill_slope),
        "The slope of an embankment's banks. It is only for banks without a [member falloff], and only for ground"
        " that is filled.");
    schema.only_when({{!given("has_falloff"), is("mode", SPLINELAY_EARTHWORKS_MODE_BOTH)},
                      {!given("has_falloff"), is("mode", SPLINELAY_EARTHWORKS_MODE_FILL)},
                      {given("fill_slope")}});
    schema.add("has_falloff", kind::flag(), FIELD(has_falloff),
        "Says that [member falloff] is given.");
    schema.only_when({{!is("mode", SPLINELAY_EARTHWORKS_MODE_NONE)},
                      {given("has_falloff")}});
    schema.add("falloff", kind::length(), FIELD(falloff),
        "Blends the levelled strip smoothly into the ground over this width. The banks then have no fixed slope. "
        "It is only for ground that is lowered or raised.");
    schema.only_when({{!is("mode", SPLINELAY_EARTHWORKS_MODE_NONE)},
                      {given("falloff")}});
    schema.only_when({{given("has_falloff")}});
    schema.add("reach", kind::length(), FIELD(reach),
        "The farthest that a bank may run out to the side. Where it has not met the ground by then, the spline "
        "gets the zone [code]steep_left[/code] or [code]steep_right[/code], in which you can lay a retaining "
        "wall. It is only for banks without a [member falloff], and only for ground that is lowered or raised.");
    schema.only_when({{!given("has_falloff"), !is("mode", SPLINELAY_EARTHWORKS_MODE_NONE)},
                      {given("reach")}});
    schema.add("mode", earthworks_mode_choice(schema), FIELD(mode),
        "Whether the ground may be lowered, raised, both or neither.");
    schema.add("paint", kind::list<host::Paint, host::Paint>("SplinelayPaint"), FIELD(paint),
        "Strips to paint on the terrain along the spline, such as a gravel verge. Each is a weight map for the "
        "terrain's material.");
    schema.group("Zones and Channels", "");
    schema.add("only_zones", kind::names(), FIELD(zones.only),
        "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
        "it applies along the whole spline.");
    schema.add("except_zones", kind::names(), FIELD(zones.except),
        "It does not apply in the zones with these names. A zone is a named part of the spline.");
    schema.add("hole_zones", kind::names(), FIELD(holes.list),
        "The names of zones in which the terrain gets holes, as at a tunnel's mouths. A hole is cut wherever the "
        "terrain crosses the inside of the lofts.");
    return schema.description;
}

gd::Class describe_fill() {
    Schema<FillSettings> schema("SplinelayFill",
        "Fills the inside of a closed spline, as seen from above.",
        "It keeps off the level's roads by itself. Add it to [member Splinelay3D.fills] or to a "
        "[SplinelayPreset].");
    schema.group("", "");
    schema.add("label", kind::text(), FIELD(name),
        "The name by which warnings, links, overrides and presets refer to it.");
    schema.add("kind", fill_kind_choice(schema), FIELD(kind),
        "Whether the fill makes a surface, rows of pieces or a random scatter of pieces.");
    schema.add("mesh", kind::unconverted(gd::ValueType::resource("Mesh")), FIELD(source_mesh.resource),
        "The mesh of the fill's pieces. A fill that has neither a mesh nor [member pieces] is ignored. It is only"
        " for rows and scatter. If it goes missing, the last one stays, with a warning.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("mesh")}});
    schema.group("Mesh", "");
    schema.add("pieces", kind::list<PieceSettings>("SplinelayPiece"), FIELD(source_pieces),
        "More meshes for the fill's pieces. Each piece picks one at random, by their weights. It is only for rows"
        " and scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("pieces")}});
    schema.group("Surface", "");
    schema.add("material", kind::material(), FIELD(material),
        "The surface's material. It is only for a surface.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SURFACE)},
                      {given("material")}});
    schema.add("uv_size", kind::plan_size(), FIELD(uv_size),
        "The size of one repeat of the texture. It is only for a surface.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SURFACE)},
                      {given("uv_size")}});
    schema.add("thickness", kind::length(), FIELD(thickness),
        "Gives the surface sides, and an underside that is this far below its top. It is only for a surface.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SURFACE)},
                      {given("thickness")}});
    schema.add("tolerance", kind::length(), FIELD(tolerance),
        "How far the triangles may be from the true surface. A surface on the ground is lifted by half of this. "
        "It is only for a surface.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SURFACE)},
                      {given("tolerance")}});
    schema.group("Placement", "");
    schema.add("inset", kind::length(), FIELD(inset),
        "The distance that the fill keeps from its outline and from its holes.");
    schema.add("holes", kind::names(), FIELD(holes.list),
        "The names of other closed splines, whose insides the fill leaves out. A name is that of a [Splinelay3D] "
        "or of its parent.");
    schema.add("blocks", kind::flag(), FIELD(blocks),
        "Fills only blocks, which are the areas that roads enclose. A block counts if it lies wholly inside the "
        "outline.");
    schema.add("angle", kind::angle(), FIELD(angle),
        "Turns the rows, or a surface's texture, to the right. It is only for a surface and for rows.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SURFACE)},
                      {is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {given("angle")}});
    schema.add("has_step", kind::flag(), FIELD(has_step),
        "Says that [member step] is given.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {given("has_step")}});
    schema.add("step", kind::plan_size(), FIELD(step),
        "The distance between the pieces of a row, and the distance between rows. It is only for rows.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {given("step")}});
    schema.only_when({{given("has_step")}});
    schema.add("stagger", kind::number("0,10,0.01,or_greater"), FIELD(stagger),
        "Every second row is shifted by this share of a step. It is only for rows.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {given("stagger")}});
    schema.add("has_spacing", kind::flag(), FIELD(has_spacing),
        "Says that [member spacing] is given.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("has_spacing")}});
    schema.add("spacing", kind::length(), FIELD(spacing),
        "The least distance between two pieces. There is about one piece for each area of 2.8 times this distance"
        " squared. It is only for a scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("spacing")}});
    schema.only_when({{given("has_spacing")}});
    schema.add("density", kind::number("0,10,0.01,or_greater"), FIELD(density),
        "The share of the pieces that is kept, from 0 to 1. A lower value thins the scatter out. It is only for a"
        " scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("density")}});
    schema.add("edge_fade", kind::length(), FIELD(edge_fade),
        "The scatter thins out over this distance toward its edges, where it has no pieces. It is only for a "
        "scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("edge_fade")}});
    schema.group("Transform", "");
    schema.add("offset", kind::offset(), FIELD(offset),
        "The horizontal parts shift the pieces' grid in the spline's own space. The upward part lifts the fill. "
        "Its x and y are only for rows and scatter. X is along the path, Y is up and Z is to the right.");
    schema.add("yaw", kind::angle(), FIELD(rotation.yaw),
        "Turns each piece. It is only for rows and scatter. A positive angle turns right.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("yaw")}});
    schema.add("pitch", kind::angle(), FIELD(rotation.pitch),
        "Turns each piece. It is only for rows and scatter. A positive angle lifts the nose.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("pitch")}});
    schema.add("roll", kind::angle(), FIELD(rotation.roll),
        "Turns each piece. It is only for rows and scatter. A positive angle lowers the right side.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("roll")}});
    schema.add("scale", kind::scale(), FIELD(scale),
        "Scales each piece. A negative value mirrors it. It is only for rows and scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("scale")}});
    schema.group("Ground", "");
    schema.add("has_slope_below", kind::flag(), FIELD(has_slope_below),
        "Says that [member slope_below] is given.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("has_slope_below")}});
    schema.add("slope_below", kind::number("0,90,0.1,degrees"), FIELD(slope_below),
        "Pieces stand only where the ground is less steep than this. It is only for rows and scatter, and only "
        "for a fill on the ground.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("slope_below")}});
    schema.only_when({{given("has_slope_below")}});
    schema.add("ground_on", surfaces(schema), FIELD(footing.on),
        "What counts as ground for the rays that are cast down to find it. The highest hit counts. A piece whose "
        "ray hits nothing is left out.");
    schema.add("ground_mask", kind::bits(gd::Hint::physics_layers), FIELD(footing.mask),
        "The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's "
        "defaults. It is only for rays that may hit terrain or props. Those are the project settings under "
        "[code]splinelay/ground[/code].");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_above", kind::length(), FIELD(footing.above),
        "How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray "
        "that misses is cast again from higher up.");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_below", kind::length(), FIELD(footing.below),
        "How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses"
        " goes on farther down.");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_tilt", tilt_choice(schema), FIELD(footing.tilt),
        "How a piece leans on the ground. It is only for rows and scatter.");
    schema.only_when({{given("ground_on")}});
    schema.add("ground_sink", kind::flag(), FIELD(footing.sink),
        "An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It"
        " is only for rows and scatter, and only for upright pieces.");
    schema.only_when({{given("ground_on")}});
    schema.only_when({{is("ground_tilt", SPLINELAY_TILT_NONE)},
                      {given("ground_sink")}});
    schema.group("Randomness", "");
    schema.add("spin", kind::flag(), FIELD(spin),
        "Each piece faces a random way, unless you give it a yaw or a flip. It is only for a scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("spin")}});
    schema.add("seed", kind::whole_number(), FIELD(seed),
        "The seed of the pieces' random places and of their other random values. It is only for rows and scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("seed")}});
    schema.add("random", kind::optional<host::Random>("SplinelayRandom"), FIELD(random),
        "Varies each piece's scale, offset and rotation. It is only for rows and scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("random")}});
    schema.group("Materials", "");
    schema.add("materials", kind::materials(), FIELD(materials),
        "One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own "
        "material. It is only for rows and scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("materials")}});
    schema.add("custom_data", kind::list<host::CustomValue, host::CustomValue>("SplinelayCustomValue"), FIELD(custom_data),
        "Constant or random numbers for each piece's material to read. It is only for rows and scatter. Rigid "
        "pieces have the first four in [code]INSTANCE_CUSTOM[/code] and the others in [code]COLOR[/code]. Bent "
        "and merged ones have them in [code]CUSTOM0[/code] and [code]CUSTOM1[/code].");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("custom_data")}});
    schema.group("Collision", "");
    schema.add("collision", collision_choice(schema), FIELD(collision),
        "Whether physics bodies bump into it, and whether queries such as rays find it.");
    schema.add("collider", collider_choice(schema), FIELD(collider),
        "What its collision shapes are made from. It is only for rows and scatter.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("collider")}});
    schema.group("Rendering", "");
    schema.add("cell_size", kind::length(), FIELD(cell_size),
        "Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt "
        "together. It is only for rows and scatter. Zero is none.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("cell_size")}});
    schema.add("far", kind::flag(), FIELD(is_far),
        "Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for "
        "rows and scatter. Billboards start at the project setting [code]splinelay/far/distance[/code]. They have"
        " one mesh for each 64 m cell of the world, whatever [member cell_size] says.");
    schema.only_when({{is("kind", SPLINELAY_FILL_KIND_ROWS)},
                      {is("kind", SPLINELAY_FILL_KIND_SCATTER)},
                      {given("far")}});
    schema.add("receive_decals", kind::flag(), FIELD(receive_decals),
        "Decals show on it. Off draws it on render layer 20 alone. Clear that layer in each [member "
        "Decal.cull_mask].");
    schema.add("cast_shadows", kind::flag(), FIELD(cast_shadows),
        "It casts shadows.");
    schema.add("cull_distance", kind::length(), FIELD(cull_distance),
        "What is farther than this from the camera is not drawn. Zero is none.");
    schema.group("Advanced", "");
    schema.add("id", kind::whole_number(), FIELD(id),
        "A number that still identifies it after its list is reordered. No two entries of a list may share one. "
        "Zero chooses one automatically. The list includes the preset's.");
    schema.add("notes", kind::text(gd::Hint::multiline), FIELD(notes),
        "Free text for the designer.");
    add_godot_settings(schema);
    return schema.description;
}

void add_declared(Schema<SplineSettings> &schema) {
    schema.group("", "");
    schema.add("mode", spline_mode_choice(schema), FIELD(spline.mode),
        "Lets each layer choose whether its pieces bend, or forces one mode on all layers.");
    schema.add("seed", kind::whole_number(), FIELD(spline.seed),
        "The seed of the random values in all the spline's layers, lofts and rows.");
    schema.group("Other Splines", "");
    schema.add("priority", kind::rank(), FIELD(spline.priority),
        "The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority.");
    schema.add("order", kind::rank(), FIELD(spline.order),
        "This spline can use the splines of a lower order as its ground.");
    schema.group("Curve", "");
    schema.add("orientation", orientation_choice(schema), FIELD(spline.orientation),
        "Which way is up along the spline, before the points' roll.");
    schema.add("blend", blend_choice(schema), FIELD(spline.blend),
        "How roll and scale are blended from one point to the next.");
    schema.add("distance", distance_mode_choice(schema), FIELD(spline.distance),
        "How lengths along the spline are measured.");
    schema.add("distance_scale", kind::engine_vector(), FIELD(spline.distance_scale),
        "Lengths are measured as if the spline were scaled by this. At 2 there are twice as many pieces.");
}

void add_declared(Schema<PresetSettings> &schema) {
    schema.group("", "");
    schema.add("mode", spline_mode_choice(schema), FIELD(mode),
        "Lets each layer choose whether its pieces bend, or forces one mode on all layers.");
    schema.group("Other Splines", "");
    schema.add("priority", kind::rank(), FIELD(priority),
        "The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority.");
}

void add_declared(Schema<PatchSettings> &schema) {
    schema.group("Collision", "");
    schema.add("collision", collision_choice(schema), FIELD(collision),
        "Whether physics bodies bump into it, and whether queries such as rays find it.");
    schema.group("Rendering", "");
    schema.add("receive_decals", kind::flag(), FIELD(receive_decals),
        "Decals show on it. Off draws it on render layer 20 alone. Clear that layer in each [member "
        "Decal.cull_mask].");
    schema.add("cast_shadows", kind::flag(), FIELD(cast_shadows),
        "It casts shadows.");
    schema.add("cull_distance", kind::length(), FIELD(cull_distance),
        "What is farther than this from the camera is not drawn. Zero is none.");
}

void add_declared(Schema<JunctionSettings> &schema) {
    schema.group("", "");
    schema.add("enabled", kind::flag(), FIELD(enabled),
        "The roads form a junction here. Otherwise they pass through each other.");
    schema.add("has_kerb_radius", kind::flag(), FIELD(has_kerb_radius),
        "Says that [member kerb_radius] is given.");
    schema.add("kerb_radius", kind::length(), FIELD(kerb_radius),
        "The radius of the junction's corners.");
    schema.only_when({{given("has_kerb_radius")}});
    schema.add("material", kind::material(), FIELD(material),
        "The material of the junction's surface. If it is empty, the roads give the material.");
    schema.add("mesh", kind::unconverted(gd::ValueType::resource("Mesh")), FIELD(source_mesh.resource),
        "A model that replaces the junction's surface and corners. It is bent to meet the roads.");
    schema.add("sockets", kind::list<host::Socket, host::Socket>("SplinelaySocket"), FIELD(sockets),
        "The places on the mesh at which roads meet it. Give one for each arm, which is a stretch of road that "
        "leaves the junction.");
}

std::vector<gd::Class> describe_declared() {
    return {
        describe_zone(),
        describe_channel_key(),
        describe_channel(),
        describe_clearing(),
        describe_drive(),
        describe_custom_value(),
        describe_random(),
        describe_piece(),
        describe_material_range(),
        describe_slot_material(),
        describe_layer(),
        describe_actor_row(),
        describe_override(),
        describe_profile_group(),
        describe_profile_point(),
        describe_loft(),
        describe_road(),
        describe_socket(),
        describe_follow_ground(),
        describe_paint(),
        describe_earthworks(),
        describe_fill(),
    };
}

} // namespace splinelay::godot
