"""The search for a route that turns: at the start alone, and then further and further afield."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.paths.graph import Start, aim_at
from tablejudge.movement.routing.cspace import Body, widening
from tablejudge.movement.routing.slides import WORTH_TURNING, Route, Slide, route_along
from tablejudge.movement.routing.turning import TURNING_BUDGET, Turns
from tablejudge.movement.routing.turning_places import choices_for
from tablejudge.rulings.budget import Budget, OutOfBudget


class Destination(NamedTuple):
    """What a search with turns is after."""

    #: The shortest last slide, from some starts and within a cap.
    finish: Callable[[Body, Sequence[Start], float], Slide | None]
    #: It ends `within` this far of `centre`, and measures at `least` so much.
    centre: Point
    within: float
    least: float
    guide: Sequence[Point]
    facings: tuple[float, ...] = ()
    #: A route this short ends the search.
    enough: float = 0.0


def with_turns(
    body: Body, destination: Destination, route: Route | None, cap: float, allowance: float | None
) -> Route | None:
    """`route`, or a shorter one that turns."""
    enough = max(destination.least + 2 * WORTH_TURNING, destination.enough)
    tried: dict[tuple[object, ...], float] = {}
    budget = Budget(TURNING_BUDGET)

    def improve(turns: Turns, cap: float) -> None:
        nonlocal route
        for facing, turned in turns.by_least_turn():
            if route and route.length <= enough:
                break
            starts = turns.starts(facing)
            shorter = min(cap, route.length - WORTH_TURNING) if route else cap
            if not starts or tried.get((turned.footprint, *starts), -1.0) >= shorter:
                continue
            tried[turned.footprint, *starts] = shorter
            budget.spend(len(turned.cspace(shorter).obstacles))
            if slide := destination.finish(turned, starts, shorter):
                route = route_along(body.mover, turns.stages(facing, slide), allowance)

    lengths = [route.length] if route else widening(destination.least + body.mover.base.length, cap)
    with suppress(OutOfBudget):
        for length in lengths:
            if route and route.length <= enough:
                break
            aim = aim_at(destination.centre, length, destination.within)
            turns = Turns(
                body, choices_for(body, aim, destination.guide, destination.facings), budget
            )
            improve(turns, length)
            if not route or route.length > enough:
                turns.spread(aim._replace(cap=route.length) if route else aim)
                improve(turns, length if turns.capped else cap)
            if route or not turns.capped:
                break
    return route and replace(route, least=min(destination.least, route.length))
