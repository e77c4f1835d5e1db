#!/usr/bin/env python3
"""Holds the memory budget against the real peak, for scenes of many short splines: budget.py PATH_TO_SPLINELAY

Each scene must be refused when the budget is a little less than what it really takes,
and built when it is four times that.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

STYLES = Path(__file__).resolve().parents[2] / "examples/styles"
# A child's peak starts at this script's own, so the smaller of two scenes must already be above that.
SPLINES = 2000
# What the budget leaves uncounted, in KiB.
UNCOUNTED = 4096

KINDS = {
    "bare": "",
    "one layer": "layers = [{ mesh = 'slab' }]",
    "one loft": "lofts = [{ profile = [[0, 0], [9, 0]] }]",
    "four lofts": "lofts = [" + "{ profile = [[0, 0], [9, 0]] }, " * 4 + "]",
    "one row": "actors = [{ class = 'Lamp' }]",
    **{name: f"preset = {json.dumps(str(STYLES / f'{name}.toml'))}" for name in ("street", "railway", "road")},
}


def run(splinelay: str, scene: Path, *flags: str) -> tuple[int, int]:
    """Gives the exit status, and the peak in KiB."""
    words = [splinelay, "build", str(scene), "-o", str(scene.with_suffix(".glb")), "--threads", "1", *flags]
    child = subprocess.Popen(words, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, usage.ru_maxrss


def holds(splinelay: str, name: str, scene: Path) -> bool:
    peaks = []
    for count in (SPLINES // 2, SPLINES):
        splines = (f"[[splines]]\npoints = [[0, {n}e4, 0], [1000, {n}e4, 0]]\n{KINDS[name]}\n" for n in range(count))
        scene.write_text("meshes.slab.box = [200, 50, 20]\n" + "".join(splines), encoding="utf-8")
        status, peak = run(splinelay, scene)
        if status != 0:
            print(f"FAILED {name}: {count} splines gave status {status}")
            return False
        peaks.append(peak)
    taken = 2 * (peaks[1] - peaks[0])
    budgets = (taken - UNCOUNTED, 4 * taken)
    statuses = [run(splinelay, scene, "--memory-budget", f"{budget}KiB")[0] for budget in budgets]
    verdict = "" if statuses == [1, 0] else f"FAILED with statuses {statuses}, "
    print(f"{verdict}{name}: {taken / SPLINES:.0f} KiB for each spline")
    return not verdict


def main(splinelay: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        failures = [name for name in KINDS if not holds(splinelay, name, Path(folder, "a.toml"))]
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 2 else __doc__)
