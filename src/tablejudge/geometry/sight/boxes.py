"""Bases and arcs as the sight kernel packs them, and what is asked of them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.convex import clipped
from tablejudge.geometry.core.distance import distance, nearest_on_segment
from tablejudge.geometry.core.lines import (
    Line,
    Span,
    circle_crossings,
    circle_span,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Point, Shape, disc, heading
from tablejudge.geometry.core.tolerance import TOLERANCE

#: A sliver this thin, for the target's half width, changes no share by a part in a million.
UNSEEN_SHARE = 2e-7


class Box(NamedTuple):
    """A rectangle round (x, y), or a disc if it has a `radius` and no sides.

    Its length lies along the unit vector (ux, uy). Without width it is an edge, which faces left
    of that vector; without length either it is a point.
    """

    x: float
    y: float
    ux: float
    uy: float
    half_length: float
    half_width: float
    radius: float


@lru_cache(maxsize=4096)
def box_of(shape: Shape) -> Box:
    """Make the box of a disc, a segment or a rectangle. A segment faces right, like a side."""
    corners = shape.corners
    if len(corners) == 1:
        return disc_box(*corners[0], shape.radius)
    side = line_through(*corners[-1], *corners[0])
    (x, y), (far_x, far_y) = corners[0], corners[len(corners) // 2]
    width = math.dist(corners[0], corners[1]) if len(corners) > 2 else 0.0
    return Box((x + far_x) / 2, (y + far_y) / 2, side.dx, side.dy, side.length / 2, width / 2, 0.0)


@kernel
def disc_box(x: float, y: float, radius: float) -> Box:
    return Box(x, y, 1.0, 0.0, 0.0, 0.0, radius)


@kernel
def to_frame(box: Box, x: float, y: float) -> Point:
    """Measure a point of the table from the box's centre, along its length and its width."""
    dx, dy = x - box.x, y - box.y
    return dx * box.ux + dy * box.uy, dy * box.ux - dx * box.uy


@kernel
def from_frame(box: Box, along: float, across: float) -> Point:
    return box.x + (along * box.ux - across * box.uy), box.y + (along * box.uy + across * box.ux)


@kernel
def corner_count(box: Box) -> int:
    """Count the corners. A disc counts its centre as its one corner."""
    return 4 if box.half_width > 0.0 else 2 if box.half_length > 0.0 else 1


@kernel
def is_edge(box: Box) -> bool:
    return box.half_width == 0.0 and box.half_length > 0.0


@kernel
def corner(box: Box, number: int) -> Point:
    """Find a corner. They run anticlockwise, and their numbers wrap round."""
    x, y, ux, uy, along, across, _ = box
    number &= 3 if across > 0.0 else 1
    along, across = -along if (number + 1) & 2 else along, -across if number & 2 else across
    return x + (along * ux - across * uy), y + (along * uy + across * ux)


@kernel
def side_of(box: Box, number: int) -> Line:
    """Find the line from a corner to the next."""
    (ax, ay), (bx, by) = corner(box, number), corner(box, number + 1)
    return line_through(ax, ay, bx, by)


@kernel
def support(box: Box, dx: float, dy: float) -> float:
    """Find how far the box extends from its centre in the direction of a unit vector."""
    _, _, ux, uy, half_length, half_width, radius = box
    return abs(dx * ux + dy * uy) * half_length + abs(dy * ux - dx * uy) * half_width + radius


@kernel
def sliver_of(target: Box) -> float:
    """Find how thin a part counts as nothing: the tolerance, or less if a share would show it."""
    return min(
        TOLERANCE, UNSEEN_SHARE * (min(target.half_length, target.half_width) + target.radius)
    )


@kernel
def depth_of_cut(box: Box, line: Line) -> float:
    """Measure the thinner part that a line cuts off the box. It is negative for a miss."""
    return support(box, -line.dy, line.dx) - abs(leftward(line, box.x, box.y))


@kernel
def holds(box: Box, x: float, y: float, margin: float) -> bool:
    """Say whether a point is in the box, or within `margin` of it."""
    if box.radius > 0.0:
        return length_of(x - box.x, y - box.y) <= box.radius + margin
    along, across = to_frame(box, x, y)
    return abs(along) <= box.half_length + margin and abs(across) <= box.half_width + margin


