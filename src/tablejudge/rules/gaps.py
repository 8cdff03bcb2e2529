"""Distances and gaps: how far one thing is from another, and whether a base fits between two."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product, repeat, starmap
from typing import Literal, NamedTuple

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.geometry.core.distance import ShortestLine, distance, farthest_from, shortest_line
from tablejudge.geometry.core.farthest import farthest_between
from tablejudge.geometry.core.shapes import (
    EDGES,
    Outline,
    Point,
    Shape,
    bounds_of,
    boxes_meet,
    disc,
    heading,
    joined,
    walls_round,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.geometry.regions import convex_parts
from tablejudge.model.pieces import Base, Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name
from tablejudge.rules.moves import Judgement
from tablejudge.rules.paths import Track
from tablejudge.rules.solids import bars_the_way, room_for_base, solid_for, solids_near
from tablejudge.rules.units import units_of
from tablejudge.rules.zones import (
    Zone,
    gives_free_shots,
    zone_binding,
    zone_owners_near,
    zones_binding,
)

Nearness = Literal["measured", "not-within", "within", "wholly-within"]


class End(NamedTuple):
    """One end of a tape: a model, a piece of terrain, the models of a unit, or a point."""

    pieces: tuple[Piece, ...] = ()
    unit: str | None = None
    point: Point | None = None

    @property
    def shapes(self) -> list[Shape | Outline]:
        return [disc(self.point)] if self.point else [piece.shape for piece in self.pieces]

    @property
    def parts(self) -> list[Shape]:
        """Cut it into convex shapes."""
        cut = ((each,) if isinstance(each, Shape) else convex_parts(each) for each in self.shapes)
        return [part for parts in cut for part in parts]

    @property
    def model(self) -> Model | None:
        """Give the model, if the end is one model and not a unit."""
        piece = None if self.unit or self.point else self.pieces[0]
        return piece if isinstance(piece, Model) else None

    @property
    def centre(self) -> Point | None:
        return self.model.at if self.model else self.point


def end_named(table: Table, name: str) -> End:
    """Find a model or a piece of terrain by its id, or else a unit by its name."""
    ids, units = [piece.id for piece in table.pieces], units_of(table)
    if name in ids or (name not in units and find_name(name, ids)):
        return End((table.piece(name),))
    if unit := find_name(name, units):
        return End(tuple(units[unit]), unit)
    missing = f"There is no model, unit or terrain called {quoted(name)}."
    raise BadInput("unknown-id", f"{missing} {suggest(name, [*units, *ids])}")


@dataclass(frozen=True)
class Measurement:
    """A tape between the nearest points of two ends."""

    origin: End
    target: End
    limit: float | None

    @cached_property
    def _shortest(self) -> tuple[ShortestLine, int, int]:
        pairs = product(enumerate(self.origin.shapes), enumerate(self.target.shapes))
        lines = ((shortest_line(one, other), m, n) for (m, one), (n, other) in pairs)
        return min(lines, key=lambda each: snapped(each[0].width))

    @property
    def line(self) -> ShortestLine:
        return self._shortest[0]

    @property
    def nearest(self) -> tuple[Piece, ...]:
        """Give the pieces that the line joins: the origin's, and then any of the target's."""
        _, one, other = self._shortest
        return self.origin.pieces[one], *self.target.pieces[other : other + 1]

    def _bounds_on_farthest(self) -> Iterable[tuple[float, float]]:
        if (parts := self.origin.parts)[1:]:
            return farthest_between(parts, self.target.parts)
        farthest = max(farthest_from(parts[0], shape) for shape in self.target.shapes)
        return [(farthest, farthest)]

    @cached_property
    def farthest(self) -> float:
        """Measure to the point of the target that is farthest from all of the origin."""
        return max(low for low, _ in self._bounds_on_farthest())

    @cached_property
    def verdict(self) -> Nearness:
        """A target is within a length if any of it is, and wholly within if all of it is."""
        if self.limit is None:
            return "measured"
        if self.line.width > (most := self.limit + TOLERANCE):
            return "not-within"
        bounds = self._bounds_on_farthest()
        is_whole = next(high <= most for low, high in bounds if not low <= most < high)
        return "wholly-within" if is_whole else "within"


class Side(NamedTuple):
    """One side of a gap: a piece or a part of one, its zone, or what lies beyond the table."""

    shape: Shape | Outline
    id: str | None
    zone: Zone | None = None
    #: Without an id, this is one of `EDGES`.
    edge: str | None = None


@dataclass(frozen=True)
class Gap:
    """The narrowest place between two sides."""

    one: Side
    other: Side

    @cached_property
    def line(self) -> ShortestLine:
        return shortest_line(self.one.shape, self.other.shape)

    @property
    def width(self) -> float:
        return self.line.width

    def needed_by(self, base: Base, facing: float | None = None) -> float:
        """Measure what a base needs to slide across: at some facing, or else at its narrowest."""
        if base.round or facing is None:
            return base.narrowest
        x, y = self.line.end[0] - self.line.start[0], self.line.end[1] - self.line.start[1]
        ahead_x, ahead_y = heading(facing)
        along, across = abs(x * ahead_x + y * ahead_y), abs(x * ahead_y - y * ahead_x)
        return math.hypot(x, y) / max(along / base.length, across / base.width)

    def clearance(self, base: Base, facing: float | None = None) -> float:
        """Measure the width to spare, which is negative if the gap is too narrow."""
        spare = self.width - self.needed_by(base, facing)
        return spare if abs(spare) > TOLERANCE else 0.0

    def admits(self, base: Base) -> bool:
        """An exact fit passes, unless a zone's edge counts as inside it."""
        may_touch = not any(side.zone and side.zone.edge_inside for side in (self.one, self.other))
        return self.clearance(base) > 0 or (self.clearance(base) == 0 and may_touch)


