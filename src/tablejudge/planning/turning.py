"""Ways for a rectangular base that may turn: a search over chosen facings and turning places.

Between turns each stretch is exact, and each turn is judged as `move` judges it. But the facings
and places are a selection, so the result is the best found, unless it meets a lower bound.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product
from typing import NamedTuple

from tablejudge.budget import Budget, OutOfBudget
from tablejudge.geometry.core.distance import nearest_points, signed_distance
from tablejudge.geometry.core.rims import Segment, crossings
from tablejudge.geometry.core.shapes import (
    Point,
    bearing,
    bounds_of,
    boxes_meet,
    disc,
    heading,
    middle_of,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Start, aim_at, to_go
from tablejudge.geometry.paths.runs import Run
from tablejudge.geometry.paths.search import CAPPED, Aim
from tablejudge.model.pieces import Base, Model, Piece
from tablejudge.planning.cspace import Body, ConfigurationSpace, widening
from tablejudge.planning.slides import WORTH_TURNING, Route, Slide, route_along
from tablejudge.rules.paths import LEAST_TURN, Impacts, Pose, Step
from tablejudge.rules.solids import solids_near
from tablejudge.rules.zones import zone_radius

#: Facings so many degrees apart are always tried.
FACING_STEP = 10.0
_MOST_EXTRA_FACINGS = 12
_MOST_OBSTACLES = 100
_MOST_NOTCHES = 24
_MOST_ALONG_GUIDE = 16


class _Choices(NamedTuple):
    places: list[Point]
    #: These are degrees clockwise from the mover's facing, from 0 to under its base's period.
    offsets: list[float]


def lying_along(base: Base, way: float) -> float:
    """Give the facing that puts a base's longer side on a bearing."""
    return way + (0.0 if base.length >= base.width else 90.0)


def corner_first(base: Base, way: float) -> tuple[float, float]:
    """Give the facings that point a corner along a bearing, which is how a base gets furthest."""
    aside = math.degrees(math.atan2(base.width, base.length))
    return way - aside, way + aside


def _choices_for(
    body: Body, aim: Aim, guide: Sequence[Point] = (), facings: Iterable[float] = ()
) -> _Choices:
    """Choose places and facings for a route that is likely to follow `guide`, or need `facings`."""
    mover = body.mover
    swing = body.circumscribed.cspace(aim.cap)
    radius = swing.body.footprint.radius

    def detour(point: Point) -> float:
        return math.dist(mover.at, point) + to_go(aim, point)

    by_way_of = {
        number: sum(
            signed_distance(disc(at), swing.graph.shapes[number]) for at in (mover.at, aim[:2])
        )
        for number in swing.graph.shapes_near(bounds_of([mover.at], aim.cap))
    }
    nearest = sorted(by_way_of, key=by_way_of.__getitem__)[:_MOST_OBSTACLES]
    near = sorted(number for number in nearest if by_way_of[number] <= aim.cap + aim.within)
    notches = sorted(_notches(swing, near), key=lambda notch: detour(notch[0]))
    notches = [notch for notch in notches if detour(notch[0]) <= aim.cap + 2 * radius]
    places = [place for place, _ in notches[:_MOST_NOTCHES]]
    places += _along(guide, radius / 2)
    for centre in [mover.at, *guide[-1:]]:
        if not swing.graph.is_free(centre):
            places += _round(centre, mover.facing, radius)

    legs = sorted(pairwise(guide), key=lambda leg: -math.dist(*leg))[:3]
    ways = [way for _, way in notches if way is not None] + [bearing(*leg) for leg in legs]
    ways += _side_bearings(swing, near, radius)
    extra = [*facings, *(lying_along(mover.base, way) for way in ways)]
    return _Choices(list(dict.fromkeys(places)), _offsets(mover, extra))


