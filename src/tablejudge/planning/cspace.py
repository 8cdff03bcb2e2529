"""Configuration space: the table as a mover's centre meets it.

Each obstacle is the Minkowski sum of a solid or a zone and the base, so the mover is just a point.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, TypeVar, cast

from tablejudge.geometry.core.convex import minkowski_sum, shrunk
from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Point,
    Shape,
    bounds_of,
    disc,
    walls_round,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.barriers import Barriers
from tablejudge.geometry.paths.clearance import GRAZE
from tablejudge.geometry.paths.graph import Paths, Start, TangentGraph, aim_at
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Base, Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.charges import Exemption
from tablejudge.rules.solids import is_passable, is_solid, room_for_centre, solid_for
from tablejudge.rules.zones import Zone, is_full, zone_binding, zone_owners_near

_Kept = TypeVar("_Kept")

#: A crowded table is searched so many millimetres round the mover, then twice as far, and so on.
_FIRST_RADIUS = 128.0
#: A table of no more pieces than this is prepared whole, once, for routes of any length.
_FEW_PIECES = 100
_MOST_KEPT = 64
#: This is further off than the limits let any piece be.
_NOWHERE = (-1e9, -1e9)
#: The walls that stand for the edges are so many millimetres thick, plus the base's own size.
_WALL = 10.0


class Obstacle(NamedTuple):
    """A shape that the mover's centre may not enter, though it may be on the rim."""

    shape: Shape
    #: It comes from this model or terrain, or from an edge of the table if this is None.
    id: str | None
    #: This is set if it is that model's zone rather than its base.
    zone: Zone | None = None
    #: The mover may cross it, but not stop there.
    passable: bool = False
    #: It is contact with an enemy that has all the attackers that it may.
    full: bool = False


class Body(NamedTuple):
    """A mover at one facing, on a table without the pieces that it is `ignoring`."""

    table: Table
    mover: Model
    #: This is its base, or a stand-in for it, centred on (0, 0).
    footprint: Shape
    ignoring: frozenset[str] = frozenset()
    exemption: Exemption = Exemption()

    def turned_to(self, facing: float) -> "Body":
        return self._replace(footprint=self.mover.base.placed(ORIGIN, facing))

    @property
    def inscribed(self) -> "Body":
        """Use the circle inside the base, which goes wherever the base can at any facing."""
        return self._replace(footprint=disc(ORIGIN, self.mover.base.narrowest / 2))

    @property
    def circumscribed(self) -> "Body":
        """Use the circle round the base. Where that fits, the base can turn freely."""
        return self._replace(footprint=disc(ORIGIN, self.mover.base.swing))

    def cspace(self, distance: float = math.inf) -> "ConfigurationSpace":
        """Gather all that a path no longer than `distance` could meet."""
        table = self.table
        radius = _FIRST_RADIUS
        while radius < min(distance, max(table.size)):
            radius *= 2
        few = len(table.models) + len(table.terrain) <= _FEW_PIECES
        if radius < distance or radius**2 * (16 if few else 8) > table.size[0] * table.size[1]:
            radius = math.inf
        return _cspaces(table)(self.mover, self.footprint, self.ignoring, radius, self.exemption)

    def contact_with(self, enemy: Model) -> Shape:
        """Give the places of the centre at which the base is in contact with `enemy`, or on it."""
        return minkowski_sum(enemy.shape, self.footprint).grown(self.table.options.contact_gap)

    def furthest_contact(self, enemy: Model) -> float:
        """Measure how far apart the two centres can be while the bases are in contact."""
        corners, radius = self.contact_with(enemy)
        return max(math.dist(enemy.at, corner) for corner in corners) + radius

    def cspace_round(self, enemy: Model) -> "ConfigurationSpace":
        """Gather enough to judge every point of contact with `enemy`."""
        return self.cspace(math.dist(self.mover.at, enemy.at) + self.furthest_contact(enemy))


@cached
def _cspaces(table: Table) -> Callable[..., "ConfigurationSpace"]:
    return lru_cache(_MOST_KEPT)(partial(ConfigurationSpace, table))


