"""The openings that would have to be shut, at least cost, to cut a path.

Shapes too close together to pass between are one clump. Every other pair is an opening. A ring of
clumps and openings parts the path's ends exactly when the path crosses it an odd number of times.
"""

import math
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tablejudge.geometry.shapes import Point, Shape
from tablejudge.geometry.slices import cores_of
from tablejudge.geometry.tolerance import TOLERANCE

#: No wider openings are looked at once there are this many.
_MOST_PAIRS = 200_000
#: Millimetres added to the cost of each opening, so that of equal rings the simpler wins.
_PER_OPENING = 1e-3

#: One point, or many as a row of x and a row of y.
_Points = NDArray[np.float64]


class _Opening(NamedTuple):
    cost: float
    shapes: tuple[int, int]
    #: Whether the path crosses it an odd number of times.
    crossed: bool


def openings_to_shut(
    shapes: Sequence[Shape], walls: Sequence[Shape], path: Sequence[Point], width: float
) -> list[tuple[int, int]]:
    """Pairs of numbers among `shapes` and then `walls`, for something `width` wide on `path`.

    The walls go round everything, and there is no opening between two of them.
    """
    everything = [*shapes, *walls]
    cores = np.array(cores_of(everything))
    radii = np.array([shape.radius for shape in everything])
    line = shapely.LineString([*path, path[-1]])
    # A shape that the path runs into, as a charge does a zone, can be no part of a ring.
    passed = np.flatnonzero(shapely.distance(cores[: len(shapes)], line) > radii[: len(shapes)])
    usable = np.append(passed, range(len(shapes), len(everything))).astype(int)
    tree = shapely.STRtree(cores[usable])
    furthest = math.dist(*shapely.total_bounds(cores).reshape(2, 2))
    best: list[_Opening] = []
    widest = 2 * width + 10.0
    while len(passed):
        ones, others = tree.query(cores[passed], "dwithin", radii[passed] + radii.max() + widest)
        ones, others = passed[ones], usable[others]
        if len(ones) > 2 * _MOST_PAIRS:
            break
        ones, others = ones[ones < others], others[ones < others]
        bridges = shapely.shortest_line(cores[ones], cores[others])
        spare = shapely.length(bridges) - radii[ones] - radii[others] - width
        crossed = _crossed(shapely.get_coordinates(bridges).reshape(-1, 2, 2), path)
        pairs = zip(ones.tolist(), others.tolist(), strict=True)
        openings = list(map(_Opening, spare.tolist(), pairs, crossed.tolist()))
        best = _cheapest_ring(openings, len(shapes))
        # No opening of a cheaper ring could be wider than this.
        enough = width + sum(opening.cost for opening in best) if best else furthest
        if widest >= enough:
            break
        widest = min(enough, 2 * widest)
    return [opening.shapes for opening in best]


def _crossed(bridges: NDArray[np.float64], path: Sequence[Point]) -> NDArray[np.bool_]:
    """A waypoint on a bridge's line counts as right of it, so it is crossed there once or never."""
    starts, ends = bridges[:, 0].T, bridges[:, 1].T

    odd = np.zeros(len(bridges), dtype=bool)
    for a, b in pairwise(np.array(path)):
        astride = _is_left(starts, ends, a) != _is_left(starts, ends, b)
        odd ^= astride & (_is_left(a, b, starts) != _is_left(a, b, ends))
    return odd


def _is_left(a: _Points, b: _Points, point: _Points) -> NDArray[np.bool_]:
    bend = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return np.asarray(bend > 0.0)


def _cheapest_ring(pairs: list[_Opening], first_wall: int) -> list[_Opening]:
    joined: dict[int, int] = {}

    def clump(shape: int) -> int:
        shape = min(shape, first_wall)
        while (parent := joined.get(shape, shape)) != shape:
            joined[shape] = joined.get(parent, parent)
            shape = parent
        return shape

    openings = [pair for pair in pairs if pair.cost >= -TOLERANCE]
    for pair in pairs:
        if pair.cost < -TOLERANCE:
            joined[clump(pair.shapes[0])] = clump(pair.shapes[1])
    ways: dict[int, dict[tuple[int, bool], _Opening]] = {}
    for opening in sorted(openings, key=lambda each: (round(each.cost, 6), each.shapes)):
        one, other = map(clump, opening.shapes)
        ways.setdefault(one, {}).setdefault((other, opening.crossed), opening)
        ways.setdefault(other, {}).setdefault((one, opening.crossed), opening)
    best: tuple[float, list[_Opening]] = math.inf, []
    for first in sorted(ways):
        if any(crossed for _, crossed in ways[first]):
            best = _ring_from(first, ways, best[0] - TOLERANCE) or best
    return best[1]


def _ring_from(
    first: int, ways: dict[int, dict[tuple[int, bool], _Opening]], limit: float
) -> tuple[float, list[_Opening]] | None:
    """Dijkstra's search from a clump back to itself, with the crossings odd."""
    waiting: list[tuple[float, int, bool, list[_Opening]]] = [(0.0, first, False, [])]
    least = {(first, False): 0.0}
    while waiting:
        cost, clump, odd, ring = heappop(waiting)
        if clump == first and odd:
            return cost, ring
        for (other, crossed), opening in ways[clump].items():
            place, total = (other, odd != crossed), cost + opening.cost + _PER_OPENING
            if total < least.get(place, limit) - TOLERANCE:
                least[place] = total
                heappush(waiting, (total, *place, [*ring, opening]))
    return None
