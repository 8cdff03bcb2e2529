"""What can this model shoot at?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Finding
from tablejudge.explain.sight import explain_targets
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import ModelId, OptionValues, at_sea, models_of_side, question
from tablejudge.rules.shots import Shot, shots_of
from tablejudge.rules.sight import VISIBILITIES, Visibility, to_hit
from tablejudge.uncertainty.confidence import Confidence, states_error
from tablejudge.uncertainty.shots import weigh_shots


@dataclass(frozen=True)
class Target:
    """One shot that is not blocked. Its fields are as for `sight`."""

    position: Annotated[str, InCases.NAMED]
    target: str
    visibility: Visibility
    to_hit: int
    range: float
    weapons: Annotated[tuple[str, ...], InCases.NAMED, InCases.IN_ORDER]
    in_range: bool | None
    confidence: float | None
    crosses: tuple[str, ...]
    shot: Shot = hidden()


@answer_class
class TargetsAnswer(Answer):
    """The shots, nearest first."""

    targets: tuple[Target, ...]
    #: This is the least of any shot's, blocked or not. It is None if the table states no error.
    confidence: float | None
    shooter: Model = hidden()
    weighed: Sequence[tuple[Shot, Confidence]] = hidden()

    @cached_property
    def verdict(self) -> Literal["can-shoot", "no-shot"]:
        return "can-shoot" if any(row.shot.can_be_taken for row in self.targets) else "no-shot"

    def explain(self) -> Iterable[Finding]:
        shots = [row.shot for row in self.targets]
        return explain_targets(self.judged, self.shooter, shots, self.weighed)

    def standing(self) -> Standing:
        return Standing(sum(VISIBILITIES.index(row.visibility) for row in self.targets))


@question("What can this model, or a whole side, shoot at?", at_sea(model="frigate"))
def targets(table: Table, model: ModelId, *, options: OptionValues | None = None) -> TargetsAnswer:
    """List every enemy that each of a model's weapon positions can shoot at, nearest first.

    >>> import tablejudge
    >>> shot = tablejudge.targets(tablejudge.example("example-a"), "monolith").targets[0]
    >>> shot.position, shot.target, shot.visibility
    ('right', 'boomboat', 'partial')
    """
    table = table.with_options(options)
    shooter = table.model(model)
    if not table.pack.positions:
        message = f"The {table.pack.name} rules have no fire arcs to list targets for."
        raise BadInput("bad-question", f"{message} Ask for sight or view instead.")
    weighed = weigh_shots(table, shooter)
    shares = {(shot.position, shot.target): sure.share for shot, sure in weighed}
    rows = (_row(s, shares.get((s.position, s.target))) for s in shots_of(table, shooter))
    return TargetsAnswer(
        targets=tuple(rows),
        confidence=min(shares.values(), default=1.0) if states_error(table) else None,
        judged=table,
        shooter=shooter,
        weighed=weighed,
    )


def _row(shot: Shot, confidence: float | None) -> Target:
    return Target(
        position=str(shot.position),
        target=shot.target.id,
        visibility=shot.visibility,
        to_hit=to_hit(shot.visibility, shot.table.options) or 0,
        range=shot.table.units.length(shot.range or 0.0),
        weapons=shot.weapons or (),
        in_range=shot.in_range,
        confidence=confidence,
        crosses=tuple(piece.id for piece, _ in shot.crossed),
        shot=shot,
    )


def targets_of_side(table: Table, side: str) -> list[tuple[str, Target]]:
    """List every shot of a whole side, each with its shooter's id, in file order."""
    shooters = models_of_side(table, side)
    return [(model.id, row) for model in shooters for row in targets(table, model.id).targets]
