"""What a verdict on sight rests on, and what it is.

`sight_matrix` passes NumPy arrays for the numbers here, so only operators for both are used.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from tablejudge.geometry.core.shapes import Point, Shape
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.regions import Region
from tablejudge.geometry.sight.boxes import EVERYWHERE
from tablejudge.geometry.sight.looks import Blockers, Sighting
from tablejudge.geometry.sight.viewpoint import Viewpoint, best_viewpoint, seen_and_hidden
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.options import Options
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.arcs import FireArc, Ranges, arc_of, is_edge
from tablejudge.rules.blockers import Why, is_inside_any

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


ClearLine = tuple[Point, Point]


class Verdict(NamedTuple):
    visibility: Visibility
    shares: Shares
    eyes: Eyes
    viewpoint: Viewpoint | None
    line: ClearLine | None
    #: The pieces that lie across some line from the source to the target.
    blockers: tuple[Piece, ...]


def judge(
    table: Table,
    shooter: Model,
    target: Model,
    position: str | None,
    blockers: Sequence[Piece],
    *,
    in_full: bool = False,
) -> Verdict:
    """Rule on sight among `blockers`, which leave out the two models themselves.

    Unless `in_full`, there is no line and no list of blockers, and a single viewpoint's share is
    only good enough for the verdict.
    """
    options, packed = table.options, Blockers(piece.shape for piece in blockers)
    eyes, aim = eyes_of(table, shooter, position), site_of(target.shape)
    source, shooting = eyes.site(eyes.source), position is not None
    shares, shot, across = look_from(source, eyes, aim, packed, in_full)
    level, shares, viewpoint = graded(shares, packed, (source, aim), options, shooting, in_full)
    if viewpoint and in_full and not eyes.shot_from:
        from_there = packed.evidence(viewpoint.site, aim)[0]
        shot = from_there if from_there.seen_in_wedge > SHARE_TOLERANCE else shot
    line = _line_of(shot) if in_full and level != BLOCKED else None
    in_between = tuple(blockers[number] for number in across)
    return Verdict(VISIBILITIES[level], shares, eyes, viewpoint, line, in_between)


def look_from(
    source: Site, eyes: Eyes, aim: Site, blockers: Blockers, in_full: bool = False
) -> tuple[Shares, Sighting, list[int]]:
    """The shares, the sighting that holds the shot's line, and the blockers across, by number."""
    whole, across = (
        blockers.evidence(source, aim) if in_full else (blockers.sighting(source, aim), [])
    )
    shot, own = whole, source.number
    if eyes.shot_from:
        start = eyes.site(eyes.shot_from, own)
        shot = blockers.evidence(start, aim)[0] if in_full else blockers.sighting(start, aim)
    unmasked = blockers.sighting(aim, site_of(eyes.masked, own)).seen if eyes.masked else 1.0
    return shares_of(whole, shot, unmasked), shot, across


def graded(
    shares: Shares,
    blockers: Blockers,
    look: tuple[Site, Site],
    options: Options,
    shooting: bool,
    in_full: bool = False,
) -> tuple[int, Shares, Viewpoint | None]:
    """`grade`, and again from the best single viewpoint if only one counts."""
    level = grade(shares, options, shooting)
    if options.viewpoint != "single" or not blockers.packed or not (in_full or level == FULL):
        return level, shares, None
    viewpoint = best_viewpoint(blockers, *look, shares.seen, None if in_full else seen_bar(options))
    shares = shares._replace(counted=viewpoint.seen)
    return grade(shares, options, shooting), shares, viewpoint


def to_hit(visibility: Visibility, options: Options) -> int | None:
    return {"full": 0, "partial": options.partial_to_hit}.get(visibility)


def _line_of(sighting: Sighting) -> ClearLine:
    return (sighting.from_x, sighting.from_y), (sighting.to_x, sighting.to_y)


Crossed = tuple[tuple[Piece, Why], ...]


def crossed(ignored: Sequence[tuple[Piece, Why]], eyes: Eyes, target: Model) -> Crossed:
    """The ignored pieces that lie across some line from the source to the target."""
    if not ignored:
        return ()
    pieces = Blockers(piece.shape for piece, _ in ignored)
    _, across = pieces.evidence(eyes.site(eyes.source), site_of(target.shape))
    return tuple(ignored[number] for number in across)


@dataclass(frozen=True)
class SightEvidence:
    shooter: Model
    target: Model
    position: str | None
    verdict: Verdict
    #: All the pieces that the ruling looked at.
    nearby: tuple[Piece, ...]
    ranges: Ranges
    #: What lies across the lines without stopping them, and why.
    crossed: Crossed

    @property
    def arc(self) -> FireArc | None:
        return self.verdict.eyes.arc

    @property
    def overlaps_a_blocker(self) -> bool:
        """Whether some of either base is inside something that is in the way."""
        return any(is_inside_any(model, self.blockers) for model in (self.shooter, self.target))

    @property
    def line(self) -> ClearLine | None:
        return self.verdict.line

    @property
    def blockers(self) -> tuple[Piece, ...]:
        return self.verdict.blockers

    @cached_property
    def in_the_way(self) -> tuple[Piece, ...]:
        """The blockers that hide some of the target, alone or with others' help."""
        verdict, pieces = self.verdict, self.blockers
        if verdict.shares.counted >= 1.0 - SHARE_TOLERANCE:
            return pieces if verdict.visibility == "blocked" else ()
        if len(pieces) == 1:
            return pieces

        def seen_past(some: list[Piece]) -> float:
            return Blockers(piece.shape for piece in some).sighting(*self._sites).seen

        kept = list(pieces)
        for piece in sorted(pieces, key=lambda piece: piece.id):
            others = [other for other in kept if other is not piece]
            if seen_past([piece]) >= 1.0 - SHARE_TOLERANCE and (
                seen_past(others) <= verdict.shares.counted + SHARE_TOLERANCE
            ):
                kept = others
        return tuple(kept)

    @cached_property
    def _sites(self) -> tuple[Site, Site]:
        eyes, viewpoint = self.verdict.eyes, self.verdict.viewpoint
        source = viewpoint.site if viewpoint else eyes.site(eyes.source)
        return source, site_of(self.target.shape)

    @property
    def viewpoint(self) -> Point | None:
        """The best point to look from, if the rules allow just one and something is in the way."""
        viewpoint = self.verdict.viewpoint
        return viewpoint.at if viewpoint and self.blockers else None

    def seen_and_hidden(self) -> tuple[Region, Region]:
        """The part of the target's base that the seen share counts, and the rest."""
        return seen_and_hidden(Blockers(piece.shape for piece in self.nearby), *self._sites)
