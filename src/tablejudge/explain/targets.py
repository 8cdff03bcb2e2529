"""What a judge says about a model's shots."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from tablejudge.explain.doubts import TOO_CLOSE, how_likely, is_unsure, say_firm
from tablejudge.explain.findings import NEAR_MISS, Short, counted, listed, short
from tablejudge.explain.sight import (
    assumed_of_arcs,
    depth_assumed,
    line_rule,
    range_rule,
    say_edge_of_range,
    say_from,
)
from tablejudge.model.annotations import InCases
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.arcs import positions_of, ranges_at, reach_from
from tablejudge.rules.sight import Visibility
from tablejudge.uncertainty.confidence import Confidence, say_remedy
from tablejudge.uncertainty.shots import deciding_terrain, is_between_arcs, say_deciding_terrain


@dataclass(frozen=True)
class Target:
    """One shot that is not blocked, with the `weapons` that reach so far."""

    position: Annotated[str, InCases.NAMED]
    target: str
    visibility: Visibility
    to_hit: int
    range: float
    weapons: Annotated[tuple[str, ...], InCases.NAMED, InCases.IN_ORDER]
    #: Whether any does. None if neither the pack nor the model names a weapon.
    in_range: bool | None
    #: As for `sight`.
    confidence: float | None = None
    crosses: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        return "out of range" if self.in_range is False else self.visibility


INDIRECT_FIRE = "Indirect fire over blockers is not judged."
#: How sure the verdict is, by position and target.
Weighed = Mapping[tuple[str, str], Confidence]


def targets_in_short(
    table: Table, shooter: Model, shots: Sequence[Target], weighed: Weighed
) -> Short:
    in_range = [shot for shot in shots if shot.in_range is not False]
    each = (f"{s.target} {say_from(table, s.position)} ({s.visibility})" for s in in_range)
    fact = f"It can shoot at {listed(each, most=3)}." if in_range else None
    doubts = [
        f"{edge[:-1]}, for {shot.target}."
        for shot in shots
        for ranges in [ranges_at(table, shooter, shot.position)]
        if (edge := say_edge_of_range(table, ranges, shot.range * table.units.mm, NEAR_MISS))
    ]
    doubts += _assumptions_that_decide(table, shooter)
    if unsure := _unsure(shots, weighed):
        fact, remedy = unsure[0]
        doubts = [remedy]
    rule = line_rule(table, *table.pack.positions)
    if len(in_range) < len(shots) or shooter.weapons is not None:
        rule += f" {range_rule(table, shooter)}"
    return short(_verdict(table, shooter, shots, len(unsure)), fact, doubts, rule=rule)


def targets_reasons(
    table: Table, shooter: Model, shots: Sequence[Target], weighed: Weighed
) -> Iterator[str]:
    unsure = _unsure(shots, weighed)
    yield _verdict(table, shooter, shots, len(unsure))
    if not (positions := positions_of(table, shooter)):
        return
    for shot in shots:
        at = f"at {_say_range(table, shooter, shot)}"
        if is_unsure(shot.confidence):
            yield f"{shot.position.capitalize()}: {shot.target}, too close to call, {at}."
        elif shot.in_range is False:
            yield f"Out of range: {shot.target}, {say_from(table, shot.position)}, {at}."
        else:
            modifier = f", {shot.to_hit:+d} to hit" if shot.to_hit else ""
            reach = f", in range of {listed(shot.weapons)}" if shot.weapons else ""
            verdict = f"{shot.visibility}{modifier}"
            crossed = [id for id in shot.crosses if table.piece(id).blocks_sight is not False]
            across = f", across {listed(crossed, most=3)}" if crossed else ""
            yield f"{shot.position.capitalize()}: {shot.target}, {verdict}, {at}{reach}{across}."
    yield from map(" ".join, unsure)
    if weighed and not unsure:
        yield say_firm(min(sure.share for sure in weighed.values()))
    yield INDIRECT_FIRE
    yield from _assumptions_that_decide(table, shooter)
    yield from assumed_of_arcs(
        table, positions, "half-by-area", "range-in-arc", *depth_assumed(table)
    )


def _assumptions_that_decide(table: Table, shooter: Model) -> Iterator[str]:
    enemies = [model for model in table.models if model.side != shooter.side]
    if between := [enemy.id for enemy in enemies if is_between_arcs(table, shooter, enemy)]:
        lie = "lies" if len(between) == 1 else "lie"
        yield f"The arcs are assumed, and {listed(between, most=3)} {lie} between two."
    for enemy, position in product(enemies, positions_of(table, shooter)):
        if reach_from(table, shooter, position, enemy):
            for each in deciding_terrain(table, shooter, enemy, position):
                yield f"{say_deciding_terrain(*each)[:-1]}, for {enemy.id}."


def _verdict(table: Table, shooter: Model, shots: Sequence[Target], unsure: int) -> str:
    too_far = sum(shot.in_range is False for shot in shots)
    if not positions_of(table, shooter):
        why = (
            "it carries no weapon"
            if shooter.weapons == ()
            else "a round base has no weapon positions"
        )
        return f"{shooter.id} has no shots: {why}."
    if unsure:
        firm = sum(s.in_range is not False and not is_unsure(s.confidence) for s in shots)
        sure = counted(firm, "sure shot") if firm else "no sure shot"
        return f"{TOO_CLOSE}: {shooter.id} has {sure}, and {unsure} in doubt."
    if not shots:
        armed = "" if shooter.weapons is None else " armed"
        return f"{shooter.id} has no clear line to an enemy inside any of its{armed} arcs."
    if too_far == len(shots):
        return f"Out of range: no weapon of {shooter.id} reaches an enemy that it has a line to."
    beyond = f", and {too_far} more out of range" if too_far else ""
    return f"{shooter.id} has {counted(len(shots) - too_far, 'shot')}{beyond}."


def _unsure(shots: Sequence[Target], weighed: Weighed) -> list[tuple[str, str]]:
    """Each shot that is too close to call, and its remedy; the least sure first."""
    verdicts = {(shot.position, shot.target): shot.verdict for shot in shots}
    return [
        (
            f"The {position} shot at {target} is "
            f"{how_likely(verdicts.get((position, target), 'blocked'), sure.share)}.",
            say_remedy(sure.remedy),
        )
        for (position, target), sure in sorted(weighed.items(), key=lambda e: (e[1].share, e[0]))
        if not sure.is_firm
    ]


def _say_range(table: Table, shooter: Model, shot: Target) -> str:
    """With decimals enough to tell it from the nearest weapon's range."""
    range, ranges = shot.range * table.units.mm, ranges_at(table, shooter, shot.position) or {}
    nearest = min(ranges.values(), key=lambda most: abs(most - range), default=0.0)
    return table.units.say(range, unlike=nearest)
