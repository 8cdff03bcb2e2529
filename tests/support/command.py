"""Run the `tablejudge` command, in this process for speed or as a process of its own."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from tablejudge.cli import main

COMMAND = [sys.executable, "-m", "tablejudge"]


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def run(*words, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["tablejudge", *map(str, words)]),
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        patch.dict("os.environ", TABLEJUDGE_DEBUG="1"),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
            code = 0
        except SystemExit as stop:
            code = stop.code
    return Ran(code, out.getvalue(), err.getvalue())


def run_apart(*words, **how):
    done = subprocess.run(
        [*COMMAND, *map(str, words)], capture_output=True, text=True, timeout=120, **how
    )
    return Ran(done.returncode, done.stdout, done.stderr)
