"""Whom must my friends charge, for this model to get through?"""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from tablejudge.explain.findings import Finding
from tablejudge.explain.plans import explain_breakthrough
from tablejudge.model.annotations import hidden
from tablejudge.model.table import Table
from tablejudge.planning.breakthroughs import Breakthrough, fewest_charges
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import (
    DeclaredMove,
    Goal,
    ModelId,
    OptionValues,
    in_the_pass,
    question,
)
from tablejudge.rules.paths import written_path


@answer_class
class BreakthroughAnswer(Answer):
    """The fewest friendly charges that let a model reach a point this phase."""

    found: bool
    #: `phase` accepts these: the charges in order, then the model's own move.
    moves: tuple[DeclaredMove, ...]
    #: No plan has fewer charges; or, if none is found, there is none at all.
    proven: bool
    #: These units are out of coherency once the plan is played.
    incoherent_units: tuple[str, ...]
    evidence: Breakthrough = hidden()

    @cached_property
    def verdict(self) -> Literal["found", "not-found"]:
        return "found" if self.found else "not-found"

    def explain(self) -> Iterable[Finding]:
        return explain_breakthrough(self.evidence)

    def standing(self) -> Standing:
        return Standing(self.found, "a plan" if self.found else "no plan")


@question(
    "Who must charge first, so that this model gets through?",
    in_the_pass(model="runner", to=[80, 185]),
)
def breakthrough(
    table: Table, model: ModelId, to: Goal, *, options: OptionValues | None = None
) -> BreakthroughAnswer:
    """Find the fewest friendly charges, in order, that let a model reach a point this phase.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> plan = tablejudge.breakthrough(valley, "second", (530, 440))
    >>> len(plan.moves), plan.proven, tablejudge.phase(valley, plan.moves).legal
    (2, True, True)
    """
    table = table.with_options(options)
    runner, goal = table.model(model), table.units.read_point(to)
    search = fewest_charges(table, runner, goal)
    return BreakthroughAnswer(
        found=bool(search.moves),
        moves=tuple(
            DeclaredMove(
                m.mover.id,
                written_path(m.path, table.units),
                None if m.mover.id == runner.id else m.orders.name,
            )
            for m in search.moves
        ),
        proven=search.proven,
        incoherent_units=search.incoherent_units,
        judged=table,
        evidence=search,
    )
