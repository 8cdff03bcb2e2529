"""Shortest ways, in millimetres and without words, for the questions that plan a move.

Nothing here asks whether the mover may move at all. `base` and `facing` put a stand-in for its
base in its place, and `ignoring` takes pieces off the table, zones and all.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tablejudge.geometry.compiling import stay_plain
from tablejudge.geometry.distance import distance, nearest_points
from tablejudge.geometry.paths.space import Start, aim_at
from tablejudge.geometry.shapes import Point, disc
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.allowance import allowance_of
from tablejudge.movement.endings import contacts_with, ending_at
from tablejudge.movement.fixed_facing import Bends, Track, charge_track, track_to, track_to_end
from tablejudge.movement.ground import Obstacle, Traveller, widening
from tablejudge.movement.path import Pose, Waypoint
from tablejudge.movement.turning import WORTH_TURNING, Turns
from tablejudge.movement.turning_places import bearing, choices_for, core_of, swing_of
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Base, Model
from tablejudge.table.table import Table

_NOTHING: frozenset[str] = frozenset()
#: Millimetres. Charges that end closer together than this, touching the same enemies, are one.
_DISTINCT = 0.5


@dataclass(frozen=True)
class Way:
    #: That of the ideal curve.
    length: float
    start: Pose
    #: A polyline that `move` accepts, allowance aside. It is never empty.
    path: tuple[Waypoint, ...]
    #: What it bends round, in order.
    rounds: tuple[Obstacle, ...]
    #: No way is shorter than this. It is `length`, unless the base may turn.
    least: float

    @property
    def proven(self) -> bool:
        """Whether it is the shortest, as nearly as its polyline is drawn."""
        return self.length <= self.least + 2 * WORTH_TURNING

    @cached_property
    def drawn(self) -> float:
        """The polyline's length."""
        points = [self.start.at, *(waypoint.at for waypoint in self.path)]
        return sum(math.dist(*leg) for leg in pairwise(points))

    @property
    def poses(self) -> tuple[Pose, ...]:
        """From start to end. From each to the next it either goes straight or turns."""
        poses = [self.start]
        for at, facing in self.path:
            if at != poses[-1].at:
                poses.append(Pose(at, poses[-1].facing))
            if facing is not None:
                poses.append(Pose(at, facing))
        return tuple(poses)

    @property
    def end(self) -> Pose:
        return self.poses[-1]


class Barrier(NamedTuple):
    """A ring of overlapping obstacles, and for each a point that it shares with the one before."""

    obstacles: tuple[Obstacle, ...]
    links: tuple[Point, ...]

    @property
    def ids(self) -> tuple[str | None, ...]:
        """In the ring's order, each once. None stands for the table's edges."""
        return tuple(dict.fromkeys(obstacle.id for obstacle in self.obstacles))


def traveller_for(
    table: Table,
    mover: Model,
    ignoring: frozenset[str] = _NOTHING,
    base: Base | None = None,
    facing: float | None = None,
) -> Traveller:
    facing = mover.facing if facing is None else facing
    return Traveller(table, mover, (base or mover.base).placed((0.0, 0.0), facing), ignoring)


def way_to(
    table: Table,
    mover: Model,
    goal: Point,
    orders: Orders,
    *,
    cap: float = math.inf,
    turning: bool = False,
    ignoring: frozenset[str] = _NOTHING,
    base: Base | None = None,
    facing: float | None = None,
    any_one: bool = False,
) -> Way | None:
    """The shortest legal way to a point within `cap`, or with `any_one` the first that is found."""
    traveller = traveller_for(table, mover, ignoring, base, facing)
    allowance, cap = allowance_of(mover, orders), cap + TOLERANCE

    def finish(traveller: Traveller, starts: Sequence[Start], cap: float) -> Track | None:
        return track_to(traveller, starts, goal, orders.charge, cap)

    track = finish(traveller, [Start(mover.at)], cap)
    way = _way(mover, [track], allowance) if track else None
    if not turning or (base or mover.base).round or (way and any_one):
        return way
    with stay_plain():
        if orders.charge and could_touch_at(traveller, goal):
            least, guide = math.dist(mover.at, goal), [mover.at, goal]
        elif core := finish(core_of(traveller), [Start(mover.at)], cap):
            least, guide = core.length, core.points()
        else:
            return None
        return _with_turns(
            traveller,
            _Quest(finish, goal, 0.0, least, guide, enough=cap if any_one else 0.0),
            way,
            cap,
            allowance,
        )


