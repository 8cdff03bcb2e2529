"""Tables on which some zones are wished away, for bounds on what a charge could do."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tablejudge.geometry.convex import grown_by
from tablejudge.geometry.distance import gap
from tablejudge.geometry.shapes import Point, Shape, disc
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.pinning import enemies_touching
from tablejudge.movement.zones import zones_binding
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def without_zones(table: Table, owners: Collection[str]) -> Table:
    if not owners:
        return table
    models = (
        replace(model, pinned=True) if model.id in owners else model for model in table.models
    )
    return replace(table, models=tuple(models))


def zones_overlapping(
    table: Table, mover: Model, outer: Shape, places: Sequence[Shape]
) -> set[str]:
    """Whose zones `charge_through` might excuse, for a charge that ends with its centre in all
    of `places`. The base lies within `outer`."""
    if table.options.charge_through == "none":
        return set()
    zones = zones_binding(table, mover, grown_by(places[0], outer).bounds)
    return {
        zone.owner.id
        for zone in zones
        if not zone.must_leave
        and all(gap(grown_by(zone.shape, outer), place) <= TOLERANCE for place in places)
    }


def zones_excused_at(table: Table, mover: Model, outer: Shape, goal: Point) -> set[str]:
    """Whose zones the mover might cross on its own orders, if its move to `goal` is a charge."""
    touched = enemies_touching(table, mover, outer.shifted(*goal))
    if not touched or not table.orders_of(mover).charge:
        return set()
    overlapping = zones_overlapping(table, mover, outer, [disc(goal, 0.0)])
    return overlapping.union(enemy.id for enemy in touched)
