"""The stretches of a line that run inside some outlines."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tablejudge.geometry.core.distance import encloses
from tablejudge.geometry.core.lines import (
    Line,
    circle_span,
    forward,
    leftward,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Outline, Point
from tablejudge.geometry.core.tolerance import TOLERANCE


def chords(outlines: Sequence[Outline], line: Line, length: float) -> list[tuple[float, float]]:
    """List the stretches inside the outlines' union, from the line's origin to `length` along it.

    Along an outer side is not inside, but along the seam between two outlines is.
    """
    cuts = [0.0, length]
    for outline in outlines:
        if outline.radius:
            cuts += circle_span(line, *outline.chains[0][0], outline.radius, 0.0)
        for a, b in outline.edges:
            a_side, b_side = leftward(line, *a), leftward(line, *b)
            if abs(a_side) <= TOLERANCE:
                cuts.append(forward(line, *a))
            elif a_side * b_side < 0.0:
                start, end = forward(line, *a), forward(line, *b)
                cuts.append(start + (end - start) * a_side / (a_side - b_side))
    found: list[tuple[float, float]] = []
    dx, dy = -line.dy * TOLERANCE, line.dx * TOLERANCE
    for start, end in pairwise(sorted({cut for cut in cuts if 0.0 <= cut <= length})):
        x, y = point_on(line, (start + end) / 2)
        if _holds(outlines, (x + dx, y + dy)) and _holds(outlines, (x - dx, y - dy)):
            if found and start - found[-1][1] <= TOLERANCE:
                start = found.pop()[0]
            found.append((start, end))
    return found


def _holds(outlines: Sequence[Outline], point: Point) -> bool:
    for each in outlines:
        if each.filled and encloses(each.edges, point):
            return True
        if math.dist(each.chains[0][0], point) < each.radius:
            return True
    return False


def length_inside(outlines: Sequence[Outline], start: Point, end: Point) -> float:
    if (length := math.dist(start, end)) <= TOLERANCE:
        return 0.0
    return sum(b - a for a, b in chords(outlines, line_through(*start, *end), length))


def met_again(
    outlines: Sequence[Outline], standing: Sequence[Point], line: Line, length: float
) -> float | None:
    """Find the far end of the first stretch that is cut off from both ends of a line.

    The line joins two bases, of which those at `standing` are on the outlines. A base may overhang,
    so a line's only stretch is not cut off if it runs on unbroken to one of those.
    """
    stretches = chords(outlines, line, length)
    for start, end in stretches:
        if start > TOLERANCE and end < length - TOLERANCE:
            middle = point_on(line, (start + end) / 2)
            joins = (
                length_inside(outlines, at, middle) >= math.dist(at, middle) - TOLERANCE
                for at in standing
            )
            if not any(joins) or stretches[0][0] <= TOLERANCE or stretches[-1][1] == length:
                return end
    return None
