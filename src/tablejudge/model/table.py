"""The table: an immutable position, with the rules that it is judged by."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import copy, deepcopy
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from importlib import import_module
from itertools import islice
from types import MappingProxyType
from typing import Any, cast

from tablejudge.errors import BadInput, UnknownId, quoted, suggest
from tablejudge.geometry.core.distance import overlaps, signed_distance, signed_gap
from tablejudge.geometry.core.shapes import (
    EDGES,
    Bounds,
    Outline,
    Point,
    Shape,
    upright,
    walls_round,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.caching import Column, Pieces, cached
from tablejudge.model.colours import colours_of
from tablejudge.model.options import Options, OptionValue, read_options, written_value
from tablejudge.model.pack import ModelClass, Orders, Pack
from tablejudge.model.pieces import Model, Piece, Terrain, TerrainKind
from tablejudge.model.tracing import TAPE_ERROR, Tape, Tracing
from tablejudge.model.units import Units, written
from tablejudge.model.validation import (
    FORMAT,
    Data,
    ValidationError,
    find_name,
    folded,
    keys_of,
    look_up,
    to_keys,
    worth_writing,
    write_point,
)

_MOST_WARNINGS = 5
#: A tape holds while its gap is right to so many millimetres.
_TAPE_SLACK = 3 * TAPE_ERROR
_MODEL_DEFAULTS = {
    key.name: written(key.default) if isinstance(key.default, float) else key.default
    for key in keys_of(Model)
    if isinstance(key.default, int | float | str)
}


class Drawn:
    """Something that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        # Drawing needs every layer above this one, so it is found only when it is used.
        svg: str = import_module("tablejudge").picture(self)
        return svg


