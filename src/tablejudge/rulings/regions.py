"""Regions as answers give them: GeoJSON in the table's units."""

import numpy
import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.geometry.regions import polygons_of
from tablejudge.rulings.answer import Region
from tablejudge.table.units import Units


def to_geojson(region: BaseGeometry, units: Units) -> Region:
    """The area of `region` (mm) as a Polygon, or as a MultiPolygon if it has none or several.

    Rims run anticlockwise and holes clockwise, as GeoJSON asks. Lines and points are dropped.
    """
    scaled = shapely.transform(polygons_of(region), lambda points: points / units.mm)
    # Rounding in the change of units can make two rings that nearly touch cross.
    if units.mm != 1.0 and not scaled.is_valid:
        scaled = polygons_of(shapely.make_valid(scaled, method="structure"))
    polygons = [
        [numpy.asarray(ring.coords).tolist() for ring in (part.exterior, *part.interiors)]
        for part in shapely.orient_polygons(scaled).geoms
    ]
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}
