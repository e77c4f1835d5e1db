"""What holds for a spline as a whole, and the keys that only its table in a scene file has."""

from kinds import (
    ANGLE,
    DIRECTION,
    FLAG,
    ID,
    LENGTH,
    NAME,
    OFFSET,
    RANK,
    SCALE,
    STATION,
    TEXT,
    TRANSFORM,
    ByHand,
    Choice,
    ListOf,
    Maybe,
    Named,
    Option,
    limit,
    reference,
)
from model import Affects, Godot, Heading, Setting, Struct, Table, Unreal

from declared.common import ENGINE
from declared.fill import FILL
from declared.land import LAND
from declared.layer import ACTOR_ROW, LAYER
from declared.loft import LOFT
from declared.piece import OVERRIDE
from declared.zones import CHANNEL, CLEARING, ZONE

SPLINE_MODE = Choice(
    "SplineMode",
    "Whether a spline forces one mode on all its layers.",
    [
        Option("per_layer", "Each layer has its own mode."),
        Option("line", "Every layer is laid as rigid pieces."),
        Option("curve", "Every layer is bent."),
        Option("spline_only", "Nothing is made, not even actors. Queries still work."),
    ],
    godot="Mode",
)
DISTANCE_MODE = Choice(
    "DistanceMode",
    "How lengths along a spline are measured.",
    [
        Option("exact", "Lengths are the true lengths along the curve."),
        Option(
            "unreal", "Lengths follow Unreal's table of ten steps a span, so pieces line up with what Blueprints place."
        ),
    ],
    godot="Distance",
)
ORIENTATION = Choice(
    "Orientation",
    "Which way is up along a spline.",
    [
        Option(
            "upright",
            "The spline never banks by itself. It turns upside down only through a steep stretch, as in a loop.",
        ),
        Option("transport", "The spline twists as little as it can, which suits cables and pipes."),
    ],
)

BLEND = Choice(
    "Blend",
    "How roll and scale are blended from one point to the next.",
    [
        Option("hermite", "Roll and scale follow Unreal's curves, which overshoot next to a change."),
        Option("monotone", "Roll and scale stay between their values at the points on either side."),
    ],
)

MODE = Setting("mode", SPLINE_MODE, "Lets each layer choose whether its pieces bend, or forces one mode on all layers.")
PRIORITY = Setting(
    "priority",
    RANK,
    "The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority.",
    Heading.OTHER_SPLINES,
    affects=Affects.PLACEMENT,
)
ORIENTED = Setting(
    "orientation", ORIENTATION, "Which way is up along the spline, before the points' roll.", Heading.CURVE
)

POINT_TYPE = Choice("PointType", "", [Option(word, "") for word in ["curve", "smooth", "linear", "constant"]])
POINT = Table(
    "Point",
    "A point of a spline.",
    [
        Setting("position", OFFSET, "Where the point is.", is_required=True),
        Setting("type", POINT_TYPE, "The shape of the path from this point to the next.", default_text="`point_type`"),
        Setting(
            "arrive",
            Maybe(OFFSET),
            "The tangent with which the path arrives. Without `leave`, the path leaves with it too.",
            default_text="automatic",
        ),
        Setting(
            "leave",
            Maybe(OFFSET),
            "The tangent with which the path leaves. Without `arrive`, the path arrives with it too.",
            default_text="automatic",
        ),
        Setting("up", DIRECTION, "The direction that is up here.", default=[0, 0, 1]),
        Setting("roll", ANGLE, "Rolls what is laid here. A positive angle lowers the right side."),
        Setting("scale", SCALE, "Scales what is laid here."),
        Setting(
            "id",
            ID,
            "The number by which a station, such as a range's start, names this point. It is above 0, and unique in "
            "the spline.",
            default_text="from the position",
        ),
        Setting(
            "radius", Maybe(LENGTH), "The radius that the step `round` gives this corner.", default_text="the step's"
        ),
        Setting("pinned", FLAG, "The point keeps its own height under `follow_ground`."),
    ],
    struct=Struct.NONE,
    short_forms=(OFFSET,),
)

