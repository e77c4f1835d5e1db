"""What is pinned to places on a spline: zones, channels, the drives that read them, and the clearing."""

from conditions import given, is_one_of
from kinds import (
    FLAG,
    LENGTH,
    MAX_COORDINATE,
    NAME,
    RANGES,
    SLOPE,
    STATION,
    TEXT,
    ZONE_NAMES,
    Choice,
    ListOf,
    Maybe,
    Number,
    Option,
    Unit,
    limit,
    number_within,
    or_zero,
)
from model import Affects, Godot, GodotClass, Heading, Part, Setting, Struct, Table, Unreal, When

from declared.facts import HAS_FREE_LENGTH

LABEL = Godot("label")

ZONE_FILTER = Table(
    "ZoneFilter",
    "Says where something applies by the names of zones, which are named parts of a spline. A zone that the spline "
    "does not have counts as empty.",
    [
        Setting(
            "only",
            ZONE_NAMES,
            "It applies only in the zones with these names. A zone is a named part of the spline. With an empty list "
            "it applies along the whole spline.",
            godot=Godot("only_zones"),
            sample=["tunnel"],
        ),
        Setting(
            "except",
            ZONE_NAMES,
            "It does not apply in the zones with these names. A zone is a named part of the spline.",
            godot=Godot("except_zones"),
            sample=["tunnel"],
        ),
    ],
    first_end="except",
)


def zones(help: str) -> Setting:
    return Setting("zones", ZONE_FILTER, help, Heading.ZONES, key="", affects=Affects.PLACEMENT)


TURN = Choice(
    "Turn",
    "Which way a bend turns, as seen from above.",
    [
        Option("either", "The side does not matter."),
        Option("left", "The bend turns left."),
        Option("right", "The bend turns right."),
    ],
)

RULE = Part(
    "rule",
    "ZoneRule",
    "Finds the parts of a spline that meet all the conditions that are set. With none set, it finds nothing.",
)

ZONE = Table(
    "Zone",
    "A name for some parts of a spline, such as its bridges. The zone covers the ranges that you give it. It also "
    "covers each part that meets all the conditions that you set on turn, radius, slope and height.",
    [
        Setting(
            "name",
            NAME,
            "The name by which layers, lofts and rows refer to the zone. It is required, and unique in the spline.",
            has_no_key=True,
            godot=LABEL,
        ),
        Setting(
            "turn",
            TURN,
            "Finds the bends that turn to one side. Without `radius_below`, any bend with a radius under 10 km counts.",
            Heading.RULE,
            part=RULE,
        ),
        Setting(
            "radius_below",
            or_zero(LENGTH),
            "Finds the bends whose radius is less than this, as seen from above. A corner has a radius of zero.",
            Heading.RULE,
            part=RULE,
            sample=2000,
        ),
        Setting(
            "slope_above",
            or_zero(SLOPE),
            "Finds the parts that are steeper than this, uphill or downhill.",
            Heading.RULE,
            part=RULE,
        ),
        Setting("slope_below", or_zero(SLOPE), "Finds the parts that are flatter than this.", Heading.RULE, part=RULE),
        Setting(
            "above_ground",
            Maybe(LENGTH),
            "Finds the parts that are more than this above the ground, as for a bridge. It measures to the ground as "
            "that was before any spline shaped it.",
            Heading.RULE,
            part=RULE,
            sample=100,
        ),
        Setting(
            "below_ground",
            Maybe(LENGTH),
            "Finds the parts that are more than this below the ground, as for a tunnel. It measures to the ground as "
            "that was before any spline shaped it.",
            Heading.RULE,
            part=RULE,
            sample=100,
        ),
        Setting(
            "in_space",
            FLAG,
            "Measures a bend's radius in three dimensions rather than from above, so that the zone finds a pipe's "
            "elbows too.",
            Heading.RULE,
            part=RULE,
            when=(
                When(
                    given("radius_below") & is_one_of("turn", "either"),
                    "for a radius without a `turn`",
                    "set `radius_below`, and leave `turn` at either",
                ),
            ),
        ),
        Setting(
            "grow",
            Number(Unit.LENGTH, 0, limit("MAX_SPLINE_LENGTH")),
            "Lengthens each part of the zone by this much at both ends.",
        ),
        Setting(
            "ranges",
            RANGES,
            "The parts of the zone that you place yourself. On a closed spline, a range may run on past the first "
            "point.",
            godot=Godot(note="Their ends can be dragged in the viewport."),
        ),
    ],
    first_end="name",
    short_forms=(RANGES,),
    godot=GodotClass(
        note="Layers name it in [member SplinelayLayer.only_zones] or [member SplinelayLayer.except_zones]."
    ),
)

CHANNEL_VALUE = number_within(MAX_COORDINATE, Unit.ANY)

