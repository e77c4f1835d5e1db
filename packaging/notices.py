"""The licence notices of the third-party code in Splinelay's binaries."""

import json
import re
import shutil
import subprocess
from pathlib import Path

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
OWN_COPIES = {"Apache-2.0": "LICENSE-APACHE", "MIT": "LICENSE-MIT"}
RULE = "=" * 100


def output_of(root: Path, *command: str) -> str:
    return subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def crate_notices(root: Path, target: str) -> str:
    """Covers every crate that the library or the command links. Crates with the same text share one copy of it."""
    tree = output_of(
        root, "cargo", "tree", "--locked", "--workspace", f"--target={target}", "--edges=normal,no-proc-macro",
        "--prefix=none",
    )  # fmt: skip
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    metadata = output_of(root, "cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}")

    index = []
    crates_by_text: dict[str, list[str]] = {}
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] is None or (crate["name"], crate["version"]) not in linked:
            continue
        name = f"{crate['name']} {crate['version']}"
        index.append(f"{name}: {crate['license']}, {crate['repository']}")
        folder = Path(crate["manifest_path"]).parent
        files = sorted(file for file in folder.iterdir() if file.is_file() and LICENCE_FILE.match(file.name))
        for file in files:
            crates_by_text.setdefault(file.read_text("utf-8", "replace").strip(), []).append(name)
        if not files:
            # The crate only names its licence, so our own copy gives the terms, and its authors are the holders.
            offered = re.split(r" OR |/", crate["license"] or "")
            copy = next((file for licence, file in OWN_COPIES.items() if licence in offered), None)
            if copy is None:
                raise ValueError(f"{name} comes with no licence text")
            index[-1] += f", copyright {', '.join(crate['authors']) or 'its authors'}; on the terms of {copy}"

    sections = ["Splinelay's library and command contain code from these Rust crates.\n\n" + "\n".join(index)]
    sections += [f"{RULE}\n{', '.join(crates)}\n{RULE}\n\n{text}" for text, crates in crates_by_text.items()]
    return "\n\n".join(sections) + "\n"


def write_notices(root: Path, target: str, folder: Path) -> None:
    folder.mkdir()
    (folder / "crates.txt").write_text(crate_notices(root, target), encoding="utf-8")
    sysroot = Path(output_of(root, "rustc", "--print", "sysroot").strip())
    shutil.copyfile(sysroot / "share/doc/rust/COPYRIGHT-library.html", folder / "rust-standard-library.html")
