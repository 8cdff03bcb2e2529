"""Between the table's shapes and Shapely's, for the areas that a picture has to cut or merge."""

import shapely
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

from tablejudge.geometry.shapes import Bounds, Outline, Point, Shape, joined


def area_of(shape: Shape | Outline) -> BaseGeometry:
    if isinstance(shape, Shape):
        core = shapely.multipoints(shape.corners).convex_hull
    elif shape.filled:
        core = shapely.Polygon(shape.chains[0], shape.chains[1:])
    elif shape.radius:
        core = shapely.Point(shape.chains[0][0])
    else:
        core = shapely.LineString(shape.chains[0])
    return core.buffer(shape.radius, quad_segs=32) if shape.radius else core


def lies_within(shape: Shape | Outline, bounds: Bounds) -> bool:
    return joined([shape.bounds, bounds]) == bounds


def cut_to(shape: Shape | Outline, bounds: Bounds) -> list[Shape | Outline]:
    if lies_within(shape, bounds):
        return [shape]
    area = area_of(shape)
    inside = shapely.make_valid(area) & shapely.box(*bounds)
    if area.area:
        return [*outlines_of(inside)]
    return [Outline((_points_of(part),)) for part in shapely.get_parts(inside) if part.length]


def _points_of(line: BaseGeometry) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(line).tolist())


def outlines_of(area: BaseGeometry) -> list[Outline]:
    """The parts of `area` that are more than lines and points."""
    if isinstance(area, BaseMultipartGeometry):
        return [outline for part in area.geoms for outline in outlines_of(part)]
    if not isinstance(area, shapely.Polygon) or area.is_empty:
        return []
    polygon = shapely.orient_polygons(area)
    rings = polygon.exterior, *polygon.interiors
    return [Outline(tuple(_points_of(ring)[:-1] for ring in rings), filled=True)]
