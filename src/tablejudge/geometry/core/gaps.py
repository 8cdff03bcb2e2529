"""The shortest line between any two things, as a tape measure would lie."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.geometry.core.distance import (
    encloses,
    nearest_on_segment,
    nearest_points,
    signed_distance,
)
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    between,
    disc,
    orientation,
)
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE

#: Millimetres. The step over which a slope is measured.
_PROBE = 1e-4


class Gap(NamedTuple):
    """From one thing to the other. If they touch or overlap, both ends are a point of both."""

    width: float
    start: Point
    end: Point


def gap_between(one: Shape | Outline, other: Shape | Outline) -> Gap:
    """Of several shortest lines, the middle one."""
    for inner, outer in ((one, other), (other, one)):
        point = _parts(inner)[0].corners[0]
        if isinstance(outer, Outline) and outer.filled and encloses(outer.edges, point):
            return Gap(0.0, point, point)
    least, pairs = math.inf, []
    theirs = [(part, part.bounds) for part in _parts(other)]
    for part in sorted(_parts(one), key=lambda part: _apart(part.bounds, other.bounds)):
        box = part.bounds
        if _apart(box, other.bounds) > least + TOLERANCE:
            break
        for facing_it, its_box in theirs:
            if _apart(box, its_box) <= least + TOLERANCE:
                if (width := signed_distance(part, facing_it)) <= 0.0:
                    return Gap(0.0, *[_shared_point(part, facing_it)] * 2)
                least = min(least, width)
                pairs.append((width, part, facing_it))
    shortest = [(a, b) for width, a, b in pairs if width <= least + TOLERANCE]
    lines = sorted(line for pair in shortest for line in _shortest_lines(*pair))
    (start, end), (last_start, last_end) = lines[0], lines[-1]
    middle = between(start, last_start), between(end, last_end)
    # Equal lines need not lie side by side: they may run to two separate corners.
    if all(
        any(signed_distance(disc(point), pair[side]) <= TOLERANCE for pair in shortest)
        for side, point in enumerate(middle)
    ):
        return Gap(least, *middle)
    return Gap(least, *lines[len(lines) // 2])


def signed_gap(one: Shape | Outline, other: Shape | Outline) -> float:
    """The gap's width; where rims cross, minus the least shift that parts the deepest pair."""
    if width := gap_between(one, other).width:
        return width
    return min(0.0, *(signed_distance(a, b) for a in _parts(one) for b in _parts(other)))


def parting_direction(other: Shape, shape: Shape) -> Point:
    """The unit shift of `shape` that widens its gap from `other` most."""
    x, y = (
        signed_distance(shape.shifted(dx, dy), other)
        - signed_distance(shape.shifted(-dx, -dy), other)
        for dx, dy in ((_PROBE, 0.0), (0.0, _PROBE))
    )
    size = math.hypot(x, y)
    return (x / size, y / size) if size else (1.0, 0.0)


def farthest_from(base: Shape, thing: Shape | Outline) -> float:
    """How far the farthest point of `thing` is from `base`.

    The signed distance to a convex shape is a convex function, so it is greatest at a corner, and
    greater on a disc than at its centre by just the radius.
    """
    corners = thing.corners if isinstance(thing, Shape) else thing.chains[0]
    return max(0.0, thing.radius + max(signed_distance(disc(corner), base) for corner in corners))


def _parts(thing: Shape | Outline) -> list[Shape]:
    if isinstance(thing, Shape):
        return [thing]
    return list(map(Shape, thing.edges)) or [Shape(thing.chains[0], thing.radius)]


def _apart(a: Bounds, b: Bounds) -> float:
    return math.hypot(max(0.0, a[0] - b[2], b[0] - a[2]), max(0.0, a[1] - b[3], b[1] - a[3]))


def _shortest_lines(one: Shape, other: Shape) -> Iterator[tuple[Point, Point]]:
    """Those that start or end at a corner, between two shapes that lie apart."""
    apart = max(ROUNDING, math.dist(*nearest_points(one, other)))
    for shape, facing_it, order in ((one, other, 1), (other, one, -1)):
        for corner in shape.corners:
            for edge in facing_it.edges:
                if (
                    math.dist(corner, foot := nearest_on_segment(corner, *edge))
                    <= apart + TOLERANCE
                ):
                    start, end = (corner, foot)[::order]
                    yield (
                        between(start, end, one.radius / apart),
                        between(end, start, other.radius / apart),
                    )


def _shared_point(one: Shape, other: Shape) -> Point:
    for shape, holder in ((one, other), (other, one)):
        for corner in shape.corners:
            if signed_distance(disc(corner), holder) <= 0.0:
                return corner
    for a, b in one.edges:
        for c, d in other.edges:
            a_side, b_side = orientation(c, d, a), orientation(c, d, b)
            if a_side * b_side < 0.0 and orientation(a, b, c) * orientation(a, b, d) < 0.0:
                return between(a, b, a_side / (a_side - b_side))
    start, end = nearest_points(one, other)
    radii = one.radius + other.radius
    return between(start, end, one.radius / radii) if radii else start
