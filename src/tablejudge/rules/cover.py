"""The best shot that any shooter has at a model, at each of many places.

Places are taken a square at a time. The nearest shooters look first, and a place in full view of
one needs no more looks. Further ones look only at the places that are not plainly hidden.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, compress, product
from statistics import median

from tablejudge.geometry.compiling.dialect import as_list
from tablejudge.geometry.core.distance import depth_in
from tablejudge.geometry.core.lines import line_through
from tablejudge.geometry.core.shapes import (
    Bounds,
    Point,
    bounds_of,
    boxes_meet,
    mean_of,
    middle_of,
    upright,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import box_of, has_sides, holds_all, is_clear_of
from tablejudge.geometry.sight.looks import IN_WEDGE, KERNELS, SHUT, SIGHTING_SIZE
from tablejudge.geometry.sight.workspace import Site, site_of
from tablejudge.model.pieces import Model, Piece, placed
from tablejudge.model.table import Table
from tablejudge.rules.arcs import arc_of, is_in_range, range_in_arc, ranges_at
from tablejudge.rules.blockers import End, end_of, grounds_of, pieces_between, pieces_in
from tablejudge.rules.bulk import Looks, Scene, Scenes, Shooter
from tablejudge.rules.sight import BLOCKED, FULL

#: Places are taken in squares of this many millimetres, since the same shooters are near them all.
_SQUARE = 200.0
#: So many of the nearest shooters look at once, and each later batch is so many times as large.
_NEAREST, _GROWTH = 8, 3
#: Most places are settled by about this many looks.
_LOOKS_AT_A_PLACE = 3
#: The work is cut into this many steps, so that progress shows.
_STEPS = 32


def best_visibility(
    table: Table, shooters: Sequence[Shooter], target: Model, places: Sequence[Point]
) -> tuple[list[int], int]:
    """Find the best grade with the target's centre at each of `places`, and count the looks."""
    search = _Search(table, _unrivalled(table, shooters), target, places)
    KERNELS.expect(len(places) * min(len(search.shooters), _LOOKS_AT_A_PLACE))
    squares = _in_squares(places, range(len(places)), _SQUARE)
    size = max(1, len(squares) // _STEPS)
    KERNELS.on_all_cores(search.fill, [squares[n : n + size] for n in range(0, len(squares), size)])
    return search.best, sum(search.looks)


def _unrivalled(table: Table, shooters: Sequence[Shooter]) -> list[Shooter]:
    """Leave out an arc if the same eye sees all round, and its weapons reach as far."""
    arcs = {(model.id, at): arc_of(table, model, at) for model, at in shooters if at}
    all_round = {(id, arc.eye): at for (id, at), arc in arcs.items() if not has_sides(arc.wedge)}

    def is_outdone(model: Model, position: str | None) -> bool:
        rival = position and all_round.get((model.id, arcs[model.id, position].eye))
        is_other = rival is not None and rival != position
        return is_other and _longest(table, (model, rival)) >= _longest(table, (model, position))

    return [shooter for shooter in shooters if not is_outdone(*shooter)]


def _longest(table: Table, shooter: Shooter) -> float:
    ranges = ranges_at(table, *shooter)
    return math.inf if ranges is None else max(ranges.values(), default=-math.inf)


def _in_squares(places: Sequence[Point], numbers: Iterable[int], side: float) -> list[list[int]]:
    squares: dict[Point, list[int]] = {}
    for number in numbers:
        x, y = places[number]
        squares.setdefault((y // side, x // side), []).append(number)
    return list(squares.values())


class _Search:
    """A search that raises `best`. Shooters and places go by their numbers."""

    def __init__(
        self, table: Table, shooters: Sequence[Shooter], target: Model, places: Sequence[Point]
    ) -> None:
        self.table, self.shooters, self.target, self.places = table, shooters, target, places
        self.best, self.scenes, self.aim = (
            [BLOCKED] * len(places),
            Scenes(table),
            site_of(target.shape),
        )
        #: Each entry counts some looks. Threads may add to a list at once, but not to a sum.
        self.looks: list[int] = []
        self.ends = [end_of(table, model) for model, _ in shooters]
        self.reaches = [_range_test(table, shooter, target) for shooter in shooters]
        self.longest = [_longest(table, shooter) + shooter[0].base.swing for shooter in shooters]
        self._buried: dict[int, set[str]] = {}
        bare = Scene(table, ())
        self.eyes = cache(lambda row: bare.sources([shooters[row]]))

    def fill(self, squares: list[list[int]]) -> None:
        for numbers in squares:
            room, at = self._room(numbers), self._ends_at(numbers)
            middle, size = middle_of(room), math.dist(room[:2], room[2:]) / 2
            away = [math.dist(model.at, middle) - size for model, _ in self.shooters]
            rows = [row for row, gap in enumerate(away) if gap <= self.longest[row] + TOLERANCE]
            rows.sort(key=away.__getitem__)
            for row in rows[:_NEAREST]:
                if numbers := self._open(numbers):
                    self._look(row, numbers, at)
            done = _NEAREST
            while (batch := rows[done : done * _GROWTH]) and (numbers := self._open(numbers)):
                around = widened(room, max(0.0, away[batch[0]]))
                for row, unhidden in self._not_hidden(batch, numbers, at, around):
                    if unhidden := self._open(unhidden):
                        self._look(row, unhidden, at)
                done *= _GROWTH

    def _open(self, numbers: list[int]) -> list[int]:
        best = self.best
        return [n for n in numbers if best[n] < FULL]

    def _room(self, numbers: list[int]) -> Bounds:
        """Find a box that holds the target at all of some places."""
        (x, y), (_, _, right, top) = self.target.at, self.target.bounds
        west, south, east, north = bounds_of([self.places[n] for n in numbers], TOLERANCE)
        return west + x - right, south + y - top, east + right - x, north + top - y

    def _ends_at(self, numbers: list[int]) -> dict[int, End]:
        room = self._room(numbers)
        if not any(boxes_meet(ground.bounds, room) for ground in grounds_of(self.table)):
            # The other end's hills and woods may still ask where the target is.
            end = end_of(self.table, self._placed(numbers[0]))
            if not any(each.woods or each.hills for each in self.ends):
                return dict.fromkeys(numbers, end)
            return {n: End(self._placed(n), end.stance, [], []) for n in numbers}
        return {n: end_of(self.table, self._placed(n)) for n in numbers}

    def _placed(self, number: int) -> Model:
        return placed(self.target, self.places[number], self.target.facing)

    def _not_hidden(
        self, rows: list[int], numbers: list[int], at: dict[int, End], around: Bounds
    ) -> Iterator[tuple[int, list[int]]]:
        """Give each shooter the places that the pieces `around` do not plainly hide from it."""
        near, far = [self.ends[row] for row in rows], [at[n] for n in numbers]
        left = {id for end in near + far for each in end.woods + end.hills for id in each.ids}
        for stances in product({end.stance for end in near}, {end.stance for end in far}):
            left |= self.scenes.ignored(*stances)
        left.add(self.target.id)
        pieces = [piece for piece in pieces_in(self.table, around) if piece.id not in left]
        # Places go together if most blockers are large enough to hide them all.
        side = median([math.dist(p.bounds[:2], p.bounds[2:]) for p in pieces] or [0.0]) / 5
        groups, scene = _in_squares(self.places, numbers, max(side, 1.0)), Scene(self.table, pieces)
        rooms = [
            site_of(upright(self._room(each))) if each[1:] else self._aim(each[0])
            for each in groups
        ]
        columns = {id: n for n, id in enumerate(dict.fromkeys(end.model.id for end in near))}
        bases = [scene.site(self.table.model(id)) for id in columns]
        is_open = as_list(scene.blockers.in_bulk(rooms, bases, SHUT)[::SIGHTING_SIZE])
        self.looks.append(len(is_open))
        for row, end in zip(rows, near, strict=True):
            flags = is_open[columns[end.model.id] :: len(bases)]
            yield row, list(chain.from_iterable(compress(groups, flags)))

    def _aim(self, number: int) -> Site:
        return self.aim.moved_to(*self.places[number])

    def _look(self, row: int, numbers: list[int], at: dict[int, End]) -> None:
        (model, position), eyes, places = self.shooters[row], self.eyes(row), self.places
        if has_sides(wedge := eyes.sources[0].wedge):
            if is_clear_of(wedge, room := box_of(upright(self._room(numbers)))):
                return
            if not holds_all(wedge, room):
                numbers = [n for n in numbers if not is_clear_of(wedge, self._aim(n).box)]
        if not (numbers := [n for n in numbers if self.reaches[row](places[n])]):
            return
        self.looks.append(len(numbers))
        way = cache(lambda: self._on_the_way(model, [places[n] for n in numbers]))
        ends, best = [at[n] for n in numbers], self.best
        for ignored, group in self.scenes.by_ignored(self.ends[row], ends).items():
            columns = [
                n
                for n in group
                if not ends[n].woods or self._buried_in(numbers[n], ends[n]) <= ignored
            ]
            if not columns:
                continue
            scene = Scene(self.table, [piece for piece in way() if piece.id not in ignored])
            looks = Looks(scene, eyes, [self._aim(numbers[n]) for n in columns], IN_WEDGE)
            for pair, level in looks.grades(shooting=position is not None):
                number = numbers[columns[pair]]
                best[number] = max(best[number], level)

    def _buried_in(self, number: int, end: End) -> set[str]:
        """Name the pieces of woods that cover all of the target. If one blocks, it hides it all."""
        if number not in self._buried:
            pieces, least = (p for wood in end.woods for p in wood.pieces), self.target.base.swing
            at = self.places[number]
            self._buried[number] = {p.id for p in pieces if depth_in(p.outline, at) > least}
        return self._buried[number]

    def _on_the_way(self, shooter: Model, places: list[Point]) -> list[Piece]:
        """List the pieces near the cone from a shooter to a disc round some places."""
        middle = mean_of(places)
        margin = max([math.dist(middle, place) for place in places])
        x, y, dx, dy, length = line_through(*shooter.at, *middle)
        narrow, wide = shooter.base.swing, margin + self.target.base.swing
        sine = (wide - narrow) / length if length > abs(wide - narrow) else 0.0
        cosine, limit = math.sqrt(1.0 - sine * sine), narrow if sine else max(narrow, wide)

        def is_near(piece: Piece) -> bool:
            left, bottom, right, top = piece.bounds
            to_x, to_y = (left + right) / 2 - x, (bottom + top) / 2 - y
            aside = abs(to_y * dx - to_x * dy) * cosine - (to_x * dx + to_y * dy) * sine
            return aside <= limit + math.hypot(right - left, top - bottom) / 2 + TOLERANCE

        there = placed(self.target, middle, self.target.facing)
        return list(filter(is_near, pieces_between(self.table, shooter, there, margin)))


def _range_test(table: Table, shooter: Shooter, target: Model) -> Callable[[Point], bool]:
    """Make a test of whether a place is in range. Centres settle all but those near the limit."""
    model, position = shooter
    ranges = ranges_at(table, model, position)
    if position is None or ranges is None:
        return lambda place: True
    arc = arc_of(table, model, position)
    longest, middle = _longest(table, shooter), mean_of(arc.origin.corners)
    margin = math.dist(middle, arc.origin.corners[0]) + arc.origin.radius
    margin += target.base.swing + TOLERANCE

    def reaches(place: Point) -> bool:
        beyond = math.dist(place, middle) - longest
        if abs(beyond) > margin:
            return beyond < 0.0
        return bool(is_in_range(ranges, range_in_arc(arc, placed(target, place, target.facing))))

    return reaches