def could_touch_at(traveller: Traveller, at: Point) -> bool:
    """Whether the base could be in contact with an enemy there, at some facing."""
    ground = swing_of(traveller).ground(math.dist(traveller.mover.at, at))
    return bool(ending_at(ground, at, charging=True).contacts)


def charge_on(
    table: Table,
    mover: Model,
    target: Model,
    *,
    cap: float = math.inf,
    turning: bool = False,
    ignoring: frozenset[str] = _NOTHING,
    any_one: bool = False,
) -> Way | None:
    """The shortest legal charge within `cap`, or with `any_one` the first that is found."""
    traveller = traveller_for(table, mover, ignoring)
    allowance, cap = _charge_allowance(table, mover, cap), cap + TOLERANCE

    def finish(traveller: Traveller, starts: Sequence[Start], cap: float) -> Track | None:
        return charge_track(traveller, starts, target, cap, bends="never")

    bends: Bends = "if-needed" if any_one else "always"
    track = charge_track(traveller, [Start(mover.at)], target, cap, bends=bends)
    way = _way(mover, [track], allowance) if track else None
    if not turning or mover.base.round or (way and any_one):
        return way
    swing = swing_of(traveller)
    contact, centre = swing.contact_with(target), disc(mover.at, 0.0)
    within = swing.furthest_contact(target)
    # The base reaches furthest with a corner pointing at the target.
    ahead = bearing(*nearest_points(centre, target.shape))
    aside = math.degrees(math.atan2(mover.base.width, mover.base.length))
    guide = [pose.at for pose in way.poses] if way else [mover.at, target.at]
    quest = _Quest(
        finish, target.at, within, distance(centre, contact), guide, (ahead - aside, ahead + aside)
    )
    if any_one:
        quest = quest._replace(enough=cap)
    with stay_plain():
        return _with_turns(traveller, quest, way, cap, allowance) if quest.least <= cap else None


def charges_on(
    table: Table,
    mover: Model,
    target: Model,
    *,
    cap: float = math.inf,
    turning: bool = False,
    ignoring: frozenset[str] = _NOTHING,
) -> Iterator[Way]:
    """The shortest charge; then, at the mover's facing, one to each end of each legal stretch."""
    shortest = charge_on(table, mover, target, cap=cap, turning=turning, ignoring=ignoring)
    if shortest is None:
        return
    yield shortest
    traveller = traveller_for(table, mover, ignoring)
    ground = traveller.ground_round(target)
    ends = contacts_with(ground, target).ends
    points = [stretch.at(0.5) for stretch, _ in ends]
    tried = [(shortest.end.at, ending_at(ground, shortest.end.at, charging=True).contacts)]
    for point in sorted(points, key=lambda point: math.dist(mover.at, point)):
        contacts = ending_at(ground, point, charging=True).contacts
        if any(math.dist(point, at) < _DISTINCT and contacts == same for at, same in tried):
            continue
        if track := track_to_end(traveller, [Start(mover.at)], point, cap + TOLERANCE):
            tried.append((point, contacts))
            yield _way(mover, [track], _charge_allowance(table, mover, cap))


def shut_by(
    table: Table,
    mover: Model,
    goal: Point,
    *,
    ignoring: frozenset[str] = _NOTHING,
    base: Base | None = None,
    facing: float | None = None,
) -> Barrier | None:
    """What parts the mover from a free point at one facing; None if nothing does."""
    return barrier_before(traveller_for(table, mover, ignoring, base, facing), goal)


