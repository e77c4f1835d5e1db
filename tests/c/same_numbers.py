"""A C++ program on the static library gets the same bits as `splinelay layout`: same_numbers.py COMMAND PROGRAM"""

import json
import struct
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
INSTANCE, SEGMENT, ACTOR = range(3)


def centimetres(length):
    return float(length.removesuffix("m")) * 100 if isinstance(length, str) else length


def describe(scene, report):
    """The scene's one spline, as same_numbers.cpp reads it. It covers only the settings that the scenes here use."""
    (spline,) = scene["splines"]
    words = [int(spline.get("closed", False))]
    for point in spline["points"]:
        words += ["point", *point["position"], *point["arrive"], *point["leave"]]
    for layer in spline["layers"]:
        mesh, random = scene["meshes"][layer["mesh"]], layer.get("random", {})
        (bounds,) = [found["bounds"] for found in report["meshes"] if found["name"] == layer["mesh"]]
        (hidden,) = layer.get("hidden", [{"begin": "0%", "length": 0}])
        words += ["layer", *bounds["min"], *bounds["max"], *[mesh.get("scale", 1)] * 3]
        words += ["xyz".index(mesh.get("forward", "x")), ["mesh", "center", "base"].index(mesh.get("pivot", "mesh"))]
        words += [int(layer.get("mode") == "line"), centimetres(layer.get("spacing", 0))]
        words += [*map(centimetres, layer.get("offset", [0, 0, 0])), layer.get("rotation", {}).get("yaw", 0)]
        words += [int(layer.get("vertical_align", False)), layer.get("seed", 0)]
        words += [hidden["begin"].removesuffix("%"), centimetres(hidden["length"])]
        words += random.get("scale", {}).get("uniform", [1, 1]) + random.get("offset", {}).get("y", [0, 0])
        words += random.get("rotation", {}).get("yaw", [0, 0])
    for row in spline["actors"]:
        words += ["row", centimetres(row["step"]), *map(centimetres, row["offset"])]
    return " ".join(map(str, words))


def singles(*values):
    """The report prints an f32 with only the digits that it needs."""
    return struct.unpack(f"{len(values)}f", struct.pack(f"{len(values)}f", *values))


def pieces(spline):
    rigid = [(INSTANCE, group["layer"], it) for group in spline["groups"] for it in group["instances"]]
    for kind, layer, it in rigid + [(ACTOR, it["row"], it) for it in spline["actors"]]:
        yield (kind, layer, it["index"], it["distance"], *it["position"], *singles(*it["rotation"], *it["scale"]))
    for it in spline["segments"]:
        numbers = [SEGMENT, it["layer"], it["index"], *singles(*it["up"])]
        for end in (it["start"], it["end"]):
            numbers += [end["distance"], *end["position"], *singles(*end["tangent"], end["roll"], *end["scale"])]
        yield tuple(numbers)


def compare(command, program, path):
    report = json.loads(subprocess.check_output([command, "layout", path]))
    description = describe(tomllib.loads(path.read_text()), report)
    heading, *lines = subprocess.check_output([program], input=description, text=True).splitlines()
    level, length = heading.split()
    found, wanted = sorted(tuple(map(float, line.split())) for line in lines), sorted(pieces(report["splines"][0]))
    assert float(length) == report["splines"][0]["length"] and len(found) == len(wanted) > 100
    for ours, theirs in zip(found, wanted, strict=True):
        assert ours == theirs, (ours, theirs)
    print(f"{path.name}: {len(found)} pieces over {float(length) / 100:.1f} m are the same bits on {level}")


compare(*sys.argv[1:], HERE / "oval.toml")
if (spa := HERE.parents[2] / "shared/scenes/spa.toml").exists():
    compare(*sys.argv[1:], spa)
else:
    print("skipped the Spa circuit: ../shared is not there")
