"""Keeping a numbered marker off other markers, and off the bases, which may bear numbers too."""

import math
from collections.abc import Iterator, Sequence

from tablejudge.draw.scene import Mark, Marker
from tablejudge.geometry.core.shapes import Point, heading
from tablejudge.model.pieces import Model

#: Pixels between the middles of two markers that do not overlap.
_APART = 20.0
_BEARINGS = (90, 270, 0, 180, 45, 135, 225, 315)
_RINGS = (0.0, 0.5, 1.0, 1.5)


def numbers_apart(marks: Sequence[Mark], models: Sequence[Model], scale: float) -> Iterator[Mark]:
    """`marks`, with each numbered marker at the nearest free place."""
    apart = _APART / scale
    taken = [model.at for model in models]
    taken += [mark.at for mark in marks if isinstance(mark, Marker) and not mark.text]

    def room_at(place: Point) -> float:
        return min([apart, *(math.dist(place, other) for other in taken)])

    for mark in marks:
        if isinstance(mark, Marker) and mark.text:
            x, y = mark.at
            ways = ((ring * apart, heading(way)) for ring in _RINGS for way in _BEARINGS)
            taken.append(max(((x + r * dx, y + r * dy) for r, (dx, dy) in ways), key=room_at))
            yield mark._replace(at=taken[-1])
        else:
            yield mark
