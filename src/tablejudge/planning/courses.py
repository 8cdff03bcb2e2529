"""The course with the best shot: a grid of turns, random search between them, and hill climbing.

The last turn moves the ship nowhere, so as a rule it lays an arc on the target. A ship may have no
room for that, so the grid is also tried with its last turn as plain as the others.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, product
from random import Random
from typing import NamedTuple

from tablejudge.budget import Budget
from tablejudge.geometry.core.lines import line_through
from tablejudge.geometry.core.shapes import bearing, heading, turn_between
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import Box, box_of, is_clear_of, to_frame
from tablejudge.geometry.sight.boxes import support as extent
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    Reach,
    arc_of,
    ranges_at,
    reach_at,
    reach_from,
)
from tablejudge.rules.paths import Pose
from tablejudge.rules.sailing import (
    Course,
    Worth,
    is_broadside,
    judge_course,
    most_turn,
    poses_on,
    positions_asked,
    speeds_allowed,
    steps_at,
    turns_allowed,
    worth_of,
)
from tablejudge.rules.shots import Shot, judge_shot
from tablejudge.rules.sight import FULL, may_be_shot
from tablejudge.rules.solids import Solid, solid_for, solids_near

#: The grid has these shares of the ship's turn. Straight on comes first, so that it wins a tie.
_GRID = (0.0, 0.5, -0.5, 1.0, -1.0)
#: The grid covers this many turns before the last. Earlier ones are left to the random search.
_GRID_TURNS = 2
#: A try pays for laying an arc, a glance at each step's end, a range, a sweep and a ruling.
_LAYING, _GLANCE, _RANGING, _SWEEP, _SIGHT = 1, 3, 3, 16, 16
_RANDOM_BUDGET, _CLIMB_BUDGET = 5000, 600
_CLIMBS = 2
#: Turns are whole tenths of a degree, so that they can be read out.
_DECIMALS, _FINEST = 1, 0.2


class _Rank(NamedTuple):
    """Of two equal shots, the better is a broadside, and then leaves a legal course next turn."""

    worth: Worth
    broadside: bool
    way_out: bool = True


_NO_SHOT = _Rank(worth_of("blocked", (), 0.0), False)


def best_course(table: Table, ship: Model, target: Model, position: str | None) -> Course:
    """Find the course with the best shot, or the legal one that ends nearest, or the slowest."""
    search = _CourseSearch(table, ship, target, position)
    # What stops a ship from staying where it is stops every course.
    is_stuck = any(f.code in ("already-moved", "pinned") for f in search.usual.move.faults)
    return search.usual if is_stuck else search.with_best_shot() or search.nearest()


class _Candidate(NamedTuple):
    speed: str
    position: str
    turns: tuple[float, ...]
    #: If true, the last of `turns` is instead how far the arc's middle is laid off the target.
    laid: bool = True


class _Score(NamedTuple):
    """A shot's worth, which is flat between its thresholds, and two slopes to climb by."""

    worth: Worth
    range: float
    #: This is the lesser of the target's share that is seen and its share in the arc.
    exposed: float


def _score(reach: Reach, shot: Shot | None = None) -> _Score:
    """Score a shot, or without one the best that there could be."""
    if shot is None:
        return _Score(worth_of("full", reach.weapons, 1.0), reach.range, 1.0)
    seen, in_arc = shot.shares.counted, shot.shares.in_arc
    return _Score(worth_of(shot.visibility, reach.weapons, seen), reach.range, min(seen, in_arc))


class _Found(NamedTuple):
    candidate: _Candidate
    score: _Score


#: Each climb makes one of the four objectives below greater.
_Objective = Callable[[_Score], tuple[float, ...]]


def _fuller(score: _Score) -> tuple[float, ...]:
    level, _, _ = score.worth
    return level, -score.range if level == FULL else score.exposed


def _heavier(score: _Score) -> tuple[float, ...]:
    _, weapons, _ = score.worth
    return weapons, *_fuller(score)


def _nearer(score: _Score) -> tuple[float, ...]:
    level, _, _ = score.worth
    return level, -score.range


def _better(score: _Score) -> tuple[float, ...]:
    return score.worth


