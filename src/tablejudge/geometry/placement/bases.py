"""Many bases packed as arrays, and the ways in which a disc can catch one."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.core.shapes import Shape

#: Points, as complex numbers.
Points = NDArray[numpy.complex128]
Numbers = NDArray[numpy.float64]
Flags = NDArray[numpy.bool_]


class Bases(NamedTuple):
    """Rectangles with a `radius` of 0, and discs with no length or width."""

    centre: Points
    axis: Points
    half_length: Numbers
    half_width: Numbers
    radius: Numbers

    def take(self, numbers: NDArray[numpy.intp]) -> "Bases":
        centre, axis, length, width, radius = self
        return Bases(
            centre[numbers], axis[numbers], length[numbers], width[numbers], radius[numbers]
        )


#: Whether each base is caught by a disc of that radius at its own one of the points. A disc that
#: catches a base always still does when it is grown by as much as it is shifted.
Catches = Callable[[Bases, Points, float], Flags]


def as_bases(shapes: Sequence[Shape]) -> Bases:
    rows: list[tuple[complex, complex, float, float, float]] = []
    for shape in shapes:
        corners = [complex(*corner) for corner in shape.corners]
        if len(corners) == 1:
            rows.append((corners[0], 1, 0, 0, shape.radius))
        else:
            a, b, c, _ = corners
            along, across = sorted([b - a, c - b], key=abs, reverse=True)
            rows.append(((a + c) / 2, along / abs(along), abs(along) / 2, abs(across) / 2, 0))
    centre, axis, length, width, radius = numpy.array(rows, numpy.complex128).reshape(-1, 5).T
    return Bases(centre, axis, length.real, width.real, radius.real)


def touches(bases: Bases, points: Points, radius: float) -> Flags:
    offset = (points - bases.centre) / bases.axis
    along = numpy.maximum(0.0, abs(offset.real) - bases.half_length)
    across = numpy.maximum(0.0, abs(offset.imag) - bases.half_width)
    return numpy.asarray((numpy.hypot(along, across) <= radius + bases.radius) & (radius >= 0.0))


def covers_half(bases: Bases, points: Points, radius: float) -> Flags:
    # A disc that misses a base's centre lies to one side of a line that halves the base.
    caught = abs(points - bases.centre) < radius
    near = numpy.flatnonzero(caught)
    bases = bases.take(near)
    middle = (bases.centre - points[near]) / bases.axis
    of_box = sum(
        x
        * y
        * _quadrant(middle.real + x * bases.half_length, middle.imag + y * bases.half_width, radius)
        for x in (-1, 1)
        for y in (-1, 1)
    )
    covered = of_box + _lens(numpy.abs(middle), bases.radius, radius)
    caught[near] = (
        2 * covered >= 4 * bases.half_length * bases.half_width + math.pi * bases.radius**2
    )
    return caught


def _quadrant(x: Numbers, y: Numbers, radius: float) -> Numbers:
    """The signed area of a disc round (0, 0) that is in the box from there to (x, y)."""
    wide, high = numpy.minimum(abs(x), radius), numpy.minimum(abs(y), radius)
    top_ends = numpy.sqrt((radius - high) * (radius + high))
    side_ends = numpy.sqrt((radius - wide) * (radius + wide))
    sector = radius**2 * (numpy.arctan2(high, top_ends) - numpy.arctan2(side_ends, wide))
    rounded = (top_ends * high + wide * side_ends + sector) / 2
    return numpy.asarray(numpy.sign(x * y) * numpy.where(wide <= top_ends, wide * high, rounded))


def _lens(apart: Numbers, radii: Numbers, radius: float) -> Numbers:
    """The area that two discs share, for discs whose centres are under `radius` apart."""
    nested = apart <= abs(radius - radii)
    apart = numpy.where(nested, 1.0, apart)
    to_chord = ((apart - radius) * (apart + radius) + radii**2) / (2 * apart)
    half_chord = numpy.sqrt(numpy.maximum(0.0, radii**2 - to_chord**2))
    sectors = radii**2 * numpy.arctan2(half_chord, to_chord)
    sectors += radius**2 * numpy.arctan2(half_chord, apart - to_chord)
    smaller = math.pi * numpy.minimum(radii, radius) ** 2
    return numpy.where(nested, smaller, sectors - apart * half_chord)
