"""What players' builds cost: welded wagons, heavy loads, edits to a moving assembly, and large compounds that meet."""

import itertools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import measures
from ..engines import Engine, EngineError
from ..level import STEP_RATE, Body, Json, Level, State, cube, landscape, lattice, read_state, scaled, side_for
from ..runner import Result, Runner
from ..scenes import SCENES, Figures, Scene
from ..tables import Cell, ratio, table
from ..vectors import UPRIGHT, Pose, Quat, Vec, X, Y, Z, random_direction, random_heading

SUMMARY = "welded wagons against compounds, heavy stacks, edits to an assembly, and compounds that meet"

BLOCK, BLOCK_MASS = 0.4, 10
WAGONS, WAGON_STEPS, WAGON_SPEED, WHEEL_RADIUS = 36, 240, 4, 0.7
LENGTH, HEIGHT, WIDTH = 15, 4, 8  # of a wagon, in blocks
STRENGTHS = (1_000_000, 50_000)  # in N and N m: far above the welds' greatest load, and a few times that load
STACKS, STACK_STEPS, LIGHT_CUBES = 200, 300, 3
SIDE = 10  # of a large build, in blocks
MEETING_STEPS, MEETING_SPEED = 60, 2

LEAST_DRIVEN = 0.7  # as a share of what the motors ask
MOST_ASTRAY = 0.01  # m, of a block from its place in an edited assembly, or into the other compound

BEND, DRIVEN, DRIFT = "bend, mm", "least driven, m", "drift, mm"

REPORT_BREAKS = 'function on_break() print("a weld broke") end'
ADD_BLOCKS = """
function on_step(n)
    local host = world.find(world.mail.top[n])
    local offset = host.rotation * vec(0, host.shape.size.y, 0)
    local block = world.spawn{name = "on " .. host.name, shape = {of = host}, mass = host.mass,
                              position = host.position + offset, rotation = host.rotation,
                              velocity = host.velocity + host.angular_velocity:cross(offset),
                              angular_velocity = host.angular_velocity}
    world.join{type = "weld", a = host, b = block, anchor = host.position + offset / 2}
end
"""
REMOVE_BLOCKS = "function on_step(n) world.find(world.mail.top[n]):remove() end"

Place = tuple[int, int, int]  # in a grid of blocks
Blocks = Mapping[Place, Vec]  # the centre at each place


@dataclass(frozen=True)
class Checked(Engine):
    """Fails a run that did not do its scene's work: one that logs anything, or whose `flaws` raise EngineError."""
    scene: Scene

    def run(self, file: Path, steps: int, *options: str) -> Json:
        report = super().run(file, steps, *options)
        if report["log"]:
            raise EngineError(report["log"][0])
        self.scene.flaws(read_state(report))
        return report


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise EngineError(otherwise)


def _grid(x: int, y: int, z: int) -> Blocks:
    """A solid cuboid around the origin."""
    middle = Vec(x - 1, y - 1, z - 1) * 0.5
    return {place: (Vec(*place) - middle) * BLOCK for place in itertools.product(range(x), range(y), range(z))}


def _add_compound(level: Level, blocks: Blocks, pose: Pose, **attributes: object) -> str:
    shape = {"type": "compound", "parts": [{"shape": cube(BLOCK), "position": centre} for centre in blocks.values()]}
    return level.add(shape, pose.position, pose.rotation, mass=BLOCK_MASS * len(blocks), **attributes)


def _weld_neighbours(level: Level, names: Mapping[Place, str], strength: Json) -> None:
    for (x, y, z), name in names.items():
        for other in (names[place] for place in ((x + 1, y, z), (x, y + 1, z), (x, y, z + 1)) if place in names):
            level.join("weld", name, other, (level.start[name].position + level.start[other].position) * 0.5,
                       **strength)


def bend(start: Mapping[str, Pose], state: State, names: Sequence[str]) -> float:
    """The furthest that one of the blocks is from its place, as seen from the first."""
    then, now = start[names[0]], state[names[0]]
    return max(abs(now.to_local(state[name].position) - then.to_local(start[name].position)) for name in names)


def _tub() -> Blocks:
    """A floor and four walls."""
    return {(x, y, z): centre for (x, y, z), centre in _grid(LENGTH, HEIGHT, WIDTH).items()
            if y == 0 or x in (0, LENGTH - 1) or z in (0, WIDTH - 1)}


def _add_wheel(level: Level, carrier: str, hub: Vec) -> None:
    wheel = level.add({"type": "cylinder", "radius": WHEEL_RADIUS, "height": 0.3}, hub, Quat.about(X, math.pi / 2),
                      mass=50, friction=1)
    level.join("wheel", carrier, wheel, hub, axis=Z, up=Y, spring={"stiffness": 60_000, "damping": 6000},
               motor={"speed": -WAGON_SPEED / WHEEL_RADIUS, "max_force": 2000})


