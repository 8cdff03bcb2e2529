"""Put a question that is written as plain data: the one way in for the stream, HTTP and cases."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.questions.catalogue import QUESTIONS, declaration
from tablejudge.rulings.answer import Answer
from tablejudge.rulings.declare import Question
from tablejudge.table.document import Document
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.reading import load, open_table
from tablejudge.table.spelling import choose, find_name
from tablejudge.table.table import Table


def ask(table: Table, question: Mapping[str, Any]) -> Answer:
    """Answer a question given as a dict: its name under `ask`, beside its fields.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> ask(valley, {"ask": "move", "model": "tank", "path": [[470, 500]]}).legal
    True
    """
    with Document(question).blamed("bad-question"):
        return put_question(load(table), question)


def put_question(table: Table, question: object) -> Answer:
    """As `ask`, for a question inside something else. Raises `Flaw`."""
    declared, fields = find_question(question)
    answer: Answer = declared.put(table, fields)
    return answer


def find_question(question: object) -> tuple[Question, dict[str, Any]]:
    """The question that `ask` names, and the other keys."""
    name, fields = take_key(question, "ask")
    if name is None:
        raise Flaw(f"'ask' is missing. {suggest('', QUESTIONS)}")
    with under("ask"):
        return declaration(choose(name, QUESTIONS, "question")), fields


def take_key(question: object, key: str) -> tuple[Any, dict[str, Any]]:
    """The value of `key` in any letter case, or None, and the other keys."""
    if not isinstance(question, Mapping):
        raise Flaw(f'expected a question such as {{"ask": "sight", ...}}, not {quoted(question)}.')
    rest = dict(question)
    return rest.pop(find_name(key, rest), None), rest


def _echo(request_id: object) -> dict[str, Any]:
    try:
        json.dumps(request_id, allow_nan=False)
    except ValueError:
        raise Flaw(
            "it holds a number that is not finite, which JSON cannot echo.", ("id",)
        ) from None
    return {} if request_id is None else {"id": request_id}


class Conversation:
    """Requests, each a question with its `table` and perhaps an `id`, answered as plain data.

    A request without a table is about the last one sent. Unless `reads_files`, a request that names
    a table file or a pack file is refused.
    """

    def __init__(self, *, reads_files: bool) -> None:
        self._reads_files = reads_files
        self._table: Table | None = None

    def reply(self, request: object) -> dict[str, Any]:
        """The answer, or an `error`, with the request's `id` echoed."""
        echo: dict[str, Any] = {}
        try:
            with Document(request).blamed("bad-question"):
                request_id, rest = take_key(request, "id")
                echo = _echo(request_id)
                sent, question = take_key(rest, "table")
                return echo | put_question(self._table_for(sent), question).to_dict()
        except BadInput as error:
            return echo | error.to_dict()

    def _table_for(self, sent: object) -> Table:
        if sent is not None:
            # If this table is refused, later questions must not be answered about an older one.
            self._table = None
            self._table = self._read(sent)
        if self._table is None:
            raise BadInput("bad-question", "There is no table to ask about. Send one as 'table'.")
        return self._table

    def _read(self, sent: object) -> Table:
        if not isinstance(sent, str):
            return open_table(Document(sent), Path() if self._reads_files else None)
        if not self._reads_files:
            raise BadInput("bad-table", "table: no file is read here. Send the table's own keys.")
        return load(sent)
