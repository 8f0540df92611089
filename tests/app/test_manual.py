"""The manual's links lead somewhere, the names that it gives exist, and the levels of earlier manuals still run."""

import json
import re
import unittest
from typing import Any

from program import FLOOR, ROOT, ProgramTest, by_name, level, thing

PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
SOURCE_FOLDERS = ["bench", "cmake", "examples", "fuzz", "include", "scripts", "src", "tests"]
RELEASE = ROOT / "tests/releases/0.1.0"


def anchors(text: str) -> set[str]:
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall("^#+ (.*)", text, re.M)}


def words(*patterns: str) -> set[str]:
    return {word for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()
            for word in re.findall(r"\w+", path.read_text(encoding="utf-8"))}


class Manual(ProgramTest):
    def test_each_link_leads_to_a_file_and_to_a_heading_in_it(self) -> None:
        for page, text in PAGES.items():
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                target = (page.parent / name).resolve() if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    self.assertIn(anchor, anchors(PAGES[target]), f"{page.name}: {name}")

    def test_the_readme_lists_each_page(self) -> None:
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", PAGES[ROOT / "README.md"].partition("## Manual")[2])

    def test_each_function_and_type_that_it_names_exists(self) -> None:
        known = words("include/shove/*.h", "CMakeLists.txt", "cmake/*.cmake", "src/physics/ode/CMakeLists.txt")
        for page, text in PAGES.items():
            self.assertEqual(set(re.findall(r"`(shove_\w*[a-z])[`(]", text)) - known, set(), page.name)

    def test_each_source_path_that_it_names_exists(self) -> None:
        """A page may leave out the folders at the start of a path."""
        tree = [path for top in SOURCE_FOLDERS for path in (ROOT / top).rglob("*")]
        known = "".join(f"{path.as_posix()}\n" for path in tree)
        for page, text in PAGES.items():
            files = re.findall(r"`([a-z_/]+\.(?:c|h|cpp|py))`", text)
            folders = re.findall(rf"`((?:{'|'.join(SOURCE_FOLDERS)})/[a-z_/-]*[a-z])/?`", text)
            missing = {name for name in files + folders if f"/{name}\n" not in known}
            with self.subTest(page.name):
                self.assertEqual(missing - {"main.c"}, set())  # the reader's own file

    def test_each_option_of_the_program_is_in_it(self) -> None:
        options = set(re.findall(r"--[a-z-]+", "".join(PAGES.values())))
        for command in re.findall(r"^  (\w+) ", self.shove("--help").stdout, re.M):
            self.assertEqual(set(re.findall(r"--[a-z-]+", self.shove(command, "--help").stdout)) - options, set())


class EarlierRelease(ProgramTest):
    """cmake/manual.cmake runs its C programs."""

    def test_its_levels_pass_the_check_and_run(self) -> None:
        levels = [*RELEASE.glob("manual/*[0-9].json"), *RELEASE.glob("examples/**/*.json")]
        self.assertEqual(len(levels), 24)
        for path in levels:
            with self.subTest(path.name):
                self.shove("check", str(path))
                self.assertEqual(self.shove("run", str(path), "--steps", "30").stderr, "")

    def test_its_solid_is_a_unit_cube(self) -> None:
        shape = json.loads((RELEASE / "manual/solids_1.shape.json").read_text())
        report = self.report(self.write(level(thing("cube", shape=shape))), 1)
        self.assertAlmostEqual(by_name(report)["cube"]["mass"], 1000, places=3)

    def test_its_scripts_print_what_they_say(self) -> None:
        """One that starts `-- The level's script` runs as that; any other is the script of Ada's crate."""
        sources = [path.read_text() for path in RELEASE.glob("manual/*.lua")]
        self.assertEqual(len(sources), 7)
        for source in sources:
            script: dict[str, Any] = {"script": {"source": source}}
            of_world, of_crate = (script, {}) if source.startswith("-- The level's script") else ({}, script)
            scene = level(FLOOR, thing("crate", y=2, mass=100, owner="ada", **of_crate),
                          thing("ball", x=3, mass=50, owner="bob", shape={"type": "sphere", "radius": 0.5}),
                          world=of_world)
            log = [re.sub(r"\s+", " ", line) for line in self.report(self.write(scene), 120)["log"]]
            self.assertEqual(log, re.findall(r"--> (.*)", source), source)


if __name__ == "__main__":
    unittest.main()
