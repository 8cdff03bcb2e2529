"""A* over the tangent graph, which is never built.

A fan queues the clumps of arcs that it might go on to. When a clump's turn comes, the legs to its
arcs are queued; when a leg's turn comes, it is tested against the obstacles. Most turns never come.
"""

import math
from heapq import heappop, heappush
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, floats, ints, kernel, none_like
from tablejudge.geometry.core.tolerance import ROUNDING
from tablejudge.geometry.paths.kernel.arcs import (
    ARC_RADIUS,
    ARC_ROW,
    ARC_SHAPE,
    ARC_X,
    ARC_Y,
    CLUMP_EXTENT,
    CLUMP_ROW,
    CLUMP_X,
    CLUMP_Y,
    SAME_CIRCLE,
    Arcs,
    touches_arc,
)
from tablejudge.geometry.paths.kernel.clearance import GRAZE, obstacle_on
from tablejudge.geometry.paths.kernel.fans import (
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
from tablejudge.geometry.paths.kernel.layout import Layout
from tablejudge.geometry.paths.kernel.rivals import room_beside, room_on

#: How a search ends: at its goal, with nowhere left, with nowhere left under the cap, or early.
ARRIVED, EXHAUSTED, CAPPED, OUT_OF_WORK = range(4)
#: What a fan can go on to: the goal, a clump, or an arc that it has on its left or on its right.
_GOAL, _CLUMP, _ON_LEFT, _ON_RIGHT, _KINDS = range(5)
_PER_FAN = 1 << 26
#: Taking a step from the queue costs as much as looking at this many clumps.
_WORK_OF_A_STEP = 30.0

#: The least length that a path by some step could have, and the step as one number, which
#: is quicker to queue: its fan * _PER_FAN + its clump or arc * _KINDS + its kind.
_Queue = list[tuple[float, int]]


class Aim(NamedTuple):
    """Paths are wanted that come `within` so far of a point, in a length of `cap` or less."""

    x: float
    y: float
    within: float
    cap: float
    #: Whether to stop at the shortest path to the point itself.
    stop: bool


def search(
    layout: Layout, arcs: Arcs, starts: Floats, aim: Aim, most_work: float
) -> tuple[Floats, int]:
    """The fans of the shortest paths from `starts`, and how the search ended.

    `starts` holds the x, y and cost of each. If it arrived, the last fan stands at the goal. Work
    is counted in clumps looked at, and the search stops when it is over `most_work`.
    """
    fans = [start_at(starts[at], starts[at + 1], starts[at + 2]) for at in range(0, len(starts), 3)]
    # The fans on each arc form a chain, latest first. Numbers in it count from 1.
    latest, earlier = ints(len(arcs.rows) // ARC_ROW), [0] * len(fans)
    queue, nothing = none_like((0.0, 0)), ints(0)
    ending, opened, work = EXHAUSTED, 0, 0.0
    while opened < len(fans) or len(queue) > 0:
        if opened < len(fans):
            _queue_clumps(arcs, fans[opened], opened, aim, queue)
            opened, work = opened + 1, work + len(arcs.first)
            continue
        least, step = heappop(queue)
        work += _WORK_OF_A_STEP
        if least > aim.cap or work > most_work:
            ending = CAPPED if least > aim.cap else OUT_OF_WORK
            break
        parent, number, kind = step // _PER_FAN, step % _PER_FAN // _KINDS, step % _PER_FAN % _KINDS
        fan = fans[parent]
        if kind == _CLUMP:
            _queue_legs(arcs, fan, parent, number, aim, queue)
            continue
        x, y, radius, shape, hand = aim.x, aim.y, 0.0, -1.0, -1.0 if kind == _ON_RIGHT else 1.0
        if kind != _GOAL:
            at = number * ARC_ROW
            x, y = arcs.rows[at + ARC_X], arcs.rows[at + ARC_Y]
            radius, shape = arcs.rows[at + ARC_RADIUS], arcs.rows[at + ARC_SHAPE]
        leg = leg_to(fan, x, y, hand * radius)
        turn = turn_to(fan, leg.dx, leg.dy)
        cost, room = cost_by(fan, leg, turn), 0.0
        if kind != _GOAL:
            room, rival = room_on(arcs, number, hand, leg), latest[number]
            while rival > 0 and room >= 0.0:
                room = min(room, room_beside(fans[rival - 1], arcs, number, hand, leg, cost))
                rival = earlier[rival - 1]
        if room < 0.0 or obstacle_on(layout, leg, GRAZE, nothing) >= 0:
            continue
        fans.append(Fan(x, y, radius, hand, leg.dx, leg.dy, room, cost, float(parent), turn, shape))
        if kind == _GOAL:
            ending = ARRIVED
            break
        earlier.append(latest[number])
        latest[number] = len(fans)
    rows = floats(len(fans) * FAN_ROW)
    for number in range(len(fans)):
        for field in range(FAN_ROW):
            rows[number * FAN_ROW + field] = fans[number][field]
    return rows, ending


@kernel
def _queue_clumps(arcs: Arcs, fan: Fan, number: int, aim: Aim, queue: _Queue) -> None:
    """Queue the fan's leg to the goal, and each clump that its legs could touch."""
    if aim.stop:
        leg = leg_to(fan, aim.x, aim.y, 0.0)
        cost = cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))
        if cost < math.inf:
            heappush(queue, (cost, number * _PER_FAN + _GOAL))
    clumps = arcs.clumps
    here, last = leg_after(fan, 0.0, 0.0), leg_after(fan, fan.room, 0.0)
    for clump in range(len(arcs.first) - 1):
        at = clump * CLUMP_ROW
        x, y, extent = clumps[at + CLUMP_X], clumps[at + CLUMP_Y], clumps[at + CLUMP_EXTENT]
        if not may_meet(fan, last, x, y, extent):
            continue
        # The way to the aim through a point is convex in that point, so its slope bounds it.
        ax, ay, bx, by = x - here.x, y - here.y, x - aim.x, y - aim.y
        a, b = math.sqrt(ax * ax + ay * ay) + ROUNDING, math.sqrt(bx * bx + by * by) + ROUNDING
        slope = math.sqrt((ax / a + bx / b) ** 2 + (ay / a + by / b) ** 2)
        least = fan.cost + max(a + b - slope * extent - aim.within, a - extent) - GRAZE
        heappush(queue, (least, number * _PER_FAN + clump * _KINDS + _CLUMP))


