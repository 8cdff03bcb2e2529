"""Many rulings on sight at once, as NumPy arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple, cast

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.core.shapes import Point, mean_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.looks import IN_WEDGE, SHARES, Sighting
from tablejudge.geometry.sight.measure import KERNELS, Blockers
from tablejudge.geometry.sight.packing import Site, site_of
from tablejudge.geometry.sight.viewpoint import PRECISION, best_viewpoint, first_point
from tablejudge.rulings.declare import checked
from tablejudge.rulings.fields import OptionValues, Position
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import FireArc, arc_of, check_pack_has, is_in_range, range_in_arc
from tablejudge.visibility.blockers import blockers_in
from tablejudge.visibility.grading import (
    BLOCKED,
    FULL,
    Shares,
    eyes_of,
    grade,
    seen_bar,
    shares_of,
)

Numbers = NDArray[numpy.float64]
Levels = NDArray[numpy.int8]
Shooter = tuple[Model, str | None]

NO_ANSWER = -1
#: Enough to outweigh handing a block to a thread, and few enough for Ctrl-C to be heard.
_PAIRS_IN_A_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class SightMatrix:
    """Arrays indexed `[model, target]`, in file order.

    `visibility` is 0 for blocked, 1 for partial and 2 for full. Where there is no answer it is -1
    and the shares are NaN. Without a position, every `arc_share` is NaN.
    """

    seen_share: Numbers
    arc_share: Numbers
    visibility: Levels


@checked
def sight_matrix(
    table: Table, position: Position | None = None, *, options: OptionValues | None = None
) -> SightMatrix:
    """How well each model sees every other, from one weapon position or from its whole base.

    >>> import tablejudge
    >>> tablejudge.sight_matrix(tablejudge.example("example-a"), "right").visibility.tolist()
    [[-1, 1], [0, -1]]
    """
    return _among_all(table.with_options(options), position, with_shares=True)


def visibility_matrix(table: Table, position: str | None = None) -> Levels:
    """`sight_matrix`'s verdicts alone, which take less work."""
    return _among_all(table, position, with_shares=False).visibility


def best_visibility(
    table: Table, shooters: Sequence[Shooter], target: Model, places: Sequence[Point]
) -> Levels:
    """The best shot that any shooter can take at `target`, were its centre at each of `places`."""
    scene = _Scene(table)
    site = scene.site(target)
    targets = [site.moved_to(*place) for place in places]
    found = _rule(scene, shooters, targets, with_shares=False).visibility
    for levels, (model, position) in zip(found, shooters, strict=True):
        if position and table.pack.weapons:
            arc = arc_of(model, position, table.options)
            _drop_out_of_range(table, arc, target, places, levels)
    best: Levels = found.max(axis=0, initial=BLOCKED)
    return best


def _drop_out_of_range(
    table: Table, arc: FireArc, target: Model, places: Sequence[Point], levels: Levels
) -> None:
    """Centres settle all but the places near the longest weapon's limit."""
    longest, middle = max(table.pack.weapons.values()), mean_of(arc.edge.corners)
    margin = math.dist(middle, arc.edge.corners[0]) + target.base.swing + TOLERANCE
    for number in numpy.flatnonzero(levels).tolist():
        beyond = math.dist(places[number], middle) - longest
        if beyond > margin or (
            beyond > -margin
            and not is_in_range(table, range_in_arc(arc, replace(target, at=places[number])))
        ):
            levels[number] = BLOCKED


class _Scene:
    """A table's blockers, among which each model's own base has a number."""

    def __init__(self, table: Table) -> None:
        pieces = blockers_in(table)
        self.options, self.blockers = table.options, Blockers(piece.shape for piece in pieces)
        self.numbers = {piece.id: number for number, piece in enumerate(pieces)}

    def site(self, model: Model) -> Site:
        return site_of(model.shape, self.numbers[model.id])


