"""The keys of a pack file. The JSON Schema for editors follows from these classes."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetJsonSchemaHandler,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import CoreSchema

from tablejudge.table import limits
from tablejudge.table.entries import (
    LENGTH_SCHEMA,
    Angle,
    Entry,
    FileEntry,
    FileUnits,
    Flag,
    FlagOrNames,
    Millimetres,
    Name,
    Number,
    Text,
)
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.option_values import options_schema
from tablejudge.table.options import OPTIONS
from tablejudge.table.pack import Arc, ModelClass, Orders, Speed
from tablejudge.table.plain import Data
from tablejudge.table.spelling import choose
from tablejudge.table.table_file import BaseEntry, MostTurn, PackReference
from tablejudge.table.traits import Height, TraitsEntry
from tablejudge.table.units import UNITS


class Sourced(Entry):
    """A value of a pack, with where it comes from."""

    source: Text = Field("", description="The text or the report that the value comes from.")
    assumed: FlagOrNames = Field(False, description="It is a guess, or the keys listed are.")
    #: The key that a bare value stands for.
    short_for: ClassVar[str | None] = None

    @classmethod
    def expand(cls, data: object) -> object:
        if cls.short_for and not isinstance(data, Mapping):
            return {cls.short_for: data}
        return super().expand(data)

    @model_validator(mode="after")
    def _assumes_its_own_keys(self) -> Self:
        if isinstance(self.assumed, tuple):
            keys = [key.rstrip("_") for key in type(self).model_fields]
            own = [key for key in keys if key not in Sourced.model_fields]
            with under("assumed"):
                self.assumed = tuple(choose(word, own, "key") for word in self.assumed)
        return self

    @classmethod
    def has_short_form(cls) -> bool:
        return cls.short_for is not None or issubclass(cls, BaseEntry)

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> Data:
        schema = handler(core_schema)
        return {"anyOf": [schema, LENGTH_SCHEMA]} if cls.has_short_form() else schema


def _not_negative(number: float) -> float:
    if not 0 <= number <= 1000:
        raise ValueError(f"expected a number from 0 to 1000, not {number:g}.")
    return number


def one_of(*choices: str) -> BeforeValidator:
    return BeforeValidator(lambda word: choose(word, choices, "value"))


class OptionEntry(Sourced):
    short_for = "value"
    value: Any
    other_reading: Millimetres | None = None


class Renamable(Sourced):
    """Something that may be just another name for one of its fellows."""

    same_as: Name | None = Field(None, description="The one that this is another name for.")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        own = sorted(self.given - {"same_as", "source", "assumed"})
        if self.same_as and own:
            raise Flaw("another name has no values of its own. Remove this, or same_as.", (own[0],))
        if not self.same_as and self.short_for not in own:
            raise Flaw(f"{self.short_for!r} is missing. Add it.")
        return self


class ClassEntry(Renamable):
    short_for = "rank"
    rank: Number = Field(1, description="It pins enemies of this rank or lower.")
    zone: Millimetres | None = Field(None, description="Its zone's radius, if not the usual one.")
    height: Height = None
    blocks_sight: Flag | None = Field(None, description="If not as `models_block` says.")
    passable: Flag = Field(False, description="Friends may pass over it.")
    coherency: Millimetres | None = Field(None, description="If not the usual length.")
    open_to_charges: Flag = Field(False, description="A charge at others may enter its zone.")
    terrain_as: Name | None = Field(None, description="The class that it counts as for terrain.")

    def built(self, name: str) -> ModelClass:
        own = {key: getattr(self, key) for key in ModelClass._fields if key != "name"}
        return ModelClass(name=self.same_as or name, **own)


class OrdersEntry(Renamable):
    short_for = "allowance"
    allowance: Annotated[Number, AfterValidator(_not_negative)] = Field(
        1, description="How many times its move a model may go."
    )
    charge: Flag = Field(False, description="These orders may end in contact with an enemy.")

    def built(self, name: str) -> Orders:
        return Orders(self.same_as or name, self.allowance, self.charge)


def _few_steps(steps: float) -> float:
    if steps not in range(limits.STEPS + 1):
        raise ValueError(f"expected a whole number from 0 to {limits.STEPS}, not {steps:g}.")
    return steps


_Steps = Annotated[Number, AfterValidator(_few_steps)]


class SpeedEntry(Sourced):
    short_for = "steps"
    steps: _Steps = Field(description="How many times a ship goes its move, straight ahead.")
    slowing: _Steps | None = Field(None, description="Its steps as it slows to this, if others.")

    def built(self) -> Speed:
        return Speed(int(self.steps), int(self.steps if self.slowing is None else self.slowing))


class TurnEntry(Sourced):
    short_for = "value"
    value: MostTurn


def _is_a_wedge(width: float) -> float:
    if not (0 < width <= 180 or width == 360):
        mend = "Make two arcs of it." if 180 < width < 360 else "Change it."
        raise ValueError(
            f"an arc is more than 0° and up to 180° wide, or 360°, not {width:g}°. {mend}"
        )
    return width


class ArcEntry(Sourced):
    """A wedge that is a weapon position on any base."""

    direction: Angle = Field(0.0, description="Of its middle, clockwise from the facing.")
    width: Annotated[Angle, AfterValidator(_is_a_wedge)]
    from_: Annotated[Literal["centre", "front"], one_of("centre", "front")] = Field(
        "centre",
        alias="from",
        description="Its apex: the base's centre, or the middle of its front.",
    )
    eye: Annotated[Literal["base", "apex"], one_of("base", "apex")] = Field(
        "base", description="Whether lines start from the whole base, or from the apex alone."
    )

    def built(self, name: str) -> Arc:
        return Arc(self.direction, self.width, self.from_, self.eye)


class NamedBaseEntry(Sourced, BaseEntry):
    """A base that tables can use by name."""


class WeaponEntry(Sourced):
    short_for = "range"
    range: Millimetres


class KindEntry(Sourced, TraitsEntry):
    """A kind of terrain. Unless told, it blocks sight, and movement if not a hill."""


def _sourced_options_schema() -> Data:
    schema = options_schema()
    notes = {"source": {"type": "string"}, "assumed": {"type": "boolean"}}
    for name, value in schema["properties"].items():
        keys = {"value": value, **notes}
        if OPTIONS[name].kind == "length":
            keys["other_reading"] = LENGTH_SCHEMA
        noted = {"type": "object", "properties": keys, "additionalProperties": False}
        schema["properties"][name] = {"description": value["description"], "anyOf": [value, noted]}
    return schema


class PackFile(FileEntry):
    """A game's rules, or house rules that extend them."""

    extends: PackReference = Field(None, description="A built-in pack or a pack file.")
    # Before any length, since it says what a bare number means.
    units: FileUnits = Field(default_factory=lambda: UNITS["mm"])
    options: Annotated[dict[str, OptionEntry], WithJsonSchema(_sourced_options_schema())] = Field(
        {}
    )
    name: Name | None = Field(None, description="The file's name if left out.")
    title: Text | None = None
    source: Text = Field("", description="The source of each value that names none.")
    positions: list[Name] | None = Field(None, description="The edges that are weapon positions.")
    arcs: dict[Name, ArcEntry] = Field({})
    classes: dict[Name, ClassEntry] = Field({})
    orders: dict[Name, OrdersEntry] = Field({})
    usual_orders: Name | None = Field(None, description="What a model without orders moves on.")
    speeds: dict[Name, SpeedEntry] = Field({})
    usual_turn: TurnEntry | None = Field(None, description="For a ship with no turn of its own.")
    bases: dict[Name, NamedBaseEntry] = Field({})
    weapons: dict[Name, WeaponEntry] = Field({})
    terrain: dict[Name, KindEntry] = Field({})
    assumptions: dict[Name, Text] = Field({}, description="Clauses that follow 'Assumed: '.")
