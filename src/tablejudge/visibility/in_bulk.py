"""The looks of many shooters at many targets, for `sight_matrix` and `cover` to grade."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats
from tablejudge.geometry.sight.looks import IN_WEDGE, SHARES
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import Site, site_of
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import (
    Stance,
    is_level,
    is_seen_into,
    stance_of,
    why_ignored,
    woods_at,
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


class End(NamedTuple):
    """A model at one end of many lines."""

    model: Model
    stance: Stance
    woods: list[Terrain]


def end_of(table: Table, model: Model) -> End:
    return End(model, stance_of(table, model), woods_at(table, model))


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

        self._ignored = cache(ignored)
        self._scene = cache(
            lambda left: Scene(table, [p for p in table.pieces if p.id not in left])
        )

    def groups(self, shooters: Sequence[End], targets: Sequence[End]) -> list[Group]:
        """Every pair is in just one."""
        wooded = any(target.woods for target in targets)
        # Away from woods, shooters with the same stance have the same blockers.
        alike: dict[Stance | str, list[int]] = {}
        for row, (model, stance, woods) in enumerate(shooters):
            alike.setdefault(model.id if woods or wooded else stance, []).append(row)
        found: dict[tuple[frozenset[str], tuple[int, ...]], list[int]] = {}
        for rows in alike.values():
            for ignored, columns in self._sorted(shooters[rows[0]], targets).items():
                found.setdefault((ignored, tuple(columns)), []).extend(rows)
        return [
            Group(self._scene(ignored), rows, columns) for (ignored, columns), rows in found.items()
        ]

    def _sorted(self, shooter: End, targets: Sequence[End]) -> dict[frozenset[str], list[int]]:
        columns: dict[frozenset[str], list[int]] = {}
        for column, target in enumerate(targets):
            ignored = self._ignored(shooter.stance, target.stance)
            for wood in shooter.woods + target.woods:
                if wood.id not in ignored and is_seen_into(wood, shooter.model, target.model):
                    ignored |= {wood.id}
            columns.setdefault(ignored, []).append(column)
        return columns
