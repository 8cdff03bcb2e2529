"""Every enemy that a model's weapon positions can shoot at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from tablejudge.errors import BadInput
from tablejudge.geometry.core.tolerance import snapped
from tablejudge.rulings import words
from tablejudge.rulings.answer import Answer, Standing, hidden
from tablejudge.rulings.declare import question
from tablejudge.rulings.fields import ModelId, OptionValues
from tablejudge.rulings.marks import InCases
from tablejudge.rulings.samples import at_sea
from tablejudge.rulings.sides import models_of_side
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import (
    arc_of,
    is_in_range,
    positions_of,
    range_in_arc,
    weapons_reaching,
)
from tablejudge.visibility.blockers import blockers_between
from tablejudge.visibility.grading import VISIBILITIES, Visibility
from tablejudge.visibility.spreads import assumed_spreads
from tablejudge.visibility.sureness import sight_confidence
from tablejudge.visibility.verdicts import ClearLine, judge, to_hit

INDIRECT_FIRE = "Indirect fire over blockers is not judged."


@dataclass(frozen=True)
class Target:
    """One shot that is not blocked, with the `weapons` that reach so far."""

    position: Annotated[str, InCases.NAMED]
    target: str
    visibility: Visibility
    to_hit: int
    range: float
    weapons: Annotated[tuple[str, ...], InCases.NAMED, InCases.IN_ORDER]
    #: Whether any does. None if the pack names no weapons.
    in_range: bool | None
    #: As for `sight`.
    confidence: float | None = None


@dataclass(frozen=True)
class TargetsEvidence:
    model: Model
    #: One clear line for each of the answer's targets.
    lines: tuple[ClearLine, ...]


@dataclass(frozen=True, kw_only=True)
class TargetsAnswer(Answer):
    """The shots, nearest first."""

    targets: tuple[Target, ...]
    evidence: TargetsEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(sum(VISIBILITIES.index(shot.visibility) for shot in self.targets))


@question("What can this model, or a whole side, shoot at?", at_sea(model="frigate"))
def targets(table: Table, model: ModelId, *, options: OptionValues | None = None) -> TargetsAnswer:
    """Every enemy that each of a model's weapon positions can shoot at, nearest first.

    >>> import tablejudge
    >>> shot = tablejudge.targets(tablejudge.example("example-a"), "monolith").targets[0]
    >>> shot.position, shot.target, shot.visibility
    ('right', 'boomboat', 'partial')
    """
    table = table.with_options(options)
    shooter = table.model(model)
    _check_pack(table)
    found = _shots(table, shooter)
    shots = tuple(shot for shot, _ in found)
    return TargetsAnswer(
        targets=shots,
        reasons=tuple(_reasons(table, shooter, shots)),
        warnings=table.warnings,
        judged=table,
        evidence=TargetsEvidence(shooter, tuple(line for _, line in found)),
    )


def targets_of_side(table: Table, side: str) -> list[tuple[str, Target]]:
    """Every shot of a whole side, each with its shooter's id, in file order."""
    shooters = models_of_side(table, side)
    _check_pack(table)
    return [(shooter.id, shot) for shooter in shooters for shot, _ in _shots(table, shooter)]


def _check_pack(table: Table) -> None:
    if not table.pack.positions:
        message = f"The {table.pack.name} rules have no fire arcs to list targets for."
        raise BadInput("bad-question", f"{message} Ask for sight or view instead.")


def _shots(table: Table, shooter: Model) -> list[tuple[Target, ClearLine]]:
    options, found = table.options, []
    enemies = sorted((m for m in table.models if m.side != shooter.side), key=lambda m: m.id)
    for position in positions_of(table, shooter):
        arc = arc_of(shooter, position, options)
        for enemy in enemies:
            if (range := range_in_arc(arc, enemy)) is None:
                continue
            blockers = blockers_between(table, shooter, enemy)
            verdict = judge(shooter, enemy, position, blockers, options, in_full=True)
            if verdict.line is not None:
                modifier = to_hit(verdict.visibility, options) or 0
                length, weapons = table.units.length(range), weapons_reaching(table, range)
                reach = length, weapons, is_in_range(table, range)
                sure = sight_confidence(table, shooter, enemy, position)
                share = sure.share if sure else None
                shot = Target(position, enemy.id, verdict.visibility, modifier, *reach, share)
                found.append((shot, verdict.line))
    # Ranges that differ only by rounding keep the order of positions and ids.
    return sorted(found, key=lambda each: snapped(each[0].range * table.units.mm))


def _reasons(table: Table, shooter: Model, shots: Sequence[Target]) -> Iterator[str]:
    if shooter.base.round:
        yield f"{shooter.id} has no shots: a round base has no weapon positions."
        return
    too_far = sum(shot.in_range is False for shot in shots)
    if not shots:
        yield f"{shooter.id} has no clear line to an enemy inside any of its arcs."
    elif too_far == len(shots):
        yield f"Out of range: no weapon of {shooter.id} reaches an enemy that it has a line to."
    else:
        beyond = f", and {too_far} more out of range" if too_far else ""
        yield f"{shooter.id} has {words.counted(len(shots) - too_far, 'shot')}{beyond}."
    for shot in shots:
        at = f"at {_say_range(table, shot)}"
        if shot.in_range is False:
            yield f"Out of range: {shot.target}, from the {shot.position}, {at}."
            continue
        modifier = f", {shot.to_hit:+d} to hit" if shot.to_hit else ""
        reach = f", in range of {words.listed(shot.weapons)}" if shot.weapons else ""
        verdict = f"{shot.visibility}{modifier}"
        yield f"{shot.position.capitalize()}: {shot.target}, {verdict}, {at}{reach}."
    yield INDIRECT_FIRE
    yield from words.assumed(
        table,
        "arc-shape",
        "half-by-area",
        "range-in-arc",
        also=assumed_spreads(table, table.pack.positions),
    )


def _say_range(table: Table, shot: Target) -> str:
    """With decimals enough to tell it from the nearest weapon's range."""
    range = shot.range * table.units.mm
    nearest = min(table.pack.weapons.values(), key=lambda most: abs(most - range), default=0.0)
    return table.units.say(range, unlike=nearest)
