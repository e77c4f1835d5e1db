#!/usr/bin/env python3
"""Fails if a header breaks programs that were built with an older one: compare.py OLD.h NEW.h

The new header may add types, functions and constants, and fields at the end of a struct that is not Frozen.
abidiff's own rule for appended fields also hides other changes to the same struct. So those fields are cut off first,
and then abidiff must find no difference at all.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

STRUCT = re.compile(r"^((?://.*\n)*)typedef struct (\w+) \{\n((?:[^}].*\n)*)", re.M)


def without_comments(text: str) -> str:
    return re.sub(r" *//.*\n", "", text)


def names(header: str) -> set[str]:
    """Of the types and functions."""
    return set(re.findall(r"\b(?:Splinelay[A-Z]|splinelay_)\w+", without_comments(header)))


def constants(header: str) -> dict[str, str]:
    return dict(re.findall(r"^#define (SPLINELAY_(?!VERSION)\w+) (.+)", header, re.M))


def without_growth(old: str, new: str) -> str:
    counts = {
        name: without_comments(body).count(";")
        for comment, name, body in STRUCT.findall(old)
        if "Frozen" not in comment
    }

    def cut(struct: re.Match[str]) -> str:
        fields = without_comments(struct[3]).split(";")[:-1]
        return (
            f"typedef struct {struct[2]} {{\n"
            + "".join(f"{field};" for field in fields[: counts.get(struct[2])])
            + "\n"
        )

    return STRUCT.sub(cut, new)


def describe(header: str, wanted: set[str], library: Path) -> Path:
    """Builds a library whose debug information holds those names. Rust's own has none of the header's C types."""
    probes = "".join(f"__typeof__({name}) *probe_{name};\n" for name in sorted(wanted))
    command = [os.environ.get("CC", "cc"), "-g", "-shared", "-nostdlib", "-fPIC", "-x", "c", "-", "-o", str(library)]
    subprocess.run(command, input=header + probes, text=True, check=True)
    return library


def breaks(old: str, new: str) -> str:
    """What is wrong, or nothing."""
    if gone := names(old) - names(new):
        return f"These are gone: {', '.join(sorted(gone))}"
    if changed := constants(old).items() - constants(new).items():
        return f"These are gone or have another value: {', '.join(sorted(name for name, _ in changed))}"
    with tempfile.TemporaryDirectory() as folder:
        before = describe(old, names(old), Path(folder, "old.so"))
        after = describe(without_growth(old, new), names(old), Path(folder, "new.so"))
        # "Harmless" changes, such as a field's name, break the program's source.
        command = ["abidiff", "--harmless", "--no-default-suppression", "--no-show-locs", str(before), str(after)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"abidiff ended with {result.returncode}:\n{result.stdout}{result.stderr}" if result.returncode else ""


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(breaks(*(Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])) or None)
