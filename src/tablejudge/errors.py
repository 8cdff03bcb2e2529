"""The one error that bad input raises, and help with wording it."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

ErrorCode = Literal[
    "bad-table", "bad-pack", "bad-question", "bad-case", "bad-file", "unknown-id", "too-large",
    "internal",
    # Only from the server.
    "bad-address", "bad-route", "forbidden", "needs-pack", "stopped", "too-slow",
]  # fmt: skip


class BadInput(ValueError):
    """Input that cannot be judged.

    `message` names the place and the hint. `code` is for programs.
    """

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, dict[str, str]]:
        """Write the error as the stream and the HTTP route send it."""
        return {"error": {"code": self.code, "message": self.message}}


class UnknownId(BadInput, KeyError):
    """What `table["nobody"]` raises: bad input, and also what any mapping would."""


def quoted(value: object, longest: int = 40) -> str:
    """Make a user's value short and printable enough to sit in a message."""
    if isinstance(value, dict):
        return "a group of keys"
    if isinstance(value, list | tuple):
        return "a list"
    if value is None:
        return "nothing"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = str(value)
    text = text if len(text) <= longest else text[: longest - 3] + "..."
    return repr(text) if isinstance(value, str) else text


def suggest(word: object, known: Iterable[str]) -> str:
    """Give the hint for an unknown name: the nearest known one, or else the choices."""
    names = list(known)
    by_folded = {name.casefold(): name for name in names}
    close = get_close_matches(str(word)[:100].casefold(), by_folded, n=1)
    if close:
        return f"Did you mean {by_folded[close[0]]!r}?"
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:14])}{' and others' if len(names) > 14 else ''}."
