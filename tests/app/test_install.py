"""The installed files, as a game and a player use them."""

import json
import os
import re
import subprocess
import unittest

from program import ROOT, SHOVE, ProgramTest


@unittest.skipIf(os.environ.get("SHOVE_SANITIZE"), "a sanitized build installs nothing")
class Install(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.output("cmake", "--install", SHOVE.parent, "--prefix", self.folder)
        self.libraries = next(self.folder.rglob("libshove.a")).parent

    def output(self, *command: object) -> str:
        paths = ":".join(str(folder) for folder in self.folder.glob("lib*/**/"))
        return subprocess.check_output([str(word) for word in command], cwd=self.folder, text=True,
                                       env={**os.environ, "PKG_CONFIG_PATH": paths, "LD_LIBRARY_PATH": paths})

    def test_static_libraries_define_only_names_with_our_prefix_and_still_link(self) -> None:
        archives = {path.stem: path for path in self.folder.rglob("*.a")}
        names = self.output("nm", "-gj", "--defined-only", *archives.values()).split()
        self.assertIn("shove_step", names)
        self.assertEqual([name for name in names if not name.startswith(("shove_", "/"))], [])
        self.output("cc", "-Iinclude", ROOT / "examples/load_level.c", archives["libshove_formats"],
                    archives["libshove"], "-ljansson", "-lm", "-pthread", "-oload")
        self.assertIn("ball", self.output("./load", "share/shove/examples/crates.json"))

    def test_the_shared_library_exports_exactly_the_functions_of_the_headers(self) -> None:
        headers = self.output("cc", "-E", "-P", "-Iinclude", *self.folder.glob("include/shove/*.h"))
        declared = set(re.findall(r"\b(shove_\w+)\(", headers)) - set(re.findall(r"inline [^(]*?(\w+)\(", headers))
        listing = self.output("nm", "-Dj", "--defined-only", self.libraries / "libshove_full.so")
        exported = set(listing.split())
        self.assertEqual(exported - declared, set())
        left_out = set() if os.environ["SHOVE_HAS_ODE"] == "1" else {"shove_ode_backend"}
        self.assertEqual(declared - exported, left_out)

    def test_pkg_config_links_the_shared_engine_which_needs_only_the_c_library(self) -> None:
        self.output("cc", ROOT / "examples/first.c", *self.output("pkg-config", "--cflags", "--libs", "shove").split())
        self.assertEqual(self.output("./a.out"), "1.00\n")
        needed = re.findall(r"NEEDED +(lib\w+)", self.output("objdump", "-p", self.libraries / "libshove.so"))
        self.assertLessEqual(set(needed), {"libc", "libm", "libpthread"})

    def test_the_headers_the_library_its_soname_and_the_package_give_one_version(self) -> None:
        self.write('#include <shove/world.h>\n#include <stdio.h>\n'
                   'int main(void) { printf("%d %d", SHOVE_VERSION, shove_version()); }\n', "version.c")
        self.output("cc", "version.c", *self.output("pkg-config", "--cflags", "--libs", "shove").split())
        major, minor, patch = map(int, self.output("pkg-config", "--modversion", "shove").split("."))
        self.assertEqual(self.output("./a.out").split(), [str(10000 * major + 100 * minor + patch)] * 2)
        self.assertRegex(self.output("objdump", "-p", "a.out"), rf"NEEDED +libshove\.so\.{major}\.{minor}\.{patch}\n")

    def test_each_header_stands_alone_in_c_and_in_cpp(self) -> None:
        for compiler in (("cc", "-xc", "-std=c11"), ("c++", "-xc++", "-std=c++11")):
            self.output(*compiler, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-Iinclude",
                        *self.folder.glob("include/shove/*.h"))

    def test_the_cmake_package_builds_the_embedding_programs(self) -> None:
        for game, source in [("game", "share/shove/examples"), ("old", ROOT / "tests/releases/0.1.0/examples")]:
            self.output("cmake", "-GNinja", f"-S{source}/embed", f"-B{game}", f"-DCMAKE_PREFIX_PATH={self.folder}")
            self.output("cmake", "--build", game)
            self.assertEqual(self.output(f"{game}/first"), "1.00\n")
            self.assertEqual(self.output(f"{game}/rollback"),
                             "At 0.5 m/s the tower stands.\nAt 20 m/s the tower falls.\n")

    def test_the_program_comes_with_its_descriptions(self) -> None:
        self.assertIn(r"\-\-replay", (self.folder / "share/man/man1/shove.1").read_text())
        self.assertIn("objects", json.loads((self.folder / "share/shove/level.schema.json").read_text())["properties"])
        complete = ("source share/bash-completion/completions/shove; COMP_WORDS=(shove run --thr); COMP_CWORD=2;"
                    '_shove bin/shove --thr run; echo "${COMPREPLY[@]}"')
        self.assertEqual(self.output("bash", "-c", complete), "--threads\n")


if __name__ == "__main__":
    unittest.main()
