"""The points whose shortest line to a base runs no more than some length inside an outline.

Those lines are the base's outward normals. Each is followed until its length is spent, and the ends
of enough of them are joined into a polygon.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.core.chords import chords
from tablejudge.geometry.core.distance import nearest_on_segment
from tablejudge.geometry.core.lines import line_through, point_on
from tablejudge.geometry.core.shapes import Outline, Point, Shape, bearing, between, heading
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region, region_of

#: Millimetres. Neighbouring normals are this close inside the outline, and so are their ends.
_STEP = 0.5
#: Millimetres. Where their ends jump apart, normals are this close all the way out.
_FINEST = 0.1
#: Degrees between normals. A chord across no more keeps beyond half their length.
_WIDEST = 90.0


class _Normal(NamedTuple):
    foot: Point
    degrees: float
    end: Point


def within_depth(base: Shape, outline: Outline, depth: float, reach: float) -> Region:
    """True to within a millimetre, as far as `reach` from the base."""
    far, centre = 2 * reach, outline.centre
    size = math.dist(centre, outline.bounds[:2])
    beyond = size + max(math.dist(centre, corner) for corner in base.corners)

    def normal(foot: Point, degrees: float) -> _Normal:
        dx, dy = heading(degrees)
        x, y = foot[0] + dx * base.radius, foot[1] + dy * base.radius
        line, left = line_through(x, y, x + dx, y + dy), depth
        for start, end in chords(outline, line, far):
            if end - start > left + TOLERANCE:
                return _Normal(foot, degrees, point_on(line, start + left))
            left -= end - start
        return _Normal(foot, degrees, point_on(line, far))

    def ends(one: _Normal, other: _Normal) -> Iterator[Point]:
        shift, turn = math.dist(one.foot, other.foot), math.radians(one.degrees - other.degrees)
        apart, aside = shift + turn * beyond, nearest_on_segment(centre, one.foot, one.end)
        lengths = (math.dist(each.foot, each.end) for each in (one, other))
        jumps = not math.isclose(*lengths, abs_tol=_STEP) and shift + turn * reach > _FINEST
        if jumps or (apart > _STEP and math.dist(centre, aside) <= size + apart):
            middle = normal(between(one.foot, other.foot), (one.degrees + other.degrees) / 2)
            yield from ends(one, middle)
            yield from ends(middle, other)
        else:
            yield one.end

    normals = [normal(*each) for each in _round(base)]
    ring = tuple(point for pair in pairwise(normals) for point in ends(*pair))
    return region_of(Outline((ring,), filled=True)).mended().filled.simplified(_FINEST / 2)


def _round(base: Shape) -> Iterator[tuple[Point, float]]:
    """Normals anticlockwise round a disc or a rectangle, and the first one again."""
    corners = base.corners
    degrees = bearing(*corners[:2]) + 90.0 if len(corners) > 1 else 0.0
    for number in range(4):
        yield corners[number % len(corners)], degrees - _WIDEST * number
        yield corners[(number + 1) % len(corners)], degrees - _WIDEST * number
    yield corners[0], degrees - 360.0
