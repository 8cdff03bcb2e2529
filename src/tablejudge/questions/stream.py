"""One JSON question a line in, one JSON answer a line out."""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any

from tablejudge.errors import BadInput
from tablejudge.examples import open_named
from tablejudge.questions.asking import put_question, take_id, take_key
from tablejudge.table import limits
from tablejudge.table.document import Document, parse_json
from tablejudge.table.flaws import under
from tablejudge.table.reading import load
from tablejudge.table.spelling import yes_or_no
from tablejudge.table.table import Table
from tablejudge.table.text_files import decode


class _Conversation:
    """A request without a table is about the last one that was sent, or kept from an answer."""

    def __init__(self) -> None:
        self._table: Table | None = None

    def reply(self, request: object) -> dict[str, object]:
        """The answer, or an `error`, with the request's `id` echoed."""
        echo: dict[str, object] = {}
        try:
            with Document(request).blamed("bad-question"):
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
    """A line of JSON for each line that is not blank, as soon as that line has been read."""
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
        with Document(None, name).blamed("bad-question"):
            return parse_json(decode(line, name, "bad-question"))
    except json.JSONDecodeError as error:
        problem = f"this is not JSON ({error.msg.lower()}). Send one whole question to a line."
        raise BadInput("bad-question", f"{name}, column {error.pos + 1}: {problem}") from None
