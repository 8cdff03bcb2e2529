"""The convex `Shape` that all measuring is done with, and the `Outline` of any terrain."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
#: Bounds run left, bottom, right, top.
Bounds = tuple[float, float, float, float]

ORIGIN = (0.0, 0.0)
_QUARTER_TURNS = ((0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0))


def heading(facing: float) -> Point:
    """Find the unit vector `facing` degrees clockwise from up; exact at right angles."""
    quarters, rest = divmod(facing % 360.0, 90.0)
    if rest == 0.0:
        return _QUARTER_TURNS[int(quarters) % 4]
    angle = math.radians(facing % 360.0)
    return math.sin(angle), math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    """Find the facing that looks from `start` to `end`."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def turn_between(facing: float, other: float) -> float:
    """Find the degrees clockwise from one facing to another, the shorter way."""
    return (other % 360.0 - facing % 360.0 + 180.0) % 360.0 - 180.0


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def along(start: Point, end: Point, distance: float) -> Point:
    """Find the point `distance` from `start` towards `end`."""
    return between(start, end, distance / math.dist(start, end) if distance else 0.0)


def mean_of(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def orientation(a: Point, b: Point, c: Point) -> float:
    """Find twice the triangle's area, positive if the way from `a` by `b` to `c` bends left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def turned(point: Point, about: Point, degrees: float) -> Point:
    """Turn `point` clockwise round `about`."""
    sin, cos = heading(degrees)
    x, y = point[0] - about[0], point[1] - about[1]
    return about[0] + x * cos + y * sin, about[1] - x * sin + y * cos


def bounds_of(points: Iterable[Point], margin: float = 0.0) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def widened(bounds: Bounds, margin: float) -> Bounds:
    return bounds[0] - margin, bounds[1] - margin, bounds[2] + margin, bounds[3] + margin


def joined(boxes: Iterable[Bounds]) -> Bounds:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def boxes_meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def middle_of(bounds: Bounds) -> Point:
    return (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2


def ring_edges(ring: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(ring, [*ring[1:], ring[0]], strict=True))


def signed_area(ring: Sequence[Point]) -> float:
    """Find a ring's area, positive if anticlockwise, by the shoelace formula about a corner."""
    return sum(orientation(ring[0], a, b) for a, b in ring_edges(ring)) / 2


class Shape(NamedTuple):
    """Every point within `radius` of a convex polygon whose `corners` run anticlockwise.

    One corner makes a disc or a point; two make a capsule or a segment.
    """

    corners: tuple[Point, ...]
    radius: float = 0.0

    @property
    def bounds(self) -> Bounds:
        return bounds_of(self.corners, self.radius)

    @property
    def edges(self) -> list[tuple[Point, Point]]:
        """Find the polygon's edges; a disc has one of no length."""
        return ring_edges(self.corners)

    @property
    def area(self) -> float:
        rim = sum(math.dist(a, b) for a, b in self.edges)
        return signed_area(self.corners) + rim * self.radius + math.pi * self.radius**2

    def grown(self, by: float) -> "Shape":
        return Shape(self.corners, self.radius + by)

    def shifted(self, dx: float, dy: float) -> "Shape":
        return Shape(tuple((x + dx, y + dy) for x, y in self.corners), self.radius)


def disc(at: Point, radius: float = 0.0) -> Shape:
    return Shape((at,), radius)


def upright(bounds: Bounds) -> Shape:
    left, bottom, right, top = bounds
    return Shape(((left, bottom), (right, bottom), (right, top), (left, top)))


def rectangle(at: Point, length: float, width: float, facing: float) -> Shape:
    """Make a rectangle from its front right corner. Its edges run front, left, rear, right."""
    sin, cos = heading(facing)
    ahead_x, ahead_y = sin * length / 2, cos * length / 2
    right_x, right_y = cos * width / 2, -sin * width / 2
    x, y = at
    return Shape(
        (
            (x + ahead_x + right_x, y + ahead_y + right_y),
            (x + ahead_x - right_x, y + ahead_y - right_y),
            (x - ahead_x - right_x, y - ahead_y - right_y),
            (x - ahead_x + right_x, y - ahead_y + right_y),
        )
    )


@dataclass(frozen=True)
class Outline:
    """A polygon with holes, a thin wall, or a disc.

    A polygon is `filled`: its first chain is its rim (anticlockwise) and the rest are holes
    (clockwise), so the inside lies left of every edge; no ring repeats its first point. A wall is
    one open chain. A disc is one chain of one point, with a `radius`.
    """

    chains: tuple[tuple[Point, ...], ...]
    filled: bool = False
    radius: float = 0.0
    #: These are the chains as drawn, before their winding and repeats were repaired.
    traced: tuple[tuple[Point, ...], ...] | None = field(default=None, compare=False, repr=False)

    @cached_property
    def bounds(self) -> Bounds:
        return bounds_of(self.chains[0], self.radius)

    @cached_property
    def edges(self) -> tuple[tuple[Point, Point], ...]:
        """Find every straight edge; none for a disc."""
        if self.filled:
            return tuple(edge for ring in self.chains for edge in ring_edges(ring))
        return tuple(pairwise(self.chains[0]))

    @property
    def centre(self) -> Point:
        """Find the middle of its bounds."""
        return middle_of(self.bounds)

    def moved(self, by: Point, degrees: float = 0.0) -> "Outline":
        """Turn the outline clockwise round its `centre`, and then shift it."""
        centre = self.centre
        chains = (
            [turned(point, centre, degrees) for point in chain] if degrees else chain
            for chain in self.chains
        )
        shifted = tuple(tuple((x + by[0], y + by[1]) for x, y in chain) for chain in chains)
        return Outline(shifted, self.filled, self.radius)


def split_at(points: Sequence[Point], distance: float) -> tuple[list[Point], list[Point]]:
    """Split a path in two at `distance` along it."""
    for number, (start, end) in enumerate(pairwise(points), 1):
        length = math.dist(start, end)
        if distance < length:
            cut = between(start, end, distance / length)
            return [*points[:number], cut], [cut, *points[number:]]
        distance -= length
    return list(points), [points[-1]]


EDGES = ("left", "right", "bottom", "top")


def walls_round(room: Bounds, thickness: float) -> list[Shape]:
    """Build a wall beyond each of the `EDGES` of a box."""
    left, bottom, right, top = room
    west, south, east, north = widened(room, thickness)
    walls = [
        (west, south, left, north),
        (right, south, east, north),
        (west, south, east, bottom),
        (west, top, east, north),
    ]
    return list(map(upright, walls))
