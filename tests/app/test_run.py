"""`shove run`: its options, its report and its trace."""

import json
import os
import platform
import pty
import signal
import subprocess
import time
import unittest

from program import FLOOR, HAS_ODE, SHOVE, ProgramTest, by_name, level, thing

PILE = level(FLOOR, *(thing(f"c{n}", 0.3 * (n % 3), 0.5 + 1.1 * n, 0.2 * (n % 2)) for n in range(12)))


class Report(ProgramTest):
    def test_a_body_falls_as_mechanics_says(self) -> None:
        report = self.report(self.write(level(FLOOR, thing("crate", y=100, mass=10))), 60, "--threads", "2")
        self.assertEqual((report["steps"], report["backend"], report["threads"], report["log"]), (60, "native", 2, []))
        self.assertRegex(report["hash"], "^[0-9a-f]{16}$")
        self.assertEqual(list(by_name(report)), ["floor", "crate"])
        crate = by_name(report)["crate"]
        self.assert_near(crate["velocity"], [0, -9.81, 0], 1e-3)
        self.assert_near(crate["position"], [0, 100 - 9.81 / 2, 0], 9.81 / 120)
        self.assertEqual((crate["mass"], crate["asleep"], crate["rotation"]), (10, False, [0, 0, 0, 1]))
        ms = report["step_ms"]
        self.assertTrue(0 < ms["median"] <= ms["p99"] <= ms["max"] and 0 < ms["mean"] <= ms["max"], ms)

    def test_no_steps_gives_back_the_same_numbers(self) -> None:
        position = [0.1 + 0.2, -1 / 3, 123456.78901234567]
        report = self.report(self.write(level(thing("a", *position))), 0)
        self.assertEqual((report["steps"], report["objects"][0]["position"]), (0, position))
        self.assertNotEqual(report["simd"], "auto")

    def test_names_stay_text(self) -> None:
        name = 'é📦 "q" \\ %s \x1b[2J\n\u202e'
        file = self.write(level(thing(name), {"shape": FLOOR["shape"], "position": [0, -9, 0]}))
        self.assertEqual(list(by_name(self.report(file, 0))), [name, None])
        for option in ("--profile", "--json"):
            self.assertNotRegex(self.shove("run", file, "--steps=1", option).stdout, "[\x1b\u202e]")

    def test_the_hash_depends_on_the_state_and_not_on_threads_or_lanes(self) -> None:
        file = self.write(PILE)
        first = self.report(file, 30, "--threads", "1", "--simd", "scalar")
        self.assertEqual(first["simd"], "scalar")
        self.assertEqual(first["hash"], self.report(file, 30, "--threads", "3")["hash"])
        self.assertNotEqual(first["hash"], self.report(file, 31)["hash"])

    def test_the_profile_names_stages_and_the_islands_that_got_extra_work(self) -> None:
        file = self.write(level(FLOOR, thing("light", mass=1), thing("heavy", y=1.5, mass=1000)))
        report = self.report(file, 10, "--profile")
        self.assertTrue(0 < sum(report["profile"]["stage_ms"].values()) <= 1.01 * report["step_ms"]["mean"])
        self.assertIn(report["profile"]["extra_work"][0]["object"], ("light", "heavy"))
        self.assertIn("Islands that got extra work", self.shove("run", file, "--steps", "10", "--profile").stdout)

    def test_the_profile_lists_the_busiest_island_first(self) -> None:
        stacks = [thing(f"{name} {n}", x, 0.5 + n, mass=1000 if n == height - 1 else 1)
                  for name, x, height in (("low", 0, 2), ("high", 5, 5)) for n in range(height)]
        islands = self.report(self.write(level(FLOOR, *stacks)), 10, "--profile")["profile"]["extra_work"]
        self.assertEqual([island["object"].split()[0] for island in islands], ["high", "low"])

    def test_the_option_overrides_the_back_end_of_the_level(self) -> None:
        file = self.write(level(thing("a"), world={"backend": "ode"}))
        self.assertEqual(self.report(file, 1, "--backend", "native")["backend"], "native")
        if HAS_ODE:
            self.assertEqual(self.report(file, 1)["backend"], "ode")
        else:
            self.assertIn("without ODE", self.shove("run", file, status=1).stderr)

    def test_instructions_that_the_cpu_lacks_are_refused(self) -> None:
        foreign = "neon" if platform.machine() == "x86_64" else "avx2"
        self.assertIn("CPU does not have", self.shove("run", self.write(PILE), "--simd", foreign, status=1).stderr)


