"""Which facings, and which places to turn at, are worth a search for a rectangular base."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.distance import gap, nearest_points
from tablejudge.geometry.paths.kernel.search import Aim
from tablejudge.geometry.paths.rims import Side, crossings, rim_of
from tablejudge.geometry.shapes import Point, bearing, bounds_of, disc, heading
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.ground import Ground, Traveller
from tablejudge.table.pieces import Model

#: Degrees between the facings that are always tried.
FACING_STEP = 10.0
_MOST_EXTRA_FACINGS = 12
_MOST_OBSTACLES = 100
_MOST_NOTCHES = 24
_MOST_ALONG_GUIDE = 16
_ORIGIN = (0.0, 0.0)


class Choices(NamedTuple):
    places: list[Point]
    #: Degrees clockwise from the mover's facing, rising from 0 to under `period`.
    offsets: list[float]
    #: The turn after which the base looks the same.
    period: float


def core_of(traveller: Traveller) -> Traveller:
    """With the circle inside its base, which goes wherever the base can at any facing."""
    base = traveller.mover.base
    return traveller._replace(footprint=disc(_ORIGIN, min(base.length, base.width) / 2))


def swing_of(traveller: Traveller) -> Traveller:
    """With the circle round its base: where that fits, the base can turn freely."""
    base = traveller.mover.base
    return traveller._replace(footprint=disc(_ORIGIN, math.hypot(base.length, base.width) / 2))


def choices_for(
    traveller: Traveller, aim: Aim, guide: Sequence[Point] = (), facings: Iterable[float] = ()
) -> Choices:
    """For a way that `aim` describes. It is likely to follow `guide`, or to need `facings`."""
    mover = traveller.mover
    swing = swing_of(traveller).ground(aim.cap)
    radius = swing.traveller.footprint.radius

    def detour(point: Point) -> float:
        to_go = max(math.dist(point, (aim.x, aim.y)) - aim.within, 0.0)
        return math.dist(mover.at, point) + to_go

    by_way_of = {
        number: sum(gap(disc(at, 0.0), swing.space.shapes[number]) for at in (mover.at, aim[:2]))
        for number in swing.space.shapes_near(bounds_of([mover.at], min(aim.cap, 1e7)))
    }
    nearest = sorted(by_way_of, key=by_way_of.__getitem__)[:_MOST_OBSTACLES]
    near = sorted(number for number in nearest if by_way_of[number] <= aim.cap + aim.within)
    notches = sorted(_notches(swing, near), key=lambda notch: detour(notch[0]))
    notches = [notch for notch in notches if detour(notch[0]) <= aim.cap + 2 * radius]
    places = [place for place, _ in notches[:_MOST_NOTCHES]]
    places += _along(guide, radius / 2)
    for centre in [mover.at, *guide[-1:]]:
        if swing.space.obstacle_on(centre, centre) is not None:
            places += _round(centre, mover.facing, radius)

    legs = sorted(pairwise(guide), key=lambda leg: -math.dist(*leg))[:3]
    ways = [way for _, way in notches if way is not None] + [bearing(*leg) for leg in legs]
    ways += _side_bearings(swing, near, radius)
    lengthwise = 0.0 if mover.base.length >= mover.base.width else 90.0
    period = 90.0 if mover.base.length == mover.base.width else 180.0
    extra = [*facings, *(way + lengthwise for way in ways)]
    return Choices(list(dict.fromkeys(places)), _offsets(mover, extra, period), period)


def _notches(swing: Ground, near: list[int]) -> Iterator[tuple[Point, float | None]]:
    """The last places to turn freely before each tight spot, and its bearing if the base fits."""
    shapes, base = swing.space.shapes, swing.traveller.mover.base
    squeeze = 2 * swing.traveller.footprint.radius - min(base.length, base.width)
    rims = {number: rim_of(shapes[number]) for number in near}
    for number in near:
        for other in swing.space.shapes_near(shapes[number].bounds):
            if other <= number or other not in rims:
                continue
            if (apart := gap(shapes[number], shapes[other])) > 0.0:
                continue
            across = nearest_points(shapes[number], shapes[other])
            way = bearing(*across) + 90.0 if apart >= -squeeze - TOLERANCE else None
            for point in (p for a in rims[number] for b in rims[other] for p in crossings(a, b)):
                if swing.space.obstacle_on(point, point) is None:
                    yield point, way


def _side_bearings(swing: Ground, near: list[int], least: float) -> list[float]:
    """Those of the long straight sides about, which the base gets closest to by lying along."""
    edges = (edge for number in near for edge in swing.space.shapes[number].edges)
    long = [edge for edge in edges if math.dist(*edge) >= least]
    return [bearing(*edge) for edge in sorted(long, key=lambda edge: -math.dist(*edge))]


def _along(guide: Sequence[Point], spacing: float) -> Iterator[Point]:
    legs = [Side(*leg) for leg in pairwise(guide)]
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


def _offsets(mover: Model, facings: Iterable[float], period: float) -> list[float]:
    offsets = [step * FACING_STEP for step in range(round(period / FACING_STEP))]
    most = len(offsets) + _MOST_EXTRA_FACINGS
    for facing in facings:
        offset = (facing - mover.facing) % period
        if len(offsets) < most and all(abs(offset - other) > 1e-7 for other in [*offsets, period]):
            offsets.append(offset)
    return sorted(offsets)
