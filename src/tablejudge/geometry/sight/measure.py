"""The way into the kernel from Python: plain for a few looks, compiled once that pays."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from tablejudge.geometry.compiling import Floats, Runner, as_floats, as_ints, as_list
from tablejudge.geometry.shapes import Outline
from tablejudge.geometry.sight.boxes import Box
from tablejudge.geometry.sight.looks import (
    EVIDENCE,
    SHARES,
    SIGHTING_SIZE,
    Sighting,
    take_looks,
)
from tablejudge.geometry.sight.packing import pack_blockers, source_row, target_row
from tablejudge.geometry.sight.wedges import EVERYWHERE, Wedge
from tablejudge.geometry.sight.workspace import Look

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

#: A few dozen questions stay plain. A few hundred, or one matrix, are worth compiling for.
RUNNER = Runner("sight", patience=180)


class Blockers:
    """Blockers packed for the kernel. Making one counts as `work` looks towards compiling."""

    def __init__(self, shapes: Sequence[Box | Outline], work: int = 1) -> None:
        self.shapes = shapes
        self.compiled = RUNNER.use(work)
        self._packed = as_floats(pack_blockers(shapes), self.compiled)
        self._take_looks = RUNNER.entry(take_looks, self.compiled)

    def after(self, work: float) -> "Blockers":
        """Count more work, and give the same blockers compiled if that is now due."""
        return self if RUNNER.use(work) == self.compiled else Blockers(self.shapes, 0)

    def sighting(self, look: Look, wedge: Wedge = EVERYWHERE) -> Sighting:
        row = source_row(look.source, look.source_number, wedge)
        return Sighting(*self._take(row, 1, look, SHARES)[0])

    def evidence(self, look: Look, wedge: Wedge = EVERYWHERE) -> tuple[Sighting, list[int]]:
        """A sighting with its clear line, and the numbers of the blockers across the look."""
        row = source_row(look.source, look.source_number, wedge)
        values, across = self._take(row, 1, look, EVIDENCE)
        return Sighting(*values), [number for number, flag in enumerate(across) if flag]

    def seen_from_each(self, look: Look, parts: Sequence[Box]) -> list[float]:
        """The share of the target seen from each of some parts of the source."""
        rows = [value for part in parts for value in source_row(part, look.source_number)]
        return self._take(rows, len(parts), look, SHARES)[0][::SIGHTING_SIZE]

    def _take(
        self, rows: Sequence[float], count: int, look: Look, wanted: int
    ) -> tuple[list[float], list[int]]:
        compiled = self.compiled
        sources = as_floats(rows, compiled)
        targets = as_floats(target_row(look.target, look.target_number), compiled)
        found = as_floats([0.0] * (count * SIGHTING_SIZE), compiled)
        across = as_ints([0] * len(self.shapes) if wanted == EVIDENCE else (), compiled)
        self._take_looks(self._packed, sources, targets, wanted, found, across)
        return as_list(found), as_list(across)

    def in_bulk(
        self, sources: "NDArray[numpy.float64]", targets: "NDArray[numpy.float64]", wanted: int
    ) -> "NDArray[numpy.float64]":
        """From rows of sources to rows of targets: `Sighting`'s fields, each [source, target]."""
        import numpy

        compiled, shape = self.compiled, (len(sources), len(targets), SIGHTING_SIZE)
        arrays = sources.ravel(), targets.ravel(), numpy.zeros(math.prod(shape))
        rows, columns, found = (cast(Floats, a if compiled else a.tolist()) for a in arrays)
        self._take_looks(self._packed, rows, columns, wanted, found, as_ints((), compiled))
        return numpy.asarray(found, float).reshape(shape).transpose(2, 0, 1)
