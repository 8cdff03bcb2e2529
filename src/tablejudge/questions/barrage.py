"""Who is under a barrage template, and where it catches most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Short, assumed, cited, counted, listed, short
from tablejudge.geometry.core.shapes import Point, Shape, bounds_of, disc
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.placement import (
    Base,
    Catches,
    as_base,
    catching_most,
    centred,
    covers_half,
    touches,
    touching_most,
)
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import (
    Name,
    OptionValues,
    Place,
    in_the_pass,
    models_of_side,
    question,
)

#: Millimetres. By `half`, a template this much narrower catches no more anywhere than our centre.
HALF_TOLERANCE = 0.02

_CAUGHT_WHEN = {
    "touched": "the template touches any part of its base",
    "centre": "its centre is under the template",
    "half": "at least half of its base is under the template",
}


@dataclass(frozen=True)
class BarrageEvidence:
    at: Point
    radius: float
    caught: tuple[Model, ...]
    #: Models of other sides that are under the template too.
    bystanders: tuple[Model, ...]


@dataclass(frozen=True, kw_only=True)
class BarrageAnswer(Answer):
    """The template's centre, and the side's models that it catches, in file order."""

    at: Annotated[Point, InCases.LEFT_OUT]
    count: int
    models: tuple[str, ...]
    side: str
    #: The models of other sides that it catches too.
    others: tuple[str, ...]
    evidence: BarrageEvidence = hidden()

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
    """Which of a side's models a barrage template catches: at a point, or at the best one.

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
    under = under_template(table, centre)
    caught = tuple(model for model in under if model.side == shelled[0].side)
    bystanders = tuple(model for model in under if model.side != shelled[0].side)
    evidence = BarrageEvidence(centre, table.options.template / 2, caught, bystanders)
    off_table = () if _on_table(table, centre) == centre else ("That centre is off the table.",)
    return BarrageAnswer(
        at=table.units.point(centre),
        count=len(caught),
        models=tuple(model.id for model in caught),
        side=shelled[0].side,
        others=tuple(model.id for model in bystanders),
        **_in_short(table, shelled[0].side, evidence, searched=at is None),
        reasons=tuple(_reasons(table, shelled[0].side, evidence, searched=at is None)),
        warnings=table.warnings + off_table,
        judged=table,
        evidence=evidence,
    )


def under_template(table: Table, at: Point) -> list[Model]:
    """The models of every side that a template centred `at` catches."""
    radius = table.options.template / 2 + TOLERANCE
    near = table.models_near(bounds_of([at], radius))
    shapes, catches = _as_caught(table, near)
    pairs = zip(near, map(as_base, shapes), strict=True)
    return [model for model, base in pairs if catches(base, complex(*at), radius)]


def best_centre(table: Table, models: Sequence[Model]) -> Point:
    """Where the template catches most of `models`: a round figure, with room to spare if any."""
    radius = table.options.template / 2
    shapes, catches = _as_caught(table, sorted(models, key=lambda model: (model.at, model.id)))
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
    x, y = table.units.point(_on_table(table, exact))
    for decimals in range(table.units.decimals, 12):
        rounded = round(x, decimals) * mm, round(y, decimals) * mm
        if len(caught_from(complex(*rounded))) >= len(caught):
            return rounded
    return exact


def _as_caught(table: Table, models: Sequence[Model]) -> tuple[list[Shape], Catches]:
    rule = table.options.under_template
    shapes = [disc(model.at) if rule == "centre" else model.shape for model in models]
    return shapes, covers_half if rule == "half" else touches


def _on_table(table: Table, point: Point) -> Point:
    return min(max(point[0], 0.0), table.size[0]), min(max(point[1], 0.0), table.size[1])


def _reasons(table: Table, side: str, placed: BarrageEvidence, searched: bool) -> Iterator[str]:
    units, rule = table.units, table.options.under_template
    names = listed(model.id for model in placed.caught)
    catch = f"{counted(len(placed.caught), 'model')} of {side}: {names}"
    catches = [catch if placed.caught else f"no model of {side}"]
    for other in dict.fromkeys(model.side for model in placed.bystanders):
        ids = [model.id for model in placed.bystanders if model.side == other]
        catches.append(f"{counted(len(ids), 'model')} of {other}: {listed(ids)}")
    x, y = units.point(placed.at)
    yield (
        f"{'At best, centred' if searched else 'Centred'} on ({x:.12g}, {y:.12g}), the "
        f"{units.say(table.options.template)} template catches {'; and '.join(catches)}."
    )
    if searched and rule == "half":
        narrower = f"{units.length(HALF_TOLERANCE):.2g} {units.name}"
        yield f"No other centre catches more, unless with less than {narrower} to spare."
    elif searched:
        yield "No other centre catches more."
    clause = f"a model is caught when {_CAUGHT_WHEN[rule]}"
    is_assumed = table.is_assumed("under_template")
    if not is_assumed:
        yield f"{clause.capitalize()}."
    keys = ["half-by-area"] if rule == "half" else []
    yield from assumed(table, *keys, also=[clause] if is_assumed else [])


def _in_short(table: Table, side: str, placed: BarrageEvidence, searched: bool) -> Short:
    count = counted(len(placed.caught), "model") if placed.caught else "no model"
    others = f", and {len(placed.bystanders)} of another side" if placed.bystanders else ""
    x, y = table.units.point(placed.at)
    names = listed((model.id for model in (*placed.caught, *placed.bystanders)), most=5)
    rule = f"A model is caught when {_CAUGHT_WHEN[table.options.under_template]}"
    edge_decides = table.is_assumed("under_template") and any(
        under_template(table.with_options({"under_template": other}), placed.at)
        != under_template(table, placed.at)
        for other in _CAUGHT_WHEN
    )
    return short(
        f"{'At best the' if searched else 'The'} barrage catches {count} of {side}{others}.",
        f"Centred on ({x:.12g}, {y:.12g}), it catches {names or 'nobody'}.",
        [f"It is assumed that {rule.lower()}."] if edge_decides else [],
        rule=cited(table, rule, "under_template"),
    )
