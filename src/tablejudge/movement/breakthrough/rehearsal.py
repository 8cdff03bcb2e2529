"""Turn a plan into real moves, each judged as `move` judges it, with chargers left as obstacles."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tablejudge.geometry.core.shapes import Point, bearing
from tablejudge.movement.breakthrough.plans import Plan
from tablejudge.movement.breakthrough.relaxation import Charge
from tablejudge.movement.judging.judge import Judgement, judge_move
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.judging.phase import PlannedMove, after_move
from tablejudge.movement.routing.cspace import body_of
from tablejudge.movement.routing.routes import charge_routes, route_to
from tablejudge.movement.routing.turning_places import corner_first
from tablejudge.movement.rules.charges import orders_if_free_to_charge
from tablejudge.movement.rules.orders import cap_of
from tablejudge.movement.rules.zones import without_zones
from tablejudge.rulings.budget import Budget
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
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
            for path, move in islice(self._routes(table, charge), min(_MOST_ENDS, self._ends_left)):
                self._ends_left = max(0, self._ends_left - 1)
                after = after_move(table, move, orders_given=True)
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
