"""A game: a table and the actions that have been played on it, which can be undone and replayed."""

import json
import os
from collections.abc import Mapping
from copy import copy
from pathlib import Path

from tablejudge import progress
from tablejudge.errors import BadInput
from tablejudge.examples import open_named
from tablejudge.explain.moves import say_now_illegal
from tablejudge.files.documents import (
    Document,
    read_bytes,
    write_file,
)
from tablejudge.files.games import GameEntry, game_content, read_game
from tablejudge.files.saving import save_table
from tablejudge.files.tables import build_table, load
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.validation import (
    Data,
    ValidationError,
    as_json,
    under,
)
from tablejudge.questions.actions import ActionAnswer, ChangeAnswer, take_action
from tablejudge.questions.play import Actions


class Game:
    """A table with a record of how it came about.

    >>> import tablejudge
    >>> game = tablejudge.Game(tablejudge.example("valley"))
    >>> game.play({"do": "move", "model": "second", "path": [(530, 440)]}).legal
    False
    >>> game.play({"do": "remove", "id": "marine"}).headline
    'Removed: the marine is off the table.'
    >>> game.undo(), len(game.actions), "marine" in game.table
    ({'do': 'remove', 'id': 'marine'}, 0, True)
    """

    def __init__(self, table: Table) -> None:
        self._start = self._table = load(table)
        #: Each action as JSON, and what it replaced: just a model, or else the whole table.
        self._record: list[tuple[str, Model | Table]] = []
        #: These name each action of its file that is illegal now, and say why it stops early.
        self.warnings: tuple[str, ...] = ()
        #: Whether its file has actions that could not be replayed.
        self.stops_early = False
        #: The page's question, slack and picture are kept through a save.
        self.view: Data | None = None

    @property
    def start(self) -> Table:
        """Give the table before the first action."""
        return self._start

    @property
    def table(self) -> Table:
        return self._table

    @property
    def actions(self) -> list[Data]:
        """Give a copy of the record."""
        return [json.loads(action) for action, _ in self._record]

    def play(self, action: Mapping[str, object]) -> ActionAnswer:
        """Play an action and give its answer. An illegal one is neither made nor recorded."""
        with Document(action).locating("bad-question"):
            return self.take(action)

    def take(self, action: object, *, recorded: bool = False) -> ActionAnswer:
        """Play an action that is part of something else. One that was `recorded` is always made."""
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
    """Give what `undo` needs: the model that moved, or else a light copy of the table."""
    if isinstance(answer, ChangeAnswer) or before.tapes:  # A move may make a tape lapse.
        return copy(before)
    return before.model(answer.evidence.mover.id)


class GameFile(GameEntry):
    """A table, and the actions that were played on it."""

    #: Only this layer knows the actions, which the JSON Schema lists.
    actions: Actions = ()  # type: ignore[assignment]


def save(table: Table | Game, path: str | os.PathLike[str]) -> None:
    """Write a table or a game as YAML, or as JSON if `path` ends in `.json`.

    The file is replaced whole or not at all, and only by one that opens. A table keeps the comments
    of the file that it was loaded from, or else those of the file that it replaces.

    >>> import tablejudge, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(tablejudge.example("valley"), f"{folder}/valley.yaml")
    ...     tablejudge.load(f"{folder}/valley.yaml").title
    'One stand holds a valley'
    """
    if isinstance(table, Game):
        write_file(Path(path), game_content(table.start, table.actions, table.view, str(path)))
    else:
        save_table(table, path)


def load_game(path: str | os.PathLike[str]) -> Game:
    """Replay a game file. If it is cut short or an action fails, the game opens up to there, and
    its `warnings` name the action. A saved game keeps every action that was made, and warns of
    each that the rules now refuse.

    >>> import tablejudge, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(Game(tablejudge.example("valley")), f"{folder}/game.yaml")
    ...     load_game(f"{folder}/game.yaml")
    <Game: turn 1, 0 actions>
    """
    path = Path(path)
    return open_game(read_bytes(path, "bad-file"), str(path), path.parent)


def open_game(content: bytes, name: str, folder: Path | None) -> Game:
    """Replay a file. A table or pack that it names is sought in `folder`, if there is one."""
    file, document, cut_short = read_game(content, name)
    with document.locating("bad-file"), under("table"):
        named = isinstance(file.table, str)
        game = Game(open_named(file.table, folder) if named else build_table(file.table, folder))
    game.view = file.view
    if problem := _replay(game, file, document) or cut_short:
        game.warnings += (f"{problem} The game opens as it stood before that action.",)
        game.stops_early = True
    return game


def _replay(game: Game, file: GameEntry, document: Document) -> str | None:
    """Play each action, and say why if one fails. Those of a saved file, with a count, are made."""
    recorded = "count" in file.given
    for number, action in enumerate(progress.in_steps(file.actions)):
        try:
            with under("actions", number):
                answer = game.take(action, recorded=recorded)
                if not (answer.legal or recorded):
                    raise ValidationError(
                        f"this cannot be replayed. {' '.join(answer.reasons[:2])}"
                    )
        except ValidationError as error:
            return document.locate(error, "bad-file").message
        if not answer.legal:
            game.warnings += (say_now_illegal(number + 1, answer.reasons),)
    return None
