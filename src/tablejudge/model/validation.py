"""Plain data, read and checked, and written back.

A `ValidationError` knows its place in the data. Names match however they were typed. An `Entry`
reads a group of keys. Types such as `Millimetres` say how a value is read, written and described
in JSON Schema, so that `entry_for` and `to_keys` can do all three from one declaration.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property
from inspect import signature
from typing import Annotated, Any, Literal, NamedTuple, Self

import pydantic
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    WrapValidator,
    create_model,
    model_validator,
)

from tablejudge.errors import BadInput, ErrorCode, quoted, suggest
from tablejudge.geometry.core.shapes import Point
from tablejudge.model import limits
from tablejudge.model.annotations import parts_of
from tablejudge.model.units import MM_IN, UNITS, Units, degrees, millimetres, plain_number, written

#: This is a group of keys on its way out. Whoever reads one knows what each key holds.
Data = dict[str, Any]
Keys = tuple[str | int, ...]
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_YES = {"true", "yes", "y", "on", "1"}
_NO = {"false", "no", "n", "off", "0"}
#: This release writes this file format, and reads none newer.
FORMAT = 1
_LARGEST_WHOLE = 1000
_DECIMAL_COMMA = "If a comma marks decimals, write 12.5, or '12,5' in quotes."
_HALF_A_CHARACTER = "some text holds half of a character, such as \\ud800. Type it again."
LENGTH_SCHEMA = {"type": ["number", "string"], "description": "A number, or '2.5 cm', '48 in'."}
POINT_SCHEMA = {"type": "array", "items": LENGTH_SCHEMA, "minItems": 2, "maxItems": 2}


class ValidationError(BadInput):
    """Bad input whose file is not yet known. A `Document` adds the file, the line and the code."""

    def __init__(self, problem: str, keys: Keys = (), code: ErrorCode | None = None) -> None:
        place = spell_keys(keys, None)
        super().__init__(code or "bad-question", f"{place}: {problem}" if place else problem)
        self.problem = problem
        self.keys = keys
        #: The error has this code wherever it is found. Most errors take their document's.
        self.own_code = code

    @classmethod
    def of(cls, error: Exception, keys: Keys) -> "ValidationError":
        """Place `error` in the value at `keys`."""
        if isinstance(error, ValidationError):
            return cls(error.problem, keys + error.keys, error.own_code)
        return cls(str(error), keys, error.code if isinstance(error, BadInput) else None)


class under:
    """Place any ValueError raised inside at `keys`. A generator would slow each load."""

    def __init__(self, *keys: str | int) -> None:
        self._keys = keys

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, ValueError):
            raise ValidationError.of(error, self._keys) from None


def _child(data: object, key: str | int) -> object:
    if isinstance(data, Mapping):
        return value_in(data, str(key))
    if isinstance(data, Sequence) and isinstance(key, int) and key < len(data):
        return data[key]
    return None


def spell_keys(keys: Keys, data: object) -> str:
    """Write a place such as `models[boomboat].base`. An entry with no id is counted from #1."""
    place = ""
    for key in keys:
        data = _child(data, key)
        if isinstance(key, int):
            # An action's `id` is that of its piece, which many actions may share.
            name = not _child(data, "do") and (_child(data, "id") or _child(data, "name"))
            place += f"[{name[:40]}]" if isinstance(name, str) else f"[#{key + 1}]"
        else:
            place += f".{key[:40]}" if place else key[:40]
    return place


def folded(word: str) -> str:
    """Give the form that all spellings of a name share. A phone adds stops and curls quotes."""
    plain = unicodedata.normalize("NFKC", word).casefold().strip().rstrip(".")
    return _SEPARATORS.sub("-", plain).replace("center", "centre").replace("\u2019", "'")


def find_name(word: str, known: Collection[str]) -> str | None:
    """Find the name in `known` that `word` spells, if there is just one."""
    if word in known:
        return word
    wanted = folded(word)
    matches = [name for name in known if folded(str(name)) == wanted]
    return matches[0] if len(matches) == 1 else None


