"""Unreal's enums, structs and properties, and their conversions to and from the host layer's types."""

import re
import textwrap
from dataclasses import dataclass, replace

from conditions import ALWAYS, Condition, Test
from declared import CHOICES, TABLES
from declared.roads import JUNCTION, NETWORK
from declared.spline import MODE, ORIENTED, PRIORITY, SPLINE
from declared.zones import ZONE_FILTER
from kinds import (
    MESH,
    ROOT,
    Asset,
    ByHand,
    Choice,
    Flag,
    Interval,
    Kind,
    ListOf,
    Maybe,
    Number,
    Text,
    Unit,
    Value,
    Vector,
    Whole,
)
from model import Heading, Setting, Struct, Table, UnrealOnly

from targets.text import CPP_NOTICE, NOTICE, Files, parts, pascal, real, sentences, snake, title, with_regions

BASELINE = (ROOT / "tests/abi/baseline/unreal.txt").read_text(encoding="utf-8")
RUNTIME = "plugin/unreal/Source/SplinelayRuntime"

# Programs include these headers by name. Each includes the one before it, and the last has all other structs.
HEADERS = {
    "Rules": ["ZoneFilter", "Random", "MaterialRange", "SlotMaterial"],
    "Zones": ["Zone", "ChannelKey", "Channel", "Drive", "Clearing"],
    "Road": ["Lanes", "Road", "Socket", "Junction"],
    "Ground": ["Ground", "LoftGround", "FollowGround", "Paint", "Earthworks", "Land"],
    "Pieces": ["Piece", "Link", "CustomValue", "Override"],
    "Layer": ["Layer", "ActorRow"],
    "Fill": ["FillGround", "Fill"],
    "Loft": [],
}
# A junction's actor stands where the junction is, so that place is no property.
FROM_TRANSFORM = next(setting for setting in JUNCTION.settings if setting.name == "near")
# These stand beside every mesh, and say how it becomes a piece.
MESH_PROPERTIES = [
    UnrealOnly(
        "FVector",
        "MeshScale",
        "Scales the mesh in its own axes, before its length is measured.",
        Heading.MESH,
        "FVector::OneVector",
        "AllowPreserveRatio",
    ),
    UnrealOnly(
        "ESplinelayAxis",
        "ForwardAxis",
        "The axis along which the mesh was modelled.",
        Heading.MESH,
        "ESplinelayAxis::X",
    ),
    UnrealOnly(
        "ESplinelayPivot",
        "Pivot",
        "The place on the mesh that follows the spline.",
        Heading.MESH,
        "ESplinelayPivot::Mesh",
    ),
]


def unreal_type(kind: Kind) -> str:
    match kind:
        case Maybe(inner):
            return unreal_type(inner)
        case ListOf(inner):
            return f"TArray<{unreal_type(inner)}>"
        case Asset(sort):
            pointers = {"mesh": "TObjectPtr<UStaticMesh>", "material": "TObjectPtr<UMaterialInterface>"}
            return pointers.get(sort, "TSubclassOf<AActor>")
        case Choice(name):
            return f"ESplinelay{name}"
        case Table(name) | ByHand(name):
            return {"Rotation": "FRotator", "Tag": "FString", "Surfaces": "FSplinelayGroundOn"}.get(
                name, f"FSplinelay{name}"
            )
        case Whole(type):
            return "int64" if type == "u64" else "int32"
        case Vector(size=size):
            return "FVector" if size == 3 else "FVector2D"
    return {Flag: "bool", Number: "double", Interval: "FSplinelayInterval", Text: "FString"}[kind.__class__]


