"""The program when memory runs out, a file cannot be read, the disk is full, a pipe closes or a signal comes.

Each fault comes at an exact point, most of them from tests/faults/saboteur.c, so that nothing depends on timing.
"""

import ctypes
import json
import os
import pathlib
import re
import resource
import signal
import subprocess
import tempfile
import unittest
from typing import Any

from program import FLOOR, HAS_ODE, ROOT, SHOVE, ProgramTest, disk_with, level, thing
from window import AVAILABLE, Display, environment

SANITIZE = os.environ.get("SHOVE_SANITIZE", "")
HAS_VIEW = "render" in subprocess.check_output([SHOVE, "--help"], text=True)
HAS_SCRIPTS = subprocess.run([SHOVE, "schema", "--lua"], capture_output=True).returncode == 0
LEVEL = level(
    FLOOR, thing("sunk", y=0.2, shape={"type": "hull", "file": "shape.obj"}),
    thing("a name that is long enough to outgrow a small buffer", 3, mail={"list": [1, 2]}, script={"file": "a.lua"}),
    joints=[{"type": "ball", "b": "sunk"}])
INPUTS = {"level.json": json.dumps(LEVEL), "shape.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n",
          "a.lua": "function on_step(n) self.mail.step = n end"}

RUN = "run level.json --steps 3 --threads 1 --untimed"
RENDER = "render level.json --size 32x32 --fast -o out.png"
WRITERS = [f"{RUN} --save out.json", f"{RUN} --trace out.trace", f"{RUN} --record out.replay",
           "check level.json --fix out.json", *(f"convert level.json out.{kind}" for kind in ("json", "glb", "stl"))]
OLD = b"the old file"


class FaultTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for name, content in INPUTS.items():
            self.write(content, name)

    def attempt(self, command: str, **options: Any) -> subprocess.CompletedProcess[str]:
        """Each file that the command names for output is there already. No other file may be left."""
        for name in re.findall(r"\bout\.\w+", command):
            self.write(OLD, name)
        before = sorted(os.listdir(self.folder))
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run([SHOVE, *command.split()], cwd=self.folder, stderr=subprocess.PIPE, text=True,
                                timeout=300, **options)
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        self.assertEqual(sorted(os.listdir(self.folder)), before, command)
        return result

    def outputs(self, command: str) -> list[bytes]:
        return [(self.folder / name).read_bytes() for name in re.findall(r"\bout\.\w+", command)]

    def assert_ends(self, result: subprocess.CompletedProcess[str], status: int, words: str = "") -> None:
        self.assertEqual(result.returncode, status, (result.args, result.stderr))
        self.assertIn(words, result.stderr, result.args)


