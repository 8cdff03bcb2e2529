"""The questions among the public names. None is imported until it is wanted."""

from importlib import import_module
from typing import TYPE_CHECKING

from tablejudge.public import HOMES

if TYPE_CHECKING:
    from tablejudge.questions.declaring import Question


def class_name(question: str, ending: str) -> str:
    """`UnitMoveAnswer` for `unit_move` and `Answer`."""
    return question.title().replace("_", "") + ending


#: A question is a function that is listed with its answer.
QUESTIONS = tuple(name for name in HOMES if class_name(name, "Answer") in HOMES)


def declaration(name: str) -> "Question":
    declared: Question = getattr(import_module(HOMES[name]), name).declared
    return declared