def key_in(data: object, *keys: str) -> str | None:
    """Find how a group of keys spells the first of `keys` that it has."""
    own = data if isinstance(data, Mapping) else {}
    return next(filter(None, (find_name(key, own) for key in keys)), None)


def value_in(data: Mapping[str, object], key: str, default: object = None) -> object:
    return data.get(find_name(key, data) or key, default)


def look_up(word: str, known: Collection[str], what: str, code: ErrorCode = "unknown-id") -> str:
    """Find the name in `known` that a question's `word` spells, or raise `BadInput`."""
    if (name := find_name(str(word), known)) is None:
        raise BadInput(code, f"There is no {what} called {quoted(word)}. {suggest(word, known)}")
    return name


def choose(word: object, known: Collection[str], what: str) -> str:
    """Find the name in `known` that `word` spells, or raise a `ValueError` with a hint."""
    name = find_name(word, known) if isinstance(word, str) else None
    if name is None:
        raise ValueError(f"unknown {what} {quoted(word)}. {suggest(word, known)}")
    return name


def yes_or_no(value: object) -> bool:
    word = str(value).strip().lower() if isinstance(value, bool | str) or value in (0, 1) else ""
    if word not in _YES | _NO:
        raise ValueError(f"expected true or false, not {quoted(value)}.")
    return word in _YES


class Entry(BaseModel):
    """A group of keys in any letter case. None is unknown, and an empty one counts as left out."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @classmethod
    def read(cls, data: object, units: Units = UNITS["mm"]) -> Self:
        """Check `data`, whose bare lengths are in `units`, and raise the first error in it."""
        try:
            return cls.model_validate(data, context={"units": units})
        except pydantic.ValidationError as error:
            raise _first_error(error) from None
        except UnicodeEncodeError:
            raise ValidationError(_HALF_A_CHARACTER) from None

    @classmethod
    def expand(cls, data: object) -> object:
        """Give the keys that a short form stands for."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: object) -> dict[str, object]:
        data, known = cls.expand(data), _names_in(cls)
        if not isinstance(data, Mapping):
            wanted = ", ".join([key for key in known if key not in ("format", "$schema")][:4])
            raise ValueError(f"expected keys such as {wanted}, not {quoted(data)}.")
        spelled: dict[str, object] = {}
        for key, value in data.items():
            name = key if key in known else find_name(str(key), known)
            if name is None:
                raise ValidationError(
                    f"unknown key {quoted(key)}. {_hint_for_key(key, known)}", (str(key),)
                )
            if name in spelled:
                raise ValidationError(f"the key {name!r} is given twice. Keep one.", (str(key),))
            spelled[name] = value
        return {name: value for name, value in spelled.items() if value is not None}

    def values_for(self, kind: type) -> Data:
        """Give the values that were spelled out for the fields of `kind`."""
        values, given = vars(self), self.model_fields_set
        return {key.field: values[key.field] for key in keys_of(kind) if key.field in given}

    @property
    def given(self) -> frozenset[str]:
        """Give the keys that were spelled out."""
        return frozenset(name.rstrip("_") for name in self.model_fields_set)


@cache
def _names_in(entry: type[Entry]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in entry.model_fields.items())


def _hint_for_key(key: object, known: tuple[str, ...]) -> str:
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
    hint = " Put it in [brackets], or start each entry with a dash." if wanted == "a list" else ""
    return ValidationError(f"{problem}, not {quoted(first['input'])}.{hint}", keys)


def units_in_use(info: ValidationInfo) -> Units:
    units: Units = (info.context or {}).get("units", UNITS["mm"])
    return units


class Unchanging(dict[str, object]):
    """A group of keys that nothing will change, so that it can keep what has been read from it."""

    @cached_property
    def entries(self) -> dict[object, Entry]:
        return {}


def _read_once(value: object, read: Callable[[object], Entry], info: ValidationInfo) -> Entry:
    if not isinstance(value, Unchanging):
        return read(value)
    if (key := (info.field_name, units_in_use(info))) not in value.entries:
        value.entries[key] = read(value)
    return value.entries[key]


