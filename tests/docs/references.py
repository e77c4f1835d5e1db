"""Checks what the pages refer to: links, names, paths, commands in a sentence, flags and shape steps."""

import functools
import json
import os
import re
import subprocess
from collections.abc import Iterator

import stand_ins
from pages import BUILT, ROOT, Mismatch, Page, project_files, read, spans, words_under

NAME = re.compile(r"\b(?:splinelay_|SPLINELAY_|Splinelay)[A-Za-z0-9]\w*")
FLAG = re.compile(r"(?<![\w-])--?[a-z][\w-]*")
# The add-on makes the names of its steps' classes, and the others are the reader's own or the tests'.
UNLISTED_NAMES = {"SplinelayEllipseStep", "SPLINELAY_GIT", "SPLINELAY_MUTATIONS", "SPLINELAY_RENEW"}


def broken_links(page: Page, pages: dict[str, Page]) -> Iterator[str]:
    for link in page.links():
        if re.match(r"https?://", link):
            continue
        target, anchor = page.target_of(link), link.partition("#")[2]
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


def step_problems(shapes: Page) -> Iterator[str]:
    listed = {word for span in spans(shapes.prose()) for word in re.findall(r"\w+", span)}
    for step in json.loads(read("settings/shape_steps.json"))["anyOf"]:
        kind = step["properties"]["kind"]["const"]
        yield from (f"{kind}: {word} is not listed" for word in [kind, *step["properties"]] if word not in listed)


def index_of(name: str) -> str:
    """A page in a subfolder of docs is listed by that folder's README, and any other by the project's."""
    folder, file = os.path.split(name)
    return "README.md" if folder == "docs" or file == "README.md" else f"{folder}/README.md"


def unlisted_pages(index: Page, pages: dict[str, Page]) -> Iterator[str]:
    linked = {index.target_of(link) for link in index.links()}
    for name in pages:
        if name.startswith("docs/") and index_of(name) == index.name and name not in linked:
            yield f"{name} is not linked"


def problems(page: Page, pages: dict[str, Page]) -> Iterator[str]:
    yield from broken_links(page, pages)
    yield from unknown_names(page)
    yield from stale_spans(page)
    if page.name == "docs/command.md":
        yield from flag_problems(page)
    if page.name == "docs/shapes.md":
        yield from step_problems(page)
    yield from unlisted_pages(page, pages)
