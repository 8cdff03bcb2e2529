"""Shortest routes, in millimetres and without words, for the questions that plan a move.

Nothing here asks whether the mover may move at all.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from tablejudge.budget import Budget, OutOfBudget
from tablejudge.geometry.core.distance import distance, nearest_points, signed_distance
from tablejudge.geometry.core.shapes import Point, Shape, bearing, disc
from tablejudge.geometry.core.tolerance import CURVE_ERROR, TOLERANCE
from tablejudge.geometry.paths.graph import Start, aim_at
from tablejudge.geometry.paths.nearest import covering, joined_to, within_length
from tablejudge.geometry.regions import Region, union
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import Body, Obstacle, body_of, widening
from tablejudge.planning.endings import contacts_with, ending_at, no_stopping
from tablejudge.planning.slides import (
    Bends,
    Route,
    Slide,
    bodies_charging,
    bodies_ending_at,
    falls_short,
    route_along,
    shortest_of,
    slide_into_contact,
    slide_to,
    slide_to_end,
    ways_short_of_contact,
)
from tablejudge.planning.turning import (
    TURNING_BUDGET,
    Destination,
    Turns,
    choices_for,
    corner_first,
    with_turns,
)
from tablejudge.rules.orders import allowance_of, can_move, cap_of
from tablejudge.rules.zones import is_full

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


#: The goal is in something, or in contact; a barrier shuts the way; no point of contact is legal;
#: or no straight run gets to one that is.
Cause = Literal["ends-in", "ends-touching", "barrier", "no-contact", "no-run"]


class Obstruction(NamedTuple):
    cause: Cause
    obstacles: tuple[Obstacle, ...]
    #: Whether it holds at every facing, or is known only at the present one; None if untried.
    at_every_facing: bool | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.id for each in self.obstacles if each.id is not None))

    @property
    def by_a_zone(self) -> bool:
        return any(each.zone for each in self.obstacles)

    @property
    def proven(self) -> bool:
        return self.at_every_facing is not False


def before_point(body: Body, goal: Point, charging: bool, turning: bool) -> Obstruction:
    """What keeps a mover from a point that it has no way to."""
    core_decides = not (body.mover.base.round or (charging and could_touch_at(body, goal)))
    certain = obstruction_at(body.inscribed, goal, charging) if core_decides else None
    if certain and turning:
        return certain._replace(at_every_facing=True)
    body = bodies_ending_at(body, goal, charging)[0]
    obstruction = obstruction_at(body, goal, charging) or _before_run(body, [goal])
    if certain and (certain.cause, {*certain.ids}) == (obstruction.cause, {*obstruction.ids}):
        return obstruction._replace(at_every_facing=True)
    return obstruction._replace(at_every_facing=False if turning else None)


def obstruction_at(body: Body, goal: Point, charging: bool) -> Obstruction | None:
    cspace = body.cspace(math.dist(body.mover.at, goal))
    ending = ending_at(cspace, goal, charging)
    if ending.inside:
        return Obstruction("ends-in", (ending.inside,))
    if ending.needs_charge:
        touched = (Obstacle(body.contact_with(enemy), enemy.id) for enemy in ending.contacts)
        return Obstruction("ends-touching", tuple(touched))
    return None if ending.excused else barrier_before(body, goal)


def barrier_before(
    body: Body, goal: Point, zoneless: Collection[str | None] = ()
) -> Obstruction | None:
    """What parts the mover from a free point, if the `zoneless` models had no zones."""
    for length in widening(math.dist(body.mover.at, goal), math.inf):
        cspace = body.cspace(length)
        without = {number for name, number in cspace.zone_numbers.items() if name in zoneless}
        if ring := cspace.barriers.between(body.mover.at, goal, without):
            return Obstruction("barrier", tuple(cspace.obstacles[shape] for shape in ring))
        if cspace.radius == math.inf:
            break
    return None


def before_charge(body: Body, target: Model, turning: bool) -> Obstruction:
    """What keeps a mover from an enemy that it cannot charge."""
    if is_full(body.table, target, body.mover):
        contact = Obstacle(body.contact_with(target), target.id, passable=True, full=True)
        return Obstruction("ends-in", (contact,), at_every_facing=True)
    body = bodies_charging(body, target)[0]
    ends, in_the_way = contacts_with(body.cspace_round(target), target)
    if ends:
        obstruction = _before_run(body, [end.curve.at(0.5) for end in ends])
    else:
        obstruction = Obstruction("no-contact", tuple(in_the_way))
    return obstruction._replace(at_every_facing=False if turning else None)


def _before_run(body: Body, ends: list[Point]) -> Obstruction:
    """The barriers before some legal ends of a charge, or else what stands close by them."""
    start = body.mover.at
    cspace = body.cspace(max(math.dist(start, end) for end in ends))
    excused = {number for end in ends for number in ending_at(cspace, end, charging=True).excused}
    zones = [cspace.obstacles[number] for number in sorted(excused)]
    owners = {zone.id for zone in zones}
    barriers: list[Obstruction] = []
    # Ends on one side of a barrier share it, so the nearest and the furthest stand for all.
    by_distance = sorted(ends, key=lambda end: math.dist(start, end))
    for end in (by_distance[0], by_distance[-1]):
        if barrier := barrier_before(body, end, zoneless=owners):
            barriers.append(barrier)
        else:
            near = (
                cspace.obstacles[n]
                for zone in zones
                for n in cspace.graph.shapes_near(zone.shape.bounds)
            )
            close = (each for each in near if each.id not in owners and _meets(each.shape, zones))
            return Obstruction("no-run", tuple(close))
    obstacles = tuple(each for barrier in barriers for each in barrier.obstacles)
    return barriers[0]._replace(obstacles=obstacles)


def _meets(shape: Shape, zones: list[Obstacle]) -> bool:
    return any(signed_distance(shape, zone.shape) < 0.0 for zone in zones)


#: The share of its area by which a region may be out, for having straight sides.
_AREA_ERROR = 5e-4
#: Millimetres. No curve is followed more closely than this.
_FINEST = 1e-5


class Reached(NamedTuple):
    region: Region
    #: For a base that may turn: an area that no way of turning can beat.
    most: float | None = None


def reached_by(table: Table, mover: Model, orders: Orders, *, turning: bool = False) -> Reached:
    cap = cap_of(mover, orders)
    if cap == 0.0 or not can_move(table, mover):
        return Reached(union([]))
    body = body_of(table, mover)
    here = [Start(mover.at)]
    if not turning or mover.base.round:
        return Reached(_region(body, here, orders, cap))
    core = _region(body.inscribed, here, orders, cap)
    aim = aim_at(mover.at, cap, within=math.hypot(*table.size) + math.hypot(*mover.at))
    turns = Turns(body, choices_for(body, aim), Budget(TURNING_BUDGET / 2))
    with suppress(OutOfBudget):
        turns.spread(aim)
    regions, budget = [], Budget(TURNING_BUDGET / 2)
    with suppress(OutOfBudget):
        for facing, turned in turns.by_least_turn():
            if starts := turns.starts(facing):
                regions.append(_region(turned, starts, orders, cap))
                budget.spend(len(turned.cspace(cap).obstacles))
    return Reached(union(regions), core.area)


def _region(body: Body, starts: Sequence[Start], orders: Orders, cap: float) -> Region:
    """At one facing. A small or narrow region is drawn again, with finer curves."""
    cspace = body.cspace(cap)
    kept_out = no_stopping(cspace, orders, cap)
    paths = None
    if cap < math.inf:
        paths = cspace.graph.search(starts, aim_at(body.mover.at, cap, within=cap))
    error = CURVE_ERROR
    while True:
        if paths:
            region = within_length(paths, cap, error)
        else:
            points = [start.at for start in starts]
            region = joined_to(points, cspace.barriers, cspace.room, error)
        if kept_out:
            region -= covering(kept_out, error)
        fine_enough = _AREA_ERROR * region.area / (region.length or 1.0)
        if error <= max(fine_enough, _FINEST) or not region:
            return region
        error = max(fine_enough * 0.8, _FINEST)
