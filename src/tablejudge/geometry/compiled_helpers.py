"""What the helpers of `compiling` become in compiled code. Importing this imports Numba."""

from collections.abc import Callable
from typing import Any

import numpy
from numba.extending import overload

from tablejudge.geometry import compiling


def _floats(count: int) -> Any:
    return numpy.zeros(count, numpy.float64)


def _ints(count: int) -> Any:
    return numpy.zeros(count, numpy.int64)


def _none_like(example: Any) -> list[Any]:
    empty = [example]
    empty.pop()
    return empty


def _sort_in(rows: list[Any], row: Any) -> None:
    place = len(rows)
    rows.append(row)
    while place > 0 and rows[place - 1][0] > row[0]:
        rows[place] = rows[place - 1]
        place -= 1
    rows[place] = row


def _sort_numbers(numbers: list[float]) -> None:
    """Shell's sort: Numba's own takes seconds to compile, and is slow on a handful."""
    step = len(numbers)
    while step > 1:
        step = max(1, step * 5 // 11)
        for start in range(step, len(numbers)):
            number, place = numbers[start], start
            while place >= step and numbers[place - step] > number:
                numbers[place] = numbers[place - step]
                place -= step
            numbers[place] = number


def _stand_in(plain: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    overload(plain, strict=False)(lambda *types: compiled)


_stand_in(compiling.floats, _floats)
_stand_in(compiling.ints, _ints)
_stand_in(compiling.none_like, _none_like)
_stand_in(compiling.sort_in, _sort_in)
_stand_in(compiling.sort_numbers, _sort_numbers)
