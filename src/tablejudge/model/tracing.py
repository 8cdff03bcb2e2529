"""A tracing's keys in a table file, and the way back to them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.fitting import could_be_rectangle
from tablejudge.model import limits
from tablejudge.model.entries import Entry, Millimetres, Name, Spot, read_numbers
from tablejudge.model.marks import Mark, Tape, Tracing
from tablejudge.model.units import Units, plain_number, written
from tablejudge.model.validation import Data, ValidationError

_NUMBERS = {"type": "array", "items": {"type": "number"}}
#: Pixels.
_LEAST_MISS = 0.01


def _read_mark(value: object) -> Mark:
    form = "a mark, [x, y, miss] or [x, y, miss, corner]"
    x, y, miss, *corner = map(plain_number, read_numbers(value, (3, 4), form))
    if max(abs(x), abs(y), miss) > limits.PIXELS or miss < _LEAST_MISS:
        raise ValueError(f"a mark's numbers are pixels, and its miss is at least {_LEAST_MISS}.")
    if corner and corner[0] not in range(4):
        raise ValueError("a mark's corner is 0, 1, 2 or 3, anticlockwise from the front right.")
    return Mark((x, y), miss, *map(int, corner))


def _read_photo(value: object) -> Point:
    width, height = map(plain_number, read_numbers(value, (2,), "its pixels, [width, height]"))
    if not 1 <= min(width, height) <= max(width, height) <= limits.PIXELS:
        raise ValueError(f"each side of a photo has from 1 to {limits.PIXELS:,} pixels.")
    return width, height


def _has_area(size: Point) -> Point:
    if min(size) < 1.0:
        raise ValueError("each side of the rectangle must be at least 1 mm.")
    return size


Marks = Annotated[
    tuple[Annotated[Mark, PlainValidator(_read_mark), WithJsonSchema(_NUMBERS)], ...],
    Field(max_length=limits.MARKS, fail_fast=True),
]


class MarksEntry(Entry):
    marks: Marks = ()

    @classmethod
    def of(cls, piece: object) -> tuple[Mark, ...]:
        return cls.read({"marks": piece.get("marks") if isinstance(piece, dict) else None}).marks


class TapeEntry(Entry):
    between: tuple[Name, Name]
    gap: Millimetres


class TracingEntry(Entry):
    """The photo that the table was traced from. The page writes this."""

    photo: Annotated[Point, PlainValidator(_read_photo), WithJsonSchema(_NUMBERS)]
    rectangle: Annotated[Spot, AfterValidator(_has_area)]
    marks: Marks
    at: Spot = (0.0, 0.0)
    tapes: list[TapeEntry] = Field([], max_length=limits.TAPES, fail_fast=True)

    def built(self) -> Tracing:
        if len(self.marks) != 4 or not could_be_rectangle([mark.at for mark in self.marks]):
            problem = "these cannot be the four corners of a rectangle. Mark each corner again."
            raise ValidationError(problem, ("marks",))
        tapes = tuple(Tape(tape.between, tape.gap) for tape in self.tapes)
        return Tracing(self.photo, self.rectangle, self.marks, self.at, tapes)


def marks_to_plain(marks: Sequence[Mark]) -> list[list[float]] | None:
    rows = ((*mark.at, mark.miss, mark.corner) for mark in marks)
    return [[written(part) for part in row if part is not None] for row in rows] or None


def tracing_to_dict(tracing: Tracing, units: Units) -> Data:
    def lengths(*mm: float) -> list[float]:
        return [units.write(each) for each in mm]

    tapes = [{"between": list(tape.between), "gap": lengths(tape.gap)[0]} for tape in tracing.tapes]
    return {
        "photo": list(map(written, tracing.photo)),
        "rectangle": lengths(*tracing.rectangle),
        "marks": marks_to_plain(tracing.marks),
        **({"at": lengths(*tracing.at)} if any(tracing.at) else {}),
        **({"tapes": tapes} if tapes else {}),
    }
