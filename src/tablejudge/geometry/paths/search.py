"""A* over the tangent graph, which is never built.

A fan queues the clumps of arcs that it might go on to. When a clump's turn comes, the legs to its
arcs are queued; when a leg's turn comes, it is tested against the obstacles. Most turns never come.
"""

import math
from heapq import heappop, heappush
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import (
    Floats,
    Ints,
    floats,
    ints,
    kernel,
    none_like,
    primitive,
    sort_in,
)
from tablejudge.geometry.core.lines import (
    Line,
    forward,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import ROUNDING, STRAIGHT, TOLERANCE
from tablejudge.geometry.paths.arcs import (
    ARC_RADIUS,
    ARC_ROW,
    ARC_SHAPE,
    ARC_X,
    ARC_Y,
    CLUMP_EXTENT,
    CLUMP_ROW,
    CLUMP_X,
    CLUMP_Y,
    FAN_ROW,
    HALF,
    MID_X,
    MID_Y,
    SAME_ANGLE,
    Arcs,
    Fan,
    cost_by,
    fan_at,
    leg_after,
    leg_to,
    may_lead_to,
    may_meet,
    next_tangent,
    overshoot,
    start_at,
    touches_arc,
    turn_to,
)
from tablejudge.geometry.paths.clearance import (
    EXTENT,
    GRAZE,
    RADIUS,
    SHAPE_ROW,
    Layout,
    cuts,
    depth,
    entry,
    obstacle_on,
    packed,
)


@primitive
def _place(arcs: Arcs, arc: int, hand: float, dx: float, dy: float) -> float:
    """Find the angle from an arc's middle to where a path in some direction touches it."""
    mid_x, mid_y = arcs.rows[arc * ARC_ROW + MID_X], arcs.rows[arc * ARC_ROW + MID_Y]
    nx, ny = hand * dy, -hand * dx
    return math.atan2(mid_x * ny - mid_y * nx, mid_x * nx + mid_y * ny)


@primitive
def room_on(arcs: Arcs, arc: int, hand: float, leg: Line) -> float:
    """Find how far a path that arrives by `leg` can wrap an arc."""
    half = arcs.rows[arc * ARC_ROW + HALF]
    if half >= math.pi:
        return math.tau
    return max(half - hand * _place(arcs, arc, hand, leg.dx, leg.dy), 0.0)


@primitive
def room_beside(rival: Fan, arcs: Arcs, arc: int, hand: float, leg: Line, cost: float) -> float:
    """Find how much of the arc a new arrival can do better than `rival` on, or negative if none."""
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


#: A search ends at its goal, with nowhere left, with nowhere left under the cap, or early.
ARRIVED, EXHAUSTED, CAPPED, OUT_OF_WORK = range(4)
#: A fan can go on to the goal, a clump, or an arc on its left or on its right.
_GOAL, _CLUMP, _ON_LEFT, _ON_RIGHT, _KINDS = range(5)
_PER_FAN = 1 << 26
#: Taking a step from the queue costs as much as looking at this many clumps.
_WORK_OF_A_STEP = 30.0

#: An entry holds the least length of a path by some step, and the step as one number, which is
#: quicker to queue: its fan * _PER_FAN + its clump or arc * _KINDS + its kind.
_Queue = list[tuple[float, int]]


class Aim(NamedTuple):
    """Paths are wanted that come `within` so far of a point, in a length of `cap` or less."""

    x: float
    y: float
    within: float
    cap: float
    #: If true, the search stops at the shortest path to the point itself.
    stop: bool


def search(
    layout: Layout, arcs: Arcs, starts: Floats, aim: Aim, most_work: float
) -> tuple[Floats, int]:
    """Find the fans of the shortest paths from `starts` by A*, and say how the search ended.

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
    rows, end = arcs.rows, 2 * arcs.first[clump + 1]
    tangent = next_tangent(arcs, fan, 2 * arcs.first[clump], end)
    while tangent < end:
        arc, hand = tangent // 2, -1.0 if tangent % 2 else 1.0
        step = number * _PER_FAN + arc * _KINDS + _ON_LEFT + tangent % 2
        tangent = next_tangent(arcs, fan, tangent + 1, end)
        at = arc * ARC_ROW
        x, y, radius = rows[at + ARC_X], rows[at + ARC_Y], rows[at + ARC_RADIUS]
        leg = leg_to(fan, x, y, hand * radius)
        cost = cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))
        if cost < math.inf and touches_arc(arcs, arc, hand, leg):
            dx, dy = aim.x - leg.x - leg.dx * leg.length, aim.y - leg.y - leg.dy * leg.length
            least = cost + max(math.sqrt(dx * dx + dy * dy) - aim.within, 0.0)
            heappush(queue, (least, step))


def last_fan(layout: Layout, fans: Floats, x: float, y: float, cap: float) -> tuple[int, float]:
    """Find the fan whose leg ends the shortest path to a point (or -1), and the path's length."""
    best = -1
    nothing = ints(0)
    for number in range(len(fans) // FAN_ROW):
        if not may_lead_to(fans, number, x, y, cap):
            continue
        fan = fan_at(fans, number)
        leg = leg_to(fan, x, y, 0.0)
        cost = cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))
        if cost < cap and obstacle_on(layout, leg, GRAZE, nothing) < 0:
            best, cap = number, cost
    return best, cap


