"""Timing: of a call here, and of one question on a new table in a process of its own."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import tablejudge
from tablejudge.geometry import compiling

#: A job that takes fewer seconds is run three times more, since its first run pays for imports.
SHORT = 2.0


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    answer: dict[str, Any]


def timed(work: Callable[..., Any], *values: Any) -> tuple[float, Any]:
    """Call `work`, and give the milliseconds of processor time with its result."""
    started = time.process_time()
    result = work(*values)
    return (time.process_time() - started) * 1000, result


def cpu_seconds(work: Callable[[], object]) -> float:
    return timed(work)[0] / 1000


def cost(
    table: dict, question: dict, fields: Sequence[str] = ("reasons",), *, compiled: bool = False
) -> Cost:
    """Measure the processor time to answer and read `fields`, and the peak memory."""
    job = json.dumps([table, question, fields, compiled]).encode()
    return Cost(*json.loads(subprocess.check_output([sys.executable, "-P", __file__], input=job)))


def answered(file: dict, question: dict, fields: Sequence[str]) -> tuple[float, dict]:
    table = tablejudge.load(file)
    start = time.process_time()
    answer = tablejudge.ask(table, question)
    for field in fields:
        getattr(answer, field)
    seconds, said = time.process_time() - start, answer.to_dict()
    return seconds, {field: said[field] for field in fields}


def peak_megabytes() -> float:
    """Read the peak from /proc, since `getrusage` counts a parent's memory as the child's."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1000


if __name__ == "__main__":
    *job, compiled = json.load(sys.stdin)
    tablejudge.warm_up() if compiled else compiling.set_mode("plain")
    runs = [answered(*job)]
    if runs[0][0] < SHORT:
        runs = [answered(*job) for _ in range(3)]
    json.dump([median(seconds for seconds, _ in runs), peak_megabytes(), runs[0][1]], sys.stdout)
