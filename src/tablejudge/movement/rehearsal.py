"""Turn a plan into real moves, each judged as `move` judges it, with chargers left as obstacles."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tablejudge.geometry.shapes import Point, bearing
from tablejudge.movement.allowance import cap_of
from tablejudge.movement.budget import Budget
from tablejudge.movement.gaps import narrowest
from tablejudge.movement.judge import Judgement, judge_move
from tablejudge.movement.lifting import without_zones
from tablejudge.movement.outlook import Charge, charging_orders
from tablejudge.movement.path import Waypoint
from tablejudge.movement.phase import PlannedMove, after_move
from tablejudge.movement.plans import Plan
from tablejudge.movement.ways import charges_on, way_to
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Base, Model
from tablejudge.table.table import Table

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
            for path, move in islice(self._ways(table, charge), min(_MOST_ENDS, self._ends_left)):
                self._ends_left = max(0, self._ends_left - 1)
                after = after_move(table, move, orders_given=True)
                if self._may_yet_work(after, rest) and (moves := self.moves(after, rest)):
                    return [PlannedMove(charge.friend, path, move.orders.name), *moves]
        return None

    def _ways(self, table: Table, charge: Charge) -> Iterator[tuple[Path, Judgement]]:
        friend, target = table.model(charge.friend), table.model(charge.touches[0])
        orders = charging_orders(table, friend)
        assert orders is not None
        cap = cap_of(friend, orders)
        facings = _facings(friend, target) if self._turning else []
        for facing in [None, *facings]:
            turn = () if facing is None else (Waypoint(friend.at, facing),)
            turned = friend if facing is None else replace(friend, facing=facing)
            if turn and judge_move(table, friend, turn, orders).faults:
                continue
            self._pay(table, _PRICE_OF_A_CHARGE)
            ways = charges_on(table.with_piece(turned) if turn else table, turned, target, cap=cap)
            for way in islice(ways, _MOST_ENDS_TURNING if facings else None):
                self._pay(table, _PRICE_OF_A_MOVE)
                move = _if_legal(table, friend, turn + way.path, orders)
                if move and charge.lifts.issubset(enemy.id for enemy in move.contacts):
                    yield turn + way.path, move

    def _may_yet_work(self, table: Table, rest: Plan) -> bool:
        """Whether the runner could get through if the other charges went as well as they could."""
        if not rest and not self._turning:
            return True
        runner, orders = self._runner, table.orders_of(self._runner)
        hoped = without_zones(table, {enemy for charge in rest for enemy in charge.lifts})
        gone = frozenset(charge.friend for charge in rest)
        across = narrowest(runner)
        base = Base(across, across, round=True) if self._turning and not orders.charge else None
        self._pay(table, _PRICE_OF_A_MOVE)
        cap = cap_of(runner, orders)
        return bool(way_to(hoped, runner, self._goal, orders, cap=cap, ignoring=gone, base=base))

    def _run(self, table: Table) -> list[PlannedMove] | None:
        runner, orders = self._runner, table.orders_of(self._runner)
        for turning in (False, True) if self._turning and not runner.base.round else (False,):
            self._pay(table, _PRICE_OF_TURNING if turning else _PRICE_OF_A_MOVE)
            cap = cap_of(runner, orders)
            way = way_to(table, runner, self._goal, orders, cap=cap, turning=turning, any_one=True)
            if way and _if_legal(table, runner, way.path, orders):
                return [PlannedMove(runner.id, way.path)]
        return None

    def _pay(self, table: Table, searches: float) -> None:
        self._budget.spend(searches * (1 + (len(table.models) + len(table.terrain)) / 100))


def _facings(friend: Model, target: Model) -> list[float]:
    """Those worth turning to before a charge: square on to the target, or with a corner first."""
    base = friend.base
    if base.round:
        return []
    ahead, aside = bearing(friend.at, target.at), math.degrees(math.atan2(base.width, base.length))
    facings = (target.facing, target.facing + 90, target.facing + 45, ahead + aside, ahead)
    period = 90.0 if base.length == base.width else 180.0
    distinct = {round((facing - friend.facing) % period, 6) % period: facing for facing in facings}
    return [facing % 360.0 for turn, facing in distinct.items() if turn]


def _if_legal(table: Table, mover: Model, path: Path, orders: Orders) -> Judgement | None:
    move = judge_move(table, mover, path, orders)
    return move if move.legal and not move.free_shots else None
