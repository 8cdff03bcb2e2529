"""The kernel's top: add up the cells of one look, and take every look from sources to targets."""

from typing import NamedTuple

from tablejudge.geometry.compiling import Floats, Ints, kernel, none_like, sort_numbers
from tablejudge.geometry.shapes import Point
from tablejudge.geometry.sight.boxes import Box, Line, from_frame, span
from tablejudge.geometry.sight.cells import Cell, Cut, cells_of, frame_cuts
from tablejudge.geometry.sight.cuts import add_line, add_outlines
from tablejudge.geometry.sight.gaps import viewpoint_of
from tablejudge.geometry.sight.grazes import grazing_lines
from tablejudge.geometry.sight.hull import hull_normals, lies_across
from tablejudge.geometry.sight.scene import Look, Scene, bounds_at, is_buried
from tablejudge.geometry.sight.screens import (
    Screen,
    blockers_in,
    corridor_of,
    discs_of,
    may_meet,
    screens_of,
)
from tablejudge.geometry.sight.wedges import Wedge, has_sides, is_clear_of, is_spanned, wedge_holds
from tablejudge.geometry.tolerance import TOLERANCE

#: How much `take_looks` works out. `IN_WEDGE` leaves all at zero for a target outside the wedge;
#: `EVIDENCE` adds a clear line and the blockers.
IN_WEDGE, SHARES, EVIDENCE = 0, 1, 2

#: A source's row is its box, its own blocker's number and its wedge. A target's has no wedge.
SOURCE_SIZE, TARGET_SIZE = 20, 8

#: Millimetres. An edge is tested this far in front, clear of whatever lies flush along it.
_IN_FRONT = 2 * TOLERANCE


class Sighting(NamedTuple):
    """Shares of the target, 1 if it spans the wedge, and the ends of a clear line."""

    seen: float
    in_wedge: float
    seen_in_wedge: float
    spans_wedge: float
    from_x: float
    from_y: float
    to_x: float
    to_y: float


SIGHTING_SIZE = len(Sighting._fields)


class Survey(NamedTuple):
    """A target cut into cells, and what may hide them."""

    screens: list[Screen]
    discs: list[Box]
    cuts: list[Cut]
    circles: list[Box]
    cells: list[Cell]
    #: Whether a blocker may cover some of the target.
    overlapped: bool


@kernel()
def survey_of(scene: Scene, look: Look, wedge: Wedge, corridor: Box, numbers: list[int]) -> Survey:
    target = look.target
    screens = screens_of(scene, look, corridor, numbers)
    discs = discs_of(scene, look.source, numbers)
    cuts = frame_cuts(target)
    circles = add_outlines(cuts, scene, look, numbers)
    if len(screens) + len(discs) > 0:
        for line in grazing_lines(look, corridor, screens, discs):
            add_line(cuts, target, line)
    if has_sides(wedge):
        for line in wedge:
            add_line(cuts, target, line)
    if target.half_width == 0.0 and target.radius == 0.0:
        cells = _stretches_of(target, cuts, circles)
    elif len(cuts) == 2 and len(circles) == (target.radius > 0.0):
        whole = -1 if target.radius > 0.0 else 0, -2 if target.radius > 0.0 else 1
        cells = [Cell(cuts[0].left, cuts[0].right, whole[0], whole[1], 0.0, 0.0, 1.0)]
    else:
        cells = cells_of(target, cuts, circles)
    overlapped = False
    for number in numbers:
        overlapped = overlapped or may_meet(target, bounds_at(scene, number))
    return Survey(screens, discs, cuts, circles, cells, overlapped)


@kernel()
def _stretches_of(edge: Box, cuts: list[Cut], circles: list[Box]) -> list[Cell]:
    """The cells of a target that is an edge. Their lengths stand for areas."""
    ends = [edge.half_length]
    for number in range(2, len(cuts)):
        left, left_y, right, right_y = cuts[number]
        if left_y * right_y < 0.0:
            ends.append(left + (right - left) * left_y / (left_y - right_y))
        if abs(left_y) <= TOLERANCE:
            ends.append(left)
        if abs(right_y) <= TOLERANCE:
            ends.append(right)
    for circle in circles:
        for along in span(circle, Line(0.0, 0.0, 1.0, 0.0), 0.0):
            if abs(along) < edge.half_length:
                ends.append(along)
    sort_numbers(ends)
    cells = none_like(Cell(0.0, 0.0, 0, 0, 0.0, 0.0, 0.0))
    left = -edge.half_length
    for right in ends:
        if right - left > 1e-7 * min(edge.half_length, 10.0):
            cells.append(Cell(left, right, 0, 1, (left + right) / 2.0, _IN_FRONT, right - left))
            left = right
    return cells


