"""A relaxation of the table: charges need not run straight, and a charger then vanishes.

With `any_facing`, each base keeps clear as the circle inside it and touches as the circle round it.
Then whatever can really be done can be done here too, so what fails here is proved impossible.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise, product
from typing import NamedTuple

from tablejudge.budget import Budget
from tablejudge.geometry.core.convex import impact_on_leg, minkowski_sum
from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.rims import Curve, Rims, Segment, cut_at
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Point,
    Shape,
    bounds_of,
    boxes_meet,
    disc,
    joined,
    middle_of,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Start, TangentGraph, aim_at
from tablejudge.geometry.paths.runs import RunEnd, straight_run
from tablejudge.geometry.paths.search import ARRIVED
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import Body, body_of
from tablejudge.planning.screens import ScreenSearch, needed_of
from tablejudge.rules.charges import (
    may_fall_short_at,
    orders_if_free_to_charge,
    zones_perhaps_excused,
    zones_perhaps_excused_at,
)
from tablejudge.rules.orders import cap_of
from tablejudge.rules.solids import is_passable
from tablejudge.rules.zones import contact_lifts_zone, enemies_touching, without_zones, zone_of

#: A blocker is a zone or a friend that a charge could take away, and is known by its model's id.
BlockerIds = frozenset[str]
#: A path that is tried against the obstacles may be so many millimetres longer than its curve.
_ROUGHLY = 0.02
_MOST_PATHS = 4
#: Prices are in searches for a path: of cutting up a rim, and of a search here and its obstacles.
_PRICE_OF_A_RIM, _PRICE_OF_A_SEARCH, _PRICE_OF_AN_OBSTACLE = 0.3, 0.2, 0.1


class _Obstacle(NamedTuple):
    shape: Shape
    box: Bounds
    #: It belongs to this blocker, which is None if nothing can take it away.
    blocker: str | None = None
    is_zone: bool = False
    #: It may be crossed, but not stopped on.
    passable: bool = False


class _Outcome(NamedTuple):
    path: list[Point] | None
    #: Without a path, these obstacles are enough to shut the way.
    obstacles: list[_Obstacle]


class PathQuery:
    """A path from `start`, within `cap`, to any point in all of `places`, once some blockers go.

    Taking a blocker away never hurts, so each answer settles many others without a search.
    """

    def __init__(
        self,
        start: Point,
        places: tuple[Shape, ...],
        cap: float,
        obstacles: Sequence[_Obstacle],
        budget: Budget,
    ) -> None:
        self.start, self.places, self._cap, self._budget = start, places, cap + TOLERANCE, budget
        here, there = (*start, *start), places[0].bounds
        self._obstacles = [
            each
            for each in obstacles
            if _between(each.box, here) + _between(each.box, there) <= self._cap
        ]
        self.blockers = _blockers_of(self._obstacles)
        #: At least one blocker of each of these minimal sets must go.
        self.barriers: list[BlockerIds] = []
        self._open_without: list[BlockerIds] = []
        self._shut_by: dict[BlockerIds, list[_Obstacle]] = {}
        #: These paths were found with some blockers gone, and may serve for a narrower question.
        self._paths = defaultdict[BlockerIds, deque[list[Point]]](
            partial(deque, maxlen=_MOST_PATHS)
        )

    def is_open(self, gone: BlockerIds, likely: Sequence[_Obstacle] = ()) -> bool:
        if any(enough <= gone for enough in self._open_without):
            return True
        if any(map(gone.isdisjoint, self._shut_by)):
            return False
        left = [each for each in self._obstacles if each.blocker not in gone]
        path, obstacles = self._search(
            self.places, left, [o for o in likely if o.blocker not in gone]
        )
        if path is None:
            self._shut_by[_blockers_of(obstacles)] = obstacles
            return False
        removed = [each for each in self._obstacles if each.blocker in gone]
        stopped_on = [o for o in removed if o.passable and not _is_end(path[-1], (), [o.shape])]
        self._open_without.append(_blockers_of([*_met_by(path, removed), *stopped_on]))
        return True

    def barrier(self, gone: BlockerIds) -> BlockerIds:
        """Find a minimal set of blockers that shuts the way, which is empty if nothing opens it."""
        if known := [barrier for barrier in self.barriers if barrier.isdisjoint(gone)]:
            return min(known, key=len)
        obstacles = self._shut_by[min(filter(gone.isdisjoint, self._shut_by), key=len)]
        # Zones come first: a friend in a barrier gives a search many more charges to try.
        names = [o.blocker for o in sorted(obstacles, key=lambda o: not o.is_zone) if o.blocker]
        barrier = needed_of(
            list(dict.fromkeys(names)),
            lambda kept: not self.is_open(self.blockers - kept, obstacles),
        )
        self.barriers.append(barrier)
        return barrier

    def can_end_in(self, place: Shape, gone: BlockerIds) -> bool:
        paths = self._paths[gone]
        if any(_is_end(path[-1], [place], ()) for path in paths):
            return True
        left = [each for each in self._obstacles if each.blocker not in gone]
        if path := self._search((place, *self.places), left, []).path:
            paths.appendleft(path)
        return path is not None

    def is_open_past(self, shape: Shape, gone: BlockerIds) -> bool:
        """Say whether the way would be open with one more obstacle."""
        extra, paths = _Obstacle(shape, shape.bounds), self._paths[gone]
        if any(not _met_by(path, [extra]) for path in paths):
            return True
        left = [extra, *(each for each in self._obstacles if each.blocker not in gone)]
        if path := self._search(self.places, left, [extra]).path:
            paths.appendleft(path)
        return path is not None

    def _search(
        self,
        places: tuple[Shape, ...],
        obstacles: list[_Obstacle],
        likely: list[_Obstacle],
    ) -> _Outcome:
        """Heed an obstacle only once the shortest path runs into it: most never matter."""
        boxes = [widened(place.bounds, TOLERANCE) for place in places]
        at_end = [each for each in obstacles if all(boxes_meet(each.box, box) for box in boxes)]
        no_stopping = tuple(each.shape for each in at_end if each.passable)
        if _is_end(self.start, places, no_stopping):
            return _Outcome([self.start], [])
        self._budget.spend(_PRICE_OF_A_RIM)
        ends = _free_rim(places, tuple(o.shape for o in at_end if not o.passable), no_stopping)
        heeded = [each for each in likely if not each.passable]
        while ends and (path := self._shortest([each.shape for each in heeded], ends)):
            met = _met_by(path, [each for each in obstacles if each not in heeded])
            if not met:
                return _Outcome(path, [])
            heeded += [each for each in met if each.is_zone][:1] or met
        return _Outcome(None, heeded + at_end if ends else at_end)

    def _shortest(self, shapes: list[Shape], ends: Sequence[Curve]) -> list[Point] | None:
        self._budget.spend(_PRICE_OF_A_SEARCH + len(shapes) * _PRICE_OF_AN_OBSTACLE)
        box = joined(end.bounds for end in ends)
        middle, within = middle_of(box), math.dist(box[:2], box[2:]) / 2
        graph = TangentGraph(shapes, joined([box, (*self.start, *self.start)]))
        aim = aim_at(middle, self._cap, within, stop=not within)
        paths = graph.search([Start(self.start)], aim)
        if not within:
            arrived = paths.ending == ARRIVED
            return paths.waypoints(paths.arrival()[0], middle, _ROUGHLY) if arrived else None
        run = straight_run(paths, [RunEnd(curve, ()) for curve in ends], self._cap)
        return run and paths.waypoints(run.fan, run.points[0], _ROUGHLY)


def _blockers_of(obstacles: Sequence[_Obstacle]) -> BlockerIds:
    return frozenset(each.blocker for each in obstacles if each.blocker)


def _met_by(path: list[Point], obstacles: list[_Obstacle]) -> list[_Obstacle]:
    """List the obstacles that a path cuts, in the order in which it does."""
    met: list[_Obstacle] = []
    box = bounds_of(path)
    near = [each for each in obstacles if not each.passable and boxes_meet(each.box, box)]
    for start, end in pairwise(path):
        box = bounds_of([start, end])
        close = (o for o in near if start != end and boxes_meet(o.box, box) and o not in met)
        cuts = ((impact_on_leg(disc(ORIGIN), start, end, each.shape), each) for each in close)
        in_order = sorted(((far, o) for far, o in cuts if far is not None), key=lambda cut: cut[0])
        met += [each for _, each in in_order]
    return met


def _between(a: Bounds, b: Bounds) -> float:
    """Measure the distance between two boxes."""
    return math.hypot(max(a[0] - b[2], b[0] - a[2], 0.0), max(a[1] - b[3], b[1] - a[3], 0.0))


def _is_end(point: Point, places: Sequence[Shape], obstacles: Sequence[Shape]) -> bool:
    here, box = disc(point), (*point, *point)
    near = (shape for shape in obstacles if boxes_meet(shape.bounds, box))
    return all(signed_distance(here, shape) >= -TOLERANCE for shape in near) and all(
        signed_distance(here, place) <= TOLERANCE for place in places
    )


@lru_cache(maxsize=4096)
def _free_rim(
    places: tuple[Shape, ...], shapes: tuple[Shape, ...], no_stopping: tuple[Shape, ...] = ()
) -> tuple[Curve, ...]:
    """Find where a path that keeps out of `shapes` can first be in all `places`, and stop."""
    blocked = shapes + no_stopping
    if not places[0].area:
        point = places[0].corners[0]
        return (Segment(point, point),) if _is_end(point, places, blocked) else ()
    cutters, parts = Rims((*places, *no_stopping, *shapes)), []
    for curve in Rims((*places, *no_stopping)).curves:
        cuts = cutters.crossings(curve)
        parts += [*cut_at(curve, cuts), *(Segment(at, at) for at in (curve.at(0.0), *cuts))]
    return tuple(part for part in dict.fromkeys(parts) if _is_end(part.at(0.5), places, blocked))


#: The places where a charger could end are cut no finer than so many millimetres.
_FINEST_CELL = 0.4
#: These are the prices of going through a rectangular base's facings, and of looking at one piece.
_PRICE_OF_SLICES, _PRICE_OF_A_PIECE = 25.0, 0.005


class RelaxedCharge(NamedTuple):
    """A friend's charge into contact with some enemies."""

    friend: str
    touches: tuple[str, ...]
    #: These enemies lose their zones.
    lifts: BlockerIds

    @property
    def removes(self) -> BlockerIds:
        return self.lifts | {self.friend}


