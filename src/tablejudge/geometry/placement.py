"""Where a disc catches most bases, and where a base can stand.

Square cells are quartered again and again. Each knows how many bases a disc anywhere in it must
catch and which it might, and is dropped once it cannot beat the best place found.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tablejudge.geometry.core.convex import span_through
from tablejudge.geometry.core.lines import Line
from tablejudge.geometry.core.rims import Rims
from tablejudge.geometry.core.shapes import Bounds, Shape, widened
from tablejudge.geometry.core.tolerance import TOLERANCE


class Base(NamedTuple):
    """A rectangle with a `radius` of 0, or a disc with no length or width."""

    centre: complex
    axis: complex
    half_length: float
    half_width: float
    radius: float


#: This says whether a disc of some centre and radius catches a base. A disc that catches a base
#: still does when it is grown by as much as it is shifted.
Catches = Callable[[Base, complex, float], bool]


def as_base(shape: Shape) -> Base:
    corners = [complex(*corner) for corner in shape.corners]
    if len(corners) == 1:
        return Base(corners[0], 1, 0.0, 0.0, shape.radius)
    a, b, c, _ = corners
    along, across = sorted([b - a, c - b], key=abs, reverse=True)
    return Base((a + c) / 2, along / abs(along), abs(along) / 2, abs(across) / 2, 0.0)


def touches(base: Base, point: complex, radius: float) -> bool:
    centre, axis, half_length, half_width, rounding = base
    offset = (point - centre) / axis
    along, across = abs(offset.real) - half_length, abs(offset.imag) - half_width
    gap = math.hypot(along if along > 0.0 else 0.0, across if across > 0.0 else 0.0)
    return radius >= 0.0 and gap <= radius + rounding


def covers_half(base: Base, point: complex, radius: float) -> bool:
    centre, axis, half_length, half_width, rounding = base
    middle = (centre - point) / axis
    # A disc that misses a base's centre lies to one side of a line that halves the base.
    if abs(middle) >= radius:
        return False
    if rounding:
        return 2 * _lens(abs(middle), rounding, radius) >= math.pi * rounding**2
    left, right = middle.real - half_length, middle.real + half_length
    low, high = middle.imag - half_width, middle.imag + half_width
    covered = _quadrant(right, high, radius) - _quadrant(left, high, radius)
    covered += _quadrant(left, low, radius) - _quadrant(right, low, radius)
    return covered >= 2 * half_length * half_width


def _quadrant(x: float, y: float, radius: float) -> float:
    """Find the signed area of a disc round (0, 0) that is in the box from there to (x, y)."""
    if x * x + y * y <= radius * radius:
        return x * y
    wide, high = min(abs(x), radius), min(abs(y), radius)
    top_ends = math.sqrt((radius - high) * (radius + high))
    side_ends = math.sqrt((radius - wide) * (radius + wide))
    sector = radius**2 * (math.atan2(high, top_ends) - math.atan2(side_ends, wide))
    return math.copysign((top_ends * high + wide * side_ends + sector) / 2, x * y)


def _lens(apart: float, other: float, radius: float) -> float:
    """Find the area that two discs share, for discs whose centres are under `radius` apart."""
    if apart <= abs(radius - other):
        return math.pi * min(other, radius) ** 2
    to_chord = ((apart - radius) * (apart + radius) + other**2) / (2 * apart)
    half_chord = math.sqrt(max(0.0, other**2 - to_chord**2))
    sectors = other**2 * math.atan2(half_chord, to_chord)
    return sectors + radius**2 * math.atan2(half_chord, apart - to_chord) - apart * half_chord


#: A cell holds its centre, how many bases all of it catches, and which ones only some of it does.
_Cell = tuple[complex, int, list[int]]

_QUARTERS = -1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j
#: The exact search turns from cells to the crossings of rims at this size (mm), or this many.
_SMALLEST_CELL = 0.01
_MOST_CELLS = 20_000


class _Quadtree:
    def __init__(self, bases: Sequence[Base], catches: Catches, radius: float) -> None:
        self.bases, self.catches, self.radius = bases, catches, radius
        self.middle = sum(base.centre for base in bases) / len(bases)
        #: This is half of a cell's side.
        self.half = radius + max(
            abs(centre - self.middle) + (math.hypot(length, width) + rounding)
            for centre, _, length, width, rounding in bases
        )
        self.cells: list[_Cell] = [(self.middle, 0, list(range(len(bases))))]
        self.best, self.count = self.middle, 0

    def try_point(self, point: complex, count: int, doubtful: list[int]) -> None:
        for number in doubtful:
            count += self.catches(self.bases[number], point, self.radius + TOLERANCE)
        if count > self.count:
            self.best, self.count = point, count

    def quarter(self) -> None:
        self.half /= 2
        bases, catches, margin = self.bases, self.catches, self.half * math.sqrt(2) + TOLERANCE
        cells = []
        for middle, sure, doubtful in self.cells:
            for quarter in _QUARTERS:
                at = middle + quarter * self.half
                might = [n for n in doubtful if catches(bases[n], at, self.radius + margin)]
                if (most := sure + len(might)) > self.count:
                    left = [n for n in might if not catches(bases[n], at, self.radius - margin)]
                    cells.append((at, most - len(left), left))
                    self.try_point(*cells[-1])
        self.cells = [cell for cell in cells if cell[1] + len(cell[2]) > self.count]

    def try_where_hopeful(self, points: Iterable[complex]) -> None:
        """Try those of `points` that lie in a cell that is left."""
        cells = {self._key(cell[0]): cell for cell in self.cells}
        for point in points:
            if cell := cells.get(self._key(point)):
                self.try_point(point, *cell[1:])

    def _key(self, point: complex) -> tuple[int, int]:
        steps = (point - self.middle) / (2 * self.half)
        return math.floor(steps.real), math.floor(steps.imag)

    def doubtful_pairs(self) -> set[tuple[int, int]]:
        """List every two bases that are in doubt in one cell."""
        distinct = {tuple(doubtful) for _, _, doubtful in self.cells}
        return {pair for group in distinct for pair in combinations(group, 2)}


def touching_most(shapes: Sequence[Shape], radius: float) -> complex:
    """Find a centre from which the disc touches as many bases as it can from anywhere."""
    search = _Quadtree(list(map(as_base, shapes)), touches, radius)
    search.quarter()
    while 0 < len(search.cells) < _MOST_CELLS and search.half > _SMALLEST_CELL:
        search.quarter()
    # The best centres make a convex patch: one whole grown base, or one with a corner where
    # two rims cross. Just under the tolerance, so that rounding keeps a crossing on both.
    search.try_where_hopeful(base.centre for base in search.bases)
    rims = cache(lambda number: Rims([shapes[number].grown(radius + 0.99 * TOLERANCE)]))
    points = {
        point
        for one, other in search.doubtful_pairs()
        for curve in rims(one).curves
        for point in rims(other).crossings(curve)
    }
    search.try_where_hopeful(complex(*point) for point in sorted(points))
    return search.best


def catching_most(bases: Sequence[Base], catches: Catches, radius: float, within: float) -> complex:
    """Find a centre that catches as many as a disc of a radius smaller by `within` can anywhere."""
    search = _Quadtree(bases, catches, radius)
    while search.cells and search.half * math.sqrt(2) > within:
        search.quarter()
    return search.best


def centred(bases: Sequence[Base], catches: Catches, radius: float, at: complex) -> complex:
    """Move from `at`, which catches all of `bases`, to well inside the patch that does so."""
    longest = 2 * (radius + max(base.half_length + base.half_width + base.radius for base in bases))

    def furthest(end: complex, step: complex) -> complex:
        while abs(step) > TOLERANCE / 8:
            step /= 2
            if all(catches(base, end + step, radius + TOLERANCE) for base in bases):
                end += step
        return end

    for direction in (1, 1j, 1 + 1j, 1 - 1j, 1, 1j):
        at = (furthest(at, direction * longest) + furthest(at, -direction * longest)) / 2
    return at


def free_places(
    obstacles: Iterable[Shape], room: Bounds, xs: Sequence[float], ys: Sequence[float]
) -> list[list[bool]]:
    """Say whether each point is in `room` and in no obstacle, with a row for each of `ys`."""
    left, bottom, right, top = widened(room, TOLERANCE)
    across = [left <= x <= right for x in xs]
    rows = [list(across) if bottom <= y <= top else [False] * len(xs) for y in ys]
    for obstacle in obstacles:
        _, low, _, high = obstacle.bounds
        for row in range(bisect_left(ys, low), bisect_left(ys, high)):
            if span := span_through(Line(0.0, ys[row], 1.0, 0.0, math.inf), obstacle, -TOLERANCE):
                first, last = bisect_right(xs, span[0]), bisect_left(xs, span[1])
                rows[row][first:last] = [False] * (last - first)
    return rows
