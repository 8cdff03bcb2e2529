"""Moves for a whole unit, planned one model at a time (prioritised planning).

To go to a place, each model follows the path that it would take alone, as far as it can. To charge,
the models take contact positions along the enemy's front, and the rest follow. If the unit ends out
of coherency, a more cautious plan is tried. Each move is judged as `move` judges it.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from heapq import heappop, heappush
from itertools import chain, islice, pairwise
from typing import Literal, NamedTuple

from tablejudge.budget import Budget
from tablejudge.geometry.core.convex import impact_on_leg, minkowski_sum
from tablejudge.geometry.core.distance import distance, signed_distance
from tablejudge.geometry.core.rims import Rims, Segment, rim_of
from tablejudge.geometry.core.shapes import (
    Bounds,
    Point,
    Shape,
    along,
    between,
    boxes_meet,
    disc,
    heading,
    joined,
    mean_of,
    split_at,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.geometry.paths.graph import Paths, Start, aim_at
from tablejudge.geometry.paths.runs import Run, RunEnd
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.cspace import Body, ConfigurationSpace, body_of
from tablejudge.planning.endings import ending_at
from tablejudge.planning.routes import charge_route
from tablejudge.planning.slides import (
    Bends,
    Slide,
    bodies_charging,
    route_along,
    shortest_run,
    slide_to,
)
from tablejudge.rules.charges import charge_of, charge_orders
from tablejudge.rules.moves import Judgement, judge_move
from tablejudge.rules.orders import can_move, cap_of, is_within_allowance
from tablejudge.rules.paths import Waypoint
from tablejudge.rules.solids import room_for_centre, solids_for
from tablejudge.rules.units import coherency_of, groups_of, has_coherency, is_coherent, link_length
from tablejudge.rules.zones import enemies_touching, is_full, room_beside

#: A plan may make so many searches for a path for each of the unit's models, and for one more.
_SEARCHES_EACH = 8
#: So many pieces double the price of a search. The far ones of a larger table cost little more.
_PIECES_THAT_DOUBLE, _DEAREST = 100, 3.0


@dataclass(frozen=True)
class UnitMove:
    """The facts of a unit's move. Make one with `plan_unit_move`."""

    start: "UnitPlan"
    #: The unit makes for a `goal`, or else charges the `targets`.
    goal: Point | None
    targets: list[Model]
    #: It is None if no coherent plan was found.
    plan: "UnitPlan | None"
    #: No plan ends nearer or with more in contact; or, without a plan, there is none.
    proven: bool

    @property
    def end(self) -> "UnitPlan":
        return self.plan or self.start

    @property
    def miss(self) -> float:
        """Measure from the unit's middle to its goal, if it has one."""
        return math.dist(self.end.middle, self.goal) if self.goal else 0.0

    @cached_property
    def contacts(self) -> list[Model]:
        return self.end.in_contact(self.targets)

    @property
    def verdict(self) -> Literal["all-the-way", "part-way", "contact", "no-contact", "no-plan"]:
        if self.plan is None:
            return "no-plan"
        if self.goal is None:
            return "contact" if self.contacts else "no-contact"
        return "part-way" if self.miss > TOLERANCE else "all-the-way"

    @cached_property
    def is_stopped_by_reading(self) -> bool:
        """Say whether no model makes contact, though one would by a more lenient reading."""
        table = self.start.table
        lenient = charge_of(table).other_reading()
        if not (lenient and self.targets) or self.proven or self.contacts:
            return False
        there = replace(self.start, table=lenient, budget=Budget(_SEARCHES_EACH))
        move = next(_next_charges(there, self.targets, []), None)
        return move is not None and not judge_move(table, move.mover, move.path, move.orders).legal


