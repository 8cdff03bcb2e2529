"""Run `tablejudge serve` as a user would, on a free port of the loopback address."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    client: httpx.Client

    def wait_until_compiled(self):
        while self.client.get("/app/status").json()["compiling"]:
            time.sleep(0.2)


def without_numba(env=os.environ):
    """The environment for a short-lived server: loading compiled code is most of a start's work."""
    places = [str(Path(__file__).with_name("without_numba")), env.get("PYTHONPATH")]
    return {**env, "PYTHONPATH": os.pathsep.join(filter(None, places))}


@contextmanager
def running_server(*arguments, **process_options):
    command = [sys.executable, "-P", "-m", "tablejudge", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        **process_options,
    ) as process:
        try:
            announced = re.search(r"http://\S+", process.stdout.readline())
            assert announced, "the server did not start"
            with httpx.Client(base_url=announced[0], trust_env=False, timeout=300) as client:
                yield Server(announced[0], process, client)
        finally:
            process.terminate()
