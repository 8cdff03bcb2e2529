"""What can be asked, one question to a file, and the games and cases that are made of them."""

from typing import TYPE_CHECKING

import tablejudge

if TYPE_CHECKING:
    from tablejudge.questions.declaring import Question

#: These are all the questions, in the order of `--help`. Each is a public function of that name.
QUESTIONS = (
    *("sight", "targets", "view", "cover", "measure", "passage"),
    *("move", "phase", "route", "reach", "screen", "breakthrough", "unit_move"),
    *("coherency", "barrage", "sail", "status", "play"),
)


def declaration(name: str) -> "Question":
    """Give a question's declaration, importing only that question."""
    declared: Question = getattr(tablejudge, name).declared
    return declared
