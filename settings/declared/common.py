"""The settings that layers, lofts and actor rows have in common."""

from dataclasses import replace

from kinds import (
    FLAG,
    ID,
    LENGTH,
    RANGES,
    TEXT,
    Asset,
    ByHand,
    Choice,
    ListOf,
    Named,
    Option,
    Text,
    limit,
    or_zero,
)
from model import Affects, Godot, Heading, Part, Setting, Unreal, UnrealOnly, When

from declared.variation import MATERIAL_RANGE, SLOT_MATERIAL
from declared.zones import DRIVES, LABEL, zones

NAME_AND_ID = [
    Setting(
        "name",
        TEXT,
        "The name by which warnings, links, overrides and presets refer to it.",
        affects=Affects.LOOK,
        godot=LABEL,
    ),
    Setting(
        "id",
        ID,
        "A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero "
        "chooses one automatically.",
        Heading.ADVANCED,
        default_text="from the name, or else the place in the list",
        godot=Godot(note="The list includes the preset's."),
        unreal=Unreal(is_hidden=True),
        sample=77,
    ),
]
NOTES = Setting("notes", Text(is_free=True), "Free text for the designer.", Heading.ADVANCED, affects=Affects.NOTHING)

ENGINE = Setting(
    "engine",
    Named(Named(ByHand("Text", {"type": "string"}))),
    "A plugin's own settings, as strings under its engine's name. The command ignores them.",
)
ITEM_KEYS = [
    Setting(
        "enabled",
        FLAG,
        "With `false` the entry is left out. A spline can also turn an entry of its preset on or off.",
        default=True,
    ),
    ENGINE,
]
COMPONENT = UnrealOnly(
    "FSplinelayComponentSettings",
    "Component",
    "Its collision profile, physical material, navigation and runtime virtual textures.",
    Heading.COLLISION,
)
FILE_EXTRAS = UnrealOnly(
    "TArray<FString>",
    "FileExtras",
    "The keys and values of a preset's file that no setting here holds. They are kept for the next save, each key "
    "followed by its value.",
)

RESTART = Choice(
    "Restart",
    "Where a new section starts. A section is a stretch that is laid out from its own start. One always starts after "
    "a constant point.",
    [
        Option("never", "One section runs from end to end, so moving a point slides all the pieces after that point."),
        Option("corner", "A new section starts wherever the direction jumps by more than 1 degree."),
        Option("point", "A new section starts at every point, so moving a point changes only the spans around it."),
    ],
)
CLEARED_BY = Choice(
    "ClearedBy",
    "Which corridors open gaps in a layer, a loft or an actor row. A corridor is the strip that a spline keeps free.",
    [
        Option("others", "The corridors of splines with a higher priority open gaps."),
        Option(
            "all",
            "The corridors of splines with a higher priority open gaps, and so does the corridor of its own spline.",
        ),
        Option("none", "No corridor opens a gap."),
    ],
)
SECTIONS = Part("sections", "Sections", "How a spline is cut into sections, each laid out from its own start.")


def sections(*when: When) -> list[Setting]:
    restart = (
        "Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at "
        "each point keeps an edit from moving the rest of a long spline."
    )
    start = "The length kept bare at the start of the spline, and after each gap that zones or clearing leave."
    end = "The length kept bare at the end of the spline, and before each gap that zones or clearing leave."
    settings = [
        zones("The zones that it keeps in or out of. Each stretch that remains is laid out from its own start."),
        Setting("restart", RESTART, restart, Heading.SECTIONS, when=when),
        Setting("start_padding", LENGTH, start, Heading.SECTIONS, when=when),
        Setting("end_padding", LENGTH, end, Heading.SECTIONS, when=when, sample=500),
        Setting(
            "cleared_by",
            CLEARED_BY,
            "Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free.",
            Heading.ZONES,
        ),
    ]
    return [replace(setting, part=SECTIONS, affects=Affects.PLACEMENT) for setting in settings]


