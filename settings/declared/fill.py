"""What fills the inside of a closed spline."""

from dataclasses import replace

from conditions import fact, given, is_one_of
from kinds import (
    ANGLE,
    FLAG,
    LENGTH,
    MATERIAL,
    OFFSET,
    ROTATION,
    SCALE,
    SLOPE,
    SPLINE_NAMES,
    Choice,
    Maybe,
    Number,
    Option,
    Unit,
    Vector,
    length_from,
)
from model import Affects, Godot, GodotClass, Heading, Setting, Table, Unreal, UnrealOnly, When

from declared import common
from declared.ground import TILT, rays
from declared.layer import LAYER

KIND = Choice(
    "FillKind",
    "Whether a fill makes a surface, rows of pieces or a random scatter of pieces.",
    [
        Option("surface", "It makes a surface of triangles, as for a square, a car park, a lake or a roof."),
        Option("rows", "It places pieces on a grid, as for crops, an orchard, parking bays or paving."),
        Option(
            "scatter",
            "It places pieces at random, never nearer to each other than a spacing, as for a wood, a meadow or rubble.",
        ),
    ],
    godot="Kind",
)

SURFACE = When(is_one_of("kind", "surface"), "for a surface", "set `kind` to surface")
ROWS = When(is_one_of("kind", "rows"), "for rows", "set `kind` to rows")
SCATTER = When(is_one_of("kind", "scatter"), "for a scatter", "set `kind` to scatter")
PIECES = When(is_one_of("kind", "rows", "scatter"), "for rows and scatter", "set `kind` to one of those")
STANDS = When(fact("has_rigid_pieces"), "for rows and scatter", "a surface lies on the ground")
SHARE = Number(Unit.NONE, 0, 1)
PLAN_SIZE = Vector(length_from(1), size=2, is_scale=True, is_plan=True)

FILL_GROUND = Table(
    "FillGround",
    "Lays a fill on the ground. The rays that find the ground are measured from the outline's highest point.",
    [
        replace(
            rays()[0],
            help="What counts as ground for the rays that are cast down to find it. The highest hit counts. A piece "
            "whose ray hits nothing is left out.",
        ),
        *rays()[1:],
        Setting("tilt", TILT, "How a piece leans on the ground.", when=(STANDS,)),
        Setting(
            "sink",
            FLAG,
            "An upright piece sinks until no part of its base floats. That takes a few more rays for a large base.",
            default=True,
            when=(STANDS, When(is_one_of("tilt", "none"), "for upright pieces", "set `tilt` to none")),
        ),
    ],
    switch="on",
    first_end="below",
)


def of_layer(name: str, *when: When, **changes: object) -> Setting:
    """Gives a layer's setting, which a fill's pieces take too."""
    return replace(LAYER[name], when=(PIECES, *when), **changes)  # type: ignore[arg-type]