def plan_unit_move(
    table: Table,
    members: Sequence[Model],
    orders: str | None,
    goal: Point | None,
    targets: list[Model],
    named: Model | None,
) -> UnitMove:
    """Plan a move to a `goal`, or a charge on some `targets` that begins at any that is `named`."""
    given = {model.id: table.orders_of(model, orders) for model in members}
    if targets and orders is None:
        given = {id: charge_orders(table, own) or own for id, own in given.items()}
    able = tuple(m for m in members if can_move(table, m) and cap_of(m, given[m.id]) > 0.0)
    orders_given = bool(table.pack.orders) and (orders is not None or bool(targets))
    start = UnitPlan(
        table, given, orders_given, able, Budget(_SEARCHES_EACH * (len(able) + 1)), named
    )
    if goal is None:
        ready = _ready_to_charge(start, targets)
        plan = _charge(ready, targets)
        if plan and ready.yet_to_meet and not plan.yet_to_meet and targets[1:]:
            plan = _with_best_opening(ready, targets, plan)
        if plan is None and ready.in_contact(targets) and ready.is_coherent:
            plan = ready
        is_best = plan and len(plan.in_contact(targets)) >= _most_in_contact(ready, targets)
    else:
        plan = _move_to(start, goal)
        is_best = plan and math.dist(plan.middle, goal) <= _least_miss(start, goal) + TOLERANCE
    return UnitMove(start, goal, targets, plan, proven=bool(is_best) if plan else not able)


@dataclass(frozen=True)
class UnitPlan:
    """A unit's moves so far, and the table that they leave."""

    table: Table
    #: Each of the unit's ids leads to the orders that it moves on.
    orders: Mapping[str, Orders]
    #: If true, the moves name their orders.
    orders_given: bool
    #: These models have yet to be given a place.
    waiting: tuple[Model, ...]
    #: All plans share it. Once it is spent, models move only in straight lines.
    budget: Budget
    #: A charge begins at this enemy, if one was named.
    named: Model | None = None
    moves: tuple[Judgement, ...] = ()

    @property
    def members(self) -> list[Model]:
        return [self.table.model(name) for name in self.orders]

    @property
    def placed(self) -> list[Model]:
        waiting = {model.id for model in self.waiting}
        return [model for model in self.members if model.id not in waiting]

    @property
    def middle(self) -> Point:
        return mean_of([model.at for model in self.members])

    @property
    def is_coherent(self) -> bool:
        return is_coherent(self.table, self.members)

    def in_contact(self, targets: list[Model]) -> list[Model]:
        return [
            m for m in self.members if any(e in targets for e in enemies_touching(self.table, m))
        ]

    @property
    def yet_to_meet(self) -> list[Model]:
        """Give the named enemy, until one of the unit is in contact with it."""
        return [self.named] if self.named and not self.in_contact([self.named]) else []

    def cap(self, model: Model) -> float:
        return cap_of(model, self.orders[model.id])

    def pays(self, searches: float) -> bool:
        """Pay for some work, unless the budget is spent. A crowded table makes it dearer."""
        if self.budget.is_spent:
            return False
        price = min(1 + len(self.table.pieces) / _PIECES_THAT_DOUBLE, _DEAREST)
        self.budget.count(searches * price)
        return True

    def after(self, move: Judgement) -> "UnitPlan":
        table = move.table_after(orders_given=self.orders_given)
        return replace(self.leaving(move.mover), table=table, moves=(*self.moves, move))

    def leaving(self, model: Model) -> "UnitPlan":
        """Let `model` stay where it is."""
        return replace(self, waiting=tuple(m for m in self.waiting if m.id != model.id))


def _links_to(table: Table, model: Model, at: Point, others: list[Model]) -> bool:
    """Say whether `model` would link to one of `others` from `at`, or has no need to."""
    if not others or not has_coherency(table, [model, *others]):
        return True
    there, own = replace(model, at=at), coherency_of(table, model)
    # A model with no neighbour within its own length links to none.
    limit = own if len(others) > 1 else min(own, coherency_of(table, others[0]))
    near = widened(there.bounds, limit)
    return any(
        boxes_meet(near, other.bounds) and link_length(table, there, other) <= limit
        for other in others
    )


