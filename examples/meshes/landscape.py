"""The examples' ground: two blocks of hills, and a mountain that is cut to fit its road."""

import itertools
import math
import random
import struct
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from modelling import Mesh, Vec3, png, png_file
from palette import GRASS, SOIL


def bump(x: float, y: float, width: float) -> float:
    return math.exp(-(x * x + y * y) / (width * width))


def noise(x: float, y: float) -> float:
    """Smooth, from -1 to 1, with one hump or hollow to a unit."""

    def corner(column: int, row: int) -> float:
        return math.sin(column * 127.1 + row * 311.7) * 43758.5453 % 2 - 1

    column, row = math.floor(x), math.floor(y)
    across, down = (share * share * (3 - 2 * share) for share in (x - column, y - row))
    near, far = (corner(column, r) * (1 - across) + corner(column + 1, r) * across for r in (row, row + 1))
    return near * (1 - down) + far * down


def block(length: float, width: float, cell: float, height: Callable[[float, float], float]) -> Mesh:
    """A faceted piece of land around the origin, with sides of soil."""
    columns, rows, rough = round(length / cell), round(width / cell), random.Random(1)
    grid: dict[tuple[int, int], Vec3] = {}
    for column, row in itertools.product(range(columns + 1), range(rows + 1)):
        x = (column + rough.uniform(-0.25, 0.25) * (0 < column < columns)) * cell - length / 2
        y = (row + rough.uniform(-0.25, 0.25) * (0 < row < rows)) * cell - width / 2
        grid[column, row] = (x, y, height(x, y) + rough.uniform(-0.025, 0.025) * cell)
    mesh = Mesh(has_normals=False)
    for column, row in itertools.product(range(columns), range(rows)):
        corners = [grid[column + across, row + down] for across, down in ((0, 0), (1, 0), (1, 1), (0, 1))]
        mesh.polygon(GRASS, [(corner, (0, 0, 1), (0, 0)) for corner in corners])
    sides: list[tuple[Vec3, list[Vec3]]] = [
        ((0, -1, 0), [grid[column, 0] for column in range(columns + 1)]),
        ((0, 1, 0), [grid[column, rows] for column in range(columns + 1)]),
        ((-1, 0, 0), [grid[0, row] for row in range(rows + 1)]),
        ((1, 0, 0), [grid[columns, row] for row in range(rows + 1)]),
    ]
    floor = min(z for _, _, z in grid.values()) - width / 25
    for normal, edge in sides:
        for a, b in itertools.pairwise(edge):
            mesh.polygon(SOIL, [(corner, normal, (0, 0)) for corner in (a, b, (*b[:2], floor), (*a[:2], floor))])
    return mesh


def pasture() -> Mesh:
    return block(60, 40, 2, lambda x, y: 2 - 0.11 * y + 3.5 * bump(x - 12, y + 10, 15) - bump(x + 10, y - 3, 9))


def hills() -> Mesh:
    humps = [(-42, -22, 13, 21), (18, -26, 10, 19), (4, 24, 5, 15), (52, 8, 7, 17), (-22, 8, -3, 14)]
    return block(132, 78, 3, lambda x, y: sum(rise * bump(x - cx, y - cy, wide) for cx, cy, rise, wide in humps))


def metres(lengths: list[Any]) -> Vec3:
    x, y, z = (float(str(length).removesuffix("m")) for length in lengths)
    return (x, y, z)


def bare_mountain(x: float, y: float) -> float:
    """It rises toward -Y."""
    climb = (1280 - y) / 1280
    peaks = 190 * bump(x - 520, y - 40, 230) + 250 * bump(x - 1380, y - 20, 260)
    spurs = 26 * math.sin(x / 88 + y / 420) + 14 * math.sin(x / 47 - y / 260 + 1)
    crags = sum((0.5 - abs(noise(x / size + size, y / size))) * size for size in (130, 60, 27))
    return 30 + 500 * climb + peaks + spurs * min(1, 0.3 + 2 * climb) + crags * (0.04 + 0.3 * climb**4)


