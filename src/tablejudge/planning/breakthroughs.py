"""The fewest charges that get a runner through: find some plan, then rule out shorter ones."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, islice
from typing import Literal, NamedTuple

from tablejudge.budget import Budget, OutOfBudget
from tablejudge.geometry.core.shapes import Point, bearing
from tablejudge.geometry.core.tolerance import snapped
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import body_of
from tablejudge.planning.relaxation import Blockers, Charge, Relaxation, removed_by
from tablejudge.planning.routes import charge_routes, route_to
from tablejudge.planning.turning import corner_first
from tablejudge.rules.charges import orders_if_free_to_charge
from tablejudge.rules.moves import Judgement, PlannedMove, judge_move
from tablejudge.rules.orders import cap_of
from tablejudge.rules.paths import Waypoint
from tablejudge.rules.zones import without_zones

# Search the relaxation for the sets of charges that would let the runner through.
#
# Whatever fails names a barrier: blockers of which one must go. So only the charges that remove one
# of those are tried next, and no plan is missed. A charge that is shut out names a barrier too.

#: In searches for a path: the price of looking at one set of charges.
_PRICE_OF_A_SET = 0.01

Plan = tuple[Charge, ...]


class Plans:
    def __init__(self, relaxation: Relaxation) -> None:
        self._relaxation, self._run = relaxation, relaxation.run
        self._seen: set[frozenset[Charge]] = set()
        self._companions = cache(self._find_companions)
        self._could_open = cache(self._find_could_open)
        self._lifts = cache(self._find_lifts)
        #: Whether the last search left anything that more charges could add to.
        self.could_be_longer = True

    def of_length(self, count: int, *, or_fewer: bool = False) -> Iterator[Plan]:
        """The plans of `count` charges that work in the relaxation, each in an order that does."""
        self._seen.clear()
        self.could_be_longer = False
        yield from self._extended(frozenset(), count, or_fewer)

    def _extended(self, chosen: frozenset[Charge], spare: int, or_fewer: bool) -> Iterator[Plan]:
        run, gone = self._run, removed_by(chosen)
        barrier = None if run.is_open(gone) else run.barrier(gone)
        if barrier == frozenset() or self._needs_more_than(spare, gone):
            return
        made, shut_out = self._in_order(chosen)
        self.could_be_longer |= not spare
        if barrier is None and not shut_out and (or_fewer or not spare):
            yield made
        if not spare:
            return
        queries = [self._relaxation.query(charge) for charge in shut_out or made]
        if shut_out:
            gone = removed_by(made)
            barrier = frozenset().union(*(query.barrier(gone) for query in queries))
        elif barrier is None:
            # It works here, but did not on the table. Anything nearby might make the difference.
            barrier = run.blockers.union(*(query.blockers for query in queries)) - gone
        for charge in self._next_charges(chosen, barrier, gone, spare - 1):
            yield from self._extended(chosen | {charge}, spare - 1, or_fewer)

    def _in_order(self, chosen: frozenset[Charge]) -> tuple[Plan, list[Charge]]:
        """The charges that can be made one after another, and those that are shut out."""
        made: Plan = ()
        waiting = sorted(chosen)
        while ready := [c for c in waiting if self._relaxation.query(c).is_open(removed_by(made))]:
            made += tuple(ready)
            waiting = [charge for charge in waiting if charge not in ready]
        return made, waiting

    def _next_charges(
        self, chosen: frozenset[Charge], barrier: Blockers, gone: Blockers, spare: int
    ) -> Iterator[Charge]:
        """Those that remove part of a barrier. The ones that can be made at once come first."""
        relaxation, busy, later = self._relaxation, {charge.friend for charge in chosen}, []
        removed = removed_by(chosen)
        for blocker in sorted(barrier - busy, key=self._detour):
            for charge in sorted(relaxation.charges_removing(blocker), key=self._effort):
                relaxation.budget.spend(_PRICE_OF_A_SET)
                if charge.friend in busy or chosen | {charge} in self._seen:
                    continue
                self._seen.add(chosen | {charge})
                if self._needs_more_than(spare, removed | charge.removes):
                    continue
                if relaxation.query(charge).is_open(gone):
                    yield charge
                else:
                    later.append(charge)
        yield from later

    def _detour(self, blocker: str) -> tuple[bool, float, str]:
        relaxation = self._relaxation
        at = relaxation.table.model(blocker).at
        by_way_of = math.dist(relaxation.runner.at, at) + math.dist(at, relaxation.goal)
        return blocker in relaxation.targets, snapped(by_way_of), blocker

    def _effort(self, charge: Charge) -> tuple[float, int, str, tuple[str, ...]]:
        model = self._relaxation.table.model
        far = max(math.dist(model(charge.friend).at, model(e).at) for e in charge.touches)
        return snapped(far), len(charge.touches), charge.friend, charge.touches

    def _needs_more_than(self, spare: int, gone: Blockers) -> bool:
        """Two lower bounds, neither of which asks whether any charge can be made."""
        friends = self._relaxation.targets
        more = self._barriers_apart(gone) > spare or not self._could_open(
            gone.union(friends), spare
        )
        self.could_be_longer |= more
        return more

    def _barriers_apart(self, gone: Blockers) -> int:
        """Counts the runner's known barriers of which no one charge could break two."""
        count, shared = 0, set(gone)
        for barrier in sorted(self._run.barriers, key=len):
            if shared.isdisjoint(barrier):
                count += 1
                shared.update(*map(self._companions, barrier))
        return count

    def _find_could_open(self, gone: Blockers, spare: int) -> bool:
        """Whether so many charges could lift enough zones, with every friend out of the way.

        It ignores who charges, which is what makes most sets of charges differ.
        """
        self._relaxation.budget.spend(_PRICE_OF_A_SET)
        if self._barriers_apart(gone) > spare:
            return False
        if self._run.is_open(gone):
            return True
        zones = sorted(self._run.barrier(gone), key=self._detour) if spare else []
        lifts = (lifted for zone in zones for lifted in self._lifts(zone))
        return any(self._could_open(gone | lifted, spare - 1) for lifted in lifts)

    def _find_lifts(self, zone: str) -> list[Blockers]:
        return sorted(
            {charge.lifts for charge in self._relaxation.charges_removing(zone)}, key=sorted
        )

    def _find_companions(self, blocker: str) -> Blockers:
        """All that a charge which removes `blocker` might remove."""
        return removed_by(self._relaxation.charges_removing(blocker))

    def are_hopeless(self) -> bool:
        """Whether the way would stay shut even if each friend could charge again and again."""
        relaxation, run = self._relaxation, self._run
        gone = frozenset(relaxation.targets)
        while not run.is_open(gone):
            first = run.barrier(gone)
            if not first:
                return True
            zones = sorted(
                relaxation.lifters.keys() - gone, key=lambda z: (z not in first, self._detour(z))
            )
            charges = (charge for zone in zones for charge in relaxation.charges_removing(zone))
            made = next((c for c in charges if relaxation.query(c).is_open(gone)), None)
            if made is None:
                return True
            gone |= made.lifts
        return relaxation.any_facing and relaxation.is_too_tight(gone.union(relaxation.lifters))


