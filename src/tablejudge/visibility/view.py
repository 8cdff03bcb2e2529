"""Everything that a base or a weapon position sees."""

from dataclasses import dataclass

import shapely

from tablejudge.rulings.answer import Answer, Region, hidden
from tablejudge.table.pieces import Model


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
