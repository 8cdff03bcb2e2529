"""What tables, packs, cases and questions are made of: groups of keys, names, lengths, points."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Self

import pydantic
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.geometry.core.shapes import Point
from tablejudge.model import limits
from tablejudge.model.units import MM_IN, UNITS, Units, degrees, millimetres, plain_number
from tablejudge.model.validation import ValidationError, choose, find_name, yes_or_no

#: The newest file format that this release reads, and the one that it writes.
FORMAT = 1
_DECIMAL_COMMA = "If a comma marks decimals, write 12.5, or '12,5' in quotes."
_HALF_A_CHARACTER = "some text holds half of a character, such as \\ud800. Type it again."
LENGTH_SCHEMA = {"type": ["number", "string"], "description": "A number, or '2.5 cm', '48 in'."}
POINT_SCHEMA = {"type": "array", "items": LENGTH_SCHEMA, "minItems": 2, "maxItems": 2}


class Entry(BaseModel):
    """A group of keys in any letter case. None is unknown, and an empty one counts as left out."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @classmethod
    def read(cls, data: object, units: Units = UNITS["mm"]) -> Self:
        """Check `data`, whose bare lengths are in `units`. Raises the first `ValidationError`."""
        try:
            return cls.model_validate(data, context={"units": units})
        except pydantic.ValidationError as error:
            raise _first_error(error) from None
        except UnicodeEncodeError:
            raise ValidationError(_HALF_A_CHARACTER) from None

    @classmethod
    def expand(cls, data: object) -> object:
        """The keys that a short form stands for."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: object) -> dict[str, object]:
        data, known = cls.expand(data), _keys_of(cls)
        if not isinstance(data, Mapping):
            wanted = ", ".join([key for key in known if key not in ("format", "$schema")][:4])
            raise ValueError(f"expected keys such as {wanted}, not {quoted(data)}.")
        spelled: dict[str, object] = {}
        for key, value in data.items():
            name = key if key in known else find_name(str(key), known)
            if name is None:
                raise ValidationError(
                    f"unknown key {quoted(key)}. {_mend_key(key, known)}", (str(key),)
                )
            if name in spelled:
                raise ValidationError(f"the key {name!r} is given twice. Keep one.", (str(key),))
            spelled[name] = value
        return {name: value for name, value in spelled.items() if value is not None}

    @property
    def given(self) -> frozenset[str]:
        """The keys that were spelled out."""
        return frozenset(name.rstrip("_") for name in self.model_fields_set)


class FileEntry(Entry):
    """The top of a file."""

    format: Annotated[int, WithJsonSchema({"const": FORMAT})] = FORMAT
    #: Lets an editor find the JSON Schema.
    schema_: str | None = Field(None, alias="$schema")

    @classmethod
    def expand(cls, data: object) -> object:
        if data is None:
            raise ValidationError("the file is empty.")
        # A newer file may have keys that are unknown here, so its number is looked at first.
        if isinstance(data, Mapping):
            for key, value in data.items():
                if find_name(str(key), ["format"]) and value is not None:
                    _check_format(value)
        return data


def _check_format(value: object) -> None:
    try:
        number = plain_number(value)
    except ValueError:
        number = 0
    if number > FORMAT:
        problem = f"format {quoted(value)} is newer than this tablejudge reads ({FORMAT})."
        raise ValidationError(f"{problem} Upgrade tablejudge.", ("format",))
    if number != FORMAT:
        raise ValidationError(f"expected {FORMAT}, not {quoted(value)}.", ("format",))


@cache
def _keys_of(entry: type[Entry]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in entry.model_fields.items())


def _mend_key(key: object, known: tuple[str, ...]) -> str:
    if re.match(r"\d", str(key)):
        return _DECIMAL_COMMA
    if ":" in str(key):
        return "Put a space after the colon."
    return suggest(key, [name for name in known if name != "$schema"]) if known else "Remove it."


def _first_error(error: pydantic.ValidationError) -> ValidationError:
    first = error.errors(include_url=False)[0]
    keys = tuple(key for key in first["loc"] if key != "[key]")
    details = first.get("ctx", {})
    if isinstance(details.get("error"), ValueError):
        return ValidationError.of(details["error"], keys)
    if first["type"] == "missing":
        return ValidationError(f"{keys[-1]!r} is missing. Add it.", keys[:-1])
    if first["type"] == "too_long":
        problem = f"there are more entries than the limit of {details['max_length']:,}."
        return ValidationError(problem, keys, "too-large")
    kinds = {"list": "a list", "tuple": "a list", "dict": "a group of keys", "string": "text"}
    wanted = kinds.get(first["type"].split("_")[0])
    problem = f"expected {wanted}" if wanted else first["msg"].lower()
    mend = " Put it in [brackets], or start each entry with a dash." if wanted == "a list" else ""
    return ValidationError(f"{problem}, not {quoted(first['input'])}.{mend}", keys)


def units_of(info: ValidationInfo) -> Units:
    units: Units = (info.context or {}).get("units", UNITS["mm"])
    return units


def read_text(value: object) -> str:
    """Text, also where YAML took it for a number or for true or false."""
    if isinstance(value, bool):
        return str(value).lower()
    if type(value) is str and value.isascii():
        return value
    is_number = isinstance(value, int | float) and quoted(value) != "a huge number"
    if not (is_number or isinstance(value, str)):
        raise ValueError(f"expected a name or some text, not {quoted(value)}.")
    text: str = getattr(value, "text", None) or str(value)
    if not text.isascii() and any(unicodedata.category(letter) == "Cs" for letter in text):
        raise ValueError(_HALF_A_CHARACTER)
    return text


def read_name(value: object) -> str:
    name = read_text(value).replace("\N{NO-BREAK SPACE}", " ").strip()
    if not name:
        raise ValueError("the name is empty. Give one.")
    if len(name) > limits.NAME_LETTERS:
        problem = f"the name is longer than the limit of {limits.NAME_LETTERS} letters."
        raise BadInput("too-large", problem)
    return name


def read_numbers(value: object, counts: tuple[int, ...], form: str) -> list[object]:
    """The parts of a point or a waypoint, which `form` shows how to write."""
    parts = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(parts, list | tuple):
        raise ValueError(f"expected {form}, not {quoted(parts)}.")
    if len(parts) not in counts:
        found = "is 1 number" if len(parts) == 1 else f"are {len(parts)} numbers"
        mend = f" {_DECIMAL_COMMA}" if len(parts) > max(counts) else ""
        raise ValueError(f"expected {form}, but there {found}.{mend}")
    return list(parts)


def read_point(value: object, info: ValidationInfo) -> Point:
    x, y = read_numbers(value, (2,), "two numbers, [x, y]")
    bare = units_of(info).mm
    return millimetres(x, bare), millimetres(y, bare)


def read_length(value: object, info: ValidationInfo) -> float:
    length = millimetres(value, units_of(info).mm)
    if length < 0:
        raise ValueError(f"expected a length of 0 or more, not {quoted(value)}.")
    return length


def _set_units(value: object, info: ValidationInfo) -> Units:
    """Read a file's `units`, and make them those of the bare lengths in its later fields."""
    mm = MM_IN.get(value.strip().lower()) if isinstance(value, str) else None
    spelled = [name for name, units in UNITS.items() if units.mm == mm]
    units = UNITS[spelled[0] if spelled else choose(value, UNITS, "unit")]
    if info.context is not None:
        info.context["units"] = units
    return units


