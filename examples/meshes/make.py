#!/usr/bin/env python3
"""Writes the examples' meshes, textures and heightmap beside this script. A GLB has one node for each mesh."""

import math
import random
from pathlib import Path

import country
import landscape
import railway
from modelling import Material, Mesh, Vec2, circle, png, write_glb
from palette import GLASS, GRASS, IRON, LEAVES, NEEDLES, SOIL, STEEL, STONE, WHITE, WOOD


def asphalt() -> Material:
    grain = random.Random(1)

    def pixel(x: int, y: int) -> tuple[int, int, int]:
        shade = 3 * grain.randrange(3)
        is_paint = 7 <= min(x, 255 - x) < 12 or (126 <= x < 130 and 32 <= y < 96)
        tracks = round(3 * math.cos(math.tau * x / 64))
        grey = 226 + shade if is_paint else 70 + shade + tracks
        return (grey, grey + 2, grey + (0 if is_paint else 7))

    return Material("asphalt", png=png(256, 128, pixel))


def island(length: float, width: float) -> Mesh:
    """A slab of lawn with round corners, its top at Z = 0."""
    radius = 9.0
    outline: list[Vec2] = []
    for n, (x, y) in enumerate(circle(radius, 32)):
        side_x, side_y = (-1 if 8 <= n < 24 else 1), (1 if n < 16 else -1)
        outline.append((x + side_x * (length / 2 - radius), y + side_y * (width / 2 - radius)))
    mesh = Mesh()
    mesh.solid(GRASS, [[(x, y, z) for x, y in outline] for z in (-0.6, 0)])
    mesh.solid(SOIL, [[(x * inset, y * inset, z) for x, y in outline] for z, inset in ((-3.5, 0.975), (-0.6, 0.995))])
    return mesh


def road() -> Mesh:
    mesh = Mesh()
    mesh.strip(asphalt(), 6, [(-3.75, 0.04), (0, 0.09), (3.75, 0.04)])
    return mesh


def zebra() -> Mesh:
    """Its stripes lie on the crown of `road`."""
    mesh = Mesh()
    for middle in (-2.5, -1.5, -0.5, 0.5, 1.5, 2.5):
        mesh.strip(WHITE, 2.5, [(side, 0.105 - abs(side) / 75) for side in (middle - 0.25, middle + 0.25)])
    return mesh


def kerb() -> Mesh:
    """A kerbstone on the left, and a paving slab beside it."""
    mesh = Mesh()
    mesh.box(Material("joint", "77746d"), (-0.75, 0.75), (0.02, 1.88), (0, 0.15))
    mesh.prism(STONE, (-0.735, 0.735), [(0, 0), (0, 0.14), (0.05, 0.19), (0.28, 0.19), (0.28, 0)])
    mesh.box(Material("paving", "b3aa9b"), (-0.73, 0.73), (0.31, 1.9), (0, 0.18))
    return mesh


def rail() -> Mesh:
    """A corrugated beam."""
    mesh = Mesh()
    wave = [(0.0, 0.5), (0.08, 0.55), (0.08, 0.61), (0.0, 0.68), (0.08, 0.75), (0.08, 0.81), (0.0, 0.86)]
    for (y0, z0), (y1, z1) in zip(wave, wave[1:], strict=False):
        mesh.prism(STEEL, (-1, 1), [(y0, z0), (y1, z1), (y1 - 0.015, z1), (y0 - 0.015, z0)])
    return mesh


def post() -> Mesh:
    mesh = Mesh()
    mesh.box(STEEL, (-0.06, 0.06), (-0.16, -0.01), (0, 0.9))
    mesh.box(Material("reflector", "ff8a1e", roughness=0.4), (-0.065, 0.065), (-0.165, -0.005), (0.9, 0.98))
    return mesh


def lamp() -> Mesh:
    """Its arm reaches toward +Y."""
    mesh = Mesh()
    mesh.lathe(IRON, [(0.2, 0), (0.2, 0.7), (0.11, 0.9), (0.07, 6.2)], 8)
    arm = [(0.0, 6.1), (0.25, 6.7), (0.8, 7.05), (1.7, 7.15)]
    mesh.solid(IRON, [[(x, y - 0.4 * up, z + up) for x, up in circle(0.07, 6)] for y, z in arm])
    mesh.prism(IRON, (-0.22, 0.22), [(1.5, 7.05), (1.6, 7.25), (2.4, 7.22), (2.55, 7.05)])
    mesh.box(Material("lamplight", "fff0c0", glows=True), (-0.18, 0.18), (1.6, 2.45), (6.97, 7.05))
    return mesh


def oak(sides: int) -> Mesh:
    mesh = Mesh()
    mesh.lathe(WOOD, [(0.32, 0), (0.2, 0.6), (0.17, 2.6)], sides)
    for x, y, z, radius in ((0, 0, 4.0, 2.0), (1.2, 0.6, 3.1, 1.35), (-1.0, -0.8, 3.2, 1.4)):
        rings = sides // 2 + 1
        angles = [math.pi * (n + 0.4) / (rings + 0.8) for n in range(rings + 1)]
        mesh.lathe(LEAVES, [(radius * math.sin(a), z - radius * math.cos(a)) for a in angles], sides, (x, y))
    return mesh


def pine(sides: int) -> Mesh:
    mesh = Mesh()
    mesh.lathe(WOOD, [(0.25, 0), (0.17, 1.6)], sides)
    for radius, base in ((1.9, 1.2), (1.5, 2.8), (1.05, 4.3)):
        mesh.lathe(NEEDLES, [(radius, base), (0, base + 2.7)], sides)
    return mesh