#: Prices are in searches for a path: of the obstacles, of one point, and of a `bent` charge.
_PRICE_OF_OBSTACLES, _PRICE_OF_A_POINT, _PRICE_OF_A_BEND = 0.5, 0.02, 2.0


def _if_legal(plan: UnitPlan, body: Body, path: Iterable[Waypoint]) -> Judgement | None:
    """Judge a move, and refuse one that gives a free shot, though the rules may allow it."""
    move = judge_move(plan.table, body.mover, tuple(path), plan.orders[body.mover.id])
    return move if move.legal and move.steps and not move.free_shots else None


class _Ways:
    """One body's legal moves, no longer than `furthest`. With `targets`, they are charges."""

    def __init__(
        self, plan: UnitPlan, body: Body, furthest: float, targets: Sequence[Model] = ()
    ) -> None:
        self._plan, self.body, self._targets, self._charging = plan, body, targets, bool(targets)
        self.cap = min(plan.cap(body.mover), furthest)

    @cached_property
    def _cspace(self) -> ConfigurationSpace:
        self._plan.pays(_PRICE_OF_OBSTACLES)
        return self.body.cspace(self.cap)

    @cached_property
    def _paths(self) -> Paths | None:
        if not self._plan.pays(1.0):
            return None
        body, cap = self.body, self.cap + TOLERANCE
        if not self._targets:
            return self._cspace.paths_from([Start(body.mover.at)], cap)
        middle = mean_of([target.at for target in self._targets])
        within = max(math.dist(middle, t.at) + body.furthest_contact(t) for t in self._targets)
        return self._cspace.graph.search([Start(body.mover.at)], aim_at(middle, cap, within))

    def straight_to(self, end: Point) -> Judgement | None:
        move = _if_legal(self._plan, self.body, [Waypoint(end)])
        return move if move and bool(move.contacts) == self._charging else None

    def to(self, end: Point, *, bent: bool = False) -> Judgement | None:
        """If `bent`, a charge may bend just as its run begins, which takes longer to find."""
        mover, cap = self.body.mover, self.cap + TOLERANCE
        if math.dist(mover.at, end) > cap:
            return None
        cspace = self._cspace
        ending = ending_at(cspace, end, self._charging)
        if not ending.legal:
            return None
        if cspace.graph.obstacle_on(mover.at, end, ending.excused) is None:
            return self.straight_to(end)
        if not self._plan.pays(_PRICE_OF_A_POINT) or (paths := self._paths) is None:
            return None
        if ending.excused:
            bends: Bends = "if-needed" if bent and self._plan.pays(_PRICE_OF_A_BEND) else "never"
            run = shortest_run(paths, [RunEnd(Segment(end, end), ending.excused)], cap, bends)
        else:
            found = paths.to(end, cap)
            run = Run(found[1], found[0], (end,)) if found else None
        if run is None:
            return None
        route = route_along(mover, [Slide(cspace, paths, run)], self.cap)
        return _if_legal(self._plan, self.body, route.path)


#: A model leaves so many millimetres between itself and a friend that it closes up to.
_ELBOW_ROOM = 1.0
#: Places are tried on so many rings round an aim, and so many on each ring.
_RINGS, _SPOKES = 6, 12
#: The gap between a place that works and its aim is halved so often.
_HALVINGS = 7
#: A way round is looked for if it is no more than so many times the straight line, or the move.
_LONGEST_DETOUR = 3.0

#: Each id leads to the path that its model would take if it were alone.
_SoloPaths = Mapping[str, list[Point]]


def _solo_path(
    plan: UnitPlan, model: Model, goals: list[Point], ignoring: frozenset[str]
) -> list[Point]:
    """Find a path to the first of `goals`: by way of any of them, or failing that straight."""
    body = body_of(plan.table, model)._replace(ignoring=ignoring.union(plan.orders))
    move = min(plan.cap(model), max(plan.table.size))
    for goal in goals:
        cap = _LONGEST_DETOUR * max(math.dist(model.at, goal), move)
        if plan.pays(1.0) and (slide := slide_to(body, [Start(model.at)], goal, False, cap)):
            return [model.at, *slide.points()[1:-1], goals[0]]
    return [model.at, goals[0]]