class _CourseSearch:
    def __init__(self, table: Table, ship: Model, target: Model, position: str | None) -> None:
        self.table, self.ship, self.target = table, ship, target
        self.most = most_turn(table, ship)
        speeds = sorted(speeds_allowed(table, ship), key=lambda speed: speed != ship.speed)
        self.steps = {speed: steps_at(table, ship, speed) for speed in speeds}
        self.usual = judge_course(table, ship, speeds[0], ())
        asked = positions_asked(table, ship, position)
        run = max(self.steps.values()) * (ship.move or 0.0)
        self.arcs = {at: _ArcBound(table, ship, at, target, run) for at in asked}
        self.ideal = max((arc.ideal for arc in self.arcs.values()), default=_NO_SHOT)
        self.random, self.budget = Random(0), Budget(math.inf)
        self.rank = _NO_SHOT
        self.best: Course | None = None
        self.found: list[_Found] = []
        #: These are the turns of each legal course that was met.
        self.legal: list[tuple[float, ...]] = []
        self.solids: dict[str, Solid] = {}
        #: A speed with more turns has more courses, and is drawn more often.
        self.odds = list(accumulate(turns_allowed(steps) ** 3 for steps in self.steps.values()))

    def with_best_shot(self) -> Course | None:
        if self.ideal == _NO_SHOT:
            return None
        grid = list(self._grid())
        for share, laid in ((0.0, True), *((share, False) for share in _GRID)):
            for (speed, turns), position in product(grid, self.arcs):
                if self.rank < self.arcs[position].ideal:
                    self._try(_Candidate(speed, position, (*turns, self.most * share), laid))
        self.budget = Budget(_RANDOM_BUDGET)
        while not self.budget.is_spent and self.rank.worth < self.ideal.worth:
            self._try(self._at_random())
        for objective in (_fuller, _nearer, _heavier, _better):
            for start in self._leaders(objective):
                self._climb(start, objective)
        return self.best

    def nearest(self) -> Course:
        tries = [
            (poses_on(self.ship, self.steps[speed], (*turns, 0.0))[-1], speed, turns)
            for speed, turns in self._grid()
        ]
        parked = None
        for end, speed, turns in sorted(tries, key=lambda t: math.dist(t[0].at, self.target.at)):
            # Bow on if it can, since its next step is straight ahead.
            for last in dict.fromkeys((self._last_turn(end, 0.0), 0.0, self.most, -self.most)):
                course = judge_course(self.table, self.ship, speed, (*turns, last))
                if course.legal and course.has_way_out:
                    return course
                if course.legal:
                    parked = parked or course
                elif course.faults[0].after < course.move.length - TOLERANCE:
                    break  # No last turn mends a fault on the way.
        # A ship that has to collide does so slowly, since only at anchor can it turn away.
        slowest = min(self.steps, key=lambda speed: self.table.pack.speeds[speed].steps)
        return parked or judge_course(self.table, self.ship, slowest, ())

    def _grid(self) -> Iterator[tuple[str, tuple[float, ...]]]:
        """Give each speed, with all its turns but the last."""
        for speed, steps in self.steps.items():
            free = min(max(steps - 1, 0), _GRID_TURNS)
            for shares in product(_GRID, repeat=free):
                turns = (*[0.0] * (steps - 1 - free), *(self.most * share for share in shares))
                yield speed, tuple(map(self._clamped, turns))

    def _at_random(self) -> _Candidate:
        random = self.random
        (speed,) = random.choices(list(self.steps), cum_weights=self.odds)
        # Past the limit now and then, since the best course is often hard over.
        turns = [self.most * random.uniform(-1.3, 1.3) for _ in range(self.steps[speed] - 1)]
        if self.legal and random.random() < 0.5:
            # A way through a narrow channel is worth following further, often nearly straight.
            known = random.choice(self.legal)[: random.randint(1, max(len(turns), 1))]
            gently = random.choice((0.25, 1.0))
            turns = [*known, *(gently * turn for turn in turns[len(known) :])][: len(turns)]
        off = random.gauss(0.0, self.most * random.choice((0.2, 0.6)))
        return _Candidate(speed, random.choice(list(self.arcs)), (*map(self._clamped, turns), off))

    def _leaders(self, objective: _Objective) -> list[_Found]:
        """Pick the best few, each at another speed or from another position."""
        leaders: dict[tuple[str, str], _Found] = {}
        for found in sorted(self.found, key=lambda found: objective(found.score), reverse=True):
            leaders.setdefault((found.candidate.speed, found.candidate.position), found)
        return list(leaders.values())[:_CLIMBS]

    def _climb(self, best: _Found, objective: _Objective) -> None:
        """Take random steps that shrink, since a compass search stalls on a slanting ridge."""
        self.budget, widest = Budget(_CLIMB_BUDGET), max(self.most / 3, _FINEST)
        while not self.budget.is_spent and self.rank.worth < self.ideal.worth:
            spent = (_CLIMB_BUDGET - self.budget.left) / _CLIMB_BUDGET
            size = widest * (_FINEST / widest) ** (spent**2)
            # A ship that lies against something can only go dead straight.
            *turns, off = (
                turn + self.random.gauss(0.0, size) if turn or self.random.random() < 0.5 else 0.0
                for turn in best.candidate.turns
            )
            candidate = best.candidate._replace(turns=(*map(self._clamped, turns), off))
            found = self._try(candidate, best.score, objective)
            if found and objective(found.score) > objective(best.score):
                best = found

    def _try(
        self, candidate: _Candidate, rival: _Score | None = None, objective: _Objective = _better
    ) -> _Found | None:
        """Score a candidate that may beat its `rival`, or else the best. Cheap tests come first."""
        table, (speed, position, (*turns, off), laid) = self.table, candidate
        self.budget.count(_LAYING)
        *ends, last = poses_on(self.ship, self.steps[speed], (*turns, 0.0))
        abeam = self.arcs[position].abeam
        turns.append(self._last_turn(last, off - abeam) if laid else self._clamped(off))
        ends.append(last := Pose(last.at, last.facing + turns[-1]))
        broadside = self.arcs[position].is_broadside

        def beats(score: _Score) -> bool:
            if rival:
                return objective(score) > objective(rival)
            return _Rank(score.worth, broadside) > self.rank

        def may_do(reach: Reach) -> bool:
            return beats(_score(reach))

        if not ((hope := self.arcs[position].at_best(last)) and may_do(hope)):
            return None
        self.budget.count(_GLANCE)
        if any(map(self._is_aground, ends)):
            return None
        self.budget.count(_RANGING)
        there = replace(self.ship, at=last.at, facing=last.facing % 360.0)
        if not ((reach := reach_from(table, there, self.target, position)) and may_do(reach)):
            return None
        self.budget.count(_SIGHT)
        shot = judge_shot(table, there, self.target, position)
        if not may_be_shot(shot.visibility):
            return None
        score = _score(reach, shot)
        # Few shots are better than those known, and only they need their course swept.
        rank = _Rank(score.worth, broadside)
        can_only_tie = not rival and _score(reach).worth == self.rank.worth
        if beats(score) or rank > self.rank:
            self.budget.count(_SWEEP)
            if not (course := judge_course(table, self.ship, speed, turns)).legal:
                return None
            self.legal.append(course.turns)
            if rank > self.rank:
                rank = rank._replace(way_out=course.has_way_out)
            if rank > self.rank:
                self.best, self.rank = course, rank
        if can_only_tie:  # It is no place to climb from.
            return None
        self.found.append(_Found(candidate, score))
        return self.found[-1]

    def _is_aground(self, pose: Pose) -> bool:
        """Most illegal courses show it where a step ends, which is far cheaper than a sweep."""
        base = self.ship.base.placed(*pose)
        for piece in solids_near(self.table, self.ship, base.bounds):
            if piece.id not in self.solids:
                self.solids[piece.id] = solid_for(self.table, self.ship, piece)
            solid = self.solids[piece.id]
            if not solid.passable and solid.blocks(base, pose.at):
                return True
        return False

    def _last_turn(self, end: Pose, off: float) -> float:
        """Find the turn that leaves the bow nearest to `off` degrees right of the target."""
        return self._clamped(turn_between(end.facing, bearing(end.at, self.target.at) + off))

    def _clamped(self, turn: float) -> float:
        turn, most = round(turn, _DECIMALS), self.most
        return (most if turn > most else -most if turn < -most else turn) + 0.0


