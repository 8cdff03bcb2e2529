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

from tablejudge.geometry.compiling.dialect import Floats, kernel, release, sort_in, vector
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
from tablejudge.geometry.core.tolerance import CURVE_ERROR, TOLERANCE
from tablejudge.geometry.sight.bitangents import (
    add_source_pivots,
    crossing_of,
    find_occluders,
    grazes,
)
from tablejudge.geometry.sight.boxes import Box, depth_of_cut, disc_box, holds, span, support
from tablejudge.geometry.sight.corridors import (
    MARGIN,
    corridor_of,
    first_link,
    is_shut,
    may_meet,
    nearest_on,
    sectors_met,
    size_of,
)
from tablejudge.geometry.sight.workspace import DISC, Blocker, Look, Occluder, Pivot, Workspace

#: There is a sector for each blocker, within these bounds.
_FEWEST, _MOST = 32, 256


class Member(NamedTuple):
    """A blocker that may be seen, and its stretches of the lists of `Sectors`."""

    blocker: Blocker
    #: None of it is nearer than this to the source's centre.
    near: float
    first_occluder: int
    last_occluder: int
    first_disc: int
    last_disc: int
    first_rival: int
    last_rival: int


class Sectors(NamedTuple):
    """The blockers round a source, sorted by bearing so that each line meets only a few of them.

    A line from the source keeps within the source's radius of the parallel line from its centre. So
    a blocker can stop it only if, grown by that radius, it enters the sector of that bearing.
    """

    #: The field is what lies left of them all.
    sides: list[Line]
    members: list[Member]
    occluders: list[Occluder]
    discs: list[Box]
    #: A member's rivals are the earlier members that share a sector with it.
    rivals: list[int]
    #: Each member has here the latest blocker that has it for a rival.
    met_by: list[int]
    #: Each member has here the one of its occluders that last stopped a line.
    latest: list[int]
    #: Each sector has its first link here: a member, and the next link.
    heads: list[int]
    links: list[tuple[int, int]]
    order: list[tuple[float, int]]


@kernel
def sort_round(work: Workspace, look: Look, field: Floats, cull: bool) -> Sectors:
    """Sort the workspace's blockers. To `cull` drops those that cannot matter, and finds rivals."""
    box, source = disc_box(0.0, 0.0, 0.0), look.source
    sectors = Sectors(
        sides=vector(Line(0.0, 0.0, 0.0, 0.0, 0.0)),
        members=vector(Member(Blocker(0, 0, 0, 0, box), 0.0, 0, 0, 0, 0, 0, 0)),
        occluders=vector(Occluder(0.0, 0.0, 0.0, 0.0, False, False, False)),
        discs=vector(box),
        rivals=vector(0),
        met_by=vector(0),
        latest=vector(0),
        heads=vector(0),
        links=vector((0, 0)),
        order=vector((0.0, 0)),
    )
    for at in range(0, len(field), 4):
        sectors.sides.append(line_through(field[at], field[at + 1], field[at + 2], field[at + 3]))
    for _ in range(min(max(len(work.blockers), _FEWEST), _MOST)):
        sectors.heads.append(-1)
    for blocker in work.blockers:
        box = blocker.bounds
        near = length_of(box.x - source.x, box.y - source.y) - size_of(box)
        sort_in(sectors.order, (near, blocker.number))
    corridor, radius = corridor_of(look), size_of(source) + 4.0 * MARGIN
    for near, number in sectors.order:
        blocker, first_rival = work.blockers[number], len(sectors.rivals)
        first, last = sectors_met(source, blocker.bounds, radius, len(sectors.heads))
        if not (cull and _is_needless(work, sectors, source, blocker, first, last)):
            for sector in range(first, last + 1):
                at = sector % len(sectors.heads)
                sectors.links.append((len(sectors.members), sectors.heads[at]))
                sectors.heads[at] = len(sectors.links) - 1
            work.nearby.clear()
            work.nearby.append(blocker)
            find_occluders(work, look, corridor)
            _admit(work, sectors, blocker, near, first_rival)
    return sectors


@kernel
def _is_needless(
    work: Workspace, sectors: Sectors, source: Box, blocker: Blocker, first: int, last: int
) -> bool:
    """Say whether no line to the field reaches a blocker. If one may, its rivals are added."""
    box = blocker.bounds
    for side in sectors.sides:
        middle = leftward(side, box.x, box.y)
        if middle < 0.0:
            limit = leftward(side, source.x, source.y) - support(source, -side.dy, side.dx)
            if middle + support(box, -side.dy, side.dx) < min(limit, 0.0) - MARGIN:
                return True
    look, met_by, links = Look(source, box, -1, -1), sectors.met_by, sectors.links
    corridor = corridor_of(look)
    work.nearby.clear()
    for sector in range(first, last + 1):
        link = sectors.heads[sector % len(sectors.heads)]
        while link >= 0:
            number, link = links[link]
            if met_by[number] != blocker.number:
                met_by[number] = blocker.number
                rival = sectors.members[number].blocker
                if may_meet(corridor, rival.bounds):
                    work.nearby.append(rival)
    if is_shut(work, look, corridor):
        return True
    for sector in range(first, last + 1):
        link = sectors.heads[sector % len(sectors.heads)]
        while link >= 0:
            number, link = links[link]
            if met_by[number] == blocker.number:
                met_by[number] = -1
                sectors.rivals.append(number)
    return False


@kernel
def _admit(work: Workspace, sectors: Sectors, blocker: Blocker, near: float, rival: int) -> None:
    occluders, discs = sectors.occluders, sectors.discs
    first, first_disc = len(occluders), len(discs)
    for occluder in work.occluders:
        occluders.append(occluder)
    for disc in work.discs:
        discs.append(disc)
    last, last_disc = len(occluders), len(discs)
    sectors.members.append(
        Member(blocker, near, first, last, first_disc, last_disc, rival, len(sectors.rivals))
    )
    sectors.met_by.append(-1)
    sectors.latest.append(0)