class Mountain:
    """Heights on a grid of 5 m, with a bench for the scene's road, a ridge over its tunnel and holes for the mouths."""

    CELL, COLUMNS, ROWS = 5, 385, 257
    STEP = 0.125  # Between heights, in metres. Coarse steps compress well.
    TOP = 1023.984375  # The scene's `height_range`, at which a metre is 64 grey levels.

    def __init__(self, scene: Path) -> None:
        spline = tomllib.loads(scene.read_text())["splines"][0]
        points = [point if isinstance(point, dict) else {"position": point} for point in spline["points"]]
        tunnel = spline["zones"]["tunnel"][0]
        ids = [point.get("id") for point in points]
        first, last = (ids.index(tunnel[end]["point"]) for end in ("from", "to"))
        self.mouths = sorted(metres(points[n]["position"]) for n in (first, last))
        self.holes = {(x + inward, y) for (x, y, _), inward in zip(self.mouths, (self.CELL, -self.CELL), strict=True)}

        # For each sample near the road: how far the road is, how high, and whether that is in the tunnel.
        self.road: dict[tuple[int, int], tuple[float, float, bool]] = {}
        for span, (x, y, z) in self.centre_line(points):
            around = (range(round(at / self.CELL) - 12, round(at / self.CELL) + 13) for at in (x, y))
            for column, row in itertools.product(*around):
                found = (math.hypot(column * self.CELL - x, row * self.CELL - y), z, first <= span < last)
                self.road[column, row] = min(found, self.road.get((column, row), found))
        self.heights = [[self.height(column, row) for column in range(self.COLUMNS)] for row in range(self.ROWS)]

    @staticmethod
    def centre_line(points: list[dict[str, Any]]) -> Iterator[tuple[int, Vec3]]:
        """Places about 3 m apart on the Hermite curve that Splinelay fits, each with its span."""
        places = [metres(point["position"]) for point in points]

        def tangent(n: int) -> list[float]:
            before, after = max(n - 1, 0), min(n + 1, len(places) - 1)
            automatic = [(b - a) / (after - before) for a, b in zip(places[before], places[after], strict=True)]
            return list(metres(points[n]["leave"])) if "leave" in points[n] else automatic

        for span, (start, end) in enumerate(itertools.pairwise(places)):
            controls, count = (start, tangent(span), end, tangent(span + 1)), round(math.dist(start, end) / 3)
            for t in (n / count for n in range(count + 1)):
                weights = ((1 + 2 * t) * (1 - t) ** 2, t * (1 - t) ** 2, t * t * (3 - 2 * t), t * t * (t - 1))
                x, y, z = (sum(w * c[axis] for w, c in zip(weights, controls, strict=True)) for axis in range(3))
                yield span, (x, y, z)

    def height(self, column: int, row: int) -> float:
        x, y = column * self.CELL, row * self.CELL
        (west, west_y, _), (east, east_y, _) = self.mouths
        ridge = 55 * bump((x - (west + east) / 2) * 1.7, y - (west_y + east_y) / 2 + 15, 100)
        natural = bare_mountain(x, y) + ridge
        away, road, is_tunnel = self.road.get((column, row), (math.inf, 0, False))
        if away >= 60:
            return natural
        if is_tunnel and west < x < east:
            inside = min(x - west, east - x)
            cover = min(10, inside) - 0.9 * max(0, away - 6)
            least, most = road + cover, road + min(10, inside) + 0.9 * max(0, inside - 10) + 0.8 * max(0, away - 10)
        else:
            least, most = road - 0.7 - 0.6 * max(0, away - 7), road - 0.7 + 0.8 * max(0, away - 11)
        fade = min(1, (60 - away) / 25)
        return natural + (min(max(natural, least), most) - natural) * fade

    def heightmap(self) -> bytes:
        """16-bit grey with alpha. Each row holds its bytes' differences from the row above."""

        def pixel(column: int, row: int) -> bytes:
            grey = round(self.heights[row][column] / self.STEP) * round(self.STEP * 65535 / self.TOP)
            return struct.pack(">HH", grey, 0 if (column * self.CELL, row * self.CELL) in self.holes else 65535)

        rows = [b"".join(pixel(column, row) for column in range(self.COLUMNS)) for row in range(self.ROWS)]
        pairs = itertools.pairwise([bytes(len(rows[0])), *rows])
        filtered = [b"\2" + bytes((b - a) % 256 for a, b in zip(above, row, strict=True)) for above, row in pairs]
        return png_file(self.COLUMNS, depth=16, color_type=4, rows=filtered)

    def colors(self) -> bytes:
        """One pixel for each cell: meadow, then rock where it is steep or high, and snow."""

        def pixel(column: int, row: int) -> tuple[int, int, int]:
            here, right, below = self.heights[row][column], self.heights[row][column + 1], self.heights[row + 1][column]
            slope = math.hypot(right - here, below - here) / self.CELL
            altitude = here + 35 * noise(column / 9, row / 9) + 14 * noise(column / 2.5, row / 2.5)
            if altitude - 60 * slope > 545:
                return (240, 243, 247)
            rock = round(4 * min(1, max(0, (slope - 0.72) * 4, (altitude - 440) / 70))) / 4
            dry = round(4 * min(1, max(0, (altitude - 150) / 300))) / 4
            meadow = (104 + 42 * dry, 156 + 4 * dry, 70 + 16 * dry)
            red, green, blue = (round(a + (b - a) * rock) for a, b in zip(meadow, (139, 134, 126), strict=True))
            return (red, green, blue)

        return png(self.COLUMNS - 1, self.ROWS - 1, pixel)
