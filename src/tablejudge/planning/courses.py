"""The course with the best shot: a grid of turns, a scatter between them, and then hill climbing.

The last turn moves the ship nowhere, so as a rule it lays an arc on the target. A ship may have no
room for that, so the grid is also tried with its last turn as plain as the others.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from tablejudge.geometry.core.lines import line_through
from tablejudge.geometry.core.shapes import bearing, heading, turn_between
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.sight.boxes import Box, box_of, is_clear_of, to_frame
from tablejudge.geometry.sight.boxes import reach as extent
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.arcs import (
    Reach,
    arc_of,
    positions_of,
    ranges_at,
    reach_from,
    weapons_reaching,
)
from tablejudge.rules.paths import Pose
from tablejudge.rules.sailing import (
    Course,
    judge_course,
    most_turn,
    poses_on,
    speeds_allowed,
    steps_at,
)
from tablejudge.rules.shots import judge_shot
from tablejudge.rules.sight import BLOCKED, FULL, VISIBILITIES, Visibility
from tablejudge.rules.solids import Solid, solid_for, solids_near


class Worth(NamedTuple):
    """Of two shots in range, the better has the greater worth."""

    level: int
    weapons: int
    seen: float


NO_SHOT = Worth(BLOCKED, 0, 0.0)


class Aim(NamedTuple):
    reach: Reach
    visibility: Visibility
    seen: float
    in_arc: float

    @property
    def worth(self) -> Worth:
        seen = round(self.seen / SHARE_TOLERANCE) * SHARE_TOLERANCE  # Rounding decides nothing.
        return Worth(VISIBILITIES.index(self.visibility), len(self.reach.weapons), seen)


class Gunsight:
    """One position's arc in the ship's own frame, for a quick look from many places."""

    def __init__(self, table: Table, ship: Model, position: str, target: Model) -> None:
        arc = arc_of(table, replace(ship, at=(0.0, 0.0), facing=90.0), position)
        #: The middle of the arc, clockwise from the bow.
        self.abeam = arc.direction - 90.0
        self.position, self.ranges = position, ranges_at(table, ship, position)
        self._wedge, self._origin, self._target = (
            arc.wedge,
            box_of(arc.origin),
            box_of(target.shape),
        )

    def at_best(self, pose: Pose) -> Reach | None:
        """No worse than `reach_from` there."""
        (ux, uy), aim, origin = heading(pose.facing), self._target, self._origin
        x, y = to_frame(Box(*pose.at, ux, uy, 0.0, 0.0, 0.0), aim.x, aim.y)
        aim = Box(x, y, aim.ux * ux + aim.uy * uy, aim.uy * ux - aim.ux * uy, *aim[4:])
        if is_clear_of(self._wedge, aim):
            return None
        _, _, dx, dy, apart = line_through(origin.x, origin.y, x, y)
        least = apart - extent(origin, dx, dy) - extent(aim, dx, dy)
        weapons = weapons_reaching(self.ranges, least)
        return Reach(self.position, least, weapons) if weapons or self.ranges is None else None


def shot_with(table: Table, ship: Model, reach: Reach, target: Model) -> Aim | None:
    """None if it is blocked. The ship need not stand where the table has it."""
    verdict = judge_shot(table, ship, target, reach.position)
    if verdict.visibility == "blocked":
        return None
    return Aim(reach, verdict.visibility, verdict.shares.counted, verdict.shares.in_arc)


def best_shot(table: Table, ship: Model, target: Model) -> Aim | None:
    reaches = (reach_from(table, ship, target, each) for each in positions_of(table, ship))
    shots = (shot_with(table, ship, reach, target) for reach in reaches if reach)
    return max(filter(None, shots), key=lambda shot: shot.worth, default=None)


#: Shares of the ship's turn. Straight on comes first, so that it wins a tie.
_GRID = (0.0, 0.5, -0.5, 1.0, -1.0)
#: The grid covers this many turns before the last. Earlier ones are left to the scatter.
_GRID_TURNS = 2
#: What a try costs: laying an arc, a glance at each step's end, a range, a sweep and a ruling.
_LAYING, _GLANCE, _RANGING, _SWEEP, _SIGHT = 1, 3, 3, 16, 16
_SCATTER_WORK, _CLIMB_WORK = 5000, 600
_CLIMBERS = 2
#: Degrees. Turns are whole multiples of a tenth, so that they can be read out.
_DECIMALS, _FINEST = 1, 0.2


class _Plan(NamedTuple):
    speed: str
    position: str
    turns: tuple[float, ...]
    #: Whether the last of `turns` is instead how far the arc's middle is laid off the target.
    laid: bool = True


class _Found(NamedTuple):
    plan: _Plan
    shot: Aim


#: What a climb makes greater. Worth itself is flat between its thresholds.
_Merit = Callable[[Aim], tuple[float, ...]]


def _fuller(shot: Aim) -> tuple[float, ...]:
    level = shot.worth.level
    return level, -shot.reach.range if level == FULL else min(shot.seen, shot.in_arc)


def _heavier(shot: Aim) -> tuple[float, ...]:
    return shot.worth.weapons, *_fuller(shot)


def _nearer(shot: Aim) -> tuple[float, ...]:
    return shot.worth.level, -shot.reach.range


def _better(shot: Aim) -> tuple[float, ...]:
    return shot.worth


def best_course(table: Table, ship: Model, target: Model) -> Course:
    """With no shot, the legal course found that ends nearest; with none legal, an illegal one."""
    search = _Search(table, ship, target)
    # What stops a ship from staying where it is stops every course.
    is_stuck = any(f.code in ("already-moved", "pinned") for f in search.usual.move.faults)
    return search.usual if is_stuck else search.best_shot() or search.nearest()


class _Search:
    def __init__(self, table: Table, ship: Model, target: Model) -> None:
        self.table, self.ship, self.target = table, ship, target
        self.most = most_turn(table, ship)
        speeds = sorted(speeds_allowed(table, ship), key=lambda speed: speed != ship.speed)
        self.steps = {speed: steps_at(table, ship, speed) for speed in speeds}
        self.usual = judge_course(table, ship, speeds[0], ())
        self.guns = {at: Gunsight(table, ship, at, target) for at in positions_of(table, ship)}
        self.ideal = self._ideal()
        self.random, self.work = Random(0), 0
        self.worth = NO_SHOT
        self.best: Course | None = None
        self.found: list[_Found] = []
        #: The turns of each legal course met.
        self.legal: list[tuple[float, ...]] = []
        self.solids: dict[str, Solid] = {}

    def best_shot(self) -> Course | None:
        if self.ideal == NO_SHOT:
            return None
        for share, laid in ((0.0, True), *((share, False) for share in _GRID)):
            for (speed, turns), position in product(self._grid(), self.guns):
                if self.worth < self.ideal:
                    self._try(_Plan(speed, position, (*turns, self.most * share), laid))
        until = self.work + _SCATTER_WORK
        while self.work < until and self.worth < self.ideal:
            self._try(self._scattered())
        for merit in (_fuller, _nearer, _heavier, _better):
            for start in self._leaders(merit):
                self._climb(start, merit)
        return self.best

    def nearest(self) -> Course:
        tries = [
            (poses_on(self.ship, self.steps[speed], (*turns, 0.0))[-1], speed, turns)
            for speed, turns in self._grid()
        ]
        for end, speed, turns in sorted(tries, key=lambda t: math.dist(t[0].at, self.target.at)):
            # Bow on if it can, since its next step is straight ahead.
            for last in (self._last_turn(end, 0.0), 0.0):
                course = judge_course(self.table, self.ship, speed, (*turns, last))
                if course.legal:
                    return course
        return self.usual

    def _ideal(self) -> Worth:
        """No course does better, even on an empty table."""
        ship, target = self.ship, self.target
        run = max(self.steps.values()) * (ship.move or 0.0)
        least = math.dist(ship.at, target.at) - run - ship.base.swing - target.base.swing
        ranges = [gun.ranges for gun in self.guns.values()]
        most = max((len(weapons_reaching(each, least)) for each in ranges), default=0)
        return Worth(FULL, most, 1.0) if most or None in ranges else NO_SHOT

    def _grid(self) -> Iterator[tuple[str, tuple[float, ...]]]:
        """Each speed, with all its turns but the last."""
        for speed, steps in self.steps.items():
            free = min(max(steps - 1, 0), _GRID_TURNS)
            for shares in product(_GRID, repeat=free):
                turns = (*[0.0] * (steps - 1 - free), *(self.most * share for share in shares))
                yield speed, tuple(map(self._held, turns))

    def _scattered(self) -> _Plan:
        random, counts = self.random, [max(steps, 1) for steps in self.steps.values()]
        (speed,) = random.choices(list(self.steps), [count**3 for count in counts])
        # Past the limit now and then, since the best course is often hard over.
        turns = [self.most * random.uniform(-1.3, 1.3) for _ in range(self.steps[speed] - 1)]
        if self.legal and random.random() < 0.5:
            # A way through a narrow channel is worth following further, often nearly straight.
            known = random.choice(self.legal)[: random.randint(1, max(len(turns), 1))]
            gently = random.choice((0.25, 1.0))
            turns = [*known, *(gently * turn for turn in turns[len(known) :])][: len(turns)]
        off = random.gauss(0.0, self.most * random.choice((0.2, 0.6)))
        return _Plan(speed, random.choice(list(self.guns)), (*map(self._held, turns), off))

    def _leaders(self, merit: _Merit) -> list[_Found]:
        """The best few, each at another speed or from another position."""
        leaders: dict[tuple[str, str], _Found] = {}
        for found in sorted(self.found, key=lambda found: merit(found.shot), reverse=True):
            leaders.setdefault((found.plan.speed, found.plan.position), found)
        return list(leaders.values())[:_CLIMBERS]

    def _climb(self, best: _Found, merit: _Merit) -> None:
        """Random steps that shrink, which follow a slanting ridge where a compass search stalls."""
        start, widest = self.work, max(self.most / 3, _FINEST)
        while (spent := (self.work - start) / _CLIMB_WORK) < 1 and self.worth < self.ideal:
            size = widest * (_FINEST / widest) ** (spent**2)
            # A ship that lies against something can only go dead straight.
            *turns, off = (
                turn + self.random.gauss(0.0, size) if turn or self.random.random() < 0.5 else 0.0
                for turn in best.plan.turns
            )
            plan = best.plan._replace(turns=(*map(self._held, turns), off))
            found = self._try(plan, best.shot, merit)
            if found and merit(found.shot) > merit(best.shot):
                best = found

    def _try(self, plan: _Plan, rival: Aim | None = None, merit: _Merit = _better) -> _Found | None:
        """The cheap tests come first. Without a `rival`, it must be able to beat the best."""
        table, (speed, position, (*turns, off), laid) = self.table, plan
        self.work += _LAYING
        *ends, last = poses_on(self.ship, self.steps[speed], (*turns, 0.0))
        abeam = self.guns[position].abeam
        turns.append(self._last_turn(last, off - abeam) if laid else self._held(off))
        ends.append(last := Pose(last.at, last.facing + turns[-1]))
        bar = merit(rival) if rival else self.worth

        def may_do(reach: Reach) -> bool:
            return merit(Aim(reach, "full", 1.0, 1.0)) > bar

        if not ((hope := self.guns[position].at_best(last)) and may_do(hope)):
            return None
        self.work += _GLANCE
        if any(map(self._is_aground, ends)):
            return None
        self.work += _RANGING
        there = replace(self.ship, at=last.at, facing=last.facing % 360.0)
        if not ((reach := reach_from(table, there, self.target, position)) and may_do(reach)):
            return None
        self.work += _SIGHT
        if (shot := shot_with(table, there, reach, self.target)) is None:
            return None
        # Few shots are better than those known, and only they need their course swept.
        if merit(shot) > bar or shot.worth > self.worth:
            self.work += _SWEEP
            if not (course := judge_course(table, self.ship, speed, turns)).legal:
                return None
            self.legal.append(course.turns)
            if shot.worth > self.worth:
                self.best, self.worth = course, shot.worth
        self.found.append(_Found(plan, shot))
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
        """The one that leaves the bow as near as it can to `off` degrees right of the target."""
        return self._held(turn_between(end.facing, bearing(end.at, self.target.at) + off))

    def _held(self, turn: float) -> float:
        return min(max(round(turn, _DECIMALS), -self.most), self.most) + 0.0
