"""How does a whole unit get to a place, or charge an enemy?"""

import math
from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated

from tablejudge.budget import Budget
from tablejudge.errors import BadInput, quoted
from tablejudge.explain.unit_moves import Task, in_short, reasons_for
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.annotations import Usage, hidden
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.validation import look_up
from tablejudge.planning.unit_moves import (
    UnitPlan,
    charge,
    first_charge,
    in_contact,
    least_miss,
    march,
    most_in_contact,
    yet_to_meet,
)
from tablejudge.questions.answers import Standing
from tablejudge.questions.declaring import (
    DeclaredMove,
    Name,
    OptionValues,
    Place,
    in_the_pass,
    question,
)
from tablejudge.questions.old import OldAnswer
from tablejudge.questions.phase import PhaseAnswer, play_phase
from tablejudge.rules.charges import charge_of, charge_orders
from tablejudge.rules.moves import judge_move
from tablejudge.rules.orders import can_move, cap_of
from tablejudge.rules.paths import Waypoint, written_path
from tablejudge.rules.units import members_of, units_of

#: Searches for a path, for each of the unit's models and one more.
_SEARCHES_EACH = 8


@dataclass(frozen=True)
class UnitMoveEvidence:
    task: Task
    #: The plan as played, if there is one.
    phase: PhaseAnswer | None


@dataclass(frozen=True, kw_only=True)
class UnitMoveAnswer(OldAnswer):
    """Legal moves that take a unit towards a place or into an enemy, and leave it coherent."""

    found: bool
    #: For `phase`, in order. A model that stays where it is has none.
    moves: tuple[DeclaredMove, ...]
    #: The unit's models that end in contact with the target, or its unit, in file order.
    contacts: tuple[str, ...]
    #: No plan ends nearer the place, or with more in contact; if none is found, there is none.
    proven: bool
    evidence: UnitMoveEvidence = hidden()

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
    """Moves for a whole unit, in an order that works: `to` a place, or to charge a `target`.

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
    name, targets, first = ("", [], None) if target is None else _targets(table, target, members)
    given = {m.id: _orders(table, m, orders, charging=bool(targets)) for m in members}
    able = [m for m in members if can_move(table, m) and cap_of(m, given[m.id]) > 0.0]
    named = bool(table.pack.orders) and (orders is not None or bool(targets))
    drill = UnitPlan(
        table, given, named, tuple(able), Budget(_SEARCHES_EACH * (len(able) + 1)), first
    )
    goal = None if to is None else table.units.read_point(to)
    plan, proven = _charged(drill, targets) if goal is None else _marched(drill, goal)
    played = play_phase(table, plan.moves) if plan else None
    after = plan or drill
    shut_out = bool(targets) and not proven and not in_contact(after, targets)
    task = Task(drill, goal, name, targets, shut_out and _only_the_reading_stops(drill, targets))
    return UnitMoveAnswer(
        found=plan is not None,
        moves=tuple(
            DeclaredMove(m.model, written_path(m.path, table.units), m.orders) for m in after.moves
        ),
        contacts=tuple(m.id for m in in_contact(after, targets)),
        proven=proven,
        **in_short(task, plan, proven),
        reasons=tuple(reasons_for(task, plan, proven, played)),
        warnings=played.warnings if played else table.warnings,
        judged=table,
        evidence=UnitMoveEvidence(task, played),
    )


def _marched(drill: UnitPlan, goal: Point) -> tuple[UnitPlan | None, bool]:
    plan = march(drill, goal)
    if plan is None:
        return None, not drill.waiting
    return plan, math.dist(plan.middle, goal) <= least_miss(drill, goal) + TOLERANCE


def _charged(drill: UnitPlan, targets: list[Model]) -> tuple[UnitPlan | None, bool]:
    start = reduce(UnitPlan.leaving, in_contact(drill, targets), drill)
    if not start.waiting and yet_to_meet(drill) and (move := first_charge(drill, targets)):
        # All are fighting the named model's neighbours, so one breaks off for it.
        broken_off = replace(drill.after(move), waiting=())
        start = broken_off if broken_off.is_coherent else start
    plan = charge(start, targets)
    if plan is None and in_contact(start, targets) and start.is_coherent:
        plan = start
    if plan is None:
        return None, not drill.waiting
    return plan, len(in_contact(plan, targets)) >= most_in_contact(start, targets)


def _only_the_reading_stops(drill: UnitPlan, targets: list[Model]) -> bool:
    """Whether a charge is found that the other reading of `charge_through` alone allows."""
    if (excusing := charge_of(drill.table).other_reading()) is None:
        return False
    move = first_charge(replace(drill, table=excusing, budget=Budget(_SEARCHES_EACH)), targets)
    if move is None:
        return False
    path = [Waypoint(step.end.at) for step in move.steps]
    return not judge_move(drill.table, move.mover, path, move.orders).legal


def _targets(
    table: Table, target: str, members: list[Model]
) -> tuple[str, list[Model], Model | None]:
    """The name, the whole unit, and any model named. A unit's name comes before a model's id."""
    units = units_of(table)
    known = {model.id: [model] for model in table.models} | units
    name = look_up(target, known, "unit or model")
    sides = {model.side for model in members}
    if all(model.side in sides for model in known[name]):
        raise BadInput("bad-question", f"{quoted(name)} is on the unit's own side. Name an enemy.")
    named = None if name in units else known[name][0]
    whole = units[named.unit] if named and named.unit else known[name]
    return name, [model for model in whole if model.side not in sides], named


def _orders(table: Table, model: Model, orders: str | None, *, charging: bool) -> Orders:
    """A target implies a charge, unless other orders are given."""
    own = table.orders_of(model, orders)
    return (charge_orders(table, own) or own) if charging and orders is None else own
