"""The gap between two named things, as one mover meets it."""

from itertools import product
from typing import NamedTuple

from tablejudge.geometry.core.gaps import Gap, gap_between
from tablejudge.geometry.core.shapes import Outline, Shape, joined
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.squeezes import longest_chord
from tablejudge.movement.rules.solids import table_edges
from tablejudge.movement.rules.zones import Zone, zone_binding, zone_owners_near
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.solid import bars_the_way
from tablejudge.table.table import Table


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
    gap: Gap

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
    straits = (Strait(mover, a, b, gap_between(a.shape, b.shape)) for a, b in pairs)
    return min(straits, key=lambda strait: (strait.fits, strait.gap.width))


def pieces_across(table: Table, strait: Strait) -> list[str]:
    """The third pieces, or their zones, that leave no more than the gap's width between its sides.

    Whatever meets one of the shortest lines across does so, however many of those there are.
    """
    mover, one, other, gap = strait
    if gap.width <= TOLERANCE:
        return []

    def narrows(third: Side) -> bool:
        left = sum(gap_between(third.shape, side.shape).width for side in (one, other))
        return left <= gap.width + TOLERANCE

    box = joined(side.shape.bounds for side in (one, other))
    near: list[Piece] = [*zone_owners_near(table, box), *table.terrain_near(box)]
    thirds = (
        p for p in near if bars_the_way(table, p, mover) and p not in (one.piece, other.piece)
    )
    across = (next(filter(narrows, _sides_of(table, mover, piece)), None) for piece in thirds)
    return [f"the zone of {side.name}" if side.zone else side.name for side in across if side]
