"""Minkowski sums, shrinking and clipping of convex shapes, and their times of impact."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from operator import itemgetter

from tablejudge.geometry.core.distance import encloses, nearest_on_segment, signed_distance
from tablejudge.geometry.core.lines import (
    Line,
    Span,
    crossing_angles,
    entry_by_side,
    forward,
    leftward,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Outline,
    Point,
    Shape,
    between,
    disc,
    orientation,
    ring_edges,
    turned,
)
from tablejudge.geometry.core.tolerance import STRAIGHT, TOLERANCE


def minkowski_sum(shape: Shape, base: Shape) -> Shape:
    """Find where the centre of `base`, given about the origin, is if the two meet."""
    radius = shape.radius + base.radius
    if len(base.corners) == 1:
        return Shape(shape.shifted(*base.corners[0]).corners, radius)
    if len(shape.corners) == 1:
        return Shape(base.shifted(*shape.corners[0]).corners, radius)
    return Shape(_sum_of_polygons(shape.corners, base.corners), radius)


@lru_cache(maxsize=1024)  # A base, its zone and contact with it all have the same corners.
def _sum_of_polygons(*rings: tuple[Point, ...]) -> tuple[Point, ...]:
    """Walk round both at once, always along the edge whose direction comes next."""
    walks = list(map(_edges_by_direction, rings))
    here = [walk[0][1] for walk in walks]
    steps = [(angle, which, end) for which in (0, 1) for angle, _, end in walks[which]]
    corners = []
    for _, which, end in sorted(steps, key=itemgetter(0)):
        here[which] = end
        corners.append((here[0][0] + here[1][0], here[0][1] + here[1][1]))
    return true_corners(corners)


def _edges_by_direction(ring: Sequence[Point]) -> list[tuple[float, Point, Point]]:
    return sorted((math.atan2(b[1] - a[1], b[0] - a[0]), a, b) for a, b in ring_edges(ring))


def shrunk(shape: Shape, by: float) -> Shape | None:
    """Find the points at least `by` deep in `shape`, or None if they have no area."""
    if by <= shape.radius and (by < shape.radius or len(shape.corners) > 2):
        return shape.grown(-by)
    if len(shape.corners) < 3:
        return None
    return clipped(shape, sides_of(shape), by - shape.radius)


def clipped(shape: Shape, sides: Iterable[Line], margin: float = 0.0) -> Shape | None:
    """Keep the part of a polygon that is `margin` or more left of each line, if that has area."""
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
    """Drop the points of a ring that repeat, or lie on a straight side."""
    kept: list[Point] = []
    for corner, after in pairwise(ring):
        if not is_between(kept[-1] if kept else ring[-1], corner, after):
            kept.append(corner)
    if not kept or not is_between(kept[-1], ring[-1], kept[0]):
        kept.append(ring[-1])
    return tuple(kept)


def as_convex(outline: Outline) -> Shape | None:
    """Make the outline one shape, if it is a disc, a straight wall or a convex polygon."""
    if not outline.filled:
        parts = rim_parts(outline)
        return parts[0] if len(parts) == 1 else None
    if len(outline.chains) > 1:
        return None
    ring = true_corners(outline.chains[0])
    convex = all(orientation(ring[n - 2], ring[n - 1], ring[n]) > 0.0 for n in range(len(ring)))
    return Shape(ring) if len(ring) < 3 or convex else None


def rim_parts(outline: Outline) -> tuple[Shape, ...]:
    """List what a base can meet from outside: each straight side, or the whole of a disc."""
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


# Time of impact: when a base first meets a shape, along a leg or turning on the spot.
#
# A `base` here is centred on the origin. It meets a shape when their signed distance falls below
# `-depth`, or, where `touching` counts, when it falls to that.


def span_through(line: Line, shape: Shape, margin: float) -> Span | None:
    """Find the stretch of an endless line whose signed distance to a shape is under `margin`."""
    radius = shape.radius + margin
    asides = [leftward(line, x, y) for x, y in shape.corners]
    if min(asides) >= radius or max(asides) <= -radius:
        return None
    sides = sides_of(shape)
    if radius <= 0.0:
        return _span_inside(line, sides, -radius) if len(sides) > 2 else None
    back = line._replace(dx=-line.dx, dy=-line.dy)
    enters, leaves = (min(entry_by_side(way, s, radius) for s in sides) for way in (line, back))
    return (enters, -leaves) if max(enters, leaves) < math.inf else None


def _span_inside(line: Line, sides: list[Line], depth: float) -> Span | None:
    """Clip a line to a convex polygon, by Cyrus and Beck's method."""
    enters, leaves = -math.inf, math.inf
    for side in sides:
        room, outward = (
            leftward(side, line.x, line.y) - depth,
            line.dx * side.dy - line.dy * side.dx,
        )
        if outward > 0.0:
            leaves = min(leaves, room / outward)
        elif outward < 0.0:
            enters = max(enters, room / outward)
        elif room <= 0.0:
            return None
    return (enters, leaves) if enters < leaves else None


