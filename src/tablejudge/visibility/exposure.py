"""The best shot that any of several shooters has at a model, wherever it is put."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress, count

from tablejudge.geometry.compiling.dialect import as_list
from tablejudge.geometry.core.shapes import Point, mean_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.looks import IN_WEDGE, SIGHTING_SIZE
from tablejudge.geometry.sight.measure import KERNELS, sighting_in
from tablejudge.geometry.sight.wedges import has_sides, is_clear_of
from tablejudge.table.pieces import Model, Piece
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import arc_of, is_edge, range_in_arc
from tablejudge.visibility.blockers import End, end_of, grounds_of, pieces_between
from tablejudge.visibility.grading import BLOCKED, FULL, shares_of
from tablejudge.visibility.in_bulk import Scene, Scenes, Shooter, Sources
from tablejudge.visibility.verdicts import graded
from tablejudge.visibility.weapons import is_in_range, ranges_at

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
