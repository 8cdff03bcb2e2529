"""How often the usual shortcuts give the wrong verdict, on the tables of the sight benchmark."""

import itertools
from collections.abc import Callable

import numpy
import shapely

import tablejudge
from benchmarks.fleets import fleet_table
from benchmarks.shadows import ShadowTable

TABLES = 20


def verdict(share: float) -> int:
    return 0 if share <= 1e-9 else 1 if share <= 0.5 + 1e-9 else 2


def corners(base: shapely.Polygon) -> numpy.ndarray:
    return shapely.get_coordinates(base)[:4]


def nine_points(base: shapely.Polygon) -> numpy.ndarray:
    """List the corners, the middles of the edges and the centre."""
    four = corners(base)
    return numpy.vstack([four, (four + numpy.roll(four, 1, axis=0)) / 2, four.mean(axis=0)])


def from_the_centre(table: ShadowTable, model: int, target: int) -> float:
    return table.seen_from([corners(table.bases[model]).mean(axis=0)], model, target)


def from_four_corners(table: ShadowTable, model: int, target: int) -> float:
    return table.seen_from(corners(table.bases[model]), model, target)


def nine_to_nine(table: ShadowTable, model: int, target: int) -> float:
    """Find the share of the target's nine points with a clear line to any of the model's nine."""
    pairs = itertools.product(nine_points(table.bases[target]), nine_points(table.bases[model]))
    lines = shapely.linestrings(numpy.array(list(pairs)))
    stopped = shapely.intersects(lines, shapely.MultiPolygon(table.blockers(model, target)))
    return float((~stopped).reshape(9, 9).any(axis=1).mean())


SHORTCUTS: dict[str, Callable[[ShadowTable, int, int], float]] = {
    "the area seen from the centre": from_the_centre,
    "the area seen from four corners": from_four_corners,
    "nine points to nine points": nine_to_nine,
}


def run() -> list[str]:
    errors: dict[str, list[tuple[float, bool]]] = {name: [] for name in SHORTCUTS}
    pairs = obstructed = 0
    for seed in range(TABLES):
        data = fleet_table(seed)
        exact, table = tablejudge.sight_matrix(tablejudge.load(data)), ShadowTable(data)
        for pair in itertools.permutations(range(len(table.bases)), 2):
            pairs += 1
            if not table.blockers(*pair):
                continue
            obstructed += 1
            for name, shortcut in SHORTCUTS.items():
                share = shortcut(table, *pair)
                wrong = verdict(share) != exact.visibility[pair]
                errors[name].append((abs(share - exact.seen_share[pair]), wrong))
    lines = [
        f"{pairs:,} pairs on {TABLES} tables, from the whole base; "
        f"{obstructed:,} have something in the way.",
        "",
        "| shortcut | wrong verdicts, of obstructed pairs | of all pairs | worst error in share |",
        "| --- | --- | --- | --- |",
    ]
    for name, found in errors.items():
        wrong, worst = sum(wrong for _, wrong in found), max(error for error, _ in found)
        lines.append(f"| {name} | {wrong / obstructed:.1%} | {wrong / pairs:.1%} | {worst:.2f} |")
    return lines