def _read_flag_or_names(value: object) -> bool | tuple[str, ...]:
    if isinstance(value, list | tuple):
        return tuple(map(read_name, value))
    try:
        return yes_or_no(value)
    except ValueError as error:
        raise ValueError(f"{error} Or list names, in [brackets].") from None


Text = Annotated[str, PlainValidator(read_text), WithJsonSchema({"type": "string"})]
Name = Annotated[str, PlainValidator(read_name), WithJsonSchema({"type": ["string", "number"]})]
Flag = Annotated[bool, PlainValidator(yes_or_no), WithJsonSchema({"type": "boolean"})]
FlagOrNames = Annotated[
    bool | tuple[str, ...],
    PlainValidator(_read_flag_or_names),
    WithJsonSchema({"type": ["boolean", "array"], "items": {"type": "string"}}),
]
Number = Annotated[float, PlainValidator(plain_number), WithJsonSchema({"type": "number"})]
Angle = Annotated[float, PlainValidator(degrees), WithJsonSchema({"type": ["number", "string"]})]
Millimetres = Annotated[float, PlainValidator(read_length), WithJsonSchema(LENGTH_SCHEMA)]
Spot = Annotated[Point, PlainValidator(read_point), WithJsonSchema(POINT_SCHEMA)]
FileUnits = Annotated[Units, PlainValidator(_set_units), WithJsonSchema({"enum": list(UNITS)})]
