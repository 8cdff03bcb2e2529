"""The search for a route that turns: at the start alone, and then further and further afield."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point, bounds_of, middle_of
from tablejudge.geometry.paths.graph import Start, aim_at
from tablejudge.geometry.paths.kernel.search import Aim
from tablejudge.movement.routing.cspace import Body, widening
from tablejudge.movement.routing.slides import WORTH_TURNING, Route, Slide, route_along
from tablejudge.movement.routing.turning import TURNING_BUDGET, Turns
from tablejudge.movement.routing.turning_places import choices_for, to_go
from tablejudge.movement.rules.zones import zone_radius
from tablejudge.rulings.budget import Budget, OutOfBudget
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.solid import solids_near

#: More pieces are a crowd. Its obstacles overlap more, so each costs more to search.
_FEW_PIECES, _BUDGET_IN_A_CROWD = 100, 2_400
#: Choosing where to turn costs as much as so many searches.
_CHOOSING = 3
#: Rims round a target are crossed in pairs. So many pairs cost as much as one obstacle.
_PAIRS_PER_OBSTACLE = 8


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


def is_in_a_crowd(body: Body) -> bool:
    return len(solids_near(body.table, body.mover, None)) > _FEW_PIECES


def with_turns(
    body: Body, destination: Destination, route: Route | None, cap: float, allowance: float | None
) -> Route | None:
    """`route`, or a shorter one that turns."""
    enough = max(destination.least + 2 * WORTH_TURNING, destination.enough)
    tried: dict[tuple[object, ...], float] = {}
    crowded = is_in_a_crowd(body)
    budget = Budget(_BUDGET_IN_A_CROWD if crowded else TURNING_BUDGET)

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
            cspace = turned.cspace(shorter)
            budget.spend(len(cspace.obstacles))
            if crowded and destination.within:
                round_end = bounds_of([destination.centre], destination.within)
                budget.spend(len(cspace.graph.shapes_near(round_end)) ** 2 / _PAIRS_PER_OBSTACLE)
            if slide := destination.finish(turned, starts, shorter):
                route = route_along(body.mover, turns.stages(facing, slide), allowance)

    lengths = [route.length] if route else widening(destination.least + body.mover.base.length, cap)
    with suppress(OutOfBudget):
        for length in lengths:
            if route and route.length <= enough:
                break
            aim = aim_at(destination.centre, length, destination.within)
            near = _heeding_only_near(body, aim) if crowded else body
            if crowded:
                budget.spend(_CHOOSING * len(near.circumscribed.cspace(length).obstacles))
            choices = choices_for(near, aim, destination.guide, destination.facings)
            turns = Turns(near, choices, budget)
            # A way longer than the aim's cap might meet what was left out.
            turns.capped = near.ignoring != body.ignoring
            improve(turns, length)
            if not route or route.length > enough:
                turns.spread(aim._replace(cap=route.length) if route else aim)
                improve(turns, length if turns.capped else cap)
            if route or not turns.capped:
                break
    return route and replace(route, least=min(destination.least, route.length))


def _heeding_only_near(body: Body, aim: Aim) -> Body:
    """Ignoring each piece that is outside the ellipse which holds every way within the cap."""
    table, mover = body.table, body.mover

    def is_far(piece: Piece) -> bool:
        box, zone = piece.bounds, zone_radius(table, piece) if isinstance(piece, Model) else 0.0
        reach = (
            math.dist(box[:2], box[2:]) / 2 + zone + table.options.contact_gap + mover.base.swing
        )
        middle = middle_of(box)
        return (
            math.dist(mover.at, middle) + to_go(aim, middle) - 2 * reach > aim.cap + WORTH_TURNING
        )

    return body._replace(ignoring=body.ignoring.union(p.id for p in table.pieces if is_far(p)))
