"""How well does one model see another?"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Finding
from tablejudge.explain.sight import (
    explain_shot,
)
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.shapes import Point
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import DisputedAnswer, Standing, answer_class
from tablejudge.questions.declaring import (
    Factors,
    Length,
    ModelId,
    Name,
    OptionValues,
    Position,
    WeaponName,
    at_sea,
    check_target,
    factors_named,
    question,
    weapon_named,
)
from tablejudge.rules.arcs import (
    checked_position,
    ranges_at,
    weapons_reaching,
    with_one_weapon,
)
from tablejudge.rules.rolls import Roll, closest_for, cover_of, roll_for
from tablejudge.rules.shots import Shot, ShotVerdict, judge_shot
from tablejudge.rules.sight import (
    VISIBILITIES,
    Visibility,
    to_hit,
)
from tablejudge.uncertainty.confidence import Remedy, is_unsure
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
    #: This is the shooter with all of its weapons, whichever the question names.
    shooter: Model = hidden()
    weapon_named: str | None = hidden()
    factors: tuple[str, ...] = hidden()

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
        range, ranges = (
            self.evidence.range,
            ranges_at(self.judged, self.shooter, self.evidence.position),
        )
        return None if range is None else weapons_reaching(ranges, range)

    @cached_property
    def in_range(self) -> bool | None:
        """Whether any does, or the one named. It is None without a range, or if none is known."""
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

    @cached_property
    def _roll(self) -> Roll:
        return roll_for(self.evidence, self.factors)

    @cached_property
    def weapon(self) -> Annotated[str | None, InCases.NAMED]:
        """The weapon that was named, or else the one with the best sum of those that reach."""
        return self.weapon_named or self._roll.weapon

    @cached_property
    def modifiers(self) -> dict[str, int]:
        """Each modifier that is not 0."""
        return dict(self._roll.modifiers)

    @cached_property
    def modifier(self) -> int | None:
        """Their sum, or None if there is no shot or the pack has no modifiers."""
        return self._roll.total

    @cached_property
    def needs(self) -> int | None:
        """The number to roll, or None if there is no shot or the pack has no die."""
        return self._roll.needs

    @cached_property
    def uncounted(self) -> Annotated[tuple[str, ...], InCases.NAMED]:
        """The modifiers that the table gives no way to judge."""
        return self._roll.uncounted

    @cached_property
    def cover(self) -> tuple[str, ...]:
        """The terrain that the target is in, and the models that it touches, that give it cover."""
        return tuple(piece.id for piece in cover_of(self.evidence).pieces)

    @cached_property
    def closest(self) -> str | None:
        """The nearest enemy that this position can shoot."""
        return closest.id if (closest := closest_for(self.evidence)) else None

    def explain(self) -> Iterable[Finding]:
        return explain_shot(self.dispute, self.weapon_named, self.factors)

    def remedies(self) -> tuple[Remedy, ...]:
        """List what would settle the verdict or, if that is firm, the number to roll."""
        if is_unsure(self.confidence) or self.modifier is None:
            return super().remedies()
        return sure.remedies if (sure := self.dispute.about_roll(self.factors).confidence) else ()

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
    weapon: WeaponName | None = None,
    factors: Factors = (),
    readings: bool = False,
    slack: Length | None = None,
    options: OptionValues | None = None,
) -> SightAnswer:
    """Judge how well a model sees a target: from a weapon position, or from its whole base.

    >>> import tablejudge
    >>> table = tablejudge.example("example-a")
    >>> answer = tablejudge.sight(table, "monolith", "boomboat", position="right")
    >>> answer.visibility, round(answer.seen_share, 3), answer.needs
    ('partial', 0.272, 8)
    """
    table = table.with_options(options)
    shooter, aim = table.model(model), table.model(target)
    check_target(shooter, aim)
    position, armed = checked_position(table, shooter, position), shooter
    if weapon or factors:
        if position is None:
            raise BadInput("bad-question", "A weapon or a factor is for a shot. Give a position.")
        weapon, factors = weapon_named(table, [shooter], weapon), factors_named(table, factors)
        table = with_one_weapon(table, [shooter], weapon) if weapon else table
        armed = table.model(shooter.id)
    shot = judge_shot(table, armed, aim, position, exactly=True)
    within = None if slack is None else table.units.read(slack)
    return SightAnswer(
        visibility=shot.visibility,
        seen_share=shot.shares.counted,
        arc_share=shot.shares.in_arc if shot.position else None,
        judged=table,
        dispute=ShotDispute(table=table, shot=shot, tries_readings=readings, slack=within),
        evidence=shot,
        shooter=shooter,
        weapon_named=weapon,
        factors=tuple(factors),
    )
