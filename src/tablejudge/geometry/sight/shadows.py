"""The kernel's other top, for a target too large to cut into cells here, such as the whole table.

A shadow's edge runs along a bitangent, from its further pivot to the next blocker:

              near pivot
                 \\/
    source ------------------------+===========|   the shadow's edge
                                  /\\           |
                               far pivot     blocker
"""

import math

from tablejudge.geometry.compiling.dialect import Floats, kernel, none_like, release
from tablejudge.geometry.core.lines import point_on
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.sight.bitangents import crossing_between, find_bitangents
from tablejudge.geometry.sight.boxes import Box, span
from tablejudge.geometry.sight.corridors import corridor_of, find_nearby
from tablejudge.geometry.sight.looks import is_seen
from tablejudge.geometry.sight.occluders import find_occluders
from tablejudge.geometry.sight.packing import look_at, unpack_blockers
from tablejudge.geometry.sight.workspace import Look, Workspace, new_workspace

#: Millimetres. An edge runs this far past what stops it, so that rounding leaves no gap.
_OVERRUN = 1e-3


@kernel
def _occlude(work: Workspace, look: Look) -> Box:
    corridor = corridor_of(look)
    find_nearby(work, look, corridor)
    find_occluders(work, look, corridor)
    return corridor


def shadow_edges(blockers: Floats, source: Floats, target: Floats) -> list[tuple[Point, Point]]:
    """Segments that include every shadow's edge on the target."""
    work, look = new_workspace(), look_at(source, 0, target, 0)
    unpack_blockers(work, blockers)
    find_bitangents(work, look, _occlude(work, look))
    edges = none_like(((0.0, 0.0), (0.0, 0.0)))
    for line in work.bitangents:
        end, nearer = math.inf, span(look.target, line, _OVERRUN)[1]
        while nearer < end:
            end, nearer = nearer, crossing_between(work, line, _OVERRUN, nearer)
        if end > 0.0:
            edges.append(((line.x, line.y), point_on(line, end + _OVERRUN)))
    release(work)
    return edges


def points_seen(blockers: Floats, source: Floats, target: Floats, points: Floats) -> list[bool]:
    """Whether each of some points of the target, given as x and y, is seen."""
    work, look = new_workspace(), look_at(source, 0, target, 0)
    unpack_blockers(work, blockers)
    _occlude(work, look)
    seen = [is_seen(work, look, points[at], points[at + 1]) for at in range(0, len(points), 2)]
    release(work)
    return seen
