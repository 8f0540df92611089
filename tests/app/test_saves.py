"""Saves and replays through the command line."""

import json
import os
import random
import resource
import signal
import subprocess
import time
import unittest

from program import FLOOR, HAS_ODE, ROOT, SHOVE, Json, ProgramTest, box, disk_with, level, thing

STORED = ROOT / "tests/formats/levels"
SANITIZED = bool(os.environ.get("SHOVE_SANITIZE"))
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
CRASH = level(FLOOR, *(thing(f"c{n}", n % 4 * 1.01, 0.5 + n // 4) for n in range(16)),
              thing("ball", -12, 1, shape={"type": "sphere", "radius": 0.6}, velocity=[14, 1, 0.2], mass=4000))


class Saves(ProgramTest):
    def save(self, source: Json, steps: int, *options: str) -> Json:
        self.shove("run", self.write(source), "--steps", str(steps), "--save", "save.json", *options)
        saved: Json = json.loads((self.folder / "save.json").read_text())
        return saved

    def test_every_example_continues_from_random_steps_on_other_threads(self) -> None:
        dice = random.Random(1)
        for path in sorted([*ROOT.glob("examples/*.json"), STORED / "version-1.json"]):
            stops = [dice.randrange(8 if SANITIZED else 60) for _ in range(3)]
            with self.subTest(example=path.name, stops=stops):
                whole = self.report(str(path), sum(stops), "--threads", "1")
                self.shove("run", str(path), "--steps", str(stops[0]), "--threads", "2", "--save", "save.json")
                self.shove("run", "save.json", "--steps", str(stops[1]), "--threads", "1", "--save", "save.json")
                rest = self.report("save.json", stops[2], "--threads", "3")
                self.assertEqual((rest["steps"], rest["hash"]), (whole["steps"], whole["hash"]))
                self.assertTrue(rest["objects"] == whole["objects"])

    def test_a_crash_into_a_sleeping_wall_continues_until_all_sleep_again(self) -> None:
        whole = self.report(self.write(CRASH), 400)
        for step in (0, 40, 55, 70, 399):
            self.save(CRASH, step)
            self.assertEqual(self.report("save.json", 400 - step, "--simd", "scalar")["hash"], whole["hash"])
        self.assertTrue(self.report("level.json", 40)["objects"][1]["asleep"])
        self.assertFalse(self.report("level.json", 55)["objects"][1]["asleep"])

    def test_saving_a_save_changes_nothing(self) -> None:
        self.shove("run", str(STORED / "version-1.json"), "--steps", "30", "--save", "one.json")
        self.assertEqual(self.shove("run", "one.json", "--steps", "0", "--save", "two.json").stderr, "")
        self.assertEqual((self.folder / "one.json").read_text(), (self.folder / "two.json").read_text())

    def test_without_resume_every_number_comes_back(self) -> None:
        saved = self.save(CRASH, 70)
        del saved["resume"]
        then, now = self.report("level.json", 70), self.report(self.write(saved, "plain.json"), 0)
        for entry in then["objects"] + now["objects"]:
            del entry["asleep"]
        self.assertEqual((now["steps"], now["objects"]), (70, then["objects"]))

    def test_spacing_and_encoding_are_no_edit(self) -> None:
        text = json.dumps(self.save(CRASH, 60), indent=3, sort_keys=True).replace("\n", "\r\n")
        self.assertEqual(self.report(self.write(text.encode("utf-16"), "other.json"), 30)["hash"],
                         self.report("level.json", 90)["hash"])

    def test_an_edit_is_kept_and_resume_is_dropped(self) -> None:
        saved = self.save(CRASH, 60)
        saved["objects"][1]["position"] = [9, 9, 9]
        result = self.shove("run", self.write(saved), "--steps", "0", "--json")
        self.assertRegex(result.stderr, r"^level.json: the save was edited.*\(warning\)\n$")
        self.assertEqual(json.loads(result.stdout)["objects"][1]["position"], [9, 9, 9])

    def test_a_resume_that_cannot_be_used_is_only_a_warning(self) -> None:
        saved = self.save(CRASH, 60)
        data = saved["resume"]["data"]
        flipped = data[:400] + ("A" if data[400] != "A" else "B") + data[401:]
        for section in ({"later": 1}, 7, *({**saved["resume"], "data": bad} for bad in ("?", "", data[:-8], flipped))):
            result = self.shove("run", self.write({**saved, "resume": section}), "--steps", "5")
            self.assertRegex(result.stderr, '"resume" .*the whole world opens')

    @unittest.skipUnless(HAS_ODE, "this build has no ODE")
    def test_a_save_keeps_its_back_end_and_opens_on_the_other(self) -> None:
        self.save(CRASH, 60, "--backend", "ode")
        result = self.shove("run", "save.json", "--steps", "5", "--json")
        self.assertEqual((json.loads(result.stdout)["backend"], result.stderr), ("ode", ""))
        self.assertIn("another back end", self.shove("run", "save.json", "--steps", "5", "--backend", "native").stderr)

    def test_it_needs_no_other_file_and_holds_a_shared_mesh_once(self) -> None:
        rock = {"type": "mesh", "file": self.write(TETRAHEDRON, "rock.obj")}
        saved = self.save(level(*({"shape": rock, "position": [3 * n, 0, 0]} for n in range(5)),
                                joints=[{"type": "ball", "a": 3, "b": 4}]), 10)
        self.assertEqual((json.dumps(saved).count("vertices"), saved["joints"][0]["b"]), (1, 4))
        whole = self.report("level.json", 20)
        (self.folder / "rock.obj").unlink()
        self.assertEqual(self.report("save.json", 10)["hash"], whole["hash"])

    def test_a_large_mesh_is_packed_and_exact(self) -> None:
        side = 102
        points = [[x / 7, (x * z % 5) / 30, z / 7] for x in range(side) for z in range(side)]
        faces = [[i, i + 1, i + side] for i in range(side * (side - 1)) if (i + 1) % side]
        ground = {"type": "mesh", "vertices": points, "triangles": faces}
        saved = self.save(level(thing("ground", shape=ground, mobility="anchored"), thing("crate", 5, 1.2, 5)), 20)
        self.assertIsInstance(saved["objects"][0]["shape"]["triangles"], str)
        self.assertEqual(self.report("save.json", 20)["hash"], self.report("level.json", 40)["hash"])

    def test_mail_keeps_every_type(self) -> None:
        mail = {"count": 3, "real": {"$number": 3}, "half": 0.5, "far": {"$number": "-inf"}, "on": False, "none": [],
                "big": {"$integer": "-9223372036854775808"}, "text": "é\n", "raw": {"$bytes": "/wA="}, "empty": {},
                "at": {"$vec": [1, 2, 3]}, "turn": {"$quat": [0, 0, 2, 0]}, "odd": {"$map": [7, "a", "$b", [1]]},
                "who": [{"$object": 1}, {"$object": "floor"}, {"$joint": 0}, {"$object": None}]}
        saved = self.save(level(FLOOR, {"shape": box(), "mail": mail}, world={"mail": {**mail, "gone": None}},
                                joints=[{"type": "weld", "b": 1}]), 1)
        self.assertEqual((saved["objects"][1]["mail"], saved["world"]["mail"]), (mail, mail))

    def test_a_body_that_has_left_the_world_does_not_spoil_the_save(self) -> None:
        self.save(level(thing("lost", y=-9999990, velocity=[0, -9000, 0])), 30)
        self.assertLess(self.report("save.json", 1)["objects"][0]["position"][1], -9999999)

    def test_a_newer_format_is_refused_by_name(self) -> None:
        result = self.shove("run", self.write({**self.save(CRASH, 1), "shove": 2, "new": 1}), status=1)
        self.assertIn("format version 2, and this version of Shove reads up to 1", result.stderr)

    def test_a_full_disk_leaves_the_old_file_whole(self) -> None:
        self.save(CRASH, 60)
        old = (self.folder / "save.json").read_bytes()
        for room in (0, 100, 5000, len(old) - 1):
            result = subprocess.run([SHOVE, "run", "level.json", "--steps", "60", "--save", "save.json"],
                                    cwd=self.folder, capture_output=True, text=True, **disk_with(room))
            self.assertEqual(result.returncode, 1)
            self.assertIn("save.json: cannot be written", result.stderr)
            self.assertEqual((self.folder / "save.json").read_bytes(), old)
            self.assertEqual(sorted(os.listdir(self.folder)), ["level.json", "save.json"])
        self.assertIn("No space left", self.shove("run", "level.json", "--save", "/dev/full", status=1).stderr)

    def test_a_kill_at_any_point_leaves_the_old_file_or_the_new(self) -> None:
        self.save(level(*(thing(f"c{n}", n % 40 * 2, n // 40 * 2) for n in range(1500))), 0)
        new, old, target = (self.folder / "save.json").read_bytes(), b"the old save", self.folder / "save.json"
        command = [str(SHOVE), "run", "level.json", "--steps", "0", "--save", "save.json"]
        # A limit on the size of files kills the process at that very byte.
        for byte in (0, 1, 4096, len(new) // 2, len(new) - 1):
            def limit() -> None:
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                resource.setrlimit(resource.RLIMIT_FSIZE, (byte, byte))
            target.write_bytes(old)
            result = subprocess.run(command, cwd=self.folder, capture_output=True, preexec_fn=limit)
            self.assertEqual((result.returncode, target.read_bytes()), (-signal.SIGXFSZ, old))
        for delay in range(8):
            target.write_bytes(old)
            with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None and not any(self.folder.glob(f".shove-{process.pid}-*")):
                    time.sleep(0.001)
                time.sleep(0.003 * delay)
                process.kill()
            self.assertIn(target.read_bytes(), (old, new))


class Replays(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.whole = self.report(self.write(CRASH), 80, "--record", "run.replay")
        self.lines = (self.folder / "run.replay").read_text().splitlines()

    def test_it_plays_to_its_end_with_or_without_the_level(self) -> None:
        for level_file in ("", "level.json", "run.replay"):
            result = self.shove("run", *level_file.split(), "--replay", "run.replay", "--json", "--threads", "2")
            self.assertEqual((json.loads(result.stdout)["hash"], result.stderr), (self.whole["hash"], ""))

    def test_it_can_stop_part_way_and_be_saved_there(self) -> None:
        self.shove("run", "--replay", "run.replay", "--steps", "50", "--save", "save.json")
        self.assertEqual(self.report("save.json", 30)["hash"], self.whole["hash"])

    def test_the_first_step_that_differs_is_named(self) -> None:
        self.lines.insert(3 + 20, json.dumps({"command": {"type": "set", "target": "1", "name": "step_rate",
                                                          "value": {"number": 50}}}))
        for steps in ("21", "80"):
            result = self.shove("run", "--replay", self.write("\r\n".join(self.lines)), "--steps", steps, status=1)
            self.assertIn("step 21 is the first that differs", result.stderr)

    def test_another_level_is_not_taken_for_its_start(self) -> None:
        result = self.shove("run", self.write(level(FLOOR)), "--replay", "run.replay", status=1)
        self.assertRegex(result.stderr, "differs from the recording at its start, step 0\n.*leave it out")

    def test_a_crash_loses_only_the_last_line(self) -> None:
        text = "\n".join(self.lines[:3 + 40])
        for ending, steps in ((text + "\n", 40), (text[:-9], 39), (text + "\n" + "\0" * 99, 40)):
            result = self.shove("run", "--replay", self.write(ending), "--json")
            self.assertIn(f"cut off after step {steps}", result.stderr)
            self.assertEqual(json.loads(result.stdout)["steps"], steps)
        within_a_character = (text + '\n{"command": {"name": "é').encode()[:-1]
        self.assertIn("cut off after step 40", self.shove("run", "--replay", self.write(within_a_character)).stderr)

    def test_damage_is_refused_with_its_line(self) -> None:
        start = self.lines[:3]
        for lines, message in [
            (['{"shove_replay": 2}'], "format version 2"),
            ([json.dumps(CRASH)], "is not a replay"),
            (self.lines[:2], "cut off before the end of its starting state"),
            ([self.lines[0], self.lines[3]], "line 2: a replay begins with its starting state"),
            ([*start, self.lines[4]], "line 4: should be step 1"),
            ([*start, "{oops"], "line 4: column"),
            ([*start, '{"command": {"type": "spwan"}}'], 'line 4: command: "type" cannot be "spwan"'),
            ([*start, '{"command": {"type": "blueprint", "blueprint": "1"}}'], "has the blueprint"),
            ([*start, '{"command": {"type": "unite", "shape": {"type": "hull", "file": "a.obj"}}}'], "no file may"),
        ]:
            self.assertIn(message, self.shove("run", "--replay", self.write("\n".join(lines) + "\n"), status=1).stderr)
        self.assertIn("is a replay, not a level", self.shove("run", "run.replay", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