class Trace(ProgramTest):
    def test_it_has_a_line_for_each_step_with_its_events(self) -> None:
        report = self.report(self.write(level(FLOOR, thing("crate", y=1))), 30, "--trace", "out.jsonl")
        lines = [json.loads(line) for line in (self.folder / "out.jsonl").read_text().splitlines()]
        self.assertEqual([line["step"] for line in lines], list(range(1, 31)))
        self.assertEqual(lines[-1]["objects"], report["objects"])
        touch = next(event for line in lines for event in line["events"])
        self.assertEqual((touch["kind"], {touch["a"], touch["b"]}), ("touch", {"floor", "crate"}))

    def test_it_can_go_to_standard_output(self) -> None:
        output = self.shove("run", self.write(PILE), "--steps", "2", "--trace", "/dev/stdout").stdout
        self.assertEqual(json.loads(output.splitlines()[1])["step"], 2)

    def test_a_place_that_cannot_be_written_is_refused(self) -> None:
        file = self.write(PILE)
        self.assertIn("lost/out: cannot be written", self.shove("run", file, "--trace", "lost/out", status=1).stderr)
        self.assertIn("No space", self.shove("run", file, "--trace", "/dev/full", status=1).stderr)

    def test_an_interrupted_run_leaves_the_old_file(self) -> None:
        command = [str(SHOVE), "run", self.write(PILE), "--steps", "100000000", "--trace", self.write("old", "out")]
        with subprocess.Popen(command, cwd=self.folder) as process:
            while len(os.listdir(self.folder)) == 2 and process.poll() is None:
                time.sleep(0.01)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(sorted(os.listdir(self.folder)), ["level.json", "out"])
        self.assertEqual((self.folder / "out").read_text(), "old")


class Usage(ProgramTest):
    def test_a_long_run_shows_progress_on_a_terminal(self) -> None:
        screen, terminal = pty.openpty()
        command = [str(SHOVE), "run", self.write({**PILE, "world": {"sleep": False}}), "--steps", "100000000"]
        with subprocess.Popen(command, cwd=self.folder, stderr=terminal) as process:
            os.close(terminal)
            shown = os.read(screen, 200)
            process.terminate()
        os.close(screen)
        self.assertRegex(shown, rb"step \d+ of 100000000")

    def test_options_may_come_first_and_a_file_may_look_like_one(self) -> None:
        output = self.shove("run", "--json", "--steps=3", "--", self.write(PILE, "--steps")).stdout
        self.assertEqual(json.loads(output)["steps"], 3)

    def test_wrong_usage_gives_status_2_and_says_what_would_be_right(self) -> None:
        self.write(PILE, "a.json")
        for arguments, message in {
            "": "Usage: shove COMMAND",
            "chekc": 'did you mean "check"?',
            "run": "name a level file",
            "run a.json b.json": "one argument too many",
            "run a.json --step 3": 'did you mean "--steps"?',
            "run a.json -steps 3": 'did you mean "--steps"?',
            "run a.json -": "is not an option",
            "run a.json --steps": "needs a value",
            "run a.json --steps=": "needs a value",
            "run a.json --trace --json": "needs a value",
            "run a.json --steps -1": "whole number from 0",
            "run a.json --threads 2.5": "whole number from 0",
            "run a.json --simd AVX2": 'did you mean "avx2"?',
            "run a.json --backend other": 'use "native" or "ode"',
            "run a.json --json=no": "takes no value",
            "run a.json --save b --record b": "name the same file",
            "run a.json --record a.json": "would overwrite the level",
            "schema --lua --markdown": "not both",
            "run a.json --trace ./a.json": "would overwrite the level",
            "schema a.json": "one argument too many",
        }.items():
            result = self.shove(*arguments.split(), status=2)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.stdout, "")

    def test_help_goes_to_standard_output(self) -> None:
        for command in ("run", "check", "schema"):
            self.assertIn(command, self.shove("--help").stdout)
            self.assertIn(f"Usage: shove {command}", self.shove(command, "--help").stdout)


if __name__ == "__main__":
    unittest.main()
