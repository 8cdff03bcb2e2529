"""The one shape that sources, targets and round blockers take, and what is asked of it."""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling import kernel
from tablejudge.geometry.shapes import Point
from tablejudge.geometry.tolerance import TOLERANCE

#: Millimetres. The most that rounding moves a point on a large table.
_ROUNDING = 2e-11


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


class Line(NamedTuple):
    """The line through (x, y) that runs along the unit vector (dx, dy)."""

    x: float
    y: float
    dx: float
    dy: float


@kernel()
def disc_box(x: float, y: float, radius: float) -> Box:
    return Box(x, y, 1.0, 0.0, 0.0, 0.0, radius)


@kernel()
def length_of(dx: float, dy: float) -> float:
    """Several times as fast as `math.hypot` when compiled, and the same to the last bit plain."""
    return math.sqrt(dx * dx + dy * dy)


@kernel()
def other_leg(hypotenuse: float, leg: float) -> float:
    """Of a right triangle. Where two things just touch, the root must not magnify rounding."""
    spare = hypotenuse - abs(leg)
    return math.sqrt(spare * (hypotenuse + abs(leg))) if spare > _ROUNDING else 0.0


@kernel()
def line_through(ax: float, ay: float, bx: float, by: float) -> tuple[Line, float]:
    """The line from a to b, and how far along it b is."""
    length = length_of(bx - ax, by - ay)
    if length == 0.0:
        return Line(ax, ay, 1.0, 0.0), 0.0
    return Line(ax, ay, (bx - ax) / length, (by - ay) / length), length


@kernel()
def leftward(line: Line, x: float, y: float) -> float:
    """How far a point lies to the left of a line."""
    return (y - line.y) * line.dx - (x - line.x) * line.dy


@kernel()
def forward(line: Line, x: float, y: float) -> float:
    """How far along a line a point lies."""
    return (x - line.x) * line.dx + (y - line.y) * line.dy


@kernel()
def point_on(line: Line, along: float) -> Point:
    return line.x + line.dx * along, line.y + line.dy * along


@kernel()
def to_frame(box: Box, x: float, y: float) -> Point:
    """A point of the table, measured from the box's centre along its length and its width."""
    dx, dy = x - box.x, y - box.y
    return dx * box.ux + dy * box.uy, dy * box.ux - dx * box.uy


@kernel()
def from_frame(box: Box, along: float, across: float) -> Point:
    return box.x + (along * box.ux - across * box.uy), box.y + (along * box.uy + across * box.ux)


@kernel()
def corner_count(box: Box) -> int:
    """A disc counts its centre as its one corner."""
    return 4 if box.half_width > 0.0 else 2 if box.half_length > 0.0 else 1


@kernel()
def is_edge(box: Box) -> bool:
    return box.half_width == 0.0 and box.half_length > 0.0


@kernel()
def corner(box: Box, number: int) -> Point:
    """Corners run anticlockwise, and their numbers wrap round."""
    number &= 3 if box.half_width > 0.0 else 1
    along = box.half_length if (number + 1) & 2 == 0 else -box.half_length
    across = box.half_width if number & 2 == 0 else -box.half_width
    return from_frame(box, along, across)


@kernel()
def side_of(box: Box, number: int) -> tuple[Line, float]:
    """The line from a corner to the next, and the length between them."""
    (ax, ay), (bx, by) = corner(box, number), corner(box, number + 1)
    return line_through(ax, ay, bx, by)


@kernel()
def reach(box: Box, dx: float, dy: float) -> float:
    """How far the box extends from its centre in the direction of a unit vector."""
    along = abs(dx * box.ux + dy * box.uy) * box.half_length
    return along + abs(dy * box.ux - dx * box.uy) * box.half_width + box.radius


@kernel()
def sliver_of(target: Box) -> float:
    """A part this thin is nothing: the tolerance, or less where that would show in a share."""
    return min(TOLERANCE, 2e-7 * (min(target.half_length, target.half_width) + target.radius))


