"""How a spline meets the land: the heights that it takes from the ground, and the shape that it gives the terrain."""

from conditions import given, is_one_of
from kinds import (
    FLAG,
    LENGTH,
    NAME,
    SIGNED_LENGTH,
    ZONE_NAMES,
    Choice,
    ListOf,
    Maybe,
    Number,
    Option,
    Unit,
    limit,
)
from model import Godot, GodotClass, Heading, Setting, Table, Unreal, When

from declared.roads import ROAD
from declared.zones import LABEL, ZONE_FILTER

FOLLOW_GROUND = Table(
    "FollowGround",
    "Gives the path itself the heights of the base ground. A pinned point keeps its own height.",
    [
        Setting(
            "max_slope",
            Maybe(Number(Unit.ANGLE, 0.01, 89)),
            "The steepest that the path may be. Its heights are changed as little as that takes.",
            sample=3,
        ),
        Setting(
            "smooth", LENGTH, "The length over which the ground is smoothed, and crests are rounded.", default=3000
        ),
        Setting("lift", SIGNED_LENGTH, "The path's height above the smoothed ground."),
    ],
    is_switched=True,
    godot=GodotClass(note="Pin a point with [member SplinelayPoint.pinned]."),
)

REACH = Number(Unit.LENGTH, 0, limit("MAX_REACH"))

PAINT = Table(
    "Paint",
    "A weight map for the terrain's material, such as a gravel verge. Where several have one name, "
    "the greatest counts.",
    [
        Setting("name", NAME, "What the terrain calls the weight map.", is_required=True, godot=LABEL),
        Setting(
            "width",
            Maybe(REACH),
            "The full width, about the path, that has the whole weight.",
            default_text="the bed's",
            sample=1300,
        ),
        Setting("fade", REACH, "The weight falls to zero over this much more on each side.", default=100),
        Setting("banks", FLAG, "The banks of cuttings and embankments are painted too."),
    ],
    godot=GodotClass(note="Add it to [member SplinelayEarthworks.paint]."),
)

EARTHWORKS_MODE = Choice(
    "EarthworksMode",
    "Which way the ground may move.",
    [
        Option("both", "It is cut where it is too high, and filled where it is too low."),
        Option("cut", "It is only lowered."),
        Option("fill", "It is only raised."),
        Option("none", "It keeps its heights, and gets only paint and holes."),
    ],
    godot="Mode",
)

BANK_SLOPE = Number(Unit.ANGLE, 1, 89)
HAS_SLOPES = When(~given("falloff"), "for banks without a `falloff`", "clear that")
MOVES = When(~is_one_of("mode", "none"), "for ground that moves", "set `mode` to both")

EARTHWORKS = Table(
    "Earthworks",
    "Makes the terrain meet the spline, with a bed under it and banks beside it. Its lengths are in the world.",
    [
        Setting("zones", ZONE_FILTER, "Where the terrain is shaped.", Heading.ZONES, key=""),
        Setting(
            "width",
            Maybe(REACH),
            "The full width of the bed. Without it, the bed is as wide as the lofts and bent layers are at each place.",
            default_text="the road's",
            sample=1100,
        ),
        Setting("sink", SIGNED_LENGTH, "How far below the path the bed lies.", default=5, when=(MOVES,)),
        Setting(
            "cut_slope",
            BANK_SLOPE,
            "The slope of a cutting's banks.",
            default=34,
            when=(HAS_SLOPES, When(is_one_of("mode", "both", "cut"), "for ground that is cut", "set `mode` to both")),
        ),
        Setting(
            "fill_slope",
            BANK_SLOPE,
            "The slope of an embankment's banks.",
            default=27,
            when=(
                HAS_SLOPES,
                When(is_one_of("mode", "both", "fill"), "for ground that is filled", "set `mode` to both"),
            ),
        ),
        Setting(
            "falloff",
            Maybe(REACH),
            "The bed blends smoothly into the ground over this width, in place of the slopes.",
            when=(MOVES,),
            sample=900,
        ),
        Setting(
            "reach",
            REACH,
            "The furthest that a bank may run. Where that is not enough, the zone `steep_left` or `steep_right` lies.",
            default=6000,
            when=(HAS_SLOPES, MOVES),
            sample=100,
        ),
        Setting("mode", EARTHWORKS_MODE, "Which way the ground may move."),
        Setting("paint", ListOf(PAINT, limit("MAX_PAINTS")), "Weight maps for the terrain's material."),
        Setting(
            "holes",
            ZONE_NAMES,
            "The zones in which the terrain is opened where it crosses the inside of the lofts, "
            "as at a tunnel's mouths.",
            Heading.ZONES,
            godot=Godot("hole_zones", field="holes.list"),
            sample=["tunnel"],
        ),
    ],
    is_switched=True,
    godot=GodotClass(note="The level needs a terrain, such as a [SplinelayTerrain3D]."),
)

LAND = Table(
    "Land",
    "How a spline meets the land and other roads.",
    [
        Setting(
            "follow_ground",
            Maybe(FOLLOW_GROUND),
            "Gives the path itself the heights of the ground.",
            unreal=Unreal("Heights", flag="bFollowGround"),
        ),
        Setting(
            "terrain", Maybe(EARTHWORKS), "Makes the terrain meet the spline.", unreal=Unreal(flag="bShapeTerrain")
        ),
        Setting(
            "road", Maybe(ROAD), "Makes the spline a road, with junctions and lanes.", unreal=Unreal(flag="bIsRoad")
        ),
    ],
)
