"""Plays Unreal's header tool for the stand-in: `header_tool.py PLUGIN OUTPUT` writes the headers that a build needs."""

import sys
import tomllib
from pathlib import Path

from reflection import Type, read_types

ENGINE_HEADERS: dict[str, dict[str, list[str]]] = tomllib.loads(
    Path(__file__).with_name("engine_headers.toml").read_text(encoding="utf-8")
)


def class_body(reflected: Type) -> str:
    saved = [m for m in reflected.members if m.macro == "UPROPERTY" and not m.has("Transient")]
    # A copy has components of its own.
    names = [member.name for member in saved if not member.head[0].endswith("Component>")]
    copies = " ".join(f"{name} = CastChecked<{reflected.name}>(&From)->{name};" for name in names)
    return (
        f"public: using Super = {reflected.base}; STAND_IN_CLASS({reflected.name}) "
        f"void StandInCopy(const UObject& From) override {{ Super::StandInCopy(From); {copies} }} private:"
    )


def struct_body(reflected: Type) -> str:
    name = reflected.name
    properties = ", ".join(f'StandIn::Describe("{m.name}", &Self::{m.name})' for m in reflected.members)
    # A template, so that only the structs that are asked for cost anything.
    return (
        f"bool operator==(const {name}&) const = default; "
        f"template <typename Self = {name}> static const UScriptStruct* StaticStruct() "
        f"{{ static const UScriptStruct Struct{{{{{properties}}}}}; return &Struct; }}"
    )


def generated_header(header: Path) -> str:
    lines = ["#undef STAND_IN_FILE", f"#define STAND_IN_FILE {header.stem}"]
    for reflected in read_types(header.read_text(encoding="utf-8")):
        if reflected.generated_body_line:
            body = class_body(reflected) if reflected.macro == "UCLASS" else struct_body(reflected)
            lines.append(f"#define {header.stem}_{reflected.generated_body_line} {body}")
    return "\n".join(lines) + "\n"


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main(plugin: Path, output: Path) -> None:
    for headers in ENGINE_HEADERS.values():
        for name in headers:
            write_if_changed(output / name, '#include "StandInEditor.h"\n')
    for header in plugin.glob("Source/*/Public/*.h"):
        write_if_changed(output / f"{header.stem}.generated.h", generated_header(header))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
