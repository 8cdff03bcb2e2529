"""A rectangle that may turn, taken one slice of its facings at a time.

At any facing of a slice the rectangle holds `common_to` it and is held by `swept_in` it. So where
the first shape cannot get through, no way of turning can; and where the second can, there is a way.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from tablejudge.geometry.core.convex import clipped, sides_of
from tablejudge.geometry.core.shapes import ORIGIN, Bounds, Point, Shape, rectangle, upright
from tablejudge.geometry.regions import Region, region_of, union

#: Millimetres. A gap that the rectangle exactly fits must keep some area, to count as open.
_SLIT = 1e-4
#: Millimetres. Slices are many, so their arcs are drawn more coarsely than a picture's.
_CHORD_ERROR = 0.04


def common_to(length: float, width: float, first: float, last: float) -> Shape:
    """A convex shape within the rectangle at every facing from `first` to `last`."""
    length, width = length - 2 * _SLIT, width - 2 * _SLIT
    # The middle of each side moves on an arc. The smaller rectangle's sides are its chords.
    chord = math.cos(math.radians(last - first) / 2)
    shape = rectangle(ORIGIN, length * chord, width * chord, (first + last) / 2)
    for facing in (first, last):
        shape = clipped(shape, sides_of(rectangle(ORIGIN, length, width, facing))) or Shape(
            (ORIGIN,)
        )
    return shape


def swept_in(length: float, width: float, first: float, last: float) -> Shape:
    """A convex shape that holds the rectangle at every facing from `first` to `last`."""
    # Each corner moves on an arc, which lies under the point where its two end tangents meet.
    tangent = 1 / math.cos(math.radians(last - first) / 2)
    middle = rectangle(ORIGIN, length * tangent, width * tangent, (first + last) / 2)
    ends = (rectangle(ORIGIN, length, width, facing) for facing in (first, last))
    corners = [corner for shape in (middle, *ends) for corner in shape.corners]
    return Shape(region_of(Shape(tuple(corners))).outlines[0].chains[0], _SLIT)


def free_areas(room: Bounds, obstacles: Sequence[Shape], *, generous: bool) -> list[Region]:
    """The separate areas that obstacles leave. Arcs err on the side of more room, or of less."""
    if room[0] >= room[2] or room[1] >= room[3]:
        return []
    drawn = (region_of(shape, _CHORD_ERROR, outside=not generous) for shape in obstacles)
    return (region_of(upright(room)) - union(drawn)).filled.parts


class Cell(NamedTuple):
    """One of the free areas of one slice, and the cell from which it was reached."""

    slice: int
    area: Region
    before: "Cell | None" = None


def cells_reached(
    starts: Iterable[Cell], areas_of: Callable[[int], list[Region]], count: int, goal: Point
) -> Iterator[Cell]:
    """Spread through areas that overlap in neighbouring slices, those nearest the goal first.

    There are `count` slices, and then they repeat; a cell's number goes on counting.
    """
    seen: set[tuple[int, Region]] = set()
    waiting: list[tuple[float, int, Cell]] = []

    def reach(cell: Cell) -> None:
        seen.add((cell.slice % count, cell.area))
        heappush(waiting, (cell.area.distance(goal), len(seen), cell))

    for cell in starts:
        reach(cell)
    while waiting:
        cell = heappop(waiting)[2]
        yield cell
        for number in (cell.slice + 1, cell.slice - 1):
            for area in areas_of(number % count):
                if (number % count, area) not in seen and cell.area.meets(area):
                    reach(Cell(number, area, cell))