def _follow(plan: UnitPlan, paths: _SoloPaths, furthest: float, *, linking: bool) -> UnitPlan:
    """Send each model `furthest` along its path. If `linking`, it must link to those before it."""
    aims = {m.id: split_at(paths[m.id], min(furthest, plan.cap(m)))[0][-1] for m in plan.waiting}
    while plan.waiting:
        anchors = _rearguard(plan, mean_of(list(aims.values()))) if linking else []
        model = _next_to_go(plan, aims, anchors)
        move = _towards(plan, model, aims[model.id], anchors)
        plan = plan.after(move) if move else plan.leaving(model)
    return plan


def _rearguard(plan: UnitPlan, ahead: Point) -> list[Model]:
    """List the placed models that hold on to the hindmost, from which a chain can grow forwards."""
    if not (placed := plan.placed):
        return []
    last = max(placed, key=lambda model: snapped(math.dist(model.at, ahead)))
    group = next(group for group in groups_of(plan.table, placed) if last.id in group)
    return [model for model in placed if model.id in group]


def _next_to_go(plan: UnitPlan, aims: Mapping[str, Point], anchors: list[Model]) -> Model:
    """Pick a model with no waiting friend in its way, and with its aim nearest the `anchors`."""

    def is_blocked(model: Model) -> bool:
        aim, base = aims[model.id], body_of(plan.table, model).footprint
        others = (other for other in plan.waiting if other is not model)
        return aim != model.at and any(
            impact_on_leg(base, model.at, aim, other.shape) is not None for other in others
        )

    def apart(model: Model) -> float:
        return snapped(min((math.dist(aims[model.id], a.at) for a in anchors), default=0.0))

    in_order = sorted(plan.waiting, key=apart)
    return next((model for model in in_order if not is_blocked(model)), in_order[0])


def _towards(plan: UnitPlan, model: Model, aim: Point, anchors: list[Model]) -> Judgement | None:
    """Find the move that ends nearest to `aim`, of those tried, unless the model had best stay."""
    span = math.dist(model.at, aim) + 4 * model.base.swing
    span += min((math.dist(model.at, anchor.at) for anchor in anchors), default=0.0)
    ways = _Ways(plan, body_of(plan.table, model), 2 * span)

    def links(at: Point) -> bool:
        return _links_to(plan.table, model, at, anchors)

    if links(aim) and (move := ways.straight_to(aim)):
        return move
    for place in sorted(_places(plan, ways, aim), key=lambda at: snapped(math.dist(at, aim))):
        if math.dist(place, model.at) <= TOLERANCE and links(model.at):
            move = None
        elif not links(place) or (move := ways.to(place)) is None:
            continue
        beyond = aim
        for _ in range(_HALVINGS if place != aim else 0):
            halfway = between(place, beyond)
            if links(halfway) and (nearer := ways.to(halfway)):
                place, move = halfway, nearer
            else:
                beyond = halfway
        return move
    return None


def _places(plan: UnitPlan, ways: _Ways, aim: Point) -> Iterator[Point]:
    """Give the aim and the start, rings round the aim, and places beside friends that have gone."""
    model = ways.body.mover
    yield from (aim, model.at)
    widest = max(math.dist(model.at, aim), 2 * model.base.swing)
    for ring in range(1, _RINGS + 1):
        radius = widest * (ring / _RINGS) ** 1.5
        yield between(aim, model.at, (ring / _RINGS) ** 1.5)
        for spoke in range(_SPOKES):
            x, y = heading(360.0 * (spoke + ring / 2) / _SPOKES)
            yield aim[0] + radius * x, aim[1] + radius * y
    for friend in plan.placed:
        beside = minkowski_sum(friend.shape, ways.body.footprint).grown(_ELBOW_ROOM)
        for curve in rim_of(beside):
            steps = math.ceil(curve.length / model.base.swing)
            yield from (curve.at((step + 0.5) / steps) for step in range(steps))
        if (far := math.dist(model.at, friend.at)) > ways.cap:
            yield along(model.at, friend.at, min(far, ways.cap))


