"""Find a side by the name that a question gives."""

from tablejudge.table.pieces import Model
from tablejudge.table.spelling import look_up
from tablejudge.table.table import Table


def models_of_side(table: Table, side: str) -> list[Model]:
    """The side's models in file order; there is at least one."""
    name = look_up(side, dict.fromkeys(model.side for model in table.models), "side")
    return [model for model in table.models if model.side == name]
