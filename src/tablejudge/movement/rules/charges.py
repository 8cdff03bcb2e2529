"""Charges: who may make one, and which zones its straight run may cross."""

from collections.abc import Iterable, Sequence

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import Point, Shape, disc
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.rules.pinning import can_move, enemies_touching, has_close_combat
from tablejudge.movement.rules.zones import Zone, zones_binding
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def charge_orders(table: Table, own: Orders) -> Orders | None:
    """The orders that a charge implies, for a model that would otherwise be on its `own`."""
    return next((orders for orders in (own, *table.pack.orders.values()) if orders.charge), None)


def may_charge(table: Table, model: Model, orders: Orders) -> bool:
    return orders.charge and has_close_combat(table) and can_move(table, model)


def orders_if_free_to_charge(table: Table, model: Model) -> Orders | None:
    """What a model would charge on, if it may still move and has been given no other orders."""
    own = table.orders_of(model)
    orders = own if model.orders else charge_orders(table, own)
    return orders if orders and may_charge(table, model, orders) else None


def crosses_other_zones(table: Table) -> bool:
    """Whether a charge may ever cross the zone of a model that it does not end in contact with."""
    return table.options.charge_through == "overlapping"


def is_excused(table: Table, zone: Zone, base: Shape, contacts: Sequence[Model]) -> bool:
    """Whether a straight run may cross `zone`, to end with its `base` touching `contacts`."""
    if zone.owner in contacts:
        return True
    return bool(contacts) and crosses_other_zones(table) and zone.covers(base)


def zones_perhaps_excused(
    table: Table, mover: Model, outer: Shape, places: Sequence[Shape], touched: Iterable[str]
) -> set[str]:
    """Whose zones `is_excused` might pass, for a base within `outer` that ends in all `places`."""
    owners = set(touched)
    if owners and crosses_other_zones(table):
        for zone in zones_binding(table, mover, minkowski_sum(places[0], outer).bounds):
            covered = minkowski_sum(zone.shape, outer)
            if not zone.must_leave and all(
                signed_distance(covered, p) <= TOLERANCE for p in places
            ):
                owners.add(zone.owner.id)
    return owners


def zones_perhaps_excused_at(table: Table, mover: Model, outer: Shape, goal: Point) -> set[str]:
    """The same, for a move to `goal` on the mover's own orders."""
    touched = enemies_touching(table, mover, outer.shifted(*goal))
    charged = [enemy.id for enemy in touched if table.orders_of(mover).charge]
    return zones_perhaps_excused(table, mover, outer, [disc(goal)], charged)


def with_overlaps_excused(table: Table) -> Table | None:
    """The table under the other reading of `charge_through`, if it is read literally now."""
    if crosses_other_zones(table):
        return None
    return table.with_options({"charge_through": "overlapping"})


def reading_stops(charge: str, then: str = "") -> str:
    return (
        f"Only the literal reading (charge_through: none) stops {charge}. With charge_through: "
        f"overlapping, zones that still cover the charger where it makes contact are excused{then}."
    )