@kernel
def gather(work: Workspace, sectors: Sectors, dx: float, dy: float, far: float) -> None:
    """Fill the workspace with what can stop a line of this bearing, within `far` of the centre."""
    nearby, occluders, discs = work.nearby, work.occluders, work.discs
    nearby.clear()
    occluders.clear()
    discs.clear()
    link = first_link(sectors.heads, dx, dy)
    while link >= 0:
        number, link = sectors.links[link]
        member = sectors.members[number]
        if member.near <= far:
            nearby.append(member.blocker)
            for at in range(member.first_occluder, member.last_occluder):
                occluders.append(sectors.occluders[at])
            for at in range(member.first_disc, member.last_disc):
                discs.append(sectors.discs[at])


Segment = tuple[Point, Point]

#: An edge runs this many millimetres past what stops it, so that rounding leaves no gap.
_OVERRUN = 1e-3


class _Runs(NamedTuple):
    #: Each member's pivots end here, on the left and on the right. The source's come first.
    ends: list[tuple[int, int]]


@kernel
def add_shadows(work: Workspace, sectors: Sectors, look: Look, found: list[Segment]) -> None:
    """Add segments that include every shadow's edge in the field. Leave the pivots in `work`."""
    lefts, rights, source = work.left_pivots, work.right_pivots, look.source
    runs = _Runs(vector((0, 0)))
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
    """Add a member's discs, and its corners on the silhouette from some point of the source."""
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
    behind = forward(line, source.x, source.y) - support(source, line.dx, line.dy)
    if behind <= MARGIN and depth_of_cut(source, line) >= -MARGIN:
        x, y = far.x + line.dy * far_left, far.y - line.dx * far_left
        work.bitangents.append(Line(x, y, line.dx, line.dy, math.inf))


@kernel
def _first_stop(
    work: Workspace, sectors: Sectors, line: Line, start: float, stop: float, end: float
) -> float:
    """Find where a blocker first crosses a line, or negative if one does from `start` to `stop`."""
    link = first_link(sectors.heads, line.dx, line.dy)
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


#: An edge that faces this many radians away from all of the source is dark on both sides.
_TURNED_AWAY = 0.01


@kernel
def add_outlines(work: Workspace, sectors: Sectors, source: Box, found: list[Segment]) -> None:
    """Add the edges that may be lit. Call `add_shadows` first, which finds the pivots."""
    for member in sectors.members:
        blocker = member.blocker
        if blocker.kind == DISC:
            _add_round(source, blocker.bounds, found)
        for number in range(blocker.first, blocker.last):
            line, x, y = work.edges[number]
            if _may_be_lit(line, source, _TURNED_AWAY):
                found.append(((line.x, line.y), (x, y)))
    for pivots in (work.left_pivots, work.right_pivots):
        for pivot in pivots:
            if pivot.radius == 0.0 and not pivot.of_source:
                _plug(work, sectors, source, pivot, found)


@kernel
def _may_be_lit(line: Line, source: Box, angle: float) -> bool:
    behind = leftward(line, source.x, source.y) - support(source, -line.dy, line.dx)
    return behind <= MARGIN + angle * length_of(line.x - source.x, line.y - source.y)


@kernel
def _add_round(source: Box, disc: Box, found: list[Segment]) -> None:
    """Add a polygon just round a disc, so that it still meets whatever the disc touches."""
    radius = disc.radius + 2.0 * TOLERANCE
    sides = 4 * max(4, math.ceil(math.pi / math.acos(radius / (radius + CURVE_ERROR / 4)) / 4))
    far, step = radius / math.cos(math.pi / sides), math.tau / sides
    start = (
        disc.x + far * math.cos(step * (sides - 0.5)),
        disc.y + far * math.sin(step * (sides - 0.5)),
    )
    for number in range(sides):
        angle = step * (number + 0.5)
        end = disc.x + far * math.cos(angle), disc.y + far * math.sin(angle)
        # A shadow's edge starts on the disc, and leaves the polygon by a side that faces away.
        if _may_be_lit(line_through(start[0], start[1], end[0], end[1]), source, 2.0 * step):
            found.append((start, end))
        start = end


@kernel
def _plug(work: Workspace, sectors: Sectors, source: Box, at: Pivot, found: list[Segment]) -> None:
    """Add short segments that join a corner to the edges it touches, though rounding parts them."""
    x, y = at.x, at.y
    link = first_link(sectors.heads, x - source.x, y - source.y)
    while link >= 0:
        member, link = sectors.links[link]
        blocker = sectors.members[member].blocker
        if not holds(blocker.bounds, x, y, MARGIN):
            continue
        for number in range(blocker.first, blocker.last):
            edge = work.edges[number]
            aside = leftward(edge.line, x, y)
            if abs(aside) > TOLERANCE:
                continue
            line, end = edge.line, (edge.end_x, edge.end_y)
            if (x, y) == (line.x, line.y) or (x, y) == end:
                continue
            near_x, near_y = nearest_on(edge, x, y)
            if length_of(near_x - x, near_y - y) > TOLERANCE:
                continue
            if length_of(line.x - x, line.y - y) <= 2.0 * TOLERANCE:
                end = line.x, line.y
            elif length_of(end[0] - x, end[1] - y) > 2.0 * TOLERANCE:
                step = math.copysign(2.0 * TOLERANCE, aside)
                end = x + line.dy * step, y - line.dx * step
            found.append(((x, y), end))
