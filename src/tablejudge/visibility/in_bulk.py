"""The looks of many shooters at many targets, for `sight_matrix` and `cover` to grade."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats
from tablejudge.geometry.core.tolerance import ROUNDING
from tablejudge.geometry.sight.looks import IN_WEDGE, SHARES
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import Site, site_of
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import (
    End,
    Stance,
    grounds_ignored,
    is_level,
    stance_of,
    why_ignored,
)
from tablejudge.visibility.grading import Shares, eyes_of
from tablejudge.visibility.verdicts import look_from

Shooter = tuple[Model, str | None]


class Sources(NamedTuple):
    """Some shooters' `Eyes`, packed. They are alike, so each list is full or empty."""

    sources: list[Site]
    shots_from: list[Site]
    masked: list[Site]

    def some(self, which: slice) -> "Sources":
        return Sources(*(sites[which] for sites in self))

    @staticmethod
    def joined(several: Sequence["Sources"]) -> "Sources":
        return Sources(*(list(chain(*sites)) for sites in zip(*several, strict=True)))


class Scene:
    """The pieces that stop some lines, among which a model's own base may have a number."""

    def __init__(self, table: Table, pieces: Sequence[Piece]) -> None:
        self.table = table
        self.options, self.blockers = table.options, Blockers(piece.shape for piece in pieces)
        self.numbers = {piece.id: number for number, piece in enumerate(pieces)}

    def site(self, model: Model) -> Site:
        return site_of(model.shape, self.numbers.get(model.id, -1))

    def sources(self, shooters: Sequence[Shooter]) -> Sources:
        """The shooters all fire from edges, or all from wedges, or none has a position."""
        eyes = [(eyes_of(self.table, m, at), self.numbers.get(m.id, -1)) for m, at in shooters]
        return Sources(
            [each.site(each.source, number) for each, number in eyes],
            [each.site(each.shot_from, number) for each, number in eyes if each.shot_from],
            [site_of(each.masked, number) for each, number in eyes if each.masked],
        )

    def shares(self, shooter: Model, target: Model, position: str | None) -> Shares:
        """For one pair, from anywhere on the source."""
        eyes, number = eyes_of(self.table, shooter, position), self.numbers.get(shooter.id, -1)
        return look_from(eyes.site(eyes.source, number), eyes, self.site(target), self.blockers)[0]

    def looks(self, eyes: Sources, targets: list[Site], wanted: int) -> tuple[Floats, ...]:
        """As `look_from`: from each source, from where its shot starts, and back at its edge."""
        in_bulk = self.blockers.in_bulk
        whole = in_bulk(eyes.sources, targets, wanted)
        shot = in_bulk(eyes.shots_from, targets, IN_WEDGE) if eyes.shots_from else whole
        return whole, shot, in_bulk(targets, eyes.masked, SHARES) if eyes.masked else []


def only_scene(table: Table) -> Scene | None:
    """The scene of every pair, if the same pieces stop all lines."""

    def scene() -> Scene:
        stance = stance_of(table, table.models[0])
        return Scene(table, [p for p in table.pieces if not why_ignored(table, p, stance, stance)])

    usable = table.models and is_level(table)
    return table.remember(("only scene", table.overrides), scene) if usable else None


class Group(NamedTuple):
    """Some shooters and some targets, by number, every pair of which has the same blockers."""

    scene: Scene
    rows: Sequence[int]
    columns: Sequence[int]


class Scenes:
    """A scene for each set of blockers that some pair on a table has."""

    def __init__(self, table: Table) -> None:
        def ignored(shooter: Stance, target: Stance) -> frozenset[str]:
            return frozenset(p.id for p in table.pieces if why_ignored(table, p, shooter, target))

        self._ignored, self._either = cache(ignored), table.options.see_over == "either"
        self._scene = cache(
            lambda left: Scene(table, [p for p in table.pieces if p.id not in left])
        )

    def groups(self, shooters: Sequence[End], targets: Sequence[End]) -> list[Group]:
        """Every pair is in just one."""
        grounded = any(map(self._needs_a_look, targets))
        # Otherwise shooters with the same stance have the same blockers.
        alike: dict[Stance | str, list[int]] = {}
        for row, end in enumerate(shooters):
            apart = grounded or self._needs_a_look(end)
            alike.setdefault(end.model.id if apart else end.stance, []).append(row)
        found: dict[tuple[frozenset[str], tuple[int, ...]], list[int]] = {}
        for rows in alike.values():
            for ignored, columns in self._sorted(shooters[rows[0]], targets).items():
                found.setdefault((ignored, tuple(columns)), []).extend(rows)
        return [
            Group(self._scene(ignored), rows, columns) for (ignored, columns), rows in found.items()
        ]

    def _needs_a_look(self, end: End) -> bool:
        """Whether it stands on something that stops some of its lines and not others."""
        over = end.stance.height - ROUNDING if self._either else 0.0
        return bool(end.woods) or any(hill.top >= over for hill in end.hills)

    def _sorted(self, shooter: End, targets: Sequence[End]) -> dict[frozenset[str], list[int]]:
        columns: dict[frozenset[str], list[int]] = {}
        for column, target in enumerate(targets):
            ignored = self._ignored(shooter.stance, target.stance)
            if underfoot := grounds_ignored(shooter, target, ignored):
                ignored = ignored.union(underfoot)
            columns.setdefault(ignored, []).append(column)
        return columns
