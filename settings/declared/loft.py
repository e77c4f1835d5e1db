"""Lofts and their profiles."""

from dataclasses import replace

from conditions import given, is_one_of
from kinds import (
    ANGLE,
    COUNT,
    DIRECTION,
    FACTOR,
    FLAG,
    ID,
    LENGTH,
    MATERIAL,
    MAX_SCALE,
    MIN_STEP,
    NAME,
    OFFSET,
    RANK,
    SCALE,
    TEXT,
    Choice,
    Interval,
    ListOf,
    Maybe,
    Number,
    Option,
    Unit,
    Whole,
    length_from,
    limit,
    or_zero,
)
from model import Affects, Godot, GodotClass, Heading, Part, Setting, Struct, Table, Unreal, UnrealOnly, When

from declared import common
from declared.facts import HAS_SMOOTH_POINTS, IS_RANDOM, IS_TRACED
from declared.ground import LOFT_GROUND
from declared.zones import DRIVES, LABEL

SIDE_AND_UP = replace(OFFSET, size=2)

PROFILE_POINT = Table(
    "ProfilePoint",
    "A corner of a loft's profile, or a place that it curves through.",
    [
        Setting(
            "position", SIDE_AND_UP, "How far the point is to the right of the spline, and above it.", is_required=True
        ),
        Setting("smooth", FLAG, "The profile curves through the point, and is shaded smoothly there."),
        Setting(
            "v",
            Maybe(FACTOR),
            "The texture's V coordinate at this point. Without it, V is the share of the profile's length that lies "
            "before the point.",
        ),
        Setting(
            "group",
            TEXT,
            "The name of the loft's group that this point belongs to. If it is empty, the point is in no group.",
            sample="verge",
        ),
        Setting(
            "edge_group",
            Maybe(TEXT),
            "The group of the edge that starts at this point. An empty name means no group. If this is not given, "
            "the edge takes the group of one of its two ends, whichever comes later in the loft's list.",
            sample="",
        ),
        Setting(
            "drives",
            DRIVES,
            "Each drive lets a channel move this point alone, up or to the right. A channel is a named number that "
            "varies along the spline.",
        ),
    ],
    first_end="reserved_word",
    short_forms=(SIDE_AND_UP,),
    godot=GodotClass("ProfilePointSettings", note="Add it to [member SplinelayLoft.profile]."),
)

SEAT = Choice(
    "Seat",
    "What the heights of a group's points are measured from. Where no ground is found, they are measured from the "
    "spline.",
    [
        Option("spline", "Heights are measured from the spline."),
        Option("ground", "Each point's height is measured from the ground under that point."),
        Option("first_ground", "Heights are measured from the ground under the group's first point."),
        Option(
            "lowest_ground", "Heights are measured from the lowest ground under the group, if that is above the spline."
        ),
        Option(
            "highest_ground",
            "Heights are measured from the highest ground under the group, if that is above the spline.",
        ),
        Option("lowest_point", "Heights are measured from the spline's lowest point."),
    ],
)

PROFILE_GROUP = Table(
    "ProfileGroup",
    "Part of a loft's profile, such as a road's shoulder. Its material slot is its place in the list, counted from 1.",
    [
        Setting(
            "name",
            NAME,
            "The name by which points and slot materials refer to the group. It is required, and unique in the loft.",
            godot=LABEL,
        ),
        Setting(
            "material",
            MATERIAL,
            "The group's material. If it is empty, the group takes the loft's material.",
            affects=Affects.LOOK,
        ),
        Setting(
            "seat", SEAT, "What the heights of the group's points are measured from, such as the spline or the ground."
        ),
    ],
    first_end="reserved_word",
    godot=GodotClass(
        note="Add it to [member SplinelayLoft.groups], and name it in [member SplinelayProfilePoint.group]."
    ),
)

RING_MODE = Choice(
    "RingMode",
    "How a loft's rings are spaced. A ring is one copy of the profile.",
    [
        Option("tolerance", "There are as many rings as it takes to keep the surface within the tolerance."),
        Option("count", "Rings stand at a fixed number of equal steps from each of the spline's points to the next."),
        Option(
            "angle",
            "A ring is added wherever the path's direction is more than the greatest angle away from the straight "
            "line from the last ring.",
        ),
    ],
)
SNAP = Choice(
    "Snap",
    "When a texture's length is adjusted to give a whole number of repeats.",
    [
        Option("seams", "It is adjusted where a seam would show: on a closed spline, and where U restarts."),
        Option("always", "It is always adjusted."),
        Option("never", "It is never adjusted."),
    ],
)
NORMALS = Choice(
    "Normals",
    "How a loft is shaded.",
    [
        Option("surface", "The normals are those of the surface."),
        Option("fixed", "All normals point one way."),
        Option("radial", "The normals point away from the profile's origin, as for a hedge."),
    ],
)


def opacity(setting: Setting) -> Setting:
    return replace(setting, heading=Heading.OPACITY, c=f"opacity_{setting.name}")


