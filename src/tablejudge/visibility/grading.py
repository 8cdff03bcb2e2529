"""What a verdict on sight rests on, and what it is.

`sight_matrix` passes NumPy arrays for the numbers here, so only operators for both are used.
"""

from typing import Literal, NamedTuple, get_args

from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.sight.looks import Sighting
from tablejudge.geometry.sight.packing import Site, site_of
from tablejudge.geometry.sight.wedges import EVERYWHERE
from tablejudge.table.options import Options
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import FireArc, arc_of, is_edge

Visibility = Literal["blocked", "partial", "full"]
VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)
BLOCKED, PARTIAL, FULL = range(3)


class Eyes(NamedTuple):
    """Where a shooter's lines start."""

    #: For the seen share.
    source: Shape
    arc: FireArc | None = None
    #: For the line inside the arc, if that must start elsewhere.
    shot_from: Shape | None = None
    #: The edge whose unmasked share counts, if one does.
    masked: Shape | None = None
    #: For a source that is one point, the bearing out of the base: a wall on it stands that side.
    outwards: float | None = None

    def site(self, shape: Shape, number: int = -1) -> Site:
        site = site_of(shape, number, self.arc.wedge if self.arc else EVERYWHERE)
        return site if self.outwards is None else site.facing(self.outwards)


def eyes_of(table: Table, shooter: Model, position: str | None) -> Eyes:
    if position is None:
        return Eyes(shooter.shape)
    arc, options = arc_of(table, shooter, position), table.options
    if not is_edge(table, position):
        # A wedge names its own eye, and has no edge to mask.
        return Eyes(arc.eye, arc, outwards=None if arc.eye is arc.origin else shooter.facing)
    masked = arc.eye if options.unmasked_needed else None
    if options.lines_from == "position":
        return Eyes(arc.eye, arc, None, masked)
    return Eyes(shooter.shape, arc, arc.eye if options.line_in_arc else None, masked)


class Shares(NamedTuple):
    """Without a position, the arc is everywhere and nothing masks it."""

    #: Of the target, from anywhere on the source.
    seen: float
    #: The same, or less from a single viewpoint.
    counted: float
    in_arc: float
    #: Of the target, inside the arc and seen from the position's eye.
    seen_in_arc: float
    fills_arc: bool
    #: Of the position's edge, with a clear line to some of the target.
    unmasked: float


def shares_of(whole: Sighting, shot: Sighting, unmasked: float) -> Shares:
    seen, fills_arc = whole.seen, whole.spans_wedge > 0.0
    return Shares(seen, seen, whole.in_wedge, shot.seen_in_wedge, fills_arc, unmasked)


def has_line(shares: Shares, options: Options) -> bool:
    if options.line_in_arc:
        return shares.seen_in_arc > SHARE_TOLERANCE
    return (shares.seen > SHARE_TOLERANCE) & (shares.in_arc > SHARE_TOLERANCE)


def seen_bar(options: Options) -> float:
    """Full visibility needs a greater seen share than this."""
    return _bar(options.seen_needed)


def _bar(more_than: float) -> float:
    """Nothing is more than all, so a threshold of 1 asks for all."""
    return min(more_than + SHARE_TOLERANCE, 1.0 - SHARE_TOLERANCE)


def enough_in_arc(share: float, options: Options) -> bool:
    if options.half_in_arc == "full":
        return share >= options.arc_needed - SHARE_TOLERANCE
    return share > _bar(options.arc_needed)


def counts_as_in_arc(shares: Shares, options: Options) -> bool:
    return enough_in_arc(shares.in_arc, options) | (shares.fills_arc & options.filled_arc_counts)


def enough_unmasked(share: float, options: Options) -> bool:
    return share >= options.unmasked_needed - SHARE_TOLERANCE


def grade(shares: Shares, options: Options, shooting: bool) -> int:
    """`BLOCKED`, `PARTIAL` or `FULL`."""
    full = shares.counted > seen_bar(options)
    if shooting:
        full = full & counts_as_in_arc(shares, options) & enough_unmasked(shares.unmasked, options)
    return has_line(shares, options) * (PARTIAL + full)
