"""Which pieces could change the verdict on a move, and how to nudge them.

A nudged mover starts from its new place and facing, and still goes to the declared waypoints.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from tablejudge.geometry.convex import grown_by, rim_parts
from tablejudge.geometry.distance import encloses, gap
from tablejudge.geometry.shapes import Shape, boxes_meet, disc, widened
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.judge import Judgement, judge_move
from tablejudge.movement.path import Step, Waypoint
from tablejudge.movement.zones import full_zone, zone_owners_near
from tablejudge.rulings.close_call import Nudge, Outcome, Suspect, find_nudge
from tablejudge.rulings.leeway import Leeway, Piece, Shove, away_from
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

VERDICTS = {True: "legal", False: "illegal"}

#: Only a piece's nearest approaches to the path give it directions to be shifted in.
_APPROACHES = 4
_DIRECTIONS = 16
#: Shares of the slack. A fault may be mended by a little, where more would make another.
_PART_WAY = (0.6, 0.3, 0.1)
_TURNS_FOR_CONTACT = 40


def nudge_for_move(
    table: Table, move: Judgement, path: Sequence[Waypoint], slack: float
) -> Nudge | None:
    if move.mover.moved or move.mover.pinned:
        return None
    scene = _Scene(table, move, path, slack)
    leeways = [Leeway(table, piece, slack) for piece in scene.suspects()]
    suspects = (
        Suspect(leeway, shoves(leeway), scene.judge)
        for shoves in (scene.aimed_shoves, scene.other_shoves)
        for leeway in leeways
    )
    return find_nudge(suspects, Outcome(VERDICTS[move.legal]), table.units)


def _swept(mover: Model, step: Step) -> Shape:
    """The ground that a leg covers; for a turn, all that it could."""
    base = mover.base.placed((0.0, 0.0), step.start.facing)
    if step.turn:
        return disc(step.start.at, base.radius + math.hypot(*base.corners[0]))
    return grown_by(Shape((step.start.at, step.end.at)), base)


class _Scene:
    """A move with only the pieces that a nudge could bring into play."""

    def __init__(
        self, table: Table, move: Judgement, path: Sequence[Waypoint], slack: float
    ) -> None:
        self.move, self.path, self.slack = move, path, slack
        self.contact = table.options.contact_gap
        self.margin = slack + self.contact + 2 * TOLERANCE
        #: For each piece near the path: the gap, the part of the piece or zone, and the ground.
        self.approaches: dict[str, list[tuple[float, Shape, Shape]]] = {}
        mover = move.mover
        pieces: dict[str, Piece] = {mover.id: mover}
        for ground in [*(_swept(mover, step) for step in move.steps), mover.shape]:
            for piece, part in self._parts_near(table, ground):
                if (apart := gap(part, ground)) <= self.margin:
                    pieces[piece.id] = piece
                    self.approaches.setdefault(piece.id, []).append((apart, part, ground))
        #: Enemies within a nudge of contact: it pins a model, and takes its zone away.
        self.foes: dict[str, list[Model]] = {}
        for model in [p for p in pieces.values() if isinstance(p, Model)]:
            if model is mover or model.side != mover.side:
                for foe in table.models_near(widened(model.bounds, self.margin)):
                    if foe.side != model.side and gap(foe.shape, model.shape) <= self.margin:
                        pieces[foe.id] = foe
                        self.foes.setdefault(foe.id, []).append(model)
                        self.foes.setdefault(model.id, []).append(foe)
        self.pieces = pieces
        self.table = replace(
            table,
            models=tuple(p for p in pieces.values() if isinstance(p, Model)),
            terrain=tuple(p for p in pieces.values() if not isinstance(p, Model)),
        )

    def _parts_near(self, table: Table, ground: Shape) -> Iterator[tuple[Piece, Shape]]:
        mover, box = self.move.mover, widened(ground.bounds, self.margin)
        for model in zone_owners_near(table, box):
            if model.id != mover.id:
                zone = full_zone(table, model) if model.side != mover.side else None
                parts = [model.shape, zone] if zone else [model.shape]
                yield from ((model, part) for part in parts if boxes_meet(part.bounds, box))
        for piece in table.terrain_near(box):
            if piece.blocks_movement:
                parts = list(rim_parts(piece.outline))
                if piece.outline.filled and encloses(piece.outline.edges, ground.corners[0]):
                    parts.append(Shape(ground.corners[:1]))
                yield from ((piece, part) for part in parts if boxes_meet(part.bounds, box))

    def judge(self, moved: Piece) -> Outcome:
        table = self.table.with_piece(moved)
        mover = table.model(self.move.mover.id)
        return Outcome(VERDICTS[judge_move(table, mover, self.path, self.move.orders).legal])

    def suspects(self) -> list[Piece]:
        """The mover comes last: a player knows best where their own model stood."""
        mover = self.move.mover
        others = (piece for piece in self.pieces.values() if piece is not mover)
        return [*sorted(filter(self._could_mend, others), key=lambda piece: piece.id), mover]

    def _could_mend(self, piece: Piece) -> bool:
        """Whether `piece` has a hand in every fault: as its cause, or through contact."""
        involved = {piece.id, *(foe.id for foe in self.foes.get(piece.id, ()))}
        return all(
            fault.by in involved
            or (fault.code == "pinned" and self.move.mover.id in involved)
            or (fault.code == "zone" and self.move.orders.charge and self._near_end(piece))
            for fault in self.move.faults
        )

    def _near_end(self, piece: Piece) -> bool:
        """Whether `piece` is an enemy within a nudge of contact where the move ends."""
        arrived = self.move.arrived
        if not isinstance(piece, Model) or piece.side == arrived.side:
            return False
        return gap(piece.shape, arrived.shape) <= self.margin

    def aimed_shoves(self, leeway: Leeway) -> Iterator[Shove]:
        """Straight at the path or away from it, and into or out of contact."""
        piece, move = leeway.piece, self.move
        for partner in self._partners(piece):
            yield from self._into_contact(leeway, Shove(), partner)
        is_mover = piece is move.mover
        approaches = (
            chain(*self.approaches.values()) if is_mover else self.approaches.get(piece.id, ())
        )
        nearest = sorted(approaches, key=lambda approach: abs(approach[0]))[:_APPROACHES]
        ways = [away_from(ground, part) for _, part, ground in nearest]
        if isinstance(piece, Model):
            ways += [away_from(partner, piece.shape) for partner in self._partners(piece)]
        if is_mover:
            ends = [step.end.at for step in move.steps if step.length][:1]
            ways += [away_from(Shape((end,)), Shape((move.mover.at,))) for end in ends]
            ways += leeway.shifts(4, 0.0)  # Over the table's edge, or back from it.
        for way in ways:
            yield leeway.stretched(way)
            yield leeway.stretched(way.times(-1.0))

    def other_shoves(self, leeway: Leeway) -> Iterator[Shove]:
        """All round, with turns. To mend a fault, also part of the way and closed up to contact."""
        piece = leeway.piece
        shoves = [*leeway.turns(), *leeway.shifts(_DIRECTIONS if self.move.faults else 8, 0.0)]
        yield from shoves
        if self.move.faults:
            shoves += [shove.times(share) for share in _PART_WAY for shove in shoves]
            yield from shoves
            for partner in self._partners(piece):
                for shove in shoves:
                    yield from self._into_contact(leeway, shove, partner)
            if piece is self.move.mover and leeway.reach:
                yield from self._turns_into_contact(leeway)

    def _partners(self, piece: Piece) -> list[Shape]:
        """The bases whose contact with `piece` counts."""
        partners = [foe.shape for foe in self.foes.get(piece.id, ())]
        return [
            *dict.fromkeys(partners),
            *([self.move.arrived.shape] if self._near_end(piece) else []),
        ]

    def _into_contact(self, leeway: Leeway, shove: Shove, partner: Shape) -> Iterator[Shove]:
        """`shove` and then a shift into contact, which is too narrow a mark to hit by chance."""
        moved = leeway.shoved(shove)
        if isinstance(moved, Model):
            away, apart = away_from(partner, moved.shape), gap(partner, moved.shape)
            marks = (self.contact / 2, self.contact, 0.0)
            closed = (shove.plus(away.times(mark - apart)) for mark in marks)
            yield from islice(filter(leeway.allows, closed), 1)

    def _turns_into_contact(self, leeway: Leeway) -> Iterator[Shove]:
        """Turns of the mover, which it keeps to the end of its path, that end in contact."""
        arrived = self.move.arrived
        enemies = [p.shape for p in self.table.models if self._near_end(p)]
        for number in range(-_TURNS_FOR_CONTACT, _TURNS_FOR_CONTACT + 1) if enemies else ():
            shove = Shove(swing=self.slack * number / _TURNS_FOR_CONTACT)
            base = arrived.base.placed(arrived.at, arrived.facing + leeway.degrees(shove))
            if 0.0 <= min(gap(base, enemy) for enemy in enemies) <= self.contact:
                yield shove
