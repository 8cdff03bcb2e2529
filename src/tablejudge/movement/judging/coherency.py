"""Does a unit hold together?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.movement.rules.units import (
    groups_of,
    has_coherency,
    link_holds,
    link_length,
    units_of,
)
from tablejudge.rulings.answer import Answer, Standing, hidden
from tablejudge.rulings.declare import question
from tablejudge.rulings.fields import Name, OptionValues
from tablejudge.rulings.marks import Usage
from tablejudge.rulings.samples import in_the_pass
from tablejudge.rulings.short_form import CHECK_IT, NEAR_MISS, Short, short
from tablejudge.rulings.sources import cited
from tablejudge.rulings.words import counted, listed
from tablejudge.table.pieces import Model
from tablejudge.table.spelling import find_name
from tablejudge.table.table import Table

_MOST_BREAKS_TOLD = 8


class Link(NamedTuple):
    """Two models of a unit, and how far apart they count as being."""

    length: float
    one: Model
    other: Model


@dataclass(frozen=True)
class CoherencyEvidence:
    """A unit's models, and the shortest chain that joins them all."""

    table: Table
    unit: str
    models: tuple[Model, ...]

    @cached_property
    def _chain(self) -> list[Link]:
        return _shortest_chain(self.table, self.models)

    @property
    def links(self) -> list[Link]:
        """The links of that chain that hold."""
        return [link for link in self._chain if link_holds(self.table, link.length)]

    @property
    def breaks(self) -> list[Link]:
        """Those that are too long: the shortest ways to join the groups."""
        return sorted(
            (link for link in self._chain if not link_holds(self.table, link.length)),
            key=lambda link: link.length,
        )


@dataclass(frozen=True, kw_only=True)
class CoherencyAnswer(Answer):
    """Whether a unit's models form one chain."""

    coherent: bool
    #: The models that hold together, all in file order.
    groups: tuple[tuple[str, ...], ...]
    evidence: CoherencyEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(self.coherent, "coherent" if self.coherent else "broken")


@question("Does this unit hold together?", in_the_pass(unit="raiders"))
def coherency(
    table: Table,
    unit: Annotated[Name, Usage("A unit's name.")],
    *,
    options: OptionValues | None = None,
) -> CoherencyAnswer:
    """Whether a unit's models form one chain with no link too long, and the groups they make.

    >>> import tablejudge
    >>> tablejudge.coherency(tablejudge.example("skirmish-line"), "line").coherent
    True
    """
    table = table.with_options(options)
    units = units_of(table)
    name = find_name(unit, units)
    if name is None:
        mend = suggest(unit, units) if units else "Give its models a `unit` in the table file."
        raise BadInput("unknown-id", f"There is no unit called {quoted(unit)}. {mend}")
    evidence = CoherencyEvidence(table, name, tuple(units[name]))
    groups = groups_of(table, evidence.models)
    reasons = tuple(_reasons(evidence, groups))
    return CoherencyAnswer(
        coherent=len(groups) == 1,
        groups=groups,
        **_in_short(evidence, len(groups), reasons),
        reasons=reasons,
        warnings=table.warnings + tuple(_warnings(evidence)),
        judged=table,
        evidence=evidence,
    )


def _shortest_chain(table: Table, models: Sequence[Model]) -> list[Link]:
    """A minimum spanning tree, by Prim's method. Centres rule out most pairs cheaply."""
    newest, *others = models
    across = max(math.hypot(model.base.length, model.base.width) for model in models)
    nearest = [Link(math.inf, newest, other) for other in others]
    chain = []
    while nearest:
        for number, (length, _, other) in enumerate(nearest):
            if math.dist(newest.at, other.at) - across < length:
                apart = link_length(table, newest, other)
                if apart < length:
                    nearest[number] = Link(apart, newest, other)
        chain.append(nearest.pop(min(range(len(nearest)), key=lambda n: nearest[n].length)))
        newest = chain[-1].other
    return chain


def _reasons(evidence: CoherencyEvidence, groups: tuple[tuple[str, ...], ...]) -> Iterator[str]:
    table, unit = evidence.table, evidence.unit
    say, limit = table.units.say, table.options.coherency
    between = "between centres" if table.options.coherency_from == "centre" else "between bases"
    if len(evidence.models) == 1:
        yield f"Coherent: {unit} has only one model."
    elif len(groups) == 1:
        length, one, other = max(evidence.links, key=lambda link: link.length)
        yield f"Coherent: the {counted(len(evidence.models), 'model')} of {unit} form one chain."
        yield (
            f"Its longest link, from {one.id} to {other.id}, is {say(length, limit)} {between}; "
            f"{say(limit, length)} is allowed."
        )
    else:
        parts = listed(f"({listed(group)})" for group in groups)
        yield f"Not coherent: {unit} falls into {len(groups)} groups: {parts}."
        for length, one, other in evidence.breaks[:_MOST_BREAKS_TOLD]:
            yield (
                f"From {one.id} to {other.id} is {say(length, limit)} {between}, "
                f"{say(length - limit)} more than the {say(limit, length)} allowed."
            )


def _in_short(evidence: CoherencyEvidence, groups: int, reasons: Sequence[str]) -> Short:
    table, (headline, *facts) = evidence.table, reasons
    limit = table.options.coherency
    if groups > 1:
        headline = f"Not coherent: {evidence.unit} falls into {groups} groups."
    links = evidence.breaks or evidence.links
    close = links and abs(max(link.length for link in links) - limit) <= NEAR_MISS
    ends = "centres" if table.options.coherency_from == "centre" else "bases"
    rule = f"A unit must form one chain, with at most {table.units.say(limit)} between {ends}"
    return short(
        headline,
        facts[0] if facts else None,
        [CHECK_IT] if close else [],
        rule=cited(table, rule, "coherency", "coherency_from"),
    )


def _warnings(evidence: CoherencyEvidence) -> Iterator[str]:
    table = evidence.table
    if not has_coherency(table):
        yield f"The {table.pack.name} rules set no coherency distance. Set the option `coherency`."
    sides = sorted({model.side for model in evidence.models})
    if len(sides) > 1:
        yield f"The unit {evidence.unit} has models of more than one side: {listed(sides)}."
