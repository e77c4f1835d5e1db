// SplinelayLoft and its profile.
#include "settings/shared.h"

namespace splinelay::godot {
namespace {

struct ProfilePointSettings {
    host::ProfilePoint point;
    uint32_t has_edge_group = 0;
    std::string edge_group;

    static ProfilePointSettings of(const host::ProfilePoint &point) {
        return {point, point.edge_group ? 1U : 0U, point.edge_group.value_or("")};
    }

    explicit operator host::ProfilePoint() const {
        host::ProfilePoint resolved = point;
        resolved.edge_group = has_edge_group ? std::optional(edge_group) : std::nullopt;
        return resolved;
    }
};

void add_profile(Schema<LoftSettings> &schema) {
    const auto normals = schema.choice(
        "Normals", {{"Surface", SPLINELAY_NORMALS_SURFACE, "Those of the surface."},
                    {"Fixed", SPLINELAY_NORMALS_FIXED, "All are [member normal_direction]."},
                    {"Radial", SPLINELAY_NORMALS_RADIAL, "Away from the profile's origin, as for a hedge."}});
    schema.add("profile", kind::list<ProfilePointSettings, host::ProfilePoint>("SplinelayProfilePoint"), FIELD(profile),
               "The cross-section. Listed from left to right, it faces up.");
    schema.add("material", kind::material(), FIELD(material), "Of all edges that are in no group with another.");
    schema.group("Surface");
    schema.add("groups", kind::list<host::ProfileGroup>("SplinelayProfileGroup"), FIELD(groups),
               "Parts of the profile with their own material, or their own seat on the ground.");
    schema.add("closed", kind::flag(), FIELD(closed), "An edge joins the profile's last point to its first.");
    schema.add("caps", kind::flag(), FIELD(caps), "Closes the open ends.");
    schema.add("flip", kind::flag(), FIELD(flip), "Turns the faces over.");
    schema.add("subdivisions", kind::count(0), FIELD(subdivisions),
               "Equal parts of each edge of the profile. Zero cuts only curved edges, by [member tolerance].");
    schema.add("normals", normals, FIELD(normals), "How the surface is shaded.");
    schema.add("normal_direction", kind::direction(), FIELD(normal_direction), "In the world.")
        .only_when("normals", {SPLINELAY_NORMALS_FIXED});
}

void add_rings(Schema<LoftSettings> &schema) {
    const auto mode = schema.choice(
        "RingMode",
        {{"Tolerance", SPLINELAY_RING_MODE_TOLERANCE, "As many as keep the surface within [member tolerance]."},
         {"Count", SPLINELAY_RING_MODE_COUNT, "[member ring_count] equal steps from each point to the next."},
         {"Angle", SPLINELAY_RING_MODE_ANGLE, "One wherever the path has turned by [member max_angle]."}});
    schema.group("Rings");
    schema.add("ring_mode", mode, FIELD(ring_mode), "Where copies of the profile stand, besides at each point.");
    schema.add("tolerance", kind::length(), FIELD(tolerance), "How far the surface may be from the true sweep.");
    schema.add("ring_count", kind::count(), FIELD(ring_count), "The steps from each point to the next.")
        .only_when("ring_mode", {SPLINELAY_RING_MODE_COUNT});
    schema.add("max_angle", kind::number("0,90,0.1,degrees"), FIELD(max_angle), "Zero ignores bends.")
        .only_when("ring_mode", {SPLINELAY_RING_MODE_ANGLE});
    schema.add("min_step", kind::length(), FIELD(min_step),
               "Neither bends nor the ground bring rings closer than this.");
    schema.add("max_step", kind::length(), FIELD(max_step), "The greatest distance between rings. Zero is no limit.");
    schema.add("probe_step", kind::length(), FIELD(probe_step),
               "How often the ground is felt, and the angle measured.");
}

void add_transform(Schema<LoftSettings> &schema) {
    schema.group("Transform");
    schema.add("offset", kind::profile_offset(), FIELD(offset), "X is to the right, and Y is up.");
    schema.add("roll", kind::angle(), FIELD(roll), "Positive lowers the right side.");
    schema.add("scale", kind::profile_scale(), FIELD(scale), "The profile's width and height.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align), "Rings stay upright on slopes.");
    add_point_use(schema);
}

void add_ground(Schema<LoftSettings> &schema) {
    add_rays(schema);
    schema.add("ground_follow_hills", kind::flag(), FIELD(footing.follow_hills),
               "Lifts the loft to the ground where that is higher.");
    schema.add("ground_follow_hollows", kind::flag(), FIELD(footing.follow_hollows),
               "Drops the loft to the ground where that is lower.");
    schema.add("ground_tolerance", kind::length(), FIELD(footing.tolerance),
               "The error in height that asks for another ring.");
    schema.add("ground_hill_tolerance", kind::length(), FIELD(footing.hill_tolerance),
               "The same where the ground is above the path. Zero is [member ground_tolerance].");
    schema.add("ground_road", kind::flag(), FIELD(footing.road),
               "Raises the loft until nothing is too steep or cuts the ground.");
    schema.add("ground_road_slope", kind::number("0,90,0.1,degrees"), FIELD(footing.road_slope), "The steepest slope.")
        .only_when("ground_road", {1});
    schema
        .add("ground_road_width", kind::length(), FIELD(footing.road_width),
             "The road also clears the ground at half of this to either side.")
        .only_when("ground_road", {1});
}

void add_texture(Schema<LoftSettings> &schema) {
    const auto snap =
        schema.choice("Snap", {{"Seams", SPLINELAY_SNAP_SEAMS, "On a closed path, and with [member restart_u]."},
                               {"Always", SPLINELAY_SNAP_ALWAYS, "Always."},
                               {"Never", SPLINELAY_SNAP_NEVER, "Never."}});
    schema.group("Texture");
    schema.add("u_size", kind::length(), FIELD(u_size), "The length of one repeat of the texture.");
    schema.add("restart_u", kind::flag(), FIELD(restart_u),
               "U starts afresh in each section, so that an edit leaves the other sections as they are.");
    schema.add("snap", snap, FIELD(snap), "When [member u_size] is adjusted to give a whole number of repeats.");
    schema.add("snap_limit", kind::number("0,1,0.01"), FIELD(snap_limit),
               "No snapping where it would stretch the texture by this share or more. Zero is no limit.");
    schema.add("v_scale", kind::any_number(), FIELD(v_scale), "Multiplies the profile's V.");
    schema.add("v_offset", kind::any_number(), FIELD(v_offset), "Is added to that.");
    schema.add("swap_uv", kind::flag(), FIELD(swap_uv), "V runs along the path, and U across it.");
    add_material_rules(schema);
}

void add_opacity(Schema<LoftSettings> &schema) {
    schema.group("Opacity", "opacity_");
    schema.add("opacity_fade", kind::length(), FIELD(opacity_fade),
               "The length over which the vertices' alpha rises from zero at each open end. It shows with a "
               "transparent material that uses vertex colours.");
    schema.add("opacity_channel", kind::text(), FIELD(opacity_channel),
               "The label of a [SplinelayChannel] that multiplies the alpha.");
    schema.add("opacity_along", kind::interval(), FIELD(opacity_along),
               "Multiplies the alpha by a number from x to y, drawn for each ring.");
    schema.add("opacity_across", kind::interval(), FIELD(opacity_across), "The same, drawn for each vertex.");
    schema.add("seed", kind::whole_number(), FIELD(seed), "Another seed gives other draws.");
}

} // namespace

LoftSettings::LoftSettings() {
    max_rings = 100'000;
    collider = collider_automatic;
}

gd::Class describe_profile_point() {
    Schema<ProfilePointSettings> schema("SplinelayProfilePoint", "A corner of a loft's profile.",
                                        "Add it to [member SplinelayLoft.profile].");
    schema.add("position", kind::profile_offset(), FIELD(point.position),
               "X is to the right of the path, and Y is up.");
    schema.add("smooth", kind::flag(), FIELD(point.smooth), "The profile curves through it, and is shaded smoothly.");
    schema.add("group", kind::text(), FIELD(point.group),
               "The label of one of [member SplinelayLoft.groups], or empty.");
    schema.add("has_edge_group", kind::flag(), FIELD(has_edge_group),
               "Off gives the edge that starts here the later in the list of its two ends' groups.");
    schema.add("edge_group", kind::text(), FIELD(edge_group), "The group of that edge. Empty is the loft itself.")
        .only_when("has_edge_group", {1});
    schema.add("has_v", kind::flag(), FIELD(point.has_v),
               "Off takes V from the share of the profile before the point.");
    schema.add("v", kind::any_number(), FIELD(point.v), "The texture's V here.").only_when("has_v", {1});
    schema.add("drives", drives(), FIELD(point.drives), "Let channels move this point alone, up or to the right.");
    return schema.description;
}

gd::Class describe_profile_group() {
    Schema<host::ProfileGroup> schema("SplinelayProfileGroup", "Part of a loft's profile, such as a road's shoulder.",
                                      "Add it to [member SplinelayLoft.groups], and name it in [member "
                                      "SplinelayProfilePoint.group].");
    const auto seat = schema.choice(
        "Seat", {{"Spline", SPLINELAY_SEAT_SPLINE, "The path."},
                 {"Ground", SPLINELAY_SEAT_GROUND, "The ground under each point."},
                 {"First Ground", SPLINELAY_SEAT_FIRST_GROUND, "The ground under the group's first point."},
                 {"Lowest Ground", SPLINELAY_SEAT_LOWEST_GROUND, "The lowest ground under it, if above the path."},
                 {"Highest Ground", SPLINELAY_SEAT_HIGHEST_GROUND, "The highest ground under it, if above the path."},
                 {"Lowest Point", SPLINELAY_SEAT_LOWEST_POINT, "The path's lowest point."}});
    schema.add("label", kind::text(), FIELD(name), "The group's name, unique in its loft.");
    schema.add("material", kind::material(), FIELD(material), "Empty is the loft's.");
    schema.add("seat", seat, FIELD(seat), "What its points measure their height from.");
    return schema.description;
}

gd::Class describe_loft() {
    Schema<LoftSettings> schema("SplinelayLoft", "A profile, swept along a path: a road, a river, a kerb, a tunnel.",
                                "Add it to [member Splinelay3D.lofts] or to a [SplinelayPreset].");
    add_identity(schema);
    add_profile(schema);
    add_rings(schema);
    schema.group("Placement");
    add_sections(schema);
    add_transform(schema);
    add_ground(schema);
    add_texture(schema);
    add_opacity(schema);
    add_collision(schema);
    add_collider(schema);
    add_rendering(schema);
    schema.add("visible", kind::flag(), FIELD(visible), "Off leaves only the collision.");
    schema.add("draw_order", kind::rank(), FIELD(draw_order),
               "Of transparent lofts that lie on each other, the higher is drawn later. Other transparent things count "
               "as zero, so use negative numbers to stay under them.");
    schema.group("Advanced");
    schema.add("max_rings", kind::count(), FIELD(max_rings),
               "Further rings are dropped, with a warning, so that a slip of the mouse cannot stall the editor.");
    add_id_and_notes(schema);
    return schema.description;
}

} // namespace splinelay::godot
