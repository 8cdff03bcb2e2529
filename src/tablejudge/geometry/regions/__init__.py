"""Regions: parts of the plane with straight sides, for what no one shape can describe.

GEOS does the work, through Shapely or, in a browser, as WebAssembly. It is loaded on first use,
since most rulings need no region.
"""

import math
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from tablejudge.geometry.core.convex import as_convex, is_between, rim_parts, true_corners
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    disc,
    mean_of,
    orientation,
    signed_area,
)
from tablejudge.geometry.core.tolerance import CURVE_ERROR, ROUNDING, TOLERANCE

if TYPE_CHECKING:
    from tablejudge.geometry.regions.surface import BackEnd, Geometry

    geos: BackEnd[Geometry]
else:

    class _Unloaded:
        def __getattr__(self, name: str) -> object:
            global geos
            back_end = "with_wasm" if sys.platform == "emscripten" else "with_shapely"
            geos = import_module(f"{__name__}.{back_end}")
            return getattr(geos, name)

    geos = _Unloaded()

#: GEOS may stretch a chord by half, to fit a whole number of them to an arc.
_STRETCH = 1.5
#: Lines that all but coincide lose cells unless snapped to one of these grids, in millimetres.
_GRIDS = (TOLERANCE / 1000, TOLERANCE / 100, TOLERANCE / 10)
#: A point this many millimetres from a region's sides is well inside it.
_ELBOW_ROOM = 1e-3


class Region:
    """Any areas, lines and points. `&` and `-` give what two share, and what only the first has."""

    __slots__ = ("_geometry",)

    def __init__(self, geometry: "Geometry") -> None:
        self._geometry = geometry

    def __bool__(self) -> bool:
        return not geos.is_empty(self._geometry)

    def __and__(self, other: "Region") -> "Region":
        return Region(geos.intersection(self._geometry, other._geometry))

    def __sub__(self, other: "Region") -> "Region":
        return Region(geos.difference(self._geometry, other._geometry))

    @property
    def area(self) -> float:
        return geos.area(self._geometry)

    @property
    def length(self) -> float:
        """Measure along the region's lines and round its areas."""
        return geos.length(self._geometry)

    @property
    def bounds(self) -> Bounds:
        return geos.bounds(self._geometry)

    @property
    def centroid(self) -> Point:
        return geos.centroid(self._geometry)

    @property
    def boundary(self) -> "Region":
        return Region(geos.boundary(self._geometry))

    @property
    def hull(self) -> "Region":
        return Region(geos.hull(self._geometry))

    @property
    def parts(self) -> list["Region"]:
        """List the separate areas, lines and points."""
        return list(map(Region, geos.parts(self._geometry)))

    @property
    def filled(self) -> "Region":
        """Keep the areas, without the lines and points that overlays leave behind."""
        return Region(geos.multipolygon([part._geometry for part in self.parts if part.area]))

    @property
    def outlines(self) -> list[Outline]:
        """Make an outline of each area."""
        found = []
        for part in filter(geos.area, geos.parts(self._geometry)):
            rim, *holes = geos.chains(part)
            rings = _wound(rim, 1.0), *(_wound(hole, -1.0) for hole in holes)
            found.append(Outline(rings, filled=True))
        return found

    @property
    def lines(self) -> list[Outline]:
        """List the region's lines."""
        parts = (part._geometry for part in self.parts if part.length and not part.area)
        return [Outline(tuple(geos.chains(part))) for part in parts]

    @property
    def fault(self) -> Point | None:
        """Find a place where its rings cross or touch themselves, if there is one."""
        found = re.search(r"\[(\S+) (\S+)\]", geos.validity(self._geometry))
        return (float(found[1]), float(found[2])) if found else None

    def repaired(self) -> "Region":
        """Find the area within rings that may cross themselves."""
        return Region(geos.made_valid(self._geometry))

    def grown(self, by: float, error: float = CURVE_ERROR, *, mitred: bool = False) -> "Region":
        """Grow the region. Its corners are round to within `error`, or sharp if `mitred`."""
        step = 2 * math.acos(max(0.5, 1 - error / abs(by))) if by else math.pi
        chords = max(2, math.ceil(_STRETCH * math.pi / 2 / step))
        return Region(geos.buffer(self._geometry, by, chords, mitred))

    def simplified(self, error: float) -> "Region":
        return Region(geos.simplified(self._geometry, error))

    def mapped(self, change: Callable[[Point], Point]) -> "Region":
        """Put every corner of the areas through `change`."""
        changed = ([list(map(change, ring)) for ring in each.chains] for each in self.outlines)
        return Region(geos.multipolygon(list(map(geos.polygon, changed))))

    def triangles(self) -> list[tuple[Point, ...]]:
        """Find the constrained Delaunay triangulation."""
        return [each.chains[0] for each in Region(geos.triangles(self._geometry)).outlines]

    def nearest(self, point: Point) -> Point:
        return geos.nearest_points(self._geometry, geos.point(point))[0]

    def bridge_to(self, other: "Region") -> tuple[Point, Point]:
        """Find the shortest line from this region to another."""
        start, end = geos.nearest_points(self._geometry, other._geometry)
        return start, end

    def distance(self, other: "Region | Point") -> float:
        there = other._geometry if isinstance(other, Region) else geos.point(other)
        return geos.distance(self._geometry, there)

    def meets(self, other: "Region") -> bool:
        return geos.intersects(self._geometry, other._geometry)

    def covers(self, other: "Region") -> bool:
        return geos.covers(self._geometry, other._geometry)


