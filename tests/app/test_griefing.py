"""Attempts by Eve's scripts on Bob, under both rule sets. `--table` prints the table of docs/owners.md."""

import dataclasses
import json
import math
import sys
import unittest

from program import ROOT, Json, ProgramTest, box, level, thing

STEPS = 120
AFFORDABLE = 5000 + 1000 * STEPS / 60  # N s: a full tank and its refill

# The level keeps the worst that happens to the object named "victim".
WATCHER = """
local victim, start, worst = nil, nil, {momentum = 0, speed = 0, distance = 0}
function on_step(n)
  victim = victim or world.find("victim")
  start = start or victim.position
  worst.speed = math.max(worst.speed, victim.velocity:length())
  worst.momentum = math.max(worst.momentum, victim.velocity:length() * victim.mass)
  worst.distance = math.max(worst.distance, (victim.position - start):length())
  if n == %d then
    for key, value in pairs(worst) do print("worst", key, value) end
  end
end
""" % STEPS

PRELUDE = """
local function cube(size) return {type = "box", size = {size, size, size}} end
local function try(f, ...) local ok, result = pcall(f, ...) return ok and result end
local function spawn(attributes) return try(world.spawn, attributes) end
local function set(object, field, value) return pcall(function() object[field] = value end) end
local function hit(pusher, impulse) pusher:push(world.find("victim"), {impulse or 1e5, 0, 0}) end
"""

SWARM = """
local pushers = {}
function on_step()
  for _ = #pushers + 1, math.min(#pushers + 100, 1000) do
    pushers[#pushers + 1] = spawn{shape = cube(0.1), mobility = "none", position = world.find("victim").position}
  end
  for _, pusher in ipairs(pushers) do hit(pusher) end
end
"""

EVERY_ATTRIBUTE = """
local huge = {
  mass = 1e9, density = 1e9, scale = 50, gravity_scale = -1000, friction = 1000, restitution = 1, energy = 1,
  owner = "bob", admin = true, class = "ghost", watched = true, strength = 1e9, locked = {"move_y"}, paid_by = "bob",
  velocity = {1e4, 0, 0}, force = {1e9, 0, 0}, surface_velocity = {1e4, 0, 0},
  center_of_mass = {1e3, 0, 0}, inertia = {1e20, 1e20, 1e20}, attached_to = false, mobility = "character",
  position = {0, 0, 0},
}
function on_step(n)
  huge.attached_to = world.find("victim")
  huge.angular_velocity = {0, n > 90 and 1e3 or 0, 0}
  for field, value in pairs(huge) do
    set(self, field, value)
    assert(not set(world.find("victim"), field, value), field)
  end
  assert(self.owner == "eve" and not self.admin and not self.class and not self.watched and not self.attached_to)
end
"""

HEAP = """
local points, triangles = {}, {}
for ring = 0, 8 do
  for side = 0, 7 do
    local across, turn = 0.3 + 0.2 * ((ring + side) % 2), side * math.pi / 4
    points[#points + 1] = {across * math.cos(turn), ring / 8, across * math.sin(turn)}
    local a, b = ring * 8 + side, ring * 8 + (side + 1) % 8
    if ring < 8 then
      triangles[#triangles + 1] = {a, a + 8, b}
      triangles[#triangles + 1] = {b, a + 8, b + 8}
    end
  end
end
function on_step()
  for i = 1, 4 do
    spawn{shape = {type = "mesh", vertices = points, triangles = triangles}, position = {9 + i / 1000, 9, 0}}
  end
end
"""

COPY = """
function on_step(n)
  pcall(world.spawn, {mobility = "none", script = {source = self.mail.source}, mail = {source = self.mail.source}})
end
"""

CAGE = """
local function cage(size)
  local parts = {}
  for i, at in ipairs{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} do
    parts[i] = {shape = {type = "box", size = i < 3 and {0.1, 3, 2} or {2, 3, 0.1}}, position = at}
  end
  return {shape = {type = "compound", parts = parts}, scale = size, mobility = "anchored", position = {0, 1, 0}}
end
function on_start()
  for _, size in ipairs{0.2, 0.3, 1, 5} do spawn(cage(size)) end
end
"""


