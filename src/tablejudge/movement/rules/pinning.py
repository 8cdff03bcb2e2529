"""Who is in contact, and who is pinned. Both follow from the position and are never stored."""

import math
from collections.abc import Sized

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import Shape, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def has_close_combat(table: Table) -> bool:
    """Whether contact means anything: under a pack without orders it does not."""
    return bool(table.pack.orders)


def outranks_or_equals(table: Table, model: Model, other: Model) -> bool:
    return table.class_of(model).rank >= table.class_of(other).rank


def can_pin(table: Table, model: Model, enemy: Model) -> bool:
    return (
        model.side != enemy.side
        and outranks_or_equals(table, model, enemy)
        and has_close_combat(table)
    )


def enemies_touching(table: Table, model: Model, base: Shape | None = None) -> list[Model]:
    """The enemies in contact with `model`, where it stands or with its base placed as `base`."""
    base = base or model.shape
    reach = table.options.contact_gap + TOLERANCE
    return [
        other
        for other in table.models_near(widened(base.bounds, reach))
        if other.side != model.side and signed_distance(base, other.shape) <= reach
    ]


def pinners(table: Table, model: Model) -> list[Model]:
    """The enemies whose contact pins `model`."""
    return [enemy for enemy in enemies_touching(table, model) if can_pin(table, enemy, model)]


def is_pinned(table: Table, model: Model) -> bool:
    return model.pinned or bool(pinners(table, model))


def is_held(table: Table, model: Model) -> bool:
    """Whether being pinned keeps `model` from moving."""
    return not table.options.pinned_may_move and is_pinned(table, model)


def other_attackers(table: Table, enemy: Model, mover: Model) -> list[Model]:
    return [model for model in enemies_touching(table, enemy) if model.id != mover.id]


def is_full(table: Table, enemy: Model, mover: Model) -> bool:
    """Whether so many others touch `enemy` that `mover` may not end in contact with it."""
    limited = table.options.attackers > 0 and enemy.side != mover.side
    return limited and room_beside(table, other_attackers(table, enemy, mover)) == 0


def room_beside(table: Table, attackers: Sized) -> float:
    """How many more may touch the model that these do."""
    return max((table.options.attackers or math.inf) - len(attackers), 0)
