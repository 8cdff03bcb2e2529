"""Worker processes, for the server and for comparisons. None outlives the one that started it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker

from pebble import ProcessPool

if sys.platform == "linux":
    # Workers are copies of one process that has done the imports, so they start at once.
    CONTEXT = multiprocessing.get_context("forkserver")
else:
    CONTEXT = multiprocessing.get_context("spawn")
_CHILD_SETTINGS = {
    # Or a `random.py` in the user's folder would be run in place of Python's own.
    "PYTHONSAFEPATH": "1",
    # The tracker tidies up after a parent that was killed, and need not say so.
    "PYTHONWARNINGS": "ignore::UserWarning:multiprocessing.resource_tracker",
}


@contextmanager
def worker_pool(size: int, prepare: Callable[..., None], *values: object) -> Iterator[ProcessPool]:
    """Start workers that each begin with `prepare(*values)`. Leaving stops them, even at work."""
    CONTEXT.set_forkserver_preload([prepare.__module__])
    pool = ProcessPool(size, initializer=_begin, initargs=(prepare, *values), context=CONTEXT)
    with _settings_for_children():
        try:
            with _ctrl_c_held():
                pool.schedule(int)  # The first job starts the processes.
            yield pool
        finally:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def follow_parent() -> None:
    """Make this process end with its parent, however that ends, and leave Ctrl-C to it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A handler in Python, such as Pebble's, would have to wait for a compiled kernel to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _begin(prepare: Callable[..., None], *values: object) -> None:
    follow_parent()
    prepare(*values)


@contextmanager
def _settings_for_children() -> Iterator[None]:
    before = {name: os.environ.get(name, "") for name in _CHILD_SETTINGS}
    os.environ.update({name: before[name] or value for name, value in _CHILD_SETTINGS.items()})
    try:
        yield
    finally:
        os.environ.update(before)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Hold Ctrl-C back, so that a process which is still starting prints no traceback."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it lifts any hold.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
