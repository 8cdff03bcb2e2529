"""Why there is no route: what the mover would end in, or what walls its way off."""

import math
from collections.abc import Collection
from typing import Literal, NamedTuple

from tablejudge.geometry.distance import gap
from tablejudge.geometry.shapes import Point, Shape
from tablejudge.movement.endings import contacts_with, ending_at
from tablejudge.movement.ground import Obstacle, Traveller, widening
from tablejudge.movement.turning_places import core_of
from tablejudge.movement.ways import could_touch_at
from tablejudge.table.pieces import Model

#: The goal is in something, or in contact; a barrier shuts the way; no point of contact is legal;
#: or no straight run gets to one that is.
Cause = Literal["ends-in", "ends-touching", "barrier", "no-contact", "no-run"]


class Hindrance(NamedTuple):
    cause: Cause
    obstacles: tuple[Obstacle, ...]
    #: For a barrier: a point in each overlap, round the ring, as the mover's centre meets them.
    links: tuple[Point, ...] = ()
    #: Whether it holds at every facing, or is known only at the present one; None if not asked.
    at_every_facing: bool | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.id for each in self.obstacles if each.id is not None))

    @property
    def proven(self) -> bool:
        return self.at_every_facing is not False


def before_point(traveller: Traveller, goal: Point, charging: bool, turning: bool) -> Hindrance:
    """What keeps a mover from a point that it has no way to."""
    core_decides = turning and not (charging and could_touch_at(traveller, goal))
    if core_decides and (certain := hindrance_at(core_of(traveller), goal, charging)):
        return certain._replace(at_every_facing=True)
    hindrance = hindrance_at(traveller, goal, charging) or _before_run(traveller, [goal])
    return hindrance._replace(at_every_facing=False if turning else None)


def hindrance_at(traveller: Traveller, goal: Point, charging: bool) -> Hindrance | None:
    ground = traveller.ground(math.dist(traveller.mover.at, goal))
    ending = ending_at(ground, goal, charging)
    if ending.inside:
        return Hindrance("ends-in", (ending.inside,))
    if ending.needs_charge:
        touched = (Obstacle(traveller.contact_with(enemy), enemy.id) for enemy in ending.contacts)
        return Hindrance("ends-touching", tuple(touched))
    return None if ending.excused else barrier_before(traveller, goal)


def barrier_before(
    traveller: Traveller, goal: Point, zoneless: Collection[str | None] = ()
) -> Hindrance | None:
    """What parts the mover from a free point, if the `zoneless` models had no zones."""
    for length in widening(math.dist(traveller.mover.at, goal), math.inf):
        ground = traveller.ground(length)
        without = {number for name, number in ground.zone_numbers.items() if name in zoneless}
        if ring := ground.barriers.between(traveller.mover.at, goal, without):
            shapes, links = zip(*ring, strict=True)
            return Hindrance("barrier", tuple(ground.obstacles[shape] for shape in shapes), links)
        if ground.radius == math.inf:
            break
    return None


def before_charge(traveller: Traveller, target: Model, turning: bool) -> Hindrance:
    """What keeps a mover from an enemy that it cannot charge."""
    ends, in_the_way = contacts_with(traveller.ground_round(target), target)
    if ends:
        hindrance = _before_run(traveller, [end.stretch.at(0.5) for end in ends])
    else:
        hindrance = Hindrance("no-contact", tuple(in_the_way))
    return hindrance._replace(at_every_facing=False if turning else None)


def _before_run(traveller: Traveller, ends: list[Point]) -> Hindrance:
    """The barriers before some legal ends of a charge, or else what stands close by them."""
    start = traveller.mover.at
    ground = traveller.ground(max(math.dist(start, end) for end in ends))
    excused = {number for end in ends for number in ending_at(ground, end, charging=True).excused}
    zones = [ground.obstacles[number] for number in sorted(excused)]
    owners = {zone.id for zone in zones}
    barriers: list[Hindrance] = []
    # Ends on one side of a barrier share it, so the nearest and the furthest stand for all.
    by_distance = sorted(ends, key=lambda end: math.dist(start, end))
    for end in (by_distance[0], by_distance[-1]):
        if barrier := barrier_before(traveller, end, zoneless=owners):
            barriers.append(barrier)
        else:
            near = (
                ground.obstacles[n]
                for zone in zones
                for n in ground.space.shapes_near(zone.shape.bounds)
            )
            close = (each for each in near if each.id not in owners and _meets(each.shape, zones))
            return Hindrance("no-run", tuple(close))
    obstacles = tuple(each for barrier in barriers for each in barrier.obstacles)
    return barriers[0]._replace(obstacles=obstacles)


def _meets(shape: Shape, zones: list[Obstacle]) -> bool:
    return any(gap(shape, zone.shape) < 0.0 for zone in zones)
