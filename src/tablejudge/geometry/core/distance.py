"""Distances and shortest lines between shapes and outlines, and chords through them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.core.lines import (
    Line,
    circle_span,
    forward,
    leftward,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Outline,
    Point,
    Shape,
    between,
    disc,
    mean_of,
    orientation,
    widened,
)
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
    """Find the closest points of two polygons that lie apart, with their radii left out."""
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
    """Find how far `corners` all lie beyond one side, and how near any of them is to a side."""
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
            if least > separation:
                separation = least
        ax, ay = bx, by
    return separation, math.sqrt(nearest)


def signed_distance(a: Shape, b: Shape) -> float:
    """Measure between two shapes. If they overlap, give minus the least shift that parts them."""
    (past_a, from_a), (past_b, from_b) = _beyond_sides(a, b.corners), _beyond_sides(b, a.corners)
    separation, radii = max(past_a, past_b), a.radius + b.radius
    if separation == -math.inf:
        return math.dist(a.corners[0], b.corners[0]) - radii
    # Points and segments that lie on one line are apart although no side separates them.
    flat = len(a.corners) < 3 and len(b.corners) < 3
    apart = separation > 0.0 or (flat and separation >= -ROUNDING)
    return (min(from_a, from_b) if apart else separation) - radii


def depth_at(point: Point, shape: Shape) -> float:
    """Measure how far inside a shape a point is. Outside, give minus its distance."""
    if len(shape.corners) < 3:
        return -signed_distance(Shape((point,)), shape)
    past, nearest = _beyond_sides(shape, (point,))
    return shape.radius - (nearest if past > 0.0 else past)


def distance(a: Shape, b: Shape) -> float:
    """Find the distance between two shapes, or 0 if they touch or overlap."""
    return max(0.0, signed_distance(a, b))


def encloses(edges: Iterable[tuple[Point, Point]], point: Point) -> bool:
    """Say whether closed rings hold `point`. A point on an edge may go either way."""
    x, y = point
    inside = False
    for (ax, ay), (bx, by) in edges:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def depth_in(outline: Outline, point: Point) -> float:
    """Find how far inside a polygon a point is; 0 outside it."""
    if not outline.filled or not encloses(outline.edges, point):
        return 0.0
    return min(math.dist(point, nearest_on_segment(point, *edge)) for edge in outline.edges)


def is_within(shape: Shape, outline: Outline, margin: float) -> bool:
    """Say whether a shape is nearer than `margin` to an outline, or inside it."""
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


#: A slope is measured over this many millimetres.
_PROBE = 1e-4


class ShortestLine(NamedTuple):
    """From one thing to the other. If they touch or overlap, both ends are a point of both."""

    width: float
    start: Point
    end: Point


def shortest_line(one: Shape | Outline, other: Shape | Outline) -> ShortestLine:
    """Find the shortest line between two things, or the middle one of several."""
    if point := _point_inside(one, other):
        return ShortestLine(0.0, point, point)
    least, pairs = math.inf, []
    theirs = [(part, part.bounds) for part in _parts(other)]
    for part in sorted(_parts(one), key=lambda part: _apart(part.bounds, other.bounds)):
        box = part.bounds
        if _apart(box, other.bounds) > least + TOLERANCE:
            break
        for facing_it, its_box in theirs:
            if _apart(box, its_box) <= least + TOLERANCE:
                if (width := signed_distance(part, facing_it)) <= 0.0:
                    return ShortestLine(0.0, *[_shared_point(part, facing_it)] * 2)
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
        return ShortestLine(least, *middle)
    return ShortestLine(least, *lines[len(lines) // 2])


def signed_gap(one: Shape | Outline, other: Shape | Outline) -> float:
    """Measure a gap. Where rims cross, give minus the least shift that parts the deepest pair."""
    if isinstance(one, Shape) and isinstance(other, Shape):
        return signed_distance(one, other)
    least, theirs = math.inf, [(part, part.bounds) for part in _parts(other)]
    pairs = [(_apart(a.bounds, box), a, b) for a in _parts(one) for b, box in theirs]
    for apart, a, b in sorted(pairs, key=lambda pair: pair[0]):
        if apart > max(least, 0.0):
            break
        least = min(least, signed_distance(a, b))
    return min(least, 0.0) if _point_inside(one, other) else least


def _point_inside(one: Shape | Outline, other: Shape | Outline) -> Point | None:
    """Find the first corner of either thing, if it lies inside the other's area."""
    for inner, outer in ((one, other), (other, one)):
        point = inner.corners[0] if isinstance(inner, Shape) else inner.chains[0][0]
        if isinstance(outer, Outline) and outer.filled and encloses(outer.edges, point):
            return point
    return None


