"""How near the solver's iterations come to the processor's limits. Callgrind counts their work, and perf times it."""

import collections
import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from ..engines import BUILD, EngineError, note, on_disk
from ..runner import Runner
from ..scenes import SCENES
from ..tables import Cell, table

SUMMARY = "the solver's inner loop against the processor's limits (needs AVX2, valgrind and perf)"
SHOVE = BUILD / "release" / "shove"
ITERATIONS = ("iterate_contacts", "iterate_joints")
CHOSEN = ("pyramid", "pile", "net", "ragdolls")
STEPS, SAMPLES_PER_MS, LINE = 20, 20, 64


def _output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise EngineError(f"{command[0]} failed: {done.stderr.strip()[-300:]}")
    return done.stdout


def kind_of(mnemonic: str) -> str:
    """Shuffles compete with arithmetic for the vector units; loads, stores and copies do not."""
    if re.match(r"v(mul|add|sub|div|sqrt|min|max|cmp|blend|p?and|p?x?or)", mnemonic):
        return "arithmetic"
    return "shuffles" if re.match(r"v(unpck|shuf|perm|insert|extract)", mnemonic) else "other"


def _kinds_by_address() -> dict[int, str]:
    listing = _output("objdump", "--disassemble", "--no-show-raw-insn", SHOVE)
    return {int(address, 16): kind_of(name) for address, name in re.findall(r"^ +([0-9a-f]+):\t(\S+)", listing, re.M)}


def _count(run: list[str | Path], scratch: Path, kinds: dict[int, str]) -> collections.Counter[str]:
    """The iterations' instructions by kind, and the bytes that they bring into the first cache."""
    _output("valgrind", "--tool=callgrind", "--cache-sim=yes", "--dump-instr=yes", "--dump-line=no",
            "--compress-pos=no", "--compress-strings=no", f"--callgrind-out-file={scratch}", *run)
    counts: collections.Counter[str] = collections.Counter()
    inside, is_call, events = False, False, []
    for line in scratch.read_text().splitlines():
        if line.startswith("events:"):
            events = line.split()[1:]
        elif line.startswith("fn="):
            inside = line[3:].startswith(ITERATIONS)
        elif inside and line.startswith("0x") and not is_call:
            costs = collections.Counter(dict(zip(events, map(int, line.split()[1:]))))
            counts[kinds[int(line.split()[0], 16)]] += costs["Ir"]
            counts["bytes"] += LINE * (costs["D1mr"] + costs["D1mw"])
        is_call = line.startswith("calls=")
    return counts


def _nanoseconds(run: list[str | Path], scratch: Path) -> float:
    _output("perf", "record", "--event=cpu-clock", f"--count={1_000_000 // SAMPLES_PER_MS}", "-o", scratch, *run)
    symbols = _output("perf", "script", "--fields=ip,sym", "-i", scratch).split()
    return sum(symbol.startswith(ITERATIONS) for symbol in symbols) * 1e6 / SAMPLES_PER_MS


def tables(runner: Runner) -> Iterator[str]:
    if missing := [tool for tool in ("valgrind", "perf", "objdump") if not shutil.which(tool)]:
        raise EngineError(f"this benchmark needs {' and '.join(missing)}")
    kinds, peak = _kinds_by_address(), json.loads(_output(BUILD / "release" / "bench_limits"))
    rows: list[list[Cell]] = []
    for name in CHOSEN:
        note(name)
        scene = SCENES[name](runner.scale, runner.rng())
        with on_disk(scene.level) as file:
            _output(SHOVE, "run", file, "--steps", str(scene.steps // 2), "--save", file)
            run: list[str | Path] = [SHOVE, "run", file, "--steps", str(STEPS), "--threads", "1", "--simd", "avx2"]
            counts = _count(run, file.with_suffix(".counts"), kinds)
            time = min(_nanoseconds(run, file.with_suffix(".samples")) for _ in range(runner.runs))
        if not time or not counts["arithmetic"]:
            raise EngineError(f"{name}: no iteration was seen; is the program stripped, or the scene too small?")
        busy = [100 * counts[kind] / time / peak["operations"] for kind in ("arithmetic", "shuffles")]
        rows.append([name, time / STEPS / 1e6, (counts.total() - counts["bytes"]) / time, round(busy[0]),
                     round(sum(busy)), round(100 * counts["bytes"] / time / peak["bytes"])])
    yield table(f"Iterations, against {peak['operations']:.1f} vector operations and {peak['bytes']:.0f} bytes in a ns",
                ["scene", "ms a step", "instructions a ns", "arithmetic, %", "with shuffles, %", "memory, %"], rows)
