"""Areas of the table as Shapely geometry."""

from collections.abc import Sequence
from typing import Any

import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

#: Millimetres. A drawn curve strays no further than this from the true one.
CURVE_ERROR = 0.01


def union_of(areas: Sequence[BaseGeometry] | NDArray[Any] | BaseGeometry) -> BaseGeometry:
    try:
        return shapely.union_all(areas)
    except shapely.errors.GEOSException:
        # A sliver can cross itself by a rounding error, even after a first repair.
        return polygons_of(shapely.union_all(shapely.make_valid(areas)))


def polygons_of(geometry: BaseGeometry) -> shapely.MultiPolygon:
    """The parts that have area, without the lines and points that overlays leave behind."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([p for p in parts if isinstance(p, shapely.Polygon) and p.area])
