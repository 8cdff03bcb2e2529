"""The arcs that a path can wrap round: what other obstacles leave bare of each rounded corner.

A sharp corner is an arc of no radius. Angles are those of the outward normal, in radians
anticlockwise from the x axis.
"""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import (
    Floats,
    Ints,
    floats,
    ints,
    kernel,
    none_like,
    primitive,
)
from tablejudge.geometry.core.lines import Line, common_tangent, crossing_angles, length_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.clearance import (
    BOTTOM,
    CORNER_ROW,
    EXTENT,
    GRAZE,
    LEFT,
    MIDDLE_X,
    MIDDLE_Y,
    NORMAL_X,
    NORMAL_Y,
    RADIUS,
    RIGHT,
    SHAPE_ROW,
    TOP,
    Cells,
    Layout,
    X,
    Y,
    cells_under,
    column_of,
    depth,
    lay_out,
    packed,
    row_of,
)

#: Circles that differ by fewer millimetres than this are one.
SAME_CIRCLE = GRAZE / 100
#: A sharp corner is given this radius, in millimetres, to say which normals it has.
_BLUNT = 0.02
#: A point this many millimetres in from a corner tells whether two shapes overlap there.
_JUST_INSIDE = 100 * TOLERANCE
#: This stops rounding from keeping a tangent off a whole circle, whose half angle has cosine -1.
_COSINE_SLACK = 1e-14
# A row of `Arcs.rows`: the circle, the normal at the arc's middle, half its angle with the cosine
# of that, and the shape that it is part of.
ARC_X, ARC_Y, ARC_RADIUS, MID_X, MID_Y, HALF, COS_HALF, ARC_SHAPE, ARC_ROW = range(9)


# A row of `Arcs.clumps`: a circle round some arcs that lie close together.
CLUMP_X, CLUMP_Y, CLUMP_EXTENT, CLUMP_ROW = range(4)
_MOST_IN_CLUMP = 16


class Arcs(NamedTuple):
    """Clump `n` has the arcs from `first[n]` up to `first[n + 1]`."""

    rows: Floats
    clumps: Floats
    first: Ints


def prepare(points: Floats, first_corner: Ints, radii: Floats, cells: Cells) -> tuple[Layout, Arcs]:
    """Work out everything about the obstacles that holds for any start and goal."""
    layout = lay_out(points, first_corner, radii, cells)
    rows = none_like(0.0)
    last_met = ints(len(radii))
    buried = [_is_buried(layout, shape) for shape in range(len(radii))]
    for shape in range(len(radii)):
        if buried[shape]:
            continue
        neighbours = [other for other in _neighbours(layout, shape, last_met) if not buried[other]]
        for corner in range(first_corner[shape], first_corner[shape + 1]):
            x, y = points[2 * corner], points[2 * corner + 1]
            for low, high in _bare_spans(layout, shape, corner, neighbours):
                middle, half = (low + high) / 2, (high - low) / 2
                mid_x, mid_y, cosine = (
                    math.cos(middle),
                    math.sin(middle),
                    math.cos(half) - _COSINE_SLACK,
                )
                rows.extend((x, y, radii[shape], mid_x, mid_y, half, cosine, float(shape)))
    return layout, _in_clumps(packed(rows), 2 * cells.size)


@kernel
def _in_clumps(rows: Floats, widest: float) -> Arcs:
    count = len(rows) // ARC_ROW
    clumps, first = floats(count * CLUMP_ROW), ints(count + 1)
    made, arc = 0, 0
    while arc < count:
        left, bottom, right, top, radius = math.inf, math.inf, -math.inf, -math.inf, 0.0
        while arc < count and arc - first[made] < _MOST_IN_CLUMP:
            x, y = rows[arc * ARC_ROW + ARC_X], rows[arc * ARC_ROW + ARC_Y]
            if max(max(x - left, right - x), max(y - bottom, top - y)) > widest:
                break
            left, bottom, right, top = min(left, x), min(bottom, y), max(right, x), max(top, y)
            radius = max(radius, rows[arc * ARC_ROW + ARC_RADIUS])
            arc += 1
        at = made * CLUMP_ROW
        clumps[at + CLUMP_X], clumps[at + CLUMP_Y] = (left + right) / 2, (bottom + top) / 2
        clumps[at + CLUMP_EXTENT] = length_of(right - left, top - bottom) / 2 + radius
        made += 1
        first[made] = arc
    return Arcs(rows, clumps[: made * CLUMP_ROW], first[: made + 1])


@primitive
def overshoot(radius: float) -> float:
    """Find the angle by which a tangent may miss an arc's end and still only graze the obstacle."""
    return math.sqrt(2 * GRAZE / (radius if radius > _BLUNT else _BLUNT))


