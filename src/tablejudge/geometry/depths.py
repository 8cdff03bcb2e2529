"""The points whose shortest line to a base has not yet run too far inside some outlines.

Those lines are the base's outward normals. Each is followed until its length is spent, and the ends
of enough of them are joined into a polygon: those through the outline's corners, and more where
the ends bend.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.core.chords import chords, met_again
from tablejudge.geometry.core.lines import Line, forward, leftward, line_through, point_on
from tablejudge.geometry.core.shapes import (
    Outline,
    Point,
    Shape,
    bearing,
    between,
    heading,
    joined,
    middle_of,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region, region_of

#: Millimetres. An end this near the middle of its neighbours' needs no normals between them.
_SAG = 0.25
#: Millimetres. Normals are at most this far apart inside the outline, and this close where the
#: depth is all but spent as they leave it.
_COARSE, _STEP = 20.0, 0.5
#: Millimetres. Where their ends jump apart, normals are this close all the way out.
_FINEST = 0.1
#: Degrees between normals. A chord across no more keeps beyond half their length.
_WIDEST = 90.0


class _Normal(NamedTuple):
    foot: Point
    degrees: float
    end: Point
    #: What is left of the depth after all of the outline; negative if it ends early.
    spare: float


def within_depth(base: Shape, outlines: Sequence[Outline], depth: float, reach: float) -> Region:
    """Find where that line runs no more than `depth` inside, to a millimetre and out to `reach`."""

    def spend(line: Line, far: float) -> tuple[float, float]:
        spare, length = depth, far
        for start, end in chords(outlines, line, far):
            if length == far and end - start > spare + TOLERANCE:
                length = start + spare
            spare -= end - start
        return length, spare

    return _swept(base, outlines, spend, depth, reach)


def before_meeting_again(
    base: Shape, at: Point, outlines: Sequence[Outline], reach: float
) -> Region:
    """Find where that line has not yet passed a stretch that `met_again` finds."""

    def spend(line: Line, far: float) -> tuple[float, float]:
        length = met_again(outlines, [at], line, far)
        return (far, _COARSE) if length is None else (length, -_COARSE)

    return _swept(base, outlines, spend, math.inf, reach)


def _swept(
    base: Shape,
    outlines: Sequence[Outline],
    spend: Callable[[Line, float], tuple[float, float]],
    depth: float,
    reach: float,
) -> Region:
    """`spend` gives a normal's length, and what it has to spare."""
    far, box = 2 * reach, joined(outline.bounds for outline in outlines)
    centre = middle_of(box)
    beyond = math.dist(centre, box[:2]) + max(math.dist(centre, each) for each in base.corners)

    def normal(foot: Point, degrees: float) -> _Normal:
        dx, dy = heading(degrees)
        x, y = foot[0] + dx * base.radius, foot[1] + dy * base.radius
        line = line_through(x, y, x + dx, y + dy)
        length, spare = spend(line, far)
        return _Normal(foot, degrees, point_on(line, length), spare)

    def ends(one: _Normal, other: _Normal) -> Iterator[Point]:
        shift, turn = math.dist(one.foot, other.foot), math.radians(one.degrees - other.degrees)
        if shift + turn * reach <= _FINEST:
            yield one.end
            return
        middle = normal(between(one.foot, other.foot), (one.degrees + other.degrees) / 2)
        apart, spares = shift + turn * beyond, (one.spare, middle.spare, other.spare)
        doubtful = apart > _COARSE or (apart > _STEP and min(map(abs, spares)) < apart / 4)
        bent = math.dist(middle.end, between(one.end, other.end)) > _SAG
        if (doubtful and min(spares) < depth) or (bent and min(spares) < -TOLERANCE):
            yield from ends(one, middle)
            yield from ends(middle, other)
        else:
            yield from (one.end, middle.end)

    # Between two corners, the length inside changes smoothly.
    corners = [corner for outline in outlines for ring in outline.chains for corner in ring]
    normals = [normal(*each) for each in _through(base, corners)]
    ring = tuple(point for pair in pairwise(normals) for point in ends(*pair))
    return region_of(Outline((ring,), filled=True)).mended().filled.simplified(_FINEST / 2)


def _through(base: Shape, points: Sequence[Point]) -> Iterator[tuple[Point, float]]:
    """The normals of `_round`, and between them in order those through `points`."""
    for (foot, degrees), (next_foot, next_degrees) in pairwise(_round(base)):
        yield foot, degrees
        if degrees != next_degrees:
            turns = {(degrees - bearing(foot, point)) % 360.0 for point in points}
            yield from ((foot, degrees - turn) for turn in sorted(turns) if 0.0 < turn < _WIDEST)
        else:
            side = line_through(*foot, *next_foot)
            ways = {forward(side, *point) for point in points if leftward(side, *point) < 0.0}
            within = sorted(way for way in ways if 0.0 < way < side.length)
            yield from ((point_on(side, way), degrees) for way in within)
    yield next_foot, next_degrees


def _round(base: Shape) -> Iterator[tuple[Point, float]]:
    """Normals anticlockwise round a disc or a rectangle, and the first one again."""
    corners = base.corners
    degrees = bearing(*corners[:2]) + 90.0 if len(corners) > 1 else 0.0
    for number in range(4):
        yield corners[number % len(corners)], degrees - _WIDEST * number
        yield corners[(number + 1) % len(corners)], degrees - _WIDEST * number
    yield corners[0], degrees - 360.0
