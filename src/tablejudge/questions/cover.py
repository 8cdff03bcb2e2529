"""Where a model could not be shot, or not be seen."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import Annotated, Literal

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Finding
from tablejudge.explain.sight import (
    explain_cover,
)
from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.shapes import ORIGIN, Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.placement import free_places
from tablejudge.model import limits
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.units import tidy
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import Length, ModelId, OptionValues, at_sea, question
from tablejudge.rules.arcs import positions_of
from tablejudge.rules.bulk import Shooter
from tablejudge.rules.cover import best_visibility
from tablejudge.rules.sight import VISIBILITIES, Visibility
from tablejudge.rules.solids import convex_shapes, solids_near

HiddenFrom = Literal["shots", "sight"]
#: The work of a large map is judged from so many of its places.
_PLACES_TRIED = 200


@answer_class
class CoverAnswer(Answer):
    """The best visibility that any enemy has of the model, at each point of a grid."""

    xs: Annotated[tuple[float, ...], InCases.LEFT_OUT]
    ys: Annotated[tuple[float, ...], InCases.LEFT_OUT]
    #: There is a row for each of `ys`, with None where the model cannot stand.
    grid: Annotated[tuple[tuple[Visibility | None, ...], ...], InCases.LEFT_OUT, InCases.IN_ORDER]
    #: Each visibility has its share of the points where the model can stand.
    shares: dict[str, float]
    #: This is the same ruling for the place where it stands now.
    here: Visibility
    model: Model = hidden()
    hidden_from: HiddenFrom = hidden()
    step: float = hidden()

    @cached_property
    def verdict(self) -> Visibility:
        return self.here

    def explain(self) -> Iterable[Finding]:
        places = Counter(str(cell) for row in self.grid for cell in row if cell)
        return explain_cover(
            self.judged, self.model, self.hidden_from, self.step, self.here, places
        )

    def standing(self) -> Standing:
        return Standing(2 * self.shares["blocked"] + self.shares["partial"])


@question("Where could this model not be shot, or not be seen?", at_sea(model="sloop", step=100))
def cover(
    table: Table,
    model: ModelId,
    step: Annotated[Length, Usage("The grid's spacing.", default="25 mm")],
    *,
    hidden_from: Annotated[HiddenFrom, Usage("shots or sight.", "WHAT")] = "shots",
    options: OptionValues | None = None,
) -> CoverAnswer:
    """Map where a model, at its present facing, could not be shot, or not be seen.

    The table is ruled into squares `step` wide, and the model is tried at the middle of each.

    >>> import tablejudge
    >>> answer = tablejudge.cover(tablejudge.example("example-a"), "boomboat", 300)
    >>> answer.xs[:2], sorted(answer.shares)
    ((150.0, 450.0), ['blocked', 'full', 'partial'])
    """
    table = table.with_options(options)
    hider, units, step_mm = table.model(model), table.units, table.units.read(step)
    xs, ys = _grid(table, step_mm)
    hidden_from = hidden_from if table.pack.positions else "sight"
    shooters = _shooters(table, hider, hidden_from)
    free = _standing_room(table, hider, xs, ys)
    places = [(x, y) for y, row in zip(ys, free, strict=True) for x in compress(xs, row)]
    _check_work(table, shooters, hider, places, step_mm)
    levels, _ = best_visibility(table, shooters, hider, [hider.at, *places])
    here, *found = (VISIBILITIES[level] for level in levels)
    shares: dict[str, float] = {
        name: found.count(name) / max(1, len(found)) for name in VISIBILITIES
    }
    cells = iter(found)
    return CoverAnswer(
        xs=tuple(float(tidy(units.length(x))) for x in xs),
        ys=tuple(float(tidy(units.length(y))) for y in ys),
        grid=tuple(tuple(next(cells) if is_free else None for is_free in row) for row in free),
        shares=shares,
        here=here,
        judged=table,
        model=hider,
        hidden_from=hidden_from,
        step=step_mm,
    )


def _grid(table: Table, step: float) -> tuple[tuple[float, ...], tuple[float, ...]]:
    if step <= 0.0:
        raise BadInput("bad-question", "step: the grid needs a step above 0, such as '25 mm'.")
    width, height = table.size
    # Without the tolerance, a change of units could add a row on the table's very edge.
    columns, rows = (
        max(1, math.ceil(min((side - TOLERANCE) / step - 0.5, 2.0 * limits.GRID_POINTS)))
        for side in table.size
    )
    if columns * rows > limits.GRID_POINTS:
        least = max(
            math.sqrt(width * height / limits.GRID_POINTS), max(width, height) / limits.GRID_POINTS
        )
        message = (
            f"That step is over the limit of {limits.GRID_POINTS:,} grid points. "
            f"Try {table.units.length(least * 1.1):.2g} {table.units.name} or more."
        )
        raise BadInput("too-large", message)
    xs, ys = (
        tuple((number + 0.5) * min(step, side) for number in range(count))
        for count, side in ((columns, width), (rows, height))
    )
    return xs, ys


def _check_work(
    table: Table, shooters: Sequence[Shooter], hider: Model, places: Sequence[Point], step: float
) -> None:
    """Refuse a map that would take too many looks, as judged from a few of its places."""
    if len(places) * len(shooters) <= limits.LOOKS:
        return
    few = random.Random(0).sample(places, min(len(places), _PLACES_TRIED))
    looks = best_visibility(table, shooters, hider, few)[1] * len(places) / len(few)
    if looks > limits.LOOKS:
        least = table.units.length(1.1 * step * math.sqrt(looks / limits.LOOKS))
        message = (
            f"That step needs more than the limit of {limits.LOOKS:,} looks on this table. "
            f"Try {float(f'{least:.2g}'):g} {table.units.name} or more."
        )
        raise BadInput("too-large", message)


def _shooters(table: Table, hider: Model, hidden_from: HiddenFrom) -> list[Shooter]:
    enemies = [other for other in table.models if other.side != hider.side]
    if hidden_from == "sight":
        return [(enemy, None) for enemy in enemies]
    return [(enemy, position) for enemy in enemies for position in positions_of(table, enemy)]


def _standing_room(
    table: Table, hider: Model, xs: Sequence[float], ys: Sequence[float]
) -> list[list[bool]]:
    base = hider.base.placed(ORIGIN, hider.facing)
    solids = (shape for piece in solids_near(table, hider, None) for shape in convex_shapes(piece))
    _, _, wide, high = base.bounds
    room = wide, high, table.size[0] - wide, table.size[1] - high
    return free_places((minkowski_sum(solid, base) for solid in solids), room, xs, ys)
