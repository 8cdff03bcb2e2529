"""Sight in bulk, for `sight_matrix` and `cover`.

`Scenes` groups the pairs that have the same blockers, and `Looks` takes and grades a group's looks.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, as_list
from tablejudge.geometry.core.shapes import heading
from tablejudge.geometry.core.tolerance import ROUNDING
from tablejudge.geometry.sight.boxes import EVERYWHERE, Box, disc_box
from tablejudge.geometry.sight.looks import (
    IN_WEDGE,
    SHARES,
    SIGHTING_SIZE,
    Blockers,
    Sighting,
    sighting_in,
)
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.blockers import (
    End,
    Stance,
    grounds_ignored,
    is_level,
    stance_of,
    why_ignored,
)
from tablejudge.rules.sight import Shares, eyes_of, graded, shares_of

Shooter = tuple[Model, str | None]


class Sources(NamedTuple):
    """Some shooters' `Eyes`, packed. They are alike, so each list is full or empty."""

    sources: list[Site]
    shots_from: list[Site]
    masked: list[Site]

    def some(self, which: slice) -> "Sources":
        return Sources(*(sites[which] for sites in self))


def _box_of(model: Model) -> Box:
    """Make a base's box without its corners, which a matrix has no other use for."""
    (x, y), base = model.at, model.base
    if base.round:
        return disc_box(x, y, base.length / 2)
    return Box(x, y, *heading(model.facing), base.length / 2, base.width / 2, 0.0)


@cached
def _boxes(table: Table) -> dict[str, Box]:
    return {model.id: _box_of(model) for model in table.models}


class Scene:
    """A table's pieces that stop some lines, among which a model's own base may have a number."""

    def __init__(self, table: Table, pieces: Sequence[Piece]) -> None:
        self.table = table
        self.options, self.numbers = table.options, {p.id: n for n, p in enumerate(pieces)}
        self._boxes = boxes = _boxes(table)
        self.blockers = Blockers([boxes.get(p.id) or p.shape for p in pieces])

    def site(self, model: Model) -> Site:
        return Site(self._boxes[model.id], self.numbers.get(model.id, -1), EVERYWHERE)

    def sources(self, shooters: Sequence[Shooter]) -> Sources:
        """Pack shooters that all fire from edges, or all from wedges, or have no position."""
        if all(position is None for _, position in shooters):
            return Sources([self.site(model) for model, _ in shooters], [], [])
        eyes = [(eyes_of(self.table, m, at), self.numbers.get(m.id, -1)) for m, at in shooters]
        return Sources(
            [each.site(each.source, number) for each, number in eyes],
            [each.site(each.shot_from, number) for each, number in eyes if each.shot_from],
            [site_of(each.masked, number) for each, number in eyes if each.masked],
        )


class Looks:
    """The looks of some shooters at some targets. Pairs are numbered a shooter's row at a time."""

    def __init__(self, scene: Scene, eyes: Sources, targets: list[Site], wanted: int) -> None:
        self.scene, self.eyes, self.targets = scene, eyes, targets
        in_bulk = scene.blockers.in_bulk
        self._whole = in_bulk(eyes.sources, targets, wanted)
        self._shot = in_bulk(eyes.shots_from, targets, IN_WEDGE) if eyes.shots_from else None
        self._back = in_bulk(targets, eyes.masked, SHARES) if eyes.masked else None

    def grades(self, shooting: bool) -> Iterator[tuple[int, int]]:
        """Grade the pairs in which some of the target is seen."""
        seen, in_wedge = (as_list(self._whole[field::SIGHTING_SIZE]) for field in (0, 1))
        # With nothing else to measure, targets that are all seen and all in the arc grade alike.
        is_simple = self._shot is self._back is None and self.scene.options.viewpoint != "single"
        whole = None
        for pair in compress(count(), seen):
            if is_simple and seen[pair] == in_wedge[pair] == 1.0:
                yield pair, (whole := whole or self.grade(pair, shooting)[0])
            else:
                yield pair, self.grade(pair, shooting)[0]

    def shares(self, read: Callable[[Floats], Sighting], back: Callable[[Floats], float]) -> Shares:
        """Gather the shares that `read` picks out. `back` picks from the looks back at edges."""
        whole = read(self._whole)
        shot = whole if self._shot is None else read(self._shot)
        return shares_of(whole, shot, 1.0 if self._back is None else back(self._back))

    def grade(self, pair: int, shooting: bool, in_full: bool = False) -> tuple[int, Shares]:
        """Grade one pair. Unless `in_full`, a single viewpoint's share only settles the grade."""
        row, column = divmod(pair, len(self.targets))
        shares = self.shares(
            lambda looks: sighting_in(looks, pair),
            lambda looks: sighting_in(looks, column * len(self.eyes.masked) + row).seen,
        )
        look, scene = (self.eyes.sources[row], self.targets[column]), self.scene
        return graded(shares, scene.blockers, look, scene.options, shooting, in_full)[:2]


def only_scene(table: Table) -> Scene | None:
    """Find the scene of every pair, if the same pieces stop all lines."""
    if not (table.models and is_level(table)):
        return None
    stance = stance_of(table, table.models[0])
    return Scene(table, [p for p in table.pieces if not why_ignored(table, p, stance, stance)])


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

        self.ignored, self._either = cache(ignored), table.options.see_over == "either"
        self._scene = cache(
            lambda left: Scene(table, [p for p in table.pieces if p.id not in left])
        )

    def groups(self, shooters: Sequence[End], targets: Sequence[End]) -> list[Group]:
        """Sort the pairs into groups, each pair into just one."""
        grounded = any(map(self._needs_a_look, targets))
        # Otherwise shooters with the same stance have the same blockers.
        alike: dict[Stance | str, list[int]] = {}
        for row, end in enumerate(shooters):
            apart = grounded or self._needs_a_look(end)
            alike.setdefault(end.model.id if apart else end.stance, []).append(row)
        found: dict[tuple[frozenset[str], tuple[int, ...]], list[int]] = {}
        for rows in alike.values():
            for ignored, columns in self.by_ignored(shooters[rows[0]], targets).items():
                found.setdefault((ignored, tuple(columns)), []).extend(rows)
        return [
            Group(self._scene(ignored), rows, columns) for (ignored, columns), rows in found.items()
        ]

    def _needs_a_look(self, end: End) -> bool:
        """Say whether a model stands on something that stops some of its lines and not others."""
        over = end.stance.height - ROUNDING if self._either else 0.0
        return bool(end.woods) or any(hill.top >= over for hill in end.hills)

    def by_ignored(self, shooter: End, targets: Sequence[End]) -> dict[frozenset[str], list[int]]:
        """Sort the targets, by number, under the pieces that stop none of the shooter's lines."""
        columns: dict[frozenset[str], list[int]] = {}
        for column, target in enumerate(targets):
            ignored = self.ignored(shooter.stance, target.stance)
            is_grounded = shooter.woods or shooter.hills or target.woods or target.hills
            if is_grounded and (underfoot := grounds_ignored(shooter, target, ignored)):
                ignored = ignored.union(underfoot)
            columns.setdefault(ignored, []).append(column)
        return columns
