"""Whether a rectangular base can get to a point by any mixture of sliding and turning."""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from tablejudge.geometry.core.shapes import Point, Shape, turn_between
from tablejudge.geometry.paths.graph import Start
from tablejudge.geometry.paths.slices import Cell, cells_reached, common_to, free_areas, swept_in
from tablejudge.geometry.regions import Region
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.routing.cspace import Body, ConfigurationSpace
from tablejudge.movement.routing.endings import ending_at
from tablejudge.movement.routing.slides import slide_to
from tablejudge.rulings.budget import Budget

#: Degrees in a slice of facings, from the first try to the last.
SLICE_WIDTHS = (10.0, 2.5, 0.5)
#: A try is not made if its slices would hold more obstacles than this between them.
MOST_OBSTACLES = 8_000
#: Millimetres. A point this near a drawn area is in it.
_ON_RIM = 1e-5


class Slices:
    """A mover's facings, cut into slices so many `degrees` wide, counted from its present one."""

    def __init__(self, body: Body, degrees: float, budget: Budget) -> None:
        self._body, self._degrees, self._budget = body, degrees, budget
        self._count = round(body.mover.base.period / degrees)
        self.affordable = self._count * len(body.cspace().obstacles) <= MOST_OBSTACLES

    def are_sealed(self, goal: Point, charging: bool) -> bool:
        """True is a proof that no way exists. False proves nothing."""
        cspaces = cache(lambda number: self._cspace(common_to, number))
        may_end = cache(lambda number: ending_at(cspaces(number), goal, charging).legal)
        if not any(map(may_end, range(self._count))):
            return True
        areas_of = cache(lambda number: _areas(cspaces(number), generous=True))
        starts = [Cell(0, area) for area in _near(areas_of(0), self._body.mover.at, _ON_RIM)]
        cells = cells_reached(starts, areas_of, self._count, goal)
        return bool(starts) and not any(
            _near([cell.area], goal, _ON_RIM) and may_end(cell.slice % self._count)
            for cell in cells
        )

    def path(self, goal: Point, charging: bool) -> list[Waypoint] | None:
        """Some way to the goal, not the shortest. None proves nothing."""
        areas_of = cache(lambda number: _areas(self._cspace(swept_in, number), generous=False))
        start, base = self._body.mover.at, self._body.mover.base
        step = max(base.length, base.width)
        starts = [
            Cell(number, area)
            for number in (0, -1)
            for area in _near(areas_of(number % self._count), start, step)
            if self._leg(0, start, area.nearest(start), charging=False)
        ]
        for cell in cells_reached(starts, areas_of, self._count, goal):
            for last in (cell.slice, cell.slice + 1) if _near([cell.area], goal, step) else ():
                if self._leg(last, cell.area.nearest(goal), goal, charging):
                    return self._path(cell, last, goal, charging)
        return None

    def _path(self, end: Cell, last: int, goal: Point, charging: bool) -> list[Waypoint] | None:
        """Slide at the facing between two slices, and turn across a slice within its cell."""
        cells = [end]
        while before := cells[0].before:
            cells.insert(0, before)
        exits = [max(cell.slice, onward.slice) for cell, onward in pairwise(cells)] + [last]
        path: list[Waypoint] = []
        here, bound = self._body.mover.at, 0
        for number, (cell, leaves_by) in enumerate(zip(cells, exits, strict=True)):
            if not _near([cell.area], here, _ON_RIM):
                place = _shared_for_longest(cells[number:]).nearest(here)
                if (leg := self._leg(bound, here, place, charging=False)) is None:
                    return None
                path, here = path + leg, place
            bound = leaves_by
            _add_turn(path, here, self._facing(bound), self._body.mover.facing)
        leg = self._leg(bound, here, goal, charging)
        return leg and path + leg

    def _facing(self, bound: int) -> float:
        return self._body.mover.facing % 360.0 + bound * self._degrees

    def _cspace(self, shape_of: Callable[..., Shape], number: int) -> ConfigurationSpace:
        table, mover, _, ignoring, opening = self._body
        facings = self._facing(number), self._facing(number + 1)
        footprint = shape_of(mover.base.length, mover.base.width, *facings)
        cspace = ConfigurationSpace(table, mover, footprint, ignoring, math.inf, opening)
        self._budget.spend(len(cspace.obstacles))
        return cspace

    def _leg(self, bound: int, start: Point, end: Point, charging: bool) -> list[Waypoint] | None:
        # Slices may leave pieces out, but a leg must go round them all.
        body = self._body.turned_to(self._facing(bound))._replace(ignoring=frozenset())
        self._budget.spend(len(body.cspace(math.dist(body.mover.at, end)).obstacles))
        slide = slide_to(body, [Start(start)], end, charging, math.inf)
        return slide and [Waypoint(point) for point in slide.points()[1:] or [end]]


def _areas(cspace: ConfigurationSpace, generous: bool) -> list[Region]:
    shapes = [obstacle.shape for obstacle in cspace.obstacles if obstacle.id is not None]
    return free_areas(cspace.room, shapes, generous=generous)


def _near(areas: list[Region], point: Point, distance: float) -> list[Region]:
    return [area for area in areas if area.distance(point) <= distance]


def _shared_for_longest(cells: list[Cell]) -> Region:
    """Where the base can turn through as many of these cells, in order, as it can in one place."""
    shared = cells[0].area
    for cell in cells[1:]:
        narrower = (shared & cell.area).filled
        if not narrower:
            break
        shared = narrower
    return shared


def _add_turn(path: list[Waypoint], at: Point, facing: float, first_facing: float) -> None:
    """A waypoint turns the shorter way, so one can stand for several small turns in one place."""
    earlier = next((w.facing for w in reversed(path[:-1]) if w.facing is not None), first_facing)
    joins = path and path[-1].at == at and abs(turn_between(earlier, facing)) <= 170.0
    path[len(path) - bool(joins) :] = [Waypoint(at, facing % 360.0)]
