"""Put a question that is written as plain data: the one way in for the stream, HTTP and cases."""

import json
from collections.abc import Mapping
from typing import Any

from tablejudge.errors import quoted, suggest
from tablejudge.questions.catalogue import QUESTIONS, declaration
from tablejudge.rulings.answer import Answer
from tablejudge.rulings.declare import Question
from tablejudge.table.document import Document
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.reading import load
from tablejudge.table.spelling import choose, find_name
from tablejudge.table.table import Table

#: A question as plain data: its name under `ask`, beside its fields.
Asked = Mapping[str, object]


def ask(table: Table, question: Asked) -> Answer:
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
    return declared.put(table, fields)


def find_question(question: object) -> tuple[Question, dict[str, object]]:
    """The question that `ask` names, and the other keys."""
    name, fields = take_key(question, "ask")
    if name is None:
        raise Flaw(f"'ask' is missing. {suggest('', QUESTIONS)}")
    with under("ask"):
        return declaration(choose(name, QUESTIONS, "question")), fields


def take_key(question: object, key: str) -> tuple[Any, dict[str, object]]:
    """The value of `key` in any letter case, or None, and the other keys."""
    if not isinstance(question, Mapping):
        raise Flaw(f'expected a question such as {{"ask": "sight", ...}}, not {quoted(question)}.')
    rest = dict(question)
    return rest.pop(find_name(key, rest), None), rest


def take_id(request: object) -> tuple[dict[str, object], dict[str, object]]:
    """What a reply must echo of a request, and the request's other keys."""
    request_id, rest = take_key(request, "id")
    try:
        json.dumps(request_id, allow_nan=False)
    except ValueError:
        raise Flaw("its number is not finite. Send another.", ("id",)) from None
    return {} if request_id is None else {"id": request_id}, rest
