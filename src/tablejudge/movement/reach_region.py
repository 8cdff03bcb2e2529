"""The region in which a mover's centre can end its move, in millimetres."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.geometry.compiling import stay_plain
from tablejudge.geometry.paths.areas import covering, joined_to, within_length
from tablejudge.geometry.paths.space import Start, aim_at
from tablejudge.geometry.regions import CURVE_ERROR, union_of
from tablejudge.geometry.shapes import Shape, bounds_of
from tablejudge.geometry.sweep import boxes_meet
from tablejudge.movement.allowance import cap_of
from tablejudge.movement.budget import Budget, OutOfBudget
from tablejudge.movement.ground import Ground, Traveller
from tablejudge.movement.pinning import can_move, has_close_combat
from tablejudge.movement.turning import TURNING_BUDGET, Turns
from tablejudge.movement.turning_places import choices_for, core_of
from tablejudge.movement.ways import traveller_for
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

#: The share of its area by which a region may be out, for having straight sides.
_AREA_ERROR = 5e-4
#: Millimetres. No curve is followed more closely than this.
_FINEST = 1e-5


class Reached(NamedTuple):
    region: BaseGeometry
    #: For a base that may turn: an area that no way of turning can beat.
    most: float | None = None


def reached_by(table: Table, mover: Model, orders: Orders, *, turning: bool = False) -> Reached:
    cap = cap_of(mover, orders)
    if cap == 0.0 or not can_move(table, mover):
        return Reached(shapely.MultiPolygon())
    traveller = traveller_for(table, mover)
    here = [Start(mover.at)]
    if not turning or mover.base.round:
        return Reached(_region(traveller, here, orders, cap))
    with stay_plain():
        core = _region(core_of(traveller), here, orders, cap)
        aim = aim_at(mover.at, cap, within=math.hypot(*table.size) + math.hypot(*mover.at))
        turns = Turns(traveller, choices_for(traveller, aim), Budget(TURNING_BUDGET / 2))
        with suppress(OutOfBudget):
            turns.spread(aim)
        regions, budget = [], Budget(TURNING_BUDGET / 2)
        with suppress(OutOfBudget):
            for facing, turned in turns.by_least_turn():
                if starts := turns.starts(facing):
                    regions.append(_region(turned, starts, orders, cap))
                    budget.spend(len(turned.ground(cap).obstacles))
    return Reached(union_of(regions), core.area)


def _region(
    traveller: Traveller, starts: Sequence[Start], orders: Orders, cap: float
) -> BaseGeometry:
    """At one facing. A small or narrow region is drawn again, with finer curves."""
    ground = traveller.ground(cap)
    no_stopping = _no_stopping(ground, orders, cap)
    paths = None
    if cap < math.inf:
        paths = ground.space.search(starts, aim_at(traveller.mover.at, cap, within=cap))
    error = CURVE_ERROR
    while True:
        if paths:
            region = within_length(paths, cap, error)
        else:
            points = [start.at for start in starts]
            region = joined_to(points, ground.space.shapes, ground.barriers, ground.room, error)
        if no_stopping:
            region = region.difference(covering(no_stopping, error))
        fine_enough = _AREA_ERROR * region.area / (region.length or 1.0)
        if error <= max(fine_enough, _FINEST) or region.is_empty:
            return region
        error = max(fine_enough * 0.8, _FINEST)


def _no_stopping(ground: Ground, orders: Orders, cap: float) -> list[Shape]:
    """Where the mover may pass but not end: on a friend, in a zone it must leave, or in contact."""
    traveller = table, mover, footprint, _ = ground.traveller
    box = bounds_of([mover.at], cap + max(footprint.bounds) + table.options.contact_gap)
    shapes = [each.shape for each in ground.passable if boxes_meet(each.shape.bounds, box)]
    if orders.charge or not has_close_combat(table):
        return shapes
    for enemy in table.models_near(box):
        zone = ground.zone_of(enemy)
        kept_off = (
            zone and table.options.zone_from == "edge" and zone.radius >= table.options.contact_gap
        )
        if enemy.side != mover.side and not kept_off:
            shapes.append(traveller.contact_with(enemy))
    return shapes
