"""The stored files of each format version, which every later release must open. Only "resume" may be of no use to it.

A stored file never changes. A new format version adds its own.
"""

import json
import math
import re
import unittest

from program import ROOT, Json, ProgramTest, by_name

STORED = ROOT / "tests/formats/levels"


def commands_in(replay: str) -> list[Json]:
    return [json.loads(line)["command"] for line in replay.splitlines() if line.startswith('{"command"')]


class Completeness(ProgramTest):
    def test_each_version_up_to_the_one_that_is_written_has_its_files(self) -> None:
        self.shove("run", str(STORED / "version-1-values.json"), "--steps", "0", "--record", "now.replay")
        header, _, save, *_ = map(json.loads, (self.folder / "now.replay").read_text().splitlines())
        for newest, endings in ((save["shove"], (".json", "-save.json", "-blueprint.json")),
                                (header["shove_replay"], (".replay",))):
            for name in (f"version-{version + 1}{ending}" for version in range(newest) for ending in endings):
                self.assertTrue((STORED / name).exists(), name)

    def test_the_replays_have_every_type_of_command(self) -> None:
        types = re.findall(r"^ +SHOVE_DO_(\w+),", (ROOT / "include/shove/construction.h").read_text(), re.MULTILINE)
        stored = {command["type"] for path in STORED.glob("*.replay") for command in commands_in(path.read_text())}
        self.assertEqual(stored, {name.lower() for name in types})


class Version1(ProgramTest):
    def assert_workshop(self, *arguments: str) -> None:
        result = self.shove("run", *arguments, "--json", "--save", "save.json")
        self.assertEqual([line for line in result.stderr.splitlines() if '"resume"' not in line], [])
        report, saved = json.loads(result.stdout), json.loads((self.folder / "save.json").read_text())
        objects = {entry.get("name"): entry for entry in saved["objects"]}
        self.assertEqual((report["steps"], report["log"], len(saved["objects"])), (20, [], 7 + 1 + 2 + 1))
        self.assertEqual(saved["world"]["mail"], {"round": 1, "step": 20})
        self.assertAlmostEqual(by_name(report)["wall"]["mass"], 1000 * (4 * 3 - 1) * 0.5, 2)
        self.assertAlmostEqual(by_name(report)["block"]["mass"], 200, 3)
        self.assert_near(objects["block"]["position"], [0, 1.5, 0], 1e-3)
        self.assertEqual((saved["guns"][0]["held"], saved["guns"][0]["tool"]), ("block", "wand"))
        self.assertEqual(objects["wand"]["mail"], {"primary": True, "uses": 0})
        self.assertEqual((objects["bob"]["friction"], "color" in objects["bob"]), (0.25, False))
        self.assertEqual([joint["type"] for joint in saved["joints"]], ["distance", "generic", "hinge", "ball"])
        self.assertEqual(len(self.report("save.json", 20)["objects"]), 11 + 2)

    def test_the_save(self) -> None:
        self.assert_workshop(self.write((STORED / "version-1-save.json").read_bytes()), "--steps", "0")

    def test_the_replay(self) -> None:
        self.assert_workshop("--replay", self.write((STORED / "version-1.replay").read_bytes()))

    def test_the_replay_on_its_level_and_blueprint(self) -> None:
        self.assert_workshop(str(STORED / "version-1-workshop.json"), "--replay", str(STORED / "version-1.replay"))

    def test_the_replay_of_the_other_commands(self) -> None:
        path = STORED / "version-1-commands.replay"
        result = self.shove("run", "--replay", str(path), "--record", "again", "--save", "save.json", "--json")
        self.assertEqual(commands_in((self.folder / "again").read_text()), commands_in(path.read_text()))
        report, saved = by_name(json.loads(result.stdout)), json.loads((self.folder / "save.json").read_text())
        self.assertEqual(list(report), ["floor", "builder", "crate", "stone", "seat", "dial"])
        self.assertAlmostEqual(report["stone"]["mass"], 1000 * 3 * 1 * 1, 2)
        self.assertAlmostEqual(report["crate"]["mass"], 5 * 2 ** 3, 3)
        self.assertEqual((report["builder"]["mode"], saved["joints"][0]["limits"]), ("fly", [-1, 2]))
        dial = by_name(saved)["dial"]
        self.assertEqual((dial["friction_combine"], dial["locked"]), ("minimum", ["move_x", "turn_x"]))

    def test_the_tagged_and_packed_values(self) -> None:
        path = STORED / "version-1-values.json"
        self.assertAlmostEqual(self.report(str(path), 0, "--save", "save.json")["objects"][0]["mass"], 1000 / 6, 3)
        self.assertEqual(json.loads((self.folder / "save.json").read_text())["world"],
                         json.loads(path.read_text())["world"])

    def test_the_wound_hinge(self) -> None:
        spool = self.report(str(STORED / "version-1-winding.json"), 6)["objects"][0]
        self.assertAlmostEqual(spool["angular_velocity"][1], -3 * math.pi * math.sin(0.1), 2)

    def test_the_gltf_export_with_its_extras(self) -> None:
        levels = []
        for name in ("version-1-workshop.json", "version-1-workshop.glb"):
            self.shove("convert", str(STORED / name), "level.json")
            saved = json.loads((self.folder / "level.json").read_text())
            levels.append([saved["world"], saved["owners"], [joint["type"] for joint in saved["joints"]],
                           [[entry.get(key) for key in ("name", "mobility", "owner", "script", "mail", "shape")]
                            for entry in saved["objects"]]])
        self.assertEqual(*levels)


if __name__ == "__main__":
    unittest.main()
