"""Many rulings on sight at once, as NumPy arrays."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.sight.boxes import Box
from tablejudge.geometry.sight.looks import IN_WEDGE, SHARES
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import (
    BOX_SIZE,
    SOURCE_SIZE,
    TARGET_SIZE,
    source_row,
    target_row,
)
from tablejudge.geometry.sight.single import PRECISION, best_viewpoint, first_point
from tablejudge.geometry.sight.workspace import Look
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.rulings.declare import question
from tablejudge.rulings.fields import OptionValues, Position
from tablejudge.table.options import Options
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import (
    Arc,
    arc_of,
    box_of,
    check_pack_has,
    is_in_range,
    range_in_arc,
)
from tablejudge.visibility.grading import BLOCKED, FULL, PARTIAL, Shares, grade, seen_bar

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


class _Sources(NamedTuple):
    """The kernel's rows for some shooters: what the seen share is measured from, and the edges."""

    lines_from: Numbers
    edges: Numbers | None

    def part(self, rows: slice) -> "_Sources":
        return _Sources(self.lines_from[rows], None if self.edges is None else self.edges[rows])


@question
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
    table: Table, shooters: Sequence[Shooter], target: Model, places: Numbers
) -> Levels:
    """The best shot that any shooter can take at `target`, were its centre at each of `places`."""
    targets = numpy.tile(_bases(table)[table.number_of(target.id)], (len(places), 1))
    targets[:, :2] = places
    numbered = [(table.number_of(model.id), position) for model, position in shooters]
    found = _rule(table, _sources(table, numbered), targets, with_shares=False).visibility
    for levels, (model, position) in zip(found, shooters, strict=True):
        if position and table.pack.weapons:
            _drop_out_of_range(
                table, arc_of(model, position, table.options), target, places, levels
            )
    best: Levels = found.max(axis=0, initial=BLOCKED)
    return best


def _drop_out_of_range(
    table: Table, arc: Arc, target: Model, places: Numbers, levels: Levels
) -> None:
    """Centres settle all but the places near the longest weapon's limit."""
    longest = max(table.pack.weapons.values())
    margin = arc.edge.half_length + math.hypot(target.base.length, target.base.width) / 2
    beyond = numpy.hypot(*(places - arc.edge[:2]).T) - longest
    levels[beyond > margin + TOLERANCE] = BLOCKED
    for number in numpy.flatnonzero((levels > BLOCKED) & (beyond > -margin)):
        x, y = places[number].tolist()
        if not is_in_range(table, range_in_arc(arc, replace(target, at=(x, y)))):
            levels[number] = BLOCKED


def _boxes(table: Table) -> list[Box]:
    return table.remember("base boxes", lambda: [box_of(model) for model in table.models])


def _bases(table: Table) -> Numbers:
    """Every model's row as a target."""

    def rows() -> Numbers:
        listed = [target_row(box, number) for number, box in enumerate(_boxes(table))]
        return numpy.array(listed, float).reshape(-1, TARGET_SIZE)

    return table.remember("base rows", rows)


def _as_sources(targets: Numbers) -> Numbers:
    """Targets' rows, each with the wedge of zeros that holds everything."""
    sources = numpy.zeros((len(targets), SOURCE_SIZE))
    sources[:, :TARGET_SIZE] = targets
    return sources


def _among_all(table: Table, position: str | None, with_shares: bool) -> SightMatrix:
    if position is not None:
        check_pack_has(table, position)
    count = len(table.models)
    able = [n for n, model in enumerate(table.models) if position is None or not model.base.round]
    found = _rule(table, _sources(table, [(n, position) for n in able]), _bases(table), with_shares)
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


def _sources(table: Table, shooters: Sequence[tuple[int, str | None]]) -> _Sources:
    """Either all the shooters have a position, or none has."""
    bases = _as_sources(_bases(table)[[number for number, _ in shooters]])
    arcs = [(n, arc_of(table.models[n], at, table.options)) for n, at in shooters if at is not None]
    if not arcs:
        return _Sources(bases, None)
    edges = numpy.array([source_row(arc.edge, number, arc.wedge) for number, arc in arcs], float)
    if table.options.lines_from == "position":
        return _Sources(edges, edges)
    bases[:, TARGET_SIZE:] = edges[:, TARGET_SIZE:]
    return _Sources(bases, edges)


