"""One kernel, two ways to run it: as plain Python, or compiled once that ends the work sooner.

Only this module decides which. It times the plain kernels, and weighs the time that they are still
expected to take against that of loading compiled code, or of compiling it.
"""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, ParamSpec, TypeVar, cast

from tablejudge import progress

_Fields = ParamSpec("_Fields")
_Result = TypeVar("_Result")
_Block = TypeVar("_Block")

#: `auto` as above; `cached` never compiles unasked; `plain` runs no compiled code, even if loaded.
Mode = Literal["auto", "cached", "plain"]
#: What it takes to load a family's kept code and to compile it, in runs of `_pace`.
_TO_LOAD, _TO_COMPILE = 300, 6000
#: Seconds of plain work between two looks at the balance.
_REVIEW_AFTER = 0.2
_FAMILY_MODULES = ("sight.looks", "view.region", "paths.graph")

_families: list["Family"] = []
_mode: Mode = "auto"
_lock = threading.Lock()


class Family:
    """Kernels that are compiled together."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._entries: list[Callable[..., object]] = []
        self._compiled: dict[object, Callable[..., object]] = {}
        self._spent, self._next_review = 0.0, _REVIEW_AFTER
        _families.append(self)

    @property
    def is_compiled(self) -> bool:
        return bool(self._compiled) and _mode != "plain"

    def entry(self, function: Callable[_Fields, _Result]) -> Callable[_Fields, _Result]:
        """A way in from Python. Its annotations are the types that it is compiled for."""
        self._entries.append(function)

        def run(*values: _Fields.args, **named: _Fields.kwargs) -> _Result:
            if self._spent > self._next_review:
                self._review()
            if self._compiled and _mode != "plain":
                return cast(_Result, self._compiled[function](*values))
            started = time.perf_counter()
            result = function(*values, **named)
            seconds = time.perf_counter() - started
            self._spent += seconds
            progress.charge(self.name, seconds)
            return result

        return run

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

    def _review(self) -> None:
        self._next_review = self._spent + _REVIEW_AFTER
        # With no word of what is to come, the best guess is as much again as there has been.
        expected = max(self._spent, progress.still_to_charge(self.name))
        if _mode != "plain" and expected > _TO_LOAD * _pace():
            self.warm_up(compiling=_mode == "auto" and expected > _TO_COMPILE * _pace())

    def warm_up(self, *, compiling: bool) -> None:
        # The compiler does not hear Ctrl-C, so it gets a thread that nothing has to wait for.
        if not self._compiled and _has_numba():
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
                self._next_review = math.inf
                _say(f"the {self.name} code stays slow, since Numba failed: {error!r:.200}")


def warm_up(*, compiling: bool = True) -> bool:
    """Compile the geometry now, or load what was compiled. Says whether it now runs compiled.

    Nothing needs this: it only moves the wait to a time of your choosing.
    """
    for module in _FAMILY_MODULES:
        import_module(f"tablejudge.geometry.{module}")
    for family in _families:
        family.warm_up(compiling=compiling)
    return all(family.is_compiled for family in _families)


def set_mode(mode: Mode) -> None:
    global _mode
    _mode = mode


@lru_cache
def _has_numba() -> bool:
    return find_spec("numba") is not None


@lru_cache
def _pace() -> float:
    """The seconds that this machine takes over a fixed piece of Python."""
    started = time.perf_counter()
    sum(number * number for number in range(100_000))
    return time.perf_counter() - started


def _say(news: str) -> None:
    print(f"tablejudge: {news}", file=sys.stderr)
