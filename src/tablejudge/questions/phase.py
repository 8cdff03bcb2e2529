"""Several moves in order, each on the table that the ones before it leave."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from tablejudge.explain.findings import Short, counted, listed, short
from tablejudge.explain.movement import assumed_of_units, way_rule
from tablejudge.explain.moves import say_fault
from tablejudge.files.documents import Document, FileEntry, write_file
from tablejudge.files.saving import checked, text_for
from tablejudge.model.table import Table
from tablejudge.model.validation import FORMAT, ValidationError, under
from tablejudge.questions.answers import Answer, Standing, TableAfter, legality, to_plain
from tablejudge.questions.declaring import DeclaredMove, Moves, OptionValues, in_the_pass, question
from tablejudge.questions.move import MoveAnswer, move_answer
from tablejudge.rules.moves import Judgement, judge_move
from tablejudge.rules.orders import (
    incoherent_units,
    is_yet_to_move,
    say_mixed,
    units_on_mixed_orders,
)
from tablejudge.rules.paths import Waypoint, read_path
from tablejudge.rules.zones import is_pinned
from tablejudge.uncertainty.disputes import clause_for, other_values


class PlannedMove(NamedTuple):
    """A declared move in millimetres."""

    model: str
    path: Sequence[Waypoint]
    orders: str | None = None


@dataclass(frozen=True, kw_only=True)
class PhaseAnswer(Answer):
    """The rulings on a phase's moves, and the table that they leave."""

    #: Whether every move was.
    legal: bool
    moves: tuple[MoveAnswer, ...]
    #: The units that are out of coherency afterwards.
    incoherent_units: tuple[str, ...]
    #: The units whose models have different orders afterwards.
    mixed_orders: tuple[str, ...]
    #: Every model that is pinned afterwards.
    pinned: tuple[str, ...]
    #: Every model that may still move afterwards.
    yet_to_move: tuple[str, ...]
    #: The table afterwards.
    table: TableAfter

    def standing(self) -> Standing:
        return legality(self.legal)


@question(
    "Judge several moves in order, with pinning between them.",
    in_the_pass(
        moves=[
            {"model": "scout", "path": [[50, 130]], "orders": "charge"},
            {"model": "runner", "path": [[80, 185]]},
        ]
    ),
)
def phase(
    table: Table, moves: Moves, *, readings: bool = False, options: OptionValues | None = None
) -> PhaseAnswer:
    """Judge moves in order, pinning as they go. An illegal move is not made.

    >>> import tablejudge
    >>> charge = {"model": "first", "path": [(500, 380)], "orders": "charge"}
    >>> follow = {"model": "second", "path": [(530, 440)]}
    >>> valley = tablejudge.example("valley")
    >>> tablejudge.phase(valley, [charge, follow]).legal
    True
    >>> tablejudge.phase(valley, [follow, charge]).legal
    False
    """
    planned = [PlannedMove(m.model, read_path(m.path, table.units), m.orders) for m in moves]
    answer = play_phase(table.with_options(options), planned)
    if readings and (others := tuple(_other_coherency(answer))):
        doubt = answer.doubt or others[0]
        answer = replace(answer, reasons=(*answer.reasons, *others), doubt=doubt)
    # A question's options are no part of the position that it leaves.
    return replace(answer, table=replace(answer.table, overrides=table.overrides))


