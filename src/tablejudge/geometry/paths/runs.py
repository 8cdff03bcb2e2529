"""The shortest path whose last leg, its run, may cross some obstacles if it goes straight.

Most runs carry straight on from a fan, to the nearest point of a stretch or to one of its ends.
The others are in `bends`.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablejudge.geometry.core.lines import Line, common_tangent, point_on
from tablejudge.geometry.core.rims import Arc, Curve
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.paths.graph import Paths
from tablejudge.geometry.paths.kernel.fans import Fan, cost_by, leg_after, leg_to, turn_to


class End(NamedTuple):
    """Where a run may end, and the obstacles that it may cross to end there."""

    curve: Curve
    excused: tuple[int, ...]


class Run(NamedTuple):
    """A path that leaves `fan` for the first of `points`, and goes on to any second."""

    length: float
    fan: int
    points: tuple[Point, ...]


def straight_run(paths: Paths, ends: Sequence[End], cap: float) -> Run | None:
    """The shortest path within `cap` that has no bend where its run begins."""
    options = [
        (length, number, (leg.x, leg.y), point, end.excused)
        for number, fan in enumerate(paths.fans)
        for end in ends
        for leg, point in _legs_to(fan, end.curve)
        if (length := cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))) < cap
    ]
    for length, number, start, point, excused in sorted(options):
        if paths.graph.obstacle_on(start, point, excused) is None:
            return Run(length, number, (point,))
    return None


def _legs_to(fan: Fan, curve: Curve) -> Iterator[tuple[Line, Point]]:
    """The fan's leg to a single point, or those that meet a stretch square on."""
    if isinstance(curve, Arc):
        directions = grazing(fan, curve.centre, 0.0)
    elif curve.start == curve.end:
        yield leg_to(fan, *curve.start, 0.0), curve.start
        return
    else:
        dx, dy = curve.line[2:4]
        directions = [(dy, -dx), (-dy, dx)]
    for direction in directions:
        if (turn := turn_to(fan, *direction)) < math.inf:
            leg = leg_after(fan, turn, 0.0)
            for far in curve.hits(leg):
                if far >= 0.0:
                    yield leg._replace(length=far), point_on(leg, far)


def grazing(fan: Fan, centre: Point, left: float) -> list[Point]:
    """The directions of the fan's lines that graze a circle, ahead of the fan or behind it."""
    own = fan.x, fan.y, fan.hand * fan.radius
    legs = common_tangent(*own, *centre, left), common_tangent(*centre, left, *own)
    return [(leg.dx, leg.dy) for leg in legs if leg.length < math.inf]