@unittest.skipIf("thread" in SANITIZE, "this sanitizer is linked into the program, where nothing can stand before it")
@unittest.skipIf(os.environ.get("SHOVE_COVERAGE"), "gcov cannot write its counts without memory")
class Sabotage(FaultTest):
    saboteur: pathlib.Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.saboteur = pathlib.Path(folder.name, "saboteur.so")
        subprocess.check_call(["cc", "-shared", "-fPIC", "-I", ROOT / "tests", ROOT / "tests/faults/saboteur.c",
                               "-o", cls.saboteur])

    def sabotage(self, command: str, base: dict[str, str] | None = None, ignored: int = 0,
                 **faults: int) -> subprocess.CompletedProcess[str]:
        def set_signals() -> None:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                signal.signal(number, signal.SIG_IGN if number == ignored else signal.SIG_DFL)

        leaks = int(command.split()[0] not in ("render", "play"))  # Mesa keeps memory until the process ends
        return self.attempt(command, preexec_fn=set_signals, env={
            **(base or os.environ), "LD_PRELOAD": str(self.saboteur),
            "ASAN_OPTIONS": f"verify_asan_link_order=0:detect_leaks={leaks}",
            **{f"FAULT_{name.upper()}": str(int(value)) for name, value in faults.items()}})

    def allocations(self, command: str, samples: int) -> range:
        """Some of the command's allocations, evenly spread; or every SHOVE_STRIDE'th."""
        result = self.sabotage(command, allocation=0)
        self.assert_ends(result, 0)
        count = int(re.findall(r"(\d+) allocations", result.stderr)[0])
        stride = int(os.environ.get("SHOVE_STRIDE", count // (2 if SANITIZE else samples)))
        return range(stride // 2 + 1, count + 1, stride)

    def test_any_allocation_may_fail(self) -> None:
        self.shove(*RUN.split(), "--record", "in.replay")
        for command in [f"{RUN} --json --profile --save out.json --trace out.trace", f"{RUN} --record out.replay",
                        "run --replay in.replay --threads 1 --untimed", "check level.json --fix out.json",
                        "convert level.json out.glb", "schema"]:
            samples, whole = self.allocations(command, 30), self.outputs(command)
            for allocation in samples:
                with self.subTest(command=command, allocation=allocation):
                    result = self.sabotage(command, allocation=allocation)
                    self.assertIn(result.returncode, (0, 1), result.stderr)
                    if result.returncode or self.outputs(command) != whole:
                        self.assertIn("memory", result.stderr)

    @unittest.skipUnless(HAS_ODE, "it needs the ODE back end")
    def test_an_allocation_of_odes_own_may_fail(self) -> None:
        command = f"{RUN} --backend ode --trace out.trace"
        for allocation in self.allocations(command, 30):
            with self.subTest(allocation=allocation):
                result = self.sabotage(command, allocation=allocation)
                if result.returncode == -signal.SIGABRT:
                    self.assertIn("bad_alloc", result.stderr)
                elif result.returncode:
                    self.assert_ends(result, 1, "memory")

    def test_a_signal_at_any_point_leaves_the_old_files_or_whole_new_ones(self) -> None:
        for command in (f"{RUN} --trace out.trace --save out.json", "convert level.json out.glb"):
            samples, whole = self.allocations(command, 15), self.outputs(command)
            for allocation in samples:
                self.assert_ends(self.sabotage(command, allocation=allocation, signal=signal.SIGINT), -signal.SIGINT)
                for found, new in zip(self.outputs(command), whole):
                    self.assertIn(found, (OLD, new), allocation)

    def test_a_signal_while_a_file_is_unfinished_takes_it_away(self) -> None:
        numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
        for index, command in enumerate([*WRITERS, *[RENDER] * HAS_VIEW]):
            if "--record" not in command:
                number = numbers[index % len(numbers)]
                self.assert_ends(self.sabotage(command, sync=1, signal=number), -number)
                self.assertEqual(self.outputs(command), [OLD])

    def test_an_interrupted_recording_gets_its_end_unless_the_user_insists(self) -> None:
        command = "run level.json --steps 100000000 --record out.replay"
        self.assert_ends(self.sabotage(command, sync=1, signal=signal.SIGTERM, times=2), -signal.SIGTERM)
        self.assertEqual(self.shove("run", "--replay", "out.replay").stderr.count("cut off"), 0)
        self.assert_ends(self.sabotage(command, sync=1, signal=signal.SIGINT, times=2), -signal.SIGINT)
        self.assertEqual(self.outputs(command), [OLD])

    def test_a_signal_that_it_was_started_to_ignore_is_ignored(self) -> None:
        self.assert_ends(self.sabotage(WRITERS[0], ignored=signal.SIGHUP, sync=1, signal=signal.SIGHUP), 0)
        self.assertEqual(self.report("out.json", 0)["steps"], 3)

    def test_a_disk_that_proves_full_at_the_last_moment_leaves_the_old_file(self) -> None:
        for command in [*WRITERS, *[RENDER] * HAS_VIEW]:
            self.assert_ends(self.sabotage(command, sync=1), 1, "cannot be written: No space left")
            self.assertEqual(self.outputs(command), [OLD])

    @unittest.skipUnless(AVAILABLE and not SANITIZE, "it needs shove-play and Xvfb, and is slow under a sanitizer")
    def test_the_window_ends_by_a_signal_that_comes_as_it_opens(self) -> None:
        display, home = Display(), tempfile.TemporaryDirectory()
        self.addCleanup(display.close)
        self.addCleanup(home.cleanup)
        result = self.sabotage("play level.json --size 640x400 --quality low --record out.replay",
                               environment(pathlib.Path(home.name), display.name), sync=1, signal=signal.SIGINT)
        self.assert_ends(result, -signal.SIGINT)
        self.assertEqual(self.shove("run", "--replay", "out.replay").stderr.count("cut off"), 0)


class Files(FaultTest):
    def test_a_disk_that_fills_leaves_the_old_file(self) -> None:
        for command in WRITERS:
            self.assert_ends(self.attempt(command, **disk_with(100)), 1, "cannot be written: File too large")
            self.assertEqual(self.outputs(command), [OLD])

    def test_standard_output_may_be_full(self) -> None:
        with open("/dev/full", "w") as full:
            for command in (RUN, f"{RUN} --json", "schema", "--help"):
                self.assert_ends(self.attempt(command, stdout=full), 1, "output cannot be written: No space left")

    def test_a_closed_pipe_ends_even_an_endless_run(self) -> None:
        self.write("function on_step(n) print(n) end", "a.lua")
        endless = "run level.json --steps 100000000 --untimed"
        printing = [f"{endless} --trace out.trace", f"{endless} --record out.replay"] * HAS_SCRIPTS
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for command in [f"{RUN} --json", "schema", f"{endless} --trace /dev/stdout", *printing]:
            result = self.attempt(command, stdout=writer)
            self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, ""), command)
            # Python ignores SIGPIPE, and here lets the program inherit that.
            self.assert_ends(self.attempt(command, stdout=writer, restore_signals=False), 1, "written: Broken pipe")

    def test_a_folder_in_place_of_any_input_is_refused_by_name(self) -> None:
        for name, content in INPUTS.items():
            (self.folder / name).unlink()
            (self.folder / name).mkdir()
            self.assert_ends(self.attempt(RUN), 1, name)
            (self.folder / name).rmdir()
            self.write(content, name)
        self.assert_ends(self.attempt("run --replay ."), 1, "cannot be read: Is a directory")

    def test_permissions_are_heeded(self) -> None:
        def drop_privileges() -> None:
            for capability in (1, 2):  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH, by which root reads anything
                ctypes.CDLL(None).prctl(24, capability, 0, 0, 0)  # PR_CAPBSET_DROP

        for name in INPUTS:
            (self.folder / name).chmod(0)
            if not subprocess.run(["cat", self.folder / name], capture_output=True,
                                  preexec_fn=drop_privileges).returncode:
                self.skipTest("this user can read any file")
            for command in (RUN, "check level.json", "convert level.json out.glb", *[RENDER] * HAS_VIEW):
                result = self.attempt(command, preexec_fn=drop_privileges)
                self.assert_ends(result, 1, "Permission denied")
                self.assertIn(name, result.stderr)
            (self.folder / name).chmod(0o600)
        (self.folder / "closed").mkdir(0o500)
        (self.folder / self.write(OLD, "kept.json")).chmod(0o400)
        for target in ("closed/new.json", "kept.json"):
            self.assert_ends(self.attempt(f"{RUN} --save {target}", preexec_fn=drop_privileges), 1,
                             f"{target}: cannot be written: Permission denied")
        self.assertEqual((self.folder / "kept.json").read_bytes(), OLD)


if __name__ == "__main__":
    unittest.main()