#: Corners are at most this many radians apart, and at least this many in a tight place.
_WIDEST_STEP = math.pi / 2
_NARROWEST_STEP = 1e-7
#: This is deeper than the path itself may graze, and still under the tolerance.
_GRAZE = 0.999 * TOLERANCE


def polyline(
    layout: Layout, fans: Floats, last: int, x: float, y: float, excess: float
) -> list[Point]:
    """Find the waypoints, from its start, of the path that leaves fan `last` for a point.

    They make it longer by about `excess` at most.
    """
    fan = fan_at(fans, last)
    leg = leg_to(fan, x, y, 0.0)
    wraps = [(fan, turn_to(fan, leg.dx, leg.dy))]
    curved = 0.0
    while fan.parent >= 0:
        curved += fan.radius * abs(wraps[-1][1])
        wraps.append((fan_at(fans, int(fan.parent)), fan.parent_turn))
        fan = wraps[-1][0]
    # Tangents that meet every `step` radians are longer than the arc by a share under step² / 9.
    step = min(math.sqrt(9 * excess / max(curved, excess)), _WIDEST_STEP)
    points = none_like((fan.x, fan.y))
    nothing = ints(0)
    while len(wraps) > 0:
        fan, turn = wraps.pop()
        if fan.radius == 0.0:
            _add(points, fan.x, fan.y)
        else:
            _go_round(layout, fan, turn, step, points, nothing)
    _add(points, x, y)
    return points


@kernel
def _go_round(
    layout: Layout, fan: Fan, turn: float, step: float, points: list[Point], nothing: Ints
) -> None:
    """Add the corners where tangents to the arc meet, closer together where space is tight."""
    here = leg_after(fan, 0.0, 0.0)
    _add(points, here.x, here.y)
    done = 0.0
    while done != turn:
        stride = (turn - done) / math.ceil(abs(turn - done) / step)
        while True:
            there = leg_after(fan, done + stride, 0.0)
            out = fan.radius * math.tan(stride / 2)
            x, y = here.x + here.dx * out, here.y + here.dy * out
            if abs(stride) < _NARROWEST_STEP or (
                obstacle_on(layout, line_through(here.x, here.y, x, y), _GRAZE, nothing) < 0
                and obstacle_on(layout, line_through(x, y, there.x, there.y), _GRAZE, nothing) < 0
            ):
                break
            stride /= 2
        _add(points, x, y)
        _add(points, there.x, there.y)
        here, done = there, (turn if stride == turn - done else done + stride)


@kernel
def _add(points: list[Point], x: float, y: float) -> None:
    """Add a waypoint, in place of the last one if that lies on the way."""
    if len(points) > 1:
        leg = line_through(points[-2][0], points[-2][1], x, y)
        last_x, last_y = points[-1]
        on_leg = -STRAIGHT < forward(leg, last_x, last_y) < leg.length + STRAIGHT
        if on_leg and abs(leftward(leg, last_x, last_y)) < STRAIGHT:
            points.pop()
    points.append((x, y))


#: A ring of at most this many radians cannot wind round on itself.
_WIDEST_RING = 1.6


class Ray(NamedTuple):
    """One leg of a fan, as far as it gets."""

    turn: float
    x: float
    y: float
    end_x: float
    end_y: float
    length: float
    #: The ray ends in the shape with this number, or at -1 in none.
    stopped_by: int
    #: The ray goes on until its length runs out.
    spent: bool


class _Mark(NamedTuple):
    """A turn at which a ring needs a ray, and what is known of that ray."""

    turn: float
    #: The ray is clear for so far.
    clear: float
    #: It ends there on the shape with this number. With -1, it goes on.
    stopped_by: int


