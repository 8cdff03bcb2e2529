"""Where a move may end: at one point, and all along a charge's possible points of contact."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from tablejudge.geometry.core.distance import depth_at, signed_distance
from tablejudge.geometry.core.rims import (
    Curve,
    Rims,
    Segment,
    crossings,
    cut_at,
    distance_to,
    rim_of,
    tight_bounds,
)
from tablejudge.geometry.core.shapes import Point, Shape, bounds_of, boxes_meet, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.runs import End
from tablejudge.geometry.paths.sieve import Patch
from tablejudge.movement.routing.cspace import ConfigurationSpace, Obstacle
from tablejudge.movement.rules.charges import crosses_other_zones, goes_for_nearest, is_excused
from tablejudge.movement.rules.pinning import enemies_touching
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model


class Ending(NamedTuple):
    """What it means to end a move at some point."""

    #: What the mover would be standing in, if anything.
    inside: Obstacle | None
    contacts: list[Model]
    #: Whether those contacts need Charge orders that the mover does not have.
    needs_charge: bool
    #: The numbers of the zones that a straight run to this point may cross.
    excused: tuple[int, ...]
    #: Whether it is out of contact with the enemy for which zones were opened.
    misses: bool = False

    @property
    def legal(self) -> bool:
        return self.inside is None and not self.needs_charge and not self.misses


def ending_at(cspace: ConfigurationSpace, at: Point, charging: bool) -> Ending:
    table, mover, footprint, ignoring, opening = cspace.body
    base = footprint.shifted(*at)
    contacts = [enemy for enemy in enemies_touching(table, mover, base) if enemy.id not in ignoring]
    charged = [enemy.id for enemy in contacts if charging and not goes_for_nearest(table)]
    near = cspace.graph.shapes_near(bounds_of([at], TOLERANCE)) if charged else ()
    zones = {*near, *(cspace.zone_numbers[name] for name in charged if name in cspace.zone_numbers)}
    numbers = tuple(
        number
        for number in sorted(zones)
        if (zone := cspace.obstacles[number].zone) and is_excused(table, zone, base, contacts)
    )
    needs_charge = bool(contacts) and not charging
    misses = opening.target not in (None, *(enemy.id for enemy in contacts))
    return Ending(
        _standing_in(cspace, at, numbers, charged), contacts, needs_charge, numbers, misses
    )


def _standing_in(
    cspace: ConfigurationSpace, at: Point, excused: tuple[int, ...], charged: list[str]
) -> Obstacle | None:
    left, bottom, right, top = cspace.room
    if max(left - at[0], bottom - at[1], at[0] - right, at[1] - top) > TOLERANCE:
        return cspace.obstacles[-1]
    if (number := cspace.graph.obstacle_on(at, at, excused)) is not None:
        return cspace.obstacles[number]
    for obstacle in cspace.passable:
        if (obstacle.full or obstacle.id not in charged) and depth_at(
            at, obstacle.shape
        ) > TOLERANCE:
            return obstacle
    return None


def no_stopping(cspace: ConfigurationSpace, orders: Orders, cap: float) -> list[Shape]:
    """Where the mover may pass but not end: on a friend, in a zone it must leave, or in contact."""
    body = table, mover, footprint, *_ = cspace.body
    box = bounds_of([mover.at], cap + max(footprint.bounds) + table.options.contact_gap)
    shapes = [each.shape for each in cspace.passable if boxes_meet(each.shape.bounds, box)]
    if orders.charge:
        return shapes
    for enemy in table.models_near(box):
        zone = cspace.zone_of(enemy)
        kept_off = (
            zone and table.options.zone_from == "edge" and zone.radius >= table.options.contact_gap
        )
        if enemy.side != mover.side and not kept_off:
            shapes.append(body.contact_with(enemy))
    return shapes


class Contacts(NamedTuple):
    """The places to try for ending a charge on one enemy, and what rules out the rest."""

    ends: list[End]
    in_the_way: list[Obstacle]


def contacts_with(cspace: ConfigurationSpace, target: Model) -> Contacts:
    return cspace.remember(("contacts", target.id), lambda: _work_out_contacts(cspace, target))


def ends_among(cspace: ConfigurationSpace, target: Model, patches: Collection[Patch]) -> list[End]:
    """Those of `contacts_with` that come within some patches."""
    key = "ends", target.id, frozenset(patches)
    return cspace.remember(key, lambda: _work_out_contacts(cspace, target, patches).ends)


def _work_out_contacts(
    cspace: ConfigurationSpace, target: Model, patches: Collection[Patch] = ()
) -> Contacts:
    """The legal ends of a charge that could be the end of the shortest one.

    Whether a point of contact is legal, and which zones it excuses, changes only across a few
    rims. A run ends as soon as it may, so it ends on one of them. They are cut where they cross,
    and each piece and each cut is judged once; so no legal place is too small to be found.
    """

    def is_wanted(curve: Curve) -> bool:
        return not patches or any(distance_to(curve, p.at) <= p.reach for p in patches)

    contact = cspace.contact_with(target)
    curves, zones = _deciding_curves(cspace, contact), list(cspace.zone_numbers.values())
    points = [curve.at(share) for curve in curves for share in (0.0, 1.0)]
    boxed = [(curve, tight_bounds(curve), is_wanted(curve)) for curve in curves if curve.length]
    for (one, box, wanted), (other, other_box, other_wanted) in combinations(boxed, 2):
        if (wanted or other_wanted) and boxes_meet(box, other_box):
            points += crossings(one, other)
    points = list(dict.fromkeys(map(_rounded, points)))
    places: list[Curve] = []
    for curve, (left, bottom, right, top), wanted in boxed:
        if wanted:
            near = ((x, y) for x, y in points if left <= x <= right and bottom <= y <= top)
            places += cut_at(curve, near)
    places += [Segment(point, point) for point in points]

    judged = cache(partial(ending_at, cspace, charging=True))
    ends: list[End] = []
    in_the_way: list[Obstacle] = []
    for place in filter(is_wanted, places):
        middle = place.at(0.5)
        if (solid := cspace.graph.obstacle_on(middle, middle, zones)) is not None:
            in_the_way.append(cspace.obstacles[solid])  # Most are settled this cheaply.
            continue
        ending = judged(middle)
        if ending.legal and target in ending.contacts:
            # On a piece as short as the tolerance, what holds in its middle may not at its ends.
            at_ends = (judged(_rounded(place.at(share))).excused for share in (0.0, 1.0))
            ends.append(End(place, tuple(sorted(set(ending.excused).intersection(*at_ends)))))
        elif ending.inside:
            in_the_way.append(ending.inside)
    others = {(each.id, not each.zone): each for each in in_the_way if each.id != target.id}
    return Contacts(ends, list(others.values()))


def _rounded(point: Point) -> Point:
    """Finer than `ROUNDING`, so that a point stays on its curves and is judged only once."""
    return round(point[0], 10), round(point[1], 10)


def _deciding_curves(cspace: ConfigurationSpace, contact: Shape) -> list[Curve]:
    """The rim of `contact`, and what lies within it of the other rims that matter."""
    own_rim, box = Rims([contact]), widened(contact.bounds, TOLERANCE)
    curves = list(own_rim.curves)
    for shape in sorted(_deciding_shapes(cspace, contact) - {contact}):
        for curve in rim_of(shape):
            if boxes_meet(tight_bounds(curve), box):
                cuts = own_rim.crossings(curve)
                parts = cut_at(curve, cuts)
                curves += [part for part in parts if depth_at(part.at(0.5), contact) >= -TOLERANCE]
                curves += [Segment(point, point) for point in cuts]
    return curves


def _deciding_shapes(cspace: ConfigurationSpace, contact: Shape) -> set[Shape]:
    box = widened(contact.bounds, TOLERANCE)
    near = [cspace.obstacles[number] for number in cspace.graph.shapes_near(box)]
    near += [obstacle for obstacle in cspace.passable if boxes_meet(obstacle.shape.bounds, box)]
    shapes = {shape for obstacle in near for shape in _shapes_of(cspace, obstacle)}
    if target := cspace.body.opening.target:
        shapes.add(cspace.body.contact_with(cspace.body.table.model(target)))
    return {shape for shape in shapes if signed_distance(shape, contact) <= TOLERANCE}


def _shapes_of(cspace: ConfigurationSpace, obstacle: Obstacle) -> Iterator[Shape]:
    yield obstacle.shape
    if obstacle.zone:
        yield cspace.contact_with(obstacle.zone.owner)
        if crosses_other_zones(cspace.body.table):
            # Just deep enough for the zone to cover the charger, and so be excused.
            yield obstacle.shape.grown(-min(2 * TOLERANCE, obstacle.shape.radius))