OPACITY = Table(
    "Opacity",
    "The alpha of the loft's vertex colour. It is the product of the opacity settings, held between 0 and 1.",
    [
        opacity(Setting("channel", TEXT, "The name of a channel that multiplies the vertices' alpha.", sample="wear")),
        opacity(
            Setting(
                "fade",
                LENGTH,
                "The length over which the vertices' alpha rises from zero at each open end.",
                godot=Godot(note="It shows with a transparent material that uses vertex colours."),
            )
        ),
        opacity(
            Setting(
                "along",
                Interval(FACTOR),
                "Multiplies the alpha by a random value from this interval, which varies along the loft: each copy "
                "of the profile has one value.",
                default=[1, 1],
            )
        ),
        opacity(
            Setting(
                "across",
                Interval(FACTOR),
                "Multiplies the alpha by a random value from this interval. Each vertex has its own value.",
                default=[1, 1],
            )
        ),
    ],
    struct=Struct.INLINE,
    can_be_off=True,
)

RINGS = Part("rings", "Rings", "Where copies of the profile stand. There is always one at each of the spline's points.")
MAPPING = Part(
    "mapping", "Mapping", "U is the distance over `u_size`, and V is `v_offset` + `v_scale` · the profile's V."
)


def rings(setting: Setting, *when: When) -> Setting:
    return replace(setting, heading=Heading.RINGS, part=RINGS, when=when)


def mapping(setting: Setting, *when: When) -> Setting:
    return replace(setting, heading=Heading.TEXTURE, part=MAPPING, when=when)


def in_ring_mode(mode: str) -> When:
    return When(is_one_of("ring_mode", mode), f"for the ring mode {mode}", f"set `ring_mode` to {mode}")


