"""One of a layer's meshes, and a change to one placed piece."""

from dataclasses import replace

from conditions import any_of, fact, given, is_one_of
from kinds import (
    COUNT,
    FLAG,
    ID,
    MATERIALS,
    MAX_COORDINATE,
    MAX_SCALE,
    MESH,
    MIN_STEP,
    OFFSET,
    PIECE_KEY,
    ROTATION,
    SCALE,
    TAG,
    ByHand,
    Choice,
    Interval,
    Maybe,
    Number,
    Option,
    Unit,
    length_from,
    or_zero,
)
from model import Affects, Godot, GodotClass, Heading, Setting, Table, Unreal, When

from declared.facts import HAS_STEP, IS_BENT, IS_GROUNDED, IS_LINK, RESTARTS, USES_FILLERS, off_links, rigid
from declared.variation import RANDOM

ROLE = Choice(
    "Role",
    "Where in its layer a piece is used. The role is part of the key that identifies a placed piece.",
    [
        Option("ordinary", "It is repeated along the spline."),
        Option("first", "It stands at the start of the spline, and after each gap or jump. It is rigid in any layer."),
        Option("last", "It stands at the end of the spline, and before each gap or jump. It is rigid in any layer."),
        Option("corner", "It stands wherever the layer restarts, as at a corner. It is rigid in any layer."),
        Option("filler", "It is stretched over the gap that the fit drop or chord leaves at a section's end."),
    ],
)
FACING = Choice(
    "Facing",
    "Which way a corner piece faces.",
    [
        Option("bisect", "It faces halfway between the directions before and after the corner."),
        Option("arriving", "It faces in the direction in which the spline arrives at the corner."),
        Option("leaving", "It faces in the direction in which the spline leaves the corner."),
    ],
)

IS_ORDINARY = is_one_of("role", "ordinary")
IS_CAP = is_one_of("role", "first", "last", "corner")
HAS_RIVALS = any_of(
    [is_one_of("role", role) & fact(f"picks_{role}") for role in ["ordinary", "first", "last", "corner"]]
)
ROLL_ONLY = rigid("set `mode` to line, or turn a bent mesh round with a `scale` of -1 in X and Y", "yaw", "pitch")

PIECE = Table(
    "Piece",
    "One of a layer's meshes. If several have the same role and tag, one is picked at random, by their weights.",
    [
        Setting(
            "mesh",
            MESH,
            "The piece's mesh. A piece without a mesh leaves a gap as long as its `length`.",
            affects=Affects.LOOK,
        ),
        Setting(
            "role",
            ROLE,
            "Whether the piece is an ordinary one that repeats, stands at an end or a corner, or fills a gap.",
            has_no_key=True,
            when=(
                When(IS_ORDINARY | ~IS_LINK, "for pieces along the spline", "links have no ends, corners or fillers"),
                When(
                    ~is_one_of("role", "corner") | RESTARTS,
                    "used where the layer restarts",
                    "set `restart` to corner or point",
                ),
                When(
                    ~is_one_of("role", "filler") | USES_FILLERS,
                    "used for what whole pieces leave",
                    "set `fit` to drop or chord, without a `step`",
                ),
            ),
        ),
        Setting(
            "tag",
            or_zero(TAG),
            "The single character that stands for this piece in the layer's `sequence`.",
            when=(
                When(IS_ORDINARY, "for ordinary pieces", "leave it out"),
                When(fact("has_sequence"), "for a layer with a sequence", "set `sequence`"),
            ),
            godot=Godot(kind="kind::unconverted(gd::Type::string)", field="tag_text"),
        ),
        Setting(
            "stretch",
            Interval(Number(Unit.NONE, 0, MAX_SCALE)),
            "The least and the greatest scale along the spline at which this piece may fill a gap. In a file, giving "
            "this key makes the piece a filler.",
            default=[0.5, 1.5],
            default_text="none",
            key="filler",
            is_always_written=True,
            when=(When(is_one_of("role", "filler"), "for fillers", "change its `role`"),),
        ),
        Setting(
            "takes_room",
            FLAG,
            "The piece takes up its length along the spline, so that the other pieces do not overlap it.",
            when=(When(IS_CAP, "for first, last and corner pieces", "change its `role`"),),
        ),
        Setting(
            "facing",
            FACING,
            "Which way the piece faces at its corner.",
            when=(When(is_one_of("role", "corner"), "for corner pieces", "change its `role`"),),
        ),
        Setting(
            "weight",
            Number(Unit.NONE, 0, MAX_COORDINATE),
            "How often this piece is picked, compared with the others. Twice the weight is picked twice as often.",
            default=1,
            when=(When(HAS_RIVALS, "for one of several pieces to pick from", "add another with the same role"),),
            sample=0.125,
        ),
        Setting(
            "length",
            or_zero(length_from(MIN_STEP)),
            "The length that this piece takes up along the spline, in place of the layer's length.",
            default_text="the layer's",
            when=(
                When(~HAS_STEP | ~IS_ORDINARY | IS_GROUNDED, "for a layer without a step", "clear `step`"),
                When(
                    ~IS_CAP | given("takes_room") | IS_GROUNDED,
                    "for a piece that takes room or stands on the ground",
                    "set `takes_room`",
                ),
            ),
        ),
        Setting(
            "offset",
            OFFSET,
            "Adds to the layer's offset.",
            Heading.TRANSFORM,
            when=(off_links("move the `socket`", "x"),),
        ),
        Setting(
            "rotation",
            ROTATION,
            "Adds to the layer's rotation.",
            Heading.TRANSFORM,
            when=(replace(ROLL_ONLY, condition=IS_CAP | ~IS_BENT),),
        ),
        Setting("scale", SCALE, "Multiplies the layer's scale.", Heading.TRANSFORM),
        Setting(
            "random",
            Maybe(RANDOM),
            "Takes the place of the layer's randomness.",
            Heading.RANDOMNESS,
            default_text="the layer's",
            unreal=Unreal(flag="bRandomize"),
        ),
    ],
    first_end="mesh",
    short_forms=(MESH,),
    has_cross_checks=True,
    godot=GodotClass("PieceSettings", note="Add it to [member SplinelayLayer.pieces].", has_own_settings=True),
)

