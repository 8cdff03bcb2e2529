"""Compile kernels with Numba. Importing this imports it."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_type_hints

import numba
import numpy
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import overload, register_jitable

from tablejudge.geometry.compiling import dialect, vectors  # noqa: F401
from tablejudge.geometry.compiling.dialect import Floats, Ints

# Less for the compiler to do: no checks for a division by zero, no rewriting of array expressions,
# and no way in from Python except at the entries.
_OPTIONS = {"error_model": "numpy", "no_rewrites": True, "no_cfunc_wrapper": True}
_ARRAYS = {Floats: numpy.float64, Ints: numpy.int64}
_MOST_COPIES = 32
Function = Callable[..., object]


class Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """A place for compiled code that does not depend on where the source is installed."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return ""


def _floats(count: int) -> object:
    return numpy.zeros(count, numpy.float64)


def _ints(count: int) -> object:
    return numpy.zeros(count, numpy.int64)


def _none_like(example: object) -> list[object]:
    empty = [example]
    empty.pop()
    return empty


def _sort_in(rows: list[Sequence[float]], row: Sequence[float]) -> None:
    place = len(rows)
    rows.append(row)
    while place > 0 and rows[place - 1][0] > row[0]:
        rows[place] = rows[place - 1]
        place -= 1
    rows[place] = row


def _sort_numbers(numbers: list[float]) -> None:
    """Sort by Shell's method. Numba's sort takes seconds to compile, and is slow on a handful."""
    step = len(numbers)
    while step > 1:
        step = max(1, step * 5 // 11)
        for start in range(step, len(numbers)):
            number, place = numbers[start], start
            while place >= step and numbers[place - step] > number:
                numbers[place] = numbers[place - step]
                place -= step
            numbers[place] = number


def _stand_in(plain: Function, compiled: Function) -> None:
    overload(plain, strict=False)(lambda *types: compiled)


_stand_in(dialect.floats, _floats)
_stand_in(dialect.ints, _ints)
_stand_in(dialect.none_like, _none_like)
_stand_in(dialect.sort_in, _sort_in)
_stand_in(dialect.sort_numbers, _sort_numbers)


def compiled(entry: Function, folder: Path | None) -> Function:
    """Compile `entry` into `folder`, or load it from there. The result takes lists or arrays."""
    while dialect.MARKED:
        marked, allocates = dialect.MARKED.popitem()
        # A call copies the whole workspace, so kernels are inlined.
        register_jitable(no_cpython_wrapper=True, forceinline=True, _nrt=allocates, **_OPTIONS)(
            marked
        )
    hints = [hint for name, hint in get_type_hints(entry).items() if name != "return"]
    signature = tuple(numba.typeof(_example(hint)) for hint in hints)
    config = numba.config
    users_own = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder or ""), f"{__name__}.Locator"
    try:
        function = numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(entry)
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = users_own
    function.compile(signature)
    function.disable_compile()
    converters = list(map(_converter, hints))
    return lambda *values: function(*map(operator.call, converters, values))


def _example(hint: type) -> object:
    if hint in _ARRAYS:
        return numpy.zeros(1, _ARRAYS[hint])
    return hint(*map(_example, get_type_hints(hint).values()))


def _converter(hint: type) -> Function:
    """Make a function that brings a value to the very type that was compiled for."""
    if hint in _ARRAYS:
        return partial(numpy.ascontiguousarray, dtype=_ARRAYS[hint])
    if not (fields := list(map(_converter, get_type_hints(hint).values()))):
        return hint
    if next(iter(get_type_hints(hint).values())) not in _ARRAYS:
        return lambda value: hint(*map(operator.call, fields, value))
    # Plain kernels made these lists before the switch, and a caller passes them again and again.
    # Each is held beside its copy, so that nothing else can come to have its id.
    copies: dict[int, tuple[object, object]] = {}

    def convert(value: tuple[object, ...]) -> object:
        if isinstance(value[0], numpy.ndarray):
            return value
        if not (pair := copies.get(id(value))):
            if len(copies) >= _MOST_COPIES:
                copies.clear()
            pair = copies[id(value)] = value, hint(*map(operator.call, fields, value))
        return pair[1]

    return convert
