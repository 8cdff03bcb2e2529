"""Choosing which part of the table a picture shows, and at what scale."""

import math
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Bounds, joined, widened

#: Pixels round the action, for its labels, and round the table's edge.
_ROOM = 64
_BORDER = 10
#: Millimetres. The frame closes in no further, however tiny the bases.
_SMALLEST = 40.0
_LEAST_HEIGHT = 300
#: Once the scale is ample, in pixels to the millimetre, a frame keeps to this share of its height.
_AMPLE, _SQUAT = 1.6, 0.7


class Frame(NamedTuple):
    bounds: Bounds
    #: Pixels to the millimetre.
    scale: float

    @property
    def width(self) -> float:
        return (self.bounds[2] - self.bounds[0]) * self.scale

    @property
    def height(self) -> float:
        return (self.bounds[3] - self.bounds[1]) * self.scale


def frame_round(focus: Bounds, table: Bounds, width: float, most_height: float) -> Frame:
    """The closest view of `focus` in `width` pixels that wastes none of them beyond the table."""
    world = joined([focus, table])
    across, up = (max(span, _SMALLEST) for span in _spans(focus))
    tall, squat = ((share * most_height - 2 * _ROOM) / up for share in (1.0, _SQUAT))
    scale = max(
        min((width - 2 * _ROOM) / across, tall, max(squat, _AMPLE)),
        fitting_scale(world, width - 2 * _BORDER, most_height - 2 * _BORDER),
    )
    height = min(most_height, max(_LEAST_HEIGHT, up * scale + 2 * _ROOM))
    limits = widened(world, _BORDER / scale)
    left, right = _window((focus[0] + focus[2]) / 2, width / scale, limits[0], limits[2])
    bottom, top = _window((focus[1] + focus[3]) / 2, height / scale, limits[1], limits[3])
    return Frame((left, bottom, right, top), scale)


def fitting_scale(bounds: Bounds, width: float, height: float) -> float:
    across, up = _spans(bounds)
    return min(width / across, height / up)


def round_length(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or their tenths, that is no less than `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= least)


def _spans(bounds: Bounds) -> tuple[float, float]:
    return bounds[2] - bounds[0], bounds[3] - bounds[1]


def _window(middle: float, span: float, low: float, high: float) -> tuple[float, float]:
    start = max(low, min(middle - span / 2, high - span))
    return start, min(high, start + span)
