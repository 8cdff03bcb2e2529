"""Several paths may arrive on one arc. Each keeps only the part where it could be the shortest."""

import math

from tablejudge.geometry.compiling import kernel
from tablejudge.geometry.paths.kernel.arcs import ARC_ROW, FULL_TURN, HALF, MID_X, MID_Y, Arcs
from tablejudge.geometry.paths.kernel.clearance import GRAZE, Leg
from tablejudge.geometry.paths.kernel.fans import Fan


@kernel(_nrt=False)
def _place(arcs: Arcs, arc: int, hand: float, dx: float, dy: float) -> float:
    """The angle from an arc's middle to where a path in some direction touches it."""
    mid_x, mid_y = arcs.rows[arc * ARC_ROW + MID_X], arcs.rows[arc * ARC_ROW + MID_Y]
    nx, ny = hand * dy, -hand * dx
    return math.atan2(mid_x * ny - mid_y * nx, mid_x * nx + mid_y * ny)


@kernel(_nrt=False)
def room_on(arcs: Arcs, arc: int, hand: float, leg: Leg) -> float:
    """How far a path that arrives by `leg` can wrap an arc."""
    half = arcs.rows[arc * ARC_ROW + HALF]
    if half >= math.pi:
        return FULL_TURN
    return max(half - hand * _place(arcs, arc, hand, leg.dx, leg.dy), 0.0)


@kernel(_nrt=False)
def room_beside(rival: Fan, arcs: Arcs, arc: int, hand: float, leg: Leg, cost: float) -> float:
    """How much of the arc a new arrival can do better than `rival` on; negative if none."""
    ahead = _place(arcs, arc, rival.hand, rival.dx, rival.dy)
    ahead = hand * (ahead - _place(arcs, arc, hand, leg.dx, leg.dy))
    if arcs.rows[arc * ARC_ROW + HALF] >= math.pi:
        ahead = (ahead + math.pi) % FULL_TURN - math.pi
    wrap = rival.radius * abs(ahead)
    if cost > rival.cost + wrap + GRAZE:
        return -1.0  # The rival gets here sooner, even if it has to double back.
    if hand != rival.hand:
        return FULL_TURN
    if ahead <= 1e-12:
        return -1.0 if cost >= rival.cost + wrap - 1e-9 else FULL_TURN
    return ahead if cost + wrap >= rival.cost else FULL_TURN