@kernel()
def depth_of_cut(box: Box, line: Line) -> float:
    """The thinner of the two parts into which a line cuts the box; negative if it misses."""
    return reach(box, -line.dy, line.dx) - abs(leftward(line, box.x, box.y))


@kernel()
def holds(box: Box, x: float, y: float, margin: float) -> bool:
    """Whether a point is in the box, or within `margin` of it."""
    if box.radius > 0.0:
        return length_of(x - box.x, y - box.y) <= box.radius + margin
    along, across = to_frame(box, x, y)
    return abs(along) <= box.half_length + margin and abs(across) <= box.half_width + margin


@kernel()
def span(box: Box, line: Line, margin: float) -> tuple[float, float]:
    """How far along itself a line enters and leaves the box grown by `margin`.

    If it misses, it leaves before it enters.
    """
    if box.radius > 0.0:
        radius, aside = box.radius + margin, abs(leftward(line, box.x, box.y))
        if aside > radius + _ROUNDING:
            return math.inf, -math.inf
        middle, half = forward(line, box.x, box.y), other_leg(radius, aside)
        return middle - half, middle + half
    along, across = to_frame(box, line.x, line.y)
    enters, leaves = _within(along, line.dx * box.ux + line.dy * box.uy, box.half_length + margin)
    above, below = _within(across, line.dy * box.ux - line.dx * box.uy, box.half_width + margin)
    return max(enters, above), min(leaves, below)


@kernel()
def _within(start: float, speed: float, limit: float) -> tuple[float, float]:
    """When something that moves from `start` is within `limit` of zero."""
    if speed == 0.0:
        return (-math.inf, math.inf) if abs(start) <= limit else (math.inf, -math.inf)
    one, other = (-limit - start) / speed, (limit - start) / speed
    return min(one, other), max(one, other)


@kernel()
def tangent(ax: float, ay: float, a_left: float, bx: float, by: float, b_left: float) -> Line:
    """The line that passes a and then b, with each at the given distance to its left.

    The points must be apart, by no less than the difference of those distances.
    """
    dx, dy, rise = bx - ax, by - ay, b_left - a_left
    run = 1.0 if rise == 0.0 else other_leg(length_of(dx, dy), rise)
    ux, uy = dx * run + dy * rise, dy * run - dx * rise
    length = length_of(ux, uy)
    ux, uy = ux / length, uy / length
    return Line(ax + uy * a_left, ay - ux * a_left, ux, uy)


@kernel()
def rim_meetings(disc: Box, line: Line) -> tuple[float, float]:
    """How far along a line it crosses a disc's rim, or all but touches it. Infinite for neither."""
    if 0.0 <= abs(leftward(line, disc.x, disc.y)) - disc.radius <= 4.0 * TOLERANCE:
        return forward(line, disc.x, disc.y), math.inf
    return span(disc, line, 0.0)


@kernel()
def rim_crossings(a: Box, b: Box) -> tuple[bool, Point, Point]:
    """Whether the rims of two discs meet, and where. Rims that touch meet twice at one point."""
    line, apart = line_through(a.x, a.y, b.x, b.y)
    nested = apart < abs(a.radius - b.radius) - TOLERANCE
    if apart == 0.0 or nested or apart > a.radius + b.radius + TOLERANCE:
        return False, (0.0, 0.0), (0.0, 0.0)
    # Measuring from the smaller disc keeps a tiny one's digits.
    if a.radius > b.radius:
        a, b, line = b, a, Line(b.x, b.y, -line.dx, -line.dy)
    along = ((apart - b.radius) * (apart + b.radius) + a.radius * a.radius) / (2.0 * apart)
    along = min(max(along, -a.radius), a.radius)
    aside = other_leg(a.radius, along)
    x, y = point_on(line, along)
    dx, dy = -line.dy * aside, line.dx * aside
    return True, (x + dx, y + dy), (x - dx, y - dy)