@primitive
def touches_arc(arcs: Arcs, arc: int, hand: float, leg: Line) -> bool:
    """Say whether a tangent to an arc's circle, with the circle on that `hand`, meets the arc."""
    rows, at = arcs.rows, arc * ARC_ROW
    return hand * (leg.dy * rows[at + MID_X] - leg.dx * rows[at + MID_Y]) >= rows[at + COS_HALF]


@kernel
def _corner_span(layout: Layout, shape: int, corner: int) -> tuple[float, float]:
    """Find the angles between the normals of a corner's two sides."""
    first, last = layout.first_corner[shape], layout.first_corner[shape + 1]
    if last - first == 1:
        return 0.0, math.tau
    before, at = (corner - 1 if corner > first else last - 1) * CORNER_ROW, corner * CORNER_ROW
    ax, ay = layout.corners[before + NORMAL_X], layout.corners[before + NORMAL_Y]
    bx, by = layout.corners[at + NORMAL_X], layout.corners[at + NORMAL_Y]
    low = math.atan2(ay, ax)
    spare = overshoot(layout.shapes[shape * SHAPE_ROW + RADIUS])
    return low - spare, low + abs(math.atan2(ax * by - ay * bx, ax * bx + ay * by)) + spare


@primitive
def _is_buried(layout: Layout, shape: int) -> bool:
    """Say whether a shape is plainly inside another, as most bases are inside their zones."""
    shapes, cells, at = layout.shapes, layout.cells, shape * SHAPE_ROW
    x, y, margin = shapes[at + MIDDLE_X], shapes[at + MIDDLE_Y], shapes[at + EXTENT] + 2 * _BLUNT
    cell = column_of(cells, x) * cells.rows + row_of(cells, y)
    for place in range(layout.first_filed[cell], layout.first_filed[cell + 1]):
        other = layout.filed[place]
        if _box_holds(layout, other, x, y, margin) and depth(layout, other, x, y) > margin:
            return True
    return False


@kernel
def _neighbours(layout: Layout, shape: int, last_met: Ints) -> list[int]:
    found, shapes, at = none_like(0), layout.shapes, shape * SHAPE_ROW
    left, right = shapes[at + LEFT] - _BLUNT, shapes[at + RIGHT] + _BLUNT
    bottom, top = shapes[at + BOTTOM] - _BLUNT, shapes[at + TOP] + _BLUNT
    last_met[shape] = shape + 1
    for cell in cells_under(layout.cells, shapes, shape):
        for place in range(layout.first_filed[cell], layout.first_filed[cell + 1]):
            other = layout.filed[place]
            if last_met[other] != shape + 1:
                last_met[other], at = shape + 1, other * SHAPE_ROW
                level = shapes[at + BOTTOM] <= top and shapes[at + TOP] >= bottom
                if level and shapes[at + LEFT] <= right and shapes[at + RIGHT] >= left:
                    found.append(other)
    return found


@kernel
def _bare_spans(
    layout: Layout, shape: int, corner: int, neighbours: list[int]
) -> list[tuple[float, float]]:
    shapes = layout.shapes
    x, y = layout.corners[corner * CORNER_ROW + X], layout.corners[corner * CORNER_ROW + Y]
    radius = shapes[shape * SHAPE_ROW + RADIUS]
    low, high = _corner_span(layout, shape, corner)
    inward_x, inward_y = (
        x - _JUST_INSIDE * math.cos((low + high) / 2),
        y - _JUST_INSIDE * math.sin((low + high) / 2),
    )
    # A disc round the whole arc shows quickly which shapes bury it, and which are clear of it.
    mid_x, mid_y = x + radius * math.cos((low + high) / 2), y + radius * math.sin((low + high) / 2)
    margin = 2 * radius * math.sin((high - low) / 4) + 2 * _BLUNT
    near = none_like(0)
    for other in neighbours:
        if _box_holds(layout, other, mid_x, mid_y, -margin):
            mid_depth = depth(layout, other, mid_x, mid_y)
            if mid_depth > margin:
                return none_like((0.0, 0.0))
            if mid_depth >= -margin and _box_holds(layout, other, x, y, -radius):
                near.append(other)
    spans = [(low, high)]
    for other in near:
        at = other * SHAPE_ROW
        centre_depth = depth(layout, other, x, y)
        if centre_depth - radius > GRAZE:
            return none_like((0.0, 0.0))
        # Sharp shapes that merely touch at the corner leave it bare: a path may slip between them.
        fused = (
            abs(centre_depth - shapes[at + RADIUS]) < SAME_CIRCLE
            and radius == shapes[at + RADIUS]
            and depth(layout, other, inward_x, inward_y) > GRAZE
        )
        if fused and other < shape and _has_corner(layout, other, x, y):
            return none_like((0.0, 0.0))  # The same arc is the other shape's.
        if fused or centre_depth + radius > GRAZE:
            spans = _outside(layout, other, x, y, radius, spans)
            if len(spans) == 0:
                return spans
    # A disc's last span runs on into its first.
    if high == math.tau and len(spans) > 1 and spans[-1][1] - spans[0][0] == math.tau:
        spans[0] = (spans[-1][0] - math.tau, spans[0][1])
        spans.pop()
    return spans


