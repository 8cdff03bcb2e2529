"""The kernel's top: add up the cells of one look, and take every look from sources to targets."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablejudge.geometry.compiling import Family
from tablejudge.geometry.compiling.dialect import (
    Floats,
    Ints,
    as_list,
    floats,
    ints,
    kernel,
    release,
)
from tablejudge.geometry.core.shapes import Outline, Shape
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.bitangents import find_bitangents, find_occluders
from tablejudge.geometry.sight.boxes import (
    Box,
    Wedge,
    from_frame,
    holds_all,
    is_clear_of,
    is_edge,
    is_spanned,
    wedge_holds,
)
from tablejudge.geometry.sight.cells import (
    IN_FRONT,
    add_line,
    cut_along_outlines,
    find_cells,
    sight_line,
    start_cuts,
)
from tablejudge.geometry.sight.corridors import (
    corridor_of,
    find_nearby,
    is_buried,
    is_shut,
    lies_across,
    size_of,
    sort_by_bearing,
)
from tablejudge.geometry.sight.workspace import (
    SOURCE_SIZE,
    TARGET_SIZE,
    Look,
    Site,
    Workspace,
    box_at,
    look_at,
    new_workspace,
    pack_blockers,
    pack_sources,
    pack_targets,
    unpack_blockers,
    wedge_at,
)

#: These say how much `take_looks` works out. `IN_WEDGE` may leave all at zero for a target that is
#: hidden or outside the wedge. `LINE` adds a clear line, and `ACROSS` finds only the blockers.
#: `SHUT` gives a seen share of 0 if the corridor is plainly shut, and otherwise 1.
IN_WEDGE, SHARES, LINE, ACROSS, SHUT = range(5)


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
_ALL_SEEN = Sighting(1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0)
#: With so many blockers and targets, it pays to sort the blockers round each source.
_WORTH_SORTING = 20


def take_looks(
    blockers: Floats, sources: Floats, targets: Floats, wanted: int
) -> tuple[Floats, Ints]:
    """Take each look, and give a row of sightings for each source. No base looks at itself.

    For `ACROSS`, also a 1 for each blocker that lies across any of the looks.
    """
    work = new_workspace()
    unpack_blockers(work, blockers)
    sightings = floats(len(sources) // SOURCE_SIZE * (len(targets) // TARGET_SIZE) * SIGHTING_SIZE)
    across, at = ints(len(work.blockers)), -SIGHTING_SIZE
    many, size = min(len(work.blockers), len(targets) // TARGET_SIZE) >= _WORTH_SORTING, 0.0
    for column in range(0, len(targets) if many else 0, TARGET_SIZE):
        size = max(size, size_of(box_at(targets, column)))
    for row in range(0, len(sources), SOURCE_SIZE):
        wedge = wedge_at(sources, row + TARGET_SIZE)
        if many:
            sort_by_bearing(work, box_at(sources, row), size)
        for column in range(0, len(targets), TARGET_SIZE):
            at += SIGHTING_SIZE
            look = look_at(sources, row, targets, column)
            if look.target_number == look.source_number >= 0:
                continue
            if wanted == IN_WEDGE and is_clear_of(wedge, look.target):
                continue
            corridor = corridor_of(look)
            find_nearby(work, look, corridor)
            if wanted == ACROSS:
                work.hull_normals.clear()
                for blocker in work.nearby:
                    across[blocker.number] |= lies_across(work, look, corridor, blocker)
                continue
            shut = is_shut(work, look, corridor)
            if shut:
                work.nearby.clear()  # Only the share in the wedge is still to find.
            is_plain = wanted != LINE and len(work.nearby) == 0
            if wanted == SHUT or (is_plain and holds_all(wedge, look.target)):
                seen = 0.0 if shut else 1.0
                sightings[at], sightings[at + 1], sightings[at + 2] = seen, 1.0, seen
            elif not (shut and wanted == IN_WEDGE):
                survey(work, look, corridor, wedge)
                for field, value in enumerate(_add_up(work, look, wedge, shut, wanted == LINE)):
                    sightings[at + field] = value
    release(work)
    return sightings, across


@kernel
def survey(work: Workspace, look: Look, corridor: Box, wedge: Wedge) -> None:
    """Cut the target into cells, each of which the nearby blockers hide wholly or not at all."""
    find_occluders(work, look, corridor)
    start_cuts(work, look.target)
    if len(work.nearby) > 0:
        cut_along_outlines(work, look)
    if len(work.occluders) + len(work.discs) > 0:
        find_bitangents(work, look, corridor)
        for line in work.bitangents:
            add_line(work.cuts, look.target, line)
    if not holds_all(wedge, look.target):
        for line in wedge:
            add_line(work.cuts, look.target, line)
    find_cells(work, look.target)


@kernel
def is_seen(work: Workspace, look: Look, x: float, y: float) -> bool:
    """Say whether the cell round a point of the table is seen."""
    if is_buried(work, x, y, IN_FRONT + TOLERANCE if is_edge(look.target) else 0.0):
        return False
    return (
        len(work.occluders) + len(work.discs) == 0 or sight_line(work, look.source, x, y, False)[0]
    )


@kernel
def _add_up(work: Workspace, look: Look, wedge: Wedge, shut: bool, with_line: bool) -> Sighting:
    whole = seen = in_wedge = seen_in_wedge = 0.0
    # The line ends in the biggest seen cell, and inside the wedge if it can.
    best_inside, best_area, end = False, 0.0, (0.0, 0.0)
    for cell in work.cells:
        x, y = from_frame(look.target, cell.x, cell.y)
        inside = wedge_holds(wedge, x, y)
        whole += cell.area
        in_wedge += cell.area * inside
        if not shut and is_seen(work, look, x, y):
            seen += cell.area
            seen_in_wedge += cell.area * inside
            if cell.area > best_area if inside == best_inside else inside:
                best_inside, best_area, end = inside, cell.area, (x, y)
    start = end
    if with_line and seen > 0.0:
        start = sight_line(work, look.source, end[0], end[1], True)[1]
    spans = 1.0 if in_wedge > 0.0 and is_spanned(wedge, look.target) else 0.0
    shares = seen / whole, in_wedge / whole, seen_in_wedge / whole
    return Sighting(shares[0], shares[1], shares[2], spans, start[0], start[1], end[0], end[1])


def _work(taken: tuple[Floats, Ints], blockers: Floats, *_: object) -> float:
    """Count the looks that found something to measure, and the unpacking of the blockers."""
    in_wedge = taken[0][1::SIGHTING_SIZE]
    return 1 + len(in_wedge) - in_wedge.count(0.0) + len(blockers) / 100


#: The unit of work is one look.
KERNELS = Family("sight", worth_loading=6000)
_take_looks = KERNELS.entry(take_looks, _work)


def sighting_in(bulk: Floats, number: int) -> Sighting:
    return Sighting(*as_list(bulk[number * SIGHTING_SIZE : (number + 1) * SIGHTING_SIZE]))


class Blockers:
    """Bases and terrain that stop lines, packed for the kernel and numbered in order."""

    def __init__(self, shapes: Iterable[Box | Shape | Outline]) -> None:
        # An array, which compiled code reads where it lies.
        self.packed = array("d", pack_blockers(shapes))

    def sighting(self, source: Site, target: Site, wanted: int = SHARES) -> Sighting:
        if not self.packed and wanted == SHARES and holds_all(source.wedge, target.box):
            return _ALL_SEEN
        return Sighting(*as_list(self._take([source], [target], wanted)[0]))

    def across(self, source: Site, target: Site) -> list[int]:
        """Find the numbers of the blockers that lie across some line of a look."""
        flags = as_list(self._take([source], [target], ACROSS)[1]) if self.packed else []
        return [number for number, flag in enumerate(flags) if flag]

    def seen_from_each(self, sources: Sequence[Site], target: Site) -> list[float]:
        return as_list(self._take(sources, [target], SHARES)[0])[::SIGHTING_SIZE]

    def in_bulk(self, sources: Sequence[Site], targets: Sequence[Site], wanted: int) -> Floats:
        """Give the sightings end to end, with a row of targets for each source."""
        return self._take(sources, targets, wanted)[0]

    def _take(
        self, sources: Sequence[Site], targets: Sequence[Site], wanted: int
    ) -> tuple[Floats, Ints]:
        return _take_looks(self.packed, pack_sources(sources), pack_targets(targets), wanted)
