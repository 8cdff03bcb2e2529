"""Zones of control and pinning, in the order of the 2002 proposal for NetEpic.

Both follow from the position, and are never stored. Which zones a charge may enter is in `charges`.
"""

import math
from collections.abc import Collection, Sized
from dataclasses import dataclass, replace
from typing import Literal

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import Bounds, Shape, boxes_meet, disc, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.caching import cached, largest
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table

#: A model has no zone while it is moving, has moved (by one reading), is pinned or is in contact.
Lapse = Literal["moving", "moved", "pinned", "contact"]


def gives_free_shots(table: Table) -> bool:
    """Whoever gets too close must run up to the enemy or, by one reading, give it a free shot."""
    return table.options.on_entry == "free-shot"


def zone_radius(table: Table, model: Model) -> float:
    """A zone reaches the model's own radius, else its class's, else the game's 3 cm."""
    for radius in (model.zone, table.class_of(model).zone):
        if radius is not None:
            return radius
    return table.options.zone_radius


def full_zone(table: Table, model: Model) -> Shape | None:
    """A zone lies that far round the base or, by one reading, round its centre."""
    radius = zone_radius(table, model)
    if table.options.zone_binds == "none" or radius <= 0.0:
        return None
    from_edge = table.options.zone_from == "edge"
    return model.shape.grown(radius) if from_edge else disc(model.at, radius)


def why_no_zone(table: Table, model: Model) -> Lapse | None:
    """A model that is moving has no zone, and nor has one that is pinned in close combat."""
    if model.moving:
        return "moving"
    if model.moved and not table.options.moved_keeps_zone:
        return "moved"
    if is_pinned(table, model):
        return "pinned"
    if table.options.zone_lost == "contact" and enemies_touching(table, model):
        return "contact"
    return None


def zone_of(table: Table, model: Model) -> Shape | None:
    """Give the zone that a model has now, whomever it binds."""
    return None if why_no_zone(table, model) else full_zone(table, model)


def binds(table: Table, owner: Model, mover: Model) -> bool:
    """A mover must keep out of an enemy's zone, unless that enemy could not pin it."""
    if owner.side == mover.side:
        return False
    return table.options.zone_binds == "all" or outranks_or_equals(table, owner, mover)


def can_pin(table: Table, model: Model, enemy: Model) -> bool:
    """A model can pin an enemy of its own rank or lower, so infantry cannot pin a tank."""
    return (
        model.side != enemy.side
        and outranks_or_equals(table, model, enemy)
        and has_close_combat(table)
    )


def outranks_or_equals(table: Table, model: Model, other: Model) -> bool:
    return table.class_of(model).rank >= table.class_of(other).rank


def is_pinned(table: Table, model: Model) -> bool:
    """A model is pinned by contact with an enemy that can pin it, or if its file says so."""
    return model.pinned or bool(pinners(table, model))


def pinners(table: Table, model: Model) -> list[Model]:
    """List the enemies whose contact pins a model."""
    return [enemy for enemy in enemies_touching(table, model) if can_pin(table, enemy, model)]


def contact_lifts_zone(table: Table, charger: Model, owner: Model) -> bool:
    """A zone goes as soon as its model is pinned, so that others may pass in the same phase."""
    return table.options.zone_lost == "contact" or can_pin(table, charger, owner)


def enemies_touching(table: Table, model: Model, base: Shape | None = None) -> list[Model]:
    """List the enemies in contact with a model: where it stands, or with its base at `base`."""
    base = base or model.shape
    reach = table.options.contact_gap + TOLERANCE
    return [
        other
        for other in table.models_near(widened(base.bounds, reach))
        if other.side != model.side and signed_distance(base, other.shape) <= reach
    ]


def has_close_combat(table: Table) -> bool:
    """Contact means nothing in a game without orders."""
    return bool(table.pack.orders)


def is_held(table: Table, model: Model) -> bool:
    """A pinned model may not move, unless the game lets it."""
    return not table.options.pinned_may_move and is_pinned(table, model)


