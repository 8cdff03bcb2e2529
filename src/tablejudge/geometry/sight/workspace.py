"""What the steps of a look hand to each other, and the lists that they do it in."""

from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import kernel, pile
from tablejudge.geometry.core.lines import Line
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.sight.boxes import Box, disc_box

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
    #: A base or a disc exactly, or else a rectangle round it.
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
    #: Negative for a round source, which lies on the open side of the line.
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
    #: The number of a cut. Circle n has -1 - 2n for its lower half and -2 - 2n for its upper.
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
    #: Empty, or for each sector round the source its first link: a blocker, and the next link.
    sector_heads: list[int]
    sector_links: list[tuple[int, int]]
    #: What a line must pass below and above, in the corridor's frame.
    ceilings: list[Point]
    floors: list[Point]
    #: The blockers that may reach in between the source and the target.
    nearby: list[Blocker]
    occluders: list[Occluder]
    #: The round blockers, and as discs of no size the points where they cross the source.
    discs: list[Box]
    left_pivots: list[Pivot]
    right_pivots: list[Pivot]
    bitangents: list[Line]
    #: The first two are the bottom and the top of the target's bounds.
    cuts: list[Cut]
    #: Round cuts, in the target's frame. A round target is the first.
    circles: list[Box]
    slab_ends: list[float]
    levels: list[Level]
    #: For each cut, the number of the latest cell that stands on it.
    latest_cells: list[int]
    cells: list[Cell]
    marks: list[Mark]
    hull_normals: list[Point]


@kernel
def new_workspace() -> Workspace:
    box, line = disc_box(0.0, 0.0, 0.0), Line(0.0, 0.0, 0.0, 0.0, 0.0)
    blocker, pivot = Blocker(0, 0, 0, 0, box), Pivot(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, False)
    return Workspace(
        blockers=pile(blocker),
        edges=pile(Edge(line, 0.0, 0.0)),
        sector_heads=pile(0),
        sector_links=pile((0, 0)),
        ceilings=pile((0.0, 0.0)),
        floors=pile((0.0, 0.0)),
        nearby=pile(blocker),
        occluders=pile(Occluder(0.0, 0.0, 0.0, 0.0, False, False, False)),
        discs=pile(box),
        left_pivots=pile(pivot),
        right_pivots=pile(pivot),
        bitangents=pile(line),
        cuts=pile(Cut(0.0, 0.0, 0.0, 0.0)),
        circles=pile(box),
        slab_ends=pile(0.0),
        levels=pile(Level(0.0, 0.0, 0)),
        latest_cells=pile(0),
        cells=pile(Cell(0.0, 0.0, 0, 0, 0.0, 0.0, 0.0)),
        marks=pile(Mark(0.0, 0.0, 0.0)),
        hull_normals=pile((0.0, 0.0)),
    )
