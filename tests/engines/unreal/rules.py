"""Finds the mistakes that Unreal's header and build tools reject and a compiler does not."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from header_tool import ENGINE_HEADERS
from reflection import Member, Type, read_types, without_comments

BLUEPRINT_TYPES = {"bool", "uint8", "int32", "int64", "float", "double", "FString", "FName", "FText"}
BLUEPRINT_TYPES |= {"FVector", "FVector2D", "FRotator", "FTransform", "TEnumAsByte<EComponentMobility::Type>"}
BLUEPRINT_TYPES |= {"FFilePath", "FLinearColor", "TEnumAsByte<EObjectTypeQuery>"}
BLUEPRINT_TYPES |= {"FCollisionProfileName", "ERuntimeVirtualTextureMainPassType"}
OTHER_REFLECTED_TYPES = {"int8", "int16", "uint16", "uint32", "uint64"}
EDITABLE = "EditAnywhere|EditInstanceOnly|EditDefaultsOnly"
SHOWN = f"{EDITABLE}|VisibleAnywhere|VisibleInstanceOnly"
IN_BLUEPRINT = "BlueprintReadWrite|BlueprintReadOnly|BlueprintAssignable|BlueprintCallable|BlueprintPure"
SPECIFIERS = f"{SHOWN}|{IN_BLUEPRINT}|AdvancedDisplay|CallInEditor|Category|Config|Transient|meta"
# Those of AActor's own properties that a spline actor might want to name.
ACTOR_MEMBERS = {"Children", "Instigator", "Layers", "Owner", "PivotOffset", "Role", "RootComponent", "Tags", "bHidden"}
UNITS = {"cm", "Degrees", "Megabytes", "Percent"}
EDITOR_MODULES = {"AssetTools", "DesktopPlatform", "SplinelayEditor", "SplinelayLandscape", "ToolMenus", "UnrealEd"}
PLUGIN_MODULES = {"ProceduralMeshComponent"}
MODULE_OF_HEADER = {header: module for module, headers in ENGINE_HEADERS.items() for header in headers}


class Plugin:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.descriptor = json.loads((folder / "Splinelay.uplugin").read_text(encoding="utf-8"))
        files = sorted(file for file in folder.glob("Source/*/P*/**/*") if file.suffix in {".h", ".cpp"})
        self.texts = {file: file.read_text(encoding="utf-8") for file in files}
        self.by_name = {file.name: file for file in files}
        self.types = {file: read_types(text) for file, text in self.texts.items()}
        self.reflected = {found.name: found for types in self.types.values() for found in types}
        self.delegates = set(re.findall(r"DECLARE_DYNAMIC_MULTICAST_DELEGATE\((\w+)", "".join(self.texts.values())))

    def problems(self) -> list[str]:
        found = list(self.check_descriptor())
        for file, types in self.types.items():
            found += [f"{file.name}: {problem}" for problem in (*self.check_file(file), *self.check_includes(file))]
            for reflected in types:
                found += [f"{file.name}:{reflected.line}: {problem}" for problem in self.check_type(reflected)]
                for member in reflected.members:
                    found += [f"{file.name}:{member.line}: {text}" for text in self.check_member(reflected, member)]
        return found

    def includes(self, file: Path) -> list[str]:
        return re.findall(r'^#include ["<](.+)[">]', self.texts[file], re.M)

    def all_includes(self, file: Path) -> set[str]:
        direct = set(self.includes(file))
        return direct.union(*(self.all_includes(self.by_name[name]) for name in direct if name in self.by_name))

    def module_of(self, file: Path) -> str:
        return file.relative_to(self.folder).parts[1]

    def dependencies(self, module: str, visibility: str = "Public|Private") -> set[str]:
        rules = (self.folder / "Source" / module / f"{module}.Build.cs").read_text(encoding="utf-8")
        lists = re.findall(rf"(?:{visibility})DependencyModuleNames[^;]*", rules)
        return set(re.findall(r'"(\w+)"', "".join(lists)))

    def check_descriptor(self) -> Iterator[str]:
        plugins = {plugin["Name"] for plugin in self.descriptor["Plugins"]}
        for module in self.descriptor["Modules"]:
            name, used = module["Name"], self.dependencies(module["Name"])
            if not any(re.search(rf"IMPLEMENT_MODULE\(\w+, {name}\)", text) for text in self.texts.values()):
                yield f"{name} lacks IMPLEMENT_MODULE"
            if module["Type"] == "Runtime" and used & EDITOR_MODULES:
                yield f"{name} needs an editor module, so no game can be packaged"
            if "SplinelayLandscape" in used:
                yield f"{name} needs SplinelayLandscape, which a project must be able to leave out"
            for missing in sorted(used & PLUGIN_MODULES - plugins):
                yield f"the .uplugin does not list the plugin {missing}"

    def check_file(self, file: Path) -> Iterator[str]:
        includes, code = self.includes(file), without_comments(self.texts[file])
        if self.types[file] and includes[-1] != f"{file.stem}.generated.h":
            yield f"{file.stem}.generated.h must be the last include"
        if file.suffix == ".cpp" and f"{file.stem}.h" in self.by_name and includes[0] != f"{file.stem}.h":
            yield f"{file.stem}.h must be the first include"
        read = sum(1 + len(reflected.members) for reflected in self.types[file])
        if read != len(re.findall(r"\b(?:UCLASS|USTRUCT|UENUM|UPROPERTY|UFUNCTION)\(", code)):
            yield "a reflection macro is outside a reflected type, or cannot be read"

    def check_includes(self, file: Path) -> Iterator[str]:
        module, included = self.module_of(file), self.all_includes(file)
        listed = self.dependencies(module, "Public" if file.parent.name == "Public" else "Public|Private") | {module}
        for name in sorted(included):
            needed = self.module_of(self.by_name[name]) if name in self.by_name else MODULE_OF_HEADER.get(name, module)
            if needed not in listed:
                yield f"{name} needs the module {needed} in {module}.Build.cs"
        code = without_comments(self.texts[file])
        words = set(re.findall(r"\w+", code))
        if file.suffix == ".h":
            words -= set(re.findall(r"^(?:class|struct) (\w+);", code, re.M))
        for header, owner in MODULE_OF_HEADER.items():
            if header not in included and (used := words & set(ENGINE_HEADERS[owner][header])):
                yield f"{min(used)} needs {header}"

    def check_type(self, reflected: Type) -> Iterator[str]:
        prefixes = {"UENUM": "E", "USTRUCT": "F", "UCLASS": "A" if (reflected.base or "U")[0] == "A" else "U"}
        if not re.match(f"{prefixes[reflected.macro]}[A-Z]", reflected.name):
            yield f"{reflected.name} must have the prefix {prefixes[reflected.macro]}"
        if [name[1:] for name in self.reflected].count(reflected.name[1:]) > 1:
            yield f"{reflected.name} differs from another type only by its prefix"
        if reflected.macro != "UENUM" and not reflected.generated_body_line:
            yield f"{reflected.name} must start with GENERATED_BODY()"
        if reflected.macro == "UENUM" and "BlueprintType" in reflected.specifiers and reflected.base != "uint8":
            yield f"{reflected.name} must be based on uint8"
        names = [member.name.lower() for member in reflected.members]
        if len(names) != len(set(names)):
            yield f"{reflected.name} has two reflected members of one name"

    def check_member(self, owner: Type, member: Member) -> Iterator[str]:
        outermost = re.sub(r'"[^"]*"|\(.*\)', "", re.sub(r'"[^"]*"', "", member.specifiers), flags=re.S)
        for word in re.findall(r"\w+", outermost):
            if not re.fullmatch(SPECIFIERS, word):
                yield f"{word} is not a specifier"
        if member.has(f"{SHOWN}|{IN_BLUEPRINT}"):
            if not member.has("Category"):
                yield f"{member.name} needs a Category"
            if not member.has_comment:
                yield f"{member.name} needs a comment for its tooltip"
        if member.macro == "UPROPERTY":
            yield from self.check_property(owner, member)
        else:
            yield from self.check_function(owner, member)

    def check_property(self, owner: Type, member: Member) -> Iterator[str]:
        kind = member.head[0]
        if not self.is_legal(kind, member.has(IN_BLUEPRINT)):
            yield f"{kind} is not a legal type for {member.name}"
        if (owner.base or "").startswith("A") and member.name in ACTOR_MEMBERS:
            yield f"{member.name} hides a property of AActor"
        if member.is_private and member.has("BlueprintReadWrite|BlueprintReadOnly"):
            yield f"{member.name} is private, so Blueprints cannot have it"
        is_plain = kind in BLUEPRINT_TYPES - {"FString", "FName", "FText", "FCollisionProfileName"} or kind.startswith(
            "E"
        )
        if owner.macro == "USTRUCT" and is_plain and "=" not in member.declaration:
            yield f"{member.name} is not initialised"
        if re.search(r"\bMultiLine\b(?! = true)", member.specifiers):
            yield f"the MultiLine of {member.name} needs the value true"
        for unit in re.findall(r'\bUnits = "(\w*)"', member.specifiers):
            if unit not in UNITS:
                yield f"{unit} is not a unit"
        for condition in re.findall(r'\bEditCondition =\s*"([^"]*)"', member.specifiers):
            for name, value in re.findall(r"\b([A-Za-z]\w*)(?:::(\w+))?", condition):
                if value:
                    known = name in self.reflected and value in re.findall(r"^\t(\w+)", self.reflected[name].body, re.M)
                else:
                    known = name in [other.name for other in owner.members]
                if not known:
                    yield f"the edit condition of {member.name} names {value or name}, which does not exist"

    def check_function(self, owner: Type, member: Member) -> Iterator[str]:
        inside = member.declaration[member.declaration.index("(") + 1 : member.declaration.rindex(")")]
        parameters = [text.split("=")[0].strip().rsplit(None, 1) for text in inside.split(",") if text]
        if member.has("CallInEditor") and parameters:
            yield f"{member.name} has parameters, so it gets no button"
        for kind, name in [member.head, *parameters]:
            bare = re.sub(r"\b(?:const|static)\s+|&", "", kind)
            if bare != "void" and ("TObjectPtr" in bare or not self.is_legal(bare, member.has(IN_BLUEPRINT))):
                yield f"{kind} is not a legal type for {name}"
            if any(other.name.lower() == name.lower() for other in owner.members if other.macro == "UPROPERTY"):
                yield f"{name} hides a property"

    def is_legal(self, kind: str, in_blueprint: bool) -> bool:
        if array := re.fullmatch(r"TArray<(.*)>", kind):
            return not array[1].startswith("TArray") and self.is_legal(array[1], in_blueprint)
        if re.fullmatch(r"(?:TObjectPtr|TSoftObjectPtr|TSubclassOf)<[UA][A-Z]\w+>|[UA][A-Z]\w+\*", kind):
            return True
        if kind in self.reflected and self.reflected[kind].macro != "UCLASS":
            return not in_blueprint or "BlueprintType" in self.reflected[kind].specifiers
        return kind in BLUEPRINT_TYPES | self.delegates or (not in_blueprint and kind in OTHER_REFLECTED_TYPES)
