"""How well does one model see another?"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from tablejudge.explain.findings import Finding
from tablejudge.explain.sight import (
    explain_shot,
)
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.shapes import Point
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.table import Table
from tablejudge.questions.answers import DisputedAnswer, Standing, answer_class
from tablejudge.questions.declaring import (
    Length,
    ModelId,
    Name,
    OptionValues,
    Position,
    at_sea,
    check_target,
    question,
)
from tablejudge.rules.arcs import (
    checked_position,
)
from tablejudge.rules.shots import Shot, ShotVerdict, judge_shot
from tablejudge.rules.sight import (
    VISIBILITIES,
    Visibility,
    to_hit,
)
from tablejudge.uncertainty.shots import (
    OtherSpread,
    ShotDispute,
)


@answer_class
class SightAnswer(DisputedAnswer):
    """A ruling on how well one model sees another."""

    visibility: Visibility
    #: This share of the target's base has a clear line to the source, in the arc or not.
    seen_share: float
    #: This share of it is inside the arc, blockers aside. It is None without a position.
    arc_share: float | None
    dispute: ShotDispute = hidden()
    evidence: Shot = hidden()

    @cached_property
    def verdict(self) -> ShotVerdict:
        return self.evidence.verdict

    @cached_property
    def unmasked_share(self) -> float | None:
        """The share of the position's edge with a clear line, if `unmasked_needed` is set."""
        return self.evidence.shares.unmasked if self.evidence.eyes.masked else None

    @cached_property
    def to_hit(self) -> int | None:
        """The modifier for visibility alone, or None if blocked or without a position."""
        return to_hit(self.visibility, self.judged.options) if self.evidence.position else None

    @cached_property
    def distance(self) -> float:
        """The distance from base to base."""
        shot = self.evidence
        return self.judged.units.length(distance(shot.shooter.shape, shot.target.shape))

    @cached_property
    def range(self) -> float | None:
        """The distance from the position to the nearest part of the target in the arc."""
        range = self.evidence.range
        return None if range is None else self.judged.units.length(range)

    @cached_property
    def weapons(self) -> Annotated[tuple[str, ...] | None, InCases.NAMED, InCases.IN_ORDER]:
        """The weapons that reach that far."""
        return self.evidence.weapons

    @cached_property
    def in_range(self) -> bool | None:
        """Whether any does, or None without a range or without any weapon in the rules."""
        return self.evidence.in_range

    @cached_property
    def better_position(self) -> Annotated[str | None, InCases.NAMED]:
        """The best other position with a shot, if this one has none."""
        return self.evidence.better_position

    @cached_property
    def blockers(self) -> tuple[str, ...]:
        """The pieces across some line from the source to the target."""
        return tuple(piece.id for piece in self.evidence.blockers)

    @cached_property
    def crosses(self) -> tuple[str, ...]:
        """The pieces that lie across one too, but do not block sight for these two."""
        return tuple(piece.id for piece, _ in self.evidence.crossed)

    @cached_property
    def line(self) -> Annotated[tuple[Point, Point] | None, InCases.LEFT_OUT]:
        """One clear line that the ruling allows, or None if blocked."""
        line, point = self.evidence.line, self.judged.units.point
        return line and (point(line[0]), point(line[1]))

    @cached_property
    def other_spreads(self) -> tuple[OtherSpread, ...] | None:
        """The changes to the arc's spread that change the verdict, with `readings`."""
        return self.dispute.other_spreads

    def explain(self) -> Iterable[Finding]:
        return explain_shot(self.dispute)

    def standing(self) -> Standing:
        return Standing(VISIBILITIES.index(self.visibility), self.visibility)


@question(
    "Can this model see that one? Give --position for a shot.",
    at_sea(model="frigate", target="sloop", position="right"),
)
def sight(
    table: Table,
    model: ModelId,
    target: Annotated[Name, Usage("The model that is looked at.")],
    *,
    position: Position | None = None,
    readings: bool = False,
    slack: Length | None = None,
    options: OptionValues | None = None,
) -> SightAnswer:
    """Judge how well a model sees a target: from a weapon position, or from its whole base.

    >>> import tablejudge
    >>> table = tablejudge.example("example-a")
    >>> answer = tablejudge.sight(table, "monolith", "boomboat", position="right")
    >>> answer.visibility, round(answer.seen_share, 3), answer.blockers
    ('partial', 0.272, ('isle',))
    """
    table = table.with_options(options)
    shooter, aim = table.model(model), table.model(target)
    check_target(shooter, aim)
    shot = judge_shot(table, shooter, aim, checked_position(table, shooter, position), exactly=True)
    within = None if slack is None else table.units.read(slack)
    return SightAnswer(
        visibility=shot.visibility,
        seen_share=shot.shares.counted,
        arc_share=shot.shares.in_arc if shot.position else None,
        judged=table,
        dispute=ShotDispute(table=table, shot=shot, tries_readings=readings, slack=within),
        evidence=shot,
    )
