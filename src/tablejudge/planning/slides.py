"""Slides: the shortest paths to a point, or into contact, for a base that keeps its facing.

A route is one slide, or several with turns on the spot between them.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from tablejudge.geometry.core.distance import nearest_points, signed_distance
from tablejudge.geometry.core.rims import Segment
from tablejudge.geometry.core.shapes import Point, Shape, along, bounds_of, disc
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Paths, Start, aim_at
from tablejudge.geometry.paths.runs import (
    CLOSE,
    BentRuns,
    Candidates,
    Lane,
    Run,
    RunEnd,
    straight_run,
)
from tablejudge.geometry.paths.search import ARRIVED, CAPPED, OUT_OF_WORK
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.planning.cspace import Body, ConfigurationSpace, Obstacle, Opening, widening
from tablejudge.planning.endings import ending_at, ends_among, prospect
from tablejudge.rules.charges import (
    charge_of,
    enemies_perhaps_touched,
    may_fall_short_at,
    spends_all,
    zones_opened,
)
from tablejudge.rules.moves import judge_move
from tablejudge.rules.orders import cap_of
from tablejudge.rules.paths import Pose, Waypoint, poses_of, steps_of

#: In the search's own count. A search this long may be a vain one, which a barrier shows sooner.
_WORK_BEFORE_BARRIER = 2e5
#: Millimetres by which a polyline may be longer than the curve: as a rule, and at the least.
_EXCESS, _LEAST_EXCESS = 0.025, 1e-4

#: Millimetres. A turn has to save this much to be worth making.
WORTH_TURNING = 0.01

#: When to look for a charge that bends as its run begins, which takes far longer.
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
        """What it bends round, in order."""
        return [self.cspace.obstacles[number] for number in self.paths.wrapped(self.run.fan)]

    def points(self, allowance: float | None = None, slides: int = 1) -> list[Point]:
        """A polyline from its start, as one of so many `slides` of a way.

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
    """The shortest legal path to a point. On Charge orders it may be a charge."""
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
    """The shortest charge that ends at a given legal point."""
    for cspace, paths, length in _searches(body, starts, end, 0.0, cap):
        ends = [RunEnd(Segment(end, end), ending_at(cspace, end, charging=True).excused)]
        if run := shortest_run(paths, ends, length):
            return Slide(cspace, paths, run)
    return None


def slide_into_contact(
    body: Body,
    starts: Sequence[Start],
    target: Model,
    cap: float,
    *,
    bends: Bends = "always",
) -> Slide | None:
    """The shortest legal charge on `target` within `cap`, if `bends` are always looked for."""
    least, nearest = min(_nearest_contact(body, start, target) for start in starts)
    if least > cap:
        return None
    if slide := _direct_charge(body.cspace(least), nearest, least):
        return slide
    if not prospect(body.cspace_round(target), target).is_open:
        return None
    sifts = bends == "always" and list(starts) == [Start(body.mover.at)]
    searches = _searches(body, starts, target.at, body.furthest_contact(target), cap)
    for tries, (cspace, paths, length) in enumerate(searches):
        sifted = prospect(cspace, target).sifted(length) if sifts else None
        if sifted and (slide := _shortest_sifted(cspace, paths, target, sifted, length)):
            return slide
        if sifted and (tries == 0 or length == cap):
            continue  # A barrier costs more to look for than one more try.
        ends = ends_among(cspace, target, prospect(cspace, target).patches)
        if _are_walled_off(cspace, starts, ends):
            break
        if not sifted and (run := shortest_run(paths, ends, length, bends)):
            return Slide(cspace, paths, run)
    return None


def _shortest_sifted(
    cspace: ConfigurationSpace, paths: Paths, target: Model, sifted: Candidates, cap: float
) -> Slide | None:
    if not sifted.lanes:
        return None
    ends = ends_among(cspace, target, {lane.end for lane in sifted.lanes})
    met = Slide(cspace, sifted.paths, sifted.run) if sifted.paths and sifted.run else None
    run = shortest_run(paths, ends, met.length + CLOSE if met else cap, lanes=sifted.lanes)
    return Slide(cspace, paths, run) if run else met


def can_slide_into_contact(body: Body, target: Model, cap: float) -> bool:
    """Whether there is any legal charge on `target` within `cap`."""
    start, sifted = Start(body.mover.at), None
    least, nearest = _nearest_contact(body, start, target)
    if least > cap:
        return False
    if cap < math.inf:
        # One space serves for every target.
        cspace = body.cspace(
            max(cap, math.dist(start.at, target.at) + body.furthest_contact(target))
        )
        if not prospect(cspace, target).is_open:
            return False
        if _direct_charge(cspace, nearest, least):
            return True
        sifted = prospect(cspace, target).sifted(cap, any_one=True)
        if sifted is None and prospect(cspace, target).has_plain_way(cap):
            return True
    if sifted and (sifted.run or not sifted.lanes):
        return sifted.run is not None
    bends: Bends = "always" if sifted else "if-needed"
    return slide_into_contact(body, [start], target, cap, bends=bends) is not None


def _are_walled_off(
    cspace: ConfigurationSpace, starts: Sequence[Start], ends: list[RunEnd]
) -> bool:
    """Whether no end could be reached even by a path that may bend in every excused zone."""
    excused = {number for end in ends for number in end.excused}
    goals = [end.curve.at(0.5) for end in ends]
    return cspace.barriers.part_all([start.at for start in starts], goals, excused)


