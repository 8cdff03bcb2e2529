"""What was measured on the real table: tapes, and the photo that it was traced from."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.fitting import Camera
from tablejudge.model.pieces import Mark, marks_to_plain
from tablejudge.model.units import Units, written
from tablejudge.model.validation import Data, ValidationError, worth_writing, write_point

#: A tape measurement has a standard deviation of this many millimetres.
TAPE_ERROR = 1.0
#: No table reaches this many millimetres from the rectangle of its tracing.
_FURTHEST = 20_000
#: A rectangle that is longer, in millimetres, is no sheet of paper: its size was typed or picked.
_LONGEST_SHEET = 450.0


class Tape(NamedTuple):
    """A gap that was measured on the real table."""

    between: tuple[str, str]
    gap: float

    def to_dict(self, units: Units) -> Data:
        return {"between": list(self.between), "gap": units.write(self.gap)}

    def joins(self, ends: Sequence[str]) -> bool:
        return set(self.between) == set(ends)


def points_of(camera: Camera, marks: Sequence[Mark]) -> list[Point]:
    points = [camera.point(mark.at) for mark in marks]
    found = [point for point in points if point and math.hypot(*point) < _FURTHEST]
    if len(found) < len(marks):
        problem = "a mark is on a wall or the sky, not on the table. Move it."
        raise ValidationError(problem, ("marks",))
    return found


class Tracing(NamedTuple):
    """The photo's size, and any rectangle of known size that was marked in it."""

    photo: Point
    rectangle: Point
    #: These mark the rectangle's corners, anticlockwise from its bottom left, which lies at `at`.
    #: With none there is no rectangle, and the middle of the photo lies at `at`.
    marks: tuple[Mark, ...]
    at: Point = (0.0, 0.0)
    #: These are gaps as they were when the photo was taken.
    tapes: tuple[Tape, ...] = ()
    #: The focal length is as for 35 mm film.
    lens: float | None = None

    @property
    def shows_mat(self) -> bool:
        return max(self.rectangle) >= _LONGEST_SHEET

    @property
    def camera(self) -> Camera:
        """Find the camera from the rectangle alone."""
        return Camera.through(self.photo, self.rectangle, [mark.at for mark in self.marks])

    def points(self, marks: Sequence[Mark]) -> list[Point]:
        """Find where `camera` puts marks, measured from the rectangle's corner."""
        return points_of(self.camera, marks) if self.marks else []

    def to_dict(self, units: Units) -> Data:
        values = {
            "photo": list(map(written, self.photo)),
            "rectangle": write_point(self.rectangle, units) if self.marks else None,
            "marks": marks_to_plain(self.marks),
            "lens": self.lens and written(self.lens),
            "at": write_point(self.at, units),
            "tapes": [tape.to_dict(units) for tape in self.tapes],
        }
        return worth_writing(values, {"at": [0, 0], "tapes": []}, ())
