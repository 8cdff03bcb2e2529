"""How long `tablejudge warm-up` takes on a fresh machine, and each later time."""

import os
import subprocess
import sys
import tempfile
import time


def seconds(cache: str) -> float:
    started = time.perf_counter()
    environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
    command = [sys.executable, "-m", "tablejudge", "warm-up"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def run() -> list[str]:
    with tempfile.TemporaryDirectory() as cache:
        row = f"| {seconds(cache):.0f} s | {seconds(cache):.1f} s |"
    return ["| compiling | loading what was compiled |", "| --- | --- |", row]