def barrier_before(
    traveller: Traveller, goal: Point, zoneless: Collection[str | None] = ()
) -> Barrier | None:
    """The zones of the `zoneless` models are no part of it."""
    for length in widening(math.dist(traveller.mover.at, goal), math.inf):
        ground = traveller.ground(length)
        without = {number for name, number in ground.zone_numbers.items() if name in zoneless}
        if ring := ground.barriers.between(traveller.mover.at, goal, without):
            shapes, links = zip(*ring, strict=True)
            return Barrier(tuple(ground.obstacles[shape] for shape in shapes), links)
        if ground.radius == math.inf:
            break
    return None


def _charge_allowance(table: Table, mover: Model, cap: float) -> float | None:
    if cap < math.inf:
        return cap
    orders = next((orders for orders in table.pack.orders.values() if orders.charge), None)
    return orders and allowance_of(mover, orders)


def _way(mover: Model, stages: Sequence[Track | float], allowance: float | None) -> Way:
    """From tracks, and turns in degrees between them."""
    tracks = [stage for stage in stages if isinstance(stage, Track)]
    path: list[Waypoint] = []
    facing, turning = mover.facing % 360.0, 0.0
    for stage in stages:
        if isinstance(stage, Track):
            path += map(Waypoint, stage.points(allowance, len(tracks))[1:])
            turning = 0.0
            continue
        facing = (facing + stage) % 360.0
        # A waypoint turns the shorter way, so one can stand for turns that add up to under 180.
        joins = path and turning * stage >= 0.0 and abs(turning + stage) < 179.0
        turning = turning + stage if joins else stage
        at = path[-1].at if path else mover.at
        path[len(path) - bool(joins) :] = [Waypoint(at, facing)]
    rounds = tuple(obstacle for track in tracks for obstacle in track.rounds)
    length = tracks[0].length + sum(track.length - track.start.cost for track in tracks[1:])
    start = Pose(mover.at, mover.facing)
    return Way(length, start, tuple(path) or (Waypoint(mover.at),), rounds, length)


class _Quest(NamedTuple):
    """What a search with turns is after."""

    #: The shortest last track, from some starts and within a cap.
    finish: Callable[[Traveller, Sequence[Start], float], Track | None]
    #: It ends `within` this far of `centre`, and measures at `least` so much.
    centre: Point
    within: float
    least: float
    guide: Sequence[Point]
    facings: tuple[float, ...] = ()
    #: A way this short ends the search.
    enough: float = 0.0


def _with_turns(
    traveller: Traveller, quest: _Quest, way: Way | None, cap: float, allowance: float | None
) -> Way | None:
    """`way`, or a shorter one that turns."""
    enough = max(quest.least + 2 * WORTH_TURNING, quest.enough)
    tried: dict[tuple[object, ...], float] = {}

    def improve(turns: Turns, way: Way | None, cap: float) -> Way | None:
        for facing, turned in turns.by_least_turn():
            if way and way.length <= enough:
                break
            starts = turns.starts(facing)
            shorter = min(cap, way.length - WORTH_TURNING) if way else cap
            if not starts or tried.get((turned.footprint, *starts), -1.0) >= shorter:
                continue
            tried[turned.footprint, *starts] = shorter
            if track := quest.finish(turned, starts, shorter):
                way = _way(traveller.mover, turns.stages(facing, track), allowance)
        return way

    lengths = [way.length] if way else widening(quest.least + traveller.mover.base.length, cap)
    for length in lengths:
        if way and way.length <= enough:
            break
        aim = aim_at(quest.centre, length, quest.within)
        turns = Turns(traveller, choices_for(traveller, aim, quest.guide, quest.facings))
        way = improve(turns, way, length)
        if not way or way.length > enough:
            turns.spread(aim._replace(cap=way.length) if way else aim)
            way = improve(turns, way, length if turns.capped else cap)
        if way or not turns.capped:
            break
    return way and replace(way, least=min(quest.least, way.length))
