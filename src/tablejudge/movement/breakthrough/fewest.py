"""The fewest charges that get a runner through: find some plan, then rule out shorter ones."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from typing import Literal, NamedTuple

from tablejudge.geometry.core.shapes import Point
from tablejudge.movement.breakthrough.plans import Plan, Plans
from tablejudge.movement.breakthrough.rehearsal import Rehearsal
from tablejudge.movement.breakthrough.relaxation import Relaxation
from tablejudge.movement.judging.phase import PlannedMove
from tablejudge.rulings.budget import Budget, OutOfBudget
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
    #: What stopped the search from proving more than `least`, if anything did.
    doubt: Doubt | None
    #: No plan has fewer charges than this.
    least: int

    @property
    def proven(self) -> bool:
        """No plan is shorter; or, without `moves`, there is none at all."""
        return self.doubt is None or (self.moves is not None and len(self.moves) - 1 <= self.least)


def fewest_charges(table: Table, runner: Model, goal: Point) -> Finding:
    """Find any plan. Then go through all that might work with fewer charges, shortest first."""
    finder = Finder(table, runner, goal, TO_FIND)
    found = finder.any_plan()
    if found and len(found) == 1:
        return Finding(found, None, 0)
    budget, least = Budget(TO_PROVE), 0
    doubt: Doubt | None = None
    try:
        relaxation = Relaxation(table, runner, goal, budget, any_facing=True)
        for count, plans in _by_length(relaxation, len(found) - 2 if found else None):
            first = next(plans, None)
            if first is not None:
                if found and (moves := finder.plan_of(count)):
                    return Finding(moves, doubt, least)
                # Ruling a plan out is of no use once some doubt must stay.
                left = (p for p in chain([first], plans) if doubt or not relaxation.rules_out(p))
                for plan in islice(left, _MOST_TURNED):
                    if moves := Rehearsal(runner, goal, budget, turning=True).moves(table, plan):
                        return Finding(moves, doubt, least)
                    doubt = "tight"
            least = least if doubt else count + 1
    except OutOfBudget:
        doubt = doubt or "budget"
        while found and len(found) - 1 > least and (moves := finder.plan_of(len(found) - 2)):
            found = moves
    return Finding(found, doubt, least)


def _by_length(relaxation: Relaxation, most: int | None) -> Iterator[tuple[int, Iterator[Plan]]]:
    """The plans of no charges, of one, and so on, while there could be any."""
    plans = Plans(relaxation)
    for count in range((len(relaxation.targets) if most is None else most) + 1):
        if not plans.could_be_longer or (count == 1 and most is None and plans.are_hopeless()):
            return
        yield count, plans.of_length(count)


class Finder:
    """Looks for plans in which every base keeps its facing. Finding none proves nothing."""

    def __init__(self, table: Table, runner: Model, goal: Point, searches: int) -> None:
        self._table, self._runner, self._goal = table, runner, goal
        self._budget = Budget(searches)

    @cached_property
    def _plans(self) -> Plans:
        relaxation = Relaxation(
            self._table, self._runner, self._goal, self._budget, any_facing=False
        )
        return Plans(relaxation)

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
