"""Cut a target into cells along segments and circles, and find each cell's exact area.

All here is in the target's frame. An upright line through every end and crossing makes slabs in
which nothing crosses, so a cell is the part of a slab between one curve and the next above it.
"""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling import kernel, none_like, sort_in, sort_numbers
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    forward,
    leftward,
    line_through,
    point_on,
    rim_crossings,
    sliver_of,
    span,
)
from tablejudge.geometry.tolerance import TOLERANCE


class Cut(NamedTuple):
    """A segment, from left to right."""

    left: float
    left_y: float
    right: float
    right_y: float


class Level(NamedTuple):
    """A curve in one slab: its height in the middle, and its mean height."""

    y: float
    mean: float
    #: The number of a cut. Circle n has -1 - 2n for its lower half and -2 - 2n for its upper.
    curve: int


class Cell(NamedTuple):
    """The area from `left` to `right` between two curves, and a point well inside it."""

    left: float
    right: float
    floor: int
    ceiling: int
    x: float
    y: float
    area: float


@kernel()
def frame_cuts(target: Box) -> list[Cut]:
    """The first two cuts: the bottom and the top of the target's bounds."""
    right, top = target.half_length + target.radius, target.half_width + target.radius
    return [Cut(-right, -top, right, -top), Cut(-right, top, right, top)]


@kernel()
def cells_of(target: Box, cuts: list[Cut], circles: list[Box]) -> list[Cell]:
    """`cuts` start with `frame_cuts` and stay within them. A round target is among the circles."""
    sliver, top = sliver_of(target), cuts[1].left_y
    cells = none_like(Cell(0.0, 0.0, 0, 0, 0.0, 0.0, 0.0))
    # A cell between two straight cuts runs on into the next slab, unless a cut stands upright.
    may_run_on = True
    for cut in cuts:
        may_run_on = may_run_on and cut.right - cut.left > 4.0 * sliver
    last_above = [-1] * len(cuts)
    left = cuts[0].left
    for right in _slab_ends(cuts, circles):
        if right - left <= sliver:
            continue
        x = (left + right) / 2.0
        levels = _levels(cuts, circles, left, right, top)
        for number in range(1, len(levels)):
            floor, ceiling = levels[number - 1], levels[number]
            height, y = ceiling.mean - floor.mean, (floor.y + ceiling.y) / 2.0
            if height <= sliver or (target.radius > 0.0 and x * x + y * y > top * top):
                continue
            cell = Cell(left, right, floor.curve, ceiling.curve, x, y, height * (right - left))
            if may_run_on and floor.curve >= 0 and ceiling.curve >= 0:
                earlier = last_above[floor.curve]
                if earlier >= 0 and cells[earlier].right == left:
                    if cells[earlier].ceiling == ceiling.curve:
                        cells[earlier] = _merged(cells[earlier], cell)
                        continue
                last_above[floor.curve] = len(cells)
            cells.append(cell)
        left = right
    return cells


@kernel()
def _merged(first: Cell, second: Cell) -> Cell:
    area = first.area + second.area
    weight = second.area / area
    x, y = first.x + (second.x - first.x) * weight, first.y + (second.y - first.y) * weight
    return Cell(first.left, second.right, first.floor, first.ceiling, x, y, area)


@kernel()
def _slab_ends(cuts: list[Cut], circles: list[Box]) -> list[float]:
    """Where curves end, turn back, cross or touch, from left to right."""
    limit = cuts[0].right
    ends = [limit]
    for number in range(2, len(cuts)):
        cut = cuts[number]
        _add_end(ends, cut.left, limit)
        _add_end(ends, cut.right, limit)
        for earlier in range(2, number):
            other = cuts[earlier]
            left, right = max(cut.left, other.left), min(cut.right, other.right)
            if left < right:
                before = height_of(cut, left) - height_of(other, left)
                after = height_of(cut, right) - height_of(other, right)
                if before * after < 0.0:
                    _add_end(ends, left + (right - left) * before / (before - after), limit)
    for number, circle in enumerate(circles):
        _add_end(ends, circle.x - circle.radius, limit)
        _add_end(ends, circle.x + circle.radius, limit)
        for cut in cuts:
            line, length = line_through(cut.left, cut.left_y, cut.right, cut.right_y)
            for along in _meetings(circle, line):
                if 0.0 < along < length:
                    _add_end(ends, point_on(line, along)[0], limit)
        for earlier in range(number):
            meet, one, another = rim_crossings(circle, circles[earlier])
            if meet:
                _add_end(ends, one[0], limit)
                _add_end(ends, another[0], limit)
    sort_numbers(ends)
    return ends


@kernel()
def _add_end(ends: list[float], x: float, limit: float) -> None:
    if -limit < x < limit:
        ends.append(x)


@kernel()
def _meetings(circle: Box, line: Line) -> tuple[float, float]:
    """Where a line crosses a circle, or touches it and so parts the cells on either side."""
    if 0.0 <= abs(leftward(line, circle.x, circle.y)) - circle.radius <= TOLERANCE:
        return forward(line, circle.x, circle.y), math.inf
    return span(circle, line, 0.0)


@kernel()
def _levels(
    cuts: list[Cut], circles: list[Box], left: float, right: float, top: float
) -> list[Level]:
    """The curves that run through a slab, from the bottom up."""
    x = (left + right) / 2.0
    levels = [Level(-top, -top, 0), Level(top, top, 1)]
    for number in range(2, len(cuts)):
        if cuts[number].left < x < cuts[number].right:
            y = height_of(cuts[number], x)
            sort_in(levels, Level(y, y, number))
    for number, circle in enumerate(circles):
        rise = rise_of(circle, x)
        if rise > 0.0:
            mean = _mean_rise(circle, left, right)
            if abs(circle.y - rise) <= top:
                sort_in(levels, Level(circle.y - rise, circle.y - mean, -1 - 2 * number))
            if abs(circle.y + rise) <= top:
                sort_in(levels, Level(circle.y + rise, circle.y + mean, -2 - 2 * number))
    return levels


@kernel()
def height_of(cut: Cut, x: float) -> float:
    return cut.left_y + (cut.right_y - cut.left_y) * (x - cut.left) / (cut.right - cut.left)


@kernel()
def rise_of(circle: Box, x: float) -> float:
    """How far a circle's upper half is above its centre; 0 beyond its sides."""
    aside = abs(x - circle.x)
    return math.sqrt(max(0.0, (circle.radius - aside) * (circle.radius + aside)))


@kernel()
def _mean_rise(circle: Box, left: float, right: float) -> float:
    """The chord's mean height plus the bulge over it. The plain integral loses a tiny slab."""
    ax, ay = left - circle.x, rise_of(circle, left)
    bx, by = right - circle.x, rise_of(circle, right)
    angle = math.atan2(abs(ax * by - ay * bx), ax * bx + ay * by)
    bulge = circle.radius * circle.radius * (angle - math.sin(angle)) / 2.0
    return (ay + by) / 2.0 + bulge / (right - left)
