"""Strip positions on which two packs differ down to the pieces that make the difference."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest

from tablejudge.errors import BadInput
from tablejudge.model.table import Table
from tablejudge.model.validation import Data
from tablejudge.model.writing import self_contained
from tablejudge.questions.answers import Answer
from tablejudge.questions.asking import Asked, ask
from tablejudge.study.tally import Change, Lead
from tablejudge.study.verdicts import Tables, judge_both

_MOST_SHOWN = 6


@dataclass(frozen=True)
class Position:
    """A table on which the packs answer `question` differently."""

    change: Change
    tables: Tables
    question: Asked

    @property
    def pieces(self) -> int:
        return len(self.tables[0].models) + len(self.tables[0].terrain)

    def table_data(self) -> Data:
        """The table under the first pack, needing no other file."""
        return self_contained(self.tables[0])

    def answers(self) -> list[Answer]:
        return [ask(table, self.question) for table in self.tables]


def simplest_positions(
    leads: Mapping[Change, list[Lead]], tables_of: Callable[[int], Tables]
) -> list[Position]:
    """A few positions: the simplest for each of `leads` in order, then each one's next simplest."""
    changes = list(leads)[:_MOST_SHOWN]
    ranked = [
        sorted(
            (_stripped(change, lead, tables_of(lead.table_number)) for lead in leads[change]),
            key=lambda position: position.pieces,
        )
        for change in changes
    ]
    in_turn = [position for rank in zip_longest(*ranked) for position in rank if position]
    return in_turn[: max(len(changes), 3)]


def _without(table: Table, ids: set[str]) -> Table:
    models = tuple(model for model in table.models if model.id not in ids)
    return replace(table, models=models, terrain=tuple(t for t in table.terrain if t.id not in ids))


def _stripped(change: Change, lead: Lead, tables: Tables) -> Position:
    """Take pieces away, many at a time and then fewer, for as long as the change stays."""
    named = {lead.question.get("model"), lead.question.get("target")}
    spare = [p.id for p in tables[0].terrain + tables[0].models if p.id not in named]
    count = len(spare)
    while count:
        for start in range(0, len(spare), count):
            gone = set(spare[start : start + count])
            fewer = _without(tables[0], gone), _without(tables[1], gone)
            try:
                if judge_both(fewer, lead.question, change.kind)[0] == change:
                    tables = fewer
            except BadInput:
                continue  # The question names one of them.
        left = {piece.id for piece in tables[0].terrain + tables[0].models}
        spare = [name for name in spare if name in left]
        count = min(count // 2, len(spare))
    return Position(change, tables, lead.question)
