"""Read what a request holds. No path in it is ever opened, of a table or of a pack."""

import json
from dataclasses import replace
from typing import Any, TypeVar

from tablejudge.errors import BadInput
from tablejudge.table.document import Document, parse_json
from tablejudge.table.entries import Entry
from tablejudge.table.flaws import Flaw
from tablejudge.table.reading import build_model, open_table
from tablejudge.table.spelling import value_in
from tablejudge.table.table import Table
from tablejudge.table.table_file import ModelEntry
from tablejudge.table.text_files import decode

_Request = TypeVar("_Request", bound=Entry)


def read_json(body: bytes) -> Any:
    with Document(None).blamed("bad-question"):
        try:
            return parse_json(decode(body, "The request", "bad-question"))
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise Flaw(f"the request is not JSON ({error.msg.lower()}: {place}).") from None


def read_request(body: bytes, form: type[_Request]) -> _Request:
    with Document(None).blamed("bad-question"):
        return form.read(read_json(body))


def _is_placed_by_tape(entry: object) -> bool:
    return isinstance(entry, dict) and isinstance(value_in(entry, "at"), dict)


class LastTable:
    """Loads tables. During a drag only a model or two change, so the rest are not read again."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._table: Table | None = None
        # What it was loaded from, as text: unlike `==`, that tells 1 from 1.0 and from true.
        self._setting = ""
        self._models: list[str] = []

    def load(self, sent: object) -> Table:
        if sent is None:
            raise BadInput("bad-question", "There is no table to ask about. Send one as 'table'.")
        if isinstance(sent, str):
            raise BadInput("bad-table", "table: no file is read here. Send the table's own keys.")
        if not isinstance(sent, dict) or not isinstance(entries := sent.get("models"), list):
            return open_table(Document(sent), None)
        setting, models = repr({**sent, "models": len(entries)}), list(map(repr, entries))
        table = self._updated(entries, models) if setting == self._setting else None
        self._table = table or open_table(Document(sent), None)
        self._setting, self._models = setting, models
        return self._table

    def _updated(self, entries: list[object], models: list[str]) -> Table | None:
        """The last table with its changed models replaced, or None if it must be read afresh."""
        table = self._table
        if table is None or models == self._models:
            return table
        if any(map(_is_placed_by_tape, entries)):
            return None  # It goes wherever the model that it is placed from goes.
        built = list(table.models)
        for number, entry in enumerate(entries):
            if models[number] != self._models[number]:
                try:
                    built[number] = build_model(ModelEntry.read(entry, table.units), table.pack)
                except BadInput:
                    return None
                if built[number].id != table.models[number].id:
                    return None
        return replace(table, models=tuple(built))


last_table = LastTable()
load_table = last_table.load
