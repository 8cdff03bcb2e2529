"""What a pack only assumes, where it decides a ruling on sight."""

from collections.abc import Iterator
from dataclasses import replace

from tablejudge.rulings.words import the
from tablejudge.table.pieces import Model, Terrain
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import (
    arc_of,
    can_use,
    is_edge,
    positions_of,
    range_in_arc,
    spread_option,
)
from tablejudge.visibility.blockers import blockers_between, pieces_between
from tablejudge.visibility.grading import Visibility
from tablejudge.visibility.verdicts import judge
from tablejudge.visibility.weapons import is_far_out_of_range, reach_from


def deciding_terrain(
    table: Table, shooter: Model, target: Model, position: str | None
) -> Iterator[tuple[Terrain, Visibility]]:
    """Find each kind of terrain whose assumed effect on sight decides the verdict.

    It comes as one piece of that kind, with the verdict if the kind had the other effect.
    """
    between = pieces_between(table, shooter, target)
    kinds = {p.kind: p for p in between if isinstance(p, Terrain) and _is_in_doubt(table, p)}
    if not kinds or is_far_out_of_range(table, shooter, position, target):
        return

    def verdict(on: Table) -> Visibility:
        blockers = blockers_between(on, shooter, target)
        return judge(on, shooter, target, position, blockers).visibility

    stated = verdict(table)
    for kind, piece in kinds.items():
        terrain = tuple(
            replace(each, blocks_sight=not each.blocks_sight)
            if each.kind == kind and _is_in_doubt(table, each)
            else each
            for each in table.terrain
        )
        if (other := verdict(replace(table, terrain=terrain))) != stated:
            yield piece, other


def _is_in_doubt(table: Table, piece: Terrain) -> bool:
    """Nobody doubts that what stops models stops lines too, or that open ground stops neither."""
    trait = "height" if piece.hill else "blocks_sight"
    assumed = table.pack.is_assumed("terrain", piece.kind or "", trait) and trait not in piece.given
    return assumed and piece.blocks_sight != piece.blocks_movement


def is_between_arcs(table: Table, shooter: Model, target: Model) -> bool:
    """Whether only the assumed spread of the arcs keeps a target from being shot."""
    positions = [each for each in table.pack.positions if can_use(table, shooter, each)]
    if any(range_in_arc(arc_of(table, shooter, each), target) is not None for each in positions):
        return False
    edges = [each for each in positions_of(table, shooter) if is_edge(table, each)]
    guessed = [each for each in edges if table.is_assumed(spread_option(each))]
    wide = table.with_options({spread_option(each): 90 for each in guessed})
    return any(
        reach_from(wide, shooter, each, target)
        and judge(wide, shooter, target, each, blockers_between(table, shooter, target)).visibility
        != "blocked"
        for each in guessed
    )


def say_deciding_terrain(piece: Terrain, other: Visibility) -> str:
    does = "blocks" if piece.blocks_sight else "does not block"
    does = "is high enough to block" if piece.hill and piece.blocks_sight else does
    return f"It is assumed that {the(piece.id)} {does} sight: {other} otherwise."
