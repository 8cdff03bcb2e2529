"""`view` from a tiny base beside pyvispoly, and `view` and `cover` on large tables."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any

import tablejudge
from benchmarks.fleets import army_table, fleet_table, ranks_table, wooded_table
from benchmarks.jobs import cost, timed
from tablejudge.geometry.core.shapes import Point

TABLES = 20
#: Areas agree to this share. A base 0.001 mm across sees a little more than its centre does.
AGREEMENT = 1e-4


def peer_view(table: tablejudge.Table) -> tuple[float, float, float]:
    """Look from the first model's centre, and give the times to prepare and look, and the area."""
    import pyvispoly

    def ring(corners: tuple[Point, ...]) -> list[Any]:
        return [pyvispoly.Point(float(x), float(y)) for x, y in corners]

    (viewer, *others), (width, height) = table.models, table.size
    rims = [piece.outline.chains[0] for piece in table.terrain]
    rims += [other.shape.corners for other in others]
    water = pyvispoly.PolygonWithHoles(
        ring(((0, 0), (width, 0), (width, height), (0, height))), [ring(rim[::-1]) for rim in rims]
    )
    preparing, calculator = timed(partial(pyvispoly.VisibilityPolygonCalculator, water))
    looking, seen = timed(partial(calculator.compute_visibility_polygon, ring((viewer.at,))[0]))
    return preparing, looking, float(seen.area())


def our_view(table: tablejudge.Table) -> tuple[float, float]:
    taken, answer = timed(partial(tablejudge.view, table, table.models[0].id))
    return taken, answer.area


def tiny_base_table(seed: int) -> tablejudge.Table:
    file = fleet_table(seed)
    file["models"][0]["base"] = {"diameter": 0.001}
    return tablejudge.load(file)


def large_rows() -> Iterator[str]:
    yield "| question | compiled | plain |"
    yield "| --- | --- | --- |"
    fleet, army = fleet_table(0), army_table(0, times=10)
    view, cover = ({"ask": name, "model": "red-0"} for name in ("view", "cover"))
    for name, *job in (
        ("`view` from a ship, its area", fleet, view, ["area"]),
        ("the same, with its region and words", fleet, view, ["area", "region"]),
        ("`view` among 1,000 stands, its area", army, view, ["area"]),
        ("the same, with its region and words", army, view, ["area", "region"]),
        ("`cover` among them, 200 mm apart", army, cover | {"step": 200}, ["grid"]),
        ("`cover` among 8 woods, 100 mm apart", wooded_table(0), cover | {"step": 100}, ["grid"]),
        ("the same, ten times the size", wooded_table(0, 10), cover | {"step": 100}, ["grid"]),
    ):
        times = (f"{cost(*job, compiled=mode).seconds * 1000:,.1f} ms" for mode in (True, False))
        yield f"| {name} | {' | '.join(times)} |"
    for name, table in (("scattered", army), ("in ranks", ranks_table(0))):
        taken = cost(table, cover | {"step": 25}, compiled=True).seconds
        yield f"| `cover` among 1,000 stands {name}, 25 mm apart | {taken:.2f} s |  |"


def run() -> list[str]:
    tables = [tiny_base_table(seed) for seed in range(TABLES)]
    our_view(tables[0])  # Import first.
    times, areas = zip(*map(our_view, tables), strict=True)
    rows = [("a tiny base, among 8 islands and 15 ships", median(times))]
    try:
        preparing, looking, peer_areas = zip(*map(peer_view, tables), strict=True)
    except ImportError:
        note = "pyvispoly is not installed, so nothing was compared."
    else:
        worst = max(abs(ours / theirs - 1) for ours, theirs in zip(areas, peer_areas, strict=True))
        if worst > AGREEMENT:
            raise AssertionError(f"a view differs from pyvispoly's by {worst:.1e} of its area")
        rows += [
            ("pyvispoly, from a point on the same tables", median(looking)),
            ("pyvispoly, preparing each table first", median(preparing)),
        ]
        note = f"On {TABLES} tables, the areas differ by at most {worst:.0e} of pyvispoly's."
    for name, make, count in (
        ("a ship's whole base, on the same tables", fleet_table, TABLES),
        ("the same, with islands of 200 corners", partial(fleet_table, corners=200), 3),
        ("the same, among 80 islands and 159 ships", partial(fleet_table, times=10), 3),
    ):
        rows.append((name, median(our_view(tablejudge.load(make(n)))[0] for n in range(count))))
    lines = [f"| {name} | {taken:,.{2 if taken < 10 else 0}f} ms |" for name, taken in rows]
    lines = ["| view from | median time |", "| --- | --- |", *lines, "", note]
    return [*lines, "", *large_rows()]
