"""Convex shapes: the Minkowski sum of two, shrinking and clipping one, and those of an outline."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tablejudge.geometry.core.distance import nearest_on_segment
from tablejudge.geometry.core.lines import Line, leftward, line_through
from tablejudge.geometry.core.shapes import (
    Outline,
    Point,
    Shape,
    between,
    orientation,
    ring_edges,
)
from tablejudge.geometry.core.tolerance import STRAIGHT


def minkowski_sum(shape: Shape, base: Shape) -> Shape:
    """Where the centre of `base` (given about the origin) is if they meet."""
    radius = shape.radius + base.radius
    if len(base.corners) == 1:
        return Shape(shape.shifted(*base.corners[0]).corners, radius)
    if len(shape.corners) == 1:
        return Shape(base.shifted(*shape.corners[0]).corners, radius)
    # Walk round both at once, always along the edge whose direction comes next.
    walks = [_edges_by_direction(shape), _edges_by_direction(base)]
    here = [walk[0][1] for walk in walks]
    steps = [(angle, which, end) for which in (0, 1) for angle, _, end in walks[which]]
    corners = []
    for _, which, end in sorted(steps, key=lambda step: step[0]):
        here[which] = end
        corners.append((here[0][0] + here[1][0], here[0][1] + here[1][1]))
    return Shape(true_corners(corners), radius)


def _edges_by_direction(shape: Shape) -> list[tuple[float, Point, Point]]:
    return sorted((math.atan2(b[1] - a[1], b[0] - a[0]), a, b) for a, b in shape.edges)


def shrunk(shape: Shape, by: float) -> Shape | None:
    """The points at least `by` deep in `shape`; None if they have no area."""
    if by <= shape.radius and (by < shape.radius or len(shape.corners) > 2):
        return shape.grown(-by)
    if len(shape.corners) < 3:
        return None
    return clipped(shape, sides_of(shape), by - shape.radius)


def clipped(shape: Shape, sides: Iterable[Line], margin: float = 0.0) -> Shape | None:
    """The part of a polygon that is `margin` or more left of each line; None if it has no area."""
    ring = list(shape.corners)
    for side in sides:  # Sutherland and Hodgman's method.
        edges, ring = ring_edges(ring), []
        for a, b in edges:
            at_a, at_b = leftward(side, *a) - margin, leftward(side, *b) - margin
            if at_a >= 0.0:
                ring.append(a)
            if at_a * at_b < 0.0:
                ring.append(between(a, b, at_a / (at_a - at_b)))
        if len(ring) < 3:
            return None
    corners = true_corners(ring)
    return Shape(corners) if len(corners) > 2 else None


def sides_of(shape: Shape) -> list[Line]:
    return [line_through(*start, *end) for start, end in shape.edges]


def is_between(before: Point, corner: Point, after: Point) -> bool:
    return math.dist(corner, nearest_on_segment(corner, before, after)) <= STRAIGHT


def true_corners(ring: Sequence[Point]) -> tuple[Point, ...]:
    """A ring without the points that repeat, or lie on a straight side."""
    kept: list[Point] = []
    for corner, after in pairwise(ring):
        if not is_between(kept[-1] if kept else ring[-1], corner, after):
            kept.append(corner)
    if not kept or not is_between(kept[-1], ring[-1], kept[0]):
        kept.append(ring[-1])
    return tuple(kept)


def as_convex(outline: Outline) -> Shape | None:
    """The outline as one shape, if it is a disc, a straight wall or a convex polygon."""
    if not outline.filled:
        parts = rim_parts(outline)
        return parts[0] if len(parts) == 1 else None
    if len(outline.chains) > 1:
        return None
    ring = true_corners(outline.chains[0])
    convex = all(orientation(ring[n - 2], ring[n - 1], ring[n]) > 0.0 for n in range(len(ring)))
    return Shape(ring) if len(ring) < 3 or convex else None


def rim_parts(outline: Outline) -> tuple[Shape, ...]:
    """Each straight side as a segment, or the whole of a disc: what a base meets from outside."""
    if outline.filled:
        sides = [side for ring in outline.chains for side in ring_edges(true_corners(ring))]
        return tuple(Shape(side) for side in sides)
    first, *rest = outline.chains[0]
    bends = [first]
    for corner, after in zip(rest, [*rest[1:], None], strict=False):
        if not is_between(bends[-1], corner, after or bends[-1]):
            bends.append(corner)
    walls = tuple(Shape(side) for side in pairwise(bends))
    return walls or (Shape((first,), outline.radius),)
