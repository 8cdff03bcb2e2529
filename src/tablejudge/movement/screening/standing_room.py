"""The nearest place to a goal where a model can stand."""

import math
from collections.abc import Iterator
from contextlib import suppress

from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.rims import Curve, Segment, crossings, distance_to, rim_of
from tablejudge.geometry.core.shapes import Point, along, bearing, bounds_of, boxes_meet, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.path import Pose
from tablejudge.movement.routing.cspace import Body, widening
from tablejudge.movement.routing.endings import ending_at
from tablejudge.movement.routing.openings import bodies_ending_at
from tablejudge.movement.routing.turning_places import FACING_STEP, lying_along
from tablejudge.movement.routing.turning_search import is_in_a_crowd
from tablejudge.rulings.budget import Budget, OutOfBudget

#: Millimetres. Of two places equally near, this much favours the one further from the mover.
_ONWARD = 1e-4
_MOST_SIDES = 4
#: The obstacles and rims that are looked at in a crowd, at all facings but the mover's own.
_RIMS_IN_A_CROWD = 4_000


def nearest_standing_room(body: Body, goal: Point, charging: bool) -> Pose:
    """The goal, if the mover can stand there. Of a selection of facings, its own wins a tie."""
    mover = body.mover
    best = Pose(
        _nearest(body, goal, charging, math.inf, Budget(math.inf)) or mover.at, mover.facing
    )
    if best.at == goal or mover.base.round:
        return best
    # No facing gets nearer than the circle inside the base does.
    budget = Budget(_RIMS_IN_A_CROWD if is_in_a_crowd(body) else math.inf)
    with suppress(OutOfBudget):
        ideal = _nearest(body.inscribed, goal, charging, math.inf, budget) or goal
        for facing in _facings(body, goal, ideal):
            to_beat = math.dist(best.at, goal) - TOLERANCE
            if to_beat <= math.dist(ideal, goal):
                break
            if place := _nearest(body.turned_to(facing), goal, charging, to_beat, budget):
                best = Pose(place, facing)
    return best


def _facings(body: Body, goal: Point, ideal: Point) -> Iterator[float]:
    """Lying along whatever is nearest, and then all round."""
    mover, base = body.mover, body.mover.base
    if ideal != goal:
        yield lying_along(base, bearing(goal, ideal) + 90.0)
    near = _rims_near(body.inscribed, ideal, max(base.length, base.width))
    sides = sorted((s for s in near if isinstance(s, Segment)), key=lambda s: distance_to(s, ideal))
    yield from (lying_along(base, bearing(*side)) for side in sides[:_MOST_SIDES])
    yield from (mover.facing + FACING_STEP * n for n in range(1, round(base.period / FACING_STEP)))


def _nearest(body: Body, goal: Point, charging: bool, cap: float, budget: Budget) -> Point | None:
    """At one facing. The place is the foot of the goal on some rim, or where two rims cross."""
    start = body.mover.at
    apart = math.dist(start, goal)
    bodies = bodies_ending_at(body, goal, charging)
    budget.spend(len(body.cspace(apart).obstacles))
    if any(ending_at(each.cspace(apart), goal, charging).legal for each in bodies):
        return goal
    beyond = along(start, goal, apart + _ONWARD) if apart else goal
    for radius in widening(0.0, min(cap, apart + math.hypot(*body.table.size))):
        rims, cspace = _rims_near(body, goal, radius), body.cspace(apart + radius)
        budget.spend(len(rims))
        # From an arc's own centre, all of it is equally near.
        places = [rim.nearest(beyond if rim[0] == goal else goal) for rim in rims]
        grid = Grid([widened(rim.bounds, TOLERANCE) for rim in rims])
        for number, rim in enumerate(rims):
            later = (rims[other] for other in grid.meeting(rim.bounds) if other > number)
            places += [place for other in later for place in crossings(rim, other)]
        for place in sorted(places, key=lambda place: math.dist(place, beyond)):
            if math.dist(place, goal) < radius and ending_at(cspace, place, charging=False).legal:
                return place
    return None


def _rims_near(body: Body, point: Point, radius: float) -> list[Curve]:
    table, mover, footprint, *_ = body
    cspace, box = body.cspace(math.dist(mover.at, point) + radius), bounds_of([point], radius)
    shapes = [each.shape for each in cspace.obstacles + cspace.passable]
    reach = radius + max(footprint.bounds) + table.options.contact_gap
    shapes += [
        body.contact_with(enemy).grown(2 * TOLERANCE)
        for enemy in table.models_near(bounds_of([point], reach))
        if enemy.side != mover.side
    ]
    rims = (rim for shape in shapes if boxes_meet(shape.bounds, box) for rim in rim_of(shape))
    return [rim for rim in rims if distance_to(rim, point) <= radius]
