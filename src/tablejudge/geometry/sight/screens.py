"""What stands between a source and a target: edges that face the target, and discs."""

from typing import NamedTuple

from tablejudge.geometry.compiling import kernel, none_like
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    corner,
    corner_count,
    disc_box,
    forward,
    holds,
    leftward,
    length_of,
    line_through,
    point_on,
    reach,
    rim_crossings,
    span,
    to_frame,
)
from tablejudge.geometry.sight.scene import (
    DISC,
    WALL,
    Look,
    Scene,
    blocker_at,
    blocker_count,
    bounds_at,
    edge_at,
    is_own,
)
from tablejudge.geometry.tolerance import TOLERANCE

#: Millimetres. Room to spare, for tests that only leave out what cannot matter.
MARGIN = 10 * TOLERANCE


class Screen(NamedTuple):
    """An edge from a to b, or its part outside the source. It hides things from its right side."""

    ax: float
    ay: float
    bx: float
    by: float
    #: It starts where the screen before it ends, and away from the source.
    joined: bool
    #: The whole source is on its left, so a ray that meets it cannot have met the source first.
    before_source: bool
    #: The whole target is on its right.
    faces_all: bool


@kernel()
def corridor_of(look: Look) -> Box:
    """A rectangle that holds every line from the source to the target."""
    source, target = look.source, look.target
    axis, apart = line_through(source.x, source.y, target.x, target.y)
    behind, beyond = reach(source, axis.dx, axis.dy), reach(target, axis.dx, axis.dy)
    start, end = min(-behind, apart - beyond), max(behind, apart + beyond)
    half_width = max(reach(source, -axis.dy, axis.dx), reach(target, -axis.dy, axis.dx))
    x, y = point_on(axis, (start + end) / 2.0)
    return Box(x, y, axis.dx, axis.dy, (end - start) / 2.0 + MARGIN, half_width + MARGIN, 0.0)


@kernel()
def may_meet(box: Box, other: Box) -> bool:
    """False only if `other` is clear of the box."""
    along, across = to_frame(box, other.x, other.y)
    return (
        abs(across) <= box.half_width + box.radius + reach(other, -box.uy, box.ux) + MARGIN
        and abs(along) <= box.half_length + box.radius + reach(other, box.ux, box.uy) + MARGIN
    )


@kernel()
def blockers_in(scene: Scene, look: Look, corridor: Box) -> list[int]:
    numbers = none_like(0)
    for number in range(blocker_count(scene)):
        if may_meet(corridor, bounds_at(scene, number)) and not is_own(look, number):
            numbers.append(number)
    return numbers


@kernel()
def screens_of(scene: Scene, look: Look, corridor: Box, numbers: list[int]) -> list[Screen]:
    screens = none_like(Screen(0.0, 0.0, 0.0, 0.0, False, False, False))
    for number in numbers:
        kind, first, last = blocker_at(scene, number)
        own_start = len(screens)
        for edge in range(first, last):
            ax, ay, bx, by = edge_at(scene, edge)
            if _passes_by(corridor, ax, ay, bx, by):
                continue
            line, length = line_through(ax, ay, bx, by)
            target_left = leftward(line, look.target.x, look.target.y)
            target_reach = reach(look.target, -line.dy, line.dx) + MARGIN
            if length == 0.0 or target_left > target_reach:
                continue
            screening, before_source, enters, leaves = _against_source(look.source, line, kind)
            if not screening:
                continue
            faces_all = target_left < -target_reach
            joined = (
                len(screens) > own_start
                and screens[-1].bx == ax
                and screens[-1].by == ay
                and not holds(look.source, ax, ay, MARGIN)
            )
            if leaves <= TOLERANCE or enters >= length - TOLERANCE:
                screens.append(Screen(ax, ay, bx, by, joined, before_source, faces_all))
                continue
            if enters > 0.0:
                x, y = point_on(line, enters)
                screens.append(Screen(ax, ay, x, y, joined, before_source, faces_all))
            if leaves < length:
                x, y = point_on(line, leaves)
                screens.append(Screen(x, y, bx, by, False, before_source, faces_all))
    return screens


@kernel()
def _passes_by(box: Box, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether both ends of an edge lie beyond one side of a rectangle."""
    a_along, a_across = to_frame(box, ax, ay)
    b_along, b_across = to_frame(box, bx, by)
    return (
        min(a_across, b_across) > box.half_width
        or max(a_across, b_across) < -box.half_width
        or min(a_along, b_along) > box.half_length
        or max(a_along, b_along) < -box.half_length
    )


@kernel()
def _against_source(source: Box, line: Line, kind: int) -> tuple[bool, bool, float, float]:
    """Whether an edge on `line` can hide any of the source, and whether all that is on its left.

    Then the stretch of the line that hides nothing, because it is part of the source.
    """
    middle, extent = leftward(line, source.x, source.y), reach(source, -line.dy, line.dx)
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
            centre, half = forward(line, source.x, source.y), reach(source, line.dx, line.dy)
            return True, True, centre - half, centre + half
    return True, True, 0.0, 0.0


@kernel()
def discs_of(scene: Scene, source: Box, numbers: list[int]) -> list[Box]:
    """The round blockers, and as discs of no size the points where they cross the source."""
    discs = none_like(source)
    for number in numbers:
        disc = bounds_at(scene, number)
        if blocker_at(scene, number)[0] != DISC:
            continue
        misfit = length_of(disc.x - source.x, disc.y - source.y) + abs(disc.radius - source.radius)
        if source.radius > 0.0 and misfit <= TOLERANCE:
            continue  # It shares the source's whole rim, which therefore still sees.
        discs.append(disc)
        if source.radius > 0.0:
            meet, one, other = rim_crossings(source, disc)
            if meet:
                discs.append(disc_box(one[0], one[1], 0.0))
                discs.append(disc_box(other[0], other[1], 0.0))
        elif may_meet(source, disc):
            corners = corner_count(source)
            for side in range(corners if corners == 4 else corners - 1):
                (ax, ay), (bx, by) = corner(source, side), corner(source, side + 1)
                line, length = line_through(ax, ay, bx, by)
                for along in span(disc, line, 0.0):
                    if -TOLERANCE <= along <= length + TOLERANCE:
                        x, y = point_on(line, along)
                        discs.append(disc_box(x, y, 0.0))
    return discs
