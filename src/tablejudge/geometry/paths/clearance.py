"""Obstacles packed for the path kernel, and points and straight legs tested against them."""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, Ints, floats, ints, kernel, primitive
from tablejudge.geometry.core.lines import Line, entry_by_side, line_through
from tablejudge.geometry.core.tolerance import TOLERANCE

# A row of `Layout.corners`: the corner, then the outward normal and length of the side it starts.
X, Y, NORMAL_X, NORMAL_Y, SIDE, CORNER_ROW = range(6)
# A row of `Layout.shapes`: the radius, a box round the shape, and a circle round it.
RADIUS, LEFT, BOTTOM, RIGHT, TOP, MIDDLE_X, MIDDLE_Y, EXTENT, SHAPE_ROW = range(9)


class Cells(NamedTuple):
    """The grid. Its outermost cells run on for ever."""

    left: float
    bottom: float
    size: float
    columns: int
    rows: int


class Layout(NamedTuple):
    """Shape `n` has the corners from `first_corner[n]` up to `first_corner[n + 1]`.

    In the same way, `first_filed` says which run of `filed` lists the shapes in each cell.
    """

    shapes: Floats
    first_corner: Ints
    corners: Floats
    cells: Cells
    first_filed: Ints
    filed: Ints


@primitive
def column_of(cells: Cells, x: float) -> int:
    column = int((x - cells.left) / cells.size)
    return 0 if column < 0 else column if column < cells.columns else cells.columns - 1


@primitive
def row_of(cells: Cells, y: float) -> int:
    row = int((y - cells.bottom) / cells.size)
    return 0 if row < 0 else row if row < cells.rows else cells.rows - 1


@kernel
def cells_under(cells: Cells, shapes: Floats, shape: int) -> list[int]:
    at = shape * SHAPE_ROW
    left, right = column_of(cells, shapes[at + LEFT]), column_of(cells, shapes[at + RIGHT])
    bottom, top = row_of(cells, shapes[at + BOTTOM]), row_of(cells, shapes[at + TOP])
    return [
        column * cells.rows + row
        for column in range(left, right + 1)
        for row in range(bottom, top + 1)
    ]


@kernel
def packed(values: list[float]) -> Floats:
    """Put a list that has finished growing into the form that kernels take."""
    result = floats(len(values))
    for number in range(len(values)):
        result[number] = values[number]
    return result


