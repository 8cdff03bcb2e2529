"""Cut a target into cells along segments and circles, and find each cell's exact area.

All here is in the target's frame. An upright line through every end and crossing makes slabs in
which nothing crosses, so a cell is the part of a slab between one curve and the next above it.
"""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import kernel, sort_in, sort_numbers
from tablejudge.geometry.core.lines import (
    Line,
    common_tangent,
    half_chord,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    UNSEEN_SHARE,
    Box,
    corner,
    corner_count,
    depth_of_cut,
    disc_box,
    holds,
    is_edge,
    rim_crossings,
    rim_meetings,
    side_of,
    sliver_of,
    span,
    to_frame,
)
from tablejudge.geometry.sight.corridors import is_pinched, may_meet
from tablejudge.geometry.sight.workspace import (
    DISC,
    WALL,
    Cell,
    Cut,
    Level,
    Look,
    Mark,
    Occluder,
    Workspace,
)

#: An edge is tested this many millimetres in front, clear of whatever lies flush along it.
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
    """Find the cells of a target that is an edge. Their lengths stand for areas."""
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
    """Find where curves end, turn back, cross or touch, from left to right."""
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
    """Find the curves that run through a slab, from the bottom up."""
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
    """Find how far a circle's upper half is above its centre; 0 beyond its sides."""
    return half_chord(circle.radius, x - circle.x)


@kernel
def _mean_rise(circle: Box, left: float, right: float) -> float:
    """Add the chord's mean height to the bulge over it. The plain integral loses a tiny slab."""
    ax, ay = left - circle.x, rise_of(circle, left)
    bx, by = right - circle.x, rise_of(circle, right)
    angle = math.atan2(abs(ax * by - ay * bx), ax * bx + ay * by)
    bulge = circle.radius * circle.radius * (angle - math.sin(angle)) / 2.0
    return (ay + by) / 2.0 + bulge / (right - left)


@kernel
def start_cuts(work: Workspace, target: Box) -> None:
    """Begin with the target's own outline."""
    right, top = target.half_length + target.radius, target.half_width + target.radius
    work.cuts.clear()
    work.cuts.append(Cut(-right, -top, right, -top))
    work.cuts.append(Cut(-right, top, right, top))
    work.circles.clear()
    if target.radius > 0.0:
        work.circles.append(disc_box(0.0, 0.0, target.radius))


@kernel
def add_line(cuts: list[Cut], target: Box, line: Line) -> None:
    _add_stretch(cuts, target, line, -math.inf, math.inf)


@kernel
def add_leg(cuts: list[Cut], target: Box, leg: Line) -> None:
    _add_stretch(cuts, target, leg, 0.0, leg.length)


@kernel
def _add_stretch(cuts: list[Cut], target: Box, line: Line, start: float, stop: float) -> None:
    """Cut along part of a line, unless the line only touches the target."""
    if depth_of_cut(target, line) <= (-TOLERANCE if is_edge(target) else sliver_of(target)):
        return
    x, y = to_frame(target, line.x, line.y)
    dx, dy = line.dx * target.ux + line.dy * target.uy, line.dy * target.ux - line.dx * target.uy
    local = Line(x, y, dx, dy, line.length)
    top = 2.0 * TOLERANCE if is_edge(target) else target.half_width + target.radius
    bounds = Box(0.0, 0.0, 1.0, 0.0, target.half_length + target.radius, top, 0.0)
    enters, leaves = span(bounds, local, 0.0)
    enters, leaves = max(enters, start), min(leaves, stop)
    if enters < leaves:
        (ax, ay), (bx, by) = point_on(local, enters), point_on(local, leaves)
        cuts.append(Cut(ax, ay, bx, by) if ax <= bx else Cut(bx, by, ax, ay))


