"""How pieces, actors and lofts meet the ground."""

from conditions import fact, given
from kinds import COUNT, FLAG, LENGTH, SLOPE, SURFACES, Choice, Option, length_from, or_zero
from model import Godot, Part, Setting, Table, Unreal, When

from declared.facts import HAS_RIGID_PIECES, IS_BENT, IS_COUNTED, IS_LIFTED, IS_TRACED, bent, rigid

RAYS = Part("rays", "Rays", "Rays that go straight down, in the world.")


def rays(*when: When) -> list[Setting]:
    asks_host = When(fact("asks_host"), "for terrain and props", "add one of those to `on`")
    return [
        Setting(
            "on",
            SURFACES,
            "What the rays may hit. The highest hit counts, and without one the spline's own height stays.",
            default=["terrain"],
            part=RAYS,
            when=when,
            sample=["splines"],
        ),
        Setting(
            "mask",
            COUNT,
            "The engine's collision layers that are terrain and props. Zero leaves them to the engine.",
            part=RAYS,
            when=(*when, asks_host),
            godot=Godot(
                kind="kind::bits(gd::Hint::physics_layers)", note="Its defaults are in the project's settings."
            ),
            unreal=Unreal("On.ObjectTypes"),
            sample=2,
        ),
        Setting(
            "above", LENGTH, "How far above the spline a ray starts.", default=1000, part=RAYS, when=when, sample=5
        ),
        Setting(
            "below", LENGTH, "How far below the spline a ray reaches.", default=10_000, part=RAYS, when=when, sample=5
        ),
    ]


TILT = Choice(
    "Tilt",
    "How a piece leans on the ground.",
    [
        Option("none", "It stays upright and heads along the spline, as in a stepped fence."),
        Option("slope", "It is pitched with the ground, and not rolled."),
        Option("normal", "Its up is the ground's normal."),
        Option("free", "Its up is the ground's normal, and its heading is the world's."),
    ],
)

PROBE = Choice(
    "Probe",
    "Where a rigid piece feels for the ground.",
    [
        Option("center", "It feels under its middle."),
        Option("ends", "It feels under both ends. An upright piece takes the lower, and a leaning one lies on both."),
    ],
)

GROUND = Table(
    "Ground",
    "Stands pieces on the ground. Their offset upward is then their height above it.",
    [
        *rays(),
        Setting(
            "tilt",
            TILT,
            "How a piece leans on the ground.",
            when=(When(~given("drape") | HAS_RIGID_PIECES, "for pieces that are not draped", "turn `drape` off"),),
        ),
        Setting(
            "probe",
            PROBE,
            "Where a piece feels for the ground.",
            when=(
                rigid("bent pieces always feel at both ends, and with `drape` in between"),
                When(~fact("is_row"), "for pieces that have a length", "use a layer, since an actor has none"),
            ),
        ),
        Setting(
            "drape",
            FLAG,
            "Pieces are sheared to follow the ground, and their verticals stay vertical. They need baking.",
            when=(bent("use `tilt`, or a layer whose `mode` is curve"),),
        ),
        Setting(
            "drape_step",
            length_from(1),
            "The longest distance between the rays under a piece.",
            default=100,
            when=(When(given("drape") & IS_BENT, "for draped pieces", "set `drape` on a layer whose `mode` is curve"),),
        ),
    ],
    first_end="drape_step",
    switch="on",
)

FOLLOWS = When(IS_LIFTED, "for a loft that follows the ground", "set `follow_hills`, `follow_hollows` or `road`")
TRACED = When(IS_TRACED, "for a loft that meets the ground", "set `follow_hills`, or give a group a `seat`")
ADDS_RINGS = (TRACED, When(~IS_COUNTED, "for rings that are not counted", "raise `ring_count`"))
ROAD = When(given("road"), "for a road", "set `road`")

LOFT_GROUND = Table(
    "LoftGround",
    "How a loft's centre line meets the ground. The rays also serve its groups' seats.",
    [
        *rays(TRACED),
        Setting("follow_hills", FLAG, "Lifts a ring to the ground where that is higher."),
        Setting("follow_hollows", FLAG, "Drops a ring to the ground where that is lower."),
        Setting("tolerance", LENGTH, "The error in height that asks for another ring.", default=10, when=ADDS_RINGS),
        Setting(
            "hill_tolerance",
            or_zero(LENGTH),
            "Takes the place of `tolerance` where the ground is above the spline.",
            when=ADDS_RINGS,
        ),
        Setting("road", FLAG, "Raises rings until nothing is steeper than `road_slope` or cuts the ground."),
        Setting("road_slope", SLOPE, "The steepest that the loft may be.", default=45, when=(ROAD,)),
        Setting("road_width", LENGTH, "The loft also clears the ground at half of this to either side.", when=(ROAD,)),
    ],
    first_end="road_width",
    short_forms=(FLAG,),
)
