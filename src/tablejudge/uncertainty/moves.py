"""How firm a ruling on a move is: its readings, its close calls and its confidence.

A nudged mover starts from its new place and facing, and goes to the declared waypoints. But a
player moves until the bases touch, so a move that ends against a model goes with that model.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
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
from tablejudge.model.options import OPTIONS
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.charges import charge_of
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
from tablejudge.uncertainty.confidence import (
    Scope,
)
from tablejudge.uncertainty.disputes import Dispute

#: A path is judged on hundreds of tables. A longer one says that it takes the table as exact.
_MOST_WAYPOINTS = 500
#: A path of more waypoints than a short one has only so many steps judged, in all its trials.
_SHORT_PATH, _MOST_STEPS_JUDGED = 100, 300_000
#: Measuring one approach takes as long as judging so many steps.
_STEPS_PER_APPROACH = 50
#: Only so many of the nearest approaches to the path give directions to shift a piece in.
_APPROACHES = 3
#: These shares of the slack are tried, since a little may mend a fault where more makes another.
_PART_WAY = (0.5, 0.15)
_TURNS_FOR_CONTACT = 40


@dataclass(frozen=True, kw_only=True)
class MoveDispute(Dispute):
    move: Judgement
    #: These are the waypoints as they were declared. Without them, nothing is weighed.
    path: Sequence[Waypoint] | None = None

    @cached_property
    def _touched(self) -> list[Model]:
        return _touched_at_end(self.move)

    def verdict_on(self, table: Table) -> str:
        if table is self.table:
            return self.move.verdict
        mover = table.model(self.move.mover.id)
        return judge_move(table, mover, self.path or (), self.move.orders).verdict

    def outcome_on(self, table: Table) -> str:
        if table is self.table or not self._touched:
            return self.verdict_on(table)
        return _judge_following(table, self.move, self._touched).verdict

    def disputed_options(self) -> list[str]:
        """No reading mends a fault other than a zone, or a collision with a friend."""
        for fault in (fault for fault in self.move.faults if fault.code != "zone"):
            hit = self.table.piece(fault.by) if fault.code == "collision" and fault.by else None
            if not (isinstance(hit, Model) and hit.side == self.move.mover.side):
                return []
        return [name for name, option in OPTIONS.items() if option.topic == "move"]

    def linked_options(self) -> Sequence[str]:
        return ("on_entry", "pass_friends") if self.disputed_options() else ()

    def scope(self) -> Scope | None:
        table, move, mover = self.table, self.move, self.move.mover
        if self.path is None or len(self.path) > _MOST_WAYPOINTS:
            return None
        swept = bounds_of([pose.at for pose in move.poses], mover.base.swing)
        near = [*zone_owners_near(table, swept), *filter(None, [move.target])]
        # Whoever touches the owner of a zone may pin it.
        box = widened(joined([swept, *(model.bounds for model in near)]), table.options.contact_gap)
        about = [mover.id, *(fault.by for fault in move.faults if fault.by)]
        about += [*(piece.id for piece in table.terrain_near(swept)), *(model.id for model in near)]
        return Scope(box, about, mover)

    def find_nudge(self, slack: float) -> Nudge | None:
        table, move, waypoints = self.table, self.move, len(self.path or ())
        if move.mover.moved or (move.mover.pinned and is_held(table, move.mover)):
            return None
        budget = Budget(_MOST_STEPS_JUDGED if waypoints > _SHORT_PATH else math.inf)
        around = _Surroundings(table, move, slack, budget)
        deep = {fault for fault in move.faults if around.is_deep(fault)}

        def paid_for(motions: Iterable[Motion]) -> Iterator[Motion]:
            for motion in motions:
                budget.spend(waypoints + len(move.steps))
                yield motion

        def judge(moved: Piece) -> Outcome:
            return Outcome(self.outcome_on(around.table.with_piece(moved)))

        perturbations = [
            Perturbation(table, piece, slack)
            for piece in sorted(around.pieces.values(), key=lambda p: (p is move.mover, p.id))
            if (piece in self._touched and not deep)
            or all(_could_mend(around, piece, fault, fault in deep) for fault in move.faults)
        ]
        # A fault too deep to be stepped out of can only be excused, by a new contact.
        rounds = [_into_contact, _turned_into_contact] if deep else [_aimed, _all_round]
        suspects = (
            Suspect(each, paid_for(motions(around, each)), judge)
            for motions in rounds
            for each in perturbations
        )
        return find_nudge(suspects, Outcome(move.verdict), table.units)


def _touched_at_end(move: Judgement) -> list[Model]:
    """List the enemies that a move ends against, or else the friends: the nearest first."""
    table, base = move.table, move.arrived.shape
    gap = table.options.contact_gap + TOLERANCE
    touched = [
        model
        for model in table.models_near(widened(base.bounds, gap))
        if model.id != move.mover.id and -TOLERANCE <= signed_distance(base, model.shape) <= gap
    ]
    enemies = [model for model in touched if model.side != move.mover.side]
    ahead = sorted(enemies or touched, key=lambda m: (math.dist(m.at, move.arrived.at), m.id))
    return ahead if move.length else []


def _judge_following(table: Table, move: Judgement, touched: Sequence[Model]) -> Judgement:
    """Judge a move again on a `table` whose pieces have shifted, ending against `touched`."""
    mover = table.model(move.mover.id)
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


class _Approach(NamedTuple):
    """The signed `distance` from a `part` of a piece, or its zone, to what a step has `swept`."""

    distance: float
    part: Shape
    is_zone: bool
    swept: Shape
    #: The step is None for where the mover starts.
    step: Step | None


class _Surroundings:
    """What lies within a nudge of a move: the only pieces that a close call can turn on."""

    def __init__(self, table: Table, move: Judgement, slack: float, budget: Budget) -> None:
        self.move, self._slack, self._whole = move, slack, table
        self._margin = slack + table.options.contact_gap + 2 * TOLERANCE
        mover = move.mover
        self.pieces: dict[str, Piece] = {mover.id: mover}
        #: The mover may start on these. Their rims may be far off, and give no depth.
        self._underfoot = {
            piece.id: piece
            for piece in table.terrain_near(widened(mover.bounds, slack))
            if is_solid(table, piece, mover)
            and piece.outline.filled
            and is_within(mover.shape, piece.outline, slack)
        }
        self.pieces |= self._underfoot
        self.approaches: dict[str, list[_Approach]] = {}
        track = Track(mover.base, move.steps)
        for piece, part, is_zone in self._parts_near(track):
            steps = (move.steps[number] for number in track.steps_near(part, self._margin))
            at_start = boxes_meet(part.bounds, widened(mover.bounds, self._margin))
            for step in chain([None] * at_start, steps):
                budget.spend(_STEPS_PER_APPROACH)
                swept = _swept(mover, step) if step else mover.shape
                if (apart := signed_distance(part, swept)) <= self._margin:
                    self.pieces[piece.id] = piece
                    approach = _Approach(apart, part, is_zone, swept, step)
                    self.approaches.setdefault(piece.id, []).append(approach)
        if move.target:
            self.pieces[move.target.id] = move.target
        # Whoever is in contact with an enemy decides whether that enemy has a zone.
        enemies = [p for p in self.pieces.values() if isinstance(p, Model) and p.side != mover.side]
        self.pieces |= {foe.id: foe for enemy in enemies for foe in self.foes(enemy)}
        #: These are within a nudge of contact where the move ends.
        self.enemies_at_end = self.foes(move.arrived)
        #: The rest is left off, so that a trial costs the same however large the table is.
        self.table = replace(
            table,
            models=tuple(piece for piece in self.pieces.values() if isinstance(piece, Model)),
            terrain=tuple(piece for piece in self.pieces.values() if not isinstance(piece, Model)),
        )

    def foes(self, piece: Piece) -> list[Model]:
        """List the enemies of a piece that are within a nudge of contact with it."""
        if not isinstance(piece, Model):
            return []
        near = self._whole.models_near(widened(piece.bounds, self._margin))
        return [
            m
            for m in near
            if m.side != piece.side and signed_distance(m.shape, piece.shape) <= self._margin
        ]

    def is_deep(self, fault: Fault) -> bool:
        """Say whether the path is surely too far in the wrong for a nudge to take it clear."""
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
    """Give the ground that a leg covers, or for a turn all that it could."""
    if step.turn:
        return disc(step.start.at, mover.base.swing)
    base = mover.base.placed(ORIGIN, step.start.facing)
    return minkowski_sum(Shape((step.start.at, step.end.at)), base)


def _could_mend(around: _Surroundings, piece: Piece, fault: Fault, deep: bool) -> bool:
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
    if not charge_of(around.table).runs_straight:
        charged |= {move.target.id} if move.target else set()
    elif not charge_of(around.table).excuses_overlaps:
        charged &= {fault.by}
    return bool(charged) and piece.id in {*charged, fault.by, move.mover.id}


def _aimed(around: _Surroundings, ways: Perturbation) -> Iterator[Motion]:
    """Nudge into and out of contact, and straight at the path or away from it."""
    piece, move = ways.piece, around.move
    yield from _into_contact(around, ways)
    shifts = []
    if isinstance(piece, Model):
        shifts += [away_from(partner, piece.shape) for partner in _partners(around, piece)]
    approaches = around.approaches.get(piece.id, [])
    if piece is move.mover:
        approaches = list(chain(*around.approaches.values()))
        first_legs = [step for step in move.steps if step.length][:1]
        shifts += [away_from(Shape((leg.end.at,)), Shape((leg.start.at,))) for leg in first_legs]
    nearest = sorted(approaches, key=lambda approach: snapped(abs(approach.distance)))[:_APPROACHES]
    shifts += [away_from(approach.swept, approach.part) for approach in nearest]
    for way in dict.fromkeys(Motion(snapped(way.x), snapped(way.y)) for way in shifts):
        yield ways.stretched(way)
        yield ways.stretched(way.times(-1.0))


def _all_round(around: _Surroundings, ways: Perturbation) -> Iterator[Motion]:
    shifts, turns = list(ways.shifts(8, 0.0)), list(ways.turns())
    if around.move.legal:
        # A plain shift brings two things closest, so only the mover has more to try: it keeps
        # its turn all along the path, and may stand at the table's edge.
        yield from [*shifts, *turns] if ways.piece is around.move.mover else turns[:2]
        return
    yield from [*shifts, *turns, *ways.shifts(8, 22.5)]
    yield from (motion.times(share) for share in _PART_WAY for motion in [*shifts, *turns[:2]])
    if any(fault.code == "zone" for fault in around.move.faults):
        yield from _turned_into_contact(around, ways)


def _partners(around: _Surroundings, piece: Piece) -> list[Shape]:
    """List the bases whose contact with a piece would count."""
    charger = [around.move.arrived.shape] if piece in around.enemies_at_end else []
    return [*charger, *(foe.shape for foe in around.foes(piece))]


def _into_contact(
    around: _Surroundings, ways: Perturbation, first: Motion | None = None
) -> Iterator[Motion]:
    """Shift into contact after the motion `first`, since chance would not hit so narrow a mark."""
    first = first or Motion()
    moved, contact = ways.moved(first), around.table.options.contact_gap
    if isinstance(moved, Model):
        for partner in _partners(around, ways.piece):
            away, apart = away_from(partner, moved.shape), signed_distance(partner, moved.shape)
            closed = (first.plus(away.times(mark - apart)) for mark in (contact / 2, contact, 0.0))
            yield from islice(filter(ways.allows, closed), 1)


def _turned_into_contact(around: _Surroundings, ways: Perturbation) -> Iterator[Motion]:
    """Make contact after a turn or a slide. The mover does so by the turn that it keeps."""
    for motion in [*islice(ways.turns(), 2), *ways.shifts(8, 0.0)]:
        yield from _into_contact(around, ways, motion.times(0.7))
    move, contact = around.move, around.table.options.contact_gap + TOLERANCE
    if ways.piece is not move.mover or not ways.radius:
        return
    steps = range(-_TURNS_FOR_CONTACT, _TURNS_FOR_CONTACT + 1)
    turns = [Motion(swing=ways.slack * step / _TURNS_FOR_CONTACT) for step in steps]
    for enemy in around.enemies_at_end:
        if enemy not in move.contacts:
            for turn in turns:
                facing = move.arrived.facing + ways.degrees(turn)
                if (
                    0.0
                    <= signed_distance(
                        move.arrived.base.placed(move.arrived.at, facing), enemy.shape
                    )
                    <= contact
                ):
                    yield turn
