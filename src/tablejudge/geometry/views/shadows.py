"""The lines on which a shadow can end.

Walk into a shadow, and the last opening to the source closes between something on its left and
something on its right. So a shadow's edge lies on a line that grazes a pivot on each side, and
runs from the further pivot to the next blocker:

              near pivot
                 \\/
    source ------------------------+===========|   the shadow's edge
                                  /\\           |
                               far pivot     blocker

A line too many only costs time, so every test here gives a line the benefit of the doubt.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.arrays import Flags, Numbers, Points, as_points, in_frame, row_chunks
from tablejudge.geometry.shapes import Outline, Shape
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.geometry.views.lines import enclosing_circle, holds, stretch_in
from tablejudge.geometry.views.scene import Scene

#: Millimetres. A line runs this far past what stops it, so that rounding leaves no gap.
_OVERRUN = 1e-3
_LEFT, _RIGHT = 1.0, -1.0
_EDGES_AT_ONCE = 128


class _Pivots(NamedTuple):
    """Corners and discs. The source's own stand inside out: it narrows an opening by ending."""

    at: Points
    radius: Numbers
    #: From a corner to its two neighbours, which a grazing line must not part.
    arms: Points
    of_source: Flags

    def take(self, which: Flags | NDArray[numpy.intp]) -> "_Pivots":
        return _Pivots(self.at[which], self.radius[which], self.arms[which], self.of_source[which])

    def arms_on(self, side: float, directions: Points) -> Flags:
        return side * in_frame(self.arms, directions[:, None]).imag >= -TOLERANCE


def shadow_edges(scene: Scene, blockers: Sequence[Outline], within: Shape) -> tuple[Points, Points]:
    """The starts and ends of segments that include every shadow's edge inside `within`."""
    pivots = _pivots(scene, blockers)
    lefts, rights = (_facing(pivots, side, scene.source) for side in (_LEFT, _RIGHT))
    left_bearings, left_leeway = _bearings(lefts, scene.source)
    right_bearings, right_leeway = _bearings(rights, scene.source)
    starts, ends = [as_points([])], [as_points([])]
    for rows in row_chunks(len(lefts.at), len(rights.at)):
        apart = abs(numpy.angle(in_frame(left_bearings[rows, None], right_bearings)))
        left, right = numpy.nonzero(apart <= left_leeway[rows, None] + right_leeway)
        far, directions = _grazing(lefts.take(left + rows.start), rights.take(right))
        far, end = _clear_runs(scene, within, far, directions)
        starts.append(far)
        ends.append(end)
    all_starts, all_ends = numpy.concatenate(starts), numpy.concatenate(ends)
    # Pivots in a row give one line many times over.
    keys = numpy.stack([all_starts, all_ends.round(7)], axis=1).view(numpy.float64)
    distinct = numpy.unique(keys, axis=0, return_index=True)[1]
    return all_starts[distinct], all_ends[distinct]


def _corners(chain: Sequence[complex], closed: bool) -> list[tuple[complex, complex, complex]]:
    """Each corner with its two arms. The end of an open chain has one of no length."""
    before = [chain[-1] if closed else chain[0], *chain[:-1]]
    after = [*chain[1:], chain[0] if closed else chain[-1]]
    return [(at, a - at, b - at) for at, a, b in zip(chain, before, after, strict=True)]


def _pivots(scene: Scene, blockers: Sequence[Outline]) -> _Pivots:
    rows = [
        (at, blocker.radius, back, on)
        for blocker in blockers
        for chain in blocker.chains
        for at, back, on in _corners([complex(*point) for point in chain], blocker.filled)
        if not blocker.filled or (back * on.conjugate()).imag >= 0.0
    ]
    rows += [(at, 0.0, 0j, 0j) for at in scene.crossings]
    count = len(rows)
    rim = _corners([complex(*point) for point in scene.source.corners], closed=True)
    rows += [(at, -scene.source.radius, -back, -on) for at, back, on in rim]
    table = numpy.array(rows, dtype=numpy.complex128)
    pivots = _Pivots(table[:, 0], table[:, 1].real, table[:, 2:], numpy.arange(len(rows)) >= count)
    # A corner on the source's rim may have an arm inside the source, where it stops no line.
    pivots.arms[holds(scene.source, pivots.at, 2 * TOLERANCE) & ~pivots.of_source] = 0.0
    buried = (pivots.radius == 0.0) & holds(scene.source, pivots.at, -2 * TOLERANCE)
    return pivots.take(~buried)


