"""Layers and actor rows."""

from dataclasses import replace

from conditions import fact, given, is_one_of
from kinds import (
    COUNT,
    FACTOR,
    FLAG,
    ID,
    LENGTH,
    MATERIALS,
    MESH,
    MIN_STEP,
    OFFSET,
    ROTATION,
    SCALE,
    SIGNED_LENGTH,
    TEXT,
    Asset,
    Choice,
    ListOf,
    Maybe,
    Option,
    Text,
    length_from,
    limit,
    number_within,
    or_zero,
)
from model import Affects, Godot, GodotClass, Heading, Part, Setting, Table, Unreal, UnrealOnly, When

from declared import common
from declared.facts import ALONG_SPLINE, HAS_STEP, IS_BENT, IS_GROUNDED, IS_RANDOM, UNTILTED, bent, rigid
from declared.ground import GROUND
from declared.piece import PIECE, ROLL_ONLY
from declared.variation import CUSTOM_VALUE, EVERY, RANDOM

MODE = Choice(
    "LayerMode",
    "Whether a layer's pieces bend.",
    [
        Option("curve", "Pieces are bent along the spline, as for roads, rails and pipes."),
        Option("line", "Pieces stay rigid, as for fence panels, sleepers and trees."),
    ],
    godot="Mode",
)
FIT = Choice(
    "Fit",
    "What happens to the remainder of a section, which is the length that is left over after the last whole piece.",
    [
        Option("clamp", "The last piece is squashed if it is bent, and stands at the end if it is rigid."),
        Option("stretch", "The gaps are evened out to fill the section. Pieces without gaps are stretched."),
        Option("drop", "Only whole pieces are laid."),
        Option(
            "cut",
            "The last bent piece is sliced off at the end. A spline mesh cannot show that, so the piece is baked "
            "into triangles.",
        ),
        Option("chord", "Both ends of each rigid piece lie on the curve, and each starts where the last one ended."),
        Option(
            "auto",
            "The pieces fill the spline exactly, as with stretch. Lengths are measured at the layer's offset, and "
            "rigid pieces stay touching. A new section starts at each corner, and at enough points that an edit "
            "moves only the pieces near it.",
        ),
    ],
)
ALIGN = Choice(
    "Align",
    "Where the whole pieces lie when they do not fill their section.",
    [
        Option("start", "The remainder is at the end."),
        Option("center", "Half of the remainder is at each end."),
        Option("end", "The remainder is at the start."),
    ],
)
MEASURE = Choice(
    "Measure",
    "Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the "
    "pieces.",
    [
        Option("path", "They are measured along the spline itself."),
        Option("offset", "They are measured at the layer's offset, so that the outside of a bend gets more pieces."),
    ],
)

LINKED = When(given("between"), "for links", "name an earlier layer in `between`")
SAGS = (LINKED, bent("set `mode` to curve"))

LINK = Table(
    "Link",
    "Makes a layer of links, such as wires, chains or rails. A link is one piece that runs from a rigid piece of an "
    "earlier layer to the next.",
    [
        Setting(
            "between",
            Text(may_be_empty=False, can_be_off=True),
            "The name of an earlier layer, such as one of posts. This layer then lays a link, such as a wire, from "
            "each rigid piece of that layer to the next.",
            sample="posts",
        ),
        Setting(
            "socket",
            OFFSET,
            "Where a link is fixed on each piece of the earlier layer. It is measured from that piece's pivot, "
            "before the piece is scaled.",
            when=(LINKED,),
        ),
        Setting("sag", SIGNED_LENGTH, "How far a link's middle hangs below the straight line.", when=SAGS),
        Setting("sag_jitter", LENGTH, "Each link's sag varies at random by up to this much, either way.", when=SAGS),
    ],
    first_end="reserved_word",
    switch="between",
)

FITTING = Part("fitting", "Fitting", "How a layer's pieces share out a section.")
STEP = replace(SIGNED_LENGTH, slides_from_zero=True)
TURNS = number_within(limit("MAX_TWIST"))
STEP_JITTER = Setting(
    "step_jitter", LENGTH, "Each step is made longer or shorter at random, by up to this much.", Heading.PLACEMENT
)
START_JITTER = Setting(
    "start_jitter",
    LENGTH,
    "Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows do "
    "not line up.",
    Heading.PLACEMENT,
)
ON_GROUND = Setting(
    "ground",
    Maybe(GROUND),
    "Stands the pieces on the ground.",
    Heading.GROUND,
    godot=Godot(field="footing"),
    unreal=Unreal(flag="bOnGround"),
)
MAX_PIECES = Setting(
    "max_pieces",
    COUNT,
    "The most pieces that are laid, hidden ones included. Any more are dropped, with a warning.",
    Heading.ADVANCED,
    default=limit("DEFAULT_MAX_PIECES"),
    affects=Affects.PLACEMENT,
    sample=3,
)


