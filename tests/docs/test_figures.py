"""The manual's figures come from scenes that build, and its tables of names agree with the header and the plugins."""

import re
import runpy
import tempfile
import unittest
from pathlib import Path

from pages import BUILT, ROOT, manual, read, spans

DRAW = runpy.run_path(str(ROOT / "examples/figures/draw.py"))


class Figures(unittest.TestCase):
    def test_each_panel_builds_without_a_warning(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            workshop = DRAW["make_workshop"](Path(scratch))
            for figure in DRAW["figures"]():
                for caption, scene in figure.panels:
                    with self.subTest(figure=figure.name, caption=caption):
                        DRAW["build"](str(BUILT / "splinelay"), workshop, scene, ["-o", f"{scratch}/panel.glb"])

    def test_each_picture_has_a_scene_and_a_page(self) -> None:
        pictures = set(DRAW["IMAGES"].iterdir())
        rendered = {picture.stem for picture in pictures if picture.suffix == ".jpg"}
        self.assertEqual(rendered, {figure.name for figure in DRAW["figures"]()})
        shown = {((ROOT / name).parent / link).resolve() for name, page in manual().items() for link in page.links()}
        self.assertEqual(pictures - shown, set())


class Names(unittest.TestCase):
    def test_each_name_is_declared_in_its_language(self) -> None:
        def text_of(pattern: str) -> str:
            return "".join(file.read_text(encoding="utf-8") for file in ROOT.glob(pattern))

        declared = [
            set(re.findall(r"(\w+);", read("include/splinelay.h"))),
            set(re.findall(r"(\w+)(?: = .*)?;", text_of("plugin/unreal/Source/SplinelayRuntime/Public/*.h"))),
            set(re.findall(r'add\(\s*"(\w+)"', text_of("plugin/godot/src/settings/*.cpp"))),
        ]
        rows = [line.split("|")[1:-1] for line in read("docs/mesh-configuration.md").splitlines() if line[:3] == "| `"]
        rows = [row for row in rows if len(row) == 5]
        self.assertGreater(len(rows), 60)
        for key, _, *cells in rows:
            for cell, known in zip(cells, declared, strict=True):
                # A name that ends in an ellipsis is the start of several.
                names = {name for span in spans(cell) if "…" not in span for name in re.findall(r"\w+", span)}
                self.assertEqual(names - known, set(), key)
