"""The gap that a move tries to get through, if it is too narrow."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.gaps import Gap, gap_between
from tablejudge.geometry.core.shapes import Shape, bounds_of, boxes_meet, heading, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.judge import Judgement
from tablejudge.movement.judging.track import Track
from tablejudge.movement.rules.solids import room_for_base, solid_for, walls_round
from tablejudge.movement.rules.zones import gives_free_shots, zones_binding
from tablejudge.table.pieces import Base
from tablejudge.table.solid import solids_near
from tablejudge.table.table import Table


class _Side(NamedTuple):
    #: As a fault's `code` and `by`.
    fault: tuple[str, str | None]
    name: str
    shape: Shape


class Squeeze(NamedTuple):
    between: tuple[str, str]
    width: float
    #: By the base, at the facing that it has there.
    needed: float

    @property
    def short_by(self) -> float:
        return self.needed - self.width


def squeeze_in(table: Table, move: Judgement) -> Squeeze | None:
    """The tightest such gap that the path crosses, beside what it first hits."""
    if move.legal or move.faults[0].code not in ("zone", "collision", "off-table"):
        return None
    sides, base = list(_sides(table, move)), move.mover.base
    centre, found = Track(Base(0.0, 0.0, round=True), move.steps), []
    for hit in (side for side in sides if side.fault == move.faults[0][:2]):
        near = widened(hit.shape.bounds, 2 * base.swing)
        for other in sides:
            if other.fault[1] == hit.fault[1] or not boxes_meet(near, other.shape.bounds):
                continue
            gap = gap_between(hit.shape, other.shape)
            if gap.width > TOLERANCE:
                across = Shape((gap.start, gap.end))
                steps = (move.steps[number] for number in centre.steps_near(across))
                found += [
                    Squeeze((hit.name, other.name), gap.width, longest_chord(base, facing, gap))
                    for (start, facing), (end, _), _, length, _ in steps
                    if length and distance(Shape((start, end)), across) <= TOLERANCE
                ]
    tight = (squeeze for squeeze in found if squeeze.short_by > TOLERANCE)
    return max(tight, key=lambda squeeze: (squeeze.short_by, squeeze.between), default=None)


def _sides(table: Table, move: Judgement) -> Iterator[_Side]:
    mover = move.mover
    box = bounds_of([pose.at for pose in move.poses], 3 * mover.base.swing)
    for piece in solids_near(table, mover, box):
        if not (solid := solid_for(table, mover, piece)).passable:
            yield from (_Side(("collision", piece.id), piece.id, part) for part in solid.parts)
    for zone in () if gives_free_shots(table) else zones_binding(table, mover, box):
        if not zone.must_leave and zone.owner not in move.contacts:
            yield _Side(("zone", zone.owner.id), f"the zone of {zone.owner.id}", zone.shape)
    for wall in walls_round(room_for_base(table, mover), 1.0):
        yield _Side(("off-table", None), "the table's edge", wall)


def longest_chord(base: Base, facing: float, gap: Gap) -> float:
    """The most of the base that lies along the gap, as it slides across it."""
    if base.round:
        return base.width
    x, y = gap.end[0] - gap.start[0], gap.end[1] - gap.start[1]
    ahead_x, ahead_y = heading(facing)
    along, across = abs(x * ahead_x + y * ahead_y), abs(x * ahead_y - y * ahead_x)
    return math.hypot(x, y) / max(along / base.length, across / base.width)