#: These shares of the slowest model's move are tried, until the unit ends coherent.
_SHARES = (1.0, 0.7, 0.4, 0.15)
#: A middle that misses by fewer millimetres is not worth a second try.
_NEAR_ENOUGH = 0.5


def _least_miss(plan: UnitPlan, goal: Point) -> float:
    """Bound the middle's miss, since each model shifts it by a share of its own move."""
    shift = sum(map(plan.cap, plan.waiting)) / len(plan.orders)
    return max(0.0, math.dist(plan.middle, goal) - shift)


def _move_to(start: UnitPlan, goal: Point) -> UnitPlan | None:
    """Find a coherent plan. It has no moves only if the unit is there already."""

    def miss(plan: UnitPlan) -> float:
        return math.dist(plan.middle, goal)

    if miss(start) <= TOLERANCE and start.is_coherent:
        return start
    half = start.budget.left / 2
    best = _aimed_at(start, goal, goal)
    affordable = start.budget.left > half
    if best and miss(best) > _NEAR_ENOUGH and not _least_miss(start, goal) and affordable:
        # Some were held up, so the others make up for it.
        x, y = best.middle
        again = _aimed_at(start, (2 * goal[0] - x, 2 * goal[1] - y), goal)
        best = again if again and miss(again) < miss(best) - _NEAR_ENOUGH else best
    return best


def _aimed_at(start: UnitPlan, aim: Point, goal: Point) -> UnitPlan | None:
    if not start.waiting:
        return None
    (x, y), share = start.middle, len(start.orders) / len(start.waiting)
    dx, dy = (aim[0] - x) * share, (aim[1] - y) * share
    front_first = sorted(start.waiting, key=lambda m: snapped(-m.at[0] * dx - m.at[1] * dy))
    start = replace(start, waiting=tuple(front_first))
    paths = {
        m.id: _solo_path(start, m, [(m.at[0] + dx, m.at[1] + dy), goal], frozenset())
        for m in start.waiting
    }
    return next((plan for plan in _coherent_plans(start, paths) if plan.moves), None)


def _coherent_plans(
    start: UnitPlan, paths: _SoloPaths, *, holding_back: bool = True
) -> Iterator[UnitPlan]:
    """Try ever more cautious plans: each for itself, then keeping together, then going less far."""
    longest = max((sum(math.dist(*leg) for leg in pairwise(g)) for g in paths.values()), default=0)
    slowest = min([longest, *map(start.cap, start.waiting)])
    lengths = [slowest * share for share in _SHARES] if holding_back else [math.inf]
    tries = [(math.inf, False), *((length, True) for length in lengths)]
    for furthest, linking in tries:
        if (plan := _follow(start, paths, furthest, linking=linking)).is_coherent:
            yield plan


class _ContactPosition(NamedTuple):
    at: Point
    touches: list[Model]


