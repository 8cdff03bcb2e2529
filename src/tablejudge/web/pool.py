"""Worker processes. Only a process can be stopped in the middle of a compiled kernel."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, cast

from tablejudge.web.jobs import HEADER_BYTES, Job, Reply, framed, length_in

#: Seconds that an unwanted job may run on. Letting it end is often cheaper than a new worker.
_GRACE = 1.0

# A process group of its own keeps Ctrl-C from a worker: the server stops its workers itself.
_OWN_GROUP: dict[str, Any]
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP = {"process_group": 0}


class WorkerLost(Exception):
    """A worker's process ended in the middle of a job."""


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls) -> "_Worker":
        command = (sys.executable, "-P", "-m", "tablejudge.web.worker")
        process = await asyncio.create_subprocess_exec(
            *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **_OWN_GROUP
        )
        return cls(process)

    async def do(self, job: Job) -> Reply | None:
        """The job's reply, or None if the process has ended."""
        jobs, replies = self._process.stdin, self._process.stdout
        assert jobs and replies
        try:
            jobs.write(framed(job))
            await jobs.drain()
            length = length_in(await replies.readexactly(HEADER_BYTES))
            return cast(Reply, pickle.loads(await replies.readexactly(length)))
        except (asyncio.IncompleteReadError, ConnectionError):
            return None

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()


class Pool:
    """`size` workers, of which slow jobs always leave one for the quick.

    Each worker does `first_job` before it joins, with no limit on its time.
    """

    def __init__(self, size: int, first_job: Job) -> None:
        self._size = size
        self._first_job = first_job
        self._started: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Job] = {}
        self._freed = asyncio.Event()
        self._chores: set[asyncio.Task[None]] = set()
        self._stopped = False

    async def fill(self) -> None:
        """Start the workers in turn, so that the first can leave compiled code for the rest."""
        for _ in range(self._size):
            await self._add_worker()

    async def run(self, job: Job) -> Reply:
        """Do a job. Cancelling this call stops the job too."""
        while not self._has_room_for(job):
            self._freed.clear()
            await self._freed.wait()
        # The worker freed last is the likeliest to have this table loaded.
        worker = self._idle.pop()
        self._busy[worker] = job
        work = asyncio.create_task(worker.do(job))
        try:
            reply = await asyncio.shield(work)
        finally:
            self._in_background(self._take_back(worker, work))
        if reply is None:
            raise WorkerLost
        return reply

    async def stop(self) -> None:
        self._stopped = True
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*(worker.stop() for worker in self._started))

    def _has_room_for(self, job: Job) -> bool:
        left_for_quick = len(self._idle) - 1 + sum(other.quick for other in self._busy.values())
        return bool(self._idle) and (job.quick or left_for_quick > 0)

    async def _add_worker(self) -> None:
        worker = await _Worker.start()
        self._started.add(worker)
        await worker.do(self._first_job)
        self._free(worker)

    def _free(self, worker: _Worker) -> None:
        self._idle.append(worker)
        self._freed.set()

    async def _take_back(self, worker: _Worker, work: asyncio.Task[Reply | None]) -> None:
        if not work.done():
            await asyncio.wait([work], timeout=_GRACE)
        del self._busy[worker]
        if work.done() and work.result() is not None:
            self._free(worker)
        else:
            await worker.stop()
            self._started.remove(worker)
            await self._add_worker()

    def _in_background(self, chore: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            chore.close()
            return
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
