"""Find the boxes near a place without looking at those far away.

An R-tree from GEOS does this too, but loading it would double the time of one ruling from the
command line.
"""

import math
from collections.abc import Sequence
from copy import copy
from itertools import product

from tablejudge.geometry.core.shapes import Bounds, joined

_MOST_CELLS_ACROSS = 64
#: This few boxes are quicker to look through than to file.
_FEW = 64


class Grid:
    """Boxes filed under the square cells that they touch."""

    def __init__(self, boxes: Sequence[Bounds]) -> None:
        self._boxes = boxes
        self._cells: dict[tuple[int, int], list[int]] = {}
        if len(boxes) <= _FEW:
            return
        left, bottom, right, top = self._whole = joined(boxes)
        across = min(_MOST_CELLS_ACROSS, math.isqrt(len(boxes) // 2) + 1)
        self._cell = max(right - left, top - bottom, 1.0) / across
        for number, box in enumerate(boxes):
            for cell in self._cells_under(box):
                self._cells.setdefault(cell, []).append(number)

    def with_box(self, number: int, box: Bounds) -> "Grid":
        """Copy the grid with one box elsewhere. The copy shares every cell that has not changed."""
        grid = copy(self)
        grid._boxes = boxes = list(self._boxes)
        boxes[number] = box
        if self._cells:
            grid._cells = cells = self._cells.copy()
            before, after = set(self._cells_under(self._boxes[number])), set(self._cells_under(box))
            for cell in before - after:
                cells[cell] = [other for other in cells[cell] if other != number]
            for cell in after - before:
                cells[cell] = [*cells.get(cell, ()), number]
        return grid

    def _cells_under(self, box: Bounds) -> list[tuple[int, int]]:
        left, bottom, right, top = self._whole
        columns = self._span(box[0], box[2], left, right)
        return list(product(columns, self._span(box[1], box[3], bottom, top)))

    def _span(self, low: float, high: float, least: float, most: float) -> range:
        low = least if low < least else most if low > most else low
        high = least if high < least else most if high > most else high
        return range(int((low - least) / self._cell), int((high - least) / self._cell) + 1)

    def _filed_under(self, box: Bounds) -> list[int]:
        return sorted({n for cell in self._cells_under(box) for n in self._cells.get(cell, ())})

    def meeting(self, box: Bounds) -> list[int]:
        """Find the numbers of the boxes that touch or overlap `box`, in order."""
        left, bottom, right, top = box
        boxes = self._boxes
        return [
            number
            for number in (self._filed_under(box) if self._cells else range(len(boxes)))
            if (other := boxes[number])[0] <= right
            and other[2] >= left
            and other[1] <= top
            and other[3] >= bottom
        ]
