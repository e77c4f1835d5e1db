"""A few modelling operations and a GLB writer, on the standard library alone.

Coordinates are metres, with X forward, Y right and Z up, as in a scene file.
"""

import json
import math
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Vertex = tuple[Vec3, Vec3, Vec2]  # position, normal, UV


@dataclass(frozen=True)
class Material:
    name: str
    srgb: str = "ffffff"
    roughness: float = 0.9
    glows: bool = False
    png: bytes = b""


def minus(a: Vec3, b: Vec3) -> Vec3:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def cross(a: Vec3, b: Vec3) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(v: Vec3) -> Vec3:
    size = math.hypot(*v)
    return (v[0] / size, v[1] / size, v[2] / size)


def circle(radius: float, sides: int, centre: Vec2 = (0, 0)) -> list[Vec2]:
    angles = [math.tau * n / sides for n in range(sides)]
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


@dataclass
class Mesh:
    triangles: dict[Material, list[Vertex]] = field(default_factory=dict)
    has_normals: bool = True  # Without them, a reader shades each triangle flat.

    def polygon(self, material: Material, corners: Sequence[Vertex]) -> None:
        """A convex polygon, which faces the way its normals point."""
        for n in range(1, len(corners) - 1):
            a, b, c = corners[0], corners[n], corners[n + 1]
            facing = sum(x * y for x, y in zip(cross(minus(b[0], a[0]), minus(c[0], a[0])), a[1], strict=True))
            if abs(facing) > 1e-12:
                self.triangles.setdefault(material, []).extend((a, b, c) if facing > 0 else (a, c, b))

    def solid(self, material: Material, rings: Sequence[Sequence[Vec3]]) -> None:
        """A flat-shaded, capped skin over convex rings with equal numbers of corners."""

        def face(corners: Sequence[Vec3], inside: Sequence[Vec3]) -> None:
            third = len(corners) // 2
            normal = cross(minus(corners[third], corners[0]), minus(corners[-1], corners[1]))
            if math.hypot(*normal) > 1e-12:
                x, y, z = (sum(axis) / len(inside) for axis in zip(*inside, strict=True))
                outward = sum(a * b for a, b in zip(normal, minus(corners[0], (x, y, z)), strict=True)) > 0
                normal = unit(normal if outward else minus((0, 0, 0), normal))
                self.polygon(material, [(corner, normal, (0, 0)) for corner in corners])

        for lower, upper in zip(rings, rings[1:], strict=False):
            for n in range(len(lower)):
                face([lower[n - 1], lower[n], upper[n], upper[n - 1]], [*lower, *upper])
        face(rings[0], rings[1])
        face(rings[-1], rings[-2])

    def box(self, material: Material, xs: Vec2, ys: Vec2, zs: Vec2) -> None:
        outline = [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])]
        self.solid(material, [[(x, y, z) for x, y in outline] for z in zs])

    def prism(self, material: Material, xs: Vec2, outline: Sequence[Vec2]) -> None:
        """A convex outline in Y and Z, drawn out along X."""
        self.solid(material, [[(x, y, z) for y, z in outline] for x in xs])

    def lathe(self, material: Material, radii_at_heights: Sequence[Vec2], sides: int, centre: Vec2 = (0, 0)) -> None:
        self.solid(material, [[(x, y, z) for x, y in circle(r, sides, centre)] for r, z in radii_at_heights])

    def strip(self, material: Material, length: float, profile: Sequence[Vec2]) -> None:
        """An open profile in Y and Z, drawn out along X. It faces up where it runs to the right; U runs across."""
        for n, ((y0, z0), (y1, z1)) in enumerate(zip(profile, profile[1:], strict=False)):
            normal, u0, u1 = unit((0, z0 - z1, y1 - y0)), n / (len(profile) - 1), (n + 1) / (len(profile) - 1)
            corners = [(0, y0, z0, u0), (0, y1, z1, u1), (1, y1, z1, u1), (1, y0, z0, u0)]
            self.polygon(material, [(((v - 0.5) * length, y, z), normal, (u, v)) for v, y, z, u in corners])

    def tube(self, material: Material, xs: Vec2, centre: Vec2, radius: float, sides: int = 12) -> None:
        """Smooth and open, with only its two end loops: slicing adds what a bend needs."""
        around = circle(1, sides)

        def vertex(x: float, side: int) -> Vertex:
            y, z = around[side]
            return ((x, centre[0] + radius * y, centre[1] + radius * z), (0, y, z), (0, 0))

        for n in range(sides):
            self.polygon(material, [vertex(xs[0], n - 1), vertex(xs[0], n), vertex(xs[1], n), vertex(xs[1], n - 1)])


