"""Every action, by its `do`. Each takes a table and its fields, and leaves that table as it was."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from tablejudge.errors import quoted, suggest
from tablejudge.explain.findings import listed
from tablejudge.files.editing import read_piece, with_added, with_keys, without
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.model.units import tidy, tidy_point
from tablejudge.model.validation import (
    Entry,
    Name,
    ValidationError,
    choose,
    find_name,
    under,
    value_in,
)
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import declared_by
from tablejudge.questions.move import MoveAnswer, move
from tablejudge.questions.phase import after_move
from tablejudge.questions.sail import SailAnswer, sail
from tablejudge.rules.orders import members_of


@dataclass(frozen=True, kw_only=True)
class ChangeAnswer(Answer):
    """Orders given, a piece changed, added or removed, or a new turn."""

    legal: bool = True
    #: The pieces concerned: as they now are, or as they last were if they have gone.
    pieces: tuple[Piece, ...] = hidden()

    def standing(self) -> Standing:
        return Standing(True, "legal")


def changed(shown: Table, sentence: str, *pieces: Piece) -> ChangeAnswer:
    """`shown` is the table that has `pieces` on it."""
    return ChangeAnswer(
        rule="tablejudge judges only moves. The players decide the rest.",
        reasons=(sentence,),
        warnings=shown.warnings,
        judged=shown,
        pieces=pieces,
    )


_LONGEST_VALUES = 100

Fields = dict[str, object]
ActionAnswer = MoveAnswer | SailAnswer | ChangeAnswer


class Step(NamedTuple):
    answer: ActionAnswer
    #: As the action leaves it, even if that is illegal.
    table: Table


def take_action(table: Table, action: object) -> Step:
    """Raises `ValidationError` if the action is malformed, or names no such piece."""
    if not isinstance(action, Mapping):
        raise ValidationError(
            f'expected an action such as {{"do": "move", ...}}, not {quoted(action)}.'
        )
    fields = dict(action)
    if (name := fields.pop(find_name("do", fields), None)) is None:
        joined = any(str(key).lower().startswith("do:") for key in fields)
        mend = "Put a space after the colon." if joined else suggest("", ACTIONS)
        raise ValidationError(f"'do' is missing. {mend}")
    with under("do"):
        act = ACTIONS[choose(name, ACTIONS, "action")]
    with under():
        return act(table, fields)


def _move(table: Table, fields: Fields) -> Step:
    answer = cast(MoveAnswer, declared_by(move).put(table, fields))
    given = value_in(fields, "orders") is not None
    return Step(answer, after_move(table, answer.evidence, orders_given=given))


def _sail(table: Table, fields: Fields) -> Step:
    # A record holds the course itself, so that a better search never changes an old game.
    if value_in(fields, "speed") is None:
        raise ValidationError(
            "'speed' is missing. Add it; the question sail finds a course for a target."
        )
    answer = cast(SailAnswer, declared_by(sail).put(table, fields))
    ship = answer.evidence.arrived
    ship = replace(ship, at=tidy_point(ship.at), facing=float(tidy(ship.facing)))
    return Step(answer, table.with_piece(ship))


class _Orders(Entry):
    model: Name | None = None
    unit: Name | None = None
    orders: Name | None = None


def _orders(table: Table, fields: Fields) -> Step:
    entry = _Orders.read(fields)
    if not find_name("orders", fields):
        raise ValidationError("'orders' is missing. Add it; null clears them.")
    if (entry.model is None) == (entry.unit is None):
        raise ValidationError("give either a model or a unit.")
    with under("model" if entry.model else "unit"):
        models = [table.model(entry.model)] if entry.model else members_of(table, entry.unit or "")
    with under("orders"):
        orders = entry.orders and table.orders_of(models[0], entry.orders).name
    for model in models:
        table = table.with_piece(replace(model, orders=orders))
    who = models[0].id if entry.model else f"The unit {models[0].unit}"
    return Step(changed(table, f"{who} has {orders or 'no'} orders.", *models), table)


class _Remove(Entry):
    id: Name


class _Set(_Remove):
    keys: dict[str, Any]


def _set(table: Table, fields: Fields) -> Step:
    entry = _Set.read(fields)
    with under("id"):
        piece = table.piece(entry.id)
    with under("keys"):
        after = with_keys(table, piece, entry.keys)
    now = after.piece(str(value_in(entry.keys, "id", piece.id)))
    answer = changed(after, f"{now.id} changes: {listed(entry.keys) or 'nothing'}.", now)
    return Step(replace(answer, fact=_values_given(entry.keys)), after)


def _values_given(keys: Fields) -> str | None:
    """Such as `Now at: [50, 30].`, if that is short enough to read."""
    values = json.dumps(keys, ensure_ascii=False, default=str)[1:-1].replace('"', "")
    return f"Now {values}." if 0 < len(values) <= _LONGEST_VALUES and values.isprintable() else None


class _Add(Entry):
    model: Any = None
    terrain: Any = None


def _add(table: Table, fields: Fields) -> Step:
    entry = _Add.read(fields)
    if len(entry.given) != 1:
        raise ValidationError(
            "give either a model or terrain, with the keys that it has in a file."
        )
    (key,) = entry.given
    with under(key):
        piece = read_piece(table, Model if key == "model" else Terrain, getattr(entry, key))
        after = with_added(table, piece)
    return Step(changed(after, f"{piece.id} is put on the table.", piece), after)


def _remove(table: Table, fields: Fields) -> Step:
    entry = _Remove.read(fields)
    with under("id"):
        piece = table.piece(entry.id)
    return Step(changed(table, f"{piece.id} is removed.", piece), without(table, piece))


def _next_turn(table: Table, fields: Fields) -> Step:
    Entry.read(fields)
    models = tuple(
        replace(m, moved=False, moving=False, orders=None, given=m.given - {"moved", "moving"})
        if m.moved or m.moving or m.orders
        else m
        for m in table.models
    )
    after = replace(table, models=models, turn=table.turn + 1)
    return Step(changed(after, f"Turn {after.turn} begins."), after)


ACTIONS: dict[str, Callable[[Table, Fields], Step]] = {
    "move": _move,
    "sail": _sail,
    "orders": _orders,
    "set": _set,
    "add": _add,
    "remove": _remove,
    "next-turn": _next_turn,
}
