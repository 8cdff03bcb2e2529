"""Are these moves legal, in this order?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Literal, cast

from tablejudge.explain.findings import Finding, Notice
from tablejudge.explain.movement import way_rule
from tablejudge.explain.moves import explain_aftermath, explain_in_order
from tablejudge.files.documents import Document, FileEntry, write_file
from tablejudge.files.saving import checked_content, text_for
from tablejudge.model.annotations import hidden
from tablejudge.model.table import Table
from tablejudge.model.validation import FORMAT, ValidationError, under
from tablejudge.questions.actions import Step
from tablejudge.questions.answers import (
    Answer,
    TableAfter,
    answer_class,
    to_plain,
)
from tablejudge.questions.declaring import DeclaredMove, Moves, OptionValues, in_the_pass, question
from tablejudge.questions.move import MoveAnswer, move_answer
from tablejudge.questions.play import explained, played, without_options
from tablejudge.rules.moves import PlannedMove, judge_move
from tablejudge.rules.orders import Status, status_of
from tablejudge.rules.paths import read_path
from tablejudge.uncertainty.moves import MoveDispute
from tablejudge.uncertainty.taping import without_lapsed_tapes


@answer_class
class PhaseAnswer(Answer):
    """The rulings on a phase's moves, and how things stand afterwards, as for `status`."""

    #: Every move was legal.
    legal: bool
    moves: tuple[MoveAnswer, ...]
    incoherent_units: tuple[str, ...]
    mixed_orders: tuple[str, ...]
    pinned: tuple[str, ...]
    yet_to_move: tuple[str, ...]
    table: TableAfter
    #: This is the table afterwards, still with the question's options.
    after: Table = hidden()
    status: Status = hidden()
    tries_readings: bool = hidden()

    @cached_property
    def verdict(self) -> Literal["legal", "illegal"]:
        return "legal" if self.legal else "illegal"

    def explain(self) -> Iterator[Finding]:
        moves, pins = explained(self.moves), [id for move in self.moves for id in move.pins]
        yield from explain_in_order("move", moves)
        yield from [way_rule(self.judged)] if self.legal else []
        yield from (Notice(warning) for _, said in moves for warning in said.warnings)
        yield from explain_aftermath(self.after, self.status, pins, self.tries_readings)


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
    after = without_options(answer.table, answer.judged, table)
    return replace(answer, table=after, tries_readings=readings)


def play_phase(table: Table, moves: Sequence[PlannedMove]) -> PhaseAnswer:
    # Unknown names are refused first, so that no error speaks of `play`'s actions.
    for move in moves:
        table.orders_of(table.model(move.model), move.orders)
    steps = list(played(table, moves, _take_move))
    after = steps[-1].table if steps else table
    status = status_of(after)
    return PhaseAnswer(
        legal=all(step.answer.legal for step in steps),
        moves=tuple(cast(MoveAnswer, step.answer) for step in steps),
        incoherent_units=status.incoherent_units,
        mixed_orders=tuple(status.mixed_orders),
        pinned=status.pinned,
        yet_to_move=status.yet_to_move,
        table=after,
        judged=table,
        after=after,
        status=status,
        tries_readings=False,
    )


def _take_move(table: Table, planned: PlannedMove) -> Step:
    mover = table.model(planned.model)
    move = judge_move(table, mover, planned.path, table.orders_of(mover, planned.orders))
    after = without_lapsed_tapes(move.table_after(orders_given=planned.orders is not None))
    return Step(move_answer(MoveDispute(table=table, move=move)), after)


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
    write_file(path, checked_content(text, str(path), MovesFile.read))
