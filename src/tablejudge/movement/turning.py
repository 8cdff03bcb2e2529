"""Ways for a rectangular base that may turn: a search over chosen facings and turning places.

Between turns each stretch is exact, and each turn is judged as `move` judges it. But the facings
and places are a selection, so the result is the best found, unless it meets a lower bound.
"""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.paths.kernel.search import CAPPED, Aim
from tablejudge.geometry.paths.runs import Run
from tablejudge.geometry.paths.space import Start
from tablejudge.geometry.shapes import Point
from tablejudge.movement.budget import Budget
from tablejudge.movement.fixed_facing import Track
from tablejudge.movement.ground import Traveller
from tablejudge.movement.meetings import Meetings
from tablejudge.movement.path import Pose, Step
from tablejudge.movement.turning_places import Choices, swing_of

#: Millimetres. A turn has to save this much to be worth making.
WORTH_TURNING = 0.01
#: The budget of one search with turns: the obstacles of each search at one facing, added up.
TURNING_BUDGET = 8_000
_MOST_TURNING_PLACES_USED = 4

#: A turning place, and a facing's number.
_State = tuple[Point, int]


class _Arrival(NamedTuple):
    """How a state is reached: along a `track`, or by a `turn` from the state `before`."""

    cost: float
    track: Track | None = None
    before: _State | None = None
    turn: float = 0.0


class Turns:
    """The cheapest ways found to stand at each of some places, at each of some facings."""

    def __init__(self, traveller: Traveller, choices: Choices, budget: Budget) -> None:
        self._budget = budget
        mover, (places, offsets, period) = traveller.mover, choices
        self.travellers = [
            traveller._replace(footprint=mover.base.placed((0.0, 0.0), mover.facing + offset))
            for offset in offsets
        ]
        #: Whether a longer cap could find more.
        self.capped = False
        self._places = places
        self._offsets = offsets
        self._steps = [after - before for before, after in pairwise([*offsets, period])]
        self._arrivals: dict[_State, _Arrival] = {(mover.at, 0): _Arrival(0.0)}
        self._can_turn = cache(self._judge_turn)
        self._swing = swing_of(traveller)
        self._period = period
        self._turn_from((mover.at, 0))

    def by_least_turn(self) -> list[tuple[int, Traveller]]:
        """Each facing's number, and the mover at that facing."""
        turns = [min(offset, self._period - offset) for offset in self._offsets]
        return sorted(enumerate(self.travellers), key=lambda pair: turns[pair[0]])

    def starts(self, facing: int) -> list[Start]:
        """The places at which the mover can have just turned to a facing."""
        return [
            Start(place, arrival.cost)
            for (place, number), arrival in self._arrivals.items()
            if number == facing and arrival.track is None
        ]

    def spread(self, aim: Aim) -> None:
        """Move to the turning places, turn there, and so on, within the aim's cap."""
        fresh = set(range(len(self.travellers)))
        for _ in range(_MOST_TURNING_PLACES_USED):
            reached = [state for facing in sorted(fresh) for state in self._move(facing, aim)]
            reached.sort(key=lambda state: self._arrivals[state].cost)
            fresh = {facing for state in reached for facing in self._turn_from(state)}

    def _move(self, facing: int, aim: Aim) -> Iterable[_State]:
        if not (starts := self.starts(facing)):
            return
        ground = self.travellers[facing].ground(aim.cap)
        self._budget.spend(len(ground.obstacles))
        paths = ground.space.search(starts, aim)
        self.capped |= paths.ending == CAPPED
        for place in self._places:
            to_go = max(math.dist(place, (aim.x, aim.y)) - aim.within, 0.0)
            cap = min(self._cost((place, facing)) - WORTH_TURNING, aim.cap - to_go)
            if found := paths.to(place, cap):
                fan, cost = found
                track = Track(ground, paths, Run(cost, fan, (place,)))
                self._arrivals[place, facing] = _Arrival(cost, track)
                yield place, facing

    def _turn_from(self, state: _State) -> list[int]:
        """Turn both ways in steps, as far as is legal and of use. Gives the facings won."""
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
        table, mover, _, ignoring = self._swing
        if self._swing.ground(math.dist(mover.at, place)).space.obstacle_on(place, place) is None:
            return True
        facing, turn = mover.facing + self._offsets[step], self._steps[step]
        met = Meetings(
            table, mover, (Step(Pose(place, facing), Pose(place, facing + turn), 0.0, turn=turn),)
        )
        return not met.off_table and ignoring.issuperset([*met.collisions, *met.entries])

    def stages(self, facing: int, last: Track) -> list[Track | float]:
        """The tracks and turns, in order, of a way whose `last` track is made at a facing."""
        stages: list[Track | float] = [last]
        state = last.start.at, facing
        while (arrival := self._arrivals[state]).track or arrival.before:
            stages.append(arrival.track or arrival.turn)
            if arrival.track:
                state = arrival.track.start.at, state[1]
            elif arrival.before:
                state = arrival.before
        return stages[::-1]
