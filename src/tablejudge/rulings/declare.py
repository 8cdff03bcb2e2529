"""Declare a question once, as a typed function. Every door checks its fields the same way."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast, get_type_hints

from pydantic import create_model

from tablejudge.errors import BadInput
from tablejudge.rulings.answer import Answer
from tablejudge.table.document import Document
from tablejudge.table.entries import Entry, Flag
from tablejudge.table.flaws import Flaw
from tablejudge.table.table import Table

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Question:
    """A rule that takes a table and some fields, and gives an answer."""

    def __init__(self, rule: Callable[..., Any]) -> None:
        self.name = rule.__name__
        self.summary = (inspect.getdoc(rule) or "").partition("\n\n")[0].replace("\n", " ")
        self.rule = rule
        self.parameters = list(inspect.signature(rule).parameters.values())[1:]

    @functools.cached_property
    def fields(self) -> type[Entry]:
        hints = get_type_hints(self.rule, include_extras=True)
        declared: dict[str, Any] = {
            field.name: (
                Flag if hints[field.name] is bool else hints[field.name],
                ... if field.default is field.empty else field.default,
            )
            for field in self.parameters
        }
        return create_model(f"{self.name.title()}Question", __base__=Entry, **declared)

    @property
    def answer(self) -> type[Answer]:
        return cast(type[Answer], get_type_hints(self.rule)["return"])

    def put(self, table: Table, fields: Mapping[str, object]) -> Any:
        """The answer for `fields`. Raises `Flaw` if one has the wrong form."""
        return self.rule(table, **vars(self.fields.read(fields, table.units)))


def question(rule: _Function) -> _Function:
    """Make `rule` a public function that checks its fields. Its `Question` is kept on it."""
    declared = Question(rule)
    in_order = [p.name for p in declared.parameters if p.kind is not p.KEYWORD_ONLY]

    @functools.wraps(rule)
    def checked(table: Table, *values: object, **named: object) -> Any:
        if not isinstance(table, Table):
            message = f"{declared.name}() takes a table first. Make one with tablejudge.load()."
            raise BadInput("bad-table", message)
        fields = dict(zip(in_order, values, strict=False), **named)
        if len(fields) < len(values) + len(named):
            inspect.signature(rule).bind(table, *values, **named)  # Raises Python's own TypeError.
        try:
            return declared.put(table, fields)
        except Flaw as flaw:
            raise Document(fields).blame(flaw, "bad-question") from None

    vars(checked)["declared"] = declared
    return cast(_Function, checked)
