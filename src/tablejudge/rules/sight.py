"""Visibility, in the order of page 23 of the Armada rulebook. Every game grades sight this way.

`sight_matrix` passes NumPy arrays for the numbers here, so only operators for both are used.
"""

from typing import Literal, NamedTuple, get_args

from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.sight.boxes import EVERYWHERE
from tablejudge.geometry.sight.looks import Blockers, Sighting
from tablejudge.geometry.sight.viewpoint import Viewpoint, best_viewpoint
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.options import Options
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.arcs import FireArc, arc_of, is_edge

Visibility = Literal["blocked", "partial", "full"]


VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)


BLOCKED, PARTIAL, FULL = range(3)


class Shares(NamedTuple):
    """What the rules ask of a look. Without a position, the arc is everywhere and unmasked."""

    #: This much of the target is seen from anywhere on the source.
    seen: float
    #: This much of it counts as seen: the same, or less from a single viewpoint.
    counted: float
    in_arc: float
    #: This much of it is inside the arc and seen from the position's eye.
    seen_in_arc: float
    fills_arc: bool
    #: This much of the position's edge has a clear line to some of the target.
    unmasked: float


def may_be_shot(visibility: Visibility) -> bool:
    """A target has to be partly visible, at the least, to be shot at."""
    return visibility != "blocked"


def has_line(shares: Shares, options: Options) -> bool:
    """A target is blocked unless some line in the arc gets to it past everything else."""
    if options.line_in_arc:
        return shares.seen_in_arc > SHARE_TOLERANCE
    return (shares.seen > SHARE_TOLERANCE) & (shares.in_arc > SHARE_TOLERANCE)


def to_hit(visibility: Visibility, options: Options) -> int | None:
    """A target that is only partly visible is harder to hit."""
    return {"full": 0, "partial": options.partial_to_hit}.get(visibility)


def enough_seen(shares: Shares, options: Options) -> bool:
    """It is only partly visible if clear lines get to no more than half of its base."""
    return shares.counted > seen_bar(options)


def enough_in_arc(shares: Shares, options: Options) -> bool:
    """For a shot, it is also only partly visible if under half of its base is in the arc."""
    if options.half_in_arc == "full":
        return shares.in_arc >= options.arc_needed - SHARE_TOLERANCE
    return shares.in_arc > _bar(options.arc_needed)


def grade(shares: Shares, options: Options, shooting: bool) -> int:
    """Anything but a shot asks only how much is seen. What is not blocked or partial is full."""
    full = enough_seen(shares, options)
    if shooting:
        full = full & counts_as_in_arc(shares, options) & enough_unmasked(shares, options)
    return has_line(shares, options) * (PARTIAL + full)


def counts_as_in_arc(shares: Shares, options: Options) -> bool:
    """By a house rule, a target that spans the arc from edge to edge counts as in it."""
    return enough_in_arc(shares, options) | (shares.fills_arc & options.filled_arc_counts)


def enough_unmasked(shares: Shares, options: Options) -> bool:
    """By a house rule, a full shot needs a clear line from some share of the firing edge."""
    return shares.unmasked >= options.unmasked_needed - SHARE_TOLERANCE


def seen_bar(options: Options) -> float:
    """Full visibility needs a greater seen share than this."""
    return _bar(options.seen_needed)


def _bar(more_than: float) -> float:
    """Nothing is more than all, so a threshold of 1 asks for all."""
    return min(more_than + SHARE_TOLERANCE, 1.0 - SHARE_TOLERANCE)


class Eyes(NamedTuple):
    """Where a shooter's lines start."""

    #: The seen share is measured from here.
    source: Shape
    arc: FireArc | None = None
    #: The line inside the arc starts here, if that is not the source.
    shot_from: Shape | None = None
    #: The unmasked share of this edge counts, if any does.
    masked: Shape | None = None
    #: A source that is one point looks out of its base on this bearing, and a wall there blocks it.
    outwards: float | None = None

    def site(self, shape: Shape, number: int = -1) -> Site:
        site = site_of(shape, number, self.arc.wedge if self.arc else EVERYWHERE)
        return site if self.outwards is None else site.facing(self.outwards)


def eyes_of(table: Table, shooter: Model, position: str | None) -> Eyes:
    """A shot's lines start at its weapon position, and any other line anywhere on the base."""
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


def shares_of(whole: Sighting, shot: Sighting, unmasked: float) -> Shares:
    seen, fills_arc = whole.seen, whole.spans_wedge > 0.0
    return Shares(seen, seen, whole.in_wedge, shot.seen_in_wedge, fills_arc, unmasked)


def graded(
    shares: Shares,
    blockers: Blockers,
    look: tuple[Site, Site],
    options: Options,
    shooting: bool,
    exactly: bool = False,
) -> tuple[int, Shares, Viewpoint | None]:
    """Grade a look, and again from the best single viewpoint if only one counts."""
    level = grade(shares, options, shooting)
    if options.viewpoint != "single" or not blockers.packed or not (exactly or level == FULL):
        return level, shares, None
    viewpoint = best_viewpoint(blockers, *look, shares.seen, None if exactly else seen_bar(options))
    shares = shares._replace(counted=viewpoint.seen)
    return grade(shares, options, shooting), shares, viewpoint
