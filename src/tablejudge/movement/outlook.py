"""A hopeful view of what charges could do for a runner, in which a charger then vanishes.

With `any_facing`, each base keeps clear as the circle inside it and touches as the circle round it.
Then whatever can really be done can be done here too, so what fails here is proved impossible.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from tablejudge.geometry.convex import grown_by
from tablejudge.geometry.distance import gap
from tablejudge.geometry.shapes import Point, Shape, disc, widened
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.allowance import cap_of
from tablejudge.movement.budget import Budget
from tablejudge.movement.errands import Blockers, Errand, InTheWay, free_rim
from tablejudge.movement.gaps import narrowest
from tablejudge.movement.ground import Traveller
from tablejudge.movement.lifting import without_zones, zones_excused_at, zones_overlapping
from tablejudge.movement.pinning import can_move, enemies_touching
from tablejudge.movement.seals import Crossing
from tablejudge.movement.turning_places import core_of, swing_of
from tablejudge.movement.ways import traveller_for
from tablejudge.movement.zones import contact_lifts_zone, zone_of
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

#: Millimetres. The places where a charger could end are not cut finer than this.
_FINEST_CELL = 0.4
#: In searches for a path: the price of going through a rectangular base's facings.
_PRICE_OF_SLICES = 25.0


class Charge(NamedTuple):
    """A friend's charge into contact with some enemies."""

    friend: str
    touches: tuple[str, ...]
    #: The enemies that lose their zones.
    lifts: Blockers

    @property
    def removes(self) -> Blockers:
        return self.lifts | {self.friend}


def removed_by(charges: Iterable[Charge]) -> Blockers:
    return frozenset().union(*(charge.removes for charge in charges))


def charging_orders(table: Table, friend: Model) -> Orders | None:
    """What `friend` would charge on; None if it has other orders."""
    choices = [table.orders_of(friend)] if friend.orders else table.pack.orders.values()
    return next((orders for orders in choices if orders.charge and table.pack.orders), None)


