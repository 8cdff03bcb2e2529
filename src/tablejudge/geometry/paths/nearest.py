"""What paths of limited length get to: the whole region, or the place nearest to a goal.

It lies on a rim, or else at the full length on a path whose last leg heads straight for the goal.
Rims are cut where they cross, so that each piece is free all along or nowhere.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from tablejudge.geometry.core.convex import sides_of
from tablejudge.geometry.core.distance import distance, nearest_on_segment
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.rims import (
    Arc,
    Curve,
    Segment,
    crossings,
    cut_at,
    distance_to,
    rim_of,
)
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    boxes_meet,
    disc,
    upright,
    widened,
)
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE
from tablejudge.geometry.paths.arcs import cost_by, leg_to, turn_to
from tablejudge.geometry.paths.barriers import Barriers
from tablejudge.geometry.paths.graph import Paths
from tablejudge.geometry.paths.runs import Run
from tablejudge.geometry.regions import Region, inner_points, region_of, union

#: Paths must be known this many millimetres past their limit, to tell how far off a place is.
LOOK_AHEAD = 16.0
#: A step along a rim is at least this many millimetres, so a place may be missed by as much.
_LEAST_STEP = 0.002
#: A leg to a point this many millimetres beyond a side meets the side squarely.
_FAR = 1e7


class Nearest(NamedTuple):
    """A search among `paths` from `origin` of at most `cap`, for an end that is `allowed`."""

    paths: Paths
    origin: Point
    cap: float
    goal: Shape
    #: The rims of these shapes bound where a path may end, within `cap` of the origin.
    shapes: Sequence[Shape]
    allowed: Callable[[Point], bool]

    def runs(self, within: float = math.inf) -> Iterator[Run]:
        """Yield paths that end `within` so far of the goal: the nearest, then some less near."""
        queue: list[tuple[float, int, Shape | Curve]] = []
        order, rims = count(), cache(rim_of)
        grid = Grid([shape.bounds for shape in self.shapes])

        def add(each: Shape | Curve) -> None:
            near = each if isinstance(each, Shape) else disc(nearest_on(each, self.goal))
            if (apart := distance(near, self.goal)) < within:
                heappush(queue, (apart, next(order), each))

        def pieces_of(shape: Shape) -> Iterator[Curve]:
            for curve in (part for whole in rims(shape) for part in self._in_range(whole)):
                box = widened(curve.bounds, TOLERANCE)
                near = (self.shapes[number] for number in grid.meeting(box))
                others = (other for each in near if each != shape for other in rims(each))
                met = (other for other in others if other.length and boxes_meet(other.bounds, box))
                cuts = [point for other in met for point in crossings(curve, other)]
                yield from (part for part in cut_at(curve, cuts) if self.allowed(part.at(0.5)))

        for shape in self.shapes:
            add(shape)
        for point in self._in_the_open():
            add(Segment(point, point))
        while queue:
            *_, each = heappop(queue)
            if isinstance(each, Shape):
                rest = list(pieces_of(each))
            elif each.length or self.allowed(each.at(0.0)):
                end = nearest_on(each, self.goal)
                fan, length = self.paths.to(end, self.cap + LOOK_AHEAD) or (-1, math.inf)
                if fan >= 0 and length <= self.cap + TOLERANCE:
                    yield Run(length, fan, (end,))
                    continue
                # A path can follow a free rim, so no place on it within the excess is in reach.
                excess = math.inf if self.cap == math.inf else min(length - self.cap, LOOK_AHEAD)
                rest = _without(each, end, max(excess, _LEAST_STEP))
            else:
                continue
            for piece in rest:
                add(piece)

    def _in_range(self, curve: Curve) -> list[Curve]:
        """Find the parts of a curve that are within `cap` of the origin, as the crow flies."""
        if not curve.length or distance_to(curve, self.origin) > self.cap + TOLERANCE:
            return []
        if self.cap == math.inf:
            return [curve]
        parts = cut_at(curve, crossings(curve, Arc(self.origin, self.cap, 0.0, math.tau)))
        return [p for p in parts if math.dist(p.at(0.5), self.origin) <= self.cap + TOLERANCE]

    def _in_the_open(self) -> Iterator[Point]:
        """List the starts, the goal, and where each fan's leg to the goal runs out of length."""
        yield from ((fan.x, fan.y) for fan in self.paths.fans if fan.parent < 0)
        aims = list(self.goal.corners)
        if self.cap == math.inf:
            yield from aims
            return
        if len(aims) > 1:
            aims += [(s.x - s.dy * _FAR, s.y + s.dx * _FAR) for s in sides_of(self.goal)]
        for fan in self.paths.fans:
            for x, y in aims if fan.cost <= self.cap else ():
                if (leg := leg_to(fan, x, y, 0.0)).length == math.inf:
                    continue
                wrapped = cost_by(fan, leg._replace(length=0.0), turn_to(fan, leg.dx, leg.dy))
                if (far := min(self.cap - wrapped, leg.length)) >= 0.0:
                    yield leg.x + leg.dx * far, leg.y + leg.dy * far


