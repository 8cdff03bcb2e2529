"""A view among many blockers, split by bearing so that each line meets only a few of them.

Any line from the source keeps within the source's radius of the parallel line from its centre. So
a blocker can stop it only if, grown by that radius, it reaches into the sector of that bearing.
"""

import math
from collections.abc import Iterator, Sequence

from tablejudge.geometry.core.shapes import (
    Outline,
    Point,
    Shape,
    bearing,
    middle_of,
    turn_between,
    upright,
)
from tablejudge.geometry.sight.corridors import MARGIN
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import Site, site_of

#: There is a sector for about this many blockers.
_IN_A_SECTOR = 4
#: Degrees. Neighbours share a line this near their border, since a short edge's bearing is rough.
_OVERLAP = 0.01


class Sectors:
    def __init__(self, source: Site, shapes: Sequence[Shape | Outline], field: Shape) -> None:
        self._sites, box = (source, site_of(upright(field.bounds))), source.box
        self._centre = box.x, box.y
        radius = box.radius + math.hypot(box.half_length, box.half_width)
        count = max(1, len(shapes) // _IN_A_SECTOR)
        self._width = 360.0 / count
        members: list[list[Shape | Outline]] = [[] for _ in range(count)]
        # The kernel stops at the first blocker that it finds across a line: the nearest go first.
        for shape in sorted(shapes, key=lambda s: math.dist(self._centre, middle_of(s.bounds))):
            for number in {n % count for n in self._reached_by(shape, radius)}:
                members[number].append(shape)
        self._blockers = list(map(Blockers, members))

    def _reached_by(self, shape: Shape | Outline, radius: float) -> range:
        middle = middle_of(shape.bounds)
        size = math.dist(middle, shape.bounds[:2]) + radius + MARGIN
        towards, away = bearing(self._centre, middle), math.dist(self._centre, middle)
        half = math.degrees(math.asin(size / away)) + _OVERLAP if size < away else 180.0
        return range(self._number(towards - half), self._number(towards + half) + 1)

    def _number(self, degrees: float) -> int:
        return math.floor(degrees / self._width)

    def shadow_edges(self) -> Iterator[tuple[Point, Point]]:
        """Segments that include every shadow's edge in the field."""
        for number, blockers in enumerate(self._blockers):
            for edge in blockers.shadow_edges(*self._sites):
                aside = turn_between((number + 0.5) * self._width, bearing(*edge))
                if abs(aside) <= self._width / 2 + _OVERLAP:
                    yield edge

    def which_seen(self, points: Sequence[Point]) -> list[bool]:
        shares: list[list[Point]] = [[] for _ in self._blockers]
        for point in points:
            shares[self._number(bearing(self._centre, point)) % len(shares)].append(point)
        seen: dict[Point, bool] = {}
        for blockers, share in zip(self._blockers, shares, strict=True):
            seen.update(zip(share, blockers.which_seen(*self._sites, share), strict=True))
        return [seen[point] for point in points]
