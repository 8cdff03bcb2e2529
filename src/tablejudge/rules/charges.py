"""Charges: who may make one, and which zones it may cross."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.distance import distance, signed_distance
from tablejudge.geometry.core.shapes import Bounds, Point, Shape, along, disc, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.orders import allowance_of, can_move
from tablejudge.rules.zones import Zone, enemies_touching, has_close_combat, zones_binding

#: Millimetres by which a charge that falls short may miss its allowance, and its aim.
LEEWAY = 1.0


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
    """Whether a straight run may cross the zone of a model that it does not end in contact with."""
    return table.options.charge_through == "overlapping"


def goes_for_nearest(table: Table) -> bool:
    """Whether a charge enters zones by any path, as `why_shut` allows, and has no straight run."""
    return table.options.charge_through == "nearest"


def why_shut(
    table: Table, mover: Model, target: Model, owner: Model
) -> Literal["nearer", "other-unit"] | None:
    """Under `nearest`, what keeps a charge on `target` out of the zone of `owner`, if anything."""
    if owner.unit != target.unit and not table.class_of(owner).open_to_charges:
        return "other-unit"
    nearer = distance(mover.shape, owner.shape) < distance(mover.shape, target.shape) - TOLERANCE
    return "nearer" if nearer else None


def zones_opened(
    table: Table, mover: Model, target: Model, box: Bounds | None = None
) -> frozenset[str]:
    """Under `nearest`, whose zones a charge on `target` may enter: of all, or those in `box`."""
    owners = (zone.owner for zone in zones_binding(table, mover, box))
    return frozenset(owner.id for owner in owners if not why_shut(table, mover, target, owner))


def spends_all(length: float, allowance: float | None) -> bool:
    """Whether a charge has gone far enough to be allowed to fall short."""
    return allowance is not None and length >= allowance - LEEWAY - TOLERANCE


def heads_for(base: Shape, leg: tuple[Point, Point], enemy: Model) -> bool:
    """Whether a `base` at the end of `leg` would run into `enemy`, if it went straight on."""
    start, end = leg
    x, y = along(start, end, math.dist(start, end) + math.dist(end, enemy.at) + enemy.base.swing)
    onward = Shape(((0.0, 0.0), (x - end[0], y - end[1])))
    closest = distance(minkowski_sum(base, onward), enemy.shape)
    return closest <= LEEWAY + TOLERANCE and closest < distance(base, enemy.shape) - TOLERANCE


def may_fall_short_at(table: Table, mover: Model, orders: Orders, goal: Point) -> bool:
    """Whether a charge that falls short could end at `goal`, if nothing were in its way."""
    allowance = allowance_of(mover, orders)
    in_range = allowance is not None and math.dist(mover.at, goal) <= allowance + TOLERANCE
    return orders.charge and goes_for_nearest(table) and in_range


def enemies_perhaps_touched(
    table: Table, mover: Model, outer: Shape, places: Sequence[Shape]
) -> list[Model]:
    """Those that a base within `outer` might be in contact with, if it ends in all `places`."""
    gap = table.options.contact_gap + 2 * TOLERANCE
    return [
        enemy
        for enemy in table.models_near(widened(minkowski_sum(places[0], outer).bounds, gap))
        if enemy.side != mover.side
        and all(signed_distance(minkowski_sum(enemy.shape, outer), p) <= gap for p in places)
    ]


def is_excused(table: Table, zone: Zone, base: Shape, contacts: Sequence[Model]) -> bool:
    """Whether a straight run may cross `zone`, to end with its `base` touching `contacts`."""
    if zone.owner in contacts:
        return True
    return bool(contacts) and crosses_other_zones(table) and zone.covers(base)


def zones_perhaps_excused(
    table: Table, mover: Model, outer: Shape, places: Sequence[Shape], touched: Iterable[str]
) -> set[str]:
    """Whose zones a charge might cross, for a base within `outer` that ends in all `places`."""
    owners = set(touched)
    if owners and goes_for_nearest(table):
        targets = enemies_perhaps_touched(table, mover, outer, places)
        return owners.union(*(zones_opened(table, mover, target) for target in targets))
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
    if table.options.charge_through != "none":
        return None
    return table.with_options({"charge_through": "overlapping"})


def reading_stops(charge: str, then: str = "") -> str:
    return (
        f"Only the literal reading (charge_through: none) stops {charge}. With charge_through: "
        f"overlapping, zones that still cover the charger where it makes contact are excused{then}."
    )
