"""How far a long job has got: for whoever watches it, and to foretell what it will still cost."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

_Item = TypeVar("_Item")
#: Called with the steps done so far and the steps in all. It may raise to stop the run.
Watcher = Callable[[int, int], None]


@dataclass
class _Job:
    total: int
    done: int = 0
    #: The seconds that each kind of work has taken so far.
    charged: dict[str, float] = field(default_factory=lambda: defaultdict(float))


def _unwatched(done: int, total: int) -> None:
    pass


_watcher: ContextVar[Watcher] = ContextVar("watcher", default=_unwatched)
_jobs: ContextVar[tuple[_Job, ...]] = ContextVar("jobs", default=())


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def in_steps(steps: Sequence[_Item]) -> Iterator[_Item]:
    """Go through a job's steps, which are alike in cost. A watcher hears of the outermost job."""
    outer, job = _jobs.get(), _Job(len(steps))
    watcher = _unwatched if outer else _watcher.get()
    _jobs.set((*outer, job))
    try:
        for step in steps:
            watcher(job.done, job.total)
            yield step
            job.done += 1
        watcher(job.done, job.total)
    finally:
        _jobs.set(outer)


def charge(kind: str, seconds: float) -> None:
    for job in _jobs.get():
        job.charged[kind] += seconds


def still_to_charge(kind: str) -> float:
    """The seconds that a kind of work will yet take in the present job, at the pace so far."""
    jobs, done = _jobs.get(), 0.0
    for job in reversed(jobs):
        done = (job.done + done) / max(1, job.total)
    return jobs[0].charged[kind] * (1.0 - done) / done if done else 0.0
