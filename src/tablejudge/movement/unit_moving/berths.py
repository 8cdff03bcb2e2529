"""Berths: places in contact with a charge's targets, packed so that none wastes another's room."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.rims import Rims, rim_of
from tablejudge.geometry.core.shapes import (
    Bounds,
    Point,
    Shape,
    between,
    boxes_meet,
    disc,
    joined,
    mean_of,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.movement.routing.cspace import Body
from tablejudge.movement.rules.pinning import enemies_touching, room_beside
from tablejudge.movement.rules.solids import room_for_centre, solids_for
from tablejudge.movement.unit_moving.drill import Drill
from tablejudge.table.pieces import Model


class Berth(NamedTuple):
    at: Point
    touches: list[Model]


def berths(drill: Drill, body: Body, stands: list[Model], targets: list[Model]) -> Iterator[Berth]:
    """For `stands` that all have the footprint of `body`: the best first, and none overlapping.

    The enemy's front comes first, and there the enemies with the fewest attackers, outwards from
    any that was named. Each berth is hard against one before it if it can be, and else square to
    a target's side or corner.
    """
    table, footprint = drill.table, body.footprint
    contacts = [minkowski_sum(target.shape, footprint) for target in targets]
    rims, room = Rims(contacts), room_for_centre(table, body.mover, footprint)
    box = widened(joined(shape.bounds for shape in contacts), body.mover.base.swing)
    waiting = {model.id for model in drill.waiting}
    solids = [s for s in solids_for(table, body.mover, box) if s.piece.id not in waiting]
    taken: list[tuple[Bounds, Shape]] = []
    queue: list[tuple[tuple[float, ...], Point, bool]] = []
    most, middle = table.options.attackers, mean_of([stand.at for stand in stands])
    attackers = Counter[str]()
    offered: set[Point] = set()

    @cache
    def touched(at: Point) -> list[Model]:
        return enemies_touching(table, body.mover, footprint.shifted(*at))

    @cache
    def engaging(enemy: Model) -> list[Model]:
        return enemies_touching(table, enemy)

    def rank(at: Point, loose: bool, enemy: Model) -> tuple[float, ...]:
        behind = snapped(math.dist(middle, at) - math.dist(middle, enemy.at)) > 0.0
        # Where attackers are limited, touching two enemies takes a place from each.
        uses = len(touched(at)) if most else 0
        aside = snapped(math.dist(enemy.at, drill.named.at)) if drill.named else 0.0
        # Stands that are square to their enemies keep the enemy's spacing, and so their coherency.
        askew = snapped(math.dist(at, enemy.at)) if loose and len(targets) > 1 else 0.0
        return uses, behind, len(engaging(enemy)) + attackers[enemy.id], aside, loose, askew

    def priority(at: Point, loose: bool) -> tuple[float, ...] | None:
        ways = ((math.dist(stand.at, at), drill.cap(stand)) for stand in stands)
        near = [far for far, cap in ways if far <= cap + TOLERANCE]
        ranks = [rank(at, loose, e) for e in touched(at) if e in targets] if near else []
        return (*min(ranks), snapped(sum(near) / len(near))) if ranks else None

    def offer(at: Point, *, loose: bool) -> None:
        if at not in offered and boxes_meet(room, widened((*at, *at), TOLERANCE)):
            offered.add(at)
            if key := priority(at, loose):
                heappush(queue, (key, at, loose))

    def take(shape: Shape, *, pack: bool) -> None:
        taken.append((widened(shape.bounds, -TOLERANCE), shape))
        for curve in rim_of(shape) if pack else ():
            for at in rims.crossings(curve):
                offer(at, loose=False)

    for solid in solids:
        for shape in solid.obstacles(footprint):
            take(shape, pack=solid.piece.id in drill.orders)
    for contact in contacts:
        for at in _square_to(contact, stands):
            offer(at, loose=True)
    while queue:
        key, at, loose = heappop(queue)
        near = (shape for bounds, shape in taken if boxes_meet(bounds, (*at, *at)))
        if any(signed_distance(disc(at), shape) < -TOLERANCE / 2 for shape in near):
            continue
        if (now := priority(at, loose)) and now > key:  # Its enemy has gained an attacker since.
            heappush(queue, (now, at, loose))
            continue
        touches = touched(at)
        if most and any(attackers[e.id] >= room_beside(table, engaging(e)) for e in touches):
            continue
        attackers.update(enemy.id for enemy in touches)
        yield Berth(at, [enemy for enemy in touches if enemy in targets])
        take(minkowski_sum(footprint.shifted(*at), footprint), pack=True)


def _square_to(contact: Shape, stands: Sequence[Model]) -> Iterator[Point]:
    """The middles of its sides and corners; on a circle, the point nearest to each stand."""
    rim = rim_of(contact)
    if len(contact.corners) == 1:
        yield from (rim[0].nearest(stand.at) for stand in stands)
    elif contact.radius:
        yield from (curve.at(0.5) for curve in rim)
    else:
        yield from (at for edge in contact.edges for at in (edge[0], between(*edge)))
