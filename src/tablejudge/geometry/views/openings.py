"""Whether a point sees the source: do the blockers before it leave any of its angle open?"""

from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.arrays import Flags, Numbers, Points, as_points, in_frame, row_chunks
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.geometry.views.lines import enclosing_circle, holds, stretch_in
from tablejudge.geometry.views.scene import Scene

#: How far through an angle it is probed. Not halfway: on a tidy table, that is where things touch.
_PROBE = 0.3819660112501051
#: Millimetres. Each blocker looks this much wider at each end, so two that touch leave no opening.
_SEAL = TOLERANCE / 2


class _Cones(NamedTuple):
    """The angle that the source fills from each eye: `half` to either side of `axis`."""

    eyes: Points
    axis: Points
    half: Numbers
    #: The source's ends as seen from the eye, sealed like those of a blocker.
    low: Numbers
    high: Numbers


class _Covered(NamedTuple):
    """Angles that are blocked, each from the cone's axis of the eye numbered `eye`."""

    eye: NDArray[numpy.intp]
    low: Numbers
    high: Numbers

    def plus(self, other: "_Covered") -> "_Covered":
        eye, low = numpy.append(self.eye, other.eye), numpy.append(self.low, other.low)
        return _Covered(eye, low, numpy.append(self.high, other.high))


def sees_source(scene: Scene, points: Points) -> Flags:
    """Which of `points`, none of them on or in a blocker, have an opening to the source."""
    seen = holds(scene.source, points, TOLERANCE)
    outside = numpy.flatnonzero(~seen)
    for rows in row_chunks(len(outside), len(scene.starts) + len(scene.centres)):
        cones = _cones(scene, points[outside[rows]])
        covered = _covered_by_edges(scene, cones).plus(_covered_by_discs(scene, cones))
        seen[outside[rows]] = _left_open(cones, covered)
    return seen


def _cones(scene: Scene, eyes: Points) -> _Cones:
    source = scene.source
    towards = enclosing_circle(source)[0] - eyes
    towards /= abs(towards)
    corners = in_frame(as_points(source.corners) - eyes[:, None], towards[:, None])
    angles, apart = numpy.angle(corners), abs(corners)
    bulge = numpy.arcsin(source.radius / apart)
    low, high = (angles - bulge).min(axis=1), (angles + bulge).max(axis=1)
    middle, seal = (low + high) / 2, _SEAL / apart
    return _Cones(
        eyes,
        towards * numpy.exp(1j * middle),
        (high - low) / 2,
        (angles - bulge + seal).min(axis=1) - middle,
        (angles + bulge - seal).max(axis=1) - middle,
    )


def _probe(
    scene: Scene, cones: _Cones, eye: NDArray[numpy.intp], low: Numbers, high: Numbers
) -> tuple[Flags, Points, Numbers]:
    """Whether each angle meets its cone, a direction in both, and how far the source is there."""
    low, high = numpy.maximum(low, -cones.half[eye]), numpy.minimum(high, cones.half[eye])
    ray = numpy.exp(1j * (low + (high - low) * _PROBE))
    return low < high, ray, stretch_in(scene.source, cones.eyes[eye], ray * cones.axis[eye])[0]


def _covered_by_edges(scene: Scene, cones: _Cones) -> _Covered:
    starts, ends = (
        in_frame(points - cones.eyes[:, None], cones.axis[:, None])
        for points in (scene.starts, scene.ends)
    )
    slope = numpy.tan(cones.half)[:, None]
    left = (starts.imag > starts.real * slope) & (ends.imag > ends.real * slope)
    right = (-starts.imag > starts.real * slope) & (-ends.imag > ends.real * slope)
    faces_eye = in_frame(ends, starts).imag < 0.0
    eye, edge = numpy.nonzero(~left & ~right & (faces_eye | scene.thin))

    clockwise = faces_eye[eye, edge]
    first = numpy.where(clockwise, ends[eye, edge], starts[eye, edge])
    last = numpy.where(clockwise, starts[eye, edge], ends[eye, edge])
    half = abs(numpy.angle(in_frame(last, first))) / 2
    middle = numpy.angle(first * numpy.exp(1j * half))
    meets, ray, to_source = _probe(scene, cones, eye, middle - half, middle + half)
    with numpy.errstate(divide="ignore", invalid="ignore"):
        to_edge = in_frame(last, first).imag / in_frame(last - first, ray).imag
    # A wall along the source's rim shuts it in. A polygon's rim is not inside the polygon.
    before = meets & (to_edge < to_source + numpy.where(scene.thin[edge], TOLERANCE, -TOLERANCE))
    low, high = middle - half - _SEAL / abs(first), middle + half + _SEAL / abs(last)
    return _Covered(eye[before], low[before], high[before])


def _covered_by_discs(scene: Scene, cones: _Cones) -> _Covered:
    centres = in_frame(scene.centres - cones.eyes[:, None], cones.axis[:, None])
    halves = numpy.arcsin(numpy.minimum(1.0, scene.radii / abs(centres)))
    eye, disc = numpy.nonzero(abs(numpy.angle(centres)) < halves + cones.half[:, None])
    centre, half = centres[eye, disc, None], halves[eye, disc, None]

    # A disc that overlaps the source is before it in one stretch and behind it in the next.
    crossings = in_frame(scene.disc_crossings[disc] - cones.eyes[eye, None], cones.axis[eye, None])
    cuts = numpy.sort(numpy.hstack([-half, numpy.angle(in_frame(crossings, centre)), half]))
    cuts += numpy.angle(centre)
    low, high = cuts[:, :-1].ravel(), cuts[:, 1:].ravel()
    eye, disc = (numpy.repeat(numbers, cuts.shape[1] - 1) for numbers in (eye, disc))

    meets, ray, to_source = _probe(scene, cones, eye, low, high)
    centre, radius = in_frame(centres[eye, disc], ray), scene.radii[disc]
    to_disc = centre.real - numpy.sqrt(numpy.maximum(0.0, radius**2 - centre.imag**2))
    before = meets & (to_disc < to_source - TOLERANCE)
    seal = _SEAL / numpy.sqrt(abs(centre) ** 2 - radius**2)
    return _Covered(eye[before], (low - seal)[before], (high + seal)[before])


def _left_open(cones: _Cones, covered: _Covered) -> Flags:
    """Sweep each cone from low to high, counting the blockers; it is open where there are none."""
    eyes = numpy.arange(len(cones.eyes))
    low, high = (
        numpy.clip(angles, cones.low[covered.eye], cones.high[covered.eye])
        for angles in (covered.low, covered.high)
    )
    # All that is outside a cone counts as one more blocker, so no count runs on to the next eye.
    eye = numpy.concatenate([covered.eye, eyes, covered.eye, eyes])
    angles = numpy.concatenate([low, cones.high, high, cones.low])
    steps = numpy.repeat([1, -1], len(angles) // 2)
    order = numpy.lexsort((angles, eye))
    blockers = 1 + numpy.cumsum(steps[order])
    return numpy.isin(eyes, eye[order][blockers == 0])
