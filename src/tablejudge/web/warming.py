"""What a worker does before its first request, so that nobody waits for an import or a compiler."""

import gc
import json

from tablejudge.geometry.compiling import warm_up
from tablejudge.web.asking import answer_with_overlay
from tablejudge.web.jobs import Reply
from tablejudge.web.samples import sample_requests


def _ask_samples(*names: str) -> Reply:
    requests = sample_requests()
    for name in names or requests:
        answer_with_overlay(json.dumps(requests[name]).encode(), drawn=True)
    # What is loaded by now stays. A drag should not pause while the collector looks through it.
    gc.collect()
    gc.freeze()
    return Reply(b"")


def rehearse() -> Reply:
    """Just enough for the first drag."""
    return _ask_samples("sight")


def compile_kernels() -> Reply:
    warm_up()
    return _ask_samples()
