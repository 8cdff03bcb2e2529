"""The keys of a table file. The JSON Schema for editors follows from these classes."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetJsonSchemaHandler,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import CoreSchema

from tablejudge.errors import quoted
from tablejudge.files.documents import FileEntry
from tablejudge.geometry.core.shapes import EDGES, ORIGIN, Point
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.fitting import could_be_rectangle
from tablejudge.model import limits
from tablejudge.model.colours import COLOURS
from tablejudge.model.options import OptionValue, options_schema, read_options
from tablejudge.model.pieces import BY_CLASS, Base, Marks, Model, Terrain, TerrainKind
from tablejudge.model.tracing import Tape, Tracing
from tablejudge.model.units import UNITS, millimetres, plain_number, tidy
from tablejudge.model.validation import (
    LENGTH_SCHEMA,
    POINT_SCHEMA,
    READ_ONCE,
    Angle,
    Data,
    Entry,
    FileUnits,
    Millimetres,
    Name,
    OwnData,
    Spot,
    Text,
    ValidationError,
    choose,
    entry_for,
    find_name,
    keys_of,
    read_numbers,
    read_point,
    under,
    units_in_use,
)

_TIMES = re.compile(
    r"([\d.,]+)\s*([^\d\sx]*)\s*(?:[x\u00d7*]|by)\s*([\d.,]+)\s*(\D*)", re.IGNORECASE
)
_OVAL = re.compile(r"oval|ellip", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[\d.,/ ]{1,20}(?:[^\W\d]{1,12}\.?|[\"\u201d\u2033])")


def length_by_width(value: object) -> list[str] | None:
    """Find the two lengths in `50x30mm`. A unit at the end serves both."""
    found = _TIMES.fullmatch(value.strip()) if isinstance(value, str) and len(value) < 100 else None
    return [found[1] + (found[2] or found[4]), found[3] + found[4]] if found else None


def is_diameter(value: object) -> bool:
    """Say whether a base is given as `32mm`. Without its unit, a number could be a side too."""
    return isinstance(value, str) and bool(_WITH_UNIT.fullmatch(value.strip()))


def is_oval(value: object) -> bool:
    """Say whether a base calls itself an oval, in its text or in one of its keys or values."""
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
    return BaseEntry.read(value, units_in_use(info)).base


class TapedPlace(Entry):
    """On a `bearing` from an earlier model, with a `gap` between their bases."""

    from_: Name = Field(alias="from", description="A model earlier in the file.")
    gap: Millimetres
    bearing: Angle = Field(description="Clockwise from its facing.")


def _read_place(value: object, info: ValidationInfo) -> Point | TapedPlace:
    if isinstance(value, Mapping):
        return TapedPlace.read(value, units_in_use(info))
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


def _read_options(value: object, info: ValidationInfo) -> dict[str, OptionValue]:
    return read_options(value, units_in_use(info))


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
_PHOTO_SCHEMA = {"type": "array", "items": {"type": "number"}}
_SIZE_SCHEMA = {"anyOf": [POINT_SCHEMA, {"type": "string"}]}
Chain = Annotated[list[Spot], Field(max_length=limits.CORNERS, fail_fast=True)]
#: A table gives its pack as a built-in name, a file's path, or the pack's own keys.
PackReference = Annotated[Any, WithJsonSchema({"type": ["string", "object"]})]


class OwnWeaponEntry(Entry):
    """The name of one of the pack's weapons, or a `name` with a `range`."""

    name: Name
    range: Millimetres | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return data if isinstance(data, Mapping) else {"name": data}

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> Data:
        return {"anyOf": [handler(core_schema), {"type": "string"}]}


def _as_list(value: object) -> object:
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


_Battery = Annotated[
    list[OwnWeaponEntry],
    Field(max_length=limits.WEAPONS, fail_fast=True),
    BeforeValidator(_as_list),
]


class ModelEntry(entry_for(Model)):  # type: ignore[misc]
    """A ship or a stand."""

    # These keys have forms in a file that need the pack or other models to be understood.
    base: Annotated[Base | str, PlainValidator(_read_base), WithJsonSchema(_BASE_SCHEMA)]
    at: Annotated[
        Point | TapedPlace, PlainValidator(_read_place, json_schema_input_type=Spot | TapedPlace)
    ] = Field(
        ORIGIN,
        description="Its centre, from the bottom left or by tape. Needed unless it has marks.",
    )
    weapons: dict[Name, _Battery] | None = Field(None, description="All of the pack's if left out.")


class CircleEntry(Entry):
    at: Spot
    diameter: Millimetres


class TerrainEntry(entry_for(Terrain, inherited=keys_of(TerrainKind))):  # type: ignore[misc]
    """A polygon, a circle or a line. Unless told, it blocks sight, and movement if not a hill."""

    polygon: Chain | None = None
    holes: list[Chain] = Field([], fail_fast=True)
    circle: CircleEntry | None = None
    line: Chain | None = Field(None, description="A wall of no thickness.")


