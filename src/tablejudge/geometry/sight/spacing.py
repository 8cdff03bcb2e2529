"""How far apart two boxes are, and how far an edge is from the part of a box in its wedge."""

import math

from tablejudge.geometry.convex import clipped
from tablejudge.geometry.distance import distance, nearest_on_segment
from tablejudge.geometry.shapes import Shape
from tablejudge.geometry.sight.boxes import (
    Box,
    corner,
    leftward,
    line_through,
    point_on,
    reach,
    span,
    to_frame,
)
from tablejudge.geometry.sight.wedges import Wedge, is_clear_of, ring_round, wedge_holds
from tablejudge.geometry.tolerance import TOLERANCE


def apart(a: Box, b: Box) -> float:
    """0 if they touch or overlap. Five times as fast as `distance`, which takes any shapes."""
    (a_parts, from_a), (b_parts, from_b) = _nearest_corner(a, b), _nearest_corner(b, a)
    return max(0.0, min(from_a, from_b) - a.radius - b.radius) if a_parts or b_parts else 0.0


def _nearest_corner(box: Box, other: Box) -> tuple[bool, float]:
    """Whether `other` is beyond a side of the box, and how far its nearest corner is."""
    _, _, ux, uy, length, width, _ = box
    x, y = to_frame(box, other.x, other.y)
    cos, sin = other.ux * ux + other.uy * uy, other.uy * ux - other.ux * uy
    ahead_x, ahead_y = cos * other.half_length, sin * other.half_length
    left_x, left_y = -sin * other.half_width, cos * other.half_width
    parts = abs(x) > length + abs(ahead_x) + abs(left_x) or abs(y) > width + abs(ahead_y) + abs(
        left_y
    )
    nearest = math.inf
    for end_x, end_y in ((x + ahead_x, y + ahead_y), (x - ahead_x, y - ahead_y)):
        for corner_x, corner_y in (
            (end_x + left_x, end_y + left_y),
            (end_x - left_x, end_y - left_y),
        ):
            dx, dy = abs(corner_x) - length, abs(corner_y) - width
            nearest = min(nearest, math.hypot(dx if dx > 0.0 else 0.0, dy if dy > 0.0 else 0.0))
    return parts, nearest


def apart_in_wedge(edge: Box, wedge: Wedge, box: Box) -> float | None:
    """From an edge to the nearest part of a box inside its wedge; None if that has no area."""
    if is_clear_of(wedge, box):
        return None
    depths = (leftward(line, box.x, box.y) - reach(box, -line.dy, line.dx) for line in wedge)
    if min(depths) >= -TOLERANCE:
        return apart(edge, box)
    ends = Shape((corner(edge, 0), corner(edge, 1)))
    parts = _round_parts(ends, wedge, box) if box.radius else _straight_parts(wedge, box)
    return min((distance(ends, part) for part in parts), default=None)


def _straight_parts(wedge: Wedge, box: Box) -> list[Shape]:
    corners = tuple(corner(box, number) for number in range(4))
    furthest = max(math.dist(point, wedge.base[:2]) for point in corners)
    part = clipped(Shape(corners), Shape(ring_round(wedge, 2 * furthest)))
    return [part] if part else []


def _round_parts(edge: Shape, wedge: Wedge, disc: Box) -> list[Shape]:
    """Where the nearest point may be: the disc's own nearest, or on one of the wedge's sides."""
    centre = disc.x, disc.y
    inwards, length = line_through(*centre, *nearest_on_segment(centre, *edge.corners))
    nearest = point_on(inwards, min(length, disc.radius))
    parts = [Shape((nearest,))] if wedge_holds(wedge, *nearest) else []
    stretches = (-math.inf, 0.0), (0.0, math.dist(*edge.corners)), (0.0, math.inf)
    for line, (start, stop) in zip(wedge, stretches, strict=True):
        enters, leaves = span(disc, line, 0.0)
        enters, leaves = max(enters, start), min(leaves, stop)
        if enters <= leaves:
            parts.append(Shape((point_on(line, enters), point_on(line, leaves))))
    return parts