def literal(kind: Kind, value: Value) -> str:
    """Gives nothing for a type that starts with the value by itself."""
    match kind:
        case Maybe(inner, _, start):
            return literal(inner, list(start) if isinstance(start, tuple) else start or inner.default())
        case Flag():
            return "true" if value else "false"
        case Number():
            return real(value)
        case Whole():
            return f"{float(real(value)):.0f}"
        case Choice(name, _, options):
            option = options[kind.index(value)]
            return f"ESplinelay{name}::{option.unreal or pascal(option.word)}"
        case Vector(size=3) if len(set(map(real, parts(value)))) == 1 and parts(value)[0] in (0, 1):
            return f"FVector::{'One' if parts(value)[0] else 'Zero'}Vector"
        case Vector() | Interval() if isinstance(kind, Vector) or any(parts(value)):
            return f"{unreal_type(kind)}({', '.join(map(real, parts(value)))})"
        case ByHand("Rotation"):
            return "FRotator::ZeroRotator"
        case Asset("mesh" | "material"):
            return "nullptr"
    return ""


def meta(kind: Kind) -> list[str]:
    match kind:
        case Maybe(inner, zero_is_none):
            return [re.sub("(?<=ClampMin = ).*", '"0"', word) if zero_is_none else word for word in meta(inner)]
        case Number(unit, least, most, slides_from_zero):
            words = {Unit.LENGTH: ['Units = "cm"'], Unit.ANGLE: ['Units = "Degrees"']}.get(unit, [])
            words += [f'ClampMin = "{max(least, 0):g}"'] * (least >= 0 or slides_from_zero)
            return words + [f'ClampMax = "{most:g}"'] * (most <= 360)
        case Whole(type) if type != "i32":
            return [f'ClampMin = "{kind.bounds()[0]}"']
        case Vector(part, 3, is_scale):
            return ["AllowPreserveRatio"] if is_scale else meta(part)
        case Text(is_free=True):
            return ["MultiLine = true"]
        case ListOf(Table(settings=settings)) if any(setting.name == "name" for setting in settings):
            return ['TitleProperty = "Name"']
    return []


def kind_note(kind: Kind) -> str:
    match kind:
        case Interval(Number(unit)) | Vector(Number(unit), 2) if unit in (Unit.LENGTH, Unit.ANGLE):
            return "It is in centimetres." if unit is Unit.LENGTH else "It is in degrees."
        case Maybe(Number() | Whole(), zero_is_none=True):
            return "Zero is none."
    return ""


def doc(text: str, indent: str = "\t") -> str:
    # A zone's name is typed as it stands, whereas a setting is shown by its title.
    quoted = re.sub("zones? `[^`]+`(?:(?:,| or| and) `[^`]+`)*", lambda zones: zones[0].replace("`", '"'), text)
    spelt = re.sub("`([^`]+)`", lambda name: title(name[1]), quoted)
    lines = textwrap.wrap(spelt, 109, break_on_hyphens=False)
    return f"{indent}/** " + f"\n{indent} * ".join(lines) + " */\n"


@dataclass(frozen=True)
class Member:
    setting: Setting
    name: str

    @property
    def flag(self) -> str:
        """Gives the name of the flag that says whether the member counts, if it has one."""
        kind = self.setting.kind
        has_flag = isinstance(kind, Maybe) and not kind.zero_is_none and not self.setting.table
        return f"bHas{self.name}" if has_flag else self.setting.unreal.flag


def members(table: Table) -> list[Member]:
    def name_of(setting: Setting, is_nested: bool) -> str:
        name = pascal(setting.c_name if is_nested else setting.name)
        return setting.unreal.name or ("b" + name if isinstance(setting.kind, Flag) else name)

    paths = [path for path in table.c_settings() if not path[-1].unreal.by_hand and path[-1] is not FROM_TRANSFORM]
    return [Member(path[-1], name_of(path[-1], bool(path[1:]))) for path in paths]


