r"""Bitangents, the lines on which a gap opens or shuts: each grazes a pivot on either side.

                  left pivot
    source          \###/                      target
      |              \#/                     +---------+
    --+---------------o-------o--------------+---------+-->
      |                      /#\             +---------+
                          right pivot

The source's own outline is a pivot too: beyond it there is nothing to see, as behind a blocker.
A line too many only costs time, so every test here keeps a line when in doubt.
"""

import math

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.lines import Line, common_tangent, forward, leftward, length_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    Box,
    corner_count,
    depth_of_cut,
    holds,
    reach,
    side_of,
    span,
)
from tablejudge.geometry.sight.corridors import MARGIN
from tablejudge.geometry.sight.workspace import Look, Occluder, Pivot, Workspace


@kernel
def find_bitangents(work: Workspace, look: Look, corridor: Box) -> None:
    """Every line that may part seen from hidden. Each starts at its further pivot."""
    work.bitangents.clear()
    _find_pivots(work, look, corridor)
    for right in work.right_pivots:
        for left in work.left_pivots:
            if _passes_wide(look.source, left, right) or _passes_wide(look.target, left, right):
                continue
            least = max(abs(left.radius + right.radius) - TOLERANCE, TOLERANCE)
            if length_of(right.x - left.x, right.y - left.y) <= least:
                continue
            for first, second, side in ((left, right, 1.0), (right, left, -1.0)):
                if second.of_source:
                    continue
                a_left, b_left = side * first.radius, -side * second.radius
                line = common_tangent(first.x, first.y, a_left, second.x, second.y, b_left)
                if _is_border(work, look, line, left, right):
                    x, y = second.x + line.dy * b_left, second.y - line.dx * b_left
                    work.bitangents.append(Line(x, y, line.dx, line.dy, math.inf))


@kernel
def _find_pivots(work: Workspace, look: Look, corridor: Box) -> None:
    """A line to the target may pass an occluder's start on its left, and its end on its right."""
    occluders, lefts, rights = work.occluders, work.left_pivots, work.right_pivots
    lefts.clear()
    rights.clear()
    add_source_pivots(lefts, rights, look.source, look.target)
    for disc in work.discs:
        pivot = Pivot(disc.x, disc.y, disc.radius, 0.0, 0.0, 0.0, 0.0, False)
        lefts.append(pivot)
        rights.append(pivot)
    for number in range(len(occluders)):
        occluder = occluders[number]
        ax, ay, bx, by = occluder.ax, occluder.ay, occluder.bx, occluder.by
        before = occluders[number - 1] if occluder.joined else occluder
        if not (occluder.joined and before.faces_all) and holds(corridor, ax, ay, 0.0):
            lefts.append(
                Pivot(ax, ay, 0.0, bx - ax, by - ay, before.ax - ax, before.ay - ay, False)
            )
        goes_on = number + 1 < len(occluders) and occluders[number + 1].joined
        after = occluders[number + 1] if goes_on else occluder
        if not (goes_on and after.faces_all) and holds(corridor, bx, by, 0.0):
            rights.append(Pivot(bx, by, 0.0, ax - bx, ay - by, after.bx - bx, after.by - by, False))


@kernel
def add_source_pivots(lefts: list[Pivot], rights: list[Pivot], source: Box, target: Box) -> None:
    """The corners between a side that faces some of the target and one that faces away."""
    corners = corner_count(source)
    if corners == 1:
        pivot = Pivot(source.x, source.y, -source.radius, 0.0, 0.0, 0.0, 0.0, True)
        lefts.append(pivot)
        rights.append(pivot)
        return
    before = side_of(source, corners - 1)
    before_faces, before_backs = _sides_of(before, target)
    for number in range(corners):
        side = side_of(source, number)
        faces, backs = _sides_of(side, target)
        arm_x, arm_y = before.dx * before.length, before.dy * before.length
        other_x, other_y = -side.dx * side.length, -side.dy * side.length
        pivot = Pivot(side.x, side.y, 0.0, arm_x, arm_y, other_x, other_y, True)
        if before_faces and backs:
            lefts.append(pivot)
        if before_backs and faces:
            rights.append(pivot)
        before, before_faces, before_backs = side, faces, backs


@kernel
def _sides_of(line: Line, box: Box) -> tuple[bool, bool]:
    """Whether some of a box may lie right of a line, and whether some may lie left."""
    middle, extent = leftward(line, box.x, box.y), reach(box, -line.dy, line.dx) + MARGIN
    return middle < extent, middle > -extent


@kernel
def _passes_wide(box: Box, left: Pivot, right: Pivot) -> bool:
    """A quick way to rule out most pairs: no line past both comes near the box."""
    dx, dy, to_x, to_y = right.x - left.x, right.y - left.y, box.x - left.x, box.y - left.y
    slack = abs(left.radius) + abs(right.radius)
    size = box.half_length + box.half_width + box.radius + slack + MARGIN
    room = (abs(dx) + abs(dy)) * size + slack * (abs(to_x) + abs(to_y) + size)
    return abs(dx * to_y - dy * to_x) > room


@kernel
def _is_border(work: Workspace, look: Look, line: Line, left: Pivot, right: Pivot) -> bool:
    """Whether a line runs clear from the source, past both pivots, into the target."""
    source, target = look.source, look.target
    if not (grazes(line, left, 1.0) and grazes(line, right, -1.0)):
        return False
    if depth_of_cut(source, line) < -MARGIN or depth_of_cut(target, line) <= 0.0:
        return False
    at_left, at_right = forward(line, left.x, left.y), forward(line, right.x, right.y)
    nearest = forward(line, source.x, source.y) - reach(source, line.dx, line.dy) - MARGIN
    furthest = forward(line, target.x, target.y) + reach(target, line.dx, line.dy) + MARGIN
    if min(at_left, at_right) < nearest or max(at_left, at_right) > furthest:
        return False
    start = span(source, line, 2.0 * MARGIN)[1]
    stop = max(max(at_left, at_right) - MARGIN, span(target, line, MARGIN)[0])
    return crossing_between(work, line, start, stop) == stop


@kernel
def grazes(line: Line, pivot: Pivot, side: float) -> bool:
    arm = pivot.arm_y * line.dx - pivot.arm_x * line.dy
    other_arm = pivot.other_arm_y * line.dx - pivot.other_arm_x * line.dy
    return min(arm * side, other_arm * side) >= -MARGIN


@kernel
def crossing_of(occluder: Occluder, line: Line) -> float:
    """Where a line leaves a blocker well inside an occluder's ends; endless if it does not."""
    ax, ay, bx, by, _, _, _ = occluder
    x, y, dx, dy, _ = line
    a_left, b_left = (ay - y) * dx - (ax - x) * dy, (by - y) * dx - (bx - x) * dy
    if a_left >= -MARGIN or b_left <= MARGIN:
        return math.inf
    a, b = forward(line, ax, ay), forward(line, bx, by)
    return a + (b - a) * a_left / (a_left - b_left)


@kernel
def crossing_between(work: Workspace, line: Line, start: float, stop: float) -> float:
    """Some place where something lies well across a stretch of a line; `stop` if nothing does."""
    for occluder in work.occluders:
        crossing = crossing_of(occluder, line)
        if start < crossing < stop:
            return crossing
    for disc in work.discs:
        if disc.radius > MARGIN:
            enters, leaves = span(disc, line, -MARGIN)
            if max(enters, start) < min(leaves, stop):
                return max(enters, start)
    return stop
