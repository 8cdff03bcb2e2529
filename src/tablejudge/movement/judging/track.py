"""Which steps of a path can come near a shape. A long path is halved until each half is clear."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Shape,
    bounds_of,
    heading,
    rectangle,
    turned,
    upright,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.path import Step
from tablejudge.table.pieces import Base, Piece

_Piece = TypeVar("_Piece", bound=Piece)
#: So few steps are quicker to try one by one.
_FEW = 16
#: Degrees. A base that turns through more is taken as the circle round it.
_WIDE_TURN = 60.0


class Track:
    """A base and its steps. A stretch of them runs from the number `first` to before `last`."""

    def __init__(self, base: Base, steps: Sequence[Step]) -> None:
        self.base, self.steps = base, steps
        self._places = [step.start.at for step in steps[:1]] + [step.end.at for step in steps]
        #: Degrees turned since the start, at each place.
        self._turned = list(accumulate((step.turn for step in steps), initial=0.0))
        self._boxes: dict[tuple[int, int], Bounds] = {}
        self._covers: dict[tuple[int, int], Shape] = {}
        self._reach = base.swing + 2 * TOLERANCE

    def pieces(self, near: Callable[[Bounds], Sequence[_Piece]]) -> list[_Piece]:
        """Each piece that is `near` the box of some step, and perhaps some more."""
        count = len(self.steps)
        each = math.ceil(count / _FEW) or 1
        boxes = (self._box(first, min(first + each, count)) for first in range(0, count, each))
        return list({p.id: p for box in boxes for p in near(widened(box, self._reach))}.values())

    def steps_near(self, shape: Shape, margin: float = 0.0) -> Iterator[int]:
        """In order, every step on which the signed distance to `shape` may fall to `margin`."""
        count, core, clear = len(self.steps), bounds_of(shape.corners), margin + 2 * TOLERANCE
        reach = self._reach + max(shape.radius + margin, 0.0)
        waiting = [(0, count)] if count else []
        while waiting:
            first, last = waiting.pop()
            left, bottom, right, top = self._box(first, last)
            across = max(left - core[2], core[0] - right, 0.0)
            if math.hypot(across, max(bottom - core[3], core[1] - top, 0.0)) > reach:
                continue
            if count > _FEW:
                if (first, last) not in self._covers:
                    self._covers[first, last] = self._cover(first, last)
                if signed_distance(self._covers[first, last], shape) > clear:
                    continue
            if last - first == 1:
                yield first
            else:
                middle = (first + last) // 2
                waiting += (middle, last), (first, middle)

    def _box(self, first: int, last: int) -> Bounds:
        """Where the centre goes."""
        if (box := self._boxes.get((first, last))) is None:
            xs, ys = zip(*self._places[first : last + 1], strict=True)
            box = self._boxes[first, last] = min(xs), min(ys), max(xs), max(ys)
        return box

    def _cover(self, first: int, last: int) -> Shape:
        """A shape that holds all that the base covers: a rectangle, if it turns only a little."""
        base, turns = self.base, self._turned[first : last + 1]
        least, most = min(turns), max(turns)
        if base.round or most - least > _WIDE_TURN:
            return upright(self._box(first, last)).grown(base.swing)
        facing = self.steps[0].start.facing % 360.0 + (least + most) / 2
        (sin, cos), swung = heading(facing), math.sin(math.radians(most - least) / 2)
        ahead = [x * sin + y * cos for x, y in self._places[first : last + 1]]
        aside = [x * cos - y * sin for x, y in self._places[first : last + 1]]
        back, front, left, right = min(ahead), max(ahead), min(aside), max(aside)
        return rectangle(
            turned(((left + right) / 2, (back + front) / 2), ORIGIN, facing),
            front - back + base.length + base.width * swung,
            right - left + base.width + base.length * swung,
            facing,
        )
