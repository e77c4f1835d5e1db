"""The tables in docs/mesh-configuration.md, which give each setting's name in a file, C, Unreal and Godot.

The page asks for its rows by a table's name and some keys, as in `generated: Layer mode`. A key stands for all that it
nests too. The key `others` stands for those that the page has not asked for yet, so a new setting is never missing.
"""

import re

from declared.ground import GROUND
from declared.layer import ACTOR_ROW, LAYER
from kinds import ROOT, ROTATION
from model import Setting, Table

from targets.godot import Path, property_name
from targets.manual import default_of
from targets.text import Files, with_regions
from targets.unreal import members

PAGE = "docs/mesh-configuration.md"
HEAD = "| scene file | default | C | Unreal | Godot |\n|---|---|---|---|---|\n"


def c_name(path: Path) -> str:
    return f"`{path[0].c_name}->{path[-1].c_name}`" if path[1:] else f"`{path[0].c_name}`"


def unreal_name(table: Table, path: Path) -> str:
    def name_in(owner: Table, setting: Setting) -> str:
        return next(member.name for member in members(owner) if member.setting is setting)

    outer = path[0]
    if outer.unreal.by_hand:
        return ""
    inner = f".{name_in(outer.table, path[-1])}" if outer.table and path[1:] else ""
    flag = f", with `{outer.unreal.flag}`" if outer.unreal.flag and not inner else ""
    return f"`{name_in(table, outer)}{inner}`{flag}"


def godot_name(path: Path) -> str:
    outer = path[0]
    if outer.godot.by_hand:
        return ""
    if outer.kind is ROTATION:
        return "`yaw`, `pitch`, `roll`"
    if outer.table and not outer.table.godot and not path[1:]:
        return f"`{outer.name}_…`"
    if outer.table and outer.table.godot and path[1:]:
        return f"`{property_name(path[:1])}.{property_name(path[1:])}`"
    return f"`{property_name(path)}`"


def rows(table: Table) -> dict[str, str]:
    """Gives a row for each key. The ground's own keys are left to its page."""
    found = {}
    for path in table.walk(lambda _, inner: inner is not GROUND):
        key = ".".join(step.toml_key for step in path if step.toml_key)
        cells = [f"`{key}`", default_of(path[-1]), c_name(path), unreal_name(table, path), godot_name(path)]
        found[key] = f"| {' | '.join(cell or 'none' for cell in cells)} |\n"
    return found


def files() -> Files:
    page, regions = (ROOT / PAGE).read_text(encoding="utf-8"), {}
    for table in (LAYER, ACTOR_ROW):
        waiting = rows(table)
        for asked in re.findall(rf"generated: {table.name} (.*) -->", page):
            keys = list(waiting) if asked == "others" else []
            for word in asked.removeprefix("others").split():
                matches = [key for key in waiting if key.split(".")[0] == word]
                assert matches, f"{PAGE} asks for {word}, which {table.name} lacks or the page has listed already"
                keys += matches
            regions[f"{table.name} {asked}"] = HEAD + "".join(map(waiting.pop, keys)) + "\n"
    return with_regions(PAGE, regions)
