r"""The region beyond an edge, between two lines that lean outwards from its ends.

\           /
 \  wedge  /
  o-------o   edge

An edge of no length is an apex.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.convex import clipped
from tablejudge.geometry.core.distance import distance, nearest_on_segment
from tablejudge.geometry.core.lines import Line, circle_span, leftward, line_through, point_on
from tablejudge.geometry.core.shapes import Point, Shape, disc, heading
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import Box, box_of, reach, sliver_of, span


class Wedge(NamedTuple):
    """Everything to the left of three lines: down one side, along the edge, up the other side."""

    inward: Line
    base: Line
    outward: Line


#: A wedge with no sides holds everything.
EVERYWHERE = Wedge(*[Line(0.0, 0.0, 0.0, 0.0, 0.0)] * 3)


def wedge_beyond(edge: Shape, degrees: float) -> Wedge:
    """On the right of a segment, which for a polygon's side is the outside."""
    end, start = edge.corners
    return _leaning(line_through(*start, *end), end, degrees)


def wedge_from(apex: Point, direction: float, width: float) -> Wedge:
    """`width` degrees round a bearing: no more than 180, or else 360."""
    if width == 360.0:
        return EVERYWHERE
    return _leaning(Line(*apex, *heading(direction + 90.0), 0.0), apex, width / 2)


def _leaning(base: Line, end: Point, degrees: float) -> Wedge:
    (sin, cos), ux, uy = heading(degrees), base.dx, base.dy
    return Wedge(
        Line(base.x, base.y, ux * sin + uy * cos, uy * sin - ux * cos, math.inf),
        base,
        Line(*end, ux * sin - uy * cos, uy * sin + ux * cos, math.inf),
    )


def part_within(wedge: Wedge, polygon: Shape) -> Shape | None:
    """The part of a convex polygon inside the wedge; None if that has no area."""
    return clipped(polygon, wedge) if has_sides(wedge) else polygon


def distance_within(wedge: Wedge, origin: Shape, shape: Shape) -> float | None:
    """From `origin` to the nearest part of a base inside the wedge; None if that has no area."""
    if is_clear_of(wedge, box_of(shape)):
        return None
    depth = min(leftward(line, *at) for line in wedge for at in shape.corners) - shape.radius
    if depth >= -TOLERANCE or not has_sides(wedge):
        return distance(origin, shape)
    parts = _nearest_of_disc(origin, wedge, shape) if shape.radius else [part_within(wedge, shape)]
    return min((distance(origin, part) for part in parts if part), default=None)


def _nearest_of_disc(origin: Shape, wedge: Wedge, round: Shape) -> Iterator[Shape]:
    """Where the nearest point may be: the disc's own nearest, or on one of the wedge's sides."""
    centre = round.corners[0]
    feet = (nearest_on_segment(centre, *edge) for edge in origin.edges)
    inwards = line_through(*centre, *min(feet, key=lambda foot: math.dist(centre, foot)))
    nearest = point_on(inwards, min(inwards.length, round.radius))
    if wedge_holds(wedge, *nearest):
        yield disc(nearest)
    stretches = (-math.inf, 0.0), (0.0, wedge.base.length), (0.0, math.inf)
    for line, (start, stop) in zip(wedge, stretches, strict=True):
        enters, leaves = circle_span(line, *centre, round.radius, 0.0)
        enters, leaves = max(enters, start), min(leaves, stop)
        if enters <= leaves:
            yield Shape((point_on(line, enters), point_on(line, leaves)))


@kernel
def has_sides(wedge: Wedge) -> bool:
    return wedge.base.dx != 0.0 or wedge.base.dy != 0.0


@kernel
def wedge_holds(wedge: Wedge, x: float, y: float) -> bool:
    return (
        leftward(wedge.inward, x, y) >= 0.0
        and leftward(wedge.base, x, y) >= 0.0
        and leftward(wedge.outward, x, y) >= 0.0
    )


@kernel
def is_clear_of(wedge: Wedge, box: Box) -> bool:
    """Whether the box lies wholly beyond one of the wedge's three lines, or only touches it."""
    for line in wedge:
        if leftward(line, box.x, box.y) + reach(box, -line.dy, line.dx) <= sliver_of(box):
            return has_sides(wedge)
    return False


@kernel
def holds_all(wedge: Wedge, box: Box) -> bool:
    """Whether the box lies well inside the wedge."""
    if has_sides(wedge):
        for line in wedge:
            if leftward(line, box.x, box.y) - reach(box, -line.dy, line.dx) <= 2.0 * TOLERANCE:
                return False
    return True


@kernel
def is_spanned(wedge: Wedge, box: Box) -> bool:
    """Whether the box reaches both of the wedge's sides."""
    enters, leaves = span(box, wedge.inward, TOLERANCE)
    if enters > min(leaves, 0.0):
        return False
    enters, leaves = span(box, wedge.outward, TOLERANCE)
    return max(enters, 0.0) <= leaves