def play_phase(table: Table, moves: Iterable[PlannedMove]) -> PhaseAnswer:
    now = table
    answers = []
    for name, path, orders in moves:
        mover = now.model(name)
        move = judge_move(now, mover, path, now.orders_of(mover, orders))
        # A long phase would pile up what was worked out for each table.
        answers.append(replace(move_answer(now, move), judged=copy(now)))
        if move.legal:
            now = after_move(now, move, orders_given=orders is not None)
    incoherent, mixed = incoherent_units(now), units_on_mixed_orders(now)
    reasons = (*_reasons(answers, incoherent), *assumed_of_units(now, incoherent))
    return PhaseAnswer(
        legal=all(answer.legal for answer in answers),
        moves=tuple(answers),
        incoherent_units=incoherent,
        mixed_orders=tuple(mixed),
        pinned=tuple(model.id for model in now.models if is_pinned(now, model)),
        yet_to_move=tuple(model.id for model in now.models if is_yet_to_move(now, model)),
        table=now,
        **_in_short(table, answers, reasons[0], incoherent),
        reasons=reasons,
        warnings=(
            *table.warnings,
            *(warning for answer in answers for warning in answer.warnings),
            *(say_mixed(unit, orders) for unit, orders in mixed.items()),
        ),
        judged=table,
    )


def _other_coherency(answer: PhaseAnswer) -> Iterator[str]:
    """What another reading of the coherency distance would make of the units afterwards."""
    for length in other_values(answer.table, "coherency"):
        broken = incoherent_units(answer.table.with_options({"coherency": length}))
        if broken != answer.incoherent_units:
            units = listed(broken, most=4) or "no unit"
            yield f"Out of coherency if you play that {clause_for('coherency', length)}: {units}."


def after_move(table: Table, move: Judgement, *, orders_given: bool) -> Table:
    """The table once a move is made. Orders are kept only if someone gave them."""
    arrived = move.arrived
    return table.with_piece(replace(arrived, orders=move.orders.name) if orders_given else arrived)


def _reasons(answers: Sequence[MoveAnswer], incoherent: Sequence[str]) -> Iterator[str]:
    illegal = [str(number) for number, answer in enumerate(answers, 1) if not answer.legal]
    if not answers:
        yield "Legal: nothing moves."
    elif not illegal:
        yield f"Legal: {counted(len(answers), 'move')} made."
    elif len(illegal) == 1:
        yield f"Illegal: move {illegal[0]} breaks the rules, and is not made."
    else:
        yield f"Illegal: moves {listed(illegal)} break the rules, and are not made."
    for number, answer in enumerate(answers, 1):
        yield f"Move {number}. {' '.join(answer.reasons)}"
    if incoherent:
        yield f"Out of coherency afterwards: {listed(incoherent)}."


def _in_short(
    table: Table, answers: Sequence[MoveAnswer], verdict: str, incoherent: Sequence[str]
) -> Short:
    for number, answer in enumerate(answers, 1):
        if not answer.legal:
            move = answer.evidence
            fault = say_fault(answer.judged, move, move.faults[0])
            fact = f"In move {number}, {move.mover.id} {fault}."
            return short(verdict, fact, [answer.doubt], rule=answer.rule)
    pins = listed((name for answer in answers for name in answer.pins), most=4)
    facts = [f"Now pinned: {pins}."] if pins and not table.options.pinned_may_move else []
    if incoherent:
        facts.append(f"Out of coherency afterwards: {listed(incoherent, most=4)}.")
    return short(verdict, " ".join(facts) or None, rule=way_rule(table))


class MovesFile(FileEntry):
    """The moves of one phase, in order."""

    moves: Moves


def judge_move_list(
    table: Table, document: Document, options: OptionValues | None = None
) -> PhaseAnswer:
    bare = isinstance(document.data, list)
    try:
        moves = MovesFile.read(
            {"moves": document.data} if bare else document.data, table.units
        ).moves
        for number, move in enumerate(moves):
            with under("moves", number, "model"):
                mover = table.model(move.model)
            with under("moves", number, "orders"):
                table.orders_of(mover, move.orders)
    except ValidationError as error:
        in_file = ValidationError(error.problem, error.keys[bare:], error.own_code)
        raise document.locate(in_file, "bad-question") from None
    return phase(table, moves, options=options)


def save_move_list(moves: Sequence[DeclaredMove], path: Path) -> None:
    listed = [{k: v for k, v in move.items() if v is not None} for move in to_plain(moves)]
    text = text_for({"format": FORMAT, "moves": listed}, path)
    write_file(path, checked(text, str(path), MovesFile.read))
