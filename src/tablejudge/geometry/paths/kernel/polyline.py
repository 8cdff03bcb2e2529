"""A path of legs and arcs, redrawn as straight legs that stay outside the arcs."""

import math

from tablejudge.geometry.compiling.dialect import Floats, Ints, ints, kernel, none_like
from tablejudge.geometry.core.lines import forward, leftward, line_through
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import STRAIGHT, TOLERANCE
from tablejudge.geometry.paths.kernel.clearance import obstacle_on
from tablejudge.geometry.paths.kernel.fans import Fan, fan_at, leg_after, leg_to, turn_to
from tablejudge.geometry.paths.kernel.layout import Layout

#: Radians between corners: at the most, and where a tight place halves it, at the least.
_WIDEST_STEP = math.pi / 2
_NARROWEST_STEP = 1e-7
#: Deeper than the path itself may graze, and still under the tolerance.
_GRAZE = 0.999 * TOLERANCE


def polyline(
    layout: Layout, fans: Floats, last: int, x: float, y: float, excess: float
) -> list[Point]:
    """The waypoints, from its start, of the path that leaves fan `last` for a point.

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
