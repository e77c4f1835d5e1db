"""Cheap checks in place of commands that take minutes, are tests themselves, or need Unreal: stand_ins.py COMMAND..."""

import functools
import itertools
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from pages import ROOT, Mismatch, project_files, words_under


def slow_scripts() -> list[str]:
    folders = (".ci/", "benches/", "examples/", "fuzz/", "packaging/", "tests/")
    return [name for name in project_files() if name.startswith(folders) and os.access(ROOT / name, os.X_OK)]


def check_script(script: str, arguments: list[str]) -> None:
    """Each argument is a file, a number, a PLACEHOLDER, or a word that the script's folder knows."""
    known = words_under(f"{Path(script).parent}/")
    for argument in arguments:
        if not argument.startswith("target/") and not (ROOT / argument).exists():
            for word in re.findall(r"\b[a-z]\w*", argument):
                if word not in known:
                    raise Mismatch(f"{script} does not know `{word}`")


@functools.cache
def cargo(*arguments: str) -> str:
    result = subprocess.run(["cargo", *arguments], cwd=ROOT, capture_output=True, text=True)
    if result.returncode:
        raise Mismatch(result.stderr)
    return result.stdout


def check_cargo(arguments: list[str]) -> None:
    """cargo has the subcommand and its flags, and the workspace has what they name."""
    subcommand, *options = itertools.takewhile(lambda word: word != "--", arguments)
    flags = re.findall(r"(?<![\w-])--?\w[\w-]*", cargo(subcommand, "--help"))
    packages: list[dict[str, Any]] = json.loads(cargo("metadata", "--no-deps", "--format-version=1"))["packages"]
    for flag, value in itertools.pairwise([*options, ""]):
        if flag.startswith("-") and flag not in flags:
            raise Mismatch(f"cargo {subcommand} has no {flag}")
        if flag == "-p":
            packages = [package for package in packages if package["name"] == value]
        elif flag == "--path":
            packages = [package for package in packages if Path(package["manifest_path"]).parent == ROOT / value]
        elif flag == "--features":
            packages = [package for package in packages if value in package["features"]]
        elif flag in ("--test", "--bench"):
            wanted = ([flag[2:]], value)
            packages = [it for it in packages if any((made["kind"], made["name"]) == wanted for made in it["targets"])]
        if not packages:
            raise Mismatch(f"no package fits `{flag} {value}`")


def check_unreal(arguments: list[str]) -> None:
    """The plugin has automation tests under the name that is asked for."""
    group = re.search(r"RunTests (\w+)", " ".join(arguments))
    sources = (ROOT / "plugin/unreal/Source").glob("*/Private/Tests/*.cpp")
    if not group or not any(f'"{group[1]}."' in source.read_text(encoding="utf-8") for source in sources):
        raise Mismatch("the plugin has no such automation tests")


def check(command: list[str]) -> None:
    if command[0] == "cargo":
        check_cargo(command[1:])
    elif command[0] == "UnrealEditor-Cmd":
        check_unreal(command[1:])
    else:
        check_script(command[0], command[1:])


if __name__ == "__main__":
    try:
        check(sys.argv[1:])
    except Mismatch as mismatch:
        sys.exit(f"error: {mismatch}")
