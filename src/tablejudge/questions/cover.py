"""Where a model could not be shot, or not be seen."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Annotated, Literal

from tablejudge.errors import BadInput
from tablejudge.explain.findings import assumed, counted, percent
from tablejudge.explain.sight import assumed_of_arcs, depth_assumed, line_rule, seen_rule
from tablejudge.geometry.core.convex import minkowski_sum
from tablejudge.geometry.core.shapes import ORIGIN
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.placement import free_places
from tablejudge.model import limits
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.units import tidy
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import Length, ModelId, OptionValues, at_sea, question
from tablejudge.rules.arcs import positions_of
from tablejudge.rules.bulk import Shooter, best_visibility
from tablejudge.rules.sight import VISIBILITIES, Visibility
from tablejudge.rules.solids import convex_shapes, solids_near

HiddenFrom = Literal["shots", "sight"]
#: What each visibility means for the model, on each kind of map.
MEANINGS: dict[HiddenFrom, dict[str, str]] = {
    "shots": {
        "blocked": "cannot be shot",
        "partial": "can be shot, partly visible",
        "full": "can be shot in full view",
    },
    "sight": {
        "blocked": "cannot be seen",
        "partial": "is partly visible",
        "full": "is fully visible",
    },
}


@dataclass(frozen=True)
class CoverEvidence:
    model: Model
    hidden_from: HiddenFrom
    step: float
    xs: tuple[float, ...]
    ys: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class CoverAnswer(Answer):
    """The best visibility that any enemy has of the model, at each point of a grid."""

    xs: Annotated[tuple[float, ...], InCases.LEFT_OUT]
    ys: Annotated[tuple[float, ...], InCases.LEFT_OUT]
    #: A row for each of `ys`; None where the model cannot stand.
    grid: Annotated[tuple[tuple[Visibility | None, ...], ...], InCases.LEFT_OUT, InCases.IN_ORDER]
    #: For each visibility, its share of the points where the model can stand.
    shares: dict[str, float]
    #: The same ruling for the place where it stands now.
    here: Visibility
    evidence: CoverEvidence = hidden()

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
    positions = table.pack.positions if hidden_from == "shots" else ()
    shooters = _shooters(table, hider, hidden_from)
    free = _standing_room(table, hider, xs, ys)
    places = [(x, y) for y, row in zip(ys, free, strict=True) for x in compress(xs, row)]
    levels = best_visibility(table, shooters, hider, [hider.at, *places])
    here, *found = (VISIBILITIES[level] for level in levels)
    shares: dict[str, float] = {
        name: found.count(name) / max(1, len(found)) for name in VISIBILITIES
    }
    evidence, cells = CoverEvidence(hider, hidden_from, step_mm, xs, ys), iter(found)
    reasons = tuple(_reasons(table, evidence, shooters, here, shares, len(found)))
    hiding = percent(shares["blocked"])
    return CoverAnswer(
        xs=tuple(float(tidy(units.length(x))) for x in xs),
        ys=tuple(float(tidy(units.length(y))) for y in ys),
        grid=tuple(tuple(next(cells) if is_free else None for is_free in row) for row in free),
        shares=shares,
        here=here,
        headline=reasons[0],
        fact=f"It {MEANINGS[hidden_from]['blocked']} at {hiding} of the places tried."
        if found
        else reasons[1],
        rule=f"{line_rule(table, *positions)} {seen_rule(table)}",
        reasons=reasons,
        warnings=table.warnings,
        judged=table,
        evidence=evidence,
    )


def _grid(table: Table, step: float) -> tuple[tuple[float, ...], tuple[float, ...]]:
    if step <= 0.0:
        raise BadInput("bad-question", "step: the grid needs a step above 0, such as '25 mm'.")
    width, height = table.size
    # Less the tolerance, or a change of units could add a row on the table's very edge.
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


def _reasons(
    table: Table,
    evidence: CoverEvidence,
    shooters: Sequence[Shooter],
    here: str,
    shares: dict[str, float],
    places: int,
) -> Iterator[str]:
    model, meanings = evidence.model, MEANINGS[evidence.hidden_from]
    yield f"Where it stands, {model.id} {meanings[here]}."
    if not places:
        yield "It cannot stand at any point of this grid. Try a smaller step."
        return
    hidden_at, partly, fully = (percent(shares[name]) for name in VISIBILITIES)
    yield (
        f"It {meanings['blocked']} at {hidden_at} of the places where it can stand, "
        f"and is partly visible at {partly} and fully visible at {fully}."
    )
    yield (
        f"It was tried at {counted(places, 'place')}, {table.units.say(evidence.step)} "
        f"apart, at its present facing of {model.facing % 360.0:.4g}°."
    )
    if not shooters:
        yield f"There is no enemy{' that can shoot' if evidence.hidden_from == 'shots' else ''}."
    elif evidence.hidden_from == "shots":
        yield "Each place shows the best shot that any enemy has, within its arcs and its range."
        keys = "half-by-area", "range-in-arc", *depth_assumed(table)
        yield from assumed_of_arcs(table, table.pack.positions, *keys)
    else:
        yield "Each place shows the best view from any enemy's base."
        yield from assumed(table, "half-by-area", *depth_assumed(table))
