r"""Whether one point sees any of the source.

From the point, the source fills the angle between its flanks. Wherever a blocker's outline begins
or ends in that angle there is a mark, placed from 0 to 1 along the chord that joins the flanks.
Between two marks nothing changes, so one ray decides.

        1  flank .
           |       ' .
        m  |. . . . .##' .
           |- - - - - - - - o  the point
        m  |. . .####. '
           |     . '
        0  flank
"""

from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import kernel, sort_in
from tablejudge.geometry.core.lines import (
    Line,
    common_tangent,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import Box, corner, corner_count, holds, is_edge, span
from tablejudge.geometry.sight.contact import is_pinched
from tablejudge.geometry.sight.workspace import Mark, Occluder, Workspace

#: Radians. A gap this narrow is rounding, and has no inside for a ray to test.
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
    """Whether a point outside all blockers sees the source, and a point of it that it sees.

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
    """Where the lines from a point touch a disc, on the right and on the left."""
    right = common_tangent(x, y, 0.0, disc.x, disc.y, disc.radius)
    left = common_tangent(x, y, 0.0, disc.x, disc.y, -disc.radius)
    return (
        (disc.x + right.dy * disc.radius, disc.y - right.dx * disc.radius),
        (disc.x - left.dy * disc.radius, disc.y + left.dx * disc.radius),
    )


@kernel
def _find_marks(work: Workspace, cone: Cone) -> None:
    """In order, from the right flank to the left."""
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
    """Twice the triangle that an occluder makes with a point; positive if it faces the point."""
    return (occluder.ay - y) * (occluder.bx - x) - (occluder.ax - x) * (occluder.by - y)


@kernel
def _is_clear(work: Workspace, ray: Line, enters: float) -> bool:
    """Whether a ray reaches the source, which it `enters` at some distance and ends in."""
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
    """Whether a ray slips between two things that touch."""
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
