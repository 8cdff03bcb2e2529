"""The best shot that any of several shooters has at a model, wherever it is put."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress, count

from tablejudge.geometry.compiling.dialect import as_list
from tablejudge.geometry.core.shapes import Point, mean_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.looks import IN_WEDGE, SIGHTING_SIZE
from tablejudge.geometry.sight.measure import KERNELS, sighting_in
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import arc_of, is_edge, range_in_arc
from tablejudge.visibility.blockers import grounds_of
from tablejudge.visibility.grading import BLOCKED, FULL, shares_of
from tablejudge.visibility.in_bulk import Scene, Scenes, Shooter, Sources, end_of
from tablejudge.visibility.verdicts import graded
from tablejudge.visibility.weapons import is_in_range, ranges_at

#: Enough to outweigh a call of the compiled kernel, and few enough for progress to show without it.
_PAIRS_IN_A_BLOCK, _LEAST_PLACES = 256, 8


def best_visibility(
    table: Table, shooters: Sequence[Shooter], target: Model, places: Sequence[Point]
) -> list[int]:
    """`BLOCKED`, `PARTIAL` or `FULL`, were the centre of `target` at each of `places`."""
    best = [BLOCKED] * len(places)
    # Looks are taken in bulk only by shooters whose eyes are alike.
    for edges in (True, False):
        if alike := [(m, at) for m, at in shooters if bool(at and is_edge(table, at)) == edges]:
            _improve(best, table, alike, target, places)
    return best


def _improve(
    best: list[int],
    table: Table,
    shooters: Sequence[Shooter],
    target: Model,
    places: Sequence[Point],
) -> None:
    scenes, grounded = Scenes(table), bool(grounds_of(table))
    ends, here = [end_of(table, model) for model, _ in shooters], end_of(table, target)
    reaches = [_range_test(table, shooter, target) for shooter in shooters]
    wide = max(_LEAST_PLACES, 2 * _PAIRS_IN_A_BLOCK // max(1, len(shooters)))

    @cache
    def packed(scene: Scene, shooter: int) -> Sources:
        return scene.sources([shooters[shooter]])

    def improve(scene: Scene, rows: list[int], numbers: list[int]) -> None:
        eyes, site = Sources.joined([packed(scene, row) for row in rows]), scene.site(target)
        aims = [site.moved_to(*places[n]) for n in numbers]
        whole, shot, back = scene.looks(eyes, aims, IN_WEDGE)
        for pair in compress(count(), as_list(whole[::SIGHTING_SIZE])):
            row, column = divmod(pair, len(aims))
            number, shooter = numbers[column], rows[row]
            if best[number] == FULL or not reaches[shooter](places[number]):
                continue
            unmasked = sighting_in(back, column * len(eyes.masked) + row).seen if len(back) else 1.0
            sighting = sighting_in(whole, pair)
            shares = shares_of(
                sighting, sighting if shot is whole else sighting_in(shot, pair), unmasked
            )
            look, shooting = (eyes.sources[row], aims[column]), shooters[shooter][1] is not None
            level = graded(shares, scene.blockers, look, table.options, shooting)[0]
            best[number] = max(best[number], level)

    def fill(first: int) -> None:
        numbers, asked = list(range(first, min(first + wide, len(places)))), 0
        at = {
            n: end_of(table, replace(target, at=places[n])) if grounded else here for n in numbers
        }
        # A place in full view of one shooter needs no look from the rest.
        while asked < len(shooters) and (numbers := [n for n in numbers if best[n] < FULL]):
            some = slice(asked, asked + max(1, _PAIRS_IN_A_BLOCK // len(numbers)))
            for scene, rows, columns in scenes.groups(ends[some], [at[n] for n in numbers]):
                improve(scene, [asked + row for row in rows], [numbers[n] for n in columns])
            asked = some.stop

    KERNELS.on_all_cores(fill, range(0, len(places), wide))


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
