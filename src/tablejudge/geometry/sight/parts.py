"""The seen and hidden parts of a target, as Shapely regions for pictures."""

import math
from collections.abc import Sequence

import shapely
import shapely.affinity

from tablejudge.geometry.regions import CURVE_ERROR, polygons_of, union_of
from tablejudge.geometry.shapes import Outline
from tablejudge.geometry.sight.boxes import Box, from_frame
from tablejudge.geometry.sight.cells import height_of, rise_of
from tablejudge.geometry.sight.looks import is_seen, survey
from tablejudge.geometry.sight.packing import pack_blockers, unpack_blockers
from tablejudge.geometry.sight.wedges import EVERYWHERE
from tablejudge.geometry.sight.workspace import Cell, Look, Workspace, new_workspace


def seen_and_hidden(
    shapes: Sequence[Box | Outline], look: Look
) -> tuple[shapely.MultiPolygon, shapely.MultiPolygon]:
    work, target = new_workspace(), look.target
    unpack_blockers(work, pack_blockers(shapes))
    survey(work, look, EVERYWHERE)
    size = max(target.half_length, target.half_width, target.radius)
    cells: dict[bool, list[shapely.Polygon]] = {True: [], False: []}
    for cell in work.cells:
        seen = is_seen(work, look, *from_frame(target, cell.x, cell.y))
        cells[seen].append(_polygon(work, cell, size))
    to_table = target.ux, -target.uy, target.uy, target.ux, target.x, target.y
    seen_part, hidden_part = (
        polygons_of(shapely.affinity.affine_transform(union_of(cells[seen]), to_table))
        for seen in (True, False)
    )
    return seen_part, hidden_part


def _polygon(work: Workspace, cell: Cell, size: float) -> shapely.Polygon:
    """A hair larger than the cell, so that it is valid and leaves no seam with its neighbours."""
    hair, error = size * 1e-7, min(CURVE_ERROR, size / 2000)
    bends = {x for curve in (cell.floor, cell.ceiling) for x in _bends(work, cell, curve, error)}
    floor, ceiling = [], []
    for x in (cell.left - hair, *sorted(bends), cell.right + hair):
        within = min(max(x, cell.left), cell.right)
        low, high = _height(work, cell.floor, within), _height(work, cell.ceiling, within)
        floor.append((x, low - hair))
        ceiling.append((x, max(low, high) + hair))
    return shapely.Polygon(floor + ceiling[::-1])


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
