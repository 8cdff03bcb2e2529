"""One kernel, two ways to run it: as plain Python for a question or two, compiled for many.

Importing Numba takes about a second and compiling far longer, so a kernel is written once in the
part of Python that Numba understands, over flat sequences of numbers. Run plain, those are lists
and NumPy is never imported. Compiled, they are arrays.
"""

import bisect
import sys
import threading
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar, cast

Floats = MutableSequence[float]
Ints = MutableSequence[int]
_Function = TypeVar("_Function", bound=Callable[..., Any])
_Item = TypeVar("_Item")

_unregistered: list[tuple[Callable[..., Any], dict[str, Any]]] = []
_staying_plain = ContextVar("staying_plain", default=False)
_impatient = ContextVar("impatient", default=False)
_lock = threading.RLock()
_first = itemgetter(0)
# Less for the compiler to do: no checks for a division by zero, no rewriting of array expressions,
# and no way in from Python except at the entries.
_ENTRY = {"error_model": "numpy", "no_rewrites": True, "no_cfunc_wrapper": True}
_INNER = _ENTRY | {"no_cpython_wrapper": True}


def floats(count: int) -> Floats:
    """Zeros for a kernel to work in: a list when plain, an array when compiled."""
    return [0.0] * count


def ints(count: int) -> Ints:
    return [0] * count


def none_like(example: _Item) -> list[_Item]:
    """An empty list. The compiler needs an example of what will go in it."""
    return []


def pile(example: _Item) -> list[_Item]:
    """An empty list for hot loops, to be cleared and used again. See `compiled_piles`."""
    return []


def release(piles: tuple[list[Any], ...]) -> None:
    """Give back the memory of piles, which compiled code does not do by itself."""


def sort_in(rows: list[Any], row: tuple[Any, ...]) -> None:
    """Add to a list that is in order of its rows' first fields, after any equals."""
    bisect.insort(rows, row, key=_first)


def sort_numbers(numbers: list[float]) -> None:
    numbers.sort()


def kernel(**numba_options: Any) -> Callable[[_Function], _Function]:
    """Mark a function that compiled code may call. It stays a plain function."""

    def mark(function: _Function) -> _Function:
        _unregistered.append((function, numba_options))
        return function

    return mark


@contextmanager
def stay_plain() -> Iterator[None]:
    """Within this, calls do not count towards compiling: for one ruling that makes many calls."""
    token = _staying_plain.set(True)
    try:
        yield
    finally:
        _staying_plain.reset(token)


@contextmanager
def compile_at_once() -> Iterator[None]:
    """Within this, the first call compiles, even under `stay_plain`: for warming up."""
    token = _impatient.set(True)
    try:
        yield
    finally:
        _impatient.reset(token)


class Runner:
    """A family of kernels that changes over from plain to compiled after `patience` uses."""

    def __init__(self, name: str, patience: int) -> None:
        self.name = name
        self.compiled = False
        self._patience: float = patience
        self._entries: dict[Callable[..., Any], Any] = {}

    def use(self, work: float = 1) -> bool:
        """Count `work` more uses, and say whether to run compiled."""
        if not self.compiled:
            if not _staying_plain.get():
                self._patience -= work
            if self._patience <= 0 or _impatient.get():
                self.compiled = _numba_works()
        return self.compiled

    def entry(self, function: _Function, compiled: bool) -> _Function:
        """`function` to call from Python, with sequences from `as_floats` and `as_ints`."""
        if not compiled:
            return function
        if function not in self._entries:
            with _lock:
                if function not in self._entries:
                    self._entries[function] = _compile(function, self.name)
        return cast(_Function, self._entries[function])


def as_floats(values: Sequence[float], compiled: bool) -> Floats:
    if not compiled:
        return list(values)
    import numpy

    return cast(Floats, numpy.array(values, dtype=numpy.float64))


def as_ints(values: Sequence[int], compiled: bool) -> Ints:
    if not compiled:
        return list(values)
    import numpy

    return cast(Ints, numpy.array(values, dtype=numpy.int64))


def as_list(values: MutableSequence[_Item]) -> list[_Item]:
    """What a kernel wrote into a list or an array, as Python's own numbers."""
    return values if isinstance(values, list) else cast(list[_Item], cast(Any, values).tolist())


@cache
def _numba_works() -> bool:
    try:
        import_module("tablejudge.geometry.compiled_helpers")
        import_module("tablejudge.geometry.compiled_piles")
    except ImportError:
        return False
    return True


def _cache_folder(function: Callable[..., Any]) -> Path | None:
    """Somewhere writable outside the install folder, named after the kernel's source.

    Numba notices a change to the entry's own file only, so the name covers its whole folder, and
    what kernels take from this one.
    """
    import hashlib
    import os
    import tempfile

    import platformdirs

    digest = hashlib.sha256()
    here = Path(__file__).parent
    shared = [*sorted(here.glob("compiled_*.py")), here / "tolerance.py"]
    for source in shared + sorted(Path(function.__code__.co_filename).parent.glob("*.py")):
        digest.update(source.read_bytes())
    homes = [os.environ.get("NUMBA_CACHE_DIR"), platformdirs.user_cache_dir("tablejudge")]
    for home in filter(None, homes):
        folder = Path(home) / digest.hexdigest()[:16]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


@cache
def _announce(name: str, kept: bool) -> None:
    """Cached, so that a family with several entries speaks once."""
    once = "this happens once" if kept else "no folder is writable to keep it in"
    print(f"tablejudge: compiling the {name} code for speed; {once}.", file=sys.stderr)


def _compile(function: Callable[..., Any], name: str) -> Any:
    import numba
    from numba.extending import register_jitable

    while _unregistered:
        marked, options = _unregistered.pop()
        register_jitable(**(_INNER | options))(marked)
    folder = _cache_folder(function)
    if folder is None or not any(folder.rglob(f"*.{function.__name__}-*.nbi")):
        _announce(name, kept=folder is not None)
    users_own, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return numba.njit(cache=folder is not None, nogil=True, **_ENTRY)(function)
    finally:
        numba.config.CACHE_DIR = users_own