@primitive
def _box_holds(layout: Layout, shape: int, x: float, y: float, margin: float) -> bool:
    shapes, at = layout.shapes, shape * SHAPE_ROW
    return (
        shapes[at + LEFT] + margin <= x <= shapes[at + RIGHT] - margin
        and shapes[at + BOTTOM] + margin <= y <= shapes[at + TOP] - margin
    )


@primitive
def _has_corner(layout: Layout, shape: int, x: float, y: float) -> bool:
    for corner in range(layout.first_corner[shape], layout.first_corner[shape + 1]):
        at = corner * CORNER_ROW
        if layout.corners[at + X] == x and layout.corners[at + Y] == y:
            return True
    return False


@kernel
def _outside(
    layout: Layout, shape: int, x: float, y: float, radius: float, spans: list[tuple[float, float]]
) -> list[tuple[float, float]]:
    """Find what is left of a circle's `spans` once a shape has covered some."""
    grown = _BLUNT if radius == 0.0 else 0.0
    radius += grown
    crossings = _crossings(layout, shape, x, y, radius, grown)
    left = none_like((0.0, 0.0))
    for low, high in spans:
        start = low
        while start < high:
            end = high
            for crossing in crossings:
                angle = low + (crossing - low) % math.tau
                if start < angle < end:
                    end = angle
            middle = (start + end) / 2
            at_x, at_y = x + radius * math.cos(middle), y + radius * math.sin(middle)
            if depth(layout, shape, at_x, at_y) + grown <= GRAZE:
                joins = len(left) > 0 and left[-1][1] == start
                left.append((left.pop()[0] if joins else start, end))
            start = end
    return left


@kernel
def _crossings(
    layout: Layout, shape: int, x: float, y: float, radius: float, grown: float
) -> list[float]:
    """Find every angle at which a circle gets deeper than a graze into a shape, and some more."""
    corners = layout.corners
    rim = layout.shapes[shape * SHAPE_ROW + RADIUS] + grown - GRAZE
    angles = none_like(0.0)
    for corner in range(layout.first_corner[shape], layout.first_corner[shape + 1]):
        at = corner * CORNER_ROW
        dx, dy = corners[at + X] - x, corners[at + Y] - y
        nx, ny = corners[at + NORMAL_X], corners[at + NORMAL_Y]
        _add_pair(angles, nx, ny, (dx * nx + dy * ny + rim) / radius)
        apart = math.sqrt(dx * dx + dy * dy)
        if rim > 0.0 and apart > 0.0:
            cosine = (apart * apart + radius * radius - rim * rim) / (2 * apart * radius)
            _add_pair(angles, dx, dy, cosine)
    return angles


@kernel
def _add_pair(angles: list[float], dx: float, dy: float, cosine: float) -> None:
    """Add the two angles either side of a direction that make `cosine` with it."""
    if abs(cosine) < 1.0:
        angles.extend(crossing_angles(dx, dy, cosine))


# A fan: the straight legs by which a path can leave the arc that it has arrived on.
#
#                  leg
#         ______o------------>       A path arrives at `a`, wraps the arc by some `turn` up to the
#       a/                           fan's `room`, and leaves along the tangent at `o`.
#       /    x centre                `hand` is 1 if the centre is on the path's left, else -1.
#      /
#
# A start is a fan of no radius with room for a full turn.

#: Directions within this many radians are one, worked out in two ways.
SAME_ANGLE = 1e-12
#: A fan of more radians than this is nearly a half plane, and no quick test rules anything out.
_WIDEST_TESTED = 3.0


class Fan(NamedTuple):
    x: float
    y: float
    radius: float
    hand: float
    #: The path arrives travelling in the direction (dx, dy).
    dx: float
    dy: float
    room: float
    #: The path is this long on arrival.
    cost: float
    #: The path came from the fan with this number (-1 for a start). Its turn on that fan follows.
    parent: float
    parent_turn: float
    #: The arc is part of the shape with this number, which is -1 for a start.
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
    """Find the fan's leg to a circle, or with `left` 0 to a point, if it had room for any turn."""
    if x == fan.x and y == fan.y and left == 0.0 and fan.radius == 0.0:
        return Line(x, y, fan.dx, fan.dy, 0.0)
    return common_tangent(fan.x, fan.y, fan.hand * fan.radius, x, y, left)


