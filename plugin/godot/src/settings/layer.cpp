// SplinelayLayer and SplinelayActorRow, which share most of their placing.
#include "convert.h"
#include "settings/shared.h"

namespace splinelay::godot {
namespace {

using gd::ValueType;

Kind<double> turns() {
    return kind::number("-10,10,0.01,or_less,or_greater");
}

template <typename Settings> void add_jitter(Schema<Settings> &schema) {
    schema.add("step_jitter", kind::length(), FIELD(step_jitter), "Each step is longer or shorter by up to this.");
    schema.add("start_jitter", kind::length(), FIELD(start_jitter),
               "Each section's first piece stands later by up to this.");
}

template <typename Settings> void add_ground(Schema<Settings> &schema) {
    const auto tilt = schema.choice(
        "Tilt", {{"None", SPLINELAY_TILT_NONE, "Upright, heading along the path: stepped fences."},
                 {"Slope", SPLINELAY_TILT_SLOPE, "Pitched with the ground, and not rolled."},
                 {"Normal", SPLINELAY_TILT_NORMAL, "Up is the ground's normal."},
                 {"Free", SPLINELAY_TILT_FREE, "Up is the ground's normal, and the heading is the world's."}});
    const auto probe = schema.choice(
        "Probe",
        {{"Center", SPLINELAY_PROBE_CENTER, "Under its middle."},
         {"Ends", SPLINELAY_PROBE_ENDS, "An upright piece takes the lower end, and a leaning one lies on both."}});
    add_rays(schema);
    schema.add("ground_tilt", tilt, FIELD(footing.tilt), "How a piece leans on the ground.");
    schema.add("ground_probe", probe, FIELD(footing.probe), "Where a rigid piece feels for the ground.");
}

template <typename Settings> void add_advanced(Schema<Settings> &schema) {
    schema.group("Advanced");
    schema.add("max_pieces", kind::count(), FIELD(max_pieces),
               "Further pieces are dropped, with a warning, so that a slip of the mouse cannot stall the editor.");
    add_id_and_notes(schema);
}

void add_fitting(Schema<LayerSettings> &schema) {
    const auto fit = schema.choice(
        "Fit", {{"Clamp", SPLINELAY_FIT_CLAMP, "The last piece is squashed, or stands at the end."},
                {"Stretch", SPLINELAY_FIT_STRETCH, "Pieces and gaps are scaled to fill the section."},
                {"Drop", SPLINELAY_FIT_DROP, "Whole pieces only."},
                {"Cut", SPLINELAY_FIT_CUT, "Curve layers: the last piece is sliced off."},
                {"Chord", SPLINELAY_FIT_CHORD, "Line layers: each piece starts where the last ended, on the curve."}});
    const auto align = schema.choice("Align", {{"Start", SPLINELAY_ALIGN_START, "The remainder is at the end."},
                                               {"Center", SPLINELAY_ALIGN_CENTER, "Half of it is at each end."},
                                               {"End", SPLINELAY_ALIGN_END, "It is at the start."}});
    const auto measure = schema.choice(
        "Measure", {{"Path", SPLINELAY_MEASURE_PATH, "The path itself."},
                    {"Offset", SPLINELAY_MEASURE_OFFSET, "The lane at the layer's offset: longer outside a bend."}});
    schema.group("Placement");
    schema.add("spacing", kind::signed_length(), FIELD(spacing), "The gap between pieces. Negative overlaps them.");
    schema.add("fit", fit, FIELD(fit), "What happens to the remainder of a section.");
    schema.add("align", align, FIELD(align), "Where the whole pieces lie.").only_when("fit", {SPLINELAY_FIT_DROP});
    schema.add("measure", measure, FIELD(measure), "What lengths are measured along.");
    schema.add("length", kind::length(), FIELD(length),
               "The middle part of the mesh, of this length, is the piece, and the rest overhangs. Zero is all of it.");
    schema.add("step", kind::length(), FIELD(step),
               "Line layers: pivots stand this far apart, whatever the mesh's length. Zero is off.");
    add_jitter(schema);
}

void add_link(Schema<LayerSettings> &schema) {
    schema.group("Link", "link_");
    schema.add("link_between", kind::text(), FIELD(linking.between),
               "The label of an earlier layer. This one then has a piece from each of its rigid pieces to the next.");
    schema.add("link_socket", kind::offset(), FIELD(linking.socket), "Where on each of those pieces it is fixed.");
    schema.add("link_sag", kind::signed_length(), FIELD(linking.sag),
               "Curve layers: how far the middle hangs below the straight line.");
    schema.add("link_sag_jitter", kind::length(), FIELD(linking.sag_jitter), "Each sag is more or less by up to this.");
}

void add_transform(Schema<LayerSettings> &schema) {
    schema.group("Transform");
    schema.add("offset", kind::offset(), FIELD(offset), "X is along the path, Y is up and Z is to the right.");
    add_rotation(schema, " Curve layers ignore it.");
    schema.add("scale", kind::scale(), FIELD(scale), "Length, height and width. In a Curve layer X changes the step.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align),
               "Rigid pieces stay upright on slopes, and take only the path's heading.");
    schema.add("twist", turns(), FIELD(twist), "Curve layers: whole turns about the path, over its length.");
    add_point_use(schema);
}

void add_variation(Schema<LayerSettings> &schema) {
    schema.group("Randomness");
    schema.add("random", kind::optional<host::Random>("SplinelayRandom"), FIELD(random),
               "Varies each piece's scale, offset and rotation.");
    schema.add("seed", kind::whole_number(), FIELD(seed), "Another seed gives other draws. Equal seeds draw alike.");

    schema.group("Materials");
    schema.add("materials", kind::materials(), FIELD(materials),
               "One for each of the mesh's surfaces. An empty place keeps the mesh's material.");
    schema.add("every", kind::count(), FIELD(every),
               "Only every second, third or later piece takes [member materials].");
    add_material_rules(schema);
    schema.add("custom_data", kind::list<host::CustomValue>("SplinelayCustomValue"), FIELD(custom_data),
               "Up to eight numbers for each piece's shader. Rigid pieces have the first four in "
               "[code]INSTANCE_CUSTOM[/code] and the others in [code]COLOR[/code]. Bent and merged ones have them in "
               "[code]CUSTOM0[/code] and [code]CUSTOM1[/code].");
}

void add_cells_and_slices(Schema<LayerSettings> &schema) {
    schema.add(
        "far", kind::flag(), FIELD(is_far),
        "Beyond the project's [code]splinelay/far/distance[/code], its rigid pieces are drawn as billboards: one "
        "mesh for each 64 m cell of the world, which replaces [member cell_size].");
    schema.add("cell_size", kind::length(), FIELD(cell_size),
               "Line layers: each square of this size gets its own [MultiMesh], which is culled and rebuilt alone. "
               "Zero makes one for the whole path.");
    schema.add("tolerance", kind::length(), FIELD(tolerance),
               "Curve layers: the mesh is sliced until it is this close to the true bend. Zero never slices.");
}

} // namespace

// Godot culls a MultiMesh as a whole, and a collision shape or a scene costs it far more than a piece costs us.
LayerSettings::LayerSettings() {
    cell_size = 100 * centimetres_per_metre;
    // Godot Physics crashes on more than 32,768 shapes that nearly coincide, which a slip in the spacing can give.
    max_pieces = 30'000;
    collider = collider_automatic;
    footing.on = 0;
}

ActorRowSettings::ActorRowSettings() {
    max_pieces = 10'000;
    footing.on = 0;
}

gd::Class describe_layer() {
    Schema<LayerSettings> schema("SplinelayLayer", "Meshes, laid along a path.",
                                 "Add it to [member Splinelay3D.layers] or to a [SplinelayPreset]. Pieces follow each "
                                 "other at the mesh's length plus [member spacing].");
    const auto mode = schema.choice(
        "Mode", {{"Curve", SPLINELAY_LAYER_MODE_CURVE, "Pieces bend with the path: roads, rails, pipes."},
                 {"Line", SPLINELAY_LAYER_MODE_LINE, "Pieces stay rigid: fence panels, sleepers, trees."}});
    add_identity(schema);
    schema.add("mesh", kind::unconverted(ValueType::resource("Mesh")), FIELD(source_mesh.resource),
               "The mesh to lay. If it goes missing, the last one stays, with a warning.");
    schema.add("mode", mode, FIELD(mode), "Whether the pieces bend.");
    add_mesh_axes(schema);
    schema.group("Pieces");
    schema.add("pieces", kind::list<PieceSettings>("SplinelayPiece"), FIELD(source_pieces),
               "More meshes to pick from, fillers, and pieces for the ends and corners. With these, [member mesh] may "
               "be empty.");
    schema.add("sequence", kind::text(), FIELD(sequence),
               "One [member SplinelayPiece.tag] for each piece, repeated. If it is empty, any may be picked.");
    add_fitting(schema);
    add_sections(schema);
    add_transform(schema);
    add_ground(schema);
    schema.add("ground_drape", kind::flag(), FIELD(footing.drape),
               "Curve layers: pieces are sheared to follow the ground, and their verticals stay vertical.");
    schema.add("ground_drape_step", kind::length(), FIELD(footing.drape_step),
               "The longest distance between the rays under a draped piece.");
    add_link(schema);
    add_variation(schema);
    add_collision(schema);
    add_collider(schema);
    add_collision_shape(schema);
    add_rendering(schema);
    add_cells_and_slices(schema);
    add_advanced(schema);
    return schema.description;
}

gd::Class describe_actor_row() {
    Schema<ActorRowSettings> schema("SplinelayActorRow", "Instances of a scene, at even steps along a path.",
                                    "For lamps, triggers and anything else that is more than a mesh. Add it to [member "
                                    "Splinelay3D.actor_rows] or to a [SplinelayPreset]. The scene's +X faces forward.");
    add_identity(schema);
    schema.add("scene", kind::unconverted(ValueType::resource("PackedScene")), FIELD(scene),
               "Its root must be a [Node3D]. If it goes missing, the last one stays, with a warning.");
    schema.add("step", kind::length(), FIELD(step), "From one instance to the next. Zero gives one, at the start.");
    schema.group("Placement");
    add_jitter(schema);
    schema.add(
        "seed", kind::whole_number(), FIELD(seed),
        "For the jitter, and for the seed that each instance finds in its metadata [code]splinelay_seed[/code].");
    add_sections(schema);
    schema.group("Transform");
    schema.add("offset", kind::offset(), FIELD(offset), "X is along the path, Y straight up and Z level to the right.");
    add_rotation(schema, "");
    schema.add("scale", kind::scale(), FIELD(scale), "The scale of each instance.");
    schema.add("scale_multiplier", kind::number("0,10,0.001,or_greater"), FIELD(scale_multiplier),
               "Multiplies [member scale] on all axes.");
    schema.add("vertical_align", kind::flag(), FIELD(vertical_align),
               "Instances stay upright on slopes, and take only the path's heading.");
    schema.add("twist", turns(), FIELD(twist), "Whole turns about the path, over its length.");
    add_ground(schema);
    add_advanced(schema);
    return schema.description;
}

} // namespace splinelay::godot
