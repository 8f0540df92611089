"""shove convert: what comes back from an export, what other programs see in it, and OBJ and STL."""

import collections
import json
import math
import subprocess
import unittest
from typing import Any

from gltf_levels import BALL, LEVELS, ODD_NAMES, SOLID, examples, of_class
from gltf_scene import BODIES, GltfTest, Rows, bounds, read_gltf, volume, without_extras
from program import FLOOR, SHOVE, Json, by_name, disk_with, level, thing


class RoundTrip(GltfTest):
    def saved(self, name: str) -> Json:
        """As a level, with each shared shape put where it is used."""
        self.shove("convert", name, "saved.json")
        made: Json = json.loads((self.folder / "saved.json").read_text())
        shapes = made.pop("shapes", {})

        def expand(value: Any, key: str = "") -> Any:
            if isinstance(value, str) and key in ("shape", "looks"):
                return expand(shapes[value])
            if isinstance(value, dict):
                return {key: expand(member, key) for key, member in value.items()}
            return [expand(item) for item in value] if isinstance(value, list) else value
        return dict(expand(made))

    def assert_alike(self, found: Any, expected: Any, where: str = "", tolerance: float = 1e-9) -> None:
        if isinstance(expected, dict) and isinstance(found, dict):
            self.assertEqual(sorted(found), sorted(expected), where)
            for key in expected:
                self.assert_alike(found[key], expected[key], f"{where}.{key}", tolerance)
        elif isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
            for i, pair in enumerate(zip(found, expected)):
                self.assert_alike(pair[0], pair[1], f"{where}[{i}]", tolerance)
        elif isinstance(expected, (int, float)) and isinstance(found, (int, float)):
            self.assertLessEqual(abs(found - expected), tolerance * max(1, abs(expected)), where)
        else:
            self.assertEqual(found, expected, where)

    def test_a_level_comes_back_with_every_attribute(self) -> None:
        for name, source in LEVELS.items():
            for extension in "glb", "GLTF":
                with self.subTest(level=name, extension=extension):
                    self.shove("convert", self.write(source), f"out.{extension}")
                    self.assertEqual(self.shove("run", f"out.{extension}", "--steps", "0").stderr, "")
                    found, expected = self.saved(f"out.{extension}"), self.saved("level.json")
                    if name == "shapes":  # nesting is flattened, and a capsule with no height is a sphere
                        for each in found, expected:
                            del by_name(each)["sheared"]["shape"], by_name(each)["bead"]["shape"]
                    for each in found, expected:
                        each.get("interactions", []).sort(key=lambda pair: sorted([pair["a"], pair["b"]]))
                        for pair in each.get("interactions", []):
                            if pair["response"] != "one_way":
                                pair["a"], pair["b"] = sorted([pair["a"], pair["b"]])
                    self.assert_alike(found, expected)

    def test_each_example_runs_the_same_after_a_round_trip(self) -> None:
        for example in examples():
            with self.subTest(example=example.name):
                self.shove("convert", str(example), "out.glb")
                found, expected = (self.report(name, 5) for name in ("out.glb", str(example)))
                self.assert_alike(found["objects"], expected["objects"], tolerance=1e-3)
                self.assertEqual(found["log"], expected["log"])

    def test_the_standard_members_alone_give_the_same_motion(self) -> None:
        for name, before, steps in ("shapes", 0, 15), ("joints", 20, 40):
            self.shove("run", self.write(LEVELS[name]), "--steps", str(before), "--save", "save.json")
            self.shove("convert", "save.json", "out.gltf")
            self.write(without_extras(read_gltf(self.folder / "out.gltf")), "bare.gltf")
            self.assert_near(bounds(self.triangles("bare.gltf", "--colliders")),
                             bounds(self.triangles("save.json")), 1e-3)
            found = by_name(self.report("bare.gltf", steps))
            for key, expected in by_name(self.report("out.gltf", steps)).items():
                members = ["position", "rotation"] + (["mass"] if any(expected["velocity"]) else [])
                for member in members:
                    self.assert_alike(found[key][member], expected[member], f"{key}.{member}", 0.005)

    def test_filters_and_locks_hold_without_extras(self) -> None:
        source = level(FLOOR, thing("ghost", **of_class("ghost")), thing("crate", 3),
                       thing("pinned", 6, 3, locked=["move_x", "move_y", "move_z", "turn_x", "turn_z"]),
                       interactions=[{"a": "ghost", "b": "", "response": "ignore"}])
        self.assertEqual(self.shove("convert", self.write(source), "out.gltf").stderr, "")
        bare = self.write(without_extras(read_gltf(self.folder / "out.gltf")), "bare.gltf")
        found = by_name(self.report(bare, 60))
        self.assert_near([found[name]["position"][1] for name in ("ghost", "crate", "pinned")], [-4.4, 0.5, 3], 0.05)
        self.assertEqual(by_name(self.saved(bare))["pinned"]["locked"], source["objects"][3]["locked"])

    def test_an_edit_to_the_standard_members_wins_over_extras(self) -> None:
        source = level(thing("door", friction=0.2, color=[1, 0, 0], owner="red"),
                       joints=[{"type": "hinge", "b": "door"}])
        self.shove("convert", self.write(source), "out.gltf")
        edited = read_gltf(self.folder / "out.gltf")
        edited["nodes"][0]["extensions"][BODIES]["motion"]["mass"] = 7
        edited["extensions"][BODIES]["physicsMaterials"][0]["dynamicFriction"] = 0.9
        edited["extensions"][BODIES]["physicsJoints"][0]["limits"].pop()
        edited["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [0, 0, 1, 1]
        found = self.saved(self.write(edited, "edited.gltf"))
        self.assertEqual([found["objects"][0][key] for key in ("mass", "friction", "color", "owner")],
                         [7, 0.9, [0, 0, 1], "red"])
        self.assertEqual(found["joints"][0]["type"], "ball")

    def test_what_other_programs_will_not_see_is_named(self) -> None:
        warning = self.shove("convert", self.write(LEVELS["game"]), "out.glb").stderr
        for name in "owner", "linear_damping", "mail", "locked", "mobility", "gravity", "paths", "interactions":
            self.assertRegex(warning, rf'out.glb: kept only in "extras".*\b{name}\b')

    def test_a_save_goes_on_from_its_step(self) -> None:
        self.shove("run", self.write(LEVELS["game"]), "--steps", "20", "--save", "save.json")
        self.shove("convert", "save.json", "save.glb")
        found, expected = (self.report(name, 10)["objects"] for name in ("save.glb", "save.json"))
        self.assert_alike([it["position"] for it in found], [it["position"] for it in expected], tolerance=0.01)


class Triangles(GltfTest):
    def test_a_solid_is_watertight_for_a_printer(self) -> None:
        source = self.write(level(FLOOR, thing("part", 7, 7, shape=SOLID, scale=[1, 1, 2])))
        triangles = self.triangles(source, "--object", "part", "--scale", "1000")
        self.assert_near([volume(triangles) / 1e9, *bounds(triangles)], [6, 0, 0, 0, 2000, 2000, 2000], 1e-3)
        edges = collections.Counter((tuple(t[i - 1]), tuple(t[i])) for t in triangles for i in range(3))
        self.assertTrue(all(count == 1 == edges[b, a] for (a, b), count in edges.items()))

    def test_obj_and_stl_hold_the_same_world_without_its_sensors(self) -> None:
        source = self.write(level(thing("a", 5), thing("b", shape=BALL), thing("c", 50, sensor=True)))
        self.assertIn("sensors are left out", self.shove("convert", source, "out.OBJ", "--sides", "128").stderr)
        lines = [line.split() for line in (self.folder / "out.OBJ").read_text().splitlines()]
        points = [[float(x) for x in line[1:]] for line in lines if line[0] == "v"]
        from_obj: list[Rows] = [[points[int(i) - 1] for i in line[1:]] for line in lines if line[0] == "f"]
        for triangles in from_obj, self.triangles(source, "--sides", "128"):
            self.assert_near([volume(triangles), *bounds(triangles)],
                             [1 + math.pi * 0.4**3 * 4 / 3, -0.4, 0, -0.5, 5.5, 1, 0.5], 1e-3)

    def test_names_stay_names_in_obj(self) -> None:
        self.shove("convert", self.write(LEVELS["names"]), "out.obj")
        lines = (self.folder / "out.obj").read_text().splitlines()
        self.assertEqual([len(line.split()) for line in lines if line[0] not in "vf"], [2] * len(ODD_NAMES))
        self.assertNotRegex("".join(lines), "[#\\\\\x1b\u202e]")


class Failures(GltfTest):
    def test_wrong_usage(self) -> None:
        source = self.write(level(FLOOR))
        for arguments in ([source], [source, "a.glb", "b.glb"], [source, "out.fbx"],
                          [source, "o.glb", "--scale", "2"], [source, "o.stl", "--scale", "nan"],
                          [source, "o.stl", "--sides", "2"]):
            self.shove("convert", *arguments, status=2)
        self.assertIn('no object is named "flor"',
                      self.shove("convert", source, "o.stl", "--object", "flor", status=1).stderr)
        self.assertIn("no triangles", self.shove("convert", self.write(level()), "o.stl", status=1).stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], [source])

    def test_a_write_that_fails_leaves_the_old_file_whole(self) -> None:
        source = self.write(LEVELS["shapes"])
        outputs = [self.write("old", f"out.{extension}") for extension in ("glb", "gltf", "obj", "stl", "json")]
        for name in outputs:
            result = subprocess.run([SHOVE, "convert", source, name], cwd=self.folder, capture_output=True, text=True,
                                    **disk_with(1000))
            self.assertEqual((result.returncode, (self.folder / name).read_text()), (1, "old"))
            self.assertIn(f"{name}: cannot be written", result.stderr)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), sorted([source, *outputs]))


if __name__ == "__main__":
    unittest.main()
