"""`sight_matrix` and `sight` beside Shapely shadows, their growth, and a cold command line."""

import itertools
import math
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median

import tablejudge
from benchmarks.fleets import army_table, fleet_table
from benchmarks.jobs import cost, cpu_seconds
from benchmarks.shadows import VIEWPOINTS, ShadowTable

TABLES, BASELINE_PAIRS, WARM_UP, COLD_RUNS = 40, 12, 300, 9
#: A nearby ruling has at most this many millimetres between centres.
NEARBY = 300.0
COLD_COMMANDS = (
    "sight example-a monolith boomboat --position right",
    "move skirmish-line runner 160,470",
)


def sight_seconds(
    table: tablejudge.Table, pairs: list[tuple[int, int]], reading: str = "reasons"
) -> float:
    """Give the mean time of one ruling, and of reading one field of it."""
    ids = [(table.models[model].id, table.models[target].id) for model, target in pairs]
    taken = cpu_seconds(lambda: [getattr(tablejudge.sight(table, *p), reading) for p in ids])
    return taken / len(ids)


def beside_shadows() -> Iterator[str]:
    """The three take turns on each table, so that a busy moment slows them alike."""
    pairs, chance = list(itertools.permutations(range(16), 2)), random.Random(0)
    warm = tablejudge.load(fleet_table(-1))
    tablejudge.sight_matrix(warm)
    sight_seconds(warm, chance.choices(pairs, k=WARM_UP))
    shadows, bulk, again, single, brief, missed = [], [], [], [], [], []
    for seed in range(TABLES):
        data = fleet_table(seed)
        fresh, table, baseline = tablejudge.load(data), tablejudge.load(data), ShadowTable(data)
        bulk.append(cpu_seconds(partial(tablejudge.sight_matrix, fresh)) / len(pairs))
        again.append(cpu_seconds(partial(tablejudge.sight_matrix, fresh)) / len(pairs))
        single.append(sight_seconds(table, pairs))
        brief.append(sight_seconds(table, pairs, "seen_share"))
        exact = tablejudge.sight_matrix(table).seen_share
        for pair in chance.sample(pairs, BASELINE_PAIRS):
            start = time.process_time()
            missed.append(exact[pair] - baseline.seen_share(*pair))
            shadows.append(time.process_time() - start)
    # Sampled viewpoints can only miss some of what is seen.
    if min(missed) < -1e-6 or mean(missed) > 0.005:
        raise AssertionError(f"the answers disagree, by {min(missed)} to {max(missed)}")
    beside = f"Shapely shadows from {VIEWPOINTS} viewpoints: {mean(shadows) * 1e3:.1f} ms"
    yield "| work | time | beside | ratio |"
    yield "| --- | --- | --- | --- |"
    for work, times in (
        ("`sight_matrix`, per pair, on a new table", bulk),
        ("the same, once its pieces' shapes are built, as the baseline's are", again),
        ("one `sight`, reading only its verdict and shares", brief),
        ("one `sight`, reading all of it", single),
    ):
        ratio = mean(shadows) / mean(times)
        yield f"| {work} | {mean(times) * 1e6:.1f} µs | {beside} | {ratio:,.0f} times as fast |"
    yield from cold_start()
    yield ""
    yield (
        f"On {len(missed)} pairs the shadows never saw more than we do. They missed "
        f"{mean(missed):.5f} of a base on average, and {max(missed):.3f} at most."
    )


def cold_start() -> Iterator[str]:
    """Time whole processes, with readings and a close-call search, and an empty compile cache."""
    program = str(Path(sys.executable).with_name("tablejudge"))
    commands = [[sys.executable, "-c", "import numpy, shapely"]]
    commands += [[program, *command.split()] for command in COLD_COMMANDS]
    times: list[list[float]] = [[] for _ in commands]
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty}
        for _ in range(COLD_RUNS):
            for command, taken in zip(commands, times, strict=True):
                start = time.perf_counter()
                subprocess.run(command, check=True, capture_output=True, env=environment)
                taken.append(time.perf_counter() - start)
    imports, *ours = map(median, times)
    beside = f"importing NumPy and Shapely: {imports:.2f} s"
    for command, seconds in zip(COLD_COMMANDS, ours, strict=True):
        work = f"`tablejudge {command.split()[0]}`, a whole process"
        yield f"| {work} | {seconds:.2f} s | {beside} | {seconds / imports:.1f} times as long |"


def nearby_pairs(table: tablejudge.Table) -> list[tuple[int, int]]:
    places = [model.at for model in table.models]
    everyone = itertools.permutations(range(len(places)), 2)
    near = [(a, b) for a, b in everyone if math.dist(places[a], places[b]) < NEARBY]
    return random.Random(0).choices(near, k=400)


def move_seconds(table: tablejudge.Table, movers: list[int]) -> float:
    """Give the mean time to judge a move of 50 mm."""
    moves = [(m.id, [[m.at[0] + 30, m.at[1] + 40]]) for m in (table.models[n] for n in movers)]
    return cpu_seconds(lambda: [tablejudge.move(table, *move) for move in moves]) / len(moves)


def growth() -> Iterator[str]:
    tables = {
        "16 ships": fleet_table(0),
        "160 ships": fleet_table(0, times=10),
        "16 ships, islands of 200 corners": fleet_table(0, corners=200),
        "100 stands": army_table(0),
        "1,000 stands": army_table(0, times=10),
    }
    yield f"| table | `sight` within {NEARBY:.0f} mm | a 50 mm `move` | `sight_matrix`, all cores |"
    yield "| --- | --- | --- | --- |"
    for name, data in tables.items():
        table = tablejudge.load(data)
        pairs = nearby_pairs(table)
        movers = [model for model, _ in pairs[:100]]
        # The first questions build the table's index.
        sight_seconds(table, pairs[:1])
        move_seconds(table, movers[:1])
        sight, move = sight_seconds(table, pairs), move_seconds(table, movers)
        start = time.perf_counter()
        tablejudge.sight_matrix(table)
        whole = time.perf_counter() - start
        yield f"| {name} | {sight * 1e6:.0f} µs | {move * 1e6:.0f} µs | {whole * 1e3:,.1f} ms |"
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    yield ""
    yield f"Peak memory: {most / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB."


def with_errors() -> Iterator[str]:
    exact = tablejudge.example("netea-battle").to_dict()
    unsure = exact | {"models": [model | {"error": "2 mm"} for model in exact["models"]]}
    yield "| `targets` on netea-battle, plain | as it is | with a 2 mm `error` on every model |"
    yield "| --- | --- | --- |"
    for name, who in (("one model", {"model": "boy-2"}), ("a side", {"side": "orks"})):
        times = (cost(table, {"ask": "targets", **who}).seconds for table in (exact, unsure))
        yield f"| {name} | {' | '.join(f'{each * 1e3:,.0f} ms' for each in times)} |"


def run() -> list[str]:
    return [*beside_shadows(), "", *growth(), "", *with_errors()]
