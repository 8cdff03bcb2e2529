"""The parts of blockers' outlines that can border what is seen."""

import math

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.lines import Line, leftward, length_of, line_through
from tablejudge.geometry.core.tolerance import CURVE_ERROR, TOLERANCE
from tablejudge.geometry.sight.boxes import Box, holds, reach
from tablejudge.geometry.sight.contact import nearest_on
from tablejudge.geometry.sight.corridors import MARGIN
from tablejudge.geometry.sight.workspace import DISC, Pivot, Workspace
from tablejudge.geometry.view.sectors import Sectors, first_link
from tablejudge.geometry.view.shadows import Segment

#: Radians. An edge that faces away from all of the source by this much is dark on both sides.
_TURNED_AWAY = 0.01


@kernel
def add_outlines(work: Workspace, sectors: Sectors, source: Box, found: list[Segment]) -> None:
    """For after `add_shadows`, whose pivots are joined to what they touch."""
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
    behind = leftward(line, source.x, source.y) - reach(source, -line.dy, line.dx)
    return behind <= MARGIN + angle * length_of(line.x - source.x, line.y - source.y)


@kernel
def _add_round(source: Box, disc: Box, found: list[Segment]) -> None:
    """A polygon just round a disc, so that it still meets whatever the disc touches."""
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
    """Short segments that join a corner to the edges it touches, though rounding parts them."""
    x, y = at.x, at.y
    link = first_link(sectors, x - source.x, y - source.y)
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
