"""Points and straight legs against the obstacles."""

import math

from tablejudge.geometry.compiling.dialect import Ints, primitive
from tablejudge.geometry.core.lines import Line, entry_by_side, line_through
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.kernel.layout import (
    BOTTOM,
    CORNER_ROW,
    EXTENT,
    LEFT,
    MIDDLE_X,
    MIDDLE_Y,
    NORMAL_X,
    NORMAL_Y,
    RADIUS,
    RIGHT,
    SHAPE_ROW,
    SIDE,
    TOP,
    Layout,
    X,
    Y,
    column_of,
    row_of,
)

#: How deep a path may graze an obstacle. It is a little under the tolerance, so that a polyline
#: drawn round the path has room to stay under it too.
GRAZE = 0.99 * TOLERANCE


@primitive
def depth(layout: Layout, shape: int, x: float, y: float) -> float:
    """How far inside a shape a point is; outside, minus its distance."""
    corners = layout.corners
    first, last = layout.first_corner[shape], layout.first_corner[shape + 1]
    inside, nearest = last - first > 2, math.inf
    for at in range(first * CORNER_ROW, last * CORNER_ROW, CORNER_ROW):
        dx, dy = x - corners[at + X], y - corners[at + Y]
        nx, ny = corners[at + NORMAL_X], corners[at + NORMAL_Y]
        out, along = dx * nx + dy * ny, dy * nx - dx * ny
        past = along if along < 0.0 else max(along - corners[at + SIDE], 0.0)
        if out > 0.0:
            inside = False
        if out * out + past * past < nearest:
            nearest = out * out + past * past
    radius = layout.shapes[shape * SHAPE_ROW + RADIUS]
    return radius + math.sqrt(nearest) if inside else radius - math.sqrt(nearest)


@primitive
def cuts(layout: Layout, shape: int, leg: Line, graze: float) -> bool:
    """Whether a leg goes more than `graze` deep into a shape."""
    x, y, dx, dy, length = leg
    corners = layout.corners
    keep_off = layout.shapes[shape * SHAPE_ROW + RADIUS] - graze
    first, last = layout.first_corner[shape], layout.first_corner[shape + 1]
    to_left, to_right, ahead, behind = True, True, True, True
    close = False
    for at in range(first * CORNER_ROW, last * CORNER_ROW, CORNER_ROW):
        from_x, from_y = corners[at + X] - x, corners[at + Y] - y
        nx, ny = corners[at + NORMAL_X], corners[at + NORMAL_Y]
        out = -from_x * nx - from_y * ny
        if out >= keep_off and out + length * (dx * nx + dy * ny) >= keep_off:
            return False
        across, along = from_y * dx - from_x * dy, from_x * dx + from_y * dy
        to_left, to_right = to_left and across >= keep_off, to_right and -across >= keep_off
        ahead, behind = ahead and along - length >= keep_off, behind and -along >= keep_off
        close = close or (abs(across) < keep_off and 0.0 <= along <= length)
    if to_left or to_right or ahead or behind:
        return False
    if keep_off <= 0.0 or close:
        return True
    # No corner is close beside the leg, so it crosses the polygon or comes closest at an end.
    return (
        0.0 <= entry(layout, shape, leg, 0.0) <= length
        or depth(layout, shape, x, y) > graze
        or depth(layout, shape, x + dx * length, y + dy * length) > graze
    )


@primitive
def entry(layout: Layout, shape: int, leg: Line, radius: float) -> float:
    """How far along the leg's whole line it first comes within `radius` of a shape's polygon."""
    corners, nearest = layout.corners, math.inf
    first, last = layout.first_corner[shape], layout.first_corner[shape + 1]
    for at in range(first * CORNER_ROW, last * CORNER_ROW, CORNER_ROW):
        dx, dy = -corners[at + NORMAL_Y], corners[at + NORMAL_X]
        side = Line(corners[at + X], corners[at + Y], dx, dy, corners[at + SIDE])
        nearest = min(nearest, entry_by_side(leg, side, radius))
    return nearest


@primitive
def obstacle_on(layout: Layout, leg: Line, graze: float, excused: Ints) -> int:
    """A shape that the leg cuts, from the first cell that has one; -1 if the leg is clear."""
    x, y, dx, dy, length = leg
    shapes, cells, first_filed = layout.shapes, layout.cells, layout.first_filed
    column, last_column = column_of(cells, x), column_of(cells, x + dx * length)
    row = row_of(cells, y)
    to_x, to_y = x + dx * length, y + dy * length
    left, right = min(x, to_x) + graze, max(x, to_x) - graze
    bottom, top = min(y, to_y) + graze, max(y, to_y) - graze
    while True:
        far = length
        if column != last_column:
            far = (cells.left + (column + (1 if dx > 0.0 else 0)) * cells.size - x) / dx
        last_row = row_of(cells, y + dy * min(max(far, 0.0), length))
        while True:
            cell = column * cells.rows + row
            for place in range(first_filed[cell], first_filed[cell + 1]):
                shape = layout.filed[place]
                at = shape * SHAPE_ROW
                if (
                    shapes[at + BOTTOM] > top
                    or shapes[at + TOP] < bottom
                    or shapes[at + LEFT] > right
                    or shapes[at + RIGHT] < left
                ):
                    continue
                across = (shapes[at + MIDDLE_Y] - y) * dx - (shapes[at + MIDDLE_X] - x) * dy
                if (
                    abs(across) < shapes[at + EXTENT] - graze
                    and not _is_among(shape, excused)
                    and cuts(layout, shape, leg, graze)
                ):
                    return shape
            if row == last_row:
                break
            row += 1 if last_row > row else -1
        if column == last_column:
            return -1
        column += 1 if last_column > column else -1


@primitive
def _is_among(shape: int, shapes: Ints) -> bool:
    place = 0
    while place < len(shapes) and shapes[place] != shape:
        place += 1
    return place < len(shapes)


def obstacle_between(
    layout: Layout, x: float, y: float, to_x: float, to_y: float, excused: Ints, graze: float
) -> int:
    return obstacle_on(layout, line_through(x, y, to_x, to_y), graze, excused)
