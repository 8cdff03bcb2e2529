"""Everything that a base or a weapon position sees."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from tablejudge.geometry.distance import overlaps
from tablejudge.geometry.shapes import Outline, Shape, joined, widened
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.geometry.views.region import seen_region
from tablejudge.rulings import words
from tablejudge.rulings.answer import Answer, Region, hidden
from tablejudge.rulings.declare import question
from tablejudge.rulings.fields import Name, OptionValues, Position
from tablejudge.rulings.regions import to_geojson
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import arc_of, checked_position
from tablejudge.visibility.spreads import assumed_spreads


@dataclass(frozen=True)
class ViewEvidence:
    model: Model
    position: str | None
    region: shapely.MultiPolygon


@dataclass(frozen=True, kw_only=True)
class ViewAnswer(Answer):
    """The part of the table that is seen, and its area."""

    region: Region
    area: float
    evidence: ViewEvidence = hidden()


@question
def view(
    table: Table,
    model: Name,
    *,
    position: Position | None = None,
    options: OptionValues | None = None,
) -> ViewAnswer:
    """All of the table that a base sees, or that a weapon position sees inside its arc.

    >>> import tablejudge
    >>> ship = {"id": "ship", "side": "red", "base": "small", "at": [100, 100]}
    >>> table = tablejudge.load({"rules": "armada", "size": [315, 200], "models": [ship]})
    >>> round(tablejudge.view(table, "ship", position="right").area)
    10000
    """
    table = table.with_options(options)
    viewer = table.model(model)
    position = checked_position(table, viewer, position)
    source, field = viewer.shape, _field_of_view(table, viewer, position)
    if position and table.options.lines_from == "position":
        source = Shape(arc_of(viewer, position, table.options).ends)
    region = shapely.MultiPolygon()
    if field:
        region = seen_region(source, _blockers(table, viewer, field), field)
    evidence = ViewEvidence(viewer, position, region)
    return ViewAnswer(
        region=to_geojson(region, table.units),
        area=table.units.area(region.area),
        reasons=tuple(_reasons(table, evidence, field)),
        warnings=table.warnings,
        judged=table,
        evidence=evidence,
    )


def _field_of_view(table: Table, viewer: Model, position: str | None) -> Shape | None:
    """The table, or its part inside the arc; None if that has no area."""
    field: BaseGeometry = shapely.box(0.0, 0.0, *table.size)
    if position:
        reach = 2 * (math.hypot(*table.size) + math.hypot(*viewer.at) + viewer.base.length)
        field &= shapely.Polygon(arc_of(viewer, position, table.options).outline(reach))
    if field.area <= TOLERANCE * field.length:
        return None
    ring = shapely.get_coordinates(shapely.orient_polygons(field.simplify(TOLERANCE / 100)))
    return Shape(tuple((x, y) for x, y in ring[:-1].tolist()))


def _blockers(table: Table, viewer: Model, field: Shape) -> list[Outline]:
    box = widened(joined([field.bounds, viewer.bounds]), TOLERANCE)
    bases = [model.shape for model in table.models_near(box) if model.id != viewer.id]
    return [
        *(Outline((base.corners,), filled=not base.radius, radius=base.radius) for base in bases),
        *(piece.outline for piece in table.terrain_near(box) if piece.blocks_sight),
    ]


def _reasons(table: Table, seen: ViewEvidence, field: Shape | None) -> Iterator[str]:
    units, position, area = table.units, seen.position, seen.region.area
    viewer = f"The {position} position of {seen.model.id}" if position else seen.model.id
    if field is None:
        yield f"{viewer} sees nothing: its arc lies off the table."
    else:
        size = f"{float(f'{units.area(area):.4g}'):,.12g} {units.name}²"
        share = words.percent(min(1.0, area / field.area))
        yield f"{viewer} sees {size}: {share} of the table{' inside its arc' if position else ''}."
    if position and table.options.lines_from == "whole-base":
        yield "Lines may start anywhere on its base."
    if table.options.viewpoint == "single":
        yield "This is what all of its viewpoints see together; a single one may see less."
    base = seen.model.shape
    near = _blockers(table, seen.model, base)
    keys = ["arc-shape"] if position else []
    if any(overlaps(base, blocker) for blocker in near if blocker.filled or blocker.radius):
        keys.append("inside-blocker")
    yield from words.assumed(
        table, *keys, also=assumed_spreads(table, [position] if position else [])
    )
