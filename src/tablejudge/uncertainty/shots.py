"""How firm a ruling on sight is: its readings, its close calls, and what is only assumed."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import Any, cast

from tablejudge import progress
from tablejudge.geometry.core.convex import as_convex, minkowski_sum, shrunk
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.lines import leftward
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Shape,
    bearing,
    boxes_meet,
    disc,
    heading,
    joined,
    turn_between,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    EVERYWHERE,
    Box,
    Wedge,
    box_of,
    distance_within,
    holds_all,
    is_clear_of,
)
from tablejudge.geometry.sight.looks import Blockers
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    FireArc,
    arc_of,
    can_use,
    is_armed,
    is_edge,
    is_far_out_of_range,
    is_in_arc,
    is_in_range,
    positions_of,
    ranges_at,
    reach_from,
    spread_option,
)
from tablejudge.rules.blockers import (
    depth_between,
    grounds_of,
    height_of,
    pieces_between,
    pieces_in,
    sort_out,
    stance_of,
    why_ignored,
    woods_at,
)
from tablejudge.rules.features import features_of
from tablejudge.rules.rolls import Volley, roll_for, volley_of
from tablejudge.rules.shots import Pair, Shot, clear_shots, judge_shot, shots_in_arc
from tablejudge.rules.sight import BLOCKED, VISIBILITIES, Visibility, eyes_of
from tablejudge.uncertainty.close_calls import (
    Motion,
    Nudge,
    Outcome,
    Perturbation,
    Suspect,
    find_nudge,
)
from tablejudge.uncertainty.confidence import Confidence, Scope
from tablejudge.uncertainty.disputes import (
    Dispute,
    is_in_doubt,
)
from tablejudge.uncertainty.sampling import Trials, states_error

#: A piece within so many millimetres of the lines of sight may be worth measuring to.
_NEAR = 25.0
#: An enemy within so many millimetres of an arc may really be in it.
_NEAR_ARC = 50.0
#: Nudges go at these angles to the line of sight. Moving across it hides or shows most.
_ACROSS = (90.0, 270.0, 70.0, 110.0, 250.0, 290.0)
_ALONG = (0.0, 180.0, 45.0, 135.0, 225.0, 315.0)
WIDEST_SPREAD = 90.0
_SPREAD_DECIMALS = 2
#: Spreads are first tried so many degrees apart, under the one rule by which wider can be worse.
_STRIDE = 2


@dataclass(frozen=True)
class OtherSpread:
    """The ruling becomes `verdict` once the arc's `option` reaches `value`, to 0.01 degrees."""

    option: str
    value: float
    verdict: Visibility


def outcome_of(shot: Shot) -> str:
    """Blocked, out of arc, out of range and no weapon are all one outcome."""
    return shot.visibility if shot.can_be_taken else "no-shot"


