"""A shape's rim as straight sides and arcs, and where such stretches cross."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.distance import nearest_on_segment
from tablejudge.geometry.shapes import Bounds, Point, Shape, bounds_of

#: Millimetres. Points this close are one point, parted by rounding.
_ROUNDING = 1e-9


class Side(NamedTuple):
    """A straight stretch; a single point if its ends are the same."""

    start: Point
    end: Point

    @property
    def bounds(self) -> Bounds:
        return bounds_of(self, _ROUNDING)

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def direction(self) -> Point:
        length = self.length
        return (self.end[0] - self.start[0]) / length, (self.end[1] - self.start[1]) / length

    def at(self, share: float) -> Point:
        (x, y), (to_x, to_y) = self
        return x + (to_x - x) * share, y + (to_y - y) * share

    def share_of(self, point: Point) -> float | None:
        """How far along it a point lies; None if it lies elsewhere."""
        foot = nearest_on_segment(point, self.start, self.end)
        if math.dist(foot, point) > _ROUNDING:
            return None
        return math.dist(self.start, foot) / (self.length or 1.0)

    def part(self, low: float, high: float) -> "Side":
        return Side(self.at(low), self.at(high))

    def hits(self, origin: Point, direction: Point) -> list[float]:
        """How far along an endless line it crosses this stretch."""
        (x, y), (dx, dy), ((ax, ay), (bx, by)) = origin, direction, self
        first, second = (ay - y) * dx - (ax - x) * dy, (by - y) * dx - (bx - x) * dy
        if (first > _ROUNDING and second > _ROUNDING) or (
            first < -_ROUNDING and second < -_ROUNDING
        ):
            return []
        to_start, to_end = (ax - x) * dx + (ay - y) * dy, (bx - x) * dx + (by - y) * dy
        if abs(first - second) <= _ROUNDING:
            return [to_start, to_end]
        return [to_start + (to_end - to_start) * min(max(first / (first - second), 0.0), 1.0)]

    def nearest(self, point: Point) -> Point:
        return nearest_on_segment(point, self.start, self.end)

    def distance_to(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))


class Bend(NamedTuple):
    """An arc that runs anticlockwise from the angle `low`, for `span` radians."""

    centre: Point
    radius: float
    low: float
    span: float

    @property
    def bounds(self) -> Bounds:
        """Those of its whole circle."""
        return bounds_of([self.centre], self.radius + _ROUNDING)

    @property
    def length(self) -> float:
        return self.radius * self.span

    def at(self, share: float) -> Point:
        angle = self.low + self.span * share
        x, y = self.centre
        return x + self.radius * math.cos(angle), y + self.radius * math.sin(angle)

    def share_of(self, point: Point) -> float | None:
        dx, dy = point[0] - self.centre[0], point[1] - self.centre[1]
        spare = _ROUNDING / self.radius
        angle = (math.atan2(dy, dx) - self.low + spare) % math.tau - spare
        if abs(math.hypot(dx, dy) - self.radius) > _ROUNDING or angle > self.span + spare:
            return None
        return min(max(angle / self.span, 0.0), 1.0)

    def part(self, low: float, high: float) -> "Bend":
        return self._replace(low=self.low + self.span * low, span=self.span * (high - low))

    def hits(self, origin: Point, direction: Point) -> list[float]:
        (x, y), (dx, dy) = origin, direction
        to_x, to_y = self.centre[0] - x, self.centre[1] - y
        along, across = to_x * dx + to_y * dy, abs(to_y * dx - to_x * dy)
        if across > self.radius + _ROUNDING:
            return []
        half_chord = math.sqrt(max(self.radius**2 - across**2, 0.0))
        return [
            far
            for far in (along - half_chord, along + half_chord)
            if self.share_of((x + dx * far, y + dy * far)) is not None
        ]

    def nearest(self, point: Point) -> Point:
        dx, dy = point[0] - self.centre[0], point[1] - self.centre[1]
        if (angle := (math.atan2(dy, dx) - self.low) % math.tau) <= self.span:
            return self.at(angle / self.span)
        return min(self.at(0.0), self.at(1.0), key=lambda end: math.dist(point, end))

    def distance_to(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))


Stretch = Side | Bend


def rim_of(shape: Shape) -> list[Stretch]:
    radius = shape.radius
    if len(shape.corners) == 1:
        return [Bend(shape.corners[0], radius, 0.0, math.tau)] if radius > 0.0 else []
    sides = [Side(*edge) for edge in shape.edges]
    rim: list[Stretch] = []
    for before, side in zip([sides[-1], *sides], sides, strict=False):
        (ax, ay), (dx, dy) = before.direction, side.direction
        span = abs(math.atan2(ax * dy - ay * dx, ax * dx + ay * dy))
        if radius > 0.0 and span > 0.0:
            rim.append(Bend(side.start, radius, math.atan2(-ax, ay), span))
        rim.append(Side(*((x + radius * dy, y - radius * dx) for x, y in side)))
    return rim


def crossings(one: Stretch, other: Stretch) -> list[Point]:
    """The points where two stretches cross or touch."""
    if isinstance(one, Side):
        (x, y), (dx, dy), length = one.start, one.direction, one.length
        fars = (far for far in other.hits(one.start, (dx, dy)) if 0.0 <= far <= length)
        return [(x + dx * far, y + dy * far) for far in fars]
    if isinstance(other, Side):
        return crossings(other, one)
    apart = math.dist(one.centre, other.centre)
    if apart <= _ROUNDING:
        return []
    # Two circles cross on a line square to the one through their centres.
    (x, y), (dx, dy) = one.centre, Side(one.centre, other.centre).direction
    along = (apart**2 + one.radius**2 - other.radius**2) / (2 * apart)
    x, y = x + dx * along, y + dy * along
    points = [(x - dy * far, y + dx * far) for far in one.hits((x, y), (-dy, dx))]
    return [point for point in points if other.share_of(point) is not None]


def cut_at(stretch: Stretch, points: Iterable[Point]) -> list[Stretch]:
    """The parts of a stretch between those of `points` that lie on it."""
    shares = {share for point in points if (share := stretch.share_of(point)) is not None}
    parts = (stretch.part(*pair) for pair in pairwise(sorted(shares | {0.0, 1.0})))
    return [part for part in parts if part.length > _ROUNDING]
