"""How far a long job has got, for whoever watches it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_Item = TypeVar("_Item")
#: A watcher is called with the steps done and the steps in all. It may raise to stop the job.
Watcher = Callable[[int, int], None]


def _unwatched(done: int, total: int) -> None:
    pass


_watcher: ContextVar[Watcher] = ContextVar("watcher", default=_unwatched)
_in_a_job = ContextVar("in_a_job", default=False)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def in_steps(steps: Sequence[_Item]) -> Iterator[_Item]:
    """Go through a job's steps, which are alike in cost. A watcher hears of the outermost job."""
    is_inner = _in_a_job.get()
    watcher = _unwatched if is_inner else _watcher.get()
    _in_a_job.set(True)
    try:
        for done, step in enumerate(steps):
            watcher(done, len(steps))
            yield step
        watcher(len(steps), len(steps))
    finally:
        _in_a_job.set(is_inner)