def flood(layout: Layout, arcs: Arcs, fans: Floats, cap: float, error: float) -> Floats:
    """Draw rings round the fans to within `error`, as the x, y and ring number of each point.

    Rings cut into the obstacles, which saves following their rims. What else they hold that no leg
    gets to is a whole pocket between obstacles, with no start in it.
    """
    points = none_like(0.0)
    nothing = ints(0)
    for number in range(len(fans) // FAN_ROW):
        fan = fan_at(fans, number)
        if fan.cost >= cap:
            continue
        # Starting early overlaps the fan that this one came from, so that no crack parts them.
        low = -overshoot(fan.radius) / 2
        last = min(fan.room, (cap - fan.cost) / fan.radius) if fan.radius > 0.0 else fan.room
        marks = _marks(layout, arcs, fan, cap, nothing)
        for other in range(len(fans) // FAN_ROW):
            start = fan_at(fans, other)
            if start.parent >= 0:
                break
            leg = leg_to(fan, start.x, start.y, 0.0)
            if 0.0 < leg.length < cap - fan.cost:
                sort_in(marks, _Mark(turn_to(fan, leg.dx, leg.dy), 0.0, -1))
        while low < last:
            high = min(low + _WIDEST_RING, last)
            within = [mark for mark in marks if low < mark.turn < high]
            within.append(_Mark(high, 0.0, -1))
            _add_ring(points, _rays(layout, fan, low, within, cap, error, nothing))
            low = high
    return packed(points)


@kernel
def _marks(layout: Layout, arcs: Arcs, fan: Fan, cap: float, nothing: Ints) -> list[_Mark]:
    """Mark either side of each clear tangent, in order. Only there does the fan's rim jump."""
    marks, rows, clumps = none_like(_Mark(0.0, 0.0, -1)), arcs.rows, arcs.clumps
    last = leg_after(fan, fan.room, 0.0)
    for clump in range(len(arcs.first) - 1):
        at = clump * CLUMP_ROW
        x, y, extent = clumps[at + CLUMP_X], clumps[at + CLUMP_Y], clumps[at + CLUMP_EXTENT]
        apart = length_of(x - fan.x, y - fan.y) - extent - fan.radius
        if apart > cap - fan.cost or not may_meet(fan, last, x, y, extent):
            continue
        end = 2 * arcs.first[clump + 1]
        tangent = next_tangent(arcs, fan, 2 * arcs.first[clump], end)
        while tangent < end:
            arc, hand = tangent // 2, -1.0 if tangent % 2 else 1.0
            tangent = next_tangent(arcs, fan, tangent + 1, end)
            at = arc * ARC_ROW
            leg = leg_to(fan, rows[at + ARC_X], rows[at + ARC_Y], hand * rows[at + ARC_RADIUS])
            turn, shape = turn_to(fan, leg.dx, leg.dy), int(rows[at + ARC_SHAPE])
            if (
                cost_by(fan, leg, turn) <= cap
                and layout.shapes[shape * SHAPE_ROW + EXTENT] >= 0.0  # It was not taken out.
                and touches_arc(arcs, arc, hand, leg)
                and obstacle_on(layout, leg, GRAZE, nothing) < 0
            ):
                # Of tangents in line, the nearest is then the last before the rays that it stops.
                aside = hand * fan.hand * GRAZE / (leg.length + 1.0)
                for _ in range(2 if turn + math.tau < fan.room else 1):
                    sort_in(marks, _Mark(turn, leg.length, -1))
                    sort_in(marks, _Mark(turn + aside, leg.length, shape))
                    turn += math.tau
    return marks


@kernel
def _rays(
    layout: Layout,
    fan: Fan,
    low: float,
    marks: list[_Mark],
    cap: float,
    error: float,
    nothing: Ints,
) -> list[Ray]:
    """Cast rays from `low` on: one at each mark, and as many between as the rim needs."""
    rays = [_cast(layout, fan, _Mark(low, 0.0, -1), cap, -1, nothing)]
    for mark in marks:
        ahead, open_to = [_cast(layout, fan, mark, cap, rays[-1].stopped_by, nothing)], low
        while len(ahead) > 0:
            a, b = rays[-1], ahead[-1]
            # Two rays that run into one convex shape need none between them.
            in_one = a.stopped_by == b.stopped_by >= 0 and min(a.length, b.length) > error
            angle = b.turn - a.turn
            if not in_one and angle * (cap - fan.cost + fan.radius) > error:
                halfway = _Mark(a.turn + angle / 2, cap if a.turn < open_to else 0.0, -1)
                middle = _cast(layout, fan, halfway, cap, a.stopped_by, nothing)
                joint = _joint(layout, a, middle, b, _leg_at(fan, middle.turn, cap), error)
                if joint.length < 0.0:
                    if a.turn >= open_to and _is_open(layout, a, middle, b, nothing):
                        open_to = b.turn
                    ahead.append(middle)
                    continue
                rays.append(joint)
            rays.append(ahead.pop())
    return rays


@primitive
def _is_open(layout: Layout, a: Ray, middle: Ray, b: Ray, nothing: Ints) -> bool:
    """Say whether nothing comes in between some rays, past two lines that go round their ends."""
    if a.stopped_by >= 0 or middle.stopped_by >= 0 or b.stopped_by >= 0:
        return False
    x, y = 3 * middle.end_x - a.end_x - b.end_x, 3 * middle.end_y - a.end_y - b.end_y
    return (
        obstacle_on(layout, line_through(a.end_x, a.end_y, x, y), GRAZE, nothing) < 0
        and obstacle_on(layout, line_through(b.end_x, b.end_y, x, y), GRAZE, nothing) < 0
    )


@primitive
def _joint(layout: Layout, a: Ray, middle: Ray, b: Ray, leg: Line, error: float) -> Ray:
    """Find a ray along `leg` that is all a ring needs between two others, or one of length -1."""
    own = middle.stopped_by
    if own >= 0 and a.stopped_by == own and b.stopped_by == own:
        return middle
    if a.spent and middle.spent and b.spent:
        # Each half of a curve strays a quarter as far as the whole, or a third if it tightens.
        chord = line_through(a.end_x, a.end_y, b.end_x, b.end_y)
        if abs(leftward(chord, middle.end_x, middle.end_y)) <= 3 * error:
            return middle
    other = b.stopped_by if a.stopped_by == own else a.stopped_by if b.stopped_by == own else -1
    if own >= 0 and other >= 0:
        # From a point that two shapes share, a ring can go on within either.
        far = entry(layout, other, leg, layout.shapes[other * SHAPE_ROW + RADIUS])
        if 0.0 < far < leg.length:
            x, y = point_on(leg, far)
            if depth(layout, own, x, y) > TOLERANCE:
                return Ray(middle.turn, leg.x, leg.y, x, y, far, own, False)
    return Ray(middle.turn, leg.x, leg.y, leg.x, leg.y, -1.0, own, False)


@primitive
def _leg_at(fan: Fan, turn: float, cap: float) -> Line:
    return leg_after(fan, turn, max(cap - fan.cost - fan.radius * abs(turn), 0.0))


@primitive
def _cast(layout: Layout, fan: Fan, mark: _Mark, cap: float, likely: int, nothing: Ints) -> Ray:
    """Cast a ray. Trying first what stopped a ray close by saves meeting all behind it."""
    whole, (turn, clear, stopped_by) = _leg_at(fan, mark.turn, cap), mark
    length = min(clear, whole.length) if stopped_by >= 0 else whole.length
    x, y = point_on(whole, min(clear, whole.length))
    while length > clear:
        leg = Line(x, y, whole.dx, whole.dy, length - clear)
        shape, likely = likely, -1
        if shape < 0 or not cuts(layout, shape, leg, GRAZE):
            shape = obstacle_on(layout, leg, GRAZE, nothing)
        if shape < 0:
            break
        far = entry(layout, shape, leg, layout.shapes[shape * SHAPE_ROW + RADIUS])
        length, stopped_by = clear + far if 0.0 < far < leg.length else clear, shape
    x, y = point_on(whole, whole.length)
    if stopped_by < 0 or (
        whole.length - length < 2 * layout.shapes[stopped_by * SHAPE_ROW + EXTENT]
        and depth(layout, stopped_by, x, y) > 0.0
    ):
        return Ray(turn, whole.x, whole.y, x, y, whole.length, stopped_by, True)
    x, y = point_on(whole, length)
    return Ray(turn, whole.x, whole.y, x, y, length, stopped_by, False)


@kernel
def _add_ring(points: list[float], rays: list[Ray]) -> None:
    """Add a ring that runs out along the rays' ends, and back from the last start to the first."""
    ring = points[-1] + 1.0 if len(points) > 0 else 0.0
    for ray in rays:
        points.extend((ray.end_x, ray.end_y, ring))
    points.extend((rays[-1].x, rays[-1].y, ring, rays[0].x, rays[0].y, ring))
