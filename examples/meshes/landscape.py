"""The examples' ground: two blocks of hills, a village's hill, a ridge beside a gorge, and a mountain."""

import itertools
import math
import random
import struct
from collections.abc import Callable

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


def heightmap(heights: list[list[float]], step: float) -> bytes:
    """16-bit grey, with 64 levels to a metre. The heights are rounded to `step`, since coarse ones compress well."""
    rows = [b"".join(struct.pack(">H", round(height / step) * round(64 * step)) for height in row) for row in heights]
    # Each row holds its bytes' differences from the row above.
    pairs = itertools.pairwise([bytes(len(rows[0])), *rows])
    filtered = [b"\2" + bytes((b - a) % 256 for a, b in zip(above, row, strict=True)) for above, row in pairs]
    return png_file(len(heights[0]), depth=16, color_type=0, rows=filtered)


def village(x: float, y: float) -> float:
    """A hill, with a ravine beside it."""
    ravine = bump(x - 182 - 9 * math.sin(y / 30), 0, 15)
    hills = 11 * bump(x - 85, y - 55, 85) + 8 * bump(x - 255, y - 20, 70) + 0.7 * noise(x / 28, y / 28)
    return 14 + hills - 11 * ravine


def village_heightmap() -> bytes:
    return heightmap([[village(x, y) for x in range(0, 271, 2)] for y in range(0, 161, 2)], step=1 / 64)


def ridge(x: float, y: float) -> float:
    """A ridge and a gorge that run along Y. Both are gentler toward +Y."""
    strength = 0.3 + 0.7 * bump(0, y - 35, 65)
    crest = 33 * bump(x - 75 - 6 * math.sin(y / 25), 0, 31)
    gorge = 23 * bump(x - 175 - 7 * math.sin(y / 30), 0, 24)
    return 27 + strength * (crest - gorge) + 1.2 * noise(x / 30, y / 30)


def ridge_heightmap() -> bytes:
    """White is 64 m high, which is a sixteenth of what it is in the other heightmaps."""
    return heightmap([[16 * ridge(x, y) for x in range(0, 251, 2)] for y in range(0, 151, 2)], step=1 / 4)


def mountain(x: float, y: float) -> float:
    """It rises toward -Y, with a ridge near its foot."""
    climb = (1280 - y) / 1280
    peaks = (
        190 * bump(x - 520, y - 40, 230) + 250 * bump(x - 1380, y - 20, 260) + 55 * bump((x - 985) * 1.7, y - 1110, 100)
    )
    spurs = 26 * math.sin(x / 88 + y / 420) + 14 * math.sin(x / 47 - y / 260 + 1)
    crags = sum((0.5 - abs(noise(x / size + size, y / size))) * size for size in (130, 60, 27))
    return 30 + 500 * climb + peaks + spurs * min(1, 0.3 + 2 * climb) + crags * (0.04 + 0.3 * climb**4)


class Mountain:
    """Heights on a grid of 5 m, which know nothing of any road."""

    CELL, COLUMNS, ROWS = 5, 385, 257

    def __init__(self) -> None:
        places = [[(column * self.CELL, row * self.CELL) for column in range(self.COLUMNS)] for row in range(self.ROWS)]
        self.heights = [[mountain(x, y) for x, y in row] for row in places]

    def heightmap(self) -> bytes:
        return heightmap(self.heights, step=0.125)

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
