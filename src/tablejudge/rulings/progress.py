"""Let whoever asked a long question watch it advance."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

#: Called with the work done so far and the work in all. It may raise to stop the run.
Watcher = Callable[[int, int], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(done: int, total: int) -> None:
    """Tell the watcher, if there is one. Call it from the thread that was asked the question."""
    if (watcher := _watcher.get()) is not None:
        watcher(done, total)
