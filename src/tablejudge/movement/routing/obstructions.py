"""Why there is no route: what the mover would end in, or what walls its way off."""

import math
from collections.abc import Collection
from typing import Literal, NamedTuple

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import Point, Shape
from tablejudge.movement.routing.cspace import Body, Obstacle, widening
from tablejudge.movement.routing.endings import contacts_with, ending_at
from tablejudge.movement.routing.openings import bodies_charging, bodies_ending_at
from tablejudge.movement.routing.routes import could_touch_at
from tablejudge.movement.rules.pinning import is_full
from tablejudge.table.pieces import Model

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