def _notches(swing: ConfigurationSpace, near: list[int]) -> Iterator[tuple[Point, float | None]]:
    """Yield the last places to turn before each tight spot, with its bearing if the base fits."""
    shapes, base = swing.graph.shapes, swing.body.mover.base
    squeeze = 2 * swing.body.footprint.radius - base.narrowest
    rims = {number: swing.graph.rim(number) for number in near}
    for number in near:
        for other in swing.graph.shapes_near(shapes[number].bounds):
            if other <= number or other not in rims:
                continue
            if (apart := signed_distance(shapes[number], shapes[other])) > 0.0:
                continue
            across = nearest_points(shapes[number], shapes[other])
            way = bearing(*across) + 90.0 if apart >= -squeeze - TOLERANCE else None
            pairs = product(rims[number], rims[other])
            close = ((a, b) for (a, box), (b, its) in pairs if boxes_meet(box, its))
            for point in (point for pair in close for point in crossings(*pair)):
                if swing.graph.is_free(point):
                    yield point, way


def _side_bearings(swing: ConfigurationSpace, near: list[int], least: float) -> list[float]:
    """List the bearings of long straight sides, which the base gets closest to by lying along."""
    edges = (edge for number in near for edge in swing.graph.shapes[number].edges)
    long = [edge for edge in edges if math.dist(*edge) >= least]
    return [bearing(*edge) for edge in sorted(long, key=lambda edge: -math.dist(*edge))]


def _along(guide: Sequence[Point], spacing: float) -> Iterator[Point]:
    legs = [Segment(*leg) for leg in pairwise(guide)]
    spacing = max(spacing, sum(leg.length for leg in legs) / _MOST_ALONG_GUIDE)
    due = spacing
    for leg in legs:
        while due < leg.length:
            yield leg.at(due / leg.length)
            due += spacing
        due -= leg.length


def _round(centre: Point, facing: float, radius: float) -> Iterator[Point]:
    """Yield places to step to from a spot that is too tight to turn in."""
    for eighth in range(8):
        dx, dy = heading(facing + 45.0 * eighth)
        for far in (radius / 4, radius):
            yield centre[0] + dx * far, centre[1] + dy * far


def _offsets(mover: Model, facings: Iterable[float]) -> list[float]:
    period = mover.base.period
    offsets = [step * FACING_STEP for step in range(round(period / FACING_STEP))]
    most = len(offsets) + _MOST_EXTRA_FACINGS
    for facing in facings:
        offset = (facing - mover.facing) % period
        if len(offsets) < most and all(
            abs(offset - other) > LEAST_TURN for other in [*offsets, period]
        ):
            offsets.append(offset)
    return sorted(offsets)


#: One search with turns may meet so many obstacles, added up over its searches at one facing.
TURNING_BUDGET = 8_000
_MOST_TURNING_PLACES_USED = 4

#: A state is a turning place and a facing's number.
_State = tuple[Point, int]


class _Arrival(NamedTuple):
    """How a state is reached: along a `slide`, or by a `turn` from the state `before`."""

    cost: float
    slide: Slide | None = None
    before: _State | None = None
    turn: float = 0.0


