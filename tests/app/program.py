"""Drives the shove program as a user does. The environment variable SHOVE names it."""

import json
import os
import pathlib
import resource
import signal
import subprocess
import tempfile
import unittest
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[2]
SHOVE = pathlib.Path(os.environ.get("SHOVE", ROOT / "build/release/shove")).resolve()
HAS_ODE = os.environ.get("SHOVE_HAS_ODE", "1") == "1"

Json = dict[str, Any]


def disk_with(room: int) -> dict[str, Any]:
    """Options for `subprocess.run` with which no file can grow past so many bytes. That would cut gcov's counts short
    too, and so they are thrown away."""
    def limit() -> None:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return {"preexec_fn": limit, "env": {**os.environ, "GCOV_PREFIX": os.devnull}}


def box(x: float = 1, y: float = 1, z: float = 1) -> Json:
    return {"type": "box", "size": [x, y, z]}


def thing(name: str, x: float = 0, y: float = 0.5, z: float = 0, **attributes: Any) -> Json:
    """A cube of 1 m, unless the attributes say otherwise."""
    return {"name": name, "shape": box(), "position": [x, y, z], **attributes}


def level(*objects: Json, **lists: Any) -> Json:
    return {"shove": 1, "objects": list(objects), **lists}


def by_name(record: Json) -> dict[str, Json]:
    return {entry["name"]: entry for entry in record["objects"]}


FLOOR = thing("floor", y=-0.5, shape=box(40, 1, 40), mobility="anchored")


class ProgramTest(unittest.TestCase):
    """Each test works in a folder of its own."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def write(self, content: Json | str | bytes, name: str = "level.json") -> str:
        text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    def shove(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        if arguments[:1] == ("run",):  # so that no result depends on the machine's speed
            arguments = ("run", "--untimed", *arguments[1:])
        result = subprocess.run([SHOVE, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, status, result.stderr)
        # A sanitizer's report comes with the same exit status as a refusal.
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        return result

    def report(self, name: str, steps: int, *options: str) -> Json:
        report: Json = json.loads(self.shove("run", name, "--steps", str(steps), "--json", *options).stdout)
        return report

    def assert_near(self, found: list[float], expected: list[float], tolerance: float) -> None:
        self.assertLessEqual(max(abs(a - b) for a, b in zip(found, expected, strict=True)), tolerance, found)