FILL = Table(
    "Fill",
    "Fills the inside of a closed spline, as seen from above. It keeps off the level's roads by itself.",
    [
        *common.NAME_AND_ID,
        Setting("kind", KIND, "Whether the fill makes a surface, rows of pieces or a random scatter of pieces."),
        of_layer("mesh", help="The mesh of the fill's pieces. A fill that has neither a mesh nor `pieces` is ignored."),
        of_layer("pieces", help="More meshes for the fill's pieces. Each piece picks one at random, by their weights."),
        common.NOTES,
        Setting(
            "inset",
            LENGTH,
            "The distance that the fill keeps from its outline and from its holes.",
            Heading.PLACEMENT,
            sample=150,
        ),
        Setting(
            "holes",
            SPLINE_NAMES,
            "The names of other closed splines, whose insides the fill leaves out.",
            Heading.PLACEMENT,
            sample=["pond"],
            godot=Godot(field="holes.list", note="A name is that of a [Splinelay3D] or of its parent."),
        ),
        Setting(
            "blocks",
            FLAG,
            "Fills only blocks, which are the areas that roads enclose. A block counts if it lies wholly inside the "
            "outline.",
            Heading.PLACEMENT,
        ),
        Setting(
            "angle",
            ANGLE,
            "Turns the rows, or a surface's texture, to the right.",
            Heading.PLACEMENT,
            when=(When(is_one_of("kind", "surface", "rows"), "for a surface and for rows", "use `rotation`"),),
        ),
        Setting(
            "step",
            Maybe(PLAN_SIZE, start=(300, 300)),
            "The distance between the pieces of a row, and the distance between rows.",
            Heading.PLACEMENT,
            when=(ROWS,),
            default_text="the mesh's size",
            sample=[310, 270],
        ),
        Setting(
            "stagger", SHARE, "Every second row is shifted by this share of a step.", Heading.PLACEMENT, when=(ROWS,)
        ),
        Setting(
            "spacing",
            Maybe(length_from(1), start=300),
            "The least distance between two pieces. There is about one piece for each area of 2.8 times this "
            "distance squared.",
            Heading.PLACEMENT,
            when=(SCATTER,),
            default_text="the mesh's width",
            sample=170,
        ),
        Setting(
            "density",
            SHARE,
            "The share of the pieces that is kept, from 0 to 1. A lower value thins the scatter out.",
            Heading.PLACEMENT,
            default=1,
            when=(SCATTER,),
            sample=0.5,
        ),
        Setting(
            "edge_fade",
            LENGTH,
            "The scatter thins out over this distance toward its edges, where it has no pieces.",
            Heading.PLACEMENT,
            when=(SCATTER,),
            sample=500,
        ),
        Setting(
            "slope_below",
            Maybe(SLOPE, start=30),
            "Pieces stand only where the ground is less steep than this.",
            Heading.GROUND,
            when=(PIECES, When(given("ground"), "for a fill on the ground", "set `ground`")),
        ),
        Setting(
            "ground",
            Maybe(FILL_GROUND),
            "Lays the fill on the ground. Without this, its heights are interpolated from the outline.",
            Heading.GROUND,
            godot=Godot(field="footing"),
            unreal=Unreal(flag="bOnGround"),
        ),
        Setting(
            "material",
            MATERIAL,
            "The surface's material.",
            Heading.SURFACE,
            when=(SURFACE,),
            default_text='`"default"`',
            affects=Affects.LOOK,
        ),
        Setting(
            "uv_size",
            PLAN_SIZE,
            "The size of one repeat of the texture.",
            Heading.SURFACE,
            default=[400, 400],
            when=(SURFACE,),
            default_text='`"4m"`',
            sample=[310, 270],
        ),
        Setting(
            "thickness",
            LENGTH,
            "Gives the surface sides, and an underside that is this far below its top.",
            Heading.SURFACE,
            when=(SURFACE,),
        ),
        Setting(
            "tolerance",
            length_from(0.1),
            "How far the triangles may be from the true surface. A surface on the ground is lifted by half of this.",
            Heading.SURFACE,
            default=4,
            when=(SURFACE,),
        ),
        Setting(
            "offset",
            OFFSET,
            "The horizontal parts shift the pieces' grid in the spline's own space. The upward part lifts the fill.",
            Heading.TRANSFORM,
            when=(replace(PIECES, parts=("x", "y")),),
        ),
        Setting("rotation", ROTATION, "Turns each piece.", Heading.TRANSFORM, when=(PIECES,)),
        Setting("scale", SCALE, "Scales each piece. A negative value mirrors it.", Heading.TRANSFORM, when=(PIECES,)),
        Setting(
            "spin",
            FLAG,
            "Each piece faces a random way, unless you give it a yaw or a flip.",
            Heading.RANDOMNESS,
            default=True,
            when=(SCATTER,),
        ),
        of_layer("seed", help="The seed of the pieces' random places and of their other random values."),
        of_layer("random"),
        of_layer("materials"),
        of_layer(
            "custom_data",
            help="Constant or random numbers for each piece's material to read.",
            sample=[2.5, {"random": [1, 2]}],
        ),
        of_layer("cell_size"),
        common.COLLISION_SETTINGS[0],
        replace(common.COLLISION_SETTINGS[1], when=(replace(PIECES, instead="a surface collides as triangles"),)),
        of_layer("far"),
        *common.RENDERING_SETTINGS,
        common.USER_HANDLE,
    ],
    file_keys=common.ITEM_KEYS,
    has_cross_checks=True,
    godot=GodotClass(
        "FillSettings",
        note="Add it to [member Splinelay3D.fills] or to a [SplinelayPreset].",
        has_own_settings=True,
        facts=(("is_bent", False),),
    ),
    unreal_only=[
        UnrealOnly(
            "FSplinelayTemplate",
            "Template",
            "Your own subclasses of Splinelay's components, for component settings that are not listed here.",
            Heading.RENDERING,
        ),
        common.FILE_EXTRAS,
        common.COMPONENT,
    ],
    first_end="reserved_word",
)
