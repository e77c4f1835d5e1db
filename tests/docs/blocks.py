"""Follows one page's blocks from top to bottom, in a scratch folder that looks like a checkout."""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pages import ROOT, Block, Mismatch, Page, manual, project_files, read
from stand_ins import slow_scripts

HERE = Path(__file__).resolve().parent
OUTPUTS = ("text", "json", "xml")
COMPLAINT = re.compile(r"^(warning|error|(SCRIPT )?ERROR)\b", re.M)
SAVED_AS = re.compile(r"# (\S+\.toml)(, continued)?\n")
SKIPPED = 77


class Skipped(Exception):
    """A tool that the block needs is missing."""


@dataclass(frozen=True)
class Outcome:
    place: str
    # How it was checked, or "failed" or "skipped".
    way: str
    detail: str = ""


def same_json(shown: Any, found: Any) -> bool:
    """A page may round numbers to two decimals."""
    if isinstance(shown, dict) and isinstance(found, dict):
        return shown.keys() == found.keys() and all(same_json(shown[key], found[key]) for key in shown)
    if isinstance(shown, list) and isinstance(found, list):
        return len(shown) == len(found) and all(map(same_json, shown, found))
    if type(shown) in (int, float) and type(found) in (int, float):
        return bool(abs(shown - found) <= 0.005)
    return type(shown) is type(found) and shown == found


def is_quote(text: str, name: str) -> bool:
    lines, count = read(name).splitlines(keepends=True), text.count("\n")
    first = text.splitlines()[0].strip()
    starts = (at for at, line in enumerate(lines) if line.strip() == first)
    return any(textwrap.dedent("".join(lines[at : at + count])) == text for at in starts)


@functools.cache
def tested_sources() -> list[str]:
    """The examples that a page builds, the add-on and the declarations, which their own tests run."""
    commands = " ".join(block.text for page in manual().values() for block in page.blocks() if block.language == "sh")
    sources = [name for name in project_files() if name.endswith((".c", ".cpp", ".py"))]
    folders = ("plugin/godot/src/", "settings/declared/")
    return [name for name in sources if name in commands.split() or name.startswith(folders)]


def make_checkout(folder: Path) -> None:
    shutil.copytree(HERE / "files", folder)
    for name in ("examples", "plugin/godot/demo"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("addons", ".godot"))
    # As one file, the host layer compiles in a third of the time.
    (folder / "plugin/host/src").mkdir(parents=True)
    sources = sorted(ROOT.glob("plugin/host/src/*.cpp"))
    (folder / "plugin/host/src/all.cpp").write_text("".join(f'#include "{it}"\n' for it in sources), encoding="utf-8")
    for name in ("include", "plugin/host/include", "plugin/unreal"):
        (folder / name).symlink_to(ROOT / name)


