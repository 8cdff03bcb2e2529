"""The two kinds of shape: a convex `Shape` for bases and zones, an `Outline` for any terrain."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

Point = tuple[float, float]
#: Left, bottom, right, top.
Bounds = tuple[float, float, float, float]

_QUARTER_TURNS = ((0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0))


def heading(facing: float) -> Point:
    """The unit vector `facing` degrees clockwise from up; exact at right angles."""
    quarters, rest = divmod(facing % 360.0, 90.0)
    if rest == 0.0:
        return _QUARTER_TURNS[int(quarters) % 4]
    angle = math.radians(facing % 360.0)
    return math.sin(angle), math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    """The facing that looks from `start` to `end`."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def turned(point: Point, about: Point, degrees: float) -> Point:
    """`point` turned clockwise round `about`."""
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


def ring_edges(ring: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(ring, [*ring[1:], ring[0]], strict=True))


def signed_area(ring: Sequence[Point]) -> float:
    """Positive for an anticlockwise ring. Taken about a corner, to keep a tiny ring's digits."""
    x, y = ring[0]
    return sum((a[0] - x) * (b[1] - y) - (b[0] - x) * (a[1] - y) for a, b in ring_edges(ring)) / 2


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
        """The polygon's edges; a disc has one of no length."""
        return ring_edges(self.corners)

    @property
    def area(self) -> float:
        rim = sum(math.dist(a, b) for a, b in self.edges)
        return signed_area(self.corners) + rim * self.radius + math.pi * self.radius**2

    def grown(self, by: float) -> "Shape":
        return Shape(self.corners, self.radius + by)

    def shifted(self, dx: float, dy: float) -> "Shape":
        return Shape(tuple((x + dx, y + dy) for x, y in self.corners), self.radius)


def disc(at: Point, radius: float) -> Shape:
    return Shape((at,), radius)


def rectangle(at: Point, length: float, width: float, facing: float) -> Shape:
    """Its corners start at the front right, so its edges run front, left, rear, right."""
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
    #: The chains as they were drawn, before their winding and repeats were mended.
    traced: tuple[tuple[Point, ...], ...] | None = field(default=None, compare=False, repr=False)

    @cached_property
    def bounds(self) -> Bounds:
        return bounds_of(self.chains[0], self.radius)

    @cached_property
    def edges(self) -> tuple[tuple[Point, Point], ...]:
        """Every straight edge; none for a disc."""
        if self.filled:
            return tuple(edge for ring in self.chains for edge in ring_edges(ring))
        chain = self.chains[0]
        return tuple(zip(chain, chain[1:], strict=False))  # noqa: RUF007

    @property
    def centre(self) -> Point:
        """The middle of its bounds."""
        left, bottom, right, top = self.bounds
        return (left + right) / 2, (bottom + top) / 2

    def moved(self, by: Point, degrees: float = 0.0) -> "Outline":
        """Turned clockwise round its `centre`, then shifted."""
        centre = self.centre
        chains = (
            [turned(point, centre, degrees) for point in chain] if degrees else chain
            for chain in self.chains
        )
        shifted = tuple(tuple((x + by[0], y + by[1]) for x, y in chain) for chain in chains)
        return Outline(shifted, self.filled, self.radius)
