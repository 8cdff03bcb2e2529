"""Shortest ways, in millimetres and without words, for the questions that plan a move.

Nothing here asks whether the mover may move at all. `base` puts a stand-in for its base in its
place, and `ignoring` takes pieces off the table, zones and all.
"""

import math
from collections.abc import Iterator, Sequence

from tablejudge.geometry.compiling import stay_plain
from tablejudge.geometry.distance import distance, nearest_points
from tablejudge.geometry.paths.space import Start
from tablejudge.geometry.shapes import Point, bearing, disc
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.allowance import allowance_of
from tablejudge.movement.endings import contacts_with, ending_at
from tablejudge.movement.fixed_facing import Bends, Track, charge_track, track_to, track_to_end
from tablejudge.movement.ground import Traveller
from tablejudge.movement.turning_places import core_of, swing_of
from tablejudge.movement.turning_search import Quest, with_turns
from tablejudge.movement.way import Way, way_along
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Base, Model
from tablejudge.table.table import Table

_NOTHING: frozenset[str] = frozenset()
#: Millimetres. Charges that end closer together than this, touching the same enemies, are one.
_DISTINCT = 0.5


def traveller_for(
    table: Table,
    mover: Model,
    ignoring: frozenset[str] = _NOTHING,
    base: Base | None = None,
) -> Traveller:
    return Traveller(table, mover, (base or mover.base).placed((0.0, 0.0), mover.facing), ignoring)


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
    any_one: bool = False,
    facings: tuple[float, ...] = (),
) -> Way | None:
    """The shortest legal way to a point within `cap`, or with `any_one` the first that is found."""
    traveller = traveller_for(table, mover, ignoring, base)
    allowance, cap = allowance_of(mover, orders), cap + TOLERANCE

    def finish(traveller: Traveller, starts: Sequence[Start], cap: float) -> Track | None:
        return track_to(traveller, starts, goal, orders.charge, cap)

    track = finish(traveller, [Start(mover.at)], cap)
    way = way_along(mover, [track], allowance) if track else None
    if not turning or (base or mover.base).round or (way and any_one):
        return way
    with stay_plain():
        if orders.charge and could_touch_at(traveller, goal):
            least, guide = math.dist(mover.at, goal), [mover.at, goal]
        elif core := finish(core_of(traveller), [Start(mover.at)], cap):
            least, guide = core.length, core.points()
        else:
            return None
        quest = Quest(finish, goal, 0.0, least, guide, facings, enough=cap if any_one else 0.0)
        return with_turns(traveller, quest, way, cap, allowance)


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
    any_one: bool = False,
) -> Way | None:
    """The shortest legal charge within `cap`, or with `any_one` the first that is found."""
    traveller = traveller_for(table, mover)
    allowance, cap = _charge_allowance(table, mover, cap), cap + TOLERANCE

    def finish(traveller: Traveller, starts: Sequence[Start], cap: float) -> Track | None:
        return charge_track(traveller, starts, target, cap, bends="never")

    bends: Bends = "if-needed" if any_one else "always"
    track = charge_track(traveller, [Start(mover.at)], target, cap, bends=bends)
    way = way_along(mover, [track], allowance) if track else None
    if not turning or mover.base.round or (way and any_one):
        return way
    swing = swing_of(traveller)
    contact, centre = swing.contact_with(target), disc(mover.at, 0.0)
    within = swing.furthest_contact(target)
    # The base reaches furthest with a corner pointing at the target.
    ahead = bearing(*nearest_points(centre, target.shape))
    aside = math.degrees(math.atan2(mover.base.width, mover.base.length))
    guide = [pose.at for pose in way.poses] if way else [mover.at, target.at]
    quest = Quest(
        finish, target.at, within, distance(centre, contact), guide, (ahead - aside, ahead + aside)
    )
    if any_one:
        quest = quest._replace(enough=cap)
    with stay_plain():
        return with_turns(traveller, quest, way, cap, allowance) if quest.least <= cap else None


def charges_on(
    table: Table,
    mover: Model,
    target: Model,
    *,
    cap: float = math.inf,
) -> Iterator[Way]:
    """The shortest charge; then one to the middle and to each end of each legal stretch."""
    shortest = charge_on(table, mover, target, cap=cap)
    if shortest is None:
        return
    yield shortest
    traveller = traveller_for(table, mover)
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
            yield way_along(mover, [track], _charge_allowance(table, mover, cap))


def _charge_allowance(table: Table, mover: Model, cap: float) -> float | None:
    if cap < math.inf:
        return cap
    orders = next((orders for orders in table.pack.orders.values() if orders.charge), None)
    return orders and allowance_of(mover, orders)