def _among_all(table: Table, position: str | None, with_shares: bool) -> SightMatrix:
    if position is not None:
        check_pack_has(table, position)
    count = len(table.models)
    able = [n for n, model in enumerate(table.models) if position is None or not model.base.round]
    scene, shooters = _Scene(table), [(table.models[number], position) for number in able]
    found = _rule(scene, shooters, list(map(scene.site, table.models)), with_shares)
    if position is None:
        found.arc_share.fill(numpy.nan)
    arrays = []
    for array, blank in zip(vars(found).values(), (numpy.nan, numpy.nan, NO_ANSWER), strict=True):
        if len(able) < count:
            rows, array = array, numpy.full((count, count), blank, array.dtype)
            array[able] = rows
        numpy.fill_diagonal(array, blank)
        arrays.append(array)
    return SightMatrix(*arrays)


class _Sources(NamedTuple):
    """Some shooters' `Eyes`, packed. They are alike, so each list is full or empty."""

    sources: list[Site]
    shots_from: list[Site]
    masked: list[Site]


def _rule(
    scene: _Scene, shooters: Sequence[Shooter], targets: list[Site], with_shares: bool
) -> SightMatrix:
    """Every shooter against every target, in blocks that keep memory flat and all cores busy.

    Either all the shooters have a position, or none has.
    """
    eyes = [(eyes_of(m, at, scene.options), scene.numbers[m.id]) for m, at in shooters]
    packed = _Sources(
        [each.site(each.source, number) for each, number in eyes],
        [each.site(each.shot_from, number) for each, number in eyes if each.shot_from],
        [site_of(each.masked, number) for each, number in eyes if each.masked],
    )
    shape = height, width = len(shooters), len(targets)
    found = SightMatrix(numpy.empty(shape), numpy.empty(shape), numpy.empty(shape, numpy.int8))
    wide = max(1, min(width, math.isqrt(_PAIRS_IN_A_BLOCK)))
    high = _PAIRS_IN_A_BLOCK // wide

    def fill(block: tuple[slice, slice]) -> None:
        sources = _Sources(*(sites[block[0]] for sites in packed))
        shooting = shooters[0][1] is not None
        shares, levels = _rule_block(scene, sources, targets[block[1]], shooting, with_shares)
        found.seen_share[block], found.arc_share[block] = shares.counted, shares.in_arc
        found.visibility[block] = levels

    corners = product(range(0, height, high), range(0, width, wide))
    KERNELS.on_all_cores(fill, [(slice(y, y + high), slice(x, x + wide)) for y, x in corners])
    return found


def _rule_block(
    scene: _Scene, eyes: _Sources, targets: list[Site], shooting: bool, with_shares: bool
) -> tuple[Shares, int]:
    """The steps of `verdicts.judge`, with an array for each number."""
    in_bulk, options = scene.blockers.in_bulk, scene.options
    whole = Sighting(*in_bulk(eyes.sources, targets, SHARES if with_shares else IN_WEDGE))
    shot = Sighting(*in_bulk(eyes.shots_from, targets, IN_WEDGE)) if eyes.shots_from else whole
    unmasked = in_bulk(targets, eyes.masked, SHARES)[0].T if eyes.masked else 1.0
    shares = shares_of(whole, shot, unmasked)
    if options.viewpoint == "single":
        most, enough = numpy.asarray(whole.seen), None if with_shares else seen_bar(options)
        doubtful = numpy.asarray(with_shares or grade(shares, options, shooting) == FULL)
        seen = _from_one_point(scene.blockers, eyes.sources, targets, most, doubtful, enough)
        shares = shares._replace(counted=cast(float, seen))
    return shares, grade(shares, options, shooting)


def _from_one_point(
    blockers: Blockers,
    sources: list[Site],
    targets: list[Site],
    most: Numbers,
    doubtful: NDArray[numpy.bool_],
    enough: float | None,
) -> Numbers:
    """Seen shares from single viewpoints. The first point tried settles most pairs."""
    first = blockers.in_bulk(list(map(first_point, sources)), targets, SHARES)[0]
    seen: Numbers = numpy.minimum(most, first)
    doubtful = doubtful & (most > seen + numpy.minimum(PRECISION, seen))
    if enough is not None:
        doubtful &= seen <= enough
    for row, column in numpy.argwhere(doubtful).tolist():
        pair = sources[row], targets[column]
        seen[row, column] = best_viewpoint(blockers, *pair, float(most[row, column]), enough).seen
    return seen
