"""The region in which a mover's centre can end its move, in millimetres."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tablejudge.geometry.core.tolerance import CURVE_ERROR
from tablejudge.geometry.paths.areas import covering, joined_to, within_length
from tablejudge.geometry.paths.graph import Start, aim_at
from tablejudge.geometry.regions import Region, union
from tablejudge.movement.routing.cspace import Body, body_of
from tablejudge.movement.routing.endings import no_stopping
from tablejudge.movement.routing.turning import TURNING_BUDGET, Turns
from tablejudge.movement.routing.turning_places import choices_for
from tablejudge.movement.rules.orders import can_move, cap_of
from tablejudge.rulings.budget import Budget, OutOfBudget
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

#: The share of its area by which a region may be out, for having straight sides.
_AREA_ERROR = 5e-4
#: Millimetres. No curve is followed more closely than this.
_FINEST = 1e-5


class Reached(NamedTuple):
    region: Region
    #: For a base that may turn: an area that no way of turning can beat.
    most: float | None = None


def reached_by(table: Table, mover: Model, orders: Orders, *, turning: bool = False) -> Reached:
    cap = cap_of(mover, orders)
    if cap == 0.0 or not can_move(table, mover):
        return Reached(union([]))
    body = body_of(table, mover)
    here = [Start(mover.at)]
    if not turning or mover.base.round:
        return Reached(_region(body, here, orders, cap))
    core = _region(body.inscribed, here, orders, cap)
    aim = aim_at(mover.at, cap, within=math.hypot(*table.size) + math.hypot(*mover.at))
    turns = Turns(body, choices_for(body, aim), Budget(TURNING_BUDGET / 2))
    with suppress(OutOfBudget):
        turns.spread(aim)
    regions, budget = [], Budget(TURNING_BUDGET / 2)
    with suppress(OutOfBudget):
        for facing, turned in turns.by_least_turn():
            if starts := turns.starts(facing):
                regions.append(_region(turned, starts, orders, cap))
                budget.spend(len(turned.cspace(cap).obstacles))
    return Reached(union(regions), core.area)


def _region(body: Body, starts: Sequence[Start], orders: Orders, cap: float) -> Region:
    """At one facing. A small or narrow region is drawn again, with finer curves."""
    cspace = body.cspace(cap)
    kept_out = no_stopping(cspace, orders, cap)
    paths = None
    if cap < math.inf:
        paths = cspace.graph.search(starts, aim_at(body.mover.at, cap, within=cap))
    error = CURVE_ERROR
    while True:
        if paths:
            region = within_length(paths, cap, error)
        else:
            points = [start.at for start in starts]
            region = joined_to(points, cspace.barriers, cspace.room, error)
        if kept_out:
            region -= covering(kept_out, error)
        fine_enough = _AREA_ERROR * region.area / (region.length or 1.0)
        if error <= max(fine_enough, _FINEST) or not region:
            return region
        error = max(fine_enough * 0.8, _FINEST)