SIDE_OR_VECTOR = ByHand(
    "Offset",
    {"anyOf": [reference("Length"), {"type": "array", "items": reference("Length"), "minItems": 3, "maxItems": 3}]},
)
ATTACHMENT = Table(
    "Attachment",
    "Attaches an end to another spline. The end takes that spline's position, direction and bank, and follows its "
    "edits.",
    [
        Setting("spline", NAME, "The other spline's name.", is_required=True),
        Setting("at", STATION, "The place on the other spline.", default_text="0"),
        Setting(
            "offset",
            SIDE_OR_VECTOR,
            "How far to the right of the other spline the end lies. A vector moves the end along that spline, to its "
            "right and up.",
            default_text="0",
        ),
    ],
    struct=Struct.NONE,
)

# A preset has these too.
STYLE_KEYS = [
    Setting(
        "preset",
        TEXT,
        "The file of a preset. The spline starts with the preset's style, and its own keys add to that or change it.",
    ),
    Setting("clear", CLEARING, "The corridor that the spline keeps free."),
    *LAND.settings,
    Setting("zones", Named(ZONE), "Named parts of the spline."),
    Setting("channels", Named(CHANNEL), "Named numbers along the spline."),
    Setting("lofts", ListOf(LOFT, limit("MAX_LAYERS")), "The profiles to sweep. They are built before the layers."),
    Setting("layers", ListOf(LAYER, limit("MAX_LAYERS")), "The meshes to lay."),
    Setting("actors", ListOf(ACTOR_ROW, limit("MAX_LAYERS")), "The rows of actors to place."),
    Setting("fills", ListOf(FILL, limit("MAX_LAYERS")), "What fills the inside of the spline, if it is closed."),
    ENGINE,
]
STEPS = ByHand("Steps", {"anyOf": [reference("Step"), {"type": "array", "items": reference("Step")}]})
BY_HAND = Godot(by_hand=True)

SPLINE = Table(
    "SplineSettings",
    "The settings of a spline as a whole, in the host's axes and units.",
    [
        Setting(
            "closed",
            FLAG,
            "Joins the last point to the first, so that the spline is a loop.",
            godot=BY_HAND,
            unreal=Unreal(by_hand=True),
        ),
        MODE,
        ORIENTED,
        Setting(
            "blend",
            BLEND,
            "How roll and scale are blended from one point to the next.",
            Heading.CURVE,
            default="monotone",
            format_1="hermite",
            unreal=Unreal(by_hand=True),
        ),
        Setting(
            "distance",
            DISTANCE_MODE,
            "How lengths along the spline are measured.",
            Heading.CURVE,
            unreal=Unreal("DistanceMode"),
        ),
        Setting(
            "distance_scale",
            SCALE,
            "Lengths are measured as if the spline were scaled by this. At 2 there are twice as many pieces.",
            Heading.CURVE,
            godot=Godot(kind="kind::engine_vector()"),
            unreal=Unreal(by_hand=True),
        ),
        Setting("seed", ID, "The seed of the random values in all the spline's layers, lofts and rows."),
        Setting(
            "transform",
            TRANSFORM,
            "Where the spline is in the world. Cells, the ground and other splines need that, but results are still "
            "in the spline's own space.",
            affects=Affects.PLACEMENT,
            godot=BY_HAND,
            unreal=Unreal(by_hand=True),
        ),
        PRIORITY,
        Setting(
            "order",
            RANK,
            "This spline can use the splines of a lower order as its ground.",
            Heading.OTHER_SPLINES,
            affects=Affects.PLACEMENT,
            has_no_key=True,
        ),
    ],
    first_end="order",
    file_keys=[
        Setting("name", TEXT, "The spline's name in the report and in exported files.", default_text="`spline_N`"),
        Setting("points", ListOf(POINT, limit("MAX_POINTS")), "Its points, each a position or a table."),
        Setting("point_type", POINT_TYPE, "The `type` of each point that gives none of its own."),
        Setting("copy_of", TEXT, "The name of an earlier spline, whose points this spline copies."),
        Setting("shape", STEPS, "Steps that make or change its points."),
        Setting("align_end", TEXT, "The name of another spline. This spline's end is moved onto that spline's start."),
        Setting("start_on", Maybe(ATTACHMENT), "Attaches the spline's start to another spline."),
        Setting("end_on", Maybe(ATTACHMENT), "Attaches the spline's end to another spline."),
        *STYLE_KEYS,
        Setting("overrides", ListOf(OVERRIDE, limit("MAX_OVERRIDES")), "Changes to single pieces."),
    ],
    has_cross_checks=True,
)