def edit_condition(member: Member, table: Table) -> str:
    """An edit condition can test only the numbers, flags and enums of its own struct."""
    plain = {
        it.setting.name: it for it in members(table) if re.match("bool|double|int|E", unreal_type(it.setting.kind))
    }

    def spelt(test: Test) -> str:
        setting, name = plain[test.name].setting, plain[test.name].name
        if isinstance(setting.kind, Flag):
            return "!" * (test.is_negated != bool(setting.default_value)) + name
        # A number that is turned off keeps its value, so only its flag says whether it is given.
        if (flag := plain[test.name].flag) and setting is not member.setting:
            return "!" * test.is_negated + flag
        value = literal(setting.kind, test.word or setting.default_value)
        return f"{name} {'==' if test.is_negated != bool(test.word) else '!='} {value}"

    seen = member.setting.shown_when().seen_by(lambda test: test.name in plain, {})
    # A value that does nothing stays in view, so that its warning can be heeded.
    warns = not table.is_core_by_hand and member.setting.format_1 is None
    if seen != ALWAYS and member.setting.name in plain and warns:
        seen |= Condition(((Test(member.setting.name),),))
    alternatives = ([*[member.flag] * bool(member.flag), *map(spelt, tests)] for tests in seen.alternatives)
    return " || ".join(" && ".join(tests) for tests in alternatives)


def properties(table: Table) -> list[UnrealOnly]:
    made = []
    for member in members(table):
        setting, heading = member.setting, member.setting.heading
        help = sentences(setting.full_help, kind_note(setting.kind), setting.unreal.note)
        if member.flag:
            made.append(UnrealOnly("bool", member.flag, f"Turns {title(snake(member.name))} on.", heading, "false"))
        words, condition = meta(setting.kind), edit_condition(member, table)
        words += ["EditConditionHides", f'EditCondition = "{condition}"'] * bool(condition)
        type, default = setting.unreal.type or unreal_type(setting.kind), literal(setting.kind, setting.default_value)
        # A dotted name is a member of another property's struct.
        if "." not in member.name:
            made.append(
                UnrealOnly(
                    type, member.name, help, None if setting.unreal.is_hidden else heading, default, ", ".join(words)
                )
            )
        made += MESH_PROPERTIES if setting.kind == MESH else []
    # A program may fill a struct from a list in braces, so new members come after the released ones.
    released = re.findall(rf"^FSplinelay{table.name}: \S+ (\w+)", BASELINE, re.M)
    return sorted(made + table.unreal_only, key=lambda it: [*released, it.name].index(it.name))


def declaration(it: UnrealOnly, category: str) -> str:
    specifiers = ""
    if it.heading:
        specifiers = f'EditAnywhere, BlueprintReadWrite, Category = "{it.heading.value or category}"'
        specifiers += f",\n\t\tmeta = ({it.meta})" if it.meta else ""
    return f"{doc(it.help)}\tUPROPERTY({specifiers})\n\t{it.type} {it.name}{f' = {it.default}' * bool(it.default)};\n"


def struct(table: Table) -> str:
    body = "\n".join(declaration(it, title(snake(table.name))) for it in properties(table))
    head = f"USTRUCT(BlueprintType)\nstruct SPLINELAYRUNTIME_API FSplinelay{table.name}"
    return f"\n{doc(table.help, '')}{head}\n{{\n\tGENERATED_BODY()\n\n{body}}};\n"


def enum(choice: Choice) -> str:
    options = "".join(f"{doc(it.help)}\t{it.unreal or pascal(it.word)},\n" for it in choice.options)
    return (
        f"{doc(choice.help, '')}UENUM(BlueprintType)\nenum class ESplinelay{choice.name} : uint8\n{{\n{options}}};\n\n"
    )


