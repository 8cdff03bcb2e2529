"""How firm a ruling on sight is: other readings, other spreads of the arc, and close calls."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from tablejudge.explain.findings import the
from tablejudge.geometry.core.convex import as_convex, minkowski_sum, shrunk
from tablejudge.geometry.core.lines import leftward
from tablejudge.geometry.core.shapes import (
    Outline,
    Shape,
    bearing,
    boxes_meet,
    heading,
    joined,
    turn_between,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.options import Options
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    FireArc,
    arc_of,
    beyond_range,
    can_use,
    is_edge,
    is_far_out_of_range,
    positions_of,
    range_in_arc,
    reach_from,
    spread_option,
)
from tablejudge.rules.blockers import (
    blockers_between,
    depth_between,
    grounds_of,
    height_of,
    pieces_between,
    sort_out,
    woods_at,
)
from tablejudge.rules.features import features_of
from tablejudge.rules.sight import BLOCKED, VISIBILITIES, Verdict, Visibility, judge
from tablejudge.uncertainty.close_calls import (
    Motion,
    Nudge,
    Outcome,
    Perturbation,
    Suspect,
    find_nudge,
    say_close_call,
)
from tablejudge.uncertainty.confidence import Confidence, MonteCarlo, confidence_in, states_error
from tablejudge.uncertainty.disputes import (
    Reading,
    other_readings,
    readings_together,
    say_readings,
    say_together,
)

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
                leeway = Perturbation(self.table, piece, self.slack, aimed)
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

    def _motions(self, leeway: Perturbation) -> Iterator[Motion]:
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


_WIDEST = 90.0
_DECIMALS = 2
#: Degrees between the spreads tried first, under the one rule by which a wider arc can be worse.
_STRIDE = 2


@dataclass(frozen=True)
class OtherSpread:
    """The ruling becomes `verdict` once the arc's `option` reaches `value`, to 0.01 degrees."""

    option: str
    value: float
    verdict: Visibility


class _Shot:
    """One shot at any spread. The costly part, what the blockers hide, is seldom needed again."""

    def __init__(
        self, table: Table, shooter: Model, target: Model, position: str, blockers: Sequence[Piece]
    ) -> None:
        self._table, self._pair, self._blockers = table, (shooter, target, position), blockers
        self.option = spread_option(position)
        #: The best that the blockers allow, whatever the arc.
        self._at_best = self._level(_WIDEST, blockers, arc_needed=0.0, half_in_arc="full")
        #: The narrowest spread known to leave a clear line. Every wider one does too.
        self._clear_from = _WIDEST if blockers and table.options.line_in_arc else 0.0

    def _level(self, spread: float, blockers: Sequence[Piece], **changes: Any) -> int:
        changes[self.option] = spread
        table = replace(self._table, overrides=(*self._table.overrides, *changes.items()))
        verdict = judge(table, *self._pair, blockers)
        return VISIBILITIES.index(verdict.visibility)

    def level(self, spread: float) -> int:
        level = min(self._at_best, self._level(spread, ()))
        if level != BLOCKED and spread < self._clear_from:
            if self._level(spread, self._blockers, viewpoint="any", unmasked_needed=0.0) == BLOCKED:
                return BLOCKED
            self._clear_from = spread
        return level

    def changes(self, spreads: list[float]) -> Iterator[OtherSpread]:
        """Each change of verdict on the way through `spreads`."""
        levels = [(spread, self.level(spread)) for spread in spreads]
        for near, far in pairwise(levels):
            yield from self._changes_between(*near, *far)

    def _changes_between(
        self, near: float, near_level: int, far: float, far_level: int
    ) -> Iterator[OtherSpread]:
        if near_level == far_level:
            return
        middle = round((near + far) / 2, _DECIMALS)
        if not min(near, far) < middle < max(near, far):
            yield OtherSpread(self.option, far, VISIBILITIES[far_level])
            return
        level = self.level(middle)
        yield from self._changes_between(near, near_level, middle, level)
        yield from self._changes_between(middle, level, far, far_level)


