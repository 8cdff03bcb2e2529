"""What stands between a source and a target: occluders, which are edges, and discs."""

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.lines import (
    Line,
    forward,
    leftward,
    length_of,
    point_on,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    Box,
    corner_count,
    disc_box,
    holds,
    reach,
    rim_crossings,
    rim_meetings,
    side_of,
    span,
    to_frame,
)
from tablejudge.geometry.sight.corridors import MARGIN, may_meet
from tablejudge.geometry.sight.workspace import DISC, WALL, Edge, Look, Occluder, Workspace


@kernel
def find_occluders(work: Workspace, look: Look, corridor: Box) -> None:
    """Those of the nearby blockers."""
    work.occluders.clear()
    work.discs.clear()
    for blocker in work.nearby:
        if blocker.kind == DISC:
            _add_disc(work.discs, look.source, blocker.bounds)
        own_start = len(work.occluders)
        for number in range(blocker.first, blocker.last):
            edge = work.edges[number]
            target_left = leftward(edge.line, look.target.x, look.target.y)
            target_reach = reach(look.target, -edge.line.dy, edge.line.dx) + MARGIN
            if target_left <= target_reach and not _passes_by(corridor, edge):
                may_join, faces_all = len(work.occluders) > own_start, target_left < -target_reach
                _add_occluder(work.occluders, look.source, edge, blocker.kind, may_join, faces_all)


@kernel
def _passes_by(box: Box, edge: Edge) -> bool:
    """Whether both ends of an edge lie beyond one side of a rectangle."""
    a_along, a_across = to_frame(box, edge.line.x, edge.line.y)
    b_along, b_across = to_frame(box, edge.end_x, edge.end_y)
    length, width = box.half_length, box.half_width
    return (
        (a_across > width and b_across > width)
        or (a_across < -width and b_across < -width)
        or (a_along > length and b_along > length)
        or (a_along < -length and b_along < -length)
    )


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
