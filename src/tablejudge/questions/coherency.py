"""Does this unit hold together?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.explain.doubts import with_doubts
from tablejudge.explain.findings import Finding
from tablejudge.explain.measures import explain_coherency
from tablejudge.model.annotations import Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import Name, OptionValues, in_the_pass, question
from tablejudge.rules.units import (
    groups_of,
    members_of,
    shortest_chain,
)
from tablejudge.uncertainty.disputes import (
    Dispute,
    Reading,
)


@dataclass(frozen=True, kw_only=True)
class _Dispute(Dispute):
    models: Sequence[Model]

    def verdict_on(self, table: Table) -> str:
        return "coherent" if len(groups_of(table, self.models)) == 1 else "broken"

    def disputed_options(self) -> Sequence[str]:
        return "coherency", "coherency_from"


@answer_class
class CoherencyAnswer(Answer):
    """Whether a unit's models form one chain."""

    coherent: bool
    #: These models hold together. All are in file order.
    groups: tuple[tuple[str, ...], ...]
    models: Sequence[Model] = hidden()
    dispute: Dispute = hidden()

    @cached_property
    def verdict(self) -> Literal["coherent", "broken"]:
        return "coherent" if self.coherent else "broken"

    @cached_property
    def other_readings(self) -> tuple[Reading, ...] | None:
        """Each single change of an option that changes the verdict, with `readings`."""
        return self.dispute.readings

    def explain(self) -> Iterable[Finding]:
        chain = shortest_chain(self.judged, self.models)
        findings = explain_coherency(self.judged, self.models, self.groups, chain)
        return with_doubts(self.dispute, self.verdict, findings)

    def standing(self) -> Standing:
        return Standing(self.coherent, self.verdict)


@question("Does this unit hold together?", in_the_pass(unit="raiders"))
def coherency(
    table: Table,
    unit: Annotated[Name, Usage("A unit's name.")],
    *,
    readings: bool = False,
    options: OptionValues | None = None,
) -> CoherencyAnswer:
    """Say whether a unit's models form one chain with no link too long, and in which groups.

    >>> import tablejudge
    >>> tablejudge.coherency(tablejudge.example("skirmish-line"), "line").coherent
    True
    """
    table = table.with_options(options)
    models = members_of(table, unit)
    groups = groups_of(table, models)
    dispute = _Dispute(table=table, models=models, tries_readings=readings)
    return CoherencyAnswer(
        coherent=len(groups) == 1, groups=groups, judged=table, models=models, dispute=dispute
    )