class Outlook:
    def __init__(
        self, table: Table, runner: Model, goal: Point, budget: Budget, *, any_facing: bool
    ) -> None:
        self.table, self.runner, self.goal, self.budget = table, runner, goal, budget
        self.any_facing = any_facing
        self._contact = cache(self._find_contact)
        self._obstacles = cache(self._find_obstacles)
        self._groups = cache(self._find_groups)
        self.errand = cache(self._find_errand)
        self.charges = cache(self._find_charges)
        self._ranges = {
            friend.id: cap_of(friend, orders)
            for friend in table.models
            if friend.side == runner.side and friend.id != runner.id
            if (orders := charging_orders(table, friend)) and can_move(table, friend)
        }
        enemies = [model for model in table.models if model.side != runner.side]
        self._zoned = {enemy.id for enemy in enemies if zone_of(table, enemy)}
        #: For each friend that may charge, the enemies that are near enough as the crow flies.
        self.targets = {
            name: targets
            for name in sorted(self._ranges)
            if (targets := self._within_range(table.model(name), enemies))
        }
        #: For each zone that could be lifted, the friends that could do it.
        self.lifters: dict[str, list[str]] = {}
        for name, targets in self.targets.items():
            for enemy in self._lifted(name, targets):
                self.lifters.setdefault(enemy, []).append(name)
        self.run = self._runners_errand()

    def _inner(self, model: Model) -> Traveller:
        traveller = traveller_for(self.table, model)
        return core_of(traveller) if self.any_facing else traveller

    def _outer(self, model: Model) -> Shape:
        traveller = traveller_for(self.table, model)
        swings = self.any_facing and not model.base.round
        return (swing_of(traveller) if swings else traveller).footprint

    def _find_contact(self, outer: Shape, enemy: str) -> Shape:
        reach = self.table.options.contact_gap
        return grown_by(self.table.model(enemy).shape, outer).grown(reach)

    def _within_range(self, friend: Model, enemies: Sequence[Model]) -> list[str]:
        outer, cap = self._outer(friend), self._ranges[friend.id] + 2 * TOLERANCE
        self.budget.spend(len(enemies) / 200)
        reach = cap + max(outer.bounds) + self.table.options.contact_gap
        near = self.table.models_near(widened(friend.bounds, min(reach, 1e7)))
        return sorted(
            enemy.id
            for enemy in near
            if enemy.side != friend.side
            and gap(disc(friend.at, 0.0), self._contact(outer, enemy.id)) <= cap
        )

    def _lifted(self, friend: str, enemies: Sequence[str]) -> Blockers:
        table, zoned = self.table, self._zoned.intersection(enemies)
        charger = table.model(friend)
        return frozenset(e for e in zoned if contact_lifts_zone(table, charger, table.model(e)))

    def _find_obstacles(self, name: str) -> list[tuple[str | None, InTheWay]]:
        """All that a model could meet, each with its piece's id."""
        ground = self._inner(self.table.model(name)).ground()
        self.budget.spend(len(ground.obstacles) / 200)
        found = []
        for shape, piece, zone, passable in sorted(
            ground.obstacles + ground.passable, key=lambda obstacle: obstacle.id or ""
        ):
            blocker = piece if piece in (self.lifters if zone else self.targets) else None
            found.append((piece, InTheWay(shape, shape.bounds, blocker, bool(zone), passable)))
        return found

    def _errand(
        self, model: Model, places: tuple[Shape, ...], cap: float, excused: set[str]
    ) -> Errand:
        obstacles = self._obstacles(model.id)
        self.budget.spend(len(obstacles) / 1000)
        binding = [each for piece, each in obstacles if not (each.is_zone and piece in excused)]
        return Errand(model.at, places, cap, binding, self.budget)

    def _runners_errand(self) -> Errand:
        table, runner, goal = self.table, self.runner, self.goal
        orders = table.orders_of(runner)
        base = self._inner(runner).footprint.shifted(*goal)
        forbidden = not orders.charge and enemies_touching(table, runner, base)
        excused = zones_excused_at(table, runner, self._outer(runner), goal)
        cap = -math.inf if forbidden else cap_of(runner, orders)
        return self._errand(runner, (disc(goal, 0.0),), cap, excused)

    def _find_errand(self, charge: Charge) -> Errand:
        friend = self.table.model(charge.friend)
        outer = self._outer(friend)
        places = tuple(self._contact(outer, enemy) for enemy in charge.touches)
        excused = zones_overlapping(self.table, friend, outer, places).union(charge.touches)
        return self._errand(friend, places, self._ranges[friend.id], excused)

    def _find_groups(self, inner: Shape, outer: Shape, target: str) -> list[tuple[str, ...]]:
        """Each set of enemies with zones that a base could touch along with `target`."""
        contact, table = self._contact(outer, target), self.table
        beside = sorted(
            enemy.id
            for enemy in table.models_near(
                widened(contact.bounds, max(outer.bounds) + contact.radius)
            )
            if enemy.id != target and enemy.id in self._zoned
            if gap(self._contact(outer, enemy.id), contact) <= 2 * TOLERANCE
        )
        bases = tuple(grown_by(table.model(enemy).shape, inner) for enemy in (target, *beside))
        groups: list[tuple[str, ...]] = [()]
        for group in groups:
            for enemy in (name for name in beside if not group or name > group[-1]):
                self.budget.spend(0.3)
                places = (self._contact(outer, name) for name in (target, *group, enemy))
                if free_rim(tuple(places), bases):
                    groups.append((*group, enemy))
        return [tuple(sorted((target, *group))) for group in groups]

    def _find_charges(self, friend: str, target: str) -> list[Charge]:
        model = self.table.model(friend)
        groups = self._groups(self._inner(model).footprint, self._outer(model), target)
        in_range = filter(set(self.targets[friend]).issuperset, groups)
        return [Charge(friend, group, self._lifted(friend, group)) for group in in_range]

    def charges_removing(self, blocker: str) -> Iterator[Charge]:
        friends = [blocker] if blocker in self.targets else self.lifters[blocker]
        for friend in friends:
            for target in self.targets[friend] if friend == blocker else [blocker]:
                yield from self.charges(friend, target)

    def rules_out(self, plan: Sequence[Charge]) -> bool:
        """Whether a plan that works here surely fails on the table."""
        gone = removed_by(plan)
        solid = not self.table.options.pass_friends
        plugged = solid and any(self._always_plugs(charge, gone) for charge in plan)
        return plugged or self.is_too_tight(gone)

    def is_too_tight(self, gone: Blockers) -> bool:
        """Whether the whole of the runner's base is shut out, though its circle may not be."""
        if self.runner.base.round:
            return False
        self.budget.spend(_PRICE_OF_SLICES)
        lifted = without_zones(self.table, gone.intersection(self.lifters))
        crossing = Crossing(lifted, self.runner, self.goal)
        return crossing.is_sealed_without(gone.intersection(self.targets))

    def _always_plugs(self, charge: Charge, gone: Blockers) -> bool:
        """Whether a charger would shut the runner's way, wherever it ended.

        The places where it could end are cut into squares, until each is surely no good.
        """
        errand = self.errand(charge)
        together = (narrowest(self.table.model(charge.friend)) + narrowest(self.runner)) / 2
        left, bottom, right, top = errand.places[0].bounds
        middle = (left + right) / 2, (bottom + top) / 2
        squares = [(middle, max(right - left, top - bottom) / 2)]
        while squares:
            (x, y), half = squares.pop()
            spread = half * math.sqrt(2)
            if not errand.can_end_in(disc((x, y), spread), gone):
                continue
            # Wherever in the square the charger stands, it keeps the runner out of this.
            taken = disc((x, y), together - spread)
            apart = math.dist((x, y), self.runner.at) >= taken.radius
            if taken.radius > 0.0 and apart and not self.run.is_open_past(taken, gone):
                continue
            if half < _FINEST_CELL:
                return False
            offsets = product((-half / 2, half / 2), repeat=2)
            squares += [((x + dx, y + dy), half / 2) for dx, dy in offsets]
        return True
