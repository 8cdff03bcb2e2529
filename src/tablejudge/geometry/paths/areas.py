"""The regions that paths reach, as Shapely geometry whose curves are true to within `error`."""

import math
from collections.abc import Sequence

import numpy
import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.geometry.paths.barriers import Barriers
from tablejudge.geometry.paths.space import Paths
from tablejudge.geometry.regions import polygons_of, union_of
from tablejudge.geometry.shapes import Bounds, Point, Shape

#: Millimetres. Cracks and spikes this thin come from rounding; the thinnest obstacle is wider.
_HAIRLINE = 1e-4


def covering(shapes: Sequence[Shape], error: float) -> BaseGeometry:
    """A region that holds all of the shapes, and little more."""
    polygons = []
    for corners, radius in shapes:
        core = shapely.multipoints(corners).convex_hull
        if radius > 0.0:
            step = 2 * math.acos(radius / (radius + error))
            # Shapely may round a corner off in steps up to half as wide again as it is asked for.
            core = core.buffer(radius + error, quad_segs=math.ceil(1.5 * math.pi / 2 / step))
        polygons.append(core)
    return union_of(polygons)


def within_length(paths: Paths, cap: float, error: float) -> BaseGeometry:
    """All that the paths reach in a length of `cap`."""
    rows = numpy.asarray(paths.flooded(cap, error)).reshape(-1, 3)
    if not len(rows):
        return shapely.MultiPolygon()
    rings = shapely.linearrings(rows[:, :2], indices=rows[:, 2].astype(int))
    patches = shapely.make_valid(shapely.polygons(rings), method="structure", keep_collapsed=False)
    return _without_hairlines(union_of(patches))


def joined_to(
    starts: Sequence[Point], shapes: Sequence[Shape], barriers: Barriers, room: Bounds, error: float
) -> BaseGeometry:
    """All of `room` that some path from a start reaches, however long."""
    free = shapely.box(*room).difference(covering(shapes, error))
    reached = []
    for part in polygons_of(free).geoms:
        inside = part.representative_point()
        if not barriers.part_all(starts, [(inside.x, inside.y)]):
            reached.append(part)
    return shapely.MultiPolygon(reached)


def _without_hairlines(region: BaseGeometry) -> BaseGeometry:
    """Close the cracks between patches, and drop the spikes where a ray only grazed through."""
    for by in (_HAIRLINE, -2 * _HAIRLINE, _HAIRLINE):
        region = region.buffer(by, join_style="mitre")
    return region.simplify(_HAIRLINE)
