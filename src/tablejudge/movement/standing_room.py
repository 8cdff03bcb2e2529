"""The nearest place to a goal where a model can stand."""

import math
from collections.abc import Iterator
from itertools import combinations

from tablejudge.geometry.paths.rims import Side, Stretch, crossings, rim_of
from tablejudge.geometry.shapes import Point, bearing, bounds_of
from tablejudge.geometry.sweep import along, boxes_meet
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.endings import ending_at
from tablejudge.movement.ground import Traveller, widening
from tablejudge.movement.path import Pose
from tablejudge.movement.turning_places import FACING_STEP, core_of

#: Millimetres. Of two places equally near, this much favours the one further from the mover.
_ONWARD = 1e-4
_MOST_SIDES = 4


def nearest_standing_room(traveller: Traveller, goal: Point, charging: bool) -> Pose:
    """The goal, if the mover can stand there. Of a selection of facings, its own wins a tie."""
    mover = traveller.mover
    best = Pose(_nearest(traveller, goal, charging, math.inf) or mover.at, mover.facing)
    if best.at == goal or mover.base.round:
        return best
    # No facing gets nearer than the circle inside the base does.
    ideal = _nearest(core_of(traveller), goal, charging, math.inf) or goal
    for facing in _facings(traveller, goal, ideal):
        to_beat = math.dist(best.at, goal) - TOLERANCE
        if to_beat <= math.dist(ideal, goal):
            break
        turned = traveller._replace(footprint=mover.base.placed((0.0, 0.0), facing))
        if place := _nearest(turned, goal, charging, to_beat):
            best = Pose(place, facing)
    return best


def _facings(traveller: Traveller, goal: Point, ideal: Point) -> Iterator[float]:
    """Lying along whatever is nearest, and then all round."""
    mover, base = traveller.mover, traveller.mover.base
    lengthwise = 0.0 if base.length >= base.width else 90.0
    if ideal != goal:
        yield bearing(goal, ideal) + 90.0 + lengthwise
    near = _rims_near(core_of(traveller), ideal, max(base.length, base.width))
    sides = sorted((s for s in near if isinstance(s, Side)), key=lambda s: s.distance_to(ideal))
    yield from (bearing(*side) + lengthwise for side in sides[:_MOST_SIDES])
    period = 90.0 if base.length == base.width else 180.0
    yield from (mover.facing + FACING_STEP * n for n in range(1, round(period / FACING_STEP)))


def _nearest(traveller: Traveller, goal: Point, charging: bool, cap: float) -> Point | None:
    """At one facing. The place is the foot of the goal on some rim, or where two rims cross."""
    start = traveller.mover.at
    apart = math.dist(start, goal)
    if ending_at(traveller.ground(apart), goal, charging).legal:
        return goal
    beyond = along(start, goal, apart + _ONWARD) if apart else goal
    for radius in widening(0.0, min(cap, apart + math.hypot(*traveller.table.size))):
        rims, ground = _rims_near(traveller, goal, radius), traveller.ground(apart + radius)
        # From an arc's own centre, all of it is equally near.
        places = [rim.nearest(beyond if rim[0] == goal else goal) for rim in rims]
        places += [place for pair in combinations(rims, 2) for place in crossings(*pair)]
        for place in sorted(places, key=lambda place: math.dist(place, beyond)):
            if math.dist(place, goal) < radius and ending_at(ground, place, charging=False).legal:
                return place
    return None


def _rims_near(traveller: Traveller, point: Point, radius: float) -> list[Stretch]:
    table, mover, footprint, _ = traveller
    ground, box = traveller.ground(math.dist(mover.at, point) + radius), bounds_of([point], radius)
    shapes = [each.shape for each in ground.obstacles + ground.passable]
    reach = radius + max(footprint.bounds) + table.options.contact_gap
    shapes += [
        traveller.contact_with(enemy).grown(2 * TOLERANCE)
        for enemy in table.models_near(bounds_of([point], reach))
        if enemy.side != mover.side
    ]
    rims = (rim for shape in shapes if boxes_meet(shape.bounds, box) for rim in rim_of(shape))
    return [rim for rim in rims if rim.distance_to(point) <= radius]
