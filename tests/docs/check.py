"""Checks the pages that are named, or all of them. `run` sets it up."""

import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import references
from blocks import Outcome, follow
from pages import Page, manual

# tests/install/run follows this one, outside a checkout.
FOLLOWED_ELSEWHERE = {"docs/install.md"}
SLOWEST = ("docs/host.md", "docs/godot.md", "docs/examples.md")


def follow_in_scratch(page: Page) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as scratch:
        return follow(page, Path(scratch, "my checkout"))


def main(names: list[str]) -> int:
    pages = manual()
    if unknown := set(names) - pages.keys():
        sys.exit(f"expected a page such as docs/scene.md, found {min(unknown)}")
    chosen = [pages[name] for name in sorted(names or pages, key=lambda name: name not in SLOWEST)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = pool.map(follow_in_scratch, [page for page in chosen if page.name not in FOLLOWED_ELSEWHERE])
        problems = [f"{page.name}: {problem}" for page in chosen for problem in references.problems(page, pages)]
        outcomes = [outcome for job in jobs for outcome in job]

    for problem in problems:
        print(problem)
    for outcome in outcomes:
        if outcome.detail:
            print(f"{outcome.place}: {outcome.way}: {outcome.detail}")
    ways = Counter(outcome.way for outcome in outcomes)
    print(f"{len(outcomes)} blocks on {len(chosen)} pages")
    for way, count in ways.most_common():
        print(f"{count:4} {way}")
    return int(bool(problems or ways["failed"] or (ways["skipped"] and os.environ.get("CI"))))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
