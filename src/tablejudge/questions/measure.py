"""How far is it, and is it within a length?"""

import math
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from tablejudge.errors import BadInput
from tablejudge.explain.doubts import TOO_CLOSE
from tablejudge.explain.findings import percent
from tablejudge.geometry.core import shapes
from tablejudge.geometry.core.distance import ShortestLine, farthest_from, shortest_line
from tablejudge.geometry.core.shapes import Outline, Point, Shape, disc, joined
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import (
    Length,
    ModelId,
    Name,
    OptionValues,
    Place,
    at_sea,
    question,
)
from tablejudge.uncertainty.confidence import (
    Confidence,
    MonteCarlo,
    Remedy,
    confidence_in,
    say_remedy,
    states_error,
)

_RULE = (
    "Distance runs between the nearest points of two things. A target is within a length if any "
    "of it is, and wholly within if all of it is. Exactly that far counts. "
    "(Source: tablejudge's own definition.)"
)
_VERDICTS = ("not within", "within", "wholly within")


class Measurement(NamedTuple):
    model: Model
    target: Piece | Point
    gap: ShortestLine
    #: From the model's base to the target's farthest point.
    farthest: float
    limit: float | None

    @property
    def grade(self) -> int:
        """Its place among `_VERDICTS`."""
        limit = (self.limit or 0.0) + TOLERANCE
        return (self.gap.width <= limit) + (self.farthest <= limit)


@dataclass(frozen=True, kw_only=True)
class MeasureAnswer(Answer):
    """How far it is from a model's base to a model, a piece of terrain or a point."""

    #: Between the nearest points; 0 if they touch or overlap.
    distance: float
    #: From centre to centre, and the degrees clockwise from the model's facing. None for terrain.
    centres: float | None
    bearing: float | None
    #: The two nearest points.
    line: Annotated[tuple[Point, Point], InCases.LEFT_OUT]
    #: None unless a length was asked about.
    within: bool | None
    wholly_within: bool | None
    #: How sure those two are, on a table that states its errors.
    confidence: float | None
    remedy: Annotated[Remedy | None, InCases.LEFT_OUT]
    evidence: Measurement = hidden()

    def standing(self) -> Standing:
        if self.within is None:
            return Standing(-self.distance)
        return Standing(self.evidence.grade, _VERDICTS[self.evidence.grade])


@question("How far is it, and is it within a length?", at_sea(model="frigate", target="sloop"))
def measure(
    table: Table,
    model: ModelId,
    target: Annotated[Name, Usage("A model or a piece of terrain.", "ID")] | None = None,
    *,
    to: Annotated[Place, Usage("A point, in place of a target.")] | None = None,
    within: Annotated[Length, Usage("Say whether it is within this length.")] | None = None,
    options: OptionValues | None = None,
) -> MeasureAnswer:
    """The distance from a model's base to a target or a point, and whether that is within a length.

    >>> import tablejudge
    >>> tablejudge.measure(tablejudge.example("example-a"), "monolith", "boomboat").distance
    270.0
    """
    table = table.with_options(options)
    units, origin = table.units, table.model(model)
    if target is not None and to is None:
        aim: Piece | Point = table.piece(target)
    elif to is not None and target is None:
        aim = units.read_point(to)
    else:
        raise BadInput("bad-question", "Give either a target or a point to measure to (`to`).")
    if aim is origin:
        raise BadInput("bad-question", f"{origin.id} is at both ends. Name another target.")
    found = _measured(origin, aim, None if within is None else units.read(within))
    centre = None if isinstance(aim, Terrain) else aim.at if isinstance(aim, Model) else aim
    sure = _confidence(table, found)
    headline, fact = _words(table, found)
    doubt = None
    if sure and not sure.is_firm:
        headline = f"{TOO_CLOSE}: {percent(sure.share)} likely that {headline.partition(': ')[2]}"
        doubt = say_remedy(sure.remedy)
    return MeasureAnswer(
        distance=units.length(found.gap.width),
        centres=centre and units.length(math.dist(origin.at, centre)),
        bearing=centre and _bearing(origin, centre),
        line=(units.point(found.gap.start), units.point(found.gap.end)),
        within=None if within is None else found.grade > 0,
        wholly_within=None if within is None else found.grade > 1,
        confidence=sure and sure.share,
        remedy=sure and sure.remedy,
        headline=headline,
        fact=fact,
        doubt=doubt,
        rule=_RULE,
        reasons=tuple(filter(None, (headline, fact, doubt, _from_centre(table, origin, centre)))),
        warnings=table.warnings,
        judged=table,
        evidence=found,
    )


def _shape_of(target: Piece | Point) -> Shape | Outline:
    return disc(target) if isinstance(target, tuple) else target.shape


def _measured(model: Model, target: Piece | Point, limit: float | None) -> Measurement:
    base, shape = model.shape, _shape_of(target)
    return Measurement(model, target, shortest_line(base, shape), farthest_from(base, shape), limit)


def _bearing(model: Model, point: Point) -> float:
    # Rounded first, so that dead ahead is never a hair under 360.
    return round(shapes.bearing(model.at, point) - model.facing % 360.0, 10) % 360.0


def _confidence(table: Table, found: Measurement) -> Confidence | None:
    model, target = found.model, found.target
    if found.limit is None or not states_error(table):
        return None

    def holds(on: Table) -> bool:
        aim = target if isinstance(target, tuple) else on.piece(target.id)
        return _measured(on.model(model.id), aim, found.limit).grade == found.grade

    likely = MonteCarlo(table, joined([model.bounds, _shape_of(target).bounds]))
    return confidence_in(holds, likely, [p.id for p in (model, target) if not isinstance(p, tuple)])


def name_of(table: Table, target: Piece | Point) -> str:
    return table.units.say_point(target) if isinstance(target, tuple) else target.id


def _words(table: Table, found: Measurement) -> tuple[str, str | None]:
    """The headline, and the fact behind it."""
    model, target, (width, _, _), farthest, limit = found
    say, name = table.units.say, name_of(table, target)
    if limit is None:
        touching = "They touch or overlap." if width <= TOLERANCE else None
        return f"It is {say(width)} from {model.id} to {name}.", touching
    nearest = f"It is {say(width, limit)} away"
    far = f"its farthest point is {say(farthest, limit)} away"
    bound = f"{say(limit, farthest if found.grade else width)} of {model.id}"
    if not found.grade:
        return (
            f"Not within: no part of {name} is within {bound}.",
            f"{nearest}: {say(width - limit)} too far.",
        )
    if isinstance(target, tuple):
        return f"Wholly within: {name} is within {bound}.", f"{nearest}."
    if found.grade == 1:
        return f"Within: part of {name} is within {bound}, but not all.", f"{nearest}, and {far}."
    return f"Wholly within: all of {name} is within {bound}.", f"{nearest}, and {far}."


def _from_centre(table: Table, model: Model, centre: Point | None) -> str | None:
    if centre is None:
        return None
    apart, degrees = table.units.say(math.dist(model.at, centre)), round(_bearing(model, centre), 1)
    return (
        f"The centres are {apart} apart, {degrees % 360:g}° clockwise from the front of {model.id}."
    )
