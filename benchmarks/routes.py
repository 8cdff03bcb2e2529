"""`route` beside two visibility-graph libraries, and how its cost grows with the table.

The peers find paths for a point among polygons, so the mover here is 0.001 mm across.
"""

import math
import random
import resource
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import mean, median
from typing import Any, NamedTuple

import tablejudge
from benchmarks.jobs import timed

Point = tuple[float, float]
SIZE = 1200.0
TABLES, QUERIES, WARM_UP = 3, 60, 50
#: Lengths agree to this many millimetres. The peers' point passes closer to corners than our base.
AGREEMENT = 0.01


def convex(rng: random.Random, x: float, y: float, radius: float, corners: int) -> list[Point]:
    angles = ((n + rng.uniform(0.1, 0.9)) * math.tau / corners for n in range(corners))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


class Scene(NamedTuple):
    """30 convex obstacles of 5 to 12 corners, and places between them."""

    polygons: list[list[Point]]
    starts: list[Point]
    goals: list[Point]

    @classmethod
    def seeded(cls, seed: int) -> "Scene":
        rng = random.Random(seed)
        discs: list[tuple[Point, float]] = []

        def clear_place(radius: float) -> Point:
            while True:
                x, y = (rng.uniform(radius + 5, SIZE - radius - 5) for _ in "xy")
                if all(math.dist((x, y), at) > radius + other + 5 for at, other in discs):
                    return x, y

        for _ in range(30):
            radius = rng.uniform(35, 80)
            discs.append((clear_place(radius), radius))
        polygons = [convex(rng, *at, radius, rng.randint(5, 12)) for at, radius in discs]
        starts, goals = ([clear_place(0.0) for _ in range(QUERIES)] for _ in "sg")
        return cls(polygons, starts, goals)

    def table(self, movers: int) -> tablejudge.Table:
        base = {"diameter": 0.001}
        return tablejudge.load(
            {
                "rules": "netepic",
                "size": [SIZE, SIZE],
                "terrain": [{"id": f"t{n}", "polygon": p} for n, p in enumerate(self.polygons)],
                "models": [
                    {"id": f"m{n}", "side": "a", "base": base, "at": at}
                    for n, at in enumerate(self.starts[:movers])
                ],
            }
        )


def pyvisgraph_for(scene: Scene) -> Callable[[Point, Point], float]:
    from pyvisgraph import Point as Vertex
    from pyvisgraph import VisGraph

    graph = VisGraph()
    graph.build([[Vertex(*at) for at in polygon] for polygon in scene.polygons], status=False)

    def length(start: Point, goal: Point) -> float:
        path = graph.shortest_path(Vertex(*start), Vertex(*goal))
        return sum(math.hypot(a.x - b.x, a.y - b.y) for a, b in pairwise(path))

    return length


def extremitypathfinder_for(scene: Scene) -> Callable[[Point, Point], float]:
    from extremitypathfinder import PolygonEnvironment

    world = PolygonEnvironment()
    rim = [(0.0, 0.0), (SIZE, 0.0), (SIZE, SIZE), (0.0, SIZE)]
    world.store(rim, [polygon[::-1] for polygon in scene.polygons])
    return lambda start, goal: float(world.find_shortest_path(start, goal)[1])


def route_length(table: tablejudge.Table, mover: int, goal: Point) -> float:
    return tablejudge.route(table, f"m{mover}", goal).length or math.inf


class Figures(NamedTuple):
    """Milliseconds for the first route on each table and for each later one, and their lengths."""

    first: list[float]
    later: list[float]
    lengths: list[float]


def ours(scenes: Sequence[Scene], movers: int) -> Figures:
    figures = Figures([], [], [])
    for scene in scenes:
        table = scene.table(movers)
        figures.first.append(timed(route_length, table, 0, scene.goals[0])[0])
        for number, goal in enumerate(scene.goals):
            took, length = timed(route_length, table, number % movers, goal)
            figures.later.append(took)
            figures.lengths.append(length)
    return figures


def theirs(scenes: Sequence[Scene], build: Callable[[Scene], Any]) -> tuple[Figures, list[float]]:
    """Time a peer from the first start to every goal, and find each start's length to its own."""
    figures, paired = Figures([], [], []), []
    for scene in scenes:
        took, find = timed(build, scene)
        figures.first.append(took)
        for start, goal in zip(scene.starts, scene.goals, strict=True):
            took, length = timed(find, scene.starts[0], goal)
            figures.later.append(took)
            figures.lengths.append(length)
            paired.append(find(start, goal))
    return figures, paired