@cached
def _kinds_of_mover(table: Table) -> Callable[..., "_KindOfMover"]:
    return lru_cache(_MOST_KEPT)(partial(_KindOfMover, table))


def body_of(table: Table, mover: Model) -> Body:
    return Body(table, mover, mover.base.placed(ORIGIN, mover.facing))


def widening(least: float, cap: float) -> Iterator[float]:
    """Yield ever longer lengths to search within, up to `cap`, for a path of at least `least`."""
    length = least * 1.25 + _FIRST_RADIUS / 4
    while length < cap:
        yield length
        length *= 2
    yield cap


class ConfigurationSpace:
    """The obstacles within `radius` of a mover, numbered as in `graph`."""

    def __init__(
        self,
        table: Table,
        mover: Model,
        footprint: Shape,
        ignoring: frozenset[str],
        radius: float,
        exemption: Exemption,
    ) -> None:
        self.body = Body(table, mover, footprint, ignoring, exemption)
        self.radius = radius
        self._cache: dict[Hashable, object] = {}
        #: The table's edges keep the centre in this box.
        self.room = room_for_centre(table, mover, footprint)
        # The obstacles are the same however a charge may cross them.
        crosses = table.options.charge_through != "none"
        kinds = _kinds_of_mover(table.with_overrides(charge_through="none") if crosses else table)
        kind: _KindOfMover = kinds(mover.side, mover.class_, footprint)
        whole = radius == math.inf
        self.obstacles, self.passable, self.graph = (
            whole and not ignoring and not exemption.zones and kind.borrowed_by(mover)
        ) or kind.gathered_for(
            mover, ignoring, exemption, None if whole else bounds_of([mover.at], radius)
        )

    def contact_with(self, enemy: Model) -> Shape:
        return self.cached(enemy.id, lambda: self.body.contact_with(enemy))

    def paths_from(self, starts: Sequence[Start], cap: float) -> Paths:
        """Find the shortest paths within `cap`, whichever way they go."""
        aim = aim_at(self.body.mover.at, cap, within=cap)
        return self.cached(("paths", cap, *starts), lambda: self.graph.search(starts, aim))

    def cached(self, key: Hashable, work_out: Callable[[], _Kept]) -> _Kept:
        if key not in self._cache:
            self._cache[key] = work_out()
        return cast(_Kept, self._cache[key])

    @cached_property
    def zone_numbers(self) -> dict[str | None, int]:
        """Give the number of each zone, by the id of its model."""
        return {each.id: number for number, each in enumerate(self.obstacles) if each.zone}

    def zone_of(self, enemy: Model) -> Zone | None:
        """Give an enemy's zone, if that is an obstacle."""
        number = self.zone_numbers.get(enemy.id)
        return None if number is None else self.obstacles[number].zone

    @cached_property
    def barriers(self) -> Barriers:
        return Barriers(self.graph, [obstacle.id for obstacle in self.obstacles])


class _Gathered(NamedTuple):
    obstacles: list[Obstacle]
    passable: list[Obstacle]
    graph: TangentGraph


