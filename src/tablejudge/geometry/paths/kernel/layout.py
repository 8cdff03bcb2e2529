"""Obstacles as flat rows of numbers, filed in a grid of square cells."""

import math
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, Ints, floats, ints, kernel, primitive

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
    return min(max(int((x - cells.left) / cells.size), 0), cells.columns - 1)


@primitive
def row_of(cells: Cells, y: float) -> int:
    return min(max(int((y - cells.bottom) / cells.size), 0), cells.rows - 1)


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
    """A list that has finished growing, in the form that kernels take."""
    result = floats(len(values))
    for number in range(len(values)):
        result[number] = values[number]
    return result


@kernel
def lay_out(points: Floats, first_corner: Ints, radii: Floats, cells: Cells) -> Layout:
    """`points` holds the x and y of each shape's corners, anticlockwise."""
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
    """A counting sort of the shapes by cell."""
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
