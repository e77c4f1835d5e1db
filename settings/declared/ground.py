"""How pieces, actors and lofts meet the ground."""

from conditions import fact, given, is_one_of
from kinds import COUNT, FLAG, LENGTH, SLOPE, SURFACES, Choice, Option, length_from, or_zero
from model import Godot, Part, Setting, Table, Unreal, When

from declared.facts import HAS_RIGID_PIECES, IS_BENT, IS_COUNTED, IS_LIFTED, IS_TRACED, bent, rigid

RAYS = Part("rays", "Rays", "Rays that go straight down, in the world.")


def rays(*when: When) -> list[Setting]:
    asks_host = When(fact("asks_host"), "for rays that may hit terrain or props", "add one of those to `on`")
    return [
        Setting(
            "on",
            SURFACES,
            "What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray "
            "hits nothing, the spline's own height is used, with a warning.",
            default=["terrain"],
            part=RAYS,
            when=when,
            sample=["splines"],
        ),
        Setting(
            "mask",
            COUNT,
            "The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's "
            "defaults.",
            part=RAYS,
            when=(*when, asks_host),
            godot=Godot(
                kind="kind::bits(gd::Hint::physics_layers)",
                note="Those are the project settings under [code]splinelay/ground[/code].",
            ),
            unreal=Unreal("On.ObjectTypes"),
            sample=2,
        ),
        Setting(
            "above",
            LENGTH,
            "How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray "
            "that misses is cast again from higher up.",
            default=1000,
            part=RAYS,
            when=when,
            sample=5,
        ),
        Setting(
            "below",
            LENGTH,
            "How far below the spline a ray looks for the ground. If you leave this at its default, a ray that "
            "misses goes on farther down.",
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
        Option("none", "The piece stays upright, and faces along the spline."),
        Option("slope", "The piece pitches up and down with the ground, but does not lean sideways."),
        Option("normal", "The piece stands square to the ground, and faces along the spline."),
        Option("free", "The piece stands square to the ground, and faces along the world's X axis."),
    ],
)

PROBE = Choice(
    "Probe",
    "Where a rigid piece measures the ground's height.",
    [
        Option("center", "One ray is cast under the piece's middle."),
        Option(
            "ends",
            "A ray is cast under each end. A leaning piece rests on both hits, and an upright piece stands on the "
            "lower one.",
        ),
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
    "Stands pieces on the ground. The upward part of their offset then becomes their height above the ground.",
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
            "Where a piece measures the ground's height. A piece that uses `sink` measures under its whole base "
            "instead.",
            when=(
                rigid("bent pieces always feel at both ends, and with `drape` in between"),
                When(~fact("is_row"), "for pieces that have a length", "use a layer, since an actor has none"),
            ),
        ),
        Setting(
            "drape",
            FLAG,
            "Drapes the pieces, whatever `tilt` says: each is sheared to follow the ground along its length and "
            "across its width. They are then baked into triangles.",
            when=(bent("use `tilt`, or a layer whose `mode` is curve"),),
        ),
        Setting(
            "drape_step",
            length_from(1),
            "The longest distance between the rays that find the ground along a piece.",
            default=100,
            when=(When(IS_DRAPED, "for draped pieces", "set `drape` on a layer whose `mode` is curve"),),
        ),
        Setting(
            "follow_slope",
            FLAG,
            "Drapes bent pieces, so that they follow the ground. With this off, each piece is level at the height of "
            "its lower end, as in a stepped wall.",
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
            "Stretches each piece down until its base reaches the ground, as for a bridge's piers. Its top stays on "
            "the spline.",
            when=UPRIGHT_MESHES,
        ),
        Setting(
            "keep_top",
            LENGTH,
            "The height at a piece's top that is not stretched, such as a pier's cap. The piece is then baked into "
            "triangles.",
            when=(STRETCHES,),
        ),
        Setting(
            "keep_bottom",
            LENGTH,
            "The height at a piece's bottom that is not stretched, such as a pier's foot. The piece is then baked "
            "into triangles.",
            when=(STRETCHES,),
        ),
    ],
    first_end="drape_step",
    switch="on",
)

FOLLOWS = When(IS_LIFTED, "for a loft that follows the ground", "set `follow_hills`, `follow_hollows` or `road`")
TRACED = When(IS_TRACED, "for a loft that meets the ground", "set `follow_hills`, or give a group a `seat`")
ADDS_RINGS = (TRACED, When(~IS_COUNTED, "for the ring modes tolerance and angle", "raise `ring_count`"))
ROAD = When(given("road"), "for a loft with `road`", "set `road`")

LOFT_GROUND = Table(
    "LoftGround",
    "How a loft meets the ground. The same rays find the ground for each group that has a `seat` on it.",
    [
        *rays(TRACED),
        Setting("follow_hills", FLAG, "Lifts the loft onto the ground wherever the ground is above the spline."),
        Setting("follow_hollows", FLAG, "Lowers the loft onto the ground wherever the ground is below the spline."),
        Setting(
            "tolerance",
            LENGTH,
            "How far the loft's height may be from following the ground exactly. More rings, or copies of the "
            "profile, are added to hold this.",
            default=10,
            when=ADDS_RINGS,
        ),
        Setting(
            "hill_tolerance",
            or_zero(LENGTH),
            "Takes the place of `tolerance` where the ground is above the spline.",
            when=ADDS_RINGS,
        ),
        Setting(
            "road", FLAG, "Raises the loft until no part of it cuts into the ground or is steeper than `road_slope`."
        ),
        Setting("road_slope", SLOPE, "The steepest that the loft may be.", default=45, when=(ROAD,)),
        Setting(
            "road_width",
            LENGTH,
            "The loft is also kept above the ground at both edges of a strip of this width along the spline.",
            when=(ROAD,),
        ),
        Setting(
            "follow_across",
            FLAG,
            "Each point of the profile follows the ground by itself, unless a group has a `seat`. With `road`, the "
            "profile instead stays level, above the ground across its whole width.",
            default=True,
            when=(FOLLOWS,),
        ),
    ],
    first_end="road_width",
    short_forms=(FLAG,),
)