class _Turns:
    """The cheapest routes found to stand at each of some places, at each of some facings."""

    def __init__(self, body: Body, choices: _Choices, budget: Budget) -> None:
        self._budget = budget
        mover, (places, offsets), period = body.mover, choices, body.mover.base.period
        self.bodies = [body.turned_to(mover.facing + offset) for offset in offsets]
        #: If true, a longer cap could find more.
        self.capped = False
        self._places = places
        self._offsets = offsets
        self._steps = [after - before for before, after in pairwise([*offsets, period])]
        self._arrivals: dict[_State, _Arrival] = {(mover.at, 0): _Arrival(0.0)}
        self._can_turn = cache(self._judge_turn)
        self._swing = body.circumscribed
        self._period = period
        self._turn_from((mover.at, 0))

    def by_least_turn(self) -> list[tuple[int, Body]]:
        """List each facing's number with the mover at that facing, the least turned first."""
        turns = [min(offset, self._period - offset) for offset in self._offsets]
        return sorted(enumerate(self.bodies), key=lambda pair: turns[pair[0]])

    def starts(self, facing: int) -> list[Start]:
        """List the places at which the mover can have just turned to a facing."""
        return [
            Start(place, arrival.cost)
            for (place, number), arrival in self._arrivals.items()
            if number == facing and arrival.slide is None
        ]

    def spread(self, aim: Aim) -> None:
        """Move to the turning places, turn there, and so on, within the aim's cap."""
        fresh = set(range(len(self.bodies)))
        for _ in range(_MOST_TURNING_PLACES_USED):
            reached = [state for facing in sorted(fresh) for state in self._move(facing, aim)]
            reached.sort(key=lambda state: self._arrivals[state].cost)
            fresh = {facing for state in reached for facing in self._turn_from(state)}

    def _move(self, facing: int, aim: Aim) -> Iterable[_State]:
        if not (starts := self.starts(facing)):
            return
        cspace = self.bodies[facing].cspace(aim.cap)
        self._budget.spend(len(cspace.obstacles))
        paths = cspace.graph.search(starts, aim)
        self.capped |= paths.ending == CAPPED
        for place in self._places:
            cap = min(self._cost((place, facing)) - WORTH_TURNING, aim.cap - to_go(aim, place))
            if found := paths.to(place, cap):
                fan, cost = found
                slide = Slide(cspace, paths, Run(cost, fan, (place,)))
                self._arrivals[place, facing] = _Arrival(cost, slide)
                yield place, facing

    def _turn_from(self, state: _State) -> list[int]:
        """Turn both ways in steps, as far as is legal and of use, and list the facings won."""
        place, cost, count = state[0], self._cost(state), len(self._steps)
        won, edge = [], [(state[1], 1), (state[1], -1)]
        while edge:
            facing, sense = edge.pop(0)
            onward = (facing + sense) % count
            step = facing if sense > 0 else onward
            if cost < self._cost((place, onward)) - WORTH_TURNING and self._can_turn(place, step):
                turn = sense * self._steps[step]
                self._arrivals[place, onward] = _Arrival(cost, None, (place, facing), turn)
                won.append(onward)
                edge.append((onward, sense))
        return won

    def _cost(self, state: _State) -> float:
        return self._arrivals[state].cost if state in self._arrivals else math.inf

    def _judge_turn(self, place: Point, step: int) -> bool:
        table, mover, _, ignoring, exemption = self._swing
        if self._swing.cspace(math.dist(mover.at, place)).graph.is_free(place):
            return True
        facing, turn = mover.facing + self._offsets[step], self._steps[step]
        met = Impacts(
            table, mover, (Step(Pose(place, facing), Pose(place, facing + turn), 0.0, turn=turn),)
        )
        entered = met.entries.keys() - exemption.zones
        return not met.off_table and ignoring.issuperset([*met.collisions, *entered])

    def stages(self, facing: int, last: Slide) -> list[Slide | float]:
        """List the slides and turns of a route whose `last` slide is made at a facing."""
        stages: list[Slide | float] = [last]
        state = last.start.at, facing
        while (arrival := self._arrivals[state]).slide or arrival.before:
            stages.append(arrival.slide or arrival.turn)
            if arrival.slide:
                state = arrival.slide.start.at, state[1]
            elif arrival.before:
                state = arrival.before
        return stages[::-1]


def after_turning(
    body: Body, cap: float, work: float, guide: Sequence[Point] = ()
) -> Iterator[tuple[Body, list[Start], Callable[[Slide], list[Slide | float]]]]:
    """Yield the mover at each facing that it can turn to, for a search with no single goal.

    With it come the places where it can have turned, and a function that completes a last slide.
    Finding those places may take so much `work`, and the caller's searches as much again.
    """
    at = body.mover.at
    aim = aim_at(at, cap, within=math.hypot(*body.table.size) + math.hypot(*at))
    turns, budget = _Turns(body, _choices_for(body, aim, guide), Budget(work)), Budget(work)
    with suppress(OutOfBudget):
        turns.spread(aim)
    with suppress(OutOfBudget):
        for facing, turned in turns.by_least_turn():
            if starts := turns.starts(facing):
                yield turned, starts, partial(turns.stages, facing)
                budget.spend(len(turned.cspace(cap).obstacles))


