"""Every action, by its `do`. Each takes a table and its fields, and leaves that table as it was."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast

from tablejudge.errors import quoted, suggest
from tablejudge.explain.doubts import FITTED_AGAIN, explain_tape
from tablejudge.explain.findings import Finding
from tablejudge.explain.moves import (
    NO_RULE,
    explain_added,
    explain_new_turn,
    explain_orders,
    explain_removed,
    explain_set,
    explain_table,
    say_not_sailing,
)
from tablejudge.files.bundle import is_traced
from tablejudge.files.editing import read_piece, with_added, with_keys, with_own_keys, without
from tablejudge.files.table_file import TapeEntry
from tablejudge.geometry.core.shapes import EDGES
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.model.tracing import Tape
from tablejudge.model.units import tidy, tidy_point
from tablejudge.model.validation import (
    Entry,
    Name,
    ValidationError,
    choose,
    find_name,
    under,
    value_in,
    yes_or_no,
)
from tablejudge.questions.answers import Answer, answer_class
from tablejudge.questions.declaring import declared_by
from tablejudge.questions.move import MoveAnswer, move
from tablejudge.questions.sail import SailAnswer, sail, sail_answer
from tablejudge.rules.orders import yet_to_sail
from tablejudge.rules.sailing import cut_short
from tablejudge.rules.units import members_of
from tablejudge.uncertainty.taping import with_new_fit, with_tape, without_lapsed_tapes


@answer_class
class ChangeAnswer(Answer):
    """The answer to an action that no rule judges, and which is therefore always made."""

    legal: bool = True
    #: The pieces concerned are as they now are, or as they last were if they have gone.
    pieces: tuple[Piece, ...] = hidden()
    said: Sequence[Finding] = hidden()

    @cached_property
    def verdict(self) -> Literal["legal"]:
        return "legal"

    def explain(self) -> Iterable[Finding]:
        return *self.said, NO_RULE

    def _is_weighed(self) -> bool:
        return True  # Nothing is ruled, so no error can change it.


Fields = dict[str, object]
ActionAnswer = MoveAnswer | SailAnswer | ChangeAnswer


class Step(NamedTuple):
    answer: ActionAnswer
    #: The action leaves this table, even if it is illegal.
    table: Table


def take_action(table: Table, action: object) -> Step:
    """Judge one action. It is an error if it is malformed, or names no such piece."""
    if not isinstance(action, Mapping):
        raise ValidationError(
            f'expected an action such as {{"do": "move", ...}}, not {quoted(action)}.'
        )
    fields = dict(action)
    if (name := fields.pop(find_name("do", fields), None)) is None:
        joined = any(str(key).lower().startswith("do:") for key in fields)
        hint = "Put a space after the colon." if joined else suggest("", ACTIONS)
        raise ValidationError(f"'do' is missing. {hint}")
    with under("do"):
        act = ACTIONS[choose(name, ACTIONS, "action")]
    with under():
        answer, after = act(table, fields)
    return Step(answer, without_lapsed_tapes(after))


def _move(table: Table, fields: Fields) -> Step:
    answer = cast(MoveAnswer, declared_by(move).put(table, fields))
    if table.pack.speeds:
        answer = replace(answer, of_the_action=(say_not_sailing(answer.evidence.mover),))
    given = value_in(fields, "orders") is not None
    return Step(answer, answer.evidence.table_after(orders_given=given))


def _sail(table: Table, fields: Fields) -> Step:
    # A record holds the course itself, so that a better search never changes an old game.
    if value_in(fields, "speed") is None:
        raise ValidationError(
            "'speed' is missing. Add it; the question sail finds a course for a target."
        )
    with under("collide"):
        said = fields.pop(find_name("collide", fields) or "collide", None)
        collide = said is not None and yes_or_no(said)
    answer = cast(SailAnswer, declared_by(sail).put(table, fields))
    if collide and answer.stop:
        course = cut_short(answer.evidence)
        answer = sail_answer(course, answer.target, answer.asked_position, searched=False)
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
    said = explain_orders(models, orders, is_unit=entry.model is None)
    return Step(ChangeAnswer(judged=table, pieces=tuple(models), said=said), table)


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
        is_refitted = _changes_scale(table, piece, entry.keys)
        after = without_lapsed_tapes(with_new_fit(table, after) if is_refitted else after)
    now = after.piece(str(value_in(entry.keys, "id", piece.id)))
    said = [*explain_set(now, entry.keys), *[FITTED_AGAIN] * is_refitted]
    return Step(ChangeAnswer(judged=after, pieces=(now,), said=said), after)


def _changes_scale(table: Table, piece: Piece, keys: Fields) -> bool:
    """Say whether the keys only give a new size to a base by which the photo was measured."""
    if not (table.tracing and isinstance(piece, Model) and is_traced(piece)):
        return False
    is_placed = any(find_name(key, keys) for key in ("id", "at", "facing", "marks", "nominal"))
    is_ruler = piece.nominal or not table.tracing.marks
    return bool(is_ruler and find_name("base", keys) and not is_placed)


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
    return Step(ChangeAnswer(judged=after, pieces=(piece,), said=explain_added(piece)), after)


def _remove(table: Table, fields: Fields) -> Step:
    entry = _Remove.read(fields)
    with under("id"):
        piece = table.piece(entry.id)
    answer = ChangeAnswer(judged=table, pieces=(piece,), said=explain_removed(piece))
    return Step(answer, without(table, piece))


class _Table(Entry):
    keys: dict[str, Any]


def _table(table: Table, fields: Fields) -> Step:
    keys = _Table.read(fields).keys
    with under("keys"):
        after = with_own_keys(table, keys)
    said = list(explain_table(after, keys))
    return Step(ChangeAnswer(judged=after, pieces=(), said=said), after)


def _tape(table: Table, fields: Fields) -> Step:
    entry = TapeEntry.read(fields, table.units)
    with under("between"):
        ends = dict.fromkeys([*table, *EDGES])
        one, other = (choose(name, ends, "piece or edge") for name in entry.between)
        if one == other or not (pieces := [id for id in (one, other) if id in table]):
            raise ValidationError("give two pieces, or a piece and an edge of the table.")
    after, play = with_tape(table, tape := Tape((one, other), entry.gap))
    said = list(explain_tape(after, tape, play))
    return Step(
        ChangeAnswer(judged=after, pieces=tuple(map(after.piece, pieces)), said=said), after
    )


def _next_turn(table: Table, fields: Fields) -> Step:
    Entry.read(fields)
    models = tuple(
        replace(m, moved=False, moving=False, orders=None, given=m.given - {"moved", "moving"})
        if m.moved or m.moving or m.orders
        else m
        for m in table.models
    )
    after = replace(table, models=models, turn=table.turn + 1)
    said = explain_new_turn(after, yet_to_sail(table))
    return Step(ChangeAnswer(judged=after, pieces=(), said=said), after)


ACTIONS: dict[str, Callable[[Table, Fields], Step]] = {
    "move": _move,
    "sail": _sail,
    "orders": _orders,
    "set": _set,
    "add": _add,
    "remove": _remove,
    "table": _table,
    "tape": _tape,
    "next-turn": _next_turn,
}
