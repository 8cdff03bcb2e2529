"""One JSON question a line in, one JSON answer a line out."""

import json
from collections.abc import Iterator
from typing import IO, Any

from tablejudge.errors import BadInput
from tablejudge.questions.asking import Conversation
from tablejudge.table import limits
from tablejudge.table.document import Document, parse_json
from tablejudge.table.text_files import decode


def replies(lines: IO[bytes]) -> Iterator[str]:
    """A line of JSON for each line that is not blank, as soon as that line has been read."""
    conversation = Conversation(reads_files=True)
    number = 0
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


def _request(line: bytes, lines: IO[bytes], name: str) -> Any:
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
