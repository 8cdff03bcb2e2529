"""A game: a table, the actions that have been played on it, and its file."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from tablejudge import progress
from tablejudge.errors import BadInput
from tablejudge.examples import open_named
from tablejudge.files.documents import (
    Document,
    FileEntry,
    Spelled,
    decode,
    parse_document,
    read_bytes,
    refuse_foreign,
    write_file,
)
from tablejudge.files.saving import checked, is_json, save_table, yaml_text
from tablejudge.files.tables import build_table, load
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table, self_contained
from tablejudge.model.validation import (
    FORMAT,
    Data,
    Number,
    ValidationError,
    as_json,
    folded,
    key_in,
    under,
)
from tablejudge.questions.actions import ActionAnswer, ChangeAnswer, take_action
from tablejudge.questions.play import Actions, say_now_illegal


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
        with Document(action).locating("bad-question"):
            return self.take(action)

    def take(self, action: object, *, recorded: bool = False) -> ActionAnswer:
        """As `play`, but it raises an error. An action that was `recorded` is made, legal or
        not."""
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
        return copy(before)
    return before.model(answer.evidence.mover.id)


_ACTIONS = re.compile(r"""\bactions["']?[ \t]*:(\s*\[)?""", re.IGNORECASE)
_OWN_KEYS = re.compile(r"""\b(table|actions)["']?\s*:""", re.IGNORECASE)
_MOST_TRIES = 12
#: The keys, anywhere in an action, that hold a name.
_NAMES = {"id", "model", "target", "from", "side", "unit", "class", "kind", "orders", "name"}


class GameFile(FileEntry):
    """A table, and the actions that were played on it."""

    table: Annotated[Any, WithJsonSchema({"type": ["object", "string"]})]
    count: Number = Field(0, description="How many actions were saved, to tell if some are lost.")
    actions: Actions = ()


def save(table: Table | Game, path: str | os.PathLike[str]) -> None:
    """Write a table or a game as YAML, or as JSON if `path` ends in `.json`.

    The file is replaced whole or not at all, and only by one that opens. A table keeps the comments
    of the file that it was loaded from, or else those of the file that it replaces.
    """
    if isinstance(table, Game):
        write_file(Path(path), game_content(table.start, table.actions, str(path)))
    else:
        save_table(table, path)


def game_content(start: Table, actions: Actions, name: str) -> bytes:
    """The file of this `name`. Raises `BadInput` if it would not open."""
    text = _game_text(start, actions, is_json(name))
    mend = "You can save the table as it stands, and start a new game from that."
    return checked(text, name, _read_start, mend)


def _read_start(data: object) -> Table:
    file = GameFile.read(data)
    with under("table"):
        return build_table(file.table, None)


def _game_text(start: Table, actions: Actions, as_json: bool) -> str:
    """It needs no other file. Each action takes a line."""
    table = self_contained(start)
    lines = [json.dumps(action, ensure_ascii=False) for action in actions]
    # The count comes first, so that a file which is cut anywhere still has it.
    head = {"format": FORMAT, "count": len(lines), "table": table}
    if as_json:
        opened = json.dumps(head, indent=2, ensure_ascii=False).removesuffix("\n}")
        return f'{opened},\n  "actions": [\n    ' + ",\n    ".join(lines) + "\n  ]\n}\n"
    return yaml_text(head | {"actions": list(actions)})


def load_game(path: str | os.PathLike[str]) -> Game:
    """Replay a game file. If it is cut short or an action fails, the game opens up to there, and
    its `warnings` name the action. A saved game keeps every action that was made, and warns of
    each that the rules now refuse."""
    path = Path(path)
    return open_game(read_bytes(path, "bad-file"), str(path), path.parent)


def holds_game(content: bytes, name: str) -> bool:
    """Whether a file is meant as a game, though it may be cut short."""
    with suppress(BadInput):
        if _OWN_KEYS.search(decode(content, name, "bad-file")):
            data = _whole_part(content, name)[0].data
            return bool(key_in(data, "table", "actions")) and not key_in(data, "rules", "cases")
    return False


def open_game(content: bytes, name: str, folder: Path | None) -> Game:
    """A table or a pack that it names is sought in `folder`; with None, no file is read."""
    document, trouble = _whole_part(content, name)
    with document.locating("bad-file"):
        if key_in(document.data, "rules", "size"):
            raise ValidationError(
                "this is a table, not a game. A game has a `table` and its `actions`."
            )
        if key_in(document.data, "count") and not key_in(document.data, "actions"):
            raise ValidationError(
                "it has a count but no actions, so it is cut short. Open a whole copy."
            )
        refuse_foreign(document.data)
        file = GameFile.read(document.data)
        with under("table"):
            named = isinstance(file.table, str)
            game = Game(
                open_named(file.table, folder) if named else build_table(file.table, folder)
            )
    problem = _replay(game, file, document)
    done = len(file.actions)
    cut = f"cut short at action {done + 1}."
    if not problem and trouble:
        problem = f"{trouble} The file is mistyped or {cut}"
    if not problem and done < file.count:
        problem = f"{name}: it is {cut} If you deleted actions, lower its count."
    if problem:
        game.warnings += (f"{problem} The game opens as it stood before that action.",)
        game.stops_early = True
    return game


def _replay(game: Game, file: GameFile, document: Document) -> str | None:
    """Only a file that tablejudge saved has a count, and so only its actions are known as made."""
    recorded = "count" in file.given
    for number, action in enumerate(progress.in_steps(file.actions)):
        try:
            with under("actions", number):
                answer = game.take(_names_as_typed(action), recorded=recorded)
                if not (answer.legal or recorded):
                    raise ValidationError(f"this cannot be replayed. {answer.reasons[0]}")
        except ValidationError as error:
            return document.locate(error, "bad-file").message
        if not answer.legal:
            game.warnings += (say_now_illegal(number + 1, answer),)
    return None


def _names_as_typed(value: object, key: str = "") -> object:
    """A record is JSON, in which the id `007` or `1.10` would become a mere number."""
    if isinstance(value, dict) and key != "data":
        return {own: _names_as_typed(inner, folded(own)) for own, inner in value.items()}
    if isinstance(value, list) and key != "data":
        return [_names_as_typed(inner) for inner in value]
    return value.text if isinstance(value, Spelled) and key in _NAMES else value


def _whole_part(content: bytes, name: str) -> tuple[Document, str]:
    """The file, or as much of it as holds whole actions, and then why not all."""
    try:
        return parse_document(content, name, "bad-file"), ""
    except BadInput as error:
        if error.code == "too-large":
            raise
        for text in _shortened(decode(content, name, "bad-file")):
            with suppress(BadInput):
                part = parse_document(text, name, "bad-file")
                if key_in(part.data, "actions"):
                    return part, error.message
        raise


def _shortened(text: str) -> Iterator[str]:
    """Cut where each of the last few actions may start in a block, or may end in brackets."""
    for start in islice(_ACTIONS.finditer(text), _MOST_TRIES):
        mark = r"(?<=\})" if start[1] else r"(?m)^[ \t]*- "
        cuts = [start.end(), *(m.start() for m in re.compile(mark).finditer(text, start.end()))]
        closing = "]" * bool(start[1]) + "}" * text.lstrip().startswith("{")
        yield from (text[:cut] + closing for cut in reversed(cuts[-_MOST_TRIES:]))
