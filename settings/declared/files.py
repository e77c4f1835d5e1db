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
        "A rotation turns by yaw, then by pitch and then by roll, each about the axes as they are by then.",
        Setting("yaw", ANGLE, "A positive angle turns right."),
        Setting("pitch", ANGLE, "A positive angle lifts the nose."),
        Setting("roll", ANGLE, "A positive angle lowers the right side."),
    ),
    table(
        "Transform",
        "A transform scales first, then rotates, and then moves.",
        Setting("position", OFFSET, "This is the position in the world."),
        Setting("rotation", ROTATION, "This is the rotation in the world."),
        Setting("scale", SCALE, "This is the scale in the world."),
    ),
    Table(
        "Station",
        "A station is a place on the spline.",
        [
            Setting(
                "end",
                Number(Unit.LENGTH, -limit("MAX_SPLINE_LENGTH"), limit("MAX_SPLINE_LENGTH")),
                "The station lies this far back from the spline's end.",
            ),
            Setting("point", ID, "The station lies at the point that has this id."),
            Setting("plus", SIGNED_LENGTH, "The station lies this far past its `point`."),
            Setting("near", OFFSET, "The station is the place on the spline that is nearest to this position."),
        ],
        struct=Struct.NONE,
        short_forms=(EXTENT,),
    ),
    table(
        "Range",
        "A range is a part of the spline, which includes both of its ends.",
        Setting("from", STATION, "The range starts here. Without it, the range starts where the spline does."),
        Setting("begin", STATION, "This is another name for `from`."),
        Setting("length", EXTENT, "The range is this long. A length of zero turns it off.", default=100),
        Setting("to", STATION, "The range ends here. Give this or a `length`."),
    ),
]

MESH_FILE = [
    Setting("file", TEXT, "The mesh is read from this `.glb`, `.gltf`, `.fbx` or `.obj` file."),
    Setting(
        "node",
        TEXT,
        "Only the glTF or FBX node of this name is read, with its children. In an OBJ file it names an object or a "
        "group.",
        default_text="the whole file",
    ),
    Setting("scale", SCALE, "The mesh is scaled by this before anything else is done to it."),
]
MESH = table(
    "Mesh",
    "This is a mesh that layers can use by its name.",
    *MESH_FILE,
    Setting(
        "own_origin",
        FLAG,
        "A glTF or FBX `node` stands on its own origin, wherever it lies in its file. It keeps its rotation and its "
        "scale.",
        default=True,
        format_1=False,
    ),
    Setting(
        "box",
        Maybe(Vector(LENGTH)),
        "In place of a `file`, the mesh is a centred box with these three lengths. Use it to block a level out.",
    ),
    Setting(
        "slots",
        ListOf(TEXT, limit("MAX_SLOTS")),
        "These name a box's material slots, and the materials in them. The top face takes the first, and the other "
        "faces take the second.",
        default=["default"],
    ),
    Setting(
        "forward",
        words("x", "y", "z", "-x", "-y", "-z"),
        "The mesh was modelled along this axis, which is laid along the spline.",
    ),
    Setting(
        "pivot",
        words("mesh", "center", "base"),
        "`mesh` keeps the mesh's own origin. `center` moves the middle of its bounds to the origin in X and Y, and "
        "`base` also stands the mesh on Z = 0.",
    ),
    Setting(
        "collision_profile",
        TEXT,
        "The engine is given this collision profile for pieces that are not bent.",
        default="BlockAll",
    ),
)
MATERIAL = table(
    "Material",
    "This sets how every material of this name looks in exports and previews. What it does not set stays as the mesh "
    "file has it.",
    Setting("color", COLOR, "This is the base colour."),
    Setting("emissive", COLOR, "The material glows in this colour."),
    Setting("texture", TEXT, "The base colour comes from this PNG, JPEG, WebP, TGA or BMP file."),
    Setting("roughness", Maybe(FRACTION), "The surface is polished at 0, and matte at 1."),
    Setting("metallic", Maybe(FRACTION), "The surface is no metal at 0, and bare metal at 1."),
    Setting("double_sided", Maybe(FLAG), "The backs of its faces are drawn too."),
)
TERRAIN = table(
    "Terrain",
    "Layers, lofts and actors land on the terrain. It is a heightmap, or a mesh file whose finest LOD the rays hit.",
    *MESH_FILE,
    Setting(
        "heightmap",
        TEXT,
        "In place of a mesh `file`, the heights come from this grey PNG, TIFF or EXR picture, or from this raw file. "
        "Its columns run along +X, and its rows along +Y.",
    ),
    Setting(
        "size",
        Maybe(PAIR_OF_LENGTHS),
        "A heightmap reaches this far in X and Y, from its first sample to its last.",
        default_text="required",
    ),
    Setting(
        "height_range",
        Maybe(Interval(SIGNED_LENGTH)),
        "Black and white stand for these two heights. A file of unsigned samples needs this or a `sample_unit`.",
    ),
    Setting(
        "sample_unit",
        Maybe(LENGTH),
        "A sample's height is its value times this length. `height_range` then only serves `--heightmap`.",
        default_text='`"1m"` for floats and signed samples, if there is no `height_range`',
    ),
    Setting("samples", ListOf(COUNT, 2), "A raw file has these `[columns, rows]`.", default_text="a square"),
    Setting(
        "sample_type",
        words("u8", "i8", *(kind + end for kind in ("u16", "i16", "f32", "u32", "i32", "f64") for end in ("le", "be"))),
        "A raw file's samples have this type and byte order.",
        default_text="by the file's extension",
    ),
    Setting(
        "cell_size",
        Maybe(LENGTH),
        "Near the splines that shape it, a heightmap's cells are divided until they are no larger than this.",
        default_text="the file's",
    ),
    Setting("material", TEXT, "A heightmap is drawn with the material of this name.", default="ground"),
    Setting(
        "uv_size", Maybe(PAIR_OF_LENGTHS), "A heightmap's texture repeats after this distance.", default_text="`size`"
    ),
    Setting("origin", OFFSET, "The mesh's origin, or the heightmap's first corner, lies here in the world."),
    Setting("visible", FLAG, "With `false`, exports and previews leave the ground out.", default=True),
)

