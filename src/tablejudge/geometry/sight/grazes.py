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

from typing import NamedTuple

from tablejudge.geometry.compiling import kernel, none_like
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    corner,
    corner_count,
    depth_of_cut,
    forward,
    holds,
    leftward,
    reach,
    span,
    tangent,
)
from tablejudge.geometry.sight.scene import Look
from tablejudge.geometry.sight.screens import MARGIN, Screen
from tablejudge.geometry.tolerance import TOLERANCE


class Pivot(NamedTuple):
    """A corner or a disc. A corner's two arms must stay on its side of a line that grazes it."""

    x: float
    y: float
    #: Negative for a round source, which lies on the open side of the line.
    radius: float
    arm_x: float
    arm_y: float
    other_arm_x: float
    other_arm_y: float
    of_source: bool


@kernel()
def grazing_lines(look: Look, corridor: Box, screens: list[Screen], discs: list[Box]) -> list[Line]:
    """Every line across the target that may part seen from hidden."""
    lines = none_like(Line(0.0, 0.0, 0.0, 0.0))
    lefts = _pivots(look.source, corridor, screens, discs, True)
    for right in _pivots(look.source, corridor, screens, discs, False):
        for left in lefts:
            if left.of_source and right.of_source:
                continue
            dx, dy = right.x - left.x, right.y - left.y
            least = max(abs(left.radius + right.radius) - TOLERANCE, TOLERANCE)
            if dx * dx + dy * dy <= least * least:
                continue
            if not right.of_source:
                line = tangent(left.x, left.y, left.radius, right.x, right.y, -right.radius)
                if _is_border(look, line, left, right, screens, discs):
                    lines.append(line)
            if not left.of_source:
                line = tangent(right.x, right.y, -right.radius, left.x, left.y, left.radius)
                if _is_border(look, line, left, right, screens, discs):
                    lines.append(line)
    return lines


@kernel()
def _pivots(
    source: Box, corridor: Box, screens: list[Screen], discs: list[Box], on_left: bool
) -> list[Pivot]:
    """What a line towards the target may graze on one side: screens' starts, or else their ends."""
    pivots = none_like(Pivot(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, False))
    for number in range(corner_count(source)):
        x, y = corner(source, number)
        (ax, ay), (bx, by) = corner(source, number - 1), corner(source, number + 1)
        pivots.append(Pivot(x, y, -source.radius, x - ax, y - ay, x - bx, y - by, True))
    for disc in discs:
        pivots.append(Pivot(disc.x, disc.y, disc.radius, 0.0, 0.0, 0.0, 0.0, False))
    for number, screen in enumerate(screens):
        if on_left:
            x, y, ax, ay = screen.ax, screen.ay, screen.bx, screen.by
            joined = screen.joined
            neighbour = screens[number - 1] if joined else screen
            bx, by = neighbour.ax, neighbour.ay
        else:
            x, y, ax, ay = screen.bx, screen.by, screen.ax, screen.ay
            joined = number + 1 < len(screens) and screens[number + 1].joined
            neighbour = screens[number + 1] if joined else screen
            bx, by = neighbour.bx, neighbour.by
        if not (joined and neighbour.faces_all) and holds(corridor, x, y, 0.0):
            pivots.append(Pivot(x, y, 0.0, ax - x, ay - y, bx - x, by - y, False))
    return pivots


@kernel()
def _is_border(
    look: Look, line: Line, left: Pivot, right: Pivot, screens: list[Screen], discs: list[Box]
) -> bool:
    """Whether a line runs clear from the source, past both pivots, into the target."""
    source, target = look.source, look.target
    if depth_of_cut(target, line) <= 0.0 or depth_of_cut(source, line) < -MARGIN:
        return False
    if not (_grazes(line, left, 1.0) and _grazes(line, right, -1.0)):
        return False
    last_pivot = max(forward(line, left.x, left.y), forward(line, right.x, right.y))
    if last_pivot > forward(line, target.x, target.y) + reach(target, line.dx, line.dy) + MARGIN:
        return False
    start = span(source, line, 2.0 * MARGIN)[1]
    first_pivot = min(forward(line, left.x, left.y), forward(line, right.x, right.y))
    if first_pivot < forward(line, source.x, source.y) - reach(source, line.dx, line.dy) - MARGIN:
        return False
    stop = max(last_pivot - MARGIN, span(target, line, MARGIN)[0])
    return not _is_crossed(line, start, stop, screens, discs)


@kernel()
def _grazes(line: Line, pivot: Pivot, side: float) -> bool:
    arm = pivot.arm_y * line.dx - pivot.arm_x * line.dy
    other_arm = pivot.other_arm_y * line.dx - pivot.other_arm_x * line.dy
    return min(arm * side, other_arm * side) >= -MARGIN


@kernel()
def _is_crossed(
    line: Line, start: float, stop: float, screens: list[Screen], discs: list[Box]
) -> bool:
    """Whether something lies well across a stretch of a line."""
    for screen in screens:
        a_left, b_left = leftward(line, screen.ax, screen.ay), leftward(line, screen.bx, screen.by)
        if a_left < -MARGIN and b_left > MARGIN:
            a, b = forward(line, screen.ax, screen.ay), forward(line, screen.bx, screen.by)
            if start < a + (b - a) * a_left / (a_left - b_left) < stop:
                return True
    for disc in discs:
        if disc.radius > MARGIN:
            enters, leaves = span(disc, line, -MARGIN)
            if max(enters, start) < min(leaves, stop):
                return True
    return False
