"""Whether a model could get somewhere, if some zones and friends were out of its way.

Those zones and friends are its *blockers*, known by their models' ids. Taking one away never
hurts, so each answer settles many others, and few of the questions asked need a search.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.impact import impact_on_leg
from tablejudge.geometry.core.rims import Curve, Rims, Segment, cut_at
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Point,
    Shape,
    bounds_of,
    boxes_meet,
    disc,
    joined,
    middle_of,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Start, TangentGraph, aim_at
from tablejudge.geometry.paths.kernel.search import ARRIVED
from tablejudge.geometry.paths.runs import End, straight_run
from tablejudge.movement.screening.needed import needed_of
from tablejudge.rulings.budget import Budget

Blockers = frozenset[str]
#: Millimetres by which a path that is tried against the obstacles may be longer than its curve.
_ROUGHLY = 0.02
#: In whole searches for a path: cutting up a rim, and a search here with each of its obstacles.
PRICE_OF_A_RIM, _PRICE_OF_A_SEARCH, _PRICE_OF_AN_OBSTACLE = 0.3, 0.2, 0.1


class RelaxedObstacle(NamedTuple):
    shape: Shape
    box: Bounds
    #: The blocker that it belongs to; None if nothing can take it away.
    blocker: str | None = None
    is_zone: bool = False
    #: It may be crossed, but not stopped on.
    passable: bool = False


class _Outcome(NamedTuple):
    path: list[Point] | None
    #: Without a path: obstacles that are enough to shut the way.
    obstacles: list[RelaxedObstacle]


class PathQuery:
    """From `start`, within `cap`, to any point that lies in all of `places`."""

    def __init__(
        self,
        start: Point,
        places: tuple[Shape, ...],
        cap: float,
        obstacles: Sequence[RelaxedObstacle],
        budget: Budget,
    ) -> None:
        self.start, self.places, self._cap, self._budget = start, places, cap + TOLERANCE, budget
        here, there = (*start, *start), places[0].bounds
        self._obstacles = [
            each
            for each in obstacles
            if _between(each.box, here) + _between(each.box, there) <= self._cap
        ]
        self.blockers = _blockers_of(self._obstacles)
        #: Sets of blockers of which at least one must go, each with none to spare.
        self.barriers: list[Blockers] = []
        self._open_without: list[Blockers] = []
        self._shut_by: dict[Blockers, list[RelaxedObstacle]] = {}

    def is_open(self, gone: Blockers, likely: Sequence[RelaxedObstacle] = ()) -> bool:
        if any(enough <= gone for enough in self._open_without):
            return True
        if any(map(gone.isdisjoint, self._shut_by)):
            return False
        left = [each for each in self._obstacles if each.blocker not in gone]
        path, obstacles = self._search(
            self.places, left, [o for o in likely if o.blocker not in gone]
        )
        if path is None:
            self._shut_by[_blockers_of(obstacles)] = obstacles
            return False
        removed = [each for each in self._obstacles if each.blocker in gone]
        stopped_on = [o for o in removed if o.passable and not _is_end(path[-1], (), [o.shape])]
        self._open_without.append(_blockers_of([*_met_by(path, removed), *stopped_on]))
        return True

    def barrier(self, gone: Blockers) -> Blockers:
        """What shuts a query that is not open. Empty if nothing could open it."""
        if known := [barrier for barrier in self.barriers if barrier.isdisjoint(gone)]:
            return min(known, key=len)
        obstacles = self._shut_by[min(filter(gone.isdisjoint, self._shut_by), key=len)]
        # Zones come first: a friend in a barrier gives a search many more charges to try.
        names = [o.blocker for o in sorted(obstacles, key=lambda o: not o.is_zone) if o.blocker]
        barrier = needed_of(
            list(dict.fromkeys(names)),
            lambda kept: not self.is_open(self.blockers - kept, obstacles),
        )
        self.barriers.append(barrier)
        return barrier

    def can_end_in(self, place: Shape, gone: Blockers) -> bool:
        left = [each for each in self._obstacles if each.blocker not in gone]
        return self._search((place, *self.places), left, []).path is not None

    def is_open_past(self, shape: Shape, gone: Blockers) -> bool:
        """Whether it would be open with one more obstacle."""
        extra = RelaxedObstacle(shape, shape.bounds)
        left = [extra, *(each for each in self._obstacles if each.blocker not in gone)]
        return self._search(self.places, left, [extra]).path is not None

    def _search(
        self,
        places: tuple[Shape, ...],
        obstacles: list[RelaxedObstacle],
        likely: list[RelaxedObstacle],
    ) -> _Outcome:
        """Heed an obstacle only once the shortest path runs into it: most never matter."""
        boxes = [widened(place.bounds, TOLERANCE) for place in places]
        at_end = [each for each in obstacles if all(boxes_meet(each.box, box) for box in boxes)]
        no_stopping = tuple(each.shape for each in at_end if each.passable)
        if _is_end(self.start, places, no_stopping):
            return _Outcome([self.start], [])
        self._budget.spend(PRICE_OF_A_RIM)
        ends = free_rim(places, tuple(o.shape for o in at_end if not o.passable), no_stopping)
        heeded = [each for each in likely if not each.passable]
        while ends and (path := self._shortest([each.shape for each in heeded], ends)):
            met = _met_by(path, [each for each in obstacles if each not in heeded])
            if not met:
                return _Outcome(path, [])
            heeded += [each for each in met if each.is_zone][:1] or met
        return _Outcome(None, heeded + at_end if ends else at_end)

    def _shortest(self, shapes: list[Shape], ends: Sequence[Curve]) -> list[Point] | None:
        self._budget.spend(_PRICE_OF_A_SEARCH + len(shapes) * _PRICE_OF_AN_OBSTACLE)
        box = joined(end.bounds for end in ends)
        middle, within = middle_of(box), math.dist(box[:2], box[2:]) / 2
        graph = TangentGraph(shapes, joined([box, (*self.start, *self.start)]))
        aim = aim_at(middle, self._cap, within, stop=not within)
        paths = graph.search([Start(self.start)], aim)
        if not within:
            arrived = paths.ending == ARRIVED
            return paths.waypoints(paths.arrival()[0], middle, _ROUGHLY) if arrived else None
        run = straight_run(paths, [End(curve, ()) for curve in ends], self._cap)
        return run and paths.waypoints(run.fan, run.points[0], _ROUGHLY)


def _blockers_of(obstacles: Sequence[RelaxedObstacle]) -> Blockers:
    return frozenset(each.blocker for each in obstacles if each.blocker)


def _met_by(path: list[Point], obstacles: list[RelaxedObstacle]) -> list[RelaxedObstacle]:
    """The obstacles that a path cuts, in the order in which it does."""
    met: list[RelaxedObstacle] = []
    box = bounds_of(path)
    near = [each for each in obstacles if not each.passable and boxes_meet(each.box, box)]
    for start, end in pairwise(path):
        box = bounds_of([start, end])
        close = (o for o in near if start != end and boxes_meet(o.box, box) and o not in met)
        cuts = ((impact_on_leg(disc(ORIGIN), start, end, each.shape), each) for each in close)
        in_order = sorted(((far, o) for far, o in cuts if far is not None), key=lambda cut: cut[0])
        met += [each for _, each in in_order]
    return met


def _between(a: Bounds, b: Bounds) -> float:
    """The distance between two boxes."""
    return math.hypot(max(a[0] - b[2], b[0] - a[2], 0.0), max(a[1] - b[3], b[1] - a[3], 0.0))


def _is_end(point: Point, places: Sequence[Shape], obstacles: Sequence[Shape]) -> bool:
    here, box = disc(point), (*point, *point)
    near = (shape for shape in obstacles if boxes_meet(shape.bounds, box))
    return all(signed_distance(here, shape) >= -TOLERANCE for shape in near) and all(
        signed_distance(here, place) <= TOLERANCE for place in places
    )


@lru_cache(maxsize=4096)
def free_rim(
    places: tuple[Shape, ...], shapes: tuple[Shape, ...], no_stopping: tuple[Shape, ...] = ()
) -> tuple[Curve, ...]:
    """Where a path that keeps out of `shapes` can first be in all `places`, and free to stop."""
    blocked = shapes + no_stopping
    if not places[0].area:
        point = places[0].corners[0]
        return (Segment(point, point),) if _is_end(point, places, blocked) else ()
    cutters, parts = Rims((*places, *no_stopping, *shapes)), []
    for curve in Rims((*places, *no_stopping)).curves:
        cuts = cutters.crossings(curve)
        parts += [*cut_at(curve, cuts), *(Segment(at, at) for at in (curve.at(0.0), *cuts))]
    return tuple(part for part in dict.fromkeys(parts) if _is_end(part.at(0.5), places, blocked))
