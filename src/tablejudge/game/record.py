"""A game: a table, and the actions that have been played on it."""

import json
from collections.abc import Mapping
from dataclasses import replace

from tablejudge.errors import BadInput
from tablejudge.game.actions import ActionAnswer, take_action
from tablejudge.game.change import ChangeAnswer
from tablejudge.table.document import Document
from tablejudge.table.flaws import under
from tablejudge.table.own_data import as_json
from tablejudge.table.pieces import Model
from tablejudge.table.plain import Data
from tablejudge.table.reading import load
from tablejudge.table.table import Table


class Game:
    """A table with a record of how it came about.

    >>> import tablejudge
    >>> game = tablejudge.Game(tablejudge.example("valley"))
    >>> game.play({"do": "move", "model": "second", "path": [(530, 440)]}).legal
    False
    >>> game.play({"do": "remove", "id": "marine"}).headline
    'marine is removed.'
    >>> game.undo(), len(game.actions), "marine" in game.table
    ({'do': 'remove', 'id': 'marine'}, 0, True)
    """

    def __init__(self, table: Table) -> None:
        self._start = self._table = load(table)
        #: Each action as JSON, and what it replaced: just a model, or else the whole table.
        self._record: list[tuple[str, Model | Table]] = []
        #: Of a game from a file: each action that is illegal now, and why it stops early.
        self.warnings: tuple[str, ...] = ()
        #: Whether its file has actions that could not be replayed.
        self.stops_early = False

    @property
    def start(self) -> Table:
        """The table before the first action."""
        return self._start

    @property
    def table(self) -> Table:
        return self._table

    @property
    def actions(self) -> list[Data]:
        """A copy of the record."""
        return [json.loads(action) for action, _ in self._record]

    def play(self, action: Mapping[str, object]) -> ActionAnswer:
        """The action's answer. An illegal one is neither made nor recorded."""
        with Document(action).blamed("bad-question"):
            return self.take(action)

    def take(self, action: object, *, recorded: bool = False) -> ActionAnswer:
        """As `play`, but it raises `Flaw`. An action that was `recorded` is made, legal or not."""
        before = self._table
        answer, after = take_action(before, action)
        if answer.legal or recorded:
            with under():
                self._record.append((as_json(action), _replaced(before, answer)))
            self._table = after
        return answer

    def undo(self) -> Data:
        """Take back the last action, and give it."""
        if not self._record:
            raise BadInput("bad-question", "There is no action to undo.")
        action, was = self._record.pop()
        self._table = self._table.with_piece(was) if isinstance(was, Model) else was
        taken_back: Data = json.loads(action)
        return taken_back

    def _repr_svg_(self) -> object:
        return self._table._repr_svg_()

    def __repr__(self) -> str:
        return f"<Game: turn {self._table.turn}, {len(self._record)} actions>"


def _replaced(before: Table, answer: ActionAnswer) -> Model | Table:
    """A table is kept as a copy, without all that was worked out for it."""
    if isinstance(answer, ChangeAnswer):
        return replace(before)
    return before.model(answer.evidence.mover.id)