def _nearest_contact(body: Body, start: Start, target: Model) -> tuple[float, tuple[Start, Point]]:
    """The least that a charge from `start` could measure, and where it would end."""
    contact, centre = body.contact_with(target), disc(start.at)
    apart = max(signed_distance(centre, contact), 0.0)
    return start.cost + apart, (start, along(*nearest_points(centre, contact), apart))


def _direct_charge(
    cspace: ConfigurationSpace, leg: tuple[Start, Point], length: float
) -> Slide | None:
    """The straight line to the nearest contact, if that is legal: nothing can be shorter."""
    start, end = leg
    ending = ending_at(cspace, end, charging=True)
    if not ending.legal or cspace.graph.obstacle_on(start.at, end, ending.excused) is not None:
        return None
    return Slide(
        cspace, cspace.graph.search([start], aim_at(end, 0.0), 0.0), Run(length, 0, (end,))
    )


def _searches(
    body: Body, starts: Sequence[Start], centre: Point, within: float, cap: float
) -> Iterator[tuple[ConfigurationSpace, Paths, float]]:
    """Ever wider searches towards a place, each with the length up to which it is complete."""
    distance = math.dist(body.mover.at, centre)
    for length in widening(distance, cap):
        cspace = body.cspace(max(length, distance + within))
        paths = cspace.graph.search(starts, aim_at(centre, length, within))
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
    #: That of the ideal curve.
    length: float
    mover: Model
    #: A polyline that `move` accepts, allowance aside. It is never empty.
    path: tuple[Waypoint, ...]
    #: What it bends round, in order.
    rounds: tuple[Obstacle, ...]
    #: No route is shorter than this. It is `length`, unless the base may turn.
    least: float

    @property
    def proven(self) -> bool:
        """Whether it is the shortest, as nearly as its polyline is drawn."""
        return self.length <= self.least + 2 * WORTH_TURNING

    @cached_property
    def drawn(self) -> float:
        """The polyline's length."""
        return sum(math.dist(a.at, b.at) for a, b in pairwise(self.poses))

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        return poses_of(self.mover, steps_of(self.mover, self.path))

    @property
    def end(self) -> Pose:
        return self.poses[-1]


def route_along(mover: Model, stages: Sequence[Slide | float], allowance: float | None) -> Route:
    """From tracks, and turns in degrees between them."""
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


# The searches that a charge needs. Under `charge_through: nearest` there is one for each enemy
# that it could be at, without the zones that this opens. Otherwise there is just one.


def bodies_charging(body: Body, target: Model, *, turning: bool = False) -> list[Body]:
    """For a charge on `target`, and for one on any neighbour that could touch `target` too."""
    if charge_of(body.table).runs_straight:
        return [body]
    outer = body.circumscribed if turning else body
    own = Opening(zones_opened(body.table, body.mover, target), target.id)
    others = _openings_in(outer, outer.contact_with(target))
    wider = [each for each in others if not each.zones <= own.zones]
    return [body._replace(opening=each) for each in (own, *wider)]


def bodies_ending_at(
    body: Body, goal: Point, charging: bool, *, turning: bool = False
) -> list[Body]:
    """For a charge on each enemy that could be touched at `goal`, and last for a plain move."""
    if not (charging and (not charge_of(body.table).runs_straight)):
        return [body]
    openings = _openings_in(body.circumscribed if turning else body, disc(goal))
    return [*(body._replace(opening=each) for each in openings), body]


def _openings_in(outer: Body, place: Shape) -> list[Opening]:
    """The widest first."""
    table, mover, footprint, *_ = outer
    enemies = enemies_perhaps_touched(table, mover, footprint, [place])
    openings = (Opening(zones_opened(table, mover, enemy), enemy.id) for enemy in enemies)
    return sorted(openings, key=lambda each: (-len(each.zones), each.target))


def shortest_of(routes: Iterable[Route | None]) -> Route | None:
    found = [route for route in routes if route]
    if not found:
        return None
    best = min(found, key=lambda route: route.length)
    return replace(best, least=min(route.least for route in found))


def ways_short_of_contact(
    body: Body, goal: Point, orders: Orders, best: Route | None
) -> Iterator[Route]:
    """The shortest ways within the allowance, through the zones that some charge would open.

    There are none if no charge that falls short could be shorter than `best`.
    """
    table, mover, cap = body.table, body.mover, cap_of(body.mover, orders)
    if not may_fall_short_at(table, mover, orders, goal):
        return
    if best and not spends_all(best.length, cap):
        return
    box = bounds_of([mover.at], cap + mover.base.swing)
    enemies = (model for model in table.models if model.side != mover.side)
    opened = {zones_opened(table, mover, enemy, box) for enemy in enemies}
    for zones in sorted(opened, key=sorted):
        if zones and not any(zones < other for other in opened):
            through = body._replace(opening=Opening(zones))
            if slide := slide_to(through, [Start(mover.at)], goal, True, cap + TOLERANCE):
                yield route_along(mover, [slide], cap)


def falls_short(body: Body, way: Route, orders: Orders) -> bool:
    """Whether `move` excuses every zone on one of those ways."""
    move = judge_move(body.table, body.mover, way.path, orders)
    return not move.free_shots and all(fault.code != "zone" for fault in move.faults)


def might_fall_short(body: Body, goal: Point, orders: Orders, best: Route | None) -> bool:
    """Whether a detour that uses up the move might be legal, where `best` is too long or none."""
    if best and best.length <= cap_of(body.mover, orders) + TOLERANCE:
        return False
    return any(ways_short_of_contact(body, goal, orders, best))
