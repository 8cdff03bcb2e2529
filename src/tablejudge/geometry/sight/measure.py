"""The way into the sight kernel from Python."""

from array import array
from collections.abc import Iterable, Sequence

from tablejudge.geometry.compiling import Family
from tablejudge.geometry.compiling.dialect import Floats, Ints, as_list
from tablejudge.geometry.core.shapes import Outline, Shape
from tablejudge.geometry.sight.looks import EVIDENCE, SHARES, SIGHTING_SIZE, Sighting, take_looks
from tablejudge.geometry.sight.packing import Site, pack_blockers, pack_sources, pack_targets

KERNELS = Family("sight")
_take_looks = KERNELS.entry(take_looks)


def sighting_in(bulk: Floats, number: int) -> Sighting:
    return Sighting(*as_list(bulk[number * SIGHTING_SIZE : (number + 1) * SIGHTING_SIZE]))


class Blockers:
    """Bases and terrain that stop lines, packed for the kernel and numbered in order."""

    def __init__(self, shapes: Iterable[Shape | Outline]) -> None:
        # An array, which compiled code reads where it lies.
        self.packed = array("d", pack_blockers(shapes))

    def sighting(self, source: Site, target: Site) -> Sighting:
        return Sighting(*as_list(self._take([source], [target], SHARES)[0]))

    def evidence(self, source: Site, target: Site) -> tuple[Sighting, list[int]]:
        """A sighting with its clear line, and the numbers of the blockers across the look."""
        values, across = self._take([source], [target], EVIDENCE)
        return Sighting(*as_list(values)), [n for n, flag in enumerate(as_list(across)) if flag]

    def seen_from_each(self, sources: Sequence[Site], target: Site) -> list[float]:
        return as_list(self._take(sources, [target], SHARES)[0])[::SIGHTING_SIZE]

    def in_bulk(self, sources: Sequence[Site], targets: Sequence[Site], wanted: int) -> Floats:
        """Sightings end to end, a row of targets for each source."""
        return self._take(sources, targets, wanted)[0]

    def _take(
        self, sources: Sequence[Site], targets: Sequence[Site], wanted: int
    ) -> tuple[Floats, Ints]:
        return _take_looks(self.packed, pack_sources(sources), pack_targets(targets), wanted)
