"""The gaps in a screen that a way gets through, and the joints of one that is sealed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablejudge.geometry.core.distance import nearest_points, signed_distance
from tablejudge.geometry.core.shapes import Point, Shape, along
from tablejudge.geometry.decomposition import convex_parts
from tablejudge.geometry.paths.barriers import shared_point
from tablejudge.geometry.paths.narrows import openings_to_shut
from tablejudge.movement.routing.cspace import Obstacle
from tablejudge.movement.rules.solids import EDGES, room_for_base, walls_round
from tablejudge.movement.rules.zones import Zone, zones_binding
from tablejudge.table.pieces import Model
from tablejudge.table.solid import is_solid
from tablejudge.table.table import Table


class Post(NamedTuple):
    """One side of a gap: a zone, a base, part of some terrain, or an edge of the table."""

    shape: Shape
    id: str | None
    zone: Zone | None = None
    #: One of `EDGES`, where there is no id.
    edge: str | None = None


class Opening(NamedTuple):
    """Two posts, and the narrowest place between them."""

    one: Post
    other: Post

    @property
    def width(self) -> float:
        return max(0.0, signed_distance(self.one.shape, self.other.shape))

    @property
    def ends(self) -> tuple[Point, Point]:
        one, other = self.one.shape, self.other.shape
        start, end = nearest_points(one, other)
        if self.width:
            return along(start, end, one.radius), along(end, start, other.radius)
        return shared_point(one, other), shared_point(one, other)


def gaps_passed(table: Table, mover: Model, points: Sequence[Point]) -> list[Opening]:
    """The gaps that the defender could shut with the least closing up in all, to cut this way.

    The mover's friends are left out: the defender cannot count on them to stay.
    """
    posts = sorted(_posts(table, mover), key=lambda post: post.id or "")
    walls = _edges(table, mover)
    pairs = openings_to_shut(
        [post.zone.kept_clear if post.zone else post.shape for post in posts],
        [wall.shape for wall in walls],
        points,
        mover.base.narrowest,
    )
    return [Opening((posts + walls)[one], (posts + walls)[other]) for one, other in pairs]


def _closed_zones(table: Table, mover: Model) -> dict[str, Zone]:
    return {zone.owner.id: zone for zone in zones_binding(table, mover) if not zone.must_leave}


def _posts(table: Table, mover: Model) -> Iterator[Post]:
    zones = _closed_zones(table, mover)
    for enemy in table.models:
        if zone := zones.get(enemy.id):
            yield Post(zone.shape, enemy.id, zone)
        if enemy.side != mover.side and not (zone and table.options.zone_from == "edge"):
            yield Post(enemy.shape, enemy.id)
    for piece in table.terrain:
        if is_solid(table, piece, mover):
            yield from (Post(part, piece.id) for part in convex_parts(piece.outline))


def _edges(table: Table, mover: Model) -> list[Post]:
    walls = walls_round(room_for_base(table, mover), 1.0)
    return [Post(wall, None, edge=edge) for wall, edge in zip(walls, EDGES, strict=True)]


def joints_of(table: Table, mover: Model, ring: Sequence[Obstacle]) -> list[Opening]:
    """Where each piece of a ring of obstacles, grown by the mover's circle, meets the next."""
    radius, edges = mover.base.narrowest / 2, _edges(table, mover)

    # A ring may go through a base where the zone round it would do better.
    around = _closed_zones(table, mover) if table.options.zone_from == "edge" else {}

    def post(obstacle: Obstacle) -> Post:
        if zone := obstacle.zone or around.get(obstacle.id or ""):
            return Post(zone.shape, obstacle.id, zone)
        if obstacle.id is not None:
            return Post(obstacle.shape.grown(-radius), obstacle.id)
        left, bottom, right, top = obstacle.shape.bounds
        x, y = mover.at
        beyond = x - right, left - x, y - top, bottom - y
        return edges[beyond.index(max(beyond))]

    posts = [post(obstacle) for obstacle in ring]
    # Read from an edge of the table, if the ring has one.
    first = next((n for n, post in enumerate(posts) if post.edge), 0)
    posts = posts[first:] + posts[:first]
    openings = map(Opening, posts, [*posts[1:], *posts[:1]])
    return [opening for opening in openings if opening.one.id != opening.other.id]
