"""One kernel, two ways to run it: as plain Python, or compiled.

The choice goes by a count of work, so the same program always makes the same one. A big job says
how much work is coming, and small jobs add up. Compiled code gives the same answers by the same
methods, and nothing outside this package asks which is running.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, ParamSpec, TypeVar, cast

from tablejudge import progress

_Fields = ParamSpec("_Fields")
_Result = TypeVar("_Result")
_Block = TypeVar("_Block")

#: `auto` goes by the work, `cached` never compiles unasked, and `plain` runs no compiled code.
Mode = Literal["auto", "cached", "plain"]
#: Compiling a family takes about this many times as long as loading it.
_LOADS_IN_A_COMPILE = 20
_FAMILY_MODULES = ("sight.looks", "view.region", "paths.graph")

_families: list["Family"] = []
_mode: Mode = "auto"
_lock = threading.Lock()


class Family:
    """Kernels that are compiled together.

    Each family counts work in a unit of its own. Plain Python takes about as long over
    `worth_loading` units as it takes to load the compiled code.
    """

    def __init__(self, name: str, worth_loading: float) -> None:
        self.name, self._worth_loading = name, worth_loading
        self._entries: list[Callable[..., object]] = []
        self._compiled: dict[object, Callable[..., object]] = {}
        self._done, self._next_review, self._failed = 0.0, worth_loading, False
        _families.append(self)

    @property
    def is_compiled(self) -> bool:
        return bool(self._compiled) and _mode != "plain"

    def entry(
        self, function: Callable[_Fields, _Result], work: Callable[..., float] = lambda *_: 1.0
    ) -> Callable[_Fields, _Result]:
        """Make a way into a kernel from Python. It is compiled for the types in its annotations.

        `work` counts the work of one call, given its result and then its arguments.
        """
        self._entries.append(function)

        def run(*values: _Fields.args, **named: _Fields.kwargs) -> _Result:
            if self._done > self._next_review:
                # With no word of what is to come, the best guess is as much again.
                self._next_review = self._done + self._worth_loading
                self.expect(self._done)
            if self._compiled and _mode != "plain":
                return cast(_Result, self._compiled[function](*values))
            result = function(*values, **named)
            self._done += work(result, *values)
            return result

        return run

    def expect(self, work: float) -> None:
        """Load or compile the kernels, if that pays for the work that is about to be done."""
        if _mode != "plain" and work > self._worth_loading:
            is_big = work > self._worth_loading * _LOADS_IN_A_COMPILE
            self.warm_up(compiling=_mode == "auto" and is_big)

    def on_all_cores(self, work: Callable[[_Block], None], blocks: Sequence[_Block]) -> None:
        """Do each block. Compiled kernels let go of Python's lock, so threads can share them."""
        steps = progress.in_steps(blocks)
        for number, block in enumerate(steps):
            if self.is_compiled and number + 1 < len(blocks):
                from concurrent.futures import ThreadPoolExecutor

                with ThreadPoolExecutor(os.cpu_count()) as pool:
                    for _ in pool.map(work, blocks[number:]):
                        next(steps, None)
                return
            work(block)

    def warm_up(self, *, compiling: bool) -> None:
        # The compiler does not hear Ctrl-C, so it gets a thread that nothing has to wait for.
        if not self._compiled and not self._failed and _has_numba():
            builder = threading.Thread(target=self._build, args=(compiling,), daemon=True)
            builder.start()
            while builder.is_alive():
                builder.join(0.1)

    def _build(self, compiling: bool) -> None:
        from tablejudge.geometry.compiling import cache

        with _lock:
            kept = cache.kept(self.name)
            if self._compiled or not (kept or compiling):
                return
            try:
                from tablejudge.geometry.compiling.with_numba import compiled

                with nullcontext(kept) if kept else cache.building(self.name) as folder:
                    if not kept:
                        once = "this happens once" if folder else "no folder can keep it"
                        _say(f"compiling the {self.name} code for speed; {once}.")
                    self._compiled = {entry: compiled(entry, folder) for entry in self._entries}
            except Exception as error:
                self._failed = True
                _say(f"the {self.name} code stays slow, since Numba failed: {error!r:.200}")


def warm_up(*, compiling: bool = True) -> bool:
    """Compile the geometry now, or load what was compiled. Say whether it now runs compiled.

    Nothing needs this: it only moves the wait to a time of your choosing.

    >>> import tablejudge
    >>> tablejudge.warm_up()  # doctest: +SKIP
    True
    """
    for module in _FAMILY_MODULES:
        import_module(f"tablejudge.geometry.{module}")
    for family in _families:
        family.warm_up(compiling=compiling)
    return all(family.is_compiled for family in _families)


@contextmanager
def first_of(parts: int) -> Iterator[None]:
    """Count the work done inside, and then expect as much from each other part of the job."""
    before = {family: family._done for family in _families}
    yield
    for family in _families:
        family.expect((family._done - before.get(family, 0.0)) * (parts - 1))


def set_mode(mode: Mode) -> None:
    global _mode
    _mode = mode


@lru_cache
def _has_numba() -> bool:
    return find_spec("numba") is not None


def _say(news: str) -> None:
    print(f"tablejudge: {news}", file=sys.stderr)
