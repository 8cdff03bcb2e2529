"""Units: the coherency that holds one together, and the barrage that its spacing is to escape."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import Point, Shape, bounds_of, disc, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.placement import (
    Catches,
    as_base,
    covers_half,
    touches,
)
from tablejudge.model.caching import Column, cached
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name


def members_of(table: Table, unit: str) -> list[Model]:
    """List a unit's models. It is bad input if there is no such unit."""
    units = _numbers_by_unit(table.column("unit"))
    if (name := find_name(unit, units)) is None:
        hint = suggest(unit, units) if units else "Give its models a `unit` in the table file."
        raise BadInput("unknown-id", f"There is no unit called {quoted(unit)}. {hint}")
    return [table.models[number] for number in units[name]]


def models_named(table: Table, name: str) -> list[Model]:
    """Find a model by its id, or else the models of a unit."""
    ids, units = table.column("id"), _numbers_by_unit(table.column("unit"))
    if name in ids or (name not in units and find_name(name, ids)):
        return [table.model(name)]
    if find_name(name, units):
        return members_of(table, name)
    hint = suggest(name, [*units, *ids])
    raise BadInput("unknown-id", f"There is no model or unit called {quoted(name)}. {hint}")


def units_of(table: Table) -> dict[str, list[Model]]:
    return {unit: members_of(table, unit) for unit in _numbers_by_unit(table.column("unit"))}


@cached
def _numbers_by_unit(units: Column[str | None]) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, unit in enumerate(units):
        if unit is not None:
            numbers.setdefault(unit, []).append(number)
    return numbers


def is_coherent(table: Table, models: Sequence[Model]) -> bool:
    """A unit is coherent if its models form one chain of links, or if the game has no such rule."""
    return not has_coherency(table, models) or len(groups_of(table, models)) == 1


def coherency_of(table: Table, model: Model) -> float:
    """A model links within its own length, else its class's, else the game's."""
    own = table.class_of(model).coherency if model.coherency is None else model.coherency
    return table.options.coherency if own is None else own


def link_length(table: Table, one: Model, other: Model) -> float:
    if table.options.coherency_from == "centre":
        return math.dist(one.at, other.at)
    return distance(one.shape, other.shape)


def has_coherency(table: Table, models: Iterable[Model]) -> bool:
    """Say whether the rules, or any of a unit's models, set a length."""
    if "coherency" in table.pack.options or table.options.coherency > 0.0:
        return True
    by_class = any(kind.coherency is not None for kind in table.pack.classes.values())
    return by_class or any(model.coherency is not None for model in models)


def incoherent_units(table: Table) -> tuple[str, ...]:
    return tuple(name for name, models in units_of(table).items() if not is_coherent(table, models))


def incoherent_among(table: Table, ids: Iterable[str]) -> list[str]:
    """List the units that are out of coherency, of those with a model among `ids`."""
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
        #: These have no other member within their own length, so a longer link does not hold them.
        self._lone = {
            model.id
            for model in models
            if self._own[model.id] < self.longest and not self._has_neighbour(model)
        }

    def near(self, model: Model) -> list[int]:
        """Give the numbers of all that could link to a model."""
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
    """Part a unit into the groups that its links hold together, by breadth-first search."""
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


def shortest_chain(table: Table, models: Sequence[Model]) -> list[Link]:
    """Find a minimum spanning tree, by Prim's method. Centres rule out most pairs cheaply."""
    newest, *others = models
    across = max(math.hypot(model.base.length, model.base.width) for model in models)
    links = Links(table, models)
    nearest = [Link(math.inf, newest, other, 0.0) for other in others]
    chain = []
    while nearest:
        for number, best in enumerate(nearest):
            if math.dist(newest.at, best.other.at) - across - links.longest < best.excess:
                link = links.between(newest, best.other)
                if link.excess < best.excess:
                    nearest[number] = link
        chain.append(nearest.pop(min(range(len(nearest)), key=lambda n: nearest[n].excess)))
        newest = chain[-1].other
    return chain


def under_template(table: Table, at: Point) -> list[Model]:
    """List the models of every side that a barrage template catches, with its centre `at`."""
    radius = table.options.template / 2 + TOLERANCE
    near = table.models_near(bounds_of([at], radius))
    shapes, catches = as_caught(table, near)
    pairs = zip(near, map(as_base, shapes), strict=True)
    return [model for model, base in pairs if catches(base, complex(*at), radius)]


def as_caught(table: Table, models: Sequence[Model]) -> tuple[list[Shape], Catches]:
    """Give the shapes that a template must catch, and the test of whether it does."""
    rule = table.options.under_template
    shapes = [disc(model.at) if rule == "centre" else model.shape for model in models]
    return shapes, covers_half if rule == "half" else touches
