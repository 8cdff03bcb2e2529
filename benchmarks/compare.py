"""How long `tablejudge compare` takes as a whole process, and how its memory grows."""

import json
import os
import subprocess
import sys
import time

from benchmarks.jobs import environment

STUDIES = (
    ("armada", "armada-simplified", 160),
    ("armada", "armada-simplified", 1600),
    ("netepic", "netepic-no-zones", 40),
)


def timed(first: str, second: str, tables: int, release: bool = False) -> tuple[dict, float, float]:
    """The study, seconds, and the megabytes of its largest process."""
    words = ["compare", first, second, "--tables", str(tables), "--json"]
    settings, started = environment(release), time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "tablejudge", *words], stdout=subprocess.PIPE, env=settings
    ) as study:
        assert study.stdout
        found = json.load(study.stdout)
        usage = os.wait4(study.pid, 0)[2]
    return found, time.perf_counter() - started, usage.ru_maxrss / 1024


def run() -> list[str]:
    lines = [
        "| packs | tables | rulings | time | memory | first release |",
        "| --- | --- | --- | --- | --- | --- |",
    ]
    # Compile first, so that neither is timed doing it.
    timed(*STUDIES[0])
    timed(*STUDIES[-1], release=True)
    for first, second, tables in STUDIES:
        study, seconds, memory = timed(first, second, tables)
        beside = ""
        if first == "netepic":
            old, was, _ = timed(first, second, tables, release=True)
            assert all(study[name] == old[name] for name in old), "the studies differ"
            beside = f"{was:.0f} s"
        lines.append(
            f"| {first}, {second} | {tables:,} | {study['rulings']:,} | {seconds:.1f} s "
            f"| {memory:.0f} MB | {beside} |"
        )
    return lines
