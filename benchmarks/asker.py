"""Answers one job from standard input with whichever tablejudge it finds, and says what it cost."""

import contextlib
import json
import sys
import time
from pathlib import Path
from statistics import median

import tablejudge
from tablejudge.geometry import compiling

IS_FIRST_RELEASE = hasattr(compiling, "stay_plain")
#: Seconds. A shorter job is run three times more.
SHORT = 2.0


def answered(job: dict) -> tuple[float, dict]:
    table = tablejudge.load(job["table"])
    start = time.process_time()
    answer = tablejudge.ask(table, job["question"])
    for field in job["fields"]:
        getattr(answer, field)
    seconds, said = time.process_time() - start, answer.to_dict()
    return seconds, {field: said[field] for field in job["fields"]}


def mode(compiled: bool) -> contextlib.AbstractContextManager:
    if IS_FIRST_RELEASE:
        return compiling.compile_at_once() if compiled else compiling.stay_plain()
    tablejudge.warm_up() if compiled else compiling.set_mode("plain")
    return contextlib.nullcontext()


def peak_megabytes() -> float:
    """Not `getrusage`, by which a process counts its parent's memory as its own."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1000


if __name__ == "__main__":
    job = json.load(sys.stdin)
    with mode(job["compiled"]):
        runs = [answered(job)]
        # The first run pays for imports, and at the first release for loading compiled code.
        if runs[0][0] < SHORT or (job["compiled"] and IS_FIRST_RELEASE):
            runs = [answered(job) for _ in range(3 if runs[0][0] < SHORT else 1)]
    json.dump([median(seconds for seconds, _ in runs), peak_megabytes(), runs[0][1]], sys.stdout)
