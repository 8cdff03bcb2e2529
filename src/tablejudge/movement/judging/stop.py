"""Where an illegal move can stop: the longest first part of its path that is a legal move.

A short part may be illegal where a longer one is legal. But legality changes only where the base
crosses one of a few rims, so those places are judged, from the last to the first.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.impact import span_through, turns_to_meet
from tablejudge.geometry.core.lines import line_through
from tablejudge.geometry.core.shapes import ORIGIN, Shape, bounds_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.impacts import Impact, Impacts
from tablejudge.movement.judging.judge import Judgement, judge_move
from tablejudge.movement.judging.path import Pose, Step, path_of
from tablejudge.movement.rules.charges import LEEWAY, goes_for_nearest, spends_all
from tablejudge.movement.rules.orders import can_move, cap_of
from tablejudge.movement.rules.pinning import enemies_touching
from tablejudge.movement.rules.zones import gives_free_shots, zones_binding
from tablejudge.table.table import Table

#: Millimetres. A stop keeps this far back from a rim that it may not touch.
_SHY = 0.002
#: The work of one search, in steps judged. Finding where a step crosses one rim counts as several.
_MOST_STEPS_JUDGED, _STEPS_PER_RIM = 120_000, 40

#: A step's number, and the millimetres along it or degrees into it.
_Place = tuple[int, float]
_NEVER: _Place = (2**62, 0.0)


class Stop(NamedTuple):
    #: All of a move, some of it, or staying put; None if nothing is legal.
    move: Judgement | None
    #: False if the path is too long for every later place to have been judged.
    proven: bool = True


def stop_of(table: Table, move: Judgement) -> Stop:
    """As much of a move as is legal."""
    if move.legal:
        return Stop(move)
    if not can_move(table, move.mover):
        return Stop(None)
    parts = _Parts(table, move)
    for place in parts.worth_judging():
        if (part := parts.judged(place)).legal:
            falls_short = part.target and not part.contacts
            return Stop(parts.while_heading_on(place, part) if falls_short else part, parts.proven)
    stays = judge_move(table, move.mover, (), move.orders)
    return Stop(stays if stays.legal else None, parts.proven)


class _Parts:
    """The first parts of one path."""

    def __init__(self, table: Table, move: Judgement) -> None:
        self._table, self._move, self._cap = table, move, cap_of(move.mover, move.orders)
        hits = (fault.after for fault in move.faults if fault.code in ("collision", "off-table"))
        furthest = min(self._cap, next(hits, math.inf)) + TOLERANCE
        self._steps = [step for step in move.steps if step.after <= furthest]
        self._met = met = Impacts(table, move.mover, self._steps)
        self._falls_short = move.orders.charge and goes_for_nearest(table)
        entries = [] if gives_free_shots(table) else [entry for _, entry in met.entries.values()]
        final = [met.off_table, *(impact for _, impact in met.collisions.values())]
        self._entry = self._first(entries)
        #: Nothing further on mends what goes wrong here.
        self._limit = self._first(final if move.orders.charge else [*final, *entries])
        if move.orders.charge and not self._falls_short:
            # A charge may not turn once it has entered a zone.
            turns = (n for n, step in enumerate(self._steps) if step.turn and n >= self._entry[0])
            self._limit = min(self._limit, max(self._entry, (next(turns, _NEVER[0]), 0.0)))
        self._work_left, self.proven = _MOST_STEPS_JUDGED, True

    def worth_judging(self) -> Iterator[_Place]:
        """The longest first. Once the work is spent, each try goes back twice as far."""
        number, stride = min(len(self._steps) - 1, self._limit[0]), 1
        while number >= 0:
            for progress in sorted(set(self._changes_in(number)), reverse=True):
                place = number, progress
                if progress > TOLERANCE and (place <= self._entry or self._might_charge(place)):
                    yield place
                    if stride > 1:
                        break
            if self._work_left < 0 and number > 0:
                stride, self.proven = max(2 * stride, number // 8), False
                number = min(number, self._entry[0] + stride)
            number -= stride

    def judged(self, place: _Place) -> Judgement:
        self._work_left -= place[0]
        step = self._steps[place[0]]._replace(end=self._pose(place))
        path = path_of([*self._steps[: place[0]], step])
        return judge_move(self._table, self._move.mover, path, self._move.orders)

    def while_heading_on(self, place: _Place, part: Judgement) -> Judgement:
        """A charge that falls short is legal until it draws level with its target. So bisect."""
        (number, low), high = place, self._furthest_in(place[0])
        while high - low > _SHY:
            middle = (low + high) / 2
            if (longer := self.judged((number, middle))).legal:
                low, part = middle, longer
            else:
                high = middle
        return part

    def _first(self, impacts: Sequence[Impact | None]) -> _Place:
        def place(impact: Impact) -> _Place:
            step = self._steps[impact.step]
            if step.turn:  # The impact of a turn is at the very limit of the tolerance.
                turned = abs(impact.pose.facing - step.start.facing % 360.0)
                return impact.step, turned - self._shy(step)
            return impact.step, impact.after - step.after

        return min(map(place, filter(None, impacts)), default=_NEVER)

    def _pose(self, place: _Place) -> Pose:
        step, progress = self._steps[place[0]], place[1]
        whole = progress >= (step.length or abs(step.turn))
        return step.end if whole else step.pose(math.copysign(progress, step.turn or 1.0))

    def _shy(self, step: Step) -> float:
        return min(math.degrees(_SHY / self._move.mover.base.swing), 0.01) if step.turn else _SHY

    def _might_charge(self, place: _Place) -> bool:
        step, mover = self._steps[place[0]], self._move.mover
        length = step.after + min(place[1], step.length)
        if self._falls_short and spends_all(length, self._move.allowance):
            return True
        return bool(enemies_touching(self._table, mover, mover.base.placed(*self._pose(place))))

    def _furthest_in(self, number: int) -> float:
        step = self._steps[number]
        furthest = abs(step.turn) or min(step.length, self._cap - step.after)
        return min(furthest, self._limit[1]) if number == self._limit[0] else furthest

    def _changes_in(self, number: int) -> Iterator[float]:
        """On each rim that a step crosses, and just before it."""
        step, furthest = self._steps[number], self._furthest_in(number)
        shy, base = self._shy(step), self._move.mover.base.placed(ORIGIN, step.start.facing)
        found = [furthest, furthest - shy]
        for shape, apart in self._rims_near(step):
            self._work_left -= _STEPS_PER_RIM
            found += _crossings(base, step, shape, apart)
            found += (each - shy for each in _crossings(base, step, shape, apart + TOLERANCE))
        if self._falls_short and step.length:
            found.append(max(self._cap - LEEWAY - step.after, shy))
        return (progress for progress in found if progress <= furthest)

    def _rims_near(self, step: Step) -> Iterator[tuple[Shape, float]]:
        """Shapes, each with the signed distance at which it changes what an end means."""
        table, mover, gap = self._table, self._move.mover, self._table.options.contact_gap
        box = bounds_of([step.start.at, step.end.at], mover.base.swing + gap + 2 * TOLERANCE)
        for model in table.models_near(box):
            if model.side != mover.side:
                yield model.shape, gap
            elif (solid := self._met.solids.get(model.id)) and solid.passable:
                yield from ((part, -solid.depth) for part in solid.parts)
        yield from ((zone.shape, 0.0) for zone in zones_binding(table, mover, box))


def _crossings(base: Shape, step: Step, shape: Shape, apart: float) -> Sequence[float]:
    if step.turn:
        x, y = step.start.at
        return turns_to_meet(base, step.turn, shape.shifted(-x, -y), apart)
    leg = line_through(*step.start.at, *step.end.at)
    return span_through(leg, minkowski_sum(shape, base), apart) or ()