class _ArcBound:
    """One position's arc in the ship's own frame, for a quick look from many places."""

    def __init__(self, table: Table, ship: Model, position: str, target: Model, run: float) -> None:
        arc = arc_of(table, replace(ship, at=(0.0, 0.0), facing=90.0), position)
        #: The middle of the arc lies so far clockwise from the bow.
        self.abeam = arc.direction - 90.0
        self.position, self.ranges = position, ranges_at(table, ship, position)
        self._wedge, self._origin = arc.wedge, box_of(arc.origin)
        self._target = box_of(target.shape)
        self.is_broadside = is_broadside(table, position)
        least = math.dist(ship.at, target.at) - run - ship.base.swing - target.base.swing
        reach = reach_at(position, self.ranges, least)
        #: No course that is at most `run` long does better, even on an empty table.
        self.ideal = _Rank(_score(reach).worth, self.is_broadside) if reach else _NO_SHOT

    def at_best(self, pose: Pose) -> Reach | None:
        """Give a bound that is no worse than `reach_from` with the ship at `pose`."""
        (ux, uy), aim, origin = heading(pose.facing), self._target, self._origin
        x, y = to_frame(Box(*pose.at, ux, uy, 0.0, 0.0, 0.0), aim.x, aim.y)
        aim = Box(x, y, aim.ux * ux + aim.uy * uy, aim.uy * ux - aim.ux * uy, *aim[4:])
        if is_clear_of(self._wedge, aim):
            return None
        _, _, dx, dy, apart = line_through(origin.x, origin.y, x, y)
        least = apart - extent(origin, dx, dy) - extent(aim, dx, dy)
        return reach_at(self.position, self.ranges, least)
