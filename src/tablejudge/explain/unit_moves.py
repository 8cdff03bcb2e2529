"""A unit's move, or the lack of one, in words."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.explain.findings import counted, listed
from tablejudge.explain.movement import (
    OVERLAPS_DOUBT,
    allowance_rule,
    charge_rule,
    on_orders,
    reading_stops,
    stays_rule,
    way_rule,
    why_it_stays,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pieces import Model
from tablejudge.planning.unit_moves import UnitPlan, in_contact, yet_to_meet
from tablejudge.questions.old import Short, short
from tablejudge.questions.phase import PhaseAnswer
from tablejudge.rules.orders import can_move


class Task(NamedTuple):
    """What was asked: a `goal`, or else a `target` and its models."""

    start: UnitPlan
    goal: Point | None
    target: str
    targets: list[Model]
    #: No model gets into contact, but one would under the other reading of `charge_through`.
    stopped_by_reading: bool = False

    @property
    def unit(self) -> str:
        return str(self.start.members[0].unit)

    @property
    def deed(self) -> str:
        if self.goal is None:
            return f"charge {self.target}"
        return f"move to {self.start.table.units.say_point(self.goal)}"

    @property
    def may_charge(self) -> bool:
        return any(orders.charge for orders in self.start.orders.values())


def in_short(task: Task, plan: UnitPlan | None, proven: bool) -> Short:
    start, table = task.start, task.start.table
    first = start.members[0]
    if start.waiting:
        charges = task.targets and task.may_charge
        rule = charge_rule(table) if charges else way_rule(table)
    elif can_move(table, first):
        rule = allowance_rule(table, start.orders[first.id])
    else:
        rule = stays_rule(table, first)
    doubts = [str(OVERLAPS_DOUBT)] if task.stopped_by_reading else []
    doubts += [] if proven else [_doubt(task, plan)]
    return short(_verdict(task, plan, proven), _fact(task, plan), doubts, rule=rule)


def reasons_for(
    task: Task, plan: UnitPlan | None, proven: bool, played: PhaseAnswer | None
) -> Iterator[str]:
    start, table = task.start, task.start.table
    yield _verdict(task, plan, proven)
    yield _fact(task, plan)
    for number, move in enumerate(played.moves if played else (), 1):
        far = table.units.say(move.evidence.length)
        does = f"charges {listed(move.contacts)}, {far} away" if move.contacts else f"moves {far}"
        yield f"{number}. {move.evidence.mover.id} {does}."
    for model in start.members:
        if not can_move(table, model):
            yield f"{why_it_stays(table, model)}."
        elif not start.cap(model):
            yield f"{model.id} may not move{on_orders(table, start.orders[model.id])}."
    if len(task.targets) > 1 and yet_to_meet(plan or start):
        yield (
            f"No other model is charged before {task.target}. To charge any that can be reached, "
            f"name its unit, {task.targets[0].unit}."
        )
    if task.stopped_by_reading:
        yield reading_stops("a charge")
    if not proven:
        yield f"{_doubt(task, plan)} Not every order and place is tried, and no base turns."


def _verdict(task: Task, plan: UnitPlan | None, proven: bool) -> str:
    unit, units = task.unit, task.start.table.units
    if plan is None:
        if proven:
            return f"No move: {unit} cannot {task.deed}."
        return f"No way was found for {unit} to {task.deed}."
    if task.goal is not None:
        there = units.say_point(task.goal)
        if (miss := math.dist(plan.middle, task.goal)) > TOLERANCE:
            return f"Part of the way: {unit} ends {units.say(miss, 0.0)} from {there}."
        return f"All the way: {unit} {'moves to' if plan.moves else 'is already at'} {there}."
    if touching := len(in_contact(plan, task.targets)):
        of = counted(len(plan.members), "model")
        enemy = task.target
        if plan.named and len(in_contact(plan, [plan.named])) < touching:
            enemy = str(plan.named.unit)
            enemy += (
                f", but none with {task.target}" if yet_to_meet(plan) else f", {task.target} first"
            )
        return f"Charge: {unit} gets {touching} of its {of} into contact with {enemy}."
    return f"No contact: {unit} moves towards {task.target}."


def _fact(task: Task, plan: UnitPlan | None) -> str:
    start = task.start
    if plan is None:
        if start.waiting:
            return "No move that was tried gains ground and leaves the unit coherent."
        return "None of its models may move."
    if task.targets and not task.may_charge:
        return "It has no orders to charge."
    staying = len(plan.members) - len(plan.moves)
    stay = f", and {staying} {'stays' if staying == 1 else 'stay'}" if staying else ""
    return f"{counted(len(plan.moves), 'model moves', 'models move')}{stay}."


def _doubt(task: Task, plan: UnitPlan | None) -> str:
    if plan is None:
        return "A way may still exist."
    return "More might get into contact." if task.targets else "It might get nearer."
