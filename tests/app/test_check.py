"""`shove check` and its --fix, on levels with planted faults."""

import json
import math
import random
import unittest

from program import FLOOR, ROOT, Json, ProgramTest, box, by_name, level, thing

BALL = {"type": "sphere", "radius": 0.5}


def room(name: str, x: float, *neighbours: str) -> Json:
    return {"name": name, "min": [x - 5, 0, -5], "max": [x + 5, 5, 5], "neighbours": neighbours}


class Check(ProgramTest):
    def findings(self, source: Json, status: int) -> list[str]:
        lines = self.shove("check", self.write(source), status=status).stderr.splitlines()
        return [line.removeprefix("level.json: ") for line in lines[:-1]]

    def expect(self, source: Json, status: int, *parts: str) -> None:
        findings = self.findings(source, status)
        self.assertEqual(len(findings), len(parts), findings)
        for finding, part in zip(findings, parts):
            self.assertIn(part, finding)
            self.assertEqual(finding.endswith("(warning)"), status == 0)

    def test_a_hinges_limits_in_degrees_are_noticed(self) -> None:
        cases: dict[float, list[str]] = {90: ["looks like degrees"], 12.57: []}
        for high, findings in cases.items():
            hinge = {"type": "hinge", "b": "a", "limits": [0, high]}
            self.expect({**level(thing("a")), "joints": [hinge]}, 0, *findings)

    def test_resting_contact_is_no_fault(self) -> None:
        result = self.shove("check", self.write(level(FLOOR, thing("a"), thing("b", 1), thing("c", y=1.4995))))
        self.assertEqual(result.stderr, "level.json: 0 faults, 0 warnings\n")

    def test_each_overlap_is_reported_once_with_its_depth(self) -> None:
        source = level(FLOOR, thing("sunk", 5, 0.3), thing("a", shape=BALL), thing("b", 0.75, shape=BALL))
        self.assertEqual(self.findings(source, 1), ['objects[1] "sunk": starts 0.200 m inside objects[0] "floor"',
                                                    'objects[3] "b": starts 0.250 m inside objects[2] "a"'])

    def test_a_loose_closed_mesh_is_solid_and_an_anchored_one_is_a_room(self) -> None:
        tent = {"type": "mesh", "vertices": [[-9, -1, -9], [9, -1, -9], [0, -1, 9], [0, 9, 0]],
                "triangles": [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]]}
        ball = thing("ball", y=0, shape=BALL)
        self.expect(level(thing("tent", y=0, shape=tent), ball), 1, "starts 1.500 m inside")
        self.expect(level(thing("tent", y=0, shape=tent, mobility="anchored"), ball), 0)

    def test_things_that_may_share_a_place(self) -> None:
        pair = {**thing("a"), "class": "x"}, thing("b", 0.5)
        self.expect(level(*pair), 1, "starts 0.500 m inside")
        self.expect(level(*pair, interactions=[{"a": "x", "b": "", "response": "one_way"}]), 1, "inside")
        self.expect(level(*pair, interactions=[{"a": "x", "b": "", "response": "ignore"}]), 0)
        self.expect(level(*pair, joints=[{"type": "weld", "a": "a", "b": "b"}]), 0)
        self.expect(level(*pair, joints=[{"type": "weld", "a": "a", "b": "b", "collide": True}]), 1, "inside")
        self.expect(level(thing("a"), thing("b", sensor=True), thing("c", mobility="none")), 0)
        self.expect(level(FLOOR, thing("wall", y=0, mobility="anchored"), thing("fan", mobility="scripted")), 0)

    def test_parts_keep_their_own_class_and_sensor(self) -> None:
        def against_post(part: Json) -> Json:
            parts = [{"shape": box()}, {"shape": box(), "position": [2, 0, 0], **part}]
            return level(thing("tool", shape={"type": "compound", "parts": parts}, scale=2),
                         thing("post", 5.25, mobility="anchored"),
                         interactions=[{"a": part.get("class", ""), "b": "", "response": "notify"}] * ("class" in part))
        self.expect(against_post({}), 1, "starts 0.250 m inside")
        self.expect(against_post({"sensor": True}), 0)
        self.expect(against_post({"class": "ghost"}), 0)
        self.expect({**against_post({"class": "ghost"}), "interactions": []}, 1, "starts 0.250 m inside")

    def test_an_arcade_object_is_checked_as_its_box(self) -> None:
        self.expect(level(thing("a", shape=BALL), thing("b", 0.9, z=0.9, shape=BALL)), 0)
        self.expect(level(thing("a", shape=BALL, mobility="arcade"),
                          thing("b", 0.9, z=0.9, shape=BALL, mobility="arcade")), 1, "starts 0.100 m inside")

    def test_joints_that_start_broken(self) -> None:
        def hung(**joint: object) -> Json:
            return level(thing("lamp", mass=10), joints=[{"b": "lamp", **joint}])
        self.expect(hung(type="hinge", limits=[0.5, 1]), 1, 'joints[0]: starts at 0, outside its "limits" of 0.5 to 1')
        self.expect(hung(type="generic", angular={"y": {"limits": [-1, -0.5]}}), 1, '"angular.y.limits"')
        self.expect(hung(type="distance", anchor=[0, 3.5, 0], limits=[0, 2]), 1, "a length of 3,")
        self.expect(hung(type="distance", anchor=[0, 3.5, 0], limits=[2, 3]), 0)
        self.expect(hung(type="weld", break_force=80), 1, "breaks under its load")
        self.expect(hung(type="weld", break_force=120), 0)

    def test_settings_that_have_no_effect(self) -> None:
        self.expect(level(thing("a", walk=[1, 0, 0])), 0, '"walk" has no effect on a rigid object')
        self.expect(level(thing("a", mass=1, density=2)), 0, '"mass" overrides it')
        self.expect(level(thing("a", mobility="attached")), 0, 'has no "attached_to"')
        self.expect(level(thing("a"), joints=[{"type": "hinge", "a": "a", "motor": {"speed": 1}}]), 0, "max_force")
        self.expect(level(FLOOR, joints=[{"type": "weld", "a": "floor"}]), 0, "neither of its ends")
        self.expect(level(FLOOR, interactions=[{"a": "", "b": "gost"}]), 0, 'nothing has the class "gost"')
        self.expect(level(paths=[{"name": "up", "keys": [{"time": 0, "position": [0, 0, 0]}]}]), 0, "no object follows")

    def test_rooms(self) -> None:
        self.expect(level(FLOOR, thing("in"), thing("out", 8), rooms=[room("a", 0)]), 0, '"out": is outside every room')
        self.expect(level(rooms=[room("a", 0, "b"), room("b", 10)]), 0, 'rooms[0] "a": has the neighbour "b"')
        self.expect(level(rooms=[room("a", 0, "b"), room("b", 10, "a")]), 0)

    def test_sizes_and_masses_beyond_the_tested_range(self) -> None:
        self.expect(level(thing("speck", scale=0.005, mass=1)), 0, "is 0.005 m across")
        self.expect(level(thing("pier", shape=box(200))), 0, "is 200 m across")
        self.expect(level(thing("star", mass=1e12)), 0, "a mass of 1e+12 kg")
        self.expect(level(thing("least", scale=0.01), thing("most", 200, scale=100)), 0)

    def test_a_level_that_is_refused_is_a_fault(self) -> None:
        self.assertIn("did you mean", self.shove("check", self.write(level(thing("a", mas=1))), status=1).stderr)
        self.assertIn("no back end", self.shove("check", self.write(level(world={"backend": "x"})), status=1).stderr)


