"""Which pieces could change the verdict on a move, and how to nudge them.

A nudged mover starts from its new place and facing, and still goes to the declared waypoints,
unless it ends against a model.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from tablejudge.budget import Budget
from tablejudge.geometry.core.convex import impact_on_leg, minkowski_sum, rim_parts
from tablejudge.geometry.core.distance import is_within, parting_direction, signed_distance
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Shape,
    along,
    bounds_of,
    boxes_meet,
    disc,
    joined,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.charges import crosses_other_zones, goes_for_nearest
from tablejudge.rules.moves import Fault, Judgement, judge_move
from tablejudge.rules.paths import Step, Track, Waypoint, is_straight, path_of, poses_of, steps_of
from tablejudge.rules.solids import bars_the_way, is_solid
from tablejudge.rules.zones import full_zone, is_held, zone_owners_near
from tablejudge.uncertainty.close_calls import (
    Motion,
    Nudge,
    Outcome,
    Perturbation,
    Suspect,
    away_from,
    find_nudge,
)
from tablejudge.uncertainty.confidence import Confidence, MonteCarlo, confidence_in, states_error

#: Measuring one approach takes as long as judging so many steps.
_STEPS_PER_APPROACH = 50


class Approach(NamedTuple):
    """The signed `distance` from a `part` of a piece, or its zone, to what a step has `swept`."""

    distance: float
    part: Shape
    is_zone: bool
    swept: Shape
    #: None for where the mover starts.
    step: Step | None


class Surroundings:
    def __init__(self, table: Table, move: Judgement, slack: float, budget: Budget) -> None:
        self.move, self._slack, self._whole = move, slack, table
        self._margin = slack + table.options.contact_gap + 2 * TOLERANCE
        mover = move.mover
        self.pieces: dict[str, Piece] = {mover.id: mover}
        #: Polygons that the mover may start on. Their rims may be far off, and give no depth.
        self._underfoot = {
            piece.id: piece
            for piece in table.terrain_near(widened(mover.bounds, slack))
            if is_solid(table, piece, mover)
            and piece.outline.filled
            and is_within(mover.shape, piece.outline, slack)
        }
        self.pieces |= self._underfoot
        self.approaches: dict[str, list[Approach]] = {}
        track = Track(mover.base, move.steps)
        for piece, part, is_zone in self._parts_near(track):
            steps = (move.steps[number] for number in track.steps_near(part, self._margin))
            at_start = boxes_meet(part.bounds, widened(mover.bounds, self._margin))
            for step in chain([None] * at_start, steps):
                budget.spend(_STEPS_PER_APPROACH)
                swept = _swept(mover, step) if step else mover.shape
                if (apart := signed_distance(part, swept)) <= self._margin:
                    self.pieces[piece.id] = piece
                    approach = Approach(apart, part, is_zone, swept, step)
                    self.approaches.setdefault(piece.id, []).append(approach)
        if move.target:
            self.pieces[move.target.id] = move.target
        # Whoever is in contact with an enemy decides whether that enemy has a zone.
        enemies = [p for p in self.pieces.values() if isinstance(p, Model) and p.side != mover.side]
        self.pieces |= {foe.id: foe for enemy in enemies for foe in self.foes(enemy)}
        #: Within a nudge of contact where the move ends.
        self.enemies_at_end = self.foes(move.arrived)
        #: The table without the rest, so that a trial costs the same however large it is.
        self.table = replace(
            table,
            models=tuple(piece for piece in self.pieces.values() if isinstance(piece, Model)),
            terrain=tuple(piece for piece in self.pieces.values() if not isinstance(piece, Model)),
        )

    def foes(self, piece: Piece) -> list[Model]:
        """The enemies of `piece` that are within a nudge of contact with it."""
        if not isinstance(piece, Model):
            return []
        near = self._whole.models_near(widened(piece.bounds, self._margin))
        return [
            m
            for m in near
            if m.side != piece.side and signed_distance(m.shape, piece.shape) <= self._margin
        ]

    def is_deep(self, fault: Fault) -> bool:
        """Whether the path is surely too far in the wrong for a nudge to take it clear."""
        move, slack = self.move, self._slack + 2 * TOLERANCE
        if fault.code == "too-far":
            return move.length - (move.allowance or 0.0) > slack
        if fault.code == "off-table":
            ends = (move.mover.base.placed(*step.end) for step in move.steps)
            start = max(0.0, self._overhang(move.mover.shape) + slack)
            return max(map(self._overhang, ends)) > start + slack
        if (
            fault.by is None
            or fault.by in self._underfoot
            or fault.code in ("contact-without-charge", "too-many-attackers")
        ):
            return False
        if fault.cause in ("ends-on", "not-straight", "nearer", "stops-short"):
            return False
        if fault.zone and fault.zone.must_leave:
            return False
        near = [a for a in self.approaches[fault.by] if a.is_zone == (fault.code == "zone")]
        # The mover may stay as deep as it starts, and a nudge can add to that too.
        start = max([0.0, *(slack - a.distance for a in near if a.step is None)])
        return any(-a.distance > start + slack for a in near if a.step and a.step.length)

    def _overhang(self, base: Shape) -> float:
        (left, bottom, right, top), (width, height) = base.bounds, self._whole.size
        return max(-left, -bottom, right - width, top - height)

    def _parts_near(self, track: Track) -> Iterator[tuple[Piece, Shape, bool]]:
        table, mover = self._whole, self.move.mover

        def near(box: Bounds) -> list[Piece]:
            box = widened(box, self._margin)
            return [*zone_owners_near(table, box), *table.terrain_near(box)]

        for piece in track.pieces(near) or near(mover.bounds):
            if not is_solid(table, piece, mover):
                continue
            if isinstance(piece, Model):
                yield piece, piece.shape, False
                if piece.side != mover.side and (zone := full_zone(table, piece)):
                    yield piece, zone, True
            else:
                yield from ((piece, part, False) for part in rim_parts(piece.outline))


def _swept(mover: Model, step: Step) -> Shape:
    """The ground that a leg covers; for a turn, all that it could."""
    if step.turn:
        return disc(step.start.at, mover.base.swing)
    base = mover.base.placed(ORIGIN, step.start.facing)
    return minkowski_sum(Shape((step.start.at, step.end.at)), base)


def touched_at_end(table: Table, move: Judgement) -> list[Model]:
    """List the enemies that a move ends against, or else the friends: the nearest first."""
    base, gap = move.arrived.shape, table.options.contact_gap + TOLERANCE
    touched = [
        model
        for model in table.models_near(widened(base.bounds, gap))
        if model.id != move.mover.id and -TOLERANCE <= signed_distance(base, model.shape) <= gap
    ]
    enemies = [model for model in touched if model.side != move.mover.side]
    ahead = sorted(enemies or touched, key=lambda m: (math.dist(m.at, move.arrived.at), m.id))
    return ahead if move.length else []


def judge_following(
    table: Table, move: Judgement, path: Sequence[Waypoint], touched: Sequence[Model]
) -> Judgement:
    """Judge a move again on a `table` whose pieces have shifted, ending against `touched`."""
    mover = table.model(move.mover.id)
    if not touched:
        return judge_move(table, mover, path, move.orders)
    was = next((model for model in touched if table.model(model.id) != model), touched[0])
    now = table.model(was.id)
    # Waypoints on the last straight go with its end.
    last = first = max(number for number, step in enumerate(move.steps) if step.length)
    while first and is_straight(move.steps[first - 1].start.at, move.steps[first - 1 : last + 1]):
        first -= 1
    before, turns = (
        path_of(move.steps[:first]),
        [step.end.facing for step in move.steps[last + 1 :]],
    )
    start, facing = poses_of(mover, steps_of(mover, before))[-1]
    x, y = (end + to - at for end, to, at in zip(move.arrived.at, now.at, was.at, strict=True))
    base = mover.base.placed((x, y), turns[-1] if turns else facing)
    dx, dy = parting_direction(now.shape, base)
    # The middle of the contact gap, so that rounding cannot break the contact.
    push = table.options.contact_gap / 2 - signed_distance(base, now.shape)
    end, sliding = (x + dx * push, y + dy * push), mover.base.placed(ORIGIN, facing)
    for model in (table.model(each.id) for each in touched):
        if bars_the_way(table, model, mover):
            met = impact_on_leg(sliding, start, end, model.shape)
            if met is not None and math.dist(start, end) - met <= 2 * mover.base.swing:
                end = along(start, end, met)
    return judge_move(
        table, mover, [*before, *(Waypoint(end, turn) for turn in [None, *turns])], move.orders
    )


#: Only so many of the nearest approaches to the path give directions to shift a piece in.
_APPROACHES = 3
#: Shares of the slack. A little may mend a fault, where more would make another.
_PART_WAY = (0.5, 0.15)
_TURNS_FOR_CONTACT = 40
#: A path of more waypoints than a short one has only so many steps judged, in all its trials.
_SHORT_PATH, _MOST_STEPS_JUDGED = 100, 300_000


def nudge_for_move(
    table: Table, move: Judgement, path: Sequence[Waypoint], slack: float
) -> Nudge | None:
    """Raises `OutOfBudget` if the path is too long to try every nudge."""
    if move.mover.moved or (move.mover.pinned and is_held(table, move.mover)):
        return None
    budget = Budget(_MOST_STEPS_JUDGED if len(path) > _SHORT_PATH else math.inf)
    around = Surroundings(table, move, slack, budget)
    touched = touched_at_end(table, move)
    deep = {fault for fault in move.faults if around.is_deep(fault)}

    def paid_for(motions: Iterable[Motion]) -> Iterator[Motion]:
        for motion in motions:
            budget.spend(len(path) + len(move.steps))
            yield motion

    def judge(moved: Piece) -> Outcome:
        return Outcome(judge_following(around.table.with_piece(moved), move, path, touched).verdict)

    leeways = [
        Perturbation(table, piece, slack)
        for piece in sorted(around.pieces.values(), key=lambda p: (p is move.mover, p.id))
        if (piece in touched and not deep)
        or all(_could_mend(around, piece, fault, fault in deep) for fault in move.faults)
    ]
    # A fault too deep to be stepped out of can only be excused, by a new contact.
    rounds = [_into_contact, _turned_into_contact] if deep else [_aimed, _all_round]
    suspects = (
        Suspect(each, paid_for(motions(around, each)), judge)
        for motions in rounds
        for each in leeways
    )
    return find_nudge(suspects, Outcome(move.verdict), table.units)


def _could_mend(around: Surroundings, piece: Piece, fault: Fault, deep: bool) -> bool:
    move = around.move
    if not deep and piece.id in (fault.by, move.mover.id):
        return True
    foes = [foe.id for foe in around.foes(piece)]
    if fault.code == "pinned":
        return move.mover.id in foes
    if fault.code == "too-many-attackers":
        return fault.by in foes
    if fault.code != "zone":
        return False
    if fault.by in foes or (piece.id == fault.by and foes):
        return True  # Contact may take the zone away.
    if not move.orders.charge:
        return False
    charged = {enemy.id for enemy in around.enemies_at_end}
    if goes_for_nearest(around.table):
        charged |= {move.target.id} if move.target else set()
    elif not crosses_other_zones(around.table):
        charged &= {fault.by}
    return bool(charged) and piece.id in {*charged, fault.by, move.mover.id}


def _aimed(around: Surroundings, leeway: Perturbation) -> Iterator[Motion]:
    """Into and out of contact, and straight at the path or away from it."""
    piece, move = leeway.piece, around.move
    yield from _into_contact(around, leeway)
    ways = []
    if isinstance(piece, Model):
        ways += [away_from(partner, piece.shape) for partner in _partners(around, piece)]
    approaches = around.approaches.get(piece.id, [])
    if piece is move.mover:
        approaches = list(chain(*around.approaches.values()))
        first_legs = [step for step in move.steps if step.length][:1]
        ways += [away_from(Shape((leg.end.at,)), Shape((leg.start.at,))) for leg in first_legs]
    nearest = sorted(approaches, key=lambda approach: snapped(abs(approach.distance)))[:_APPROACHES]
    ways += [away_from(approach.swept, approach.part) for approach in nearest]
    for way in dict.fromkeys(Motion(snapped(way.x), snapped(way.y)) for way in ways):
        yield leeway.stretched(way)
        yield leeway.stretched(way.times(-1.0))


def _all_round(around: Surroundings, leeway: Perturbation) -> Iterator[Motion]:
    shifts, turns = list(leeway.shifts(8, 0.0)), list(leeway.turns())
    if around.move.legal:
        # A plain shift brings two things closest, so only the mover has more to try: it keeps
        # its turn all along the path, and may stand at the table's edge.
        yield from [*shifts, *turns] if leeway.piece is around.move.mover else turns[:2]
        return
    yield from [*shifts, *turns, *leeway.shifts(8, 22.5)]
    yield from (motion.times(share) for share in _PART_WAY for motion in [*shifts, *turns[:2]])
    if any(fault.code == "zone" for fault in around.move.faults):
        yield from _turned_into_contact(around, leeway)


def _partners(around: Surroundings, piece: Piece) -> list[Shape]:
    """The bases whose contact with `piece` would count."""
    charger = [around.move.arrived.shape] if piece in around.enemies_at_end else []
    return [*charger, *(foe.shape for foe in around.foes(piece))]


def _into_contact(
    around: Surroundings, leeway: Perturbation, first: Motion | None = None
) -> Iterator[Motion]:
    """The motion `first` and then a shift into contact: too narrow a mark to hit by chance."""
    first = first or Motion()
    moved, contact = leeway.moved(first), around.table.options.contact_gap
    if isinstance(moved, Model):
        for partner in _partners(around, leeway.piece):
            away, apart = away_from(partner, moved.shape), signed_distance(partner, moved.shape)
            closed = (first.plus(away.times(mark - apart)) for mark in (contact / 2, contact, 0.0))
            yield from islice(filter(leeway.allows, closed), 1)


def _turned_into_contact(around: Surroundings, leeway: Perturbation) -> Iterator[Motion]:
    """Contact after a turn or a slide; for the mover, by the turn that it keeps to the end."""
    for motion in [*islice(leeway.turns(), 2), *leeway.shifts(8, 0.0)]:
        yield from _into_contact(around, leeway, motion.times(0.7))
    move, contact = around.move, around.table.options.contact_gap + TOLERANCE
    if leeway.piece is not move.mover or not leeway.reach:
        return
    steps = range(-_TURNS_FOR_CONTACT, _TURNS_FOR_CONTACT + 1)
    turns = [Motion(swing=leeway.slack * step / _TURNS_FOR_CONTACT) for step in steps]
    for enemy in around.enemies_at_end:
        if enemy not in move.contacts:
            for turn in turns:
                facing = move.arrived.facing + leeway.degrees(turn)
                if (
                    0.0
                    <= signed_distance(
                        move.arrived.base.placed(move.arrived.at, facing), enemy.shape
                    )
                    <= contact
                ):
                    yield turn


#: A path is judged on hundreds of tables. A longer one says that it takes the table as exact.
_MOST_WAYPOINTS = 500


def move_confidence(table: Table, move: Judgement, path: Sequence[Waypoint]) -> Confidence | None:
    if not states_error(table) or len(path) > _MOST_WAYPOINTS:
        return None

    def holds(on: Table) -> bool:
        return judge_following(on, move, path, touched).legal == move.legal

    mover, touched = move.mover, touched_at_end(table, move)
    swept = bounds_of([mover.at, *(pose.at for pose in move.poses)], mover.base.swing)
    near = [*zone_owners_near(table, swept), *filter(None, [move.target])]
    # Whoever touches the owner of a zone may pin it.
    box = widened(joined([swept, *(model.bounds for model in near)]), table.options.contact_gap)
    at_fault = [fault.by for fault in move.faults if fault.by]
    about = [mover.id, *at_fault, *(t.id for t in table.terrain_near(swept)), *(m.id for m in near)]
    return confidence_in(holds, MonteCarlo(table, box, mover), list(dict.fromkeys(about)))
