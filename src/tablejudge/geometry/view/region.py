"""The region that a source sees: cut the field along blockers and shadows, and test each cell."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from tablejudge.geometry.compiling import Family
from tablejudge.geometry.compiling.dialect import Floats, kernel, none_like, release
from tablejudge.geometry.core.distance import chords, met_again
from tablejudge.geometry.core.lines import (
    Line,
    forward,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import (
    Outline,
    Point,
    Shape,
    bearing,
    between,
    heading,
    joined,
    middle_of,
    upright,
)
from tablejudge.geometry.core.tolerance import ROUNDING, SHARE_TOLERANCE, TOLERANCE, snapped
from tablejudge.geometry.regions import (
    Region,
    cells_between,
    inner_points,
    region_of,
    union_of_cells,
)
from tablejudge.geometry.sight.boxes import from_frame
from tablejudge.geometry.sight.cells import add_leg, find_cells, height_of, start_cuts
from tablejudge.geometry.sight.corridors import MARGIN, size_of
from tablejudge.geometry.sight.looks import is_seen
from tablejudge.geometry.sight.workspace import (
    TARGET_SIZE,
    Look,
    Site,
    Workspace,
    look_at,
    new_workspace,
    pack_blockers,
    pack_targets,
    site_of,
    unpack_blockers,
)
from tablejudge.geometry.view.shadows import (
    Sectors,
    Segment,
    add_outlines,
    add_shadows,
    gather,
    sort_round,
)

#: The unit of work is the finding of one edge of a shadow.
_KERNELS = Family("view", worth_loading=20_000)

#: On a tidy table, a cell's very middle may lie on an edge that is dark on both sides.
_OFF_CENTRE = 0.2718281, 0.3141592
#: The work on slabs grows with the square of their cuts, so they serve only for small scenes: those
#: whose blockers pack into this many numbers, and that have this many cuts.
_MOST_NUMBERS, _MOST_CUTS = 400, 300


def seen_region(source: Site, shapes: Sequence[Shape | Outline], field: Shape) -> Region:
    """Find the points of the convex polygon `field` that have a clear line to some of `source`."""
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
    """Find the area of `seen_region` without building it. Return None unless the scene is small."""
    if len(shapes) > _MOST_NUMBERS or len(blockers := pack_blockers(shapes)) > _MOST_NUMBERS:
        return None
    area = _add_up(array("d", blockers), *_packed(source, field))
    return area if area >= 0.0 else None


def _packed(source: Site, field: Shape) -> tuple[Floats, Floats]:
    sides = [part for start, end in field.edges for part in (*start, *end)]
    return pack_targets([source, site_of(upright(field.bounds))]), sides


def add_up(blockers: Floats, sites: Floats, field: Floats) -> float:
    """Add up the area seen, slab by slab. Give -1 if that is slow, or may be inexact."""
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
    """Find the edges of shadows, those of blockers, and the numbers of the blockers that matter."""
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
    """Say whether each of some points, given as x and y, is in the field and seen."""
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


_add_up = _KERNELS.entry(add_up, lambda _, blockers, *rest: len(blockers))
_find_borders = _KERNELS.entry(find_borders, lambda found, *_: len(found[0]) + len(found[1]))
_which_seen = _KERNELS.entry(which_seen, lambda seen, *_: 2 * len(seen))

#: An end within this many millimetres of its neighbours' middle needs no normals between them.
_SAG = 0.25
#: Normals are at most `_COARSE` millimetres apart inside the outline, and `_STEP` where the depth
#: is all but spent as they leave it.
_COARSE, _STEP = 20.0, 0.5
#: Where their ends jump apart, normals are this many millimetres apart all the way out.
_FINEST = 0.1
#: Normals differ by at most this many degrees, so a chord keeps beyond half their length.
_WIDEST = 90.0


class _Normal(NamedTuple):
    foot: Point
    degrees: float
    end: Point
    #: This much depth is left after all of the outline. It is negative if the normal ends early.
    spare: float


def within_depth(base: Shape, outlines: Sequence[Outline], depth: float, radius: float) -> Region:
    """Find the points within `radius` whose shortest line to the base is at most `depth` inside."""

    def spend(line: Line, far: float) -> tuple[float, float]:
        spare, length = depth, far
        for start, end in chords(outlines, line, far):
            if length == far and end - start > spare + TOLERANCE:
                length = start + spare
            spare -= end - start
        return length, spare

    return _swept(base, outlines, spend, depth, radius)


def before_meeting_again(
    base: Shape, at: Point, outlines: Sequence[Outline], radius: float
) -> Region:
    """Find the points whose shortest line to the base passes no stretch that `met_again` finds."""

    def spend(line: Line, far: float) -> tuple[float, float]:
        length = met_again(outlines, [at], line, far)
        return (far, _COARSE) if length is None else (length, -_COARSE)

    return _swept(base, outlines, spend, math.inf, radius)


def _swept(
    base: Shape,
    outlines: Sequence[Outline],
    spend: Callable[[Line, float], tuple[float, float]],
    depth: float,
    radius: float,
) -> Region:
    """Follow the base's outward normals as far as `spend` allows, and join their ends.

    A normal is the shortest line from the base to each point on it. There is one through each
    corner of the outlines, and more where the ends bend. `spend` gives a normal's length, and
    the depth that it has to spare.
    """
    far, box = 2 * radius, joined(outline.bounds for outline in outlines)
    centre = middle_of(box)
    beyond = math.dist(centre, box[:2]) + max(math.dist(centre, each) for each in base.corners)

    def normal(foot: Point, degrees: float) -> _Normal:
        dx, dy = heading(degrees)
        x, y = foot[0] + dx * base.radius, foot[1] + dy * base.radius
        line = line_through(x, y, x + dx, y + dy)
        length, spare = spend(line, far)
        return _Normal(foot, degrees, point_on(line, length), spare)

    def ends(one: _Normal, other: _Normal) -> Iterator[Point]:
        shift, turn = math.dist(one.foot, other.foot), math.radians(one.degrees - other.degrees)
        if shift + turn * radius <= _FINEST:
            yield one.end
            return
        middle = normal(between(one.foot, other.foot), (one.degrees + other.degrees) / 2)
        apart, spares = shift + turn * beyond, (one.spare, middle.spare, other.spare)
        doubtful = apart > _COARSE or (apart > _STEP and min(map(abs, spares)) < apart / 4)
        bent = math.dist(middle.end, between(one.end, other.end)) > _SAG
        if (doubtful and min(spares) < depth) or (bent and min(spares) < -TOLERANCE):
            yield from ends(one, middle)
            yield from ends(middle, other)
        else:
            yield from (one.end, middle.end)

    # Between two corners, the length inside changes smoothly.
    corners = [corner for outline in outlines for ring in outline.chains for corner in ring]
    normals = [normal(*each) for each in _through(base, corners)]
    ring = tuple(point for pair in pairwise(normals) for point in ends(*pair))
    return region_of(Outline((ring,), filled=True)).repaired().filled.simplified(_FINEST / 2)


def _through(base: Shape, points: Sequence[Point]) -> Iterator[tuple[Point, float]]:
    """Find the normals of `_round`, and between them in order those through `points`."""
    for (foot, degrees), (next_foot, next_degrees) in pairwise(_round(base)):
        yield foot, degrees
        if degrees != next_degrees:
            turns = {(degrees - bearing(foot, point)) % 360.0 for point in points}
            yield from ((foot, degrees - turn) for turn in sorted(turns) if 0.0 < turn < _WIDEST)
        else:
            side = line_through(*foot, *next_foot)
            ways = {forward(side, *point) for point in points if leftward(side, *point) < 0.0}
            within = sorted(way for way in ways if 0.0 < way < side.length)
            yield from ((point_on(side, way), degrees) for way in within)
    yield next_foot, next_degrees


def _round(base: Shape) -> Iterator[tuple[Point, float]]:
    """Yield normals anticlockwise round a disc or a rectangle, and the first one again."""
    corners = base.corners
    degrees = bearing(*corners[:2]) + 90.0 if len(corners) > 1 else 0.0
    for number in range(4):
        yield corners[number % len(corners)], degrees - _WIDEST * number
        yield corners[(number + 1) % len(corners)], degrees - _WIDEST * number
    yield corners[0], degrees - 360.0
