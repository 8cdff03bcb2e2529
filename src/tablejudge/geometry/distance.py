"""How far apart shapes are."""

import math
from collections.abc import Iterable

from tablejudge.geometry.shapes import Outline, Point, Shape
from tablejudge.geometry.tolerance import TOLERANCE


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


def _widest_separation(a: Shape, b: Shape) -> float:
    """The most that `b`'s polygon lies beyond any one edge of `a`'s; -inf if `a` is a point."""
    widest = -math.inf
    for (ax, ay), (bx, by) in a.edges:
        length = math.hypot(bx - ax, by - ay)
        if length:
            nx, ny = (by - ay) / length, (ax - bx) / length
            widest = max(widest, min([(x - ax) * nx + (y - ay) * ny for x, y in b.corners]))
    return widest


def gap(a: Shape, b: Shape) -> float:
    """The distance between two shapes; if they overlap, minus the least shift that parts them."""
    radii = a.radius + b.radius
    separation = max(_widest_separation(a, b), _widest_separation(b, a))
    # Points and segments that lie on one line are apart although no edge separates them.
    flat = len(a.corners) < 3 and len(b.corners) < 3
    if separation > 0.0 or (flat and not -math.inf < separation < -1e-9):
        return math.dist(*nearest_points(a, b)) - radii
    return separation - radii


def distance(a: Shape, b: Shape) -> float:
    """The distance between two shapes; 0 if they touch or overlap."""
    return max(0.0, gap(a, b))


def encloses(edges: Iterable[tuple[Point, Point]], point: Point) -> bool:
    """Whether closed rings hold `point`. A point on an edge may go either way."""
    x, y = point
    inside = False
    for (ax, ay), (bx, by) in edges:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def outline_gap(shape: Shape, outline: Outline) -> float:
    """The distance from a shape to an outline; negative if they overlap, but then no true depth."""
    if not outline.edges:
        return gap(shape, Shape(outline.chains[0], outline.radius))
    nearest = min(gap(shape, Shape(edge)) for edge in outline.edges)
    count = len(shape.corners)
    middle = sum(x for x, _ in shape.corners) / count, sum(y for _, y in shape.corners) / count
    if outline.filled and encloses(outline.edges, middle):
        return -min(math.dist(middle, nearest_on_segment(middle, *e)) for e in outline.edges)
    return nearest


def overlaps(shape: Shape, outline: Outline) -> bool:
    """Whether a shape does more than touch an outline."""
    if not outline.edges:
        return gap(shape, Shape(outline.chains[0], outline.radius)) < -TOLERANCE
    left, bottom, right, top = shape.bounds
    for (ax, ay), (bx, by) in outline.edges:
        apart = (
            max(ax, bx) < left or min(ax, bx) > right or max(ay, by) < bottom or min(ay, by) > top
        )
        if not apart and gap(shape, Shape(((ax, ay), (bx, by)))) < -TOLERANCE:
            return True
    return outline.filled and encloses(outline.edges, ((left + right) / 2, (bottom + top) / 2))