def removed_by(charges: Iterable[RelaxedCharge]) -> BlockerIds:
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
        #: Each friend that may charge leads to the enemies in range as the crow flies.
        self.targets = {
            name: targets
            for name in sorted(self._ranges)
            if (targets := self._within_range(table.model(name), enemies))
        }
        #: Each zone that could be lifted leads to the friends that could do it.
        self.lifters: dict[str, list[str]] = {}
        for name, targets in self.targets.items():
            for enemy in self._lifted(name, targets):
                self.lifters.setdefault(enemy, []).append(name)
        #: If true, any zone might be crossed, by a charge at its owner.
        self._may_fall_short = may_fall_short_at(table, runner, table.orders_of(runner), goal)
        self.run = self._runners_query()

    def _inner(self, model: Model) -> Body:
        body = body_of(self.table, model)
        return body.inscribed if self.any_facing else body

    def _outer(self, model: Model) -> Shape:
        body = body_of(self.table, model)
        return (body.circumscribed if self.any_facing else body).footprint

    def _find_contact(self, outer: Shape, enemy: str) -> Shape:
        far = self.table.options.contact_gap
        return minkowski_sum(self.table.model(enemy).shape, outer).grown(far)

    def _within_range(self, friend: Model, enemies: Sequence[Model]) -> list[str]:
        outer, cap = self._outer(friend), self._ranges[friend.id] + 2 * TOLERANCE
        self.budget.spend(len(enemies) * _PRICE_OF_A_PIECE)
        far = cap + max(outer.bounds) + self.table.options.contact_gap
        near = self.table.models_near(widened(friend.bounds, far))
        return sorted(
            enemy.id
            for enemy in near
            if enemy.side != friend.side
            and signed_distance(disc(friend.at), self._contact(outer, enemy.id)) <= cap
        )

    def _lifted(self, friend: str, enemies: Sequence[str]) -> BlockerIds:
        table, zoned = self.table, self._zoned.intersection(enemies)
        charger = table.model(friend)
        return frozenset(e for e in zoned if contact_lifts_zone(table, charger, table.model(e)))

    def _find_obstacles(self, name: str) -> list[tuple[str | None, _Obstacle]]:
        """List all that a model could meet, each with its piece's id."""
        cspace = self._inner(self.table.model(name)).cspace()
        self.budget.spend(len(cspace.obstacles) * _PRICE_OF_A_PIECE)
        found = []
        for shape, piece, zone, passable, full in sorted(
            cspace.obstacles + cspace.passable, key=lambda obstacle: obstacle.id or ""
        ):
            if full and piece and self._may_be_left(piece):
                continue
            blocker = piece if piece in (self.lifters if zone else self.targets) else None
            found.append((piece, _Obstacle(shape, shape.bounds, blocker, bool(zone), passable)))
        return found

    def _may_be_left(self, enemy: str) -> bool:
        """Say whether one of its attackers could charge elsewhere, and so make room."""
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

    def _find_query(self, charge: RelaxedCharge) -> PathQuery:
        friend = self.table.model(charge.friend)
        outer = self._outer(friend)
        places = tuple(self._contact(outer, enemy) for enemy in charge.touches)
        excused = zones_perhaps_excused(self.table, friend, outer, places, charge.touches)
        return self._query(friend, places, self._ranges[friend.id], excused)

    def _find_groups(self, inner: Shape, outer: Shape, target: str) -> list[tuple[str, ...]]:
        """List each set of enemies with zones that a base could touch along with `target`."""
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
                self.budget.spend(_PRICE_OF_A_RIM)
                places = (self._contact(outer, name) for name in (target, *group, enemy))
                if _free_rim(tuple(places), bases):
                    groups.append((*group, enemy))
        return [tuple(sorted((target, *group))) for group in groups]

    def _find_charges(self, friend: str, target: str) -> list[RelaxedCharge]:
        model = self.table.model(friend)
        groups = self._groups(self._inner(model).footprint, self._outer(model), target)
        in_range = filter(set(self.targets[friend]).issuperset, groups)
        return [RelaxedCharge(friend, group, self._lifted(friend, group)) for group in in_range]

    def charges_removing(self, blocker: str) -> Iterator[RelaxedCharge]:
        friends = [blocker] if blocker in self.targets else self.lifters[blocker]
        for friend in friends:
            for target in self.targets[friend] if friend == blocker else [blocker]:
                yield from self.charges(friend, target)

    def rules_out(self, plan: Sequence[RelaxedCharge]) -> bool:
        """Say whether a plan that works here surely fails on the table."""
        gone = removed_by(plan)
        table = self.table
        solid = (c for c in plan if not is_passable(table, table.model(c.friend), self.runner))
        plugged = any(self._always_plugs(charge, gone) for charge in solid)
        return plugged or self.is_too_tight(gone)

    def is_too_tight(self, gone: BlockerIds) -> bool:
        """Say whether the runner's whole base is shut out, though its circle may not be."""
        if self.runner.base.round or self._may_fall_short:
            return False
        self.budget.spend(_PRICE_OF_SLICES)
        lifted = without_zones(self.table, gone.intersection(self.lifters))
        search = ScreenSearch(lifted, self.runner, self.goal)
        return search.is_sealed_without(gone.intersection(self.targets))

    def _always_plugs(self, charge: RelaxedCharge, gone: BlockerIds) -> bool:
        """Say whether a charger would shut the runner's way, wherever it ended.

        The places where it could end are cut into a quadtree, until each square is surely no good.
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
