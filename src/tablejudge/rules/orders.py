"""Orders: who may move, and how far."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from tablejudge.geometry.core.shapes import heading
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.units import incoherent_units, units_of
from tablejudge.rules.zones import enemies_touching, is_held, is_pinned


def allowance_of(model: Model, orders: Orders) -> float | None:
    """A model may go its move times what its orders allow. Without a move it has no limit."""
    if not orders.allowance:
        return 0.0
    return None if model.move is None else model.move * orders.allowance


def cap_of(model: Model, orders: Orders) -> float:
    """Give the allowance as a bound on a search, which is infinite if there is no limit."""
    allowance = allowance_of(model, orders)
    return math.inf if allowance is None else allowance


def is_within_allowance(length: float, allowance: float | None) -> bool:
    return allowance is None or length <= allowance + TOLERANCE


def can_move(table: Table, model: Model) -> bool:
    """A model moves once in a phase, and not while pinning holds it."""
    return not model.moved and not is_held(table, model)


def is_yet_to_move(table: Table, model: Model) -> bool:
    return table.orders_of(model).allowance > 0.0 and can_move(table, model)


def orders_among(table: Table, models: Iterable[Model]) -> list[str]:
    """List the orders that a unit's models have. One without any counts once it has moved."""
    return sorted({table.orders_of(model).name for model in models if model.orders or model.moved})


def units_on_mixed_orders(table: Table) -> dict[str, list[str]]:
    """Give the orders of each unit that has several."""
    given = {unit: orders_among(table, models) for unit, models in units_of(table).items()}
    return {unit: orders for unit, orders in given.items() if len(orders) > 1}


def wind_order(table: Table) -> tuple[str, ...] | None:
    """Ships act in the order in which a line square to the wind, swept downwind, touches them."""
    if table.wind is None:
        return None
    dx, dy = heading(table.wind)

    def upwind(ship: Model) -> float:
        return snapped(max(x * dx + y * dy for x, y in ship.shape.corners) + ship.shape.radius)

    # The sort is stable, so ties go by the file's order.
    return tuple(ship.id for ship in sorted(table.models, key=upwind, reverse=True))


def yet_to_sail(table: Table) -> list[Model]:
    """Under rules that have speeds, every model is a ship, and sails in every turn."""
    return [ship for ship in table.models if table.pack.speeds and is_yet_to_move(table, ship)]


class Status(NamedTuple):
    """How a turn stands, with everything but the wind's order in file order."""

    yet_to_move: tuple[str, ...]
    pinned: tuple[str, ...]
    incoherent_units: tuple[str, ...]
    mixed_orders: dict[str, list[str]]
    engaged: tuple[tuple[str, str], ...]
    wind_order: tuple[str, ...] | None


def status_of(table: Table) -> Status:
    engaged = (
        (model.id, enemy.id)
        for number, model in enumerate(table.models)
        for enemy in enemies_touching(table, model)
        if table.number_of(enemy.id) > number
    )
    return Status(
        yet_to_move=tuple(model.id for model in table.models if is_yet_to_move(table, model)),
        pinned=tuple(model.id for model in table.models if is_pinned(table, model)),
        incoherent_units=incoherent_units(table),
        mixed_orders=units_on_mixed_orders(table),
        engaged=tuple(engaged),
        wind_order=wind_order(table),
    )
