"""The spreads of a fire arc at which the verdict on a shot changes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from tablejudge.table.options import Options
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import spread_option
from tablejudge.visibility.grading import BLOCKED, VISIBILITIES, Visibility
from tablejudge.visibility.verdicts import judge

_WIDEST = 90.0
_DECIMALS = 2
#: Degrees between the spreads tried first, under the one rule by which a wider arc can be worse.
_STRIDE = 2


@dataclass(frozen=True)
class OtherSpread:
    """The ruling becomes `verdict` once the arc's `option` reaches `value`, to 0.01 degrees."""

    option: str
    value: float
    verdict: Visibility


class _Shot:
    """One shot at any spread. The costly part, what the blockers hide, is seldom needed again."""

    def __init__(
        self, table: Table, shooter: Model, target: Model, position: str, blockers: Sequence[Piece]
    ) -> None:
        self._table, self._pair, self._blockers = table, (shooter, target, position), blockers
        self.option = spread_option(position)
        #: The best that the blockers allow, whatever the arc.
        self._at_best = self._level(_WIDEST, blockers, arc_needed=0.0, half_in_arc="full")
        #: The narrowest spread known to leave a clear line. Every wider one does too.
        self._clear_from = _WIDEST if blockers and table.options.line_in_arc else 0.0

    def _level(self, spread: float, blockers: Sequence[Piece], **changes: Any) -> int:
        changes[self.option] = spread
        table = replace(self._table, overrides=(*self._table.overrides, *changes.items()))
        verdict = judge(table, *self._pair, blockers)
        return VISIBILITIES.index(verdict.visibility)

    def level(self, spread: float) -> int:
        level = min(self._at_best, self._level(spread, ()))
        if level != BLOCKED and spread < self._clear_from:
            if self._level(spread, self._blockers, viewpoint="any", unmasked_needed=0.0) == BLOCKED:
                return BLOCKED
            self._clear_from = spread
        return level

    def changes(self, spreads: list[float]) -> Iterator[OtherSpread]:
        """Each change of verdict on the way through `spreads`."""
        levels = [(spread, self.level(spread)) for spread in spreads]
        for near, far in pairwise(levels):
            yield from self._changes_between(*near, *far)

    def _changes_between(
        self, near: float, near_level: int, far: float, far_level: int
    ) -> Iterator[OtherSpread]:
        if near_level == far_level:
            return
        middle = round((near + far) / 2, _DECIMALS)
        if not min(near, far) < middle < max(near, far):
            yield OtherSpread(self.option, far, VISIBILITIES[far_level])
            return
        level = self.level(middle)
        yield from self._changes_between(near, near_level, middle, level)
        yield from self._changes_between(middle, level, far, far_level)


def other_spreads(
    table: Table, shooter: Model, target: Model, position: str, blockers: Sequence[Piece]
) -> tuple[OtherSpread, ...]:
    """Each change as an edge's arc narrows from its present spread, then each as it widens."""
    options, shot = table.options, _Shot(table, shooter, target, position, blockers)
    present: float = getattr(options, shot.option)
    stride = _STRIDE if options.filled_arc_counts else _WIDEST
    marks = [float(stride * step) for step in range(math.ceil(_WIDEST / stride) + 1)]
    narrower = shot.changes([present, *(mark for mark in reversed(marks) if mark < present)])
    wider = shot.changes([present, *(mark for mark in marks if mark > present)])
    return (*narrower, *wider)


def say_spreads(spreads: Sequence[OtherSpread], position: str, options: Options) -> str:
    option = spread_option(position)
    present: float = getattr(options, option)
    if not spreads:
        return f"No spread of the arc from 0° to {_WIDEST:g}° changes this."
    changes = ", ".join(
        f"{each.verdict} if it {'widens' if each.value > present else 'narrows'} to {each.value:g}°"
        for each in spreads
    )
    return f"The arc spreads by {present:g}° ({option}): {changes}."