@primitive
def turn_to(fan: Fan, dx: float, dy: float) -> float:
    """Find how far a path wraps the arc to leave in a direction, or endless if there is no room.

    It may be a hair below zero, so that rounding cannot part legs that are in line.
    """
    turn = math.atan2(fan.hand * (fan.dx * dy - fan.dy * dx), fan.dx * dx + fan.dy * dy)
    if turn < 0.0 and turn < -overshoot(fan.radius):
        turn += math.tau
    return turn if turn <= fan.room else math.inf


@primitive
def cost_by(fan: Fan, leg: Line, turn: float) -> float:
    """Find the length of the path that leaves by `leg`, up to the leg's end."""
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
    """Say quickly whether a disc could lie between the fan's first leg and its `last`."""
    if fan.room > _WIDEST_TESTED:
        return True
    dx, dy = x - fan.x, y - fan.y
    spare = radius + fan.radius + GRAZE
    return (
        fan.hand * (fan.dx * dy - fan.dy * dx) >= -spare
        and fan.hand * (last.dx * dy - last.dy * dx) <= spare
        and (fan.dx + last.dx) * dx + (fan.dy + last.dy) * dy >= -2 * spare
    )


#: Quick tests leave this much room, as a sine or a cosine, so that they never overrule exact ones.
_QUICK_SLACK = 1e-6
_MOST_OVERSHOOT = overshoot(0.0) + _QUICK_SLACK


@primitive
def next_tangent(arcs: Arcs, fan: Fan, first: int, end: int) -> int:
    """Skip to the first tangent that may leave the fan and touch its arc, or else to `end`.

    Arc `n` has tangent 2n, which keeps it on the left, and 2n + 1. Few are worth building.
    """
    rows, (x, y, own, own_hand, first_dx, first_dy, room, _, _, _, _) = arcs.rows, fan
    for arc in range(first // 2, end // 2):
        at = arc * ARC_ROW
        dx, dy, radius = rows[at + ARC_X] - x, rows[at + ARC_Y] - y, rows[at + ARC_RADIUS]
        mid_x, mid_y, cosine = rows[at + MID_X], rows[at + MID_Y], rows[at + COS_HALF]
        square, along = dx * dx + dy * dy, dx * mid_x + dy * mid_y
        # An arc that faces the fan, or faces away, has no tangent from it on either hand.
        off = abs(along) - radius - own
        if off > 0.0 and cosine > 0.0 and off * off > square * (1 + _QUICK_SLACK - cosine * cosine):
            continue
        if square < 1.0 and abs(dx) + abs(dy) + abs(radius - own) < SAME_CIRCLE:
            continue  # The fan's own circle: a leg to it would have no direction.
        for tangent in range(first if first > 2 * arc else 2 * arc, 2 * arc + 2):
            hand = -1.0 if tangent % 2 else 1.0
            rise = hand * radius - own_hand * own
            if square - rise * rise < 1.0:
                return tangent
            length = math.sqrt(square - rise * rise)
            ux, uy = (dx * length + dy * rise) / square, (dy * length - dx * rise) / square
            if hand * (uy * mid_x - ux * mid_y) >= cosine - _QUICK_SLACK and (
                room > _WIDEST_TESTED
                or (
                    own_hand * (first_dx * uy - first_dy * ux) >= -_MOST_OVERSHOOT
                    and first_dx * ux + first_dy * uy >= math.cos(room + _MOST_OVERSHOOT)
                )
            ):
                return tangent
    return end


@primitive
def may_lead_to(fans: Floats, number: int, x: float, y: float, cap: float) -> bool:
    """Say quickly whether a fan could have a leg to a point that keeps a path within `cap`."""
    at = number * FAN_ROW
    dx, dy, radius, spare = x - fans[at], y - fans[at + 1], fans[at + 2], cap - fans[at + 7]
    square = dx * dx + dy * dy - radius * radius
    if spare < 0.0 or square > spare * spare + _QUICK_SLACK:
        return False
    if square < 1.0 or fans[at + 6] > _WIDEST_TESTED:
        return True
    hand, length = fans[at + 3], math.sqrt(square)
    ahead, inward = fans[at + 4] * dx + fans[at + 5] * dy, fans[at + 4] * dy - fans[at + 5] * dx
    turn = math.atan2(
        hand * inward * length + ahead * radius, ahead * length - hand * inward * radius
    )
    return -_MOST_OVERSHOOT <= turn <= fans[at + 6] + _QUICK_SLACK
