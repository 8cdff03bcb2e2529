"""HTTP: serve the page's files, and hand each request for one of the `routes` to the referee."""

import mimetypes
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles

from tablejudge.errors import BadInput
from tablejudge.web.guards import Guard, Hosts, read_body, response_of
from tablejudge.web.jobs import refusal
from tablejudge.web.referee import Referee
from tablejudge.web.routes import ROUTES, Route, no_route

_PAGE = Path(__file__).with_name("page")
_API_DOCS = Path(__file__).with_name("api_docs")


def create_app(referee: Referee, hosts: Hosts) -> Guard:
    # Some Windows registries call these text/plain, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Starlette(exception_handlers={HTTPException: _explain})
    for path, route in ROUTES.items():
        app.add_route(path, partial(_hand_over, referee, route), [route.method])
    app.add_route("/app/status", lambda _: JSONResponse({"compiling": referee.is_compiling}))
    app.add_route("/docs", lambda _: FileResponse(_API_DOCS / "index.html"))
    app.mount("/docs", StaticFiles(directory=_API_DOCS, html=True))
    # Not a mount at "/", which would turn a route's wrong method into "not found".
    app.router.default = StaticFiles(directory=_PAGE, html=True)
    return Guard(app, hosts)


async def _hand_over(referee: Referee, route: Route, request: Request) -> Response:
    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    try:
        body = await read_body(request, route, referee.time_limit)
    except BadInput as error:
        return response_of(refusal(error))
    job = route.method, request.scope["path"], dict(request.query_params), body
    return response_of(await referee.run(job, unwanted=hang_up()))


async def _explain(request: Request, trouble: Exception) -> Response:
    """A wrong address is refused in the same form as a bad question."""
    assert isinstance(trouble, HTTPException)
    response = response_of(no_route(request.method, request.url.path, trouble.status_code))
    response.headers.update(trouble.headers or {})
    return response
