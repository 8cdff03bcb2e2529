"""The command line, which parses, calls and prints. It holds no rule and no geometry."""

import atexit
import gc
import io
import os
import sys
import threading
from typing import NoReturn

_INTERRUPTED = 130


def main() -> None:
    """Exit 0 for any ruling, 1 if a case fails, 2 for bad input or a full disk, 3 for our fault."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    _start_quickly()
    try:
        _run()
    except KeyboardInterrupt:
        _stop_at_once()
    except SystemExit as stop:
        if stop.code == _INTERRUPTED:  # Typer heard it first.
            _stop_at_once()
        raise
    finally:
        _drop_what_cannot_be_written()


def _stop_at_once() -> NoReturn:
    """Exit without Python's shutdown if the compiler's thread runs, since that could crash."""
    if "numba" in sys.modules and any(thread.daemon for thread in threading.enumerate()):
        _drop_what_cannot_be_written()
        os._exit(_INTERRUPTED)
    sys.exit(_INTERRUPTED)


def _drop_what_cannot_be_written() -> None:
    """Flush or discard output, or Python would retry at exit and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _start_quickly() -> None:
    """Spare the imports, which are most of a ruling's time, the hunts for garbage and plugins."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def _run() -> None:
    from tablejudge.cli.app import app_for
    from tablejudge.cli.console import complain
    from tablejudge.errors import BadInput
    from tablejudge.files.documents import noting_reads

    try:
        try:
            with noting_reads():
                app_for(sys.argv[1:])(prog_name="tablejudge")
        except SystemExit as stop:
            if isinstance(stop.__context__, BrokenPipeError):
                raise stop.__context__ from None  # Typer would exit 1, as for a failed case.
            sys.stdout.flush()
            raise
    except BrokenPipeError:
        sys.exit(141)  # A shell reports this of any program whose reader has left.
    except OSError as error:
        complain(f"Reading or writing failed: {error}")
        sys.exit(2)
    except BadInput as error:
        complain(error.message)
        sys.exit(2)
    except Exception as error:
        if os.environ.get("TABLEJUDGE_DEBUG"):
            raise
        complain(f"tablejudge itself failed: {error!r}. Set TABLEJUDGE_DEBUG=1 to see where.")
        sys.exit(3)
