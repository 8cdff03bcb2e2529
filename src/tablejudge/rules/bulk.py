"""Sight in bulk, for `sight_matrix` and `cover`.

`Scenes` groups the pairs that have the same blockers, and `Looks` takes and grades a group's looks.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress, count
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats, as_list
from tablejudge.geometry.core.shapes import Point, mean_of
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE
from tablejudge.geometry.sight.boxes import has_sides, is_clear_of
from tablejudge.geometry.sight.looks import (
    IN_WEDGE,
    KERNELS,
    SHARES,
    SIGHTING_SIZE,
    Blockers,
    Sighting,
    sighting_in,
)
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.arcs import arc_of, is_edge, is_in_range, range_in_arc, ranges_at
from tablejudge.rules.blockers import (
    End,
    Stance,
    end_of,
    grounds_ignored,
    grounds_of,
    is_level,
    pieces_between,
    stance_of,
    why_ignored,
)
from tablejudge.rules.sight import BLOCKED, FULL, Shares, eyes_of, graded, shares_of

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
        """Pack shooters that all fire from edges, or all from wedges, or have no position."""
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

    def seen(self) -> Iterator[int]:
        """List the pairs in which some of the target is seen."""
        return compress(count(), as_list(self._whole[::SIGHTING_SIZE]))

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

        self._ignored, self._either = cache(ignored), table.options.see_over == "either"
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
            for ignored, columns in self._sorted(shooters[rows[0]], targets).items():
                found.setdefault((ignored, tuple(columns)), []).extend(rows)
        return [
            Group(self._scene(ignored), rows, columns) for (ignored, columns), rows in found.items()
        ]

    def _needs_a_look(self, end: End) -> bool:
        """Say whether a model stands on something that stops some of its lines and not others."""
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


#: Places are taken in squares of this many millimetres, since the same shooters are near them all.
_SQUARE = 200.0
#: A few shooters all look one by one. Of more, only the nearest do, and then all look in bulk.
_FEW, _NEAREST = 64, 6
#: Most places are settled by about this many looks.
_LOOKS_AT_A_PLACE = 3
#: A block has enough looks to outweigh a call of the kernel.
_PAIRS_IN_A_BLOCK = 8192
#: The work is cut into this many steps, so that progress shows.
_STEPS = 32


def best_visibility(
    table: Table, shooters: Sequence[Shooter], target: Model, places: Sequence[Point]
) -> list[int]:
    """Find the best grade that any shooter has, with the target's centre at each of `places`."""
    best = [BLOCKED] * len(places)
    KERNELS.expect(len(places) * min(len(shooters), _LOOKS_AT_A_PLACE))
    # Looks are taken in bulk only by shooters whose eyes are alike.
    for edges in (True, False):
        if alike := [(m, at) for m, at in shooters if bool(at and is_edge(table, at)) == edges]:
            _CoverSearch(table, alike, target, places, best).run()
    return best