HIDDEN = Setting(
    "hidden",
    RANGES,
    "Ranges of the spline in which it is left out. Hiding a range moves nothing else.",
    Heading.SECTIONS,
    affects=Affects.PLACEMENT,
)
DRIVEN = Setting(
    "drives",
    DRIVES,
    "Each drive lets a channel move or scale it. A channel is a named number that varies along the spline.",
    Heading.ZONES,
)
USE_POINT_SCALE = Setting(
    "use_point_scale", FLAG, "It is scaled by the scale of the spline's points.", Heading.TRANSFORM, default=True
)
USE_POINT_ROLL = Setting(
    "use_point_roll", FLAG, "It banks with the roll of the spline's points.", Heading.TRANSFORM, default=True
)

HOLD_TEXTURE = Setting(
    "hold_texture",
    FLAG,
    "Adds triangles until textures too are within `tolerance` of their true place. With this off, a wide bend takes "
    "far fewer triangles.",
    default=True,
)

COLLISION = Choice(
    "Collision",
    "Whether physics bodies bump into something, and whether queries such as rays find it.",
    [
        Option(
            "query_and_physics",
            "Bodies bump into it, and queries find it.",
            godot="Query and Physics",
            godot_note="It is a [StaticBody3D].",
        ),
        Option("none", "It has no collision.", unreal="NoCollision"),
        Option(
            "query_only",
            "Queries find it, and nothing bumps into it.",
            godot_note="It is an [Area3D], so a query needs [code]collide_with_areas[/code].",
        ),
        Option(
            "physics_only",
            "Bodies bump into it, and queries pass it by.",
            godot_note="It is a [StaticBody3D] that the mouse does not pick. Other rays pass only if their mask says "
            "so.",
        ),
    ],
)
COLLIDER = Choice(
    "Collider",
    "What the collision shapes of a mesh or a loft are made from.",
    [
        Option(
            "hulls",
            "A mesh collides as its own collision hulls, or as its convex hull if it has none. Bent pieces and lofts "
            "are cut into short convex parts.",
        ),
        Option("box", "A mesh collides as its bounding box. For a loft this is the same as hulls."),
        Option("triangles", "The triangles that are drawn also collide."),
    ],
    godot_option='{"Automatic", collider_automatic, "Hulls if a mesh has its own, and otherwise Triangles."}',
)


def look(*settings: Setting) -> list[Setting]:
    return [replace(setting, affects=Affects.LOOK) for setting in settings]


COLLISION_SETTINGS = look(
    Setting(
        "collision",
        COLLISION,
        "Whether physics bodies bump into it, and whether queries such as rays find it.",
        Heading.COLLISION,
        unreal=Unreal(note="Rigid pieces take the mesh's collision profile. All else blocks every channel."),
    ),
    Setting(
        "collider",
        COLLIDER,
        "What its collision shapes are made from.",
        Heading.COLLISION,
        unreal=Unreal(note="It applies to lofts and baked pieces. Other components take the mesh's own collision."),
    ),
)
RENDERING_SETTINGS = look(
    Setting(
        "receive_decals",
        FLAG,
        "Decals show on it.",
        Heading.RENDERING,
        default=True,
        godot=Godot(note="Off draws it on render layer 20 alone. Clear that layer in each [member Decal.cull_mask]."),
    ),
    Setting("cast_shadows", FLAG, "It casts shadows.", Heading.RENDERING, default=True),
    Setting(
        "cull_distance", or_zero(LENGTH), "What is farther than this from the camera is not drawn.", Heading.RENDERING
    ),
)
USER_HANDLE = Setting(
    "user_handle",
    Asset("handle"),
    "A number of your own that comes back with each group and chunk, such as a component's template.",
    affects=Affects.LOOK,
    godot=Godot(by_hand=True),
    unreal=Unreal(by_hand=True),
)
MATERIAL_RULES = look(
    Setting(
        "material_ranges",
        ListOf(MATERIAL_RANGE, limit("MAX_RULES")),
        "Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a "
        "loft, the first material slot is the loft's own, and its groups' slots follow.",
        Heading.MATERIALS,
    ),
    Setting(
        "slot_materials",
        ListOf(SLOT_MATERIAL, limit("MAX_RULES")),
        "Rules that each change the material of one slot in some ranges of the spline. They apply on top of all "
        "other material settings.",
        Heading.MATERIALS,
    ),
)
