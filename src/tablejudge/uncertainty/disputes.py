"""One driver for every question: other readings, close calls and confidence.

Each works by asking the same question again, under other options or with the pieces shifted. So a
question need only say how to ask again, in a subclass of `Dispute`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Annotated

from tablejudge.budget import OutOfBudget
from tablejudge.model.annotations import InCases
from tablejudge.model.options import OPTIONS
from tablejudge.model.pieces import Terrain
from tablejudge.model.table import Table
from tablejudge.uncertainty.close_calls import Nudge
from tablejudge.uncertainty.confidence import Confidence, Scope, confidence_in
from tablejudge.uncertainty.sampling import Trials, states_error

#: NetEA's charge is the plain rule of one game. It is no reading of another's, and has none itself.
_OWN_RULE = ("charge_through", "nearest")


@dataclass(frozen=True)
class Reading:
    """With `option` set to `value` and all else the same, the ruling is `verdict`."""

    option: Annotated[str, InCases.NAMED]
    value: Annotated[str | bool, InCases.NAMED]
    verdict: Annotated[str, InCases.NAMED]


@dataclass(frozen=True, kw_only=True)
class Dispute(ABC):
    """A ruling that can be made again on another table. Nothing is tried until it is wanted."""

    table: Table
    tries_readings: bool = False
    #: Close calls are sought within so many millimetres, or not at all.
    slack: float | None = None

    @abstractmethod
    def verdict_on(self, table: Table) -> str:
        """Rule on the same pieces under another table's options."""

    def outcome_on(self, table: Table) -> str:
        """Rule on a table whose pieces have shifted."""
        return self.verdict_on(table)

    def outcomes_in(self, trials: Trials) -> Iterable[str]:
        """Rule on each of a run of such tables."""
        return map(self.outcome_on, trials.tables)

    def disputed_options(self) -> Sequence[str]:
        """List the options whose other readings could change the verdict."""
        return ()

    def linked_options(self) -> Sequence[str]:
        """List those that could change it together, where none does alone."""
        return self.disputed_options()

    def find_nudge(self, slack: float) -> Nudge | None:
        """Find a nudge that changes the outcome. It may raise `OutOfBudget`."""
        return None

    def scope(self) -> Scope | None:
        """Say which pieces the outcome turns on, or None if errors are not to be weighed."""
        return None

    @property
    def is_moot(self) -> bool:
        """Say whether other readings would leave the players with the same outcome."""
        return False

    @cached_property
    def verdict(self) -> str:
        return self.verdict_on(self.table)

    @cached_property
    def readings(self) -> tuple[Reading, ...] | None:
        """Find each single change of a reading that changes the verdict."""
        if not self.tries_readings:
            return None
        changes = self._changes(self.disputed_options())
        return tuple(reading for change in changes for reading in self._tried([change]))

    @cached_property
    def readings_together(self) -> tuple[Reading, ...]:
        """Find the fewest changes that change the verdict together, if none does alone."""
        changes = self._changes(self.linked_options()) if self.readings == () else []
        sets = (each for n in range(2, len(changes) + 1) for each in combinations(changes, n))
        return next(filter(None, map(self._tried, sets)), ())

    def _changes(self, options: Iterable[str]) -> list[tuple[str, str | bool]]:
        return [(option, value) for option in options for value in other_values(self.table, option)]

    def _tried(self, changes: Sequence[tuple[str, str | bool]]) -> tuple[Reading, ...]:
        verdict = self.verdict_on(self.table.with_options(dict(changes)))
        return tuple(Reading(*change, verdict) for change in changes if verdict != self.verdict)

    @cached_property
    def close_call(self) -> tuple[Nudge | None, bool]:
        """Give a nudge that changes the outcome, and whether the search for one was finished."""
        try:
            return None if self.slack is None else self.find_nudge(self.slack), True
        except OutOfBudget:
            return None, False

    @cached_property
    def confidence(self) -> Confidence | None:
        """Weigh the outcome against the errors that the table states, if it states any."""
        if not states_error(self.table) or not (scope := self.scope()):
            return None
        stated = self.outcome_on(self.table)
        return confidence_in(
            lambda trials: [each == stated for each in self.outcomes_in(trials)], self.table, scope
        )


def other_values(table: Table, option: str) -> list[str | bool]:
    """List the readings of an option that are not in force. A length is written with its unit."""
    now, pack = getattr(table.options, option), table.pack
    if option in pack.other_readings:
        lengths = float(pack.options[option]), pack.other_readings[option]
        return [f"{pack.units.length(mm):.10g} {pack.units.name}" for mm in lengths if mm != now]
    if not OPTIONS[option].reading or (option, now) == _OWN_RULE:
        return []
    return [v for v in OPTIONS[option].choices if v != now and (option, v) != _OWN_RULE]


def is_in_doubt(table: Table, piece: Terrain, effect: str) -> bool:
    """Say whether a piece blocks sight, or movement, by an assumption that players might not share.

    Nobody doubts that what stops models stops lines too, or that open ground stops neither. Of a
    hill, only the height is assumed.
    """
    key = "height" if piece.hill else effect
    is_assumed = table.pack.is_assumed("terrain", piece.kind or "", key) and key not in piece.given
    matters = effect == "blocks_sight" or not piece.hill
    return is_assumed and matters and piece.blocks_sight != piece.blocks_movement
