"""Each limit that the docs state, as a way to make files of any size."""

import json
import struct
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

# By name. A number is the size of a file of zeros, which takes no room on disk.
Files = Mapping[str, str | bytes | int]


@dataclass
class Limit:
    name: str
    most: int
    make: Callable[[int], Files]
    # Part of the message for one more than the most.
    refusal: str
    command: str = "layout a.toml"
    # False where the most takes gigabytes or seconds.
    tries_most: bool = True
    step: int = 1


MIB = 1 << 20
SLAB = "meshes.slab.box = [200, 50, 20]\n"
POINTS = "points = [[0, 0, 0], [900, 0, 0]]\n"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
FACE = "f 1 2 3\n"


def each(template: str, count: int) -> str:
    """Repeats the template, with its number for each `@`."""
    return "".join(template.replace("@", str(n)) for n in range(count)) if "@" in template else template * count


def spline(settings: str, points: str = POINTS) -> Files:
    return {"a.toml": f"{SLAB}[[splines]]\n{points}{settings}"}


def layer(settings: str) -> Files:
    return spline(f"[[splines.layers]]\nmesh = 'slab'\n{settings}")


def loft(settings: str) -> Files:
    return spline(f"[[splines.lofts]]\n{settings}")


def shape(steps: str) -> Files:
    return spline(f"shape = [{steps}]")


def listed(
    name: str, most: int, owner: Callable[[str], Files], template: str, item: str, *, tries_most: bool = True
) -> Limit:
    def make(count: int) -> Files:
        return owner(template.replace("*", each(item + ",", count)))

    return Limit(name, most, make, f"at most {most}", tries_most=tries_most)


def obj(text: str) -> Files:
    return {"a.toml": "meshes.a.file = 'a.obj'", "a.obj": text}


def gltf(vertices: int = 3, copies: int = 1, **root: object) -> Files:
    """Accessors without a buffer are zeros."""
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}
    whole = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "extensions": instancing}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": count} for count in (vertices, copies)],
    }
    return {"a.toml": "meshes.a.file = 'a.gltf'", "a.gltf": json.dumps(whole | root)}


def nested_json(depth: int) -> Files:
    files = gltf(asset={"version": "2.0", "extras": "*"})
    return {**files, "a.gltf": str(files["a.gltf"]).replace('"*"', "[" * (depth - 2) + "]" * (depth - 2))}


def heightmap(rows: int) -> Files:
    header = b"IHDR" + struct.pack(">IIBBBBB", 8193, rows, 16, 0, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return {"a.toml": "ground = { heightmap = 'a.png', size = 100, height_range = [0, 1] }", "a.png": png}


def tiff(rows: int) -> Files:
    """It has a header, and none of its samples."""
    tags = {256: 8193, 257: rows, 258: 16, 262: 1, 273: 8, 278: rows, 279: 2}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    scene = "ground = { heightmap = 'a.tif', size = 100, height_range = [0, 1] }"
    return {"a.toml": scene, "a.tif": b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)}


def fbx_chain(depth: int) -> Files:
    mesh = 'Geometry: 9999, "Geometry::", "Mesh" {\nVertices: 0,0,0,1,0,0,0,1,0\nPolygonVertexIndex: 0,1,-3\n}\n'
    models = "".join(f'Model: {n + 1}, "Model::a", "Mesh" {{\n}}\n' for n in range(depth))
    links = "".join(f'C: "OO",{n + 1},{n}\n' for n in range(depth)) + 'C: "OO",9999,1\n'
    text = f"; FBX 7.4.0 project file\nObjects: {{\n{mesh}{models}}}\nConnections: {{\n{links}}}\n"
    return {"a.toml": "meshes.a.file = 'a.fbx'", "a.fbx": text}