#: This note is for an `Entry` that follows from its own keys and the file's units alone.
READ_ONCE = WrapValidator(_read_once)


def read_text(value: object) -> str:
    """Read text, also where YAML took it for a number or for true or false."""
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


def _read_name(value: object) -> str:
    name = read_text(value).replace("\N{NO-BREAK SPACE}", " ").strip()
    if not name:
        raise ValueError("the name is empty. Give one.")
    if len(name) > limits.NAME_LETTERS:
        problem = f"the name is longer than the limit of {limits.NAME_LETTERS} letters."
        raise BadInput("too-large", problem)
    return name


def read_numbers(value: object, counts: tuple[int, ...], form: str) -> list[object]:
    """Read the parts of a point or a waypoint. `form` shows how to write one."""
    parts = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(parts, list | tuple):
        raise ValueError(f"expected {form}, not {quoted(parts)}.")
    if len(parts) not in counts:
        found = "is 1 number" if len(parts) == 1 else f"are {len(parts)} numbers"
        hint = f" {_DECIMAL_COMMA}" if len(parts) > max(counts) else ""
        raise ValueError(f"expected {form}, but there {found}.{hint}")
    return list(parts)


def read_point(value: object, info: ValidationInfo) -> Point:
    x, y = read_numbers(value, (2,), "two numbers, [x, y]")
    bare = units_in_use(info).mm
    return millimetres(x, bare), millimetres(y, bare)


def read_length(value: object, info: ValidationInfo) -> float:
    length = millimetres(value, units_in_use(info).mm)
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
        return tuple(map(_read_name, value))
    try:
        return yes_or_no(value)
    except ValueError as error:
        raise ValueError(f"{error} Or list names, in [brackets].") from None


def check_extent(data: object, most: int = limits.VALUES) -> None:
    """Refuse data that is nested too deeply, or has too many values, before anything walks it."""
    level, count = [data], 0
    for _ in range(limits.NESTING):
        groups = [item for item in level if isinstance(item, (dict, list, tuple))]
        count += sum(map(len, groups))
        if count > most:
            raise ValidationError(
                f"there are more values than the limit of {most:,}.", code="too-large"
            )
        level = [
            v for group in groups for v in (group.values() if isinstance(group, dict) else group)
        ]
        if not level:
            return
    problem = f"the nesting is deeper than the limit of {limits.NESTING} levels."
    raise ValidationError(problem, code="too-large")


def as_json(value: object) -> str:
    check_extent(value)
    try:
        text = json.dumps(value, allow_nan=False, ensure_ascii=False, default=_plain)
        text.encode()
    except (TypeError, ValueError) as error:
        wanted = "text, finite numbers, true, false, null, lists and groups of keys"
        raise ValueError(f"only {wanted} can be kept ({quoted(error, 80)}).") from None
    return text


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return value.tolist()
    raise TypeError(f"this is a {type(value).__name__}")


class Written(NamedTuple):
    """A note on a type that says how a file in given units writes its values."""

    write: Callable[[Any, Units], object]
    measures: Literal["length", "angle"] | None = None


def write_point(point: Point, units: Units) -> list[float]:
    return [units.write(mm) for mm in point]


def _read_whole(value: object) -> int:
    number = plain_number(value)
    if not (number.is_integer() and abs(number) <= _LARGEST_WHOLE):
        raise ValueError(f"expected a whole number up to {_LARGEST_WHOLE}, not {quoted(value)}.")
    return int(number)


def one_of(*choices: str) -> BeforeValidator:
    return BeforeValidator(lambda word: choose(word, choices, "value"))


