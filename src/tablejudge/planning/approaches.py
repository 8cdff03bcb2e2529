"""How near a mover gets to its goal: by the whole route, by part of a path, or by another move."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from tablejudge.budget import Budget
from tablejudge.geometry.core.convex import minkowski_sum, span_through, turns_to_meet
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.lines import line_through
from tablejudge.geometry.core.shapes import ORIGIN, Point, Shape, bounds_of, boxes_meet, disc
from tablejudge.geometry.core.tolerance import CURVE_ERROR, TOLERANCE
from tablejudge.geometry.paths.graph import Start, aim_at
from tablejudge.geometry.paths.nearest import LOOK_AHEAD, Nearest, nearest_on
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import Body, ConfigurationSpace, widening
from tablejudge.planning.endings import contacts_with, ending_at, no_stopping
from tablejudge.planning.routes import (
    Obstruction,
    before_charge,
    before_point,
    charge_route,
    could_touch_at,
    route_to,
)
from tablejudge.planning.slides import Route, Slide, bodies_charging, might_fall_short, route_along
from tablejudge.planning.turning import TURNING_BUDGET, after_turning, is_in_a_crowd
from tablejudge.rules.charges import FALLS_SHORT_BY, charge_of, spends_all
from tablejudge.rules.moves import Judgement, judge_move
from tablejudge.rules.orders import allowance_of, can_move, cap_of, is_within_allowance
from tablejudge.rules.paths import Impact, Impacts, Pose, Step, Waypoint, path_of
from tablejudge.rules.zones import enemies_touching, gives_free_shots, zones_binding

#: A point-sized model within so many millimetres of a point on an outline has got there.
_THERE = 0.001
#: A stop keeps so many millimetres back from a rim that it may not touch.
_SHY = 0.002


#: One search may judge so many steps. Finding where a step crosses one rim counts as several.
_MOST_STEPS_JUDGED, _STEPS_PER_RIM = 120_000, 40


#: A place has to be so many millimetres nearer to count as nearer.
_WORTH = CURVE_ERROR / 4


#: Charges cost far more to find than plain moves. So many enemies are tried, and ends on each.
_MOST_ENEMIES, _MOST_ENDS = 3, 3


#: A place is a step's number, and the millimetres along it or degrees into it.
_Place = tuple[int, float]


_NEVER: _Place = (2**62, 0.0)


@dataclass(frozen=True)
class RoutePlan:
    """The facts of a route to a point, or of a charge on an enemy. Each is found when read."""

    body: Body
    goal: Point | Model
    orders: Orders
    turning: bool
    #: If the mover cannot arrive in one move, it is to go as near as it can.
    nearest: bool

    @property
    def allowance(self) -> float | None:
        return allowance_of(self.body.mover, self.orders)

    @cached_property
    def can_move(self) -> bool:
        return can_move(self.body.table, self.body.mover)

    @cached_property
    def route(self) -> Route | None:
        return self._shortest(self.body, math.inf) if self.can_move else None

    @property
    def fits(self) -> bool:
        """Say whether there is a route whose polyline keeps to the allowance."""
        return self.route is not None and is_within_allowance(self.route.drawn, self.allowance)

    @cached_property
    def obstruction(self) -> Obstruction | None:
        if self.route or not self.can_move:
            return None
        if isinstance(self.goal, Model):
            return before_charge(self.body, self.goal, self.turning)
        return before_point(self.body, self.goal, self.orders.charge, self.turning)

    @cached_property
    def might_fall_short(self) -> bool:
        """Say whether a charge that wastes its move on a detour might end at the goal."""
        if isinstance(self.goal, Model) or not self.can_move:
            return False
        body = self.body.inscribed if self.turning else self.body
        return might_fall_short(body, self.goal, self.orders, self.route)

    @property
    def falls_back(self) -> bool:
        """Say whether the nearest move stands in for the route."""
        return self.nearest and self.can_move and not self.fits

    @cached_property
    def approach(self) -> "Approach | None":
        return _approach(self) if self.falls_back else None

    @property
    def way(self) -> Route | Judgement | None:
        """Give the way that the mover is to take."""
        if self.falls_back:
            return self.approach.move if self.approach else None
        return self.route

    @property
    def verdict(self) -> Literal["found", "too-far", "part-way", "no-route"]:
        if not (near := self.approach):
            return "no-route" if self.way is None else "found" if self.fits else "too-far"
        is_charge = isinstance(self.goal, Model)
        arrives = self.goal in near.move.contacts if is_charge else near.short_by <= _THERE
        return "found" if arrives else "part-way"

    @property
    def proven(self) -> bool:
        found = (self.route, self.obstruction, self.approach)
        return all(each.proven for each in found if each) and not self.might_fall_short

    def under_other_reading(self) -> Route | None:
        """Find a charge that only the literal reading of the rule stops, or makes too long."""
        body, goal = self.body, self.goal
        other = charge_of(body.table).other_reading() if self.orders.charge else None
        if other is None or self.fits or not self.can_move:
            return None
        if not isinstance(goal, Model) and not could_touch_at(body, goal):
            return None
        cap = cap_of(body.mover, self.orders) if self.route else math.inf
        if is_in_a_crowd(body):  # There, proving that no detour will do takes seconds.
            at = goal.at if isinstance(goal, Model) else goal
            cap = next(widening(math.dist(body.mover.at, at), cap))
        return self._shortest(body._replace(table=other), cap)

    def _shortest(self, body: Body, cap: float) -> Route | None:
        if isinstance(self.goal, Model):
            return charge_route(body, self.goal, self.orders, cap=cap, turning=self.turning)
        return route_to(body, self.goal, self.orders, cap=cap, turning=self.turning)


class Stop(NamedTuple):
    #: This is all of a move, some of it, or staying put. It is None if nothing is legal.
    move: Judgement | None
    #: It is False if the path is too long for every later place to have been judged.
    proven: bool = True


def stop_of(table: Table, move: Judgement) -> Stop:
    """Find the longest first part of a path that is a legal move.

    A short part may be illegal where a longer one is legal. But legality changes only where the
    base crosses one of a few rims, so those places are judged, from the last to the first.
    """
    if move.legal:
        return Stop(move)
    if not can_move(table, move.mover):
        return Stop(None)
    parts = _Prefixes(table, move)
    for place in parts.worth_judging():
        if (part := parts.judged(place)).legal:
            falls_short = part.target and not part.contacts
            return Stop(parts.while_heading_on(place, part) if falls_short else part, parts.proven)
    stays = judge_move(table, move.mover, (), move.orders)
    return Stop(stays if stays.legal else None, parts.proven)


class _Prefixes:
    """The first parts of one path."""

    def __init__(self, table: Table, move: Judgement) -> None:
        self._table, self._move, self._cap = table, move, cap_of(move.mover, move.orders)
        hits = (fault.after for fault in move.faults if fault.code in ("collision", "off-table"))
        furthest = min(self._cap, next(hits, math.inf)) + TOLERANCE
        self._steps = [step for step in move.steps if step.after <= furthest]
        self._met = met = Impacts(table, move.mover, self._steps)
        self._falls_short = charge_of(table).may_fall_short(move.orders)
        entries = [] if gives_free_shots(table) else [entry for _, entry in met.entries.values()]
        final = [met.off_table, *(impact for _, impact in met.collisions.values())]
        self._entry = self._first(entries)
        #: Nothing further on mends what goes wrong here.
        self._limit = self._first(final if move.orders.charge else [*final, *entries])
        if move.orders.charge and not self._falls_short:
            # A charge may not turn once it has entered a zone.
            turns = (n for n, step in enumerate(self._steps) if step.turn and n >= self._entry[0])
            self._limit = min(self._limit, max(self._entry, (next(turns, _NEVER[0]), 0.0)))
        self._budget, self.proven = Budget(_MOST_STEPS_JUDGED), True

    def worth_judging(self) -> Iterator[_Place]:
        """Yield the longest first. Once the budget is spent, each try goes back twice as far."""
        number, stride = min(len(self._steps) - 1, self._limit[0]), 1
        while number >= 0:
            for progress in sorted(set(self._changes_in(number)), reverse=True):
                place = number, progress
                if progress > TOLERANCE and (place <= self._entry or self._might_charge(place)):
                    yield place
                    if stride > 1:
                        break
            if self._budget.left < 0 and number > 0:
                stride, self.proven = max(2 * stride, number // 8), False
                number = min(number, self._entry[0] + stride)
            number -= stride

    def judged(self, place: _Place) -> Judgement:
        self._budget.count(place[0])
        step = self._steps[place[0]]._replace(end=self._pose(place))
        path = path_of([*self._steps[: place[0]], step])
        return judge_move(self._table, self._move.mover, path, self._move.orders)

    def while_heading_on(self, place: _Place, part: Judgement) -> Judgement:
        """Bisect for where a charge that falls short draws level with its target."""
        (number, low), high = place, self._furthest_in(place[0])
        while high - low > _SHY:
            middle = (low + high) / 2
            if (longer := self.judged((number, middle))).legal:
                low, part = middle, longer
            else:
                high = middle
        return part

    def _first(self, impacts: Sequence[Impact | None]) -> _Place:
        def place(impact: Impact) -> _Place:
            step = self._steps[impact.step]
            if step.turn:  # The impact of a turn is at the very limit of the tolerance.
                turned = abs(impact.pose.facing - step.start.facing % 360.0)
                return impact.step, turned - self._shy(step)
            return impact.step, impact.after - step.after

        return min(map(place, filter(None, impacts)), default=_NEVER)

    def _pose(self, place: _Place) -> Pose:
        step, progress = self._steps[place[0]], place[1]
        whole = progress >= (step.length or abs(step.turn))
        return step.end if whole else step.pose(math.copysign(progress, step.turn or 1.0))

    def _shy(self, step: Step) -> float:
        return min(math.degrees(_SHY / self._move.mover.base.swing), 0.01) if step.turn else _SHY

    def _might_charge(self, place: _Place) -> bool:
        step, mover = self._steps[place[0]], self._move.mover
        length = step.after + min(place[1], step.length)
        if self._falls_short and spends_all(length, self._move.allowance):
            return True
        return bool(enemies_touching(self._table, mover, mover.base.placed(*self._pose(place))))

    def _furthest_in(self, number: int) -> float:
        step = self._steps[number]
        furthest = abs(step.turn) or min(step.length, self._cap - step.after)
        return min(furthest, self._limit[1]) if number == self._limit[0] else furthest

    def _changes_in(self, number: int) -> Iterator[float]:
        """Yield the progress at each rim that a step crosses, and just before it."""
        step, furthest = self._steps[number], self._furthest_in(number)
        shy, base = self._shy(step), self._move.mover.base.placed(ORIGIN, step.start.facing)
        found = [furthest, furthest - shy]
        for shape, apart in self._rims_near(step):
            self._budget.count(_STEPS_PER_RIM)
            found += _crossings(base, step, shape, apart)
            found += (each - shy for each in _crossings(base, step, shape, apart + TOLERANCE))
        if self._falls_short and step.length:
            found.append(max(self._cap - FALLS_SHORT_BY - step.after, shy))
        return (progress for progress in found if progress <= furthest)

    def _rims_near(self, step: Step) -> Iterator[tuple[Shape, float]]:
        """Yield shapes, each with the signed distance at which it changes what an end means."""
        table, mover, gap = self._table, self._move.mover, self._table.options.contact_gap
        box = bounds_of([step.start.at, step.end.at], mover.base.swing + gap + 2 * TOLERANCE)
        for model in table.models_near(box):
            if model.side != mover.side:
                yield model.shape, gap
            elif (solid := self._met.solids.get(model.id)) and solid.passable:
                yield from ((part, -solid.depth) for part in solid.parts)
        yield from ((zone.shape, 0.0) for zone in zones_binding(table, mover, box))


def _crossings(base: Shape, step: Step, shape: Shape, apart: float) -> Sequence[float]:
    if step.turn:
        x, y = step.start.at
        return turns_to_meet(base, step.turn, shape.shifted(-x, -y), apart)
    leg = line_through(*step.start.at, *step.end.at)
    return span_through(leg, minkowski_sum(shape, base), apart) or ()


class Approach(NamedTuple):
    move: Judgement
    #: This runs from its centre to a point, or from its base to a target's.
    short_by: float
    #: It follows the shortest route or, if there is none, no place is nearer.
    proven: bool


def _approach(plan: RoutePlan) -> Approach | None:
    """Follow a route that is too long, or else go to the nearest place that is legal."""
    body, route, orders = plan.body, plan.route, plan.orders
    search = _NearestMove(body, plan.goal, orders)
    if route:
        search.offer(route.path, free_shots=True)
    if route and search.best:
        return Approach(search.best, search.short_by, route.proven)
    search.offer(())
    if search.cap > 0.0:
        search.slide(body, [Start(body.mover.at)])
        if plan.turning:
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


class _NearestMove:
    """The nearest of the moves that are offered, each taken as far as `move` allows it."""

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
        self,
        body: Body,
        starts: Sequence[Start],
        stages_to: Callable[[Slide], list[Slide | float]] | None = None,
    ) -> None:
        """Try the nearest place at one facing, outside every zone."""
        cap, aim, mover = self.cap, self._aim(body), body.mover
        if min(distance(disc(at), aim) + cost for at, cost in starts) - cap >= self._to_beat:
            return
        cspace = body.cspace(cap + LOOK_AHEAD)
        nearest = _nearest_in(cspace, starts, aim, self._orders)
        for run in nearest.runs(self._to_beat):
            last = Slide(cspace, nearest.paths, run)
            stages = stages_to(last) if stages_to else [last]
            self.offer(route_along(mover, stages, max(cap, run.length)).path)
            if distance(disc(run.points[-1]), aim) >= self._to_beat:
                break

    def turn(self) -> None:
        """Try other facings, until the circle inside the base could do no better."""
        body, mover = self._body, self._body.mover
        cspace, goal = body.inscribed.cspace(self.cap + LOOK_AHEAD), self._aim(body.circumscribed)
        core = _nearest_in(cspace, [Start(mover.at)], self._aim(body.inscribed), self._orders)
        ends = (distance(disc(run.points[-1]), goal) for run in core.runs())
        least = next(ends, 0.0)
        if least >= self._to_beat:
            return
        guide = [pose.at for pose in self.best.poses] if self.best else []
        for facing in after_turning(body, self.cap, TURNING_BUDGET / 4, guide):
            self.slide(*facing)
            if least >= self._to_beat:
                break
        self.proven = least >= self._to_beat

    def charge(self) -> None:
        """Try some of the places in zones, which only a charge gets to."""
        body, orders, aim = self._body, self._orders, self._aim(self._body)
        table, mover, *_ = body
        if falls_short := charge_of(table).may_fall_short(orders):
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
        zones = zones_binding(table, mover) if falls_short else []
        opened = [minkowski_sum(zone.shape, body.footprint) for zone in zones]
        if self._enemies_nearer() or any(map(self._could_gain, opened)):
            self.proven = False

    def _enemies_nearer(self) -> list[Model]:
        """List, nearest first, the enemies against which the mover might end nearer than so far."""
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
        """Give the places of the centre at which the mover has arrived."""
        goal = self._goal
        return minkowski_sum(goal.shape, body.footprint) if isinstance(goal, Model) else disc(goal)
