"""Whether a model could get somewhere, if some zones and friends were out of its way.

Those zones and friends are its *blockers*, known by their models' ids. Taking one away never
hurts, so each answer settles many others, and few of the questions asked need a search.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from tablejudge.geometry.distance import gap, nearest_points
from tablejudge.geometry.paths.rims import Side, Stretch, crossings, cut_at, rim_of
from tablejudge.geometry.paths.runs import End, straight_run
from tablejudge.geometry.paths.kernel.search import ARRIVED
from tablejudge.geometry.paths.space import Space, Start, aim_at
from tablejudge.geometry.shapes import Point, Shape, bounds_of, disc, widened
from tablejudge.geometry.sweep import along, boxes_meet
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.budget import Budget
from tablejudge.movement.ground import Obstacle
from tablejudge.movement.needed import needed_of

Blockers = frozenset[str]
#: Millimetres by which the polyline that shows which blockers a path meets may stray from it.
_ROUGHLY = 0.1


class Errand:
    """From `start`, within `cap`, to any point that lies in all of `places`."""

    def __init__(
        self,
        start: Point,
        places: tuple[Shape, ...],
        cap: float,
        obstacles: Sequence[Obstacle],
        removable: Collection[Obstacle],
        budget: Budget,
    ) -> None:
        self.start, self.places, self._cap, self._budget = start, places, cap + TOLERANCE, budget
        near = [each for each in obstacles if self._is_in_reach(each.shape)]
        #: Each with the blocker that it belongs to, if any.
        self._obstacles = [(each, each.id if each in removable else None) for each in near]
        self.blockers: Blockers = frozenset(name for _, name in self._obstacles if name)
        #: Sets of blockers of which at least one must go, each with none to spare.
        self.barriers: list[Blockers] = []
        self._enough: list[Blockers] = []
        self._too_few: list[Blockers] = []

    def _is_in_reach(self, shape: Shape) -> bool:
        box = shape.bounds
        there = max(_between(box, place.bounds) for place in self.places)
        return _between(box, (*self.start, *self.start)) + there <= self._cap

    def is_open(self, gone: Blockers) -> bool:
        gone &= self.blockers
        if any(enough <= gone for enough in self._enough):
            return True
        if any(gone <= too_few for too_few in self._too_few):
            return False
        path = self.path(gone)
        if path is None:
            self._too_few.append(gone)
        else:
            self._enough.append(gone & self._met_by(path))
        return path is not None

    def barrier(self, gone: Blockers) -> Blockers:
        """What shuts an errand that is not open. Empty if nothing could open it."""
        known = [barrier for barrier in self.barriers if barrier.isdisjoint(gone)]
        if known:
            return min(known, key=len)
        # Zones come first: a friend in a barrier gives a search many more charges to try.
        owners = {
            name: (each.zone is None, round(gap(disc(self.start, 0.0), each.shape), 6), name)
            for each, name in self._obstacles
            if name and name not in gone
        }
        names = sorted(owners, key=owners.__getitem__)
        self.barriers.append(needed_of(names, lambda kept: not self.is_open(self.blockers - kept)))
        return self.barriers[-1]

    def path(
        self, gone: Blockers, within: Shape | None = None, past: Shape | None = None
    ) -> list[Point] | None:
        """Some path; if asked, one that ends `within` one more place, or gets `past` a shape."""
        left = [each for each, name in self._obstacles if name not in gone]
        shapes = [each.shape for each in left if not each.passable] + ([past] if past else [])
        no_stopping = tuple(each.shape for each in left if each.passable)
        places = (within, *self.places) if within else self.places
        if _is_end(self.start, places, no_stopping):
            return [self.start]
        if len(places[0].corners) == 1 and not places[0].radius:
            goal = places[0].corners[0]
            return self._to_point(goal, shapes) if _is_end(goal, (), no_stopping) else None
        return self._to_places(places, shapes, no_stopping)

    def _space(self, shapes: list[Shape]) -> Space:
        return Space(shapes, widened(bounds_of([self.start, *self.places[0].corners]), 100.0))

    def _to_point(self, goal: Point, shapes: list[Shape]) -> list[Point] | None:
        self._budget.spend(obstacles=len(shapes))
        space = self._space(shapes)
        if space.obstacle_on(goal, goal) is not None:
            return None
        paths = space.search([Start(self.start)], aim_at(goal, self._cap, stop=True))
        if paths.ending != ARRIVED:
            return None
        return paths.waypoints(paths.arrival()[0], goal, _ROUGHLY)

    def _to_places(
        self, places: tuple[Shape, ...], shapes: list[Shape], no_stopping: tuple[Shape, ...]
    ) -> list[Point] | None:
        self._budget.spend(0.2)
        stretches = free_rim(places, shapes, no_stopping)
        if not stretches:
            return None
        self._budget.spend(obstacles=len(shapes))
        space = self._space(shapes)
        centre = disc(self.start, 0.0)
        apart = gap(centre, places[0])
        if 0.0 < apart <= self._cap:
            nearest = along(*nearest_points(centre, places[0]), apart)
            clear = space.obstacle_on(self.start, nearest) is None
            if clear and _is_end(nearest, places, no_stopping):
                return [self.start, nearest]
        left, bottom, right, top = places[0].bounds
        middle, across = (
            ((left + right) / 2, (bottom + top) / 2),
            math.hypot(right - left, top - bottom),
        )
        paths = space.search([Start(self.start)], aim_at(middle, self._cap, across / 2))
        run = straight_run(paths, [End(stretch, ()) for stretch in stretches], self._cap)
        return run and paths.waypoints(run.fan, run.points[0], _ROUGHLY)

    @cached_property
    def _blocking(self) -> tuple[Space, list[str]]:
        solid = [(each.shape, name) for each, name in self._obstacles if name and not each.passable]
        return self._space([shape for shape, _ in solid]), [name for _, name in solid]

    def _met_by(self, path: list[Point]) -> Blockers:
        space, names = self._blocking
        met: list[int] = []
        for start, end in pairwise(path):
            while (number := space.obstacle_on(start, end, met)) is not None:
                met.append(number)
        stopped_on = (
            name
            for each, name in self._obstacles
            if name and each.passable and not _is_end(path[-1], (), (each.shape,))
        )
        return frozenset([*(names[number] for number in met), *stopped_on])


def _between(a: Sequence[float], b: Sequence[float]) -> float:
    """The distance between two boxes."""
    return math.hypot(max(a[0] - b[2], b[0] - a[2], 0.0), max(a[1] - b[3], b[1] - a[3], 0.0))


def _is_end(point: Point, places: Sequence[Shape], obstacles: Sequence[Shape]) -> bool:
    here, box = disc(point, 0.0), (*point, *point)
    near = (shape for shape in obstacles if boxes_meet(shape.bounds, box))
    return all(gap(here, shape) >= -TOLERANCE for shape in near) and all(
        gap(here, place) <= TOLERANCE for place in places
    )


def free_rim(
    places: tuple[Shape, ...], shapes: Sequence[Shape], no_stopping: Sequence[Shape] = ()
) -> tuple[Stretch, ...]:
    """Where a path that keeps out of `shapes` can first be in all `places`, and free to stop."""

    def near(some: Sequence[Shape]) -> tuple[Shape, ...]:
        boxes = [place.bounds for place in places]
        return tuple(each for each in some if all(boxes_meet(each.bounds, box) for box in boxes))

    return _free_rim(places, near(shapes), near(no_stopping))


@lru_cache(maxsize=4096)
def _free_rim(
    places: tuple[Shape, ...], shapes: tuple[Shape, ...], no_stopping: tuple[Shape, ...]
) -> tuple[Stretch, ...]:
    """Friends with the same base share their places, so this is worth keeping."""
    rims = [(part, part.bounds) for shape in (*places, *no_stopping) for part in rim_of(shape)]
    cutters = rims + [(part, part.bounds) for shape in shapes for part in rim_of(shape)]

    def pieces() -> Iterator[Stretch]:
        for stretch, box in rims:
            box = widened(box, TOLERANCE)
            others = (part for part, other in cutters if part != stretch and boxes_meet(box, other))
            cuts = [point for other in others for point in crossings(stretch, other)]
            yield from cut_at(stretch, cuts)
            yield from (Side(point, point) for point in (stretch.at(0.0), *cuts))

    blocked = shapes + no_stopping
    return tuple(part for part in dict.fromkeys(pieces()) if _is_end(part.at(0.5), places, blocked))
