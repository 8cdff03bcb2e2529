"""The keys of a pack file. The JSON Schema for editors follows from these classes."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field, GetJsonSchemaHandler, WithJsonSchema
from pydantic_core import CoreSchema

from tablejudge.table.entries import (
    LENGTH_SCHEMA,
    Entry,
    FileEntry,
    FileUnits,
    Flag,
    Millimetres,
    Name,
    Number,
    Text,
)
from tablejudge.table.option_values import options_schema
from tablejudge.table.plain import Data
from tablejudge.table.table_file import BaseEntry, PackReference
from tablejudge.table.units import UNITS


class Sourced(Entry):
    """A value of a pack, with where it comes from."""

    source: Text = Field("", description="The text or the report that the value comes from.")
    assumed: Flag = Field(False, description="The value is a guess, and rulings should say so.")
    #: The key that a bare value stands for.
    short_for: ClassVar[str | None] = None

    @classmethod
    def expand(cls, data: object) -> object:
        if cls.short_for and not isinstance(data, Mapping):
            return {cls.short_for: data}
        return super().expand(data)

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


class OptionEntry(Sourced):
    short_for = "value"
    value: Any


class ClassEntry(Sourced):
    short_for = "rank"
    rank: Number = Field(description="It pins enemies of this rank or lower.")
    zone: Millimetres | None = Field(None, description="Its zone's radius, if not the usual one.")


class OrdersEntry(Sourced):
    short_for = "allowance"
    allowance: Annotated[Number, AfterValidator(_not_negative)] = Field(
        description="How many times its move a model may go."
    )
    charge: Flag = Field(False, description="These orders may end in contact with an enemy.")


class NamedBaseEntry(Sourced, BaseEntry):
    """A base that tables can use by name."""


class WeaponEntry(Sourced):
    short_for = "range"
    range: Millimetres


class KindEntry(Sourced):
    blocks_sight: Flag = True
    blocks_movement: Flag = True


def _sourced_options_schema() -> Data:
    schema = options_schema()
    notes = {"source": {"type": "string"}, "assumed": {"type": "boolean"}}
    for name, value in schema["properties"].items():
        keys = {"value": value, **notes}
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
    positions: list[Name] | None = Field(None, description="The weapon positions of a base.")
    classes: dict[Name, ClassEntry] = Field({})
    orders: dict[Name, OrdersEntry] = Field({})
    usual_orders: Name | None = Field(None, description="What a model without orders moves on.")
    bases: dict[Name, NamedBaseEntry] = Field({})
    weapons: dict[Name, WeaponEntry] = Field({})
    terrain: dict[Name, KindEntry] = Field({})
    assumptions: dict[Name, Text] = Field({}, description="Clauses that follow 'Assumed: '.")