def is_full(table: Table, enemy: Model, mover: Model) -> bool:
    """An enemy that has all the attackers allowed may not be touched by one more."""
    limited = table.options.attackers > 0 and enemy.side != mover.side
    return limited and room_beside(table, other_attackers(table, enemy, mover)) == 0


def other_attackers(table: Table, enemy: Model, mover: Model) -> list[Model]:
    return [model for model in enemies_touching(table, enemy) if model.id != mover.id]


def room_beside(table: Table, attackers: Sized) -> float:
    """Count how many more may touch the model that these do."""
    return max((table.options.attackers or math.inf) - len(attackers), 0)


@dataclass(frozen=True)
class Zone:
    """An enemy's zone, as it binds one mover for one move."""

    owner: Model
    #: The mover's base must keep out of this.
    shape: Shape
    #: It extends this far from the owner's base, or from its centre.
    radius: float
    #: A base that only touches it is in the zone.
    edge_inside: bool
    #: The mover starts inside, so the radius has shrunk to the distance at which it starts.
    shrunken: bool = False
    #: The mover starts inside and may cross it freely, but end there only by charging its owner.
    must_leave: bool = False

    @property
    def kept_clear(self) -> Shape:
        """Give what a base may touch: a little more than the zone, if its edge is inside it."""
        return self.shape.grown(2 * TOLERANCE if self.edge_inside else 0.0)

    def covers(self, base: Shape) -> bool:
        if not boxes_meet(widened(base.bounds, TOLERANCE), self.shape.bounds):
            return False
        apart = signed_distance(base, self.shape)
        return apart <= TOLERANCE if self.edge_inside else apart < -TOLERANCE


def zone_binding(table: Table, owner: Model, mover: Model) -> Zone | None:
    """Give a zone as it binds a mover. One that starts inside must leave, or come no closer."""
    shape = zone_of(table, owner) if binds(table, owner, mover) else None
    if shape is None:
        return None
    radius = zone_radius(table, owner)
    zone = Zone(owner, shape, radius, edge_inside=table.options.zone_edge == "inside")
    if not zone.covers(mover.shape):
        return zone
    if table.options.start_inside == "must-leave":
        return Zone(owner, shape, radius, zone.edge_inside, must_leave=True)
    shrink = max(0.0, -signed_distance(mover.shape, shape))
    if shrink > radius + TOLERANCE:
        return None  # It starts on top of the owner, and can come no closer than that.
    shrink = min(shrink, radius)
    return Zone(owner, shape.grown(-shrink), radius - shrink, edge_inside=False, shrunken=True)


def zones_binding(table: Table, mover: Model, box: Bounds | None = None) -> list[Zone]:
    """List the zones that bind a mover, in file order: all, or those whose bounds meet `box`."""
    if box is None:
        return list(_all_zones_binding(table, mover))
    near = (zone_binding(table, owner, mover) for owner in zone_owners_near(table, box))
    return [z for z in near if z and boxes_meet(z.shape.bounds, widened(box, TOLERANCE))]


@cached
def _all_zones_binding(table: Table, mover: Model) -> list[Zone]:
    return [zone for owner in table.models if (zone := zone_binding(table, owner, mover))]


def zone_owners_near(table: Table, box: Bounds) -> list[Model]:
    """List every model whose zone could get to `box`, and perhaps a few more."""
    return table.models_near(widened(box, _widest_zone(table) + TOLERANCE))


@cached
def _widest_zone(table: Table) -> float:
    radii = [kind.zone for kind in table.pack.classes.values()]
    radii += largest(table.column("zone")), table.options.zone_radius
    return max(radius or 0.0 for radius in radii)


def without_zones(table: Table, owners: Collection[str]) -> Table:
    """Take some models' zones off a table, for a bound on what charges could do."""
    if not owners:
        return table
    models = (
        replace(model, pinned=True) if model.id in owners else model for model in table.models
    )
    return replace(table, models=tuple(models))
