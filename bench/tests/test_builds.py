"""The scenes of the builds benchmark, and its checks that each run did the work that is timed."""

import contextlib
import dataclasses
import io
import random
import unittest
from pathlib import Path

from shovebench.__main__ import main
from shovebench.engines import Engine, EngineError
from shovebench.features import builds
from shovebench.level import Body, Level, State
from shovebench.runner import Runner
from shovebench.scenes import Scene
from shovebench.vectors import ZERO, Pose, Quat, Vec, X, Y

SMALL = 0.03
SHOVE = Engine.named("shove")


def moved(level: Level, by: Vec) -> dict[str, Body]:
    return {name: dataclasses.replace(body, position=body.position + by) for name, body in level.start.items()}


def total_mass(scene: Scene) -> float:
    return float(sum(entry.get("mass", 0) for entry in scene.level.objects))


class Scenes(unittest.TestCase):
    def assert_refused(self, scene: Scene, state: State, reason: str) -> None:
        with self.assertRaisesRegex(EngineError, reason):
            scene.flaws(state)

    def test_welded_and_compound_wagons_have_the_same_mass_and_wheels(self) -> None:
        compound, welded = builds.wagons(SMALL, random.Random(1), None), builds.wagons(SMALL, random.Random(1), {})
        self.assertEqual(total_mass(compound), total_mass(welded))
        self.assertEqual([joint["anchor"] for joint in compound.level.joints],
                         [joint["anchor"] for joint in welded.level.joints if joint["type"] == "wheel"])

    def test_bend_ignores_rigid_motion_and_sees_a_shifted_block(self) -> None:
        start, pose = {"a": Body(ZERO), "b": Body(X)}, Pose(Vec(3, 4, 5), Quat.about(Y, 1))
        for shift in (0, 0.002):
            state = {"a": Body(pose.position, pose.rotation), "b": Body(pose.to_world(X + Y * shift), pose.rotation)}
            self.assertAlmostEqual(builds.bend(start, state, ["a", "b"]), shift)

    def test_wagons_must_drive_and_stay_on_the_ground(self) -> None:
        scene = builds.wagons(SMALL, random.Random(1), {})
        self.assertAlmostEqual(scene.flaws(moved(scene.level, X * 15))[builds.DRIVEN], 15)
        self.assert_refused(scene, scene.level.start, "drove only")
        self.assert_refused(scene, moved(scene.level, Vec(15, -9, 0)), "fell through")

    def test_stacks_differ_in_their_top_masses_and_stay_awake(self) -> None:
        equal, heavy = (builds.stacks(SMALL, random.Random(1), mass) for mass in (1, 1000))
        self.assertEqual(equal.level.start, heavy.level.start)
        self.assertEqual(total_mass(heavy) - total_mass(equal), 6 * 999)
        self.assertIs(heavy.level.world["sleep"], False)

    def test_an_edit_or_a_meeting_that_did_not_happen_is_refused(self) -> None:
        scenes = builds.large_scenes(Runner((), scale=SMALL))
        for name, reason in (("assembly, add a block", "edits"), ("assembly, remove a block", "edits"),
                             ("compounds, side-on", "did not meet"), ("compounds, corner-on", "did not meet")):
            with self.subTest(name):
                self.assert_refused(scenes[name], scenes[name].level.start, reason)

    def test_compounds_inside_each_other_are_refused(self) -> None:
        scene = builds.large_scenes(Runner((), scale=SMALL))["compounds, side-on"]
        self.assert_refused(scene, dict.fromkeys(scene.level.start, Body()), "into each other")


@unittest.skipUnless(Path(SHOVE.command[0]).exists(), "shove is not built")
class Runs(unittest.TestCase):
    def setUp(self) -> None:
        self.messages = self.enterContext(contextlib.redirect_stderr(io.StringIO()))

    def test_the_command_fills_its_tables(self) -> None:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            self.assertEqual(main(["builds", "--scale", str(SMALL), "--runs", "1"]), 0, self.messages.getvalue())
        for row in ("welded, breaking at", "1,000 to 1", "assembly, remove a block", "compounds, corner-on"):
            self.assertIn(row, out.getvalue())

    def test_a_broken_weld_fails_the_run(self) -> None:
        scene = dataclasses.replace(builds.wagons(SMALL, random.Random(1), builds.breakable(100)), steps=20)
        runner = Runner((), runs=1)
        runner.race("wagons", [(builds.Checked(SHOVE.name, SHOVE.command, scene), scene)])
        self.assertTrue(runner.failed)
        self.assertIn("a weld broke", self.messages.getvalue())
