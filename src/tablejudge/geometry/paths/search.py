"""A* over the tangent graph, which is never built: a leg is tested only when its turn comes."""

import math
from heapq import heappop, heappush
from typing import NamedTuple

from tablejudge.geometry.compiling import Floats, Ints, floats, ints, kernel, none_like
from tablejudge.geometry.paths.arcs import (
    ARC_RADIUS,
    ARC_ROW,
    ARC_SHAPE,
    ARC_X,
    ARC_Y,
    FULL_TURN,
    HALF,
    MID_X,
    MID_Y,
    Arcs,
    touches_arc,
)
from tablejudge.geometry.paths.clearance import GRAZE, Leg, obstacle_on
from tablejudge.geometry.paths.fans import (
    FAN_ROW,
    Fan,
    cost_by,
    fan_at,
    leg_after,
    leg_to,
    may_meet,
    start_at,
    turn_to,
)
from tablejudge.geometry.paths.layout import EXTENT, MIDDLE_X, MIDDLE_Y, SHAPE_ROW, Layout, packed

#: How a search ends: at its goal, with nowhere left, with nowhere left under the cap, or early.
ARRIVED, EXHAUSTED, CAPPED, TIRED = range(4)
_GOAL = -1

#: The least length that a path by some leg could have, then the leg: its fan times `_PER_FAN`,
#: plus 1, plus `_GOAL` or twice its arc (and 1 more to pass that on the left).
_Waiting = tuple[float, int]
_PER_FAN = 1 << 24


class Aim(NamedTuple):
    """Paths are wanted that come within `within` of a point in a length of `cap` or less."""

    x: float
    y: float
    within: float
    cap: float
    #: Whether to stop at the shortest path to the point itself.
    stop: bool


def search(
    layout: Layout, arcs: Arcs, starts: Floats, aim: Aim, patience: float
) -> tuple[Floats, int]:
    """The fans of the shortest paths from `starts` (x, y and cost of each), and how it ended.

    If it arrived, the last fan stands at the goal. `patience` counts shapes looked at, roughly.
    """
    fans = [start_at(starts[at], starts[at + 1], starts[at + 2]) for at in range(0, len(starts), 3)]
    # The fans on each arc form a chain, latest first. Numbers in it count from 1.
    latest, earlier = ints(len(arcs.rows) // ARC_ROW), [0] * len(fans)
    # No arrival dearer than this is of use anywhere on the arc; 0 while there is none.
    dearest = floats(len(latest))
    waiting = none_like((0.0, 0))
    nothing = ints(0)
    ending, spread = EXHAUSTED, 0
    while spread < len(fans) or len(waiting) > 0:
        if spread < len(fans):
            if _offer_legs(layout, arcs, fans[spread], spread, aim, dearest, waiting):
                ending = CAPPED
            spread += 1
            patience -= len(arcs.first)
            if patience < 0:
                return _rows(fans), TIRED
            continue
        code = heappop(waiting)[1]
        parent, choice = code // _PER_FAN, code % _PER_FAN - 1
        arc, hand = choice // 2, 1.0 - 2.0 * (choice % 2)
        x, y, radius, shape = aim.x, aim.y, 0.0, -1.0
        if choice != _GOAL:
            at = arc * ARC_ROW
            x, y, radius = arcs.rows[at + ARC_X], arcs.rows[at + ARC_Y], arcs.rows[at + ARC_RADIUS]
            shape = arcs.rows[at + ARC_SHAPE]
        leg = leg_to(fans[parent], x, y, hand * radius)
        turn = turn_to(fans[parent], leg.dx, leg.dy)
        cost = cost_by(fans[parent], leg, turn)
        room = 0.0
        if choice != _GOAL:
            room = _room(arcs, arc, hand, leg)
            rival = latest[arc]
            while rival > 0 and room >= 0.0:
                room = min(room, _room_beside(fans[rival - 1], hand, leg, cost, arcs, arc))
                rival = earlier[rival - 1]
        patience -= 20
        if room < 0.0 or obstacle_on(layout, leg, GRAZE, nothing) >= 0:
            continue
        fans.append(Fan(x, y, radius, hand, leg.dx, leg.dy, room, cost, float(parent), turn, shape))
        if choice == _GOAL:
            return _rows(fans), ARRIVED
        earlier.append(latest[arc])
        latest[arc] = len(fans)
        if dearest[arc] == 0.0:
            dearest[arc] = cost + 2 * radius * arcs.rows[arc * ARC_ROW + HALF] + GRAZE
    return _rows(fans), ending


@kernel()
def _offer_legs(
    layout: Layout,
    arcs: Arcs,
    fan: Fan,
    number: int,
    aim: Aim,
    dearest: Floats,
    waiting: list[_Waiting],
) -> bool:
    """Queue the fan's legs to the goal and to every arc. Says whether the cap kept any back."""
    shapes, rows, first = layout.shapes, arcs.rows, arcs.first
    code = number * _PER_FAN + 1
    capped = False
    if aim.stop:
        leg = leg_to(fan, aim.x, aim.y, 0.0)
        cost = cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))
        if cost < math.inf:
            capped = cost > aim.cap
            if not capped:
                heappush(waiting, (cost, code + _GOAL))
    last = leg_after(fan, fan.room, 0.0)
    for shape in range(len(first) - 1):
        at = shape * SHAPE_ROW
        if first[shape] == first[shape + 1] or not may_meet(
            fan, last, shapes[at + MIDDLE_X], shapes[at + MIDDLE_Y], shapes[at + EXTENT]
        ):
            continue
        for arc in range(first[shape], first[shape + 1]):
            if 0.0 < dearest[arc] < fan.cost:
                continue
            at = arc * ARC_ROW
            x, y, radius = rows[at + ARC_X], rows[at + ARC_Y], rows[at + ARC_RADIUS]
            for side in range(2):
                hand = 1.0 - 2.0 * side
                leg = leg_to(fan, x, y, hand * radius)
                if not touches_arc(arcs, arc, hand, leg) or _is_in_place(fan, x, y, radius):
                    continue
                cost = cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))
                if cost == math.inf or 0.0 < dearest[arc] < cost:
                    continue
                dx = aim.x - leg.x - leg.dx * leg.length
                dy = aim.y - leg.y - leg.dy * leg.length
                least = cost + max(math.sqrt(dx * dx + dy * dy) - aim.within, 0.0)
                if least > aim.cap:
                    capped = True
                else:
                    heappush(waiting, (least, code + 2 * arc + side))
    return capped