Text = Annotated[str, PlainValidator(read_text), WithJsonSchema({"type": "string"})]
Name = Annotated[str, PlainValidator(_read_name), WithJsonSchema({"type": ["string", "number"]})]
Flag = Annotated[bool, PlainValidator(yes_or_no), WithJsonSchema({"type": "boolean"})]
FlagOrNames = Annotated[
    bool | tuple[str, ...],
    PlainValidator(_read_flag_or_names),
    WithJsonSchema({"type": ["boolean", "array"], "items": {"type": "string"}}),
    Written(lambda value, _: value if isinstance(value, bool) else list(value)),
]
Number = Annotated[
    float,
    PlainValidator(plain_number),
    WithJsonSchema({"type": "number"}),
    Written(lambda number, _: written(number)),
]
Whole = Annotated[int, PlainValidator(_read_whole), WithJsonSchema({"type": "integer"})]
Names = Annotated[
    tuple[Name, ...],
    BeforeValidator(lambda names: [names] if isinstance(names, str) else names),
    Written(lambda names, _: list(names)),
]
Angle = Annotated[
    float,
    PlainValidator(degrees),
    WithJsonSchema({"type": ["number", "string"]}),
    Written(lambda angle, _: written(angle), "angle"),
]
Millimetres = Annotated[
    float,
    PlainValidator(read_length),
    WithJsonSchema(LENGTH_SCHEMA),
    Written(lambda mm, units: units.write(mm), "length"),
]
Spot = Annotated[
    Point, PlainValidator(read_point), WithJsonSchema(POINT_SCHEMA), Written(write_point)
]
FileUnits = Annotated[Units, PlainValidator(_set_units), WithJsonSchema({"enum": list(UNITS)})]
#: The user's own value is held as JSON text, so that nothing can change it.
OwnData = Annotated[
    str | None,
    PlainValidator(as_json),
    WithJsonSchema({}),
    Written(lambda text, _: json.loads(text)),
    Field(description="Anything of your own, such as wounds. It is kept and never read."),
]
#: This note on a field says that no file has it as a key.
NOT_A_KEY = object()


class Key(NamedTuple):
    """A field of a piece, a class, orders or a kind of terrain, as a key of a file."""

    name: str
    field: str
    hint: Any
    #: The default is `...` for a key that must be given.
    default: Any
    written: Written | None


@cache
def keys_of(kind: type) -> tuple[Key, ...]:
    """List the keys that follow from the fields of a dataclass or a named tuple."""
    keys = []
    for name, field in signature(kind).parameters.items():
        notes = list(parts_of(field.annotation))
        if NOT_A_KEY not in notes:
            default = ... if field.default is field.empty else field.default
            writer = next((note for note in notes if isinstance(note, Written)), None)
            keys.append(Key(name.rstrip("_"), name, field.annotation, default, writer))
    return tuple(keys)


def entry_for(kind: type, inherited: Collection[Key] = ()) -> Any:
    """Make the `Entry` that reads the keys of `kind`. Text in an `Annotated` describes its key.

    The `inherited` keys have no default of their own, since their values come from elsewhere.
    """
    fields: Data = {}
    for key in keys_of(kind):
        name, field, hint, default, _ = key
        said: Data = {} if name == field else {"alias": name}
        if texts := [note for note in getattr(hint, "__metadata__", ()) if isinstance(note, str)]:
            said["description"] = texts[-1]
        if key in inherited and default is not None:
            hint, default = hint | None, None
        fields[field] = hint, Field(default, **said)
    return create_model(kind.__name__, __base__=Entry, **fields)


def to_keys(value: object, units: Units) -> Data:
    """Write the keys of a piece, or of a value in a pack, as plain data in `units`."""
    kind: type = type(value)
    return {
        name: writer(own, units) if writer else own
        for name, field, writer in _writers(kind)
        if (own := getattr(value, field)) is not None
    }


@cache
def _writers(kind: type) -> list[tuple[str, str, Callable[[Any, Units], object] | None]]:
    return [(key.name, key.field, key.written and key.written.write) for key in keys_of(kind)]


def worth_writing(values: Data, defaults: Data, given: Collection[str]) -> Data:
    """Keep the keys that a file spelled out, and those that differ from their defaults."""
    return {
        key: value
        for key, value in values.items()
        if value is not None and (key in given or value != defaults.get(key))
    }
