"""Which facings, and which places to turn at, are worth a search for a rectangular base."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from tablejudge.geometry.core.distance import nearest_points, signed_distance
from tablejudge.geometry.core.rims import Segment, crossings
from tablejudge.geometry.core.shapes import (
    Point,
    bearing,
    bounds_of,
    boxes_meet,
    disc,
    heading,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.kernel.search import Aim
from tablejudge.movement.judging.path import LEAST_TURN
from tablejudge.movement.routing.cspace import Body, ConfigurationSpace
from tablejudge.table.pieces import Base, Model

#: Degrees between the facings that are always tried.
FACING_STEP = 10.0
_MOST_EXTRA_FACINGS = 12
_MOST_OBSTACLES = 100
_MOST_NOTCHES = 24
_MOST_ALONG_GUIDE = 16


class Choices(NamedTuple):
    places: list[Point]
    #: Degrees clockwise from the mover's facing, rising from 0 to under its base's period.
    offsets: list[float]


def to_go(aim: Aim, point: Point) -> float:
    return max(math.dist(point, (aim.x, aim.y)) - aim.within, 0.0)


def lying_along(base: Base, way: float) -> float:
    """The facing that puts a base's longer side on a bearing."""
    return way + (0.0 if base.length >= base.width else 90.0)


def corner_first(base: Base, way: float) -> tuple[float, float]:
    """The facings that point a corner along a bearing, which is how a base reaches furthest."""
    aside = math.degrees(math.atan2(base.width, base.length))
    return way - aside, way + aside


def choices_for(
    body: Body, aim: Aim, guide: Sequence[Point] = (), facings: Iterable[float] = ()
) -> Choices:
    """For a route that `aim` describes. It is likely to follow `guide`, or to need `facings`."""
    mover = body.mover
    swing = body.circumscribed.cspace(aim.cap)
    radius = swing.body.footprint.radius

    def detour(point: Point) -> float:
        return math.dist(mover.at, point) + to_go(aim, point)

    by_way_of = {
        number: sum(
            signed_distance(disc(at), swing.graph.shapes[number]) for at in (mover.at, aim[:2])
        )
        for number in swing.graph.shapes_near(bounds_of([mover.at], aim.cap))
    }
    nearest = sorted(by_way_of, key=by_way_of.__getitem__)[:_MOST_OBSTACLES]
    near = sorted(number for number in nearest if by_way_of[number] <= aim.cap + aim.within)
    notches = sorted(_notches(swing, near), key=lambda notch: detour(notch[0]))
    notches = [notch for notch in notches if detour(notch[0]) <= aim.cap + 2 * radius]
    places = [place for place, _ in notches[:_MOST_NOTCHES]]
    places += _along(guide, radius / 2)
    for centre in [mover.at, *guide[-1:]]:
        if not swing.graph.is_free(centre):
            places += _round(centre, mover.facing, radius)

    legs = sorted(pairwise(guide), key=lambda leg: -math.dist(*leg))[:3]
    ways = [way for _, way in notches if way is not None] + [bearing(*leg) for leg in legs]
    ways += _side_bearings(swing, near, radius)
    extra = [*facings, *(lying_along(mover.base, way) for way in ways)]
    return Choices(list(dict.fromkeys(places)), _offsets(mover, extra))


def _notches(swing: ConfigurationSpace, near: list[int]) -> Iterator[tuple[Point, float | None]]:
    """The last places to turn freely before each tight spot, and its bearing if the base fits."""
    shapes, base = swing.graph.shapes, swing.body.mover.base
    squeeze = 2 * swing.body.footprint.radius - base.narrowest
    rims = {number: swing.graph.rim(number) for number in near}
    for number in near:
        for other in swing.graph.shapes_near(shapes[number].bounds):
            if other <= number or other not in rims:
                continue
            if (apart := signed_distance(shapes[number], shapes[other])) > 0.0:
                continue
            across = nearest_points(shapes[number], shapes[other])
            way = bearing(*across) + 90.0 if apart >= -squeeze - TOLERANCE else None
            pairs = product(rims[number], rims[other])
            close = ((a, b) for (a, box), (b, its) in pairs if boxes_meet(box, its))
            for point in (point for pair in close for point in crossings(*pair)):
                if swing.graph.is_free(point):
                    yield point, way


def _side_bearings(swing: ConfigurationSpace, near: list[int], least: float) -> list[float]:
    """Those of the long straight sides about, which the base gets closest to by lying along."""
    edges = (edge for number in near for edge in swing.graph.shapes[number].edges)
    long = [edge for edge in edges if math.dist(*edge) >= least]
    return [bearing(*edge) for edge in sorted(long, key=lambda edge: -math.dist(*edge))]


def _along(guide: Sequence[Point], spacing: float) -> Iterator[Point]:
    legs = [Segment(*leg) for leg in pairwise(guide)]
    spacing = max(spacing, sum(leg.length for leg in legs) / _MOST_ALONG_GUIDE)
    due = spacing
    for leg in legs:
        while due < leg.length:
            yield leg.at(due / leg.length)
            due += spacing
        due -= leg.length


def _round(centre: Point, facing: float, radius: float) -> Iterator[Point]:
    """Places to step to from a spot that is too tight to turn in."""
    for eighth in range(8):
        dx, dy = heading(facing + 45.0 * eighth)
        for far in (radius / 4, radius):
            yield centre[0] + dx * far, centre[1] + dy * far


def _offsets(mover: Model, facings: Iterable[float]) -> list[float]:
    period = mover.base.period
    offsets = [step * FACING_STEP for step in range(round(period / FACING_STEP))]
    most = len(offsets) + _MOST_EXTRA_FACINGS
    for facing in facings:
        offset = (facing - mover.facing) % period
        if len(offsets) < most and all(
            abs(offset - other) > LEAST_TURN for other in [*offsets, period]
        ):
            offsets.append(offset)
    return sorted(offsets)
