"""Every enemy that a model's weapon positions can shoot at."""

from dataclasses import dataclass

from tablejudge.errors import BadInput
from tablejudge.explain.targets import Target as Target
from tablejudge.explain.targets import Weighed, targets_in_short, targets_reasons
from tablejudge.geometry.core.shapes import disc
from tablejudge.geometry.core.tolerance import snapped
from tablejudge.geometry.sight.boxes import distance_within
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import ModelId, OptionValues, at_sea, models_of_side, question
from tablejudge.rules.arcs import (
    arc_of,
    is_in_range,
    positions_of,
    range_in_arc,
    ranges_at,
    weapons_reaching,
)
from tablejudge.rules.blockers import pieces_between, sort_out
from tablejudge.rules.sight import VISIBILITIES, ClearLine, crossed, judge, to_hit
from tablejudge.uncertainty.confidence import states_error
from tablejudge.uncertainty.shots import sight_confidence

#: Millimetres. An enemy this near an arc may really be in it.
_NEAR_ARC = 50.0


@dataclass(frozen=True)
class TargetsEvidence:
    model: Model
    #: One clear line for each of the answer's targets.
    lines: tuple[ClearLine, ...]


@dataclass(frozen=True, kw_only=True)
class TargetsAnswer(Answer):
    """The shots, nearest first."""

    targets: tuple[Target, ...]
    #: The least of any shot's, blocked ones included. None if the table states no error.
    confidence: float | None = None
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
    weighed = _weighed(table, shooter)
    found = _shots(table, shooter, weighed)
    shots = tuple(shot for shot, _ in found)
    least = min((sure.share for sure in weighed.values()), default=1.0)
    return TargetsAnswer(
        targets=shots,
        confidence=least if states_error(table) else None,
        **targets_in_short(table, shooter, shots, weighed),
        reasons=tuple(targets_reasons(table, shooter, shots, weighed)),
        warnings=table.warnings,
        judged=table,
        evidence=TargetsEvidence(shooter, tuple(line for _, line in found)),
    )


def targets_of_side(table: Table, side: str) -> list[tuple[str, Target]]:
    """Every shot of a whole side, each with its shooter's id, in file order."""
    shooters = models_of_side(table, side)
    _check_pack(table)
    return [
        (shooter.id, shot)
        for shooter in shooters
        for shot, _ in _shots(table, shooter, _weighed(table, shooter))
    ]


def _check_pack(table: Table) -> None:
    if not table.pack.positions:
        message = f"The {table.pack.name} rules have no fire arcs to list targets for."
        raise BadInput("bad-question", f"{message} Ask for sight or view instead.")


def _weighed(table: Table, shooter: Model) -> Weighed:
    """Every enemy in an arc or near one: a shot that looks blocked may not be."""
    if not states_error(table):
        return {}
    return {
        (position, enemy.id): sure
        for position in positions_of(table, shooter)
        for wedge in [arc_of(table, shooter, position).wedge]
        for enemy in table.models
        if enemy.side != shooter.side
        and distance_within(wedge, shooter.shape, disc(enemy.at, enemy.base.swing + _NEAR_ARC))
        is not None
        and (sure := sight_confidence(table, shooter, enemy, position))
    }


def _shots(table: Table, shooter: Model, weighed: Weighed) -> list[tuple[Target, ClearLine]]:
    options, found = table.options, []
    enemies = sorted((m for m in table.models if m.side != shooter.side), key=lambda m: m.id)
    for position in positions_of(table, shooter):
        arc, ranges = arc_of(table, shooter, position), ranges_at(table, shooter, position)
        for enemy in enemies:
            if (range := range_in_arc(arc, enemy)) is None:
                continue
            between = pieces_between(table, shooter, enemy)
            blockers, ignored = sort_out(table, shooter, enemy, between)
            verdict = judge(table, shooter, enemy, position, blockers, in_full=True)
            if verdict.line is not None:
                modifier = to_hit(verdict.visibility, options) or 0
                length, weapons = table.units.length(range), weapons_reaching(ranges, range)
                reach = length, weapons, is_in_range(ranges, range)
                sure = weighed.get((position, enemy.id))
                share = sure.share if sure else None
                crosses = tuple(piece.id for piece, _ in crossed(ignored, verdict.eyes, enemy))
                shot = Target(
                    position, enemy.id, verdict.visibility, modifier, *reach, share, crosses
                )
                found.append((shot, verdict.line))
    # Ranges that differ only by rounding keep the order of positions and ids.
    return sorted(found, key=lambda each: snapped(each[0].range * table.units.mm))
