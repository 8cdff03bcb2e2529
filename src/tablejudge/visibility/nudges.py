"""Which pieces could change the verdict on sight, and how to nudge them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablejudge.geometry.core.convex import as_convex, minkowski_sum, shrunk
from tablejudge.geometry.core.lines import leftward
from tablejudge.geometry.core.shapes import (
    Outline,
    Shape,
    bearing,
    boxes_meet,
    heading,
    turn_between,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.rulings.close_call import Nudge, Outcome, Suspect, find_nudge
from tablejudge.rulings.leeway import Leeway, Motion
from tablejudge.table.features import features_of
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import FireArc
from tablejudge.visibility.blockers import (
    blockers_between,
    depth_between,
    grounds_of,
    pieces_between,
    sort_out,
    woods_at,
)
from tablejudge.visibility.verdicts import Verdict, judge
from tablejudge.visibility.weapons import beyond_range, is_far_out_of_range

#: Degrees from the line of sight. Moving across it hides or shows most.
_ACROSS = (90.0, 270.0, 70.0, 110.0, 250.0, 290.0)
_ALONG = (0.0, 180.0, 45.0, 135.0, 225.0, 315.0)


def nudge_for_sight(
    table: Table, shooter: Model, target: Model, position: str | None, slack: float
) -> Nudge | None:
    """Blocked, out of arc, out of range and unarmed are all one outcome: no shot."""
    if is_far_out_of_range(table, shooter, position, target, slack):
        return None
    look = _Look(table, shooter, target, position, slack)
    before = look.outcome(table, look.before, shooter, target)
    nudge = find_nudge(look.suspects(), before, table.units)
    if nudge and nudge.verdict == "blocked":
        there = table.with_piece(nudge.moved)
        pair = there.model(shooter.id), there.model(target.id)
        if judge(there, *pair, position, blockers_between(there, *pair)).visibility != "blocked":
            return replace(nudge, verdict="out of range")
    return nudge


class _Look:
    def __init__(
        self, table: Table, shooter: Model, target: Model, position: str | None, slack: float
    ) -> None:
        self.table, self.shooter, self.target = table, shooter, target
        self.position, self.slack = position, slack
        self.between = sorted(pieces_between(table, shooter, target, slack), key=lambda p: p.id)
        self.blockers = sort_out(table, shooter, target, self.between)[0]
        self.woods = [w.pieces[0].id for w in woods_at(table, shooter) + woods_at(table, target)]
        self.before = self._among(self.blockers)
        self.in_range = beyond_range(table, shooter, position, target) <= TOLERANCE

    def _among(self, blockers: Sequence[Piece]) -> Verdict:
        return judge(self.table, self.shooter, self.target, self.position, blockers)

    def judge(self, moved: Piece) -> Outcome:
        shooter, target = (
            moved if isinstance(moved, Model) and moved.id == model.id else model
            for model in (self.shooter, self.target)
        )
        table = self.table
        if grounds_of(table):
            table = table.with_piece(moved)
            blockers = sort_out(table, shooter, target, _with(moved, self.between))[0]
        else:
            blockers = _with(moved, self.blockers)
        verdict = judge(table, shooter, target, self.position, blockers)
        return self.outcome(table, verdict, shooter, target)

    def outcome(self, table: Table, verdict: Verdict, shooter: Model, target: Model) -> Outcome:
        options, shares = self.table.options, verdict.shares
        to_spare = (
            verdict.shares.counted - options.seen_needed,
            shares.in_arc - options.arc_needed if verdict.eyes.arc else 1.0,
            shares.unmasked - options.unmasked_needed,
        )
        outside = _outside(verdict.eyes.arc, target.shape) if verdict.eyes.arc else 0.0
        # A share that vanishes does so as the square of a distance, or thereabouts.
        showing = shares.seen_in_arc if options.line_in_arc else min(shares.seen, shares.in_arc)
        margins = {
            "full": (*to_spare, math.sqrt(max(0.0, showing))),
            "partial": (-min(to_spare), math.sqrt(max(0.0, showing))),
            "blocked": (max(0.0, outside),),
        }
        woods = (features_of(table)[id] for id in self.woods)
        depths = (abs(depth_between(wood, shooter, target) - wood.see_into) for wood in woods)
        beyond = beyond_range(table, shooter, self.position, target)
        return Outcome(
            verdict.visibility if beyond <= TOLERANCE else "blocked",
            (*margins[self.before.visibility], *depths, abs(beyond)),
        )

    def suspects(self) -> Iterator[Suspect]:
        pieces: list[Piece] = [self.shooter, self.target]
        others = self.blockers if self.in_range else []
        if self.in_range:
            pieces += self._changing_what_counts()
        # A wood or a hill that is drawn in several pieces does not come apart.
        drawn_apart = {id for g in grounds_of(self.table) if len(g.pieces) > 1 for id in g.ids}
        for piece in [*pieces, *(piece for piece in others if piece not in pieces)]:
            if piece.id not in drawn_apart and (piece in pieces or self._matters(piece)):
                aimed = piece is self.shooter and self.position is not None
                leeway = Leeway(self.table, piece, self.slack, aimed)
                yield Suspect(leeway, self._motions(leeway), self.judge)

    def _changing_what_counts(self) -> list[Piece]:
        """Woods and hills near either model, and hills with the pieces between that are near."""
        found: dict[str, Piece] = {}
        for ground in grounds_of(self.table):
            box = widened(ground.bounds, self.slack + TOLERANCE)
            if any(boxes_meet(box, model.bounds) for model in (self.shooter, self.target)):
                found |= {piece.id: piece for piece in ground.pieces}
            for piece in self.between if ground.is_hill else ():
                if piece.id not in ground.ids and boxes_meet(box, piece.bounds):
                    found |= {each.id: each for each in (*ground.pieces, piece)}
        return [found[id] for id in sorted(found)]

    def _matters(self, piece: Piece) -> bool:
        """A nudged blocker covers no more than its swollen self and no less than its core."""
        others = [other for other in self.blockers if other is not piece]
        shape = piece.shape if isinstance(piece, Model) else as_convex(piece.outline)
        verdict, slack = self.before.visibility, self.slack + 2 * TOLERANCE
        if verdict != "full":
            core = shrunk(shape, slack) if shape else None
            cores = [_as_terrain(piece, core)] if core else []
            if self._among([*others, *cores]).visibility != verdict:
                return True
        if verdict == "blocked":
            return False
        if shape is None:
            return True
        swollen = _as_terrain(piece, _swollen(shape, slack))
        return self._among([*others, swollen]).visibility != verdict

    def _motions(self, leeway: Leeway) -> Iterator[Motion]:
        ahead = bearing(self.shooter.at, self.target.at)
        yield from (Motion(*heading(ahead + off)).times(self.slack) for off in _ACROSS)
        yield from leeway.turns()
        yield from (Motion(*heading(ahead + off)).times(self.slack) for off in _ALONG)
        if leeway.piece is self.shooter and self.before.eyes.arc:
            # A very small base can turn so far that its arc would sweep past the target.
            aim = turn_between(self.before.eyes.arc.direction, ahead)
            yield Motion(swing=leeway.swing(aim))


def _with(moved: Piece, pieces: Sequence[Piece]) -> list[Piece]:
    return [moved if piece.id == moved.id else piece for piece in pieces]


def _outside(arc: FireArc, target: Shape) -> float:
    """How far the target is beyond the side of the arc that it is furthest beyond."""
    reaches = (max(leftward(side, *corner) for corner in target.corners) for side in arc.wedge)
    return -min(reaches) - target.radius


def _swollen(shape: Shape, by: float) -> Shape:
    """A disc or a polygon that holds everything within `by` of `shape`."""
    if len(shape.corners) == 1:
        return shape.grown(by)
    reach = by / math.cos(math.pi / 8)
    corners = (heading(22.5 - 45.0 * number) for number in range(8))
    return minkowski_sum(shape, Shape(tuple((x * reach, y * reach) for x, y in corners)))


def _as_terrain(piece: Piece, shape: Shape) -> Terrain:
    return Terrain(piece.id, Outline((shape.corners,), not shape.radius, shape.radius))