@kernel
def lay_out(points: Floats, first_corner: Ints, radii: Floats, cells: Cells) -> Layout:
    """Pack the shapes into a grid. `points` holds the x and y of their corners, anticlockwise."""
    shapes = floats(len(radii) * SHAPE_ROW)
    corners = floats(len(points) // 2 * CORNER_ROW)
    for shape in range(len(radii)):
        first, last = first_corner[shape], first_corner[shape + 1]
        left, bottom, right, top = math.inf, math.inf, -math.inf, -math.inf
        for corner in range(first, last):
            following = corner + 1 if corner + 1 < last else first
            x, y = points[2 * corner], points[2 * corner + 1]
            dx, dy = points[2 * following] - x, points[2 * following + 1] - y
            side = math.sqrt(dx * dx + dy * dy)
            at = corner * CORNER_ROW
            corners[at + X], corners[at + Y], corners[at + SIDE] = x, y, side
            corners[at + NORMAL_X] = dy / side if side > 0.0 else 1.0
            corners[at + NORMAL_Y] = -dx / side if side > 0.0 else 0.0
            left, bottom, right, top = min(left, x), min(bottom, y), max(right, x), max(top, y)
        middle_x, middle_y, furthest = (left + right) / 2, (bottom + top) / 2, 0.0
        for corner in range(first, last):
            dx, dy = points[2 * corner] - middle_x, points[2 * corner + 1] - middle_y
            furthest = max(furthest, dx * dx + dy * dy)
        at, radius = shape * SHAPE_ROW, radii[shape]
        shapes[at + RADIUS], shapes[at + EXTENT] = radius, math.sqrt(furthest) + radius
        shapes[at + LEFT], shapes[at + BOTTOM] = left - radius, bottom - radius
        shapes[at + RIGHT], shapes[at + TOP] = right + radius, top + radius
        shapes[at + MIDDLE_X], shapes[at + MIDDLE_Y] = middle_x, middle_y
    first_filed, filed = _file(cells, shapes)
    return Layout(shapes, first_corner, corners, cells, first_filed, filed)


@kernel
def _file(cells: Cells, shapes: Floats) -> tuple[Ints, Ints]:
    """Sort the shapes by cell, with a counting sort."""
    count = cells.columns * cells.rows
    first_filed = ints(count + 1)
    for shape in range(len(shapes) // SHAPE_ROW):
        for cell in cells_under(cells, shapes, shape):
            first_filed[cell] += 1
    for cell in range(count):
        first_filed[cell + 1] += first_filed[cell]
    filed = ints(first_filed[count])
    for shape in range(len(shapes) // SHAPE_ROW):
        for cell in cells_under(cells, shapes, shape):
            first_filed[cell] -= 1
            filed[first_filed[cell]] = shape
    return first_filed, filed


#: A path may graze an obstacle this deep. It is a little under the tolerance, so that a polyline
#: drawn round the path has room to stay under it too.
GRAZE = 0.99 * TOLERANCE


@primitive
def depth(layout: Layout, shape: int, x: float, y: float) -> float:
    """Measure how far inside a shape a point is. Outside, give minus its distance."""
    corners = layout.corners
    first, last = layout.first_corner[shape], layout.first_corner[shape + 1]
    inside, nearest = last - first > 2, math.inf
    for at in range(first * CORNER_ROW, last * CORNER_ROW, CORNER_ROW):
        dx, dy = x - corners[at + X], y - corners[at + Y]
        nx, ny = corners[at + NORMAL_X], corners[at + NORMAL_Y]
        out, along = dx * nx + dy * ny, dy * nx - dx * ny
        side = corners[at + SIDE]
        past = along if along < 0.0 else along - side if along > side else 0.0
        if out > 0.0:
            inside = False
        if out * out + past * past < nearest:
            nearest = out * out + past * past
    radius = layout.shapes[shape * SHAPE_ROW + RADIUS]
    return radius + math.sqrt(nearest) if inside else radius - math.sqrt(nearest)


@primitive
def cuts(layout: Layout, shape: int, leg: Line, graze: float) -> bool:
    """Say whether a leg goes more than `graze` deep into a shape."""
    x, y, dx, dy, length = leg
    corners = layout.corners
    keep_off = layout.shapes[shape * SHAPE_ROW + RADIUS] - graze
    first, last = layout.first_corner[shape], layout.first_corner[shape + 1]
    to_left, to_right, ahead, behind = True, True, True, True
    for at in range(first * CORNER_ROW, last * CORNER_ROW, CORNER_ROW):
        from_x, from_y = corners[at + X] - x, corners[at + Y] - y
        nx, ny = corners[at + NORMAL_X], corners[at + NORMAL_Y]
        out = -from_x * nx - from_y * ny
        if out >= keep_off and out + length * (dx * nx + dy * ny) >= keep_off:
            return False
        across, along = from_y * dx - from_x * dy, from_x * dx + from_y * dy
        if -keep_off < across < keep_off and 0.0 <= along <= length:
            return True
        to_left, to_right = to_left and across >= keep_off, to_right and -across >= keep_off
        ahead, behind = ahead and along - length >= keep_off, behind and -along >= keep_off
    if to_left or to_right or ahead or behind:
        return False
    if keep_off <= 0.0:
        return True
    # No corner is close beside the leg, so it crosses the polygon or comes closest at an end.
    return (
        0.0 <= entry(layout, shape, leg, 0.0) <= length
        or depth(layout, shape, x, y) > graze
        or depth(layout, shape, x + dx * length, y + dy * length) > graze
    )


@primitive
def entry(layout: Layout, shape: int, leg: Line, radius: float) -> float:
    """Find where the leg's whole line first comes within `radius` of a shape's polygon."""
    corners, nearest, spare = layout.corners, math.inf, radius + TOLERANCE
    first, last = layout.first_corner[shape], layout.first_corner[shape + 1]
    for at in range(first * CORNER_ROW, last * CORNER_ROW, CORNER_ROW):
        dx, dy = -corners[at + NORMAL_Y], corners[at + NORMAL_X]
        x, y, length = corners[at + X], corners[at + Y], corners[at + SIDE]
        across, closing = (y - leg.y) * leg.dx - (x - leg.x) * leg.dy, leg.dx * dy - leg.dy * dx
        # Only a side that faces the line and lies across it, or a corner close by, can be met.
        spans = closing < 0.0 and across + closing * length - spare < 0.0 < across + spare
        if spans or -radius < across < radius:
            enters = entry_by_side(leg, Line(x, y, dx, dy, length), radius)
            if enters < nearest:
                nearest = enters
    return nearest


@primitive
def obstacle_on(layout: Layout, leg: Line, graze: float, excused: Ints) -> int:
    """Find a shape that the leg cuts, from the first cell that has one, or -1 if it is clear."""
    x, y, dx, dy, length = leg
    shapes, _, _, cells, first_filed, filed = layout
    to_x, to_y = x + dx * length, y + dy * length
    column, last_column, row = column_of(cells, x), column_of(cells, to_x), row_of(cells, y)
    left, right = (x + graze, to_x - graze) if x < to_x else (to_x + graze, x - graze)
    bottom, top = (y + graze, to_y - graze) if y < to_y else (to_y + graze, y - graze)
    # A shape is met again in each of its cells.
    missed, missed_before = -1, -1
    while True:
        far = length
        if column != last_column:
            far = (cells.left + (column + (1 if dx > 0.0 else 0)) * cells.size - x) / dx
        last_row = row_of(cells, y + dy * (0.0 if far < 0.0 else far if far < length else length))
        while True:
            cell = column * cells.rows + row
            for place in range(first_filed[cell], first_filed[cell + 1]):
                shape = filed[place]
                at = shape * SHAPE_ROW
                if (
                    shapes[at + BOTTOM] > top
                    or shapes[at + TOP] < bottom
                    or shapes[at + LEFT] > right
                    or shapes[at + RIGHT] < left
                    or shape in (missed, missed_before)
                ):
                    continue
                from_x, from_y = shapes[at + MIDDLE_X] - x, shapes[at + MIDDLE_Y] - y
                extent = shapes[at + EXTENT] - graze
                if (
                    -extent < from_y * dx - from_x * dy < extent
                    and -extent < from_x * dx + from_y * dy < length + extent
                ):
                    is_excused = len(excused) > 0 and _is_among(shape, excused)
                    if not is_excused and cuts(layout, shape, leg, graze):
                        return shape
                    missed, missed_before = shape, missed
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