def _contact_positions(
    plan: UnitPlan, body: Body, models: list[Model], targets: list[Model]
) -> Iterator[_ContactPosition]:
    """Offer places in contact for `models` with the footprint of `body`: best first, and apart.

    The enemy's front comes first, and there the enemies with the fewest attackers, outwards from
    any that was named. Each place is hard against one before it if it can be, and else square to
    a target's side or corner.
    """
    table, footprint = plan.table, body.footprint
    contacts = [minkowski_sum(target.shape, footprint) for target in targets]
    rims, room = Rims(contacts), room_for_centre(table, body.mover, footprint)
    box = widened(joined(shape.bounds for shape in contacts), body.mover.base.swing)
    waiting = {model.id for model in plan.waiting}
    solids = [s for s in solids_for(table, body.mover, box) if s.piece.id not in waiting]
    taken: list[tuple[Bounds, Shape]] = []
    queue: list[tuple[tuple[float, ...], Point, bool]] = []
    most, middle = table.options.attackers, mean_of([model.at for model in models])
    attackers = Counter[str]()
    offered: set[Point] = set()

    @cache
    def touched(at: Point) -> list[Model]:
        return enemies_touching(table, body.mover, footprint.shifted(*at))

    @cache
    def engaging(enemy: Model) -> list[Model]:
        return enemies_touching(table, enemy)

    def rank(at: Point, loose: bool, enemy: Model) -> tuple[float, ...]:
        behind = snapped(math.dist(middle, at) - math.dist(middle, enemy.at)) > 0.0
        # Where attackers are limited, touching two enemies takes a place from each.
        uses = len(touched(at)) if most else 0
        aside = snapped(math.dist(enemy.at, plan.named.at)) if plan.named else 0.0
        # Models that are square to their enemies keep the enemy's spacing, and so their coherency.
        askew = snapped(math.dist(at, enemy.at)) if loose and len(targets) > 1 else 0.0
        return uses, behind, len(engaging(enemy)) + attackers[enemy.id], aside, loose, askew

    def priority(at: Point, loose: bool) -> tuple[float, ...] | None:
        ways = ((math.dist(model.at, at), plan.cap(model)) for model in models)
        near = [far for far, cap in ways if is_within_allowance(far, cap)]
        ranks = [rank(at, loose, e) for e in touched(at) if e in targets] if near else []
        return (*min(ranks), snapped(sum(near) / len(near))) if ranks else None

    def offer(at: Point, *, loose: bool) -> None:
        if at not in offered and boxes_meet(room, widened((*at, *at), TOLERANCE)):
            offered.add(at)
            if key := priority(at, loose):
                heappush(queue, (key, at, loose))

    def take(shape: Shape, *, pack: bool) -> None:
        taken.append((widened(shape.bounds, -TOLERANCE), shape))
        for curve in rim_of(shape) if pack else ():
            for at in rims.crossings(curve):
                offer(at, loose=False)

    for solid in solids:
        for shape in solid.obstacles(footprint):
            take(shape, pack=solid.piece.id in plan.orders)
    for contact in contacts:
        for at in _square_to(contact, models):
            offer(at, loose=True)
    while queue:
        key, at, loose = heappop(queue)
        near = (shape for bounds, shape in taken if boxes_meet(bounds, (*at, *at)))
        if any(signed_distance(disc(at), shape) < -TOLERANCE / 2 for shape in near):
            continue
        if (now := priority(at, loose)) and now > key:  # Its enemy has gained an attacker since.
            heappush(queue, (now, at, loose))
            continue
        touches = touched(at)
        if most and any(attackers[e.id] >= room_beside(table, engaging(e)) for e in touches):
            continue
        attackers.update(enemy.id for enemy in touches)
        yield _ContactPosition(at, [enemy for enemy in touches if enemy in targets])
        take(minkowski_sum(footprint.shifted(*at), footprint), pack=True)


def _square_to(contact: Shape, models: Sequence[Model]) -> Iterator[Point]:
    """Give the middles of its sides and corners, or a circle's nearest point to each model."""
    rim = rim_of(contact)
    if len(contact.corners) == 1:
        yield from (rim[0].nearest(model.at) for model in models)
    elif contact.radius:
        yield from (curve.at(0.5) for curve in rim)
    else:
        yield from (at for edge in contact.edges for at in (edge[0], between(*edge)))


#: So many models are tried for one contact position.
_MOST_CHARGERS = 2
#: The charge at a named enemy tries so many places. Trying again has a budget of its own.
_MOST_OPENINGS = 2
#: Finding every place where a charge on one enemy can end costs so many searches for a path.
_PRICE_OF_A_CHARGE = 4.0


