"""Turn a plan into real moves, each judged as `move` judges it, with chargers left as obstacles."""

from collections.abc import Iterator
from itertools import islice

from tablejudge.geometry.shapes import Point
from tablejudge.movement.budget import Budget
from tablejudge.movement.gaps import narrowest
from tablejudge.movement.judge import Judgement, judge_move
from tablejudge.movement.lifting import without_zones
from tablejudge.movement.outlook import Charge, charging_orders, range_of
from tablejudge.movement.phase import PlannedMove, after_move
from tablejudge.movement.plans import Plan
from tablejudge.movement.ways import Way, charges_on, way_to
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Base, Model
from tablejudge.table.table import Table

#: The places tried for one charger to end at, and for all of one plan's chargers together.
_MOST_ENDS, _MOST_ENDS_IN_ALL = 16, 48
#: In searches for a path: the price of a real move, and how many times that if it may turn.
_PRICE_OF_A_MOVE, _PRICE_OF_TURNING = 3.0, 15.0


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
            for way, move in islice(self._ways(table, charge), min(_MOST_ENDS, self._ends_left)):
                self._ends_left = max(0, self._ends_left - 1)
                after = after_move(table, move, orders_given=True)
                if self._may_yet_work(after, rest) and (moves := self.moves(after, rest)):
                    return [PlannedMove(charge.friend, way.path, move.orders.name), *moves]
        return None

    def _ways(self, table: Table, charge: Charge) -> Iterator[tuple[Way, Judgement]]:
        friend, target = table.model(charge.friend), table.model(charge.touches[0])
        orders = charging_orders(table, friend)
        assert orders is not None
        self._pay(table, friend, self._turning)
        cap = range_of(friend, orders)
        for way in charges_on(table, friend, target, cap=cap, turning=self._turning):
            self._pay(table, friend, turning=False)
            move = _if_legal(table, friend, way, orders)
            if move and charge.lifts.issubset(enemy.id for enemy in move.contacts):
                yield way, move

    def _may_yet_work(self, table: Table, rest: Plan) -> bool:
        """Whether the runner could get through if the other charges went as well as they could."""
        if not rest and not self._turning:
            return True
        runner, orders = self._runner, table.orders_of(self._runner)
        hoped = without_zones(table, {enemy for charge in rest for enemy in charge.lifts})
        gone = frozenset(charge.friend for charge in rest)
        across = narrowest(runner)
        base = Base(across, across, round=True) if self._turning and not orders.charge else None
        self._pay(table, runner, turning=False)
        cap = range_of(runner, orders)
        return bool(way_to(hoped, runner, self._goal, orders, cap=cap, ignoring=gone, base=base))

    def _run(self, table: Table) -> list[PlannedMove] | None:
        runner, orders = self._runner, table.orders_of(self._runner)
        for turning in (False, True) if self._turning else (False,):
            self._pay(table, runner, turning)
            cap = range_of(runner, orders)
            way = way_to(table, runner, self._goal, orders, cap=cap, turning=turning)
            if way and _if_legal(table, runner, way, orders):
                return [PlannedMove(runner.id, way.path)]
        return None

    def _pay(self, table: Table, mover: Model, turning: bool) -> None:
        times = _PRICE_OF_TURNING if turning and not mover.base.round else 1.0
        self._budget.spend(
            _PRICE_OF_A_MOVE * times, min(len(table.models) + len(table.terrain), 120)
        )


def _if_legal(table: Table, mover: Model, way: Way, orders: Orders) -> Judgement | None:
    move = judge_move(table, mover, way.path, orders)
    return move if move.legal and not move.free_shots else None