def _add_wagon(level: Level, centre: Vec, welds: Json | None) -> list[str]:
    """It drives along X. Returns the objects of its body."""
    blocks = _tub()
    if welds is None:
        names = dict.fromkeys(blocks, _add_compound(level, blocks, Pose(centre)))
    else:
        names = {place: level.add(cube(BLOCK), centre + at, mass=BLOCK_MASS) for place, at in blocks.items()}
        _weld_neighbours(level, names, welds)
    for x, (z, outward) in itertools.product((2, LENGTH - 3), ((0, -1), (WIDTH - 1, 1))):
        _add_wheel(level, names[x, 0, z], centre + blocks[x, 0, z] + Z * (0.5 * outward))
    return list(dict.fromkeys(names.values()))


def _driving_flaws(level: Level, bodies: Sequence[Sequence[str]], state: State) -> Figures:
    driven = min(state[body[0]].position.x - level.start[body[0]].position.x for body in bodies)
    _require(driven > LEAST_DRIVEN * WAGON_SPEED * WAGON_STEPS / STEP_RATE, f"a wagon drove only {driven:.1f} m")
    _require(all(state[body[0]].position.y > 0 for body in bodies), "a wagon fell through the ground")
    return {BEND: 1000 * max(bend(level.start, state, body) for body in bodies), DRIVEN: driven}


def breakable(limit: float) -> Json:
    return {"break_force": limit, "break_torque": limit}


def wagons(scale: float, rng: random.Random, welds: Json | None) -> Scene:
    """`welds` has the attributes of every weld. With None, each wagon's body is a compound."""
    count, phase = scaled(WAGONS, scale), rng.uniform(0, math.tau)
    across = side_for(count)
    level = Level()
    level.world["script"] = {"source": REPORT_BREAKS}
    level.anchor(landscape(12 * across + 50, 1, lambda x, z: 0.15 * math.sin(0.4 * x + phase) * math.cos(0.3 * z)))
    bodies = [_add_wagon(level, site + Y * (0.15 + WHEEL_RADIUS + BLOCK * (HEIGHT - 1) / 2), welds)
              for site in lattice(count, across, across, Vec(12, 0, 9))]
    return Scene(level, WAGON_STEPS, lambda state: _driving_flaws(level, bodies, state))


def stacks(scale: float, rng: random.Random, top_mass: float) -> Scene:
    """In each, one cube stands on a few of 1 kg."""
    count = scaled(STACKS, scale)
    across = side_for(count)
    level = Level()
    level.add_ground(2 * across + 20)
    for site in lattice(count, across, across, Vec(2, 0, 2)):
        for storey, mass in enumerate([1.0] * LIGHT_CUBES + [top_mass]):
            level.add(cube(0.5), site + Y * (0.5 * storey + 0.25) + random_heading(rng) * 0.01, mass=mass)
    return Scene(level, STACK_STEPS, lambda state: {DRIFT: 1000 * measures.drift(level, state)})


def _side(scale: float) -> int:
    return scaled(SIDE, math.cbrt(scale), least=2)


def _tumbling(side: int, rng: random.Random) -> tuple[Level, list[str]]:
    """A welded cube of blocks in flight, and the blocks of its top layer in a random order."""
    level, spin = Level(gravity=0), random_direction(rng)
    names = {place: level.add(cube(BLOCK), at, mass=BLOCK_MASS, velocity=X * 5 + spin.cross(at), angular_velocity=spin)
             for place, at in _grid(side, side, side).items()}
    _weld_neighbours(level, names, {})
    return level, rng.sample([name for (_, y, _), name in names.items() if y == side - 1], side * side)


def _editing_flaws(expected: Mapping[str, Pose], state: State) -> Figures:
    _require(state.keys() == expected.keys(), "the script did not make its edits")
    _require(bend(expected, state, list(expected)) < MOST_ASTRAY, "a block is out of its place")
    _require(all(abs(body.angular_velocity) > 0.5 for body in state.values()), "the assembly stopped tumbling")
    return {}


def edited(scale: float, rng: random.Random, script: str) -> Scene:
    """The script runs inside each step, so the step's time includes its edit. It adds or removes one layer in all."""
    level, top = _tumbling(_side(scale), rng)
    level.world |= {"script": {"source": script}, "mail": {"top": top}}
    expected: dict[str, Pose] = dict(level.start)
    if script == ADD_BLOCKS:
        expected |= {f"on {name}": Pose(level.start[name].position + Y * BLOCK) for name in top}
    elif script == REMOVE_BLOCKS:
        expected = {name: pose for name, pose in expected.items() if name not in top}
    return Scene(level, len(top), lambda state: _editing_flaws(expected, state))