def fitting(setting: Setting, *when: When) -> Setting:
    return replace(setting, heading=Heading.PLACEMENT, part=FITTING, when=when)


PIECES = ListOf(PIECE, limit("MAX_PIECE_KINDS"), takes_one_alone=True, can_be_off=True)

LAYER = Table(
    "Layer",
    "A mesh configuration: one mesh or several, laid along the spline.",
    [
        *common.NAME_AND_ID,
        Setting(
            "mesh",
            MESH,
            "The mesh to lay. Among the layer's `pieces` it counts as an ordinary piece without a tag. A layer that "
            "has neither a mesh nor `pieces` is ignored.",
            affects=Affects.LOOK,
            when=(When(~given("sequence"), "for a layer without a sequence", "list it in `pieces`, with a `tag`"),),
            is_read_by_hand=True,
            godot=Godot(note="If it goes missing, the last one stays, with a warning."),
        ),
        *common.sections(ALONG_SPLINE),
        common.NOTES,
        Setting("mode", MODE, "Whether the pieces bend. The spline's mode can overrule it."),
        fitting(
            Setting(
                "fit",
                FIT,
                "What happens to the remainder of a section, which is the length that is left over after the last "
                "whole piece.",
            ),
            ALONG_SPLINE,
        ),
        fitting(
            Setting("align", ALIGN, "Where the whole pieces lie when they do not fill their section."),
            ALONG_SPLINE,
            When(
                is_one_of("fit", "drop") | (is_one_of("fit", "cut") & ~IS_BENT), "for the fit drop", "set `fit` to drop"
            ),
        ),
        fitting(
            Setting(
                "measure",
                MEASURE,
                "Whether lengths are measured along the spline itself, or along the line to which the layer's offset "
                "moves the pieces.",
            ),
            ALONG_SPLINE,
            When(~is_one_of("fit", "auto"), "for fits other than auto", "that one always measures at the offset"),
        ),
        fitting(
            Setting(
                "fit_pivot",
                FLAG,
                "Centres each piece in its place by its pivot, rather than by the middle of its bounds. The length "
                "of that place then ignores `scale`.",
            ),
            ALONG_SPLINE,
            When(
                ~IS_BENT & ~is_one_of("fit", "clamp") & ~HAS_STEP,
                "for rigid pieces that a fit lays end to end",
                "the others always stand by their pivots",
            ),
        ),
        fitting(
            Setting(
                "length",
                or_zero(length_from(MIN_STEP)),
                "The length that each piece takes up along the spline. A longer mesh overhangs equally at both ends.",
                default_text="the mesh's",
            ),
            When(
                ~HAS_STEP | IS_GROUNDED,
                "for a layer that has no step or stands on the ground",
                "change `step`, or clear it",
            ),
        ),
        fitting(
            Setting(
                "step", or_zero(STEP), "The distance from one piece's pivot to the next, whatever the pieces' lengths."
            ),
            ALONG_SPLINE,
            When(
                ~IS_BENT & ~is_one_of("fit", "chord"), "for rigid pieces with a fit other than chord", "use `spacing`"
            ),
        ),
        fitting(STEP_JITTER, ALONG_SPLINE),
        Setting(
            "spacing",
            SIGNED_LENGTH,
            "The gap between pieces. A negative one overlaps them.",
            Heading.PLACEMENT,
            when=(ALONG_SPLINE, When(~HAS_STEP, "for a layer without a step", "change `step`, or clear it")),
        ),
        Setting(
            "offset",
            OFFSET,
            "Moves the pieces along the spline, to its right and above it.",
            Heading.TRANSFORM,
            when=(replace(ALONG_SPLINE, parts=("x",)),),
        ),
        Setting("rotation", ROTATION, "Turns each piece.", Heading.TRANSFORM, when=(ROLL_ONLY,)),
        Setting(
            "scale",
            SCALE,
            "Scales each piece. A negative value mirrors it. Making a bent piece longer also moves the next one "
            "along. A link is always as long as the gap that it crosses.",
            Heading.TRANSFORM,
        ),
        Setting(
            "vertical_align",
            FLAG,
            "Pieces stay upright on slopes, and keep only the spline's heading.",
            Heading.TRANSFORM,
            when=(ALONG_SPLINE, rigid("use `plumb`"), UNTILTED),
        ),
        Setting(
            "plumb",
            FLAG,
            "Pieces are sheared on slopes and banks, so that their verticals stay vertical. They are then baked into "
            "triangles.",
            Heading.TRANSFORM,
            when=(bent("use `vertical_align`"),),
        ),
        replace(common.USE_POINT_SCALE, when=(ALONG_SPLINE,)),
        replace(common.USE_POINT_ROLL, when=(ALONG_SPLINE,)),
        Setting(
            "twist",
            TURNS,
            "The number of full turns about the spline, from its start to its end.",
            Heading.TRANSFORM,
            when=(bent("set `mode` to curve, or roll rigid pieces with `rotation`"),),
        ),
        Setting(
            "tolerance",
            LENGTH,
            "How far a bent piece may be from the true curve once it is baked into triangles. The piece is sliced "
            "until it is this close. Zero never slices it.",
            Heading.RENDERING,
            default=1,
            when=(bent("set `mode` to curve, since rigid pieces are never sliced"),),
        ),
        replace(common.HOLD_TEXTURE, heading=Heading.RENDERING, when=(bent("rigid pieces are never sliced"),)),
        replace(common.DRIVEN, when=(ALONG_SPLINE,)),
        replace(ON_GROUND, when=(ALONG_SPLINE,)),
        Setting(
            "custom_data",
            ListOf(CUSTOM_VALUE, limit("MAX_CUSTOM_DATA")),
            "Numbers for each piece's material to read. The library gives them with each run of pieces, and as "
            "vertex attributes in baked triangles.",
            Heading.MATERIALS,
            affects=Affects.PLACEMENT,
            godot=Godot(
                note="Rigid pieces have the first four in [code]INSTANCE_CUSTOM[/code] and the others in "
                "[code]COLOR[/code]. Bent and merged ones have them in [code]CUSTOM0[/code] and [code]CUSTOM1[/code]."
            ),
            unreal=Unreal(note="They are per-instance custom data, or custom primitive data on a spline mesh."),
            sample=[2.5, "distance", {"random": [1, 2]}, {"channel": "wear"}],
        ),
        common.HIDDEN,
        Setting(
            "materials",
            MATERIALS,
            "One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own "
            "material.",
            Heading.MATERIALS,
            affects=Affects.LOOK,
        ),
        Setting(
            "every",
            EVERY,
            "How often a piece takes `materials`. At 2 every second piece does, at 3 every third, and so on.",
            Heading.MATERIALS,
            default=1,
            affects=Affects.LOOK,
            when=(When(given("materials"), "for a layer with materials", "set `materials`"),),
        ),
        Setting(
            "cell_size",
            or_zero(length_from(1)),
            "Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt "
            "together.",
            Heading.RENDERING,
            affects=Affects.PLACEMENT,
            when=(rigid("set `mode` to line, or `restart` to cut bent pieces into smaller chunks"),),
            sample=500,
        ),
        *common.COLLISION_SETTINGS,
        Setting(
            "far",
            FLAG,
            "Distant pieces are drawn as billboards, which are flat pictures that face the camera.",
            Heading.RENDERING,
            affects=Affects.LOOK,
            when=(rigid("set `mode` to line"),),
            # Windows has a macro named `far`.
            c="is_far",
            godot=Godot(
                note="Billboards start at the project setting [code]splinelay/far/distance[/code]. They have one "
                "mesh for each 64 m cell of the world, whatever [member cell_size] says."
            ),
            unreal=Unreal(
                note="This plugin draws no billboards itself, and only writes the setting into a preset's file."
            ),
        ),
        *common.RENDERING_SETTINGS,
        common.USER_HANDLE,
        Setting(
            "seed",
            ID,
            "The seed of the layer's random values. Layers with the same seed get the same values.",
            Heading.RANDOMNESS,
            when=(When(IS_RANDOM, "for a layer with something random", "set `random`, a jitter or several `pieces`"),),
        ),
        Setting(
            "random",
            RANDOM,
            "Varies each piece's scale, offset and rotation.",
            Heading.RANDOMNESS,
            unreal=Unreal(flag="bRandomize"),
        ),
        fitting(START_JITTER, ALONG_SPLINE),
        MAX_PIECES,
        Setting(
            "sequence",
            TEXT,
            "The order in which `pieces` are laid, as a repeating pattern of their tags, such as aab. If it is "
            "empty, each ordinary piece is picked at random.",
            Heading.MESH,
            sample="aab",
        ),
        Setting(
            "link",
            Maybe(LINK),
            "Hangs the pieces between those of an earlier layer, in place of laying them along the spline.",
            Heading.LINK,
            key="",
            godot=Godot(field="linking"),
        ),
        Setting(
            "pieces",
            PIECES,
            "More meshes to pick from at random, and fillers for the gap at a section's end. In C and in the "
            "editors, the list also holds the first, last and corner pieces.",
            Heading.MESH,
            is_read_by_hand=True,
            godot=Godot(field="source_pieces", kind='kind::list<PieceSettings>("SplinelayPiece")'),
        ),
        *common.MATERIAL_RULES,
    ],
    first_end="reserved_word",
    file_keys=[
        Setting("first", PIECES, "The piece at the start of the spline and after each gap, or a list to pick it from."),
        Setting("last", PIECES, "The piece at the end of the spline and before each gap, or a list to pick it from."),
        Setting(
            "corner", PIECES, "The piece at each place where `restart` starts a new section, or a list to pick it from."
        ),
        *common.ITEM_KEYS,
    ],
    has_cross_checks=True,
    godot=GodotClass(
        "LayerSettings", note="Add it to [member Splinelay3D.layers] or to a [SplinelayPreset].", has_own_settings=True
    ),
    unreal_only=[
        UnrealOnly(
            "FSplinelayTemplate",
            "Template",
            "Your own subclasses of Splinelay's components, for component settings that are not listed here.",
            Heading.RENDERING,
        ),
        common.FILE_EXTRAS,
        common.COMPONENT,
    ],
)

