"""Where a move may end: at one point, and all along a charge's possible points of contact."""

import math
from collections.abc import Collection, Iterator
from functools import cache, cached_property, partial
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
from tablejudge.geometry.core.shapes import Bounds, Point, Shape, bounds_of, boxes_meet, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Paths
from tablejudge.geometry.paths.runs import BranchAndBound, Candidates, Patch, RunEnd, patch_on
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.planning.cspace import ConfigurationSpace, Obstacle
from tablejudge.rules.charges import (
    charge_of,
    enemies_perhaps_touched,
)
from tablejudge.rules.solids import solid_for
from tablejudge.rules.zones import enemies_touching


class Ending(NamedTuple):
    """What it means to end a move at some point."""

    #: The mover would be standing in this, if in anything.
    inside: Obstacle | None
    contacts: list[Model]
    #: Those contacts need Charge orders that the mover does not have.
    needs_charge: bool
    #: A straight run to this point may cross the zones with these numbers.
    excused: tuple[int, ...]
    #: It is out of contact with the enemy for which zones were opened.
    misses: bool = False

    @property
    def legal(self) -> bool:
        return self.inside is None and not self.needs_charge and not self.misses


def ending_at(cspace: ConfigurationSpace, at: Point, charging: bool) -> Ending:
    table, mover, footprint, ignoring, exemption = cspace.body
    base = footprint.shifted(*at)
    contacts = [enemy for enemy in enemies_touching(table, mover, base) if enemy.id not in ignoring]
    charged = charge_of(table).excused_by_contact(contacts) if charging and contacts else []
    near = cspace.graph.shapes_near(bounds_of([at], TOLERANCE)) if charged else ()
    zones = {*near, *(cspace.zone_numbers[name] for name in charged if name in cspace.zone_numbers)}
    numbers = tuple(
        number
        for number in sorted(zones)
        if (zone := cspace.obstacles[number].zone)
        and charge_of(table).is_excused(zone, base, contacts)
    )
    needs_charge = bool(contacts) and not charging
    misses = exemption.target not in (None, *(enemy.id for enemy in contacts))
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
    """List where the mover may pass but not end: on a friend, in a zone to leave, or in contact."""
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

    ends: list[RunEnd]
    in_the_way: list[Obstacle]


def contacts_with(cspace: ConfigurationSpace, target: Model) -> Contacts:
    return cspace.cached(("contacts", target.id), lambda: _work_out_contacts(cspace, target))


def ends_among(
    cspace: ConfigurationSpace, target: Model, patches: Collection[Patch]
) -> list[RunEnd]:
    """List the ends of `contacts_with` that come within some patches."""
    key = "ends", target.id, frozenset(patches)
    return cspace.cached(key, lambda: _work_out_contacts(cspace, target, patches).ends)


def _work_out_contacts(
    cspace: ConfigurationSpace, target: Model, patches: Collection[Patch] = ()
) -> Contacts:
    """Find the legal ends that the shortest charge could have, from an arrangement of rims.

    Whether a point of contact is legal, and which zones it excuses, changes only across a few
    rims. A run ends as soon as it may, so it ends on one of them. They are cut where they cross,
    and each piece and each cut is judged once; so no legal place is too small to be found.
    """

    def is_wanted(curve: Curve) -> bool:
        return not patches or any(distance_to(curve, p.at) <= p.radius for p in patches)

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
    ends: list[RunEnd] = []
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
            ends.append(RunEnd(place, tuple(sorted(set(ending.excused).intersection(*at_ends)))))
        elif ending.inside:
            in_the_way.append(ending.inside)
    others = {(each.id, not each.zone): each for each in in_the_way if each.id != target.id}
    return Contacts(ends, list(others.values()))


def _rounded(point: Point) -> Point:
    """Round more finely than `ROUNDING`, so that a point stays on its curves but is judged once."""
    return round(point[0], 10), round(point[1], 10)


def _deciding_curves(cspace: ConfigurationSpace, contact: Shape) -> list[Curve]:
    """List the rim of `contact`, and what lies within it of the other rims that matter."""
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
    if target := cspace.body.exemption.target:
        shapes.add(cspace.body.contact_with(cspace.body.table.model(target)))
    return {shape for shape in shapes if signed_distance(shape, contact) <= TOLERANCE}


def _shapes_of(cspace: ConfigurationSpace, obstacle: Obstacle) -> Iterator[Shape]:
    yield obstacle.shape
    if obstacle.zone:
        yield cspace.contact_with(obstacle.zone.owner)
        if charge_of(cspace.body.table).excuses_overlaps:
            # Just deep enough for the zone to cover the charger, and so be excused.
            yield obstacle.shape.grown(-min(2 * TOLERANCE, obstacle.shape.radius))


#: Patches are halved to so many millimetres before any run is thought of.
_COARSE = 6.0


def prospect(cspace: ConfigurationSpace, target: Model) -> "Prospect":
    return cspace.cached(("prospect", target.id), lambda: Prospect(cspace, target))


