"""Put a question that is written as plain data: the one way in for the stream, HTTP and cases."""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.examples import open_named
from tablejudge.files.documents import Document, decode, parse_json
from tablejudge.files.tables import load
from tablejudge.model import limits
from tablejudge.model.table import Table
from tablejudge.model.validation import ValidationError, choose, find_name, under, yes_or_no
from tablejudge.questions import QUESTIONS, declaration
from tablejudge.questions.answers import Answer
from tablejudge.questions.declaring import Question

#: As plain data, a question has its name under `ask`, beside its fields.
Asked = Mapping[str, object]


def ask(table: Table, question: Asked) -> Answer:
    """Answer a question given as a dict: its name under `ask`, beside its fields.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> ask(valley, {"ask": "move", "model": "tank", "path": [[470, 500]]}).legal
    True
    """
    with Document(question).locating("bad-question"):
        return put_question(load(table), question)


def put_question(table: Table, question: object) -> Answer:
    """Answer a question inside something else, whose reader will locate any error."""
    declared, fields = find_question(question)
    return declared.put(table, fields)


def find_question(question: object) -> tuple[Question, dict[str, object]]:
    """Give the question that `ask` names, and the other keys."""
    name, fields = take_key(question, "ask")
    if name is None:
        raise ValidationError(f"'ask' is missing. {suggest('', QUESTIONS)}")
    with under("ask"):
        return declaration(choose(name, QUESTIONS, "question")), fields


def take_key(question: object, key: str) -> tuple[Any, dict[str, object]]:
    """Give the value of a key in any letter case, or None, and the other keys."""
    if not isinstance(question, Mapping):
        raise ValidationError(
            f'expected a question such as {{"ask": "sight", ...}}, not {quoted(question)}.'
        )
    rest = dict(question)
    return rest.pop(find_name(key, rest), None), rest


def take_id(request: object) -> tuple[dict[str, object], dict[str, object]]:
    """Give what a reply must echo of a request, and the request's other keys."""
    request_id, rest = take_key(request, "id")
    try:
        json.dumps(request_id, allow_nan=False)
    except ValueError:
        raise ValidationError("its number is not finite. Send another.", ("id",)) from None
    return {} if request_id is None else {"id": request_id}, rest


class _Conversation:
    """A request without a table is about the last one that was sent, or kept from an answer."""

    def __init__(self) -> None:
        self._table: Table | None = None

    def reply(self, request: object) -> dict[str, object]:
        """Give the answer, or an `error`, with the request's `id` echoed."""
        echo: dict[str, object] = {}
        try:
            with Document(request).locating("bad-question"):
                echo, rest = take_id(request)
                sent, question = take_key(rest, "table")
                table = self._table_for(sent)
                keep, question = take_key(question, "keep")
                with under("keep"):
                    keeps = keep is not None and yes_or_no(keep)
                answer = put_question(table, question)
                reply = echo | answer.to_dict()
                if keeps:
                    self._table = getattr(answer, "table", self._table)
                return reply
        except BadInput as error:
            return echo | error.to_dict()

    def _table_for(self, sent: Any) -> Table:
        if sent is not None:
            # If this table is refused, later questions must not be answered about an older one.
            self._table = None
            self._table = open_named(sent) if isinstance(sent, str) else load(sent)
        if self._table is None:
            raise BadInput("bad-question", "There is no table to ask about. Send one as 'table'.")
        return self._table


def replies(lines: IO[bytes]) -> Iterator[str]:
    """Answer each line that is not blank with a line of JSON, as soon as it has been read."""
    conversation = _Conversation()
    number = 0
    reply: Mapping[str, object]
    while line := lines.readline(limits.FILE_BYTES + 1):
        number += 1
        if line.strip():
            try:
                reply = conversation.reply(_request(line, lines, f"Line {number}"))
            except BadInput as error:
                reply = error.to_dict()
            except Exception as error:  # One ruling's failure must not end a bot's game.
                reply = BadInput("internal", f"tablejudge failed: {error!r}").to_dict()
            yield json.dumps(reply)


def _request(line: bytes, lines: IO[bytes], name: str) -> object:
    if len(line) > limits.FILE_BYTES:
        while line and not line.endswith(b"\n"):
            line = lines.readline(limits.FILE_BYTES)
        most = f"{limits.FILE_BYTES // 1_000_000} MB"
        raise BadInput("too-large", f"{name} is longer than the limit of {most}.")
    try:
        with Document(None, name).locating("bad-question"):
            return parse_json(decode(line, name, "bad-question"))
    except json.JSONDecodeError as error:
        problem = f"this is not JSON ({error.msg.lower()}). Send one whole question to a line."
        raise BadInput("bad-question", f"{name}, column {error.pos + 1}: {problem}") from None
