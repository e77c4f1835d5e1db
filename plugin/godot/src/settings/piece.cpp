// SplinelayPiece, one of a layer's meshes, and SplinelayPieceOverride, a change to one placed piece.
#include "settings/shared.h"

namespace splinelay::godot {
namespace {

using gd::ValueType;

Kind<uint32_t> role_choice(SchemaBase &schema) {
    return schema.choice("Role",
                         {{"Ordinary", SPLINELAY_ROLE_ORDINARY, "One of the row."},
                          {"First", SPLINELAY_ROLE_FIRST, "At the start of the path, and after each gap. It is rigid."},
                          {"Last", SPLINELAY_ROLE_LAST, "At the end of the path, and before each gap. It is rigid."},
                          {"Corner", SPLINELAY_ROLE_CORNER, "At each restart. It is rigid."},
                          {"Filler", SPLINELAY_ROLE_FILLER, "Stretched over what the fits Drop and Chord leave."}});
}

template <typename Settings> void add_transform(Schema<Settings> &schema, const std::string &whose) {
    schema.group("Transform");
    schema.add("offset", kind::offset(), FIELD(offset),
               "Adds to " + whose + ". X is along the path, Y is up and Z is to the right.");
    add_rotation(schema, "");
    schema.add("scale", kind::scale(), FIELD(scale), "Multiplies " + whose + ".");
}

} // namespace

gd::Class describe_piece() {
    Schema<PieceSettings> schema("SplinelayPiece", "One of a layer's meshes.",
                                 "Add it to [member SplinelayLayer.pieces]. Among those with one role and tag, the "
                                 "pick is random, by weight.");
    const auto facing = schema.choice("Facing", {{"Bisect", SPLINELAY_FACING_BISECT, "Halfway between both sides."},
                                                 {"Arriving", SPLINELAY_FACING_ARRIVING, "As the path arrives."},
                                                 {"Leaving", SPLINELAY_FACING_LEAVING, "As the path leaves."}});
    schema.add("mesh", kind::unconverted(ValueType::resource("Mesh")), FIELD(source_mesh.resource),
               "Empty is a blank, as long as [member length].");
    schema.add("role", role_choice(schema), FIELD(role), "What the piece is for.");
    schema
        .add("tag", kind::unconverted(gd::Type::string), FIELD(tag_text),
             "The one character that [member SplinelayLayer.sequence] calls it by.")
        .only_when("role", {SPLINELAY_ROLE_ORDINARY});
    schema.add("weight", kind::number("0,10,0.01,or_greater"), FIELD(weight), "How often it is picked.");
    schema.add("length", kind::length(), FIELD(length),
               "Unless it is zero, it replaces [member SplinelayLayer.length].");
    schema.add("takes_room", kind::flag(), FIELD(takes_room), "Whether the other pieces keep clear of it.")
        .only_when("role", {SPLINELAY_ROLE_FIRST, SPLINELAY_ROLE_LAST, SPLINELAY_ROLE_CORNER});
    schema.add("facing", facing, FIELD(facing), "Which way it faces.").only_when("role", {SPLINELAY_ROLE_CORNER});
    schema.add("stretch", kind::interval(), FIELD(stretch), "Its least and greatest scale along the path.")
        .only_when("role", {SPLINELAY_ROLE_FILLER});
    schema.add("random", kind::optional<host::Random>("SplinelayRandom"), FIELD(random), "Replaces the layer's.");
    add_collision_shape(schema);
    add_mesh_axes(schema);
    add_transform(schema, "the layer's");
    return schema.description;
}

gd::Class describe_piece_override() {
    Schema<PieceOverrideSettings> schema(
        "SplinelayPieceOverride", "A change to one placed piece.",
        "[b]Pick Pieces[/b], over the viewport, adds these to [member Splinelay3D.piece_overrides], and a script takes "
        "the key from [method Splinelay3D.pick_piece]. If the piece is gone, the override is kept and gives a "
        "warning.");
    schema.add("hidden", kind::flag(), FIELD(hidden), "Leaves the piece out. The others stay as they are.");
    schema.add("mesh", kind::unconverted(ValueType::resource("Mesh")), FIELD(source_mesh.resource),
               "Takes the piece's place, and moves no other.");
    schema.add("materials", kind::materials(), FIELD(materials),
               "One for each of the mesh's surfaces, in the place of all the layer's rules.");
    add_transform(schema, "the piece's own");
    add_mesh_axes(schema);
    schema.group("Key");
    schema.add("layer", kind::text(), FIELD(layer), "The label of the piece's layer or actor row.");
    static_assert(SPLINELAY_SOURCE_LAYER == 0 && SPLINELAY_SOURCE_ACTOR_ROW == 1, "A flag serves as the source.");
    schema.add("is_actor_row", kind::flag(), FIELD(key.source), "Whether [member layer] is an actor row's.");
    schema.add("section", kind::whole_number(), FIELD(key.section),
               "What the piece's section starts at: a point's id, a number for the edge of a zone, or zero.");
    schema.add("role", role_choice(schema), FIELD(key.role), "What the piece is for.");
    schema.add("ordinal", kind::count(0), FIELD(key.ordinal), "Its place in its section, from zero.");
    return schema.description;
}

} // namespace splinelay::godot
