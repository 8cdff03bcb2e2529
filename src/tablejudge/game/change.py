"""The answer to an action that no rule judges, and so is always made."""

from dataclasses import dataclass

from tablejudge.rulings.answer import Answer, Standing, hidden
from tablejudge.table.pieces import Piece
from tablejudge.table.table import Table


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