@kernel()
def _is_in_place(fan: Fan, x: float, y: float, radius: float) -> bool:
    """Whether a circle is the fan's own, so that a leg to it would have no true direction."""
    return abs(x - fan.x) + abs(y - fan.y) + abs(radius - fan.radius) < GRAZE / 100


@kernel(_nrt=False)
def _place(arcs: Arcs, arc: int, hand: float, dx: float, dy: float) -> float:
    """The angle from an arc's middle to where a path in some direction touches it."""
    mid_x, mid_y = arcs.rows[arc * ARC_ROW + MID_X], arcs.rows[arc * ARC_ROW + MID_Y]
    nx, ny = hand * dy, -hand * dx
    return math.atan2(mid_x * ny - mid_y * nx, mid_x * nx + mid_y * ny)


@kernel(_nrt=False)
def _room(arcs: Arcs, arc: int, hand: float, leg: Leg) -> float:
    """How far a path that arrives by `leg` can wrap an arc."""
    half = arcs.rows[arc * ARC_ROW + HALF]
    if half >= math.pi:
        return FULL_TURN
    return max(half - hand * _place(arcs, arc, hand, leg.dx, leg.dy), 0.0)


@kernel(_nrt=False)
def _room_beside(rival: Fan, hand: float, leg: Leg, cost: float, arcs: Arcs, arc: int) -> float:
    """How much of the arc a new arrival can do better than `rival` on; negative if none."""
    ahead = _place(arcs, arc, rival.hand, rival.dx, rival.dy)
    ahead = hand * (ahead - _place(arcs, arc, hand, leg.dx, leg.dy))
    if arcs.rows[arc * ARC_ROW + HALF] >= math.pi:
        ahead = (ahead + math.pi) % FULL_TURN - math.pi
    wrap = rival.radius * abs(ahead)
    if cost > rival.cost + wrap + GRAZE:
        return -1.0
    if hand != rival.hand:
        return FULL_TURN
    if ahead <= 1e-12:
        return -1.0 if cost >= rival.cost + wrap - 1e-9 else FULL_TURN
    return ahead if cost + wrap >= rival.cost else FULL_TURN


@kernel()
def _rows(fans: list[Fan]) -> Floats:
    rows = none_like(0.0)
    for fan in fans:
        rows.extend(fan)
    return packed(rows)


def last_fan(layout: Layout, fans: Floats, x: float, y: float, cap: float) -> tuple[int, float]:
    """The fan whose leg ends the shortest path to a point, and the path's length; -1 if none."""
    best = -1
    nothing: Ints = ints(0)
    for number in range(len(fans) // FAN_ROW):
        fan = fan_at(fans, number)
        if fan.cost > cap:
            continue
        leg = leg_to(fan, x, y, 0.0)
        if fan.cost + leg.length > cap:
            continue
        cost = cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))
        if cost < cap and obstacle_on(layout, leg, GRAZE, nothing) < 0:
            best, cap = number, cost
    return best, cap
