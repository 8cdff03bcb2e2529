"""The fewest charges that get a runner through: find some plan, then rule out shorter ones."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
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

#: Searches for a path: to find a plan and shorten it, and to rule out shorter ones.
TO_FIND, TO_PROVE = 700, 800
#: Of the plans of one length: how many are rehearsed with no base turning, and with turning.
_MOST_REHEARSED, _MOST_TURNED = 10, 2
_MOST_ALIKE = 2
_LONGEST_GUESS = 12

#: The budget ran out; or some plan could be neither made to work nor ruled out.
Doubt = Literal["budget", "tight"]


class Finding(NamedTuple):
    moves: list[PlannedMove] | None
    #: None if no plan is shorter, or, without `moves`, if there is none at all.
    doubt: Doubt | None
    #: No plan has fewer charges than this.
    least: int


def fewest_charges(table: Table, runner: Model, goal: Point) -> Finding:
    finder = Finder(table, runner, goal, TO_FIND)
    moves, doubt, least = _proof(table, runner, goal, finder.any_plan())
    while moves and doubt and (shorter := finder.plan_of(len(moves) - 2)):
        moves, doubt = shorter, None if len(shorter) - 1 <= least else doubt
    return Finding(moves, doubt, least)


class Finder:
    """Looks for plans in which every base keeps its facing. Finding none proves nothing."""

    def __init__(self, table: Table, runner: Model, goal: Point, searches: int) -> None:
        self._table, self._runner, self._goal = table, runner, goal
        self._budget = Budget(searches)

    @cached_property
    def _plans(self) -> Plans:
        outlook = Outlook(self._table, self._runner, self._goal, self._budget, any_facing=False)
        return Plans(outlook)

    def any_plan(self) -> list[PlannedMove] | None:
        with suppress(OutOfBudget):
            moves = self._rehearsed(()) or self.plan_of(1)
            if moves or self._plans.are_hopeless():
                return moves
            return self.plan_of(_LONGEST_GUESS)
        return None

    def plan_of(self, most: int) -> list[PlannedMove] | None:
        with suppress(OutOfBudget):
            plans = _varied(self._plans.of_length(most, or_fewer=True))
            for plan in islice(filter(None, plans), _MOST_REHEARSED):
                if moves := self._rehearsed(plan):
                    return moves
        return None

    def _rehearsed(self, plan: Plan) -> list[PlannedMove] | None:
        rehearsal = Rehearsal(self._runner, self._goal, self._budget, turning=False)
        return rehearsal.moves(self._table, plan)


def _varied(plans: Iterator[Plan]) -> Iterator[Plan]:
    """Plans that differ only in who charges tend to fail alike."""
    tried: Counter[frozenset[tuple[str, ...]]] = Counter()
    for plan in plans:
        targets = frozenset(charge.touches for charge in plan)
        tried[targets] += 1
        if tried[targets] <= _MOST_ALIKE:
            yield plan


def _proof(table: Table, runner: Model, goal: Point, found: list[PlannedMove] | None) -> Finding:
    """Go through all that might work at any facing with fewer charges, shortest first."""
    if found and len(found) == 1:
        return Finding(found, None, 0)
    budget, least = Budget(TO_PROVE), 0
    doubt: Doubt | None = None
    try:
        outlook = Outlook(table, runner, goal, budget, any_facing=True)
        plans = Plans(outlook)
        for count in range(len(found) - 1 if found else len(outlook.targets) + 1):
            if not plans.could_be_longer or (count == 1 and not found and plans.are_hopeless()):
                break
            # Ruling a plan out is of no use once some doubt must stay.
            open_plans = (p for p in plans.of_length(count) if doubt or not outlook.is_plugged(p))
            for plan in islice(open_plans, _MOST_TURNED):
                if moves := Rehearsal(runner, goal, budget, turning=True).moves(table, plan):
                    return Finding(moves, None if least == count else doubt, least)
                doubt = "tight"
            least = least if doubt else count + 1
    except OutOfBudget:
        doubt = doubt or "budget"
    return Finding(found, doubt, least)
