"""What the steps of a look hand to each other, and the lists that they do it in."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, kernel, vector
from tablejudge.geometry.core.lines import Line, line_through
from tablejudge.geometry.core.shapes import Outline, Point, Shape, heading
from tablejudge.geometry.sight.boxes import EVERYWHERE, Box, Wedge, box_of, corner, disc_box

SOLID, WALL, DISC = 0, 1, 2


class Look(NamedTuple):
    """From a source to a target. If their own bases are among the blockers, which those are."""

    source: Box
    target: Box
    source_number: int = -1
    target_number: int = -1


class Blocker(NamedTuple):
    number: int
    kind: int
    #: Its edges run from `first` to the one before `last`. A disc has none.
    first: int
    last: int
    #: This box is exact for a base or a disc, and otherwise a rectangle round the blocker.
    bounds: Box


class Edge(NamedTuple):
    """It starts at its line's point, with its blocker on its left. A wall has one each way."""

    line: Line
    end_x: float
    end_y: float


class Occluder(NamedTuple):
    """An edge from a to b, or its part outside the source. It hides things from its right side."""

    ax: float
    ay: float
    bx: float
    by: float
    #: It starts where the occluder before it ends, and away from the source.
    joined: bool
    #: The whole source is on its left, so a ray that meets it cannot have met the source first.
    before_source: bool
    #: The whole target is on its right.
    faces_all: bool


class Pivot(NamedTuple):
    """A corner or a disc. A corner's two arms must stay on its side of a line that grazes it."""

    x: float
    y: float
    #: The radius is negative for a round source, which lies on the open side of the line.
    radius: float
    arm_x: float
    arm_y: float
    other_arm_x: float
    other_arm_y: float
    of_source: bool


class Cut(NamedTuple):
    """A segment in the target's frame, from left to right."""

    left: float
    left_y: float
    right: float
    right_y: float


class Level(NamedTuple):
    """A curve in one slab of the target: its height in the middle, and its mean height."""

    y: float
    mean: float
    #: This numbers a cut. Circle n has -1 - 2n for its lower half and -2 - 2n for its upper.
    curve: int


class Cell(NamedTuple):
    """The target from `left` to `right` between two curves, and a point well inside that."""

    left: float
    right: float
    floor: int
    ceiling: int
    x: float
    y: float
    area: float


class Mark(NamedTuple):
    """Where something begins or ends, as seen from a point: 0 to 1 across the source."""

    place: float
    x: float
    y: float


class Workspace(NamedTuple):
    """Made once for many looks. All but the first two lists are filled afresh for each."""

    blockers: list[Blocker]
    edges: list[Edge]
    #: Each sector round the source, if any, has its first link here: a blocker, and the next link.
    sector_heads: list[int]
    sector_links: list[tuple[int, int]]
    #: A line must pass below the ceilings and above the floors, in the corridor's frame.
    ceilings: list[Point]
    floors: list[Point]
    #: Each is the lowest and the highest point of an unbroken stretch of one blocker's outline.
    barriers: list[tuple[float, float, float, float]]
    #: These blockers may lie between the source and the target.
    nearby: list[Blocker]
    occluders: list[Occluder]
    #: These are the round blockers and, as discs of no size, the points where they cross the
    #: source.
    discs: list[Box]
    left_pivots: list[Pivot]
    right_pivots: list[Pivot]
    bitangents: list[Line]
    #: The first two are the bottom and the top of the target's bounds.
    cuts: list[Cut]
    #: These are the round cuts, in the target's frame. A round target is the first.
    circles: list[Box]
    slab_ends: list[float]
    levels: list[Level]
    #: Each cut has here the number of the latest cell that stands on it.
    latest_cells: list[int]
    cells: list[Cell]
    marks: list[Mark]
    hull_normals: list[Point]


# The compiler needs an example of what goes in each list.
_A_BOX, _A_LINE = disc_box(0.0, 0.0, 0.0), Line(0.0, 0.0, 0.0, 0.0, 0.0)
_A_BLOCKER, _AN_EDGE = Blocker(0, 0, 0, 0, _A_BOX), Edge(_A_LINE, 0.0, 0.0)
_AN_OCCLUDER = Occluder(0.0, 0.0, 0.0, 0.0, False, False, False)
_A_PIVOT, _A_MARK = Pivot(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, False), Mark(0.0, 0.0, 0.0)
_A_CUT, _A_LEVEL = Cut(0.0, 0.0, 0.0, 0.0), Level(0.0, 0.0, 0)
_A_CELL = Cell(0.0, 0.0, 0, 0, 0.0, 0.0, 0.0)


@kernel
def new_workspace() -> Workspace:
    return Workspace(
        blockers=vector(_A_BLOCKER),
        edges=vector(_AN_EDGE),
        sector_heads=vector(0),
        sector_links=vector((0, 0)),
        ceilings=vector((0.0, 0.0)),
        floors=vector((0.0, 0.0)),
        barriers=vector((0.0, 0.0, 0.0, 0.0)),
        nearby=vector(_A_BLOCKER),
        occluders=vector(_AN_OCCLUDER),
        discs=vector(_A_BOX),
        left_pivots=vector(_A_PIVOT),
        right_pivots=vector(_A_PIVOT),
        bitangents=vector(_A_LINE),
        cuts=vector(_A_CUT),
        circles=vector(_A_BOX),
        slab_ends=vector(0.0),
        levels=vector(_A_LEVEL),
        latest_cells=vector(0),
        cells=vector(_A_CELL),
        marks=vector(_A_MARK),
        hull_normals=vector((0.0, 0.0)),
    )


#: A site's row is its box and its own blocker's number. A source's goes on with its wedge.
BOX_SIZE, TARGET_SIZE, SOURCE_SIZE = 7, 8, 23

_BOX = 3


class Site(NamedTuple):
    """A source or a target, packed. Make one with `site_of`."""

    box: Box
    #: The site's own base has this number, if it is among the blockers.
    number: int
    #: This wedge cuts a source's shares.
    wedge: Wedge

    def moved_to(self, x: float, y: float) -> "Site":
        return Site(Box(x, y, *self.box[2:]), self.number, self.wedge)

    def facing(self, bearing: float) -> "Site":
        """Turn a point to a bearing. Like an edge, it faces left of its vector."""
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


def pack_blockers(shapes: Iterable[Box | Shape | Outline]) -> list[float]:
    """Pack each blocker's kind, then its box, or its count of rings and each ring's corners."""
    packed: list[float] = []
    for shape in shapes:
        if isinstance(shape, Box):
            packed += _BOX, *shape
        elif isinstance(shape, Shape):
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
            ax, ay = corner(bounds, 0)
            for side in range(4 if kind == SOLID else 0):
                bx, by = corner(bounds, side + 1)
                _add_edge(work, ax, ay, bx, by)
                ax, ay = bx, by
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
        _, x, y = work.edges[number]
        left, right = x if x < left else left, x if x > right else right
        bottom, top = y if y < bottom else bottom, y if y > top else top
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
