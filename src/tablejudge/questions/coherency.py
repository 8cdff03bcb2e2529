"""Does a unit hold together?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from tablejudge.explain.findings import CHECK_IT, NEAR_MISS, Short, cited, counted, listed, short
from tablejudge.explain.movement import assumed_of_units
from tablejudge.model.annotations import Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing, VerdictName
from tablejudge.questions.declaring import Name, OptionValues, in_the_pass, question
from tablejudge.rules.orders import Link, Links, coherency_of, groups_of, has_coherency, members_of
from tablejudge.uncertainty.disputes import Reading, other_readings, say_other_way, say_readings

_MOST_BREAKS_TOLD = 8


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
        return [link for link in self._chain if link.holds]

    @property
    def breaks(self) -> list[Link]:
        """Those that are too long: the shortest ways to join the groups."""
        return sorted(
            (link for link in self._chain if not link.holds),
            key=lambda link: link.excess,
        )


@dataclass(frozen=True, kw_only=True)
class CoherencyAnswer(Answer):
    """Whether a unit's models form one chain."""

    coherent: bool
    #: The models that hold together, all in file order.
    groups: tuple[tuple[str, ...], ...]
    #: Each single change of an option that changes the verdict. None unless asked for.
    other_readings: tuple[Reading, ...] | None = None
    evidence: CoherencyEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(self.coherent, "coherent" if self.coherent else "broken")


@question("Does this unit hold together?", in_the_pass(unit="raiders"))
def coherency(
    table: Table,
    unit: Annotated[Name, Usage("A unit's name.")],
    *,
    readings: bool = False,
    options: OptionValues | None = None,
) -> CoherencyAnswer:
    """Whether a unit's models form one chain with no link too long, and the groups they make.

    >>> import tablejudge
    >>> tablejudge.coherency(tablejudge.example("skirmish-line"), "line").coherent
    True
    """
    table = table.with_options(options)
    members = members_of(table, unit)
    evidence = CoherencyEvidence(table, members[0].unit or unit, tuple(members))
    groups = groups_of(table, evidence.models)
    reasons = tuple(_reasons(evidence, groups))

    def judge(on: Table) -> VerdictName:
        return "coherent" if len(groups_of(on, evidence.models)) == 1 else "broken"

    verdict = "coherent" if len(groups) == 1 else "broken"
    disputed = ("coherency", "coherency_from")
    others = other_readings(table, disputed, verdict, judge) if readings else None
    return CoherencyAnswer(
        coherent=len(groups) == 1,
        groups=groups,
        **_in_short(evidence, len(groups), reasons, others),
        reasons=(
            *reasons,
            *([] if others is None else [say_readings(verdict, others)]),
            *assumed_of_units(table, [unit] if len(members) > 1 else []),
        ),
        other_readings=others,
        warnings=table.warnings + tuple(_warnings(evidence)),
        judged=table,
        evidence=evidence,
    )


def _shortest_chain(table: Table, models: Sequence[Model]) -> list[Link]:
    """A minimum spanning tree, by Prim's method. Centres rule out most pairs cheaply."""
    newest, *others = models
    across = max(math.hypot(model.base.length, model.base.width) for model in models)
    links = Links(table, models)
    nearest = [Link(math.inf, newest, other, 0.0) for other in others]
    chain = []
    while nearest:
        for number, best in enumerate(nearest):
            if math.dist(newest.at, best.other.at) - across - links.longest < best.excess:
                link = links.between(newest, best.other)
                if link.excess < best.excess:
                    nearest[number] = link
        chain.append(nearest.pop(min(range(len(nearest)), key=lambda n: nearest[n].excess)))
        newest = chain[-1].other
    return chain


def _reasons(evidence: CoherencyEvidence, groups: tuple[tuple[str, ...], ...]) -> Iterator[str]:
    table, unit = evidence.table, evidence.unit
    say = table.units.say
    between = "between centres" if table.options.coherency_from == "centre" else "between bases"
    if len(evidence.models) == 1:
        yield f"Coherent: {unit} has only one model."
    elif len(groups) == 1:
        length, one, other, limit = max(evidence.links, key=lambda link: link.excess)
        most = "longest" if all(link.limit == limit for link in evidence.links) else "tautest"
        yield f"Coherent: the {counted(len(evidence.models), 'model')} of {unit} form one chain."
        yield (
            f"Its {most} link, from {one.id} to {other.id}, is {say(length, limit)} {between}; "
            f"{say(limit, length)} is allowed."
        )
    else:
        parts = listed(f"({listed(group)})" for group in groups)
        yield f"Not coherent: {unit} falls into {len(groups)} groups: {parts}."
        for length, one, other, limit in evidence.breaks[:_MOST_BREAKS_TOLD]:
            yield (
                f"From {one.id} to {other.id} is {say(length, limit)} {between}, "
                f"{say(length - limit)} more than the {say(limit, length)} allowed."
            )


def _in_short(
    evidence: CoherencyEvidence,
    groups: int,
    reasons: Sequence[str],
    others: Sequence[Reading] | None,
) -> Short:
    table, (headline, *facts) = evidence.table, reasons
    limit = table.options.coherency
    if groups > 1:
        headline = f"Not coherent: {evidence.unit} falls into {groups} groups."
    links = evidence.breaks or evidence.links
    close = links and abs(max(link.excess for link in links)) <= NEAR_MISS
    ends = "centres" if table.options.coherency_from == "centre" else "bases"
    rule = f"A unit must form one chain, with at most {table.units.say(limit)} between {ends}"
    by_class = [model for model in evidence.models if model.coherency is None]
    own = {table.class_of(m).name: coherency_of(table, m) for m in by_class}
    own = {name: length for name, length in own.items() if length != limit}
    rule += "".join(f", or {table.units.say(own[name])} for the class {name}" for name in own)
    if len(by_class) < len(evidence.models):
        rule += ", or a model's own length"
    return short(
        headline,
        facts[0] if facts else None,
        [*([CHECK_IT] if close else []), *map(say_other_way, others or ())],
        rule=cited(table, rule, "coherency", "coherency_from", *(("classes", n) for n in own)),
    )


def _warnings(evidence: CoherencyEvidence) -> Iterator[str]:
    table = evidence.table
    if not has_coherency(table, evidence.models):
        yield f"The {table.pack.name} rules set no coherency distance. Set the option `coherency`."
    sides = sorted({model.side for model in evidence.models})
    if len(sides) > 1:
        yield f"The unit {evidence.unit} has models of more than one side: {listed(sides)}."