#: The places tried for one charger to end at, and for all of one plan's chargers together.
_MOST_ENDS, _MOST_ENDS_IN_ALL = 16, 48
#: The places tried at each facing, when a charger may turn before it sets out.
_MOST_ENDS_TURNING = 3
#: In searches for a path: finding where a charge can end, one real move, and one that may turn.
_PRICE_OF_A_CHARGE, _PRICE_OF_A_MOVE, _PRICE_OF_TURNING = 8.0, 3.0, 80.0

Path = tuple[Waypoint, ...]


class Rehearsal:
    def __init__(self, runner: Model, goal: Point, budget: Budget, *, turning: bool) -> None:
        self._runner, self._goal, self._budget, self._turning = runner, goal, budget, turning
        self._ends_left = _MOST_ENDS_IN_ALL

    def moves(self, table: Table, plan: Plan) -> list[PlannedMove] | None:
        """The plan's charges and then the runner's move. None proves nothing."""
        if not plan:
            return self._run(table)
        # One charger may stand in another's way, so other orders are worth a try.
        for charge in plan:
            rest = tuple(other for other in plan if other != charge)
            for path, move in islice(self._routes(table, charge), min(_MOST_ENDS, self._ends_left)):
                self._ends_left = max(0, self._ends_left - 1)
                after = move.table_after(orders_given=True)
                if self._may_yet_work(after, rest) and (moves := self.moves(after, rest)):
                    return [PlannedMove(charge.friend, path, move.orders.name), *moves]
        return None

    def _routes(self, table: Table, charge: Charge) -> Iterator[tuple[Path, Judgement]]:
        friend, target = table.model(charge.friend), table.model(charge.touches[0])
        orders = orders_if_free_to_charge(table, friend)
        if orders is None:
            return
        facings = _facings(friend, target) if self._turning else []
        for facing in [None, *facings]:
            turn = () if facing is None else (Waypoint(friend.at, facing),)
            turned = friend if facing is None else replace(friend, facing=facing)
            if turn and judge_move(table, friend, turn, orders).faults:
                continue
            self._pay(table, _PRICE_OF_A_CHARGE)
            body = body_of(table.with_piece(turned) if turn else table, turned)
            routes = charge_routes(body, target, orders)
            for route in islice(routes, _MOST_ENDS_TURNING if facings else None):
                self._pay(table, _PRICE_OF_A_MOVE)
                move = _if_legal(table, friend, turn + route.path, orders)
                if move and charge.lifts.issubset(enemy.id for enemy in move.contacts):
                    yield turn + route.path, move

    def _may_yet_work(self, table: Table, rest: Plan) -> bool:
        """Whether the runner could get through if the other charges went as well as they could."""
        if not rest and not self._turning:
            return True
        runner, orders = self._runner, table.orders_of(self._runner)
        hoped = without_zones(table, {enemy for charge in rest for enemy in charge.lifts})
        body = body_of(hoped, runner)._replace(ignoring=frozenset(charge.friend for charge in rest))
        body = body.inscribed if self._turning and not orders.charge else body
        self._pay(table, _PRICE_OF_A_MOVE)
        return bool(route_to(body, self._goal, orders, cap=cap_of(runner, orders)))

    def _run(self, table: Table) -> list[PlannedMove] | None:
        runner, orders = self._runner, table.orders_of(self._runner)
        for turning in (False, True) if self._turning and not runner.base.round else (False,):
            self._pay(table, _PRICE_OF_TURNING if turning else _PRICE_OF_A_MOVE)
            body, cap = body_of(table, runner), cap_of(runner, orders)
            route = route_to(body, self._goal, orders, cap=cap, turning=turning, any_one=True)
            if route and _if_legal(table, runner, route.path, orders):
                return [PlannedMove(runner.id, route.path)]
        return None

    def _pay(self, table: Table, searches: float) -> None:
        self._budget.spend(searches * (1 + (len(table.models) + len(table.terrain)) / 100))


