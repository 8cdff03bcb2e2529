"""What some marks are most likely of: which base and which corners, and which way up the mat is."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from tablejudge.geometry.core.shapes import ORIGIN, Point, mean_of, turned
from tablejudge.geometry.fitting.camera import Camera, anticlockwise, could_be_rectangle
from tablejudge.table.pieces import Base
from tablejudge.table.tracing.marks import Mark, Tracing

#: How far the rectangle's scale may be off at a base, as a share of its size.
_SCALE_ERROR = 0.015
#: What it costs a guess that its base lies this side of its marks, where the hull hides least.
_IN_FRONT = 2.0
#: Of two ways up that fit about as well, the one with its bottom edge nearer the camera wins.
_NEARNESS = 0.01


class Guess(NamedTuple):
    #: In squared deviations. Less is likelier.
    cost: float
    base: Base
    marks: tuple[Mark, ...]


def arms_of(base: Base, marks: Sequence[Mark]) -> list[Point]:
    """Where marks lie on a base at the origin. Those of a round one are opposite each other."""
    if base.round:
        return [(0.0, base.length / 2 * (-1) ** number) for number in range(len(marks))]
    corners = base.placed(ORIGIN, 0.0).corners
    return [corners[n % 4 if mark.corner is None else mark.corner] for n, mark in enumerate(marks)]


def best_pose(arms: Sequence[Point], points: Sequence[Point]) -> tuple[Point, float]:
    """The place and facing that bring `arms` nearest to `points`: Procrustes' problem."""
    arm, point = complex(*mean_of(arms)), complex(*mean_of(points))
    pairs = zip(arms, points, strict=True)
    spin = sum((complex(*p) - point) * (complex(*a) - arm).conjugate() for a, p in pairs)
    at = point - arm * cmath.rect(1.0, cmath.phase(spin))
    return (at.real, at.imag), -math.degrees(cmath.phase(spin))


def posed(arm: Point, at: Point, facing: float) -> Point:
    return turned((at[0] + arm[0], at[1] + arm[1]), at, facing)


def guess_bases(tracing: Tracing, marks: Sequence[Mark], bases: Iterable[Base]) -> list[Guess]:
    """Each way of laying one of `bases` on two to four marks, likeliest first."""
    guesses = (guess for base in bases for guess in _ways(tracing, marks, base))
    return sorted(guesses, key=lambda guess: guess.cost)


def _ways(tracing: Tracing, marks: Sequence[Mark], base: Base) -> Iterator[Guess]:
    camera, points = tracing.camera, tracing.points(marks)
    if base.round and len(marks) != 2:
        return
    for corners in [(None, None)] if base.round else permutations(range(4), len(marks)):
        named = tuple(mark._replace(corner=c) for mark, c in zip(marks, corners, strict=True))
        arms = arms_of(base, named)
        at, facing = best_pose(arms, points)
        # Marks cannot tell the bow from the stern, so only the way that faces up the table counts.
        if not base.round and not -base.period / 2 < facing <= base.period / 2:
            continue
        middle, size = camera.pixel(at), _pixels_across(camera, at, base.swing)
        cost = sum(
            (math.dist(camera.pixel(posed(arm, at, facing)), mark.at) ** 2)
            / (mark.miss**2 + (_SCALE_ERROR * size) ** 2)
            for arm, mark in zip(arms, marks, strict=True)
        )
        nearer = middle[1] - mean_of([mark.at for mark in marks])[1]
        yield Guess(cost + _IN_FRONT * math.tanh(10 * nearer / size), base, named)


def _pixels_across(camera: Camera, at: Point, length: float) -> float:
    ends = ((at[0] + length, at[1]), (at[0], at[1] + length))
    return max(math.dist(camera.pixel(at), camera.pixel(end)) for end in ends)


def in_order(photo: Point, rectangle: Point, marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """A rectangle's four marks, anticlockwise from the likeliest bottom left corner."""
    ring = [marks[number] for number in anticlockwise([mark.at for mark in marks])]

    def misfit(way: Sequence[Mark]) -> float:
        stretch = abs(Camera.through(photo, rectangle, [mark.at for mark in way]).skew()[0])
        return stretch - _NEARNESS * (way[0].at[1] + way[1].at[1]) / photo[1]

    ways = [(*ring[first:], *ring[:first]) for first in range(len(ring))]
    is_sound = len(ring) == 4 and could_be_rectangle([mark.at for mark in ring])
    return min(ways, key=misfit) if is_sound else tuple(ring)
