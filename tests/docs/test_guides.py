"""Each picture in the guides comes from a command on its page."""

import unittest

from guides import IMAGES, MOST_BYTES, guides, previews
from pages import ROOT


class Pictures(unittest.TestCase):
    def test_each_guide_shows_what_its_commands_draw(self) -> None:
        for page in guides():
            if not page.name.endswith("README.md"):
                shown = [page.target_of(link) for link in page.links() if link.endswith(".jpg")]
                self.assertTrue(shown, page.name)
                self.assertEqual(shown, [f"{IMAGES}/{name}.jpg" for name in previews(page)])

    def test_each_picture_is_small_and_drawn_by_one_command(self) -> None:
        pictures = list((ROOT / IMAGES).iterdir())
        self.assertCountEqual([it.stem for it in pictures], [name for page in guides() for name in previews(page)])
        self.assertEqual([it.name for it in pictures if it.stat().st_size > MOST_BYTES], [])
