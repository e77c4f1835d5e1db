#!/usr/bin/env python3
"""Draws the JPEG files of docs/images/figures from the scenes beside this script. Needs Pillow and the DejaVu fonts.

A figure is a few panels side by side. In its scene, a comment that starts with `##` is a panel's caption, and the lines
under it belong to that panel alone. All panels share what comes before the first. The comment `# draw:` gives the
number of columns, and then the preview's flags.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
IMAGES = HERE.parents[1] / "docs/images/figures"
WIDTH, GUTTER, CAPTION_HEIGHT = 840, 4, 24


@dataclass(frozen=True)
class Figure:
    name: str
    columns: int
    flags: list[str]
    # Each is a caption and a whole scene.
    panels: list[tuple[str, str]]


def figures() -> list[Figure]:
    found = []
    for file in sorted(set(HERE.glob("*.toml")) - set(HERE.glob("*.preset.toml"))):
        shared, *rest = re.split(r"^## (.*)$", file.read_text(encoding="utf-8"), flags=re.M)
        columns, *flags = re.findall(r"^# draw: (.*)$", shared, re.M)[0].split()
        panels = [(caption, shared + own) for caption, own in zip(rest[::2], rest[1::2], strict=True)]
        found.append(Figure(file.stem, int(columns), flags, panels))
    return found


def make_workshop(scratch: Path) -> Path:
    """Gives a folder in which a panel's scene finds the presets and meshes that it names."""
    shutil.copytree(HERE.parent / "meshes", scratch / "meshes")
    return Path(shutil.copytree(HERE, scratch / "figures"))


def build(splinelay: str, workshop: Path, scene: str, flags: list[str]) -> None:
    """Refuses a warning too, since a figure must show what a correct scene gives."""
    (workshop / "panel.toml").write_text(scene, encoding="utf-8")
    command = [splinelay, "build", "--quiet", "--threads=1", str(workshop / "panel.toml"), *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode or result.stderr:
        raise RuntimeError(f"{scene}\n{result.stderr}")


def draw(splinelay: str, workshop: Path, figure: Figure) -> None:
    # The test of the scenes imports this file, and has no Pillow.
    from PIL import Image, ImageDraw, ImageFont

    pictures = []
    for _, scene in figure.panels:
        build(splinelay, workshop, scene, ["--preview", str(workshop / "panel.png"), *figure.flags])
        pictures.append(Image.open(workshop / "panel.png").convert("RGB"))
    width = (WIDTH + GUTTER) // figure.columns - GUTTER
    height = round(width * pictures[0].height / pictures[0].width)
    rows = -(-len(pictures) // figure.columns)
    sheet = Image.new("RGB", (WIDTH, rows * (CAPTION_HEIGHT + height)), "white")
    font = ImageFont.truetype("DejaVuSans.ttf", 14)
    for index, ((caption, _), picture) in enumerate(zip(figure.panels, pictures, strict=True)):
        row, column = divmod(index, figure.columns)
        left, top = column * (width + GUTTER), row * (CAPTION_HEIGHT + height)
        ImageDraw.Draw(sheet).text((left + width / 2, top + CAPTION_HEIGHT / 2), caption, "black", font, "mm")
        sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (left, top + CAPTION_HEIGHT))
    sheet.save(IMAGES / f"{figure.name}.jpg", quality=82, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the figures to draw; the default is all")
    parser.add_argument("--splinelay", default="splinelay", help="the command's path")
    arguments = parser.parse_args()
    known = {figure.name: figure for figure in figures()}
    if unknown := set(arguments.names) - known.keys():
        parser.error(f"there is no figure named {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        workshop = make_workshop(Path(scratch))
        for name in arguments.names or known:
            draw(arguments.splinelay, workshop, known[name])


if __name__ == "__main__":
    main()
