"""A shape's rim as segments and arcs, and places on it."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum, span_through
from tablejudge.geometry.core.distance import nearest_on_segment
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.lines import (
    MISS,
    Line,
    circle_crossings,
    circle_span,
    forward,
    leftward,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import (
    Bounds,
    Point,
    Shape,
    between,
    bounds_of,
    heading,
)
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE


class Segment(NamedTuple):
    """A single point, if its ends are the same."""

    start: Point
    end: Point

    @property
    def bounds(self) -> Bounds:
        return bounds_of(self, ROUNDING)

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def line(self) -> Line:
        return line_through(*self.start, *self.end)

    def at(self, share: float) -> Point:
        return between(self.start, self.end, share)

    def share_of(self, point: Point) -> float | None:
        """Find how far along the curve a point lies, or None if it lies elsewhere."""
        foot = self.nearest(point)
        if math.dist(foot, point) > ROUNDING:
            return None
        return math.dist(self.start, foot) / (self.length or 1.0)

    def part(self, low: float, high: float) -> "Segment":
        return Segment(self.at(low), self.at(high))

    def hits(self, line: Line) -> list[float]:
        """Find how far along an endless line it crosses this curve."""
        first, second = leftward(line, *self.start), leftward(line, *self.end)
        if min(first, second) > ROUNDING or max(first, second) < -ROUNDING:
            return []
        to_start, to_end = forward(line, *self.start), forward(line, *self.end)
        if abs(first - second) <= ROUNDING:
            return [to_start, to_end]
        return [to_start + (to_end - to_start) * min(max(first / (first - second), 0.0), 1.0)]

    def nearest(self, point: Point) -> Point:
        return nearest_on_segment(point, self.start, self.end)


class Arc(NamedTuple):
    """An arc that runs anticlockwise from the angle `low`, for `span` radians."""

    centre: Point
    radius: float
    low: float
    span: float

    @property
    def bounds(self) -> Bounds:
        """Give the bounds of the whole circle."""
        return bounds_of([self.centre], self.radius + ROUNDING)

    @property
    def length(self) -> float:
        return self.radius * self.span

    def at(self, share: float) -> Point:
        angle = self.low + self.span * share
        x, y = self.centre
        return x + self.radius * math.cos(angle), y + self.radius * math.sin(angle)

    def share_of(self, point: Point) -> float | None:
        dx, dy = point[0] - self.centre[0], point[1] - self.centre[1]
        spare = ROUNDING / self.radius
        angle = (math.atan2(dy, dx) - self.low + spare) % math.tau - spare
        if abs(math.hypot(dx, dy) - self.radius) > ROUNDING or angle > self.span + spare:
            return None
        return min(max(angle / self.span, 0.0), 1.0)

    def part(self, low: float, high: float) -> "Arc":
        return self._replace(low=self.low + self.span * low, span=self.span * (high - low))

    def hits(self, line: Line) -> list[float]:
        span = circle_span(line, *self.centre, self.radius, ROUNDING)
        if span == MISS:
            return []
        return [far for far in span if self.share_of(point_on(line, far)) is not None]

    def nearest(self, point: Point) -> Point:
        dx, dy = point[0] - self.centre[0], point[1] - self.centre[1]
        if (angle := (math.atan2(dy, dx) - self.low) % math.tau) <= self.span:
            return self.at(angle / self.span)
        return min(self.at(0.0), self.at(1.0), key=lambda end: math.dist(point, end))


Curve = Segment | Arc


def rim_of(shape: Shape) -> list[Curve]:
    radius = shape.radius
    if len(shape.corners) == 1:
        return [Arc(shape.corners[0], radius, 0.0, math.tau)] if radius > 0.0 else []
    sides = [Segment(*edge) for edge in shape.edges]
    rim: list[Curve] = []
    for before, side in zip([sides[-1], *sides], sides, strict=False):
        (ax, ay), (dx, dy) = before.line[2:4], side.line[2:4]
        span = abs(math.atan2(ax * dy - ay * dx, ax * dx + ay * dy))
        if radius > 0.0 and span > 0.0:
            rim.append(Arc(side.start, radius, math.atan2(-ax, ay), span))
        rim.append(Segment(*((x + radius * dy, y - radius * dx) for x, y in side)))
    return rim


def tight_bounds(curve: Curve) -> Bounds:
    """Find a box round a curve. That of a short arc is far smaller than its circle's."""
    if isinstance(curve, Segment):
        return bounds_of(curve, TOLERANCE)
    bulge = curve.radius * (1.0 - math.cos(curve.span / 4))
    return bounds_of(map(curve.at, (0.0, 0.5, 1.0)), bulge + TOLERANCE)


def distance_to(curve: Curve, point: Point) -> float:
    return math.dist(point, curve.nearest(point))


def crossings(one: Curve, other: Curve) -> list[Point]:
    """Find the points where two curves cross or touch."""
    if isinstance(one, Segment):
        line = one.line
        return [point_on(line, far) for far in other.hits(line) if 0.0 <= far <= line.length]
    if isinstance(other, Segment):
        return crossings(other, one)
    meet, *points = circle_crossings(one.centre, one.radius, other.centre, other.radius, ROUNDING)
    return [at for at in points if meet and None not in (one.share_of(at), other.share_of(at))]


class Rims:
    """The curves of some shapes, ready to be crossed."""

    def __init__(self, shapes: Iterable[Shape]) -> None:
        self.curves = [curve for shape in shapes for curve in rim_of(shape)]
        self._grid = Grid(list(map(tight_bounds, self.curves)))

    def crossings(self, curve: Curve) -> list[Point]:
        near = (self.curves[number] for number in self._grid.meeting(tight_bounds(curve)))
        return [point for other in near if other != curve for point in crossings(curve, other)]


def cut_at(curve: Curve, points: Iterable[Point]) -> list[Curve]:
    """Find the parts of a curve between those of `points` that lie on it."""
    shares = {share for point in points if (share := curve.share_of(point)) is not None}
    parts = (curve.part(*pair) for pair in pairwise(sorted(shares | {0.0, 1.0})))
    return [part for part in parts if part.length > ROUNDING]


def place_on_bearing(base: Shape, other: Shape, gap: float, start: Point, degrees: float) -> Point:
    """Find the place that is `gap` from `other`, on a ray from a `start` inside it."""
    ray, ring = Line(*start, *heading(degrees), 0.0), minkowski_sum(other, base).grown(gap)
    _, leaves = span_through(ray, ring, 0.0) or (0.0, 0.0)
    return point_on(ray, leaves)
