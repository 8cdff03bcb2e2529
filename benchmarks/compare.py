"""How long `tablejudge compare` takes as a whole process, and how its memory grows."""

import json
import os
import subprocess
import sys
import time

STUDIES = (
    ("armada", "armada-simplified", 160),
    ("armada", "armada-simplified", 1600),
    ("netepic", "netepic-no-zones", 40),
)


def timed(first: str, second: str, tables: int) -> tuple[int, float, float]:
    """Rulings, seconds, and the megabytes of its largest process."""
    words = ["compare", first, second, "--tables", str(tables), "--json"]
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "tablejudge", *words], stdout=subprocess.PIPE
    ) as study:
        assert study.stdout
        rulings = json.load(study.stdout)["rulings"]
        usage = os.wait4(study.pid, 0)[2]
    return rulings, time.perf_counter() - started, usage.ru_maxrss / 1024


def run() -> list[str]:
    timed(*STUDIES[0])  # Compile first.
    lines = ["| packs | tables | rulings | time | memory |", "| --- | --- | --- | --- | --- |"]
    for first, second, tables in STUDIES:
        rulings, seconds, memory = timed(first, second, tables)
        lines.append(
            f"| {first}, {second} | {tables:,} | {rulings:,} | {seconds:.0f} s | {memory:.0f} MB |"
        )
    return lines
