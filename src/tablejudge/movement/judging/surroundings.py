"""What lies within a nudge of a move: the only pieces that a close call can turn on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum, rim_parts
from tablejudge.geometry.core.distance import is_within, signed_distance
from tablejudge.geometry.core.shapes import ORIGIN, Bounds, Shape, boxes_meet, disc, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.judge import Fault, Judgement
from tablejudge.movement.judging.path import Step
from tablejudge.movement.judging.track import Track
from tablejudge.movement.rules.zones import full_zone, zone_owners_near
from tablejudge.rulings.budget import Budget
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.solid import is_solid
from tablejudge.table.table import Table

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