NAME_OR_PLACE = ByHand("NameOrPlace", {"anyOf": [{"type": "string"}, {"type": "integer", "minimum": 0}]})

OVERRIDE = Table(
    "Override",
    "A designer's change to one piece. If the piece is gone, the override is kept and gives a warning.",
    [
        Setting(
            "key",
            PIECE_KEY,
            "The key of the piece to change. If two overrides have the same key, the later one counts.",
            has_no_key=True,
            godot=Godot(by_hand=True),
        ),
        Setting("hidden", FLAG, "Leaves the piece out. The others stay as they are."),
        Setting("mesh", MESH, "Replaces the piece's mesh. No other piece moves."),
        Setting(
            "materials",
            MATERIALS,
            "One material for each of the mesh's material slots, in place of all the layer's material settings. An "
            "empty entry keeps the mesh's own material.",
            is_read_by_hand=True,
        ),
        Setting("offset", OFFSET, "Moves the piece along the spline, to its right and above it.", Heading.TRANSFORM),
        Setting("rotation", ROTATION, "Turns the piece in the spline's frame.", Heading.TRANSFORM),
        Setting("scale", SCALE, "Multiplies the piece's scale.", Heading.TRANSFORM),
    ],
    first_end="mesh",
    file_keys=[
        Setting(
            "layer",
            NAME_OR_PLACE,
            "The piece's layer, by its name or by its place in the list, counted from 0. A name still works after "
            "the list is reordered. If several layers have that name, the first is meant.",
            default_text="this, `row` or `fill`",
        ),
        Setting("row", NAME_OR_PLACE, "The actor's row, by its name or by its place in the list."),
        Setting("fill", NAME_OR_PLACE, "The piece's fill, by its name or by its place in the list."),
        Setting("section", ID, "The piece's section. With `restart`, it is the `id` of the section's first point."),
        Setting(
            "role",
            ROLE,
            "Whether the piece is an ordinary one that repeats, stands at an end or a corner, or fills a gap.",
        ),
        Setting("ordinal", COUNT, "The piece's place in its section, from 0."),
    ],
    godot=GodotClass(
        "PieceOverrideSettings",
        "SplinelayPieceOverride",
        "[b]Pick Pieces[/b], over the viewport, adds these to [member Splinelay3D.piece_overrides], and a script takes "
        "the key from [method Splinelay3D.pick_piece].",
        has_own_settings=True,
    ),
)
