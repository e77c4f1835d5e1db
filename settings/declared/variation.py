"""What makes one piece differ from the next: randomness, material rules and custom data."""

from dataclasses import replace

from conditions import given, is_one_of
from kinds import (
    ANGLE,
    FACTOR,
    FLAG,
    MATERIAL,
    MATERIALS,
    RANGES,
    SIGNED_LENGTH,
    TEXT,
    ByHand,
    Choice,
    Interval,
    Option,
    Whole,
)
from model import Godot, GodotClass, Heading, Setting, Struct, Table, Unreal, When

from declared.facts import IS_LOFT, bent, off_links, rigid
from declared.zones import CHANNEL_VALUE, zones


def scale(axis: str, help: str, godot: str = "", *when: When) -> Setting:
    name = f"scale_{axis}"
    return Setting(axis, Interval(FACTOR), help, Heading.SCALE, default=[1, 1], c=name, godot=Godot(godot), when=when)


def offset(axis: str, help: str, godot: str = "", *when: When) -> Setting:
    name = f"offset_{axis}"
    return Setting(axis, Interval(SIGNED_LENGTH), help, Heading.OFFSET, c=name, godot=Godot(godot), when=when)


def flip(name: str, other: str, godot: str = "") -> Setting:
    help = f"Turns half of the pieces by 180 degrees about the vertical. With `{other}`, by any multiple of 90."
    return Setting(name, FLAG, help, Heading.ROTATION, godot=Godot(godot), when=(rigid("set `mode` to line"),))


TAPERS = (
    bent("set `mode` to curve"),
    When(given("uniform") | given("y") | given("z"), "for a random width or height", "set `uniform`, `y` or `z`"),
)

RANDOM_SCALE = Table(
    "RandomScale",
    "Multiplies each piece's scale, never below zero. It does not change the step.",
    [
        scale("uniform", "Multiplies the scale on all axes by one draw, never below zero. The step stays."),
        Setting(
            "same_ends",
            FLAG,
            "Both ends of a piece take one scale.",
            Heading.TAPER,
            default=True,
            when=TAPERS,
            godot=Godot("scale_same_ends"),
        ),
        Setting(
            "match_previous",
            FLAG,
            "A piece starts at the scale that the one before it ends with.",
            Heading.TAPER,
            when=TAPERS,
            godot=Godot("scale_match_previous"),
        ),
        scale("x", "Multiplies the length by a draw.", "", rigid("vary the steps with `step_jitter`")),
        scale("y", "Multiplies the width by a draw.", "scale_z"),
        scale("z", "Multiplies the height by a draw.", "scale_y"),
    ],
    struct=Struct.INLINE,
)

RANDOM_OFFSET = Table(
    "RandomOffset",
    "Adds to each piece's offset.",
    [
        offset(
            "x",
            "Moves a rigid piece straight ahead by a draw, and a bent piece along the curve.",
            "",
            off_links("use `sag_jitter`"),
        ),
        offset("y", "Moves a piece to the right by a draw.", "offset_z"),
        offset("z", "Moves a piece up by a draw.", "offset_y"),
    ],
    struct=Struct.INLINE,
)

RANDOM_ROTATION = Table(
    "RandomRotation",
    "Adds to each piece's rotation.",
    [
        Setting("roll", Interval(ANGLE), "Adds a draw to the roll.", Heading.ROTATION),
        Setting(
            "pitch", Interval(ANGLE), "Adds a draw to the pitch. It tilts a bent piece's tangents.", Heading.ROTATION
        ),
        Setting("yaw", Interval(ANGLE), "Adds a draw to the yaw. It turns a bent piece's tangents.", Heading.ROTATION),
        flip("flip_x", "flip_y"),
        flip("flip_y", "flip_x", godot="flip_z"),
    ],
    struct=Struct.INLINE,
)