def _meeting_flaws(left: Body, right: Body, edge: float) -> Figures:
    _require(left.velocity.x - right.velocity.x < 2 * MEETING_SPEED, "the compounds did not meet")
    _require(measures.cube_overlap(left, right, edge) < MOST_ASTRAY, "the compounds passed into each other")
    return {}


def meeting(scale: float, rng: random.Random, turn: Quat) -> Scene:
    """Two cubes of blocks fly together, one of them turned. A steady force keeps them touching afterwards."""
    side = _side(scale)
    blocks, edge = _grid(side, side, side), side * BLOCK
    reach = max(turn.apply(Vec(*signs) * (edge / 2)).x for signs in itertools.product((-1, 1), repeat=3))
    aside = Vec(0, rng.uniform(0.1, 0.4), rng.uniform(0.1, 0.4)) * BLOCK
    poses = {1: Pose(X * -reach, turn), -1: Pose(X * (edge / 2 + 0.1) + aside)}
    level = Level(gravity=0)
    left, right = (_add_compound(level, blocks, pose, velocity=X * (way * MEETING_SPEED),
                                 force=X * (way * BLOCK_MASS * len(blocks))) for way, pose in poses.items())
    return Scene(level, MEETING_STEPS, lambda state: _meeting_flaws(state[left], state[right], edge))


def _race(runner: Runner, engine: Engine, title: str, scenes: Mapping[str, Scene]) -> dict[str, Result]:
    entries = [(Checked(f"{engine.name} ({name})", engine.command, scene), scene) for name, scene in scenes.items()]
    return dict(zip(scenes, runner.race(title, entries)))


def _against_first(title: str, label: str, results: Mapping[str, Result], figures: Sequence[str]) -> str:
    base = next(iter(results))
    rows: list[list[Cell]] = [[name, own.ms(), ratio(own.ms(), results[base].ms()), *map(own.figures.get, figures)]
                              for name, own in results.items()]
    return table(title, [label, "step, ms", f"against {base}", *figures], rows)


def _wagon_table(runner: Runner, engine: Engine) -> str:
    kinds: dict[str, Json | None] = {"compounds": None, "welded": {}}
    kinds |= {f"welded, breaking at {limit // 1000:,} kN": breakable(limit) for limit in STRENGTHS}
    scenes = {name: wagons(runner.scale, runner.rng(), welds) for name, welds in kinds.items()}
    title = f"{scaled(WAGONS, runner.scale):,} wagons of {len(_tub())} blocks"
    return _against_first(title, "bodies", _race(runner, engine, "wagons", scenes), [BEND, DRIVEN])


def _stack_table(runner: Runner, engine: Engine) -> str:
    scenes = {name: stacks(runner.scale, runner.rng(), mass) for name, mass in (("equal", 1), ("1,000 to 1", 1000))}
    title = f"{scaled(STACKS, runner.scale):,} stacks"
    return _against_first(title, "masses", _race(runner, engine, "stacks", scenes), [DRIFT])


def large_scenes(runner: Runner) -> dict[str, Scene]:
    scripts = {"no edit": "", "add a block": ADD_BLOCKS, "remove a block": REMOVE_BLOCKS}
    turns = {"side-on": UPRIGHT, "corner-on": Quat.about(Vec(0, 1, -1) * math.sqrt(0.5), math.acos(math.sqrt(1 / 3)))}
    return {**{f"assembly, {name}": edited(runner.scale, runner.rng(), script) for name, script in scripts.items()},
            **{f"compounds, {name}": meeting(runner.scale, runner.rng(), turn) for name, turn in turns.items()}}


def _large_table(runner: Runner, engine: Engine) -> str:
    scenes = {"pile": SCENES["pile"](runner.scale, runner.rng()), **large_scenes(runner)}
    results = _race(runner, engine, "large builds", scenes)
    pile = results["pile"].ms()
    rows: list[list[Cell]] = [[name, own.ms(), own.ms("max"), ratio(own.ms(), pile), ratio(own.ms("max"), pile)]
                              for name, own in results.items()]
    return table(f"Builds of {_side(runner.scale)**3:,} blocks",
                 ["scene", "mean step, ms", "worst step, ms", "mean, pile steps", "worst, pile steps"], rows)


def tables(runner: Runner) -> Iterator[str]:
    engine = runner.engines(["shove"])[0]
    for make in (_wagon_table, _stack_table, _large_table):
        yield make(runner, engine)
