"""The looks of many shooters at many targets, for `sight_matrix` and `cover` to grade."""

from collections.abc import Sequence
from typing import NamedTuple

from tablejudge.geometry.compiling.dialect import Floats
from tablejudge.geometry.sight.looks import IN_WEDGE, SHARES
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import Site, site_of
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import blockers_in
from tablejudge.visibility.grading import eyes_of

Shooter = tuple[Model, str | None]


class Sources(NamedTuple):
    """Some shooters' `Eyes`, packed. They are alike, so each list is full or empty."""

    sources: list[Site]
    shots_from: list[Site]
    masked: list[Site]

    def some(self, which: slice) -> "Sources":
        return Sources(*(sites[which] for sites in self))


class Scene:
    """A table's blockers, among which each model's own base has a number."""

    def __init__(self, table: Table) -> None:
        self.table, pieces = table, blockers_in(table)
        self.options, self.blockers = table.options, Blockers(piece.shape for piece in pieces)
        self.numbers = {piece.id: number for number, piece in enumerate(pieces)}

    def site(self, model: Model) -> Site:
        return site_of(model.shape, self.numbers[model.id])

    def sources(self, shooters: Sequence[Shooter]) -> Sources:
        """The shooters all fire from edges, or all from wedges, or none has a position."""
        eyes = [(eyes_of(self.table, m, at), self.numbers[m.id]) for m, at in shooters]
        return Sources(
            [each.site(each.source, number) for each, number in eyes],
            [each.site(each.shot_from, number) for each, number in eyes if each.shot_from],
            [site_of(each.masked, number) for each, number in eyes if each.masked],
        )

    def looks(self, eyes: Sources, targets: list[Site], wanted: int) -> tuple[Floats, ...]:
        """Sightings from each source, from where its shot starts, and back at its masked edge."""
        in_bulk = self.blockers.in_bulk
        whole = in_bulk(eyes.sources, targets, wanted)
        shot = in_bulk(eyes.shots_from, targets, IN_WEDGE) if eyes.shots_from else whole
        return whole, shot, in_bulk(targets, eyes.masked, SHARES) if eyes.masked else []
