"""The table as a mover's centre meets it: everything in the way, grown by the mover's base."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from tablejudge.geometry.convex import grown_by
from tablejudge.geometry.paths.barriers import Barriers
from tablejudge.geometry.paths.space import Space
from tablejudge.geometry.shapes import Bounds, Shape, bounds_of, widened
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.solids import room_for_centre, solid_for, walls_round
from tablejudge.movement.zones import Zone, zone_binding, zone_owners_near
from tablejudge.table.pieces import Model, Terrain
from tablejudge.table.table import Table

#: Millimetres. A crowded table is searched this far round the mover, then twice as far, and so on.
_FIRST_RADIUS = 128.0
#: A table of no more pieces than this is prepared whole, once, for routes of any length.
_FEW_PIECES = 100
_MOST_KEPT = 64


class Obstacle(NamedTuple):
    """Where the mover's centre may not be, though it may be on the rim."""

    shape: Shape
    #: The model or terrain that it comes from; None for an edge of the table.
    id: str | None
    #: Set if it is that model's zone rather than its base.
    zone: Zone | None = None
    #: The mover may cross it, but not stop there.
    passable: bool = False


class Traveller(NamedTuple):
    """A mover at one facing, on a table without the pieces that it is `ignoring`."""

    table: Table
    mover: Model
    #: Its base, or a stand-in for it, centred on (0, 0).
    footprint: Shape
    ignoring: frozenset[str] = frozenset()

    def ground(self, distance: float = math.inf) -> "Ground":
        """All that a path no longer than `distance` could meet."""
        table = self.table
        radius = _FIRST_RADIUS
        while radius < min(distance, max(table.size)):
            radius *= 2
        few = len(table.models) + len(table.terrain) <= _FEW_PIECES
        if radius < distance or radius**2 * (16 if few else 8) > table.size[0] * table.size[1]:
            radius = math.inf
        grounds = table.remember(
            ("grounds", table.options), lambda: lru_cache(_MOST_KEPT)(partial(Ground, table))
        )
        return grounds(self.mover, self.footprint, self.ignoring, radius)

    def contact_with(self, enemy: Model) -> Shape:
        """Where the centre is when the base is in contact with `enemy`, or overlaps it."""
        return grown_by(enemy.shape, self.footprint).grown(self.table.options.contact_gap)

    def furthest_contact(self, enemy: Model) -> float:
        """How far from `enemy`'s centre the mover's can be while they are in contact."""
        corners, radius = self.contact_with(enemy)
        return max(math.dist(enemy.at, corner) for corner in corners) + radius

    def ground_round(self, enemy: Model) -> "Ground":
        """Enough to judge every point of contact with `enemy`."""
        return self.ground(math.dist(self.mover.at, enemy.at) + self.furthest_contact(enemy))


def widening(least: float, cap: float) -> Iterator[float]:
    """Ever longer lengths to search within, up to `cap`, for a path of at least `least`."""
    length = least * 1.25 + _FIRST_RADIUS / 4
    while length < cap:
        yield length
        length *= 2
    yield cap


class Ground:
    """The obstacles within `radius` of a mover, numbered as in `space`."""

    def __init__(
        self, table: Table, mover: Model, footprint: Shape, ignoring: frozenset[str], radius: float
    ) -> None:
        self.traveller = Traveller(table, mover, footprint, ignoring)
        self.radius = radius
        #: The box that the table's edges keep the centre in.
        self.room = room_for_centre(table, mover, footprint)
        window = self.room if radius == math.inf else bounds_of([mover.at], radius)
        found = _obstacles(self.traveller, None if radius == math.inf else window)
        self.obstacles = [obstacle for obstacle in found if not obstacle.passable]
        # The room is inside out if the base does not fit on the table at this facing.
        walls = walls_round(self.room, 10.0 + 2 * max(footprint.bounds))
        self.obstacles += [Obstacle(wall, None) for wall in walls]
        self.passable = [obstacle for obstacle in found if obstacle.passable]
        self.space = Space([obstacle.shape for obstacle in self.obstacles], window)

    @cached_property
    def zone_numbers(self) -> dict[str | None, int]:
        """By owner's id."""
        return {each.id: number for number, each in enumerate(self.obstacles) if each.zone}

    def zone_of(self, enemy: Model) -> Zone | None:
        """Its zone, if that is an obstacle."""
        number = self.zone_numbers.get(enemy.id)
        return None if number is None else self.obstacles[number].zone

    @cached_property
    def barriers(self) -> Barriers:
        return Barriers(self.space, [obstacle.id for obstacle in self.obstacles])


def _obstacles(traveller: Traveller, window: Bounds | None) -> list[Obstacle]:
    table, mover, footprint, ignoring = traveller
    pieces: list[Model | Terrain] = [*table.models, *table.terrain] if window is None else []
    if window is not None:
        box = widened(window, max(footprint.bounds) + table.options.contact_gap)
        pieces = [*zone_owners_near(table, box), *table.terrain_near(box)]
    # A piece that the mover starts clear of is the same obstacle to all movers of its kind.
    kinds = table.remember(
        ("obstacles", table.options), lambda: lru_cache(_MOST_KEPT)(_nothing_yet)
    )
    shared = kinds((mover.side, mover.class_, footprint))
    close = {model.id for model in zone_owners_near(table, mover.bounds)}
    close.update(piece.id for piece in table.terrain_near(mover.bounds))
    found: list[Obstacle] = []
    for piece in pieces:
        name = piece.id
        if name == mover.id or name in ignoring:
            continue
        if name in close:
            found += _obstacles_of(traveller, piece)
            continue
        if name not in shared:
            shared[name] = _obstacles_of(traveller, piece)
        found += shared[name]
    return found


def _nothing_yet(kind: object) -> dict[str, list[Obstacle]]:
    return {}


def _obstacles_of(traveller: Traveller, piece: Model | Terrain) -> list[Obstacle]:
    table, mover, footprint, _ = traveller
    if isinstance(piece, Terrain) and not piece.blocks_movement:
        return []
    solid = solid_for(table, mover, piece)
    found = [
        Obstacle(shape, piece.id, None, solid.passable) for shape in solid.obstacles(footprint)
    ]
    if isinstance(piece, Model) and (zone := zone_binding(table, piece, mover)):
        # Where the zone's edge is inside it, a path that grazes this shape is still clear of that.
        shape = grown_by(zone.shape, footprint).grown(2 * TOLERANCE if zone.edge_inside else 0.0)
        found.append(Obstacle(shape, piece.id, zone, zone.must_leave))
    return found
