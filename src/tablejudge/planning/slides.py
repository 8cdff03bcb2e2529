"""Slides: the shortest paths to a point, or into contact, for a base that keeps its facing.

A route is one slide, or several with turns on the spot between them.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise, starmap, tee
from typing import Literal, NamedTuple

from tablejudge.geometry.core.distance import nearest_points, signed_distance
from tablejudge.geometry.core.rims import Segment
from tablejudge.geometry.core.shapes import Point, along, bounds_of, disc
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Paths, Start, aim_at
from tablejudge.geometry.paths.runs import (
    CLOSE,
    LOOK_PAST,
    BentRuns,
    BranchAndBound,
    Candidates,
    Lane,
    Run,
    RunEnd,
    straight_run,
)
from tablejudge.geometry.paths.search import ARRIVED, CAPPED, OUT_OF_WORK
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.planning.cspace import Body, ConfigurationSpace, Obstacle, widening
from tablejudge.planning.endings import ending_at, ends_among, prospect
from tablejudge.rules.charges import (
    Exemption,
    charge_of,
    may_fall_short_at,
    spends_all,
)
from tablejudge.rules.moves import judge_move
from tablejudge.rules.orders import cap_of
from tablejudge.rules.paths import Pose, Waypoint, poses_of, steps_of

#: A search that counts this much work may be a vain one, which a barrier shows sooner.
_WORK_BEFORE_BARRIER = 2e5
#: A polyline may be so many millimetres longer than the curve: as a rule, and at the least.
_EXCESS, _LEAST_EXCESS = 0.025, 1e-4

#: A turn has to save so many millimetres to be worth making.
WORTH_TURNING = 0.01

#: This says when to look for a charge that bends as its run begins, which takes far longer.
Bends = Literal["always", "if-needed", "never"]


class Slide(NamedTuple):
    """A path at one facing, as a search found it."""

    cspace: ConfigurationSpace
    paths: Paths
    run: Run

    @property
    def length(self) -> float:
        return self.run.length

    @property
    def start(self) -> Start:
        fan = self.paths.fans[self.run.fan]
        while fan.parent >= 0:
            fan = self.paths.fans[int(fan.parent)]
        return Start((fan.x, fan.y), fan.cost)

    @property
    def rounds(self) -> list[Obstacle]:
        """List what it bends round, in order."""
        return [self.cspace.obstacles[number] for number in self.paths.wrapped(self.run.fan)]

    def points(self, allowance: float | None = None, slides: int = 1) -> list[Point]:
        """Draw a polyline from its start, as one of so many `slides` of a way.

        It is drawn finely enough to keep to an allowance that the curve keeps to.
        """
        spare = (
            math.inf if allowance is None or allowance < self.length else allowance - self.length
        )
        excess = min(max(spare, _LEAST_EXCESS), _EXCESS) / slides
        first, *rest = self.run.points
        return [*self.paths.waypoints(self.run.fan, first, excess), *rest]


def slide_to(
    body: Body, starts: Sequence[Start], goal: Point, charging: bool, cap: float
) -> Slide | None:
    """Find the shortest legal path to a point, by A* on the tangent graph. It may be a charge."""
    least = math.dist(body.mover.at, goal)
    if least > cap:
        return None
    for length in widening(least, cap):
        cspace = body.cspace(length)
        ending = ending_at(cspace, goal, charging)
        if not ending.legal:
            return None
        if ending.excused:
            return slide_to_end(body, starts, goal, cap)
        within = min(cap, cspace.radius)
        aim = aim_at(goal, within, stop=True)
        paths = cspace.graph.search(starts, aim, _WORK_BEFORE_BARRIER)
        goes_on = paths.ending == OUT_OF_WORK or (paths.ending == CAPPED and within < cap)
        if goes_on and cspace.barriers.part_all([start.at for start in starts], [goal]):
            return None
        if paths.ending == OUT_OF_WORK:
            paths = cspace.graph.search(starts, aim)
        if paths.ending == ARRIVED:
            fan, found = paths.arrival()
            return Slide(cspace, paths, Run(found, fan, (goal,)))
        if paths.ending != CAPPED or within == cap:
            break
    return None


def slide_to_end(body: Body, starts: Sequence[Start], end: Point, cap: float) -> Slide | None:
    """Find the shortest charge that ends at a given legal point."""
    for cspace, paths, length in _searches(body, starts, end, 0.0, cap):
        ends = [RunEnd(Segment(end, end), ending_at(cspace, end, charging=True).excused)]
        if run := shortest_run(paths, ends, length):
            return Slide(cspace, paths, run)
    return None


def slides_to_ends(body: Body, target: Model, cap: float) -> Callable[[Point], Slide | None]:
    """Give a function that finds some charge to a legal point of contact. Its calls share work."""
    starts = [Start(body.mover.at)]
    within = body.furthest_contact(target)
    searches = tee(_searches(body, starts, target.at, within, cap, LOOK_PAST))[0]
    bent_runs = cache(BranchAndBound)

    def slide_to_one(end: Point) -> Slide | None:
        for cspace, paths, length in copy(searches):
            excused = ending_at(cspace, end, charging=True).excused
            run = straight_run(paths, [RunEnd(Segment(end, end), excused)], length)
            if run := run or bent_runs(paths, length).any_run_to(end, excused):
                return Slide(cspace, paths, run)
        return None

    return slide_to_one


def slide_into_contact(
    body: Body,
    starts: Sequence[Start],
    target: Model,
    cap: float,
    *,
    bends: Bends = "always",
) -> Slide | None:
    """Find a legal charge within `cap`: the shortest, if `bends` are always looked for."""
    least, nearest = min(_nearest_contact(body, start, target) for start in starts)
    if least > cap:
        return None
    if slide := _direct_charge(body.cspace(least), nearest, least):
        return slide
    if not prospect(body.cspace_round(target), target).is_open:
        return None
    any_one = bends == "if-needed"
    bounds_runs = bends != "never" and list(starts) == [Start(body.mover.at)]
    past = LOOK_PAST if bounds_runs else 0.0
    searches = _searches(body, starts, target.at, body.furthest_contact(target), cap, past)
    for tries, (cspace, paths, length) in enumerate(searches):
        hopes = prospect(cspace, target)
        if any_one and (
            run := straight_run(paths, ends_among(cspace, target, hopes.patches), length)
        ):
            return Slide(cspace, paths, run)
        candidates = hopes.candidates(paths, length, any_one=any_one) if bounds_runs else None
        if candidates and (
            run := _best_candidate(cspace, paths, target, candidates, length, bends)
        ):
            return Slide(cspace, paths, run)
        if candidates and (tries == 0 or length == cap):
            continue  # A barrier costs more to look for than one more try.
        ends = ends_among(cspace, target, hopes.patches)
        if _are_walled_off(cspace, starts, ends):
            break
        if not candidates and (run := shortest_run(paths, ends, length, bends)):
            return Slide(cspace, paths, run)
    return None


def _best_candidate(
    cspace: ConfigurationSpace,
    paths: Paths,
    target: Model,
    candidates: Candidates,
    cap: float,
    bends: Bends,
) -> Run | None:
    met, lanes = candidates
    if not lanes or (met and bends != "always"):
        return met
    ends = ends_among(cspace, target, {lane.end for lane in lanes})
    return shortest_run(paths, ends, met.length + CLOSE if met else cap, bends, lanes) or met


def can_slide_into_contact(body: Body, target: Model, cap: float) -> bool:
    """Say whether there is any legal charge on `target` within `cap`."""
    start = Start(body.mover.at)
    least, nearest = _nearest_contact(body, start, target)
    if least > cap:
        return False
    if cap == math.inf:
        return slide_into_contact(body, [start], target, cap, bends="if-needed") is not None
    # One space and one search serve for every target.
    cspace = body.cspace(max(cap, math.dist(start.at, target.at) + body.furthest_contact(target)))
    if not (hopes := prospect(cspace, target)).is_open:
        return False
    if _direct_charge(cspace, nearest, least):
        return True
    paths = cspace.paths_from([start], cap)
    if candidates := hopes.candidates(paths, cap, any_one=True):
        return _best_candidate(cspace, paths, target, candidates, cap, "if-needed") is not None
    if hopes.has_plain_way(paths, cap):
        return True
    ends = ends_among(cspace, target, hopes.patches)
    if _are_walled_off(cspace, [start], ends):
        return False
    return shortest_run(paths, ends, cap, "if-needed") is not None


def _are_walled_off(
    cspace: ConfigurationSpace, starts: Sequence[Start], ends: list[RunEnd]
) -> bool:
    """Say whether every end is cut off, even from a path that may bend in each excused zone."""
    excused = {number for end in ends for number in end.excused}
    goals = [end.curve.at(0.5) for end in ends]
    return cspace.barriers.part_all([start.at for start in starts], goals, excused)


def _nearest_contact(body: Body, start: Start, target: Model) -> tuple[float, tuple[Start, Point]]:
    """Find the least that a charge from `start` could measure, and where it would end."""
    contact, centre = body.contact_with(target), disc(start.at)
    apart = max(signed_distance(centre, contact), 0.0)
    return start.cost + apart, (start, along(*nearest_points(centre, contact), apart))


def _direct_charge(
    cspace: ConfigurationSpace, leg: tuple[Start, Point], length: float
) -> Slide | None:
    """Try the straight line to the nearest contact, since nothing can be shorter."""
    start, end = leg
    ending = ending_at(cspace, end, charging=True)
    if not ending.legal or cspace.graph.obstacle_on(start.at, end, ending.excused) is not None:
        return None
    return Slide(
        cspace, cspace.graph.search([start], aim_at(end, 0.0), 0.0), Run(length, 0, (end,))
    )


def _searches(
    body: Body, starts: Sequence[Start], centre: Point, within: float, cap: float, past: float = 0.0
) -> Iterator[tuple[ConfigurationSpace, Paths, float]]:
    """Yield ever wider searches towards a place, each with the length to which it is complete."""
    distance = math.dist(body.mover.at, centre)
    for length in widening(distance, cap):
        cspace = body.cspace(max(length, distance + within))
        paths = cspace.graph.search(starts, aim_at(centre, length + past, within))
        if paths.ending != CAPPED and cspace.radius >= cap:
            yield cspace, paths, cap
            return
        yield cspace, paths, length


def shortest_run(
    paths: Paths,
    ends: list[RunEnd],
    cap: float,
    bends: Bends = "always",
    lanes: Sequence[Lane] = (),
) -> Run | None:
    straight = straight_run(paths, ends, cap)
    if bends == "never" or (straight and bends == "if-needed"):
        return straight
    bent = BentRuns(paths, ends, straight.length if straight else cap, lanes)
    return bent.shortest(any_one=bends == "if-needed") or straight


@dataclass(frozen=True)
class Route:
    #: This measures the ideal curve.
    length: float
    mover: Model
    #: `move` accepts this polyline, allowance aside. It is never empty.
    path: tuple[Waypoint, ...]
    #: It bends round these, in order.
    rounds: tuple[Obstacle, ...]
    #: No route is shorter than this. It is `length`, unless the base may turn.
    least: float

    @property
    def proven(self) -> bool:
        """Say whether it is the shortest, as nearly as its polyline is drawn."""
        return self.length <= self.least + 2 * WORTH_TURNING

    @cached_property
    def drawn(self) -> float:
        """Measure the polyline."""
        return sum(starmap(math.dist, pairwise([self.mover.at, *(each.at for each in self.path)])))

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        return poses_of(self.mover, steps_of(self.mover, self.path))

    @property
    def end(self) -> Pose:
        return self.poses[-1]


def route_along(mover: Model, stages: Sequence[Slide | float], allowance: float | None) -> Route:
    """Make a route of slides, and of turns in degrees between them."""
    slides = [stage for stage in stages if isinstance(stage, Slide)]
    path: list[Waypoint] = []
    facing, turning = mover.facing % 360.0, 0.0
    for stage in stages:
        if isinstance(stage, Slide):
            path += map(Waypoint, stage.points(allowance, len(slides))[1:])
            turning = 0.0
            continue
        facing = (facing + stage) % 360.0
        # A waypoint turns the shorter way, so one can stand for turns that add up to under 180.
        joins = path and turning * stage >= 0.0 and abs(turning + stage) < 179.0
        turning = turning + stage if joins else stage
        at = path[-1].at if path else mover.at
        path[len(path) - bool(joins) :] = [Waypoint(at, facing)]
    rounds = tuple(obstacle for slide in slides for obstacle in slide.rounds)
    length = slides[0].length + sum(slide.length - slide.start.cost for slide in slides[1:])
    return Route(length, mover, tuple(path) or (Waypoint(mover.at),), rounds, length)


def bodies_charging(body: Body, target: Model, *, turning: bool = False) -> list[Body]:
    """Give a body to search with for a charge on `target`, and for each neighbour that opens more.

    A charge on such a neighbour may end in contact with `target` too.
    """
    rule, outer = charge_of(body.table), body.circumscribed if turning else body
    own = rule.exemption_for(body.mover, target)
    others = rule.exemptions_at(body.mover, outer.footprint, outer.contact_with(target))
    wider = [each for each in others if not each.zones <= own.zones]
    return [body._replace(exemption=each) for each in (own, *wider)]


def bodies_ending_at(
    body: Body, goal: Point, charging: bool, *, turning: bool = False
) -> list[Body]:
    """Give a body for each charge that opens zones and could end at `goal`, then a plain one."""
    rule, outer = charge_of(body.table), body.circumscribed if turning else body
    found = rule.exemptions_at(body.mover, outer.footprint, disc(goal)) if charging else []
    return [*(body._replace(exemption=each) for each in found), body]


def shortest_of(routes: Iterable[Route | None]) -> Route | None:
    found = [route for route in routes if route]
    if len(found) < 2:
        return found[0] if found else None
    best = min(found, key=lambda route: route.length)
    return replace(best, least=min(route.least for route in found))


def ways_short_of_contact(
    body: Body, goal: Point, orders: Orders, best: Route | None
) -> Iterator[Route]:
    """Yield the shortest ways within the allowance, through zones that some charge would open.

    There are none if no charge that falls short could be shorter than `best`.
    """
    table, mover, cap = body.table, body.mover, cap_of(body.mover, orders)
    if not may_fall_short_at(table, mover, orders, goal):
        return
    if best and not spends_all(best.length, cap):
        return
    box = bounds_of([mover.at], cap + mover.base.swing)
    enemies = (model for model in table.models if model.side != mover.side)
    opened = {charge_of(table).exemption_for(mover, enemy, box).zones for enemy in enemies}
    for zones in sorted(opened, key=sorted):
        if zones and not any(zones < other for other in opened):
            through = body._replace(exemption=Exemption(zones))
            if slide := slide_to(through, [Start(mover.at)], goal, True, cap + TOLERANCE):
                yield route_along(mover, [slide], cap)


def falls_short(body: Body, way: Route, orders: Orders) -> bool:
    """Say whether `move` excuses every zone on a way that ends short of contact."""
    move = judge_move(body.table, body.mover, way.path, orders)
    return not move.free_shots and all(fault.code != "zone" for fault in move.faults)


def might_fall_short(body: Body, goal: Point, orders: Orders, best: Route | None) -> bool:
    """Say whether a detour that uses up the move might be legal, if `best` is too long or None."""
    if best and best.length <= cap_of(body.mover, orders) + TOLERANCE:
        return False
    return any(ways_short_of_contact(body, goal, orders, best))
