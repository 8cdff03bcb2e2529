"""Charges: who may make one, and which zones it may enter. NetEpic and NetEA each have a rule."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.distance import distance, signed_distance
from tablejudge.geometry.core.shapes import Bounds, Point, Shape, along, disc, widened
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.orders import allowance_of, can_move, is_within_allowance
from tablejudge.rules.paths import Impact, is_straight
from tablejudge.rules.zones import Zone, enemies_touching, has_close_combat, zones_binding

if TYPE_CHECKING:
    from tablejudge.rules.moves import Judgement

#: A charge that falls short may miss its allowance, and its aim, by so many millimetres.
FALLS_SHORT_BY = 1.0

#: These are the reasons why a charge may not be in a zone.
_Shut = Literal["nearer", "other-unit"]
Barred = Literal["not-left", "not-touched", "not-straight", "overlapping", "stops-short", _Shut]


def may_charge(table: Table, model: Model, orders: Orders) -> bool:
    """Only a model on Charge orders may charge."""
    return orders.charge and has_close_combat(table) and can_move(table, model)


def charge_orders(table: Table, own: Orders) -> Orders | None:
    """Give the orders that a charge implies, for a model that would otherwise be on its `own`."""
    return next((orders for orders in (own, *table.pack.orders.values()) if orders.charge), None)


def orders_if_free_to_charge(table: Table, model: Model) -> Orders | None:
    """Give what a model would charge on, if it may still move and has no other orders."""
    own = table.orders_of(model)
    orders = own if model.orders else charge_orders(table, own)
    return orders if orders and may_charge(table, model, orders) else None


def charge_of(table: Table) -> "Charge":
    """Give the rule for charges that the table is played by."""
    if table.options.charge_through == "nearest":
        return ChargeAtNearest(table)
    return StraightCharge(table, excuses_overlaps=table.options.charge_through == "overlapping")


class Exemption(NamedTuple):
    """The zones that a charge may enter by any path, and the enemy that opens them."""

    #: These are the ids of the zones' models.
    zones: frozenset[str] = frozenset()
    #: The charge must end in contact with this enemy, unless it is to fall short.
    target: str | None = None


@dataclass(frozen=True)
class Charge(ABC):
    """What judging and planning ask of a rule for charges."""

    table: Table
    #: A run may cross the zone of a model that it does not end in contact with.
    excuses_overlaps: bool = False
    #: From where it enters a zone, it must run straight into contact. Otherwise it goes by any path
    #: through the zones that its target opens, and may fall short.
    runs_straight: ClassVar[bool]

    def target_of(self, move: "Judgement", entered: Sequence[Zone]) -> Model | None:
        """Say whom a charge that enters some zones is at, if that decides which it may enter."""
        return None

    @abstractmethod
    def why_barred(self, move: "Judgement", zone: Zone, entry: Impact | None) -> Barred | None:
        """Say why a charge may not enter a zone, or without an `entry` why it may not stay."""

    def is_excused(self, zone: Zone, base: Shape, contacts: Sequence[Model]) -> bool:
        """Say whether a straight run may cross a zone, to end with its `base` on `contacts`."""
        return False

    def excused_by_contact(self, contacts: Iterable[Model]) -> list[str]:
        """Name the enemies whose zones a straight run may cross because it ends against them."""
        return []

    def exemption_for(self, mover: Model, target: Model, box: Bounds | None = None) -> Exemption:
        """Find the zones that a charge on `target` opens: all of them, or those in `box`."""
        return Exemption()

    def exemptions_at(self, mover: Model, outer: Shape, place: Shape) -> list[Exemption]:
        """List, widest first, what a charge might open if a base within `outer` ends in `place`."""
        return []

    def why_shut(self, mover: Model, target: Model, owner: Model) -> _Shut | None:
        """Say why the choice of `target` leaves the zone of `owner` shut, if it does."""
        return None

    def may_fall_short(self, orders: Orders) -> bool:
        """Say whether a move on these orders may end in a zone without making contact."""
        return False

    @abstractmethod
    def zones_perhaps_excused(
        self, mover: Model, outer: Shape, places: Sequence[Shape]
    ) -> Iterable[str]:
        """Name those whose zones a charge might cross, besides the models that it touches.

        Its base lies within `outer`, and it ends in all of `places`.
        """

    def other_reading(self) -> Table | None:
        """Give the table under a more lenient reading of the rule, if it has one."""
        return None


class StraightCharge(Charge):
    """NetEpic: a charge may enter a zone by going directly into contact with its model."""

    runs_straight = True

    def why_barred(self, move: "Judgement", zone: Zone, entry: Impact | None) -> Barred | None:
        if entry is None:
            return None if zone.owner in move.contacts else "not-left"
        ending = zone, move.arrived.shape, move.contacts
        if not replace(self, excuses_overlaps=True).is_excused(*ending):
            return "not-touched"
        if not is_straight(entry.pose.at, move.steps[entry.step :]):
            return "not-straight"
        return None if self.is_excused(*ending) else "overlapping"

    def is_excused(self, zone: Zone, base: Shape, contacts: Sequence[Model]) -> bool:
        if zone.owner in contacts:
            return True
        return bool(contacts) and self.excuses_overlaps and zone.covers(base)

    def excused_by_contact(self, contacts: Iterable[Model]) -> list[str]:
        return [enemy.id for enemy in contacts]

    def zones_perhaps_excused(
        self, mover: Model, outer: Shape, places: Sequence[Shape]
    ) -> Iterator[str]:
        box = minkowski_sum(places[0], outer).bounds
        for zone in zones_binding(self.table, mover, box) if self.excuses_overlaps else ():
            covered = minkowski_sum(zone.shape, outer)
            if not zone.must_leave and all(
                signed_distance(covered, p) <= TOLERANCE for p in places
            ):
                yield zone.owner.id

    def other_reading(self) -> Table | None:
        if self.excuses_overlaps:
            return None
        return self.table.with_overrides(charge_through="overlapping")


class ChargeAtNearest(Charge):
    """NetEA: a charge may enter zones by any path, but must make for their nearest model."""

    runs_straight = False

    def target_of(self, move: "Judgement", entered: Sequence[Zone]) -> Model | None:
        """Choose, of the enemies that it touches or falls short of, the one that opens most."""
        mover, targets = move.mover, list(move.contacts)
        legs = [(step.start.at, step.end.at) for step in move.steps if step.length]
        if not targets and legs and spends_all(move.length, move.allowance):
            enemies = (model for model in self.table.models if model.side != mover.side)
            targets = [enemy for enemy in enemies if heads_for(move.arrived.shape, legs[-1], enemy)]

        def merit(target: Model) -> tuple[int, float, str]:
            shut = [zone for zone in entered if self.why_shut(mover, target, zone.owner)]
            return len(shut), snapped(distance(mover.shape, target.shape)), target.id

        return min(targets, key=merit, default=None)

    def why_barred(self, move: "Judgement", zone: Zone, entry: Impact | None) -> Barred | None:
        if move.target is None:
            return "stops-short"
        return self.why_shut(move.mover, move.target, zone.owner)

    def zones_perhaps_excused(
        self, mover: Model, outer: Shape, places: Sequence[Shape]
    ) -> Iterator[str]:
        for target in enemies_perhaps_touched(self.table, mover, outer, places):
            yield from self.exemption_for(mover, target).zones

    def exemption_for(self, mover: Model, target: Model, box: Bounds | None = None) -> Exemption:
        owners = (zone.owner for zone in zones_binding(self.table, mover, box))
        opened = (owner.id for owner in owners if not self.why_shut(mover, target, owner))
        return Exemption(frozenset(opened), target.id)

    def exemptions_at(self, mover: Model, outer: Shape, place: Shape) -> list[Exemption]:
        enemies = enemies_perhaps_touched(self.table, mover, outer, [place])
        found = (self.exemption_for(mover, enemy) for enemy in enemies)
        return sorted(found, key=lambda each: (-len(each.zones), each.target))

    def why_shut(self, mover: Model, target: Model, owner: Model) -> _Shut | None:
        if owner.unit != target.unit and not self.table.class_of(owner).open_to_charges:
            return "other-unit"
        to_owner, to_target = (distance(mover.shape, each.shape) for each in (owner, target))
        return "nearer" if to_owner < to_target - TOLERANCE else None

    def may_fall_short(self, orders: Orders) -> bool:
        return orders.charge


def spends_all(length: float, allowance: float | None) -> bool:
    """In NetEA, a charge may fall short only if it spends its whole move."""
    return allowance is not None and length >= allowance - FALLS_SHORT_BY - TOLERANCE


def heads_for(base: Shape, leg: tuple[Point, Point], enemy: Model) -> bool:
    """It must also head for its enemy, so that its `base` would hit it by going straight on."""
    start, end = leg
    x, y = along(start, end, math.dist(start, end) + math.dist(end, enemy.at) + enemy.base.swing)
    onward = Shape(((0.0, 0.0), (x - end[0], y - end[1])))
    closest = distance(minkowski_sum(base, onward), enemy.shape)
    return (
        closest <= FALLS_SHORT_BY + TOLERANCE and closest < distance(base, enemy.shape) - TOLERANCE
    )


def may_fall_short_at(table: Table, mover: Model, orders: Orders, goal: Point) -> bool:
    """Say whether a charge that falls short could end at `goal`, if nothing were in its way."""
    is_near = is_within_allowance(math.dist(mover.at, goal), allowance_of(mover, orders))
    is_limited = allowance_of(mover, orders) is not None
    return charge_of(table).may_fall_short(orders) and is_limited and is_near


def enemies_perhaps_touched(
    table: Table, mover: Model, outer: Shape, places: Sequence[Shape]
) -> list[Model]:
    """List those that a base within `outer` might touch, if it ends in all of `places`."""
    gap = table.options.contact_gap + 2 * TOLERANCE
    return [
        enemy
        for enemy in table.models_near(widened(minkowski_sum(places[0], outer).bounds, gap))
        if enemy.side != mover.side
        and all(signed_distance(minkowski_sum(enemy.shape, outer), p) <= gap for p in places)
    ]


def zones_perhaps_excused(
    table: Table, mover: Model, outer: Shape, places: Sequence[Shape], touched: Iterable[str]
) -> set[str]:
    """Name those whose zones a charge might cross, if it ends against the models `touched`."""
    owners = set(touched)
    return owners and owners.union(charge_of(table).zones_perhaps_excused(mover, outer, places))


def zones_perhaps_excused_at(table: Table, mover: Model, outer: Shape, goal: Point) -> set[str]:
    """Name those whose zones a move to `goal` might cross, on the mover's own orders."""
    touched = enemies_touching(table, mover, outer.shifted(*goal))
    charged = [enemy.id for enemy in touched if table.orders_of(mover).charge]
    return zones_perhaps_excused(table, mover, outer, [disc(goal)], charged)
