"""Many rulings on sight at once, as NumPy arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.compiling.dialect import Floats
from tablejudge.geometry.sight.looks import (
    IN_WEDGE,
    KERNELS,
    SHARES,
    SIGHTING_SIZE,
    Sighting,
)
from tablejudge.geometry.sight.viewpoint import PRECISION, first_point
from tablejudge.model.table import Table
from tablejudge.questions.declaring import OptionValues, Position, checked
from tablejudge.rules.arcs import can_use, pack_position
from tablejudge.rules.blockers import end_of
from tablejudge.rules.bulk import Group, Looks, Scenes, Shooter, only_scene
from tablejudge.rules.sight import FULL, Shares, grade, seen_bar

Numbers = NDArray[numpy.float64]
Levels = NDArray[numpy.int8]

NO_ANSWER = -1
#: A block is big enough to be worth a thread, and small enough for Ctrl-C to be heard.
_PAIRS_IN_A_BLOCK = 16_384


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
    """Judge how well each model sees every other, from a weapon position or its whole base.

    >>> import tablejudge
    >>> tablejudge.sight_matrix(tablejudge.example("example-a"), "right").visibility.tolist()
    [[-1, 1], [0, -1]]
    """
    return _among_all(table.with_options(options), position, with_shares=True)


def visibility_matrix(table: Table, position: str | None = None) -> Levels:
    """Find only the verdicts of `sight_matrix`, which takes less work."""
    return _among_all(table, position, with_shares=False).visibility


def _among_all(table: Table, position: str | None, with_shares: bool) -> SightMatrix:
    position = pack_position(table, position)
    count = len(table.models)
    able = [
        n for n, m in enumerate(table.models) if position is None or can_use(table, m, position)
    ]
    found = _rule(table, [(table.models[number], position) for number in able], with_shares)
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


def _rule(table: Table, shooters: Sequence[Shooter], with_shares: bool) -> SightMatrix:
    """Rule on every pair, in blocks that keep memory flat and all cores busy."""
    shape = len(shooters), len(table.models)
    found = SightMatrix(numpy.empty(shape), numpy.empty(shape), numpy.empty(shape, numpy.int8))
    blocks = []
    for scene, rows, columns in _groups(table, shooters):
        packed = scene.sources([shooters[row] for row in rows])
        targets = [scene.site(table.models[column]) for column in columns]
        wide = min(len(columns), _PAIRS_IN_A_BLOCK)
        high = _PAIRS_IN_A_BLOCK // wide
        for y, x in product(range(0, len(rows), high), range(0, len(columns), wide)):
            down, across = slice(y, y + high), slice(x, x + wide)
            cells = _cells(rows[down], columns[across])
            blocks.append((scene, packed.some(down), targets[across], cells))

    def fill(number: int) -> None:
        scene, sources, targets, cells = blocks[number]
        looks = Looks(scene, sources, targets, SHARES if with_shares else IN_WEDGE)
        shares, levels = _grade_all(looks, shooters[0][1] is not None, with_shares)
        found.seen_share[cells], found.arc_share[cells] = shares.counted, shares.in_arc
        found.visibility[cells] = levels

    KERNELS.expect(found.visibility.size)
    KERNELS.on_all_cores(fill, range(len(blocks)))
    return found


def _groups(table: Table, shooters: Sequence[Shooter]) -> list[Group]:
    if scene := only_scene(table):
        return [Group(scene, range(len(shooters)), range(len(table.models)))]
    ends = {model.id: end_of(table, model) for model in table.models}
    return Scenes(table).groups([ends[model.id] for model, _ in shooters], list(ends.values()))


def _cells(rows: Sequence[int], columns: Sequence[int]) -> tuple[slice | NDArray[numpy.intp], ...]:
    if isinstance(rows, range) and isinstance(columns, range):
        return slice(rows.start, rows.stop), slice(columns.start, columns.stop)
    return numpy.ix_(rows, columns)


def _grade_all(looks: Looks, shooting: bool, with_shares: bool) -> tuple[Shares, Levels]:
    """Do what `Looks.grade` does for every pair at once, with an array for each number."""
    options, sources, targets = looks.scene.options, looks.eyes.sources, looks.targets
    shares = looks.shares(
        lambda each: Sighting(*_fields(each, len(targets))),
        lambda each: _fields(each, len(sources))[0].T,
    )
    if options.viewpoint != "single":
        return shares, numpy.asarray(grade(shares, options, shooting))
    # The first viewpoint that a search would try settles most pairs.
    first = looks.scene.blockers.in_bulk(list(map(first_point, sources)), targets, SHARES)
    seen = numpy.minimum(shares.seen, _fields(first, len(targets))[0])
    doubtful = shares.seen > seen + numpy.minimum(PRECISION, seen)
    if not with_shares:
        doubtful &= (grade(shares, options, shooting) == FULL) & (seen <= seen_bar(options))
    for pair in numpy.flatnonzero(doubtful).tolist():
        seen.flat[pair] = looks.grade(pair, shooting, with_shares)[1].counted
    shares = shares._replace(counted=seen)
    return shares, numpy.asarray(grade(shares, options, shooting))


def _fields(bulk: Floats, targets: int) -> Numbers:
    """Unpack the fields of `Sighting`, each indexed [source, target]."""
    return numpy.asarray(bulk, float).reshape(-1, targets, SIGHTING_SIZE).transpose(2, 0, 1)
