"""One ruling on sight, in millimetres and without words."""

from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.sight.looks import Sighting
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import Site, site_of
from tablejudge.geometry.sight.viewpoint import Viewpoint, best_viewpoint
from tablejudge.table.options import Options
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.table import Table
from tablejudge.visibility.grading import (
    BLOCKED,
    FULL,
    VISIBILITIES,
    Eyes,
    Shares,
    Visibility,
    eyes_of,
    grade,
    seen_bar,
    shares_of,
)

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
