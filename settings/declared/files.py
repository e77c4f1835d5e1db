"""The tables that only files have. Their readers are written by hand, and the schemas and the manual list them."""

from kinds import (
    ANGLE,
    COUNT,
    FLAG,
    ID,
    LENGTH,
    OFFSET,
    ROTATION,
    SCALE,
    SIGNED_LENGTH,
    STATION,
    TEXT,
    ByHand,
    Choice,
    Interval,
    ListOf,
    Maybe,
    Named,
    Number,
    Option,
    Unit,
    Vector,
    Whole,
    limit,
    reference,
)
from model import Setting, Struct, Table

from declared.roads import NETWORK
from declared.spline import MODE, PRIORITY, SPLINE, STEPS, STYLE_KEYS


def words(*options: str) -> Choice:
    return Choice("", "", [Option(word, "") for word in options])


def table(name: str, help: str, *keys: Setting) -> Table:
    return Table(name, help, list(keys), struct=Struct.NONE)


EXTENT = ByHand("Extent", {"anyOf": [reference("Length"), reference("Percentage")]})
PAIR_OF_LENGTHS = Vector(LENGTH, size=2, is_scale=True)
FRACTION = Number(Unit.NONE, 0, 1)
COLOR = ByHand(
    "Color",
    {
        "anyOf": [
            {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"},
            {"type": "array", "items": {"type": "number", "minimum": 0, "maximum": 1}, "minItems": 3, "maxItems": 4},
        ]
    },
)

# The schemas describe the kinds that are written by hand with these.
VALUE_TABLES = [
    table(
        "Rotation",
        "Turns by yaw, then pitch, then roll, each about the turned axes.",
        Setting("yaw", ANGLE, "A positive angle turns right."),
        Setting("pitch", ANGLE, "A positive angle lifts the nose."),
        Setting("roll", ANGLE, "A positive angle lowers the right side."),
    ),
    table(
        "Transform",
        "Scales, then rotates, then moves.",
        Setting("position", OFFSET, "The position in the world."),
        Setting("rotation", ROTATION, "The rotation in the world."),
        Setting("scale", SCALE, "The scale in the world."),
    ),
    Table(
        "Station",
        "A place on the spline.",
        [
            Setting(
                "end",
                Number(Unit.LENGTH, -limit("MAX_SPLINE_LENGTH"), limit("MAX_SPLINE_LENGTH")),
                "The distance back from the end.",
            ),
            Setting("point", ID, "The id of a point."),
            Setting("plus", SIGNED_LENGTH, "The distance past that point."),
            Setting("near", OFFSET, "A position, whose nearest place on the spline is meant."),
        ],
        struct=Struct.NONE,
        short_forms=(EXTENT,),
    ),
    table(
        "Range",
        "A part of the spline. Both ends are inside.",
        Setting("from", STATION, "Where the range starts. The default is the spline's start."),
        Setting("begin", STATION, "Another name for `from`."),
        Setting("length", EXTENT, "The range's length. Zero turns it off.", default=100),
        Setting("to", STATION, "Where the range ends, in place of a length."),
    ),
]

MESH_FILE = [
    Setting("file", TEXT, "A `.glb`, `.gltf` or `.obj` file."),
    Setting(
        "node", TEXT, "One glTF node with its children, or one OBJ object or group.", default_text="the whole file"
    ),
    Setting("scale", SCALE, "Scales the mesh before all else."),
]
MESH = table(
    "Mesh",
    "A mesh that layers can name.",
    *MESH_FILE,
    Setting(
        "own_origin",
        FLAG,
        "A glTF `node` stands on its own origin, wherever it lies in its file. It keeps its rotation and scale.",
        default=True,
        format_1=False,
    ),
    Setting("box", Maybe(Vector(LENGTH)), "The three lengths of a centred box, in place of `file`, for blocking out."),
    Setting(
        "slots",
        ListOf(TEXT, limit("MAX_SLOTS")),
        "A box's slots, which are also their materials' names. The top wears the first, and the other faces the "
        "second.",
        default=["default"],
    ),
    Setting("forward", words("x", "y", "z", "-x", "-y", "-z"), "The axis along which the mesh was modelled."),
    Setting(
        "pivot",
        words("mesh", "center", "base"),
        "`center` moves the middle of the bounds to the origin in X and Y, and `base` also stands the mesh on Z = 0.",
    ),
    Setting("collision_profile", TEXT, "The profile that is passed on for rigid pieces.", default="BlockAll"),
)
MATERIAL = table(
    "Material",
    "How every material of this name looks in exports and previews. What is not given stays as the mesh file has it.",
    Setting("color", COLOR, "The base colour."),
    Setting("emissive", COLOR, "The colour that it gives off."),
    Setting("texture", TEXT, "A picture file, for the base colour."),
    Setting("roughness", Maybe(FRACTION), "How rough it is."),
    Setting("metallic", Maybe(FRACTION), "How metallic it is."),
    Setting("double_sided", Maybe(FLAG), "The backs of its faces show."),
)
TERRAIN = table(
    "Terrain",
    "The terrain that layers, lofts and actors land on: a mesh file, of which rays hit the finest LOD, or a heightmap.",
    *MESH_FILE,
    Setting(
        "heightmap",
        TEXT,
        "In place of `file`: a grey `.png` of 16 or 8 bits, or a `.r16` or `.raw` file of little-endian 16-bit "
        "samples. Columns run along +X and rows along +Y. A transparent pixel makes a hole of the four cells around "
        "it, as for a tunnel's mouth.",
    ),
    Setting("size", Maybe(PAIR_OF_LENGTHS), "From a heightmap's first sample to its last.", default_text="required"),
    Setting(
        "height_range", Maybe(Interval(SIGNED_LENGTH)), "The heights of black and of white.", default_text="required"
    ),
    Setting("samples", ListOf(COUNT, 2), "The `[columns, rows]` of a raw file.", default_text="a square"),
    Setting(
        "cell_size",
        Maybe(LENGTH),
        "Near the splines that shape it, a heightmap's cells are divided until they are no larger than this.",
        default_text="the file's",
    ),
    Setting("material", TEXT, "A heightmap's material.", default="ground"),
    Setting("uv_size", Maybe(PAIR_OF_LENGTHS), "One repeat of a heightmap's texture.", default_text="`size`"),
    Setting("origin", OFFSET, "Where the mesh's origin, or the heightmap's first corner, is in the world."),
    Setting("visible", FLAG, "With `false`, exports and previews leave the ground out.", default=True),
)

FORMAT = Setting("format", Whole("u32", 1, 2), "The version of the file's rules. A newer one is refused.", default=2)
ASSETS = [
    Setting("meshes", Named(MESH), "The meshes that layers can name."),
    Setting("materials", Named(MATERIAL), "How materials look, by name."),
]
ORIGIN = table(
    "Origin",
    "A place on the Earth, in degrees of WGS 84.",
    Setting("latitude", Number(Unit.NONE, -90, 90), "It is positive in the north.", is_required=True),
    Setting("longitude", Number(Unit.NONE, -180, 180), "It is positive in the east.", is_required=True),
)
PRESET_STEPS = Setting("shape", STEPS, "Modifiers, which run after the spline's own steps.")
PRESET = table("Preset", "Splinelay preset", FORMAT, *ASSETS, MODE, PRIORITY, PRESET_STEPS, *STYLE_KEYS)
SCENE = table(
    "Scene",
    "Splinelay scene",
    FORMAT,
    Setting(
        "scatter",
        ListOf(OFFSET),
        "Positions in the world, such as a forest's trees. The report says of each whether a spline's corridor "
        "clears it.",
    ),
    *ASSETS,
    Setting("ground", Maybe(TERRAIN), "The terrain."),
    Setting("splines", ListOf(SPLINE), "The splines, which share one level."),
    Setting("presets", Named(PRESET), "Presets that stand in this file. A spline's `preset` may name one of them."),
    *NETWORK.settings,
    Setting("origin", Maybe(ORIGIN), "The `latitude` and `longitude` of the world's origin, which the report repeats."),
)