@kernel
def span(box: Box, line: Line, margin: float) -> Span:
    """Find where a line crosses the box grown by `margin`."""
    if box.radius > 0.0:
        return circle_span(line, box.x, box.y, box.radius + margin, 0.0)
    along, across = to_frame(box, line.x, line.y)
    enters, leaves = _within(along, line.dx * box.ux + line.dy * box.uy, box.half_length + margin)
    above, below = _within(across, line.dy * box.ux - line.dx * box.uy, box.half_width + margin)
    return above if above > enters else enters, below if below < leaves else leaves


@kernel
def _within(start: float, speed: float, limit: float) -> tuple[float, float]:
    """Find when something that moves from `start` is within `limit` of zero."""
    if speed == 0.0:
        return (-math.inf, math.inf) if abs(start) <= limit else (math.inf, -math.inf)
    one, other = (-limit - start) / speed, (limit - start) / speed
    return (one, other) if one <= other else (other, one)


@kernel
def rim_meetings(disc: Box, line: Line) -> Span:
    """Find where a line crosses a disc's rim, or all but touches it."""
    return circle_span(line, disc.x, disc.y, disc.radius, 4.0 * TOLERANCE)


@kernel
def rim_crossings(a: Box, b: Box) -> tuple[bool, Point, Point]:
    return circle_crossings((a.x, a.y), a.radius, (b.x, b.y), b.radius, TOLERANCE)


# The region beyond an edge, between two lines that lean outwards from its ends.
#
# \           /
#  \  wedge  /
#   o-------o   edge
#
# An edge of no length is an apex.


class Wedge(NamedTuple):
    """Everything to the left of three lines: down one side, along the edge, up the other side."""

    inward: Line
    base: Line
    outward: Line


#: A wedge with no sides holds everything.
EVERYWHERE = Wedge(*[Line(0.0, 0.0, 0.0, 0.0, 0.0)] * 3)


def wedge_beyond(edge: Shape, degrees: float) -> Wedge:
    """Make the wedge on the right of a segment, which for a polygon's side is the outside."""
    end, start = edge.corners
    return _leaning(line_through(*start, *end), end, degrees)


def wedge_from(apex: Point, direction: float, width: float) -> Wedge:
    """Make a wedge of `width` degrees round a bearing: no more than 180, or else 360."""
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
    """Find the part of a convex polygon inside the wedge, or None if that has no area."""
    return clipped(polygon, wedge) if has_sides(wedge) else polygon


# A base's arcs often share their origin.
_distance = lru_cache(maxsize=4096)(distance)


def distance_within(wedge: Wedge, origin: Shape, shape: Shape) -> float | None:
    """Measure from `origin` to the nearest part of a base inside the wedge, if that has area."""
    if is_clear_of(wedge, box := box_of(shape)):
        return None
    if holds_all(wedge, box):
        return _distance(origin, shape)
    if (
        min(leftward(line, *at) for line in wedge for at in shape.corners)
        >= shape.radius - TOLERANCE
    ):
        return _distance(origin, shape)
    parts = _nearest_of_disc(origin, wedge, shape) if shape.radius else [part_within(wedge, shape)]
    return min((distance(origin, part) for part in parts if part), default=None)


def _nearest_of_disc(origin: Shape, wedge: Wedge, round: Shape) -> Iterator[Shape]:
    """List where the nearest point may be: the disc's own nearest, or on a side of the wedge."""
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
    """Say whether the box lies wholly beyond one of the wedge's three lines, or only touches it."""
    for x, y, dx, dy, _ in wedge:
        middle = (box.y - y) * dx - (box.x - x) * dy
        if middle < TOLERANCE and middle + support(box, -dy, dx) <= sliver_of(box):
            return has_sides(wedge)
    return False


@kernel
def holds_all(wedge: Wedge, box: Box) -> bool:
    """Say whether the box lies well inside the wedge."""
    if has_sides(wedge):
        size = box.half_length + box.half_width + box.radius + 2.0 * TOLERANCE
        for x, y, dx, dy, _ in wedge:
            middle = (box.y - y) * dx - (box.x - x) * dy
            if middle <= size and middle - support(box, -dy, dx) <= 2.0 * TOLERANCE:
                return False
    return True


@kernel
def is_spanned(wedge: Wedge, box: Box) -> bool:
    """Say whether the box meets both of the wedge's sides."""
    enters, leaves = span(box, wedge.inward, TOLERANCE)
    if enters > min(leaves, 0.0):
        return False
    enters, leaves = span(box, wedge.outward, TOLERANCE)
    return max(enters, 0.0) <= leaves