@dataclass(frozen=True, kw_only=True)
class ShotDispute(Dispute):
    shot: Shot
    #: Shots that are weighed together share their trials, which take in this box.
    box: Bounds | None = None

    def _again(self, table: Table) -> Shot:
        shooter, target = table.model(self.shot.shooter.id), table.model(self.shot.target.id)
        return judge_shot(table, shooter, target, self.shot.position)

    def verdict_on(self, table: Table) -> str:
        return (self.shot if table is self.table else self._again(table)).visibility

    def outcome_on(self, table: Table) -> str:
        return outcome_of(self.shot if table is self.table else self._again(table))

    def outcomes_in(self, trials: Trials) -> Iterable[str]:
        shot = self.shot
        return _pair_in(trials, shot.shooter, shot.target).outcomes(shot.position)

    @cached
    def about_roll(self, factors: tuple[str, ...]) -> "RollDispute":
        return RollDispute(table=self.table, shot=self.shot, factors=factors)

    @cached_property
    def is_moot(self) -> bool:
        shot = self.shot
        is_far = is_far_out_of_range(self.table, shot.shooter, shot.target, shot.position)
        return is_far or shot.in_range is False

    def disputed_options(self) -> list[str]:
        table, shot = self.table, self.shot
        position, obstructed = shot.position, bool(shot.nearby)
        # One viewpoint sees no more than all of them, and never decides what is blocked.
        at_stake = "full" if table.options.viewpoint == "any" else "partial"
        matter = {
            "half_in_arc": position and shot.visibility != "blocked",
            "lines_from": position and obstructed and is_edge(table, position),
            "line_in_arc": position and obstructed,
            "viewpoint": obstructed and shot.visibility == at_stake,
            "see_over": height_of(table, shot.shooter) > height_of(table, shot.target),
        }
        return [option for option, matters in matter.items() if matters]

    def linked_options(self) -> Sequence[str]:
        obstructed = self.shot.position and self.shot.nearby
        return ("half_in_arc", "lines_from", "line_in_arc") if obstructed else ()

    def scope(self) -> Scope:
        table, ends = self.table, (self.shot.shooter, self.shot.target)
        between = pieces_between(table, *ends, _NEAR)
        about: list[Piece] = [*ends, *sort_out(table, *ends, between)[0]]
        box = joined(model.bounds for model in ends)
        if grounds := grounds_of(table):
            # A model in the way may stand on a hill that is not.
            box = joined([box, *(piece.bounds for piece in between if isinstance(piece, Model))])
            about += (piece for g in grounds if boxes_meet(g.bounds, box) for piece in g.pieces)
        return Scope(self.box or box, [piece.id for piece in about])

    def find_nudge(self, slack: float) -> Nudge | None:
        shot = self.shot
        if is_far_out_of_range(self.table, shot.shooter, shot.target, shot.position, slack):
            return None
        nudges = _Nudges(shot, slack)
        nudge = find_nudge(nudges.suspects(), nudges.before, self.table.units)
        return nudge and replace(nudge, verdict=nudges.shot_with(nudge.moved).verdict)

    @cached_property
    def other_spreads(self) -> tuple[OtherSpread, ...] | None:
        """Find each change of verdict as an edge's arc narrows, and then each as it widens."""
        position = self.shot.position
        if not (self.tries_readings and position):
            return None
        if not is_edge(self.table, position):
            return ()
        spreads = _Spreads(self.shot, spread_option(position))
        present: float = getattr(self.table.options, spreads.option)
        stride = _STRIDE if self.table.options.filled_arc_counts else WIDEST_SPREAD
        marks = [float(stride * step) for step in range(math.ceil(WIDEST_SPREAD / stride) + 1)]
        narrower = spreads.changes([present, *(mark for mark in reversed(marks) if mark < present)])
        return *narrower, *spreads.changes([present, *(mark for mark in marks if mark > present)])


@dataclass(frozen=True, kw_only=True)
class RollDispute(ShotDispute):
    """The sum for a shot whose visibility is taken as settled. Only its confidence is of use."""

    factors: Collection[str]

    def outcomes_in(self, trials: Trials) -> Iterable[str]:
        return map(self.outcome_on, trials.tables)

    def outcome_on(self, table: Table) -> str:
        shooter, target = table.model(self.shot.shooter.id), table.model(self.shot.target.id)
        eyes = eyes_of(table, shooter, self.shot.position)
        pair = Pair(table, shooter, target, ())
        shot = replace(self.shot, table=table, shooter=shooter, target=target, eyes=eyes, pair=pair)
        # Whether there is a shot at all is the verdict's doubt, and not the number's.
        is_shot = shot.range is not None and shot.can_be_taken
        return str(roll_for(shot if is_shot else self.shot, self.factors).total)


