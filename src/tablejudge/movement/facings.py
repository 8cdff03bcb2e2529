"""Whether a rectangular base can get to a point by any mixture of sliding and turning."""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.geometry.paths.space import Start
from tablejudge.geometry.regions import polygons_of
from tablejudge.geometry.shapes import Point, Shape
from tablejudge.geometry.slices import Cell, cells_reached, common_to, free_areas, swept_in
from tablejudge.movement.endings import ending_at
from tablejudge.movement.fixed_facing import track_to
from tablejudge.movement.ground import Ground, Traveller
from tablejudge.movement.path import Waypoint

#: Degrees in a slice of facings, from the first try to the last.
SLICE_WIDTHS = (10.0, 2.5, 0.5)
#: A try is not made if its slices would hold more obstacles than this between them.
MOST_OBSTACLES = 8_000
#: Millimetres. A point this near a drawn area is in it.
_ROUNDING = 1e-5


class Slices:
    """A mover's facings, cut into slices so many `degrees` wide, counted from its present one."""

    def __init__(self, traveller: Traveller, degrees: float) -> None:
        self._traveller, self._degrees = traveller, degrees
        base = traveller.mover.base
        self._count = round((90.0 if base.length == base.width else 180.0) / degrees)
        self.affordable = self._count * len(traveller.ground().obstacles) <= MOST_OBSTACLES

    def are_sealed(self, goal: Point, charging: bool) -> bool:
        """True is a proof that no way exists. False proves nothing."""
        grounds = cache(lambda number: self._ground(common_to, number))
        may_end = cache(lambda number: ending_at(grounds(number), goal, charging).legal)
        if not any(map(may_end, range(self._count))):
            return True
        areas_of = cache(lambda number: _areas(grounds(number), generous=True))
        starts = [Cell(0, area) for area in _near(areas_of(0), self._traveller.mover.at, _ROUNDING)]
        cells = cells_reached(starts, areas_of, self._count, goal)
        return bool(starts) and not any(
            _near([cell.area], goal, _ROUNDING) and may_end(cell.slice % self._count)
            for cell in cells
        )

    def way(self, goal: Point, charging: bool) -> list[Waypoint] | None:
        """Some way to the goal, not the shortest. None proves nothing."""
        areas_of = cache(lambda number: _areas(self._ground(swept_in, number), generous=False))
        start, base = self._traveller.mover.at, self._traveller.mover.base
        step = max(base.length, base.width)
        starts = [
            Cell(number, area)
            for number in (0, -1)
            for area in _near(areas_of(number % self._count), start, step)
            if self._leg(0, start, _nearest(area, start), charging=False)
        ]
        for cell in cells_reached(starts, areas_of, self._count, goal):
            for last in (cell.slice, cell.slice + 1) if _near([cell.area], goal, step) else ():
                if self._leg(last, _nearest(cell.area, goal), goal, charging):
                    return self._path(cell, last, goal, charging)
        return None

    def _path(self, end: Cell, last: int, goal: Point, charging: bool) -> list[Waypoint] | None:
        """Slide at the facing between two slices, and turn across a slice within its cell."""
        cells = [end]
        while before := cells[0].before:
            cells.insert(0, before)
        exits = [max(cell.slice, onward.slice) for cell, onward in pairwise(cells)] + [last]
        path: list[Waypoint] = []
        here, bound = self._traveller.mover.at, 0
        for number, (cell, leaves_by) in enumerate(zip(cells, exits, strict=True)):
            if not _near([cell.area], here, _ROUNDING):
                place = _nearest(_shared_for_longest(cells[number:]), here)
                if (leg := self._leg(bound, here, place, charging=False)) is None:
                    return None
                path, here = path + leg, place
            bound = leaves_by
            _add_turn(path, here, self._facing(bound), self._traveller.mover.facing)
        leg = self._leg(bound, here, goal, charging)
        return leg and path + leg

    def _facing(self, bound: int) -> float:
        return self._traveller.mover.facing % 360.0 + bound * self._degrees

    def _ground(self, shape_of: Callable[..., Shape], number: int) -> Ground:
        table, mover, _, ignoring = self._traveller
        facings = self._facing(number), self._facing(number + 1)
        footprint = shape_of(mover.base.length, mover.base.width, *facings)
        return Ground(table, mover, footprint, ignoring, math.inf)

    def _leg(self, bound: int, start: Point, end: Point, charging: bool) -> list[Waypoint] | None:
        footprint = self._traveller.mover.base.placed((0.0, 0.0), self._facing(bound))
        # Slices may leave pieces out, but a leg must go round them all.
        traveller = self._traveller._replace(footprint=footprint, ignoring=frozenset())
        track = track_to(traveller, [Start(start)], end, charging, math.inf)
        return track and [Waypoint(point) for point in track.points()[1:] or [end]]


def _areas(ground: Ground, generous: bool) -> list[BaseGeometry]:
    shapes = [obstacle.shape for obstacle in ground.obstacles if obstacle.id is not None]
    return free_areas(ground.room, shapes, generous=generous)


def _near(areas: list[BaseGeometry], point: Point, distance: float) -> list[BaseGeometry]:
    return [area for area in areas if area.dwithin(shapely.Point(point), distance)]


def _nearest(area: BaseGeometry, point: Point) -> Point:
    x, y = shapely.shortest_line(area, shapely.Point(point)).coords[0]
    return x, y


def _shared_for_longest(cells: list[Cell]) -> BaseGeometry:
    """Where the base can turn through as many of these cells, in order, as it can in one place."""
    shared = cells[0].area
    for cell in cells[1:]:
        narrower = polygons_of(shared.intersection(cell.area))
        if narrower.is_empty:
            break
        shared = narrower
    return shared


def _add_turn(path: list[Waypoint], at: Point, facing: float, first_facing: float) -> None:
    """A waypoint turns the shorter way, so one can stand for several small turns in one place."""
    earlier = next((w.facing for w in reversed(path[:-1]) if w.facing is not None), first_facing)
    joins = path and path[-1].at == at and abs((facing - earlier + 180.0) % 360.0 - 180.0) <= 170.0
    path[len(path) - bool(joins) :] = [Waypoint(at, facing % 360.0)]