@dataclass(frozen=True, repr=False)
class Table(Drawn):
    """A position on a table. Make one with `tablejudge.load`.

    Its lengths are in millimetres, whatever `units` its file, questions and answers use.
    """

    pack: Pack
    units: Units
    size: Point
    terrain: tuple[Terrain, ...] = ()
    models: tuple[Model, ...] = ()
    #: The table or a question sets these options over the pack's, in the order given.
    overrides: tuple[tuple[str, OptionValue], ...] = ()
    title: str | None = None
    turn: int = 1
    #: The wind blows from so many degrees clockwise from up.
    wind: float | None = None
    #: The user's own data is held as JSON text, so that nothing can change it.
    data: str | None = None
    tracing: Tracing | None = None
    #: These are gaps as the pieces stand now. One end may be an edge of the table.
    tapes: tuple[Tape, ...] = ()
    #: The table opens on this question, kept as its file wrote it.
    question: Data | None = field(default=None, hash=False)
    #: The file's `$schema` points an editor to the JSON Schema.
    schema: str | None = field(default=None, compare=False)
    #: The file spelled out these keys, so saving keeps them even at their defaults.
    given: frozenset[str] = field(default=frozenset(), compare=False)
    #: The file's text is held so that saving can keep its comments.
    text: str = field(default="", compare=False)
    #: The file gives these sides these colours.
    stated_colours: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for name in ("terrain", "models"):
            if not isinstance(pieces := getattr(self, name), Pieces):
                object.__setattr__(self, name, Pieces(pieces))

    @property
    def _models(self) -> Pieces[Model]:
        return cast("Pieces[Model]", self.models)

    @property
    def _terrain(self) -> Pieces[Terrain]:
        return cast("Pieces[Terrain]", self.terrain)

    @cached_property
    def options(self) -> Options:
        return _options(self.pack, self.overrides)

    def column(self, field: str) -> Column[Any]:
        """List one field of every model. What is `cached` on it lasts until that field changes."""
        return self._models.column(field)

    @property
    def top(self) -> Shape:
        """Give the playing surface."""
        return upright((0.0, 0.0, *self.size))

    @cached_property
    def edges(self) -> dict[str, Shape]:
        """Give what lies beyond each of the `EDGES`."""
        return dict(zip(EDGES, walls_round(self.top.bounds, max(self.size)), strict=True))

    def end_of_tape(self, name: str) -> Shape | Outline:
        return self.edges[name] if name in EDGES and name not in self else self.piece(name).shape

    def agrees_with(self, tape: Tape) -> bool:
        """Say whether both ends of a tape are here, and about as far apart as it says."""
        if not all(name in self or name in EDGES for name in tape.between):
            return False
        return abs(signed_gap(*map(self.end_of_tape, tape.between)) - tape.gap) <= _TAPE_SLACK

    def is_assumed(self, option: str) -> bool:
        """Say whether an option still has a value that the pack only assumes."""
        return self.pack.is_assumed("options", option) and option not in dict(self.overrides)

    def model(self, id: str) -> Model:
        return self.models[self.number_of(id)]

    def piece(self, id: str) -> Piece:
        """Find a model or a piece of terrain."""
        models, terrain = self._numbers, _numbers(self._terrain.column("id"))
        if id not in models and id not in terrain:
            id = look_up(id, terrain | models, "model or terrain")
        return self.models[models[id]] if id in models else self.terrain[terrain[id]]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return _numbers(self.column("id"))

    def number_of(self, id: str) -> int:
        """Find a model's place in file order."""
        numbers = self._numbers
        name = id if id in numbers else find_name(str(id), numbers)
        if name is None:
            is_terrain = any(piece.id == id for piece in self.terrain)
            hint = "That is terrain." if is_terrain else suggest(id, numbers)
            raise BadInput("unknown-id", f"There is no model called {quoted(id)}. {hint}")
        return numbers[name]

    def class_of(self, model: Model) -> ModelClass:
        return self._class_called(model.class_)

    def _class_called(self, name: str | None) -> ModelClass:
        classes = self.pack.classes
        return classes.get(name or "") or next(iter(classes.values()), ModelClass(1))

    def stops(self, piece: Terrain, model: Model) -> bool:
        """Say whether the terrain blocks this model's movement."""
        return self.holds_for(piece.blocks_movement, model)

    def holds_for(self, trait: bool | tuple[str, ...], model: Model) -> bool:
        """Say whether a trait of terrain, which may be a list of classes, holds for a model."""
        return trait if isinstance(trait, bool) else self.holds_for_class(trait, model.class_)

    def holds_for_class(self, names: tuple[str, ...], class_: str | None) -> bool:
        own, classes = self._class_called(class_), self.pack.classes
        counts_as = own, classes.get(own.terrain_as or "", own)
        return any(classes.get(name) in counts_as for name in names)

    def orders_of(self, model: Model, orders: str | None = None) -> Orders:
        """Find what `model` moves on: `orders` if given, else its own, else the pack's usual."""
        name = orders or model.orders or self.pack.usual_orders
        if name is None or not self.pack.orders:
            # A game without orders has no rule against ending in contact.
            return Orders(name or "move", 1.0, charge=True)
        known = find_name(name, self.pack.orders)
        if known is None:
            hint = suggest(name, self.pack.orders)
            message = f"The {self.pack.name} rules have no orders called {quoted(name)}. {hint}"
            raise BadInput("bad-question", message)
        return self.pack.orders[known]

    def models_near(self, box: Bounds) -> list[Model]:
        """List the models whose bounds meet `box`, in file order."""
        return [self.models[number] for number in self._models.grid.meeting(box)]

    def terrain_near(self, box: Bounds) -> list[Terrain]:
        return [self.terrain[number] for number in self._terrain.grid.meeting(box)]

    def with_options(self, options: Mapping[str, object] | None) -> "Table":
        """Give the same position under other options, written as in a table file."""
        if not options:
            return self
        try:
            changes = read_options(options, self.units)
        except ValidationError as error:
            raise BadInput(error.code, str(ValidationError.of(error, ("options",)))) from None
        return self.with_overrides(**changes)

    def with_overrides(self, **changes: OptionValue) -> "Table":
        """Set options that are already checked and in millimetres."""
        return self._plain._overridden(tuple((dict(self.overrides) | changes).items()))

    @cached
    def _overridden(self, overrides: tuple[tuple[str, OptionValue], ...]) -> "Table":
        table = replace(self, overrides=overrides)
        vars(table)["_without_overrides"] = self
        return table

    @property
    def _plain(self) -> "Table":
        """Give the same position under the pack's own options."""
        return self._without_overrides if self.overrides else self

    @cached_property
    def _without_overrides(self) -> "Table":
        return replace(self, overrides=())

    def with_piece(self, piece: Model | Terrain) -> "Table":
        """Put `piece` in place of the model or terrain of the same id."""
        if isinstance(piece, Terrain):
            terrain = tuple(piece if each.id == piece.id else each for each in self.terrain)
            return replace(self, terrain=terrain)
        models = self._models.with_piece(self.number_of(piece.id), piece)
        table = replace(self, models=models)
        if (suspects := vars(self._plain).get("_suspects")) is not None:
            # Only this model and those that it touches can have gained a warning.
            vars(table._plain)["_suspects"] = suspects.union(models.grid.meeting(piece.bounds))
        return table

    @property
    def colours(self) -> dict[str, str]:
        return colours_of((model.side for model in self.models), dict(self.stated_colours))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return *self.terrain, *self.models

    def with_only(self, pieces: Iterable[Piece]) -> "Table":
        """Put these pieces in place of all the table's own."""
        pieces = list(pieces)
        terrain = tuple(piece for piece in pieces if isinstance(piece, Terrain))
        return replace(
            self, terrain=terrain, models=tuple(p for p in pieces if isinstance(p, Model))
        )

    @property
    def warnings(self) -> tuple[str, ...]:
        """List what looks wrong about the position, though it can still be judged."""
        return self._plain._warnings

    @cached_property
    def _suspects(self) -> frozenset[int]:
        """Give the numbers of the models that are not yet known to be free of warnings."""
        return frozenset(range(len(self.models)))

    @cached_property
    def _warnings(self) -> tuple[str, ...]:
        found, innocent = list(_warnings_of_sides(self.column("side"))), []
        found += _warnings_of_tapes(self)
        for number in sorted(self._suspects):
            if not (own := list(islice(_warnings_of_model(self, number), _MOST_WARNINGS + 1))):
                innocent.append(number)
            found += own
            if own and len(found) > _MOST_WARNINGS:
                found[_MOST_WARNINGS:] = ["More bases overlap something or are off the table."]
                break
        vars(self)["_suspects"] = self._suspects.difference(innocent)
        return tuple(found)

    def __getitem__(self, id: str) -> Mapping[str, Any]:
        """Give a piece's keys as its file has them, in the table's units, and read-only."""
        try:
            piece = self.piece(id)
        except BadInput as error:
            raise UnknownId(error.code, error.message) from None
        keys = self._keys_of(piece)
        return MappingProxyType(_WithDefaults(keys) if isinstance(piece, Model) else keys)

    def __iter__(self) -> Iterator[str]:
        """Give the ids of the terrain, and then of the models."""
        return (piece.id for piece in self.pieces)

    def to_dict(self) -> Data:
        """Write the table as plain data that `tablejudge.load` reads back, in its own units."""
        pack, units = self.pack, self.units
        values = {
            "$schema": self.schema,
            "format": FORMAT,
            "title": self.title,
            "rules": str(pack.path) if pack.path else deepcopy(pack.inline),
            "options": {name: written_value(name, value, units) for name, value in self.overrides},
            "units": units.name,
            "size": write_point(self.size, units),
            "turn": self.turn,
            "wind": None if self.wind is None else written(self.wind),
            "colours": dict(self.stated_colours) or None,
            "data": self.data and json.loads(self.data),
            "terrain": list(map(self._keys_of, self.terrain)),
            "models": list(map(self._keys_of, self.models)),
            "tracing": self.tracing and self.tracing.to_dict(units),
            "tapes": [tape.to_dict(units) for tape in self.tapes] or None,
            "question": deepcopy(self.question),
        }
        defaults = {"format": FORMAT, "options": {}, "units": "mm", "terrain": [], "turn": 1}
        return worth_writing(values, defaults, self.given)

    def _keys_of(self, piece: Piece) -> Data:
        values, units = to_keys(piece, self.units), self.units
        if isinstance(piece, Model):
            return worth_writing(values, _MODEL_DEFAULTS, piece.given)
        values = {"id": piece.id, "kind": piece.kind} | _outline_to_keys(piece, units) | values
        usual = self.pack.terrain.get(piece.kind or "") or TerrainKind.usual(piece.hill)
        return worth_writing(values, {"holes": []} | to_keys(usual, units), piece.given)

    def __copy__(self) -> "Table":
        """Make a copy that is light to keep, without what was worked out for this position."""
        return replace(self, models=copy(self.models))

    def __getstate__(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def __repr__(self) -> str:
        return f"<Table: {self.pack.name}, {len(self.models)} models, {len(self.terrain)} terrain>"


def self_contained(table: Table) -> Data:
    """Write a table as plain data with its pack inside, so that it names no other file."""
    return table.to_dict() | {"rules": table.pack.inline}


def _outline_to_keys(piece: Terrain, units: Units) -> Data:
    outline = piece.outline
    chains = outline.traced or outline.chains
    first, *holes = ([write_point(point, units) for point in chain] for chain in chains)
    if outline.filled:
        return {"polygon": first, "holes": holes}
    if outline.radius:
        return {"circle": {"at": first[0], "diameter": units.write(2 * outline.radius)}}
    return {"line": first}


class _WithDefaults(dict[str, object]):
    """A model's keys, in which a default can be looked up though the file leaves it out."""

    def __missing__(self, key: str) -> object:
        return _MODEL_DEFAULTS[key]


@cached
def _options(pack: Pack, overrides: tuple[tuple[str, OptionValue], ...]) -> Options:
    values: dict[str, Any] = {**pack.options, **dict(overrides)}
    return Options(**values)


@cached
def _numbers(ids: Column[str]) -> dict[str, int]:
    return {id: number for number, id in enumerate(ids)}


@cached
def _warnings_of_sides(sides: Column[str]) -> list[str]:
    spellings: dict[str, str] = {}
    return [
        f"The sides {twin} and {side} are spelled apart, so they are enemies."
        for side in dict.fromkeys(sides)
        if (twin := spellings.setdefault(folded(side), side)) != side
    ]


def _warnings_of_tapes(table: Table) -> Iterator[str]:
    for tape in (*table.tapes, *(table.tracing.tapes if table.tracing else ())):
        lead, say = f"The tape from {' to '.join(tape.between)} is not counted:", table.units.say
        if unknown := [name for name in tape.between if name not in table and name not in EDGES]:
            hint = suggest(unknown[0], [*table, *EDGES])
            yield f"{lead} there is no piece called {quoted(unknown[0])}. {hint}"
        elif tape not in table.tapes:
            if not all(name in table and table.piece(name).marks for name in tape.between):
                yield f"{lead} in a tracing, both ends need marks. Move it to the table's tapes."
        elif not table.agrees_with(tape):
            gap = signed_gap(*map(table.end_of_tape, tape.between))
            yield f"{lead} it says {say(tape.gap)}, but they are {say(max(gap, 0.0))} apart."


def _warnings_of_model(table: Table, number: int) -> Iterator[str]:
    """Warn of a base that is out of place. Two bases that overlap are found under the first."""
    model = table.models[number]
    left, bottom, right, top = model.bounds
    if max(-left, -bottom, right - table.size[0], top - table.size[1]) > TOLERANCE:
        yield f"The base of {model.id} is not wholly on the table."
    for piece in table.terrain_near(model.bounds):
        if table.stops(piece, model) and overlaps(model.shape, piece.outline):
            yield f"The base of {model.id} is on {piece.id}, which blocks movement."
    for other in table.models_near(model.bounds):
        later = table.number_of(other.id) > number
        if later and (depth := -signed_distance(model.shape, other.shape)) > TOLERANCE:
            yield f"The bases of {model.id} and {other.id} overlap by {table.units.say(depth)}."
