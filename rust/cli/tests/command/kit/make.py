"""Makes this folder's files with the tools that artists use. They are committed, so the tests need none of these.

pip install bpy pillow tifffile && python make.py
npm install --no-save gltfpack @gltf-transform/core @gltf-transform/extensions draco3dgltf
npx node compress.js
"""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import-not-found]
import numpy  # type: ignore[import-not-found, unused-ignore]
import tifffile  # type: ignore[import-not-found]
from PIL import Image  # type: ignore[import-not-found, unused-ignore]

HERE = Path(__file__).resolve().parent
SIDE = 16
BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
Point = tuple[float, float, float]


def picture(name: str, pixel: Callable[[int, int], tuple[int, ...]]) -> None:
    rows = [[pixel(x, y) for x in range(SIDE)] for y in range(SIDE)]
    Image.fromarray(numpy.array(rows, numpy.uint8)).save(HERE / name, lossless=True)


def make_textures() -> None:
    def brick(x: int, y: int) -> tuple[int, ...]:
        return (200, 200, 190, 255) if y % 8 == 0 or x == y // 8 * 8 else (170 - y // 8 * 40, 70, 50, 255)

    def dome(x: int, y: int) -> tuple[int, ...]:
        right, up = (x - 7.5) / 12, (7.5 - y) / 12
        return tuple(round(127.5 + 127.5 * part) for part in (right, up, math.sqrt(1 - right * right - up * up)))

    for extension in ("png", "webp", "tga", "bmp"):
        picture(f"brick.{extension}", brick)
    picture("normal.png", dome)
    picture("rough.png", lambda x, _: (60 + 10 * x,) * 3)
    picture("mask.png", lambda x, y: (255 * (x % 8 < 2 or y % 8 < 2),) * 3)
    picture("glow.png", lambda _, y: (255, 200, 40) if y < 8 else (0, 0, 0))


def material(name: str, values: dict[str, Any], maps: dict[str, str], tiling: Point | None = None) -> Any:
    made = bpy.data.materials.new(name)
    nodes, link = made.node_tree.nodes, made.node_tree.links.new
    shader = nodes["Principled BSDF"]
    for socket, value in values.items():
        shader.inputs[socket].default_value = value
    for socket, file in maps.items():
        texture = nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(str(HERE / file), check_existing=True)
        if socket in ("Normal", "Roughness", "Alpha"):
            texture.image.colorspace_settings.name = "Non-Color"
        if tiling:
            mapping = nodes.new("ShaderNodeMapping")
            mapping.inputs["Scale"].default_value = tiling
            mapping.inputs["Location"].default_value = (0.25, 0.125, 0)
            link(nodes.new("ShaderNodeTexCoord").outputs["UV"], mapping.inputs["Vector"])
            link(mapping.outputs[0], texture.inputs["Vector"])
        output = texture.outputs["Color"]
        if socket == "Normal":
            normals = nodes.new("ShaderNodeNormalMap")
            link(output, normals.inputs["Color"])
            output = normals.outputs[0]
        link(output, shader.inputs[socket])
    return made


def add(name: str, points: list[Point], faces: list[Any], look: Any = None, **placing: Any) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    for corner, uv in zip(mesh.loops, mesh.uv_layers.new().uv, strict=True):
        x, y, z = points[corner.vertex_index]
        uv.vector = ((x + y) / 2, z)
    if look:
        mesh.materials.append(look)
    made = bpy.data.objects.new(name, mesh)
    for key, value in placing.items():
        setattr(made, key, value)
    bpy.context.collection.objects.link(made)
    return made


def add_box(name: str, size: Point, look: Any = None, **placing: Any) -> Any:
    corners = [(x, y, z) for x in (0, size[0]) for y in (0, size[1]) for z in (0, size[2])]
    triangles = [triangle for a, b, c, d in BOX_FACES for triangle in ((a, b, c), (a, c, d))]
    return add(name, corners, triangles, look, **placing)