class Reader:
    def __init__(self, page: Page, folder: Path) -> None:
        self.page, self.folder = page, folder
        self.blocks = page.blocks()
        self.last_output: str | None = None
        self.has_run_gdscript = False
        make_checkout(folder)

    def shell(self, commands: str, shown: str = "") -> tuple[str, str]:
        """Gives its standard output and error. It may warn or fail only if the page shows that."""
        settings = {"ROOT": str(ROOT), "PYTHON": sys.executable, "SLOW_SCRIPTS": " ".join(slow_scripts())}
        result = subprocess.run(
            ["bash", "-c", f'source "$ROOT/tests/docs/shell.sh"\n{commands}'],
            cwd=self.folder,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        printed = result.stdout + result.stderr
        if result.returncode == SKIPPED:
            raise Skipped(printed.strip())
        if result.returncode != int(shown.startswith("error")) or (not shown and COMPLAINT.search(printed)):
            raise Mismatch(f"the status is {result.returncode}, after:\n{printed[-2000:]}")
        return result.stdout, result.stderr

    def shown_after(self, block: Block) -> Block | None:
        following = next((other for other in self.blocks if other.line > block.line), None)
        return following if following and following.language in OUTPUTS and not following.hidden_command else None

    def run_commands(self, block: Block) -> str:
        shown = self.shown_after(block)
        stood_in = self.folder / ".stood-in"
        stood_in.write_text("")
        output, errors = self.shell(block.text, shown.text if shown else "")
        self.last_output = output if shown and shown.language != "text" else output + errors
        stand_ins = stood_in.read_text().split()
        if not stand_ins:
            return "run"
        return "checked, not run" if len(stand_ins) == block.text.count("\n") else "run, but for a slow command"

    def compare_output(self, block: Block) -> str:
        output = "".join(self.shell(block.hidden_command, block.text)) if block.hidden_command else self.last_output
        if output is None:
            raise Mismatch("no command comes before this output")
        if block.language == "json":
            is_same = same_json(json.loads(block.text), json.loads(output))
        else:
            is_same = bool(re.fullmatch(".*".join(map(re.escape, block.text.split("…"))), output, re.S))
        if not is_same:
            raise Mismatch(f"the output is:\n{output[-3000:]}")
        return "compared with real output"

    def save_scene(self, block: Block, name: str, is_continued: bool) -> str:
        """A later command must read the file, by its name or as the preset of a scene that the page saves."""
        file = self.folder / name
        if is_continued and not file.is_file():
            raise Mismatch(f"there is no {name} to continue")
        with file.open("a" if is_continued else "w", encoding="utf-8") as stream:
            stream.write(block.text)
        users = (SAVED_AS.match(other.text) for other in self.blocks if f'preset = "{name}"' in other.text)
        names = {name} | {user[1] for user in users if user}
        later = (other.text for other in self.blocks if other.line > block.line and other.language == "sh")
        if not any(names.intersection(text.split()) for text in later):
            raise Mismatch(f"no later command reads {name}")
        return "built"

    def build_scene(self, block: Block) -> str:
        if named := SAVED_AS.match(block.text):
            return self.save_scene(block, named[1], is_continued=bool(named[2]))
        text, context = block.text, read("tests/docs/context.toml")
        if "[meshes" not in text:
            text = context + text if re.match(r"\[+splines\.", text) else text + context
        if "[ground]" not in text:
            text += '[ground]\nfile = "meshes/hills.glb"\nscale = [3, 3, 1]\n'
        if schema := re.match(r"#:schema (\S+)", text):
            if not (ROOT / "examples" / schema[1]).is_file():
                raise Mismatch(f"there is no {schema[1]}")
        (self.folder / "examples/snippet.toml").write_text(text, encoding="utf-8")
        self.shell("splinelay build --quiet examples/snippet.toml -o snippet.glb")
        return "built"

    def find_quote(self, block: Block) -> str:
        if not any(is_quote(block.text, name) for name in tested_sources()):
            raise Mismatch("it is not a quote of an example that a page builds")
        return "quoted from code that runs"

    def run_gdscript(self, block: Block) -> str:
        if not is_quote(block.text, "tests/docs/godot/snippets.gd"):
            raise Mismatch("it is not a quote of tests/docs/godot/snippets.gd")
        if not self.has_run_gdscript:
            self.has_run_gdscript = True
            shutil.copytree(HERE / "godot", self.folder / "plugin/godot/demo", dirs_exist_ok=True)
            shutil.copy(self.folder / "examples/styles/pipe.toml", self.folder / "plugin/godot/demo")
            output, errors = self.shell("godot --path plugin/godot/demo snippets.tscn")
            if "the snippets ran" not in output:
                raise Mismatch(f"snippets.gd did not finish:\n{output}{errors}")
        return "quoted from code that runs"

    def compile_shader(self, block: Block) -> str:
        frame = read(f"tests/docs/shaders/frame.{block.language}")
        name = f"snippet.vert.{block.language}"
        (self.folder / name).write_text(frame.replace("// SNIPPET\n", block.text), encoding="utf-8")
        self.shell(f"glslang -V -e main {name}")
        return "compiled, not run"

    def check(self, block: Block) -> str:
        ways = {
            "sh": self.run_commands,
            "toml": self.build_scene,
            "gdscript": self.run_gdscript,
            **dict.fromkeys(OUTPUTS, self.compare_output),
            **dict.fromkeys(("c", "cpp", "python"), self.find_quote),
            **dict.fromkeys(("glsl", "hlsl"), self.compile_shader),
        }
        if block.language not in ways:
            raise Mismatch(f"no test covers a block of `{block.language}`")
        return ways[block.language](block)


def follow(page: Page, folder: Path) -> list[Outcome]:
    reader = Reader(page, folder)
    outcomes: list[Outcome] = []
    for block in reader.blocks:
        place = f"{page.name}:{block.line}"
        is_its_output = block.language in OUTPUTS and not block.hidden_command
        if is_its_output and outcomes and outcomes[-1].way == "skipped":
            outcomes.append(Outcome(place, "skipped", outcomes[-1].detail))
            continue
        try:
            outcomes.append(Outcome(place, reader.check(block)))
        except Skipped as reason:
            outcomes.append(Outcome(place, "skipped", str(reason)))
        except (Mismatch, json.JSONDecodeError) as mismatch:
            outcomes.append(Outcome(place, "failed", str(mismatch)))
        if block.language != "sh":
            reader.last_output = None
    return outcomes
