r"""The region beyond an edge, between two lines that lean outwards from its ends.

\           /
 \  wedge  /
  o-------o   edge
"""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling import kernel
from tablejudge.geometry.shapes import Point
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    corner,
    leftward,
    point_on,
    reach,
    sliver_of,
    span,
)
from tablejudge.geometry.tolerance import TOLERANCE


class Wedge(NamedTuple):
    """Everything to the left of three lines: down one side, along the edge, up the other side."""

    inward: Line
    base: Line
    outward: Line


#: A wedge with no sides holds everything.
EVERYWHERE = Wedge(*[Line(0.0, 0.0, 0.0, 0.0)] * 3)


def wedge_beyond(edge: Box, degrees: float) -> Wedge:
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    ux, uy = edge.ux, edge.uy
    end, start = corner(edge, 0), corner(edge, 1)
    return Wedge(
        Line(*start, ux * sin + uy * cos, uy * sin - ux * cos),
        Line(*start, ux, uy),
        Line(*end, ux * sin - uy * cos, uy * sin + ux * cos),
    )


def ring_round(wedge: Wedge, extent: float) -> tuple[Point, ...]:
    """A convex, anticlockwise ring round all of the wedge within `extent` of its edge."""
    inward, base, outward = wedge
    start, end = point_on(inward, -extent), point_on(outward, extent)
    dx, dy = -base.dy * extent, base.dx * extent
    far = (end[0] + dx, end[1] + dy), (start[0] + dx, start[1] + dy)
    return start, (inward.x, inward.y), (outward.x, outward.y), end, *far


@kernel()
def has_sides(wedge: Wedge) -> bool:
    return wedge.base.dx != 0.0 or wedge.base.dy != 0.0


@kernel()
def wedge_holds(wedge: Wedge, x: float, y: float) -> bool:
    return (
        leftward(wedge.inward, x, y) >= 0.0
        and leftward(wedge.base, x, y) >= 0.0
        and leftward(wedge.outward, x, y) >= 0.0
    )


@kernel()
def is_clear_of(wedge: Wedge, box: Box) -> bool:
    """Whether the box lies wholly beyond one of the wedge's three lines, or only touches it."""
    for line in wedge:
        if leftward(line, box.x, box.y) + reach(box, -line.dy, line.dx) <= sliver_of(box):
            return has_sides(wedge)
    return False


@kernel()
def is_spanned(wedge: Wedge, box: Box) -> bool:
    """Whether the box reaches both of the wedge's sides."""
    enters, leaves = span(box, wedge.inward, TOLERANCE)
    if enters > min(leaves, 0.0):
        return False
    enters, leaves = span(box, wedge.outward, TOLERANCE)
    return max(enters, 0.0) <= leaves
