"""What stands on a table: models on their bases, and terrain. Lengths are in millimetres.

Each field of `Model`, `Terrain` and `TerrainKind` is a key of the files. One line here is enough
for a key to be read, checked, converted, saved, put in the JSON Schema and imported from a sheet.
"""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from tablejudge.geometry.core.shapes import Bounds, Outline, Point, Shape, disc, rectangle
from tablejudge.model import limits
from tablejudge.model.units import Units, plain_number, written
from tablejudge.model.validation import (
    NOT_A_KEY,
    Angle,
    Data,
    Flag,
    FlagOrNames,
    Millimetres,
    Name,
    Number,
    OwnData,
    Spot,
    Written,
    read_numbers,
    write_point,
)

#: A mark's miss is at least this many pixels.
_LEAST_MISS = 0.01


@dataclass(frozen=True)
class Base:
    """A rectangle whose `length` runs from front to rear, or a circle `length` across."""

    length: float
    width: float
    round: bool = False
    #: This is the pack's name for the base, if the file used one.
    name: str | None = None

    @property
    def narrowest(self) -> float:
        return min(self.length, self.width)

    @property
    def swing(self) -> float:
        """Measure from its centre to its furthest point."""
        return (self.length if self.round else math.hypot(self.length, self.width)) / 2

    @property
    def period(self) -> float:
        """Give the turn, in degrees, after which a rectangle looks the same."""
        return 90.0 if self.length == self.width else 180.0

    def placed(self, at: Point, facing: float) -> Shape:
        if self.round:
            return disc(at, self.length / 2)
        return rectangle(at, self.length, self.width, facing)

    def to_dict(self, units: Units) -> dict[str, float]:
        length, width = write_point((self.length, self.width), units)
        return {"diameter": length} if self.round else {"length": length, "width": width}


class Weapon(NamedTuple):
    """One of a model's own weapons."""

    position: str
    name: str
    #: The range is None for the pack's weapon of that name.
    range: float | None = None


def _write_weapons(weapons: Sequence[Weapon], units: Units) -> Data:
    plain: Data = {}
    for position, name, range in weapons:
        weapon = name if range is None else {"name": name, "range": units.write(range)}
        plain.setdefault(position, []).append(weapon)
    return plain


class Mark(NamedTuple):
    """A point that was tapped on a photo, in pixels."""

    at: Point
    #: This is one standard deviation of the tap along each axis.
    miss: float
    #: A rectangular base's corners count from 0: front right, front left, rear left, rear right.
    corner: int | None = None


def _read_mark(value: object) -> Mark:
    form = "a mark, [x, y, miss] or [x, y, miss, corner]"
    x, y, miss, *corner = map(plain_number, read_numbers(value, (3, 4), form))
    if max(abs(x), abs(y), miss) > limits.PIXELS or miss < _LEAST_MISS:
        raise ValueError(f"a mark's numbers are pixels, and its miss is at least {_LEAST_MISS}.")
    if corner and corner[0] not in range(4):
        raise ValueError("a mark's corner is 0, 1, 2 or 3, anticlockwise from the front right.")
    return Mark((x, y), miss, *map(int, corner))


def marks_to_plain(marks: Sequence[Mark]) -> list[list[float]] | None:
    rows = ((*mark.at, mark.miss, mark.corner) for mark in marks)
    return [[written(part) for part in row if part is not None] for row in rows] or None


def _not_below_ground(height: float) -> float:
    if height < 0:
        raise ValueError(f"expected a height of 0 or more, not {height:g}.")
    return height


def _under_half_a_circle(degrees: float) -> float:
    if not 0 <= degrees < 180:
        raise ValueError(f"a ship turns by 0° or more, and under 180°, not {degrees:g}°.")
    return degrees


_MARK_SCHEMA = {"type": "array", "items": {"type": "number"}}
Marks = Annotated[
    tuple[Annotated[Mark, PlainValidator(_read_mark), WithJsonSchema(_MARK_SCHEMA)], ...],
    Field(max_length=limits.MARKS, fail_fast=True),
    Written(lambda marks, _: marks_to_plain(marks) if marks else None),
]
Height = Annotated[
    Annotated[Number, AfterValidator(_not_below_ground)] | None,
    "A plain number, with no unit. A model's is 1 unless it is given.",
]
MostTurn = Annotated[Angle, AfterValidator(_under_half_a_circle)]
_Error = Annotated[Millimetres | None, "One standard deviation of its place along each axis."]
#: A piece's file spelled out these keys, so saving keeps them even at their defaults.
_Given = Annotated[frozenset[str], NOT_A_KEY]