def impact_on_leg(
    base: Shape, start: Point, end: Point, shape: Shape, depth: float = 0.0, touching: bool = False
) -> float | None:
    """Find how far the base has gone from `start` towards `end` when it first meets `shape`."""
    leg, obstacle = line_through(*start, *end), minkowski_sum(shape, base)
    # The tolerance decides whether they meet; the true outline says where.
    crossing = span_through(leg, obstacle, -depth - TOLERANCE)
    if crossing and crossing[0] < leg.length and crossing[1] > 0.0:
        return max(0.0, (span_through(leg, obstacle, -depth) or crossing)[0])
    if not touching:
        return None
    # A graze is nearest at an end of the leg, or abreast of a corner.
    abreast = (forward(leg, *corner) for corner in obstacle.corners)
    for far in sorted({0.0, leg.length, *(far for far in abreast if 0.0 < far < leg.length)}):
        if signed_distance(disc(point_on(leg, far)), obstacle) + depth <= TOLERANCE:
            return far
    return None


def first_deeper_in(outline: Outline, start: Point, end: Point, depth: float) -> float | None:
    """Find how far a point goes before it is over `depth` inside a polygon."""
    leg, edges = line_through(*start, *end), [Shape(edge) for edge in outline.edges]
    near_rim = [(span, e) for e in edges if (span := span_through(leg, e, depth + TOLERANCE))]
    reached = exactly = 0.0
    for (enters, leaves), edge in [*sorted(near_rim), ((leg.length, leg.length), edges[0])]:
        enters = min(enters, leg.length)
        if enters > reached and encloses(outline.edges, point_on(leg, (reached + enters) / 2)):
            return max(0.0, exactly)
        if leaves > reached:
            reached, exactly = leaves, (span_through(leg, edge, depth) or (enters, leaves))[1]
    return None


def impact_in_turn(
    base: Shape, at: Point, degrees: float, shape: Shape, depth: float = 0.0, touching: bool = False
) -> float | None:
    """Find how many of `degrees` (clockwise) the base turns before it meets `shape`."""
    shape = shape.shifted(-at[0], -at[1])
    limit = -depth + (TOLERANCE if touching else -TOLERANCE)
    swing = max(math.hypot(*corner) for corner in base.corners)
    if signed_distance(disc(ORIGIN, swing + base.radius), shape) > limit:
        return None
    sense = math.copysign(1.0, degrees)
    turns = turns_to_meet(base, degrees, shape, limit)
    # Between two events the base is either clear all the way or nowhere.
    for first, last in pairwise([0.0, *turns, abs(degrees)]):
        middle = sense * (first + last) / 2
        there = Shape(tuple(turned(corner, ORIGIN, middle) for corner in base.corners), base.radius)
        if signed_distance(there, shape) < limit:
            return sense * first
    return None


def turns_to_meet(base: Shape, degrees: float, shape: Shape, apart: float) -> list[float]:
    """Find how far into a turn about the origin the two may be just `apart`, in rising order."""
    sense = math.copysign(1.0, degrees)
    events = _events(base, shape, apart + base.radius + shape.radius)
    return sorted(turn for event in events if (turn := event * sense % 360.0) < abs(degrees))


def _events(base: Shape, shape: Shape, apart: float) -> Iterator[float]:
    """Find each turn that puts a corner of one polygon `apart` from the other's rim."""
    for corner in base.corners:
        for side in sides_of(shape):
            yield from _turns_to(corner, (side.dy, -side.dx), leftward(side, *ORIGIN) + apart)
        for other in shape.corners if apart > 0.0 else ():
            squares = math.hypot(*corner) ** 2 + math.hypot(*other) ** 2
            yield from _turns_to(corner, other, (squares - apart**2) / 2)
    for side, other in product(sides_of(base), shape.corners):
        yield from _turns_to((side.dy, -side.dx), other, leftward(side, *ORIGIN) + apart)


def _turns_to(turning: Point, fixed: Point, dot: float) -> tuple[float, ...]:
    """Find the clockwise turns of a vector, in degrees, that give this dot product with another."""
    most = math.hypot(*turning) * math.hypot(*fixed)
    if not most or abs(dot) > most:
        return ()
    facing = math.atan2(*turning)
    angles = crossing_angles(fixed[1], fixed[0], dot / most)  # Swapped, to run clockwise.
    return tuple(math.degrees(angle - facing) for angle in angles)
