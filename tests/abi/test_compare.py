"""Tries the comparison on changes to the baseline, so that it cannot pass by seeing nothing."""

import unittest
from pathlib import Path

from compare import breaks

BASELINE = (Path(__file__).parent / "baseline/splinelay.h").read_text(encoding="utf-8")

APPENDED = ("} SplinelayLayer;", "    double later;\n} SplinelayLayer;")
SWAPPED = [
    ("double start_padding;", "double swapped;"),
    ("double end_padding;", "double start_padding;"),
    ("double swapped;", "double end_padding;"),
]
# What the complaint must name, and the changes.
BREAKING = [
    ("splinelay_mesh_free", [("void splinelay_mesh_free(SplinelayMesh *mesh);", "")]),
    ("SPLINELAY_FIT_CUT", [("SPLINELAY_FIT_CUT 3", "SPLINELAY_FIT_CUT 5")]),
    ("start_padding", SWAPPED),
    ("SplinelayLayer", [APPENDED, ("    double spacing;\n", "    double later;\n    double spacing;\n")]),
    ("SplinelayVec3", [("} SplinelayVec3;", "    double w;\n} SplinelayVec3;")]),
    ("gap", [APPENDED, ("double spacing;", "double gap;")]),
    ("twist", [("double twist;", "uint64_t twist;")]),
    ("splinelay_layout_length", [("double splinelay_layout_length", "float splinelay_layout_length")]),
    ("SplinelayJob", [("(void *context, uint32_t index);", "(uint32_t index, void *context);")]),
]


def changed(changes: list[tuple[str, str]]) -> str:
    header = BASELINE
    for old, new in changes:
        assert old in header, old
        header = header.replace(old, new)
    return header


class Comparison(unittest.TestCase):
    def test_breaking_changes_are_named(self) -> None:
        for name, changes in BREAKING:
            with self.subTest(name):
                self.assertIn(name, breaks(BASELINE, changed(changes)))

    def test_growth_passes(self) -> None:
        output = ("} SplinelayRayHit;", "    // A comment.\n    uint32_t later[2];\n} SplinelayRayHit;")
        more = (
            "#define SPLINELAY_FIT_CUT",
            "void splinelay_later(void);\n#define SPLINELAY_FIT_LATER 9\n#define SPLINELAY_FIT_CUT",
        )
        self.assertEqual(breaks(BASELINE, changed([APPENDED, output, more])), "")