def make_kit() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    brick = material(
        "brick", {}, {"Base Color": "brick.png", "Normal": "normal.png", "Roughness": "rough.png"}, (4, 2, 1)
    )
    lamp = material("lamp", {"Emission Strength": 1, "Metallic": 0.75}, {"Emission Color": "glow.png"})
    net = material("net", {"Base Color": (0.1, 0.4, 0.1, 1), "Roughness": 0.7}, {"Alpha": "mask.png"})
    glass = material("glass", {"Alpha": 0.5, "Emission Color": (0, 0.5, 1, 1), "Emission Strength": 2}, {})

    wall = add_box("wall", (2, 0.25, 1), brick, location=(5, 3, 0))
    add_box("wall_LOD1", (2, 0.25, 0.75), brick, location=(5, 3, 0))
    add_box("UCX_wall", (2, 0.25, 1), location=(5, 3, 0))
    turned = {"location": (0.5, 0, 1), "rotation_euler": (0, 0, 0.3), "scale": (-1, 1, 1)}
    painted = add_box("lamp", (0.25, 0.25, 1), lamp, parent=wall, **turned)
    colors = painted.data.color_attributes.new("paint", "FLOAT_COLOR", "POINT")
    painted.data.color_attributes.active_color = colors
    for color in colors.data:
        color.color = (0.2, 0.2, 0.5, 1)
    add(
        "net",
        [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)],
        [(0, 1, 2), (0, 2, 3)],
        net,
        parent=wall,
        location=(1, 0, 1),
    )
    # The one face that is no triangle is concave.
    corners = [(0.5, 0, 0), (0.5, 0, 0.25), (0.25, 0, 0.25), (0.25, 0, 0.5), (0, 0, 0.5), (0, 0, 0)]
    add("pane", corners, [range(6)], glass, parent=wall, location=(0.5, 0, 1))

    bpy.ops.wm.obj_export(filepath=str(HERE / "kit.obj"), export_colors=True, path_mode="STRIP")
    bpy.ops.export_scene.fbx(filepath=str(HERE / "kit.fbx"), path_mode="STRIP")
    bpy.ops.export_scene.gltf(filepath=str(HERE / "kit.glb"), export_vertex_color="ACTIVE")


def make_rigged() -> None:
    """It has all that a static mesh lacks, a texture inside the file, and other axes and units than the kit."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.object.armature_add()
    bones = bpy.context.object
    flag = add_box("flag", (2, 0.25, 1), material("cloth", {}, {"Base Color": "brick.tga"}), parent=bones)
    flag.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
    flag.modifiers.new("skin", "ARMATURE").object = bones
    flag.shape_key_add()
    flag.shape_key_add().data[0].co.z = -1
    for frame in (1, 2):
        bones.location.x = frame - 1.0
        bones.keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_end = 2
    options = {"axis_up": "Z", "axis_forward": "Y", "apply_scale_options": "FBX_SCALE_ALL", "add_leaf_bones": False}
    bpy.ops.export_scene.fbx(filepath=str(HERE / "rigged.fbx"), path_mode="COPY", embed_textures=True, **options)


def make_heights() -> None:
    """Each file has the same 3 × 2 heights, as shares of 256 m or in metres."""
    metres = numpy.array([[0, 64, 128], [32, 96, 192]], numpy.float32)
    Image.fromarray(metres / 256).save(HERE / "shares.tif", compression="tiff_lzw")
    tifffile.imwrite(HERE / "levels.tif", numpy.round(metres / 256 * 65535).astype(">u2"), byteorder=">")
    survey = metres.astype(numpy.int16)
    survey[1, 2] = -999
    no_data = [(42113, "s", 0, "-999")]
    tifffile.imwrite(HERE / "survey.tif", survey, compression="zlib", predictor=True, tile=(16, 16), extratags=no_data)

    image = bpy.data.images.new("heights", 3, 2, float_buffer=True, is_data=True)
    image.pixels = [part for height in (metres[::-1] / 256).flat for part in (height, height, height, 1)]
    settings = bpy.context.scene.render.image_settings
    settings.file_format = "OPEN_EXR"
    for name, mode, depth, codec in (("colours.exr", "RGBA", "16", "PIZ"), ("grey.exr", "BW", "32", "ZIP")):
        settings.color_mode, settings.color_depth, settings.exr_codec = mode, depth, codec
        image.save_render(str(HERE / name))


def hide_folder(file: Path) -> None:
    """An FBX file names the folder that it was made in. Its offsets hold if the new name is as long."""
    folder = bytes(HERE)
    file.write_bytes(file.read_bytes().replace(folder, b"/art".ljust(len(folder), b"_")))


make_textures()
make_kit()
make_rigged()
make_heights()
for fbx in HERE.glob("*.fbx"):
    hide_folder(fbx)
