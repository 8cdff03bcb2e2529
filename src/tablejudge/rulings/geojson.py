"""Regions as answers give them: GeoJSON in the table's units."""

from tablejudge.geometry.regions import Region
from tablejudge.rulings.answer import GeoJSON
from tablejudge.table.units import Units


def to_geojson(region: Region, units: Units) -> GeoJSON:
    """The area of `region` (mm) as a Polygon, or as a MultiPolygon if it has none or several.

    Rims run anticlockwise and holes clockwise, as GeoJSON asks. Lines and points are dropped.
    """
    if units.mm != 1.0:
        region = region.mapped(units.point)
        # Rounding in the change of units can make two rings that nearly touch cross.
        region = region.mended() if region.fault else region
    polygons = [
        [[list(point) for point in (*ring, ring[0])] for ring in outline.chains]
        for outline in region.outlines
    ]
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}