class Fix(ProgramTest):
    def fix(self, source: Json, out: str = "fixed.json") -> Json:
        self.shove("check", self.write(source), status=1)
        self.shove("check", "level.json", "--fix", out)
        self.shove("check", out)
        fixed: Json = json.loads((self.folder / out).read_text())
        return fixed

    def test_the_later_object_takes_the_shortest_way_out_and_nothing_else_changes(self) -> None:
        source = level(FLOOR, thing("sunk", 5, 0.3, comment="é\n"), thing("a", 0.1 + 0.2), thing("b", 1))
        fixed = self.fix(source)
        self.assert_near(by_name(fixed)["sunk"]["position"], [5, 0.5, 0], 1e-3)
        self.assert_near(by_name(fixed)["b"]["position"], [1.3, 0.5, 0], 1e-3)
        for name in ("sunk", "b"):
            by_name(source)[name]["position"] = by_name(fixed)[name]["position"]
        self.assertEqual(fixed, source)

    def test_an_object_wedged_between_two_goes_round_them(self) -> None:
        posts = [thing(f"post{x}", x, shape=box(1, 1, 10), mobility="anchored") for x in (-0.9, 0.9)]
        self.assert_near(by_name(self.fix(level(FLOOR, *posts, thing("a"))))["a"]["position"], [0, 1.5, 0], 2e-3)

    def test_nothing_is_moved_through_a_thin_floor(self) -> None:
        sheet = thing("sheet", y=-0.005, shape=box(40, 0.01, 40), mobility="anchored")
        slab = thing("slab", y=2.3, shape=box(6, 4, 6), mobility="anchored")
        fixed = self.fix(level(sheet, slab, thing("a", y=0.2, scale=0.4)))
        self.assertGreater(by_name(fixed)["a"]["position"][1], 0.19)

    def test_jointed_and_attached_objects_move_together(self) -> None:
        fixed = self.fix(level(FLOOR, thing("a", y=0.25), thing("b", 1, 2),
                               thing("flag", y=3, mobility="attached", attached_to="b"),
                               joints=[{"type": "ball", "a": "a", "b": "b", "anchor": [0.5, 1, 0]}]))
        self.assert_near([entry["position"][1] for entry in fixed["objects"]], [-0.5, 0.5, 2.25, 3.25], 1e-3)
        self.assert_near(fixed["joints"][0]["anchor"], [0.5, 1.25, 0], 1e-3)

    def test_what_is_jointed_to_the_world_stays(self) -> None:
        hinge = [{"type": "hinge", "b": "door"}]
        fixed = self.fix(level(thing("crate"), thing("door", 0.75), joints=hinge))
        self.assert_near([entry["position"][0] for entry in fixed["objects"]], [-0.25, 0.75], 1e-3)
        stuck = self.write(level(FLOOR, thing("door", y=0.25), joints=hinge))
        self.assertIn('out.json: objects[1] "door": starts 0.250 m',
                      self.shove("check", stuck, "--fix", "out.json", status=1).stderr)

    def test_a_heap_of_random_shapes_comes_apart_and_stays_near(self) -> None:
        rng = random.Random(1)
        shapes = [box(), box(2, 0.3, 0.5), BALL, {"type": "cylinder", "radius": 0.4, "height": 1}]
        heap = [thing(f"o{n}", rng.uniform(-1, 1), rng.uniform(0.1, 1), rng.uniform(-1, 1), shape=rng.choice(shapes),
                      rotation=[0, 0, math.sin(n), math.cos(n)]) for n in range(30)]
        for entry in self.fix(level(FLOOR, *heap))["objects"][1:]:
            self.assertGreater(entry["position"][1], 0)
            self.assertLess(math.hypot(*entry["position"]), 5)

    def test_objects_that_were_never_given_a_position_spread_into_a_heap(self) -> None:
        fixed = self.fix(level(FLOOR, *(thing(f"o{n}", y=0) for n in range(150))))
        self.assertGreater(min(entry["position"][1] for entry in fixed["objects"][1:]), 0.49)
        # Packed without gaps they would fill a half ball of 4.2 m; strung along the 17 open lines, they would reach 10.
        self.assertLess(max(math.hypot(*entry["position"]) for entry in fixed["objects"]), 7)

    def test_an_object_too_large_for_its_cell_leaves_it(self) -> None:
        walls = [{"shape": box(*(0.1 if k == axis else 1 for k in range(3))),
                  "position": [side * (k == axis) for k in range(3)]} for axis in range(3) for side in (-0.45, 0.45)]
        cell = thing("cell", shape={"type": "compound", "parts": walls}, mobility="anchored")
        self.assert_near(by_name(self.fix(level(cell, thing("a"))))["a"]["position"], [0, 1.5, 0], 2e-3)

    def test_meshes_are_still_found_from_another_folder(self) -> None:
        self.write((ROOT / "examples/bowl.obj").read_bytes(), "art/bowl.obj")
        bowl = {"type": "compound", "parts": [{"shape": {"type": "mesh", "file": "art/bowl.obj"}}]}
        (self.folder / "out/new").mkdir(parents=True)
        fixed = self.fix(level(thing("bowl", y=0, shape=bowl, mobility="anchored"), thing("ball", y=0.4, shape=BALL)),
                         "out/new/fixed.json")
        self.assertEqual(fixed["objects"][0]["shape"]["parts"][0]["shape"]["file"], "../../art/bowl.obj")
        self.assert_near(by_name(fixed)["ball"]["position"], [0, 0.5, 0], 1e-3)

    def test_a_level_can_be_fixed_in_place_and_a_refused_one_writes_nothing(self) -> None:
        self.fix(level(thing("a"), thing("b")), "level.json")
        self.shove("check", self.write(level(thing("a", mas=1))), "--fix", "out.json", status=1)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["level.json"])


if __name__ == "__main__":
    unittest.main()