def _most_in_contact(plan: UnitPlan, targets: list[Model]) -> int:
    """Bound the contacts: the rest are too far at any facing, or over the limit of attackers."""
    table, already = plan.table, len(plan.in_contact(targets))
    if (first := plan.yet_to_meet) and not any(_chargeable(plan, m, first) for m in plan.waiting):
        return already
    reached = [_chargeable(plan, model, targets) for model in plan.waiting]
    more = sum(map(bool, reached))
    most = table.options.attackers
    if not most:
        return already + more
    if already:  # One of those might move, and so make room.
        return min(already + more, max(already, most * len(targets)))
    sought = {target.id: target for target in chain(*reached)}.values()
    return int(min(more, sum(room_beside(table, enemies_touching(table, t)) for t in sought)))


def _chargeable(plan: UnitPlan, model: Model, targets: list[Model]) -> list[Model]:
    """List the targets that are near enough to charge at some facing, nearest first."""
    if not plan.orders[model.id].charge:
        return []
    far = plan.cap(model) + plan.table.options.contact_gap + 2 * TOLERANCE
    near = (t for t in targets if distance(disc(model.at, model.base.swing), t.shape) <= far)
    return sorted(near, key=lambda target: snapped(math.dist(model.at, target.at)))


def _ready_to_charge(start: UnitPlan, targets: list[Model]) -> UnitPlan:
    """Leave those in contact where they are, unless one must break off for the named enemy."""
    ready = reduce(UnitPlan.leaving, start.in_contact(targets), start)
    if (
        not ready.waiting
        and start.yet_to_meet
        and (move := next(_next_charges(start, targets, []), None))
    ):
        broken_off = replace(start.after(move), waiting=())
        return broken_off if broken_off.is_coherent else ready
    return ready


def _with_best_opening(start: UnitPlan, targets: list[Model], best: UnitPlan) -> UnitPlan:
    """Backtrack on the charge at the named enemy, which may have plugged the others' way."""
    most, tried = _most_in_contact(start, targets), {best.moves[0].arrived.at}
    start = replace(start, budget=Budget(_SEARCHES_EACH * len(start.waiting)))
    openings = _next_charges(start, targets, [])
    while len(best.in_contact(targets)) < most and len(tried) < _MOST_OPENINGS:
        move = next((each for each in openings if each.arrived.at not in tried), None)
        if move is None or start.budget.is_spent:
            break
        tried.add(move.arrived.at)
        if other := _charge(start.after(move), targets):
            best = max(best, other, key=lambda plan: len(plan.in_contact(targets)))
    return best


def _charge(start: UnitPlan, targets: list[Model]) -> UnitPlan | None:
    """Find a coherent plan with at least one move."""
    spare = start.budget.left
    following = Budget(spare)  # So that a vain search for charges strands no one.

    def nearest(model: Model) -> Model:
        return start.named or min(targets, key=lambda t: snapped(math.dist(model.at, t.at)))

    @cache
    def solo_path(model: Model) -> list[Point]:
        alone, ignored = replace(start, budget=following), frozenset(t.id for t in targets)
        return _solo_path(alone, model, [nearest(model).at], ignored)

    def followed(plan: UnitPlan) -> UnitPlan | None:
        plan = replace(plan, budget=following)
        paths = {model.id: solo_path(model) for model in plan.waiting}
        plans = _coherent_plans(plan, paths, holding_back=not plan.moves)
        return next((each for each in plans if each.moves), None)

    order = sorted(start.waiting, key=lambda m: snapped(math.dist(m.at, nearest(m).at)))
    start = replace(start, waiting=tuple(order))
    free = list(_charges(start, targets, linking=False))
    if best := followed(free[-1]):
        return best
    if not free[1:]:
        return None
    # Ever fewer charge, since the rest must link them to each other and to any that stay.
    linked = list(_charges(replace(start, budget=Budget(spare)), targets, linking=True))
    stages = {
        tuple((m.mover.id, m.path) for m in stage.moves): stage
        for stage in (*linked[1:], *free[1:-1])
    }
    for stage in sorted(stages.values(), key=lambda stage: -len(stage.moves)):
        affordable = not following.is_spent or stage is linked[-1] or len(stage.moves) == 1
        if affordable and (best := followed(stage)):
            return best
    following = Budget(spare)
    return followed(start)


