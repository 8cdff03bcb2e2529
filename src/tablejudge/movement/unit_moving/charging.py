"""Bring as many of a unit's models into contact as can be found, and the rest up behind them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.shapes import Point, Shape, disc
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.movement.judging.judge import Judgement
from tablejudge.movement.routing.cspace import Body, body_of
from tablejudge.movement.routing.openings import bodies_charging
from tablejudge.movement.routing.routes import charge_route
from tablejudge.movement.rules.pinning import enemies_touching, is_full, room_beside
from tablejudge.movement.unit_moving.berths import berths
from tablejudge.movement.unit_moving.drill import Drill, links_to
from tablejudge.movement.unit_moving.flowing import guide_for
from tablejudge.movement.unit_moving.marching import coherent_flows
from tablejudge.movement.unit_moving.ways import Ways, if_legal
from tablejudge.rulings.budget import Budget
from tablejudge.table.pieces import Model

#: The stands tried for one berth.
_MOST_STANDS = 2
#: In searches for a path: finding every place where a charge on one enemy can end.
_PRICE_OF_A_CHARGE = 4.0


def in_contact(drill: Drill, targets: list[Model]) -> list[Model]:
    return [m for m in drill.members if any(e in targets for e in enemies_touching(drill.table, m))]


def yet_to_meet(drill: Drill) -> list[Model]:
    """The named enemy, until one of the unit is in contact with it."""
    return [drill.named] if drill.named and not in_contact(drill, [drill.named]) else []


def most_in_contact(drill: Drill, targets: list[Model]) -> int:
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


def _in_reach(drill: Drill, model: Model, targets: list[Model]) -> list[Model]:
    """The nearest first."""
    if not drill.orders[model.id].charge:
        return []
    reach = drill.cap(model) + drill.table.options.contact_gap + 2 * TOLERANCE
    near = (t for t in targets if distance(disc(model.at, model.base.swing), t.shape) <= reach)
    return sorted(near, key=lambda target: snapped(math.dist(model.at, target.at)))


def charge(drill: Drill, targets: list[Model]) -> Drill | None:
    """A coherent plan with at least one move."""
    spare = drill.budget.left
    following = Budget(spare)  # So that a vain search for charges strands no one.

    def nearest(model: Model) -> Model:
        return drill.named or min(targets, key=lambda t: snapped(math.dist(model.at, t.at)))

    @cache
    def guide(model: Model) -> list[Point]:
        alone, ignored = replace(drill, budget=following), frozenset(t.id for t in targets)
        return guide_for(alone, model, [nearest(model).at], ignored)

    def followed(plan: Drill) -> Drill | None:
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


def first_charge(drill: Drill, targets: list[Model]) -> Judgement | None:
    """Coherency aside."""
    return next(_next_charges(drill, targets, []), None)


def _charges(drill: Drill, targets: list[Model], *, linking: bool) -> Iterator[Drill]:
    """The plan before any charge, and after each."""
    yield drill
    while move := next(_next_charges(drill, targets, drill.placed if linking else []), None):
        drill = drill.after(move)
        yield drill


def _next_charges(drill: Drill, targets: list[Model], anchors: list[Model]) -> Iterator[Judgement]:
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
    drill: Drill, stands: list[Model], targets: list[Model], anchors: list[Model], count: int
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


def _shortest_charges(drill: Drill, reach: dict[Model, list[Model]]) -> Iterator[Judgement]:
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
