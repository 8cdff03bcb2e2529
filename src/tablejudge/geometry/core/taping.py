"""Where a base stands, given what a tape measure says. Each `base` is centred on the origin."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum, rim_parts
from tablejudge.geometry.core.distance import is_within, signed_distance
from tablejudge.geometry.core.impact import span_through
from tablejudge.geometry.core.lines import Line, point_on
from tablejudge.geometry.core.rims import Curve, crossings, distance_to, rim_of
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    boxes_meet,
    heading,
    upright,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE


class Tether(NamedTuple):
    """A base is to be exactly `gap` from `thing`."""

    thing: Shape | Outline
    gap: float

    def rings(self, base: Shape) -> list[Shape]:
        """The centre lies on the rim of one of these, and inside none."""
        parts = [self.thing] if isinstance(self.thing, Shape) else rim_parts(self.thing)
        return [minkowski_sum(part, base).grown(self.gap) for part in parts]

    def holds(self, placed: Shape) -> bool:
        if isinstance(self.thing, Shape):
            return abs(signed_distance(placed, self.thing) - self.gap) <= TOLERANCE
        too_near = is_within(placed, self.thing, self.gap - TOLERANCE)
        return not too_near and is_within(placed, self.thing, self.gap + TOLERANCE)


def place_on_bearing(base: Shape, other: Shape, gap: float, start: Point, degrees: float) -> Point:
    """The place that is `gap` from `other`, on a ray from a `start` inside it."""
    ray, (ring,) = Line(*start, *heading(degrees), 0.0), Tether(other, gap).rings(base)
    _, leaves = span_through(ray, ring, 0.0) or (0.0, 0.0)
    return point_on(ray, leaves)


def nearest_place(
    base: Shape, tethers: Sequence[Tether], start: Point, room: Bounds
) -> Point | None:
    """The place in `room` nearest to `start` where every tether holds, if there is one."""
    curves = [
        (distance_to(curve, start), curve)
        for tether in tethers
        for ring in tether.rings(base)
        for curve in rim_of(ring)
    ]
    # The answer is the nearest point of one curve, or else a point where two cross.
    passed: list[Curve] = [*rim_of(upright(room))]
    best, least = None, math.inf
    for away, curve in sorted(curves, key=lambda each: each[0]):
        if away >= least:
            break
        for at in _candidates(curve, passed, start):
            if math.dist(at, start) < least and boxes_meet((*at, *at), widened(room, TOLERANCE)):
                placed = base.shifted(*at)
                if all(tether.holds(placed) for tether in tethers):
                    best, least = at, math.dist(at, start)
        passed.append(curve)
    return best


def _candidates(curve: Curve, others: Sequence[Curve], start: Point) -> Iterator[Point]:
    yield curve.nearest(start)
    box = curve.bounds
    for other in others:
        if boxes_meet(box, other.bounds):
            yield from crossings(curve, other)