def _facings(friend: Model, target: Model) -> list[float]:
    """Those worth turning to before a charge: square on to the target, or with a corner first."""
    base = friend.base
    if base.round:
        return []
    ahead, period = bearing(friend.at, target.at), base.period
    facings = (
        target.facing,
        target.facing + 90,
        target.facing + 45,
        corner_first(base, ahead)[1],
        ahead,
    )
    distinct = {round((facing - friend.facing) % period, 6) % period: facing for facing in facings}
    return [facing % 360.0 for turn, facing in distinct.items() if turn]


def _if_legal(table: Table, mover: Model, path: Path, orders: Orders) -> Judgement | None:
    move = judge_move(table, mover, path, orders)
    return move if move.legal and not move.free_shots else None


#: Searches for a path: to find a plan and shorten it, and to rule out shorter ones.
TO_FIND, TO_PROVE = 700, 800
#: Of the plans of one length: how many are rehearsed with no base turning, and with turning.
_MOST_REHEARSED, _MOST_TURNED = 10, 2
_MOST_ALIKE = 2
_LONGEST_GUESS = 12

#: The budget ran out; or some plan could be neither made to work nor ruled out.
Shortfall = Literal["budget", "tight"]


class SearchResult(NamedTuple):
    moves: list[PlannedMove] | None
    #: What stopped the search from proving more than `least`, if anything did.
    doubt: Shortfall | None
    #: No plan has fewer charges than this.
    least: int

    @property
    def proven(self) -> bool:
        """No plan is shorter; or, without `moves`, there is none at all."""
        return self.doubt is None or (self.moves is not None and len(self.moves) - 1 <= self.least)