class _PairInTrials:
    """Two models in a run of trials. What is so of all their room is so of every trial."""

    def __init__(self, trials: Trials, shooter: Model, target: Model) -> None:
        self._trials, self._ends = trials, (shooter, target)
        self._rooms = trials.room_of(shooter), trials.room_of(target)
        self._look = site_of(self._rooms[0]), site_of(self._rooms[1])
        self._pairs: dict[int, Pair | None] = {}
        self._whole: dict[tuple[int, object], str] = {}
        self._is_shut = cache(self._shut_by)

    @cached_property
    def _across(self) -> list[Piece]:
        """List the pieces that may lie across a line, and may stop it, in some trial."""
        trials, table = self._trials, self._trials.judged
        near = pieces_between(table, *self._ends, 3 * trials.furthest + 1.0)
        stances = [stance_of(table, model) for model in self._ends]
        near = [p for p in near if p.id in trials.pieces]
        near = [p for p in near if why_ignored(table, p, *stances) != "clear"]
        rooms = Blockers(trials.room_of(p) if p.id in trials.rooms else p.shape for p in near)
        return [near[number] for number in rooms.across(*self._look)]

    def _shut_by(self, ids: tuple[str, ...]) -> bool:
        still = [self._trials.pieces[id][0].shape for id in ids if id not in self._trials.rooms]
        return bool(still) and not Blockers(still).sighting(*self._look).seen

    def _pair(self, trial: int) -> Pair | None:
        """Give the two in one trial, or None if every line is known to be stopped."""
        if trial not in self._pairs:
            table, pieces = self._trials.tables[trial], self._trials.pieces
            shooter, target = (cast(Model, pieces[model.id][trial]) for model in self._ends)
            among = sort_out(table, shooter, target, [pieces[p.id][trial] for p in self._across])[0]
            is_shut = self._is_shut(tuple(piece.id for piece in among))
            self._pairs[trial] = None if is_shut else Pair(table, shooter, target, among)
        return self._pairs[trial]

    def outcomes(self, position: str | None) -> Iterator[str]:
        trials, (shooter, target) = self._trials, self._ends
        ranges = ranges_at(trials.judged, shooter, position)
        is_far = is_in_range(ranges, distance(*self._rooms)) is False
        views = _views_in(trials, shooter.id, position)
        for trial, (aim, (wedge, way)) in enumerate(
            zip(_boxes_in(trials, target.id), views, strict=True)
        ):
            if is_far or is_clear_of(wedge, aim):
                yield "no-shot"
            elif not holds_all(wedge, aim):
                yield self._outcome(trial, position)
            else:
                if (trial, way) not in self._whole:
                    self._whole[trial, way] = self._outcome(trial, position)
                yield self._whole[trial, way]

    def _outcome(self, trial: int, position: str | None) -> str:
        pair = self._pair(trial)
        return outcome_of(pair.shot(position)) if pair else "no-shot"


_pair_in = cached(_PairInTrials)


@cached
def _boxes_in(trials: Trials, id: str) -> list[Box]:
    return [box_of(cast(Model, model).shape) for model in trials.pieces[id]]


@cached
def _views_in(trials: Trials, id: str, position: str | None) -> list[tuple[Wedge, object]]:
    """Give a position's wedge in each trial, and what else its shot turns on."""
    table, models = trials.judged, cast(Sequence[Model], trials.pieces[id])
    if position is None:
        return [(EVERYWHERE, None)] * len(models)
    arc, ranges = arc_of(table, models[0], position), ranges_at(table, models[0], position)
    way: object = position
    if arc.eye is models[0].shape:
        way = is_armed(models[0], position), None if ranges is None else tuple(ranges.values())
    return [(arc_of(table, model, position).wedge, way) for model in models]


@dataclass(frozen=True, kw_only=True)
class Targets:
    """Every shot that some shooters have at some targets, and how sure each is."""

    table: Table
    shooters: Sequence[Model]
    targets: Sequence[Model]
    #: This names the unit or the side that shoots, unless one model does.
    formation: str | None
    is_unit: bool
    #: The question named its targets.
    is_aimed: bool
    weapon: str | None
    factors: Collection[str]

    @cached_property
    def in_arc(self) -> list[list[Shot]]:
        """List each shooter's shots at the enemies in its arcs, blocked or not."""
        return [shots_in_arc(self.table, m, self.targets) for m in progress.in_steps(self.shooters)]

    @cached_property
    def shots(self) -> list[Shot]:
        return [shot for shots in self.in_arc for shot in clear_shots(shots)]

    @cached_property
    def volley(self) -> Volley:
        return volley_of(self.table, self.shots)

    @cached_property
    def weighed(self) -> list[tuple[Shot, Confidence]]:
        if not states_error(self.table):
            return []
        sides = {model.side for model in self.shooters}
        ends = [*self.shooters, *(model for model in self.targets if {model.side} != sides)]
        box = joined(model.bounds for model in ends)
        if grounds_of(self.table):
            box = joined(piece.bounds for piece in (*ends, *pieces_in(self.table, box)))
        each = progress.in_steps(self.shooters)
        return [it for model in each for it in _weigh_shots(self.table, model, self.targets, box)]


