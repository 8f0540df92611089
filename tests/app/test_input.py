"""Levels as people save them, and levels with planted mistakes."""

import json
import os
import unittest
from typing import Any

from program import FLOOR, Json, ProgramTest, box, level, thing

TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 0, 1]]
ROOM = {"name": "hall", "min": [0, 0, 0], "max": [1, 1, 1]}
WIDE_ENCODINGS = "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"
KEY = {"time": 0, "position": [0, 0, 0]}


def gate(**attributes: Any) -> Json:
    return level(FLOOR, thing("gate", **attributes))


def shaped(kind: str, **fields: Any) -> Json:
    return gate(shape={"type": kind, **fields})


def jointed(**fields: Any) -> Json:
    return {**gate(), "joints": [{"type": "hinge", "b": "gate", **fields}]}


class AsSaved(ProgramTest):
    def test_every_unicode_encoding_and_line_ending_reads_alike(self) -> None:
        source = level(thing("crème 📦", shape={"type": "mesh", "file": "pièce jointe.obj"}))
        text = json.dumps(source, indent=1, ensure_ascii=False)
        hashes = set()
        for mark, encoding in (("", "utf-8"), *(("\ufeff", name) for name in ("utf-8", *WIDE_ENCODINGS))):
            for ending in "\n", "\r\n":
                self.write((mark + TETRAHEDRON.replace("\n", ending)).encode(encoding), "pièce jointe.obj")
                report = self.report(self.write((mark + text.replace("\n", ending)).encode(encoding), "à b.JSON"), 0)
                self.assertEqual(report["objects"][0]["name"], "crème 📦")
                self.assertAlmostEqual(report["objects"][0]["mass"], 1000 / 6, 3)
                hashes.add(report["hash"])
        self.assertEqual(len(hashes), 1)

    def test_a_mesh_is_found_beside_its_level_by_a_windows_path(self) -> None:
        self.write(b"# caf\xe9\n" + TETRAHEDRON.encode(), "game/art/rock.obj")
        file = self.write(shaped("hull", file="..\\Art\\ROCK.OBJ"), "game/levels/one.json")
        self.assertAlmostEqual(self.report(file, 0)["objects"][1]["mass"], 1000 / 6, 3)
        self.write(TETRAHEDRON, "game/art/Rock.obj")
        self.assertIn("differ only in letter case", self.shove("run", file, status=1).stderr)

    def test_an_optional_field_may_be_null(self) -> None:
        self.assertEqual(self.report(self.write(gate(mass=None, owner=None)), 0)["objects"][1]["mass"], 1000)

    def test_an_attribute_with_no_effect_is_only_a_warning(self) -> None:
        result = self.shove("run", self.write(gate(mobility="anchored", mass=5)), "--steps", "0")
        self.assertEqual(result.stderr,
                         'level.json: objects[1] "gate": "mass" has no effect on an anchored object (warning)\n')


