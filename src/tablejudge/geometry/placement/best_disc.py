"""The place where a disc catches most bases.

Square cells are quartered again and again. Each knows how many bases a disc anywhere in it must
catch and which it might, and is dropped once it cannot beat the best place found.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.core.rims import Rims
from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.placement.bases import Bases, Catches, Points, as_bases, touches

Indices = NDArray[numpy.intp]

_QUARTERS = numpy.array([-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j])
#: The exact search turns from cells to the crossings of rims at this size (mm), or this many.
_SMALLEST_CELL = 0.01
_MOST_CELLS = 20_000
#: The most pairs of a point and a base that are tried at once.
_AT_ONCE = 500_000


class _Cells(NamedTuple):
    centres: Points
    sure: Indices
    #: Pairs of a cell and a base that is caught from only some of it, in order of cell.
    cell: Indices
    base: Indices


class _Search:
    def __init__(self, bases: Bases, catches: Catches, radius: float) -> None:
        self.bases, self.catches, self.radius = bases, catches, radius
        sizes = numpy.hypot(bases.half_length, bases.half_width) + bases.radius
        self.middle = complex(bases.centre.mean())
        #: Half of a cell's side.
        self.half = float((abs(bases.centre - self.middle) + sizes).max()) + radius
        everyone = numpy.arange(len(sizes))
        self.cells = _Cells(numpy.array([self.middle]), numpy.zeros(1, int), everyone * 0, everyone)
        self.best, self.count = self.middle, 0

    def try_points(self, parents: Indices, points: Points) -> tuple[Indices, Indices]:
        """Try `points` in the cells `parents`. Returns each one's pairs with the doubtful bases."""
        cells = self.cells
        doubts = numpy.bincount(cells.cell, minlength=len(cells.centres))
        point = numpy.repeat(numpy.arange(len(points)), doubts[parents])
        shift = numpy.cumsum(doubts)[parents] - numpy.cumsum(doubts[parents])
        base = cells.base[numpy.arange(len(point)) + shift[point]]
        caught = self.catches(self.bases.take(base), points[point], self.radius + TOLERANCE)
        counts = cells.sure[parents] + numpy.bincount(point[caught], minlength=len(points))
        if counts.max(initial=0) > self.count:
            self.best, self.count = complex(points[counts.argmax()]), int(counts.max())
        return point, base

    def quarter(self) -> None:
        self.half /= 2
        parents = numpy.repeat(numpy.arange(len(self.cells.centres)), 4)
        centres = (self.cells.centres[:, None] + _QUARTERS * self.half).ravel()
        cell, base = self.try_points(parents, centres)
        bases, leeway = self.bases.take(base), self.half * math.sqrt(2) + TOLERANCE
        must = self.catches(bases, centres[cell], self.radius - leeway)
        might = self.catches(bases, centres[cell], self.radius + leeway) & ~must
        sure = self.cells.sure[parents] + numpy.bincount(cell[must], minlength=len(centres))
        hopeful = sure + numpy.bincount(cell[might], minlength=len(centres)) > self.count
        might &= hopeful[cell]
        numbers = numpy.cumsum(hopeful) - 1
        self.cells = _Cells(centres[hopeful], sure[hopeful], numbers[cell[might]], base[might])

    def try_where_hopeful(self, points: Points) -> None:
        """Try those of `points` that lie in a cell that is left."""
        keys, wanted = self._keys(self.cells.centres), self._keys(points)
        order = numpy.argsort(keys)
        parents = order[numpy.searchsorted(keys, wanted, sorter=order) % len(keys)]
        inside = keys[parents] == wanted
        parents, points = parents[inside], points[inside]
        step = max(1, _AT_ONCE // numpy.bincount(self.cells.cell).max())
        for first in range(0, len(points), step):
            self.try_points(parents[first : first + step], points[first : first + step])

    def _keys(self, points: Points) -> Points:
        steps = (points - self.middle) / (2 * self.half)
        return numpy.asarray(numpy.floor(steps.real) + 1j * numpy.floor(steps.imag))

    def doubtful_pairs(self) -> list[tuple[int, int]]:
        """Every two bases that are in doubt in one cell."""
        groups = numpy.split(self.cells.base, numpy.flatnonzero(numpy.diff(self.cells.cell)) + 1)
        distinct = {tuple(group.tolist()) for group in groups}
        return sorted({pair for group in distinct for pair in combinations(group, 2)})


def touching_most(shapes: Sequence[Shape], radius: float) -> complex:
    """A centre from which the disc touches as many bases as it can from anywhere."""
    bases = as_bases(shapes)
    search = _Search(bases, touches, radius)
    search.quarter()
    while 0 < len(search.cells.centres) < _MOST_CELLS and search.half > _SMALLEST_CELL:
        search.quarter()
    if len(search.cells.centres):
        # The best centres make a convex patch: one whole grown base, or one with a corner where
        # two rims cross. Just under the tolerance, so that rounding keeps a crossing on both.
        search.try_where_hopeful(bases.centre)
        rims = cache(lambda number: Rims([shapes[number].grown(radius + 0.99 * TOLERANCE)]))
        points = (
            complex(*point)
            for one, other in search.doubtful_pairs()
            for curve in rims(one).curves
            for point in rims(other).crossings(curve)
        )
        search.try_where_hopeful(numpy.unique(numpy.fromiter(points, complex)))
    return search.best


def catching_most(bases: Bases, catches: Catches, radius: float, within: float) -> complex:
    """A centre that catches as many as a disc of a radius smaller by `within` can anywhere."""
    search = _Search(bases, catches, radius)
    while len(search.cells.centres) and search.half * math.sqrt(2) > within:
        search.quarter()
    return search.best


def centred(bases: Bases, catches: Catches, radius: float, at: complex) -> complex:
    """From `at`, which catches all of `bases`, a centre well inside the patch that does so."""
    count = len(bases.centre)
    both_ways = bases.take(numpy.tile(numpy.arange(count), 2))
    longest = 2 * (radius + float((bases.half_length + bases.half_width + bases.radius).max()))
    for direction in (1, 1j, 1 + 1j, 1 - 1j, 1, 1j):
        ends, step = numpy.array([at, at]), numpy.array([direction, -direction]) * longest
        while abs(step[0]) > TOLERANCE / 8:
            step = step / 2
            caught = catches(both_ways, numpy.repeat(ends + step, count), radius + TOLERANCE)
            ends += step * caught.reshape(2, count).all(axis=1)
        at = complex(ends.mean())
    return at
