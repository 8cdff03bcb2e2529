"""What does this model see?"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tablejudge.explain.findings import Finding
from tablejudge.explain.sight import (
    explain_view,
)
from tablejudge.geometry.core.convex import shrunk
from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region, union
from tablejudge.geometry.sight.boxes import part_within
from tablejudge.geometry.sight.workspace import Site
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, GeoJSON, Standing, answer_class, to_geojson
from tablejudge.questions.declaring import ModelId, OptionValues, Position, at_sea, question
from tablejudge.rules.arcs import checked_position
from tablejudge.rules.sight import eyes_of
from tablejudge.rules.views import area_seen_by, seen_by


@dataclass(frozen=True)
class View:
    """All that a base or a weapon position sees."""

    table: Table
    model: Model
    position: str | None

    @cached_property
    def source(self) -> Site:
        eyes = eyes_of(self.table, self.model, self.position)
        return eyes.site(eyes.source)

    @cached_property
    def field(self) -> Shape | None:
        """Cut the table down to the arc. An arc that only touches the table has none of it."""
        field = part_within(self.source.wedge, self.table.top)
        return field if field and (not self.position or shrunk(field, TOLERANCE)) else None

    @cached_property
    def region(self) -> Region:
        return seen_by(self.table, self.model, self.source, self.field) if self.field else union([])

    @cached_property
    def area(self) -> float:
        quick = self.field and area_seen_by(self.table, self.model, self.source, self.field)
        return quick or self.region.area


@answer_class
class ViewAnswer(Answer):
    """The part of the table that is seen, and its area."""

    area: float
    evidence: View = hidden()

    @cached_property
    def verdict(self) -> Literal["measured"]:
        return "measured"

    @cached_property
    def region(self) -> GeoJSON:
        return to_geojson(self.evidence.region, self.judged.units)

    def explain(self) -> Iterable[Finding]:
        seen = self.evidence
        return explain_view(self.judged, seen.model, seen.position, seen.area, seen.field)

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
    """Find all of the table that a base sees, or that a weapon position sees inside its arc.

    >>> import tablejudge
    >>> ship = {"id": "ship", "side": "red", "base": "small", "at": [100, 100]}
    >>> table = tablejudge.load({"rules": "armada", "size": [315, 200], "models": [ship]})
    >>> round(tablejudge.view(table, "ship", position="right").area)
    10000
    """
    table = table.with_options(options)
    viewer = table.model(model)
    seen = View(table, viewer, checked_position(table, viewer, position))
    return ViewAnswer(area=table.units.area(seen.area), judged=table, evidence=seen)
