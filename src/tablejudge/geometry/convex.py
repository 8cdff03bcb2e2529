"""Convex shapes: growing one by a base, shrinking one, and cutting terrain into them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from tablejudge.geometry.distance import nearest_on_segment
from tablejudge.geometry.shapes import Outline, Point, Shape, ring_edges, signed_area

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

#: Millimetres. A corner this near the line between its neighbours is only rounding.
_STRAIGHT = 1e-10
#: Millimetres. Shapes that overlap by this much let nothing between them.
_SEAM = 1e-4
#: Millimetres. How far the chords that stand for a hollow arc may stray from it.
_CHORD_ERROR = 0.01


def grown_by(shape: Shape, base: Shape) -> Shape:
    """The Minkowski sum: where the centre of `base` (given about the origin) is if they meet."""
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
    return Shape(_true_corners(corners), radius)


def _edges_by_direction(shape: Shape) -> list[tuple[float, Point, Point]]:
    return sorted((math.atan2(b[1] - a[1], b[0] - a[0]), a, b) for a, b in shape.edges)


def shrunk(shape: Shape, by: float) -> Shape | None:
    """The points at least `by` deep in `shape`; None if they have no area."""
    if by <= shape.radius and (by < shape.radius or len(shape.corners) > 2):
        return shape.grown(-by)
    if len(shape.corners) < 3:
        return None
    return clipped(shape, shape, by - shape.radius)


def clipped(shape: Shape, to: Shape, margin: float = 0.0) -> Shape | None:
    """The part of one polygon that is at least `margin` deep in another; None if it has no area."""
    ring = list(shape.corners)
    for start, end in to.edges:
        ring = _left_of(ring, start, end, margin)
        if len(ring) < 3:
            return None
    corners = _true_corners(ring)
    return Shape(corners) if len(corners) > 2 else None


def _left_of(ring: Sequence[Point], start: Point, end: Point, margin: float) -> list[Point]:
    """The part of a convex ring that is at least `margin` to the left of a line."""
    length = math.dist(start, end)
    kept = []
    for a, b in ring_edges(ring):
        at_a, at_b = (_bend(start, end, point) / length - margin for point in (a, b))
        if at_a >= 0.0:
            kept.append(a)
        if at_a * at_b < 0.0:
            share = at_a / (at_a - at_b)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return kept


def _bend(a: Point, b: Point, c: Point) -> float:
    """Positive if the way from `a` through `b` to `c` bends left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _is_between(before: Point, corner: Point, after: Point) -> bool:
    return math.dist(corner, nearest_on_segment(corner, before, after)) <= _STRAIGHT


def _true_corners(ring: Sequence[Point]) -> tuple[Point, ...]:
    """A ring without the points that repeat, or lie on a straight side."""
    kept: list[Point] = []
    for corner, after in pairwise(ring):
        if not _is_between(kept[-1] if kept else ring[-1], corner, after):
            kept.append(corner)
    if not kept or not _is_between(kept[-1], ring[-1], kept[0]):
        kept.append(ring[-1])
    return tuple(kept)


def as_convex(outline: Outline) -> Shape | None:
    """The outline as one shape, if it is a disc, a straight wall or a convex polygon."""
    if not outline.filled:
        parts = rim_parts(outline)
        return parts[0] if len(parts) == 1 else None
    if len(outline.chains) > 1:
        return None
    ring = _true_corners(outline.chains[0])
    convex = all(_bend(ring[n - 2], ring[n - 1], ring[n]) > 0.0 for n in range(len(ring)))
    return Shape(ring) if len(ring) < 3 or convex else None


def rim_parts(outline: Outline) -> tuple[Shape, ...]:
    """Each straight side as a segment, or the whole of a disc: what a base meets from outside."""
    if outline.filled:
        sides = [side for ring in outline.chains for side in ring_edges(_true_corners(ring))]
        return tuple(Shape(side) for side in sides)
    first, *rest = outline.chains[0]
    bends = [first]
    for corner, after in zip(rest, [*rest[1:], None], strict=False):
        if not _is_between(bends[-1], corner, after or bends[-1]):
            bends.append(corner)
    walls = tuple(Shape(side) for side in pairwise(bends))
    return walls or (Shape((first,), outline.radius),)


def convex_parts(outline: Outline) -> tuple[Shape, ...]:
    """Convex shapes that together make the outline. Only a concave polygon needs Shapely.

    Neighbours share a whole side, so once they are grown by a base, however small, they overlap
    and nothing slips along the seam.
    """
    if whole := as_convex(outline):
        return (whole,)
    if not outline.filled:
        return rim_parts(outline)
    return _cut_up(_polygon(outline))


def deep_parts(outline: Outline, depth: float, start: Point) -> tuple[Shape, ...]:
    """Convex shapes that cover all of a polygon that is more than `depth` from its rim.

    Where that region is bounded by an arc they reach a hair past it, but never over `start`, which
    is no deeper than `depth`. They are not meant to be grown, so a second set covers their seams.
    """
    import shapely

    polygon = _polygon(outline)
    step = 2 * math.acos(depth / (depth + _CHORD_ERROR))
    core: BaseGeometry = polygon.buffer(-depth, quad_segs=math.ceil(math.pi / 2 / step))
    if depth:
        here = shapely.Point(start)
        rim = shapely.get_point(shapely.shortest_line(polygon.boundary, here), 0)
        core = core.difference(rim.buffer(0.99 * depth).union(here).convex_hull)
    return (*_cut_up(core), *(part.grown(_SEAM) for part in _cut_up(core.buffer(-2 * _SEAM))))


def _polygon(outline: Outline) -> "BaseGeometry":
    import shapely

    return shapely.Polygon(outline.chains[0], outline.chains[1:])


def _cut_up(region: "BaseGeometry") -> tuple[Shape, ...]:
    """Triangles, joined across each seam where the result stays convex (Hertel and Mehlhorn)."""
    import shapely

    triangles = shapely.get_coordinates(shapely.constrained_delaunay_triangles(region))
    following: dict[tuple[Point, Point], Point] = {}
    preceding: dict[tuple[Point, Point], Point] = {}
    for triangle in triangles.reshape(-1, 4, 2).tolist():
        a, b, c = ((x, y) for x, y in triangle[:3])
        if signed_area((a, b, c)) < 0.0:
            a, c = c, a
        for first, second, third in ((a, b, c), (b, c, a), (c, a, b)):
            following[first, second] = preceding[first, second] = third
    seams = [(a, b) for a, b in following if a < b and (b, a) in following]
    for a, b in sorted(seams, key=lambda seam: -math.dist(*seam)):
        joints = (preceding[a, b], a, following[b, a]), (preceding[b, a], b, following[a, b])
        if all(_bend(*joint) > 0.0 or _is_between(*joint) for joint in joints):
            for before, corner, after in joints:
                following[before, corner], preceding[corner, after] = after, before
            del following[a, b], following[b, a]
    parts = []
    while following:
        side, ring = next(iter(following)), []
        while side in following:
            ring.append(side[0])
            side = side[1], following.pop(side)
        parts.append(Shape(_true_corners(ring)))
    return tuple(parts)
