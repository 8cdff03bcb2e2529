"""How long the first large job on a machine waits for the compiler, and each later one."""

import os
import subprocess
import sys
import tempfile
import time

JOBS = {
    "sight": "tablejudge.sight_matrix(tablejudge.example('armada-battle'))",
    "routes": "tablejudge.reach(tablejudge.example('netepic-battle'), 'boy-4', orders='charge')",
}


def seconds(job: str, cache: str) -> float:
    program = (
        "import tablejudge\nfrom tablejudge.geometry.compiling import compile_at_once\n"
        f"with compile_at_once(): {job}"
    )
    started = time.perf_counter()
    environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
    subprocess.run(
        [sys.executable, "-c", program], env=environment, check=True, capture_output=True
    )
    return time.perf_counter() - started


def run() -> list[str]:
    lines = ["| kernel | the first process | each later one |", "| --- | --- | --- |"]
    for name, job in JOBS.items():
        with tempfile.TemporaryDirectory() as cache:
            lines.append(f"| {name} | {seconds(job, cache):.0f} s | {seconds(job, cache):.1f} s |")
    return lines
