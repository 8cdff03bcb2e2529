"""Cut the table along blockers and shadows' edges, and keep the cells that see the source."""

import math
from collections.abc import Sequence
from typing import Any

import numpy
import shapely
from numpy.typing import NDArray

from tablejudge.geometry.arrays import Points, as_xy, in_frame
from tablejudge.geometry.regions import CURVE_ERROR, polygons_of, union_of
from tablejudge.geometry.shapes import Outline, Shape
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.geometry.views.lines import as_segments, holds
from tablejudge.geometry.views.openings import sees_source
from tablejudge.geometry.views.scene import Scene, lay_out
from tablejudge.geometry.views.shadows import shadow_edges

#: Millimetres. A cell is judged at a point at least this far from its sides, if it has one.
_ELBOW_ROOM = 1e-3
_GRIDS = (TOLERANCE / 1000, TOLERANCE / 100, TOLERANCE / 10)
#: On a tidy table, a cell's very middle may lie on a wall that ends inside the cell.
_OFF_CENTRE = 0.2718281 + 0.3141592j


def seen_region(source: Shape, blockers: Sequence[Outline], within: Shape) -> shapely.MultiPolygon:
    """The points of the convex polygon `within` that have a clear line to some of `source`.

    The source is a disc, a segment or a convex polygon.
    """
    scene = lay_out(source, blockers)
    edges = as_segments(scene.starts, scene.ends)
    edge_tree = shapely.STRtree(edges)
    discs = [
        _drawn(centre, radius) for centre, radius in zip(scene.centres, scene.radii, strict=True)
    ]
    cuts = [
        edges,
        shapely.boundary([shapely.Polygon(within.corners), *discs]),
        as_segments(*shadow_edges(scene, blockers, within)),
        as_segments(*_plugs(scene, edge_tree)),
    ]
    if len(source.corners) == 2:  # Seen end on, it has no angle to judge a cell by.
        cuts.append(numpy.array([shapely.LineString(source.corners)]))
    cells = _cells(numpy.concatenate(cuts))

    points = _samples(cells)
    samples = numpy.asarray(shapely.points(as_xy(points)))
    polygons = [shapely.Polygon(b.chains[0], b.chains[1:]) for b in blockers if b.filled]
    free = holds(within, points)
    free[
        shapely.STRtree(samples).query(numpy.array([*polygons, *discs], object), "contains")[1]
    ] = 0
    free[edge_tree.query(samples, "dwithin", TOLERANCE / 2)[0]] = False
    seen = cells[free][sees_source(scene, points[free])]
    return _merged(seen)


def _drawn(centre: complex, radius: float) -> shapely.Polygon:
    """A polygon just round a disc, so that it still meets whatever the disc touches."""
    radius += 2 * TOLERANCE
    sides = 4 * max(4, math.ceil(math.pi / math.acos(radius / (radius + CURVE_ERROR / 4)) / 4))
    angles = (numpy.arange(sides) + 0.5) * (math.tau / sides)
    corners = centre + radius / math.cos(math.pi / sides) * numpy.exp(1j * angles)
    return shapely.Polygon(as_xy(numpy.asarray(corners, complex)))


def _plugs(scene: Scene, edge_tree: shapely.STRtree) -> tuple[Points, Points]:
    """Short segments that join each corner to the edges it touches, though rounding parts them."""
    corners = numpy.unique(numpy.concatenate([scene.starts, scene.ends]))
    corner, edge = edge_tree.query(shapely.points(as_xy(corners)), "dwithin", TOLERANCE)
    at, start, end = corners[corner], scene.starts[edge], scene.ends[edge]
    nearer_end = numpy.where(abs(at - start) < abs(at - end), start, end)
    along = (end - start) / abs(end - start)
    across = 2j * TOLERANCE * along * numpy.where(in_frame(at - start, along).imag > 0.0, -1, 1)
    to = numpy.where(abs(at - nearer_end) <= 2 * TOLERANCE, nearer_end, at + across)
    return at[to != at], to[to != at]


def _cells(cuts: NDArray[Any]) -> NDArray[Any]:
    """The cells between `cuts`. Lines that all but coincide lose cells unless snapped."""
    for grid in _GRIDS:
        with numpy.errstate(invalid="ignore"):
            cells, _, _, lost = shapely.polygonize_full([shapely.union_all(cuts, grid_size=grid)])
        if shapely.is_empty(lost):
            break
    return numpy.asarray(shapely.get_parts(cells))


def _samples(cells: NDArray[Any]) -> Points:
    """A point well inside each cell, not in a thin tail where the tolerance would decide."""
    samples, rims = numpy.asarray(shapely.point_on_surface(cells)), shapely.boundary(cells)
    room = shapely.distance(samples, rims)
    thickness = shapely.area(cells) / shapely.length(cells)
    for number in numpy.flatnonzero((room < _ELBOW_ROOM) & (room + 1e-9 < thickness / 10)):
        triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(cells[number]))
        samples[number] = triangles[shapely.area(triangles).argmax()].centroid
        room[number] = samples[number].distance(rims[number])
    points = shapely.get_coordinates(samples).view(numpy.complex128).ravel()
    return numpy.asarray(points + room * _OFF_CENTRE)


def _merged(cells: NDArray[Any]) -> shapely.MultiPolygon:
    try:
        merged = shapely.coverage_union_all(cells)
    except shapely.errors.GEOSException:
        merged = None  # The quick way trips on some slivers.
    return polygons_of(merged if merged and merged.is_valid else union_of(cells))