def _bearings(pivots: _Pivots, source: Shape) -> tuple[Points, Numbers]:
    """Each pivot's direction from the source, and how far from it a line through both can turn."""
    middle, size = enclosing_circle(source)
    reach = size + abs(pivots.radius) + 2 * TOLERANCE
    apart = abs(pivots.at - middle)
    leeway = numpy.where(apart > reach, numpy.arcsin(reach / numpy.maximum(apart, reach)), numpy.pi)
    return numpy.exp(1j * numpy.angle(pivots.at - middle)), leeway


def _facing(pivots: _Pivots, side: float, source: Shape) -> _Pivots:
    """The pivots that a line from the source could graze with the blocker on that `side`."""
    bearings, leeway = _bearings(pivots, source)
    swing = numpy.exp(1j * leeway)
    either = pivots.arms_on(side, bearings * swing) | pivots.arms_on(side, bearings / swing)
    return pivots.take(either.all(axis=1) | (leeway == numpy.pi))


def _grazing(lefts: _Pivots, rights: _Pivots) -> tuple[Points, Points]:
    """The lines between pairs of pivots: where each grazes its far pivot, and its direction."""
    apart, radii = abs(lefts.at - rights.at), lefts.radius + rights.radius
    pairs = numpy.flatnonzero((apart > 0.0) & (apart >= abs(radii) - TOLERANCE))
    left_is_far = numpy.repeat([True, False], len(pairs))
    pairs = numpy.tile(pairs, 2)
    lefts, rights, apart, radii = lefts.take(pairs), rights.take(pairs), apart[pairs], radii[pairs]
    ahead = numpy.sqrt(numpy.maximum(0.0, apart**2 - radii**2)) * numpy.where(left_is_far, 1, -1)
    directions = (lefts.at - rights.at) / (ahead + 1j * radii)
    directions /= abs(directions)
    grazes = (lefts.arms_on(_LEFT, directions) & rights.arms_on(_RIGHT, directions)).all(axis=1)
    on_left = lefts.at - 1j * directions * lefts.radius
    on_right = rights.at + 1j * directions * rights.radius
    far = numpy.where((left_is_far & ~lefts.of_source) | rights.of_source, on_left, on_right)
    return far[grazes], directions[grazes]


def _clear_runs(
    scene: Scene, within: Shape, far: Points, directions: Points
) -> tuple[Points, Points]:
    """The lines that come clear from the source, from their far pivot to whatever stops them."""
    enters, leaves = stretch_in(scene.source, far, directions, 2 * TOLERANCE)
    comes_in, stops = stretch_in(within, far, directions, _OVERRUN)
    live = numpy.flatnonzero((enters <= leaves) & (enters <= 0.0) & (stops > comes_in))
    for first in range(0, max(len(scene.starts), len(scene.centres)), _EDGES_AT_ONCE):
        block = slice(first, first + _EDGES_AT_ONCE)
        for rows in row_chunks(len(live), _EDGES_AT_ONCE):
            some = live[rows]
            hits = _first_hits(scene, block, far[some], directions[some], leaves[some] + _OVERRUN)
            stops[some] = numpy.minimum(stops[some], hits)
        live = live[stops[live] > -_OVERRUN]
    live = live[stops[live] > numpy.maximum(comes_in[live], 0.0) - _OVERRUN]
    return far[live], (far + directions * (stops + 2 * _OVERRUN))[live]


def _first_hits(
    scene: Scene, block: slice, origins: Points, directions: Points, beyond: Numbers
) -> Numbers:
    """How far along each line a blocker first lies clearly across it, past `beyond`."""
    starts, ends, centres = (
        in_frame(points[block] - origins[:, None], directions[:, None])
        for points in (scene.starts, scene.ends, scene.centres)
    )
    clear_of_ends = numpy.minimum(abs(starts.imag), abs(ends.imag)) > TOLERANCE
    across = clear_of_ends & (starts.imag * ends.imag < 0.0)
    share = starts.imag / numpy.where(across, starts.imag - ends.imag, 1.0)
    along = starts.real + (ends.real - starts.real) * share
    edge_hits = along.min(axis=1, where=across & (along > beyond[:, None]), initial=numpy.inf)

    radii = scene.radii[block]
    half_chord = numpy.sqrt(numpy.maximum(0.0, radii**2 - centres.imag**2))
    through = abs(centres.imag) < radii - TOLERANCE
    through &= centres.real + half_chord > beyond[:, None]
    disc_hits = (centres.real - half_chord).min(axis=1, where=through, initial=numpy.inf)
    return numpy.asarray(numpy.minimum(edge_hits, disc_hits))
