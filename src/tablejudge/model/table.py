"""The table: an immutable position, with the rules that it is judged by."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, cast

from tablejudge.errors import BadInput, UnknownId, quoted, suggest
from tablejudge.geometry.core.distance import overlaps, signed_distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import Bounds, Point, Shape, upright
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.marks import Tracing
from tablejudge.model.options import Options, OptionValue, read_options
from tablejudge.model.pack import ModelClass, Orders, Pack
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.units import Units
from tablejudge.model.validation import Data, ValidationError, find_name, folded, look_up
from tablejudge.model.writing import keys_of, table_to_dict
from tablejudge.notebooks import Drawn

_MOST_TOLD = 5


class Oddities(NamedTuple):
    warnings: tuple[str, ...]
    #: The numbers of the models that have a warning, or were not looked at.
    suspects: frozenset[int]


def find_oddities(table: "Table", suspects: Iterable[int]) -> Oddities:
    """Only `suspects` are looked at. Two bases that overlap are found under the first."""
    found = list(table.remember("sides", lambda: list(_of_sides(table)), lasting=True))
    numbers, odd = sorted(suspects), set()
    for place, number in enumerate(numbers):
        for warning in _of_model(table, number):
            odd.add(number)
            found.append(warning)
            if len(found) > _MOST_TOLD:
                more = "More bases overlap something or are off the table."
                return Oddities((*found[:_MOST_TOLD], more), frozenset([*odd, *numbers[place:]]))
    return Oddities(tuple(found), frozenset(odd))


def _of_sides(table: "Table") -> Iterator[str]:
    spellings: dict[str, str] = {}
    for side in dict.fromkeys(model.side for model in table.models):
        if (twin := spellings.setdefault(folded(side), side)) != side:
            yield f"The sides {twin} and {side} are spelled apart, so they are enemies."


def _of_model(table: "Table", number: int) -> Iterator[str]:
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


_Kept = TypeVar("_Kept")
_MOST_REMEMBERED = 64
#: All of a model that a `lasting` memory may depend on.
_WHO_IT_IS = attrgetter("side", "base", "class_", "zone", "unit", "error", "height", "blocks_sight")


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
    #: The options that the table or a question sets over the pack's, in the order given.
    overrides: tuple[tuple[str, OptionValue], ...] = ()
    title: str | None = None
    turn: int = 1
    #: The user's own, as JSON text so that nothing can change it.
    data: str | None = None
    tracing: Tracing | None = None
    #: The question to open on, as its file wrote it.
    question: Data | None = field(default=None, hash=False)
    #: Its file's `$schema`, which points an editor to the JSON Schema.
    schema: str | None = field(default=None, compare=False)
    #: The keys that its file spelled out, which saving keeps even at their defaults.
    given: frozenset[str] = field(default=frozenset(), compare=False)
    #: The text of its file, whose comments saving keeps.
    text: str = field(default="", compare=False)

    @cached_property
    def options(self) -> Options:
        values: dict[str, Any] = {**self.pack.options, **dict(self.overrides)}
        return Options(**values)

    @property
    def top(self) -> Shape:
        """The playing surface."""
        return upright((0.0, 0.0, *self.size))

    def is_assumed(self, option: str) -> bool:
        """Whether an option still has a value that the pack only assumes."""
        return self.pack.is_assumed("options", option) and option not in dict(self.overrides)

    def model(self, id: str) -> Model:
        return self.models[self.number_of(id)]

    def piece(self, id: str) -> Piece:
        """A model or a piece of terrain."""
        ids = self.remember("ids", lambda: {name: n for n, name in enumerate(self)}, lasting=True)
        number = ids[look_up(id, ids, "model or terrain")] - len(self.terrain)
        return self.terrain[number] if number < 0 else self.models[number]

    def number_of(self, id: str) -> int:
        """A model's place in file order."""
        numbers = self.remember(
            "numbers", lambda: {m.id: n for n, m in enumerate(self.models)}, lasting=True
        )
        name = id if id in numbers else find_name(str(id), numbers)
        if name is None:
            is_terrain = any(piece.id == id for piece in self.terrain)
            mend = "That is terrain." if is_terrain else suggest(id, numbers)
            raise BadInput("unknown-id", f"There is no model called {quoted(id)}. {mend}")
        return numbers[name]

    def class_of(self, model: Model) -> ModelClass:
        classes = self.pack.classes
        return classes.get(model.class_ or "") or next(iter(classes.values()), ModelClass(1))

    def stops(self, piece: Terrain, model: Model) -> bool:
        """Whether the terrain blocks this model's movement."""
        stopped, classes = piece.blocks_movement, self.pack.classes
        if isinstance(stopped, bool):
            return stopped
        own = self.class_of(model)
        counts_as = own, classes.get(own.terrain_as or "", own)
        return any(classes.get(name) in counts_as for name in stopped)

    def orders_of(self, model: Model, orders: str | None = None) -> Orders:
        """What `model` moves on: `orders` if given, else its own, else the pack's usual ones."""
        name = orders or model.orders or self.pack.usual_orders
        if name is None or not self.pack.orders:
            # A game without orders has no rule against ending in contact.
            return Orders(name or "move", 1.0, charge=True)
        known = find_name(name, self.pack.orders)
        if known is None:
            mend = suggest(name, self.pack.orders)
            message = f"The {self.pack.name} rules have no orders called {quoted(name)}. {mend}"
            raise BadInput("bad-question", message)
        return self.pack.orders[known]

    def models_near(self, box: Bounds) -> list[Model]:
        """The models whose bounds meet `box`, in file order."""
        grid = self.remember("model grid", lambda: Grid([m.bounds for m in self.models]))
        return [self.models[number] for number in grid.meeting(box)]

    def terrain_near(self, box: Bounds) -> list[Terrain]:
        grid = self.remember(
            "terrain grid", lambda: Grid([t.bounds for t in self.terrain]), lasting=True
        )
        return [self.terrain[number] for number in grid.meeting(box)]

    def with_options(self, options: Mapping[str, object] | None) -> "Table":
        """The same position under other options, written as in a table file."""
        if not options:
            return self
        try:
            changes = read_options(options, self.units)
        except ValidationError as flaw:
            raise BadInput(flaw.code, str(ValidationError.of(flaw, ("options",)))) from None
        table = replace(self, overrides=tuple({**dict(self.overrides), **changes}.items()))
        vars(table).update(_memory=self._memory, _lasting=self._lasting)
        return table

    def with_piece(self, piece: Model | Terrain) -> "Table":
        """The table with `piece` in place of the model or terrain of the same id."""
        if isinstance(piece, Terrain):
            terrain = tuple(piece if each.id == piece.id else each for each in self.terrain)
            return replace(self, terrain=terrain)
        number, models = self.number_of(piece.id), list(self.models)
        was, models[number] = models[number], piece
        table = replace(self, models=tuple(models))
        if _WHO_IT_IS(piece) == _WHO_IT_IS(was):
            self._hand_on(table, number)
        return table

    def afresh(self) -> "Table":
        """A copy that keeps only what is `lasting` of all that was worked out."""
        table = replace(self)
        vars(table).update(options=self.options, _lasting=self._lasting)
        return table

    def _hand_on(self, table: "Table", number: int) -> None:
        """Spare a table on which one model has moved from going through all the others again."""
        vars(table).update(options=self.options, _lasting=self._lasting)
        memory, box = self._memory, table.models[number].bounds
        if isinstance(grid := memory.get("model grid"), Grid):
            table._memory["model grid"] = grid = grid.with_box(number, box)
            known = memory.get("oddities")
            suspects = known.suspects if isinstance(known, Oddities) else memory.get("suspects")
            if isinstance(suspects, frozenset):
                table._memory["suspects"] = suspects.union(grid.meeting(box))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return *self.terrain, *self.models

    def with_only(self, pieces: Iterable[Piece]) -> "Table":
        """The table with these pieces in place of all its own."""
        pieces = list(pieces)
        terrain = tuple(piece for piece in pieces if isinstance(piece, Terrain))
        return replace(
            self, terrain=terrain, models=tuple(p for p in pieces if isinstance(p, Model))
        )

    def remember(
        self, key: Hashable, work_out: Callable[[], _Kept], *, lasting: bool = False
    ) -> _Kept:
        """Work something out once for this position.

        Tables that differ only in their options share one memory, so `key` must hold every option
        that the result depends on. What is `lasting` is kept while models only move or take orders.
        """
        memory = self._lasting if lasting else self._memory
        kept = memory.pop(key, memory)
        if kept is memory:
            kept = work_out()
            for stale in list(memory)[:-_MOST_REMEMBERED]:
                memory.pop(stale, None)
        memory[key] = kept
        return cast(_Kept, kept)

    @cached_property
    def _memory(self) -> dict[Hashable, object]:
        return {}

    @cached_property
    def _lasting(self) -> dict[Hashable, object]:
        return {}

    @property
    def warnings(self) -> tuple[str, ...]:
        """What looks wrong about the position, though it can still be judged."""
        return self.remember("oddities", self._find_oddities).warnings

    def _find_oddities(self) -> Oddities:
        suspects = self.remember("suspects", lambda: frozenset(range(len(self.models))))
        return find_oddities(self, suspects)

    def __getitem__(self, id: str) -> Mapping[str, Any]:
        """A piece's keys as its file has them, in the table's units, and read-only."""
        try:
            return MappingProxyType(keys_of(self.piece(id), self.pack, self.units))
        except BadInput as error:
            raise UnknownId(error.code, error.message) from None

    def __iter__(self) -> Iterator[str]:
        """The ids of the terrain, and then of the models."""
        return (piece.id for piece in self.pieces)

    def to_dict(self) -> Data:
        """The table as plain data that `tablejudge.load` reads back, in the table's units."""
        return table_to_dict(self)

    def __getstate__(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def __repr__(self) -> str:
        return f"<Table: {self.pack.name}, {len(self.models)} models, {len(self.terrain)} terrain>"
