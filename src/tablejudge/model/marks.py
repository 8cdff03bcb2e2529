"""What a table keeps of its tracing. Lengths are in millimetres, and marks in pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.fitting import Camera
from tablejudge.model.validation import ValidationError

#: Millimetres. No table reaches so far from the rectangle.
_FURTHEST = 20_000


class Mark(NamedTuple):
    at: Point
    #: One standard deviation of the tap along each axis.
    miss: float
    #: Of a rectangular base: 0 is its front right, then front left, rear left and rear right.
    corner: int | None = None


class Tape(NamedTuple):
    """A gap that was measured on the real table."""

    between: tuple[str, str]
    gap: float


class Tracing(NamedTuple):
    """The photo's size, and the rectangle of known size that gives it its scale."""

    photo: Point
    rectangle: Point
    #: The rectangle's corners, anticlockwise from its bottom left, which lies on the table `at`.
    marks: tuple[Mark, ...]
    at: Point = (0.0, 0.0)
    tapes: tuple[Tape, ...] = ()

    @property
    def camera(self) -> Camera:
        """As the rectangle alone shows it."""
        return Camera.through(self.photo, self.rectangle, [mark.at for mark in self.marks])

    def points(self, marks: Sequence[Mark]) -> list[Point]:
        """Where `camera` puts marks, from the rectangle's corner."""
        camera = self.camera
        points = [camera.point(mark.at) for mark in marks]
        found = [point for point in points if point and math.hypot(*point) < _FURTHEST]
        if len(found) < len(marks):
            raise ValidationError(
                "a mark is on a wall or the sky, not on the table. Move it.", ("marks",)
            )
        return found
