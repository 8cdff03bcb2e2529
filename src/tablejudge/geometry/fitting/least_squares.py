"""Sparse non-linear least squares, by Gauss and Newton's method, without NumPy.

Unknowns that many terms share should come last, so that the Cholesky factor stays sparse.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

_MOST_ROUNDS, _MOST_HALVINGS = 40, 12
#: A round that takes less than this off the sum of squares is the last.
_SETTLED = 1e-6
#: The step over which a slope is measured.
_PROBE = 1e-6
#: Keeps an unknown that no term pins down from making the system singular.
_DAMPING = 1e-8

#: The upper triangle of a matrix: each row's entries, by their columns.
_Rows = list[dict[int, float]]


class Term(NamedTuple):
    """Some observations: the unknowns that they bear on, and their misfits in deviations."""

    unknowns: Sequence[int]
    misfits: Callable[[Sequence[float]], Sequence[float]]


class Fit(NamedTuple):
    values: list[float]
    #: The sum of the squared misfits, and how many more of those there are than unknowns.
    squares: float
    spare: int
    factor: _Rows

    def shaken(self, normals: Sequence[float]) -> list[float]:
        """The values that other likely observations would give, to first order."""
        changes = _back_substituted(self.factor, normals)
        return [value + change for value, change in zip(self.values, changes, strict=True)]


def fit(start: Sequence[float], terms: Sequence[Term]) -> Fit:
    values, squares = list(start), _squares(start, terms)
    for _ in range(_MOST_ROUNDS):
        factor, downhill = _normal_equations(values, terms)
        _factorise(factor, downhill)
        step, before = _back_substituted(factor, downhill), squares
        for halvings in range(_MOST_HALVINGS):
            tried = [value + part / 2**halvings for value, part in zip(values, step, strict=True)]
            if (less := _squares(tried, terms)) < squares:
                values, squares = tried, less
                break
        if not before - squares > _SETTLED:
            break
    spare = sum(len(term.misfits(values)) for term in terms) - len(values)
    return Fit(values, squares, spare, factor)


def _squares(values: Sequence[float], terms: Sequence[Term]) -> float:
    return sum(misfit * misfit for term in terms for misfit in term.misfits(values))


def _normal_equations(values: list[float], terms: Sequence[Term]) -> tuple[_Rows, list[float]]:
    rows: _Rows = [{number: _DAMPING} for number in range(len(values))]
    downhill = [0.0] * len(values)
    for unknowns, misfits in terms:
        now, slopes = misfits(values), {}
        for number in sorted(unknowns):
            value, values[number] = values[number], values[number] + _PROBE
            slopes[number] = [(b - a) / _PROBE for a, b in zip(now, misfits(values), strict=True)]
            values[number] = value
        for number, slope in slopes.items():
            downhill[number] -= _dot(slope, now)
            for column, other in slopes.items():
                if column >= number:
                    rows[number][column] = rows[number].get(column, 0.0) + _dot(slope, other)
    return rows, downhill


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(map(float.__mul__, one, other))


def _factorise(rows: _Rows, side: list[float]) -> None:
    """Cholesky's factor in place of `rows`, with `side` substituted forwards as it goes."""
    for number, row in enumerate(rows):
        pivot = math.sqrt(max(row.pop(number), _DAMPING))
        side[number] /= pivot
        later = sorted((column, entry / pivot) for column, entry in row.items())
        rows[number] = {number: pivot, **dict(later)}
        for place, (below, entry) in enumerate(later):
            side[below] -= entry * side[number]
            for column, other in later[place:]:
                rows[below][column] = rows[below].get(column, 0.0) - entry * other


def _back_substituted(factor: _Rows, side: Sequence[float]) -> list[float]:
    solved = [0.0] * len(factor)
    for number in reversed(range(len(factor))):
        known = sum([entry * solved[column] for column, entry in factor[number].items()])
        solved[number] = (side[number] - known) / factor[number][number]
    return solved