def beside_peers() -> list[str]:
    spare = Scene.seeded(-1)
    table = spare.table(1)
    for goal in spare.goals[:WARM_UP]:
        route_length(table, 0, goal)
    scenes = [Scene.seeded(seed) for seed in range(1, TABLES + 1)]
    one, many = ours(scenes, 1), ours(scenes, QUERIES)
    lines = [
        "| work | `route` | peer | its time | ratio | lengths that agree |",
        "| --- | --- | --- | --- | --- | --- |",
    ]
    peers = {"pyvisgraph": pyvisgraph_for, "extremitypathfinder": extremitypathfinder_for}
    for name, build in peers.items():
        try:
            peer, paired = theirs(scenes, build)
        except ImportError:
            lines.append(f"| | {mean(one.later):.2f} ms | {name} | not installed | | |")
            continue
        rows = (
            ("a new goal", one.later, peer.later, one.lengths, peer.lengths),
            (f"a new mover, of {QUERIES}", many.later, peer.later, many.lengths, paired),
            ("the first on a new table", one.first, peer.first, [], []),
        )
        for work, our_times, their_times, our_lengths, their_lengths in rows:
            agree = [
                abs(a - b) < AGREEMENT for a, b in zip(our_lengths, their_lengths, strict=True)
            ]
            agreed = f"{sum(agree)} of {len(agree)}" if agree else ""
            us, them = mean(our_times), mean(their_times)
            lines.append(
                f"| {work} | {us:.2f} ms | {name} | {them:.1f} ms | {them / us:.0f} | {agreed} |"
            )
    return lines


def battle(stands: int) -> tablejudge.Table:
    """Set stands 120 mm apart, so that the mover's corner is the same however many there are."""
    across = math.ceil(math.sqrt(stands))
    base = {"length": 20, "width": 20}
    places = [divmod(number, across) for number in range(stands)]
    models = [
        {"id": f"s{x}-{y}", "side": "ab"[(x + y) % 2], "base": base, "move": 200}
        | {"at": [60 + 120 * x, 60 + 120 * y]}
        for x, y in places
    ]
    return tablejudge.load({"rules": "netepic", "size": [120 * across] * 2, "models": models})


def islands(columns: int, rows: int, corners: int) -> tablejudge.Table:
    rng = random.Random(0)
    polygons = (
        convex(rng, 120 * x + rng.uniform(85, 115), 120 * y + rng.uniform(85, 115), 42, corners)
        for x in range(columns)
        for y in range(rows)
    )
    return tablejudge.load(
        {
            "rules": "netepic",
            "size": [120 * columns + 100, 120 * rows + 100],
            "terrain": [{"id": f"t{n}", "polygon": p} for n, p in enumerate(polygons)],
            "models": [{"id": "s0-0", "side": "a", "base": {"diameter": 20}, "at": [20, 20]}],
        }
    )


def growth() -> list[str]:
    tables = {
        "100 stands": (battle(100), (120, 120), (240, 120)),
        "1,000 stands": (battle(1000), (120, 120), (240, 120)),
        "9 islands of 20 corners": (islands(3, 3, 20), (30, 60), (160, 160)),
        "9 islands of 200 corners": (islands(3, 3, 200), (30, 60), (160, 160)),
        "300 islands, 4,200 corners": (islands(20, 15, 14), (30, 60), (160, 160)),
    }
    lines = [
        "| table | short `move` | first short `route` | later ones | first across the table |",
        "| --- | --- | --- | --- | --- |",
    ]
    for name, (table, step, goal) in tables.items():
        moves = [timed(tablejudge.move, table, "s0-0", [step])[0] for _ in range(21)]
        routes = [timed(tablejudge.route, table, "s0-0", goal) for _ in range(21)]
        across = timed(tablejudge.route, table, "s0-0", [side - 11 for side in table.size])
        assert routes[0][1].found and across[1].found, name
        figures = median(moves), routes[0][0], median(took for took, _ in routes), across[0]
        lines.append(f"| {name} | {' | '.join(f'{figure:.2f} ms' for figure in figures)} |")
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return [*lines, "", f"The whole process peaked at {memory:.0f} MB."]


def run() -> list[str]:
    return [*beside_peers(), "", *growth()]
