"""Runs each job within the time limit, and keeps the compiler out of everyone's way.

Two plain-Python workers answer from the first moment. Meanwhile three more compile the kernels, or
load them from the cache, and then take over.
"""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import Any

from tablejudge.web.jobs import Job, Reply, error_reply
from tablejudge.web.pool import Pool, WorkerLost


class Referee:
    """Make it inside the event loop: it starts its workers at once."""

    def __init__(self, time_limit: float) -> None:
        self.time_limit = time_limit
        self._plain = Pool(2, Job("rehearse"))
        self._compiled = Pool(3, Job("compile_kernels"))
        self._compiled_is_ready = asyncio.Event()
        self._is_stopping = asyncio.Event()
        self._starting = asyncio.create_task(self._start())

    @property
    def is_compiling(self) -> bool:
        return not self._compiled_is_ready.is_set()

    async def run(self, job: Job, unwanted: Awaitable[object]) -> Reply:
        """The job's reply. The job is stopped if `unwanted` ends first."""
        try:
            reply = await _unless(self._run_in_time(job), unwanted, self._is_stopping.wait())
        except TimeoutError:
            message = (
                f"This was stopped after {self.time_limit:g} seconds. Try fewer pieces or a "
                "coarser step, or start the server with a longer --time-limit."
            )
            return error_reply(422, "too-slow", message)
        except WorkerLost:
            message = "The work on this ended unexpectedly, perhaps for lack of memory. Try again."
            return error_reply(500, "internal", message)
        return reply or error_reply(503, "stopped", "The server is stopping.")

    async def stop(self) -> None:
        self._is_stopping.set()
        self._starting.cancel()
        await asyncio.gather(self._plain.stop(), self._compiled.stop())

    async def _start(self) -> None:
        await self._plain.fill()
        await self._compiled.fill()
        self._compiled_is_ready.set()
        await self._plain.stop()

    async def _run_in_time(self, job: Job) -> Reply:
        if self.is_compiling:
            # What plain Python cannot finish gets a second try, and a new clock, when compiled.
            out_of_time = asyncio.sleep(self.time_limit)
            reply = await _unless(self._plain.run(job), out_of_time, self._compiled_is_ready.wait())
            if reply:
                return reply
            await self._compiled_is_ready.wait()
        async with asyncio.timeout(self.time_limit):
            return await self._compiled.run(job)


async def _unless(work: Coroutine[Any, Any, Reply], *events: Awaitable[object]) -> Reply | None:
    """The reply from `work`, or None if one of the events comes first and cancels it."""
    working = asyncio.create_task(work)
    tasks = [working, *map(asyncio.ensure_future, events)]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        for task in tasks:
            task.cancel()
