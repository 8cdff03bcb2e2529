"""A source and its blockers, laid out as arrays of straight edges and discs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy

from tablejudge.geometry.arrays import Flags, Numbers, Points, as_points
from tablejudge.geometry.shapes import Outline, Shape
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.geometry.views.lines import enclosing_circle, stretch_in

#: Millimetres. An edge that runs along the source's rim is cut where it leaves it.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Scene:
    """No edge crosses the source's rim, so from any point it is wholly before it or behind."""

    source: Shape
    #: The edges, nearest to the source first. A polygon's inside is on their left.
    starts: Points
    ends: Points
    #: Which edges belong to a thin wall.
    thin: Flags
    centres: Points
    radii: Numbers
    #: A row for each disc: where it crosses the source's rim, filled up with its centre.
    disc_crossings: Points
    #: Every point where a blocker crosses the source's rim.
    crossings: Points


def lay_out(source: Shape, blockers: Sequence[Outline]) -> Scene:
    starts = as_points(start for blocker in blockers for start, _ in blocker.edges)
    ends = as_points(end for blocker in blockers for _, end in blocker.edges)
    thin = numpy.array([not b.filled for b in blockers for _ in b.edges], dtype=bool)
    real = starts != ends
    starts, ends, thin, cuts = _cut_at_rim(source, starts[real], ends[real], thin[real])
    middle, size = enclosing_circle(source)
    order = numpy.argsort(abs((starts + ends) / 2 - middle) - abs(ends - starts) / 2, kind="stable")

    discs = [blocker for blocker in blockers if blocker.radius > 0.0]
    centres = as_points(disc.chains[0][0] for disc in discs)
    radii = numpy.array([disc.radius for disc in discs])
    near = numpy.flatnonzero(abs(centres - middle) <= radii + size + TOLERANCE)
    found = {n: _disc_crossings(source, Shape(discs[n].chains[0], discs[n].radius)) for n in near}
    by_disc = numpy.repeat(centres[:, None], max(map(len, found.values()), default=0), axis=1)
    for number, points in found.items():
        by_disc[number, : len(points)] = points
    crossings = numpy.concatenate([cuts, *found.values()])
    return Scene(
        source, starts[order], ends[order], thin[order], centres, radii, by_disc, crossings
    )


def _cut_at_rim(
    source: Shape, starts: Points, ends: Points, thin: Flags
) -> tuple[Points, Points, Flags, Points]:
    """The edges, cut where they cross the source's rim, and the points of those cuts."""
    lengths = abs(ends - starts)
    directions = (ends - starts) / lengths
    enters, leaves = stretch_in(source, starts, directions, _ROUNDING)
    meets = enters <= leaves + TOLERANCE
    if source.radius:  # A tangent has no stretch along the rim, only a point.
        meets = numpy.less(*stretch_in(source, starts, directions, -TOLERANCE))
    second = meets & (leaves > TOLERANCE) & (leaves < lengths - TOLERANCE)
    first = meets & (enters > TOLERANCE) & (enters < lengths - TOLERANCE)
    first &= ~second | (enters < leaves - TOLERANCE)
    entries = numpy.where(first, starts + directions * enters, starts)
    exits = numpy.where(second, starts + directions * leaves, ends)
    return (
        numpy.concatenate([entries, starts[first], exits[second]]),
        numpy.concatenate([exits, entries[first], ends[second]]),
        numpy.concatenate([thin, thin[first], thin[second]]),
        numpy.concatenate([entries[first], exits[second]]),
    )


def _disc_crossings(source: Shape, disc: Shape) -> Points:
    if len(source.corners) > 1:
        corners = as_points(source.corners)
        sides = numpy.roll(corners, -1) - corners
        enters, leaves = stretch_in(disc, corners, sides / abs(sides))
        along = numpy.stack([enters, leaves])
        on_side = (enters <= leaves) & (along >= -TOLERANCE) & (along <= abs(sides) + TOLERANCE)
        return numpy.asarray((corners + sides / abs(sides) * along)[on_side])
    middle = complex(*source.corners[0])
    between = complex(*disc.corners[0]) - middle
    apart = abs(between)
    if not abs(source.radius - disc.radius) + TOLERANCE < apart < source.radius + disc.radius:
        return as_points([])
    ahead = ((apart - disc.radius) * (apart + disc.radius) + source.radius**2) / (2 * apart)
    aside = math.sqrt(max(0.0, source.radius**2 - ahead**2))
    return middle + between / apart * as_points([(ahead, aside), (ahead, -aside)])
