"""Every route, in one table. Nothing here needs a server, a process or a thread.

Only `/api/ask` is promised to other programs. The routes under `/app` belong to the page and change
with it.
"""

import traceback
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import NamedTuple

from tablejudge.errors import BadInput, quoted
from tablejudge.model.limits import FILE_BYTES, MAP_BYTES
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


def _later(module: str, job: str) -> Callable[..., Reply]:
    """A job that is imported on first use, so that a phone's first verdict does not wait for it."""
    return lambda *values: getattr(import_module(f"tablejudge.web.{module}"), job)(*values)


def _post(job: Callable[[bytes], Reply], most_bytes: int = FILE_BYTES) -> Route:
    """For a job that needs only the body."""
    return Route("POST", lambda sent: job(sent.body), most_bytes)


def _ask_for_page(sent: Sent) -> Reply:
    return asking.answer_with_overlay(sent.body, sent.choice("overlay", "true", "false") == "true")


def _picture(sent: Sent) -> Reply:
    return asking.picture_of(sent.body, sent.choice("format", "svg", "png"))


ROUTES = {
    "/api/ask": Route("POST", lambda sent: asking.answer(sent.body)),
    "/openapi.json": Route("GET", lambda sent: _later("openapi", "describe_api")()),
    "/app/ask": Route("POST", _ask_for_page),
    "/app/start": Route("GET", lambda sent: setting_up.starting_point(sent.opened)),
    "/app/examples/{name}": Route("GET", lambda sent: _later("files", "open_example")(sent.name)),
    "/app/pack": _post(setting_up.describe_pack),
    "/app/table": _post(setting_up.normalise_table),
    "/app/open": _post(_later("files", "open_upload"), _UPLOAD_BYTES),
    "/app/save": _post(_later("files", "table_file"), 2 * FILE_BYTES),
    "/app/trace": _post(_later("tracing", "trace_draft")),
    "/app/tape": _post(_later("taping", "slide_to_tapes")),
    "/app/picture": Route("POST", _picture),
    "/app/game": _post(_later("games", "game_file")),
    "/app/replay": _post(_later("games", "positions")),
    "/app/report": _post(_later("games", "report")),
    "/app/case": _post(_later("files", "case_file")),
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