@kernel()
def is_seen(scene: Scene, look: Look, survey: Survey, point: Point) -> bool:
    """Whether the cell round a point of the table is seen."""
    if survey.overlapped:
        is_edge = look.target.half_width == 0.0 and look.target.radius == 0.0
        wall_margin = _IN_FRONT + TOLERANCE if is_edge else 0.0
        if is_buried(scene, look, point[0], point[1], wall_margin):
            return False
    if len(survey.screens) + len(survey.discs) == 0:
        return True
    return viewpoint_of(scene, look, survey.screens, survey.discs, point, False)[0]


@kernel()
def _sighting(scene: Scene, look: Look, wedge: Wedge, survey: Survey, with_line: bool) -> Sighting:
    whole = seen = in_wedge = seen_in_wedge = 0.0
    # The line ends in the biggest seen cell, and inside the wedge if it can.
    best, end = (False, 0.0), (0.0, 0.0)
    for cell in survey.cells:
        point = from_frame(look.target, cell.x, cell.y)
        inside = wedge_holds(wedge, point[0], point[1])
        whole += cell.area
        in_wedge += cell.area * inside
        if is_seen(scene, look, survey, point):
            seen += cell.area
            seen_in_wedge += cell.area * inside
            if (inside, cell.area) > best:
                best, end = (inside, cell.area), point
    start = end
    if with_line and seen > 0.0:
        start = viewpoint_of(scene, look, survey.screens, survey.discs, end, True)[1]
    spans = 1.0 if in_wedge > 0.0 and is_spanned(wedge, look.target) else 0.0
    shares = seen / whole, in_wedge / whole, seen_in_wedge / whole
    return Sighting(shares[0], shares[1], shares[2], spans, start[0], start[1], end[0], end[1])


def take_looks(
    blockers: Floats,
    edges: Floats,
    sources: Floats,
    targets: Floats,
    wanted: int,
    sightings: Floats,
    across: Ints,
) -> None:
    """Fill in `sightings`, a row of targets for each source. No base looks at itself.

    For `EVIDENCE`, `across` gets a 1 for each blocker that lies across any of the looks.
    """
    scene = Scene(blockers, edges)
    at = -SIGHTING_SIZE
    for s in range(0, len(sources), SOURCE_SIZE):
        source, source_number = _box_at(sources, s), int(sources[s + 7])
        wedge = Wedge(
            _line_at(sources, s + 8), _line_at(sources, s + 12), _line_at(sources, s + 16)
        )
        for t in range(0, len(targets), TARGET_SIZE):
            at += SIGHTING_SIZE
            look = Look(source, _box_at(targets, t), source_number, int(targets[t + 7]))
            if look.target_number == source_number >= 0:
                continue
            if wanted == IN_WEDGE and is_clear_of(wedge, look.target):
                continue
            corridor = corridor_of(look)
            numbers = blockers_in(scene, look, corridor)
            survey = survey_of(scene, look, wedge, corridor, numbers)
            sighting = _sighting(scene, look, wedge, survey, wanted == EVIDENCE)
            for field, value in enumerate(sighting):
                sightings[at + field] = value
            if wanted == EVIDENCE and len(numbers) > 0:
                normals = hull_normals(look)
                for number in numbers:
                    if lies_across(scene, look, normals, number):
                        across[number] = 1


@kernel()
def _box_at(row: Floats, at: int) -> Box:
    return Box(
        row[at], row[at + 1], row[at + 2], row[at + 3], row[at + 4], row[at + 5], row[at + 6]
    )


@kernel()
def _line_at(row: Floats, at: int) -> Line:
    return Line(row[at], row[at + 1], row[at + 2], row[at + 3])
