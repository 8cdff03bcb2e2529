"""The looks of many shooters at many targets, for `sight_matrix` and `cover` to grade."""

import math
from collections.abc import Callable, Sequence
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
    sighting_in,
)
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.caching import cached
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
from tablejudge.rules.sight import BLOCKED, FULL, eyes_of, graded, shares_of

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

    def looks(self, eyes: Sources, targets: list[Site], wanted: int) -> tuple[Floats, ...]:
        """As `look_from`: from each source, from where its shot starts, and back at its edge."""
        in_bulk = self.blockers.in_bulk
        whole = in_bulk(eyes.sources, targets, wanted)
        shot = in_bulk(eyes.shots_from, targets, IN_WEDGE) if eyes.shots_from else whole
        return whole, shot, in_bulk(targets, eyes.masked, SHARES) if eyes.masked else []


@cached
def only_scene(table: Table) -> Scene | None:
    """The scene of every pair, if the same pieces stop all lines."""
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


#: Millimetres. Places are taken a square at a time, since the same shooters are near them all.
_SQUARE = 200.0
#: Compiled, so many of the nearest shooters look one by one, and then all do in bulk.
_ONE_BY_ONE = 4
#: Enough looks to outweigh a call of the compiled kernel.
_PAIRS_IN_A_BLOCK = 8192
#: Enough steps for progress to show.
_STEPS = 32


def best_visibility(
    table: Table, shooters: Sequence[Shooter], target: Model, places: Sequence[Point]
) -> list[int]:
    """`BLOCKED`, `PARTIAL` or `FULL`, were the centre of `target` at each of `places`."""
    best = [BLOCKED] * len(places)
    # Looks are taken in bulk only by shooters whose eyes are alike.
    for edges in (True, False):
        if alike := [(m, at) for m, at in shooters if bool(at and is_edge(table, at)) == edges]:
            _Search(table, alike, target, places, best).run()
    return best


class _Search:
    """Raises `best`. A place in full view of one shooter needs no look from the rest."""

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
        """Each looks among only the pieces on its way. Returns the places left for the rest."""
        places, shooters = self.places, self.shooters
        middle, aim = mean_of([places[n] for n in numbers]), self.bare.site(self.target)
        away = [math.dist(model.at, middle) for model, _ in shooters]
        most = _ONE_BY_ONE if KERNELS.is_compiled else len(shooters)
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
        whole, shot, back = scene.looks(eyes, aims, IN_WEDGE)
        for pair in compress(count(), as_list(whole[::SIGHTING_SIZE])):
            row, column = divmod(pair, len(aims))
            number, shooter = numbers[column], rows[row]
            if best[number] == FULL or not self.reaches[shooter](self.places[number]):
                continue
            unmasked = sighting_in(back, column * len(eyes.masked) + row).seen if len(back) else 1.0
            sighting = sighting_in(whole, pair)
            shares = shares_of(
                sighting, sighting if shot is whole else sighting_in(shot, pair), unmasked
            )
            look = eyes.sources[row], aims[column]
            shooting = self.shooters[shooter][1] is not None
            level = graded(shares, scene.blockers, look, self.table.options, shooting)[0]
            best[number] = max(best[number], level)


def _range_test(table: Table, shooter: Shooter, target: Model) -> Callable[[Point], bool]:
    """Centres settle all but the places near the longest weapon's limit."""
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