def _wound(closed: tuple[Point, ...], sense: float) -> tuple[Point, ...]:
    return closed[:-1] if signed_area(closed) * sense > 0.0 else closed[:0:-1]


def region_of(
    shape: Shape | Outline, error: float = CURVE_ERROR, *, outside: bool = False
) -> Region:
    """Make a region. Curves are drawn just inside the true ones, or just `outside`.

    The corners of a `Shape` may come in any order here: the region is their convex hull.
    """
    points = shape.corners if isinstance(shape, Shape) else shape.chains[0]
    if isinstance(shape, Outline) and shape.filled:
        return Region(geos.polygon(shape.chains))
    core = Region(geos.line(points) if len(points) > 1 else geos.point(points[0]))
    if isinstance(shape, Shape) and len(points) > 1:
        core = core.hull
    return core.grown(shape.radius + error * outside, error) if shape.radius > 0.0 else core


def union(regions: Iterable[Region]) -> Region:
    geometries = [region._geometry for region in regions]
    try:
        return Region(geos.union(geometries))
    except geos.Failure:
        # A sliver can cross itself by a rounding error, even after a first repair.
        return Region(geos.union(list(map(geos.made_valid, geometries)))).filled


def cells_between(segments: Sequence[tuple[Point, Point]]) -> list[Region]:
    """Find the bounded faces of an arrangement."""
    lines = geos.segments(segments)
    if not _has_two_in_line(segments):
        # Snapping takes three times as long, and is needed only where things all but coincide.
        cells, lost = geos.polygonized(geos.union([lines]))
        found = Region(cells).parts
        if geos.is_empty(lost) and all(cell.area > TOLERANCE for cell in found):
            return found
    for grid in _GRIDS:
        cells, lost = geos.polygonized(geos.union([lines], grid))
        if geos.is_empty(lost):
            break
    return Region(cells).parts


def _has_two_in_line(segments: Sequence[tuple[Point, Point]]) -> bool:
    lines = set()
    for (x, y), (to_x, to_y) in segments:
        # Angles wrap round at 1 radian, which no tidy table has.
        angle = (math.atan2(to_y - y, to_x - x) - 1.0) % math.pi + 1.0
        aside = x * math.sin(angle) - y * math.cos(angle)
        lines.add((round(angle / TOLERANCE), round(aside / _ELBOW_ROOM)))
    return len(lines) < len(segments)


def union_of_cells(cells: Sequence[Region]) -> Region:
    """Unite faces of one arrangement, which is quicker than `union`."""
    with suppress(geos.Failure):  # It trips on some slivers.
        merged = Region(geos.coverage_union([cell._geometry for cell in cells]))
        if merged.fault is None:
            return merged.filled
    return union(cells).filled


def inner_points(areas: Sequence[Region]) -> list[tuple[Point, float]]:
    """Find a point well inside each area, and its distance from the sides."""
    found = geos.inner_points([area._geometry for area in areas]) if areas else []
    for number, area in enumerate(areas):
        room = found[number][1]
        if room < _ELBOW_ROOM and room + ROUNDING < area.area / area.length / 10:
            middle = mean_of(max(area.triangles(), key=signed_area))
            found[number] = middle, area.boundary.distance(middle)
    return found


#: Shapes that overlap by this many millimetres let nothing between them.
_SEAM = 1e-4
#: This share of the way to the rim is kept clear round a start, so that it can set out.
_CLEARED = 0.99


@lru_cache(maxsize=1024)
def convex_parts(outline: Outline) -> tuple[Shape, ...]:
    """Cut an outline into convex shapes. Only a concave polygon needs a region.

    Neighbours share a whole side, so once they are grown by a base, however small, they overlap
    and nothing slips along the seam.
    """
    if whole := as_convex(outline):
        return (whole,)
    return _cut_up(region_of(outline)) if outline.filled else rim_parts(outline)


@lru_cache(maxsize=16)
def deep_parts(outline: Outline, depth: float, start: Point) -> tuple[Shape, ...]:
    """Find convex shapes that cover all of a polygon that is more than `depth` from its rim.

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
    """Triangulate, then join across each seam that leaves a convex part (Hertel and Mehlhorn)."""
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