LOFT = Table(
    "Loft",
    "A cross-section, called the profile, that is swept along the spline to make a road, a river, a kerb or a "
    "tunnel. It gives chunks of triangles rather than groups of pieces.",
    [
        *common.NAME_AND_ID,
        *common.sections(),
        common.NOTES,
        Setting(
            "material",
            MATERIAL,
            "The loft's material. A group of the profile can have another.",
            default_text='`"default"`',
            affects=Affects.LOOK,
        ),
        Setting("closed", FLAG, "An edge joins the profile's last point to its first.", Heading.SURFACE),
        Setting(
            "subdivisions",
            or_zero(Whole("u32", least=1)),
            "Cuts each edge of the profile into this many equal parts. Without it, only curved edges are cut, as "
            "finely as `tolerance` needs.",
            Heading.SURFACE,
        ),
        Setting("flip", FLAG, "Turns the faces over.", Heading.SURFACE),
        Setting("caps", FLAG, "Closes the open ends, with the loft's own material.", Heading.SURFACE),
        common.HIDDEN,
        rings(
            Setting(
                "ring_mode",
                RING_MODE,
                "How the rings are spaced. A ring is one copy of the profile, and there is always one at each of the "
                "spline's points.",
                core="mode",
            )
        ),
        rings(
            Setting(
                "tolerance",
                LENGTH,
                "How far the surface may be from the exact swept shape. At zero, only `max_step` adds rings between "
                "the spline's points.",
                default=1,
            ),
            When(
                is_one_of("ring_mode", "tolerance") | (HAS_SMOOTH_POINTS & ~given("subdivisions")),
                "for the ring mode tolerance and for smooth profiles",
                "set `ring_mode` to tolerance",
            ),
        ),
        rings(
            common.HOLD_TEXTURE,
            When(is_one_of("ring_mode", "tolerance"), "for the ring mode tolerance", "set `ring_mode` to tolerance"),
        ),
        rings(
            Setting(
                "ring_count",
                Whole("u32", 1, 1_000_000),
                "The number of equal steps between rings, from each of the spline's points to the next.",
                default=4,
                core="count",
            ),
            in_ring_mode("count"),
        ),
        rings(
            Setting(
                "max_angle",
                Number(Unit.ANGLE, 0, 180),
                "How far the path may turn before another ring is added. Zero ignores bends.",
                default=2,
            ),
            in_ring_mode("angle"),
        ),
        rings(
            Setting(
                "min_step",
                LENGTH,
                "The least distance between the rings that are added for bends or for the ground. A ring is one copy "
                "of the profile.",
                sample=400,
            ),
            When(~is_one_of("ring_mode", "count"), "for the ring modes tolerance and angle", "lower `ring_count`"),
        ),
        rings(
            Setting(
                "max_step",
                or_zero(length_from(MIN_STEP)),
                "The greatest distance between two rings. A ring is one copy of the profile.",
            )
        ),
        rings(
            Setting(
                "probe_step",
                length_from(1),
                "The distance between the places at which the ground's height and the path's turn are measured.",
                default=100,
            ),
            When(
                is_one_of("ring_mode", "angle") | (is_one_of("ring_mode", "tolerance") & IS_TRACED),
                "for the ring mode angle, or for the ring mode tolerance in a loft that meets the ground",
                "use `max_step`",
            ),
        ),
        Setting("offset", SIDE_AND_UP, "Moves the profile to the right and up.", Heading.TRANSFORM),
        Setting("scale", replace(SCALE, size=2), "Scales the profile's width and height.", Heading.TRANSFORM),
        Setting("roll", ANGLE, "Rolls the profile. A positive angle lowers the right side.", Heading.TRANSFORM),
        common.USE_POINT_SCALE,
        common.USE_POINT_ROLL,
        Setting("vertical_align", FLAG, "The profile stays upright on slopes, as a wall does.", Heading.TRANSFORM),
        common.DRIVEN,
        Setting(
            "ground",
            LOFT_GROUND,
            "How the loft meets the ground. By default its centre line stays on the spline.",
            Heading.GROUND,
            godot=Godot(field="footing"),
        ),
        mapping(
            Setting(
                "u_size", length_from(MIN_STEP), "The length of one repeat of the texture.", default=1000, sample=450
            )
        ),
        mapping(
            Setting(
                "restart_u",
                FLAG,
                "The texture starts afresh in each section, so that an edit does not slide it in the other sections.",
            )
        ),
        mapping(Setting("snap", SNAP, "When `u_size` is adjusted to give a whole number of repeats.")),
        mapping(
            Setting(
                "snap_limit",
                or_zero(Number(Unit.NONE, 0, MAX_SCALE)),
                "The texture is not adjusted to a whole number of repeats if that would stretch it by this share or "
                "more.",
                sample=0.001,
            ),
            When(~is_one_of("snap", "never"), "for a texture that snaps", "set `snap` to always"),
        ),
        mapping(
            Setting(
                "v_scale", FACTOR, "Multiplies the texture's V coordinate, which runs across the profile.", default=1
            )
        ),
        mapping(
            Setting(
                "v_offset",
                FACTOR,
                "Shifts the texture's V coordinate, which runs across the profile. It is added after `v_scale`.",
            )
        ),
        mapping(
            Setting(
                "swap_uv",
                FLAG,
                "Swaps the texture's coordinates, so that V runs along the spline and U across it.",
                unreal=Unreal("bSwapUV"),
            )
        ),
        Setting("opacity", OPACITY, OPACITY.help),
        Setting("normals", NORMALS, "How the surface is shaded.", Heading.SURFACE),
        Setting(
            "normal_direction",
            DIRECTION,
            "The direction of all normals, in the world.",
            Heading.SURFACE,
            default=[0, 0, 1],
            sample=[0, 1, 1],
            when=(When(is_one_of("normals", "fixed"), "for fixed normals", "set `normals` to fixed"),),
        ),
        *common.look(
            Setting(
                "visible", FLAG, "The loft is drawn. Off leaves only its collision.", Heading.RENDERING, default=True
            ),
            Setting(
                "draw_order",
                RANK,
                "Sorts transparent lofts that lie on each other. The loft with the higher number is drawn later, on "
                "top.",
                Heading.RENDERING,
                godot=Godot(note="Other transparent things count as zero, so use negative numbers to stay under them."),
                unreal=Unreal(note="It is the translucency sort priority."),
            ),
        ),
        *common.COLLISION_SETTINGS,
        *common.RENDERING_SETTINGS,
        common.USER_HANDLE,
        Setting(
            "seed",
            ID,
            "The seed of the opacity's random values.",
            Heading.OPACITY,
            when=(When(IS_RANDOM, "for a random opacity", "set `opacity.along` or `opacity.across`"),),
        ),
        Setting(
            "max_rings",
            COUNT,
            "The most rings, or copies of the profile, that the loft may have. Any more are dropped, with a warning.",
            Heading.ADVANCED,
            default=limit("DEFAULT_MAX_PIECES"),
            affects=Affects.PLACEMENT,
            sample=3,
        ),
        Setting(
            "groups",
            ListOf(PROFILE_GROUP, limit("MAX_PROFILE_GROUPS")),
            "Parts of the profile that have their own material, or that measure their height from the ground.",
            Heading.SURFACE,
        ),
        Setting(
            "profile",
            ListOf(PROFILE_POINT, limit("MAX_PROFILE_POINTS")),
            "The points of the loft's cross-section. List them from left to right for a surface that faces up. A "
            "loft without a profile is ignored.",
            sample=[[-80, 0], [0, 30], [60, 0]],
        ),
        *common.MATERIAL_RULES,
    ],
    first_end="reserved_word",
    file_keys=common.ITEM_KEYS,
    has_cross_checks=True,
    godot=GodotClass(
        "LoftSettings", note="Add it to [member Splinelay3D.lofts] or to a [SplinelayPreset].", has_own_settings=True
    ),
    unreal_only=[
        UnrealOnly(
            "TSubclassOf<USplinelayChunkComponent>",
            "Template",
            "Your own subclass of Splinelay Chunk Component, for component settings that are not listed here.",
            Heading.RENDERING,
        ),
        common.FILE_EXTRAS,
        common.COMPONENT,
    ],
)
