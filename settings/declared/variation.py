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
    help = (
        "Turns a random half of the pieces by 180 degrees about the vertical. "
        f"With `{other}` too, each piece turns by a random multiple of 90 degrees."
    )
    return Setting(name, FLAG, help, Heading.ROTATION, godot=Godot(godot), when=(rigid("set `mode` to line"),))


TAPERS = (
    bent("set `mode` to curve"),
    When(given("uniform") | given("y") | given("z"), "for a random width or height", "set `uniform`, `y` or `z`"),
)

RANDOM_SCALE = Table(
    "RandomScale",
    "Multiplies each piece's scale by random values, never below zero. The distance between pieces stays the same.",
    [
        scale(
            "uniform",
            "Multiplies the scale on all axes by one random value from this interval, never below zero. The distance "
            "between pieces stays the same.",
        ),
        Setting(
            "same_ends",
            FLAG,
            "Both ends of a piece take the same random scale. With this off, pieces taper.",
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
        scale(
            "x",
            "Multiplies each piece's length by a random value from this interval.",
            "",
            rigid("vary the steps with `step_jitter`"),
        ),
        scale("y", "Multiplies each piece's width by a random value from this interval.", "scale_z"),
        scale("z", "Multiplies each piece's height by a random value from this interval.", "scale_y"),
    ],
    struct=Struct.INLINE,
)

RANDOM_OFFSET = Table(
    "RandomOffset",
    "Adds random values to each piece's offset.",
    [
        offset(
            "x",
            "Moves each piece forward by a random distance from this interval. A rigid piece moves straight ahead, "
            "and a bent piece moves along the curve.",
            "",
            off_links("use `sag_jitter`"),
        ),
        offset("y", "Moves each piece to the right by a random distance from this interval.", "offset_z"),
        offset("z", "Moves each piece up by a random distance from this interval.", "offset_y"),
    ],
    struct=Struct.INLINE,
)

RANDOM_ROTATION = Table(
    "RandomRotation",
    "Adds random angles to each piece's rotation.",
    [
        Setting(
            "roll", Interval(ANGLE), "Adds a random angle from this interval to each piece's roll.", Heading.ROTATION
        ),
        Setting(
            "pitch",
            Interval(ANGLE),
            "Adds a random angle from this interval to each piece's pitch. In a bent piece, the angle tilts the "
            "tangents at its ends.",
            Heading.ROTATION,
        ),
        Setting(
            "yaw",
            Interval(ANGLE),
            "Adds a random angle from this interval to each piece's yaw. In a bent piece, the angle turns the "
            "tangents at its ends.",
            Heading.ROTATION,
        ),
        flip("flip_x", "flip_y"),
        flip("flip_y", "flip_x", godot="flip_z"),
    ],
    struct=Struct.INLINE,
)

RANDOM = Table(
    "Random",
    "Random variation between pieces. Each value is picked evenly from its interval. It depends only on the seeds, "
    "the piece's key and the setting, so it is the same on every computer and after every edit elsewhere.",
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
    zones(
        "The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it."
    ),
    Setting(
        "ranges",
        RANGES,
        "The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone "
        "say where it applies.",
    ),
    Setting(
        "every",
        EVERY,
        "How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on.",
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
            "One material for each of the mesh's material slots. An empty entry keeps the mesh's own material. If "
            "the whole list is empty, the layer's materials apply.",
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
    "The material of one slot for the pieces in some ranges. It applies on top of all other material settings. If "
    "two such rules match, the later one wins.",
    [
        Setting(
            "slot",
            TEXT,
            "The name of a mesh's material slot, or of a loft's group. In a loft, an empty name means the loft's own "
            "material. An unknown name gives a warning.",
            is_always_written=True,
            godot=Godot(
                note="A surface that has no name takes the name of its material, or else [code]default[/code]."
            ),
            unreal=Unreal(type="FName"),
            sample="top",
        ),
        Setting(
            "material",
            MATERIAL,
            "The slot's material. Leave it empty to bring back the mesh's own material.",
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
        Option("random", "Each piece gets its own random number."),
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
    "One number that each piece passes to its material.",
    [
        Setting("kind", CUSTOM_KIND, "Where the number comes from.", has_no_key=True),
        of_kind(Setting("constant", CHANNEL_VALUE, "The number that every piece gets.", has_no_key=True)),
        of_kind(
            Setting(
                "random",
                Interval(CHANNEL_VALUE),
                "The interval from which each piece gets a random number.",
                default=[0, 1],
            )
        ),
        of_kind(
            Setting(
                "channel",
                TEXT,
                "The name of the channel to read. If the spline has no such channel, the number is zero, with a "
                "warning.",
            )
        ),
    ],
    first_end="reserved_word",
    short_forms=(CHANNEL_VALUE, ByHand("Distance", {"const": "distance"})),
    is_core_by_hand=True,
    godot=GodotClass(note="Add it to [member SplinelayLayer.custom_data]."),
)
