"""Every route, in one table. Nothing here needs a server, a process or a thread.

Only `/api/ask` is promised to other programs. The routes under `/app` belong to the page and change
with it.
"""

import traceback
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import NamedTuple

from tablejudge.errors import BadInput, quoted
from tablejudge.table.limits import FILE_BYTES, MAP_BYTES
from tablejudge.web import asking, setting_up
from tablejudge.web.jobs import Reply, error_reply, refusal

#: A map in base64, with the table that it is dropped on.
_UPLOAD_BYTES = MAP_BYTES * 4 // 3 + FILE_BYTES
#: The table that the page starts on, from `files.describe_opened`.
Opened = Mapping[str, object] | None


class Sent(NamedTuple):
    """What a route has to go on."""

    #: The last part of the path.
    name: str
    query: Mapping[str, str]
    body: bytes
    opened: Opened

    def choice(self, key: str, *choices: str) -> str:
        """The query's value for `key`. The first choice is the default."""
        value = self.query.get(key, choices[0])
        if value not in choices:
            message = f"{key}: expected {' or '.join(choices)}, not {quoted(value)}."
            raise BadInput("bad-question", message)
        return value


class Route(NamedTuple):
    method: str
    job: Callable[[Sent], Reply]
    most_bytes: int = FILE_BYTES


def _on_first_use(module: str, job: str) -> Callable[..., Reply]:
    """A phone gets its first verdict without the code for files."""
    return lambda *values: getattr(import_module(f"tablejudge.web.{module}"), job)(*values)


_trace_draft = _on_first_use("tracing", "trace_draft")
_slide_to_tapes = _on_first_use("taping", "slide_to_tapes")
_describe_api = _on_first_use("openapi", "describe_api")
_open_example, _open_upload, _table_file, _case_file = (
    _on_first_use("files", job)
    for job in ("open_example", "open_upload", "table_file", "case_file")
)
_game_file, _positions, _report = (
    _on_first_use("games", job) for job in ("game_file", "positions", "report")
)


def _ask_for_page(sent: Sent) -> Reply:
    return asking.answer_with_overlay(sent.body, sent.choice("overlay", "true", "false") == "true")


def _picture(sent: Sent) -> Reply:
    return asking.picture_of(sent.body, sent.choice("format", "svg", "png"))


ROUTES = {
    "/api/ask": Route("POST", lambda sent: asking.answer(sent.body)),
    "/openapi.json": Route("GET", lambda sent: _describe_api()),
    "/app/ask": Route("POST", _ask_for_page),
    "/app/start": Route("GET", lambda sent: setting_up.starting_point(sent.opened)),
    "/app/examples/{name}": Route("GET", lambda sent: _open_example(sent.name)),
    "/app/pack": Route("POST", lambda sent: setting_up.describe_pack(sent.body)),
    "/app/table": Route("POST", lambda sent: setting_up.normalise_table(sent.body)),
    "/app/open": Route("POST", lambda sent: _open_upload(sent.body), _UPLOAD_BYTES),
    "/app/save": Route("POST", lambda sent: _table_file(sent.body), 2 * FILE_BYTES),
    "/app/trace": Route("POST", lambda sent: _trace_draft(sent.body)),
    "/app/tape": Route("POST", lambda sent: _slide_to_tapes(sent.body)),
    "/app/picture": Route("POST", _picture),
    "/app/game": Route("POST", lambda sent: _game_file(sent.body)),
    "/app/replay": Route("POST", lambda sent: _positions(sent.body)),
    "/app/report": Route("POST", lambda sent: _report(sent.body)),
    "/app/case": Route("POST", lambda sent: _case_file(sent.body)),
}


def respond(
    method: str, path: str, query: Mapping[str, str], body: bytes, opened: Opened = None
) -> Reply:
    """The reply to any request, sound or not. It changes nothing, so it may be asked twice."""
    folder, _, name = path.rpartition("/")
    route = ROUTES.get(path) or ROUTES.get(folder + "/{name}")
    if route is None or route.method != method:
        return no_route(method, path, 405 if route else 404)
    try:
        if len(body) > route.most_bytes:
            raise too_large(route)
        return route.job(Sent(name, query, body, opened))
    except BadInput as error:
        return refusal(error)
    except MemoryError:
        return error_reply(500, "internal", "Memory ran out. Try fewer pieces or a coarser step.")
    except Exception:
        traceback.print_exc()
        message = "This is a fault in tablejudge. Its log has the details to report."
        return error_reply(500, "internal", message)


def no_route(method: str, path: str, status: int) -> Reply:
    message = f"There is no {method} {quoted(path)}. The routes are at /docs."
    return error_reply(status, "bad-route", message)


def too_large(route: Route) -> BadInput:
    message = f"The request is over the limit of {route.most_bytes / 1e6:.0f} MB. Send less."
    return BadInput("too-large", message)