def meshopt(size: int) -> Files:
    packed = {"buffer": 0, "byteLength": 0, "byteStride": 4, "count": size // 4, "mode": "ATTRIBUTES"}
    return gltf(
        accessors=[{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        nodes=[{"mesh": 0}],
        bufferViews=[{"buffer": 0, "byteLength": size, "extensions": {"EXT_meshopt_compression": packed}}],
        buffers=[{"byteLength": size, "extensions": {"EXT_meshopt_compression": {"fallback": True}}}],
    )


def presets(count: int) -> Files:
    links = {f"{n}.toml": f"preset = '{n + 1}.toml'" for n in range(count - 1)}
    return {**spline("preset = '0.toml'"), **links, f"{count - 1}.toml": "priority = 1"}


def includes(depth: int) -> Files:
    return {
        "a.blk": "include 1.blk",
        **{f"{n}.blk": f"include {n + 1}.blk" for n in range(1, depth)},
        f"{depth}.blk": "a:i=1",
    }


def patches(count: int, columns: int = 3, rows: int = 3, subdivisions: int = 1) -> Files:
    points = "".join("(" + each(f"({column} @ 0 0 0)", rows) + ")" for column in range(columns))
    patch = f"{{ patchDef3 {{ moss ( {columns} {rows} {subdivisions} {subdivisions} 0 0 0 ) ({points}) }} }}\n"
    return {"a.map": "{" + patch * count + "}"}


def heap(count: int) -> Files:
    """Long strips along one line, each a little longer than the last."""
    points = "".join("(" + "".join(f"(@{x} {y} 0 0 0)" for y in range(3)) + ")" for x in ("e-1", "e1", "e2"))
    return {"a.map": "{" + each(f"{{ patchDef3 {{ moss ( 3 3 1 1 0 0 0 ) ({points}) }} }}\n", count) + "}"}


def pasted(inside: str = "", after: str = "") -> Files:
    curves = "SplineCurves=(Position=(Points=((),(InVal=1,OutVal=(X=300,Y=0,Z=0)))))"
    return {"a.txt": f"Begin Object Name=Path\n{curves}\n{inside}\nEnd Object\n{after}"}


def parents(count: int) -> Files:
    links = "".join(f"Begin Object Name=P{n}\nAttachParent=P{n + 1}\nEnd Object\n" for n in range(count - 1))
    return pasted("AttachParent=P0", f"{links}Begin Object Name=P{count - 1}\nEnd Object")


def there_and_back(length: int) -> Files:
    ends = "".join(f"{{ position = [{x}, 0, 0], type = 'linear' }}," for x in (0, 10**9, 2 * 10**9 - length))
    return spline("", f"points = [{ends}]")


def size(name: str, most: int, file: str, others: Files, command: str) -> Limit:
    return Limit(name, most, lambda count: {**others, file: count}, "the limit for such a file is", command, False)


SCENE, EXPORT = "layout a.toml", "build a.toml -o a.glb"
BLK, MAP, PASTE = "import a.blk", "layout a.map", "import a.txt"

LAYOUT = [
    Limit("a coordinate", 10**9, lambda n: spline("", f"points = [[{n}, 0, 0], [999999000, 0, 0]]"), "to 1000000000"),
    Limit("an offset", 10**9, lambda n: layer(f"offset = [0, {n}, 0]"), "to 1000000000"),
    Limit("a spline's length", 2 * 10**9, there_and_back, "20000 km"),
    Limit("a scale", 10_000, lambda n: layer(f"scale = {n}"), "to 10000"),
    Limit("an angle", 10**6, lambda n: layer(f"rotation.yaw = {n}"), "to 1000000"),
    Limit("a twist", 10**6, lambda n: layer(f"twist = {n}"), "to 1000000"),
    Limit("points", 10**6, lambda n: spline("", f"points = [{'[0,0,0],' * n}]"), "at most 1000000", tries_most=False),
    listed("layers", 4096, spline, "layers = [*]", "{ mesh = 'slab' }"),
    listed("lofts", 4096, spline, "lofts = [*]", "{ profile = [[0, 0], [1, 0]] }"),
    listed("fills", 4096, spline, "fills = [*]", "{ kind = 'rows' }"),
    listed("actor rows", 4096, spline, "actors = [*]", "{ class = 'lamp' }"),
    listed("a box's slots", 4096, lambda text: {"a.toml": text}, "meshes.a = { box = [1, 1, 1], slots = [*] }", "'s@'"),
    listed("ranges", 10_000, layer, "hidden = [*]", "{ from = @, length = 0.5 }"),
    listed("a channel's keys", 10_000, spline, "channels.a = [*]", "{ at = @, value = 1 }"),
    listed("material ranges", 1024, layer, "material_ranges = [*]", "{ materials = ['m@'], ranges = [{ from = @ }] }"),
    listed("slot materials", 1024, layer, "slot_materials = [*]", "{ slot = 'default', ranges = [{ from = @ }] }"),
    Limit("zones", 1024, lambda n: spline(each("zones.z@.slope_below = 5\n", n)), "at most 1024"),
    Limit("channels", 1024, lambda n: spline(each("channels.c@ = 1\n", n)), "at most 1024"),
    listed("pieces", 1024, layer, "pieces = [*]", "{ mesh = 'slab' }"),
    Limit(
        "tags",
        1024,
        lambda n: layer(f"pieces = [{{ mesh = 'slab', tag = 'a' }}]\nsequence = '{'a' * n}'"),
        "at most 1024",
    ),
    listed("overrides", 100_000, spline, "layers = [{ mesh = 'slab' }]\noverrides = [*]", "{ layer = 0, ordinal = @ }"),
    listed("drives", 64, layer, "drives = [*]", "{ channel = 'a' }"),
    listed("custom values", 8, layer, "custom_data = [*]", "@"),
    listed("a profile's points", 16_384, loft, "profile = [*]", "[@, 0]"),
    Limit("a subdivided profile", 8192, lambda n: loft(f"profile = [[0, 0], [9, 0]]\nsubdivisions = {n}"), "to 8192"),
    listed("a profile's groups", 256, loft, "profile = [[0, 0], [9, 0]]\ngroups = [*]", "{ name = 'g@' }"),
    Limit("LODs", 16, lambda n: obj(TRIANGLE + each(f"o a_LOD@\n{FACE}", n)), "lod"),
]

SHAPES = [
    listed("steps", 64, shape, "*", "{ kind = 'tilt' }"),
    Limit("a step's points", 100_000, lambda n: shape(f"{{ kind = 'line', points = {n} }}"), "100000"),
    listed("a step's list", 256, shape, "{ kind = 'insert_loops', at = [*] }", "0.5"),
    Limit("a step's length", 10**7, lambda n: shape(f"{{ kind = 'line', step = {n} }}"), "10000000"),
]

SCENES = [
    size("a scene's bytes", 64 * MIB, "a.toml", {}, SCENE),
    size("a preset's bytes", 64 * MIB, "b.toml", spline("preset = 'b.toml'"), SCENE),
    Limit("TOML's depth", 80, lambda n: {"a.toml": f"scatter = {'[' * n}{']' * n}"}, "recurs", tries_most=False),
    Limit("a chain of presets", 32, presets, "more than 32 presets"),
    Limit("splines", 100_000, lambda n: {"a.toml": f"splines = [{'{},' * n}]"}, "at most 100000 splines"),
    Limit("a heightmap's samples", 8193, heightmap, "at most 67125249 in all", tries_most=False),
    Limit("a TIFF's samples", 8193, tiff, "at most 67125249 in all", tries_most=False),
]

MESHES = [
    size("a mesh's bytes", 1024 * MIB, "a.obj", obj(""), SCENE),
    size("a buffer's bytes", 1024 * MIB, "b", gltf(buffers=[{"uri": "b", "byteLength": 1}]), SCENE),
    size("a heightmap's bytes", 1024 * MIB, "a.png", heightmap(2), SCENE),
    Limit(
        "linked GiB",
        4,
        lambda n: {**gltf(buffers=[{"uri": "b", "byteLength": 1}] * n), "b": 1024 * MIB},
        "4.0 GiB",
        tries_most=False,
    ),
    Limit("vertices", 20_000_000, lambda n: gltf(vertices=n), "more than 20000000 vertices", tries_most=False),
    Limit("repeated vertices", 20_000, lambda n: gltf(1000, n), "more than 20000000 vertices", tries_most=False),
    Limit("placed primitives", 10**6, lambda n: gltf(3, n), "more than 1000000 primitives", tries_most=False),
    Limit("a meshopt view's bytes", 1024 * MIB, meshopt, "the limit is 1.0 GiB", tries_most=False, step=4),
    Limit("an FBX file's depth", 1000, fbx_chain, "more than 1000 deep"),
    Limit("JSON's depth", 127, nested_json, "recursion limit"),
    Limit("a node's name", 1024, lambda n: gltf(nodes=[{"mesh": 0, "name": "a" * n}]), "the limit is 1024"),
    Limit("an object's name", 1024, lambda n: obj(f"{TRIANGLE}o {'a' * n}\n{FACE}"), "the limit is 1024"),
    Limit("materials", 4096, lambda n: obj(TRIANGLE + each(f"usemtl m@\n{FACE}", n)), "more than 4096 materials"),
    Limit("MTL files", 1000, lambda n: obj(each("mtllib m@.mtl\n", n) + TRIANGLE + FACE), "at most 1000 libraries"),
    Limit(
        "a face's corners",
        10_000,
        lambda n: obj(each("v @ @e-3 0\n", n) + "f" + "".join(f" {i + 1}" for i in range(n))),
        "3 to 10000 corners",
    ),
    Limit(
        "hulls", 65_536, lambda n: obj(TRIANGLE + FACE + each(f"o UCX_a\n{FACE}", n)), "at most 65536", tries_most=False
    ),
]

DAGOR = [
    size("a BLK's bytes", 16 * MIB, "a.blk", {}, BLK),
    Limit(
        "included MiB", 15, lambda n: {"a.blk": "a:i=1\n" + "include b.blk\n" * n, "b.blk": " " * MIB}, "16.0 MiB", BLK
    ),
    Limit("nested blocks", 64, lambda n: {"a.blk": "a{" * n + "}" * n}, "more than 64 deep", BLK),
    Limit(
        "includes", 1000, lambda n: {"a.blk": "include b.blk\n" * n, "b.blk": "a:i=1"}, "more than 1000 includes", BLK
    ),
    Limit("nested includes", 32, includes, "more than 32 deep", BLK),
    Limit("entries", 500_000, lambda n: {"a.blk": "a{" + "b:i=1;" * (n - 1) + "}"}, "more than 500000 entries", BLK),
]

MAPS = [
    size("a map's bytes", 256 * MIB, "a.map", {}, MAP),
    Limit("columns", 255, lambda n: patches(1, columns=n), "columns from 3 to 255", MAP, step=2),
    Limit("subdivisions", 256, lambda n: patches(1, subdivisions=n), "subdivisions from -1 to 256", MAP),
    Limit("control points", 61, lambda n: patches(n, 255, 255), "more than 4000000 control points", MAP, False),
    Limit(
        "tessellated vertices", 151, lambda n: patches(n, subdivisions=256), "10000000", "build a.map -o a.glb", False
    ),
]

CLIPBOARD = [
    size("a paste's bytes", 256 * MIB, "a.txt", {}, PASTE),
    Limit(
        "nested objects",
        64,
        lambda n: pasted(after="Begin Object\n" * n + "End Object\n" * n),
        "at most 64 deep",
        PASTE,
    ),
    Limit("objects", 10**6, lambda n: pasted(after="Begin Actor\nEnd Actor\n" * (n - 1)), "1000000 blocks", PASTE),
    Limit("parents", 64, parents, "a chain of more than 64", PASTE),
    Limit("a line's bytes", 4096, lambda n: pasted("ActorLabel=".ljust(n, "a")), "at most 4096 bytes", PASTE),
]

LIMITS = LAYOUT + SHAPES + SCENES + MESHES + DAGOR + MAPS + CLIPBOARD

ENDLESS = "[[splines]]\npoints = [[-9e8, 0, 0], [9e8, 0, 0]]\n"
LANDS = "layers = [{ mesh = 'slab', mode = 'line', step = 2e4, ground.on = ['splines'] }]\n"
DEGENERATE = {"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1}
ZEROS = [
    {"componentType": 5126, "type": "VEC3", "count": 3},
    {"componentType": 5125, "type": "SCALAR", "count": 30_000_000},
]

FAR = "points = [[0, 0, 0], [2e6, 0, 0]]\n"
CABLE = "lofts = [{ profile = [[0, 0], [9, 0]], subdivisions = 8000, min_step = 100, max_step = 100 }]"

# Small files that ask for much: each with its command, and its refusal or None if it must succeed.
GREEDY: dict[str, tuple[Files, str, str | None]] = {
    "4,000 splines that may land on each other": (
        {"a.toml": SLAB + each(f"[[splines]]\npoints = [[0, @e3, 0], [2000, @e3, 0]]\n{LANDS}", 4000)},
        SCENE,
        None,
    ),
    "1,000 splines whose bounds overlap": (
        {"a.toml": SLAB + each(f"[[splines]]\npoints = [[@e2, 0, 0], [1e5, 1e5, @]]\n{LANDS}", 1000)},
        SCENE,
        None,
    ),
    "1,000 bare splines of 18,000 km": (
        {"a.toml": ENDLESS * 1000},
        f"{SCENE} --memory-budget 64MiB",
        "above the budget",
    ),
    "a step of 0.2 mm over 18,000 km": (
        {"a.toml": f"{SLAB}{ENDLESS}layers = [{{ mesh = 'slab', mode = 'line', step = 0.02, max_pieces = 4e9 }}]"},
        SCENE,
        "above the budget",
    ),
    "one mesh file under 1,000 names": (
        {**gltf(90_000), "a.toml": each("meshes.m@.file = 'a.gltf'\n", 1000)},
        SCENE,
        "the scene's meshes above their limit of 40000000",
    ),
    "100,000 short splines with a layer each": (
        {
            "a.toml": SLAB + f"[[splines]]\npreset = 'b.toml'\n{POINTS}" * 100_000,
            "b.toml": "layers = [{ mesh = 'slab' }]",
        },
        f"{SCENE} --memory-budget 512MiB",
        "100000 splines need",
    ),
    "4,096 layers on 5,000 splines": (
        {"a.toml": "[[splines]]\npreset = 'b.toml'\n" * 5000, "b.toml": f"layers = [{'{},' * 4096}]"},
        SCENE,
        "styles above their limit of 2.0 GiB",
    ),
    "indices that make no triangle, 1,000 times": (
        gltf(nodes=[{"mesh": 0}] * 1000, meshes=[{"primitives": [DEGENERATE]}], accessors=ZEROS),
        SCENE,
        "more than 20000000 vertices or triangles",
    ),
    "one texture, named 100,000 times": (
        {
            **obj(f"mtllib a.mtl\n{TRIANGLE}usemtl a\n{FACE}"),
            "a.mtl": "newmtl a\n" + "map_Kd a.png\n" * 100_000,
            "a.png": b"\x89PNG" + bytes(MIB),
        },
        SCENE,
        None,
    ),
    "an export above the budget": (spline(CABLE, FAR), EXPORT, "above the budget"),
    "an export above what a GLB holds": (spline(CABLE, FAR), f"{EXPORT} --memory-budget 64GiB", "the 4 GiB"),
    "a heap of patches": (heap(5000), "build a.map -o a.glb", "too many patches overlap"),
    "a picture of too many pixels": (spline(""), "build a.toml --preview a.png --size 4097x4096", "4096x4096"),
}
