"""A page that is wrong in each way is caught."""

import unittest

import references
from check import follow_in_scratch
from pages import Page, manual


def fenced(*blocks: tuple[str, str]) -> Page:
    return Page("docs/wrong.md", "".join(f"```{language}\n{text}\n```\n\n" for language, text in blocks))


def changed(name: str, old: str, new: str) -> list[str]:
    pages = manual()
    return list(references.problems(Page(name, pages[name].text.replace(old, new)), pages))


class WrongPages(unittest.TestCase):
    def test_blocks(self) -> None:
        wrong = [
            ("", "a block of no kind"),
            ("text", "output of nothing"),
            ("sh", "splinelay build examples/road.toml --previwe road.png"),
            ("sh", "false\ntrue"),
            ("sh", "cargo build -p splinelay-fi"),
            ("sh", "tests/abi/run --renwe"),
            ("sh", "tests/gone/run"),
            ("toml", "[[splines.layers]]\nspaceing = 1"),
            ("toml", "[[splines.layers]]\nmesh = 'post'\nstep = 0.001\nmode = 'line'"),
            ("toml", "# unread.toml"),
            ("c", "splinelay_world_free(NULL);"),
            ("gdscript", "var fence := 1"),
        ]
        outcomes = follow_in_scratch(fenced(*wrong))
        self.assertEqual([outcome.way for outcome in outcomes], ["failed"] * len(wrong))

    def test_outputs(self) -> None:
        cases = [("text", "[…]"), ("text", "[1.24]"), ("json", "[1.23]"), ("json", "[1.24]"), ("json", "[1.23, 1]")]
        page = fenced(*(block for case in cases for block in (("sh", "echo '[1.234]'"), case)))
        failures = [outcome.way == "failed" for outcome in follow_in_scratch(page)[1::2]]
        self.assertEqual(failures, [False, True, False, True, True])

    def test_continued_files(self) -> None:
        page = fenced(
            ("toml", "# a.toml, continued"),
            ("toml", "# a.toml\nformat = 2"),
            ("toml", "# a.toml, continued\ntraffic = 'left'"),
            ("sh", "grep -q format a.toml\ngrep -q traffic a.toml"),
            ("toml", "# a.toml, continued"),
        )
        self.assertEqual([it.way for it in follow_in_scratch(page)], ["failed", "built", "built", "run", "failed"])

    def test_index_of_a_subfolder(self) -> None:
        found = changed("docs/guides/README.md", "(wood.md)", "(wall.md)")
        self.assertEqual(found, ["docs/guides/wood.md is not linked"])

    def test_references(self) -> None:
        wrong = ["[a](gone.md)", "[a](scene.md#gone)", "`splinelay_gone`", "`rust/gone`", "`splinelay bake --merge`"]
        for text in wrong:
            self.assertEqual(len(list(references.problems(Page("docs/wrong.md", text), manual()))), 1, text)

    def test_flags(self) -> None:
        found = changed("docs/command.md", "`--tile-size", "`--tiles")
        self.assertEqual(found, ["bake has no --tiles", "splinelay bake --tile-size is not listed"])
