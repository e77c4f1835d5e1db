"""Draws the pictures of docs/guides by following the guides, so that each shows what its command gives. Needs Pillow.

    SPLINELAY_BUILT=$PWD/target/release python3 tests/docs/guides.py [PAGE]...

A command's `--preview NAME.png` becomes docs/images/guides/NAME.jpg.
"""

import re
import sys
import tempfile
from pathlib import Path

from blocks import follow
from pages import ROOT, Page, manual

IMAGES = "docs/images/guides"
MOST_BYTES = 60_000


def guides() -> list[Page]:
    return [page for name, page in manual().items() if name.startswith("docs/guides/")]


def previews(page: Page) -> list[str]:
    """The names of the pictures that the page's commands draw, without their extension."""
    commands = "".join(block.text for block in page.blocks() if block.language == "sh")
    return re.findall(r"--preview (\S+)\.png", commands)


def draw(page: Page, folder: Path) -> None:
    # The test of the pictures imports this file, and has no Pillow.
    from PIL import Image

    for outcome in follow(page, folder):
        if outcome.detail:
            sys.exit(f"{outcome.place}: {outcome.way}: {outcome.detail}")
    for name in previews(page):
        Image.open(folder / f"{name}.png").convert("RGB").save(ROOT / IMAGES / f"{name}.jpg", quality=82, optimize=True)


def main(names: list[str]) -> None:
    known = {page.name: page for page in guides()}
    if unknown := set(names) - known.keys():
        sys.exit(f"expected a page such as docs/guides/fence.md, found {min(unknown)}")
    for name in names or known:
        with tempfile.TemporaryDirectory() as scratch:
            draw(known[name], Path(scratch, "checkout"))


if __name__ == "__main__":
    main(sys.argv[1:])
