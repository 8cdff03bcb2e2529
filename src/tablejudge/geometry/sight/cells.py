"""Cut a target into cells along segments and circles, and find each cell's exact area.

All here is in the target's frame. An upright line through every end and crossing makes slabs in
which nothing crosses, so a cell is the part of a slab between one curve and the next above it.
"""

import math

from tablejudge.geometry.compiling.dialect import kernel, sort_in, sort_numbers
from tablejudge.geometry.core.lines import Line, half_chord, line_through, point_on
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    UNSEEN_SHARE,
    Box,
    is_edge,
    rim_crossings,
    rim_meetings,
    sliver_of,
)
from tablejudge.geometry.sight.workspace import Cell, Cut, Level, Workspace

#: Millimetres. An edge is tested this far in front, clear of whatever lies flush along it.
IN_FRONT = 2 * TOLERANCE


@kernel
def find_cells(work: Workspace, target: Box) -> None:
    work.cells.clear()
    is_round = target.radius > 0.0
    if is_edge(target):
        _find_stretches(work, target)
    elif len(work.cuts) > 2 or len(work.circles) > is_round:
        _find_slab_cells(work, target)
    else:
        floor, ceiling = (-1, -2) if is_round else (0, 1)
        area = (
            math.pi * target.radius * target.radius + 4.0 * target.half_length * target.half_width
        )
        right = work.cuts[0].right
        work.cells.append(Cell(-right, right, floor, ceiling, 0.0, 0.0, area))


@kernel
def _find_stretches(work: Workspace, edge: Box) -> None:
    """The cells of a target that is an edge. Their lengths stand for areas."""
    ends, limit = work.slab_ends, edge.half_length
    ends.clear()
    ends.append(limit)
    for number in range(2, len(work.cuts)):
        left, left_y, right, right_y = work.cuts[number]
        if left_y * right_y < 0.0:
            _add_end(ends, left + (right - left) * left_y / (left_y - right_y), limit)
        if abs(left_y) <= TOLERANCE:
            _add_end(ends, left, limit)
        if abs(right_y) <= TOLERANCE:
            _add_end(ends, right, limit)
    for circle in work.circles:
        for along in rim_meetings(circle, Line(0.0, 0.0, 1.0, 0.0, limit)):
            _add_end(ends, along, limit)
    sort_numbers(ends)
    left = -limit
    for right in ends:
        if right - left > min(TOLERANCE, UNSEEN_SHARE * limit):
            work.cells.append(Cell(left, right, 0, 1, (left + right) / 2.0, IN_FRONT, right - left))
            left = right


@kernel
def _find_slab_cells(work: Workspace, target: Box) -> None:
    levels, sliver, top = work.levels, sliver_of(target), work.cuts[1].left_y
    # A cell between two straight cuts runs on into the next slab, unless a cut stands upright.
    may_run_on = True
    work.latest_cells.clear()
    for cut in work.cuts:
        may_run_on = may_run_on and cut.right - cut.left > 4.0 * sliver
        work.latest_cells.append(-1)
    _find_slab_ends(work)
    left = work.cuts[0].left
    for right in work.slab_ends:
        if right - left <= sliver:
            continue
        x = (left + right) / 2.0
        _find_levels(work, left, right, top)
        for number in range(1, len(levels)):
            floor, ceiling = levels[number - 1], levels[number]
            height, y = ceiling.mean - floor.mean, (floor.y + ceiling.y) / 2.0
            if height > sliver and (target.radius == 0.0 or x * x + y * y < top * top):
                cell = Cell(left, right, floor.curve, ceiling.curve, x, y, height * (right - left))
                _add_cell(work, cell, may_run_on and floor.curve >= 0 and ceiling.curve >= 0)
        left = right


@kernel
def _add_cell(work: Workspace, cell: Cell, may_run_on: bool) -> None:
    cells = work.cells
    if may_run_on:
        last = work.latest_cells[cell.floor]
        if last >= 0 and cells[last].right == cell.left and cells[last].ceiling == cell.ceiling:
            cells[last] = _merged(cells[last], cell)
            return
        work.latest_cells[cell.floor] = len(cells)
    cells.append(cell)


@kernel
def _merged(first: Cell, second: Cell) -> Cell:
    area = first.area + second.area
    weight = second.area / area
    x, y = first.x + (second.x - first.x) * weight, first.y + (second.y - first.y) * weight
    return Cell(first.left, second.right, first.floor, first.ceiling, x, y, area)


@kernel
def _find_slab_ends(work: Workspace) -> None:
    """Where curves end, turn back, cross or touch, from left to right."""
    cuts, circles, ends = work.cuts, work.circles, work.slab_ends
    limit = cuts[0].right
    ends.clear()
    ends.append(limit)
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
            line = line_through(cut.left, cut.left_y, cut.right, cut.right_y)
            for along in rim_meetings(circle, line):
                if 0.0 < along < line.length:
                    _add_end(ends, point_on(line, along)[0], limit)
        for earlier in range(number):
            meet, one, another = rim_crossings(circle, circles[earlier])
            if meet:
                _add_end(ends, one[0], limit)
                _add_end(ends, another[0], limit)
    sort_numbers(ends)


@kernel
def _add_end(ends: list[float], x: float, limit: float) -> None:
    if -limit < x < limit:
        ends.append(x)


@kernel
def _find_levels(work: Workspace, left: float, right: float, top: float) -> None:
    """The curves that run through a slab, from the bottom up."""
    cuts, circles, levels, x = work.cuts, work.circles, work.levels, (left + right) / 2.0
    levels.clear()
    levels.append(Level(-top, -top, 0))
    levels.append(Level(top, top, 1))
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


@kernel
def height_of(cut: Cut, x: float) -> float:
    return cut.left_y + (cut.right_y - cut.left_y) * (x - cut.left) / (cut.right - cut.left)


@kernel
def rise_of(circle: Box, x: float) -> float:
    """How far a circle's upper half is above its centre; 0 beyond its sides."""
    return half_chord(circle.radius, x - circle.x)


@kernel
def _mean_rise(circle: Box, left: float, right: float) -> float:
    """The chord's mean height plus the bulge over it. The plain integral loses a tiny slab."""
    ax, ay = left - circle.x, rise_of(circle, left)
    bx, by = right - circle.x, rise_of(circle, right)
    angle = math.atan2(abs(ax * by - ay * bx), ax * bx + ay * by)
    bulge = circle.radius * circle.radius * (angle - math.sin(angle)) / 2.0
    return (ay + by) / 2.0 + bulge / (right - left)
