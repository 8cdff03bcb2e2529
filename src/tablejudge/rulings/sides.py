"""Find a side by the name that a question gives."""

from tablejudge.errors import BadInput, quoted, suggest
from tablejudge.table.pieces import Model
from tablejudge.table.spelling import find_name
from tablejudge.table.table import Table


def models_of_side(table: Table, side: str) -> list[Model]:
    """The side's models in file order; there is at least one."""
    sides = dict.fromkeys(model.side for model in table.models)
    name = find_name(side, sides)
    if name is None:
        message = f"There is no side called {quoted(side)}. {suggest(side, sides)}"
        raise BadInput("unknown-id", message)
    return [model for model in table.models if model.side == name]
