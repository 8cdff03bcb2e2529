"""Bring the middle of a unit to a place, or as near to it as can be found."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.movement.unit_moving.drill import Drill
from tablejudge.movement.unit_moving.flowing import Guides, flow, guide_for

#: Of the way that the slowest can go: the shares tried, until the unit ends coherent.
_SHARES = (1.0, 0.7, 0.4, 0.15)
#: Millimetres. A middle that misses by less is not worth a second try.
_NEAR_ENOUGH = 0.5


def least_miss(drill: Drill, goal: Point) -> float:
    """No plan leaves the middle nearer to `goal`: each model shifts it by a share of its move."""
    shift = sum(map(drill.cap, drill.waiting)) / len(drill.orders)
    return max(0.0, math.dist(drill.middle, goal) - shift)


def march(drill: Drill, goal: Point) -> Drill | None:
    """A coherent plan. It has no moves only if the unit is there already."""

    def miss(plan: Drill) -> float:
        return math.dist(plan.middle, goal)

    if miss(drill) <= TOLERANCE and drill.is_coherent:
        return drill
    half = drill.budget.left / 2
    best = _march(drill, goal, goal)
    affordable = drill.budget.left > half
    if best and miss(best) > _NEAR_ENOUGH and not least_miss(drill, goal) and affordable:
        # Some were held up, so the others make up for it.
        x, y = best.middle
        again = _march(drill, (2 * goal[0] - x, 2 * goal[1] - y), goal)
        best = again if again and miss(again) < miss(best) - _NEAR_ENOUGH else best
    return best


def _march(drill: Drill, aim: Point, goal: Point) -> Drill | None:
    if not drill.waiting:
        return None
    (x, y), share = drill.middle, len(drill.orders) / len(drill.waiting)
    dx, dy = (aim[0] - x) * share, (aim[1] - y) * share
    front_first = sorted(drill.waiting, key=lambda m: snapped(-m.at[0] * dx - m.at[1] * dy))
    drill = replace(drill, waiting=tuple(front_first))
    guides = {
        m.id: guide_for(drill, m, [(m.at[0] + dx, m.at[1] + dy), goal], frozenset())
        for m in drill.waiting
    }
    return next((plan for plan in coherent_flows(drill, guides) if plan.moves), None)


def coherent_flows(drill: Drill, guides: Guides, *, holding_back: bool = True) -> Iterator[Drill]:
    """Ever more cautious plans: each for itself, then keeping together, then going less far."""
    longest = max((sum(math.dist(*leg) for leg in pairwise(g)) for g in guides.values()), default=0)
    slowest = min([longest, *map(drill.cap, drill.waiting)])
    lengths = [slowest * share for share in _SHARES] if holding_back else [math.inf]
    tries = [(math.inf, False), *((length, True) for length in lengths)]
    for furthest, linking in tries:
        if (plan := flow(drill, guides, furthest, linking=linking)).is_coherent:
            yield plan
