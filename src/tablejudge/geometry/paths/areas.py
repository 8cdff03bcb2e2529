"""The regions that paths reach. Their curves are true to within `error`."""

from collections.abc import Iterable, Sequence

from tablejudge.geometry.core.shapes import Bounds, Outline, Point, Shape, upright
from tablejudge.geometry.paths.barriers import Barriers
from tablejudge.geometry.paths.graph import Paths
from tablejudge.geometry.regions import Region, inner_points, region_of, union

#: Millimetres. Cracks and spikes this thin come from rounding; the thinnest obstacle is wider.
_HAIRLINE = 1e-4


def covering(shapes: Iterable[Shape], error: float) -> Region:
    """A region that holds all of the shapes, and little more."""
    return union(region_of(shape, error, outside=True) for shape in shapes)


def within_length(paths: Paths, cap: float, error: float) -> Region:
    """All that the paths reach in a length of `cap`."""
    rings = (Outline((tuple(ring),), filled=True) for ring in paths.flooded(cap, error))
    region = union(region_of(ring).mended() for ring in rings)
    # Close the cracks between patches, and drop the spikes where a ray only grazed through.
    for by in (_HAIRLINE, -2 * _HAIRLINE, _HAIRLINE):
        region = region.grown(by, mitred=True)
    return region.simplified(_HAIRLINE)


def joined_to(starts: Sequence[Point], barriers: Barriers, room: Bounds, error: float) -> Region:
    """All of `room` that some path from a start reaches, however long."""
    free = (region_of(upright(room)) - covering(barriers.graph.shapes, error)).filled.parts
    inside = zip(free, inner_points(free), strict=True)
    return union(part for part, (at, _) in inside if not barriers.part_all(starts, [at]))
