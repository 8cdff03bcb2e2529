"""Areas of the table as Shapely geometry."""

import shapely
from shapely.geometry.base import BaseGeometry

#: Millimetres. A drawn curve strays no further than this from the true one.
CURVE_ERROR = 0.01


def polygons_of(geometry: BaseGeometry) -> shapely.MultiPolygon:
    """The parts that have area, without the lines and points that overlays leave behind."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([p for p in parts if isinstance(p, shapely.Polygon) and p.area])
