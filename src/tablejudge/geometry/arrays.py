"""Many points at once, as complex numbers in NumPy arrays."""

from collections.abc import Iterable, Iterator

import numpy
from numpy.typing import NDArray

from tablejudge.geometry.shapes import Point

Points = NDArray[numpy.complex128]
Numbers = NDArray[numpy.float64]
Flags = NDArray[numpy.bool_]

#: The most cells in one temporary matrix.
_CELLS = 500_000


def as_points(points: Iterable[Point]) -> Points:
    return numpy.array([complex(x, y) for x, y in points], dtype=numpy.complex128)


def as_xy(points: Points) -> Numbers:
    return numpy.stack([points.real, points.imag], axis=-1)


def in_frame(vectors: Points, directions: Points) -> Points:
    """Real part: how far along the unit `directions`. Imaginary part: how far to their left."""
    return vectors * directions.conjugate()


def row_chunks(rows: int, columns: int) -> Iterator[slice]:
    """Slices of a matrix's rows, each small enough to hold in memory."""
    step = max(1, _CELLS // max(1, columns))
    return (slice(first, first + step) for first in range(0, rows, step))
