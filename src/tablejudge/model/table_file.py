"""The keys of a table file. The JSON Schema for editors follows from these classes."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from tablejudge.errors import quoted
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.model import limits
from tablejudge.model.entries import (
    LENGTH_SCHEMA,
    POINT_SCHEMA,
    Angle,
    Entry,
    FileEntry,
    FileUnits,
    Flag,
    Millimetres,
    Name,
    Spot,
    Text,
    read_point,
    units_of,
)
from tablejudge.model.options import OptionValue, options_schema, read_options
from tablejudge.model.own_data import OwnData
from tablejudge.model.pieces import Base
from tablejudge.model.tracing import Marks, TracingEntry
from tablejudge.model.units import UNITS, plain_number, tidy
from tablejudge.model.validation import ValidationError
from tablejudge.model.writing import Height, TraitsEntry, WeaponsEntry

_TIMES = re.compile(
    r"([\d.,]+)\s*([^\d\sx]*)\s*(?:[x\u00d7*]|by)\s*([\d.,]+)\s*(\D*)", re.IGNORECASE
)
_OVAL = re.compile(r"oval|ellip", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[\d.,/ ]{1,20}(?:[^\W\d]{1,12}\.?|[\"\u201d\u2033])")


def length_by_width(value: object) -> list[str] | None:
    """The two lengths in `50x30mm`. A unit at the end serves both."""
    found = _TIMES.fullmatch(value.strip()) if isinstance(value, str) and len(value) < 100 else None
    return [found[1] + (found[2] or found[4]), found[3] + found[4]] if found else None


def is_diameter(value: object) -> bool:
    """Whether a base is given as `32mm`. Without its unit, a number could be a side as well."""
    return isinstance(value, str) and bool(_WITH_UNIT.fullmatch(value.strip()))


def is_oval(value: object) -> bool:
    """Whether a base calls itself an oval, in its text or in one of its keys or values."""
    words = [*value, *value.values()] if isinstance(value, Mapping) else [value]
    return any(isinstance(word, str) and _OVAL.search(word) for word in words)


class BaseEntry(Entry):
    """A rectangle's `length` (front to rear) and `width`, or a circle's `diameter`."""

    length: Millimetres | None = None
    width: Millimetres | None = None
    diameter: Millimetres | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        if is_oval(data):
            raise ValueError(
                "ovals are not judged, only rectangles and circles. Write 120x92mm for the "
                "rectangle round one, and check by tape any ruling that turns on its corners."
            )
        if sides := length_by_width(data):
            return {"length": sides[0], "width": sides[1]}
        if is_diameter(data):
            return {"diameter": data}
        if isinstance(data, int | float | str | list):
            raise ValueError(
                f"{quoted(data)} does not say what shape the base is. "
                "Write 50x30mm for a rectangle, or 25mm for a circle."
            )
        return data

    @model_validator(mode="after")
    def _is_one_shape(self) -> Self:
        sizes = self.given & {"length", "width", "diameter"}
        if sizes not in ({"length", "width"}, {"diameter"}):
            raise ValueError("give both length and width, or else a diameter alone.")
        for key in sorted(sizes):
            if getattr(self, key) < limits.SMALLEST_BASE * (1 - SHARE_TOLERANCE):
                raise ValidationError(
                    f"a base must be at least {limits.SMALLEST_BASE} mm across.", (key,)
                )
        return self

    @property
    def base(self) -> Base:
        if self.diameter:
            return Base(self.diameter, self.diameter, round=True)
        return Base(self.length or 0.0, self.width or 0.0)


def _read_base(value: object, info: ValidationInfo) -> Base | str:
    if isinstance(value, str) and not length_by_width(value):
        return value
    return BaseEntry.read(value, units_of(info)).base


class TapedPlace(Entry):
    """On a `bearing` from an earlier model, with a `gap` between their bases."""

    from_: Name = Field(alias="from")
    gap: Millimetres
    bearing: Angle


def _read_place(value: object, info: ValidationInfo) -> Point | TapedPlace:
    if isinstance(value, Mapping):
        return TapedPlace.read(value, units_of(info))
    return read_point(value, info)


def _read_size(value: object, info: ValidationInfo) -> Point:
    size = read_point(length_by_width(value) or value, info)
    if min(size) <= 0:
        raise ValueError("a table's width and depth must both be more than 0.")
    return size


def _read_turn(value: object) -> int:
    turn = tidy(plain_number(value))
    if not isinstance(turn, int) or turn < 0:
        raise ValueError(f"expected a whole number such as 1, not {quoted(value)}.")
    return turn


def _under_half_a_circle(degrees: float) -> float:
    if not 0 <= degrees < 180:
        raise ValueError(f"a ship turns by 0° or more, and under 180°, not {degrees:g}°.")
    return degrees


MostTurn = Annotated[Angle, AfterValidator(_under_half_a_circle)]


def _read_options(value: object, info: ValidationInfo) -> dict[str, OptionValue]:
    return read_options(value, units_of(info))


_BASE_SCHEMA = {
    "anyOf": [
        {"type": "string", "description": "A name from the pack, 50x30mm (length first) or 32mm."},
        *(
            {
                "type": "object",
                "properties": dict.fromkeys(keys, LENGTH_SCHEMA),
                "required": keys,
                "additionalProperties": False,
            }
            for keys in (["length", "width"], ["diameter"])
        ),
    ]
}
_TAPED_SCHEMA = {
    "type": "object",
    "properties": {
        "from": {"type": ["string", "number"], "description": "A model earlier in the file."},
        "gap": LENGTH_SCHEMA,
        "bearing": {"type": ["number", "string"], "description": "Clockwise from its facing."},
    },
    "required": ["from", "gap", "bearing"],
    "additionalProperties": False,
}
_PLACE_SCHEMA = {"anyOf": [POINT_SCHEMA, _TAPED_SCHEMA]}
_SIZE_SCHEMA = {"anyOf": [POINT_SCHEMA, {"type": "string"}]}
Chain = Annotated[list[Spot], Field(max_length=limits.CORNERS, fail_fast=True)]
Error = Annotated[
    Millimetres | None, Field(description="One standard deviation of its place along each axis.")
]
#: The name of a built-in pack, the path of a pack file, or the keys of a pack.
PackReference = Annotated[Any, WithJsonSchema({"type": ["string", "object"]})]


class ModelEntry(Entry):
    """A ship or a stand."""

    id: Name
    side: Name = Field(description="Models of different sides are enemies.")
    base: Annotated[Base | str, PlainValidator(_read_base), WithJsonSchema(_BASE_SCHEMA)]
    at: Annotated[
        Point | TapedPlace, PlainValidator(_read_place), WithJsonSchema(_PLACE_SCHEMA)
    ] = Field(description="The centre of its base: from the bottom-left corner, or by tape.")
    facing: Angle = Field(0.0, description="Degrees clockwise from up.")
    class_: Name | None = Field(None, alias="class", description="The pack's first if left out.")
    move: Millimetres | None = Field(None, description="Unlimited if left out.")
    zone: Millimetres | None = Field(None, description="Its own zone's radius.")
    orders: Name | None = None
    unit: Name | None = Field(None, description="Models of one unit keep coherency.")
    coherency: Millimetres | None = Field(None, description="If not as its class or the rules say.")
    speed: Name | None = Field(None, description="The speed that a ship last sailed at.")
    turn: MostTurn | None = Field(None, description="The most degrees after each step.")
    pinned: Flag = False
    moving: Flag = Field(False, description="A moving model has no zone.")
    moved: Flag = Field(False, description="It has had its move this phase.")
    height: Height = None
    blocks_sight: Flag | None = Field(None, description="If not as its class or the rules say.")
    weapons: WeaponsEntry | None = Field(None, description="All of the pack's if left out.")
    error: Error = None
    marks: Marks = ()
    data: OwnData = None


class CircleEntry(Entry):
    at: Spot
    diameter: Millimetres


class _Named(Entry):
    id: Name
    kind: Name | None = None


class TerrainEntry(TraitsEntry, _Named):
    """A polygon, a circle or a line. Unless told, it blocks sight, and movement if not a hill."""

    polygon: Chain | None = None
    holes: list[Chain] = Field([], fail_fast=True)
    circle: CircleEntry | None = None
    line: Chain | None = Field(None, description="A wall of no thickness.")
    error: Error = None
    marks: Marks = ()
    data: OwnData = None


class TableFile(FileEntry):
    """A position on a table. `x` runs right and `y` up from the bottom-left corner."""

    rules: PackReference = Field(description="A built-in pack, a pack file, or a pack's keys.")
    # Before any length, since it says what a bare number means.
    units: FileUnits = Field(default_factory=lambda: UNITS["mm"])
    size: Annotated[Point, PlainValidator(_read_size), WithJsonSchema(_SIZE_SCHEMA)]
    title: Text | None = None
    options: Annotated[
        dict[str, OptionValue], PlainValidator(_read_options), WithJsonSchema(options_schema())
    ] = {}  # noqa: RUF012
    terrain: list[TerrainEntry] = Field([], max_length=limits.TERRAIN, fail_fast=True)
    models: list[ModelEntry] = Field([], max_length=limits.MODELS, fail_fast=True)
    turn: Annotated[int, PlainValidator(_read_turn), WithJsonSchema({"type": "integer"})] = 1
    data: OwnData = None
    tracing: TracingEntry | None = None
    question: dict[str, object] | None = Field(None, description="The one to open on.")
