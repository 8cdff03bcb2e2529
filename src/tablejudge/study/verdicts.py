"""Boil two packs' answers to one question down to a pair of verdicts."""

from collections.abc import Mapping
from typing import Any

from tablejudge.movement.routing.reach import can_charge
from tablejudge.questions.asking import ask
from tablejudge.rulings.words import counted
from tablejudge.study.tally import Change
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.grading import VISIBILITIES

#: The same position under the first and the second pack.
Tables = tuple[Table, Table]

#: For each question with a yes or no: its field, and its verdicts from the asker's worst to best.
_YES_OR_NO: dict[str, tuple[str, dict[object, str]]] = {
    "move": ("legal", {False: "illegal", True: "legal"}),
    "phase": ("legal", {False: "illegal", True: "legal"}),
    "route": ("found", {False: "no route", True: "a route"}),
    "breakthrough": ("found", {False: "no plan", True: "a plan"}),
    "screen": ("sealed", {True: "sealed", None: "undecided", False: "open"}),
    "coherency": ("coherent", {False: "broken", True: "coherent"}),
}
#: The first verdict of a question that measures an amount. The second is this, more or less.
UNCHANGED = "as it was"
#: Areas are good to 0.1% each, so a smaller difference than this may be none.
_SAME_AREA = 0.003


def group_of(table: Table, model: Model) -> str:
    """A model's class, or in a game without classes its base size."""
    if table.pack.classes:
        return model.class_ or next(iter(table.pack.classes))
    base = model.base
    size = f"{base.length:g} mm round" if base.round else f"{base.length:g} x {base.width:g} mm"
    return base.name or size


def _sign(difference: float) -> int:
    return (difference > 0) - (difference < 0)


def judge_both(tables: Tables, question: Mapping[str, Any], kind: str = "") -> tuple[Change, int]:
    """For the `kind` "charge", a `route` asks only whether its target is within the allowance."""
    if kind != "charge":
        first, second = (ask(table, question) for table in tables)
        return compare_answers(question, first, second)
    before, after = (_can_charge(table, question) for table in tables)
    words = ("cannot be charged", "can be charged")
    return Change("charge", words[before], words[after]), after - before


def _can_charge(table: Table, question: Mapping[str, Any]) -> bool:
    mover, enemy = table.model(question["model"]), table.model(question["target"])
    return can_charge(table, mover, table.orders_of(mover, question["orders"]), enemy)


def compare_answers(question: Mapping[str, Any], first: Any, second: Any) -> tuple[Change, int]:
    """The two verdicts, and 1 if the second is the better for the asker, or -1 if the worse."""
    name, answers = question["ask"], (first, second)
    if name == "sight":
        change = Change(
            "shot" if question.get("position") else "look", *(a.visibility for a in answers)
        )
        return change, _sign(VISIBILITIES.index(change.after) - VISIBILITIES.index(change.before))
    if name in _YES_OR_NO:
        field, verdicts = _YES_OR_NO[name]
        change = Change(name, *(verdicts[getattr(answer, field)] for answer in answers))
        order = list(verdicts.values())
        return change, _sign(order.index(change.after) - order.index(change.before))
    if name == "barrage":
        caught = (counted(answer.count, "stand") for answer in answers)
        return Change(name, *caught), _sign(first.count - second.count)
    was, now = (_amount(name, answer) for answer in answers)
    gain = _sign(now - was) if abs(now - was) > _SAME_AREA * max(was, now) else 0
    return Change(name, UNCHANGED, (UNCHANGED, "more", "less")[gain]), gain


def _amount(name: str, answer: Any) -> float:
    """How much the asker has of what the question measures."""
    if name == "targets":
        return sum(VISIBILITIES.index(shot.visibility) for shot in answer.targets)
    if name == "cover":
        return float(2 * answer.shares["blocked"] + answer.shares["partial"])
    return float(answer.area)
