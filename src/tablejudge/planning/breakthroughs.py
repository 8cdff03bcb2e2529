"""The fewest charges that get a runner through: find some plan, then rule out shorter ones.

Sets of charges are searched in a relaxation, by iterative deepening on implicit hitting sets.
Whatever fails names a barrier: blockers of which one must go. Only charges that remove one of those
are tried next, so no plan is missed. A set that works there is then refined into real moves.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, islice, tee
from typing import Literal, NamedTuple

from tablejudge.budget import Budget, OutOfBudget
from tablejudge.geometry.core.shapes import Point, bearing
from tablejudge.geometry.core.tolerance import snapped
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import body_of
from tablejudge.planning.relaxation import BlockerIds, Relaxation, RelaxedCharge, removed_by
from tablejudge.planning.routes import Obstruction, before_point, charge_routes, route_to
from tablejudge.planning.slides import Route
from tablejudge.planning.turning import corner_first
from tablejudge.rules.charges import charge_of, orders_if_free_to_charge
from tablejudge.rules.moves import Judgement, judge_move
from tablejudge.rules.orders import can_move, cap_of, is_within_allowance
from tablejudge.rules.paths import Waypoint
from tablejudge.rules.units import incoherent_units
from tablejudge.rules.zones import without_zones

#: So many searches for a path go to finding a plan, and so many to ruling out shorter ones.
TO_FIND, TO_PROVE = 700, 800
#: So many plans of one length are refined with no base turning, and so many with turning.
_MOST_REFINED, _MOST_TURNED = 10, 2
_MOST_ALIKE = 2
_LONGEST_GUESS = 12
#: Looking at one set of charges costs so many searches for a path.
_PRICE_OF_A_SET = 0.01

#: Either the budget ran out, or some plan could be neither made to work nor ruled out.
_Doubt = Literal["budget", "tight"]
_Plan = tuple[RelaxedCharge, ...]
#: Plans begin alike. A table's identity, a friend, a target and a facing lead to that table, and to
#: each way to charge: its move and the table that it leaves, or None if it is not legal.
_Known = dict[tuple[int, str, str, float | None], tuple[Table, Iterator["_Charged | None"]]]


class _Charged(NamedTuple):
    move: Judgement
    after: Table


@dataclass(frozen=True)
class Breakthrough:
    """The facts of a search for a breakthrough. Make one with `fewest_charges`."""

    table: Table
    runner: Model
    goal: Point
    #: The charges come in order, and then the runner's move. There are none without a plan.
    moves: Sequence[Judgement] = ()
    #: This stopped the search from proving more than `least`, if anything did.
    doubt: _Doubt | None = None
    #: No plan has fewer charges than this.
    least: int = 0

    @property
    def proven(self) -> bool:
        """Say whether no plan is shorter; or, without `moves`, whether there is none at all."""
        return self.doubt is None or 0 < len(self.moves) <= self.least + 1

    @property
    def is_too_far(self) -> bool:
        cap = cap_of(self.runner, self.table.orders_of(self.runner))
        return not is_within_allowance(math.dist(self.runner.at, self.goal), cap)

    @cached_property
    def after(self) -> Table:
        return self.moves[-1].table_after(orders_given=False) if self.moves else self.table

    @cached_property
    def incoherent_units(self) -> tuple[str, ...]:
        return incoherent_units(self.after) if self.moves else ()

    @cached_property
    def unaided(self) -> Route | Obstruction:
        """Find the runner's way before any charge, however long, or else what shuts it."""
        body, orders = body_of(self.table, self.runner), self.table.orders_of(self.runner)
        route = route_to(body, self.goal, orders)
        return route or before_point(body, self.goal, orders.charge, turning=False)

    @property
    def has_charger(self) -> bool:
        table, runner = self.table, self.runner
        friends = (m for m in table.models if m.side == runner.side and m.id != runner.id)
        return any(orders_if_free_to_charge(table, friend) for friend in friends)

    def by_other_reading(self) -> list[Judgement] | None:
        """Look for a plan by a more lenient reading of the rule for charges."""
        lenient = charge_of(self.table).other_reading()
        if lenient is None:
            return None
        return _QuickSearch(lenient, self.runner, self.goal, TO_FIND // 4).any_plan()


def fewest_charges(table: Table, runner: Model, goal: Point) -> Breakthrough:
    """Find any plan. Then go through all that might work with fewer charges, shortest first."""
    none = Breakthrough(table, runner, goal)
    if not can_move(table, runner) or none.is_too_far:
        return none
    finder = _QuickSearch(table, runner, goal, TO_FIND)
    found = finder.any_plan()
    if found and len(found) == 1:
        return replace(none, moves=found)
    budget, least, known = Budget(TO_PROVE), 0, _Known()
    doubt: _Doubt | None = None
    try:
        relaxation = Relaxation(table, runner, goal, budget, any_facing=True)
        for count, plans in _by_length(relaxation, len(found) - 2 if found else None):
            first = next(plans, None)
            if first is not None:
                if found and (moves := finder.plan_of(count)):
                    return replace(none, moves=moves, doubt=doubt, least=least)
                # Ruling a plan out is of no use once some doubt must stay.
                left = (p for p in chain([first], plans) if doubt or not relaxation.rules_out(p))
                for plan in islice(left, _MOST_TURNED):
                    refinement = _Refinement(runner, goal, budget, known, turning=True)
                    if moves := refinement.moves(table, plan):
                        return replace(none, moves=moves, doubt=doubt, least=least)
                    doubt = "tight"
            least = least if doubt else count + 1
    except OutOfBudget:
        doubt = doubt or "budget"
        while found and len(found) - 1 > least and (moves := finder.plan_of(len(found) - 2)):
            found = moves
    return replace(none, moves=found or (), doubt=doubt, least=least)


def _by_length(relaxation: Relaxation, most: int | None) -> Iterator[tuple[int, Iterator[_Plan]]]:
    """Give the plans of no charges, of one, and so on, while there could be any."""
    plans = _RelaxedSearch(relaxation)
    for count in range((len(relaxation.targets) if most is None else most) + 1):
        if not plans.could_be_longer or (count == 1 and most is None and plans.are_hopeless()):
            return
        yield count, plans.of_length(count)


class _QuickSearch:
    """A search for plans in which every base keeps its facing. Finding none proves nothing."""

    def __init__(self, table: Table, runner: Model, goal: Point, searches: int) -> None:
        self._table, self._runner, self._goal = table, runner, goal
        self._budget = Budget(searches)
        self._known: _Known = {}

    @cached_property
    def _plans(self) -> "_RelaxedSearch":
        relaxation = Relaxation(
            self._table, self._runner, self._goal, self._budget, any_facing=False
        )
        return _RelaxedSearch(relaxation)

    def any_plan(self) -> list[Judgement] | None:
        with suppress(OutOfBudget):
            moves = self._refined(()) or self.plan_of(1)
            if moves or self._plans.are_hopeless():
                return moves
            return self.plan_of(_LONGEST_GUESS)
        return None

    def plan_of(self, most: int) -> list[Judgement] | None:
        with suppress(OutOfBudget):
            plans = _varied(self._plans.of_length(most, or_fewer=True))
            for plan in islice(filter(None, plans), _MOST_REFINED):
                if moves := self._refined(plan):
                    return moves
        return None

    def _refined(self, plan: _Plan) -> list[Judgement] | None:
        refinement = _Refinement(self._runner, self._goal, self._budget, self._known, turning=False)
        return refinement.moves(self._table, plan)


def _varied(plans: Iterator[_Plan]) -> Iterator[_Plan]:
    """Skip plans that differ only in who charges, since they tend to fail alike."""
    tried: Counter[frozenset[tuple[str, ...]]] = Counter()
    for plan in plans:
        targets = frozenset(charge.touches for charge in plan)
        tried[targets] += 1
        if tried[targets] <= _MOST_ALIKE:
            yield plan


class _RelaxedSearch:
    """A search for sets of charges that let the runner through in the relaxation."""

    def __init__(self, relaxation: Relaxation) -> None:
        self._relaxation, self._run = relaxation, relaxation.run
        self._seen: set[frozenset[RelaxedCharge]] = set()
        self._companions = cache(self._find_companions)
        self._could_open = cache(self._find_could_open)
        self._lifts = cache(self._find_lifts)
        #: If true, the last search left something that more charges could add to.
        self.could_be_longer = True

    def of_length(self, count: int, *, or_fewer: bool = False) -> Iterator[_Plan]:
        """Give the plans of `count` charges that work, each in an order that does."""
        self._seen.clear()
        self.could_be_longer = False
        yield from self._extended(frozenset(), count, or_fewer)

    def _extended(
        self, chosen: frozenset[RelaxedCharge], spare: int, or_fewer: bool
    ) -> Iterator[_Plan]:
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

    def _in_order(self, chosen: frozenset[RelaxedCharge]) -> tuple[_Plan, list[RelaxedCharge]]:
        """Part the charges that can be made one after another from those that are shut out."""
        made: _Plan = ()
        waiting = sorted(chosen)
        while ready := [c for c in waiting if self._relaxation.query(c).is_open(removed_by(made))]:
            made += tuple(ready)
            waiting = [charge for charge in waiting if charge not in ready]
        return made, waiting

    def _next_charges(
        self, chosen: frozenset[RelaxedCharge], barrier: BlockerIds, gone: BlockerIds, spare: int
    ) -> Iterator[RelaxedCharge]:
        """Give the charges that remove part of a barrier: first those that can be made at once."""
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

    def _effort(self, charge: RelaxedCharge) -> tuple[float, int, str, tuple[str, ...]]:
        model = self._relaxation.table.model
        far = max(math.dist(model(charge.friend).at, model(e).at) for e in charge.touches)
        return snapped(far), len(charge.touches), charge.friend, charge.touches

    def _needs_more_than(self, spare: int, gone: BlockerIds) -> bool:
        """Apply two lower bounds, neither of which asks whether any charge can be made."""
        friends = self._relaxation.targets
        more = self._barriers_apart(gone) > spare or not self._could_open(
            gone.union(friends), spare
        )
        self.could_be_longer |= more
        return more

    def _barriers_apart(self, gone: BlockerIds) -> int:
        """Count the runner's known barriers of which no one charge could break two."""
        count, shared = 0, set(gone)
        for barrier in sorted(self._run.barriers, key=len):
            if shared.isdisjoint(barrier):
                count += 1
                shared.update(*map(self._companions, barrier))
        return count

    def _find_could_open(self, gone: BlockerIds, spare: int) -> bool:
        """Say whether so many charges could lift enough zones, with every friend out of the way.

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

    def _find_lifts(self, zone: str) -> list[BlockerIds]:
        return sorted(
            {charge.lifts for charge in self._relaxation.charges_removing(zone)}, key=sorted
        )

    def _find_companions(self, blocker: str) -> BlockerIds:
        """Collect all that a charge which removes `blocker` might remove."""
        return removed_by(self._relaxation.charges_removing(blocker))

    def are_hopeless(self) -> bool:
        """Say whether the way would stay shut even if each friend could charge again and again."""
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


#: One charger tries so many places to end at, and all of one plan's chargers so many together.
_MOST_ENDS, _MOST_ENDS_IN_ALL = 16, 48
#: A charger that may turn before it sets out tries so many places at each facing.
_MOST_ENDS_TURNING = 3
#: These are the prices of finding where a charge can end, of a real move, and of one that may turn.
_PRICE_OF_A_CHARGE, _PRICE_OF_A_MOVE, _PRICE_OF_TURNING = 8.0, 3.0, 80.0


class _Refinement:
    """A backtracking search for the real moves of a relaxed plan."""

    def __init__(
        self, runner: Model, goal: Point, budget: Budget, known: _Known, *, turning: bool
    ) -> None:
        self._runner, self._goal, self._budget, self._turning = runner, goal, budget, turning
        self._known, self._ends = known, Budget(_MOST_ENDS_IN_ALL)

    def moves(self, table: Table, plan: _Plan) -> list[Judgement] | None:
        """Make the plan's charges and then the runner's move. Failing proves nothing."""
        if not plan:
            return self._run(table)
        # One charger may stand in another's way, so other orders are worth a try.
        for charge in plan:
            rest = tuple(other for other in plan if other != charge)
            most = 0 if self._ends.is_spent else int(min(_MOST_ENDS, self._ends.left))
            for move, after in islice(self._charges(table, charge), most):
                self._ends.count(1)
                if self._may_yet_work(after, rest) and (moves := self.moves(after, rest)):
                    return [move, *moves]
        return None

    def _charges(self, table: Table, charge: RelaxedCharge) -> Iterator[_Charged]:
        friend, target = table.model(charge.friend), table.model(charge.touches[0])
        orders = orders_if_free_to_charge(table, friend)
        if orders is None:
            return
        facings = _facings(friend, target) if self._turning else []
        for facing in [None, *facings]:
            turn = () if facing is None else (Waypoint(friend.at, facing),)
            if turn and judge_move(table, friend, turn, orders).faults:
                continue
            self._pay(table, _PRICE_OF_A_CHARGE)
            if (key := (id(table), friend.id, target.id, facing)) not in self._known:
                self._known[key] = table, tee(_charged(table, friend, target, orders, turn))[0]
            for way in islice(copy(self._known[key][1]), _MOST_ENDS_TURNING if facings else None):
                self._pay(table, _PRICE_OF_A_MOVE)
                if way and charge.lifts.issubset(enemy.id for enemy in way.move.contacts):
                    yield way

    def _may_yet_work(self, table: Table, rest: _Plan) -> bool:
        """Say whether the runner could get through if the other charges went perfectly."""
        if not rest and not self._turning:
            return True
        runner, orders = self._runner, table.orders_of(self._runner)
        hoped = without_zones(table, {enemy for charge in rest for enemy in charge.lifts})
        body = body_of(hoped, runner)._replace(ignoring=frozenset(charge.friend for charge in rest))
        body = body.inscribed if self._turning and not orders.charge else body
        self._pay(table, _PRICE_OF_A_MOVE)
        return bool(route_to(body, self._goal, orders, cap=cap_of(runner, orders)))

    def _run(self, table: Table) -> list[Judgement] | None:
        runner, orders = self._runner, table.orders_of(self._runner)
        for turning in (False, True) if self._turning and not runner.base.round else (False,):
            self._pay(table, _PRICE_OF_TURNING if turning else _PRICE_OF_A_MOVE)
            body, cap = body_of(table, runner), cap_of(runner, orders)
            route = route_to(body, self._goal, orders, cap=cap, turning=turning, any_one=True)
            if route and (move := _if_legal(table, runner, route.path, orders)):
                return [move]
        return None

    def _pay(self, table: Table, searches: float) -> None:
        self._budget.spend(searches * (1 + len(table.pieces) / 100))


def _charged(
    table: Table, friend: Model, target: Model, orders: Orders, turn: tuple[Waypoint, ...]
) -> Iterator[_Charged | None]:
    turned = replace(friend, facing=turn[0].facing or 0.0) if turn else friend
    body = body_of(table.with_piece(turned) if turn else table, turned)
    for route in charge_routes(body, target, orders):
        move = _if_legal(table, friend, turn + route.path, orders)
        yield _Charged(move, move.table_after(orders_given=True)) if move else None


def _facings(friend: Model, target: Model) -> list[float]:
    """List the facings worth trying for a charge: square on to the target, or a corner first."""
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


def _if_legal(
    table: Table, mover: Model, path: Sequence[Waypoint], orders: Orders
) -> Judgement | None:
    move = judge_move(table, mover, path, orders)
    return move if move.legal and not move.free_shots else None
