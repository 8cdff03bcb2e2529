"""Times of impact: where a path first enters each zone, hits each solid and leaves the table."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from tablejudge.geometry.core.impact import first_deeper_in, impact_in_turn, impact_on_leg
from tablejudge.geometry.core.shapes import ORIGIN, Shape, upright
from tablejudge.geometry.core.tolerance import snapped
from tablejudge.movement.judging.path import Pose, Step
from tablejudge.movement.judging.track import Track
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


def _impact_after(track: Track, number: int, progress: float) -> Impact:
    step = track.steps[number]
    after = step.after + (0.0 if step.turn else progress)
    return Impact(number, after, step.pose(progress), bool(step.turn))


def _first_impact(
    track: Track, shapes: Iterable[Shape], depth: float = 0.0, touching: bool = False
) -> Impact | None:
    first: tuple[int, float, float] | None = None
    for shape in shapes:
        for number in track.steps_near(shape, -depth):
            if first and number > first[0]:
                break
            step = track.steps[number]
            base, start = track.base.placed(ORIGIN, step.start.facing), step.start.at
            if step.turn:
                progress = impact_in_turn(base, start, step.turn, shape, depth, touching)
            else:
                progress = impact_on_leg(base, start, step.end.at, shape, depth, touching)
            if progress is not None:
                here = number, abs(progress), progress
                first = min(first or here, here)
                break
    return first and _impact_after(track, first[0], first[2])


def _first_collision(track: Track, solid: Solid) -> Impact | None:
    impacts = [_first_impact(track, solid.parts, solid.depth)]
    if (outline := solid.concave_outline) is not None and solid.buried is not None:
        for number in track.steps_near(upright(solid.piece.bounds)):
            start, end, _, length, _ = track.steps[number]
            deeper = first_deeper_in(outline, start.at, end.at, solid.buried) if length else None
            if deeper is not None:
                impacts.append(_impact_after(track, number, deeper))
                break
    return min(filter(None, impacts), default=None)


class Impacts:
    """What one path meets. Only pieces near it are looked at."""

    def __init__(self, table: Table, mover: Model, steps: Sequence[Step]) -> None:
        track = Track(mover.base, steps)
        self.entries: dict[str, tuple[Zone, Impact]] = {}
        for owner in track.pieces(partial(zone_owners_near, table)):
            zone = zone_binding(table, owner, mover)
            if zone is None or zone.must_leave:
                continue
            if entry := _first_impact(track, [zone.shape], touching=zone.edge_inside):
                self.entries[owner.id] = zone, entry
        near = track.pieces(partial(solids_near, table, mover))
        self.solids = {piece.id: solid_for(table, mover, piece) for piece in near}
        self.collisions = {
            name: (solid, collision)
            for name, solid in self.solids.items()
            if not solid.passable and (collision := _first_collision(track, solid))
        }
        edges = walls_round(room_for_base(table, mover), mover.base.length + mover.base.width)
        self.off_table = _first_impact(track, edges)


def terrain_crossed(
    table: Table, mover: Model, steps: Sequence[Step]
) -> list[tuple[Terrain, Impact]]:
    """What the base passes over without being stopped, in the order in which it gets there."""
    if not table.terrain:
        return []
    track = Track(mover.base, steps)
    crossed = [
        (piece, entry)
        for piece in track.pieces(table.terrain_near)
        if not is_solid(table, piece, mover)
        and (entry := _first_impact(track, convex_shapes(piece)))
    ]
    return sorted(crossed, key=lambda each: (snapped(each[1].after), each[0].id))


def enemies_ignored(table: Table, mover: Model, steps: Sequence[Step]) -> list[Model]:
    """The enemies whose zone the path would enter, if they still had one and it bound the mover."""
    track = Track(mover.base, steps)
    return [
        enemy
        for enemy in track.pieces(partial(zone_owners_near, table))
        if enemy.side != mover.side
        and (zone := full_zone(table, enemy))
        and not zone_binding(table, enemy, mover)
        and _first_impact(track, [zone])
    ]