LEANS = When(~given("vertical_align"), "for actors that lean with the spline", "turn `vertical_align` off")
TURNS_ACTOR = When(
    ~given("vertical_align") | ~given("turn_upright"),
    "for actors that lean with the spline or have `turn_upright`",
    "set `turn_upright`",
)

ACTOR_ROW = Table(
    "ActorRow",
    "Whole actors of one class, such as lamps or triggers, at even steps along the spline.",
    [
        *common.NAME_AND_ID,
        *common.sections(),
        common.NOTES,
        Setting(
            "class",
            Asset("class"),
            "The class of actor that the engine places at each step. A row without one is ignored.",
            affects=Affects.LOOK,
            c="actor_class",
            godot=Godot(
                "scene",
                "Its root must be a [Node3D]. If it goes missing, the last one stays, with a warning.",
                'kind::unconverted(gd::ValueType::resource("PackedScene"))',
                "scene",
            ),
            unreal=Unreal("ActorClass"),
        ),
        Setting("step", STEP, "The distance between actors. Zero gives one, at the start.", sample=300),
        replace(STEP_JITTER, when=(When(given("step"), "for a row with a step", "set `step`, or use `start_jitter`"),)),
        Setting(
            "offset",
            OFFSET,
            "Moves the actors along the spline, horizontally to its right, and straight up.",
            Heading.TRANSFORM,
        ),
        Setting("rotation", ROTATION, "Turns each actor.", Heading.TRANSFORM, when=(TURNS_ACTOR,)),
        Setting("scale", SCALE, "Scales each actor.", Heading.TRANSFORM),
        Setting("scale_multiplier", FACTOR, "Multiplies `scale` on all axes.", Heading.TRANSFORM, default=1),
        Setting(
            "vertical_align",
            FLAG,
            "Actors stay upright on slopes, and keep only the spline's heading.",
            Heading.TRANSFORM,
            when=(UNTILTED,),
        ),
        Setting(
            "turn_upright",
            FLAG,
            "Applies `rotation` also to actors that `vertical_align` keeps upright.",
            Heading.TRANSFORM,
            default=True,
            format_1=False,
            when=(When(given("vertical_align"), "for rows with `vertical_align`", ""),),
        ),
        Setting(
            "twist",
            TURNS,
            "The number of full turns about the spline, from its start to its end.",
            Heading.TRANSFORM,
            when=(LEANS,),
        ),
        common.HIDDEN,
        common.DRIVEN,
        ON_GROUND,
        START_JITTER,
        Setting(
            "seed",
            ID,
            "The seed of the row's random values. Each actor also gets a seed of its own, which is made from this one.",
            Heading.PLACEMENT,
            godot=Godot(note="An actor finds its own seed in its metadata [code]splinelay_seed[/code]."),
        ),
        MAX_PIECES,
        Setting(
            "fit",
            FIT,
            "With stretch or auto, the steps are evened out so that an actor stands at each end of a section.",
            Heading.PLACEMENT,
            when=(
                When(given("step"), "for a row with a step", "set `step`"),
                When(fact("fits_actors"), "for the fits stretch and auto", "actors have no length to drop or cut"),
            ),
        ),
        Setting(
            "random",
            RANDOM,
            "Varies each actor's scale, offset and rotation.",
            Heading.RANDOMNESS,
            unreal=Unreal(flag="bRandomize"),
        ),
    ],
    first_end="notes",
    file_keys=common.ITEM_KEYS,
    godot=GodotClass(
        "ActorRowSettings",
        note="Add it to [member Splinelay3D.actor_rows] or to a [SplinelayPreset]. The scene's +X faces forward.",
        has_own_settings=True,
        facts=(("is_row", True), ("is_bent", False)),
    ),
    unreal_only=[common.FILE_EXTRAS],
)