class _CoverSearch:
    """A search that raises `best`. A place in full view of one shooter needs no more looks."""

    def __init__(
        self,
        table: Table,
        shooters: Sequence[Shooter],
        target: Model,
        places: Sequence[Point],
        best: list[int],
    ) -> None:
        self.table, self.shooters, self.target = table, shooters, target
        self.places, self.best, self.scenes = places, best, Scenes(table)
        self.ends = [end_of(table, model) for model, _ in shooters]
        self.reaches = [_range_test(table, shooter, target) for shooter in shooters]
        self.packed = cache(lambda scene, row: scene.sources([shooters[row]]))
        self.bare = Scene(table, ())

    def run(self) -> None:
        squares: dict[Point, list[int]] = {}
        for number, (x, y) in enumerate(self.places):
            squares.setdefault((y // _SQUARE, x // _SQUARE), []).append(number)
        each, size = list(squares.values()), max(1, len(squares) // _STEPS)
        KERNELS.on_all_cores(self._fill, [each[n : n + size] for n in range(0, len(each), size)])

    def _fill(self, squares: list[list[int]]) -> None:
        table, here = self.table, end_of(self.table, self.target)
        at = {
            n: end_of(table, replace(self.target, at=self.places[n])) if grounds_of(table) else here
            for n in chain(*squares)
        }
        numbers, asked = [n for square in squares for n in self._from_nearest(square, at)], 0
        while asked < len(self.shooters) and (numbers := self._open(numbers)):
            some = slice(asked, asked + max(1, _PAIRS_IN_A_BLOCK // len(numbers)))
            for scene, found, columns in self.scenes.groups(
                self.ends[some], [at[n] for n in numbers]
            ):
                rows = [asked + row for row in found]
                eyes = Sources.joined([self.packed(scene, row) for row in rows])
                self._improve(scene, eyes, rows, [numbers[n] for n in columns])
            asked = some.stop

    def _from_nearest(self, numbers: list[int], at: dict[int, End]) -> list[int]:
        """Let the nearest shooters look, and return the places that are left for the rest."""
        places, shooters = self.places, self.shooters
        middle, aim = mean_of([places[n] for n in numbers]), self.bare.site(self.target)
        away = [math.dist(model.at, middle) for model, _ in shooters]
        most = _FEW if len(shooters) <= _FEW else _NEAREST
        for row in sorted(range(len(away)), key=away.__getitem__)[:most]:
            if not (numbers := self._open(numbers)):
                break
            eyes, asked = self.packed(self.bare, row), numbers
            if has_sides(wedge := eyes.sources[0].wedge):
                asked = [n for n in asked if not is_clear_of(wedge, aim.moved_to(*places[n]).box)]
            if not (asked := [n for n in asked if self.reaches[row](places[n])]):
                continue
            near = self._on_the_way(shooters[row][0], [places[n] for n in asked])
            for scene, _, columns in self.scenes.groups([self.ends[row]], [at[n] for n in asked]):
                local = Scene(self.table, [p for p in near if p.id in scene.numbers])
                self._improve(local, eyes, [row], [asked[n] for n in columns])
        return numbers if most < len(shooters) else []

    def _on_the_way(self, shooter: Model, places: list[Point]) -> list[Piece]:
        middle = mean_of(places)
        margin = max(math.dist(middle, place) for place in places)
        return pieces_between(self.table, shooter, replace(self.target, at=middle), margin)

    def _open(self, numbers: list[int]) -> list[int]:
        return [n for n in numbers if self.best[n] < FULL]

    def _improve(self, scene: Scene, eyes: Sources, rows: list[int], numbers: list[int]) -> None:
        best, site = self.best, scene.site(self.target)
        aims = [site.moved_to(*self.places[n]) for n in numbers]
        looks = Looks(scene, eyes, aims, IN_WEDGE)
        for pair in looks.seen():
            row, column = divmod(pair, len(aims))
            number, shooter = numbers[column], rows[row]
            if best[number] < FULL and self.reaches[shooter](self.places[number]):
                level = looks.grade(pair, shooting=self.shooters[shooter][1] is not None)[0]
                best[number] = max(best[number], level)


def _range_test(table: Table, shooter: Shooter, target: Model) -> Callable[[Point], bool]:
    """Make a test of whether a place is in range. Centres settle all but those near the limit."""
    model, position = shooter
    ranges = ranges_at(table, model, position)
    if position is None or ranges is None:
        return lambda place: True
    arc = arc_of(table, model, position)
    longest, middle = max(ranges.values(), default=-math.inf), mean_of(arc.origin.corners)
    margin = math.dist(middle, arc.origin.corners[0]) + arc.origin.radius
    margin += target.base.swing + TOLERANCE

    def reaches(place: Point) -> bool:
        beyond = math.dist(place, middle) - longest
        if abs(beyond) > margin:
            return beyond < 0.0
        return bool(is_in_range(ranges, range_in_arc(arc, replace(target, at=place))))

    return reaches
