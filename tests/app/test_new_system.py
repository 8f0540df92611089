"""Adds the system and the command that docs/architecture.md shows to a copy of the source, builds the program again,
and tries them. A hundred more attributes go in too, to show that there is no limit on them."""

import concurrent.futures
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

import program
from program import FLOOR, ROOT, Json, ProgramTest, by_name, level, thing

BUILT = program.SHOVE.parent
PAGE = (ROOT / "docs/architecture.md").read_text()
NEW_FILES = dict(re.findall(r"```c\n/\* (src/\S+) \*/\n(.*?)```", PAGE, re.DOTALL))
COMMAND_EDITS, SYSTEM_EDITS = (dict(re.findall(r"^--- (\S+)\n((?:[ +].*\n)+)", diff, re.MULTILINE))
                               for diff in re.findall(r"```diff\n(.*?)```", PAGE, re.DOTALL))
SECOND_OBJECT = "1000000100000002"  # an id: its kind, its generation and its slot
GAUGES = [f"gauge{number}" for number in range(100)]


def insert_after(path: pathlib.Path, line: str, added: str) -> None:
    before, after = path.read_text().split(line)
    path.write_text(before + line + added + after)


def follow_the_page(copy: pathlib.Path) -> None:
    for name, text in NEW_FILES.items():
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text)
    for name, hunks in [*SYSTEM_EDITS.items(), *COMMAND_EDITS.items()]:
        for line, added in re.findall(r"^ (.*\n)\+(.*\n)", hunks, re.MULTILINE):
            insert_after(copy / name, line, added)


def add_gauges(copy: pathlib.Path) -> None:
    insert_after(copy / "include/shove/objects.h", "double lifetime;\n", f"double {', '.join(GAUGES)};\n")
    rows = "".join(f'ROW("{name}", {name}, NUMBER("", 0, 9), EVERY, OWNER, "A gauge."),' for name in GAUGES)
    insert_after(copy / "src/systems/lifetime/fields.h", "LIFETIME_ATTRIBUTES() ", rows)


def add_pipes(copy: pathlib.Path) -> None:
    """A group with an id, a vector in the world's axes, and a range that a `check` hook keeps in order."""
    insert_after(copy / "include/shove/objects.h", "double lifetime;\n",
                 "shove_id pipe_to; shove_vec3 pipe_flow; double pipe_low, pipe_high;\n")
    insert_after(copy / "src/systems/lifetime/fields.h", "LIFETIME_ATTRIBUTES() ",
                 'ROW("pipe.to", pipe_to, PLAIN(ID), EVERY, OPTIONAL | OWNER, "To."),'
                 'ROW("pipe.flow", pipe_flow, VECTOR("", 9), EVERY, OWNER, "Flow.", .in_world_axes = true),'
                 'ROW("pipe.low", pipe_low, NUMBER("", 0, 9), EVERY, OWNER, "Low."),'
                 'ROW("pipe.high", pipe_high, NUMBER("", 0, 9), EVERY, OWNER, "High."),')
    system = copy / "src/systems/lifetime/system.c"
    insert_after(system, "DECLARE_SYSTEM(LIFETIME);\n",
                 "static shove_status check(shove_world *world, const shove_object_def *def) {"
                 'return def->pipe_low > def->pipe_high ? world_fail(world, SHOVE_INVALID, "upside down") : 0; }')
    insert_after(system, ".on = {", ".check = check, ")


def build(copy: pathlib.Path) -> pathlib.Path:
    """The layers below the world do not know descriptors, and so come from the library that is already built."""
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "jansson", "lua5.4"], text=True).split()
    sources = [path for layer in ("world", "systems", "edit", "script", "formats", "app")
               for path in copy.glob(f"src/{layer}/**/*.c") if not {"play", "render"} & set(path.parts)]

    def compile_one(source: pathlib.Path) -> pathlib.Path:
        subprocess.run(["cc", "-std=c17", "-ffp-contract=off", "-Werror=implicit-function-declaration", "-Iinclude",
                        "-Isrc", "-D_POSIX_C_SOURCE=200809L", "-DSHOVE_HAS_SCRIPTS", '-DSHOVE_RELEASE="new"', *flags,
                        "-c", source, "-o", source.with_suffix(".o")], cwd=copy, check=True)
        return source.with_suffix(".o")

    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compile_one, sources))
    subprocess.run(["cc", *objects, BUILT / "libshove.a", *flags, "-lm", "-pthread", "-o", copy / "shove"], check=True)
    return copy / "shove"