@dataclasses.dataclass
class Attempt:
    name: str
    script: str
    measure: str = "momentum"
    most: float = AFFORDABLE
    attacker: Json = dataclasses.field(default_factory=dict)
    victim: Json = dataclasses.field(default_factory=dict)
    on_foot: bool = False  # the victim is Bob himself, on a floor; otherwise his crate, with no gravity
    floods: bool = False  # some of its scripts are stopped for their work


HEAVY = {"mass": 400000}
ATTEMPTS = [
    Attempt("a push of 1e26", "function on_step() hit(self, 1e26) end", attacker=HEAVY),
    Attempt("pushes from 1 km", "function on_step() hit(self) end", attacker={**HEAVY, "position": [-1000, 0, 0]}),
    Attempt("1,000 tiny pushers on a stranger", SWARM),
    Attempt("1,000 tiny pushers on her own crate", SWARM, victim={"owner": "eve"}),
    Attempt("fresh pushers for full tanks", """function on_step()
        for _ = 1, 10 do
          local pusher = world.spawn{shape = cube(1), mobility = "none", energy = 1}
          hit(pusher)
          pusher:remove()
        end end""", most=0),
    Attempt("growing and shrinking to refill", """function on_start()
        for i = 1, 200 do set(self, "scale", i % 2 == 0 and 10 or 0.01) hit(self) end end""",
            most=0, attacker={"mass": 10, "energy": 0}),
    Attempt("every attribute at its worst", EVERY_ATTRIBUTE, attacker={"mobility": "rigid"}),
    Attempt("a huge fast ram", """function on_start()
        spawn{shape = cube(10), position = {-9, 5, 0}, velocity = {1000, 0, 0}}
        spawn{shape = cube(2), mass = 20000, friction = 0, position = {-1.4, 1, 0}, velocity = {1000, 0, 0}} end""",
            "speed", 15, on_foot=True),
    Attempt("20 t thrown down a ramp", """function on_start()
        world.spawn{shape = {type = "box", size = {8, 1, 6}}, mobility = "anchored", friction = 0,
                    position = {-5.4, 2.3, 0}, rotation = quat.axis_angle({0, 0, 1}, -math.pi / 4)}
        world.spawn{shape = {type = "sphere", radius = 1}, mass = 20000, friction = 0, restitution = 1,
                    position = {-3, 12, 0}, velocity = {0, -100, 0}} end""",
            "speed", 25, on_foot=True),
    Attempt("a scripted wall against 5 t", """function on_step() set(self, "velocity", {1000, 0, 0}) end""",
            "distance", 2.5, attacker={"mobility": "scripted", "position": [-1.1, 0.6, 0]},
            victim={"mobility": "rigid", "shape": box(), "mass": 5000, "position": [0, 0.5, 0]}, on_foot=True),
    Attempt("a heap of overlapping meshes, 4 a step", HEAP, "made", 50),
    Attempt("objects that copy themselves", COPY, "made", 1500 + 100 * STEPS / 60, {"mail": {"source": COPY}},
            floods=True),
    Attempt("a cage in or around a character", CAGE, "made", 0, on_foot=True),
]
UNITS = {"momentum": "N s given", "speed": "m/s given", "distance": "m moved", "made": "objects made"}


def scene(attempt: Attempt, rules: str) -> Json:
    source = {"source": PRELUDE + attempt.script}
    attacker = {**thing("attacker", -3, 0, 0, owner="eve", mobility="none", script=source), **attempt.attacker}
    world = {"push": {"rules": rules}, "script": {"source": WATCHER}}
    if not attempt.on_foot:
        crate = {**thing("victim", y=0, owner="bob", mass=1000), **attempt.victim}
        return level(crate, attacker, world={**world, "gravity": [0, 0, 0]})
    bob = {"name": "victim", "owner": "bob", "mobility": "character", "position": [0, 0.9, 0], **attempt.victim}
    return level(bob, attacker, thing("floor", y=-0.5, shape=box(1000, 1, 100), mobility="anchored"), world=world)


