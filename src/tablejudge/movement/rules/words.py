"""Phrases about the rules that several questions share."""

from tablejudge.movement.rules.pinning import pinners
from tablejudge.rulings.words import counted, listed
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

HAS_MOVED = "has moved this phase already, and a model moves only once"


def held_by_pin(table: Table, mover: Model) -> str:
    enemies = listed(enemy.id for enemy in pinners(table, mover))
    return f"is pinned{f' by {enemies}' if enemies else ''}, and may not move"


def has_its_attackers(table: Table) -> str:
    """What is wrong with a full enemy, to follow its name."""
    most = counted(table.options.attackers, "attacker")
    return f"already has {most} in contact, the most allowed"


def on_orders(table: Table, orders: Orders) -> str:
    return f" on {orders.name} orders" if table.pack.orders else ""


def why_it_stays(table: Table, mover: Model) -> str:
    return f"{mover.id} {HAS_MOVED if mover.moved else held_by_pin(table, mover)}"
