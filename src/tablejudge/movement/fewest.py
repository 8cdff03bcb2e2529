"""The fewest charges that get a runner through: first find some plan, then rule out shorter ones."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from tablejudge.geometry.shapes import Point
from tablejudge.movement.budget import Budget, OutOfBudget
from tablejudge.movement.outlook import Outlook
from tablejudge.movement.phase import PlannedMove
from tablejudge.movement.plans import Plan, Plans
from tablejudge.movement.rehearsal import Rehearsal
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

#: Searches for a path: so many to find a plan, and as many again to rule out shorter ones.
BUDGET = 1000
#: Of the plans of one length: how many are rehearsed with no base turning, and with turning.
_MOST_REHEARSED, _MOST_TURNED = 10, 2
_MOST_ALIKE = 2

#: The budget ran out; or some plan could be neither made to work nor ruled out.
Doubt = Literal["budget", "tight"]


class Finding(NamedTuple):
    moves: list[PlannedMove] | None
    #: None if no plan is shorter, or, without `moves`, if there is none at all.
    doubt: Doubt | None
    #: No plan has fewer charges than this.
    least: int


def fewest_charges(table: Table, runner: Model, goal: Point) -> Finding:
    found = some_plan(table, runner, goal, BUDGET)
    if found and len(found) == 1:
        return Finding(found, None, 0)
    budget, least = Budget(BUDGET), 0
    doubt: Doubt | None = None
    try:
        outlook = Outlook(table, runner, goal, budget, any_facing=True)
        for count, plans in _by_length(outlook, len(found) - 2 if found else len(table.models)):
            failed: list[Plan] = []
            for plan in plans:
                # Ruling a plan out is of no use once some doubt must stay.
                if not doubt and outlook.is_plugged(plan):
                    continue
                rehearsal = Rehearsal(runner, goal, budget, turning=True)
                if moves := rehearsal.moves(table, plan):
                    return Finding(moves, None if least == count else doubt, least)
                doubt = "tight"
                failed.append(plan)
                if len(failed) == _MOST_TURNED:
                    break
            least = least if doubt else count + 1
    except OutOfBudget:
        doubt = doubt or "budget"
    return Finding(found, doubt, least)


def some_plan(table: Table, runner: Model, goal: Point, searches: int) -> list[PlannedMove] | None:
    """A short plan in which every base keeps its facing. None proves nothing."""
    budget = Budget(searches)
    try:
        if moves := Rehearsal(runner, goal, budget, turning=False).moves(table, ()):
            return moves
        outlook = Outlook(table, runner, goal, budget, any_facing=False)
        for _, plans in _by_length(outlook, len(table.models)):
            for plan in islice(_varied(plans), _MOST_REHEARSED):
                if moves := Rehearsal(runner, goal, budget, turning=False).moves(table, plan):
                    return moves
    except OutOfBudget:
        pass
    return None


def _by_length(outlook: Outlook, most: int) -> Iterator[tuple[int, Iterator[Plan]]]:
    """The plans of no charges, of one, and so on, while there could be any."""
    plans = Plans(outlook)
    for count in range(min(most, len(outlook.targets)) + 1):
        if not plans.could_be_longer or (count == 2 and plans.are_hopeless()):
            return
        yield count, plans.of_length(count)


def _varied(plans: Iterator[Plan]) -> Iterator[Plan]:
    """Plans that differ only in who charges tend to fail alike."""
    tried: Counter[frozenset[tuple[str, ...]]] = Counter()
    for plan in plans:
        targets = frozenset(charge.touches for charge in plan)
        tried[targets] += 1
        if tried[targets] <= _MOST_ALIKE:
            yield plan