def gap_between(table: Table, mover: Model, one: Piece, other: Piece | None = None) -> Gap:
    """Find the gap that two pieces leave a mover. Without `other`, take the nearest table edge."""
    edges = [Side(shape, None, edge=name) for name, shape in table.edges.items()]
    pairs = product(
        _sides_of(table, mover, one), _sides_of(table, mover, other) if other else edges
    )
    return min(starmap(Gap, pairs), key=lambda gap: (gap.admits(mover.base), gap.width))


def _sides_of(table: Table, mover: Model, piece: Piece) -> list[Side]:
    """A zone that is measured from the centre may not cover its base, so both count."""
    zone = None if isinstance(piece, Terrain) else zone_binding(table, piece, mover)
    own = Side(piece.shape, piece.id)
    return [own, Side(zone.shape, piece.id, zone)] if zone and not zone.must_leave else [own]


def sides_across(table: Table, mover: Model, gap: Gap) -> list[Side]:
    """List the third pieces, or their zones, that meet one of the shortest lines across a gap."""
    if gap.width <= TOLERANCE:
        return []

    def narrows(third: Side) -> bool:
        return Gap(third, gap.one).width + Gap(third, gap.other).width <= gap.width + TOLERANCE

    box, ids = joined([gap.one.shape.bounds, gap.other.shape.bounds]), (gap.one.id, gap.other.id)
    near: list[Piece] = [*zone_owners_near(table, box), *table.terrain_near(box)]
    thirds = (piece for piece in near if bars_the_way(table, piece, mover) and piece.id not in ids)
    across = (next(filter(narrows, _sides_of(table, mover, piece)), None) for piece in thirds)
    return list(filter(None, across))


def narrowest_crossed(move: Judgement) -> tuple[Gap, float] | None:
    """Find the gap beside a move's first fault that is most too narrow, and the facing there."""
    if move.legal or (first := move.faults[0]).code not in ("zone", "collision", "off-table"):
        return None
    sides, base = list(_sides_near(move)), move.mover.base
    centre, found = Track(Base(0.0, 0.0, round=True), move.steps), []
    for hit in (side for side in sides if (side.id, not side.zone) == (first.by, not first.zone)):
        near = widened(hit.shape.bounds, 2 * base.swing)
        others = (
            side for side in sides if side.id != hit.id and boxes_meet(near, side.shape.bounds)
        )
        for gap in filter(lambda gap: gap.width > TOLERANCE, map(Gap, repeat(hit), others)):
            across = Shape((gap.line.start, gap.line.end))
            for step in (move.steps[number] for number in centre.steps_near(across)):
                leg = Shape((step.start.at, step.end.at))
                if step.length and distance(leg, across) <= TOLERANCE:
                    found.append((gap.clearance(base, step.start.facing), gap, step.start.facing))
    least = min(found, key=lambda each: (each[0], each[1].other.id or ""), default=None)
    return least[1:] if least and least[0] < 0.0 else None


def _sides_near(move: Judgement) -> Iterator[Side]:
    table, mover = move.table, move.mover
    box = bounds_of([pose.at for pose in move.poses], 3 * mover.base.swing)
    for piece in solids_near(table, mover, box):
        if not (solid := solid_for(table, mover, piece)).passable:
            yield from (Side(part, piece.id) for part in solid.parts)
    for zone in () if gives_free_shots(table) else zones_binding(table, mover, box):
        if not zone.must_leave and zone.owner not in move.contacts:
            yield Side(zone.shape, zone.owner.id, zone)
    for wall, edge in zip(walls_round(room_for_base(table, mover), 1.0), EDGES, strict=True):
        yield Side(wall, None, edge=edge)
