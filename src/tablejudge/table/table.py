"""The table: an immutable position, with the rules that it is judged by."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.geometry.core.distance import overlaps, signed_distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import Bounds, Point, Shape, upright
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.notebooks import Drawn
from tablejudge.table.flaws import Flaw
from tablejudge.table.option_values import read_options
from tablejudge.table.options import Options, OptionValue
from tablejudge.table.pack import ModelClass, Orders, Pack
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.plain import Data
from tablejudge.table.spelling import find_name, folded
from tablejudge.table.tracing.marks import Tracing
from tablejudge.table.units import Units
from tablejudge.table.writing import table_to_dict

_Kept = TypeVar("_Kept")
_MOST_REMEMBERED = 64
_MOST_WARNINGS = 5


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
        pieces = self.remember("pieces", lambda: {piece.id: piece for piece in self.pieces})
        if (name := find_name(id, pieces)) is None:
            message = f"There is no model or terrain called {quoted(id)}. {suggest(id, pieces)}"
            raise BadInput("unknown-id", message)
        return pieces[name]

    def number_of(self, id: str) -> int:
        """A model's place in file order."""
        numbers = self.remember("numbers", lambda: {m.id: n for n, m in enumerate(self.models)})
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
        return any(classes.get(name) == self.class_of(model) for name in stopped)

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
        grid = self.remember("terrain grid", lambda: Grid([t.bounds for t in self.terrain]))
        return [self.terrain[number] for number in grid.meeting(box)]

    def with_options(self, options: Mapping[str, object] | None) -> "Table":
        """The same position under other options, written as in a table file."""
        if not options:
            return self
        try:
            changes = read_options(options, self.units)
        except Flaw as flaw:
            raise BadInput(flaw.code, str(Flaw.of(flaw, ("options",)))) from None
        table = replace(self, overrides=tuple({**dict(self.overrides), **changes}.items()))
        vars(table)["_memory"] = self._memory
        return table

    def with_piece(self, piece: Model | Terrain) -> "Table":
        """The table with `piece` in place of the model or terrain of the same id."""
        if isinstance(piece, Model):
            number = self.number_of(piece.id)
            return replace(self, models=(*self.models[:number], piece, *self.models[number + 1 :]))
        return replace(self, terrain=tuple(piece if t.id == piece.id else t for t in self.terrain))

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

    def remember(self, key: Hashable, work_out: Callable[[], _Kept]) -> _Kept:
        """Work something out once for this position.

        Tables that differ only in their options share one memory, so `key` must hold every option
        that the result depends on.
        """
        memory = self._memory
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

    @property
    def warnings(self) -> tuple[str, ...]:
        """What looks wrong about the position, though it can still be judged."""
        return self.remember("warnings", self._find_warnings)

    def _find_warnings(self) -> tuple[str, ...]:
        found: list[str] = []
        spellings: dict[str, str] = {}
        for side in dict.fromkeys(model.side for model in self.models):
            if (twin := spellings.setdefault(folded(side), side)) != side:
                found.append(f"The sides {twin} and {side} are spelled apart, so they are enemies.")
        for number, model in enumerate(self.models):
            left, bottom, right, top = model.bounds
            if max(-left, -bottom, right - self.size[0], top - self.size[1]) > TOLERANCE:
                found.append(f"The base of {model.id} is not wholly on the table.")
            found += (
                f"The base of {model.id} is on {piece.id}, which blocks movement."
                for piece in self.terrain_near(model.bounds)
                if self.stops(piece, model) and overlaps(model.shape, piece.outline)
            )
            for other in self.models_near(model.bounds):
                if len(found) > _MOST_WARNINGS:
                    break
                later = self.number_of(other.id) > number
                if later and (depth := -signed_distance(model.shape, other.shape)) > TOLERANCE:
                    by = self.units.say(depth)
                    found.append(f"The bases of {model.id} and {other.id} overlap by {by}.")
            if len(found) > _MOST_WARNINGS:
                return (
                    *found[:_MOST_WARNINGS],
                    "More bases overlap something or are off the table.",
                )
        return tuple(found)

    def to_dict(self) -> Data:
        """The table as plain data that `tablejudge.load` reads back, in the table's units."""
        return table_to_dict(self)

    def __getstate__(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def __repr__(self) -> str:
        return f"<Table: {self.pack.name}, {len(self.models)} models, {len(self.terrain)} terrain>"
