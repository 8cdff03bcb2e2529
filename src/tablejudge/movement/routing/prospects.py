"""What can be told of a charge quickly, from patches of the places of contact with its target."""

import math
from collections.abc import Iterator
from functools import cache, cached_property

from tablejudge.geometry.core.distance import depth_at
from tablejudge.geometry.core.rims import rim_of
from tablejudge.geometry.core.shapes import Bounds, Point, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.sieve import Patch, Sieve, Sifted, patch_on
from tablejudge.movement.routing.cspace import ConfigurationSpace, Obstacle
from tablejudge.movement.routing.endings import ending_at
from tablejudge.movement.rules.charges import (
    crosses_other_zones,
    enemies_perhaps_touched,
    goes_for_nearest,
)
from tablejudge.movement.rules.solids import solid_for
from tablejudge.table.pieces import Model

#: Millimetres. Patches are halved to this length before any run is thought of.
_COARSE = 6.0


def prospect(cspace: ConfigurationSpace, target: Model) -> "Prospect":
    return cspace.remember(("prospect", target.id), lambda: Prospect(cspace, target))


class Prospect:
    """A charge on `target`, in a space that holds every point of contact with it."""

    def __init__(self, cspace: ConfigurationSpace, target: Model) -> None:
        self._cspace, self._target, body = cspace, target, cspace.body
        self._contact = cspace.contact_with(target)
        self._all_excused = crosses_other_zones(body.table)
        self._none_excused = goes_for_nearest(body.table)
        #: How far inside the rim of contact the mover can stand.
        self._width = body.table.options.contact_gap + 2 * TOLERANCE
        self._width += solid_for(body.table, body.mover, target).depth
        numbers = cspace.graph.shapes_near(widened(self._contact.bounds, 2 * TOLERANCE))
        boxes = cspace.remember(("boxes",), lambda: [shape.bounds for shape in cspace.graph.shapes])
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
        """False is a proof that no end is legal."""
        return any(map(self._is_open, self._whole))

    @cached_property
    def patches(self) -> list[Patch]:
        """They hold every legal end."""
        return [part for patch in self._whole for part in self._narrowed(patch)]

    def sifted(self, cap: float, *, any_one: bool = False) -> Sifted | None:
        """The runs of charges within `cap`; None if a charge might need no run."""
        graph, start = self._cspace.graph, self._cspace.body.mover.at
        near = [p for p in self.patches if math.dist(start, p.at) - p.reach <= cap]
        if not near:
            return Sifted(None, [])
        if not (all(map(self._is_in_zones, near)) and graph.is_free(start)):
            return None
        return self._sieve(cap).sift(near, self._perhaps, cache(self._excused), any_one=any_one)

    def has_plain_way(self, cap: float) -> bool:
        """Whether one of a few places of contact is within `cap` by a way that crosses no zone."""
        paths = self._sieve(cap).paths
        places = (p.curve.at(share) for p in self.patches for share in (0.1, 0.5, 0.9))
        return any(paths.to(at, cap) and self._excused(at) is not None for at in places)

    def _sieve(self, cap: float) -> Sieve:
        cspace = self._cspace
        start = cspace.body.mover.at
        return cspace.remember(("sieve", cap), lambda: Sieve(cspace.graph, start, cap))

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
        """Those that reach a place of contact, or whose owners could be touched there."""
        table, mover, footprint, *_ = self._cspace.body
        touched = enemies_perhaps_touched(table, mover, footprint, [self._contact])
        numbers = self._cspace.zone_numbers
        owned = (numbers[enemy.id] for enemy in touched if enemy.id in numbers)
        return sorted({*owned, *(number for number, each, _ in self._near if each.zone)})

    def _may_excuse(self, number: int, patch: Patch) -> bool:
        shape, _, zone, *_ = self._cspace.obstacles[number]
        if zone is None or self._none_excused:
            return False
        if self._all_excused and depth_at(patch.at, shape) >= -patch.reach:
            return True
        return depth_at(patch.at, self._cspace.contact_with(zone.owner)) >= -patch.reach

    def _excused(self, at: Point) -> tuple[int, ...] | None:
        ending = ending_at(self._cspace, at, charging=True)
        return ending.excused if ending.legal and self._target in ending.contacts else None


def _holding(obstacles: list[tuple[int, Obstacle, Bounds]], patch: Patch) -> Iterator[int]:
    """The numbers of those that a patch lies wholly inside."""
    _, _, (x, y), reach = patch
    for number, obstacle, (left, bottom, right, top) in obstacles:
        in_box = left + reach < x < right - reach and bottom + reach < y < top - reach
        if in_box and depth_at((x, y), obstacle.shape) > reach:
            yield number