def conversions(member: Member) -> tuple[str, str]:
    """Gives the statement that copies a member to the host layer, and the one that copies it back."""
    setting, own, field, inner = member.setting, member.name, member.setting.c_name, member.setting.table
    give, take = f"Give(From.{own}, Out.{field}, Assets);", f"Take(From.{field}, Out.{own}, Preset);"
    if setting.kind == MESH:
        return "", f"TakeMesh(From.{field}, Out, Preset);"
    if member.flag and not (inner or isinstance(setting.kind, Maybe) and isinstance(setting.kind.inner, Text)):
        return f"Out.has_{field} = From.{member.flag}; {give}", f"Out.{member.flag} = From.has_{field} != 0; {take}"
    if member.flag or (inner and inner is not ZONE_FILTER):
        is_on = f"From.{member.flag}" if member.flag else ""
        is_on = is_on or (f"!From.{own}.{pascal(inner.switch)}.IsEmpty()" if inner and inner.switch else "")
        give = f"Give(From.{own}, Out.{field}.emplace(), Assets);"
        return f"if ({is_on}) {{ {give} }}" if is_on else give, f"Out.{member.flag} = {take}" if member.flag else take
    return give, "" if setting.unreal.is_hidden else take


def converters(table: Table) -> list[tuple[str, str]]:
    own = "ASplinelayActor" if table is SPLINE else f"FSplinelay{table.name}"
    host = f"Splinelay{table.name}" if table.struct is Struct.FROZEN else f"host::{table.name}"
    bodies = [
        "".join(f"\t{line}\n" for line in lines if line)
        for lines in zip(*map(conversions, members(table)), strict=True)
    ]
    give = (f"void Give(const {own}& From, {host}& Out, FSplinelayAssets& Assets)", bodies[0])
    take = (f"void Take(const {host}& From, {own}& Out, const FPresetAssets& Preset)", bodies[1])
    return [give, take]


def region(path: str, name: str, body: str, indent: str = "") -> Files:
    return with_regions(
        path, {name: f"{indent}// {NOTICE}\n{indent}// clang-format off\n{body}{indent}// clang-format on\n"}
    )


def of_class(header: str, table: Table) -> Files:
    """An actor's and a preset's own settings all stand under one heading."""
    body = "\n".join(declaration(replace(it, heading=Heading.TOP), "Splinelay") for it in properties(table))
    return region(f"{RUNTIME}/Public/Splinelay{header}.h", "settings", body, "\t")


def files() -> Files:
    made = region(f"{RUNTIME}/Public/SplinelayEnums.h", "choices", "".join(map(enum, CHOICES)))
    made |= of_class("Actor", SPLINE) | of_class("Preset", Table("", "", [MODE, ORIENTED, PRIORITY]))
    # A world's network is gathered from its junction actors and its subsystem.
    tables = [table for table in TABLES if table.struct is not Struct.INLINE and table is not NETWORK]
    homes, earlier = {name: header for header, names in HEADERS.items() for name in names}, "Values"
    for header in HEADERS:
        own = [table for table in tables if homes.get(table.name, list(HEADERS)[-1]) == header and table is not SPLINE]
        includes = (
            f'#include "CoreMinimal.h"\n#include "Splinelay{earlier}.h"\n\n#include "Splinelay{header}.generated.h"\n'
        )
        body, earlier = "".join(map(struct, own)), header
        classes = "".join(f"class {name};\n" for name in ["UMaterialInterface", "UStaticMesh"] if name in body)
        made[f"{RUNTIME}/Public/Splinelay{header}.h"] = (
            f"{CPP_NOTICE}#pragma once\n\n{includes}{chr(10) * bool(classes)}{classes}{body}"
        )
    functions = [function for table in tables for function in converters(table)]
    namespace = "namespace Splinelay\n{{\n\n{}\n}} // namespace Splinelay\n"
    heads = namespace.format("".join(f"{head};\n" for head, _ in functions))
    bodies = namespace.format("\n".join(f"{head}\n{{\n{body}}}\n" for head, body in functions))
    path = f"{RUNTIME}/Private/SplinelayDeclared"
    made[f"{path}.h"] = (
        f'{CPP_NOTICE}#pragma once\n\n#include "SplinelayActor.h"\n#include "SplinelayValueConverters.h"\n\n{heads}'
    )
    made[f"{path}.cpp"] = f'{CPP_NOTICE}#include "SplinelayDeclared.h"\n\n#include "SplinelaySettings.h"\n\n{bodies}'
    return made