@unittest.skipIf(os.environ.get("SHOVE_SANITIZE") or os.environ.get("SHOVE_COVERAGE"), "the library is instrumented")
class NewSystem(ProgramTest):
    @classmethod
    def setUpClass(cls) -> None:
        copy = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for folder in ("include", "src"):
            shutil.copytree(ROOT / folder, copy / folder)
        follow_the_page(copy)
        add_gauges(copy)
        add_pipes(copy)
        program.SHOVE = build(copy)

    def test_it_is_one_folder_and_at_most_three_other_files(self) -> None:
        self.assertEqual({pathlib.Path(name).parent.as_posix() for name in NEW_FILES}, {"src/systems/lifetime"})
        self.assertIn(len(SYSTEM_EDITS), (1, 2, 3))

    def test_it_takes_part_in_each_step(self) -> None:
        name = self.write(level(FLOOR, thing("spark", lifetime=0.5), thing("stone", x=3)))
        self.assertEqual(set(by_name(self.report(name, 29))), {"floor", "spark", "stone"})
        self.assertEqual(set(by_name(self.report(name, 30))), {"floor", "stone"})

    def test_its_attribute_is_checked_and_described(self) -> None:
        name = self.write(level(thing("spark", lifetime=-1)))
        self.assertIn('"lifetime" must be from 0 to 1e+09 s', self.shove("run", name, status=1).stderr)
        self.assertIn("| `lifetime` |", self.shove("schema", "--markdown").stdout)

    def test_a_save_keeps_its_state(self) -> None:
        name = self.write(level(FLOOR, thing("spark", lifetime=0.5)))
        self.report(name, 20, "--save", "save.json")
        self.assertEqual(self.report("save.json", 9)["hash"], self.report(name, 29)["hash"])
        self.assertNotIn("spark", by_name(self.report("save.json", 10)))

    def test_the_hash_covers_its_state(self) -> None:
        def hash_if_set_at(step: float) -> object:
            source = f"local n = 0 function on_step() n = n + 1 if n == {step} then self.lifetime = 9 end " \
                     "if n == 4 then self.script = nil end end"
            return self.report(self.write(level(thing("it", mobility="none", script={"source": source}))), 5)["hash"]
        self.assertEqual(hash_if_set_at(1), hash_if_set_at(1.0))  # so the script itself has left no trace
        self.assertNotEqual(hash_if_set_at(1), hash_if_set_at(2))

    def test_the_command_is_checked_and_replayed(self) -> None:
        name = self.write(level(FLOOR, thing("crate", owner="ada")))
        self.report(name, 90, "--record", "rest.replay")
        *lines, _end = (self.folder / "rest.replay").read_text().splitlines(keepends=True)
        for owner, asleep in [("eve", True), ("ada", False)]:
            command = {"command": {"type": "wake", "owner": owner, "target": SECOND_OBJECT}}
            self.write("".join(lines) + json.dumps(command) + "\n", "wake.replay")
            report = json.loads(self.shove("run", "--replay", "wake.replay", "--json").stdout)
            self.assertEqual(by_name(report)["crate"]["asleep"], asleep)

    def run_script(self, source: str, *others: Json) -> None:
        """It must also leave a world whose save continues exactly."""
        script = thing("it", y=9, mobility="none", script={"source": f"function on_start() {source} print('done') end"})
        name = self.write(level(*others, script))
        self.assertIn("done", self.shove("run", name, "--steps", "1", "--save", "save.json").stdout)
        self.assertEqual(self.report("save.json", 1)["hash"], self.report(name, 2)["hash"])

    def test_a_check_hears_of_every_change_and_judges_a_group_whole(self) -> None:
        self.run_script("assert(not pcall(function() self.pipe.low = 1 end))"
                        "assert(not pcall(function() self.pipe = {high = 2, low = 3} end) and self.pipe.high == 0)"
                        "self.pipe = {low = 4, high = 5} self.pipe = {low = 1, high = 2} assert(self.pipe.low == 1)")

    def test_an_id_is_loaded_and_copied_and_a_vector_turns(self) -> None:
        self.run_script("local a, b = world.find('a'), world.find('b') assert(a.pipe.to == b)"
                        "world.join{type = 'weld', a = a, b = b}"
                        "local _, copies = a:duplicate({0, 0.5, 5}, quat.euler(0, math.pi, 0), true)"
                        "assert(copies[1].pipe.to == copies[2] and copies[1].pipe.flow.x < -0.99)"
                        "copies[2]:remove() assert(copies[1].pipe.to == nil)",
                        thing("a", pipe={"to": "b", "flow": [1, 0, 0]}), thing("b", x=2))

    def test_all_the_attributes_are_scripted_saved_and_hashed(self) -> None:
        source = "function on_start() self.gauge98 = self.gauge0 + self.gauge99 end"
        name = self.write(level(thing("it", gauge0=1, gauge99=2, script={"source": source})))
        found = self.report(name, 1, "--save", "save.json")["hash"]
        self.assertRegex((self.folder / "save.json").read_text(), r'"gauge0": 1, "gauge98": 3, "gauge99": 2\b')
        name = self.write(level(thing("it", gauge0=1, gauge99=2, gauge97=1, script={"source": source})))
        self.assertNotEqual(self.report(name, 1)["hash"], found)


if __name__ == "__main__":
    unittest.main()
