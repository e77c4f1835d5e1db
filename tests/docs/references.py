"""Checks what the pages refer to: links, names, paths, commands in a sentence, flags and scene keys."""

import functools
import json
import os
import re
import subprocess
from collections.abc import Iterator
from typing import Any

import stand_ins
from pages import BUILT, ROOT, Mismatch, Page, project_files, read, spans, words_under

NAME = re.compile(r"\b(?:splinelay_|SPLINELAY_|Splinelay)[A-Za-z0-9]\w*")
FLAG = re.compile(r"(?<![\w-])--?[a-z][\w-]*")
# The add-on makes the names of its steps' classes, and the others are the reader's own.
UNLISTED_NAMES = {"SplinelayEllipseStep", "SPLINELAY_GIT"}

SHARED = "layers-lofts-and-actor-rows"
# The sections of scene.md that must have each table's keys. A key belongs to the longest path that it lies under.
KEY_SECTIONS = {
    (): ["the-top-of-a-file"],
    ("meshes",): ["meshesname"],
    ("materials",): ["materialsname"],
    ("ground",): ["ground"],
    ("splines",): ["splines"],
    ("splines", "zones"): ["zones-and-channels"],
    ("splines", "channels"): ["zones-and-channels"],
    ("splines", "layers"): ["splineslayers", SHARED],
    ("splines", "lofts"): ["splineslofts", SHARED],
    ("splines", "actors"): ["splinesactors", SHARED],
    ("splines", "overrides"): ["splinesoverrides"],
}


def broken_links(page: Page, pages: dict[str, Page]) -> Iterator[str]:
    for link in page.links():
        if re.match(r"https?://", link):
            continue
        path, _, anchor = link.partition("#")
        target = os.path.normpath(os.path.join(os.path.dirname(page.name), path)) if path else page.name
        if not (ROOT / target).exists() or (anchor and (target not in pages or anchor not in pages[target].sections())):
            yield f"the link {link} leads nowhere"


def unknown_names(page: Page) -> Iterator[str]:
    known = words_under("include/", "plugin/", "cmake/", "CMakeLists.txt", "rust/ffi/tests/") | UNLISTED_NAMES
    for name in sorted(set(NAME.findall(" ".join(spans(page.prose())))) - known):
        yield f"nothing is named {name}"


@functools.cache
def flags_of_command() -> dict[str, set[str]]:
    def usage(*words: str) -> str:
        return subprocess.check_output([BUILT / "splinelay", *words, "-h"], text=True)

    def flags(text: str) -> set[str]:
        return set(FLAG.findall(" ".join(re.findall(r"^ +(?:-\w, )?--[\w-]+|\[alias.*\]", text, re.M))))

    subcommands = re.findall(r"^  (?!help)([a-z]+) ", usage(), re.M)
    return {"": flags(usage())} | {name: flags(usage(name)) for name in subcommands}


def check_span(span: str) -> None:
    words = re.sub(r"^([A-Z_]+=\S+ )+", "", span).split()
    folders = tuple({name.split("/")[0] + "/" for name in project_files() if "/" in name})
    if words[0] in stand_ins.slow_scripts() or (words[0] == "cargo" and words[1:]):
        stand_ins.check(words)
    elif words[0] == "splinelay" and words[1:]:
        flags = flags_of_command().get("" if words[1].startswith("-") else words[1])
        if flags is None or not flags.issuperset(FLAG.findall(span)):
            raise Mismatch("the command does not take that")
    elif words[0].startswith(folders) and not any(ROOT.glob(words[0].rstrip("/"))):
        raise Mismatch("there is no such file")


def stale_spans(page: Page) -> Iterator[str]:
    for span in spans(page.prose()):
        try:
            check_span(span)
        except Mismatch as mismatch:
            yield f"`{span}`: {mismatch}"


def flag_problems(page: Page) -> Iterator[str]:
    """A subcommand's flags are in its own section, or in the shared one on a row that names it."""
    sections = page.sections()
    shared = [row for row in sections["shared-options"].splitlines() if row.startswith("| `-")]
    for subcommand, flags in flags_of_command().items():
        rows = [row for row in shared if f"`{subcommand}`" in row or "| all |" in row]
        if subcommand:
            own = [text for anchor, text in sections.items() if anchor.split("-")[0] == subcommand]
            rows += [row for text in own for row in text.splitlines() if row.startswith("| `-")]
            listed = set(FLAG.findall(" ".join(row.split("|")[1] for row in rows)))
            yield from (f"{subcommand} has no {flag}" for flag in sorted(listed - flags))
        else:
            listed = set(FLAG.findall(" ".join(spans(sections["the-command"]))))
        yield from (f"splinelay {subcommand} {flag} is not listed" for flag in sorted(flags - listed))


def schema_paths(node: Any, definitions: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """The path of each key, and of each word that a key takes."""
    if not isinstance(node, dict):
        return
    if "$ref" in node:
        node = definitions[node["$ref"].rsplit("/", 1)[1]]
    for word in node.get("enum", [node.get("const")]):
        if isinstance(word, str):
            yield (*path, word)
    for key, value in node.get("properties", {}).items():
        yield (*path, key)
        yield from schema_paths(value, definitions, (*path, key))
    for inner in (*node.get("anyOf", []), node.get("items"), node.get("additionalProperties")):
        yield from schema_paths(inner, definitions, path)


def paths_in(name: str) -> set[tuple[str, ...]]:
    schema = json.loads(read(name))
    return set(schema_paths(schema, schema["definitions"]))


def key_problems(scene: Page, shapes: Page) -> Iterator[str]:
    sections = scene.sections()

    def words(*texts: str) -> set[str]:
        return {word for text in texts for span in spans(text) for word in re.findall(r"\w+", span)}

    listed = {table: words(sections["values"], *map(sections.__getitem__, it)) for table, it in KEY_SECTIONS.items()}
    listed["splines", "shape"] = words(shapes.prose())
    held: dict[str, set[str]] = {anchor: set() for anchors in KEY_SECTIONS.values() for anchor in anchors}
    for path in sorted(paths_in("schema/scene.json")):
        table = max((table for table in listed if path[:-1][: len(table)] == table), key=len)
        if not listed[table].issuperset(re.findall(r"\w+", path[-1])):
            yield f"{'.'.join(path)} is not listed"
        for anchor in KEY_SECTIONS.get(table, []):
            held[anchor].update(".".join(path[start:]) for start in range(len(table), len(path)))
    for anchor, keys in held.items():
        for key in spans(" ".join(re.findall(r"^\| (`[^|]*)\|", sections[anchor], re.M))):
            if key not in keys:
                yield f"#{anchor} lists {key}, which the schema lacks"
    for key, *rest in sorted(paths_in("schema/preset.json")):
        if not rest and key not in words(sections["presets"]):
            yield f"a preset's {key} is not listed"


def problems(page: Page, pages: dict[str, Page]) -> Iterator[str]:
    yield from broken_links(page, pages)
    yield from unknown_names(page)
    yield from stale_spans(page)
    if page.name == "docs/command.md":
        yield from flag_problems(page)
    if page.name == "docs/scene.md":
        yield from key_problems(page, pages["docs/shapes.md"])
    if page.name == "README.md":
        linked = {link.partition("#")[0] for link in page.links()}
        yield from (f"{name} is not linked" for name in pages if name.startswith("docs/") and name not in linked)
