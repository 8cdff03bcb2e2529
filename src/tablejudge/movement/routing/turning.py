"""Ways for a rectangular base that may turn: a search over chosen facings and turning places.

Between turns each stretch is exact, and each turn is judged as `move` judges it. But the facings
and places are a selection, so the result is the best found, unless it meets a lower bound.
"""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.paths.graph import Start
from tablejudge.geometry.paths.kernel.search import CAPPED, Aim
from tablejudge.geometry.paths.runs import Run
from tablejudge.movement.judging.impacts import Impacts
from tablejudge.movement.judging.path import Pose, Step
from tablejudge.movement.routing.cspace import Body
from tablejudge.movement.routing.slides import WORTH_TURNING, Slide
from tablejudge.movement.routing.turning_places import Choices, to_go
from tablejudge.rulings.budget import Budget

#: The budget of one search with turns: the obstacles of each search at one facing, added up.
TURNING_BUDGET = 8_000
_MOST_TURNING_PLACES_USED = 4

#: A turning place, and a facing's number.
_State = tuple[Point, int]


class _Arrival(NamedTuple):
    """How a state is reached: along a `slide`, or by a `turn` from the state `before`."""

    cost: float
    slide: Slide | None = None
    before: _State | None = None
    turn: float = 0.0


class Turns:
    """The cheapest routes found to stand at each of some places, at each of some facings."""

    def __init__(self, body: Body, choices: Choices, budget: Budget) -> None:
        self._budget = budget
        mover, (places, offsets), period = body.mover, choices, body.mover.base.period
        self.bodies = [body.turned_to(mover.facing + offset) for offset in offsets]
        #: Whether a longer cap could find more.
        self.capped = False
        self._places = places
        self._offsets = offsets
        self._steps = [after - before for before, after in pairwise([*offsets, period])]
        self._arrivals: dict[_State, _Arrival] = {(mover.at, 0): _Arrival(0.0)}
        self._can_turn = cache(self._judge_turn)
        self._swing = body.circumscribed
        self._period = period
        self._turn_from((mover.at, 0))

    def by_least_turn(self) -> list[tuple[int, Body]]:
        """Each facing's number, and the mover at that facing."""
        turns = [min(offset, self._period - offset) for offset in self._offsets]
        return sorted(enumerate(self.bodies), key=lambda pair: turns[pair[0]])

    def starts(self, facing: int) -> list[Start]:
        """The places at which the mover can have just turned to a facing."""
        return [
            Start(place, arrival.cost)
            for (place, number), arrival in self._arrivals.items()
            if number == facing and arrival.slide is None
        ]

    def spread(self, aim: Aim) -> None:
        """Move to the turning places, turn there, and so on, within the aim's cap."""
        fresh = set(range(len(self.bodies)))
        for _ in range(_MOST_TURNING_PLACES_USED):
            reached = [state for facing in sorted(fresh) for state in self._move(facing, aim)]
            reached.sort(key=lambda state: self._arrivals[state].cost)
            fresh = {facing for state in reached for facing in self._turn_from(state)}

    def _move(self, facing: int, aim: Aim) -> Iterable[_State]:
        if not (starts := self.starts(facing)):
            return
        cspace = self.bodies[facing].cspace(aim.cap)
        self._budget.spend(len(cspace.obstacles))
        paths = cspace.graph.search(starts, aim)
        self.capped |= paths.ending == CAPPED
        for place in self._places:
            cap = min(self._cost((place, facing)) - WORTH_TURNING, aim.cap - to_go(aim, place))
            if found := paths.to(place, cap):
                fan, cost = found
                slide = Slide(cspace, paths, Run(cost, fan, (place,)))
                self._arrivals[place, facing] = _Arrival(cost, slide)
                yield place, facing

    def _turn_from(self, state: _State) -> list[int]:
        """Turn both routes in steps, as far as is legal and of use. Gives the facings won."""
        place, cost, count = state[0], self._cost(state), len(self._steps)
        won, edge = [], [(state[1], 1), (state[1], -1)]
        while edge:
            facing, sense = edge.pop(0)
            onward = (facing + sense) % count
            step = facing if sense > 0 else onward
            if cost < self._cost((place, onward)) - WORTH_TURNING and self._can_turn(place, step):
                turn = sense * self._steps[step]
                self._arrivals[place, onward] = _Arrival(cost, None, (place, facing), turn)
                won.append(onward)
                edge.append((onward, sense))
        return won

    def _cost(self, state: _State) -> float:
        return self._arrivals[state].cost if state in self._arrivals else math.inf

    def _judge_turn(self, place: Point, step: int) -> bool:
        table, mover, _, ignoring, opening = self._swing
        if self._swing.cspace(math.dist(mover.at, place)).graph.is_free(place):
            return True
        facing, turn = mover.facing + self._offsets[step], self._steps[step]
        met = Impacts(
            table, mover, (Step(Pose(place, facing), Pose(place, facing + turn), 0.0, turn=turn),)
        )
        entered = met.entries.keys() - opening.zones
        return not met.off_table and ignoring.issuperset([*met.collisions, *entered])

    def stages(self, facing: int, last: Slide) -> list[Slide | float]:
        """The slides and turns, in order, of a route whose `last` slide is made at a facing."""
        stages: list[Slide | float] = [last]
        state = last.start.at, facing
        while (arrival := self._arrivals[state]).slide or arrival.before:
            stages.append(arrival.slide or arrival.turn)
            if arrival.slide:
                state = arrival.slide.start.at, state[1]
            elif arrival.before:
                state = arrival.before
        return stages[::-1]
