"""Branch and bound over runs, which settles most of them without the exact search.

A run begins at a free point on the rim of an excused obstacle, and ends in some place. Both are
covered by patches. A pair of patches is dropped if it is too far to go, or if some obstacle lies
deeper across the line between their middles than either patch reaches. Otherwise that line is
tried as a run, and the larger patch is halved.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from tablejudge.geometry.core.distance import depth_at
from tablejudge.geometry.core.rims import Curve, Segment, crossings, cut_at, rim_of, tight_bounds
from tablejudge.geometry.core.shapes import Point, boxes_meet
from tablejudge.geometry.paths.graph import Paths, Start, TangentGraph, aim_at
from tablejudge.geometry.paths.kernel.clearance import GRAZE
from tablejudge.geometry.paths.runs import Run

#: Millimetres. A patch reaches this much further, for a path that grazes where two rims meet.
_SPARE = 0.02
#: Millimetres. A shorter patch is not halved.
_FINEST = 1.0
#: Millimetres. Runs this close to the shortest, or to the cap, are left to the exact search.
CLOSE = 0.1
_MOST_PAIRS = 3000


class Patch(NamedTuple):
    """The points within `reach` of `at`, which hold a curve and all that is `width` from it."""

    curve: Curve
    width: float
    at: Point
    reach: float

    @property
    def halves(self) -> tuple["Patch", "Patch"]:
        curve, width, *_ = self
        return patch_on(curve.part(0.0, 0.5), width), patch_on(curve.part(0.5, 1.0), width)


def patch_on(curve: Curve, width: float = 0.0) -> Patch:
    return Patch(curve, width, curve.at(0.5), curve.length / 2 + width + _SPARE)


class Lane(NamedTuple):
    """The runs from one patch to another."""

    bend: Patch
    end: Patch


class Sifted(NamedTuple):
    #: The shortest legal run that was met, if it is clearly under the cap.
    run: Run | None
    #: Between them, they hold every run that is shorter or about as short.
    lanes: list[Lane]
    #: Those that `run` sets out by.
    paths: Paths | None = None


class Sieve:
    """For runs after any path of at most `cap` from a free `start`."""

    def __init__(self, graph: TangentGraph, start: Point, cap: float) -> None:
        self._graph, self._start, self._cap = graph, start, cap
        self.paths = graph.search([Start(start)], aim_at(start, cap, within=cap))
        self._bends = cache(self._find_bends)
        self._way_to = cache(lambda at: self.paths.to(at, cap) or (-1, cap))

    def sift(
        self,
        ends: Sequence[Patch],
        perhaps: Callable[[Patch], tuple[int, ...] | None],
        surely: Callable[[Point], tuple[int, ...] | None],
        *,
        any_one: bool = False,
    ) -> Sifted:
        """Each of `ends` lies inside an obstacle.

        `perhaps` gives all that an end in a patch might excuse, and `surely` what one point does.
        They give None if no run may end there.
        """
        queue: list[tuple[float, int, int, Lane]] = []
        best, limit, order, left = None, self._cap, count(), []

        def add(shape: int, bend: Patch, end: Patch) -> None:
            run = math.dist(bend.at, end.at) - bend.reach - end.reach
            if math.dist(self._start, bend.at) - bend.reach + run > limit:
                return
            if (least := self._way_to(bend.at)[1] - bend.reach + run) <= limit:
                heappush(queue, (least, next(order), shape, Lane(bend, end)))

        for end in ends:
            if math.dist(self._start, end.at) - end.reach <= limit:
                for shape in perhaps(end) or ():
                    for bend in self._bends(shape):
                        add(shape, bend, end)
        for _ in range(_MOST_PAIRS):
            if not queue or queue[0][0] > limit:
                break
            bend, end = (pair := heappop(queue))[3]
            shape, excused = pair[2], perhaps(end) or ()
            if shape not in excused:
                continue
            depth = max(bend.reach, end.reach)
            if self._graph.obstacle_on(end.at, bend.at, excused, depth) is not None:
                continue
            fan, length = self._way_to(bend.at)
            length += math.dist(bend.at, end.at)
            if length < limit - CLOSE and self._is_clear(bend.at, end.at, excused, surely):
                best, limit = Run(length, fan, (bend.at, end.at)), length + CLOSE
                if any_one:
                    break
            if max(bend.curve.length, end.curve.length) <= _FINEST:
                left.append(pair)
            elif bend.curve.length > end.curve.length:
                for half in bend.halves:
                    add(shape, half, end)
            else:
                for half in end.halves:
                    add(shape, bend, half)
        return Sifted(
            best, [lane for least, _, _, lane in left + queue if least <= limit], self.paths
        )

    def _is_clear(
        self,
        bend: Point,
        end: Point,
        perhaps: tuple[int, ...],
        surely: Callable[[Point], tuple[int, ...] | None],
    ) -> bool:
        if self._graph.obstacle_on(end, bend, perhaps) is not None:
            return False
        excused = surely(end)
        return excused is not None and self._graph.obstacle_on(bend, end, excused) is None

    def _find_bends(self, shape: int) -> list[Patch]:
        """The free stretches of a rim: along each, a path's length changes no faster than it."""
        curves = map(patch_on, rim_of(self._graph.shapes[shape]))
        near = (p for p in curves if math.dist(self._start, p.at) - p.reach <= self._cap)
        return [bare for patch in near for bare in _bare(self._graph, patch, shape)]


def _bare(graph: TangentGraph, whole: Patch, own: int) -> list[Patch]:
    """What other shapes leave of a curve, down to single points."""
    if graph.obstacle_on(whole.at, whole.at, depth=whole.reach) is not None:
        return []
    near = (n for n in graph.shapes_near(tight_bounds(whole.curve)) if n != own)
    left = [whole]
    # What covers a patch's middle goes first, since it leaves the least to try against the rest.
    first = graph.obstacle_on(whole.at, whole.at)
    for number in sorted(near, key=lambda n: (n != first, n)):
        left = [part for patch in left for part in _outside(graph, patch, number)]
    return left


def _outside(graph: TangentGraph, patch: Patch, number: int) -> Iterator[Patch]:
    shape, curve = graph.shapes[number], patch.curve
    depth = depth_at(patch.at, shape)
    if abs(depth) > patch.reach or not curve.length:
        yield from [patch] * (depth <= GRAZE)
        return
    box = tight_bounds(curve)
    near = (other for other, bounds in graph.rim(number) if boxes_meet(bounds, box))
    cuts = [point for other in near for point in crossings(curve, other)]
    parts = [p for p in map(patch_on, cut_at(curve, cuts)) if depth_at(p.at, shape) <= GRAZE]
    yield from parts
    for cut in dict.fromkeys((*cuts, curve.at(0.0), curve.at(1.0))):
        on_a_part = any(part.curve.share_of(cut) is not None for part in parts)
        if not on_a_part and depth_at(cut, shape) <= GRAZE:
            yield patch_on(Segment(cut, cut))
