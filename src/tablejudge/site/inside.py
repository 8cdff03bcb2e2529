"""The referee inside a browser's worker. `web/page/runtime/worker.js` is the other half."""

import gc
import json
import signal
import sys
from collections.abc import Callable, Sequence
from contextvars import Context
from types import FrameType
from urllib.parse import parse_qsl

from tablejudge import progress
from tablejudge.geometry.compiling import set_mode
from tablejudge.web.messages import Reply, table_from_json
from tablejudge.web.routes import respond


class _NotLoaded(BaseException):
    """A module is in a part of the site that the worker must fetch, before it asks again."""


class _Unwanted(BaseException):
    pass


class Referee:
    """The referee of one worker. At each SIGINT, `is_unwanted` is told the share that is done."""

    def __init__(self, parts: str, is_unwanted: Callable[[float | None], bool]) -> None:
        self._unloaded: dict[str, str] = json.loads(parts)
        self._is_unwanted = is_unwanted
        self._share: float | None = None
        set_mode("plain")
        gc.freeze()  # The code never becomes garbage, so no collection need look through it.
        sys.meta_path.insert(0, self)
        signal.signal(signal.SIGINT, self._look_up)

    def do(self, method: str, address: str, body: str) -> Reply | str | None:
        """Give the reply, or the part to load first, or None if the job was stopped."""
        path, _, query = address.partition("?")
        self._share = None
        try:
            return Context().run(self._respond, method, path, query, body)
        except _NotLoaded as needed:
            return str(needed)
        except _Unwanted:
            table_from_json.cache_clear()  # What its searches keep may be half built.
            return None

    def has_loaded(self, part: str) -> None:
        self._unloaded = {name: file for name, file in self._unloaded.items() if file != part}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if name in self._unloaded:
            raise _NotLoaded(self._unloaded[name])

    def _respond(self, method: str, path: str, query: str, body: str) -> Reply:
        with progress.watching(self._note):
            return respond(method, path, dict(parse_qsl(query)), body.encode())

    def _note(self, done: int, total: int) -> None:
        self._share = done / total if total > 1 else None

    def _look_up(self, number: int, frame: FrameType | None) -> None:
        """Stop an unwanted job anywhere inside `respond`, but never cut an import in two."""
        if self._is_unwanted(self._share):
            while frame and "importlib" not in frame.f_code.co_filename:
                if frame.f_code is respond.__code__:
                    raise _Unwanted
                frame = frame.f_back
