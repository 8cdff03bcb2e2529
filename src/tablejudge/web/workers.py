"""Worker processes that keep to the time limit, and let no slow job delay a quick one.

Nothing tells in advance which jobs are slow. Each starts in the quick lane. If its trial there runs
out, it carries on in the slow lane; if that is full, it is stopped and waits to start again there.
"""

import asyncio
import gc
import json
import os
import sys
import threading
import time
from collections.abc import Awaitable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress

from pebble import ProcessExpired, ProcessPool

from tablejudge.geometry import compiling
from tablejudge.processes import CONTEXT, follow_parent, worker_pool
from tablejudge.web.messages import Reply, error_reply
from tablejudge.web.openapi import sample_requests
from tablejudge.web.routes import Opened, respond

#: A job is a request's method, path, query and body.
Job = tuple[str, str, dict[str, str], bytes]
#: A worker looks for compiled code once in this many seconds.
_LOOK_EVERY = 1.0

_opened: Opened = None

#: Each lane has this many workers.
_QUICK, _SLOW = 2, 2
#: A job counts as slow after this many seconds of work.
_TRIAL = 1.0


class Workers:
    def __init__(self, time_limit: float, opened: Opened) -> None:
        self.time_limit = time_limit
        self._opened = opened
        self._quick_lane, self._slow_lane = asyncio.Semaphore(_QUICK), asyncio.Semaphore(_SLOW)
        self._is_stopping = asyncio.Event()
        self._compiler = CONTEXT.Process(target=_compile_for_workers, daemon=True)
        self._open_pool = ExitStack()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Start the processes, and stop them on leaving."""
        with self._open_pool:
            self._pool = self._new_pool()
            self._pool.schedule(int).result()  # Starting must not count against the first question.
            self._compiler.start()
            try:
                yield
            finally:
                self._compiler.kill()

    @property
    def is_compiling(self) -> bool:
        return self._compiler.is_alive()

    def stop(self) -> None:
        """Give up every job, now and from now on."""
        self._is_stopping.set()

    async def run(self, job: Job, unwanted: Awaitable[None]) -> Reply:
        """Wait for the job's reply. The job is stopped if `unwanted` ends first."""
        gone = asyncio.ensure_future(unwanted)
        try:
            async with asyncio.timeout(self.time_limit):
                reply = await _unless(self._is_stopping.wait(), self._in_lanes(job, gone))
        except TimeoutError:
            message = (
                f"This was stopped after {self.time_limit:g} seconds. Try fewer pieces or a "
                "coarser step, or start the server with a longer --time-limit."
            )
            if self.is_compiling:
                message += " The server has only just started, and will be faster in a minute."
            return error_reply(422, "too-slow", message)
        finally:
            gone.cancel()
        return reply or error_reply(503, "stopped", "The server is stopping.")

    async def _in_lanes(self, job: Job, gone: asyncio.Future[None]) -> Reply | None:
        with ExitStack() as on_leaving:
            async with self._quick_lane:
                if gone.done():
                    return None
                started = asyncio.Event()
                work = asyncio.create_task(self._in_worker(job, started))
                on_leaving.callback(work.cancel)
                # Even an unwanted job has its trial: that is cheaper than a new worker.
                if reply := await _unless(_trial(started), asyncio.shield(work)):
                    return reply
            return await _unless(gone, self._in_slow_lane(job, work))

    async def _in_slow_lane(self, job: Job, work: asyncio.Task[Reply]) -> Reply:
        if must_wait := self._slow_lane.locked():
            work.cancel()
        async with self._slow_lane:
            return await (self._in_worker(job, asyncio.Event()) if must_wait else work)

    async def _in_worker(self, job: Job, started: asyncio.Event) -> Reply:
        """Run a job, and again if its worker dies. Cancelling this kills the worker."""
        for _ in range(2):
            # Pebble gives up the whole pool if a worker dies while all are idle.
            if not self._pool.active:
                self._pool = self._new_pool()
            future = self._pool.schedule(_do, [job])
            reply = asyncio.wrap_future(future)
            try:
                while not (future.running() or reply.done()):
                    await asyncio.wait([reply], timeout=_TRIAL / 10)
                started.set()
                with suppress(ProcessExpired, BrokenProcessPool):
                    return await reply
            finally:
                reply.cancel()
        message = "The work on this ended unexpectedly, perhaps for lack of memory. Try again."
        return error_reply(500, "internal", message)

    def _new_pool(self) -> ProcessPool:
        self._open_pool.close()
        pool = worker_pool(_QUICK + _SLOW, _prepare, self._opened)
        return self._open_pool.enter_context(pool)


async def _trial(started: asyncio.Event) -> None:
    await started.wait()
    await asyncio.sleep(_TRIAL)


async def _unless(event: Awaitable[object], work: Awaitable[Reply | None]) -> Reply | None:
    """Wait for the reply from `work`, or give None if the event comes first and cancels it."""
    waiting, working = asyncio.ensure_future(event), asyncio.ensure_future(work)
    try:
        await asyncio.wait([waiting, working], return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        waiting.cancel()
        working.cancel()


def _prepare(opened: Opened) -> None:
    """Start a worker. This and the functions below run in the other processes."""
    global _opened
    _opened = opened
    compiling.set_mode("cached")
    # A question is slow the first time, which would be felt at the start of a drag.
    for name in ("sight", "move"):
        _do(("POST", "/app/ask", {}, json.dumps(sample_requests()[name]).encode()))
    threading.Thread(target=_load_compiled_code, daemon=True).start()


def _do(job: Job) -> Reply:
    return respond(*job, _opened)


def _compile_for_workers() -> None:
    follow_parent()
    if sys.platform != "win32":
        os.nice(10)
    compiling.warm_up()


def _load_compiled_code() -> None:
    while not compiling.warm_up(compiling=False):
        time.sleep(_LOOK_EVERY)
    # What is loaded by now stays. A drag should not pause while the collector looks through it.
    gc.freeze()
