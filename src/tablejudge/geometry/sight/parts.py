"""The seen and hidden parts of a target, as regions for pictures."""

import math

from tablejudge.geometry.core.shapes import Outline
from tablejudge.geometry.core.tolerance import CURVE_ERROR
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.boxes import Box, from_frame
from tablejudge.geometry.sight.cells import height_of, rise_of
from tablejudge.geometry.sight.corridors import corridor_of, find_nearby
from tablejudge.geometry.sight.looks import is_seen, survey
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import Site, unpack_blockers
from tablejudge.geometry.sight.wedges import EVERYWHERE
from tablejudge.geometry.sight.workspace import Cell, Look, Workspace, new_workspace

#: Shares of the target's size: by which cells overlap, and by which a curve may be off.
_HAIR, _ERROR = 1e-7, 5e-4


def seen_and_hidden(blockers: Blockers, source: Site, target: Site) -> tuple[Region, Region]:
    work, look = new_workspace(), Look(source.box, target.box)
    unpack_blockers(work, blockers.packed)
    find_nearby(work, look, corridor := corridor_of(look))
    survey(work, look, corridor, EVERYWHERE)
    cells: dict[bool, list[Region]] = {True: [], False: []}
    for cell in work.cells:
        seen = is_seen(work, look, *from_frame(look.target, cell.x, cell.y))
        cells[seen].append(_polygon(work, cell, look.target))
    return union(cells[True]).filled, union(cells[False]).filled


def _polygon(work: Workspace, cell: Cell, target: Box) -> Region:
    """A hair larger than the cell, so that it is valid and leaves no seam with its neighbours."""
    size = max(target.half_length, target.half_width, target.radius)
    hair, error = size * _HAIR, min(CURVE_ERROR, size * _ERROR)
    bends = {x for curve in (cell.floor, cell.ceiling) for x in _bends(work, cell, curve, error)}
    floor, ceiling = [], []
    for x in (cell.left - hair, *sorted(bends), cell.right + hair):
        within = min(max(x, cell.left), cell.right)
        low, high = _height(work, cell.floor, within), _height(work, cell.ceiling, within)
        floor.append((x, low - hair))
        ceiling.append((x, max(low, high) + hair))
    ring = tuple(from_frame(target, *point) for point in floor + ceiling[::-1])
    return region_of(Outline((ring,), filled=True))


def _height(work: Workspace, curve: int, x: float) -> float:
    if curve >= 0:
        return height_of(work.cuts[curve], x)
    number, upper = divmod(-1 - curve, 2)
    circle = work.circles[number]
    return circle.y + rise_of(circle, x) * (1 if upper else -1)


def _bends(work: Workspace, cell: Cell, curve: int, error: float) -> list[float]:
    """Where a polyline must bend to stay within `error` of a cell's floor or ceiling."""
    if curve >= 0:
        return []
    circle = work.circles[(-1 - curve) // 2]
    start, end = (math.atan2(rise_of(circle, x), x - circle.x) for x in (cell.left, cell.right))
    steps = math.ceil((start - end) / math.sqrt(8 * error / circle.radius))
    angles = (start + (end - start) * step / steps for step in range(1, steps))
    return [circle.x + circle.radius * math.cos(angle) for angle in angles]