def _rule(table: Table, sources: _Sources, targets: Numbers, with_shares: bool) -> SightMatrix:
    """Every source against every target, in blocks that keep memory flat and all cores busy."""
    shape = height, width = len(sources.lines_from), len(targets)
    terrain = [piece.outline for piece in table.terrain if piece.blocks_sight]
    blockers = Blockers([*_boxes(table), *terrain], work=height * width)
    found = SightMatrix(numpy.empty(shape), numpy.empty(shape), numpy.empty(shape, numpy.int8))
    wide = max(1, min(width, _PAIRS_IN_A_BLOCK))
    high = _PAIRS_IN_A_BLOCK // wide
    blocks = [
        (slice(row, row + high), slice(column, column + wide))
        for row in range(0, height, high)
        for column in range(0, width, wide)
    ]

    def fill(block: tuple[slice, slice]) -> None:
        ruled = _rule_block(
            blockers, sources.part(block[0]), targets[block[1]], table.options, with_shares
        )
        found.seen_share[block], found.arc_share[block], found.visibility[block] = ruled

    if len(blocks) > 1 and blockers.compiled:
        # The compiled kernel lets go of Python's lock, so threads do.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(fill, blocks))
    else:
        list(map(fill, blocks))
    return found


def _rule_block(
    blockers: Blockers, sources: _Sources, targets: Numbers, options: Options, with_shares: bool
) -> tuple[Numbers, Numbers, Levels]:
    """The same steps as `verdicts.judge`, on arrays."""
    wanted, edges = SHARES if with_shares else IN_WEDGE, sources.edges
    seen, in_arc, seen_in_arc, fills_arc = blockers.in_bulk(sources.lines_from, targets, wanted)[:4]
    if edges is not None and options.lines_from == "whole-base" and options.line_in_arc:
        seen_in_arc = blockers.in_bulk(edges, targets, IN_WEDGE)[2]
    shares = Shares(seen, in_arc, seen_in_arc, fills_arc > 0.0)
    if edges is not None and options.unmasked_needed:
        unmasked = blockers.in_bulk(_as_sources(targets), edges[:, :TARGET_SIZE], SHARES)[0]
        shares = shares._replace(unmasked=unmasked.T)
    levels = grade(shares, options, edges is not None)
    if options.viewpoint == "single":
        enough = None if with_shares else seen_bar(options)
        doubtful = seen > 0.0 if with_shares else levels == FULL
        seen = _from_one_point(blockers, sources.lines_from, targets, seen, doubtful, enough)
        levels = numpy.where(seen > seen_bar(options), levels, numpy.minimum(levels, PARTIAL))
    return seen, in_arc, levels


def _from_one_point(
    blockers: Blockers,
    sources: Numbers,
    targets: Numbers,
    most: Numbers,
    doubtful: NDArray[numpy.bool_],
    enough: float | None,
) -> Numbers:
    """Seen shares from single viewpoints. The first point tried settles most pairs."""
    boxes = [Box(*row) for row in sources[:, :BOX_SIZE].tolist()]
    points = sources.copy()
    points[:, :BOX_SIZE] = [first_point(box) for box in boxes]
    seen: Numbers = numpy.minimum(most, blockers.in_bulk(points, targets, SHARES)[0])
    doubtful = doubtful & (most > seen + numpy.minimum(PRECISION, seen))
    if enough is not None:
        doubtful &= seen <= enough
    for row, column in numpy.argwhere(doubtful).tolist():
        *target, target_number = targets[column].tolist()
        look = Look(boxes[row], Box(*target), int(sources[row, BOX_SIZE]), int(target_number))
        seen[row, column] = best_viewpoint(blockers, look, float(most[row, column]), enough).seen
    return seen
