"""Times of impact: where a path first enters each zone, hits each solid and leaves the table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablejudge.geometry.core.impact import first_deeper_in, impact_in_turn, impact_on_leg
from tablejudge.geometry.core.shapes import ORIGIN, Shape, bounds_of, boxes_meet
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.movement.judging.path import Pose, Step
from tablejudge.movement.rules.solids import Solid, room_for_base, solid_for, walls_round
from tablejudge.movement.rules.zones import Zone, full_zone, zone_binding, zone_owners_near
from tablejudge.table.pieces import Model, Terrain
from tablejudge.table.solid import convex_shapes, is_solid, solids_near
from tablejudge.table.table import Table


class Impact(NamedTuple):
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
        self.base = mover.base.placed(ORIGIN, step.start.facing)
        self.box = bounds_of([step.start.at, step.end.at], mover.base.swing + 2 * TOLERANCE)

    def first_impact(
        self, shapes: Iterable[Shape], depth: float = 0.0, touching: bool = False
    ) -> Impact | None:
        near = (shape for shape in shapes if boxes_meet(shape.bounds, self.box))
        return self._earliest([self._progress_to(shape, depth, touching) for shape in near])

    def first_collision(self, solid: Solid) -> Impact | None:
        impacts = [self.first_impact(solid.parts, solid.depth)]
        outline, step = solid.concave_outline, self.step
        if outline is not None and solid.buried is not None and step.length:
            deeper = first_deeper_in(outline, step.start.at, step.end.at, solid.buried)
            impacts.append(self._earliest([deeper]))
        return min(filter(None, impacts), default=None)

    def _progress_to(self, shape: Shape, depth: float, touching: bool) -> float | None:
        step = self.step
        if step.turn:
            return impact_in_turn(self.base, step.start.at, step.turn, shape, depth, touching)
        return impact_on_leg(self.base, step.start.at, step.end.at, shape, depth, touching)

    def _earliest(self, progresses: list[float | None]) -> Impact | None:
        first = min((each for each in progresses if each is not None), key=abs, default=None)
        if first is None:
            return None
        step = self.step
        after = step.after + (0.0 if step.turn else first)
        return Impact(self.number, after, step.pose(first), bool(step.turn))


class Impacts:
    """What one path meets. Only pieces near a step are looked at."""

    def __init__(self, table: Table, mover: Model, steps: Sequence[Step]) -> None:
        self.entries: dict[str, tuple[Zone, Impact]] = {}
        self.collisions: dict[str, tuple[Solid, Impact]] = {}
        self.off_table: Impact | None = None
        self._table, self._mover = table, mover
        self._zones: dict[str, Zone | None] = {}
        self.solids: dict[str, Solid] = {}
        edges = walls_round(room_for_base(table, mover), mover.base.length + mover.base.width)
        for number, step in enumerate(steps):
            sweep = _Sweep(mover, number, step)
            self._look_for_zones(sweep)
            self._look_for_solids(sweep)
            self.off_table = self.off_table or sweep.first_impact(edges)

    def _look_for_zones(self, sweep: _Sweep) -> None:
        for owner in zone_owners_near(self._table, sweep.box):
            if owner.id not in self._zones:
                self._zones[owner.id] = zone_binding(self._table, owner, self._mover)
            zone = self._zones[owner.id]
            if zone is None or zone.must_leave or owner.id in self.entries:
                continue
            if entry := sweep.first_impact([zone.shape], touching=zone.edge_inside):
                self.entries[owner.id] = zone, entry

    def _look_for_solids(self, sweep: _Sweep) -> None:
        for piece in solids_near(self._table, self._mover, sweep.box):
            if piece.id not in self.solids:
                self.solids[piece.id] = solid_for(self._table, self._mover, piece)
            solid = self.solids[piece.id]
            if solid.passable or piece.id in self.collisions:
                continue
            if collision := sweep.first_collision(solid):
                self.collisions[piece.id] = solid, collision


def terrain_crossed(
    table: Table, mover: Model, steps: Sequence[Step]
) -> list[tuple[Terrain, Impact]]:
    """What the base passes over without being stopped, in the order in which it gets there."""
    crossed: dict[str, tuple[Terrain, Impact]] = {}
    for number, step in enumerate(steps):
        sweep = _Sweep(mover, number, step)
        for piece in table.terrain_near(sweep.box):
            if piece.id in crossed or is_solid(table, piece, mover):
                continue
            if entry := sweep.first_impact(convex_shapes(piece)):
                crossed[piece.id] = piece, entry
    return sorted(crossed.values(), key=lambda each: (snapped(each[1].after), each[0].id))


def enemies_ignored(table: Table, mover: Model, steps: Sequence[Step]) -> list[Model]:
    """The enemies whose zone the path would enter, if they still had one and it bound the mover."""
    ignored: dict[str, Model] = {}
    for number, step in enumerate(steps):
        sweep = _Sweep(mover, number, step)
        for enemy in zone_owners_near(table, sweep.box):
            if enemy.side == mover.side or enemy.id in ignored:
                continue
            zone = full_zone(table, enemy)
            if zone and sweep.first_impact([zone]) and not zone_binding(table, enemy, mover):
                ignored[enemy.id] = enemy
    return list(ignored.values())
