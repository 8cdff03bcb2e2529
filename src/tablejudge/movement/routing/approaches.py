"""The legal move that gets nearest to a goal which the mover cannot get to."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.shapes import Point, Shape, bounds_of, boxes_meet, disc
from tablejudge.geometry.core.tolerance import CURVE_ERROR, TOLERANCE
from tablejudge.geometry.paths.graph import Start, aim_at
from tablejudge.geometry.paths.nearest import LOOK_AHEAD, Nearest, nearest_on
from tablejudge.movement.judging.judge import Judgement, judge_move
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.judging.stop import stop_of
from tablejudge.movement.routing.cspace import Body, ConfigurationSpace
from tablejudge.movement.routing.endings import contacts_with, ending_at, no_stopping
from tablejudge.movement.routing.openings import bodies_charging
from tablejudge.movement.routing.routes import charge_route, route_to
from tablejudge.movement.routing.slides import Route, Slide, route_along
from tablejudge.movement.routing.turning import TURNING_BUDGET, Turns
from tablejudge.movement.routing.turning_places import choices_for
from tablejudge.movement.rules.charges import goes_for_nearest
from tablejudge.movement.rules.orders import cap_of
from tablejudge.movement.rules.zones import zones_binding
from tablejudge.rulings.budget import Budget, OutOfBudget
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model

#: Millimetres. A place has to be this much nearer to count as nearer.
_WORTH = CURVE_ERROR / 4
#: Charges cost far more to find than plain moves. So many enemies are tried, and ends on each.
_MOST_ENEMIES, _MOST_ENDS = 3, 3


class Approach(NamedTuple):
    move: Judgement
    #: From its centre to a point, or from its base to a target's.
    short_by: float
    #: Whether it follows the shortest route or, if there is none, no place is nearer.
    proven: bool


def approach(
    body: Body, goal: Point | Model, orders: Orders, route: Route | None, turning: bool
) -> Approach | None:
    """Along a `route` that is too long, or else to the nearest place. None if no move is legal."""
    search = _Search(body, goal, orders)
    if route:
        search.offer(route.path, free_shots=True)
    if route and search.best:
        return Approach(search.best, search.short_by, route.proven)
    search.offer(())
    if search.cap > 0.0:
        search.slide(body, [Start(body.mover.at)])
        if turning:
            search.turn()
        if orders.charge:
            search.charge()
    return Approach(search.best, search.short_by, search.proven) if search.best else None


def _nearest_in(
    cspace: ConfigurationSpace, starts: Sequence[Start], aim: Shape, orders: Orders
) -> Nearest:
    mover, graph = cspace.body.mover, cspace.graph
    cap = cap_of(mover, orders)
    paths = graph.search(starts, aim_at(mover.at, cap + LOOK_AHEAD, cap + LOOK_AHEAD))
    in_range = bounds_of([mover.at], cap + TOLERANCE)
    shapes = [shape for shape in graph.shapes if boxes_meet(shape.bounds, in_range)]
    # The very rim of contact is contact too.
    shapes += [shape.grown(10 * TOLERANCE) for shape in no_stopping(cspace, orders, cap)]

    def allowed(at: Point) -> bool:
        return graph.is_free(at) and ending_at(cspace, at, orders.charge).legal

    return Nearest(paths, mover.at, cap, aim, shapes, allowed)


class _Search:
    """Keeps the nearest of the moves that it is offered, each as far as `move` allows it."""

    def __init__(self, body: Body, goal: Point | Model, orders: Orders) -> None:
        self._body, self._goal, self._orders = body, goal, orders
        self.cap = cap_of(body.mover, orders)
        self.best: Judgement | None = None
        self.short_by, self.proven = math.inf, True

    def offer(self, path: Sequence[Waypoint], *, free_shots: bool = False) -> None:
        table, mover, *_ = self._body
        move = stop_of(table, judge_move(table, mover, path, self._orders)).move
        if move is None or (move.free_shots and not free_shots):
            return
        end = self._body.turned_to(move.arrived.facing)
        if (apart := distance(disc(move.arrived.at), self._aim(end))) < self.short_by:
            self.best, self.short_by = move, apart

    def slide(
        self, body: Body, starts: Sequence[Start], turns: tuple[Turns, int] | None = None
    ) -> None:
        """The nearest place at one facing, outside every zone."""
        cap, aim, mover = self.cap, self._aim(body), body.mover
        if min(distance(disc(at), aim) + cost for at, cost in starts) - cap >= self._to_beat:
            return
        cspace = body.cspace(cap + LOOK_AHEAD)
        nearest = _nearest_in(cspace, starts, aim, self._orders)
        for run in nearest.runs(self._to_beat):
            last = Slide(cspace, nearest.paths, run)
            stages = turns[0].stages(turns[1], last) if turns else [last]
            self.offer(route_along(mover, stages, max(cap, run.length)).path)
            if distance(disc(run.points[-1]), aim) >= self._to_beat:
                break

    def turn(self) -> None:
        """The same at other facings, until the circle inside the base could do no better."""
        body, mover = self._body, self._body.mover
        cspace, goal = body.inscribed.cspace(self.cap + LOOK_AHEAD), self._aim(body.circumscribed)
        core = _nearest_in(cspace, [Start(mover.at)], self._aim(body.inscribed), self._orders)
        ends = (distance(disc(run.points[-1]), goal) for run in core.runs())
        least = next(ends, 0.0)
        if least >= self._to_beat:
            return
        aim = aim_at(mover.at, self.cap, math.hypot(*body.table.size) + math.hypot(*mover.at))
        guide = [pose.at for pose in self.best.poses] if self.best else []
        turns = Turns(body, choices_for(body, aim, guide), Budget(TURNING_BUDGET / 4))
        with suppress(OutOfBudget):
            turns.spread(aim)
        budget = Budget(TURNING_BUDGET / 4)
        with suppress(OutOfBudget):
            for facing, turned in turns.by_least_turn():
                if least < self._to_beat and (starts := turns.starts(facing)):
                    self.slide(turned, starts, (turns, facing))
                    budget.spend(len(turned.cspace(self.cap).obstacles))
        self.proven = least >= self._to_beat

    def charge(self) -> None:
        """Places in zones, which only a charge gets to. Not all of them are tried."""
        body, orders, aim = self._body, self._orders, self._aim(self._body)
        table, mover, *_ = body
        if goes_for_nearest(table):
            self.offer([Waypoint(self._goal.at if isinstance(self._goal, Model) else self._goal)])
        for enemy in self._enemies_nearer()[:_MOST_ENEMIES]:
            if distance(body.contact_with(enemy), aim) >= self._to_beat:
                break
            if not (first := charge_route(body, enemy, orders, cap=self.cap, any_one=True)):
                continue
            self.offer(first.path)
            cspace = bodies_charging(body, enemy)[0].cspace_round(enemy)
            ends = {nearest_on(end.curve, aim) for end in contacts_with(cspace, enemy).ends}
            for apart, end in sorted((distance(disc(end), aim), end) for end in ends)[:_MOST_ENDS]:
                if apart < self._to_beat and (way := route_to(body, end, orders, cap=self.cap)):
                    self.offer(way.path)
        zones = zones_binding(table, mover) if goes_for_nearest(table) else []
        opened = [minkowski_sum(zone.shape, body.footprint) for zone in zones]
        if self._enemies_nearer() or any(map(self._could_gain, opened)):
            self.proven = False

    def _enemies_nearer(self) -> list[Model]:
        """Those in contact with which the mover might be nearer than it has got, nearest first."""
        body, aim = self._body, self._aim(self._body)
        enemies = (model for model in body.table.models if model.side != body.mover.side)
        nearer = (enemy for enemy in enemies if self._could_gain(body.contact_with(enemy)))
        return sorted(nearer, key=lambda each: (distance(body.contact_with(each), aim), each.id))

    def _could_gain(self, place: Shape) -> bool:
        in_range = distance(disc(self._body.mover.at), place) <= self.cap
        return in_range and distance(place, self._aim(self._body)) < self._to_beat

    @property
    def _to_beat(self) -> float:
        return self.short_by - _WORTH

    def _aim(self, body: Body) -> Shape:
        """Where the centre is when it has arrived."""
        goal = self._goal
        return minkowski_sum(goal.shape, body.footprint) if isinstance(goal, Model) else disc(goal)
