"""Game files: a table and its actions. A file that is cut short opens as far as it is whole."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from tablejudge.errors import BadInput
from tablejudge.files.documents import (
    Document,
    FileEntry,
    Spelled,
    decode,
    parse_document,
    refuse_foreign,
)
from tablejudge.files.saving import checked_content, is_json, yaml_text
from tablejudge.files.tables import build_table
from tablejudge.model import limits
from tablejudge.model.table import Table, self_contained
from tablejudge.model.validation import FORMAT, Data, Number, ValidationError, folded, key_in, under

_Actions = Sequence[Mapping[str, object]]
_ACTIONS = re.compile(r"""\bactions["']?[ \t]*:(\s*\[)?""", re.IGNORECASE)
_OWN_KEYS = re.compile(r"""\b(table|actions)["']?\s*:""", re.IGNORECASE)
_MOST_TRIES = 12
#: These keys hold a name, anywhere in an action.
_NAMES = {"id", "model", "target", "from", "side", "unit", "class", "kind", "orders", "name"}


class GameEntry(FileEntry):
    """A table, and the actions that were played on it."""

    table: Annotated[Any, WithJsonSchema({"type": ["object", "string"]})]
    count: Number = Field(0, description="How many actions were saved, to tell if some are lost.")
    view: dict[str, Any] | None = Field(None, description="What the page showed of the game.")
    actions: tuple[Any, ...] = Field((), max_length=limits.ACTIONS)


def read_game(content: bytes, name: str) -> tuple[GameEntry, Document, str]:
    """Read a game's keys as far as its actions are whole, and say why if that is not all."""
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
        file = GameEntry.read(document.data)
    file.actions = tuple(map(_names_as_typed, file.actions))
    cut = f"cut short at action {len(file.actions) + 1}."
    if trouble:
        return file, document, f"{trouble} The file is mistyped or {cut}"
    if len(file.actions) < file.count:
        return file, document, f"{name}: it is {cut} If you deleted actions, lower its count."
    return file, document, ""


def game_content(start: Table, actions: _Actions, view: Data | None, name: str) -> bytes:
    """Write a game's file of this `name`, or raise `BadInput` if it would not open."""
    text = _game_text(start, actions, view, is_json(name))
    hint = "You can save the table as it stands, and start a new game from that."
    return checked_content(text, name, _read_start, hint)


def _read_start(data: object) -> Table:
    file = GameEntry.read(data)
    with under("table"):
        return build_table(file.table, None)


def _game_text(start: Table, actions: _Actions, view: Data | None, as_json: bool) -> str:
    """Write a game so that it needs no other file, with one action to a line."""
    table = self_contained(start)
    lines = [json.dumps(action, ensure_ascii=False) for action in actions]
    # The count comes first, so that a file which is cut anywhere still has it.
    head = {"format": FORMAT, "count": len(lines), "table": table} | (
        {"view": view} if view else {}
    )
    if as_json:
        opened = json.dumps(head, indent=2, ensure_ascii=False).removesuffix("\n}")
        return f'{opened},\n  "actions": [\n    ' + ",\n    ".join(lines) + "\n  ]\n}\n"
    return yaml_text(head | {"actions": list(actions)})


def holds_game(content: bytes, name: str) -> bool:
    """Say whether a file is meant as a game, though it may be cut short."""
    with suppress(BadInput):
        if _OWN_KEYS.search(decode(content, name, "bad-file")):
            data = _whole_part(content, name)[0].data
            return bool(key_in(data, "table", "actions")) and not key_in(data, "rules", "cases")
    return False


def _names_as_typed(value: object, key: str = "") -> object:
    """Keep an id such as `007` or `1.10` as text, since a record's JSON would make it a number."""
    if isinstance(value, dict) and key != "data":
        return {own: _names_as_typed(inner, folded(own)) for own, inner in value.items()}
    if isinstance(value, list) and key != "data":
        return [_names_as_typed(inner) for inner in value]
    return value.text if isinstance(value, Spelled) and key in _NAMES else value


def _whole_part(content: bytes, name: str) -> tuple[Document, str]:
    """Parse as much of a file as holds whole actions, and say why if that is not all."""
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
