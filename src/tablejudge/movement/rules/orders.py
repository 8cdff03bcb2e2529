"""Whether a model may move, how far, and on which orders."""

import math

from tablejudge.movement.rules.pinning import is_held
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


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
