"""What can this model, this unit or this side shoot at?"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Finding
from tablejudge.explain.targets import explain_targets
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.model.table import Table
from tablejudge.model.validation import Name
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import (
    Factors,
    ModelId,
    OptionValues,
    WeaponName,
    at_sea,
    factors_named,
    models_of_side,
    question,
    weapon_named,
)
from tablejudge.rules.arcs import ranges_at, weapons_reaching, with_one_weapon
from tablejudge.rules.rolls import closest_for, cover_of, roll_for
from tablejudge.rules.shots import Shot
from tablejudge.rules.sight import VISIBILITIES, Visibility, to_hit
from tablejudge.rules.units import members_of, models_named
from tablejudge.uncertainty.sampling import states_error
from tablejudge.uncertainty.shots import Targets


@dataclass(frozen=True)
class Target:
    """One shot that is not blocked. Its fields are as for `sight`."""

    model: str
    position: Annotated[str, InCases.NAMED]
    target: str
    visibility: Visibility
    to_hit: int
    range: float
    weapons: Annotated[tuple[str, ...], InCases.NAMED, InCases.IN_ORDER]
    in_range: bool | None
    confidence: float | None
    crosses: tuple[str, ...]
    weapon: Annotated[str | None, InCases.NAMED]
    modifiers: dict[str, int] = field(hash=False)
    modifier: int | None
    needs: int | None
    uncounted: Annotated[tuple[str, ...], InCases.NAMED]
    cover: tuple[str, ...]
    closest: str | None
    shot: Shot = hidden()


@answer_class
class TargetsAnswer(Answer):
    """The shots of each shooter in file order, nearest first."""

    targets: tuple[Target, ...]
    #: These have a shot in arc and in range. This and the next two are in file order.
    shooters: tuple[str, ...]
    #: Some shooter has such a shot at these.
    exposed: tuple[str, ...]
    #: These are in cover from all the shooters that have.
    in_cover: tuple[str, ...]
    #: This is the least of any shot's, blocked or not. It is None if the table states no error.
    confidence: float | None
    evidence: Targets = hidden()

    @cached_property
    def verdict(self) -> Literal["can-shoot", "no-shot"]:
        return "can-shoot" if self.shooters else "no-shot"

    def explain(self) -> Iterable[Finding]:
        return explain_targets(self.evidence)

    def standing(self) -> Standing:
        return Standing(sum(VISIBILITIES.index(row.visibility) for row in self.targets))


@question("What can this model, unit or side shoot at?", at_sea(model="frigate"))
def targets(
    table: Table,
    model: ModelId | None = None,
    *,
    unit: Annotated[Name, Usage("A unit, in place of a model.")] | None = None,
    side: Annotated[Name, Usage("A whole side, in place of a model.")] | None = None,
    target: Annotated[Name, Usage("Only at this model or unit.")] | None = None,
    weapon: WeaponName | None = None,
    factors: Factors = (),
    options: OptionValues | None = None,
) -> TargetsAnswer:
    """List every enemy that each weapon position of a model, a unit or a side can shoot at.

    >>> import tablejudge
    >>> shot = tablejudge.targets(tablejudge.example("example-a"), "monolith").targets[0]
    >>> shot.position, shot.target, shot.visibility, shot.needs
    ('right', 'boomboat', 'partial', 8)
    """
    table = table.with_options(options)
    if not table.pack.positions:
        message = f"The {table.pack.name} rules have no fire arcs to list targets for."
        raise BadInput("bad-question", f"{message} Ask for sight or view instead.")
    if (model, unit, side).count(None) != 2:
        raise BadInput(
            "bad-question", "Name the model that shoots, or else a unit or a side (--side)."
        )
    if model is not None:
        shooters = [table.model(model)]
    else:
        shooters = members_of(table, unit) if unit else models_of_side(table, side or "")
    aims = table.models if target is None else models_named(table, target)
    if target is not None and all(aim.side == shooters[0].side for aim in aims):
        raise BadInput("bad-question", f"{target} is on the shooter's own side. Name an enemy.")
    weapon = weapon_named(table, shooters, weapon)
    armed = with_one_weapon(table, shooters, weapon) if weapon else table
    found = Targets(
        table=armed,
        shooters=[armed.model(each.id) for each in shooters],
        targets=aims,
        formation=shooters[0].unit if unit else side and shooters[0].side,
        is_unit=unit is not None,
        is_aimed=target is not None,
        weapon=weapon,
        factors=factors_named(table, factors),
    )
    shares = {shot.key: sure.share for shot, sure in found.weighed}
    able, exposed, in_cover = (tuple(each.id for each in models) for models in found.volley)
    return TargetsAnswer(
        targets=tuple(_row(table, found, shot, shares.get(shot.key)) for shot in found.shots),
        shooters=able,
        exposed=exposed,
        in_cover=in_cover,
        confidence=min(shares.values(), default=1.0) if states_error(table) else None,
        judged=table,
        evidence=found,
    )


def _row(table: Table, found: Targets, shot: Shot, confidence: float | None) -> Target:
    roll, range, closest = roll_for(shot, found.factors), shot.range or 0.0, closest_for(shot)
    return Target(
        model=shot.shooter.id,
        position=str(shot.position),
        target=shot.target.id,
        visibility=shot.visibility,
        to_hit=to_hit(shot.visibility, table.options) or 0,
        range=table.units.length(range),
        weapons=weapons_reaching(
            ranges_at(table, table.model(shot.shooter.id), shot.position), range
        ),
        in_range=shot.in_range,
        confidence=confidence,
        crosses=tuple(piece.id for piece, _ in shot.crossed),
        weapon=found.weapon or roll.weapon,
        modifiers=dict(roll.modifiers),
        modifier=roll.total,
        needs=roll.needs,
        uncounted=roll.uncounted,
        cover=tuple(piece.id for piece in cover_of(shot).pieces),
        closest=closest.id if closest else None,
        shot=shot,
    )
