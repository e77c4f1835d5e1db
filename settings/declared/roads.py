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
        Setting("forward", LANE_COUNT, "The number of lanes that run in the spline's direction.", default=1),
        Setting(
            "backward",
            LANE_COUNT,
            "The number of lanes that run against the spline's direction. A one-way road has none.",
            default=1,
        ),
    ],
    first_end="reserved",
)

JOINS = When(~given("join"), "for a road that joins others", "set `join`")

ROAD = Table(
    "Road",
    "Makes the spline a road, which forms junctions with the other roads of its level. The carriageway lies between "
    "the road's two edges, and all that lies outside them is its verges.",
    [
        Setting(
            "left",
            Maybe(SIGNED_LENGTH),
            "Where the carriageway's left edge is, as a distance to the right of the spline. It is usually negative.",
            default_text="that of the loft or bent layer on the centre line",
            sample=-200,
        ),
        Setting(
            "right",
            Maybe(SIGNED_LENGTH),
            "Where the carriageway's right edge is, as a distance to the right of the spline.",
            default_text="likewise",
            sample=200,
        ),
        Setting(
            "left_drives",
            DRIVES,
            "Each drive lets a channel move the left edge. A channel is a named number that varies along the spline.",
            Heading.ZONES,
        ),
        Setting(
            "right_drives",
            DRIVES,
            "Each drive lets a channel move the right edge. A channel is a named number that varies along the spline.",
            Heading.ZONES,
        ),
        Setting("lanes", LANES, "How many lanes of traffic the road has in each direction."),
        Setting("join", FLAG, "The road forms junctions where it meets other roads, or itself.", default=True),
        Setting(
            "join_height",
            LENGTH,
            "Two roads that cross form a junction only if their heights differ by no more than this. Otherwise one "
            "is a bridge. The smaller of the two roads' values counts.",
            default=200,
            when=(JOINS,),
            sample=1,
        ),
        Setting(
            "kerb_radius",
            KERB_RADIUS,
            "The radius of the corners at the road's junctions. Where two roads meet, the smaller of their values "
            "counts.",
            default=600,
            when=(JOINS,),
            sample=150,
        ),
        Setting(
            "material",
            MATERIAL,
            "The material of the road's junctions. If it is empty, they take the material of the loft or layer on "
            "the centre line.",
            when=(JOINS,),
        ),
        Setting(
            "approach",
            LENGTH,
            "The length of the zone `approach`, which covers the last stretch of road before each junction. Use that "
            "zone for stop lines and signs.",
            default=1000,
            when=(JOINS,),
            sample=200,
        ),
    ],
    is_switched=True,
    has_cross_checks=True,
    godot=GodotClass(note="Roads meet within one [SplinelayLevel]."),
    first_end="reserved_word",
)

SOCKET = Table(
    "Socket",
    "A place at which a road meets a junction's mesh. The road leads away from the mesh's origin.",
    [
        Setting(
            "position",
            OFFSET,
            "The place on the mesh where the middle of the road meets it, at the height of the road's path.",
            is_required=True,
        )
    ],
    short_forms=(OFFSET,),
    godot=GodotClass(),
    first_end="position",
)

JUNCTION = Table(
    "Junction",
    "Changes one junction.",
    [
        Setting(
            "near",
            OFFSET,
            "A place in the world that picks the junction to change. It must be within 8 m of where the roads "
            "overlap, as seen from above.",
            is_required=True,
            # Windows' headers define `near` as a macro.
            c="near_point",
        ),
        Setting(
            "enabled", FLAG, "The roads form a junction here. Otherwise they pass through each other.", default=True
        ),
        Setting("kerb_radius", Maybe(KERB_RADIUS), "The radius of the junction's corners.", default_text="the roads'"),
        Setting(
            "material", MATERIAL, "The material of the junction's surface. If it is empty, the roads give the material."
        ),
        Setting(
            "mesh", MESH, "A model that replaces the junction's surface and corners. It is bent to meet the roads."
        ),
        Setting(
            "sockets",
            ListOf(SOCKET, limit("MAX_SOCKETS")),
            "The places on the mesh at which roads meet it. Give one for each arm, which is a stretch of road that "
            "leaves the junction.",
            default_text="the middles of its four sides",
        ),
    ],
    godot=GodotClass(),
    first_end="sockets",
)

TRAFFIC = Choice(
    "Traffic",
    "The side of the road that traffic keeps to.",
    [Option("right", "Traffic keeps to the right."), Option("left", "Traffic keeps to the left.")],
)

NETWORK = Table(
    "Network",
    "The settings that all the roads of a level share.",
    [
        Setting("traffic", TRAFFIC, "The side of the road that traffic keeps to."),
        Setting("junctions", ListOf(JUNCTION, limit("MAX_JUNCTION_SETTINGS")), "Changes to single junctions."),
    ],
    first_end="reserved_word",
)
