"""Notes on the fields of questions and answers, for the doors. Each goes inside `Annotated`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, get_args

#: A field is typed as one `name`, several `names`, one `value`, `parts` with commas between, or a
#: `path` with a word for each waypoint.
Form = Literal["name", "names", "value", "parts", "path"]


@dataclass(frozen=True)
class Usage:
    """How a question's field is typed in a command. It adds to the notes on the field's kind.

    A name or a path that must be given is an argument. Every other field is a flag.
    """

    help: str | None = None
    metavar: str | None = None
    form: Form | None = None
    #: The command takes this for a field that the other doors must be given.
    default: str | None = None


class InCases(Enum):
    """How a case treats an answer's field."""

    #: A saved case does not expect it, since it is wording, bulk, or one of several right values.
    LEFT_OUT = auto()
    #: It is a named value, and may be written in any letter case. Every `Literal` is one.
    NAMED = auto()
    #: It is a list of text whose order counts. Without this it is taken for ids, in any order.
    IN_ORDER = auto()
    #: It is a list of other things than text, and their order does not count.
    ANY_ORDER = auto()


def hidden() -> Any:
    """Declare a field for pictures and other rules: in millimetres, and in no JSON or promise."""
    return field(repr=False, compare=False, metadata={"exclude": True})  # Pydantic reads it too.


def parts_of(hint: object) -> Iterator[object]:
    """Give a type, and then all the types and notes inside it."""
    yield hint
    for part in get_args(hint):
        yield from parts_of(part)
