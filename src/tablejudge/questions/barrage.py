"""Who is under a barrage template, and where does it catch most?"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Finding, counted
from tablejudge.explain.measures import explain_barrage
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.placement import (
    Base,
    as_base,
    catching_most,
    centred,
    touches,
    touching_most,
)
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import (
    Name,
    OptionValues,
    Place,
    in_the_pass,
    models_of_side,
    question,
)
from tablejudge.rules.units import as_caught, under_template

#: By `half`, a template so many millimetres narrower catches no more anywhere than our centre does.
HALF_TOLERANCE = 0.02


@answer_class
class BarrageAnswer(Answer):
    """The template's centre, and the side's models that it catches, in file order."""

    at: Annotated[Point, InCases.LEFT_OUT]
    count: int
    models: tuple[str, ...]
    side: str
    #: It catches these models of other sides too.
    others: tuple[str, ...]
    centre: Point = hidden()
    is_best: bool = hidden()

    @cached_property
    def verdict(self) -> Literal["catches", "misses"]:
        return "catches" if self.count else "misses"

    def explain(self) -> Iterable[Finding]:
        doubt = HALF_TOLERANCE if self.judged.options.under_template == "half" else 0.0
        return explain_barrage(self.judged, self.side, self.centre, doubt if self.is_best else None)

    def standing(self) -> Standing:
        return Standing(-self.count, counted(self.count, "stand"))


@question("Where does a barrage catch the most stands?", in_the_pass(side="red"))
def barrage(
    table: Table,
    side: Annotated[Name, Usage("The side that is shelled.")],
    *,
    at: Annotated[Place, Usage("The template's centre. The best if left out.")] | None = None,
    options: OptionValues | None = None,
) -> BarrageAnswer:
    """Say which of a side's models a barrage template catches: at a point, or at the best one.

    >>> import tablejudge
    >>> tablejudge.barrage(tablejudge.example("skirmish-line"), "imperium").count
    2
    """
    table = table.with_options(options)
    shelled = models_of_side(table, side)
    if table.options.template <= 0.0:
        message = (
            f"The {table.pack.name} rules have no barrage template. "
            "Give its diameter with the option template, such as template: 6 cm."
        )
        raise BadInput("bad-question", message)
    centre = best_centre(table, shelled) if at is None else table.units.read_point(at)
    side, under = shelled[0].side, under_template(table, centre)
    caught = tuple(model.id for model in under if model.side == side)
    return BarrageAnswer(
        at=table.units.point(centre),
        count=len(caught),
        models=caught,
        side=side,
        others=tuple(model.id for model in under if model.side != side),
        judged=table,
        centre=centre,
        is_best=at is None,
    )


def best_centre(table: Table, models: Sequence[Model]) -> Point:
    """Find where the template catches most: a round figure, with room to spare if there is any."""
    radius = table.options.template / 2
    shapes, catches = as_caught(table, sorted(models, key=lambda model: (model.at, model.id)))
    bases = list(map(as_base, shapes))

    def caught_from(point: complex) -> list[Base]:
        return [base for base in bases if catches(base, point, radius + TOLERANCE)]

    if catches is touches:
        found = touching_most(shapes, radius)
    else:
        found = catching_most(bases, catches, radius, HALF_TOLERANCE / 2)
    caught = caught_from(found)
    if caught:
        found = centred(caught, catches, radius, found)
    exact, mm = (found.real, found.imag), table.units.mm
    x, y = table.units.point(
        (min(max(exact[0], 0.0), table.size[0]), min(max(exact[1], 0.0), table.size[1]))
    )
    for decimals in range(table.units.decimals, 12):
        rounded = round(x, decimals) * mm, round(y, decimals) * mm
        if len(caught_from(complex(*rounded))) >= len(caught):
            return rounded
    return exact