FORMAT = Setting(
    "format",
    Whole("u32", 1, 2),
    "The file follows this version of the rules. A version that is too new is refused.",
    default=2,
)
ASSETS = [
    Setting("meshes", Named(MESH), "Layers can use these meshes by their names."),
    Setting("materials", Named(MATERIAL), "These set how the materials of the same names look."),
]
ORIGIN = table(
    "Origin",
    "This is a place on the Earth, in degrees of WGS 84.",
    Setting("latitude", Number(Unit.NONE, -90, 90), "The latitude is positive north of the equator.", is_required=True),
    Setting(
        "longitude", Number(Unit.NONE, -180, 180), "The longitude is positive east of Greenwich.", is_required=True
    ),
)
PRESET_STEPS = Setting("shape", STEPS, "These steps change a spline's points, after the spline's own steps have run.")
PRESET = table("Preset", "Splinelay preset", FORMAT, *ASSETS, MODE, PRIORITY, PRESET_STEPS, *STYLE_KEYS)
SCENE = table(
    "Scene",
    "Splinelay scene",
    FORMAT,
    Setting(
        "scatter",
        ListOf(OFFSET),
        "These are positions in the world, such as those of a forest's trees. The report says of each whether a "
        "spline's corridor clears it.",
    ),
    *ASSETS,
    Setting("ground", Maybe(TERRAIN), "Splines and their pieces can land on this terrain."),
    Setting("splines", ListOf(SPLINE), "These are the scene's splines, which share one level."),
    Setting("presets", Named(PRESET), "These presets stand in this file. A spline's `preset` may name one of them."),
    *NETWORK.settings,
    Setting(
        "origin", Maybe(ORIGIN), "The world's origin lies at this `latitude` and `longitude`. The report repeats them."
    ),
)
