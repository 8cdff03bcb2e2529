"""TEMPORARY: for the questions that do not yet give findings. Delete with the last of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypedDict

from tablejudge.explain.findings import Detail, Doubt, Fact, Finding, Headline, Rule, assumed
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer


class Short(TypedDict):
    """The fields of an `Answer` of the same names."""

    headline: str
    fact: str | None
    doubt: str | None
    rule: str


def short(
    headline: str, fact: str | None = None, doubts: Iterable[str | None] = (), *, rule: str
) -> Short:
    """The first of `doubts` is always told, and the others while there is room."""
    told: list[str] = []
    for doubt in filter(None, doubts):
        if not told or len(" ".join([headline, fact or "", *told, doubt]).split()) <= (45):
            told.append(doubt)
    return Short(headline=headline, fact=fact, doubt=" ".join(told) or None, rule=rule)


@dataclass(frozen=True, kw_only=True)
class OldAnswer(Answer):
    headline: str = field(default="")
    fact: str | None = field(default=None)
    doubt: str | None = field(default=None)
    rule: str = field(default="")
    reasons: tuple[str, ...] = field(default=())
    warnings: tuple[str, ...] = field(default=())

    @cached_property
    def verdict(self) -> str:
        return "old"

    def explain(self) -> Iterable[Finding]:
        yield Headline(self.headline or self.reasons[0])
        yield from map(Fact, filter(None, [self.fact]))
        yield from map(Doubt, filter(None, [self.doubt]))
        yield Rule(self.rule)
        yield from map(Detail, self.reasons)


def old_assumed(table: Table, *keys: str, also: Iterable[str] = ()) -> tuple[str, ...]:
    clauses = dict.fromkeys([*also, *assumed(table, *keys)])
    return (f"Assumed: {'; '.join(clauses)}.",) if clauses else ()
