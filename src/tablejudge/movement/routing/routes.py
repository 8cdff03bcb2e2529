"""Shortest routes, in millimetres and without words, for the questions that plan a move.

Nothing here asks whether the mover may move at all.
"""

import math
from collections.abc import Iterator, Sequence

from tablejudge.geometry.core.distance import distance, nearest_points
from tablejudge.geometry.core.shapes import Point, bearing, disc
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Start
from tablejudge.movement.routing.cspace import Body
from tablejudge.movement.routing.endings import contacts_with, ending_at
from tablejudge.movement.routing.openings import (
    bodies_charging,
    bodies_ending_at,
    falls_short,
    shortest_of,
    ways_short_of_contact,
)
from tablejudge.movement.routing.slides import (
    Bends,
    Route,
    Slide,
    route_along,
    slide_into_contact,
    slide_to,
    slide_to_end,
)
from tablejudge.movement.routing.turning_places import corner_first
from tablejudge.movement.routing.turning_search import Destination, with_turns
from tablejudge.movement.rules.orders import allowance_of, cap_of
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model

#: Millimetres. Charges that end closer together than this, touching the same enemies, are one.
_DISTINCT = 0.5


def route_to(
    body: Body,
    goal: Point,
    orders: Orders,
    *,
    cap: float = math.inf,
    turning: bool = False,
    any_one: bool = False,
    facings: tuple[float, ...] = (),
) -> Route | None:
    """The shortest legal route to a point within `cap`, or with `any_one` the first found."""
    bodies = bodies_ending_at(body, goal, orders.charge, turning=turning)
    best = shortest_of(
        _route_to(each, goal, orders, cap, turning, any_one, facings) for each in bodies
    )
    short = ways_short_of_contact(body, goal, orders, best)
    legal = [
        way for way in short if way.length <= cap + TOLERANCE and falls_short(body, way, orders)
    ]
    return shortest_of([best, *legal])


def _route_to(
    body: Body,
    goal: Point,
    orders: Orders,
    cap: float,
    turning: bool,
    any_one: bool,
    facings: tuple[float, ...],
) -> Route | None:
    mover = body.mover
    allowance, cap = allowance_of(mover, orders), cap + TOLERANCE

    def finish(body: Body, starts: Sequence[Start], cap: float) -> Slide | None:
        return slide_to(body, starts, goal, orders.charge, cap)

    slide = finish(body, [Start(mover.at)], cap)
    route = route_along(mover, [slide], allowance) if slide else None
    if not turning or mover.base.round or (route and any_one):
        return route
    if orders.charge and could_touch_at(body, goal):
        least, guide = math.dist(mover.at, goal), [mover.at, goal]
    elif core := finish(body.inscribed, [Start(mover.at)], cap):
        least, guide = core.length, core.points()
    else:
        return None
    destination = Destination(
        finish, goal, 0.0, least, guide, facings, enough=cap if any_one else 0.0
    )
    return with_turns(body, destination, route, cap, allowance)


def could_touch_at(body: Body, at: Point) -> bool:
    """Whether the base could be in contact with an enemy there, at some facing."""
    cspace = body.circumscribed.cspace(math.dist(body.mover.at, at))
    return bool(ending_at(cspace, at, charging=True).contacts)


def charge_route(
    body: Body,
    target: Model,
    orders: Orders,
    *,
    cap: float = math.inf,
    turning: bool = False,
    any_one: bool = False,
) -> Route | None:
    """The shortest legal charge within `cap`, or with `any_one` the first that is found."""
    bodies = bodies_charging(body, target, turning=turning)
    routes = (_charge_route(each, target, orders, cap, turning, any_one) for each in bodies)
    return next(filter(None, routes), None) if any_one else shortest_of(routes)


def _charge_route(
    body: Body, target: Model, orders: Orders, cap: float, turning: bool, any_one: bool
) -> Route | None:
    mover = body.mover
    allowance, cap = allowance_of(mover, orders), cap + TOLERANCE

    def finish(body: Body, starts: Sequence[Start], cap: float) -> Slide | None:
        return slide_into_contact(body, starts, target, cap, bends="never")

    bends: Bends = "if-needed" if any_one else "always"
    slide = slide_into_contact(body, [Start(mover.at)], target, cap, bends=bends)
    route = route_along(mover, [slide], allowance) if slide else None
    if not turning or mover.base.round or (route and any_one):
        return route
    swing = body.circumscribed
    contact, centre = swing.contact_with(target), disc(mover.at)
    within = swing.furthest_contact(target)
    least = distance(centre, contact)
    if least > cap:
        return None
    facings = corner_first(mover.base, bearing(*nearest_points(centre, target.shape)))
    guide = [pose.at for pose in route.poses] if route else [mover.at, target.at]
    destination = Destination(
        finish, target.at, within, least, guide, facings, cap if any_one else 0.0
    )
    return with_turns(body, destination, route, cap, allowance)


def charge_routes(body: Body, target: Model, orders: Orders) -> Iterator[Route]:
    """Within the allowance: the shortest charge, then one to each curve on which it may end."""
    for each in bodies_charging(body, target):
        yield from _charge_routes(each, target, orders)


def _charge_routes(body: Body, target: Model, orders: Orders) -> Iterator[Route]:
    mover, cap = body.mover, cap_of(body.mover, orders)
    shortest = _charge_route(body, target, orders, cap, turning=False, any_one=False)
    if shortest is None:
        return
    yield shortest
    cspace = body.cspace_round(target)
    ends = contacts_with(cspace, target).ends
    points = [curve.at(0.5) for curve, _ in ends]
    tried = [(shortest.end.at, ending_at(cspace, shortest.end.at, charging=True).contacts)]
    for point in sorted(points, key=lambda point: math.dist(mover.at, point)):
        contacts = ending_at(cspace, point, charging=True).contacts
        if any(math.dist(point, at) < _DISTINCT and contacts == same for at, same in tried):
            continue
        if slide := slide_to_end(body, [Start(mover.at)], point, cap + TOLERANCE):
            tried.append((point, contacts))
            yield route_along(mover, [slide], allowance_of(mover, orders))
