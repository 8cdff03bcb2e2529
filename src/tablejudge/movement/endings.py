"""Where a move may end: at one point, and all along a charge's possible points of contact."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tablejudge.geometry.distance import gap
from tablejudge.geometry.paths.rims import Side, Stretch, crossings, cut_at, rim_of
from tablejudge.geometry.paths.runs import End
from tablejudge.geometry.shapes import Point, Shape, disc, widened
from tablejudge.geometry.sweep import boxes_meet
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.ground import Ground, Obstacle
from tablejudge.movement.pinning import enemies_touching, has_close_combat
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

    @property
    def legal(self) -> bool:
        return self.inside is None and not self.needs_charge


def ending_at(ground: Ground, at: Point, charging: bool) -> Ending:
    table, mover, footprint, ignoring = ground.traveller
    base = footprint.shifted(*at)
    contacts = [enemy for enemy in enemies_touching(table, mover, base) if enemy.id not in ignoring]
    charged = [enemy.id for enemy in contacts if charging]
    excused = {ground.zone_numbers[name] for name in charged if name in ground.zone_numbers}
    if charged and table.options.charge_through == "overlapping":
        near = ((n, ground.obstacles[n].zone) for n in ground.space.shapes_near((*at, *at)))
        excused.update(number for number, zone in near if zone and zone.covers(base))
    numbers = tuple(sorted(excused))
    needs_charge = bool(contacts) and not charging and has_close_combat(table)
    return Ending(_standing_in(ground, at, numbers, charged), contacts, needs_charge, numbers)


def _standing_in(
    ground: Ground, at: Point, excused: tuple[int, ...], charged: list[str]
) -> Obstacle | None:
    left, bottom, right, top = ground.room
    if max(left - at[0], bottom - at[1], at[0] - right, at[1] - top) > TOLERANCE:
        return ground.obstacles[-1]
    if (number := ground.space.obstacle_on(at, at, excused)) is not None:
        return ground.obstacles[number]
    for obstacle in ground.passable:
        if obstacle.id not in charged and _depth(at, obstacle.shape) > TOLERANCE:
            return obstacle
    return None


def _depth(point: Point, shape: Shape) -> float:
    return -gap(disc(point, 0.0), shape)


class Contacts(NamedTuple):
    """The places to try for ending a charge on one enemy, and what rules out the rest."""

    ends: list[End]
    in_the_way: list[Obstacle]


_KNOWN: WeakKeyDictionary[Ground, dict[str, Contacts]] = WeakKeyDictionary()


def contacts_with(ground: Ground, target: Model) -> Contacts:
    known = _KNOWN.setdefault(ground, {})
    if target.id not in known:
        known[target.id] = _work_out_contacts(ground, target)
    return known[target.id]


def _work_out_contacts(ground: Ground, target: Model) -> Contacts:
    """The legal ends of a charge that could be the end of the shortest one.

    Whether a point of contact is legal, and which zones it excuses, changes only across a few
    rims. A run ends as soon as it may, so it ends on one of them. They are cut where they cross,
    and each piece and each cut is judged once; so no legal place is too small to be found.
    """
    contact = ground.traveller.contact_with(target)
    stretches, zones = _deciding_stretches(ground, contact), list(ground.zone_numbers.values())
    points = [stretch.at(share) for stretch in stretches for share in (0.0, 1.0)]
    stretches = [stretch for stretch in stretches if stretch.length]
    points += [point for pair in combinations(stretches, 2) for point in crossings(*pair)]
    points = list(dict.fromkeys(map(_rounded, points)))
    places: list[Stretch] = [part for stretch in stretches for part in cut_at(stretch, points)]
    places += [Side(point, point) for point in points]

    judged = cache(partial(ending_at, ground, charging=True))
    ends: list[End] = []
    in_the_way: list[Obstacle] = []
    for place in places:
        middle = place.at(0.5)
        if (solid := ground.space.obstacle_on(middle, middle, zones)) is not None:
            in_the_way.append(ground.obstacles[solid])  # Most are settled this cheaply.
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
    return round(point[0], 10), round(point[1], 10)


def _deciding_stretches(ground: Ground, contact: Shape) -> list[Stretch]:
    """The rim of `contact`, and what lies within it of the other rims that matter."""
    own_rim, box = rim_of(contact), widened(contact.bounds, TOLERANCE)
    stretches = list(own_rim)
    for shape in sorted(_deciding_shapes(ground, contact) - {contact}):
        for stretch in rim_of(shape):
            if boxes_meet(stretch.bounds, box):
                cuts = [point for other in own_rim for point in crossings(stretch, other)]
                parts = cut_at(stretch, cuts)
                stretches += [part for part in parts if _depth(part.at(0.5), contact) >= -TOLERANCE]
                stretches += [Side(point, point) for point in cuts]
    return stretches


def _deciding_shapes(ground: Ground, contact: Shape) -> set[Shape]:
    box = widened(contact.bounds, TOLERANCE)
    near = [ground.obstacles[number] for number in ground.space.shapes_near(box)]
    near += [obstacle for obstacle in ground.passable if boxes_meet(obstacle.shape.bounds, box)]
    shapes = {shape for obstacle in near for shape in _shapes_of(ground, obstacle)}
    return {shape for shape in shapes if gap(shape, contact) <= TOLERANCE}


def _shapes_of(ground: Ground, obstacle: Obstacle) -> Iterator[Shape]:
    yield obstacle.shape
    if obstacle.zone:
        yield ground.traveller.contact_with(obstacle.zone.owner)
        if ground.traveller.table.options.charge_through == "overlapping":
            # Just deep enough for the zone to cover the charger, and so be excused.
            yield obstacle.shape.grown(-min(2 * TOLERANCE, obstacle.shape.radius))