class Refused(ProgramTest):
    def refuse(self, content: Json | str | bytes, *parts: str) -> str:
        result = self.shove("run", self.write(content), "--json", status=1)
        self.assertEqual(result.stdout, "")
        for part in ("level.json: ", *parts):
            self.assertIn(part, result.stderr)
        return result.stderr

    def test_a_message_says_where_what_and_what_would_be_right(self) -> None:
        self.assertEqual(
            self.refuse(gate(restitutoin=1)),
            'level.json: objects[1] "gate": "restitutoin" is not an attribute; did you mean "restitution"?\n')

    def test_text_that_is_not_json(self) -> None:
        self.refuse(" \n", "is empty")
        self.refuse('{"shove": 1,\n"objects": [],\n}', "line 3", "no comma before a closing bracket")
        self.refuse('{"shove": 1 // one\n}', "no comments")
        self.refuse('{“shove”: 1}', "plain double quotes")
        self.refuse('{"shove": NaN}', "must be finite")
        self.refuse('{"shove": 1e999}', "overflow")
        self.refuse('{"shove": 1, "shove": 1}', "duplicate")
        self.refuse('{"comment": "art\\mesh"}', "write a backslash")
        self.refuse(b'{"comment": "caf\xe9 au lait"}', "save it as UTF-8")
        self.refuse('{"shove": 1}'.encode("utf-16")[:-1], "UTF-16", "cut off")
        self.refuse(b"PK\x03\x04\0\0", "not a text file")

    def test_bytes_that_are_not_in_the_declared_encoding(self) -> None:
        self.refuse('{"shove": 1,\r\n"comment": "é'.encode() + b'\xe9 "}', "line 2, column 14", "save it as UTF-8")
        self.refuse('{\n"a'.encode("utf-16") + b"\x00\xd8a\x00", "line 2, column 3", "UTF-16", "damaged")
        self.write(b"x = 1\nprint('caf\xe9')\n", "a.lua")
        self.refuse(gate(script={"file": "a.lua"}), '"a.lua": line 2, column 11', "save it as UTF-8")
        self.write(TETRAHEDRON.encode() + b"v\xa01 1 1\n", "a.obj")
        self.refuse(shaped("hull", file="a.obj"), '"a.obj": line 9', "not UTF-8")

    def test_no_encoding_is_guessed(self) -> None:
        for encoding in WIDE_ENCODINGS:
            self.refuse(json.dumps(gate()).encode(encoding), "line 1", "no byte order mark; save it as UTF-8")
            for name, text in ("a.obj", TETRAHEDRON), ("a.stl", "solid " + "x" * 50):
                self.write(text.encode(encoding), name)
                self.refuse(shaped("hull", file=name), name, "byte order mark")

    def test_a_file_cut_off_anywhere(self) -> None:
        text = json.dumps(gate(sensor=True))
        for end in range(1, len(text), 13):
            self.refuse(text[:end], "cut off")

    def test_a_file_that_cannot_be_read(self) -> None:
        self.assertIn("lost.json: cannot be opened", self.shove("run", "lost.json", status=1).stderr)
        self.assertIn("directory", self.shove("run", ".", status=1).stderr)

    def test_the_level_as_a_whole(self) -> None:
        self.refuse("[]", "is not a Shove level")
        self.refuse({"shove": 2, "new": 0}, "format version 2")
        self.refuse({"shove": "1"}, 'must be 1, not the text "1"')
        self.refuse({"shove": 1, "Objects": []}, 'did you mean "objects"?')
        self.refuse({"shove": 1, "objects": {}}, '"objects" must be a list')
        self.refuse({"shove": 1, "objects": [3]}, "objects[0]: an object is written as {...}")
        self.refuse(level(world={"step_rate": 0}), 'world: "step_rate" must be')
        self.refuse(level(world={"backend": "nativ"}), 'did you mean "native"?')

    def test_attributes(self) -> None:
        self.refuse(gate(restitution=3), '"restitution" must be from 0 to 1, not 3')
        self.refuse(gate(mass="10"), '"mass" must be a number, not the text "10"')
        self.refuse(gate(friction=None), '"friction" must be a number, not null')
        self.refuse(gate(position=[1, 2]), '"position" must be a list of 3 numbers, not a list of 2 numbers')
        self.refuse(gate(position=[0, 1e38, 0]), '"position"')
        self.refuse(gate(mass=-1e300), '"mass"')
        self.refuse(gate(rotation=[0, 90, 0]), "quaternion")
        self.refuse(gate(rotation=[0, 0, 0, 0]), '"rotation"')
        self.refuse(gate(mobility="Anchored"), 'did you mean "anchored"?')
        self.refuse(gate(locked=["x"]), 'use "move_x", ')
        self.refuse(gate(asleep=True), "cannot be given")
        self.refuse(level({"name": "gate"}), '"shape"')
        self.refuse(level(thing("gate"), thing("gate")), 'objects[1] "gate": ', '"name"')

    def test_shapes(self) -> None:
        self.refuse(shaped("spere"), 'objects[1] "gate": shape: "type" cannot be "spere"; did you mean "sphere"?')
        self.refuse(gate(shape={"radius": 1}), '"type" is missing')
        self.refuse(shaped("sphere"), '"radius" is missing')
        self.refuse(gate(shape=box(1, 0, 1)), '"size"')
        self.refuse(shaped("hull", points=[*TRIANGLE, [1, 0, 1]]), "plane")
        self.refuse(shaped("hull", points=[*TRIANGLE, [1, 1]]), '"points"[3] must be a list of 3 numbers')
        self.refuse(shaped("mesh", vertices=TRIANGLE, triangles=[[1, 2, 3]]), '"triangles"[0] names vertex 3')
        self.refuse(shaped("mesh", vertices=TRIANGLE, triangles=[]), '"triangles"')
        self.refuse(shaped("mesh", vertices=TRIANGLE, file="a.obj"), "not both")
        self.refuse(shaped("heightfield", size=[1, 1, 1], heights=[[0, 0], [0]]), '"heights"[1]')
        self.refuse(shaped("compound", parts=[]), '"parts"')
        self.refuse(shaped("compound", parts=[{"shape": box()}, {"shape": {**box(), "sise": 1}}]),
                    'shape.parts[1].shape: "sise"')

    def test_mesh_files(self) -> None:
        self.refuse(shaped("mesh", file="lost.obj"), '"file" "lost.obj": cannot be opened')
        self.refuse(shaped("mesh", file=self.write(TETRAHEDRON + "f 1 2", "cut.obj")), '"cut.obj": line 9: ')
        self.refuse(shaped("mesh", file=self.write("v 0 0 0", "dots.obj")), "has no faces")
        os.mkfifo(self.folder / "pipe.obj")
        self.refuse(shaped("mesh", file="pipe.obj"), "not a regular file")

    def test_names_that_lead_nowhere(self) -> None:
        self.refuse(jointed(a="flor"), 'joints[0]: "a": no object is named "flor"; did you mean "floor"?')
        self.refuse(gate(mobility="path", path="lost"), 'no path is named "lost"')
        self.refuse(gate(mobility="attached", attached_to="lost"), 'no object is named "lost"')
        self.refuse(gate(mobility="attached", attached_to="gate"), '"attached_to"')
        self.refuse(level(rooms=[{**ROOM, "neighbours": ["hal"]}]), 'rooms[0] "hall": ', 'did you mean "hall"?')

    def test_joints_paths_and_interactions(self) -> None:
        self.refuse(jointed(motor={"sped": 1}), '"sped" is not a field of "motor"; did you mean "speed"?')
        self.refuse(jointed(motor=3), '"motor" must be {...}')
        self.refuse(jointed(limits=[1, -1]), '"limits"')
        self.refuse(jointed(axis=[0, 0, 0]), '"axis"')
        self.refuse(jointed(a="gate"), "joints[0]: ")
        self.refuse(level(paths=[{"name": "up", "keys": [KEY, {"time": 1}]}]), 'keys[1]: "position" is missing')
        self.refuse(level(paths=[{"name": "up", "keys": [KEY, KEY]}]), 'paths[0] "up": ', "time")
        self.refuse(level(interactions=[{"a": "x", "b": "y", "response": "one-way"}]), 'did you mean "one_way"?')

    def test_push_settings(self) -> None:
        self.refuse(level(world={"push": {"rules": "clasic"}}), 'did you mean "classic"?')
        self.refuse(level(world={"push": {"refil": 1}}), 'did you mean "refill"?')
        self.refuse(level(world={"push": {"fade_scale": 0}}), '"push.fade_scale" must be from')
        self.refuse(level(world={"push": "fair"}), '"push" must be {...}')

    def test_shared_shapes_and_scripts(self) -> None:
        self.refuse({**gate(shape="rok"), "shapes": {"rock": box()}}, '"rok" is not the name', 'did you mean "rock"?')
        self.refuse({**gate(script="lift"), "scripts": {}}, '"lift" is not the name of a {...} in "scripts"')
        self.refuse(level(shapes=[box()]), '"shapes" must be {"name"')
        self.refuse(level(shapes={"unused": box(-1)}), 'shapes "unused": "size"')
        knot = {"type": "compound", "parts": [{"shape": "knot"}] * 2}
        self.refuse(level(shapes={"knot": knot}), "none may hold itself")
        self.refuse(jointed(b=2), '"b" must be an object\'s name, or its index among the 2, not 2')

    def test_mail(self) -> None:
        self.refuse(gate(mail=[1]), '"mail" must be {"key": value')
        self.refuse(gate(mail={"a": [None]}), '"mail" "a": a list cannot hold null')
        self.refuse(gate(mail={"at": {"$vec": [1, 2]}}), '"mail" "at": ', '{"$vec": [x, y, z]}')
        self.refuse(gate(mail={"friend": {"$object": "flor"}}), 'did you mean "floor"?')
        self.refuse(level(world={"mail": {"a": json.loads("[" * 40 + "]" * 40)}}), "world: ", "nest too deep")

    def test_solids_and_packed_lists(self) -> None:
        self.refuse(shaped("solid"), '"cells" is missing')
        self.refuse(shaped("solid", cells=[{"faces": [[0.5, 0, 0, 1]]}]), 'cells[0]: "faces"[0] must be')
        self.refuse(shaped("solid", cells=[{"faces": [[10000000, 0, 0, 1]] * 4}]), '"gate": shape: ')
        self.refuse(shaped("hull", points="AAAA"), "24 bytes to an item")
        self.refuse(shaped("hull", points="/" * 128), '"points"')
        self.refuse(shaped("mesh", vertices=TRIANGLE, triangles="/" * 16), '"triangles"')

    def test_several_mistakes_are_shown_at_once_but_not_a_flood(self) -> None:
        lines = self.refuse(level(*(thing(f"c{n}", mas=1) for n in range(500)))).splitlines()
        self.assertEqual(len(lines), 21)
        self.assertIn("stopped reading", lines[-1])

    def test_messages_hold_no_control_characters(self) -> None:
        self.assertNotIn("\x1b", self.refuse(level({**thing("\x1b[2J"), "\x1b]0;": 1})))
        self.assertNotIn("\x1b", self.shove("run", "\x1b[2J.json", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