@dataclass(frozen=True)
class Model:
    """A ship or a stand. `None` means that the file does not say."""

    id: Name
    side: Annotated[Name, "Models of different sides are enemies."]
    base: Annotated[Base, Written(lambda base, units: base.name or base.to_dict(units))]
    at: Spot
    facing: Annotated[Angle, "Degrees clockwise from up."] = 0.0
    class_: Annotated[Name | None, "The pack's first if left out."] = None
    move: Annotated[Millimetres | None, "Unlimited if left out."] = None
    zone: Annotated[Millimetres | None, "Its own zone's radius."] = None
    orders: Name | None = None
    unit: Annotated[Name | None, "Models of one unit keep coherency."] = None
    coherency: Annotated[Millimetres | None, "If not as its class or the rules say."] = None
    size: Annotated[Name | None, "The name of its base if left out."] = None
    speed: Annotated[Name | None, "The speed that a ship last sailed at."] = None
    turn: Annotated[MostTurn | None, "The most degrees after each step."] = None
    #: This is what the file says. Pinning by contact is worked out, and never stored.
    pinned: Flag = False
    moving: Annotated[Flag, "A moving model has no zone."] = False
    moved: Annotated[Flag, "It has had its move this phase."] = False
    height: Height = None
    blocks_sight: Annotated[Flag | None, "If not as its class or the rules say."] = None
    weapons: Annotated[tuple[Weapon, ...] | None, Written(_write_weapons)] = None
    error: _Error = None
    marks: Marks = ()
    nominal: Annotated[Name | None, "The pack's base whose assumed size its marks refined."] = None
    data: OwnData = None
    given: _Given = field(default=frozenset(), compare=False, repr=False)

    @cached_property
    def shape(self) -> Shape:
        return self.base.placed(self.at, self.facing)

    @cached_property
    def bounds(self) -> Bounds:
        return self.shape.bounds


#: These traits of terrain may list the classes that they hold for.
BY_CLASS = ("blocks_movement", "cover")


@dataclass(frozen=True, kw_only=True)
class TerrainKind:
    """The traits of terrain, which a pack gives to a kind and a table may give to one piece."""

    blocks_sight: Flag = True
    blocks_movement: Annotated[FlagOrNames, "Or the classes that it stops."] = True
    see_into: Annotated[Millimetres | None, "How far into it a model is seen."] = None
    height: Height = None
    hill: Annotated[Flag, "It raises a model, and stops none unless told."] = False
    cover: Annotated[FlagOrNames, "A model in it is in cover. Or the classes that are."] = False

    @staticmethod
    def usual(is_hill: bool) -> "TerrainKind":
        """Give the traits of terrain that has no kind, of which only a hill stops no one."""
        return TerrainKind(blocks_movement=not is_hill)


@dataclass(frozen=True)
class Terrain(TerrainKind):
    """A piece of terrain, with the traits that follow from its kind already filled in."""

    id: Name
    outline: Annotated[Outline, NOT_A_KEY]
    kind: Name | None = None
    _: KW_ONLY
    error: _Error = None
    marks: Marks = ()
    data: OwnData = None
    given: _Given = field(default=frozenset(), compare=False, repr=False)

    @cached_property
    def bounds(self) -> Bounds:
        return self.outline.bounds

    @property
    def shape(self) -> Outline:
        return self.outline

    @property
    def is_wall(self) -> bool:
        """Say whether it is a thin line, with no inside."""
        return not (self.outline.filled or self.outline.radius)


Piece = Model | Terrain
_FIELDS = [each.name for each in fields(Model)]
_values_of = attrgetter(*_FIELDS)


def moved(piece: Piece, by: Point, degrees: float = 0.0) -> Piece:
    """Turn a piece clockwise about its centre, and shift it."""
    if isinstance(piece, Terrain):
        return replace(piece, outline=piece.outline.moved(by, degrees))
    return placed(piece, (piece.at[0] + by[0], piece.at[1] + by[1]), piece.facing + degrees)


def placed(model: Model, at: Point, facing: float) -> Model:
    """Put a model elsewhere. Trials and maps do so thousands of times, so this avoids `replace`."""
    copy = object.__new__(Model)
    vars(copy).update(zip(_FIELDS, _values_of(model), strict=True), at=at, facing=facing)
    return copy