@kernel
def _queue_legs(arcs: Arcs, fan: Fan, number: int, clump: int, aim: Aim, queue: _Queue) -> None:
    """Queue the fan's tangents to the arcs of one clump."""
    rows = arcs.rows
    for arc in range(arcs.first[clump], arcs.first[clump + 1]):
        at = arc * ARC_ROW
        x, y, radius = rows[at + ARC_X], rows[at + ARC_Y], rows[at + ARC_RADIUS]
        if abs(x - fan.x) + abs(y - fan.y) + abs(radius - fan.radius) < SAME_CIRCLE:
            continue  # The fan's own circle: a leg to it would have no direction.
        for kind in range(_ON_LEFT, _ON_RIGHT + 1):
            hand = 1.0 if kind == _ON_LEFT else -1.0
            leg = leg_to(fan, x, y, hand * radius)
            if not touches_arc(arcs, arc, hand, leg):
                continue
            cost = cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))
            if cost < math.inf:
                dx, dy = aim.x - leg.x - leg.dx * leg.length, aim.y - leg.y - leg.dy * leg.length
                least = cost + max(math.sqrt(dx * dx + dy * dy) - aim.within, 0.0)
                heappush(queue, (least, number * _PER_FAN + arc * _KINDS + kind))


def last_fan(layout: Layout, fans: Floats, x: float, y: float, cap: float) -> tuple[int, float]:
    """The fan whose leg ends the shortest path to a point, and the path's length; -1 if none."""
    best = -1
    nothing = ints(0)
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