def traits_of(entry: Entry, kind: TerrainKind | None, classes: Collection[str]) -> TerrainKind:
    """Give the traits of `kind`, with what `entry` says in their place."""
    said = entry.values_for(TerrainKind)
    traits = replace(kind or TerrainKind.usual(said.get("hill", False)), **said)
    if traits.hill and traits.height is None:
        raise ValidationError("a hill needs a height. Add one, such as height: 2.", ("hill",))
    for key in (key for key in BY_CLASS if isinstance(said.get(key), tuple)):
        with under(key):
            if said[key] and not classes:
                raise ValueError("the rules have no classes. Give the pack classes, or write true.")
            names: Any = tuple(dict.fromkeys(choose(word, classes, "class") for word in said[key]))
        traits = replace(traits, **{key: names})
    return traits


def _read_photo(value: object) -> Point:
    sides = read_numbers(length_by_width(value) or value, (2,), "its pixels, [width, height]")
    width, height = map(plain_number, sides)
    if not 1 <= min(width, height) <= max(width, height) <= limits.PIXELS:
        raise ValueError(f"each side of a photo has from 1 to {limits.PIXELS:,} pixels.")
    return width, height


def _has_area(size: Point) -> Point:
    if min(size) < 1.0:
        raise ValueError("each side of the rectangle must be at least 1 mm.")
    return size


def _read_lens(value: object) -> float:
    if not 8 <= (length := millimetres(value, 1.0)) <= 1000:
        raise ValueError("give the focal length as for 35 mm film, such as 26, or leave it out.")
    return length


def _two_ends(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a tape has two ends. Name both in brackets, as in [sloop, isle].")
    return value


class TapeEntry(Entry):
    """A gap that was measured on the real table."""

    between: Annotated[tuple[Name, Name], BeforeValidator(_two_ends)]
    gap: Millimetres

    def built(self, ids: Collection[str]) -> Tape:
        """Spell each end as one of `ids`, or as an edge. The table warns of any other."""
        one, other = (find_name(n, ids) or find_name(n, EDGES) or n for n in self.between)
        return Tape((one, other), self.gap)


_Tapes = Annotated[list[TapeEntry], Field(max_length=limits.TAPES, fail_fast=True)]


class TracingEntry(Entry):
    """The photo that the table was traced from. The page writes this."""

    photo: Annotated[Point, PlainValidator(_read_photo), WithJsonSchema(_PHOTO_SCHEMA)]
    lens: Annotated[float, PlainValidator(_read_lens), WithJsonSchema(LENGTH_SCHEMA)] | None = (
        Field(None, description="Its focal length, as for 35 mm film.")
    )
    rectangle: Annotated[Spot, AfterValidator(_has_area)] | None = None
    marks: Marks = ()
    at: Spot = (0.0, 0.0)
    tapes: _Tapes = Field([], description="As they were when it was taken.")

    def built(self, ids: Collection[str] = ()) -> Tracing:
        if self.marks and not self.rectangle:
            raise ValidationError("these need the size of their 'rectangle'. Add it.", ("marks",))
        if self.rectangle and not self.marks:
            raise ValidationError(
                "this needs its four corners as 'marks'. Add them.", ("rectangle",)
            )
        spots = [mark.at for mark in self.marks]
        if self.rectangle and not (len(spots) == 4 and could_be_rectangle(spots)):
            problem = "these cannot be the four corners of a rectangle. Mark each corner again."
            raise ValidationError(problem, ("marks",))
        tapes = tuple(tape.built(ids) for tape in self.tapes)
        return Tracing(
            self.photo, self.rectangle or (1.0, 1.0), self.marks, self.at, tapes, self.lens
        )


class TableFile(FileEntry):
    """A position on a table. `x` runs right and `y` up from the bottom-left corner."""

    rules: PackReference = Field(description="A built-in pack, a pack file, or a pack's keys.")
    # This comes before any length, since it says what a bare number means.
    units: FileUnits = Field(default_factory=lambda: UNITS["mm"])
    size: Annotated[Point, PlainValidator(_read_size), WithJsonSchema(_SIZE_SCHEMA)]
    title: Text | None = None
    options: Annotated[
        dict[str, OptionValue], PlainValidator(_read_options), WithJsonSchema(options_schema())
    ] = {}  # noqa: RUF012
    terrain: list[Annotated[TerrainEntry, READ_ONCE]] = Field(
        [], max_length=limits.TERRAIN, fail_fast=True
    )
    models: list[Annotated[ModelEntry, READ_ONCE]] = Field(
        [], max_length=limits.MODELS, fail_fast=True
    )
    turn: Annotated[int, PlainValidator(_read_turn), WithJsonSchema({"type": "integer"})] = 1
    wind: Angle | None = Field(None, description="Where it blows from: degrees clockwise from up.")
    colours: dict[Name, Name] = Field({}, description=f"By side: {', '.join(COLOURS)}.")
    data: OwnData = None
    tracing: TracingEntry | None = None
    tapes: _Tapes = Field([], description="As the pieces stand. The action `tape` writes these.")
    question: dict[str, object] | None = Field(None, description="The one to open on.")
