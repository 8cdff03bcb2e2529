"""The shortest path whose last leg, its run, may cross some obstacles if it goes straight.

Most runs carry straight on from a fan, to the nearest point of a stretch or to one of its ends.
The others are in `bends`.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablejudge.geometry.paths.kernel.clearance import Leg
from tablejudge.geometry.paths.kernel.fans import Fan, cost_by, leg_after, leg_to, tangent, turn_to
from tablejudge.geometry.paths.rims import Bend, Stretch
from tablejudge.geometry.paths.space import Paths
from tablejudge.geometry.shapes import Point


class End(NamedTuple):
    """Where a run may end, and the obstacles that it may cross to end there."""

    stretch: Stretch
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
        for leg, point in _legs_to(fan, end.stretch)
        if (length := cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))) < cap
    ]
    for length, number, start, point, excused in sorted(options):
        if paths.space.obstacle_on(start, point, excused) is None:
            return Run(length, number, (point,))
    return None


def _legs_to(fan: Fan, stretch: Stretch) -> Iterator[tuple[Leg, Point]]:
    """The fan's leg to a single point, or those that meet a stretch square on."""
    if isinstance(stretch, Bend):
        directions = grazing(fan, stretch.centre, 0.0)
    elif stretch.start == stretch.end:
        yield leg_to(fan, *stretch.start, 0.0), stretch.start
        return
    else:
        dx, dy = stretch.direction
        directions = [(dy, -dx), (-dy, dx)]
    for direction in directions:
        if (turn := turn_to(fan, *direction)) < math.inf:
            leg = leg_after(fan, turn, 0.0)
            for far in stretch.hits((leg.x, leg.y), direction):
                if far >= 0.0:
                    yield leg._replace(length=far), point_on(leg, far)


def grazing(fan: Fan, centre: Point, left: float) -> list[Point]:
    """The directions of the fan's lines that graze a circle, ahead of the fan or behind it."""
    own = fan.x, fan.y, fan.hand * fan.radius
    legs = tangent(*own, *centre, left), tangent(*centre, left, *own)
    return [(leg.dx, leg.dy) for leg in legs if leg.length < math.inf]


def point_on(leg: Leg, far: float) -> Point:
    return leg.x + leg.dx * far, leg.y + leg.dy * far
