"""Boil two packs' answers to one question down to a pair of verdicts."""

from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.routes import reached_by
from tablejudge.questions.answers import Standing, legality
from tablejudge.questions.asking import Asked, ask
from tablejudge.questions.reach import can_charge
from tablejudge.questions.screen import screen_standing
from tablejudge.rules.moves import judge_move
from tablejudge.rules.paths import read_path
from tablejudge.study.tally import Change

#: The same position under the first and the second pack.
Tables = tuple[Table, Table]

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


def judge_both(tables: Tables, question: Asked, kind: str = "") -> tuple[Change, int]:
    """For the `kind` "charge", a `route` asks only whether its target is within the allowance."""
    if kind != "charge":
        was, now = (standing_of(table, question) for table in tables)
        return compare_standings(question, was, now)
    before, after = (_can_charge(table, question) for table in tables)
    words = ("cannot be charged", "can be charged")
    return Change("charge", words[before], words[after]), after - before


def standing_of(table: Table, question: Asked) -> Standing:
    """A study's own questions skip the proofs and words that it would never read."""
    match question:
        case {"ask": "screen", "model": str(name), "to": list(goal), **rest} if not rest:
            return screen_standing(table, table.model(name), table.units.read_point(goal))
        case {"ask": "reach", "model": str(name), **rest} if not rest:
            mover = table.model(name)
            region = reached_by(table, mover, table.orders_of(mover)).region
            return Standing(table.units.area(region.area))
        case {"ask": "move", "model": str(name), "path": [list(end)], **rest} if not rest:
            mover, path = table.model(name), read_path([end], table.units)
            legal = judge_move(table, mover, path, table.orders_of(mover)).legal
            return legality(legal)
    return ask(table, question).standing()


def _can_charge(table: Table, question: Asked) -> bool:
    mover, enemy = table.model(str(question["model"])), table.model(str(question["target"]))
    return can_charge(table, mover, table.orders_of(mover, str(question["orders"])), enemy)


def compare_standings(question: Asked, was: Standing, now: Standing) -> tuple[Change, int]:
    """The two verdicts, and 1 if the second is the better for the asker, or -1 if the worse."""
    kind = str(question["ask"])
    if kind == "sight":
        kind = "shot" if question.get("position") else "look"
    gain = _sign(now.worth - was.worth)
    if was.verdict and now.verdict:
        return Change(kind, was.verdict, now.verdict), gain
    if abs(now.worth - was.worth) <= _SAME_AREA * max(was.worth, now.worth):
        gain = 0
    return Change(kind, UNCHANGED, (UNCHANGED, "more", "less")[gain]), gain
