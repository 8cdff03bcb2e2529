"""Orders and units: who may move and how far, and what holds a unit together."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.explain.findings import listed
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.caching import Column, cached
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name
from tablejudge.rules.zones import is_held


def allowance_of(model: Model, orders: Orders) -> float | None:
    """Millimetres; None if unlimited."""
    if not orders.allowance:
        return 0.0
    return None if model.move is None else model.move * orders.allowance


def cap_of(model: Model, orders: Orders) -> float:
    """The allowance as a bound on a search: infinite if unlimited."""
    allowance = allowance_of(model, orders)
    return math.inf if allowance is None else allowance


def overridden_orders(table: Table, model: Model, orders: Orders) -> tuple[str, ...]:
    """A warning, if a model is judged on other orders than the table gives it."""
    own = table.orders_of(model)
    if model.orders is None or own == orders or not table.pack.orders:
        return ()
    return (f"{model.id} has {own.name} orders, but this is judged on {orders.name} orders.",)


def can_move(table: Table, model: Model) -> bool:
    return not model.moved and not is_held(table, model)


def is_yet_to_move(table: Table, model: Model) -> bool:
    return table.orders_of(model).allowance > 0.0 and can_move(table, model)


def orders_among(table: Table, models: Iterable[Model]) -> list[str]:
    """The orders that a unit's models have. One without any counts once it has moved."""
    return sorted({table.orders_of(model).name for model in models if model.orders or model.moved})


def say_mixed(unit: str, orders: list[str]) -> str:
    return f"The unit {unit} has mixed orders: {listed(orders)}."


@cached
def _numbers_by_unit(units: Column[str | None]) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, unit in enumerate(units):
        if unit is not None:
            numbers.setdefault(unit, []).append(number)
    return numbers


def members_of(table: Table, unit: str) -> list[Model]:
    """Raises `BadInput` if there is no such unit."""
    units = _numbers_by_unit(table.column("unit"))
    if (name := find_name(unit, units)) is None:
        mend = suggest(unit, units) if units else "Give its models a `unit` in the table file."
        raise BadInput("unknown-id", f"There is no unit called {quoted(unit)}. {mend}")
    return [table.models[number] for number in units[name]]


def units_of(table: Table) -> dict[str, list[Model]]:
    return {unit: members_of(table, unit) for unit in _numbers_by_unit(table.column("unit"))}


def is_coherent(table: Table, models: Sequence[Model]) -> bool:
    """Always, under a pack that has no rule of coherency."""
    return not has_coherency(table, models) or len(groups_of(table, models)) == 1


def incoherent_units(table: Table) -> tuple[str, ...]:
    return tuple(name for name, models in units_of(table).items() if not is_coherent(table, models))


def incoherent_among(table: Table, ids: Iterable[str]) -> list[str]:
    """The units that are out of coherency, of those with a model among `ids`."""
    pieces = map(table.piece, ids)
    units = dict.fromkeys(p.unit for p in pieces if isinstance(p, Model) and p.unit)
    return [unit for unit in units if not is_coherent(table, members_of(table, unit))]


class Link(NamedTuple):
    """Two models of a unit, how far apart they count as being, and how far apart they may be."""

    length: float
    one: Model
    other: Model
    limit: float

    @property
    def excess(self) -> float:
        return self.length - self.limit

    @property
    def holds(self) -> bool:
        return self.excess <= TOLERANCE


class Links:
    """Which of a unit's models link to which."""

    def __init__(self, table: Table, models: Sequence[Model]) -> None:
        self._table, self._models = table, models
        self._grid = Grid([model.bounds for model in models])
        self._own = {model.id: coherency_of(table, model) for model in models}
        self.longest = max(self._own.values())
        #: Those with no other member within their own length, whom no longer one can reach.
        self._lone = {
            model.id
            for model in models
            if self._own[model.id] < self.longest and not self._has_neighbour(model)
        }

    def near(self, model: Model) -> list[int]:
        """The numbers of all that could link to it."""
        return list(self._grid.meeting(widened(model.bounds, self.longest + TOLERANCE)))

    def between(self, one: Model, other: Model) -> Link:
        lone = [self._own[model.id] for model in (one, other) if model.id in self._lone]
        limit = min(lone) if lone else max(self._own[one.id], self._own[other.id])
        return Link(link_length(self._table, one, other), one, other, limit)

    def _has_neighbour(self, model: Model) -> bool:
        others = (self._models[n] for n in self.near(model) if self._models[n] is not model)
        reach = self._own[model.id] + TOLERANCE
        return any(link_length(self._table, model, other) <= reach for other in others)


def groups_of(table: Table, models: Sequence[Model]) -> tuple[tuple[str, ...], ...]:
    links = Links(table, models)
    left = set(range(len(models)))
    groups = []
    for first in range(len(models)):
        if first not in left:
            continue
        left.remove(first)
        group = [first]
        for member in group:
            model = models[member]
            near = left.intersection(links.near(model))
            linked = [n for n in near if links.between(model, models[n]).holds]
            left.difference_update(linked)
            group += linked
        groups.append(tuple(models[member].id for member in sorted(group)))
    return tuple(groups)


def has_coherency(table: Table, models: Iterable[Model]) -> bool:
    """Whether the rules, or any of a unit's `models`, set a length."""
    if "coherency" in table.pack.options or table.options.coherency > 0.0:
        return True
    by_class = any(kind.coherency is not None for kind in table.pack.classes.values())
    return by_class or any(model.coherency is not None for model in models)


def coherency_of(table: Table, model: Model) -> float:
    """The model's own length, else its class's, else the game's."""
    own = table.class_of(model).coherency if model.coherency is None else model.coherency
    return table.options.coherency if own is None else own


def link_length(table: Table, one: Model, other: Model) -> float:
    if table.options.coherency_from == "centre":
        return math.dist(one.at, other.at)
    return distance(one.shape, other.shape)


def units_on_mixed_orders(table: Table) -> dict[str, list[str]]:
    """The orders of each unit that has several."""
    given = {unit: orders_among(table, models) for unit, models in units_of(table).items()}
    return {unit: orders for unit, orders in given.items() if len(orders) > 1}