@kernel
def cut_along_outlines(work: Workspace, look: Look) -> None:
    """Cut along the outlines of the blockers and the source, where they cross the target."""
    source, target = look.source, look.target
    for _, kind, first, last, bounds in work.nearby:
        if not may_meet(target, bounds):
            continue
        if kind == DISC:
            work.circles.append(_in_frame(target, bounds))
        for number in range(first, (first + last) // 2 if kind == WALL else last):
            add_leg(work.cuts, target, work.edges[number].line)
    if is_edge(source):
        # Its two faces may be occluded differently, however far along its line the target is.
        add_line(work.cuts, target, Line(source.x, source.y, source.ux, source.uy, 0.0))
    elif may_meet(target, source):
        if source.radius > 0.0:
            work.circles.append(_in_frame(target, source))
        for side in range(4):
            add_leg(work.cuts, target, side_of(source, side))


@kernel
def _in_frame(target: Box, disc: Box) -> Box:
    x, y = to_frame(target, disc.x, disc.y)
    return disc_box(x, y, disc.radius)


# Whether one point sees any of the source.
#
# From the point, the source fills the angle between its flanks. Wherever a blocker's outline begins
# or ends in that angle there is a mark, placed from 0 to 1 along the chord that joins the flanks.
# Between two marks nothing changes, so one ray decides.
#
#         1  flank .
#            |       ' .
#         m  |. . . . .##' .
#            |- - - - - - - - o  the point
#         m  |. . .####. '
#            |     . '
#         0  flank

#: A gap of this many radians is rounding, and has no inside for a ray to test.
_NO_ANGLE = 1e-14


class Cone(NamedTuple):
    """The point, and the vectors from it to the source's right and left flanks."""

    x: float
    y: float
    right_x: float
    right_y: float
    left_x: float
    left_y: float


@kernel
def sight_line(
    work: Workspace, source: Box, x: float, y: float, widest: bool
) -> tuple[bool, Point]:
    """Say whether a point outside all blockers sees the source, and a point of it that it sees.

    That is in the middle of the `widest` gap, or else of the first one found.
    """
    if holds(source, x, y, 0.0):
        return True, (x, y)
    if source.half_length == 0.0 and source.radius == 0.0:
        ray = line_through(x, y, source.x, source.y)
        return _is_clear(work, ray, ray.length), (source.x, source.y)
    cone = _cone(source, x, y)
    _find_marks(work, cone)
    marks = work.marks
    opening = cone.right_x * cone.left_y - cone.right_y * cone.left_x
    chord_x, chord_y = cone.left_x - cone.right_x, cone.left_y - cone.right_y
    best, seen = 0.0, (x, y)
    for number in range(1, len(marks)):
        width = marks[number].place - marks[number - 1].place
        middle = marks[number].place - width / 2.0
        dx, dy = cone.right_x + chord_x * middle, cone.right_y + chord_y * middle
        if width <= best or width * opening <= _NO_ANGLE * (dx * dx + dy * dy):
            continue
        length = length_of(dx, dy)
        ray = Line(x, y, dx / length, dy / length, length)
        enters = length if is_edge(source) else min(length, span(source, ray, 0.0)[0])
        if _is_clear(work, ray, enters) and not _passes_a_pinch(work, ray):
            best, seen = width, point_on(ray, enters)
            if not widest:
                break
    return best > 0.0, seen


@kernel
def _cone(source: Box, x: float, y: float) -> Cone:
    if source.radius > 0.0:
        right, left = _flanks(source, x, y)
        return Cone(x, y, right[0] - x, right[1] - y, left[0] - x, left[1] - y)
    corner_x, corner_y = corner(source, 0)
    right_x = left_x = corner_x - x
    right_y = left_y = corner_y - y
    for number in range(1, corner_count(source)):
        corner_x, corner_y = corner(source, number)
        dx, dy = corner_x - x, corner_y - y
        if right_x * dy < right_y * dx:
            right_x, right_y = dx, dy
        if left_x * dy > left_y * dx:
            left_x, left_y = dx, dy
    return Cone(x, y, right_x, right_y, left_x, left_y)


@kernel
def _flanks(disc: Box, x: float, y: float) -> tuple[Point, Point]:
    """Find where the lines from a point touch a disc, on the right and on the left."""
    right = common_tangent(x, y, 0.0, disc.x, disc.y, disc.radius)
    left = common_tangent(x, y, 0.0, disc.x, disc.y, -disc.radius)
    return (
        (disc.x + right.dy * disc.radius, disc.y - right.dx * disc.radius),
        (disc.x - left.dy * disc.radius, disc.y + left.dx * disc.radius),
    )


@kernel
def _find_marks(work: Workspace, cone: Cone) -> None:
    """Find the marks, in order from the right flank to the left."""
    marks = work.marks
    marks.clear()
    marks.append(Mark(0.0, cone.x + cone.right_x, cone.y + cone.right_y))
    marks.append(Mark(1.0, cone.x + cone.left_x, cone.y + cone.left_y))
    in_run, end_x, end_y = False, 0.0, 0.0
    for occluder in work.occluders:
        faces = _area_behind(occluder, cone.x, cone.y) > 0.0
        goes_on = in_run and faces and occluder.joined
        if in_run and not goes_on:
            _add_mark(marks, cone, end_x, end_y)
        if faces and not goes_on:
            _add_mark(marks, cone, occluder.ax, occluder.ay)
        in_run, end_x, end_y = faces, occluder.bx, occluder.by
    if in_run:
        _add_mark(marks, cone, end_x, end_y)
    for disc in work.discs:
        if disc.radius == 0.0:
            _add_mark(marks, cone, disc.x, disc.y)
        elif not holds(disc, cone.x, cone.y, 0.0):
            for x, y in _flanks(disc, cone.x, cone.y):
                _add_mark(marks, cone, x, y)


@kernel
def _add_mark(marks: list[Mark], cone: Cone, x: float, y: float) -> None:
    dx, dy = x - cone.x, y - cone.y
    past_right = cone.right_x * dy - cone.right_y * dx
    short_of_left = dx * cone.left_y - dy * cone.left_x
    if past_right > 0.0 and short_of_left > 0.0:
        sort_in(marks, Mark(past_right / (past_right + short_of_left), x, y))


@kernel
def _area_behind(occluder: Occluder, x: float, y: float) -> float:
    """Find twice the triangle of an occluder and a point, positive if it faces the point."""
    return (occluder.ay - y) * (occluder.bx - x) - (occluder.ax - x) * (occluder.by - y)


@kernel
def _is_clear(work: Workspace, ray: Line, enters: float) -> bool:
    """Say whether a ray gets to the source, which it `enters` at some distance and ends in."""
    for occluder in work.occluders:
        a_left, b_left = (
            leftward(ray, occluder.ax, occluder.ay),
            leftward(ray, occluder.bx, occluder.by),
        )
        if a_left >= 0.0 >= b_left:
            area = _area_behind(occluder, ray.x, ray.y)
            if area > 0.0 and (occluder.before_source or area < ray.length * (a_left - b_left)):
                return False
    for disc in work.discs:
        if disc.radius > 0.0:
            meets, leaves = span(disc, ray, 0.0)
            if leaves > 0.0 and meets < enters + TOLERANCE:
                return False
    return True


@kernel
def _passes_a_pinch(work: Workspace, ray: Line) -> bool:
    """Say whether a ray slips between two things that touch."""
    for mark in work.marks:
        aside = leftward(ray, mark.x, mark.y)
        if abs(aside) > TOLERANCE:
            continue
        if is_pinched(work, ray, mark.x, mark.y):
            return True
        # Where blockers meet the source, their occluders end at marks that are no corners.
        for other in work.marks:
            opposite = aside * leftward(ray, other.x, other.y) < 0.0
            if opposite and length_of(other.x - mark.x, other.y - mark.y) <= TOLERANCE:
                return True
    return False
