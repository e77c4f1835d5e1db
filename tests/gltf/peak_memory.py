#!/usr/bin/env python3
"""Checks that a large build's peak memory stays in proportion to its output: peak_memory.py PATH_TO_SPLINELAY

It prints each job's time too, which is not checked. It needs Linux, where the peak is counted in KiB.
"""

import json
import math
import os
import sys
import tempfile
import time
from pathlib import Path

MESHES = json.dumps(str(Path(__file__).resolve().parents[2] / "examples/meshes/cable.glb"))

# Each has a name, how many metres of winding path, a layer, and the most memory for each byte of output.
# The layout may hold 80 bytes for an instance, which takes 40 in the file.
JOBS = [
    ("10 km of cable", 10_000, 'mesh = "strands", twist = 1000, tolerance = "1mm"', 1.5),
    ("one chunk of cable", 100, 'mesh = "strands", twist = 300, tolerance = "1mm"', 1.5),
    ("a million instances", 137_300, 'mesh = "clamp", mode = "line"', 2.0),
]


def scene(metres: int, layer: str) -> str:
    points = [[1e4 * i, 4e3 * math.sin(0.7 * i), 800 * math.sin(0.31 * i)] for i in range(metres // 100 + 1)]
    meshes = "".join(f'meshes.{name} = {{ file = {MESHES}, node = "{name}" }}\n' for name in ("strands", "clamp"))
    return f"{meshes}[[splines]]\npoints = {points}\nlayers = [{{ {layer} }}]\n"


def measure(command: list[str]) -> tuple[int, float]:
    """Peak resident bytes, and seconds."""
    started = time.monotonic()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return usage.ru_maxrss * 1024, time.monotonic() - started


def main(splinelay: str) -> int:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        path, output = Path(folder, "scene.toml"), Path(folder, "out.glb")
        for name, metres, layer, most in JOBS:
            path.write_text(scene(metres, layer), encoding="utf-8")
            peak, seconds = measure([splinelay, "build", "--quiet", "--threads", "2", str(path), "-o", str(output)])
            size = output.stat().st_size
            failed |= peak > most * size
            print(f"{name}: {size >> 20} MiB written in {seconds:.2f} s, peak {peak >> 20} MiB, {peak / size:.2f}x")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 2 else __doc__)
