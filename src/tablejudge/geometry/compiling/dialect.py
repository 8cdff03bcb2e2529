"""The part of Python that kernels are written in.

A kernel works on numbers, named tuples of them, and flat sequences. Run plain, those are lists and
NumPy is never imported. Compiled, they are arrays, and `with_numba` stands in for these helpers.
"""

import bisect
from collections.abc import Callable, MutableSequence
from operator import itemgetter
from typing import TypeVar

Floats = MutableSequence[float]
Ints = MutableSequence[int]
_Function = TypeVar("_Function", bound=Callable[..., object])
_Item = TypeVar("_Item")

_first: Callable[..., float] = itemgetter(0)
#: Each kernel maps to whether it may allocate memory.
MARKED: dict[Callable[..., object], bool] = {}


def floats(count: int) -> Floats:
    """Make zeros for a kernel to work in: a list when plain, and an array when compiled."""
    return [0.0] * count


def ints(count: int) -> Ints:
    return [0] * count


def none_like(example: _Item) -> list[_Item]:
    """Make an empty list. The compiler needs an example of what will go in it."""
    return []


def vector(example: _Item) -> list[_Item]:
    """Make an empty list for hot loops, to be cleared and used again. See `vectors`."""
    return []


def release(vectors: tuple[object, ...]) -> None:
    """Give back the memory of vectors, which compiled code does not do by itself."""


def sort_in(rows: list[_Item], row: _Item) -> None:
    """Add to a list that is in order of its rows' first fields, after any equals."""
    bisect.insort(rows, row, key=_first)


def sort_numbers(numbers: list[float]) -> None:
    numbers.sort()


def kernel(function: _Function) -> _Function:
    """Mark a function that compiled code may call. It stays a plain function."""
    MARKED[function] = True
    return function


def primitive(function: _Function) -> _Function:
    """Mark a kernel that makes no list or array. Compiled, it is far cheaper to call."""
    MARKED[function] = False
    return function


def as_list(values: MutableSequence[_Item]) -> list[_Item]:
    """Turn what a kernel gave, a list or an array, into Python's own numbers."""
    listed: list[_Item] = values.tolist() if hasattr(values, "tolist") else values  # type: ignore[assignment]
    return listed
