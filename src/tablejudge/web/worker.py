"""What runs in the server's other processes: the workers, and the one that compiles for them."""

import gc
import json
import os
import sys
import threading
import time

from tablejudge.geometry import compiling
from tablejudge.processes import follow_parent
from tablejudge.web.jobs import Reply
from tablejudge.web.routes import Opened, respond
from tablejudge.web.samples import sample_requests

#: A request's method, path, query and body.
Job = tuple[str, str, dict[str, str], bytes]
#: Seconds between two looks for compiled code.
_LOOK_EVERY = 1.0

_opened: Opened = None


def prepare(opened: Opened) -> None:
    global _opened
    _opened = opened
    compiling.set_mode("cached")
    # A question is slow the first time, which would be felt at the start of a drag.
    for name in ("sight", "move"):
        do(("POST", "/app/ask", {}, json.dumps(sample_requests()[name]).encode()))
    threading.Thread(target=_load_compiled_code, daemon=True).start()


def do(job: Job) -> Reply:
    return respond(*job, _opened)


def compile_for_workers() -> None:
    follow_parent()
    if sys.platform != "win32":
        os.nice(10)
    compiling.warm_up()


def _load_compiled_code() -> None:
    while not compiling.warm_up(compiling=False):
        time.sleep(_LOOK_EVERY)
    # What is loaded by now stays. A drag should not pause while the collector looks through it.
    gc.freeze()
