r"""The lines on which a gap opens or shuts: each grazes one pivot on its left and one on its right.

                  left pivot
    source          \###/                      target
      |              \#/                     +---------+
    --+---------------o-------o--------------+---------+-->
      |                      /#\             +---------+
                          right pivot

The source's own outline is a pivot too: beyond it there is nothing to see, as behind a blocker.
A line too many only costs time, so every test here keeps a line when in doubt.
"""

from tablejudge.geometry.compiling import kernel
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    corner_count,
    depth_of_cut,
    forward,
    holds,
    leftward,
    reach,
    side_of,
    span,
    tangent,
)
from tablejudge.geometry.sight.cuts import add_line
from tablejudge.geometry.sight.screens import MARGIN
from tablejudge.geometry.sight.workspace import Look, Pivot, Workspace
from tablejudge.geometry.tolerance import TOLERANCE


@kernel()
def cut_along_grazes(work: Workspace, look: Look, corridor: Box) -> None:
    """Cut the target along every line that may part seen from hidden."""
    _find_pivots(work, look, corridor)
    for right in work.right_pivots:
        for left in work.left_pivots:
            dx, dy = right.x - left.x, right.y - left.y
            least = max(abs(left.radius + right.radius) - TOLERANCE, TOLERANCE)
            if (left.of_source and right.of_source) or dx * dx + dy * dy <= least * least:
                continue
            for first, second, side in ((left, right, 1.0), (right, left, -1.0)):
                if second.of_source or _is_astray(look, first, second):
                    continue
                a_left, b_left = side * first.radius, -side * second.radius
                line = tangent(first.x, first.y, a_left, second.x, second.y, b_left)
                if _is_border(work, look, line, left, right):
                    add_line(work.cuts, look.target, line)


@kernel()
def _find_pivots(work: Workspace, look: Look, corridor: Box) -> None:
    """A line towards the target may pass a screen's start on its left, and its end on its right."""
    screens, lefts, rights = work.screens, work.left_pivots, work.right_pivots
    lefts.clear()
    rights.clear()
    _add_source_pivots(lefts, rights, look.source, look.target)
    for disc in work.discs:
        pivot = Pivot(disc.x, disc.y, disc.radius, 0.0, 0.0, 0.0, 0.0, False)
        lefts.append(pivot)
        rights.append(pivot)
    for number in range(len(screens)):
        screen = screens[number]
        ax, ay, bx, by = screen.ax, screen.ay, screen.bx, screen.by
        before = screens[number - 1] if screen.joined else screen
        if not (screen.joined and before.faces_all) and holds(corridor, ax, ay, 0.0):
            lefts.append(
                Pivot(ax, ay, 0.0, bx - ax, by - ay, before.ax - ax, before.ay - ay, False)
            )
        goes_on = number + 1 < len(screens) and screens[number + 1].joined
        after = screens[number + 1] if goes_on else screen
        if not (goes_on and after.faces_all) and holds(corridor, bx, by, 0.0):
            rights.append(Pivot(bx, by, 0.0, ax - bx, ay - by, after.bx - bx, after.by - by, False))


@kernel()
def _add_source_pivots(lefts: list[Pivot], rights: list[Pivot], source: Box, target: Box) -> None:
    """The corners between a side that faces some of the target and one that faces away."""
    corners = corner_count(source)
    if corners == 1:
        pivot = Pivot(source.x, source.y, -source.radius, 0.0, 0.0, 0.0, 0.0, True)
        lefts.append(pivot)
        rights.append(pivot)
        return
    before, before_length = side_of(source, corners - 1)
    before_faces, before_backs = _sides_of(before, target)
    for number in range(corners):
        side, length = side_of(source, number)
        faces, backs = _sides_of(side, target)
        arm_x, arm_y = before.dx * before_length, before.dy * before_length
        pivot = Pivot(side.x, side.y, 0.0, arm_x, arm_y, -side.dx * length, -side.dy * length, True)
        if before_faces and backs:
            lefts.append(pivot)
        if before_backs and faces:
            rights.append(pivot)
        before, before_length, before_faces, before_backs = side, length, faces, backs


@kernel()
def _sides_of(line: Line, box: Box) -> tuple[bool, bool]:
    """Whether some of a box may lie right of a line, and whether some may lie left."""
    middle, extent = leftward(line, box.x, box.y), reach(box, -line.dy, line.dx) + MARGIN
    return middle < extent, middle > -extent


@kernel()
def _is_astray(look: Look, first: Pivot, second: Pivot) -> bool:
    """A quick way to rule out most pairs: no line past both comes near the target."""
    target, dx, dy = look.target, second.x - first.x, second.y - first.y
    to_x, to_y = target.x - first.x, target.y - first.y
    size = target.half_length + target.half_width + target.radius
    slack = abs(first.radius) + abs(second.radius)
    room = (abs(dx) + abs(dy)) * (size + slack) + slack * (abs(to_x) + abs(to_y) + size + slack)
    return abs(dx * to_y - dy * to_x) > room or dx * to_x + dy * to_y < -room


@kernel()
def _is_border(work: Workspace, look: Look, line: Line, left: Pivot, right: Pivot) -> bool:
    """Whether a line runs clear from the source, past both pivots, into the target."""
    source, target = look.source, look.target
    if depth_of_cut(target, line) <= 0.0 or depth_of_cut(source, line) < -MARGIN:
        return False
    if not (_grazes(line, left, 1.0) and _grazes(line, right, -1.0)):
        return False
    at_left, at_right = forward(line, left.x, left.y), forward(line, right.x, right.y)
    nearest = forward(line, source.x, source.y) - reach(source, line.dx, line.dy) - MARGIN
    furthest = forward(line, target.x, target.y) + reach(target, line.dx, line.dy) + MARGIN
    if min(at_left, at_right) < nearest or max(at_left, at_right) > furthest:
        return False
    start = span(source, line, 2.0 * MARGIN)[1]
    stop = max(max(at_left, at_right) - MARGIN, span(target, line, MARGIN)[0])
    return not _is_crossed(work, line, start, stop)


@kernel()
def _grazes(line: Line, pivot: Pivot, side: float) -> bool:
    arm = pivot.arm_y * line.dx - pivot.arm_x * line.dy
    other_arm = pivot.other_arm_y * line.dx - pivot.other_arm_x * line.dy
    return min(arm * side, other_arm * side) >= -MARGIN


@kernel()
def _is_crossed(work: Workspace, line: Line, start: float, stop: float) -> bool:
    """Whether something lies well across a stretch of a line."""
    for screen in work.screens:
        a_left, b_left = leftward(line, screen.ax, screen.ay), leftward(line, screen.bx, screen.by)
        if a_left < -MARGIN and b_left > MARGIN:
            a, b = forward(line, screen.ax, screen.ay), forward(line, screen.bx, screen.by)
            if start < a + (b - a) * a_left / (a_left - b_left) < stop:
                return True
    for disc in work.discs:
        if disc.radius > MARGIN:
            enters, leaves = span(disc, line, -MARGIN)
            if max(enters, start) < min(leaves, stop):
                return True
    return False
