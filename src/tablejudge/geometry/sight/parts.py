"""The seen and hidden parts of a target, as Shapely regions for pictures."""

import math
from collections.abc import Sequence

import shapely
import shapely.affinity

from tablejudge.geometry.regions import CURVE_ERROR, polygons_of
from tablejudge.geometry.shapes import Outline, Point, Shape
from tablejudge.geometry.sight.boxes import from_frame
from tablejudge.geometry.sight.cells import Cell, height_of, rise_of
from tablejudge.geometry.sight.looks import Survey, is_seen, survey_of
from tablejudge.geometry.sight.scene import Look, pack
from tablejudge.geometry.sight.screens import blockers_in, corridor_of
from tablejudge.geometry.sight.wedges import EVERYWHERE


def seen_and_hidden(
    outlines: Sequence[Shape | Outline], look: Look
) -> tuple[shapely.MultiPolygon, shapely.MultiPolygon]:
    target, scene, corridor = look.target, pack(outlines, compiled=False), corridor_of(look)
    survey = survey_of(scene, look, EVERYWHERE, corridor, blockers_in(scene, look, corridor))
    size = max(target.half_length, target.half_width, target.radius)
    rings: dict[bool, list[list[Point]]] = {True: [], False: []}
    for cell in survey.cells:
        floor = _points_of(survey, cell, cell.floor, size)
        ceiling = _points_of(survey, cell, cell.ceiling, size)
        seen = is_seen(scene, look, survey, from_frame(target, cell.x, cell.y))
        rings[seen].append(floor + ceiling[::-1])
    to_table = target.ux, -target.uy, target.uy, target.ux, target.x, target.y
    seen_part, hidden_part = (
        polygons_of(shapely.affinity.affine_transform(_joined(rings[seen], size), to_table))
        for seen in (True, False)
    )
    return seen_part, hidden_part


def _points_of(survey: Survey, cell: Cell, curve: int, size: float) -> list[Point]:
    """A cell's floor or ceiling, from left to right."""
    if curve >= 0:
        return [(x, height_of(survey.cuts[curve], x)) for x in (cell.left, cell.right)]
    number, upper = divmod(-1 - curve, 2)
    circle = survey.circles[number]
    start, end = (math.atan2(rise_of(circle, x), x - circle.x) for x in (cell.left, cell.right))
    error = min(CURVE_ERROR, size / 2000)
    steps = math.ceil((start - end) / math.sqrt(8 * error / circle.radius))
    angles = (start + (end - start) * step / steps for step in range(1, steps))
    xs = cell.left, *(circle.x + circle.radius * math.cos(angle) for angle in angles), cell.right
    return [(x, circle.y + rise_of(circle, x) * (1 if upper else -1)) for x in xs]


def _joined(rings: list[list[Point]], size: float) -> shapely.Geometry:
    """Cells as one region. Snapping closes the hairlines that rounding leaves between them."""
    cells = shapely.make_valid(
        [shapely.Polygon(ring) for ring in rings], method="structure", keep_collapsed=False
    )
    return shapely.union_all(cells, grid_size=size * 1e-7)
