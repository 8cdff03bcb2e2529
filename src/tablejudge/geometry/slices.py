"""A rectangle that may turn, taken one slice of its facings at a time.

At any facing of a slice the rectangle holds `common_to` it and is held by `swept_in` it. So where
the first shape cannot get through, no way of turning can; and where the second can, there is a way.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.geometry.convex import clipped
from tablejudge.geometry.regions import polygons_of, union_of
from tablejudge.geometry.shapes import Bounds, Point, Shape, rectangle

_ORIGIN = (0.0, 0.0)
_CHORDS_A_QUARTER = 16
#: Millimetres. A gap that the rectangle exactly fits must keep some area, to count as open.
_SLIT = 1e-4


def common_to(length: float, width: float, first: float, last: float) -> Shape:
    """A convex shape within the rectangle at every facing from `first` to `last`."""
    length, width = length - 2 * _SLIT, width - 2 * _SLIT
    # The middle of each side moves on an arc. The smaller rectangle's sides are its chords.
    chord = math.cos(math.radians(last - first) / 2)
    shape = rectangle(_ORIGIN, length * chord, width * chord, (first + last) / 2)
    for facing in (first, last):
        shape = clipped(shape, rectangle(_ORIGIN, length, width, facing)) or Shape((_ORIGIN,))
    return shape


def swept_in(length: float, width: float, first: float, last: float) -> Shape:
    """A convex shape that holds the rectangle at every facing from `first` to `last`."""
    # Each corner moves on an arc, which lies under the point where its two end tangents meet.
    tangent = 1 / math.cos(math.radians(last - first) / 2)
    middle = rectangle(_ORIGIN, length * tangent, width * tangent, (first + last) / 2)
    ends = (rectangle(_ORIGIN, length, width, facing) for facing in (first, last))
    corners = [corner for shape in (middle, *ends) for corner in shape.corners]
    hull = shapely.orient_polygons(shapely.MultiPoint(corners).convex_hull)
    return Shape(tuple((x, y) for x, y in shapely.get_coordinates(hull)[:-1].tolist()), _SLIT)


def cores_of(shapes: Sequence[Shape]) -> list[BaseGeometry]:
    """Each shape without its radius, for Shapely."""
    if not shapes:
        return []
    points = [corner for shape in shapes for corner in (*shape.corners, shape.corners[0])]
    owners = [n for n, shape in enumerate(shapes) for _ in range(len(shape.corners) + 1)]
    rings = shapely.get_parts(shapely.linestrings(points, indices=owners))
    return [ring.convex_hull for ring in rings]


def free_areas(room: Bounds, obstacles: Sequence[Shape], *, generous: bool) -> list[BaseGeometry]:
    """The separate areas that obstacles leave. Arcs err on the side of more room, or of less."""
    if room[0] >= room[2] or room[1] >= room[3]:
        return []
    # Shapely may stretch a chord by half, to fit a whole number of them to an arc.
    scale = 1.0 if generous else 1 / math.cos(1.5 * math.pi / 4 / _CHORDS_A_QUARTER)
    drawn = [
        core.buffer(shape.radius * scale, quad_segs=_CHORDS_A_QUARTER) if shape.radius else core
        for core, shape in zip(cores_of(obstacles), obstacles, strict=True)
    ]
    return list(polygons_of(shapely.box(*room).difference(union_of(drawn))).geoms)


class Cell(NamedTuple):
    """One of the free areas of one slice, and the cell from which it was reached."""

    slice: int
    area: BaseGeometry
    before: "Cell | None" = None


def cells_reached(
    starts: Iterable[Cell], areas_of: Callable[[int], list[BaseGeometry]], count: int, goal: Point
) -> Iterator[Cell]:
    """Spread through areas that overlap in neighbouring slices, those nearest the goal first.

    There are `count` slices, and then they repeat; a cell's number goes on counting.
    """
    target = shapely.Point(goal)
    seen: set[tuple[int, BaseGeometry]] = set()
    waiting: list[tuple[float, int, Cell]] = []

    def reach(cell: Cell) -> None:
        seen.add((cell.slice % count, cell.area))
        heappush(waiting, (cell.area.distance(target), len(seen), cell))

    for cell in starts:
        reach(cell)
    while waiting:
        cell = heappop(waiting)[2]
        yield cell
        shapely.prepare(cell.area)
        for number in (cell.slice + 1, cell.slice - 1):
            for area in areas_of(number % count):
                if cell.area.intersects(area) and (number % count, area) not in seen:
                    reach(Cell(number, area, cell))
