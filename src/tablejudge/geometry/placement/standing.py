"""The points of a grid where a base can stand."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from tablejudge.geometry.core.impact import span_through
from tablejudge.geometry.core.lines import Line
from tablejudge.geometry.core.shapes import Bounds, Shape, widened
from tablejudge.geometry.core.tolerance import TOLERANCE


def free_places(
    obstacles: Iterable[Shape], room: Bounds, xs: Sequence[float], ys: Sequence[float]
) -> list[list[bool]]:
    """A row for each of `ys`: whether the point is in `room`, and in no obstacle."""
    left, bottom, right, top = widened(room, TOLERANCE)
    across = [left <= x <= right for x in xs]
    rows = [list(across) if bottom <= y <= top else [False] * len(xs) for y in ys]
    for obstacle in obstacles:
        _, low, _, high = obstacle.bounds
        for row in range(bisect_left(ys, low), bisect_left(ys, high)):
            if span := span_through(Line(0.0, ys[row], 1.0, 0.0, math.inf), obstacle, -TOLERANCE):
                first, last = bisect_right(xs, span[0]), bisect_left(xs, span[1])
                rows[row][first:last] = [False] * (last - first)
    return rows
