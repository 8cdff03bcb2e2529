"""Concave terrain, cut into convex shapes."""

import math
from functools import lru_cache

from tablejudge.geometry.core.convex import as_convex, is_between, rim_parts, true_corners
from tablejudge.geometry.core.shapes import Outline, Point, Shape, disc, orientation
from tablejudge.geometry.regions import Region, region_of, union

#: Millimetres. Shapes that overlap by this much let nothing between them.
_SEAM = 1e-4
#: The share of the way to the rim that is kept clear round a start, so that it can set out.
_CLEARED = 0.99


@lru_cache(maxsize=1024)
def convex_parts(outline: Outline) -> tuple[Shape, ...]:
    """Convex shapes that together make the outline. Only a concave polygon needs a region.

    Neighbours share a whole side, so once they are grown by a base, however small, they overlap
    and nothing slips along the seam.
    """
    if whole := as_convex(outline):
        return (whole,)
    return _cut_up(region_of(outline)) if outline.filled else rim_parts(outline)


@lru_cache(maxsize=16)
def deep_parts(outline: Outline, depth: float, start: Point) -> tuple[Shape, ...]:
    """Convex shapes that cover all of a polygon that is more than `depth` from its rim.

    Where that region is bounded by an arc they reach a hair past it, but never over `start`, which
    is no deeper than `depth`. They are not meant to be grown, so a second set covers their seams.
    """
    polygon = region_of(outline)
    core = polygon.grown(-depth)
    if depth:
        rim = polygon.boundary.nearest(start)
        core -= union([region_of(disc(rim, _CLEARED * depth)), region_of(disc(start))]).hull
    return (*_cut_up(core), *(part.grown(_SEAM) for part in _cut_up(core.grown(-2 * _SEAM))))


def _cut_up(region: Region) -> tuple[Shape, ...]:
    """Triangles, joined across each seam where the result stays convex (Hertel and Mehlhorn)."""
    following: dict[tuple[Point, Point], Point] = {}
    preceding: dict[tuple[Point, Point], Point] = {}
    for a, b, c in region.triangles():
        for first, second, third in ((a, b, c), (b, c, a), (c, a, b)):
            following[first, second] = preceding[first, second] = third
    seams = [(a, b) for a, b in following if a < b and (b, a) in following]
    for a, b in sorted(seams, key=lambda seam: -math.dist(*seam)):
        joints = (preceding[a, b], a, following[b, a]), (preceding[b, a], b, following[a, b])
        if all(orientation(*joint) > 0.0 or is_between(*joint) for joint in joints):
            for before, corner, after in joints:
                following[before, corner], preceding[corner, after] = after, before
            del following[a, b], following[b, a]
    parts = []
    while following:
        side, ring = next(iter(following)), []
        while side in following:
            ring.append(side[0])
            side = side[1], following.pop(side)
        parts.append(Shape(true_corners(ring)))
    return tuple(parts)
