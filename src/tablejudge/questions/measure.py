"""How far is it, and is it within a length?"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from tablejudge.errors import BadInput
from tablejudge.explain.doubts import spoken
from tablejudge.explain.findings import Finding
from tablejudge.explain.measures import explain_measure
from tablejudge.geometry.core.shapes import Point, bearing, joined
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.table import Table
from tablejudge.questions.answers import Standing, WeighedAnswer, answer_class
from tablejudge.questions.declaring import (
    Length,
    Name,
    OptionValues,
    Place,
    at_sea,
    question,
)
from tablejudge.rules.gaps import End, Measurement, Nearness, end_named
from tablejudge.uncertainty.confidence import (
    Scope,
)
from tablejudge.uncertainty.disputes import Dispute
from tablejudge.uncertainty.sampling import BLOCK, samples_near, states_error


@dataclass(frozen=True, kw_only=True)
class _Dispute(Dispute):
    found: Measurement

    def verdict_on(self, table: Table) -> str:
        return self._on(table).verdict

    def _on(self, table: Table) -> Measurement:
        origin, target = (
            end._replace(pieces=tuple(table.piece(piece.id) for piece in end.pieces))
            for end in (self.found.origin, self.found.target)
        )
        return Measurement(origin, target, self.found.limit)

    def scope(self) -> Scope | None:
        return None if self.found.limit is None else self._ends()

    def _ends(self) -> Scope:
        found = self.found
        ends = [*found.nearest, *found.origin.pieces, *found.target.pieces]
        return Scope(joined(piece.bounds for piece in ends), [piece.id for piece in ends])

    @cached_property
    def error(self) -> float | None:
        """Find how far off the distance may be, as a root mean square over likely tables."""
        if not states_error(self.table):
            return None
        tables = map(samples_near(self.table, self._ends().box).table, range(BLOCK))
        misses = (self._on(table).line.width - self.found.line.width for table in tables)
        return math.hypot(*misses) / math.sqrt(BLOCK)


@answer_class
class MeasureAnswer(WeighedAnswer):
    """How far it is from a model, a unit or a piece of terrain to another, or to a point."""

    #: It runs between the nearest points, and is 0 if they touch or overlap.
    distance: float
    #: These go by the centres, clockwise from the model's facing. A unit or terrain has neither.
    centres: float | None
    bearing: float | None
    #: It joins the two nearest points.
    line: Annotated[tuple[Point, Point], InCases.LEFT_OUT]
    #: These are None unless a length was asked about.
    within: bool | None
    wholly_within: bool | None
    evidence: Measurement = hidden()
    dispute: _Dispute = hidden()

    @cached_property
    def error(self) -> float | None:
        """One standard deviation of the distance, or None if the table states no error."""
        return None if self.dispute.error is None else self.judged.units.length(self.dispute.error)

    def _is_weighed(self) -> bool:
        return True

    @cached_property
    def verdict(self) -> Nearness:
        return self.evidence.verdict

    def explain(self) -> Iterable[Finding]:
        return explain_measure(self.judged, self.evidence, self.bearing, self.dispute.error)

    def standing(self) -> Standing:
        if self.within is None:
            return Standing(-self.distance)
        return Standing(self.within + bool(self.wholly_within), spoken(self.verdict))


@question("How far is it, and is it within a length?", at_sea(model="frigate", target="sloop"))
def measure(
    table: Table,
    model: Annotated[Name, Usage("A model, a unit or a piece of terrain.", "ID")],
    target: Annotated[Name, Usage("A model, a unit or a piece of terrain.", "ID")] | None = None,
    *,
    to: Annotated[Place, Usage("A point, in place of a target.")] | None = None,
    within: Annotated[Length, Usage("Say whether it is within this length.")] | None = None,
    options: OptionValues | None = None,
) -> MeasureAnswer:
    """Measure between two things, or to a point, and say if that is within a length.

    >>> import tablejudge
    >>> tablejudge.measure(tablejudge.example("example-a"), "monolith", "boomboat").distance
    270.0
    """
    table = table.with_options(options)
    units, origin = table.units, end_named(table, model)
    if target is not None and to is None:
        aim = end_named(table, target)
    elif to is not None and target is None:
        aim = End(point=units.read_point(to))
    else:
        raise BadInput("bad-question", "Give either a target or a point to measure to (`to`).")
    if shared := [piece.id for piece in aim.pieces if piece in origin.pieces]:
        name = aim.unit if aim.unit and origin.unit else shared[0]
        raise BadInput("bad-question", f"{name} is at both ends. Name another target.")
    found = Measurement(origin, aim, None if within is None else units.read(within))
    centres = angle = None
    if (base := origin.model) and aim.centre:
        centres = units.length(math.dist(base.at, aim.centre))
        # It is rounded first, so that dead ahead is never a hair under 360.
        angle = round(bearing(base.at, aim.centre) - base.facing % 360.0, 10) % 360.0
    return MeasureAnswer(
        distance=units.length(found.line.width),
        centres=centres,
        bearing=angle,
        line=(units.point(found.line.start), units.point(found.line.end)),
        within=None if within is None else found.verdict != "not-within",
        wholly_within=None if within is None else found.verdict == "wholly-within",
        judged=table,
        dispute=_Dispute(table=table, found=found),
        evidence=found,
    )
