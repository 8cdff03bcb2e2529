"""How far the farthest point of some shapes is from the nearest of some others.

This is the directed Hausdorff distance. From several shapes the farthest point need not be a
corner, so it is found by branch and bound. The distance to one convex shape is a convex function,
so across a cell it is nowhere more than what the cell's corners interpolate.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import combinations, count, pairwise
from typing import NamedTuple

from tablejudge.geometry.core.distance import farthest_from, signed_distance
from tablejudge.geometry.core.shapes import Point, Shape, along, between, disc
from tablejudge.geometry.core.tolerance import TOLERANCE

_PRECISION = TOLERANCE / 10


class _Cell(NamedTuple):
    """A point, a segment or a triangle."""

    corners: tuple[Point, ...]
    #: If given, the cell holds the arc of this disc that joins its first two corners.
    rim_of: Shape | None = None


def farthest_between(
    sources: Sequence[Shape], shapes: Sequence[Shape]
) -> Iterator[tuple[float, float]]:
    """Yield ever closer bounds on the distance, low and high. The last two are equal.

    Each of `shapes` is a disc, or has no radius.
    """
    low, order = 0.0, count()
    cells: list[tuple[float, int, _Cell, Sequence[Shape]]] = []

    def add(cell: _Cell, near: Sequence[Shape], ceiling: float) -> None:
        nonlocal low
        rows = [[signed_distance(disc(at), source) for at in cell.corners] for source in near]
        low = max(low, *list(map(min, zip(*rows, strict=True)))[: 2 if cell.rim_of else 3])
        most, peak = _most_of(cell.corners, rows)
        high = min(ceiling, most)
        if high > low and not cell.rim_of:
            low = max(low, min(signed_distance(disc(peak), source) for source in near))
        if high > low + _PRECISION:
            across = max(math.dist(*ends) for ends in combinations(cell.corners, 2))
            near = [s for s, row in zip(near, rows, strict=True) if max(row) - across <= high]
            heapq.heappush(cells, (-high, next(order), cell, near))

    for shape in shapes:
        ceiling = min(farthest_from(source, shape) for source in sources)
        for cell in _cells_of(shape):
            add(cell, sources, ceiling)
    while cells and -cells[0][0] > low + _PRECISION:
        high, _, cell, near = heapq.heappop(cells)
        yield low, -high
        for part in _split(cell):
            add(part, near, -high)
    yield low, low


def _most_of(corners: Sequence[Point], rows: Sequence[Sequence[float]]) -> tuple[float, Point]:
    """Bound a cell, given each source's distances to its corners, and say where the bound peaks.

    Sources are taken in pairs too, or the ridge midway between two would be cut up without end.
    """
    most, numbers = min(max(zip(row, corners, strict=True)) for row in rows), range(len(corners))
    nearest = [min(rows, key=lambda row: row[number]) for number in numbers]
    for one, other in combinations(nearest, 2):
        peaks = list(zip(map(min, one, other), corners, strict=True))
        for a, b in combinations(numbers, 2):
            lead, later = one[a] - other[a], one[b] - other[b]
            if lead * later < 0.0:
                share = lead / (lead - later)
                at = between(corners[a], corners[b], share)
                peaks.append((one[a] + (one[b] - one[a]) * share, at))
        most = min(most, max(peaks))
    return most


def _cells_of(shape: Shape) -> list[_Cell]:
    first, *rest = shape.corners
    if not shape.radius:
        return [_Cell((first, *side)) for side in pairwise(rest)] or [_Cell(shape.corners)]
    (x, y), radius = first, shape.radius
    rim = (x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)
    return [*_cells_of(Shape(rim)), *(_cap(shape, *side) for side in Shape(rim).edges)]


def _cap(circle: Shape, start: Point, end: Point) -> _Cell:
    """Make the triangle between a chord and the tangents at its ends."""
    centre, middle = circle.corners[0], between(start, end)
    apex = along(centre, middle, circle.radius**2 / math.dist(centre, middle))
    return _Cell((start, end, apex), circle)


def _split(cell: _Cell) -> list[_Cell]:
    if circle := cell.rim_of:
        start, end, apex = cell.corners
        top = along(circle.corners[0], apex, circle.radius)
        return [_Cell((start, end, top)), _cap(circle, start, top), _cap(circle, top, end)]
    turns = (cell.corners[n:] + cell.corners[:n] for n in range(len(cell.corners)))
    start, end, *rest = max(turns, key=lambda corners: math.dist(*corners[:2]))
    return [_Cell((kept, between(start, end), *rest)) for kept in (start, end)]