def other_spreads(
    table: Table, shooter: Model, target: Model, position: str, blockers: Sequence[Piece]
) -> tuple[OtherSpread, ...]:
    """Each change as an edge's arc narrows from its present spread, then each as it widens."""
    options, shot = table.options, _Shot(table, shooter, target, position, blockers)
    present: float = getattr(options, shot.option)
    stride = _STRIDE if options.filled_arc_counts else _WIDEST
    marks = [float(stride * step) for step in range(math.ceil(_WIDEST / stride) + 1)]
    narrower = shot.changes([present, *(mark for mark in reversed(marks) if mark < present)])
    wider = shot.changes([present, *(mark for mark in marks if mark > present)])
    return (*narrower, *wider)


def say_spreads(spreads: Sequence[OtherSpread], position: str, options: Options) -> str:
    option = spread_option(position)
    present: float = getattr(options, option)
    if not spreads:
        return f"No spread of the arc from 0° to {_WIDEST:g}° changes this."
    changes = ", ".join(
        f"{each.verdict} if it {'widens' if each.value > present else 'narrows'} to {each.value:g}°"
        for each in spreads
    )
    return f"The arc spreads by {present:g}° ({option}): {changes}."


_OF_SHOTS = ("half_in_arc", "lines_from", "line_in_arc")


@dataclass(frozen=True)
class SightDoubts:
    """Fields of the answer, None where not asked for, and the sentences that go with them."""

    other_readings: tuple[Reading, ...] | None = None
    other_spreads: tuple[OtherSpread, ...] | None = None
    close_call: bool | None = None
    nudge: Nudge | None = None
    reasons: tuple[str, ...] = ()
    #: If no single reading changes the verdict: several that do so together.
    together: tuple[Reading, ...] = ()


def doubt_sight(
    table: Table,
    model: Model,
    target: Model,
    position: str | None,
    verdict: str,
    *,
    readings: bool,
    slack: float | None,
    in_doubt: bool = False,
) -> SightDoubts:
    """What would change `verdict`. `slack` is in millimetres.

    A ruling that is `in_doubt` for another reason is never said to be no close call.
    """
    others = nudge = None
    spreads: tuple[OtherSpread, ...] | None = None
    together: tuple[Reading, ...] = ()
    reasons = []
    blockers = blockers_between(table, model, target)
    if readings:

        def under(other: Table) -> Visibility:
            counting = blockers_between(other, model, target)
            return judge(other, model, target, position, counting).visibility

        options = list(_options_that_matter(table, verdict, position, bool(blockers)))
        if height_of(table, model) > height_of(table, target):
            options.append("see_over")
        others = other_readings(table, options, verdict, under)
        if position and blockers and not others:
            together = readings_together(table, _OF_SHOTS, verdict, under)
        reasons.append(say_together(table, together) if together else say_readings(verdict, others))
    if readings and position:
        spreads = ()
        if is_edge(table, position):
            spreads = other_spreads(table, model, target, position, blockers)
            reasons.append(say_spreads(spreads, position, table.options))
    if slack is not None:
        nudge = nudge_for_sight(table, model, target, position, slack)
        if nudge or not in_doubt:
            reasons.append(say_close_call(nudge, slack, table.units))
    close_call = None if slack is None else nudge is not None
    return SightDoubts(others, spreads, close_call, nudge, tuple(reasons), together)


def _options_that_matter(
    table: Table, verdict: str, position: str | None, obstructed: bool
) -> Iterator[str]:
    if position and verdict != "blocked":
        yield "half_in_arc"
    if position and obstructed:
        yield from ["lines_from"] if is_edge(table, position) else []
        yield "line_in_arc"
    # One viewpoint sees no more than all of them, and never decides what is blocked.
    if obstructed and verdict == ("full" if table.options.viewpoint == "any" else "partial"):
        yield "viewpoint"