CHANNEL_KEY = Table(
    "ChannelKey",
    "A channel's value at one place.",
    [
        Setting(
            "at",
            STATION,
            "The key's place on the spline. If that names a point which has been deleted, the key is left out, with "
            "a warning.",
            is_required=True,
            godot=Godot(by_hand=True),
        ),
        Setting("value", CHANNEL_VALUE, "The channel's value at that place.", is_required=True),
    ],
    struct=Struct.FROZEN,
    godot=GodotClass("KeySettings", note="Add it to [member SplinelayChannel.keys].", has_own_settings=True),
)

KEYS = ListOf(CHANNEL_KEY, limit("MAX_RANGES"))

CHANNEL = Table(
    "Channel",
    "A named number that varies along the spline, such as a road's width. Its keys give its value at some places, "
    "and it is blended between them without overshoot.",
    [
        Setting(
            "name",
            NAME,
            "The name by which drives and custom data refer to the channel. It is required, and unique in the spline.",
            has_no_key=True,
            godot=LABEL,
        ),
        Setting(
            "keys",
            KEYS,
            "The channel's values at places along the spline, in any order. Two keys at the same place make the "
            "value jump there.",
            has_no_key=True,
        ),
    ],
    first_end="name",
    short_forms=(CHANNEL_VALUE, KEYS),
    godot=GodotClass(note="A [SplinelayDrive] or a [SplinelayCustomValue] reads it."),
)

# Godot has Y up, so its labels trade Y for Z.
DRIVE_TARGET = Choice(
    "DriveTarget",
    "What a channel changes.",
    [
        Option("offset.y", "The offset to the right.", godot="Offset Z"),
        Option("offset.z", "The offset upward.", godot="Offset Y"),
        Option("offset.x", "The offset along the spline."),
        Option("scale", "The scale on all three axes."),
        Option("scale.x", "The length."),
        Option("scale.y", "The width.", godot="Scale Z"),
        Option("scale.z", "The height.", godot="Scale Y"),
    ],
    godot="Target",
)

DRIVE = Table(
    "Drive",
    "Lets a channel move or scale something. The channel's value is multiplied by `factor`, and `plus` is added. The "
    "result is added to an offset, or multiplies a scale.",
    [
        Setting(
            "channel",
            TEXT,
            "The name of the channel to read. If the spline has no such channel, the drive is off, with a warning.",
            is_required=True,
            sample="wear",
        ),
        Setting(
            "target",
            DRIVE_TARGET,
            "What the channel changes.",
            when=(
                When(
                    ~is_one_of("target", "scale.x") | HAS_FREE_LENGTH,
                    "for the length of rigid pieces that are not fitted",
                    "drive their width or height, or set `mode` to line and `fit` to clamp",
                ),
            ),
        ),
        Setting("factor", number_within(MAX_COORDINATE), "Multiplies the channel's value.", default=1),
        Setting(
            "plus", CHANNEL_VALUE, "A number that is added after the channel's value has been multiplied by `factor`."
        ),
    ],
    first_end="reserved_word",
    godot=GodotClass("DriveSettings", note="An offset is in metres."),
)

DRIVES = ListOf(DRIVE, limit("MAX_DRIVES"))

CLEARS = When(
    given("width") | given("fuzz") | given("generated_width"),
    "for a corridor that has some width",
    "set `width` or `generated_width`",
)

CLEARING = Table(
    "Clearing",
    "The corridor that a spline keeps free, which is a strip along its path. The corridor's lengths ignore the "
    "spline's scale.",
    [
        Setting(
            "zones",
            ZONE_FILTER,
            "The zones that the corridor keeps in or out of.",
            Heading.ZONES,
            key="",
            when=(CLEARS,),
        ),
        Setting(
            "width",
            LENGTH,
            "The full width of the strip to keep free of what you scatter yourself, such as trees and rocks.",
            godot=Godot(note="[method SplinelayLevel.are_cleared] tells where that is."),
            unreal=Unreal(note="Is Cleared tells where that is."),
            sample=700,
        ),
        Setting(
            "fuzz",
            LENGTH,
            "The width of a ragged band that is also cleared on each side of `width`. The band is the same after "
            "every rebuild.",
            sample=300,
        ),
        Setting(
            "generated_width",
            LENGTH,
            "The full width of the gap that this spline opens in the layers, lofts and rows of splines with a lower "
            "priority.",
            sample=700,
        ),
        Setting("height", LENGTH, "How far the corridor reaches above the path.", default=500, when=(CLEARS,)),
        Setting("depth", LENGTH, "How far the corridor reaches below the path.", default=500, when=(CLEARS,)),
    ],
    first_end="reserved_word",
    can_be_off=True,
    godot=GodotClass(note="It opens gaps in the splines of a lower [member Splinelay3D.priority]."),
)