def png(width: int, height: int, pixel: Callable[[int, int], tuple[int, int, int]]) -> bytes:
    rows = [b"\0" + bytes(part for x in range(width) for part in pixel(x, y)) for y in range(height)]
    return png_file(width, depth=8, color_type=2, rows=rows)


def png_file(width: int, depth: int, color_type: int, rows: Sequence[bytes]) -> bytes:
    """Each row starts with the number of its filter."""

    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), depth, color_type, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"".join(rows), 9)) + chunk(b"IEND", b"")


class GlbWriter:
    def __init__(self) -> None:
        self.lists: dict[str, list[dict[str, Any]]] = {}
        self.binary = b""
        self.materials: dict[Material, int] = {}

    def add(self, kind: str, entry: dict[str, Any]) -> int:
        self.lists.setdefault(kind, []).append(entry)
        return len(self.lists[kind]) - 1

    def view(self, data: bytes, **more: int) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data), **more})
        self.binary += data + bytes(-len(data) % 4)
        return view

    def floats(self, values: Sequence[Sequence[float]]) -> int:
        width = len(values[0])
        data = b"".join(struct.pack(f"<{width}f", *value) for value in values)
        axes = list(zip(*struct.iter_unpack(f"<{width}f", data), strict=True))
        accessor = {"bufferView": self.view(data, target=34962), "componentType": 5126, "type": f"VEC{width}"}
        bounds = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        return self.add("accessors", {**accessor, "count": len(values), **bounds})

    def material(self, material: Material) -> int:
        if material not in self.materials:
            color = [round((byte / 255) ** 2.2, 4) for byte in bytes.fromhex(material.srgb)]
            surface = {"baseColorFactor": [*color, 1], "metallicFactor": 0, "roughnessFactor": material.roughness}
            if material.png:
                image = self.add("images", {"bufferView": self.view(material.png), "mimeType": "image/png"})
                surface["baseColorTexture"] = {"index": self.add("textures", {"source": image})}
            glow = {"emissiveFactor": color} if material.glows else {}
            entry = {"name": material.name, "pbrMetallicRoughness": surface, **glow}
            self.materials[material] = self.add("materials", entry)
        return self.materials[material]

    def primitive(self, material: Material, corners: list[Vertex], has_normals: bool) -> dict[str, Any]:
        places = {vertex: place for place, vertex in enumerate(dict.fromkeys(corners))}
        # glTF has Y up. Swapping two axes mirrors the mesh, so the corners go in reverse.
        attributes = {"POSITION": self.floats([(x, z, y) for (x, y, z), _, _ in places])}
        if has_normals:
            attributes["NORMAL"] = self.floats([(x, z, y) for _, (x, y, z), _ in places])
        if material.png:
            attributes["TEXCOORD_0"] = self.floats([uv for _, _, uv in places])
        view = self.view(struct.pack(f"<{len(corners)}H", *(places[c] for c in reversed(corners))), target=34963)
        indices = {"bufferView": view, "componentType": 5123, "type": "SCALAR", "count": len(corners)}
        return {
            "attributes": attributes,
            "indices": self.add("accessors", indices),
            "material": self.material(material),
        }


def write_glb(path: Path, nodes: dict[str, Mesh]) -> None:
    writer = GlbWriter()
    for name, mesh in nodes.items():
        primitives = [writer.primitive(*part, mesh.has_normals) for part in mesh.triangles.items()]
        writer.add("nodes", {"name": name, "mesh": writer.add("meshes", {"primitives": primitives})})
    writer.add("scenes", {"nodes": list(range(len(nodes)))})
    writer.add("buffers", {"byteLength": len(writer.binary)})
    text = json.dumps({"asset": {"version": "2.0"}, "scene": 0, **writer.lists}, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(writer.binary), b"BIN\0")
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body) + len(writer.binary)) + body + writer.binary)
