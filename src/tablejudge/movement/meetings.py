"""Where a path first enters each zone, hits each solid and leaves the table."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablejudge.geometry.shapes import Shape, bounds_of
from tablejudge.geometry.sweep import boxes_meet, first_deeper_in, first_in_turn, first_on_leg
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.path import Pose, Step
from tablejudge.movement.solids import Solid, pieces_near, room_for_base, solid_for, walls_round
from tablejudge.movement.zones import Zone, full_zone, zone_binding, zone_owners_near
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


class Meeting(NamedTuple):
    #: The number of the step in which it happens.
    step: int
    #: The distance travelled.
    after: float
    pose: Pose
    turning: bool


class _Sweep:
    """The mover's base on one step."""

    def __init__(self, mover: Model, number: int, step: Step) -> None:
        self.number, self.step = number, step
        self.base = mover.base.placed((0.0, 0.0), step.start.facing)
        swing = self.base.radius + math.hypot(*self.base.corners[0])
        self.box = bounds_of([step.start.at, step.end.at], swing + 2 * TOLERANCE)

    def first_meeting(
        self, shapes: Iterable[Shape], depth: float = 0.0, touching: bool = False
    ) -> Meeting | None:
        near = (shape for shape in shapes if boxes_meet(shape.bounds, self.box))
        return self._earliest([self._progress_to(shape, depth, touching) for shape in near])

    def first_collision(self, solid: Solid) -> Meeting | None:
        meetings = [self.first_meeting(solid.parts, solid.depth)]
        outline, step = solid.concave_outline, self.step
        if outline is not None and solid.buried is not None and step.length:
            deeper = first_deeper_in(outline, step.start.at, step.end.at, solid.buried)
            meetings.append(self._earliest([deeper]))
        return min(filter(None, meetings), default=None)

    def _progress_to(self, shape: Shape, depth: float, touching: bool) -> float | None:
        step = self.step
        if step.turn:
            return first_in_turn(self.base, step.start.at, step.turn, shape, depth, touching)
        return first_on_leg(self.base, step.start.at, step.end.at, shape, depth, touching)

    def _earliest(self, progresses: list[float | None]) -> Meeting | None:
        first = min((each for each in progresses if each is not None), key=abs, default=None)
        if first is None:
            return None
        step = self.step
        after = step.after + (0.0 if step.turn else first)
        return Meeting(self.number, after, step.pose(first), bool(step.turn))


class Meetings:
    """What one path meets. Only pieces near a step are looked at."""

    def __init__(self, table: Table, mover: Model, steps: Sequence[Step]) -> None:
        self.entries: dict[str, tuple[Zone, Meeting]] = {}
        self.collisions: dict[str, tuple[Solid, Meeting]] = {}
        self.off_table: Meeting | None = None
        self._table, self._mover = table, mover
        self._zones: dict[str, Zone | None] = {}
        self._solids: dict[str, Solid] = {}
        edges = walls_round(room_for_base(table, mover), mover.base.length + mover.base.width)
        for number, step in enumerate(steps):
            sweep = _Sweep(mover, number, step)
            self._look_for_zones(sweep)
            self._look_for_solids(sweep)
            self.off_table = self.off_table or sweep.first_meeting(edges)

    def _look_for_zones(self, sweep: _Sweep) -> None:
        for owner in zone_owners_near(self._table, sweep.box):
            if owner.id not in self._zones:
                self._zones[owner.id] = zone_binding(self._table, owner, self._mover)
            zone = self._zones[owner.id]
            if zone is None or zone.must_leave or owner.id in self.entries:
                continue
            if entry := sweep.first_meeting([zone.shape], touching=zone.edge_inside):
                self.entries[owner.id] = zone, entry

    def _look_for_solids(self, sweep: _Sweep) -> None:
        for piece in pieces_near(self._table, self._mover, sweep.box):
            if piece.id not in self._solids:
                self._solids[piece.id] = solid_for(self._table, self._mover, piece)
            solid = self._solids[piece.id]
            if solid.passable or piece.id in self.collisions:
                continue
            if collision := sweep.first_collision(solid):
                self.collisions[piece.id] = solid, collision


def enemies_ignored(table: Table, mover: Model, steps: Sequence[Step]) -> list[Model]:
    """The enemies whose zone the path would enter, if they still had one and it bound the mover."""
    ignored: dict[str, Model] = {}
    for number, step in enumerate(steps):
        sweep = _Sweep(mover, number, step)
        for enemy in zone_owners_near(table, sweep.box):
            if enemy.side == mover.side or enemy.id in ignored:
                continue
            zone = full_zone(table, enemy)
            if zone and sweep.first_meeting([zone]) and not zone_binding(table, enemy, mover):
                ignored[enemy.id] = enemy
    return list(ignored.values())
