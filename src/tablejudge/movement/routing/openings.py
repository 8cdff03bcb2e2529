"""The searches that a charge needs. Under `charge_through: nearest` there is one for each enemy
that it could be at, without the zones that this opens. Otherwise there is just one.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tablejudge.geometry.core.shapes import Point, Shape, bounds_of, disc
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Start
from tablejudge.movement.judging.judge import judge_move
from tablejudge.movement.routing.cspace import Body, Opening
from tablejudge.movement.routing.slides import Route, route_along, slide_to
from tablejudge.movement.rules.charges import (
    enemies_perhaps_touched,
    goes_for_nearest,
    may_fall_short_at,
    spends_all,
    zones_opened,
)
from tablejudge.movement.rules.orders import cap_of
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model


def bodies_charging(body: Body, target: Model, *, turning: bool = False) -> list[Body]:
    """For a charge on `target`, and for one on any neighbour that could touch `target` too."""
    if not goes_for_nearest(body.table):
        return [body]
    outer = body.circumscribed if turning else body
    own = Opening(zones_opened(body.table, body.mover, target), target.id)
    others = _openings_in(outer, outer.contact_with(target))
    wider = [each for each in others if not each.zones <= own.zones]
    return [body._replace(opening=each) for each in (own, *wider)]


def bodies_ending_at(
    body: Body, goal: Point, charging: bool, *, turning: bool = False
) -> list[Body]:
    """For a charge on each enemy that could be touched at `goal`, and last for a plain move."""
    if not (charging and goes_for_nearest(body.table)):
        return [body]
    openings = _openings_in(body.circumscribed if turning else body, disc(goal))
    return [*(body._replace(opening=each) for each in openings), body]


def _openings_in(outer: Body, place: Shape) -> list[Opening]:
    """The widest first."""
    table, mover, footprint, *_ = outer
    enemies = enemies_perhaps_touched(table, mover, footprint, [place])
    openings = (Opening(zones_opened(table, mover, enemy), enemy.id) for enemy in enemies)
    return sorted(openings, key=lambda each: (-len(each.zones), each.target))


def shortest_of(routes: Iterable[Route | None]) -> Route | None:
    found = [route for route in routes if route]
    if not found:
        return None
    best = min(found, key=lambda route: route.length)
    return replace(best, least=min(route.least for route in found))


def ways_short_of_contact(
    body: Body, goal: Point, orders: Orders, best: Route | None
) -> Iterator[Route]:
    """The shortest ways within the allowance, through the zones that some charge would open.

    There are none if no charge that falls short could be shorter than `best`.
    """
    table, mover, cap = body.table, body.mover, cap_of(body.mover, orders)
    if not may_fall_short_at(table, mover, orders, goal):
        return
    if best and not spends_all(best.length, cap):
        return
    box = bounds_of([mover.at], cap + mover.base.swing)
    enemies = (model for model in table.models if model.side != mover.side)
    opened = {zones_opened(table, mover, enemy, box) for enemy in enemies}
    for zones in sorted(opened, key=sorted):
        if zones and not any(zones < other for other in opened):
            through = body._replace(opening=Opening(zones))
            if slide := slide_to(through, [Start(mover.at)], goal, True, cap + TOLERANCE):
                yield route_along(mover, [slide], cap)


def falls_short(body: Body, way: Route, orders: Orders) -> bool:
    """Whether `move` excuses every zone on one of those ways."""
    move = judge_move(body.table, body.mover, way.path, orders)
    return not move.free_shots and all(fault.code != "zone" for fault in move.faults)


def might_fall_short(body: Body, goal: Point, orders: Orders, best: Route | None) -> bool:
    """Whether a detour that uses up the move might be legal, where `best` is too long or none."""
    if best and best.length <= cap_of(body.mover, orders) + TOLERANCE:
        return False
    return any(ways_short_of_contact(body, goal, orders, best))