def _weigh_shots(
    table: Table, shooter: Model, targets: Sequence[Model], box: Bounds
) -> list[tuple[Shot, Confidence]]:
    """Weigh a shot at every enemy in an arc or near one: one that looks blocked may not be."""
    positions = positions_of(table, shooter)
    wedges = {position: arc_of(table, shooter, position).wedge for position in positions}
    weighed = []
    for enemy in (model for model in targets if model.side != shooter.side):
        pair, near = Pair(table, shooter, enemy), disc(enemy.at, enemy.base.swing + _NEAR_ARC)
        for position, wedge in wedges.items():
            if distance_within(wedge, shooter.shape, near) is not None:
                dispute = ShotDispute(table=table, shot=pair.shot(position), box=box)
                weighed += [(dispute.shot, dispute.confidence)] if dispute.confidence else []
    return sorted(weighed, key=lambda each: positions.index(str(each[0].position)))


def deciding_terrain(shot: Shot) -> Iterator[tuple[Terrain, Visibility]]:
    """Find each kind of terrain whose assumed effect on sight decides the verdict.

    It comes as one piece of that kind, with the verdict if the kind had the other effect.
    """
    for piece, pair in _with_other_effects(shot.pair):
        if (other := pair.shot(shot.position).visibility) != shot.visibility:
            yield piece, other


@cached
def _with_other_effects(pair: Pair) -> list[tuple[Terrain, Pair]]:
    table, near = pair.table, [*pair.nearby, *(piece for piece, _ in pair.ignored)]
    kinds = {
        p.kind: p for p in near if isinstance(p, Terrain) and is_in_doubt(table, p, "blocks_sight")
    }
    return [
        (piece, Pair(_with_other_effect(table, kind), pair.shooter, pair.target))
        for kind, piece in kinds.items()
    ]


@cached
def _with_other_effect(table: Table, kind: str | None) -> Table:
    terrain = tuple(
        replace(each, blocks_sight=not each.blocks_sight)
        if each.kind == kind and is_in_doubt(table, each, "blocks_sight")
        else each
        for each in table.terrain
    )
    return replace(table, terrain=terrain)


def is_between_arcs(table: Table, shooter: Model, target: Model) -> bool:
    """Say whether only the assumed spread of the arcs keeps a target from being shot."""
    positions = [each for each in table.pack.positions if can_use(table, shooter, each)]
    if any(is_in_arc(arc_of(table, shooter, each), target) for each in positions):
        return False
    edges = [each for each in positions_of(table, shooter) if is_edge(table, each)]
    guessed = [each for each in edges if table.is_assumed(spread_option(each))]
    pair = table.with_options(dict.fromkeys(map(spread_option, guessed), 90)), shooter, target
    return any(reach_from(*pair, each) and judge_shot(*pair, each).can_be_taken for each in guessed)


