"""Blueprints, programs and saved levels of the last release need its properties, defaults and enums."""

import os
import re
import unittest
from pathlib import Path

from reflection import read_types

ROOT = Path(__file__).resolve().parents[3]
BASELINE = ROOT / "tests/abi/baseline/unreal.txt"


def describe(folder: Path) -> list[str]:
    lines = []
    for header in folder.glob("Source/*/Public/*.h"):
        for found in read_types(header.read_text(encoding="utf-8")):
            options = re.findall(r"^\t(\w+)", found.body, re.M) if found.macro == "UENUM" else []
            lines += [f"{found.name}: {option} = {value}" for value, option in enumerate(options)]
            lines += [f"{found.name}: {member.declaration}" for member in found.members if member.macro == "UPROPERTY"]
    return sorted(lines, key=lambda line: line.split(":")[0])


class Released(unittest.TestCase):
    def test_all_that_was_released_is_still_there(self) -> None:
        present = describe(ROOT / "plugin/unreal")
        if "SPLINELAY_RENEW" in os.environ:
            BASELINE.write_text("\n".join(present) + "\n", encoding="utf-8")
        released = BASELINE.read_text(encoding="utf-8").splitlines()
        self.assertGreater(len(released), 300)
        self.assertEqual(sorted(set(released) - set(present)), [])
        # A program may fill a struct from a list in braces, so its members keep their order too.
        of_structs = [line for line in released if line.startswith("F")]
        self.assertEqual([line for line in present if line in of_structs], of_structs)
