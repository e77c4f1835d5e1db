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
    "Makes the path itself follow the ground, as that was before any spline shaped it. A pinned point keeps its own "
    "height.",
    [
        Setting(
            "max_slope",
            Maybe(Number(Unit.ANGLE, 0.01, 89)),
            "The steepest slope that the path may have. Its heights are changed as little as possible to keep within "
            "it.",
            sample=3,
        ),
        Setting(
            "smooth", LENGTH, "The length over which the ground is smoothed, and crests are rounded.", default=3000
        ),
        Setting("lift", SIGNED_LENGTH, "The path's height above the smoothed ground."),
    ],
    is_switched=True,
    godot=GodotClass(note="Pin a point with [member SplinelayPoint.pinned]."),
    first_end="lift",
)

REACH = Number(Unit.LENGTH, 0, limit("MAX_REACH"))

PAINT = Table(
    "Paint",
    "Paints the terrain along the spline, as for a gravel verge. A paint is a weight map for the terrain's material. "
    "Where paints of one name overlap, the greatest weight counts.",
    [
        Setting("name", NAME, "The name of the weight map in the terrain's material.", is_required=True, godot=LABEL),
        Setting(
            "width",
            Maybe(REACH),
            "The width of the strip along the path that is painted at full weight.",
            default_text="the bed's",
            sample=1300,
        ),
        Setting(
            "fade",
            REACH,
            "The width on each side of the painted strip over which the weight fades to zero.",
            default=100,
        ),
        Setting("banks", FLAG, "The banks of cuttings and embankments are painted too."),
    ],
    godot=GodotClass(note="Add it to [member SplinelayEarthworks.paint]."),
    first_end="reserved_word",
)

EARTHWORKS_MODE = Choice(
    "EarthworksMode",
    "Whether the ground may be lowered, raised, both or neither.",
    [
        Option("both", "The ground is lowered where it is too high, and raised where it is too low."),
        Option("cut", "The ground is only lowered."),
        Option("fill", "The ground is only raised."),
        Option("none", "The ground keeps its heights, and gets only paint and holes."),
    ],
    godot="Mode",
)

BANK_SLOPE = Number(Unit.ANGLE, 1, 89)
HAS_SLOPES = When(~given("falloff"), "for banks without a `falloff`", "clear that")
MOVES = When(~is_one_of("mode", "none"), "for ground that is lowered or raised", "set `mode` to both")

EARTHWORKS = Table(
    "Earthworks",
    "Shapes the terrain to meet the spline. It levels a strip under the spline, called the bed, and slopes banks "
    "from there to the ground. Its lengths ignore the spline's scale.",
    [
        Setting("zones", ZONE_FILTER, "Where the terrain is shaped.", Heading.ZONES, key=""),
        Setting(
            "width",
            Maybe(REACH),
            "The full width of the bed, which is the levelled strip under the spline. Without a width, the bed is as "
            "wide as the lofts and bent layers are at each place.",
            default_text="the road's",
            sample=1100,
        ),
        Setting("sink", SIGNED_LENGTH, "How far below the path the levelled ground lies.", default=5, when=(MOVES,)),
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
            "Blends the levelled strip smoothly into the ground over this width. The banks then have no fixed slope.",
            when=(MOVES,),
            sample=900,
        ),
        Setting(
            "reach",
            REACH,
            "The farthest that a bank may run out to the side. Where it has not met the ground by then, the spline "
            "gets the zone `steep_left` or `steep_right`, in which you can lay a retaining wall.",
            default=6000,
            when=(HAS_SLOPES, MOVES),
            sample=100,
        ),
        Setting("mode", EARTHWORKS_MODE, "Whether the ground may be lowered, raised, both or neither."),
        Setting(
            "paint",
            ListOf(PAINT, limit("MAX_PAINTS")),
            "Strips to paint on the terrain along the spline, such as a gravel verge. Each is a weight map for the "
            "terrain's material.",
        ),
        Setting(
            "holes",
            ZONE_NAMES,
            "The names of zones in which the terrain gets holes, as at a tunnel's mouths. A hole is cut wherever the "
            "terrain crosses the inside of the lofts.",
            Heading.ZONES,
            godot=Godot("hole_zones", field="holes.list"),
            sample=["tunnel"],
        ),
    ],
    is_switched=True,
    godot=GodotClass(note="The level needs a terrain, such as a [SplinelayTerrain3D]."),
    first_end="reserved_word",
)

LAND = Table(
    "Land",
    "How a spline meets the land and other roads.",
    [
        Setting(
            "follow_ground",
            Maybe(FOLLOW_GROUND),
            "Makes the path itself follow the heights of the ground.",
            unreal=Unreal("Heights", flag="bFollowGround"),
        ),
        Setting(
            "terrain",
            Maybe(EARTHWORKS),
            "Shapes the terrain to meet the spline, with cuttings and embankments.",
            unreal=Unreal(flag="bShapeTerrain"),
        ),
        Setting(
            "road", Maybe(ROAD), "Makes the spline a road, with junctions and lanes.", unreal=Unreal(flag="bIsRoad")
        ),
    ],
    first_end="reserved_word",
)
