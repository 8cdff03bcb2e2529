"""The points of a grid where a base can stand."""

from collections.abc import Iterable

import numpy
import shapely

from tablejudge.geometry.arrays import Flags, Numbers
from tablejudge.geometry.convex import grown_by, shrunk
from tablejudge.geometry.shapes import Point, Shape
from tablejudge.geometry.tolerance import TOLERANCE


def free_places(
    base: Shape, solids: Iterable[Shape], size: Point, xs: Numbers, ys: Numbers
) -> Flags:
    """A row for each of `ys`: whether `base`, centred on (0, 0), fits on the table there."""
    _, _, wide, high = base.bounds
    free = numpy.outer(
        (ys >= high - TOLERANCE) & (ys <= size[1] - high + TOLERANCE),
        (xs >= wide - TOLERANCE) & (xs <= size[0] - wide + TOLERANCE),
    )
    for solid in solids:
        if taken := shrunk(grown_by(solid, base), TOLERANCE):
            left, bottom, right, top = taken.bounds
            rows, columns = (
                slice(*ys.searchsorted([bottom, top])),
                slice(*xs.searchsorted([left, right])),
            )
            x, y = numpy.meshgrid(xs[columns], ys[rows])
            core = shapely.MultiPoint(taken.corners).convex_hull
            shapely.prepare(core)
            if taken.radius:
                free[rows, columns] &= ~shapely.dwithin(core, shapely.points(x, y), taken.radius)
            else:
                free[rows, columns] &= ~shapely.contains_xy(core, x, y)
    return free