class _Nudges:
    """The pieces that could change the outcome of a shot, and how to nudge them."""

    def __init__(self, shot: Shot, slack: float) -> None:
        self.table = table = shot.table
        self.slack = slack
        self.ends = ends = shot.shooter, shot.target
        self.between = sorted(pieces_between(table, *ends, slack), key=lambda piece: piece.id)
        self.blockers = sort_out(table, *ends, self.between)[0]
        self.woods = [wood.pieces[0].id for model in ends for wood in woods_at(table, model)]
        self.shot = judge_shot(table, *ends, shot.position, self.blockers)
        self.before = self._outcome(self.shot)

    def shot_with(self, moved: Piece) -> Shot:
        shooter, target = (cast(Model, each) for each in _with(moved, self.ends))
        table, blockers = self.table, _with(moved, self.blockers)
        if grounds_of(table):
            table = table.with_piece(moved)
            blockers = sort_out(table, shooter, target, _with(moved, self.between))[0]
        return judge_shot(table, shooter, target, self.shot.position, blockers)

    def _outcome(self, shot: Shot) -> Outcome:
        options, shares, arc = self.table.options, shot.shares, shot.eyes.arc
        to_spare = (
            shares.counted - options.seen_needed,
            shares.in_arc - options.arc_needed if arc else 1.0,
            shares.unmasked - options.unmasked_needed,
        )
        # A share that vanishes does so as the square of a distance, or thereabouts.
        showing = shares.seen_in_arc if options.line_in_arc else min(shares.seen, shares.in_arc)
        margins = {
            "full": [*to_spare, math.sqrt(max(0.0, showing))],
            "partial": [-min(to_spare), math.sqrt(max(0.0, showing))],
            "blocked": [max(0.0, _outside(arc, shot.target.shape)) if arc else 0.0],
        }[self.shot.visibility]
        for wood in (features_of(shot.table)[id] for id in self.woods):
            margins.append(abs(depth_between(wood, shot.shooter, shot.target) - wood.see_into))
        if arc and shot.ranges:
            range = shot.range or distance(arc.origin, shot.target.shape)
            margins.append(abs(range - max(shot.ranges.values())))
        return Outcome(outcome_of(shot), tuple(margins))

    def suspects(self) -> Iterator[Suspect]:
        pieces: list[Piece] = [model for model in self.ends if not self._stays_hidden(model)]
        others = []
        if self.shot.in_range is not False:
            pieces += self._changing_what_counts()
            others = [piece for piece in self.blockers if piece not in pieces]
        # A wood or a hill that is drawn in several pieces does not come apart.
        drawn_apart = {id for g in grounds_of(self.table) if len(g.pieces) > 1 for id in g.ids}
        for piece in chain(pieces, filter(self._matters, others)):
            if piece.id not in drawn_apart:
                aimed = piece is self.shot.shooter and self.shot.position is not None
                ways = Perturbation(self.table, piece, self.slack, aimed)
                yield Suspect(ways, self._motions(ways), lambda p: self._outcome(self.shot_with(p)))

    def _stays_hidden(self, end: Model) -> bool:
        """A nudged base stays inside its swollen self, so it sees no more than that does."""
        if self.shot.shares.seen or any(ground.is_hill for ground in grounds_of(self.table)):
            return False
        box, by = box_of(end.shape), self.slack + 2 * TOLERANCE
        if box.radius:
            box = box._replace(radius=box.radius + by)
        else:
            box = box._replace(half_length=box.half_length + by, half_width=box.half_width + by)
        source, aim = (
            Site(box, -1, EVERYWHERE) if m is end else site_of(m.shape) for m in self.ends
        )
        # Whether a wood stops the lines may change with the nudge.
        woods = {piece.id for piece in self._changing_what_counts()}
        sure = Blockers(piece.shape for piece in self.blockers if piece.id not in woods)
        return not sure.sighting(source, aim).seen

    def _changing_what_counts(self) -> list[Piece]:
        """List the woods and hills near either model, and any hill near a piece between them."""
        found: dict[str, Piece] = {}
        for ground in grounds_of(self.table):
            box = widened(ground.bounds, self.slack + TOLERANCE)
            if any(boxes_meet(box, model.bounds) for model in self.ends):
                found |= {piece.id: piece for piece in ground.pieces}
            for piece in self.between if ground.is_hill else ():
                if piece.id not in ground.ids and boxes_meet(box, piece.bounds):
                    found |= {each.id: each for each in (*ground.pieces, piece)}
        return [found[id] for id in sorted(found)]

    def _matters(self, piece: Piece) -> bool:
        """A nudged blocker covers no more than its swollen self, and no less than its core."""
        shape = piece.shape if isinstance(piece, Model) else as_convex(piece.outline)
        verdict, slack = self.shot.visibility, self.slack + 2 * TOLERANCE

        def differs_as(shape: Shape | None) -> bool:
            blockers = [other for other in self.blockers if other is not piece]
            if shape:
                outline = Outline((shape.corners,), not shape.radius, shape.radius)
                blockers.append(Terrain(piece.id, outline))
            shot = judge_shot(self.table, *self.ends, self.shot.position, blockers)
            return shot.visibility != verdict

        if verdict != "full" and differs_as(shape and shrunk(shape, slack)):
            return True
        return verdict != "blocked" and (shape is None or differs_as(_swollen(shape, slack)))

    def _motions(self, ways: Perturbation) -> Iterator[Motion]:
        ahead, arc = bearing(self.shot.shooter.at, self.shot.target.at), self.shot.eyes.arc
        yield from (Motion(*heading(ahead + off)).times(self.slack) for off in _ACROSS)
        yield from ways.turns()
        yield from (Motion(*heading(ahead + off)).times(self.slack) for off in _ALONG)
        if ways.piece is self.shot.shooter and arc:
            # A very small base can turn so far that its arc would sweep past the target.
            yield Motion(swing=ways.swing(turn_between(arc.direction, ahead)))


