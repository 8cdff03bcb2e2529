"""Which pieces could change the verdict on a move, and how to nudge them.

A nudged mover starts from its new place and facing, and still goes to the declared waypoints,
unless it ends against a model.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.movement.judging.contact import judge_following, touched_at_end
from tablejudge.movement.judging.judge import Fault, Judgement
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.judging.surroundings import Surroundings
from tablejudge.movement.rules.charges import crosses_other_zones, goes_for_nearest
from tablejudge.movement.rules.pinning import is_held
from tablejudge.rulings.budget import Budget
from tablejudge.rulings.close_call import Nudge, Outcome, Suspect, find_nudge
from tablejudge.rulings.leeway import Leeway, Motion, away_from
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.table import Table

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
        Leeway(table, piece, slack)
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


def _aimed(around: Surroundings, leeway: Leeway) -> Iterator[Motion]:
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


def _all_round(around: Surroundings, leeway: Leeway) -> Iterator[Motion]:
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
    around: Surroundings, leeway: Leeway, first: Motion | None = None
) -> Iterator[Motion]:
    """The motion `first` and then a shift into contact: too narrow a mark to hit by chance."""
    first = first or Motion()
    moved, contact = leeway.moved(first), around.table.options.contact_gap
    if isinstance(moved, Model):
        for partner in _partners(around, leeway.piece):
            away, apart = away_from(partner, moved.shape), signed_distance(partner, moved.shape)
            closed = (first.plus(away.times(mark - apart)) for mark in (contact / 2, contact, 0.0))
            yield from islice(filter(leeway.allows, closed), 1)


def _turned_into_contact(around: Surroundings, leeway: Leeway) -> Iterator[Motion]:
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
