"""The region that a source sees: cut the field along blockers and shadows, and test each cell."""

from array import array
from collections.abc import Sequence
from itertools import compress

from tablejudge.geometry.compiling import Family
from tablejudge.geometry.compiling.dialect import Floats, kernel, none_like, release
from tablejudge.geometry.core.lines import leftward, length_of, line_through
from tablejudge.geometry.core.shapes import Outline, Shape, upright
from tablejudge.geometry.core.tolerance import ROUNDING, SHARE_TOLERANCE, snapped
from tablejudge.geometry.regions import Region, cells_between, inner_points, union_of_cells
from tablejudge.geometry.sight.boxes import from_frame
from tablejudge.geometry.sight.cells import find_cells, height_of
from tablejudge.geometry.sight.corridors import MARGIN, size_of
from tablejudge.geometry.sight.cuts import add_leg, start_cuts
from tablejudge.geometry.sight.looks import is_seen
from tablejudge.geometry.sight.packing import (
    TARGET_SIZE,
    Site,
    look_at,
    pack_blockers,
    pack_targets,
    site_of,
    unpack_blockers,
)
from tablejudge.geometry.sight.workspace import Look, Workspace, new_workspace
from tablejudge.geometry.view.outlines import add_outlines
from tablejudge.geometry.view.sectors import Sectors, gather, sort_round
from tablejudge.geometry.view.shadows import Segment, add_shadows

KERNELS = Family("view")

#: On a tidy table, a cell's very middle may lie on an edge that is dark on both sides.
_OFF_CENTRE = 0.2718281, 0.3141592
#: The work on slabs grows with the square of their cuts.
_MOST_CUTS = 1200


def seen_region(source: Site, shapes: Sequence[Shape | Outline], field: Shape) -> Region:
    """The points of the convex polygon `field` that have a clear line to some of `source`."""
    sites, sides = _packed(source, field)
    shadows, outlines, kept = _find_borders(pack_blockers(shapes), sites, sides)
    # Pivots in a row give one shadow's edge many times over.
    once = {(a, snapped(b[0]), snapped(b[1])): (a, b) for a, b in shadows}
    cells = cells_between([*field.edges, *outlines, *once.values()])
    dx, dy = _OFF_CENTRE
    points = [at for (x, y), room in inner_points(cells) for at in (x + room * dx, y + room * dy)]
    blockers = pack_blockers(shapes[number] for number in kept)
    return union_of_cells(list(compress(cells, _which_seen(blockers, sites, sides, points))))


def quick_area(source: Site, shapes: Sequence[Shape | Outline], field: Shape) -> float | None:
    """The area of `seen_region`, if compiled code can find it sooner than the region."""
    if not KERNELS.is_compiled:
        return None
    area = _add_up(array("d", pack_blockers(shapes)), *_packed(source, field))
    return area if area >= 0.0 else None


def _packed(source: Site, field: Shape) -> tuple[Floats, Floats]:
    sides = [part for start, end in field.edges for part in (*start, *end)]
    return pack_targets([source, site_of(upright(field.bounds))]), sides


def add_up(blockers: Floats, sites: Floats, field: Floats) -> float:
    """The area seen, slab by slab. Negative if it could differ from the region's, or is slow."""
    work, look = new_workspace(), look_at(sites, 0, sites, TARGET_SIZE)
    unpack_blockers(work, blockers)
    sectors, box = sort_round(work, look, field, True), look.target
    borders, rounded = none_like(((0.0, 0.0), (0.0, 0.0))), len(sectors.discs) > 0
    if not rounded:
        add_shadows(work, sectors, look, borders)
        add_outlines(work, sectors, look.source, borders)
    area, doubt = 0.0, 4.0 * box.half_length * box.half_width
    if not rounded and len(borders) <= _MOST_CUTS:
        start_cuts(work, box)
        for side in sectors.sides:
            add_leg(work.cuts, box, side)
        for start, end in borders:
            leg = line_through(start[0], start[1], end[0], end[1])
            add_leg(work.cuts, box, leg)
            doubt += ROUNDING * leg.length
        find_cells(work, box)
        for cell in work.cells:
            doubt -= cell.area
            along = cell.left + (cell.right - cell.left) * _OFF_CENTRE[0]
            low, high = (
                height_of(work.cuts[cell.floor], along),
                height_of(work.cuts[cell.ceiling], along),
            )
            x, y = from_frame(box, along, low + (high - low) * _OFF_CENTRE[1])
            area += cell.area * _sees(work, sectors, look, x, y)
    release(sectors)
    release(work)
    return area if doubt < SHARE_TOLERANCE * area else -1.0


def find_borders(
    blockers: Floats, sites: Floats, field: Floats
) -> tuple[list[Segment], list[Segment], list[int]]:
    """The edges of shadows, those of blockers, and the numbers of the blockers that matter."""
    work, look = new_workspace(), look_at(sites, 0, sites, TARGET_SIZE)
    unpack_blockers(work, blockers)
    sectors = sort_round(work, look, field, True)
    shadows, outlines = none_like(((0.0, 0.0), (0.0, 0.0))), none_like(((0.0, 0.0), (0.0, 0.0)))
    add_shadows(work, sectors, look, shadows)
    add_outlines(work, sectors, look.source, outlines)
    kept = [member.blocker.number for member in sectors.members]
    release(sectors)
    release(work)
    return shadows, outlines, kept


def which_seen(blockers: Floats, sites: Floats, field: Floats, points: Floats) -> list[bool]:
    """Whether each of some points, given as x and y, is in the field and seen."""
    work, look = new_workspace(), look_at(sites, 0, sites, TARGET_SIZE)
    unpack_blockers(work, blockers)
    sectors = sort_round(work, look, field, False)
    seen = [
        _sees(work, sectors, look, points[at], points[at + 1]) for at in range(0, len(points), 2)
    ]
    release(sectors)
    release(work)
    return seen


@kernel
def _sees(work: Workspace, sectors: Sectors, look: Look, x: float, y: float) -> bool:
    for side in sectors.sides:
        if leftward(side, x, y) < 0.0:
            return False
    dx, dy = x - look.source.x, y - look.source.y
    gather(work, sectors, dx, dy, max(length_of(dx, dy), size_of(look.source)) + MARGIN)
    return is_seen(work, look, x, y)


_add_up = KERNELS.entry(add_up)
_find_borders, _which_seen = KERNELS.entry(find_borders), KERNELS.entry(which_seen)
