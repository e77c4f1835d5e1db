"""What makes a spline a road, and the settings of a level's junctions and traffic."""

from conditions import given
from kinds import (
    FLAG,
    LENGTH,
    MATERIAL,
    MESH,
    OFFSET,
    SIGNED_LENGTH,
    Choice,
    ListOf,
    Maybe,
    Number,
    Option,
    Unit,
    Whole,
    limit,
)
from model import GodotClass, Heading, Setting, Table, When

from declared.zones import DRIVES

KERB_RADIUS = Number(Unit.LENGTH, 0, limit("MAX_KERB_RADIUS"))
LANE_COUNT = Whole("u32", most=int(limit("MAX_LANES")))

LANES = Table(
    "Lanes",
    "How many lanes of traffic a road has. They share its carriageway evenly.",
    [
        Setting("forward", LANE_COUNT, "The lanes that run the way of the spline.", default=1),
        Setting("backward", LANE_COUNT, "The lanes that run against it. A one-way road has none.", default=1),
    ],
)

JOINS = When(~given("join"), "for a road that joins others", "set `join`")

ROAD = Table(
    "Road",
    "Makes the spline a road, which forms junctions with the others of its level. All outside its edges is its verges.",
    [
        Setting(
            "left",
            Maybe(SIGNED_LENGTH),
            "How far to the right of the spline the carriageway's left edge is, so it is mostly negative.",
            default_text="that of the loft or bent layer on the centre line",
            sample=-200,
        ),
        Setting(
            "right",
            Maybe(SIGNED_LENGTH),
            "How far to the right of the spline the carriageway's right edge is.",
            default_text="likewise",
            sample=200,
        ),
        Setting(
            "left_drives", DRIVES, "They let channels move the left edge, as they do a profile's point.", Heading.ZONES
        ),
        Setting("right_drives", DRIVES, "They let channels move the right edge.", Heading.ZONES),
        Setting("lanes", LANES, "Its lanes of traffic."),
        Setting("join", FLAG, "It forms junctions where it meets other roads, or itself.", default=True),
        Setting(
            "join_height",
            LENGTH,
            "Roads that cross farther apart than this are a bridge. Of two roads' values, the smaller counts.",
            default=200,
            when=(JOINS,),
            sample=1,
        ),
        Setting(
            "kerb_radius",
            KERB_RADIUS,
            "The radius of the corners at its junctions. Of two roads' values, the smaller counts.",
            default=600,
            when=(JOINS,),
            sample=150,
        ),
        Setting(
            "material",
            MATERIAL,
            "The material of its junctions. Empty is that of the loft or layer on the centre line.",
            when=(JOINS,),
        ),
        Setting(
            "approach",
            LENGTH,
            "The length of the zone `approach` on each arm of a junction.",
            default=1000,
            when=(JOINS,),
            sample=200,
        ),
    ],
    is_switched=True,
    has_cross_checks=True,
    godot=GodotClass(note="Roads meet within one [SplinelayLevel]."),
)

SOCKET = Table(
    "Socket",
    "A place at which a road meets a junction's mesh. The road leads away from the mesh's origin.",
    [
        Setting(
            "position",
            OFFSET,
            "Where the middle of the road is on the mesh, at the height of its path.",
            is_required=True,
        )
    ],
    short_forms=(OFFSET,),
    godot=GodotClass(),
)

JUNCTION = Table(
    "Junction",
    "Changes one junction.",
    [
        Setting(
            "near",
            OFFSET,
            "A place in the world, within 8 m of where the roads overlap as seen from above.",
            is_required=True,
            # Windows' headers define `near` as a macro.
            c="near_point",
        ),
        Setting(
            "enabled", FLAG, "The roads form a junction here. Otherwise they pass through each other.", default=True
        ),
        Setting("kerb_radius", Maybe(KERB_RADIUS), "The radius of its corners.", default_text="the roads'"),
        Setting("material", MATERIAL, "The material of its surface. Empty is the roads'."),
        Setting("mesh", MESH, "Stands in for its surface and its corners, and is bent to meet its arms."),
        Setting(
            "sockets",
            ListOf(SOCKET, limit("MAX_SOCKETS")),
            "One place of the mesh for each arm.",
            default_text="the middles of its four sides",
        ),
    ],
    godot=GodotClass(),
)

TRAFFIC = Choice(
    "Traffic",
    "The side of the road that traffic keeps to.",
    [Option("right", "It keeps to the right."), Option("left", "It keeps to the left.")],
)

NETWORK = Table(
    "Network",
    "What holds for the roads of a whole level.",
    [
        Setting("traffic", TRAFFIC, "The side of the road that traffic keeps to."),
        Setting("junctions", ListOf(JUNCTION, limit("MAX_JUNCTION_SETTINGS")), "Changes to single junctions."),
    ],
)
