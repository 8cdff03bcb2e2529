"""One ruling on sight, in millimetres and without words."""

from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.geometry.shapes import Bounds, Outline, Point, joined, widened
from tablejudge.geometry.sight.boxes import Box, Line, leftward, line_through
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

#: With no more pieces than this, looking at each takes less time than asking the table's index.
_QUICKER_TO_SCAN = 50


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
    box = left, bottom, right, top = widened(joined((shooter.bounds, target.bounds)), margin)
    few = len(table.terrain) + len(table.models) <= _QUICKER_TO_SCAN
    terrain = table.terrain if few else table.terrain_near(box)
    models = table.models if few else table.models_near(box)
    own = shooter.id, target.id
    pieces: list[Piece] = [piece for piece in terrain if piece.blocks_sight]
    pieces += [model for model in models if model.id not in own]
    axis = line_through(*shooter.at, *target.at)[0]
    # The two bases stand on the axis, so their clearances are minus their half widths.
    limit = margin - min(_clearance(axis, shooter.bounds), _clearance(axis, target.bounds))
    return [
        piece
        for piece in pieces
        if (at := piece.bounds)[0] <= right and at[2] >= left and at[1] <= top and at[3] >= bottom
        if _clearance(axis, at) <= limit
    ]


def _clearance(axis: Line, bounds: Bounds) -> float:
    """How far a box keeps from a line; negative if the line cuts it."""
    left, bottom, right, top = bounds
    aside = abs(leftward(axis, (left + right) / 2, (bottom + top) / 2))
    return aside - ((right - left) * abs(axis.dy) + (top - bottom) * abs(axis.dx)) / 2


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
