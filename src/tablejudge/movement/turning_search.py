"""The search for a way that turns: at the start alone, and then further and further afield."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tablejudge.geometry.paths.space import Start, aim_at
from tablejudge.geometry.shapes import Point
from tablejudge.movement.budget import Budget, OutOfBudget
from tablejudge.movement.fixed_facing import Track
from tablejudge.movement.ground import Traveller, widening
from tablejudge.movement.turning import TURNING_BUDGET, WORTH_TURNING, Turns
from tablejudge.movement.turning_places import choices_for
from tablejudge.movement.way import Way, way_along


class Quest(NamedTuple):
    """What a search with turns is after."""

    #: The shortest last track, from some starts and within a cap.
    finish: Callable[[Traveller, Sequence[Start], float], Track | None]
    #: It ends `within` this far of `centre`, and measures at `least` so much.
    centre: Point
    within: float
    least: float
    guide: Sequence[Point]
    facings: tuple[float, ...] = ()
    #: A way this short ends the search.
    enough: float = 0.0


def with_turns(
    traveller: Traveller, quest: Quest, way: Way | None, cap: float, allowance: float | None
) -> Way | None:
    """`way`, or a shorter one that turns."""
    enough = max(quest.least + 2 * WORTH_TURNING, quest.enough)
    tried: dict[tuple[object, ...], float] = {}
    budget = Budget(TURNING_BUDGET)

    def improve(turns: Turns, cap: float) -> None:
        nonlocal way
        for facing, turned in turns.by_least_turn():
            if way and way.length <= enough:
                break
            starts = turns.starts(facing)
            shorter = min(cap, way.length - WORTH_TURNING) if way else cap
            if not starts or tried.get((turned.footprint, *starts), -1.0) >= shorter:
                continue
            tried[turned.footprint, *starts] = shorter
            budget.spend(len(turned.ground(shorter).obstacles))
            if track := quest.finish(turned, starts, shorter):
                way = way_along(traveller.mover, turns.stages(facing, track), allowance)

    lengths = [way.length] if way else widening(quest.least + traveller.mover.base.length, cap)
    with suppress(OutOfBudget):
        for length in lengths:
            if way and way.length <= enough:
                break
            aim = aim_at(quest.centre, length, quest.within)
            turns = Turns(
                traveller, choices_for(traveller, aim, quest.guide, quest.facings), budget
            )
            improve(turns, length)
            if not way or way.length > enough:
                turns.spread(aim._replace(cap=way.length) if way else aim)
                improve(turns, length if turns.capped else cap)
            if way or not turns.capped:
                break
    return way and replace(way, least=min(quest.least, way.length))
