"""One ruling on sight, in millimetres and without words."""

from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.geometry.shapes import Outline, Point, joined, widened
from tablejudge.geometry.sight.boxes import Box, line_through
from tablejudge.geometry.sight.looks import Sighting
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.single import Viewpoint, best_viewpoint
from tablejudge.geometry.sight.wedges import EVERYWHERE, Wedge
from tablejudge.geometry.sight.workspace import Look
from tablejudge.geometry.tolerance import SHARE_TOLERANCE, TOLERANCE
from tablejudge.table.options import Options
from tablejudge.table.pieces import Model, Terrain
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import Arc, arc_of, box_of
from tablejudge.visibility.grading import (
    BLOCKED,
    FULL,
    PARTIAL,
    VISIBILITIES,
    Shares,
    grade,
    seen_bar,
)

Piece = Model | Terrain
ClearLine = tuple[Point, Point]


class Verdict(NamedTuple):
    visibility: str
    #: From one viewpoint, if the options say so.
    seen_share: float
    arc_share: float | None
    shares: Shares
    arc: Arc | None
    #: What the seen share is measured from, whatever the viewpoint.
    source: Box
    viewpoint: Viewpoint | None
    line: ClearLine | None
    #: The pieces that lie across some line from the source to the target.
    blockers: tuple[Piece, ...]


def outline_of(piece: Piece) -> Box | Outline:
    return box_of(piece) if isinstance(piece, Model) else piece.outline


def blockers_near(table: Table, shooter: Model, target: Model, margin: float = 0.0) -> list[Piece]:
    """All that may stand between two models, even if things move by `margin`: terrain first."""
    margin += TOLERANCE
    box = widened(joined((shooter.bounds, target.bounds)), margin)
    pieces: list[Piece] = [piece for piece in table.terrain_near(box) if piece.blocks_sight]
    pieces += [model for model in table.models_near(box) if model.id not in (shooter.id, target.id)]
    axis = line_through(*shooter.at, *target.at)[0]
    dx, dy, middle = axis.dx, axis.dy, axis.y * axis.dx - axis.x * axis.dy
    clearances = []
    for piece in (shooter, target, *pieces):
        left, bottom, right, top = piece.bounds
        aside = abs((bottom + top) * dx - (left + right) * dy - 2 * middle) / 2
        half_width = ((right - left) * abs(dy) + (top - bottom) * abs(dx)) / 2
        clearances.append(aside - half_width)
    # The two bases stand on the axis, so for them that is minus their half width.
    limit = margin - min(clearances[:2])
    return [piece for piece, aside in zip(pieces, clearances[2:], strict=True) if aside <= limit]


def judge(
    shooter: Model,
    target: Model,
    position: str | None,
    blockers: Sequence[Piece],
    options: Options,
    *,
    in_full: bool = False,
) -> Verdict:
    """Rule on sight among `blockers`, which leave out the two models themselves.

    Unless `in_full`, there is no line and no list of blockers, and a single viewpoint's share is
    only good enough for the verdict.
    """
    packed = Blockers([outline_of(piece) for piece in blockers])
    arc = None if position is None else arc_of(shooter, position, options)
    wedge = arc.wedge if arc else EVERYWHERE
    from_edge = arc is not None and options.lines_from == "position"
    look = Look(arc.edge if arc and from_edge else box_of(shooter), box_of(target))
    sighting, across = _sight(packed, look, wedge, in_full)
    # Whatever the seen share is measured from, the line inside the arc starts on the edge.
    shot = sighting
    if arc and not from_edge and options.line_in_arc:
        shot = _sight(packed, Look(arc.edge, look.target), wedge, in_full)[0]
    unmasked = 1.0
    if arc and options.unmasked_needed:
        unmasked = packed.sighting(Look(look.target, arc.edge)).seen
    fills_arc = bool(shot.spans_wedge)
    shares = Shares(sighting.seen, sighting.in_wedge, shot.seen_in_wedge, fills_arc, unmasked)

    level, viewpoint, line = grade(shares, options, arc is not None), None, _line_of(shot)
    if options.viewpoint == "single" and blockers and (in_full or level == FULL):
        viewpoint = best_viewpoint(
            packed, look, shares.seen, None if in_full else seen_bar(options)
        )
        if viewpoint.seen <= seen_bar(options):
            level = min(level, PARTIAL)
        if in_full and shot is sighting:
            from_there = packed.evidence(Look(viewpoint.point, look.target), wedge)[0]
            line = _line_of(from_there) if from_there.seen_in_wedge > SHARE_TOLERANCE else line
    return Verdict(
        visibility=VISIBILITIES[level],
        seen_share=viewpoint.seen if viewpoint else shares.seen,
        arc_share=shares.in_arc if arc else None,
        shares=shares,
        arc=arc,
        source=look.source,
        viewpoint=viewpoint,
        line=line if in_full and level != BLOCKED else None,
        blockers=tuple(blockers[number] for number in across),
    )


def to_hit(visibility: str, options: Options) -> int | None:
    return {"full": 0, "partial": options.partial_to_hit}.get(visibility)


def _sight(packed: Blockers, look: Look, wedge: Wedge, in_full: bool) -> tuple[Sighting, list[int]]:
    return packed.evidence(look, wedge) if in_full else (packed.sighting(look, wedge), [])


def _line_of(sighting: Sighting) -> ClearLine:
    return (sighting.from_x, sighting.from_y), (sighting.to_x, sighting.to_y)
