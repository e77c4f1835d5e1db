// What makes one piece differ from the next: SplinelayRandom, the two material rules and custom data.
#include "settings/shared.h"

namespace splinelay::godot {

gd::Class describe_random() {
    Schema<host::Random> schema(
        "SplinelayRandom", "Random variation between a layer's pieces.",
        "Each [Vector2] is an interval, from x to y, from which every piece draws evenly. A draw depends only on the "
        "seeds and on which piece it is, so it is the same on every computer and after every edit elsewhere.");

    schema.group("Scale", "scale_");
    schema.add("scale_uniform", kind::interval(), FIELD(scale_uniform),
               "Multiplies the scale on all axes, by a number from x to y. It does not change the step.");
    schema.add("scale_x", kind::interval(), FIELD(scale_x), "Multiplies the length, by a number from x to y.");
    schema.add("scale_y", kind::interval(), FIELD(scale_z), "Multiplies the height, by a number from x to y.");
    schema.add("scale_z", kind::interval(), FIELD(scale_y), "Multiplies the width, by a number from x to y.");
    schema.add("scale_same_ends", kind::flag(), FIELD(same_ends), "Curve layers: both ends of a piece take one scale.");
    schema.add("scale_match_previous", kind::flag(), FIELD(match_previous),
               "Curve layers: a piece starts at the scale that the one before it ends with.");

    schema.group("Offset", "offset_");
    schema.add("offset_x", kind::length_interval(), FIELD(offset_x),
               "Moves a Line piece straight ahead, and a Curve piece along the path, by a distance from x to y.");
    schema.add("offset_y", kind::length_interval(), FIELD(offset_z), "Moves a piece up, by a distance from x to y.");
    schema.add("offset_z", kind::length_interval(), FIELD(offset_y), "Moves a piece right, by a distance from x to y.");

    schema.group("Rotation");
    schema.add("yaw", kind::interval("°"), FIELD(yaw),
               "Adds an angle from x to y to the yaw. In a Curve layer it tilts the piece's tangents.");
    schema.add("pitch", kind::interval("°"), FIELD(pitch),
               "Adds an angle from x to y to the pitch. In a Curve layer it tilts the piece's tangents.");
    schema.add("roll", kind::interval("°"), FIELD(roll), "Adds an angle from x to y to the roll.");
    schema.add("flip_x", kind::flag(), FIELD(flip_x),
               "Line layers: turns half of the pieces by 180°. With [member flip_z], by any multiple of 90°.");
    schema.add("flip_z", kind::flag(), FIELD(flip_y),
               "Line layers: turns half of the pieces by 180°. With [member flip_x], by any multiple of 90°.");
    return schema.description;
}

gd::Class describe_material_range() {
    Schema<host::MaterialRange> schema("SplinelayMaterialRange",
                                       "Materials for the pieces on some stretches of a path.",
                                       "Of a layer's [member SplinelayLayer.material_ranges], the first that matches a "
                                       "piece takes the place of the layer's own materials.");
    schema.add("materials", kind::materials(), FIELD(materials),
               "One for each of the mesh's surfaces. An empty place keeps the mesh's material.");
    schema.add("ranges", ranges(), FIELD(ranges), "Where the rule applies. Zones narrow them, or serve alone.");
    add_zone_filter(schema);
    schema.add("every", kind::count(), FIELD(every), "Only every second, third or later piece matches.");
    return schema.description;
}

gd::Class describe_slot_material() {
    Schema<host::SlotMaterial> schema("SplinelaySlotMaterial", "One surface's material on some stretches of a path.",
                                      "It applies on top of all other material rules, and a later one wins.");
    schema.add("slot", kind::text(), FIELD(slot),
               "The name of the mesh's surface. One without a name goes by its material's, or else by "
               "[code]default[/code]. In a loft it is a group's label, or empty for the loft's own.");
    schema.add("material", kind::material(), FIELD(material), "Empty brings back the mesh's own material.");
    schema.add("ranges", ranges(), FIELD(ranges), "Where the rule applies. Zones narrow them, or serve alone.");
    add_zone_filter(schema);
    schema.add("every", kind::count(), FIELD(every), "Only every second, third or later piece matches.");
    return schema.description;
}

gd::Class describe_custom_value() {
    Schema<host::CustomValue> schema("SplinelayCustomValue", "One number that each piece hands to its shader.",
                                     "Add it to [member SplinelayLayer.custom_data].");
    const auto source = schema.choice(
        "Kind", {{"Constant", SPLINELAY_CUSTOM_KIND_CONSTANT, "The same for all."},
                 {"Random", SPLINELAY_CUSTOM_KIND_RANDOM, "A draw for each piece."},
                 {"Distance", SPLINELAY_CUSTOM_KIND_DISTANCE, "Metres from the path's start to the piece's middle."},
                 {"Channel", SPLINELAY_CUSTOM_KIND_CHANNEL, "A [SplinelayChannel]'s value at the piece."}});
    schema.add("kind", source, FIELD(kind), "Where the number comes from.");
    schema.add("constant", kind::any_number(), FIELD(constant), "The number.")
        .only_when("kind", {SPLINELAY_CUSTOM_KIND_CONSTANT});
    schema.add("random", kind::interval(), FIELD(random), "It is drawn from x to y.")
        .only_when("kind", {SPLINELAY_CUSTOM_KIND_RANDOM});
    schema.add("channel", kind::text(), FIELD(channel), "The channel's label.")
        .only_when("kind", {SPLINELAY_CUSTOM_KIND_CHANNEL});
    return schema.description;
}

} // namespace splinelay::godot
