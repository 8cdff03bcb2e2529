"""Does a line of defenders shut the way?"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.explain.findings import Finding
from tablejudge.explain.routes import explain_screen
from tablejudge.geometry.core.shapes import Point
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.screens import Screen, is_sealed, judge_screen
from tablejudge.questions.answers import Answer, Standing, Waypoints, answer_class
from tablejudge.questions.declaring import Goal, ModelId, OptionValues, in_the_pass, question
from tablejudge.rules.paths import written_path

_STANDINGS = {
    True: Standing(0, "sealed"),
    None: Standing(1, "undecided"),
    False: Standing(2, "open"),
}


@dataclass(frozen=True)
class Joint:
    """Two neighbours in a screen."""

    #: These are two ids, where None stands for a table edge.
    between: tuple[str | None, str | None]
    #: It runs from zone to zone, or to whatever else bounds it.
    width: float


@dataclass(frozen=True)
class OpenJoint(Joint):
    """A gap in a screen that is wide enough for the mover."""

    #: It is this much wider than the mover, and is shut once it narrows by more.
    close_by: float


@answer_class
class ScreenAnswer(Answer):
    """Whether the way to a point is shut at every facing, with the proof."""

    #: It is None if the screen is undecided.
    sealed: bool | None
    #: This place was judged: the goal, or the nearest to it where the model can stand.
    to: Point
    #: The way is sealed only by zones that the model may cross, by giving a free shot.
    at_a_price: bool
    #: These models and terrain seal the way, and none can be spared. It is empty unless sealed.
    chain: Annotated[tuple[str, ...], InCases.LEFT_OUT]
    #: These lie along a sealed chain, and each is too narrow for the mover.
    joints: tuple[Joint, ...]
    #: The defender would have to shut these. It is empty unless there is a way.
    gaps: Annotated[tuple[OpenJoint, ...], InCases.LEFT_OUT]
    #: `move` accepts this way through, allowance aside.
    path: Waypoints | None
    evidence: Screen = hidden()

    @cached_property
    def verdict(self) -> Literal["sealed", "at-a-price", "open", "undecided"]:
        return self.evidence.verdict

    def explain(self) -> Iterable[Finding]:
        return explain_screen(self.evidence)

    def standing(self) -> Standing:
        return _STANDINGS[self.sealed]


@question(
    "Is the way to a point sealed against this model?", in_the_pass(model="runner", to=[50, 250])
)
def screen(
    table: Table, model: ModelId, to: Goal, *, options: OptionValues | None = None
) -> ScreenAnswer:
    """Decide whether zones, terrain and table edges seal a model's way to a point, at any facing.

    >>> import tablejudge
    >>> answer = tablejudge.screen(tablejudge.example("valley"), "second", (530, 600))
    >>> answer.sealed, sorted(answer.chain)
    (True, ['east', 'marine', 'west'])
    """
    table = table.with_options(options)
    mover, length = table.model(model), table.units.length
    found = judge_screen(table, mover, table.units.read_point(to))
    gaps = (
        OpenJoint(
            (g.one.id, g.other.id), length(g.width), length(max(0.0, g.clearance(mover.base)))
        )
        for g in found.gaps
    )
    return ScreenAnswer(
        sealed=None if found.verdict == "undecided" else found.seal is not None,
        to=table.units.point(found.goal),
        at_a_price=found.at_a_price,
        chain=found.chain,
        joints=tuple(Joint((g.one.id, g.other.id), length(g.width)) for g in found.joints),
        gaps=tuple(gaps),
        path=None if found.path is None else written_path(found.path, table.units),
        judged=table,
        evidence=found,
    )


def screen_standing(table: Table, mover: Model, asked: Point) -> Standing:
    """Give the standing of `screen`, without working out its chain or its gaps."""
    return _STANDINGS[is_sealed(table, mover, asked)]
