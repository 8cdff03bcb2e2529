"""Proof that there is no path: a ring of overlapping obstacles between the start and the goal.

Join the middles of obstacles that overlap, through a point that both hold. A ring of such links
parts two points exactly when it crosses the straight line between them an odd number of times.
"""

import math
from collections.abc import Collection, Hashable, Sequence
from heapq import heappop, heappush
from itertools import product, starmap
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
        self._links: dict[int, list[Link]] = {}
        self._shared: dict[tuple[int, int], Point | None] = {}

    def between(
        self, start: Point, goal: Point, without: Collection[int] = (), *, fewest: bool = True
    ) -> list[Link] | None:
        """A ring that parts two free points, some shapes left out; None if a path joins them."""
        line, shapes = Side(start, goal), self._space.shapes
        best, least = None, math.inf
        harmless = set(without)
        for first in self._space.shapes_near(bounds_of(line)):
            if first in harmless or gap(Shape(line), shapes[first]) >= 0.0:
                continue
            if found := self._ring_from(first, line, least, harmless):
                best, least = found
                if not fewest:
                    break
        return best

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
        self, first: int, line: Side, limit: float, harmless: set[int]
    ) -> tuple[list[Link], float] | None:
        """Dijkstra's search from a shape back to itself, with the crossings odd."""
        came: dict[_Place, tuple[_Place, Point]] = {}
        waiting = [(0.0, (first, False), (first, False), line.start)]
        while waiting and waiting[0][0] < limit:
            cost, place, before, through = heappop(waiting)
            if place in came or place[0] in harmless:
                continue
            came[place] = before, through
            if place == (first, True):
                return _ring_ending(place, came), cost
            shape, odd = place
            for other, shared in self._links_of(shape):
                crossed = sum(_crosses(line, self._middle(n), shared) for n in (shape, other))
                owner = self._owners[other]
                price = 1e-4 if owner is None or owner == self._owners[shape] else 1.0
                heappush(waiting, (cost + price, (other, odd != (crossed == 1)), place, shared))
        if not waiting:
            harmless.update(shape for shape, _ in came)
        return None

    def _links_of(self, shape: int) -> list[Link]:
        if shape not in self._links:
            shapes, links = self._space.shapes, []
            for other in self._space.shapes_near(shapes[shape].bounds):
                pair = min(shape, other), max(shape, other)
                if pair not in self._shared:
                    self._shared[pair] = shared_point(shapes[shape], shapes[other])
                if shared := self._shared[pair]:
                    links.append(Link(other, shared))
            self._links[shape] = links
        return self._links[shape]

    def _middle(self, shape: int) -> Point:
        return _mean(self._space.shapes[shape].corners)


def _ring_ending(place: _Place, came: dict[_Place, tuple[_Place, Point]]) -> list[Link]:
    ring = []
    while came[place][0] != place:
        before, through = came[place]
        ring.append(Link(place[0], through))
        place = before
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
    apart = gap(a, b) if a is not b else 0.0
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