def nearest_on(curve: Curve, goal: Shape) -> Point:
    """Find the point of a curve that is nearest to a shape which it does not enter."""
    if len(goal.corners) == 1:
        return curve.nearest(goal.corners[0])
    points = [curve.at(0.0), curve.at(1.0), *map(curve.nearest, goal.corners)]
    if isinstance(curve, Arc):
        points += [curve.nearest(nearest_on_segment(curve.centre, *edge)) for edge in goal.edges]
    return min(points, key=lambda point: distance(disc(point), goal))


def _without(curve: Curve, point: Point, length: float) -> list[Curve]:
    """Find what is left of a curve beyond `length` either way from one of its points."""
    if curve.length <= ROUNDING:
        return []
    share, gap = curve.share_of(point) or 0.0, length / curve.length
    spans = (0.0, share - gap), (share + gap, 1.0)
    return [curve.part(low, high) for low, high in spans if low < high]


#: Cracks and spikes of this many millimetres come from rounding. Every obstacle is wider.
_HAIRLINE = 1e-4


def covering(shapes: Iterable[Shape], error: float) -> Region:
    """Find a region that holds all of the shapes, and little more."""
    return union(region_of(shape, error, outside=True) for shape in shapes)


def within_length(paths: Paths, cap: float, error: float) -> Region:
    """Find all that the paths come to in a length of `cap`."""
    rings = (Outline((tuple(ring),), filled=True) for ring in paths.flooded(cap, error))
    region = union(region_of(ring).repaired() for ring in rings)
    if not region:
        return region
    near = (paths.graph.shapes[number] for number in paths.graph.shapes_near(region.bounds))
    # A zone has the corners of the base within it.
    widest = {shape.corners: shape for shape in sorted(near, key=lambda shape: shape.radius)}
    drawn = (region_of(shape, error) for shape in widest.values())
    region -= union(filter(region.meets, drawn))
    # Close the cracks between patches, and drop the spikes where a ray only grazed through.
    for by in (_HAIRLINE, -2 * _HAIRLINE, _HAIRLINE):
        region = region.grown(by, mitred=True)
    parts = region.simplified(_HAIRLINE).parts
    starts = [(fan.x, fan.y) for fan in paths.fans if fan.parent < 0]
    return union(
        part
        for part, (at, _) in zip(parts, inner_points(parts), strict=True)
        if any(part.distance(start) <= error for start in starts) or paths.to(at, cap + error)
    )


def joined_to(starts: Sequence[Point], barriers: Barriers, room: Bounds, error: float) -> Region:
    """Find all of `room` that some path from a start comes to, however long."""
    free = (region_of(upright(room)) - covering(barriers.graph.shapes, error)).filled.parts
    inside = zip(free, inner_points(free), strict=True)
    return union(part for part, (at, _) in inside if not barriers.part_all(starts, [at]))
