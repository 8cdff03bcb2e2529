"""Move the models that are waiting, one by one, each as near as it can get to its own aim."""

import math
from collections.abc import Iterator, Mapping

from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.impact import impact_on_leg
from tablejudge.geometry.core.rims import rim_of
from tablejudge.geometry.core.shapes import Point, along, between, heading, mean_of, split_at
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.geometry.paths.graph import Start
from tablejudge.movement.judging.judge import Judgement
from tablejudge.movement.routing.cspace import body_of
from tablejudge.movement.routing.slides import slide_to
from tablejudge.movement.rules.units import groups_of
from tablejudge.movement.unit_moving.drill import Drill, links_to
from tablejudge.movement.unit_moving.ways import Ways
from tablejudge.table.pieces import Model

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
    drill: Drill, model: Model, goals: list[Point], ignoring: frozenset[str]
) -> list[Point]:
    """The way to the first of `goals`: round by one of them, or failing that straight."""
    body = body_of(drill.table, model)._replace(ignoring=ignoring.union(drill.orders))
    move = min(drill.cap(model), max(drill.table.size))
    for goal in goals:
        cap = _LONGEST_DETOUR * max(math.dist(model.at, goal), move)
        if drill.pays(1.0) and (slide := slide_to(body, [Start(model.at)], goal, False, cap)):
            return [model.at, *slide.points()[1:-1], goals[0]]
    return [model.at, goals[0]]


def flow(drill: Drill, guides: Guides, furthest: float, *, linking: bool) -> Drill:
    """Each aims `furthest` along its guide. If `linking`, it ends linked to those before it."""
    aims = {m.id: split_at(guides[m.id], min(furthest, drill.cap(m)))[0][-1] for m in drill.waiting}
    while drill.waiting:
        anchors = _rearguard(drill, mean_of(list(aims.values()))) if linking else []
        model = _next_to_go(drill, aims, anchors)
        move = _towards(drill, model, aims[model.id], anchors)
        drill = drill.after(move) if move else drill.leaving(model)
    return drill


def _rearguard(drill: Drill, ahead: Point) -> list[Model]:
    """The placed models that hold on to the hindmost. Linking to them builds a bridge forwards."""
    if not (placed := drill.placed):
        return []
    last = max(placed, key=lambda model: snapped(math.dist(model.at, ahead)))
    group = next(group for group in groups_of(drill.table, placed) if last.id in group)
    return [model for model in placed if model.id in group]


def _next_to_go(drill: Drill, aims: Mapping[str, Point], anchors: list[Model]) -> Model:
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


def _towards(drill: Drill, model: Model, aim: Point, anchors: list[Model]) -> Judgement | None:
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


def _places(drill: Drill, ways: Ways, aim: Point) -> Iterator[Point]:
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
