"""Declare a question once, as a typed function. Every door follows from the declaration."""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Annotated, Any, Generic, TypeVar, cast, get_type_hints

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    create_model,
)

from tablejudge.errors import BadInput
from tablejudge.files.documents import Document
from tablejudge.model import limits
from tablejudge.model.annotations import InCases, Usage
from tablejudge.model.options import options_schema, read_options
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.units import degrees
from tablejudge.model.validation import (
    LENGTH_SCHEMA,
    POINT_SCHEMA,
    Angle,
    Data,
    Entry,
    Flag,
    Names,
    ValidationError,
    choose,
    look_up,
    read_length,
    read_numbers,
    read_point,
    under,
    units_in_use,
)
from tablejudge.model.validation import Name as Name
from tablejudge.questions.answers import Answer

_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., object])
_Rule = TypeVar("_Rule", bound=Callable[..., Answer])


class _Checked(Generic[_Result]):
    """A function of a table and some fields, whose annotations say how to check them."""

    def __init__(self, rule: Callable[..., _Result]) -> None:
        self.name = rule.__name__
        self.rule = rule
        self.hints = get_type_hints(rule, include_extras=True)
        self.parameters = list(inspect.signature(rule).parameters.values())[1:]

    @functools.cached_property
    def fields(self) -> type[Entry]:
        declared: dict[str, Any] = {
            field.name: (
                Flag if self.hints[field.name] is bool else self.hints[field.name],
                ... if field.default is field.empty else field.default,
            )
            for field in self.parameters
        }
        return create_model(self.name, __base__=Entry, **declared)

    def put(self, table: Table, fields: Mapping[str, object]) -> _Result:
        """Check the fields, and give the answer."""
        return self.rule(table, **vars(self.fields.read(fields, table.units)))

    def as_function(self) -> Callable[..., _Result]:
        in_order = [p.name for p in self.parameters if p.kind is not p.KEYWORD_ONLY]

        @functools.wraps(self.rule)
        def function(table: Table, *values: object, **named: object) -> _Result:
            if not isinstance(table, Table):
                message = f"{self.name}() takes a table first. Make one with tablejudge.load()."
                raise BadInput("bad-table", message)
            fields = dict(zip(in_order, values, strict=False), **named)
            if len(fields) < len(values) + len(named):  # Python's own TypeError says it best.
                inspect.signature(self.rule).bind(table, *values, **named)
            try:
                return self.put(table, fields)
            except ValidationError as error:
                raise Document(fields).locate(error, "bad-question") from None

        vars(function)["declared"] = self
        return function


class Question(_Checked[Answer]):
    def __init__(self, rule: Callable[..., Answer], asks: str, sample: Data) -> None:
        super().__init__(rule)
        self.asks = asks
        self.sample = sample
        self.summary = (inspect.getdoc(rule) or "").partition("\n\n")[0].replace("\n", " ")
        self.answer: type[Answer] = self.hints["return"]


def question(asks: str, sample: Data) -> Callable[[_Rule], _Rule]:
    """Make a rule a question, whose `Question` is kept on it as `declared`.

    `asks` is its line in `--help`. `sample` is the fields and the `table` of a small request.
    """

    def declare(rule: _Rule) -> _Rule:
        return cast(_Rule, Question(rule, asks, sample).as_function())

    return declare


def declared_by(function: Callable[..., Answer]) -> Question:
    declared: Question = vars(function)["declared"]
    return declared


def checked(rule: _Function) -> _Function:
    """Check the fields of a function that is for Python alone, as a question's are checked."""
    return cast(_Function, _Checked(rule).as_function())


# Each kind of field below is left in the table's units, for a question to read with `table.units`.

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
    read_options(value, units_in_use(info))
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
WeaponName = Annotated[Name, Usage("The weapon that fires. The best if left out.", "NAME")]
Factors = Annotated[
    Sequence[str],
    read_as(Names),
    Usage("Modifiers that only the player knows, such as veteran.", "NAME,...", "parts"),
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


_SEA = {
    "rules": "armada",
    "size": [600, 400],
    "terrain": [{"id": "rock", "kind": "rocks", "circle": {"at": [200, 215], "diameter": 70}}],
    "models": [
        {"id": "frigate", "side": "red", "base": "medium", "at": [100, 200], "move": 50},
        {"id": "sloop", "side": "blue", "base": "small", "at": [300, 190], "facing": 20},
    ],
}
_STAND = {"base": {"length": 20, "width": 20}, "move": 100}
_PASS = {
    "rules": "netepic",
    "size": [100, 300],
    "models": [
        {"id": "guard", "side": "blue", "at": [50, 150], **_STAND},
        {"id": "scout", "side": "red", "at": [50, 70], "unit": "raiders", **_STAND},
        {"id": "runner", "side": "red", "at": [80, 90], "unit": "raiders", **_STAND},
    ],
}


def at_sea(**fields: object) -> Data:
    return {**fields, "table": _SEA}


def in_the_pass(**fields: object) -> Data:
    return {**fields, "table": _PASS}


def models_of_side(table: Table, side: str) -> list[Model]:
    """List a side's models in file order. There is at least one."""
    name = look_up(side, dict.fromkeys(model.side for model in table.models), "side")
    return [model for model in table.models if model.side == name]


def check_target(model: Model, target: Model | None) -> None:
    if model is target:
        message = f"{model.id} is both the model and the target. Name another target."
        raise BadInput("bad-question", message)


def weapon_named(table: Table, shooters: Iterable[Model], weapon: str | None) -> str | None:
    """Give the own name of one of the pack's weapons, or of one that a shooter lists."""
    own = (each.name for model in shooters for each in model.weapons or ())
    with under("weapon"):
        return weapon and choose(weapon, dict.fromkeys([*table.pack.weapons, *own]), "weapon")


def factors_named(table: Table, factors: Iterable[str]) -> tuple[str, ...]:
    """Give the own names of modifiers that only the player knows, if they can all hold at once."""
    with under("factors"):
        names = tuple(dict.fromkeys(choose(word, table.pack.factors, "factor") for word in factors))
        for name, other in permutations(names, 2):
            if other in table.pack.modifiers[name].excludes:
                raise ValueError(f"a shot cannot be both {name} and {other}. Leave one out.")
    return names