class Prospect:
    """A charge on `target`, in a space that holds every point of contact with it."""

    def __init__(self, cspace: ConfigurationSpace, target: Model) -> None:
        self._cspace, self._target, body = cspace, target, cspace.body
        self._contact = cspace.contact_with(target)
        self._all_excused = charge_of(body.table).excuses_overlaps
        self._none_excused = not charge_of(body.table).excused_by_contact([target])
        #: The mover can stand this far inside the rim of contact.
        self._width = body.table.options.contact_gap + 2 * TOLERANCE
        self._width += solid_for(body.table, body.mover, target).depth
        numbers = cspace.graph.shapes_near(widened(self._contact.bounds, 2 * TOLERANCE))
        boxes = cspace.cached(("boxes",), lambda: [shape.bounds for shape in cspace.graph.shapes])
        self._near = [(n, cspace.obstacles[n], boxes[n]) for n in numbers]
        self._barring = [
            row
            for row in self._near
            if not (row[1].zone and (self._all_excused or row[1].id == target.id))
        ]
        self._whole = [patch_on(curve, self._width) for curve in rim_of(self._contact)]
        self._perhaps = cache(self._perhaps_excused)

    @cached_property
    def is_open(self) -> bool:
        """Say whether some end might be legal. False is a proof that none is."""
        return any(map(self._is_open, self._whole))

    @cached_property
    def patches(self) -> list[Patch]:
        """List patches that hold every legal end."""
        return [part for patch in self._whole for part in self._narrowed(patch)]

    def candidates(self, paths: Paths, cap: float, *, any_one: bool = False) -> Candidates | None:
        """Bound the runs of charges within `cap`, or give None if a charge might need no run."""
        graph, start = self._cspace.graph, self._cspace.body.mover.at
        near = [p for p in self.patches if math.dist(start, p.at) - p.radius <= cap]
        if not near:
            return Candidates(None, [])
        if not (all(map(self._is_in_zones, near)) and graph.is_free(start)):
            return None
        runs = self._cspace.cached((paths.aim, cap), lambda: BranchAndBound(paths, cap))
        return runs.search(near, self._perhaps, cache(self._excused), any_one=any_one)

    def has_plain_way(self, paths: Paths, cap: float) -> bool:
        """Say whether one of a few places of contact is within `cap`, by a way through no zone."""
        places = (p.curve.at(share) for p in self.patches for share in (0.1, 0.5, 0.9))
        return any(paths.to(at, cap) and self._excused(at) is not None for at in places)

    def _is_open(self, patch: Patch) -> bool:
        if self._is_ruled_out(patch):
            return False
        return patch.curve.length <= _COARSE or any(map(self._is_open, patch.halves))

    def _narrowed(self, patch: Patch) -> list[Patch]:
        if self._is_ruled_out(patch):
            return []
        if patch.curve.length <= _COARSE:
            return [patch]
        halves = patch.halves
        parts = [part for half in halves for part in self._narrowed(half)]
        return [patch] if parts == list(halves) else parts

    def _is_in_zones(self, patch: Patch) -> bool:
        if next(_holding(self._near, patch), None) is not None:
            return True
        return patch.curve.length > _COARSE and all(map(self._is_in_zones, patch.halves))

    def _is_ruled_out(self, patch: Patch) -> bool:
        return any(not self._may_excuse(n, patch) for n in _holding(self._barring, patch))

    def _perhaps_excused(self, patch: Patch) -> tuple[int, ...] | None:
        if self._is_ruled_out(patch):
            return None
        return tuple(number for number in self._zones if self._may_excuse(number, patch))

    @cached_property
    def _zones(self) -> list[int]:
        """Number the zones that cover a place of contact, or whose models could be touched."""
        table, mover, footprint, *_ = self._cspace.body
        touched = enemies_perhaps_touched(table, mover, footprint, [self._contact])
        numbers = self._cspace.zone_numbers
        owned = (numbers[enemy.id] for enemy in touched if enemy.id in numbers)
        return sorted({*owned, *(number for number, each, _ in self._near if each.zone)})

    def _may_excuse(self, number: int, patch: Patch) -> bool:
        shape, _, zone, *_ = self._cspace.obstacles[number]
        if zone is None or self._none_excused:
            return False
        if self._all_excused and depth_at(patch.at, shape) >= -patch.radius:
            return True
        return depth_at(patch.at, self._cspace.contact_with(zone.owner)) >= -patch.radius

    def _excused(self, at: Point) -> tuple[int, ...] | None:
        ending = ending_at(self._cspace, at, charging=True)
        return ending.excused if ending.legal and self._target in ending.contacts else None


def _holding(obstacles: list[tuple[int, Obstacle, Bounds]], patch: Patch) -> Iterator[int]:
    """Yield the numbers of the obstacles that a patch lies wholly inside."""
    _, _, (x, y), reach = patch
    for number, obstacle, (left, bottom, right, top) in obstacles:
        in_box = left + reach < x < right - reach and bottom + reach < y < top - reach
        if in_box and depth_at((x, y), obstacle.shape) > reach:
            yield number
