"""The ways in which a disc can catch a base. Points are complex numbers here."""

import math
from collections.abc import Callable
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Shape


class Base(NamedTuple):
    """A rectangle with a `radius` of 0, or a disc with no length or width."""

    centre: complex
    axis: complex
    half_length: float
    half_width: float
    radius: float


#: Whether a base is caught by a disc of that centre and radius. A disc that catches a base always
#: still does when it is grown by as much as it is shifted.
Catches = Callable[[Base, complex, float], bool]


def as_base(shape: Shape) -> Base:
    corners = [complex(*corner) for corner in shape.corners]
    if len(corners) == 1:
        return Base(corners[0], 1, 0.0, 0.0, shape.radius)
    a, b, c, _ = corners
    along, across = sorted([b - a, c - b], key=abs, reverse=True)
    return Base((a + c) / 2, along / abs(along), abs(along) / 2, abs(across) / 2, 0.0)


def touches(base: Base, point: complex, radius: float) -> bool:
    centre, axis, half_length, half_width, rounding = base
    offset = (point - centre) / axis
    along, across = abs(offset.real) - half_length, abs(offset.imag) - half_width
    gap = math.hypot(along if along > 0.0 else 0.0, across if across > 0.0 else 0.0)
    return radius >= 0.0 and gap <= radius + rounding


def covers_half(base: Base, point: complex, radius: float) -> bool:
    centre, axis, half_length, half_width, rounding = base
    middle = (centre - point) / axis
    # A disc that misses a base's centre lies to one side of a line that halves the base.
    if abs(middle) >= radius:
        return False
    if rounding:
        return 2 * _lens(abs(middle), rounding, radius) >= math.pi * rounding**2
    left, right = middle.real - half_length, middle.real + half_length
    low, high = middle.imag - half_width, middle.imag + half_width
    covered = _quadrant(right, high, radius) - _quadrant(left, high, radius)
    covered += _quadrant(left, low, radius) - _quadrant(right, low, radius)
    return covered >= 2 * half_length * half_width


def _quadrant(x: float, y: float, radius: float) -> float:
    """The signed area of a disc round (0, 0) that is in the box from there to (x, y)."""
    if x * x + y * y <= radius * radius:
        return x * y
    wide, high = min(abs(x), radius), min(abs(y), radius)
    top_ends = math.sqrt((radius - high) * (radius + high))
    side_ends = math.sqrt((radius - wide) * (radius + wide))
    sector = radius**2 * (math.atan2(high, top_ends) - math.atan2(side_ends, wide))
    return math.copysign((top_ends * high + wide * side_ends + sector) / 2, x * y)


def _lens(apart: float, other: float, radius: float) -> float:
    """The area that two discs share, for discs whose centres are under `radius` apart."""
    if apart <= abs(radius - other):
        return math.pi * min(other, radius) ** 2
    to_chord = ((apart - radius) * (apart + radius) + other**2) / (2 * apart)
    half_chord = math.sqrt(max(0.0, other**2 - to_chord**2))
    sectors = other**2 * math.atan2(half_chord, to_chord)
    return sectors + radius**2 * math.atan2(half_chord, apart - to_chord) - apart * half_chord