RANDOM = Table(
    "Random",
    "Variation between pieces. Each draws evenly from each interval. A draw depends only on the seeds, the piece's key "
    "and which value is drawn, so it is the same on every computer and after every edit elsewhere.",
    [
        Setting(name, table, table.help)
        for name, table in [("scale", RANDOM_SCALE), ("offset", RANDOM_OFFSET), ("rotation", RANDOM_ROTATION)]
    ],
    first_end="yaw",
    can_be_off=True,
    godot=GodotClass(note="Each [Vector2] is an interval, from x to y."),
)

HAS_PLACE = When(
    given("ranges") | given("zones"), "for a rule that says where it applies", "give it `ranges`, `only` or `except`"
)
EVERY = Whole("u32", least=1)
WHERE = [
    zones("Narrows the ranges. Without ranges, it alone says where the rule applies."),
    Setting("ranges", RANGES, "Where the rule applies. Zones narrow them, or serve alone."),
    Setting(
        "every",
        EVERY,
        "The rule matches every second piece at 2, every third at 3, and so on.",
        default=1,
        when=(When(~IS_LOFT, "for layers", "a loft has no pieces, so use `ranges`"),),
    ),
]

MATERIAL_RANGE = Table(
    "MaterialRange",
    "Materials for the pieces in some ranges. The first rule that matches a piece wins.",
    [
        Setting(
            "materials",
            MATERIALS,
            "The materials by slot. An empty entry keeps the mesh's, and an empty list leaves the piece to its layer.",
            is_always_written=True,
            when=(HAS_PLACE,),
        ),
        *WHERE,
    ],
    first_end="reserved_word",
    godot=GodotClass(note="Add it to [member SplinelayLayer.material_ranges]."),
)

SLOT_MATERIAL = Table(
    "SlotMaterial",
    "One slot's material for the pieces in some ranges, on top of all other rules. A later one wins.",
    [
        Setting(
            "slot",
            TEXT,
            "The name of a mesh's slot or a loft's group. Empty is a loft's own, and an unknown one gives a warning.",
            is_always_written=True,
            godot=Godot(note="A surface without a name goes by its material's, or else by [code]default[/code]."),
            unreal=Unreal(type="FName"),
            sample="top",
        ),
        Setting(
            "material",
            MATERIAL,
            "The slot's material. Empty brings back the mesh's own.",
            is_always_written=True,
            when=(HAS_PLACE,),
        ),
        *WHERE,
    ],
    first_end="reserved_word",
    godot=GodotClass(note="Add it to [member SplinelayLayer.slot_materials]."),
)

CUSTOM_KIND = Choice(
    "CustomKind",
    "Where a piece's number comes from.",
    [
        Option("constant", "It is the same for every piece."),
        Option("random", "Each piece draws its own."),
        Option(
            "distance",
            "It is the distance from the spline's start to the piece's middle.",
            godot_note="It is in metres.",
        ),
        Option("channel", "It is a channel's value at the piece."),
    ],
    godot="Kind",
)


def of_kind(setting: Setting) -> Setting:
    return replace(setting, when=(When(is_one_of("kind", setting.name), f"for the kind {setting.name}", ""),))


CUSTOM_VALUE = Table(
    "CustomValue",
    "One of a piece's floats for the engine's materials.",
    [
        Setting("kind", CUSTOM_KIND, "Where the number comes from.", has_no_key=True),
        of_kind(Setting("constant", CHANNEL_VALUE, "The number of every piece.", has_no_key=True)),
        of_kind(Setting("random", Interval(CHANNEL_VALUE), "The interval that each piece draws from.", default=[0, 1])),
        of_kind(Setting("channel", TEXT, "The channel's name. One that the spline lacks gives zero and a warning.")),
    ],
    first_end="reserved_word",
    short_forms=(CHANNEL_VALUE, ByHand("Distance", {"const": "distance"})),
    is_core_by_hand=True,
    godot=GodotClass(note="Add it to [member SplinelayLayer.custom_data]."),
)
