"""A unit's moves so far, each judged as `move` judges it, and the table that they leave."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import chain, islice, pairwise
from typing import NamedTuple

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
from tablejudge.rules.moves import Judgement, PlannedMove, judge_move
from tablejudge.rules.orders import cap_of
from tablejudge.rules.paths import Waypoint
from tablejudge.rules.solids import room_for_centre, solids_for
from tablejudge.rules.units import coherency_of, groups_of, has_coherency, is_coherent, link_length
from tablejudge.rules.zones import enemies_touching, is_full, room_beside

#: So many pieces double the price of a search. The far ones of a larger table cost little more.
_PIECES_THAT_DOUBLE, _DEAREST = 100, 3.0


@dataclass(frozen=True)
class UnitPlan:
    table: Table
    #: What each of the unit's models moves on, by id.
    orders: Mapping[str, Orders]
    #: Whether the moves name those orders.
    orders_given: bool
    #: The models that have yet to be given a place.
    waiting: tuple[Model, ...]
    #: Shared by all the plans that are tried. Once it is spent, models move only in straight lines.
    budget: Budget
    #: The enemy model at which a charge begins, if one was named.
    named: Model | None = None
    moves: tuple[PlannedMove, ...] = ()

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

    def cap(self, model: Model) -> float:
        return cap_of(model, self.orders[model.id])

    def pays(self, searches: float) -> bool:
        """Whether the budget still runs to some work. A crowded table makes it dearer."""
        if self.budget.left <= 0.0:
            return False
        self.budget.left -= searches * min(
            1 + len(self.table.pieces) / _PIECES_THAT_DOUBLE, _DEAREST
        )
        return True

    def after(self, move: Judgement) -> "UnitPlan":
        path = tuple(Waypoint(step.end.at) for step in move.steps)
        orders = move.orders.name if self.orders_given else None
        return replace(
            self.leaving(move.mover),
            table=move.table_after(orders_given=self.orders_given),
            moves=(*self.moves, PlannedMove(move.mover.id, path, orders)),
        )

    def leaving(self, model: Model) -> "UnitPlan":
        """With `model` staying where it is."""
        return replace(self, waiting=tuple(m for m in self.waiting if m.id != model.id))


def links_to(table: Table, model: Model, at: Point, others: list[Model]) -> bool:
    """Whether `model` would link to one of `others` from `at`, or there is no need."""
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


#: In searches for a path: gathering the obstacles, trying one point, and a charge that is `bent`.
_PRICE_OF_OBSTACLES, _PRICE_OF_A_POINT, _PRICE_OF_A_BEND = 0.5, 0.02, 2.0


def if_legal(drill: UnitPlan, body: Body, path: Iterable[Waypoint]) -> Judgement | None:
    """A plan gives no free shots, though the rules may allow them."""
    move = judge_move(drill.table, body.mover, tuple(path), drill.orders[body.mover.id])
    return move if move.legal and move.steps and not move.free_shots else None


class Ways:
    """From where `body` stands, to points that are no further than `furthest` by the way."""

    def __init__(self, drill: UnitPlan, body: Body, furthest: float, *, charging: bool) -> None:
        self._drill, self.body, self._charging = drill, body, charging
        self.cap = min(drill.cap(body.mover), furthest)

    @cached_property
    def _cspace(self) -> ConfigurationSpace:
        self._drill.pays(_PRICE_OF_OBSTACLES)
        return self.body.cspace(self.cap)

    @cached_property
    def _paths(self) -> Paths | None:
        start = self.body.mover.at
        if not self._drill.pays(1.0):
            return None
        return self._cspace.graph.search([Start(start)], aim_at(start, 2 * self.cap, self.cap))

    def straight_to(self, end: Point) -> Judgement | None:
        move = if_legal(self._drill, self.body, [Waypoint(end)])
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
        if not self._drill.pays(_PRICE_OF_A_POINT) or (paths := self._paths) is None:
            return None
        if ending.excused:
            bends: Bends = "if-needed" if bent and self._drill.pays(_PRICE_OF_A_BEND) else "never"
            run = shortest_run(paths, [RunEnd(Segment(end, end), ending.excused)], cap, bends)
        else:
            found = paths.to(end, cap)
            run = Run(found[1], found[0], (end,)) if found else None
        if run is None:
            return None
        route = route_along(mover, [Slide(cspace, paths, run)], self.cap)
        return if_legal(self._drill, self.body, route.path)


#: Millimetres left between a model and the friend that it closes up to.
_ELBOW_ROOM = 1.0
#: The places tried: on so many rings round an aim, and so many on each.
_RINGS, _SPOKES = 6, 12
#: How often the gap between a place that works and its aim is halved.
_HALVINGS = 7
#: A way round is looked for if it is no more than so many times the straight line, or the move.
_LONGEST_DETOUR = 3.0

#: By id: the way that each model would take if it were alone, from where it stands.
Guides = Mapping[str, list[Point]]


def guide_for(
    drill: UnitPlan, model: Model, goals: list[Point], ignoring: frozenset[str]
) -> list[Point]:
    """The way to the first of `goals`: round by one of them, or failing that straight."""
    body = body_of(drill.table, model)._replace(ignoring=ignoring.union(drill.orders))
    move = min(drill.cap(model), max(drill.table.size))
    for goal in goals:
        cap = _LONGEST_DETOUR * max(math.dist(model.at, goal), move)
        if drill.pays(1.0) and (slide := slide_to(body, [Start(model.at)], goal, False, cap)):
            return [model.at, *slide.points()[1:-1], goals[0]]
    return [model.at, goals[0]]


def flow(drill: UnitPlan, guides: Guides, furthest: float, *, linking: bool) -> UnitPlan:
    """Each aims `furthest` along its guide. If `linking`, it ends linked to those before it."""
    aims = {m.id: split_at(guides[m.id], min(furthest, drill.cap(m)))[0][-1] for m in drill.waiting}
    while drill.waiting:
        anchors = _rearguard(drill, mean_of(list(aims.values()))) if linking else []
        model = _next_to_go(drill, aims, anchors)
        move = _towards(drill, model, aims[model.id], anchors)
        drill = drill.after(move) if move else drill.leaving(model)
    return drill


def _rearguard(drill: UnitPlan, ahead: Point) -> list[Model]:
    """The placed models that hold on to the hindmost. Linking to them builds a bridge forwards."""
    if not (placed := drill.placed):
        return []
    last = max(placed, key=lambda model: snapped(math.dist(model.at, ahead)))
    group = next(group for group in groups_of(drill.table, placed) if last.id in group)
    return [model for model in placed if model.id in group]


def _next_to_go(drill: UnitPlan, aims: Mapping[str, Point], anchors: list[Model]) -> Model:
    """One with no friend yet to move in its way; of those, one whose aim links to the rest."""

    def is_blocked(model: Model) -> bool:
        aim, base = aims[model.id], body_of(drill.table, model).footprint
        others = (other for other in drill.waiting if other is not model)
        return aim != model.at and any(
            impact_on_leg(base, model.at, aim, other.shape) is not None for other in others
        )

    def apart(model: Model) -> float:
        return snapped(min((math.dist(aims[model.id], a.at) for a in anchors), default=0.0))

    in_order = sorted(drill.waiting, key=apart)
    return next((model for model in in_order if not is_blocked(model)), in_order[0])


def _towards(drill: UnitPlan, model: Model, aim: Point, anchors: list[Model]) -> Judgement | None:
    """The move that ends nearest to `aim`, of those tried. None if it had best stay."""
    span = math.dist(model.at, aim) + 4 * model.base.swing
    span += min((math.dist(model.at, anchor.at) for anchor in anchors), default=0.0)
    ways = Ways(drill, body_of(drill.table, model), 2 * span, charging=False)

    def links(at: Point) -> bool:
        return links_to(drill.table, model, at, anchors)

    if links(aim) and (move := ways.straight_to(aim)):
        return move
    for place in sorted(_places(drill, ways, aim), key=lambda at: snapped(math.dist(at, aim))):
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


def _places(drill: UnitPlan, ways: Ways, aim: Point) -> Iterator[Point]:
    """The aim and the start, rings round the aim, and places beside the friends that have gone."""
    model = ways.body.mover
    yield from (aim, model.at)
    widest = max(math.dist(model.at, aim), 2 * model.base.swing)
    for ring in range(1, _RINGS + 1):
        radius = widest * (ring / _RINGS) ** 1.5
        yield between(aim, model.at, (ring / _RINGS) ** 1.5)
        for spoke in range(_SPOKES):
            x, y = heading(360.0 * (spoke + ring / 2) / _SPOKES)
            yield aim[0] + radius * x, aim[1] + radius * y
    for friend in drill.placed:
        beside = minkowski_sum(friend.shape, ways.body.footprint).grown(_ELBOW_ROOM)
        for curve in rim_of(beside):
            steps = math.ceil(curve.length / model.base.swing)
            yield from (curve.at((step + 0.5) / steps) for step in range(steps))
        if (far := math.dist(model.at, friend.at)) > ways.cap:
            yield along(model.at, friend.at, min(far, ways.cap))


#: Of the way that the slowest can go: the shares tried, until the unit ends coherent.
_SHARES = (1.0, 0.7, 0.4, 0.15)
#: Millimetres. A middle that misses by less is not worth a second try.
_NEAR_ENOUGH = 0.5


def least_miss(drill: UnitPlan, goal: Point) -> float:
    """No plan leaves the middle nearer to `goal`: each model shifts it by a share of its move."""
    shift = sum(map(drill.cap, drill.waiting)) / len(drill.orders)
    return max(0.0, math.dist(drill.middle, goal) - shift)


def march(drill: UnitPlan, goal: Point) -> UnitPlan | None:
    """A coherent plan. It has no moves only if the unit is there already."""

    def miss(plan: UnitPlan) -> float:
        return math.dist(plan.middle, goal)

    if miss(drill) <= TOLERANCE and drill.is_coherent:
        return drill
    half = drill.budget.left / 2
    best = _march(drill, goal, goal)
    affordable = drill.budget.left > half
    if best and miss(best) > _NEAR_ENOUGH and not least_miss(drill, goal) and affordable:
        # Some were held up, so the others make up for it.
        x, y = best.middle
        again = _march(drill, (2 * goal[0] - x, 2 * goal[1] - y), goal)
        best = again if again and miss(again) < miss(best) - _NEAR_ENOUGH else best
    return best


def _march(drill: UnitPlan, aim: Point, goal: Point) -> UnitPlan | None:
    if not drill.waiting:
        return None
    (x, y), share = drill.middle, len(drill.orders) / len(drill.waiting)
    dx, dy = (aim[0] - x) * share, (aim[1] - y) * share
    front_first = sorted(drill.waiting, key=lambda m: snapped(-m.at[0] * dx - m.at[1] * dy))
    drill = replace(drill, waiting=tuple(front_first))
    guides = {
        m.id: guide_for(drill, m, [(m.at[0] + dx, m.at[1] + dy), goal], frozenset())
        for m in drill.waiting
    }
    return next((plan for plan in coherent_flows(drill, guides) if plan.moves), None)


def coherent_flows(
    drill: UnitPlan, guides: Guides, *, holding_back: bool = True
) -> Iterator[UnitPlan]:
    """Ever more cautious plans: each for itself, then keeping together, then going less far."""
    longest = max((sum(math.dist(*leg) for leg in pairwise(g)) for g in guides.values()), default=0)
    slowest = min([longest, *map(drill.cap, drill.waiting)])
    lengths = [slowest * share for share in _SHARES] if holding_back else [math.inf]
    tries = [(math.inf, False), *((length, True) for length in lengths)]
    for furthest, linking in tries:
        if (plan := flow(drill, guides, furthest, linking=linking)).is_coherent:
            yield plan


class Berth(NamedTuple):
    at: Point
    touches: list[Model]


def berths(
    drill: UnitPlan, body: Body, stands: list[Model], targets: list[Model]
) -> Iterator[Berth]:
    """For `stands` that all have the footprint of `body`: the best first, and none overlapping.

    The enemy's front comes first, and there the enemies with the fewest attackers, outwards from
    any that was named. Each berth is hard against one before it if it can be, and else square to
    a target's side or corner.
    """
    table, footprint = drill.table, body.footprint
    contacts = [minkowski_sum(target.shape, footprint) for target in targets]
    rims, room = Rims(contacts), room_for_centre(table, body.mover, footprint)
    box = widened(joined(shape.bounds for shape in contacts), body.mover.base.swing)
    waiting = {model.id for model in drill.waiting}
    solids = [s for s in solids_for(table, body.mover, box) if s.piece.id not in waiting]
    taken: list[tuple[Bounds, Shape]] = []
    queue: list[tuple[tuple[float, ...], Point, bool]] = []
    most, middle = table.options.attackers, mean_of([stand.at for stand in stands])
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
        aside = snapped(math.dist(enemy.at, drill.named.at)) if drill.named else 0.0
        # Stands that are square to their enemies keep the enemy's spacing, and so their coherency.
        askew = snapped(math.dist(at, enemy.at)) if loose and len(targets) > 1 else 0.0
        return uses, behind, len(engaging(enemy)) + attackers[enemy.id], aside, loose, askew

    def priority(at: Point, loose: bool) -> tuple[float, ...] | None:
        ways = ((math.dist(stand.at, at), drill.cap(stand)) for stand in stands)
        near = [far for far, cap in ways if far <= cap + TOLERANCE]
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
            take(shape, pack=solid.piece.id in drill.orders)
    for contact in contacts:
        for at in _square_to(contact, stands):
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
        yield Berth(at, [enemy for enemy in touches if enemy in targets])
        take(minkowski_sum(footprint.shifted(*at), footprint), pack=True)


def _square_to(contact: Shape, stands: Sequence[Model]) -> Iterator[Point]:
    """The middles of its sides and corners; on a circle, the point nearest to each stand."""
    rim = rim_of(contact)
    if len(contact.corners) == 1:
        yield from (rim[0].nearest(stand.at) for stand in stands)
    elif contact.radius:
        yield from (curve.at(0.5) for curve in rim)
    else:
        yield from (at for edge in contact.edges for at in (edge[0], between(*edge)))


#: The stands tried for one berth.
_MOST_STANDS = 2
#: In searches for a path: finding every place where a charge on one enemy can end.
_PRICE_OF_A_CHARGE = 4.0


def in_contact(drill: UnitPlan, targets: list[Model]) -> list[Model]:
    return [m for m in drill.members if any(e in targets for e in enemies_touching(drill.table, m))]


def yet_to_meet(drill: UnitPlan) -> list[Model]:
    """The named enemy, until one of the unit is in contact with it."""
    return [drill.named] if drill.named and not in_contact(drill, [drill.named]) else []


def most_in_contact(drill: UnitPlan, targets: list[Model]) -> int:
    """No plan has more: the rest are out of reach at any facing, or over the limit of attackers."""
    table, already = drill.table, len(in_contact(drill, targets))
    if (first := yet_to_meet(drill)) and not any(_in_reach(drill, m, first) for m in drill.waiting):
        return already
    reached = [_in_reach(drill, model, targets) for model in drill.waiting]
    more = sum(map(bool, reached))
    most = table.options.attackers
    if not most:
        return already + more
    if already:  # One of those might move, and so make room.
        return min(already + more, max(already, most * len(targets)))
    sought = {target.id: target for target in chain(*reached)}.values()
    return int(min(more, sum(room_beside(table, enemies_touching(table, t)) for t in sought)))


def _in_reach(drill: UnitPlan, model: Model, targets: list[Model]) -> list[Model]:
    """The nearest first."""
    if not drill.orders[model.id].charge:
        return []
    reach = drill.cap(model) + drill.table.options.contact_gap + 2 * TOLERANCE
    near = (t for t in targets if distance(disc(model.at, model.base.swing), t.shape) <= reach)
    return sorted(near, key=lambda target: snapped(math.dist(model.at, target.at)))


def charge(drill: UnitPlan, targets: list[Model]) -> UnitPlan | None:
    """A coherent plan with at least one move."""
    spare = drill.budget.left
    following = Budget(spare)  # So that a vain search for charges strands no one.

    def nearest(model: Model) -> Model:
        return drill.named or min(targets, key=lambda t: snapped(math.dist(model.at, t.at)))

    @cache
    def guide(model: Model) -> list[Point]:
        alone, ignored = replace(drill, budget=following), frozenset(t.id for t in targets)
        return guide_for(alone, model, [nearest(model).at], ignored)

    def followed(plan: UnitPlan) -> UnitPlan | None:
        plan = replace(plan, budget=following)
        guides = {model.id: guide(model) for model in plan.waiting}
        flows = coherent_flows(plan, guides, holding_back=not plan.moves)
        return next((each for each in flows if each.moves), None)

    order = sorted(drill.waiting, key=lambda m: snapped(math.dist(m.at, nearest(m).at)))
    drill = replace(drill, waiting=tuple(order))
    free = list(_charges(drill, targets, linking=False))
    if best := followed(free[-1]):
        return best
    if not free[1:]:
        return None
    # Ever fewer charge, since the rest must link them to each other and to any that stay.
    linked = list(_charges(replace(drill, budget=Budget(spare)), targets, linking=True))
    stages = {stage.moves: stage for stage in (*linked[1:], *free[1:-1])}.values()
    for stage in sorted(stages, key=lambda stage: -len(stage.moves)):
        affordable = following.left > 0.0 or stage is linked[-1] or len(stage.moves) == 1
        if affordable and (best := followed(stage)):
            return best
    following.left = spare
    return followed(drill)


def first_charge(drill: UnitPlan, targets: list[Model]) -> Judgement | None:
    """Coherency aside."""
    return next(_next_charges(drill, targets, []), None)


def _charges(drill: UnitPlan, targets: list[Model], *, linking: bool) -> Iterator[UnitPlan]:
    """The plan before any charge, and after each."""
    yield drill
    while move := next(_next_charges(drill, targets, drill.placed if linking else []), None):
        drill = drill.after(move)
        yield drill


def _next_charges(
    drill: UnitPlan, targets: list[Model], anchors: list[Model]
) -> Iterator[Judgement]:
    table, next_up = drill.table, yet_to_meet(drill) or targets
    reach = {
        model: near
        for model in drill.waiting
        if (near := [t for t in _in_reach(drill, model, next_up) if not is_full(table, t, model)])
    }
    alike: dict[Shape, list[Model]] = {}
    for model in reach:
        alike.setdefault(body_of(table, model).footprint, []).append(model)
    for stands in alike.values():
        sought = [target for target in targets if any(target in reach[s] for s in stands)]
        needed = len(stands) if next_up == targets else 1
        yield from _to_berths(drill, stands, sought, anchors, needed)
    # Among zones, the only legal place may be no berth.
    for move in _shortest_charges(drill, reach):
        if links_to(table, move.mover, move.arrived.at, anchors):
            yield move


def _to_berths(
    drill: UnitPlan, stands: list[Model], targets: list[Model], anchors: list[Model], count: int
) -> Iterator[Judgement]:
    """Of the best `count` berths the furthest goes first, while the way to it is open."""
    table = drill.table

    @cache
    def ways(body: Body) -> Ways:
        furthest = max(math.dist(body.mover.at, t.at) + 4 * t.base.swing for t in targets)
        return Ways(drill, body, 2 * furthest + 8 * body.mover.base.swing, charging=True)

    offered = berths(drill, body_of(table, stands[0]), stands, targets)
    needed = list(islice(offered, count))
    needed.sort(key=lambda berth: -snapped(min(math.dist(s.at, berth.at) for s in stands)))
    tries = chain(
        ((b, bent) for bent in (False, True) for b in needed), ((b, False) for b in offered)
    )
    for (at, touches), bent in tries:
        able = (s for s in stands if math.dist(s.at, at) <= drill.cap(s) + TOLERANCE)
        for stand in sorted(able, key=lambda s: snapped(math.dist(s.at, at)))[:_MOST_STANDS]:
            if touches and links_to(table, stand, at, anchors):
                target = min(touches, key=lambda enemy: distance(stand.shape, enemy.shape))
                for body in bodies_charging(body_of(table, stand), target):
                    if move := ways(body).to(at, bent=bent):
                        yield move


def _shortest_charges(drill: UnitPlan, reach: dict[Model, list[Model]]) -> Iterator[Judgement]:
    """The charges that `route` finds. Each target is tried by the nearest of each kind of stand.

    Until one has charged, those tries are free and the budget goes on the other stands.
    """
    pairs = [(model, target) for model, near in reach.items() for target in near]
    pairs.sort(key=lambda pair: snapped(math.dist(pair[0].at, pair[1].at)))
    tried = set()
    for model, target in pairs:
        body = body_of(drill.table, model)
        is_nearest = (kind := (body.footprint, model.class_, target.id)) not in tried
        tried.add(kind)
        if drill.moves and not is_nearest:
            continue
        if (is_nearest and not drill.moves) or drill.pays(_PRICE_OF_A_CHARGE):
            route = charge_route(body, target, drill.orders[model.id], cap=drill.cap(model))
            if route and (move := if_legal(drill, body, route.path)):
                yield move
