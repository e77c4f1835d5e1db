"""The manual's pages, as their blocks, code spans, links and sections."""

import functools
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILT = Path(os.environ["SPLINELAY_BUILT"])
FENCED = re.compile(r"^(?:<!-- output of: ([^\n]*) -->\n)? *(```|~~~)([^\n]*)\n(.*?)^ *\2$", re.M | re.S)


class Mismatch(Exception):
    """The page says something that is not so."""


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    text: str
    # The command in a comment above it, for output whose command the reader need not see.
    hidden_command: str | None


@dataclass(frozen=True)
class Page:
    name: str
    text: str

    def blocks(self) -> list[Block]:
        return [
            Block(self.text.count("\n", 0, found.start(2)) + 1, found[3], found[4], found[1])
            for found in FENCED.finditer(self.text)
        ]

    def prose(self) -> str:
        return FENCED.sub("", self.text)

    def links(self) -> list[str]:
        return re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`]*`", "", self.prose()))

    def target_of(self, link: str) -> str:
        """The file that a link on this page leads to, as a path from the checkout's top."""
        path = link.partition("#")[0]
        return os.path.normpath(os.path.join(os.path.dirname(self.name), path)) if path else self.name

    def sections(self) -> dict[str, str]:
        """The prose under each heading, up to the next of any level, by the anchor that GitHub gives it."""
        parts = re.split(r"^#+ (.*)$", self.prose(), flags=re.M)[1:]
        anchors = [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in parts[::2]]
        return dict(zip(anchors, parts[1::2], strict=True))


def spans(prose: str) -> list[str]:
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose)]


@functools.cache
def project_files() -> tuple[str, ...]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return tuple(name for name in names if (ROOT / name).is_file())


@functools.cache
def read(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8", errors="replace")


@functools.cache
def words_under(*prefixes: str) -> frozenset[str]:
    """Every word in the names and the code of those files. A page cannot vouch for another."""
    names = [name for name in project_files() if name.startswith(prefixes) and not name.endswith(".md")]
    return frozenset(word for name in names for word in re.findall(r"\w+", f"{name} {read(name)}"))


def manual() -> dict[str, Page]:
    return {name: Page(name, read(name)) for name in project_files() if name.endswith(".md")}
