"""Compares what the probe and the example left in the current folder with `splinelay layout`.

All is in Splinelay's axes, in metres.
"""

import itertools
import json
import math
import os
import shutil
import struct
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def lines(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def layout(scene):
    return json.loads(subprocess.check_output([Path(os.environ["SPLINELAY_BUILT"], "splinelay"), "layout", scene]))


def dragged_layout(x, y):
    shutil.copytree(ROOT / "examples", "examples", dirs_exist_ok=True)
    scene = Path("examples/village.toml")
    text = scene.read_text(encoding="utf-8")
    assert text.count('["30m", "118m", 0]') == 1
    scene.write_text(text.replace('["30m", "118m", 0]', f'["{x}m", "{y}m", 0]'), encoding="utf-8")
    return layout(scene)


def metres(point):
    return [value / 100 for value in point]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def moved(transform, point):
    *axis, w = transform["rotation"]
    point = [value * factor for value, factor in zip(point, transform["scale"], strict=True)]
    once = cross(axis, point)
    parts = zip(metres(transform["position"]), point, once, cross(axis, once), strict=True)
    return [place + value + 2 * (w * first + second) for place, value, first, second in parts]


def gap_to_step(point, start, end):
    step = [b - a for a, b in zip(start, end, strict=True)]
    share = sum((p - a) * s for p, a, s in zip(point, start, step, strict=True)) / sum(s * s for s in step)
    return math.dist(point, [a + s * min(max(share, 0), 1) for a, s in zip(start, step, strict=True)])


def height_in(triangle, point):
    """Gives nothing unless the point lies over the triangle."""
    corners = [[corner[0] - point[0], corner[1] - point[1], 0] for corner in triangle]
    areas = [cross(corners[i - 2], corners[i - 1])[2] for i in range(3)]
    if sum(areas) and all(area / sum(areas) > -1e-3 for area in areas):
        return sum(area * corner[2] for area, corner in zip(areas, triangle, strict=True)) / sum(areas)
    return None


class Squares:
    """Finds the shapes whose boxes lie near a point, as seen from above."""

    def __init__(self, shapes):
        self.squares = defaultdict(list)
        for points, shape in shapes:
            xs, ys, _ = zip(*points, strict=True)
            ranges = (range(math.floor(min(it) - 0.05), math.floor(max(it) + 0.05) + 1) for it in (xs, ys))
            for square in itertools.product(*ranges):
                self.squares[square].append(shape)

    def near(self, point):
        return self.squares[math.floor(point[0]), math.floor(point[1])]


def picture(name):
    """Gives the width and the RGB pixels of a 24-bit BMP file, from the top down."""
    data = Path(name).read_bytes()
    start, _, width, height = struct.unpack_from("<4i", data, 10)
    stride = (3 * width + 3) // 4 * 4
    values = b"".join(data[start + row * stride : start + row * stride + 3 * width] for row in reversed(range(height)))
    return width, list(zip(values[2::3], values[1::3], values[::3], strict=True))


def is_tarmac(color):
    return max(color) < 110 and max(color) - min(color) < 20


def is_grass(color):
    return color[1] > color[0] + 25 and color[1] > color[2] + 40


BEFORE, AFTER = lines("before.nodes"), lines("after.nodes")
DRAGGED = json.loads(Path("dragged.json").read_text())
LAYOUT = dragged_layout(*DRAGGED[:2])
STEPS = [(lane, step) for lane in LAYOUT["lanes"] for step in itertools.pairwise(map(metres, lane["points"]))]


class Village(unittest.TestCase):
    def check_pieces(self, nodes, expected):
        count = 0
        for spline in expected["splines"]:
            own = [node for node in nodes if node["spline"] == spline["name"]]
            drawn = [node for node in own if node["mesh"]]
            for group in (group for group in spline["groups"] if not group.get("needs_baking")):
                for instance in group["instances"]:
                    axes = ([0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1])
                    frame = [moved(spline["transform"], moved(instance, point)) for point in axes]
                    node = min(
                        drawn, key=lambda node: math.dist(node["frame"][0], frame[0]) + (node["mesh"] != group["mesh"])
                    )
                    self.assertEqual(node["mesh"], group["mesh"])
                    self.assertLess(max(map(math.dist, node["frame"], frame)), 0.002, (spline["name"], node, frame))
                    drawn.remove(node)
                    count += 1
            self.assertEqual(drawn, [], "these nodes are not in the layout")

            # At each end, a kerb has a vertex 2 cm from its origin.
            vertices = Squares(
                ([point], point) for point in {tuple(it) for node in own for it in node.get("vertices", [])}
            )
            for segment in spline["segments"]:
                for end in ("start", "end"):
                    place = moved(spline["transform"], metres(segment[end]["position"]))
                    self.assertLess(min(math.dist(place, it) for it in vertices.near(place)), 0.021, segment)
                count += 1
        self.assertGreater(count, 1000)

    def test_the_loaded_pieces_are_the_commands(self):
        self.check_pieces(BEFORE, layout(ROOT / "examples/village.toml"))

    def test_the_dragged_pieces_are_the_commands(self):
        self.check_pieces(AFTER, LAYOUT)

    def test_the_point_follows_the_mouse_until_it_is_let_go(self):
        self.assertLess(math.dist(DRAGGED, [42, 118, 0]), 0.75)

    def test_the_drag_changes_only_nearby_nodes(self):
        changed = [node for one, other in ((BEFORE, AFTER), (AFTER, BEFORE)) for node in one if node not in other]
        self.assertEqual({node["spline"] for node in changed}, {"mill lane", "high street"})
        self.assertLess(len(changed), (len(BEFORE) + len(AFTER)) / 5)
        for node in changed:
            # Mill lane leaves the high street at x = 56 m, and the street's next junction is at 100 m.
            self.assertLess(min(point[0] for point in node.get("vertices", node["frame"])), 100, node["mesh"])

    def test_a_refused_edit_is_logged_and_changes_nothing(self):
        self.assertRegex(Path("refused.log").read_text(), r"^Splinelay: .*points\[\d\]")
        self.assertTrue(lines("refused.nodes") == AFTER)

    def test_the_car_keeps_to_the_lanes_and_the_surface(self):
        steps = Squares((step, (lane, step)) for lane, step in STEPS)
        corners = [iter(node.get("road", [])) for node in AFTER]
        road = Squares((triangle, triangle) for it in corners for triangle in zip(it, it, it, strict=True))
        junctions, roads, last = set(), set(), None
        for place, ahead in lines("car.lines"):
            heading = [b - a for a, b in zip(place, ahead, strict=True)]
            lanes = [
                lane
                for lane, (start, end) in steps.near(place)
                if gap_to_step(place, start, end) < 0.005
                and math.dist(heading, [(b - a) / math.dist(start, end) for a, b in zip(start, end, strict=True)])
                < 0.02
            ]
            self.assertTrue(lanes, f"at {place} the car is on no lane, or does not face along it")
            heights = [height for triangle in road.near(place) if (height := height_in(triangle, place)) is not None]
            self.assertLess(min((abs(height - place[2]) for height in heights), default=1), 0.05, place)
            if last and any(lane["next"] for lane in last[1]):
                self.assertAlmostEqual(math.dist(place, last[0]), 1, delta=0.05)
            last = place, lanes
            junctions.update(lane["junction"] for lane in lanes if "junction" in lane)
            roads.update(lane["spline"] for lane in lanes if "spline" in lane)
        self.assertGreaterEqual(len(junctions), 3)
        self.assertGreaterEqual(len(roads), 3)

    def test_the_picture_has_the_roads_where_the_lanes_are(self):
        """Seen from above with X to the right, Y points down the picture."""
        width, pixels = picture("above.bmp")

        def share(is_it, points):
            return sum(is_it(pixels[int(3 * y) * width + int(3 * x)]) for x, y in points) / len(points)

        places = [start[:2] for lane, (start, _) in STEPS if "spline" in lane]
        self.assertGreater(share(is_tarmac, places), 0.85)
        self.assertLess(share(is_tarmac, [(x, 160 - y) for x, y in places]), 0.4)
        self.assertLess(share(is_tarmac, [(270 - x, y) for x, y in places]), 0.4)
        # Unshaped ground would cover the road in its cuttings.
        self.assertLess(share(is_grass, places), 0.01)
        self.assertEqual(share(is_grass, [(70, 130), (80, 110), (125, 20)]), 1)
        self.assertEqual(share(is_grass, [(30, 118)]), 1, "mill lane has left this place")

    def test_no_face_is_inside_out(self):
        """Where every mesh is closed and faces outward, drawing the back faces too changes nothing."""
        (_, culled), (_, two_sided) = picture("culled.bmp"), picture("two_sided.bmp")
        self.assertGreater(sum(map(is_grass, culled)), len(culled) / 4)
        differing = sum(math.dist(a, b) > 24 for a, b in zip(culled, two_sided, strict=True))
        self.assertLess(differing, len(culled) / 1000)

    def test_the_example_draws_its_roads_houses_and_car(self):
        _, pixels = picture("example.bmp")
        self.assertGreater(sum(map(is_tarmac, pixels)), len(pixels) / 50)
        self.assertGreater(
            sum(red > 140 and green < 110 and blue < 90 for red, green, blue in pixels), len(pixels) / 200
        )
        self.assertGreater(sum(blue > 180 and red < 70 for red, _, blue in pixels), 40)


if __name__ == "__main__":
    unittest.main()
