"""Declare a question once, as a typed function. Every door follows from the declaration."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar, cast, get_type_hints

from pydantic import create_model

from tablejudge.errors import BadInput
from tablejudge.rulings.answer import Answer
from tablejudge.table.document import Document
from tablejudge.table.entries import Entry, Flag
from tablejudge.table.flaws import Flaw
from tablejudge.table.plain import Data
from tablejudge.table.table import Table

_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., object])
_Rule = TypeVar("_Rule", bound=Callable[..., Answer])


class _Checked(Generic[_Result]):
    """A function of a table and some fields, whose annotations say how to check them."""

    def __init__(self, rule: Callable[..., _Result]) -> None:
        self.name = rule.__name__
        self.rule = rule
        self.hints = get_type_hints(rule, include_extras=True)
        self.parameters = list(inspect.signature(rule).parameters.values())[1:]

    @functools.cached_property
    def fields(self) -> type[Entry]:
        declared: dict[str, Any] = {
            field.name: (
                Flag if self.hints[field.name] is bool else self.hints[field.name],
                ... if field.default is field.empty else field.default,
            )
            for field in self.parameters
        }
        return create_model(self.name, __base__=Entry, **declared)

    def put(self, table: Table, fields: Mapping[str, object]) -> _Result:
        """The answer for `fields`. Raises `Flaw` if one has the wrong form."""
        return self.rule(table, **vars(self.fields.read(fields, table.units)))

    def as_function(self) -> Callable[..., _Result]:
        in_order = [p.name for p in self.parameters if p.kind is not p.KEYWORD_ONLY]

        @functools.wraps(self.rule)
        def function(table: Table, *values: object, **named: object) -> _Result:
            if not isinstance(table, Table):
                message = f"{self.name}() takes a table first. Make one with tablejudge.load()."
                raise BadInput("bad-table", message)
            fields = dict(zip(in_order, values, strict=False), **named)
            if len(fields) < len(values) + len(named):
                inspect.signature(self.rule).bind(table, *values, **named)  # Python's TypeError.
            try:
                return self.put(table, fields)
            except Flaw as flaw:
                raise Document(fields).blame(flaw, "bad-question") from None

        vars(function)["declared"] = self
        return function


class Question(_Checked[Answer]):
    def __init__(self, rule: Callable[..., Answer], asks: str, sample: Data) -> None:
        super().__init__(rule)
        self.asks = asks
        self.sample = sample
        self.summary = (inspect.getdoc(rule) or "").partition("\n\n")[0].replace("\n", " ")
        self.answer: type[Answer] = self.hints["return"]


def question(asks: str, sample: Data) -> Callable[[_Rule], _Rule]:
    """Make a rule a question, whose `Question` is kept on it as `declared`.

    `asks` is its line in `--help`. `sample` is the fields and the `table` of a small request.
    """

    def declare(rule: _Rule) -> _Rule:
        return cast(_Rule, Question(rule, asks, sample).as_function())

    return declare


def declared_by(function: Callable[..., Answer]) -> Question:
    declared: Question = vars(function)["declared"]
    return declared


def checked(rule: _Function) -> _Function:
    """Check the fields of a function that is for Python alone, as a question's are checked."""
    return cast(_Function, _Checked(rule).as_function())
