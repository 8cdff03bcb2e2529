"""The kinds of field that questions take.

Each is checked here and left in the table's units; a rule reads it with `table.units`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
)

from tablejudge.rulings.marks import InCases, Usage
from tablejudge.table import limits
from tablejudge.table.entries import (
    LENGTH_SCHEMA,
    POINT_SCHEMA,
    Angle,
    Entry,
    Flag,
    read_length,
    read_numbers,
    read_point,
    units_of,
)
from tablejudge.table.entries import Name as Name
from tablejudge.table.option_values import options_schema, read_options
from tablejudge.table.units import degrees

_WAYPOINT_SCHEMA = {**POINT_SCHEMA, "maxItems": 3, "description": "[x, y] or [x, y, facing]"}


def _as_given(length: object) -> float | str:
    return length if isinstance(length, str) else float(cast(float, length))


def _length(value: object, info: ValidationInfo) -> float | str:
    read_length(value, info)
    return _as_given(value)


def _place(value: Sequence[object], info: ValidationInfo) -> tuple[float | str, ...]:
    read_point(value, info)
    return _as_given(value[0]), _as_given(value[1])


def _waypoint(value: object, info: ValidationInfo) -> tuple[float | str, ...]:
    if isinstance(value, int | float):
        raise ValueError("a path is a list of waypoints. Write even a single one as [[x, y]].")
    parts = read_numbers(value, (2, 3), "a waypoint, [x, y] or [x, y, facing]")
    return (*_place(parts[:2], info), *map(degrees, parts[2:]))


def _options(value: object, info: ValidationInfo) -> object:
    read_options(value, units_of(info))
    return value


def _two_sides(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("name two sides, such as a rock and a ship, or a rock and edge.")
    return value


def read_as(form: object) -> GetPydanticSchema:
    """Check a field as `form`, while callers see a looser type."""
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(form))


Length = Annotated[
    float | str,
    PlainValidator(_length),
    WithJsonSchema(LENGTH_SCHEMA),
    Usage(metavar="LENGTH", form="value"),
]
Place = Annotated[
    Sequence[float | str],
    PlainValidator(_place),
    WithJsonSchema(POINT_SCHEMA),
    Usage(metavar="X,Y", form="parts"),
]
Goal = Annotated[Place, Usage("Where its centre should end.")]
ModelId = Annotated[Name, Usage("A model's id.", "ID")]
OrdersName = Annotated[Name, Usage("Such as charge. The model's own if left out.")]
Turning = Annotated[Flag, Usage("Let the base turn to fit a gap.")]
GoNear = Annotated[Flag, Usage("If it cannot get there in one move, go as near as it may.")]
Position = Annotated[
    Name, Usage("One of the pack's arcs, such as front, right, rear or left.", "POSITION")
]
OptionValues = Annotated[
    Mapping[str, object], PlainValidator(_options), WithJsonSchema(options_schema())
]
_Waypoint = Annotated[object, PlainValidator(_waypoint), WithJsonSchema(_WAYPOINT_SCHEMA)]
_Waypoints = Annotated[tuple[_Waypoint, ...], Field(max_length=limits.WAYPOINTS, fail_fast=True)]
Path = Annotated[
    Sequence[Sequence[float | str]],
    read_as(_Waypoints),
    Usage("The waypoints after the start.", "X,Y[,FACING]...", "path"),
]
Turns = Annotated[
    Sequence[float | str],
    read_as(Annotated[tuple[Angle, ...], Field(max_length=limits.WAYPOINTS, fail_fast=True)]),
    Usage("Degrees clockwise after each step. 0 if left out.", "DEGREES,...", "parts"),
]
_Sides = Annotated[
    tuple[Name | None, ...],
    BeforeValidator(_two_sides),
    WithJsonSchema(
        {
            "type": "array",
            "items": {"type": ["string", "number", "null"]},
            "minItems": 2,
            "maxItems": 2,
        }
    ),
]
TwoSides = Annotated[
    Sequence[str | None],
    read_as(_Sides),
    Usage(
        "Two models or pieces of terrain. Write edge for the table's edge.", "SIDE SIDE", "names"
    ),
]


@dataclass(frozen=True)
class DeclaredMove:
    """One move of a phase."""

    model: str
    path: Annotated[Sequence[Sequence[float | str]], InCases.LEFT_OUT]
    orders: Annotated[str | None, InCases.NAMED] = None


class MoveEntry(Entry):
    """One move of a phase."""

    model: Name
    path: Path
    orders: Name | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return vars(data) if isinstance(data, DeclaredMove) else data


def _declared(entry: MoveEntry) -> DeclaredMove:
    return DeclaredMove(entry.model, entry.path, entry.orders)


_Move = Annotated[MoveEntry, AfterValidator(_declared)]
_Moves = Annotated[tuple[_Move, ...], Field(max_length=limits.MOVES, fail_fast=True)]
#: Callers may give dicts. A rule always gets `DeclaredMove`s.
Moves = Annotated[Sequence[Any], read_as(_Moves)]