def _with(moved: Piece, pieces: Sequence[Piece]) -> list[Piece]:
    return [moved if piece.id == moved.id else piece for piece in pieces]


def _outside(arc: FireArc, target: Shape) -> float:
    """Measure how far a target is beyond the side of the arc that it is furthest beyond."""
    reaches = (max(leftward(side, *corner) for corner in target.corners) for side in arc.wedge)
    return -min(reaches) - target.radius


def _swollen(shape: Shape, by: float) -> Shape:
    """Give a disc or a polygon that holds everything within `by` of a shape."""
    if len(shape.corners) == 1:
        return shape.grown(by)
    reach = by / math.cos(math.pi / 8)
    corners = (heading(22.5 - 45.0 * number) for number in range(8))
    return minkowski_sum(shape, Shape(tuple((x * reach, y * reach) for x, y in corners)))


class _Spreads:
    """One shot at any spread of its arc. What the blockers hide is seldom measured again."""

    def __init__(self, shot: Shot, option: str) -> None:
        self._shot, self.option = shot, option
        #: The blockers allow no better than this, whatever the arc.
        self._at_best = self._level(WIDEST_SPREAD, shot.nearby, arc_needed=0.0, half_in_arc="full")
        #: This spread is known to leave a clear line, and so does every wider one.
        self._clear_from = WIDEST_SPREAD if shot.nearby and shot.table.options.line_in_arc else 0.0

    def _level(self, spread: float, blockers: Sequence[Piece], **changes: Any) -> int:
        shot = self._shot
        table = shot.table.with_overrides(**{self.option: spread}, **changes)
        again = judge_shot(table, shot.shooter, shot.target, shot.position, blockers)
        return VISIBILITIES.index(again.visibility)

    def level(self, spread: float) -> int:
        level, blockers = min(self._at_best, self._level(spread, ())), self._shot.nearby
        if level != BLOCKED and spread < self._clear_from:
            if self._level(spread, blockers, viewpoint="any", unmasked_needed=0.0) == BLOCKED:
                return BLOCKED
            self._clear_from = spread
        return level

    def changes(self, spreads: list[float]) -> Iterator[OtherSpread]:
        """Find each change of verdict on the way through `spreads`, by bisection."""
        for near, far in pairwise([(spread, self.level(spread)) for spread in spreads]):
            yield from self._between(*near, *far)

    def _between(
        self, near: float, near_level: int, far: float, far_level: int
    ) -> Iterator[OtherSpread]:
        if near_level == far_level:
            return
        middle = round((near + far) / 2, _SPREAD_DECIMALS)
        if not min(near, far) < middle < max(near, far):
            yield OtherSpread(self.option, far, VISIBILITIES[far_level])
            return
        level = self.level(middle)
        yield from self._between(near, near_level, middle, level)
        yield from self._between(middle, level, far, far_level)
