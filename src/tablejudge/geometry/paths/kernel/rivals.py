"""Several paths may arrive on one arc. Each keeps only the part where it could be the shortest."""

import math

from tablejudge.geometry.compiling.dialect import primitive
from tablejudge.geometry.core.lines import Line
from tablejudge.geometry.core.tolerance import ROUNDING
from tablejudge.geometry.paths.kernel.arcs import ARC_ROW, HALF, MID_X, MID_Y, Arcs
from tablejudge.geometry.paths.kernel.clearance import GRAZE
from tablejudge.geometry.paths.kernel.fans import SAME_ANGLE, Fan


@primitive
def _place(arcs: Arcs, arc: int, hand: float, dx: float, dy: float) -> float:
    """The angle from an arc's middle to where a path in some direction touches it."""
    mid_x, mid_y = arcs.rows[arc * ARC_ROW + MID_X], arcs.rows[arc * ARC_ROW + MID_Y]
    nx, ny = hand * dy, -hand * dx
    return math.atan2(mid_x * ny - mid_y * nx, mid_x * nx + mid_y * ny)


@primitive
def room_on(arcs: Arcs, arc: int, hand: float, leg: Line) -> float:
    """How far a path that arrives by `leg` can wrap an arc."""
    half = arcs.rows[arc * ARC_ROW + HALF]
    if half >= math.pi:
        return math.tau
    return max(half - hand * _place(arcs, arc, hand, leg.dx, leg.dy), 0.0)


@primitive
def room_beside(rival: Fan, arcs: Arcs, arc: int, hand: float, leg: Line, cost: float) -> float:
    """How much of the arc a new arrival can do better than `rival` on; negative if none."""
    ahead = _place(arcs, arc, rival.hand, rival.dx, rival.dy)
    ahead = hand * (ahead - _place(arcs, arc, hand, leg.dx, leg.dy))
    if arcs.rows[arc * ARC_ROW + HALF] >= math.pi:
        ahead = (ahead + math.pi) % math.tau - math.pi
    wrap = rival.radius * abs(ahead)
    if cost > rival.cost + wrap + GRAZE:
        return -1.0  # The rival gets here sooner, even if it has to double back.
    if hand != rival.hand:
        return math.tau
    if ahead <= SAME_ANGLE:
        return -1.0 if cost >= rival.cost + wrap - ROUNDING else math.tau
    return ahead if cost + wrap >= rival.cost else math.tau
