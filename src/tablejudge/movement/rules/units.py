"""What holds a unit together: coherency, and shared orders."""

import math
from collections.abc import Iterable, Sequence

from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.rulings.words import listed
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def orders_among(table: Table, models: Iterable[Model]) -> list[str]:
    """The orders that a unit's models have. One without any counts once it has moved."""
    return sorted({table.orders_of(model).name for model in models if model.orders or model.moved})


def say_mixed(unit: str, orders: list[str]) -> str:
    return f"The unit {unit} has mixed orders: {listed(orders)}."


def units_of(table: Table) -> dict[str, list[Model]]:
    def gather() -> dict[str, list[Model]]:
        units: dict[str, list[Model]] = {}
        for model in table.models:
            if model.unit is not None:
                units.setdefault(model.unit, []).append(model)
        return units

    return table.remember("units", gather)


def is_coherent(table: Table, models: Sequence[Model]) -> bool:
    """Always, under a pack that has no rule of coherency."""
    return not has_coherency(table) or len(groups_of(table, models)) == 1


def incoherent_units(table: Table) -> tuple[str, ...]:
    return tuple(name for name, models in units_of(table).items() if not is_coherent(table, models))


def groups_of(table: Table, models: Sequence[Model]) -> tuple[tuple[str, ...], ...]:
    grid = Grid([model.bounds for model in models])
    reach = table.options.coherency + TOLERANCE
    left = set(range(len(models)))
    groups = []
    for first in range(len(models)):
        if first not in left:
            continue
        left.remove(first)
        group = [first]
        for member in group:
            model = models[member]
            near = left.intersection(grid.meeting(widened(model.bounds, reach)))
            linked = [n for n in near if link_holds(table, link_length(table, model, models[n]))]
            left.difference_update(linked)
            group += linked
        groups.append(tuple(models[member].id for member in sorted(group)))
    return tuple(groups)


def has_coherency(table: Table) -> bool:
    return "coherency" in table.pack.options or table.options.coherency > 0.0


def link_holds(table: Table, length: float) -> bool:
    return length <= table.options.coherency + TOLERANCE


def link_length(table: Table, one: Model, other: Model) -> float:
    if table.options.coherency_from == "centre":
        return math.dist(one.at, other.at)
    return distance(one.shape, other.shape)


def units_on_mixed_orders(table: Table) -> dict[str, list[str]]:
    """The orders of each unit that has several."""
    given = {unit: orders_among(table, models) for unit, models in units_of(table).items()}
    return {unit: orders for unit, orders in given.items() if len(orders) > 1}