class _KindOfMover:
    """Movers of one side, class and footprint.

    A piece that they start clear of is the same obstacle to them all, so it is worked out once, for
    one of them that stands nowhere.
    """

    def __init__(self, table: Table, side: str, class_: str | None, footprint: Shape) -> None:
        nowhere = Model("", side, Base(1.0, 1.0), _NOWHERE, class_=class_)
        self._body = Body(table, nowhere, footprint)
        self._known: dict[str, list[Obstacle]] = {}

    def gathered_for(
        self, mover: Model, ignoring: frozenset[str], exemption: Exemption, window: Bounds | None
    ) -> _Gathered:
        body = table, _, footprint, *_ = self._body._replace(mover=mover)
        pieces: Sequence[Piece] = (*table.models, *table.terrain)
        if window is not None:
            box = widened(window, max(footprint.bounds) + table.options.contact_gap)
            pieces = (*zone_owners_near(table, box), *table.terrain_near(box))
        touching = widened(mover.bounds, table.options.contact_gap)
        close = {model.id for model in zone_owners_near(table, touching)}
        close.update(piece.id for piece in table.terrain_near(mover.bounds))
        found: list[Obstacle] = []
        for piece in pieces:
            if piece.id in ignoring or piece.id == mover.id:
                continue
            if piece.id in close:
                found += (_eased(each, mover.at) for each in _obstacles_of(body, piece))
            else:
                found += self._obstacles_of(piece)
        found = [each for each in found if not (each.zone and each.id in exemption.zones)]
        return _gathered(found, room_for_centre(table, mover, footprint), footprint, window)

    def borrowed_by(self, mover: Model) -> _Gathered | None:
        """Lend the whole table as prepared for them all, if `mover` is well clear of everything."""
        table, _, footprint, *_ = self._body
        if is_passable(table, mover, mover) or footprint != body_of(table, mover).footprint:
            return None
        (obstacles, passable, graph), numbers = self._for_all
        own = numbers.get(mover.id)
        on_table = 0.0 < mover.at[0] < table.size[0] and 0.0 < mover.at[1] < table.size[1]
        if (
            own is None
            or table.model(mover.id) != mover
            or not (on_table and graph.stands_apart(own))
        ):
            return None
        return _Gathered(
            [*obstacles[:own], obstacles[-1], *obstacles[own + 1 :]], passable, graph.without(own)
        )

    @cached_property
    def _for_all(self) -> tuple[_Gathered, dict[str | None, int]]:
        table, _, footprint, *_ = self._body
        pieces: Sequence[Piece] = (*table.models, *table.terrain)
        found = [obstacle for piece in pieces for obstacle in self._obstacles_of(piece)]
        left, bottom, right, top = footprint.bounds
        room = -left, -bottom, table.size[0] - right, table.size[1] - top
        gathered = _gathered(found, room, footprint, None)
        return gathered, {each.id: number for number, each in enumerate(gathered.obstacles)}

    def _obstacles_of(self, piece: Piece) -> list[Obstacle]:
        if piece.id not in self._known:
            self._known[piece.id] = _obstacles_of(self._body, piece)
        return self._known[piece.id]


def _gathered(
    found: list[Obstacle], room: Bounds, footprint: Shape, window: Bounds | None
) -> _Gathered:
    # The room is inside out if the base does not fit on the table at this facing.
    walls = walls_round(room, _WALL + 2 * max(footprint.bounds))
    obstacles = [each for each in found if not each.passable] + [
        Obstacle(wall, None) for wall in walls
    ]
    passable = [each for each in found if each.passable]
    return _Gathered(
        obstacles, passable, TangentGraph([each.shape for each in obstacles], window or room)
    )


def _eased(obstacle: Obstacle, start: Point) -> Obstacle:
    """Let a path set out from `start`, though paths keep a hair further out than `move` demands."""
    if GRAZE < -signed_distance(disc(start), obstacle.shape) < 2 * TOLERANCE - GRAZE:
        return obstacle._replace(
            shape=shrunk(obstacle.shape, 2 * (TOLERANCE - GRAZE)) or obstacle.shape
        )
    return obstacle


def _obstacles_of(body: Body, piece: Piece) -> list[Obstacle]:
    table, mover, footprint, *_ = body
    if not is_solid(table, piece, mover):
        return []
    solid = solid_for(table, mover, piece)
    found = [
        Obstacle(shape, piece.id, None, solid.passable) for shape in solid.obstacles(footprint)
    ]
    if isinstance(piece, Model) and (zone := zone_binding(table, piece, mover)):
        shape = minkowski_sum(zone.kept_clear, footprint)
        found.append(Obstacle(shape, piece.id, zone, zone.must_leave))
    if isinstance(piece, Model) and is_full(table, piece, mover):
        # The very rim of contact is contact too.
        contact = body.contact_with(piece).grown(2 * TOLERANCE)
        found.append(Obstacle(contact, piece.id, passable=True, full=True))
    return found
