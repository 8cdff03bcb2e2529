"""A fan: the straight legs by which a path can leave the arc that it has arrived on.

                 leg
        ______o------------>       A path arrives at `a`, wraps the arc by some `turn` up to the
      a/                           fan's `room`, and leaves along the tangent at `o`.
      /    x centre                `hand` is 1 if the centre is on the path's left, else -1.
     /

A start is a fan of no radius with room for a full turn.
"""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, primitive
from tablejudge.geometry.core.lines import Line, common_tangent
from tablejudge.geometry.paths.kernel.arcs import overshoot
from tablejudge.geometry.paths.kernel.clearance import GRAZE

#: Radians. Directions this close are one, worked out in two ways.
SAME_ANGLE = 1e-12
#: Radians. A wider fan is nearly a half plane, and no quick test rules anything out of it.
_WIDEST_TESTED = 3.0


class Fan(NamedTuple):
    x: float
    y: float
    radius: float
    hand: float
    #: The direction of travel on arrival.
    dx: float
    dy: float
    room: float
    #: The length of the path up to its arrival.
    cost: float
    #: The number of the fan that it came from (-1 for a start), and its turn on that one.
    parent: float
    parent_turn: float
    #: The shape that the arc is part of; -1 for a start.
    shape: float


FAN_ROW = len(Fan._fields)


@primitive
def start_at(x: float, y: float, cost: float) -> Fan:
    return Fan(x, y, 0.0, 1.0, 1.0, 0.0, math.tau, cost, -1.0, 0.0, -1.0)


@primitive
def fan_at(fans: Floats, number: int) -> Fan:
    at = number * FAN_ROW
    return Fan(
        fans[at], fans[at + 1], fans[at + 2], fans[at + 3], fans[at + 4], fans[at + 5],
        fans[at + 6], fans[at + 7], fans[at + 8], fans[at + 9], fans[at + 10],
    )  # fmt: skip


@primitive
def leg_to(fan: Fan, x: float, y: float, left: float) -> Line:
    """The fan's leg to a circle, or with `left` 0 to a point, if it had room for any turn."""
    if x == fan.x and y == fan.y and left == 0.0 and fan.radius == 0.0:
        return Line(x, y, fan.dx, fan.dy, 0.0)
    return common_tangent(fan.x, fan.y, fan.hand * fan.radius, x, y, left)


@primitive
def turn_to(fan: Fan, dx: float, dy: float) -> float:
    """How far a path wraps the arc to leave in a direction; endless if there is no room.

    It may be a hair below zero, so that rounding cannot part legs that are in line.
    """
    turn = math.atan2(fan.hand * (fan.dx * dy - fan.dy * dx), fan.dx * dx + fan.dy * dy)
    if turn < 0.0 and turn < -overshoot(fan.radius):
        turn += math.tau
    return turn if turn <= fan.room else math.inf


@primitive
def cost_by(fan: Fan, leg: Line, turn: float) -> float:
    """The length of the path that leaves by `leg`, up to the leg's end."""
    if turn == math.inf:
        return math.inf
    return fan.cost + fan.radius * abs(turn) + leg.length


@primitive
def leg_after(fan: Fan, turn: float, length: float) -> Line:
    cos, sin = math.cos(turn), fan.hand * math.sin(turn)
    dx, dy = fan.dx * cos - fan.dy * sin, fan.dx * sin + fan.dy * cos
    left = fan.hand * fan.radius
    return Line(fan.x + left * dy, fan.y - left * dx, dx, dy, length)


@primitive
def may_meet(fan: Fan, last: Line, x: float, y: float, radius: float) -> bool:
    """Quickly, whether a disc could lie between the fan's first leg and its `last`."""
    if fan.room > _WIDEST_TESTED:
        return True
    dx, dy = x - fan.x, y - fan.y
    spare = radius + fan.radius + GRAZE
    return (
        fan.hand * (fan.dx * dy - fan.dy * dx) >= -spare
        and fan.hand * (last.dx * dy - last.dy * dx) <= spare
        and (fan.dx + last.dx) * dx + (fan.dy + last.dy) * dy >= -2 * spare
    )
