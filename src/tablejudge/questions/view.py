"""Everything that a base or a weapon position sees."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tablejudge.explain.findings import percent
from tablejudge.explain.sight import (
    arc_rule,
    assumed_of_arcs,
    depth_assumed,
    line_rule,
    say_position,
)
from tablejudge.geometry.core.convex import shrunk
from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region, union
from tablejudge.geometry.sight.boxes import EVERYWHERE, part_within
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, GeoJSON, Standing, to_geojson
from tablejudge.questions.declaring import ModelId, OptionValues, Position, at_sea, question
from tablejudge.rules.arcs import checked_position, is_edge
from tablejudge.rules.blockers import USUAL_HEIGHT, end_of, height_of, is_inside_any, pieces_in
from tablejudge.rules.sight import eyes_of
from tablejudge.rules.views import area_seen_by, blockers_for, seen_by


@dataclass(frozen=True)
class ViewEvidence:
    model: Model
    position: str | None
    region: Region


@dataclass(frozen=True, kw_only=True)
class ViewAnswer(Answer):
    """The part of the table that is seen, and its area."""

    region: GeoJSON
    area: float
    evidence: ViewEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(self.area)


@question(
    "How much of the table does this model, or one weapon position, see?",
    at_sea(model="frigate", position="right"),
)
def view(
    table: Table,
    model: ModelId,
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
    eyes = eyes_of(table, viewer, position)
    field = part_within(eyes.arc.wedge if eyes.arc else EVERYWHERE, table.top)
    if field and eyes.arc and shrunk(field, TOLERANCE) is None:
        field = None  # The arc only touches the table.
    source = eyes.site(eyes.source)

    @cache
    def region() -> Region:
        return seen_by(table, viewer, source, field) if field else union([])

    def whole() -> ViewAnswer:
        return _in_full(table, ViewEvidence(viewer, position, region()), field, area)

    area = (field and area_seen_by(table, viewer, source, field)) or region().area
    return ViewAnswer.put_off(whole, area=table.units.area(area))


def _in_full(table: Table, evidence: ViewEvidence, field: Shape | None, area: float) -> ViewAnswer:
    region, position = evidence.region, evidence.position
    reasons = tuple(_reasons(table, evidence, field))
    return ViewAnswer(
        region=to_geojson(region, table.units),
        area=table.units.area(area),
        headline=reasons[0],
        rule=_rule(table, position),
        reasons=reasons,
        warnings=table.warnings,
        judged=table,
        evidence=evidence,
    )


def _rule(table: Table, position: str | None) -> str:
    rule = line_rule(table, position)
    return f"{rule} {arc_rule(table, position)}" if position else rule


def _reasons(table: Table, seen: ViewEvidence, field: Shape | None) -> Iterator[str]:
    units, position, area = table.units, seen.position, seen.region.area
    viewer = (
        f"The {say_position(table, position)} of {seen.model.id}" if position else seen.model.id
    )
    if field is None:
        yield f"{viewer} sees nothing: its arc lies off the table."
    else:
        size = f"{float(f'{units.area(area):.4g}'):,.12g} {units.name}²"
        share = percent(min(1.0, area / field.area))
        yield f"{viewer} sees {size}: {share} of the table{' inside its arc' if position else ''}."
    if position and is_edge(table, position) and table.options.lines_from == "whole-base":
        yield "Lines may start anywhere on its base."
    if table.options.viewpoint == "single":
        yield "This is what all of its viewpoints see together; a single one may see less."
    if any(height_of(table, piece) not in (USUAL_HEIGHT, math.inf) for piece in table.pieces):
        yield "This is where a tiny model of height 1 would be seen."
    keys = depth_assumed(table)
    near, end = pieces_in(table, seen.model.bounds), end_of(table, seen.model)
    underfoot = {id for ground in end.woods + end.hills for id in ground.ids}
    around = blockers_for(table, seen.model, [piece for piece in near if piece.id not in underfoot])
    if is_inside_any(seen.model, around):
        keys.append("inside-blocker")
    yield from assumed_of_arcs(table, [position] if position else [], *keys)
