"""The stretches of a line that run inside an outline."""

import math
from itertools import pairwise

from tablejudge.geometry.core.distance import depth_in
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


def chords(outline: Outline, line: Line, length: float) -> list[tuple[float, float]]:
    """In order, from the line's origin to `length` along it. Along a side is not inside."""
    if outline.radius:
        enters, leaves = circle_span(line, *outline.chains[0][0], outline.radius, 0.0)
        enters, leaves = max(enters, 0.0), min(leaves, length)
        return [(enters, leaves)] if enters < leaves else []
    cuts = [0.0, length]
    for a, b in outline.edges:
        a_side, b_side = leftward(line, *a), leftward(line, *b)
        if abs(a_side) <= TOLERANCE:
            cuts.append(forward(line, *a))
        elif a_side * b_side < 0.0:
            start, end = forward(line, *a), forward(line, *b)
            cuts.append(start + (end - start) * a_side / (a_side - b_side))
    return [
        (start, end)
        for start, end in pairwise(sorted(cut for cut in cuts if 0.0 <= cut <= length))
        if depth_in(outline, point_on(line, (start + end) / 2)) > TOLERANCE
    ]


def length_inside(outline: Outline, start: Point, end: Point) -> float:
    if (length := math.dist(start, end)) <= TOLERANCE:
        return 0.0
    return sum(b - a for a, b in chords(outline, line_through(*start, *end), length))
