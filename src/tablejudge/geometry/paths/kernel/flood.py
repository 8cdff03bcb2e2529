"""Everything within a path length: the area that each fan's legs sweep before they are stopped."""

from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import (
    Floats,
    Ints,
    ints,
    kernel,
    none_like,
    sort_numbers,
)
from tablejudge.geometry.core.lines import Line, length_of, point_on
from tablejudge.geometry.paths.kernel.arcs import (
    ARC_RADIUS,
    ARC_ROW,
    ARC_X,
    ARC_Y,
    Arcs,
    overshoot,
    touches_arc,
)
from tablejudge.geometry.paths.kernel.clearance import GRAZE, cuts, entry, obstacle_on
from tablejudge.geometry.paths.kernel.fans import (
    FAN_ROW,
    Fan,
    cost_by,
    fan_at,
    leg_after,
    leg_to,
    may_meet,
    turn_to,
)
from tablejudge.geometry.paths.kernel.layout import RADIUS, SHAPE_ROW, Layout, packed

#: Radians. A ring no wider than this cannot wind round on itself.
_WIDEST_RING = 1.6


class Ray(NamedTuple):
    """One leg of a fan, as far as it gets."""

    turn: float
    x: float
    y: float
    end_x: float
    end_y: float
    length: float
    #: The shape that stops it; -1 if its length runs out first.
    stopped_by: int


def flood(layout: Layout, arcs: Arcs, fans: Floats, cap: float, error: float) -> Floats:
    """Rings that follow the fans' rims to within `error`: x, y and ring number of each point."""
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
        while low < last:
            high = min(low + _WIDEST_RING, last)
            turns = [turn for turn in marks if low < turn < high]
            turns.append(high)
            _add_ring(points, _rays(layout, fan, low, turns, cap, error, nothing))
            low = high
    return packed(points)


@kernel
def _marks(layout: Layout, arcs: Arcs, fan: Fan, cap: float, nothing: Ints) -> list[float]:
    """The turns at which the fan's rim may jump or bend: it is smooth between them."""
    marks = none_like(0.0)
    last = leg_after(fan, fan.room, 0.0)
    for arc in range(len(arcs.rows) // ARC_ROW):
        at = arc * ARC_ROW
        x, y, radius = arcs.rows[at + ARC_X], arcs.rows[at + ARC_Y], arcs.rows[at + ARC_RADIUS]
        apart = length_of(x - fan.x, y - fan.y) - radius - fan.radius
        if apart > cap - fan.cost or not may_meet(fan, last, x, y, radius):
            continue
        for hand in (1.0, 0.0, -1.0):
            leg = leg_to(fan, x, y, hand * radius)
            turn = turn_to(fan, leg.dx, leg.dy)
            if cost_by(fan, leg, turn) > cap + radius:
                continue
            if hand == 0.0:
                front = Line(leg.x, leg.y, leg.dx, leg.dy, max(leg.length - radius, 0.0))
                if obstacle_on(layout, front, GRAZE, nothing) < 0:
                    marks.append(turn)
            elif touches_arc(arcs, arc, hand, leg) and obstacle_on(layout, leg, GRAZE, nothing) < 0:
                marks.append(turn)
                marks.append(turn + hand * fan.hand * 4 * GRAZE / max(leg.length, 1.0))
    return marks


@kernel
def _rays(
    layout: Layout,
    fan: Fan,
    low: float,
    turns: list[float],
    cap: float,
    error: float,
    nothing: Ints,
) -> list[Ray]:
    """Rays from `low` on: one at each of `turns`, and as many between as the rim's shape needs."""
    rays = [_cast(layout, fan, low, cap, -1, nothing)]
    sort_numbers(turns)
    for turn in turns:
        ahead = [_cast(layout, fan, turn, cap, rays[-1].stopped_by, nothing)]
        while len(ahead) > 0:
            a, b = rays[-1], ahead[-1]
            angle = b.turn - a.turn
            if angle * (max(a.length, b.length) + fan.radius) > error:
                middle = _cast(layout, fan, a.turn + angle / 2, cap, a.stopped_by, nothing)
                if fan.radius * angle * angle > 8 * error or not _in_line(a, middle, b, error):
                    ahead.append(middle)
                    continue
            rays.append(ahead.pop())
    return rays


@kernel
def _in_line(a: Ray, middle: Ray, b: Ray, error: float) -> bool:
    if a.stopped_by != middle.stopped_by or middle.stopped_by != b.stopped_by:
        return False
    dx, dy = b.end_x - a.end_x, b.end_y - a.end_y
    across = (middle.end_y - a.end_y) * dx - (middle.end_x - a.end_x) * dy
    return across * across <= error * error * (dx * dx + dy * dy)


@kernel
def _cast(layout: Layout, fan: Fan, turn: float, cap: float, likely: int, nothing: Ints) -> Ray:
    """Trying first what stopped a ray close by saves meeting all that stands behind it."""
    leg = leg_after(fan, turn, max(cap - fan.cost - fan.radius * abs(turn), 0.0))
    stopped_by = -1
    while leg.length > 0.0:
        shape, likely = likely, -1
        if shape < 0 or not cuts(layout, shape, leg, GRAZE):
            shape = obstacle_on(layout, leg, GRAZE, nothing)
        if shape < 0:
            break
        far = entry(layout, shape, leg, layout.shapes[shape * SHAPE_ROW + RADIUS])
        leg = Line(leg.x, leg.y, leg.dx, leg.dy, far if 0.0 < far < leg.length else 0.0)
        stopped_by = shape
    x, y = point_on(leg, leg.length)
    return Ray(turn, leg.x, leg.y, x, y, leg.length, stopped_by)


@kernel
def _add_ring(points: list[float], rays: list[Ray]) -> None:
    """Out along the rays' ends and back along their starts."""
    ring = points[-1] + 1.0 if len(points) > 0 else 0.0
    for ray in rays:
        points.extend((ray.end_x, ray.end_y, ring))
    while len(rays) > 0:
        ray = rays.pop()
        if len(rays) == 0 or ray.x != rays[-1].x or ray.y != rays[-1].y:
            points.extend((ray.x, ray.y, ring))
