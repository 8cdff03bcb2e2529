"""Every route, in one list, with the jobs that the page needs from its first moment.

The routes under `/api` are promised to other programs. Those under `/app` belong to the page and
change with it. Nothing here needs a server, a process or a thread.
"""

import traceback
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tablejudge import draw
from tablejudge.errors import BadInput, quoted
from tablejudge.examples import example, example_files
from tablejudge.explain.doubts import clause_for
from tablejudge.explain.findings import split_headline
from tablejudge.files.documents import Document
from tablejudge.files.pack_data import pack_data, pack_titles
from tablejudge.files.packs import load_pack
from tablejudge.model.limits import FILE_BYTES, MAP_BYTES
from tablejudge.model.options import OPTIONS
from tablejudge.model.units import UNITS
from tablejudge.model.validation import Entry, FileUnits
from tablejudge.questions.answers import WeighedAnswer, to_plain
from tablejudge.questions.asking import ask, take_id
from tablejudge.uncertainty.confidence import FIRM, is_unsure
from tablejudge.web import positions
from tablejudge.web.messages import (
    Reply,
    error_reply,
    json_reply,
    read_json,
    read_request,
    refusal,
    split_request,
)

#: The largest upload is a map in base64, with the table that it is dropped on.
_UPLOAD_BYTES = MAP_BYTES * 4 // 3 + FILE_BYTES
#: The page may start on a table that `files.describe_opened` has described.
Opened = Mapping[str, object] | None


class Sent(NamedTuple):
    """What a route has to go on."""

    #: The name is the last part of the path.
    name: str
    query: Mapping[str, str]
    body: bytes
    opened: Opened

    def choice(self, key: str, *choices: str) -> str:
        """Read the query's value for `key`. The first choice is the default."""
        value = self.query.get(key, choices[0])
        if value not in choices:
            message = f"{key}: expected {' or '.join(choices)}, not {quoted(value)}."
            raise BadInput("bad-question", message)
        return value


class Route(NamedTuple):
    method: str
    job: Callable[[Sent], Reply]
    most_bytes: int = FILE_BYTES


ROUTES = {
    "/api/ask": Route("POST", lambda sent: _answer(sent.body)),
    "/api/packs": Route("GET", lambda sent: json_reply(pack_titles())),
    "/api/packs/{name}": Route("GET", lambda sent: _built_in_pack(sent.name)),
    "/openapi.json": Route("GET", lambda sent: _describe_api()),
    "/app/ask": Route("POST", lambda sent: _ask_for_page(sent)),
    "/app/picture": Route("POST", lambda sent: _picture(sent)),
    "/app/start": Route("GET", lambda sent: _starting_point(sent.opened)),
    "/app/pack": Route("POST", lambda sent: _describe_pack(sent.body)),
    "/app/position": Route("POST", lambda sent: positions.position(sent.body)),
    "/app/number": Route("POST", lambda sent: positions.read_number(sent.body)),
    "/app/play": Route("POST", lambda sent: _playing().play(sent.body)),
    "/app/replay": Route("POST", lambda sent: _playing().replay(sent.body)),
    "/app/examples/{name}": Route("GET", lambda sent: _files().open_example(sent.name)),
    "/app/open": Route("POST", lambda sent: _files().open_upload(sent.body), _UPLOAD_BYTES),
    "/app/save": Route("POST", lambda sent: _files().table_file(sent.body), 2 * FILE_BYTES),
    "/app/case": Route("POST", lambda sent: _files().case_file(sent.body)),
    "/app/game": Route("POST", lambda sent: _files().game_file(sent.body)),
    "/app/link": Route("POST", lambda sent: _files().open_link(sent.body)),
    "/app/qr": Route("POST", lambda sent: _files().qr_code(sent.body)),
    "/app/report": Route("POST", lambda sent: _files().game_report(sent.body)),
    "/app/trace": Route("POST", lambda sent: _tracing().trace_draft(sent.body)),
}


def respond(
    method: str, path: str, query: Mapping[str, str], body: bytes, opened: Opened = None
) -> Reply:
    """Reply to any request, sound or not. Nothing changes, so a request may be made twice."""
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


def _answer(body: bytes) -> Reply:
    """Give the answer or the error, with the request's `id` echoed."""
    with Document(None).locating("bad-question"):
        echo, request = take_id(read_json(body))
    try:
        return json_reply(echo | ask(*split_request(request)).to_dict())
    except BadInput as error:
        return refusal(error, **echo)


def _ask_for_page(sent: Sent) -> Reply:
    """Give the answer, with its drawing and the words that the page would have to work out."""
    is_drawn = sent.choice("overlay", "true", "false") == "true"
    table, question = split_request(read_json(sent.body))
    chosen = {}
    if question.get("ask") == "sight" and "position" not in question:
        chosen = {"position": positions.best_position(table, question)}
    ruling = ask(table, question | chosen)
    word, detail = split_headline(ruling.headline)
    readings = getattr(ruling, "other_readings", None) or ()
    words = {
        "remedies": to_plain(ruling.remedies() if isinstance(ruling, WeighedAnswer) else ()),
        "word": word,
        "detail": detail,
        "clauses": [clause_for(each.option, each.value) for each in readings],
        "too_close": is_unsure(getattr(ruling, "confidence", None)),
    }
    overlay = draw.overlay(ruling) if is_drawn else None
    return json_reply({"answer": ruling.to_dict() | words, "overlay": overlay, "chosen": chosen})


def _picture(sent: Sent) -> Reply:
    """Draw the answer to a question, or the table if nothing is asked."""
    is_png = sent.choice("format", "svg", "png") == "png"
    table, question = split_request(read_json(sent.body))
    subject = ask(table, question) if question else table
    if is_png:
        return Reply(draw.png(subject), "image/png")
    return Reply(draw.picture(subject).encode(), "image/svg+xml")


def _starting_point(opened: Mapping[str, object] | None) -> Reply:
    """List what the page needs first. `opened` is the table named on the command line."""
    from tablejudge.explain.moves import WINDS  # The site has this reply ready.

    examples = [
        {"name": name, "title": table.title or name, "rules": table.pack.name}
        for name, table in ((name, example(name)) for name in example_files())
    ]
    packs = [
        {"name": name, "title": title, "units": load_pack(name).units.name}
        for name, title in pack_titles().items()
    ]
    start = {"opened": opened, "examples": examples, "packs": packs, "theme": draw.theme()}
    return json_reply(start | {"firm": FIRM, "winds": WINDS})


class _PackRequest(Entry):
    rules: Any
    units: FileUnits = UNITS["mm"]


def _describe_pack(body: bytes) -> Reply:
    request = read_request(body, _PackRequest)
    data = pack_data(load_pack(request.rules, None), request.units)
    sources = data.pop("sources")["options"]
    options = [
        {"name": name, **OPTIONS[name]._asdict(), "value": value, **sources[name]}
        for name, value in data["options"].items()
    ]
    return json_reply(data | {"options": options})


def _built_in_pack(name: str) -> Reply:
    pack = load_pack(name, None)
    return json_reply(pack_data(pack, pack.units))


# The other jobs are imported on first use, so that a phone's first verdict does not wait for them.
def _files() -> Any:
    from tablejudge.web import files

    return files


def _playing() -> Any:
    from tablejudge.web import playing

    return playing


def _tracing() -> Any:
    from tablejudge.web import tracing

    return tracing


def _describe_api() -> Reply:
    from tablejudge.web.openapi import describe_api

    return describe_api()
