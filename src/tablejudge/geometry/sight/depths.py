"""Bounds on how far a line between two discs can run inside some outlines.

All such lines keep to a strip. Where no edge is in the strip, all of its width is inside or none.
"""

import math
from collections.abc import Sequence

from tablejudge.geometry.core.distance import encloses
from tablejudge.geometry.core.lines import line_through, point_on
from tablejudge.geometry.core.shapes import Outline, Shape
from tablejudge.geometry.sight.corridors import MARGIN


def depths_possible(outlines: Sequence[Outline], one: Shape, other: Shape) -> tuple[float, float]:
    """Find a length that every line runs inside at the least, and one that none exceeds."""
    axis = line_through(*one.corners[0], *other.corners[0])
    x, y, dx, dy, length = axis
    width, clear = max(one.radius, other.radius) + MARGIN, length - one.radius - other.radius
    if clear <= 0.0 or any(outline.radius for outline in outlines):
        return 0.0, math.inf
    first, last = -one.radius, length + other.radius
    doubtful = [(last, last)]
    for outline in outlines:
        for (ax, ay), (bx, by) in outline.edges:
            ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
            a, b = ay * dx - ax * dy, by * dx - bx * dy
            if (a <= width or b <= width) and (a >= -width or b >= -width):
                start, end = ax * dx + ay * dy, bx * dx + by * dy
                slope = (end - start) / (b - a) if a != b else 0.0
                start += slope * (min(max(a, -width), width) - a)
                end += slope * (min(max(b, -width), width) - b)
                doubtful.append((min(start, end) - MARGIN, max(start, end) + MARGIN))
    least, outside, done = 0.0, 0.0, first
    for start, end in sorted(doubtful):
        if done < start <= last:
            middle = point_on(axis, (done + start) / 2)
            if any(each.filled and encloses(each.edges, middle) for each in outlines):
                least += max(0.0, min(start, length - other.radius) - max(done, one.radius))
            else:
                outside += start - done
        done = max(done, end)
    return least, (last - first - outside) * math.hypot(1.0, 2.0 * width / clear)