#: More pieces are a crowd. Its obstacles overlap more, so each costs more to search.
_FEW_PIECES, _BUDGET_IN_A_CROWD = 100, 2_400
#: Choosing where to turn costs as much as so many searches.
_CHOOSING = 3
#: Rims round a target are crossed in pairs. So many pairs cost as much as one obstacle.
_PAIRS_PER_OBSTACLE = 8


class Destination(NamedTuple):
    """What a search with turns is after."""

    #: This finds the shortest last slide, from some starts and within a cap.
    finish: Callable[[Body, Sequence[Start], float], Slide | None]
    #: The route ends within `within` of `centre`, and is at least `least` long.
    centre: Point
    within: float
    least: float
    guide: Sequence[Point]
    facings: tuple[float, ...] = ()
    #: A route this short ends the search.
    enough: float = 0.0


def is_in_a_crowd(body: Body) -> bool:
    return len(solids_near(body.table, body.mover, None)) > _FEW_PIECES


def with_turns(
    body: Body, destination: Destination, route: Route | None, cap: float, allowance: float | None
) -> Route | None:
    """Look for a route that turns and is shorter than `route`, and give the better of the two."""
    enough = max(destination.least + 2 * WORTH_TURNING, destination.enough)
    tried: dict[tuple[object, ...], float] = {}
    crowded = is_in_a_crowd(body)
    budget = Budget(_BUDGET_IN_A_CROWD if crowded else TURNING_BUDGET)

    def improve(turns: _Turns, cap: float) -> None:
        nonlocal route
        for facing, turned in turns.by_least_turn():
            if route and route.length <= enough:
                break
            starts = turns.starts(facing)
            shorter = min(cap, route.length - WORTH_TURNING) if route else cap
            if not starts or tried.get((turned.footprint, *starts), -1.0) >= shorter:
                continue
            tried[turned.footprint, *starts] = shorter
            cspace = turned.cspace(shorter)
            budget.spend(len(cspace.obstacles))
            if crowded and destination.within:
                round_end = bounds_of([destination.centre], destination.within)
                budget.spend(len(cspace.graph.shapes_near(round_end)) ** 2 / _PAIRS_PER_OBSTACLE)
            if slide := destination.finish(turned, starts, shorter):
                route = route_along(body.mover, turns.stages(facing, slide), allowance)

    lengths = [route.length] if route else widening(destination.least + body.mover.base.length, cap)
    with suppress(OutOfBudget):
        for length in lengths:
            if route and route.length <= enough:
                break
            aim = aim_at(destination.centre, length, destination.within)
            near = _heeding_only_near(body, aim) if crowded else body
            if crowded:
                budget.spend(_CHOOSING * len(near.circumscribed.cspace(length).obstacles))
            choices = _choices_for(near, aim, destination.guide, destination.facings)
            turns = _Turns(near, choices, budget)
            # A way longer than the aim's cap might meet what was left out.
            turns.capped = near.ignoring != body.ignoring
            improve(turns, length)
            if not route or route.length > enough:
                turns.spread(aim._replace(cap=route.length) if route else aim)
                improve(turns, length if turns.capped else cap)
            if route or not turns.capped:
                break
    return route and replace(route, least=min(destination.least, route.length))


def _heeding_only_near(body: Body, aim: Aim) -> Body:
    """Ignore each piece outside the ellipse that holds every way within the cap."""
    table, mover = body.table, body.mover

    def is_far(piece: Piece) -> bool:
        box, zone = piece.bounds, zone_radius(table, piece) if isinstance(piece, Model) else 0.0
        radius = (
            math.dist(box[:2], box[2:]) / 2 + zone + table.options.contact_gap + mover.base.swing
        )
        middle = middle_of(box)
        return (
            math.dist(mover.at, middle) + to_go(aim, middle) - 2 * radius > aim.cap + WORTH_TURNING
        )

    return body._replace(ignoring=body.ignoring.union(p.id for p in table.pieces if is_far(p)))
