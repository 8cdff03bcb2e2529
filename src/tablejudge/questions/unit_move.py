"""How does a whole unit get to a place, or charge an enemy?"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.errors import BadInput, quoted
from tablejudge.explain.findings import Finding
from tablejudge.explain.plans import explain_unit_move
from tablejudge.model.annotations import Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.validation import look_up
from tablejudge.planning.unit_moves import UnitMove, plan_unit_move
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import (
    DeclaredMove,
    Name,
    OptionValues,
    Place,
    in_the_pass,
    question,
)
from tablejudge.rules.paths import written_path
from tablejudge.rules.units import members_of, units_of


@answer_class
class UnitMoveAnswer(Answer):
    """Legal moves that take a unit towards a place or into an enemy, and leave it coherent."""

    found: bool
    #: `phase` accepts these, in order. A model that stays where it is has none.
    moves: tuple[DeclaredMove, ...]
    #: These models end in contact with the target or its unit. They are in file order.
    contacts: tuple[str, ...]
    #: No plan ends nearer the place, or with more in contact; if none is found, there is none.
    proven: bool
    evidence: UnitMove = hidden()

    @cached_property
    def verdict(self) -> Literal["all-the-way", "part-way", "contact", "no-contact", "no-plan"]:
        return self.evidence.verdict

    def explain(self) -> Iterable[Finding]:
        return explain_unit_move(self.evidence)

    def standing(self) -> Standing:
        return Standing(self.found, "a plan" if self.found else "no plan")


@question(
    "Move a whole unit to a place, or charge with it.",
    in_the_pass(unit="raiders", target="guard"),
)
def unit_move(
    table: Table,
    unit: Annotated[Name, Usage("A unit's name.")],
    *,
    to: Annotated[Place, Usage("Where the middle of the unit should end.")] | None = None,
    target: Annotated[Name, Usage("An enemy unit, or its model to charge first.", "NAME")]
    | None = None,
    orders: Annotated[Name, Usage("Such as charge. Each model's own if left out.")] | None = None,
    options: OptionValues | None = None,
) -> UnitMoveAnswer:
    """Plan a whole unit's moves, in an order that works: `to` a place, or to charge a `target`.

    >>> import tablejudge
    >>> table = tablejudge.example("skirmish-line")
    >>> plan = tablejudge.unit_move(table, "line", target="runner")
    >>> plan.found, tablejudge.phase(table, plan.moves).legal
    (True, True)
    """
    if (to is None) == (target is None):
        raise BadInput("bad-question", "Give either `to`, a place, or `target`, an enemy.")
    table = table.with_options(options)
    members = members_of(table, unit)
    targets, named = ([], None) if target is None else _targets(table, target, members)
    goal = None if to is None else table.units.read_point(to)
    move = plan_unit_move(table, members, orders, goal, targets, named)
    given = move.start.orders_given
    return UnitMoveAnswer(
        found=move.plan is not None,
        moves=tuple(
            DeclaredMove(
                m.mover.id, written_path(m.path, table.units), m.orders.name if given else None
            )
            for m in move.end.moves
        ),
        contacts=tuple(model.id for model in move.contacts),
        proven=move.proven,
        judged=table,
        evidence=move,
    )


def _targets(table: Table, target: str, members: list[Model]) -> tuple[list[Model], Model | None]:
    """Find the whole enemy unit, and any model named. A unit's name comes before a model's id."""
    units = units_of(table)
    known = {model.id: [model] for model in table.models} | units
    name = look_up(target, known, "unit or model")
    sides = {model.side for model in members}
    if all(model.side in sides for model in known[name]):
        raise BadInput("bad-question", f"{quoted(name)} is on the unit's own side. Name an enemy.")
    named = None if name in units else known[name][0]
    whole = units[named.unit] if named and named.unit else known[name]
    return [model for model in whole if model.side not in sides], named
