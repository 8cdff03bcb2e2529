"""Many straight lines at once: where they meet a shape, and how Shapely gets them."""

from typing import Any

import numpy
import shapely
from numpy.typing import NDArray

from tablejudge.geometry.arrays import Flags, Numbers, Points, as_points, as_xy, in_frame
from tablejudge.geometry.shapes import Shape


def as_segments(starts: Points, ends: Points) -> NDArray[Any]:
    return numpy.asarray(shapely.linestrings(as_xy(numpy.stack([starts, ends], axis=1))))


def enclosing_circle(shape: Shape) -> tuple[complex, float]:
    corners = as_points(shape.corners)
    centre = corners.mean()
    return complex(centre), float(abs(corners - centre).max()) + shape.radius


def half_planes(shape: Shape) -> tuple[Points, Points]:
    """A point on each side of a polygon or a segment, and that side's outward normal."""
    corners = as_points(shape.corners)
    along = numpy.roll(corners, -1) - corners
    along /= abs(along)
    if len(corners) == 2:
        return numpy.tile(corners, 2), numpy.concatenate([along * -1j, -along])
    return corners, along * -1j


def holds(shape: Shape, points: Points, margin: float = 0.0) -> Flags:
    """Which points lie in a disc or a polygon that is grown by `margin`."""
    if len(shape.corners) == 1:
        return abs(points - complex(*shape.corners[0])) <= shape.radius + margin
    anchors, normals = half_planes(shape)
    return numpy.asarray((in_frame(points[:, None] - anchors, normals).real <= margin).all(axis=1))


def stretch_in(
    shape: Shape, origins: Points, directions: Points, margin: float = 0.0
) -> tuple[Numbers, Numbers]:
    """How far along each line it enters and leaves a disc or a polygon grown by `margin`.

    A line that misses the shape leaves it before it enters.
    """
    if len(shape.corners) == 1:
        centre = in_frame(complex(*shape.corners[0]) - origins, directions)
        squared = (shape.radius + margin) ** 2 - centre.imag**2
        half_chord = numpy.sign(squared) * numpy.sqrt(abs(squared))
        return centre.real - half_chord, centre.real + half_chord
    anchors, normals = half_planes(shape)
    room = margin - in_frame(origins[:, None] - anchors, normals).real
    outwards = in_frame(directions[:, None], normals).real
    crossing = room / numpy.where(outwards == 0.0, 1e-30, outwards)
    enters = numpy.where(outwards < 0.0, crossing, -numpy.inf).max(axis=1)
    leaves = numpy.where(outwards >= 0.0, crossing, numpy.inf).min(axis=1)
    return enters, leaves
