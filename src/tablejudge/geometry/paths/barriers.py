"""Proof that there is no path: a ring of overlapping obstacles between the start and the goal.

Join the middles of obstacles that overlap, through a point that both hold. A ring of such links
parts two points exactly when it crosses the straight line between them an odd number of times.
"""

import math
from collections.abc import Collection, Hashable, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise, product, starmap
from typing import NamedTuple

from tablejudge.geometry.distance import encloses, gap, nearest_points
from tablejudge.geometry.paths.rims import Side, crossings
from tablejudge.geometry.paths.space import Space
from tablejudge.geometry.shapes import Point, Shape, bounds_of, ring_edges
from tablejudge.geometry.tolerance import TOLERANCE


class Link(NamedTuple):
    """A step on to `shape`, through a point that it shares with the shape before."""

    shape: int
    through: Point


#: A shape, and whether the way to it has crossed the line an odd number of times.
_Place = tuple[int, bool]


class Barriers:
    """Finds rings with as few owners as it can. Shapes whose owner is None cost next to nothing."""

    def __init__(self, space: Space, owners: Sequence[Hashable]) -> None:
        self._space = space
        self._owners = owners
        self._overlapping: dict[int, list[int]] = {}
        self._shared: dict[tuple[int, int], Point | None] = {}
        self._overlap = cache(lambda a, b: gap(space.shapes[a], space.shapes[b]) < -TOLERANCE)

    def between(
        self, start: Point, goal: Point, without: Collection[int] = (), *, fewest: bool = True
    ) -> list[Link] | None:
        """A ring that parts two free points, some shapes left out; None if a path joins them."""
        line, shapes = Side(start, goal), self._space.shapes
        near = (shape for shape in self._space.shapes_near(bounds_of(line)) if shape not in without)
        cut = {shape for shape in near if gap(Shape(line), shapes[shape]) < 0.0}
        # Most rings are round one end, and a small one cuts the search for the others short.
        from_an_end = {n: min(math.dist(end, self._middle(n)) for end in line) for n in cut}
        best, least = None, math.inf
        harmless = set(without)
        for first in sorted(cut, key=lambda shape: (from_an_end[shape], shape)):
            if found := self._ring_from(first, line, cut, least, harmless):
                best, least = found
                if not fewest:
                    break
            harmless.add(first)  # Every ring through it has been weighed.
        if best is None:
            return None
        return [Link(b, self._through(a, b)) for a, b in pairwise([best[-1], *best])]

    def part_all(
        self, starts: Sequence[Point], goals: Sequence[Point], without: Collection[int] = ()
    ) -> bool:
        """Whether no path joins any start to any goal."""
        rings: list[list[Point]] = []
        for line in starmap(Side, product(starts, goals)):
            if any(sum(_crosses(line, *leg) for leg in ring_edges(ring)) % 2 for ring in rings):
                continue
            links = self.between(*line, without, fewest=False)
            if links is None:
                return False
            rings.append([at for shape, through in links for at in (through, self._middle(shape))])
        return True

    def _ring_from(
        self, first: int, line: Side, cut: set[int], limit: float, harmless: set[int]
    ) -> tuple[list[int], float] | None:
        """Dijkstra's search from a shape back to itself, with the crossings odd."""
        came: dict[_Place, _Place] = {}
        waiting = [(0.0, (first, False), (first, False))]
        while waiting and waiting[0][0] < limit:
            cost, place, before = heappop(waiting)
            if place in came or place[0] in harmless:
                continue
            came[place] = before
            if place == (first, True):
                return _ring_ending(place, came), cost
            shape, odd = place
            for other in self._overlapping_with(shape):
                # Only in a shape that the line cuts can a link cross it.
                halves = (
                    (self._middle(n), self._through(shape, other)) for n in cut & {shape, other}
                )
                crossed = sum(_crosses(line, *half) for half in halves) == 1
                owner = self._owners[other]
                price = 1e-4 if owner is None or owner == self._owners[shape] else 1.0
                heappush(waiting, (cost + price, (other, odd != crossed), place))
        if not waiting:
            harmless.update(shape for shape, _ in came)
        return None

    def _overlapping_with(self, shape: int) -> list[int]:
        if shape not in self._overlapping:
            near = self._space.shapes_near(self._space.shapes[shape].bounds)
            self._overlapping[shape] = [
                other for other in near if other != shape and self._overlap(*sorted((shape, other)))
            ]
        return self._overlapping[shape]

    def _through(self, shape: int, other: int) -> Point:
        pair = min(shape, other), max(shape, other)
        if pair not in self._shared:
            self._shared[pair] = shared_point(*(self._space.shapes[n] for n in pair))
        shared = self._shared[pair]
        assert shared is not None
        return shared

    def _middle(self, shape: int) -> Point:
        return _mean(self._space.shapes[shape].corners)


def _ring_ending(place: _Place, came: dict[_Place, _Place]) -> list[int]:
    ring = []
    while came[place] != place:
        ring.append(place[0])
        place = came[place]
    return ring[::-1]


def _crosses(line: Side, a: Point, b: Point) -> bool:
    """A point on the line counts as right of it, so two links that meet there count once."""
    (x, y), (to_x, to_y) = line
    dx, dy = to_x - x, to_y - y
    first, second = ((py - y) * dx - (px - x) * dy for px, py in (a, b))
    if (first > 0.0) == (second > 0.0):
        return False
    at_x, at_y = Side(a, b).at(first / (first - second))
    return 0.0 < (at_x - x) * dx + (at_y - y) * dy < dx * dx + dy * dy


def shared_point(a: Shape, b: Shape) -> Point | None:
    """A point well inside both shapes; None if a path fits between them."""
    apart = gap(a, b)
    if apart >= -TOLERANCE:
        return None
    if apart + a.radius + b.radius <= 0.0:
        sides, others = ([Side(p, q) for p, q in shape.edges if p != q] for shape in (a, b))
        common = [point for side in sides for other in others for point in crossings(side, other)]
        common += [corner for corner in a.corners if encloses(others, corner)]
        common += [corner for corner in b.corners if encloses(sides, corner)]
        if common:
            return _mean(common)
    bridge = Side(*nearest_points(a, b))
    far = min(max(a.radius + apart / 2, 0.0), bridge.length)
    return bridge.at(far / (bridge.length or 1.0))


def _mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
