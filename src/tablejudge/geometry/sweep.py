"""When a moving base first meets a shape, in closed form: along a leg, or turning on the spot.

A `base` here is centred on (0, 0). It meets a shape when their `gap` falls below `-depth`, or,
where `touching` counts, when it falls to that.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from tablejudge.geometry.convex import grown_by
from tablejudge.geometry.distance import encloses, gap
from tablejudge.geometry.shapes import Bounds, Outline, Point, Shape, disc, turned
from tablejudge.geometry.tolerance import TOLERANCE

Span = tuple[float, float]
_ORIGIN = (0.0, 0.0)


def boxes_meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def first_on_leg(
    base: Shape, start: Point, end: Point, shape: Shape, depth: float = 0.0, touching: bool = False
) -> float | None:
    """How far the base has gone from `start` towards `end` when it first meets `shape`."""
    length = math.dist(start, end)
    obstacle = grown_by(shape, base)
    corners = _seen_along(start, end, obstacle.corners)
    margin = obstacle.radius - depth
    # The tolerance decides whether they meet; the true outline says where.
    crossing = _span(corners, margin - TOLERANCE)
    if crossing and crossing[0] < length and crossing[1] > 0.0:
        return max(0.0, (_span(corners, margin) or crossing)[0])
    if not touching:
        return None
    # A graze is nearest at an end of the leg, or abreast of a corner.
    outline = Shape(tuple(corners), margin)
    places = sorted({0.0, length, *(x for x, _ in corners if 0.0 < x < length)})
    return next((t for t in places if gap(disc((t, 0.0), 0.0), outline) <= TOLERANCE), None)


def _seen_along(start: Point, end: Point, points: tuple[Point, ...]) -> list[Point]:
    """Each point as how far along the leg it lies, and how far to its left."""
    x, y = start
    length = math.dist(start, end)
    dx, dy = (end[0] - x) / length, (end[1] - y) / length
    return [((px - x) * dx + (py - y) * dy, (py - y) * dx - (px - x) * dy) for px, py in points]


def _span(corners: list[Point], margin: float) -> Span | None:
    """The stretch of the x axis whose gap to a convex polygon is under `margin`."""
    if min(y for _, y in corners) >= margin or max(y for _, y in corners) <= -margin:
        return None
    sides = [
        (a, b, (b[1] - a[1]) / length, (a[0] - b[0]) / length)
        for a, b in pairwise([*corners, corners[0]])
        if (length := math.dist(a, b))
    ]
    if margin <= 0.0:
        return _span_inside(sides, margin) if len(corners) > 2 else None
    hits = []
    for x, y in corners:
        if abs(y) < margin:
            half = math.sqrt((margin - y) * (margin + y))
            hits += [x - half, x + half]
    for (ax, ay), (bx, by), out_x, out_y in sides:
        first, last = ay + out_y * margin, by + out_y * margin
        if (first <= 0.0) != (last <= 0.0):
            hits.append(ax + out_x * margin + (bx - ax) * first / (first - last))
    return (min(hits), max(hits)) if hits else None


def _span_inside(sides: list[tuple[Point, Point, float, float]], margin: float) -> Span | None:
    enters, leaves = -math.inf, math.inf
    for (ax, ay), _, out_x, out_y in sides:
        room = margin + out_y * ay
        if out_x > 0.0:
            leaves = min(leaves, ax + room / out_x)
        elif out_x < 0.0:
            enters = max(enters, ax + room / out_x)
        elif room <= 0.0:
            return None
    return (enters, leaves) if enters < leaves else None


def first_deeper_in(outline: Outline, start: Point, end: Point, depth: float) -> float | None:
    """How far a point has gone when it is first inside a polygon, over `depth` from its rim."""
    length = math.dist(start, end)
    edges = [_seen_along(start, end, edge) for edge in outline.edges]
    near_rim = [(span, edge) for edge in edges if (span := _span(edge, depth + TOLERANCE))]
    reached = exactly = 0.0
    for (enters, leaves), edge in [*sorted(near_rim), ((length, length), edges[0])]:
        enters = min(enters, length)
        if enters > reached and encloses(outline.edges, along(start, end, (reached + enters) / 2)):
            return max(0.0, exactly)
        if leaves > reached:
            reached, exactly = leaves, (_span(edge, depth) or (enters, leaves))[1]
    return None


def along(start: Point, end: Point, distance: float) -> Point:
    """The point `distance` from `start` towards `end`."""
    share = distance / math.dist(start, end) if distance else 0.0
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def first_in_turn(
    base: Shape, at: Point, degrees: float, shape: Shape, depth: float = 0.0, touching: bool = False
) -> float | None:
    """How many of `degrees` (clockwise) the base has turned when it first meets `shape`."""
    shape = shape.shifted(-at[0], -at[1])
    limit = -depth + (TOLERANCE if touching else -TOLERANCE)
    swing = max(math.hypot(*corner) for corner in base.corners)
    if gap(disc(_ORIGIN, swing + base.radius), shape) > limit:
        return None
    sense = math.copysign(1.0, degrees)
    events = _events(base, shape, limit + base.radius + shape.radius)
    turns = sorted(turn for event in events if (turn := event * sense % 360.0) < abs(degrees))
    # Between two events the base is either clear all the way or nowhere.
    for first, last in pairwise([0.0, *turns, abs(degrees)]):
        middle = sense * (first + last) / 2
        there = Shape(
            tuple(turned(corner, _ORIGIN, middle) for corner in base.corners), base.radius
        )
        if gap(there, shape) < limit:
            return sense * first
    return None


def _events(base: Shape, shape: Shape, apart: float) -> Iterator[float]:
    """Each turn that puts a corner of one polygon `apart` from a side or corner of the other."""
    for corner in base.corners:
        for normal, offset in _sides(shape):
            yield from _turns_to(corner, normal, offset + apart)
        for other in shape.corners if apart > 0.0 else ():
            squares = math.hypot(*corner) ** 2 + math.hypot(*other) ** 2
            yield from _turns_to(corner, other, (squares - apart**2) / 2)
    for normal, offset in _sides(base):
        for other in shape.corners:
            yield from _turns_to(normal, other, offset + apart)


def _sides(shape: Shape) -> Iterator[tuple[Point, float]]:
    """Each side's outward normal, and how far along it the side lies."""
    for (ax, ay), (bx, by) in shape.edges:
        if length := math.hypot(bx - ax, by - ay):
            x, y = (by - ay) / length, (ax - bx) / length
            yield (x, y), x * ax + y * ay


def _turns_to(turning: Point, fixed: Point, product: float) -> tuple[float, ...]:
    """The clockwise turns of one vector, in degrees, that give this dot product with another."""
    most = math.hypot(*turning) * math.hypot(*fixed)
    if not most or abs(product) > most:
        return ()
    aligned = math.degrees(math.atan2(*fixed) - math.atan2(*turning))
    spread = math.degrees(math.acos(product / most))
    return aligned - spread, aligned + spread
