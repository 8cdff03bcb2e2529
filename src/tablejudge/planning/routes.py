"""Shortest routes and charges, what obstructs them, and all that a mover can reach.

The searches for a route do not ask whether the mover may move at all.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, NamedTuple

from tablejudge.geometry.core.distance import distance, nearest_points, signed_distance
from tablejudge.geometry.core.shapes import Point, Shape, bearing, bounds_of, disc
from tablejudge.geometry.core.tolerance import CURVE_ERROR, TOLERANCE
from tablejudge.geometry.paths.graph import Start
from tablejudge.geometry.paths.nearest import covering, joined_to, within_length
from tablejudge.geometry.regions import Region, union
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import Body, Obstacle, body_of, widening
from tablejudge.planning.endings import contacts_with, ending_at, ends_among, no_stopping, prospect
from tablejudge.planning.slides import (
    Bends,
    Route,
    Slide,
    bodies_charging,
    bodies_ending_at,
    can_slide_into_contact,
    falls_short,
    route_along,
    shortest_of,
    slide_into_contact,
    slide_to,
    slides_to_ends,
    ways_short_of_contact,
)
from tablejudge.planning.turning import (
    TURNING_BUDGET,
    Destination,
    after_turning,
    corner_first,
    with_turns,
)
from tablejudge.rules.charges import charge_of, may_charge
from tablejudge.rules.orders import allowance_of, can_move, cap_of
from tablejudge.rules.zones import is_full

#: Charges that end within so many millimetres, touching the same enemies, are one.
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
    """Find the shortest legal route to a point within `cap`, or with `any_one` the first."""
    bodies = bodies_ending_at(body, goal, orders.charge, turning=turning)
    best = shortest_of(
        _route_to(each, goal, orders, cap, turning, any_one, facings) for each in bodies
    )
    if not orders.charge:
        return best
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
    """Say whether the base could be in contact with an enemy there, at some facing."""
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
    """Find the shortest legal charge within `cap`, or with `any_one` the first."""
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
    """Yield a short charge within the allowance, then one to each curve where it may end."""
    for each in bodies_charging(body, target):
        yield from _charge_routes(each, target, orders)


def _charge_routes(body: Body, target: Model, orders: Orders) -> Iterator[Route]:
    mover, cap = body.mover, cap_of(body.mover, orders)
    first = slide_into_contact(body, [Start(mover.at)], target, cap + TOLERANCE, bends="if-needed")
    if first is None:
        return
    yield (shortest := route_along(mover, [first], allowance_of(mover, orders)))
    cspace = body.cspace_round(target)
    ends = ends_among(cspace, target, prospect(cspace, target).patches)
    points = [curve.at(0.5) for curve, _ in ends]
    slide_to_end = slides_to_ends(body, target, cap + TOLERANCE)
    tried = [(shortest.end.at, ending_at(cspace, shortest.end.at, charging=True).contacts)]
    for point in sorted(points, key=lambda point: math.dist(mover.at, point)):
        contacts = ending_at(cspace, point, charging=True).contacts
        if any(math.dist(point, at) < _DISTINCT and contacts == same for at, same in tried):
            continue
        if slide := slide_to_end(point):
            tried.append((point, contacts))
            yield route_along(mover, [slide], allowance_of(mover, orders))


#: The goal is in something, or in contact; a barrier shuts the way; no point of contact is legal;
#: or no straight run gets to one that is.
Cause = Literal["ends-in", "ends-touching", "barrier", "no-contact", "no-run"]


class Obstruction(NamedTuple):
    cause: Cause
    obstacles: tuple[Obstacle, ...]
    #: It holds at every facing, or is known only at the present one. None means untried.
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
    """Find what keeps a mover from a point that it has no way to."""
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
    """Find what parts the mover from a free point, if the `zoneless` models had no zones."""
    for length in widening(math.dist(body.mover.at, goal), math.inf):
        cspace = body.cspace(length)
        without = {number for name, number in cspace.zone_numbers.items() if name in zoneless}
        if ring := cspace.barriers.between(body.mover.at, goal, without):
            return Obstruction("barrier", tuple(cspace.obstacles[shape] for shape in ring))
        if cspace.radius == math.inf:
            break
    return None


def before_charge(body: Body, target: Model, turning: bool) -> Obstruction:
    """Find what keeps a mover from an enemy that it cannot charge."""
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
    """Find the barriers before some legal ends of a charge, or else what stands close by them."""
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


#: A region may be out by this share of its area, for having straight sides.
_AREA_ERROR = 5e-4
#: No curve is followed more closely than so many millimetres.
_FINEST = 1e-5


@dataclass(frozen=True)
class Reach:
    """Where a mover can end, and whom it can charge. Make one with `reached_by`."""

    table: Table
    mover: Model
    orders: Orders
    turning: bool
    region: Region
    #: No way of turning gives a greater area. It is None unless turns were tried.
    most: float | None = None

    @property
    def verdict(self) -> Literal["can-move", "cannot-move"]:
        moves = can_move(self.table, self.mover) and cap_of(self.mover, self.orders) > 0.0
        return "can-move" if moves else "cannot-move"

    @cached_property
    def in_range(self) -> list[Model]:
        """List the enemies that it could charge if nothing were in its way."""
        table, mover, base = self.table, self.mover, self.mover.base
        if not may_charge(table, mover, self.orders):
            return []
        far = cap_of(mover, self.orders) + base.length + base.width + table.options.contact_gap
        near = table.models_near(bounds_of([mover.at], far))
        return [e for e in near if e.side != mover.side and distance(mover.shape, e.shape) <= far]

    @cached_property
    def charges(self) -> list[Model]:
        return self._charged(self.table, self.in_range)

    def charges_under_other_reading(self) -> list[Model]:
        """List the further enemies that a more lenient reading of the rule lets it charge."""
        other = charge_of(self.table).other_reading()
        rest = [enemy for enemy in self.in_range if enemy not in self.charges]
        return self._charged(other, rest) if other else []

    def _charged(self, table: Table, enemies: list[Model]) -> list[Model]:
        charges = partial(can_charge, table, self.mover, self.orders, turning=self.turning)
        return list(filter(charges, enemies))


def reached_by(table: Table, mover: Model, orders: Orders, *, turning: bool = False) -> Reach:
    """Find where a mover's centre can end within its allowance."""
    found, cap = partial(Reach, table, mover, orders, turning), cap_of(mover, orders)
    if cap == 0.0 or not can_move(table, mover):
        return found(union([]))
    body, here = body_of(table, mover), [Start(mover.at)]
    if not turning or mover.base.round:
        return found(_region(body, here, orders, cap))
    most = _region(body.inscribed, here, orders, cap).area
    facings = after_turning(body, cap, TURNING_BUDGET / 2)
    return found(union([_region(each, starts, orders, cap) for each, starts, _ in facings]), most)


def can_charge(
    table: Table, mover: Model, orders: Orders, enemy: Model, *, turning: bool = False
) -> bool:
    if not may_charge(table, mover, orders):
        return False
    body, cap = body_of(table, mover), cap_of(mover, orders)
    if turning and not mover.base.round:
        return charge_route(body, enemy, orders, cap=cap, turning=True, any_one=True) is not None
    bodies = bodies_charging(body, enemy)
    return any(can_slide_into_contact(each, enemy, cap + TOLERANCE) for each in bodies)


def _region(body: Body, starts: Sequence[Start], orders: Orders, cap: float) -> Region:
    """Draw the reach at one facing. A small or narrow region is drawn again, with finer curves."""
    cspace = body.cspace(cap)
    kept_out = no_stopping(cspace, orders, cap)
    paths = None
    if cap < math.inf:
        paths = cspace.paths_from(starts, cap + TOLERANCE)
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
