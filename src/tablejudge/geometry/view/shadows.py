r"""Where shadows can end: along a bitangent, from its further pivot to the next blocker.

              near pivot
                 \/
    source ------------------------+===========|   the shadow's edge
                                  /\           |
                               far pivot     blocker

A line too many only costs time, so every test here keeps a line when in doubt.
"""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import kernel, pile, release
from tablejudge.geometry.core.lines import (
    Line,
    common_tangent,
    forward,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.bitangents import add_source_pivots, crossing_of, grazes
from tablejudge.geometry.sight.boxes import Box, depth_of_cut, holds, reach, span
from tablejudge.geometry.sight.corridors import MARGIN
from tablejudge.geometry.sight.workspace import DISC, Look, Occluder, Pivot, Workspace
from tablejudge.geometry.view.sectors import Member, Sectors, first_link

Segment = tuple[Point, Point]

#: Millimetres. An edge runs this far past what stops it, so that rounding leaves no gap.
_OVERRUN = 1e-3


class _Runs(NamedTuple):
    #: Where the pivots of each member end, on the left and on the right. The source's come first.
    ends: list[tuple[int, int]]


@kernel
def add_shadows(work: Workspace, sectors: Sectors, look: Look, found: list[Segment]) -> None:
    """Segments that include every shadow's edge in the field. Leaves the pivots in `work`."""
    lefts, rights, source = work.left_pivots, work.right_pivots, look.source
    runs = _Runs(pile((0, 0)))
    ends = runs.ends
    add_source_pivots(lefts, rights, source, look.target)
    ends.append((len(lefts), len(rights)))
    for number in range(len(sectors.members)):
        member = sectors.members[number]
        _add_pivots(lefts, rights, sectors, member, source)
        ends.append((len(lefts), len(rights)))
        start, end = ends[number], ends[number + 1]
        _pair(work, source, start[0], end[0], start[1], end[1])
        for at in range(member.first_rival - 1, member.last_rival):
            rival = sectors.rivals[at] if at >= member.first_rival else -1
            first, last = ends[rival] if rival >= 0 else (0, 0), ends[rival + 1]
            _pair(work, source, start[0], end[0], first[1], last[1])
            _pair(work, source, first[0], last[0], start[1], end[1])
    release(runs)
    for line in work.bitangents:
        _follow(work, sectors, source, line, found)


@kernel
def _add_pivots(
    lefts: list[Pivot], rights: list[Pivot], sectors: Sectors, member: Member, source: Box
) -> None:
    """Its discs, and its corners on the silhouette from some point of the source."""
    for at in range(member.first_disc, member.last_disc):
        disc = sectors.discs[at]
        pivot = Pivot(disc.x, disc.y, disc.radius, 0.0, 0.0, 0.0, 0.0, False)
        lefts.append(pivot)
        rights.append(pivot)
    first, last = member.first_occluder, member.last_occluder
    for at in range(first, last):
        before, after = sectors.occluders[at - 1 if at > first else last - 1], sectors.occluders[at]
        x, y = after.ax, after.ay
        back_x, back_y = before.ax - before.bx, before.ay - before.by
        on_x, on_y = after.bx - x, after.by - y
        if after.joined or (before.bx == x and before.by == y and not holds(source, x, y, MARGIN)):
            pivot = Pivot(x, y, 0.0, on_x, on_y, back_x, back_y, False)
            arms = length_of(on_x, on_y) + length_of(back_x, back_y)
            if on_x * back_y - on_y * back_x < -MARGIN * arms:
                continue  # No line grazes the back of a bay.
            if not _faces_away(before, source):
                lefts.append(pivot)
            if not _faces_away(after, source):
                rights.append(pivot)
        else:
            lefts.append(Pivot(x, y, 0.0, on_x, on_y, 0.0, 0.0, False))
            rights.append(Pivot(before.bx, before.by, 0.0, back_x, back_y, 0.0, 0.0, False))


@kernel
def _faces_away(occluder: Occluder, source: Box) -> bool:
    if not occluder.before_source:
        return False
    line = line_through(occluder.ax, occluder.ay, occluder.bx, occluder.by)
    return depth_of_cut(source, line) < -MARGIN


@kernel
def _pair(work: Workspace, source: Box, left: int, lefts: int, right: int, rights: int) -> None:
    """Add the bitangents between a stretch of the left pivots and one of the right."""
    size = source.half_length + source.half_width + source.radius + MARGIN
    for one in range(left, lefts):
        a = work.left_pivots[one]
        to_x, to_y = source.x - a.x, source.y - a.y
        for other in range(right, rights):
            b = work.right_pivots[other]
            dx, dy, slack = b.x - a.x, b.y - a.y, abs(a.radius) + abs(b.radius)
            apart = math.sqrt(dx * dx + dy * dy)
            room = apart * size + slack * (abs(to_x) + abs(to_y) + size + apart)
            if abs(dx * to_y - dy * to_x) > room:
                continue
            if apart <= TOLERANCE or apart <= abs(a.radius + b.radius) - TOLERANCE:
                continue
            # Between two corners, it is plain which way the line leaves the source.
            ahead = dx * to_x + dy * to_y
            if not b.of_source and (slack > 0.0 or ahead <= room):
                _add_bitangent(work, source, a, b, 1.0)
            if not a.of_source and (slack > 0.0 or apart * apart - ahead <= room):
                _add_bitangent(work, source, b, a, -1.0)


@kernel
def _add_bitangent(work: Workspace, source: Box, near: Pivot, far: Pivot, side: float) -> None:
    far_left = -side * far.radius
    line = common_tangent(near.x, near.y, side * near.radius, far.x, far.y, far_left)
    if not (grazes(line, near, side) and grazes(line, far, -side)):
        return
    behind = forward(line, source.x, source.y) - reach(source, line.dx, line.dy)
    if behind <= MARGIN and depth_of_cut(source, line) >= -MARGIN:
        x, y = far.x + line.dy * far_left, far.y - line.dx * far_left
        work.bitangents.append(Line(x, y, line.dx, line.dy, math.inf))


@kernel
def _first_stop(
    work: Workspace, sectors: Sectors, line: Line, start: float, stop: float, end: float
) -> float:
    """Where a blocker first crosses a line; negative if one does from `start` to `stop`."""
    link = first_link(sectors, line.dx, line.dy)
    while link >= 0:
        number, link = sectors.links[link]
        member = sectors.members[number]
        bounds = member.blocker.bounds
        if depth_of_cut(bounds, line) <= MARGIN:
            continue
        if member.blocker.kind == DISC and member.last_disc > member.first_disc:
            enters, leaves = span(bounds, line, -MARGIN)
            if max(enters, start) < min(leaves, stop):
                return -1.0
            if leaves > _OVERRUN:
                end = min(end, max(enters, _OVERRUN))
        # Lines in turn are often stopped by the same occluder, so each search starts at the last.
        first, count = member.first_occluder, member.last_occluder - member.first_occluder
        latest = sectors.latest[number]
        for step in range(latest, latest + count):
            crossing = crossing_of(sectors.occluders[first + step % count], line)
            if start < crossing < stop:
                sectors.latest[number] = step % count
                return -1.0
            if _OVERRUN < crossing < end:
                end = crossing
    return end


@kernel
def _follow(
    work: Workspace, sectors: Sectors, source: Box, line: Line, found: list[Segment]
) -> None:
    """Add a bitangent's part beyond its pivots, if it comes clear from the source to the field."""
    enters, leaves = -MARGIN, math.inf
    for side in sectors.sides:
        inside = leftward(side, line.x, line.y) + _OVERRUN
        closing = side.dy * line.dx - side.dx * line.dy
        if closing > 0.0:
            leaves = min(leaves, inside / closing)
        elif inside < 0.0:
            enters = max(enters, inside / closing if closing < 0.0 else math.inf)
    if enters >= leaves:
        return
    start, stop = span(source, line, 2.0 * MARGIN)[1], enters - MARGIN
    end = _first_stop(work, sectors, line, start, stop, leaves)
    if end > 0.0:
        found.append((point_on(line, max(enters, 0.0)), point_on(line, end + _OVERRUN)))
