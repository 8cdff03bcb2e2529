"""What a move does to the mover's unit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tablejudge.movement.coherency import is_coherent, units_of
from tablejudge.movement.judge import Judgement
from tablejudge.rulings.words import listed
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def orders_among(table: Table, models: Iterable[Model]) -> list[str]:
    """The orders that a unit's models have. One without any counts once it has moved."""
    return sorted({table.orders_of(model).name for model in models if model.orders or model.moved})


def say_mixed(unit: str, orders: list[str]) -> str:
    return f"The unit {unit} has mixed orders: {listed(orders)}."


def unit_warnings(table: Table, move: Judgement) -> Iterator[str]:
    unit = move.mover.unit
    if unit is None or not move.legal:
        return
    arrived = replace(move.arrived, orders=move.orders.name)
    members = [arrived if model is move.mover else model for model in units_of(table)[unit]]
    if not is_coherent(table, members):
        yield f"This leaves the unit {unit} out of coherency."
    if len(orders := orders_among(table, members)) > 1:
        yield say_mixed(unit, orders)
