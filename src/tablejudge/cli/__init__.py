"""The command line: parse, call, print. No rules and no geometry."""

import atexit
import gc
import io
import os
import sys


def main() -> None:
    """Exit 0 for any ruling, 1 if a case fails, 2 for bad input, 3 for a fault of our own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    _start_quickly()
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)


def _start_quickly() -> None:
    """Most of one ruling's time is imports: spare it the hunts for garbage and for plugins."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def _run() -> None:
    from tablejudge.cli.app import app
    from tablejudge.cli.output import complain
    from tablejudge.errors import BadInput

    try:
        app(prog_name="tablejudge")
    except BadInput as error:
        complain(error.message)
        sys.exit(2)
    except Exception as error:
        if os.environ.get("TABLEJUDGE_DEBUG"):
            raise
        complain(f"tablejudge itself failed: {error!r}. Set TABLEJUDGE_DEBUG=1 to see where.")
        sys.exit(3)
