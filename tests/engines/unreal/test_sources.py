"""Checks the plugin's sources without compiling them."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from reflection import read_types, without_comments
from rules import Plugin

ROOT = Path(__file__).resolve().parents[3]
PLUGIN = ROOT / "plugin/unreal"
RUNTIME = PLUGIN / "Source/SplinelayRuntime"
C_HEADER = (ROOT / "include/splinelay.h").read_text(encoding="utf-8")

# A file, a text in it, its replacement, and the complaint that must follow.
MISTAKES = [
    ("SplinelayActor.h", 'generated.h"', 'generated.h"\n#include "SplinelayLog.h"', "must be the last include"),
    ("SplinelayPreset.h", "GENERATED_BODY()", "", "must start with GENERATED_BODY"),
    ("SplinelayActor.h", "API ASplinelayActor", "API USplinelayActor", "must have the prefix A"),
    ("SplinelayValues.h", "API FSplinelayTemplate", "API FSplinelayPreset", "only by its prefix"),
    ("SplinelayEnums.h", "ESplinelaySplineMode : uint8", "ESplinelaySplineMode : int32", "must be based on uint8"),
    ("SplinelayActor.h", "int64 Seed", "uint64 Seed", "uint64 is not a legal type"),
    ("SplinelayActor.h", "int64 NextPointId", "size_t NextPointId", "size_t is not a legal type"),
    ("SplinelayActor.h", "TArray<int64>", "TArray<TArray<int64>>", "is not a legal type"),
    ("SplinelayActor.h", "(int32 RowIndex)", "(uint32 RowIndex)", "uint32 is not a legal type"),
    ("SplinelayActor.h", "USplineComponent* Source", "USplineComponent* Spline", "hides a property"),
    ("SplinelayActor.h", "> MeshLayers", "> Layers", "hides a property of AActor"),
    ("SplinelayActor.h", "UPROPERTY()", "UPROPERTY(BlueprintReadOnly)", "is private"),
    ("SplinelayActor.h", "ApplyPreset()", "ApplyPreset(bool bNow)", "gets no button"),
    ("SplinelayPreset.h", ', Category = "Splinelay")', ")", "needs a Category"),
    ("SplinelayPreset.h", "/** The corridor that the actor keeps free. */", "", "tooltip"),
    ("SplinelayPreset.h", "EditAnywhere", "EditAnywere", "is not a specifier"),
    ("SplinelayValues.h", "USTRUCT(BlueprintType)", "USTRUCT()", "FSplinelayStation is not a legal type"),
    ("SplinelayValues.h", "USTRUCT(BlueprintType)", "", "outside a reflected type"),
    ("SplinelayValues.h", "double From = 0.0", "double From", "is not initialised"),
    ("SplinelayValues.h", "Kind::Point", "Kind::Knot", "Knot, which does not exist"),
    ("SplinelayLayer.h", '"cm"', '"centi"', "is not a unit"),
    ("SplinelayLayer.h", "MultiLine = true", "MultiLine", "needs the value true"),
    ("SplinelayStyle.cpp", '#include "PhysicsEngine/BodySetup.h"', "", "UBodySetup needs"),
    ("SplinelayRuntime.Build.cs", '"DeveloperSettings",', "", "needs the module DeveloperSettings"),
    ("SplinelayRuntime.Build.cs", '"Core",', '"Core", "UnrealEd",', "no game can be packaged"),
    ("SplinelayEditor.Build.cs", '"Slate",', '"SplinelayLandscape",', "must be able to leave out"),
    ("SplinelayEditLayer.cpp", '#include "LandscapeEdit.h"', "", "needs LandscapeEdit.h"),
    ("Splinelay.uplugin", '"ProceduralMeshComponent"', '"Water"', "does not list the plugin"),
]

# Fields of the C header's input structs that no property sets, and why.
NOT_SETTINGS = {
    # Unreal's space is the library's default, and its task system stands in for the built-in pool.
    "SplinelayWorldDef": {"forward", "right", "up", "centimetres_per_unit", "thread_count"} | {"parallel_for_user"},
    # The host layer gives the id.
    "SplinelayPoint": {"id"},
}
# Sizes, reserved words, and the counts and strides of lists.
NOT_A_FIELD = r"\b(size|reserved\w*|\w+_count|\w+_stride);"
# The converters of all other structs are generated.
INPUT_STRUCTS = {
    "WorldDef": "StartupModule",
    "MeshDef": "AddMesh",
    "MapDef": "ReadMap",
    "TessellationDef": "Show",
    "Point": "ReadPoints|MarkPoints",
    "PieceKey": "ReadPieceKey",
}


class Sources(unittest.TestCase):
    def test_unreals_tools_would_accept_them(self) -> None:
        self.assertEqual(Plugin(PLUGIN).problems(), [])

    def test_each_mistake_is_found(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copytree(PLUGIN, Path(folder, "plugin")))
            for name, old, new, complaint in MISTAKES:
                with self.subTest(complaint):
                    file = next(copy.rglob(name))
                    text = file.read_text(encoding="utf-8")
                    file.write_text(text.replace(old, new, 1), encoding="utf-8")
                    problems = Plugin(copy).problems()
                    file.write_text(text, encoding="utf-8")
                    self.assertIn(complaint, "\n".join(problems))

    def test_every_setting_of_the_c_header_is_set(self) -> None:
        code = "".join(file.read_text(encoding="utf-8") for file in RUNTIME.glob("Private/*.cpp"))
        for name, readers in INPUT_STRUCTS.items():
            struct = f"Splinelay{name}"
            body = without_comments(C_HEADER.split(f"typedef struct {struct} {{")[1].split("}")[0])
            fields = set(re.findall(r"(\w+);", body)) - set(re.findall(NOT_A_FIELD, body))
            functions = re.findall(rf"^(\t?)\w[^\n(=]*\b(?:{readers})\([^;{{]*\{{(.*?)^\1\}}", code, re.S | re.M)
            assigned = set(
                re.findall(r"\b(?:Out|Def)\.(\w+)(?: =|\.push_back)", "".join(text for _, text in functions))
            )
            self.assertEqual(fields - assigned - NOT_SETTINGS.get(struct, set()), set(), f"{readers} leaves these out")

    def test_enums_have_the_c_headers_values(self) -> None:
        for enum in read_types((RUNTIME / "Public/SplinelayEnums.h").read_text(encoding="utf-8")):
            name = enum.name.removeprefix("ESplinelay")
            prefix = re.sub(r"(?<=.)(?=[A-Z])", "_", name).upper()
            constants = re.findall(rf"#define SPLINELAY_{prefix}_(\w+) (\d+)", C_HEADER)
            ours = [value.upper().replace("NOCOLLISION", "NONE") for value in re.findall(r"^\t(\w+)", enum.body, re.M)]
            self.assertEqual(dict(enumerate(ours)), {int(n): word.replace("_", "") for word, n in constants}, name)
