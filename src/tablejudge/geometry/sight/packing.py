"""Blockers, sources and targets as flat runs of numbers: into the kernel, and out again there."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, kernel
from tablejudge.geometry.core.lines import Line, line_through
from tablejudge.geometry.core.shapes import Outline, Shape, heading
from tablejudge.geometry.sight.boxes import Box, box_of, corner, disc_box
from tablejudge.geometry.sight.wedges import EVERYWHERE, Wedge
from tablejudge.geometry.sight.workspace import DISC, SOLID, WALL, Blocker, Edge, Look, Workspace

#: A site's row is its box and its own blocker's number. A source's goes on with its wedge.
BOX_SIZE, TARGET_SIZE, SOURCE_SIZE = 7, 8, 23

_BOX = 3


class Site(NamedTuple):
    """A source or a target, packed. Make one with `site_of`."""

    box: Box
    #: The number of its own base, if that is among the blockers.
    number: int
    #: What a source's shares are cut by.
    wedge: Wedge

    def moved_to(self, x: float, y: float) -> "Site":
        return Site(Box(x, y, *self.box[2:]), self.number, self.wedge)

    def facing(self, bearing: float) -> "Site":
        """For a point, which like an edge faces left of its vector."""
        ux, uy = heading(bearing + 90.0)
        return self._replace(box=self.box._replace(ux=ux, uy=uy))


def site_of(shape: Shape, number: int = -1, wedge: Wedge = EVERYWHERE) -> Site:
    return Site(box_of(shape), number, wedge)


def pack_sources(sites: Iterable[Site]) -> list[float]:
    packed: list[float] = []
    for box, number, (inward, base, outward) in sites:
        packed += *box, number, *inward, *base, *outward
    return packed


def pack_targets(sites: Iterable[Site]) -> list[float]:
    packed: list[float] = []
    for box, number, _ in sites:
        packed += *box, number
    return packed


def pack_blockers(shapes: Iterable[Shape | Outline]) -> list[float]:
    """For each, its kind. Then a box, or a count of rings and each ring's count and corners."""
    packed: list[float] = []
    for shape in shapes:
        if isinstance(shape, Shape):
            packed += _BOX, *box_of(shape)
        elif shape.radius:
            packed += _BOX, *disc_box(*shape.chains[0][0], shape.radius)
        else:
            packed += SOLID if shape.filled else WALL, len(shape.chains)
            for points in shape.chains:
                # A wall is a ring of no area: there and back again.
                ring = points if shape.filled else points + points[-2:0:-1]
                packed += len(ring), *chain.from_iterable(ring)
    return packed


@kernel
def unpack_blockers(work: Workspace, packed: Floats) -> None:
    at = 0
    while at < len(packed):
        kind, first = int(packed[at]), len(work.edges)
        if kind == _BOX:
            bounds = box_at(packed, at + 1)
            kind, at = DISC if bounds.radius > 0.0 else SOLID, at + 1 + BOX_SIZE
            for side in range(4 if kind == SOLID else 0):
                (ax, ay), (bx, by) = corner(bounds, side), corner(bounds, side + 1)
                _add_edge(work, ax, ay, bx, by)
        else:
            rings, at = int(packed[at + 1]), at + 2
            for _ in range(rings):
                start, at = at + 1, at + 1 + 2 * int(packed[at])
                for a in range(start, at, 2):
                    b = a + 2 if a + 2 < at else start
                    _add_edge(work, packed[a], packed[a + 1], packed[b], packed[b + 1])
            bounds = _bounds_from(work, first)
        work.blockers.append(Blocker(len(work.blockers), kind, first, len(work.edges), bounds))


@kernel
def _add_edge(work: Workspace, ax: float, ay: float, bx: float, by: float) -> None:
    work.edges.append(Edge(line_through(ax, ay, bx, by), bx, by))


@kernel
def _bounds_from(work: Workspace, first: int) -> Box:
    left = right = work.edges[first].end_x
    bottom = top = work.edges[first].end_y
    for number in range(first, len(work.edges)):
        x, y = work.edges[number].end_x, work.edges[number].end_y
        left, bottom, right, top = min(left, x), min(bottom, y), max(right, x), max(top, y)
    x, y = (left + right) / 2.0, (bottom + top) / 2.0
    return Box(x, y, 1.0, 0.0, (right - left) / 2.0, (top - bottom) / 2.0, 0.0)


@kernel
def look_at(sources: Floats, row: int, targets: Floats, column: int) -> Look:
    numbers = int(sources[row + BOX_SIZE]), int(targets[column + BOX_SIZE])
    return Look(box_at(sources, row), box_at(targets, column), numbers[0], numbers[1])


@kernel
def box_at(row: Floats, at: int) -> Box:
    return Box(
        row[at], row[at + 1], row[at + 2], row[at + 3], row[at + 4], row[at + 5], row[at + 6]
    )


@kernel
def wedge_at(row: Floats, at: int) -> Wedge:
    return Wedge(_line_at(row, at), _line_at(row, at + 5), _line_at(row, at + 10))


@kernel
def _line_at(row: Floats, at: int) -> Line:
    return Line(row[at], row[at + 1], row[at + 2], row[at + 3], row[at + 4])
