"""The back end of regions on a computer. This is the only file that knows Shapely."""

from collections.abc import Sequence
from typing import cast

import numpy
import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.geometry.core.shapes import Bounds, Point

Geometry = BaseGeometry
Failure = shapely.errors.GEOSException


def point(at: Point) -> Geometry:
    return shapely.Point(at)


def line(points: Sequence[Point]) -> Geometry:
    return shapely.LineString(points)


def segments(ends: Sequence[tuple[Point, Point]]) -> Geometry:
    lines = numpy.asarray(shapely.linestrings(numpy.reshape(ends, (-1, 2, 2))))
    return cast(Geometry, shapely.multilinestrings(lines))


def polygon(rings: Sequence[Sequence[Point]]) -> Geometry:
    return shapely.Polygon(rings[0], rings[1:])


def multipolygon(polygons: Sequence[Geometry]) -> Geometry:
    return shapely.MultiPolygon(polygons)  # type: ignore[arg-type]


def parts(geometry: Geometry) -> list[Geometry]:
    return [part for part in shapely.get_parts(shapely.get_parts(geometry)) if not part.is_empty]


def chains(part: Geometry) -> list[tuple[Point, ...]]:
    lines = shapely.get_rings(part) if isinstance(part, shapely.Polygon) else [part]
    return [tuple(map(tuple, shapely.get_coordinates(each).tolist())) for each in lines]


def area(geometry: Geometry) -> float:
    return geometry.area


def length(geometry: Geometry) -> float:
    return geometry.length


def bounds(geometry: Geometry) -> Bounds:
    return geometry.bounds


def is_empty(geometry: Geometry) -> bool:
    return geometry.is_empty


def validity(geometry: Geometry) -> str:
    return shapely.is_valid_reason(geometry)


def made_valid(geometry: Geometry) -> Geometry:
    return shapely.make_valid(geometry, method="structure", keep_collapsed=False)


def union(geometries: Sequence[Geometry], grid: float | None = None) -> Geometry:
    with numpy.errstate(invalid="ignore"):
        return shapely.union_all(geometries, grid_size=grid)


def coverage_union(cells: Sequence[Geometry]) -> Geometry:
    return shapely.coverage_union_all(cells)


def intersection(one: Geometry, other: Geometry) -> Geometry:
    return one.intersection(other)


def difference(one: Geometry, other: Geometry) -> Geometry:
    return one.difference(other)


def buffer(geometry: Geometry, by: float, quarter_chords: int, mitred: bool) -> Geometry:
    return geometry.buffer(by, quad_segs=quarter_chords, join_style="mitre" if mitred else "round")


def simplified(geometry: Geometry, error: float) -> Geometry:
    return geometry.simplify(error)


def hull(geometry: Geometry) -> Geometry:
    return geometry.convex_hull


def boundary(geometry: Geometry) -> Geometry:
    return geometry.boundary


def triangles(geometry: Geometry) -> Geometry:
    return shapely.constrained_delaunay_triangles(geometry)


def polygonized(lines: Geometry) -> tuple[Geometry, Geometry]:
    with numpy.errstate(invalid="ignore"):
        cells, _, _, lost = shapely.polygonize_full([lines])
    return cells, lost


def inner_points(geometries: Sequence[Geometry]) -> list[tuple[Point, float]]:
    points = shapely.point_on_surface(geometries)
    rooms = shapely.distance(points, shapely.boundary(geometries)).tolist()
    return list(zip(map(tuple, shapely.get_coordinates(points).tolist()), rooms, strict=True))


def centroid(geometry: Geometry) -> Point:
    return chains(geometry.centroid)[0][0]


def nearest_points(one: Geometry, other: Geometry) -> tuple[Point, ...]:
    return chains(shapely.shortest_line(one, other))[0]


def distance(one: Geometry, other: Geometry) -> float:
    return one.distance(other)


def intersects(one: Geometry, other: Geometry) -> bool:
    shapely.prepare(one)
    return one.intersects(other)


def covers(one: Geometry, other: Geometry) -> bool:
    return one.covers(other)