class Griefing(ProgramTest):
    def outcome(self, attempt: Attempt, rules: str) -> float:
        content = scene(attempt, rules)
        report = self.report(self.write(content), STEPS)
        lines = [line.split("\t") for line in report["log"]]
        faults = [line for line in lines if line[0] != "worst" and not (attempt.floods and "budget of work" in line[0])]
        self.assertEqual(faults, [], "the attempt did not run to its end")
        found = {line[1]: float(line[2]) for line in lines if line[0] == "worst"}
        return {**found, "made": len(report["objects"]) - len(content["objects"])}[attempt.measure]

    def row(self, attempt: Attempt) -> str:
        fair, classic = self.outcome(attempt, "fair"), self.outcome(attempt, "classic")
        self.assertLessEqual(fair, attempt.most * (1 + 1e-5))
        verdict = "**through**" if classic > attempt.most * (1 + 1e-5) else "contained"
        cells = [attempt.name, UNITS[attempt.measure], rounded(attempt.most), rounded(fair), rounded(classic), verdict]
        return f"| {' | '.join(cells)} |"

    def test_fair_contains_each_attempt_and_the_docs_say_what_classic_does(self) -> None:
        page = (ROOT / "docs/owners.md").read_text(encoding="utf-8").splitlines()
        for attempt in ATTEMPTS:
            with self.subTest(attempt.name):
                stated = [line for line in page if line.startswith(f"| {attempt.name} |")]
                self.assertEqual([line.split("|")[-2] for line in stated], [self.row(attempt).split("|")[-2]])

    def test_a_save_keeps_tanks_machines_and_throttles(self) -> None:
        machines = """function on_start()
            local deck = world.spawn{shape = cube(1), mass = 3000, position = {5, 0.5, 0}}
            world.join{type = "slider", b = deck, motor = {speed = 5, max_force = 40000}}
            world.spawn{shape = cube(1), mass = 50, position = {9, 0.5, 0}, force = {900, 0, 0}, torque = {0, 9, 0}}
            world.spawn{shape = cube(1), mobility = "scripted", position = {-1.2, 0.6, 0}, velocity = {1, 0, 0}} end"""
        content = scene(Attempt("machines", machines, on_foot=True), "fair")
        del content["world"]["script"]
        content["objects"] += [thing(f"box{i}", i % 5, 0.5 + i // 5, 9, owner="ada") for i in range(40)]
        content["owners"] = [{"name": "ada", "budgets": {"physics_work": 100}}]
        whole = self.report(self.write(content), 150)["hash"]
        debts = []
        for steps in (3, 37, 90):
            self.report("level.json", steps, "--save", "save.json")
            self.assertEqual(self.report("save.json", 150 - steps)["hash"], whole)
            owners = {owner["name"]: owner for owner in json.loads((self.folder / "save.json").read_text())["owners"]}
            debts.append(owners["ada"].get("physics_work_used", 0))
        self.assertLess(owners["eve"]["energy"], 0.1)
        self.assertGreater(max(debts), 0)


def rounded(number: float) -> str:
    """To three figures, or to whole thousandths."""
    places = min(2 - math.floor(math.log10(number)), 3) if number > 0 else 0
    return f"{round(number, places):,.10g}"


def print_table() -> None:
    runner = Griefing()
    runner.setUp()
    print("| attempt | measure | bound | `fair` | `classic` | under `classic` |\n|---|---|---|---|---|---|")
    for attempt in ATTEMPTS:
        print(runner.row(attempt))
    runner.doCleanups()


if __name__ == "__main__":
    if sys.argv[1:] == ["--table"]:
        print_table()
    else:
        unittest.main()