def fewest_charges(table: Table, runner: Model, goal: Point) -> SearchResult:
    """Find any plan. Then go through all that might work with fewer charges, shortest first."""
    finder = Finder(table, runner, goal, TO_FIND)
    found = finder.any_plan()
    if found and len(found) == 1:
        return SearchResult(found, None, 0)
    budget, least = Budget(TO_PROVE), 0
    doubt: Shortfall | None = None
    try:
        relaxation = Relaxation(table, runner, goal, budget, any_facing=True)
        for count, plans in _by_length(relaxation, len(found) - 2 if found else None):
            first = next(plans, None)
            if first is not None:
                if found and (moves := finder.plan_of(count)):
                    return SearchResult(moves, doubt, least)
                # Ruling a plan out is of no use once some doubt must stay.
                left = (p for p in chain([first], plans) if doubt or not relaxation.rules_out(p))
                for plan in islice(left, _MOST_TURNED):
                    if moves := Rehearsal(runner, goal, budget, turning=True).moves(table, plan):
                        return SearchResult(moves, doubt, least)
                    doubt = "tight"
            least = least if doubt else count + 1
    except OutOfBudget:
        doubt = doubt or "budget"
        while found and len(found) - 1 > least and (moves := finder.plan_of(len(found) - 2)):
            found = moves
    return SearchResult(found, doubt, least)


def _by_length(relaxation: Relaxation, most: int | None) -> Iterator[tuple[int, Iterator[Plan]]]:
    """The plans of no charges, of one, and so on, while there could be any."""
    plans = Plans(relaxation)
    for count in range((len(relaxation.targets) if most is None else most) + 1):
        if not plans.could_be_longer or (count == 1 and most is None and plans.are_hopeless()):
            return
        yield count, plans.of_length(count)


class Finder:
    """Looks for plans in which every base keeps its facing. Finding none proves nothing."""

    def __init__(self, table: Table, runner: Model, goal: Point, searches: int) -> None:
        self._table, self._runner, self._goal = table, runner, goal
        self._budget = Budget(searches)

    @cached_property
    def _plans(self) -> Plans:
        relaxation = Relaxation(
            self._table, self._runner, self._goal, self._budget, any_facing=False
        )
        return Plans(relaxation)

    def any_plan(self) -> list[PlannedMove] | None:
        with suppress(OutOfBudget):
            moves = self._rehearsed(()) or self.plan_of(1)
            if moves or self._plans.are_hopeless():
                return moves
            return self.plan_of(_LONGEST_GUESS)
        return None

    def plan_of(self, most: int) -> list[PlannedMove] | None:
        with suppress(OutOfBudget):
            plans = _varied(self._plans.of_length(most, or_fewer=True))
            for plan in islice(filter(None, plans), _MOST_REHEARSED):
                if moves := self._rehearsed(plan):
                    return moves
        return None

    def _rehearsed(self, plan: Plan) -> list[PlannedMove] | None:
        rehearsal = Rehearsal(self._runner, self._goal, self._budget, turning=False)
        return rehearsal.moves(self._table, plan)


def _varied(plans: Iterator[Plan]) -> Iterator[Plan]:
    """Plans that differ only in who charges tend to fail alike."""
    tried: Counter[frozenset[tuple[str, ...]]] = Counter()
    for plan in plans:
        targets = frozenset(charge.touches for charge in plan)
        tried[targets] += 1
        if tried[targets] <= _MOST_ALIKE:
            yield plan