def hedge() -> Mesh:
    mesh = Mesh()
    outline = [(-0.45, 0), (-0.5, 0.8), (-0.3, 1.1), (0.3, 1.1), (0.5, 0.8), (0.45, 0)]
    mesh.prism(Material("hedge", "3d7a3a"), (-1, 1), outline)
    return mesh


def fence() -> Mesh:
    mesh = Mesh()
    for z in (0.3, 0.85):
        mesh.box(WHITE, (-0.6, 0.6), (-0.03, 0.03), (z, z + 0.12))
    for x in (-0.4, 0, 0.4):
        picket = [(-0.11, 0), (-0.11, 1.15), (0, 1.35), (0.11, 1.15), (0.11, 0)]
        mesh.solid(WHITE, [[(x + along, y, z) for along, z in picket] for y in (0.03, 0.07)])
    return mesh


def driveway() -> Mesh:
    mesh = Mesh()
    mesh.box(Material("gravel", "cdb894"), (-1, 1), (-2.2, 2.2), (0, 0.03))
    return mesh


def house() -> Mesh:
    """Its door faces -X."""
    mesh = Mesh()
    roof = Material("tiles", "b5533c", roughness=0.7)
    mesh.prism(WHITE, (-4.5, 4.5), [(-4.5, 0), (-4.5, 3.6), (0, 6.6), (4.5, 3.6), (4.5, 0)])
    for side in (-1, 1):
        mesh.prism(roof, (-5, 5), [(0, 6.6), (0, 6.9), (5.2 * side, 3.43), (5.2 * side, 3.13)])
        for x in (-3.2, -0.7, 1.8):
            mesh.box(GLASS, (x, x + 1.4), (4.45 * side, 4.55 * side), (1.1, 2.5))
    mesh.box(STONE, (1.5, 2.5), (1.6, 2.6), (4.5, 7.3))
    mesh.box(WOOD, (-4.58, -4.4), (-1.9, 1.9), (0, 2.5))
    mesh.box(GLASS, (-4.55, -4.4), (-0.7, 0.7), (3.6, 4.9))
    return mesh


def strands() -> Mesh:
    mesh = Mesh()
    colors = {"red": "d8402f", "cream": "f0e6d2", "blue": "2667b5", "amber": "f2a81d"}
    for (name, srgb), centre in zip(colors.items(), circle(0.085, 4), strict=True):
        mesh.tube(Material(name, srgb, roughness=0.38), (-0.25, 0.25), centre, 0.058, sides=16)
    return mesh


def clamp() -> Mesh:
    mesh = Mesh()
    loops = [(-0.07, 0.145), (-0.055, 0.165), (0.055, 0.165), (0.07, 0.145)]
    mesh.solid(STEEL, [[(x, y, z) for y, z in circle(radius, 32)] for x, radius in loops])
    return mesh


def track() -> Mesh:
    mesh = Mesh()
    for y in (-0.7, 0.7):
        mesh.tube(Material("rails", "f5c542", roughness=0.4), (-1, 1), (y, 0), 0.13, sides=8)
    mesh.tube(Material("spine", "d6362b", roughness=0.45), (-1, 1), (0, -0.6), 0.3, sides=10)
    return mesh


def tie() -> Mesh:
    mesh = Mesh()
    outline = [(-0.7, -0.02), (0.7, -0.02), (0.7, -0.16), (0, -0.7), (-0.7, -0.16)]
    mesh.prism(Material("spine", "d6362b", roughness=0.45), (-0.07, 0.07), outline)
    return mesh


def column() -> Mesh:
    """It hangs one metre down from its origin, to be stretched to the ground."""
    mesh = Mesh()
    mesh.lathe(WHITE, [(0.36, -1), (0.2, 0)], 10)
    return mesh


def car() -> Mesh:
    mesh = Mesh()
    loops = [(-1.2, 0.8, 1.0), (0.5, 0.8, 0.85), (1.05, 0.65, 0.65), (1.2, 0.45, 0.4)]
    rings = [[(x, -y, 0.15), (x, y, 0.15), (x, y, top), (x, -y, top)] for x, y, top in loops]
    mesh.solid(Material("paint", "1f6fd0", roughness=0.35), rings)
    for x in (-1.05, -0.1):
        for y in (-0.65, 0.1):
            mesh.box(IRON, (x, x + 0.22), (y, y + 0.55), (0.8, 1.55))
    return mesh


def main() -> None:
    here = Path(__file__).parent
    write_glb(here / "trees.glb", {"oak": oak(9), "oak_LOD1": oak(4), "pine": pine(9), "pine_LOD1": pine(4)})
    street = {make.__name__: make() for make in (road, kerb, rail, post, lamp, hedge, fence, driveway, house, zebra)}

    write_glb(here / "road.glb", {**street, "island": island(96, 60)})
    write_glb(here / "cable.glb", {"strands": strands(), "clamp": clamp()})
    ride = {make.__name__: make() for make in (track, tie, column, car)}
    write_glb(here / "coaster.glb", {**ride, "island": island(122, 58)})
    write_glb(here / "railway.glb", {**railway.meshes(), "island": island(124, 44)})
    write_glb(here / "country.glb", country.meshes())
    write_glb(here / "hills.glb", {"pasture": landscape.pasture(), "hills": landscape.hills()})
    (here / "asphalt.png").write_bytes(asphalt().png)
    (here / "village.png").write_bytes(landscape.village_heightmap())
    (here / "ridge.png").write_bytes(landscape.ridge_heightmap())
    mountain = landscape.Mountain()
    (here / "mountain.png").write_bytes(mountain.heightmap())
    (here / "mountain_colors.png").write_bytes(mountain.colors())


if __name__ == "__main__":
    main()