def _charges(plan: UnitPlan, targets: list[Model], *, linking: bool) -> Iterator[UnitPlan]:
    """Give the plan before any charge, and after each."""
    yield plan
    while move := next(_next_charges(plan, targets, plan.placed if linking else []), None):
        plan = plan.after(move)
        yield plan


def _next_charges(
    plan: UnitPlan, targets: list[Model], anchors: list[Model]
) -> Iterator[Judgement]:
    table, next_up = plan.table, plan.yet_to_meet or targets
    near_enough = {
        model: near
        for model in plan.waiting
        if (near := [t for t in _chargeable(plan, model, next_up) if not is_full(table, t, model)])
    }
    alike: dict[Shape, list[Model]] = {}
    for model in near_enough:
        alike.setdefault(body_of(table, model).footprint, []).append(model)
    for models in alike.values():
        sought = [target for target in targets if any(target in near_enough[s] for s in models)]
        needed = len(models) if next_up == targets else 1
        yield from _to_contact_positions(plan, models, sought, anchors, needed)
    # Among zones, the only legal place may be none of those.
    for move in _shortest_charges(plan, near_enough):
        if _links_to(table, move.mover, move.arrived.at, anchors):
            yield move


def _to_contact_positions(
    plan: UnitPlan, models: list[Model], targets: list[Model], anchors: list[Model], count: int
) -> Iterator[Judgement]:
    """Charge to the best `count` positions, the furthest first, while the way to it is open."""
    table = plan.table

    @cache
    def ways(body: Body) -> _Ways:
        furthest = max(math.dist(body.mover.at, t.at) + 4 * t.base.swing for t in targets)
        return _Ways(plan, body, 2 * furthest + 8 * body.mover.base.swing, targets)

    offered = _contact_positions(plan, body_of(table, models[0]), models, targets)
    needed = list(islice(offered, count))
    needed.sort(key=lambda p: -snapped(min(math.dist(s.at, p.at) for s in models)))
    tries = chain(
        ((b, bent) for bent in (False, True) for b in needed), ((b, False) for b in offered)
    )
    for (at, touches), bent in tries:
        able = (s for s in models if is_within_allowance(math.dist(s.at, at), plan.cap(s)))
        for model in sorted(able, key=lambda s: snapped(math.dist(s.at, at)))[:_MOST_CHARGERS]:
            if touches and _links_to(table, model, at, anchors):
                target = min(touches, key=lambda enemy: distance(model.shape, enemy.shape))
                for body in bodies_charging(body_of(table, model), target):
                    if move := ways(body).to(at, bent=bent):
                        yield move


def _shortest_charges(plan: UnitPlan, near_enough: dict[Model, list[Model]]) -> Iterator[Judgement]:
    """Give the charges that `route` finds. The nearest of each kind of model tries each target.

    Until one has charged, those tries are free and the budget goes on the other models.
    """
    pairs = [(model, target) for model, near in near_enough.items() for target in near]
    pairs.sort(key=lambda pair: snapped(math.dist(pair[0].at, pair[1].at)))
    tried = set()
    for model, target in pairs:
        body = body_of(plan.table, model)
        is_nearest = (kind := (body.footprint, model.class_, target.id)) not in tried
        tried.add(kind)
        if plan.moves and not is_nearest:
            continue
        if (is_nearest and not plan.moves) or plan.pays(_PRICE_OF_A_CHARGE):
            route = charge_route(body, target, plan.orders[model.id], cap=plan.cap(model))
            if route and (move := _if_legal(plan, body, route.path)):
                yield move
