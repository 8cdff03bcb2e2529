"""The gap that a move tries to get through, if it is too narrow."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tablejudge.geometry.core.distance import ShortestLine, distance, shortest_line
from tablejudge.geometry.core.shapes import (
    Outline,
    Shape,
    bounds_of,
    boxes_meet,
    heading,
    joined,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pieces import Base, Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.moves import Judgement
from tablejudge.rules.paths import Track
from tablejudge.rules.solids import (
    bars_the_way,
    room_for_base,
    solid_for,
    solids_near,
    table_edges,
    walls_round,
)
from tablejudge.rules.zones import (
    Zone,
    gives_free_shots,
    zone_binding,
    zone_owners_near,
    zones_binding,
)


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
            gap = shortest_line(hit.shape, other.shape)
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


def longest_chord(base: Base, facing: float, gap: ShortestLine) -> float:
    """The most of the base that lies along the gap, as it slides across it."""
    if base.round:
        return base.width
    x, y = gap.end[0] - gap.start[0], gap.end[1] - gap.start[1]
    ahead_x, ahead_y = heading(facing)
    along, across = abs(x * ahead_x + y * ahead_y), abs(x * ahead_y - y * ahead_x)
    return math.hypot(x, y) / max(along / base.length, across / base.width)


class Side(NamedTuple):
    """A piece, its zone, or what lies beyond an edge of the table."""

    name: str
    shape: Shape | Outline
    piece: Piece | None = None
    zone: Zone | None = None


class Strait(NamedTuple):
    mover: Model
    one: Side
    other: Side
    gap: ShortestLine

    @property
    def spare(self) -> float:
        spare = self.gap.width - self.mover.base.narrowest
        return spare if abs(spare) > TOLERANCE else 0.0

    @property
    def fits(self) -> bool:
        may_touch = not any(side.zone and side.zone.edge_inside for side in (self.one, self.other))
        return self.spare > 0 or (self.spare == 0 and may_touch)

    @property
    def needs_unturned(self) -> float:
        """What the base needs of a gap that it fits, at its present facing."""
        return longest_chord(self.mover.base, self.mover.facing, self.gap)

    @property
    def must_turn(self) -> bool:
        return self.fits and self.needs_unturned > self.gap.width + TOLERANCE


def _sides_of(table: Table, mover: Model, piece: Piece) -> list[Side]:
    """A zone that is measured from the centre may not cover its base, so both count."""
    zone = None if isinstance(piece, Terrain) else zone_binding(table, piece, mover)
    own = Side(piece.id, piece.shape, piece)
    return [own, Side(piece.id, zone.shape, piece, zone)] if zone and not zone.must_leave else [own]


def strait_between(table: Table, mover: Model, one: Piece, other: Piece | None = None) -> Strait:
    """Without `other`, the second side is the nearest edge of the table."""
    edges = [Side(f"the {name} edge", shape) for name, shape in table_edges(table).items()]
    pairs = product(
        _sides_of(table, mover, one), _sides_of(table, mover, other) if other else edges
    )
    straits = (Strait(mover, a, b, shortest_line(a.shape, b.shape)) for a, b in pairs)
    return min(straits, key=lambda strait: (strait.fits, strait.gap.width))


def pieces_across(table: Table, strait: Strait) -> list[str]:
    """The third pieces, or their zones, that leave no more than the gap's width between its sides.

    Whatever meets one of the shortest lines across does so, however many of those there are.
    """
    mover, one, other, gap = strait
    if gap.width <= TOLERANCE:
        return []

    def narrows(third: Side) -> bool:
        left = sum(shortest_line(third.shape, side.shape).width for side in (one, other))
        return left <= gap.width + TOLERANCE

    box = joined(side.shape.bounds for side in (one, other))
    near: list[Piece] = [*zone_owners_near(table, box), *table.terrain_near(box)]
    thirds = (
        p for p in near if bars_the_way(table, p, mover) and p not in (one.piece, other.piece)
    )
    across = (next(filter(narrows, _sides_of(table, mover, piece)), None) for piece in thirds)
    return [f"the zone of {side.name}" if side.zone else side.name for side in across if side]