#: Millimetres. A piece this near the lines of sight may be worth measuring to.
_NEAR = 25.0


def sight_confidence(
    table: Table, shooter: Model, target: Model, position: str | None
) -> Confidence | None:
    if not states_error(table):
        return None

    def verdict(on: Table) -> str:
        model, aim = on.model(shooter.id), on.model(target.id)
        if beyond_range(on, model, position, aim) > TOLERANCE:
            return "blocked"  # No shot is one outcome, whatever its cause.
        return judge(on, model, aim, position, blockers_between(on, model, aim)).visibility

    stated = verdict(table)
    about: list[Piece] = [shooter, target, *blockers_between(table, shooter, target, _NEAR)]
    box = joined([shooter.bounds, target.bounds])
    if grounds := grounds_of(table):
        # A model in the way may stand on a hill that is not.
        between = pieces_between(table, shooter, target, _NEAR)
        box = joined([box, *(piece.bounds for piece in between if isinstance(piece, Model))])
        near = (piece for g in grounds if boxes_meet(g.bounds, box) for piece in g.pieces)
        about += (piece for piece in near if piece not in about)
    likely = MonteCarlo(table, box)
    return confidence_in(lambda on: verdict(on) == stated, likely, [piece.id for piece in about])


def deciding_terrain(
    table: Table, shooter: Model, target: Model, position: str | None
) -> Iterator[tuple[Terrain, Visibility]]:
    """Find each kind of terrain whose assumed effect on sight decides the verdict.

    It comes as one piece of that kind, with the verdict if the kind had the other effect.
    """
    between = pieces_between(table, shooter, target)
    kinds = {p.kind: p for p in between if isinstance(p, Terrain) and _is_in_doubt(table, p)}
    if not kinds or is_far_out_of_range(table, shooter, position, target):
        return

    def verdict(on: Table) -> Visibility:
        blockers = blockers_between(on, shooter, target)
        return judge(on, shooter, target, position, blockers).visibility

    stated = verdict(table)
    for kind, piece in kinds.items():
        terrain = tuple(
            replace(each, blocks_sight=not each.blocks_sight)
            if each.kind == kind and _is_in_doubt(table, each)
            else each
            for each in table.terrain
        )
        if (other := verdict(replace(table, terrain=terrain))) != stated:
            yield piece, other


def _is_in_doubt(table: Table, piece: Terrain) -> bool:
    """Nobody doubts that what stops models stops lines too, or that open ground stops neither."""
    trait = "height" if piece.hill else "blocks_sight"
    assumed = table.pack.is_assumed("terrain", piece.kind or "", trait) and trait not in piece.given
    return assumed and piece.blocks_sight != piece.blocks_movement


def is_between_arcs(table: Table, shooter: Model, target: Model) -> bool:
    """Whether only the assumed spread of the arcs keeps a target from being shot."""
    positions = [each for each in table.pack.positions if can_use(table, shooter, each)]
    if any(range_in_arc(arc_of(table, shooter, each), target) is not None for each in positions):
        return False
    edges = [each for each in positions_of(table, shooter) if is_edge(table, each)]
    guessed = [each for each in edges if table.is_assumed(spread_option(each))]
    wide = table.with_options({spread_option(each): 90 for each in guessed})
    return any(
        reach_from(wide, shooter, each, target)
        and judge(wide, shooter, target, each, blockers_between(table, shooter, target)).visibility
        != "blocked"
        for each in guessed
    )


def say_deciding_terrain(piece: Terrain, other: Visibility) -> str:
    does = "blocks" if piece.blocks_sight else "does not block"
    does = "is high enough to block" if piece.hill and piece.blocks_sight else does
    return f"It is assumed that {the(piece.id)} {does} sight: {other} otherwise."
