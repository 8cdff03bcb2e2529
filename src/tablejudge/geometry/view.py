"""The region that a source sees: cut the field along blockers and shadows, and test each cell."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, compress

from tablejudge.geometry.core.distance import encloses, nearest_on_segment
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.lines import leftward, line_through
from tablejudge.geometry.core.shapes import (
    Outline,
    Point,
    Shape,
    bounds_of,
    heading,
    middle_of,
)
from tablejudge.geometry.core.tolerance import CURVE_ERROR, TOLERANCE, snapped
from tablejudge.geometry.regions import Region, cells_between, inner_points, union_of_cells
from tablejudge.geometry.sight.packing import Site
from tablejudge.geometry.sight.sectors import Sectors

#: On a tidy table, a cell's very middle may lie on a wall that ends inside the cell.
_OFF_CENTRE = 0.2718281, 0.3141592

_Segment = tuple[Point, Point]


def seen_region(source: Site, shapes: Sequence[Shape | Outline], field: Shape) -> Region:
    """The points of the convex polygon `field` that have a clear line to some of `source`."""
    sectors = Sectors(source, shapes, field)
    straight = [edge for shape in shapes if not shape.radius for edge in shape.edges]
    curved = [edge for shape in shapes if shape.radius for edge in _drawn(shape).edges]
    # Pivots in a row give one shadow's edge many times over.
    shadows = {(a, snapped(b[0]), snapped(b[1])): (a, b) for a, b in sectors.shadow_edges()}
    cells = cells_between([*field.edges, *straight, *curved, *shadows.values(), *_plugs(straight)])
    dx, dy = _OFF_CENTRE
    points = [(x + room * dx, y + room * dy) for (x, y), room in inner_points(cells)]
    in_field = [encloses(field.edges, point) for point in points]
    seen = sectors.which_seen(list(compress(points, in_field)))
    return union_of_cells(list(compress(compress(cells, in_field), seen)))


def _drawn(round: Shape | Outline) -> Shape:
    """A polygon just round a disc, so that it still meets whatever the disc touches."""
    (x, y), radius = middle_of(round.bounds), round.radius + 2 * TOLERANCE
    sides = 4 * max(4, math.ceil(math.pi / math.acos(radius / (radius + CURVE_ERROR / 4)) / 4))
    far = radius / math.cos(math.pi / sides)
    ways = (heading(-360.0 * (number + 0.5) / sides) for number in range(sides))
    return Shape(tuple((x + far * dx, y + far * dy) for dx, dy in ways))


def _plugs(edges: list[_Segment]) -> Iterator[_Segment]:
    """Short segments that join each corner to the edges it touches, though rounding parts them."""
    grid = Grid([bounds_of(edge, TOLERANCE) for edge in edges])
    for at in dict.fromkeys(chain.from_iterable(edges)):
        for edge in (edges[number] for number in grid.meeting((*at, *at))):
            if at in edge or math.dist(at, nearest_on_segment(at, *edge)) > TOLERANCE:
                continue
            end, line = min(edge, key=partial(math.dist, at)), line_through(*edge[0], *edge[1])
            step = math.copysign(2 * TOLERANCE, leftward(line, *at))
            across = at[0] + line.dy * step, at[1] - line.dx * step
            yield at, end if math.dist(at, end) <= 2 * TOLERANCE else across