def parting_direction(other: Shape, shape: Shape) -> Point:
    """Find the unit shift of `shape` that widens its gap from `other` most."""
    x, y = (
        signed_distance(shape.shifted(dx, dy), other)
        - signed_distance(shape.shifted(-dx, -dy), other)
        for dx, dy in ((_PROBE, 0.0), (0.0, _PROBE))
    )
    size = math.hypot(x, y)
    return (x / size, y / size) if size else (1.0, 0.0)


def shift_to_gap(fixed: Shape | Outline, loose: Shape | Outline, gap: float) -> Point:
    """Find the shift of `loose`, straight to or from `fixed`, that leaves `gap` between them."""
    width, start, end = shortest_line(fixed, loose)
    if width:
        return between(ORIGIN, (end[0] - start[0], end[1] - start[1]), gap / width - 1.0)
    pairs = [(a, b) for a in _parts(fixed) for b in _parts(loose)]
    deepest = min(pairs, key=lambda pair: signed_distance(*pair))
    return between(ORIGIN, parting_direction(*deepest), gap - min(0.0, signed_distance(*deepest)))


def farthest_from(base: Shape, thing: Shape | Outline) -> float:
    """Find how far the farthest point of `thing` is from `base`.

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
    """List the shortest lines that start or end at a corner, between two shapes that lie apart."""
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


def chords(outlines: Sequence[Outline], line: Line, length: float) -> list[tuple[float, float]]:
    """List the stretches inside the outlines' union, from the line's origin to `length` along it.

    Along an outer side is not inside, but along the seam between two outlines is.
    """
    cuts = [0.0, length]
    for outline in outlines:
        if outline.radius:
            cuts += circle_span(line, *outline.chains[0][0], outline.radius, 0.0)
        for a, b in outline.edges:
            a_side, b_side = leftward(line, *a), leftward(line, *b)
            if abs(a_side) <= TOLERANCE:
                cuts.append(forward(line, *a))
            elif a_side * b_side < 0.0:
                start, end = forward(line, *a), forward(line, *b)
                cuts.append(start + (end - start) * a_side / (a_side - b_side))
    found: list[tuple[float, float]] = []
    dx, dy = -line.dy * TOLERANCE, line.dx * TOLERANCE
    for start, end in pairwise(sorted({cut for cut in cuts if 0.0 <= cut <= length})):
        x, y = point_on(line, (start + end) / 2)
        if _holds(outlines, (x + dx, y + dy)) and _holds(outlines, (x - dx, y - dy)):
            if found and start - found[-1][1] <= TOLERANCE:
                start = found.pop()[0]
            found.append((start, end))
    return found


def _holds(outlines: Sequence[Outline], point: Point) -> bool:
    for each in outlines:
        if each.filled and encloses(each.edges, point):
            return True
        if math.dist(each.chains[0][0], point) < each.radius:
            return True
    return False


def length_inside(outlines: Sequence[Outline], start: Point, end: Point) -> float:
    if (length := math.dist(start, end)) <= TOLERANCE:
        return 0.0
    return sum(b - a for a, b in chords(outlines, line_through(*start, *end), length))


def met_again(
    outlines: Sequence[Outline], standing: Sequence[Point], line: Line, length: float
) -> float | None:
    """Find the far end of the first stretch that is cut off from both ends of a line.

    The line joins two bases, of which those at `standing` are on the outlines. A base may overhang,
    so a line's only stretch is not cut off if it runs on unbroken to one of those.
    """
    stretches = chords(outlines, line, length)
    for start, end in stretches:
        if start > TOLERANCE and end < length - TOLERANCE:
            middle = point_on(line, (start + end) / 2)
            joins = (
                length_inside(outlines, at, middle) >= math.dist(at, middle) - TOLERANCE
                for at in standing
            )
            if not any(joins) or stretches[0][0] <= TOLERANCE or stretches[-1][1] == length:
                return end
    return None
