"""The railway's meshes. The top of the ballast is at Z = 0."""

from modelling import Material, Mesh, circle
from palette import GLASS, IRON, STEEL, WHITE, WOOD

RED = Material("red", "c8372d", roughness=0.45)
RAIL_TOP = 0.3


def rail() -> Mesh:
    mesh = Mesh()
    rust = Material("rust", "6b4632")
    mesh.prism(rust, (-2, 2), [(-0.08, 0.12), (-0.02, 0.17), (0.02, 0.17), (0.08, 0.12)])
    mesh.box(rust, (-2, 2), (-0.02, 0.02), (0.17, 0.25))
    mesh.box(STEEL, (-2, 2), (-0.045, 0.045), (0.25, RAIL_TOP))
    return mesh


def sleeper() -> Mesh:
    mesh = Mesh()
    mesh.box(WOOD, (-0.13, 0.13), (-1.3, 1.3), (-0.05, 0.12))
    return mesh


def mast() -> Mesh:
    """Its arm reaches 3 m toward +Y, with one wire's socket at Z = 7.3 and another's at 5.7. A third is on top."""
    mesh = Mesh()
    paint = Material("mast", "55706a", roughness=0.6)
    mesh.box(Material("concrete", "b4b1a8"), (-0.35, 0.35), (-0.35, 0.35), (-0.7, 0.1))
    mesh.lathe(paint, [(0.17, 0.1), (0.11, 8.2)], 8)
    for (y0, z0), (y1, z1) in (((0, 7.7), (3, 7.3)), ((0, 5.6), (3, 7.3)), ((0.6, 5.95), (3, 5.75))):
        mesh.solid(paint, [[(x, y, z + up) for x, up in circle(0.05, 6)] for y, z in ((y0, z0), (y1, z1))])
    for y, z in ((0, 8.2), (3, 7.05), (3, 5.68)):
        mesh.lathe(WHITE, [(0.06, z), (0.12, z + 0.1), (0.12, z + 0.2), (0.05, z + 0.3)], 6, (0, y))
    return mesh


def wire() -> Mesh:
    mesh = Mesh()
    mesh.tube(IRON, (-0.5, 0.5), (0, 0), 0.03, sides=5)
    return mesh


def buffer_stop() -> Mesh:
    """It faces -X."""
    mesh = Mesh()
    for y in (-0.75, 0.75):
        mesh.solid(
            IRON, [[(x, y + side, z) for x, z in ((-1.6, 0.1), (-1.6, 1.4), (0, 0.1))] for side in (-0.08, 0.08)]
        )
    mesh.box(RED, (-1.85, -1.6), (-1.3, 1.3), (1, 1.45))
    return mesh


def chassis(half: float) -> Mesh:
    mesh = Mesh()
    mesh.box(IRON, (0.4 - half, half - 0.4), (-1.3, 1.3), (1, 1.3))
    mesh.box(IRON, (-half, half), (-0.15, 0.15), (1.02, 1.2))
    for x in (1.5 - half, 2.8 - half, half - 2.8, half - 1.5):
        for y in (-0.75, 0.75):
            wheel = circle(0.45, 10, (x, RAIL_TOP + 0.45))
            mesh.solid(IRON, [[(along, y + side, z) for along, z in wheel] for side in (-0.07, 0.07)])
    return mesh


def locomotive() -> Mesh:
    mesh = chassis(5.5)

    def band(material: Material, *levels: tuple[float, float, float]) -> None:
        mesh.solid(material, [[(-x, -y, z), (x, -y, z), (x, y, z), (-x, y, z)] for x, y, z in levels])

    band(RED, (5.1, 1.4, 1.3), (5.2, 1.4, 2.3))
    band(WHITE, (5.2, 1.4, 2.3), (5.15, 1.4, 2.55))
    band(GLASS, (5.15, 1.4, 2.55), (4.85, 1.35, 3.3))
    band(RED, (4.85, 1.35, 3.3), (4.7, 1.3, 3.65), (4.2, 0.8, 4))
    mesh.box(RED, (-3.4, 3.4), (-1.41, 1.41), (2.55, 3.32))
    for (x0, z0), (x1, z1) in (((1, 4), (2.3, 4.8)), ((2.3, 4.8), (1.2, 5.6))):
        mesh.solid(IRON, [[(x + along, y, z) for along, y in circle(0.06, 4)] for x, z in ((x0, z0), (x1, z1))])
    mesh.box(IRON, (1.05, 1.35), (-0.8, 0.8), (5.6, 5.67))
    return mesh


def van() -> Mesh:
    mesh = chassis(4.5)
    mesh.box(Material("van", "3c6e9c", roughness=0.6), (-4.1, 4.1), (-1.35, 1.35), (1.3, 3.4))
    mesh.prism(STEEL, (-4.2, 4.2), [(-1.45, 3.4), (-0.8, 3.8), (0.8, 3.8), (1.45, 3.4)])
    mesh.box(WHITE, (-1, 1), (-1.39, 1.39), (1.4, 3.25))
    return mesh


def tanker() -> Mesh:
    mesh = chassis(4.5)
    paint = Material("tank", "e2b23a", roughness=0.45)
    loops = [(-4.1, 0.7), (-3.7, 1.2), (3.7, 1.2), (4.1, 0.7)]
    mesh.solid(paint, [[(x, y, z) for y, z in circle(radius, 12, (0, 2.45))] for x, radius in loops])
    mesh.lathe(IRON, [(0.45, 3.5), (0.45, 3.9)], 8)
    return mesh


def meshes() -> dict[str, Mesh]:
    shapes = {make.__name__: make() for make in (rail, sleeper, mast, wire, buffer_stop, locomotive, van, tanker)}
    for name, mesh in shapes.items():
        mesh.has_normals = name == "wire"
    return shapes
