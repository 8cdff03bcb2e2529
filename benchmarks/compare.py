"""How long `tablejudge compare` takes as a whole process, and how its memory grows."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator

STUDIES = (
    ("armada", "armada-simplified", 160),
    ("armada", "armada-simplified", 1600),
    ("netepic", "netepic-no-zones", 40),
)


def timed(first: str, second: str, tables: int) -> tuple[dict, float, float]:
    """Run a study, and give its result, its seconds and the megabytes of its largest process."""
    words = ["compare", first, second, "--tables", str(tables), "--json"]
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "tablejudge", *words], stdout=subprocess.PIPE
    ) as study:
        assert study.stdout
        found = json.load(study.stdout)
        usage = os.wait4(study.pid, 0)[2]
    return found, time.perf_counter() - started, usage.ru_maxrss / 1024


def run() -> Iterator[str]:
    yield "| packs | tables | rulings | time | memory |"
    yield "| --- | --- | --- | --- | --- |"
    for first, second, tables in STUDIES:
        study, seconds, memory = timed(first, second, tables)
        figures = f"{study['rulings']:,} | {seconds:.1f} s | {memory:.0f} MB"
        yield f"| {first}, {second} | {tables:,} | {figures} |"
