"""Where can this model go, and whom can it charge?"""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from tablejudge.explain.findings import Finding
from tablejudge.explain.routes import explain_reach
from tablejudge.model.annotations import hidden
from tablejudge.model.table import Table
from tablejudge.planning.routes import Reach, reached_by
from tablejudge.questions.answers import Answer, GeoJSON, Standing, answer_class, to_geojson
from tablejudge.questions.declaring import (
    ModelId,
    OptionValues,
    OrdersName,
    Turning,
    in_the_pass,
    question,
)
from tablejudge.rules.orders import allowance_of


@answer_class
class ReachAnswer(Answer):
    """Where a model's centre can end its move, and the enemies that it can charge."""

    #: The model gets here within its allowance, without entering a zone that binds it.
    region: GeoJSON
    area: float
    #: These come in file order. There are none unless the model is on Charge orders.
    charges: tuple[str, ...]
    #: It is None if there is no limit.
    allowance: float | None
    evidence: Reach = hidden()

    @cached_property
    def verdict(self) -> Literal["can-move", "cannot-move"]:
        return self.evidence.verdict

    def explain(self) -> Iterable[Finding]:
        return explain_reach(self.evidence)

    def standing(self) -> Standing:
        return Standing(self.area)


@question(
    "Where can this model go, and whom can it charge?", in_the_pass(model="runner", orders="charge")
)
def reach(
    table: Table,
    model: ModelId,
    *,
    orders: OrdersName | None = None,
    turning: Turning = False,
    options: OptionValues | None = None,
) -> ReachAnswer:
    """Find all the places where a model can end its move, and the enemies that it can charge.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> tablejudge.reach(valley, "first", orders="charge").charges
    ('marine',)
    """
    table = table.with_options(options)
    mover = table.model(model)
    reached = reached_by(table, mover, table.orders_of(mover, orders), turning=turning)
    allowance = allowance_of(mover, reached.orders)
    return ReachAnswer(
        region=to_geojson(reached.region, table.units),
        area=table.units.area(reached.region.area),
        charges=tuple(enemy.id for enemy in reached.charges),
        allowance=None if allowance is None else table.units.length(allowance),
        judged=table,
        evidence=reached,
    )
