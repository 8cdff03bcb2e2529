"""How far a model may move."""

from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model


def allowance_of(model: Model, orders: Orders) -> float | None:
    """Millimetres; None if unlimited."""
    return None if model.move is None else model.move * orders.allowance
