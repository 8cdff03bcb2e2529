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
from tablejudge.geometry.core.lines import (
    Line,
    common_tangent,
    forward,
    leftward,
    length_of,
    point_on,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    Box,
    corner_count,
    depth_of_cut,
    disc_box,
    holds,
    rim_crossings,
    rim_meetings,
    side_of,
    span,
    support,
)
from tablejudge.geometry.sight.corridors import MARGIN, may_meet, passes_by
from tablejudge.geometry.sight.workspace import DISC, WALL, Edge, Look, Occluder, Pivot, Workspace


@kernel
def find_bitangents(work: Workspace, look: Look, corridor: Box) -> None:
    """Find every line that may part seen from hidden. Each starts at its further pivot."""
    work.bitangents.clear()
    _find_pivots(work, look, corridor)
    for right in work.right_pivots:
        for left in work.left_pivots:
            if left.of_source and right.of_source:
                continue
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
    """Find the pivots. A line passes an occluder's start on its left, and its end on its right."""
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
    """Add the corners between a side that faces some of the target and one that faces away."""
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
    """Say whether some of a box may lie right of a line, and whether some may lie left."""
    middle, extent = leftward(line, box.x, box.y), support(box, -line.dy, line.dx) + MARGIN
    return middle < extent, middle > -extent


@kernel
def _passes_wide(box: Box, left: Pivot, right: Pivot) -> bool:
    """Say whether no line past both pivots comes near the box, which rules out most pairs."""
    dx, dy, to_x, to_y = right.x - left.x, right.y - left.y, box.x - left.x, box.y - left.y
    slack = abs(left.radius) + abs(right.radius)
    size = box.half_length + box.half_width + box.radius + slack + MARGIN
    room = (abs(dx) + abs(dy)) * size + slack * (abs(to_x) + abs(to_y) + size)
    return abs(dx * to_y - dy * to_x) > room


@kernel
def _is_border(work: Workspace, look: Look, line: Line, left: Pivot, right: Pivot) -> bool:
    """Say whether a line runs clear from the source, past both pivots, into the target."""
    source, target = look.source, look.target
    if not (grazes(line, left, 1.0) and grazes(line, right, -1.0)):
        return False
    if depth_of_cut(source, line) < -MARGIN or depth_of_cut(target, line) <= 0.0:
        return False
    at_left, at_right = forward(line, left.x, left.y), forward(line, right.x, right.y)
    nearest = forward(line, source.x, source.y) - support(source, line.dx, line.dy) - MARGIN
    furthest = forward(line, target.x, target.y) + support(target, line.dx, line.dy) + MARGIN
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
    """Find where a line leaves a blocker well inside an occluder's ends, or give infinity."""
    ax, ay, bx, by, _, _, _ = occluder
    x, y, dx, dy, _ = line
    a_left, b_left = (ay - y) * dx - (ax - x) * dy, (by - y) * dx - (bx - x) * dy
    if a_left >= -MARGIN or b_left <= MARGIN:
        return math.inf
    a, b = forward(line, ax, ay), forward(line, bx, by)
    return a + (b - a) * a_left / (a_left - b_left)


@kernel
def crossing_between(work: Workspace, line: Line, start: float, stop: float) -> float:
    """Find a place where something lies well across a stretch of a line, or else give `stop`."""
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


@kernel
def find_occluders(work: Workspace, look: Look, corridor: Box) -> None:
    """Find the edges and discs of the nearby blockers that can hide something."""
    work.occluders.clear()
    work.discs.clear()
    for blocker in work.nearby:
        if blocker.kind == DISC:
            _add_disc(work.discs, look.source, blocker.bounds)
        own_start = len(work.occluders)
        for number in range(blocker.first, blocker.last):
            edge = work.edges[number]
            if passes_by(corridor, edge):
                continue
            target_left = leftward(edge.line, look.target.x, look.target.y)
            target_extent = support(look.target, -edge.line.dy, edge.line.dx) + MARGIN
            if target_left <= target_extent:
                may_join, faces_all = len(work.occluders) > own_start, target_left < -target_extent
                _add_occluder(work.occluders, look.source, edge, blocker.kind, may_join, faces_all)


@kernel
def _add_occluder(
    occluders: list[Occluder], source: Box, edge: Edge, kind: int, may_join: bool, faces_all: bool
) -> None:
    (line, bx, by), length = edge, edge.line.length
    occludes, before_source, enters, leaves = _against_source(source, line, kind)
    if not occludes or length == 0.0:
        return
    ax, ay, joined = line.x, line.y, False
    if may_join:
        previous = occluders[len(occluders) - 1]
        joined = previous.bx == ax and previous.by == ay and not holds(source, ax, ay, MARGIN)
    if leaves <= TOLERANCE or enters >= length - TOLERANCE:
        occluders.append(Occluder(ax, ay, bx, by, joined, before_source, faces_all))
        return
    if enters > 0.0:
        x, y = point_on(line, enters)
        occluders.append(Occluder(ax, ay, x, y, joined, before_source, faces_all))
    if leaves < length:
        x, y = point_on(line, leaves)
        occluders.append(Occluder(x, y, bx, by, False, before_source, faces_all))


@kernel
def _against_source(source: Box, line: Line, kind: int) -> tuple[bool, bool, float, float]:
    """Say whether an edge on `line` can hide any of the source, and has all of it on its left.

    Then the stretch of the line that hides nothing, because it is part of the source.
    """
    middle, extent = leftward(line, source.x, source.y), support(source, -line.dy, line.dx)
    some_left, some_right = middle + extent > TOLERANCE, middle - extent < -TOLERANCE
    if some_left and some_right:
        enters, leaves = span(source, line, 0.0)
        return True, False, enters, max(enters, leaves)
    lengthwise = source.ux * line.dx + source.uy * line.dy
    if not some_left:
        # A wall that lies along a source's edge stands in front of the base.
        return kind == WALL and not some_right and lengthwise < TOLERANCE, True, 0.0, 0.0
    if kind != WALL and source.half_width > 0.0 and middle - extent < TOLERANCE:
        sideways = source.ux * line.dy - source.uy * line.dx
        tilt = min(abs(sideways) * source.half_length, abs(lengthwise) * source.half_width)
        if 2.0 * tilt <= TOLERANCE:
            # A side that lies on a solid's outline is not inside it, and so it still sees.
            centre, half = forward(line, source.x, source.y), support(source, line.dx, line.dy)
            return True, True, centre - half, centre + half
    return True, True, 0.0, 0.0


@kernel
def _add_disc(discs: list[Box], source: Box, disc: Box) -> None:
    misfit = length_of(disc.x - source.x, disc.y - source.y) + abs(disc.radius - source.radius)
    if source.radius > 0.0 and misfit <= TOLERANCE:
        return  # It shares the source's whole rim, which therefore still sees.
    discs.append(disc)
    if source.radius > 0.0:
        meet, one, other = rim_crossings(source, disc)
        if meet:
            discs.append(disc_box(one[0], one[1], 0.0))
            discs.append(disc_box(other[0], other[1], 0.0))
    elif may_meet(source, disc):
        corners = corner_count(source)
        for side in range(corners if corners == 4 else corners - 1):
            line = side_of(source, side)
            for along in rim_meetings(disc, line):
                if -TOLERANCE <= along <= line.length + TOLERANCE:
                    x, y = point_on(line, along)
                    discs.append(disc_box(x, y, 0.0))
