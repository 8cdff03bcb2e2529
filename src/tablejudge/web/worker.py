"""The inside of a worker process: it reads jobs from its input and writes replies to its output."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

from tablejudge.errors import BadInput
from tablejudge.geometry.compiling import set_mode
from tablejudge.web import asking, files, openapi, setting_up, warming
from tablejudge.web.jobs import HEADER_BYTES, Job, Reply, error_reply, framed, length_in, refusal

_WORK: tuple[Callable[..., Reply], ...] = (
    asking.answer,
    asking.answer_with_overlay,
    asking.picture_of,
    asking.case_file,
    files.open_example,
    files.open_upload,
    files.table_file,
    openapi.describe_api,
    setting_up.describe_pack,
    setting_up.normalise_table,
    setting_up.starting_point,
    warming.compile_kernels,
    warming.rehearse,
)
_BY_NAME = {work.__name__: work for work in _WORK}


def do(job: Job) -> Reply:
    try:
        return _BY_NAME[job.name](*job.arguments)
    except BadInput as error:
        return refusal(error)
    except Exception:
        traceback.print_exc()
        message = "This is a fault in tablejudge. The server's window has the details to report."
        return error_reply(500, "internal", message)


def _read_jobs(pipe: BinaryIO, jobs: SimpleQueue[Job]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while len(header := pipe.read(HEADER_BYTES)) == HEADER_BYTES:
            jobs.put(pickle.loads(pipe.read(length_in(header))))
    # The server has gone, however it ended. Leave at once, even in the middle of a job.
    os._exit(0)


def main() -> None:
    # Whatever a library prints goes to the terminal, not into a reply.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    set_mode("cached")  # No question may wait for the compiler.
    jobs: SimpleQueue[Job] = SimpleQueue()
    reader = threading.Thread(target=_read_jobs, args=(sys.stdin.buffer, jobs))
    reader.start()
    with suppress(BrokenPipeError):
        while True:
            replies.write(framed(do(jobs.get())))
            replies.flush()


if __name__ == "__main__":
    main()
