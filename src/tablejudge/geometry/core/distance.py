"""How far apart shapes are."""

import math
from collections.abc import Iterable, Sequence

from tablejudge.geometry.core.shapes import Outline, Point, Shape, mean_of, widened
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    squared = dx * dx + dy * dy
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    if along <= 0.0:
        return start
    if along >= squared:
        return end
    return start[0] + dx * along / squared, start[1] + dy * along / squared


def nearest_points(a: Shape, b: Shape) -> tuple[Point, Point]:
    """The closest pair on two polygons that lie apart, radii left out: one on `a`, one on `b`."""
    best, pair = math.inf, (a.corners[0], b.corners[0])
    for one, other, swapped in ((a, b, False), (b, a, True)):
        for start, end in other.edges:
            for corner in one.corners:
                foot = nearest_on_segment(corner, start, end)
                length = math.dist(corner, foot)
                if length < best:
                    best, pair = length, ((foot, corner) if swapped else (corner, foot))
    return pair


def _beyond_sides(shape: Shape, corners: Sequence[Point]) -> tuple[float, float]:
    """The most that `corners` all lie beyond one side, and the least distance of one to a side."""
    separation, nearest = -math.inf, math.inf
    ax, ay = shape.corners[-1]
    for bx, by in shape.corners:
        if length := math.hypot(bx - ax, by - ay):
            dx, dy, least = (bx - ax) / length, (by - ay) / length, math.inf
            for x, y in corners:
                out, along = (x - ax) * dy - (y - ay) * dx, (x - ax) * dx + (y - ay) * dy
                past = along if along < 0.0 else along - length if along > length else 0.0
                if out < least:
                    least = out
                if out * out + past * past < nearest:
                    nearest = out * out + past * past
            separation = max(separation, least)
        ax, ay = bx, by
    return separation, math.sqrt(nearest)


def signed_distance(a: Shape, b: Shape) -> float:
    """The distance between two shapes; if they overlap, minus the least shift that parts them."""
    (past_a, from_a), (past_b, from_b) = _beyond_sides(a, b.corners), _beyond_sides(b, a.corners)
    separation, radii = max(past_a, past_b), a.radius + b.radius
    if separation == -math.inf:
        return math.dist(a.corners[0], b.corners[0]) - radii
    # Points and segments that lie on one line are apart although no side separates them.
    flat = len(a.corners) < 3 and len(b.corners) < 3
    apart = separation > 0.0 or (flat and separation >= -ROUNDING)
    return (min(from_a, from_b) if apart else separation) - radii


def depth_at(point: Point, shape: Shape) -> float:
    """How far inside a shape a point is; outside, minus its distance."""
    if len(shape.corners) < 3:
        return -signed_distance(Shape((point,)), shape)
    past, nearest = _beyond_sides(shape, (point,))
    return shape.radius - (nearest if past > 0.0 else past)


def distance(a: Shape, b: Shape) -> float:
    """The distance between two shapes; 0 if they touch or overlap."""
    return max(0.0, signed_distance(a, b))


def encloses(edges: Iterable[tuple[Point, Point]], point: Point) -> bool:
    """Whether closed rings hold `point`. A point on an edge may go either way."""
    x, y = point
    inside = False
    for (ax, ay), (bx, by) in edges:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def depth_in(outline: Outline, point: Point) -> float:
    """How far inside a polygon a point is; 0 outside it."""
    if not outline.filled or not encloses(outline.edges, point):
        return 0.0
    return min(math.dist(point, nearest_on_segment(point, *edge)) for edge in outline.edges)


def is_within(shape: Shape, outline: Outline, margin: float) -> bool:
    """Whether a shape is nearer than `margin` to an outline, or inside it."""
    if not outline.edges:
        return signed_distance(shape, Shape(outline.chains[0], outline.radius)) < margin
    left, bottom, right, top = widened(shape.bounds, abs(margin))
    for edge in outline.edges:
        (ax, ay), (bx, by) = edge
        beside = (ax < left and bx < left) or (ax > right and bx > right)
        apart = beside or (ay < bottom and by < bottom) or (ay > top and by > top)
        if not apart and signed_distance(shape, Shape(edge)) < margin:
            return True
    return outline.filled and encloses(outline.edges, mean_of(shape.corners))


def overlaps(shape: Shape, outline: Outline) -> bool:
    return is_within(shape, outline, -TOLERANCE)
