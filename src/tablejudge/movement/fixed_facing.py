"""The shortest way to a point, or into contact, for a base that keeps its facing."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tablejudge.geometry.distance import gap, nearest_points
from tablejudge.geometry.paths.bends import BentRuns
from tablejudge.geometry.paths.kernel.search import ARRIVED, CAPPED, TIRED
from tablejudge.geometry.paths.rims import Side
from tablejudge.geometry.paths.runs import End, Run, straight_run
from tablejudge.geometry.paths.space import Paths, Start, aim_at
from tablejudge.geometry.shapes import Point, disc
from tablejudge.geometry.sweep import along
from tablejudge.movement.endings import contacts_with, ending_at
from tablejudge.movement.ground import Ground, Obstacle, Traveller, widening
from tablejudge.table.pieces import Model

#: In the search's own count. A search this long may be a vain one, which a barrier shows sooner.
_PATIENCE = 2e5
#: Millimetres by which a polyline may be longer than the curve: as a rule, and at the least.
_EXCESS, _LEAST_EXCESS = 0.025, 1e-4

#: When to look for a charge that bends as its run begins, which takes far longer.
Bends = Literal["always", "if-needed", "never"]


class Track(NamedTuple):
    """A path that a search found."""

    ground: Ground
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
        return [self.ground.obstacles[number] for number in self.paths.wrapped(self.run.fan)]

    def points(self, allowance: float | None = None, tracks: int = 1) -> list[Point]:
        """A polyline from its start, as one of so many `tracks` of a way.

        It is drawn finely enough to keep to an allowance that the curve keeps to.
        """
        spare = (
            math.inf if allowance is None or allowance < self.length else allowance - self.length
        )
        excess = min(max(spare, _LEAST_EXCESS), _EXCESS) / tracks
        first, *rest = self.run.points
        return [*self.paths.waypoints(self.run.fan, first, excess), *rest]


def track_to(
    traveller: Traveller, starts: Sequence[Start], goal: Point, charging: bool, cap: float
) -> Track | None:
    """The shortest legal path to a point. On Charge orders it may be a charge."""
    least = math.dist(traveller.mover.at, goal)
    if least > cap:
        return None
    for length in widening(least, cap):
        ground = traveller.ground(length)
        ending = ending_at(ground, goal, charging)
        if not ending.legal:
            return None
        if ending.excused:
            return track_to_end(traveller, starts, goal, cap)
        within = min(cap, ground.radius)
        aim = aim_at(goal, within, stop=True)
        paths = ground.space.search(starts, aim, _PATIENCE)
        goes_on = paths.ending == TIRED or (paths.ending == CAPPED and within < cap)
        if goes_on and ground.barriers.part_all([start.at for start in starts], [goal]):
            return None
        if paths.ending == TIRED:
            paths = ground.space.search(starts, aim)
        if paths.ending == ARRIVED:
            fan, found = paths.arrival()
            return Track(ground, paths, Run(found, fan, (goal,)))
        if paths.ending != CAPPED or within == cap:
            break
    return None


def track_to_end(
    traveller: Traveller, starts: Sequence[Start], end: Point, cap: float
) -> Track | None:
    """The shortest charge that ends at a given legal point."""
    for ground, paths, length in _searches(traveller, starts, end, 0.0, cap):
        ends = [End(Side(end, end), ending_at(ground, end, charging=True).excused)]
        if run := _shortest_run(paths, ends, length):
            return Track(ground, paths, run)
    return None


def charge_track(
    traveller: Traveller,
    starts: Sequence[Start],
    target: Model,
    cap: float,
    *,
    bends: Bends = "always",
) -> Track | None:
    """The shortest legal charge on `target` within `cap`, if `bends` are always looked for."""
    least, nearest = min(_nearest_contact(traveller, start, target) for start in starts)
    if least > cap:
        return None
    if track := _direct_charge(traveller, nearest, least, target):
        return track
    within = traveller.furthest_contact(target)
    for ground, paths, length in _searches(traveller, starts, target.at, within, cap):
        ends = contacts_with(ground, target).ends
        if _are_walled_off(ground, starts, ends):
            break
        if run := _shortest_run(paths, ends, length, bends):
            return Track(ground, paths, run)
    return None


def _are_walled_off(ground: Ground, starts: Sequence[Start], ends: list[End]) -> bool:
    """Whether no end could be reached even by a path that may bend in every excused zone."""
    excused = {number for end in ends for number in end.excused}
    goals = [end.stretch.at(0.5) for end in ends]
    return ground.barriers.part_all([start.at for start in starts], goals, excused)


def _nearest_contact(
    traveller: Traveller, start: Start, target: Model
) -> tuple[float, tuple[Start, Point]]:
    """The least that a charge from `start` could measure, and where it would end."""
    contact, centre = traveller.contact_with(target), disc(start.at, 0.0)
    apart = max(gap(centre, contact), 0.0)
    return start.cost + apart, (start, along(*nearest_points(centre, contact), apart))


def _direct_charge(
    traveller: Traveller, leg: tuple[Start, Point], length: float, target: Model
) -> Track | None:
    """The straight line to the nearest contact, if that is legal: nothing can be shorter."""
    start, end = leg
    ground = traveller.ground(length)
    ending = ending_at(ground, end, charging=True)
    if not ending.legal or ground.space.obstacle_on(start.at, end, ending.excused) is not None:
        return None
    return Track(
        ground, ground.space.search([start], aim_at(end, 0.0), 0.0), Run(length, 0, (end,))
    )


def _searches(
    traveller: Traveller, starts: Sequence[Start], centre: Point, within: float, cap: float
) -> Iterator[tuple[Ground, Paths, float]]:
    """Ever wider searches towards a place, each with the length up to which it is complete."""
    distance = math.dist(traveller.mover.at, centre)
    for length in widening(distance, cap):
        ground = traveller.ground(max(length, distance + within))
        paths = ground.space.search(starts, aim_at(centre, length, within))
        if paths.ending != CAPPED and ground.radius >= cap:
            yield ground, paths, cap
            return
        yield ground, paths, length


def _shortest_run(paths: Paths, ends: list[End], cap: float, bends: Bends = "always") -> Run | None:
    straight = straight_run(paths, ends, cap)
    if bends == "never" or (straight and bends == "if-needed"):
        return straight
    bent = BentRuns(paths, ends, straight.length if straight else cap)
    return bent.shortest(any_one=bends == "if-needed") or straight
