"""Lines and circles: where they cross, and their common tangents. The kernels use these too."""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import primitive
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE

#: Rounding moves a point on a large table by at most this many millimetres.
_NOISE = 2e-11


class Line(NamedTuple):
    """From (x, y) along the unit vector (dx, dy). Its `length` counts only where it is a leg."""

    x: float
    y: float
    dx: float
    dy: float
    length: float


#: A span is how far along a line it enters and leaves something. If it misses, it leaves first.
Span = tuple[float, float]
MISS = (math.inf, -math.inf)


@primitive
def length_of(dx: float, dy: float) -> float:
    """Measure a vector. Compiled, this is far faster than `math.hypot`, and agrees with plain."""
    return math.sqrt(dx * dx + dy * dy)


@primitive
def line_through(ax: float, ay: float, bx: float, by: float) -> Line:
    dx, dy = bx - ax, by - ay
    length = math.sqrt(dx * dx + dy * dy)
    if length == 0.0:
        return Line(ax, ay, 1.0, 0.0, 0.0)
    return Line(ax, ay, dx / length, dy / length, length)


@primitive
def leftward(line: Line, x: float, y: float) -> float:
    """Find how far a point lies to the left of a line."""
    return (y - line.y) * line.dx - (x - line.x) * line.dy


@primitive
def forward(line: Line, x: float, y: float) -> float:
    """Find how far along a line a point lies."""
    return (x - line.x) * line.dx + (y - line.y) * line.dy


@primitive
def point_on(line: Line, along: float) -> Point:
    return line.x + line.dx * along, line.y + line.dy * along


@primitive
def half_chord(radius: float, aside: float) -> float:
    """Measure half a chord `aside` from the centre, without magnifying rounding at a touch."""
    spare = radius - abs(aside)
    return math.sqrt(spare * (radius + abs(aside))) if spare > _NOISE else 0.0


@primitive
def circle_span(line: Line, x: float, y: float, radius: float, touch: float) -> Span:
    """Find where a line crosses a circle. One that misses by up to `touch` meets it once."""
    aside = leftward(line, x, y)
    if abs(aside) > radius + touch + _NOISE:
        return MISS
    middle, half = forward(line, x, y), half_chord(radius, aside)
    return middle - half, middle + half


@primitive
def circle_crossings(
    a: Point, a_radius: float, b: Point, b_radius: float, touch: float
) -> tuple[bool, Point, Point]:
    """Say whether two circles meet, and where. Within `touch` of touching, both points are one."""
    if a_radius > b_radius:  # Measuring from the smaller keeps a tiny one's digits.
        a, a_radius, b, b_radius = b, b_radius, a, a_radius
    line = line_through(a[0], a[1], b[0], b[1])
    apart = line.length
    if apart <= ROUNDING or not b_radius - a_radius - touch <= apart <= a_radius + b_radius + touch:
        return False, a, a
    along = ((apart - b_radius) * (apart + b_radius) + a_radius * a_radius) / (2.0 * apart)
    along = min(max(along, -a_radius), a_radius)
    (x, y), aside = point_on(line, along), half_chord(a_radius, along)
    dx, dy = -line.dy * aside, line.dx * aside
    return True, (x + dx, y + dy), (x - dx, y - dy)


@primitive
def crossing_angles(dx: float, dy: float, cosine: float) -> tuple[float, float]:
    """Find the two angles, at a circle's centre, that make `cosine` with a vector."""
    towards, aside = math.atan2(dy, dx), math.acos(cosine)
    return towards - aside, towards + aside


@primitive
def common_tangent(
    ax: float, ay: float, a_left: float, bx: float, by: float, b_left: float
) -> Line:
    """Find the leg from circle a to circle b, endless if there is none.

    `a_left` is a's radius if its centre lies left of the leg, and minus that if right.
    """
    dx, dy, rise = bx - ax, by - ay, b_left - a_left
    apart = math.sqrt(dx * dx + dy * dy)
    if apart == 0.0 or apart < abs(rise) - TOLERANCE:
        return Line(ax, ay, 1.0, 0.0, math.inf)
    length = apart
    if rise != 0.0:
        length = half_chord(apart, rise)
        dx, dy = dx * length + dy * rise, dy * length - dx * rise
        apart = math.sqrt(dx * dx + dy * dy)
    dx, dy = dx / apart, dy / apart
    return Line(ax + dy * a_left, ay - dx * a_left, dx, dy, length)


@primitive
def entry_by_side(line: Line, side: Line, radius: float) -> float:
    """Find how far along a line it comes within `radius` of a side's right, or of its first corner.

    The least of these over a convex polygon's sides is the time of impact. Endless for a miss.
    """
    enters, closing = math.inf, line.dx * side.dy - line.dy * side.dx
    if closing < 0.0:
        far = (radius + leftward(side, line.x, line.y)) / closing
        x, y = point_on(line, far)
        if -ROUNDING <= forward(side, x, y) <= side.length + ROUNDING:
            enters = far
    if abs(leftward(line, side.x, side.y)) < radius:
        enters = min(enters, circle_span(line, side.x, side.y, radius, 0.0)[0])
    return enters
