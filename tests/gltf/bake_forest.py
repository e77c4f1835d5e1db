#!/usr/bin/env python3
"""Bakes a million trees in 4,096 m: whole, in two ranges, and killed halfway. bake_forest.py PATH_TO_SPLINELAY

It fails unless all three give the same bytes, and prints the time and peak memory of the whole bake and of one cell's.
It needs Linux.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peak_memory import measure

TREES = json.dumps(str(Path(__file__).resolve().parents[2] / "examples/meshes/trees.glb"))
ROWS = 1000
STEP = 409_600 / ROWS
CELLS = 64 * 64


def scene() -> str:
    layer = (
        f'{{ mode = "line", far = true, step = {STEP}, pieces = [{{ mesh = "pine" }}, {{ mesh = "oak" }}], '
        "random = { scale = { uniform = [0.8, 1.3] }, offset = { y = [-150, 150] }, rotation = { yaw = [0, 360] } } }"
    )
    meshes = "".join(f'meshes.{name} = {{ file = {TREES}, node = "{name}" }}\n' for name in ("pine", "oak"))
    rows = ([[STEP / 2, (row + 0.5) * STEP, 0], [409_599, (row + 0.5) * STEP, 0]] for row in range(ROWS))
    return meshes + "".join(
        f"[[splines]]\nseed = {row}\npoints = {points}\nlayers = [{layer}]\n" for row, points in enumerate(rows)
    )


def digests(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest() for path in files}


def main(splinelay: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        path, whole, split, killed = (Path(scratch, name) for name in ("forest.toml", "whole", "split", "killed"))
        path.write_text(scene(), encoding="utf-8")
        bake = [splinelay, "bake", str(path), "--quiet", "--threads", "2", "--out"]
        peak, seconds = measure([*bake, str(whole)])
        trees = sum(cell["far_instances"] for cell in json.loads((whole / "manifest.json").read_bytes())["cells"])
        size = sum(file.stat().st_size for file in whole.rglob("*.*"))
        print(f"{trees} trees: {size >> 20} MiB written in {seconds:.1f} s, peak {peak >> 20} MiB")
        peak, seconds = measure([*bake, str(split), "--from", "30,30", "--to", "30,30"])
        print(f"one cell: {seconds:.1f} s, peak {peak >> 20} MiB")
        print(f"up to date: {measure([*bake, str(whole)])[1]:.1f} s")

        subprocess.run([*bake, str(split), "--from", "20,0"], check=True)
        subprocess.run([*bake, str(split), "--to", "19,63"], check=True)
        with subprocess.Popen([*bake, str(killed)]) as process:
            while process.poll() is None and len(list(killed.glob("stamps/*.stamp"))) < CELLS // 2:
                time.sleep(0.1)
            process.kill()
        print(f"killed after {len(list(killed.glob('stamps/*.stamp')))} of {CELLS} cells")
        subprocess.run([*bake, str(killed)], check=True)
        is_same = digests(whole) == digests(split) == digests(killed)
        print("the same bytes" if is_same else "the bytes differ")
        return int(not is_same)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 2 else __doc__)
