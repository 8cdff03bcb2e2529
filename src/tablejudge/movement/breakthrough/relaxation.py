"""A relaxation of the table: charges need not run straight, and a charger then vanishes.

With `any_facing`, each base keeps clear as the circle inside it and touches as the circle round it.
Then whatever can really be done can be done here too, so what fails here is proved impossible.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import Point, Shape, disc, middle_of, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.breakthrough.queries import (
    PRICE_OF_A_RIM,
    Blockers,
    PathQuery,
    RelaxedObstacle,
    free_rim,
)
from tablejudge.movement.routing.cspace import Body, body_of
from tablejudge.movement.rules.charges import (
    may_fall_short_at,
    orders_if_free_to_charge,
    zones_perhaps_excused,
    zones_perhaps_excused_at,
)
from tablejudge.movement.rules.orders import cap_of
from tablejudge.movement.rules.pinning import enemies_touching
from tablejudge.movement.rules.zones import contact_lifts_zone, without_zones, zone_of
from tablejudge.movement.screening.seals import ScreenSearch
from tablejudge.rulings.budget import Budget
from tablejudge.table.pieces import Model
from tablejudge.table.solid import is_passable
from tablejudge.table.table import Table

#: Millimetres. The places where a charger could end are not cut finer than this.
_FINEST_CELL = 0.4
#: In searches for a path: going through a rectangular base's facings, and looking at one piece.
_PRICE_OF_SLICES, _PRICE_OF_A_PIECE = 25.0, 0.005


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


class Relaxation:
    def __init__(
        self, table: Table, runner: Model, goal: Point, budget: Budget, *, any_facing: bool
    ) -> None:
        self.table, self.runner, self.goal, self.budget = table, runner, goal, budget
        self.any_facing = any_facing
        self._contact = cache(self._find_contact)
        self._obstacles = cache(self._find_obstacles)
        self._groups = cache(self._find_groups)
        self.query = cache(self._find_query)
        self.charges = cache(self._find_charges)
        self._ranges = {
            friend.id: cap_of(friend, orders)
            for friend in table.models
            if friend.side == runner.side and friend.id != runner.id
            if (orders := orders_if_free_to_charge(table, friend))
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
        #: Then any zone might be crossed, by a charge at its owner.
        self._may_fall_short = may_fall_short_at(table, runner, table.orders_of(runner), goal)
        self.run = self._runners_query()

    def _inner(self, model: Model) -> Body:
        body = body_of(self.table, model)
        return body.inscribed if self.any_facing else body

    def _outer(self, model: Model) -> Shape:
        body = body_of(self.table, model)
        return (body.circumscribed if self.any_facing else body).footprint

    def _find_contact(self, outer: Shape, enemy: str) -> Shape:
        reach = self.table.options.contact_gap
        return minkowski_sum(self.table.model(enemy).shape, outer).grown(reach)

    def _within_range(self, friend: Model, enemies: Sequence[Model]) -> list[str]:
        outer, cap = self._outer(friend), self._ranges[friend.id] + 2 * TOLERANCE
        self.budget.spend(len(enemies) * _PRICE_OF_A_PIECE)
        reach = cap + max(outer.bounds) + self.table.options.contact_gap
        near = self.table.models_near(widened(friend.bounds, reach))
        return sorted(
            enemy.id
            for enemy in near
            if enemy.side != friend.side
            and signed_distance(disc(friend.at), self._contact(outer, enemy.id)) <= cap
        )

    def _lifted(self, friend: str, enemies: Sequence[str]) -> Blockers:
        table, zoned = self.table, self._zoned.intersection(enemies)
        charger = table.model(friend)
        return frozenset(e for e in zoned if contact_lifts_zone(table, charger, table.model(e)))

    def _find_obstacles(self, name: str) -> list[tuple[str | None, RelaxedObstacle]]:
        """All that a model could meet, each with its piece's id."""
        cspace = self._inner(self.table.model(name)).cspace()
        self.budget.spend(len(cspace.obstacles) * _PRICE_OF_A_PIECE)
        found = []
        for shape, piece, zone, passable, full in sorted(
            cspace.obstacles + cspace.passable, key=lambda obstacle: obstacle.id or ""
        ):
            if full and piece and self._may_be_left(piece):
                continue
            blocker = piece if piece in (self.lifters if zone else self.targets) else None
            found.append(
                (piece, RelaxedObstacle(shape, shape.bounds, blocker, bool(zone), passable))
            )
        return found

    def _may_be_left(self, enemy: str) -> bool:
        """Whether one of its attackers could charge elsewhere, and so make room for another."""
        attackers = enemies_touching(self.table, self.table.model(enemy))
        return any(attacker.id in self.targets for attacker in attackers)

    def _query(
        self, model: Model, places: tuple[Shape, ...], cap: float, excused: set[str]
    ) -> PathQuery:
        obstacles = self._obstacles(model.id)
        self.budget.spend(len(obstacles) * _PRICE_OF_A_PIECE / 5)
        binding = [each for piece, each in obstacles if not (each.is_zone and piece in excused)]
        return PathQuery(model.at, places, cap, binding, self.budget)

    def _runners_query(self) -> PathQuery:
        table, runner, goal = self.table, self.runner, self.goal
        orders = table.orders_of(runner)
        base = self._inner(runner).footprint.shifted(*goal)
        forbidden = not orders.charge and enemies_touching(table, runner, base)
        excused = zones_perhaps_excused_at(table, runner, self._outer(runner), goal)
        excused |= self._zoned if self._may_fall_short else set()
        cap = -math.inf if forbidden else cap_of(runner, orders)
        return self._query(runner, (disc(goal),), cap, excused)

    def _find_query(self, charge: Charge) -> PathQuery:
        friend = self.table.model(charge.friend)
        outer = self._outer(friend)
        places = tuple(self._contact(outer, enemy) for enemy in charge.touches)
        excused = zones_perhaps_excused(self.table, friend, outer, places, charge.touches)
        return self._query(friend, places, self._ranges[friend.id], excused)

    def _find_groups(self, inner: Shape, outer: Shape, target: str) -> list[tuple[str, ...]]:
        """Each set of enemies with zones that a base could touch along with `target`."""
        contact, table = self._contact(outer, target), self.table
        beside = sorted(
            enemy.id
            for enemy in table.models_near(
                widened(contact.bounds, max(outer.bounds) + contact.radius)
            )
            if enemy.id != target and enemy.id in self._zoned
            if signed_distance(self._contact(outer, enemy.id), contact) <= 2 * TOLERANCE
        )
        bases = tuple(minkowski_sum(table.model(enemy).shape, inner) for enemy in (target, *beside))
        groups: list[tuple[str, ...]] = [()]
        for group in groups:
            for enemy in (name for name in beside if not group or name > group[-1]):
                self.budget.spend(PRICE_OF_A_RIM)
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
        table = self.table
        solid = (c for c in plan if not is_passable(table, table.model(c.friend), self.runner))
        plugged = any(self._always_plugs(charge, gone) for charge in solid)
        return plugged or self.is_too_tight(gone)

    def is_too_tight(self, gone: Blockers) -> bool:
        """Whether the whole of the runner's base is shut out, though its circle may not be."""
        if self.runner.base.round or self._may_fall_short:
            return False
        self.budget.spend(_PRICE_OF_SLICES)
        lifted = without_zones(self.table, gone.intersection(self.lifters))
        search = ScreenSearch(lifted, self.runner, self.goal)
        return search.is_sealed_without(gone.intersection(self.targets))

    def _always_plugs(self, charge: Charge, gone: Blockers) -> bool:
        """Whether a charger would shut the runner's way, wherever it ended.

        The places where it could end are cut into squares, until each is surely no good.
        """
        query = self.query(charge)
        together = (self.table.model(charge.friend).base.narrowest + self.runner.base.narrowest) / 2
        box = left, bottom, right, top = query.places[0].bounds
        squares = [(middle_of(box), max(right - left, top - bottom) / 2)]
        while squares:
            (x, y), half = squares.pop()
            spread = half * math.sqrt(2)
            if not query.can_end_in(disc((x, y), spread), gone):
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
