"""How far a model may move."""

import math

from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model


def allowance_of(model: Model, orders: Orders) -> float | None:
    """Millimetres; None if unlimited."""
    return None if model.move is None else model.move * orders.allowance


def cap_of(model: Model, orders: Orders) -> float:
    """The allowance as a bound on a search: infinite if unlimited."""
    allowance = allowance_of(model, orders)
    return math.inf if allowance is None else allowance
