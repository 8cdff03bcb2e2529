"""Files of moves for `phase`: a list, on its own or under `moves`."""

from collections.abc import Sequence
from pathlib import Path

from tablejudge.movement.judging.phase import PhaseAnswer, phase
from tablejudge.rulings.answer import to_plain
from tablejudge.rulings.fields import DeclaredMove, Moves, OptionValues
from tablejudge.table.document import Document
from tablejudge.table.entries import FORMAT, FileEntry
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.saving import checked, text_for
from tablejudge.table.table import Table
from tablejudge.table.text_files import write_file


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
    except Flaw as flaw:
        in_file = Flaw(flaw.problem, flaw.keys[bare:], flaw.own_code)
        raise document.blame(in_file, "bad-question") from None
    return phase(table, moves, options=options)


def save_move_list(moves: Sequence[DeclaredMove], path: Path) -> None:
    listed = [{k: v for k, v in move.items() if v is not None} for move in to_plain(moves)]
    text = text_for({"format": FORMAT, "moves": listed}, path)
    write_file(path, checked(text, str(path), MovesFile.read))
