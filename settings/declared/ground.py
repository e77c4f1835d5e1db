"""How pieces, actors and lofts meet the ground."""

from conditions import fact, given, is_one_of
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
            "What the rays may hit. The highest hit counts. Without one the spline's own height stays, with a warning.",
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
            "above",
            LENGTH,
            "How far above the spline a ray starts. While it has its default, a ray that misses is cast from higher.",
            default=1000,
            part=RAYS,
            when=when,
            sample=5,
        ),
        Setting(
            "below",
            LENGTH,
            "How far below the spline a ray reaches. While it has its default, a ray that misses goes on down.",
            default=10_000,
            part=RAYS,
            when=when,
            sample=5,
        ),
    ]


TILT = Choice(
    "Tilt",
    "How a piece leans on the ground.",
    [
        Option("none", "Its verticals stay vertical, and it heads along the spline."),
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
        Option("ends", "It feels under both ends. A leaning piece lies on both, and an upright one takes the lower."),
    ],
)

IS_DRAPED = IS_BENT & (given("drape") | (~given("follow_slope") & is_one_of("tilt", "none")))

UPRIGHT_MESHES = (
    When(HAS_RIGID_PIECES & ~fact("is_row"), "for rigid meshes", "use a layer whose `mode` is line"),
    When(fact("has_upright_pieces"), "for upright pieces", "set `tilt` to none"),
)
STRETCHES = When(given("stretch"), "for pieces that are stretched", "set `stretch`")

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
            "Where a piece feels for the ground, unless it sinks.",
            when=(
                rigid("bent pieces always feel at both ends, and with `drape` in between"),
                When(~fact("is_row"), "for pieces that have a length", "use a layer, since an actor has none"),
            ),
        ),
        Setting(
            "drape",
            FLAG,
            "Pieces are sheared to lie on the ground, along it and across it, whatever `tilt` says. They need baking.",
            when=(bent("use `tilt`, or a layer whose `mode` is curve"),),
        ),
        Setting(
            "drape_step",
            length_from(1),
            "The longest distance between the rays under a piece.",
            default=100,
            when=(When(IS_DRAPED, "for draped pieces", "set `drape` on a layer whose `mode` is curve"),),
        ),
        Setting(
            "follow_slope",
            FLAG,
            "Bent pieces without a tilt are draped. Otherwise each is level at its lower end, as in a stepped wall.",
            default=True,
            format_1=False,
            when=(When(IS_BENT & ~given("drape") & is_one_of("tilt", "none"), "for bent pieces without a tilt", ""),),
        ),
        Setting(
            "sink",
            FLAG,
            "An upright piece sinks until no part of its base floats. That takes a few more rays for a large base.",
            default=True,
            when=UPRIGHT_MESHES,
        ),
        Setting(
            "stretch",
            FLAG,
            "An upright piece keeps its top on the spline, and is scaled until its base reaches the ground, "
            "as a pier is.",
            when=UPRIGHT_MESHES,
        ),
        Setting(
            "keep_top",
            LENGTH,
            "This much of a piece's top is not stretched, as for a cap. The piece then needs baking.",
            when=(STRETCHES,),
        ),
        Setting(
            "keep_bottom",
            LENGTH,
            "This much of a piece's bottom is not stretched, as for a footing. The piece then needs baking.",
            when=(STRETCHES,),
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
    "How a loft meets the ground. The rays also serve its groups' seats.",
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
        Setting(
            "follow_across",
            FLAG,
            "The profile's whole width follows the ground, unless a group has a seat. A road stays level above it.",
            default=True,
            when=(FOLLOWS,),
        ),
    ],
    first_end="road_width",
    short_forms=(FLAG,),
)
