"""The routes. Each hands its request to a worker as a job, so none can hold up another.

Only `/api/ask` is promised to other programs. The routes under `/app` belong to the page and change
with it.
"""

import json
import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tablejudge.errors import BadInput, quoted
from tablejudge.table import limits
from tablejudge.web.guards import Guard, Hosts, read_body, response_of
from tablejudge.web.jobs import Job, error_reply, refusal
from tablejudge.web.referee import Referee

_PAGE = Path(__file__).with_name("page")
_API_DOCS = Path(__file__).with_name("api_docs")
#: A map in base64, with the table that it is dropped on.
_UPLOAD_BYTES = limits.MAP_BYTES * 4 // 3 + limits.FILE_BYTES
#: The page asks these again at every step of a drag.
_DRAG_QUESTIONS = ("sight", "move", "route", "coherency", "phase", "barrage")

router = APIRouter()


def create_app(referee: Referee, hosts: Hosts, opened: dict[str, Any] | None) -> FastAPI:
    """`opened` is the table that the page starts on, from `files.describe_opened`."""
    # Some Windows registries call these text/plain, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(openapi_url=None)
    app.state.referee = referee
    app.state.opened = opened
    app.include_router(router)
    app.mount("/docs", StaticFiles(directory=_API_DOCS, html=True))
    # Not a mount at "/", which would turn a route's wrong method into "not found".
    app.router.default = StaticFiles(directory=_PAGE, html=True)
    for trouble in (BadInput, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(trouble, _explain)
    app.add_middleware(Guard, hosts=hosts)
    return app


@router.post("/api/ask")
async def ask(request: Request) -> Response:
    body = await _body(request)
    return await _run(request, Job("answer", (body,), _is_quick(body)))


@router.get("/openapi.json")
async def openapi(request: Request) -> Response:
    return await _run(request, Job("describe_api"))


@router.get("/docs")
async def docs() -> Response:
    return FileResponse(_API_DOCS / "index.html")


@router.post("/app/ask")
async def ask_for_page(request: Request, overlay: bool = True) -> Response:
    body = await _body(request)
    return await _run(request, Job("answer_with_overlay", (body, overlay), _is_quick(body)))


@router.get("/app/start")
async def start(request: Request) -> Response:
    return await _run(request, Job("starting_point", (request.app.state.opened,), quick=True))


@router.get("/app/status")
async def status(request: Request) -> dict[str, bool]:
    return {"compiling": request.app.state.referee.is_compiling}


@router.get("/app/examples/{name}")
async def example(request: Request, name: str) -> Response:
    return await _run(request, Job("open_example", (name,), quick=True))


@router.post("/app/pack")
async def pack(request: Request) -> Response:
    return await _run(request, Job("describe_pack", (await _body(request),), quick=True))


@router.post("/app/table")
async def table(request: Request) -> Response:
    return await _run(request, Job("normalise_table", (await _body(request),), quick=True))


@router.post("/app/open")
async def open_file(request: Request) -> Response:
    return await _run(request, Job("open_upload", (await _body(request, _UPLOAD_BYTES),)))


@router.post("/app/save")
async def save(request: Request) -> Response:
    return await _run(request, Job("table_file", (await _body(request, 2 * limits.FILE_BYTES),)))


@router.post("/app/picture")
async def picture(request: Request, format: Literal["svg", "png"] = "svg") -> Response:
    return await _run(request, Job("picture_of", (await _body(request), format)))


@router.post("/app/case")
async def case(request: Request) -> Response:
    return await _run(request, Job("case_file", (await _body(request),)))


def _is_quick(body: bytes) -> bool:
    """Whether this may be a step of a drag. A worker will say what is wrong with a bad request."""
    with suppress(ValueError, RecursionError, AttributeError):
        field = json.loads(body).get
        searches = field("ask") == "barrage" and not field("at")
        return field("ask") in _DRAG_QUESTIONS and not (
            searches or field("readings") or field("slack")
        )
    return False


async def _body(request: Request, most_bytes: int = limits.FILE_BYTES) -> bytes:
    return await read_body(request, most_bytes, request.app.state.referee.time_limit)


async def _run(request: Request, job: Job) -> Response:
    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    return response_of(await request.app.state.referee.run(job, unwanted=hang_up()))


async def _explain(request: Request, trouble: Exception) -> Response:
    """Every refusal has the same form as a bad question's."""
    if isinstance(trouble, BadInput):
        return response_of(refusal(trouble))
    if not isinstance(trouble, HTTPException):
        message = "The request is cut short, or has a wrong value after the '?' of its address."
        return response_of(error_reply(400, "bad-question", message))
    message = f"There is no {request.method} {quoted(request.url.path)}. The routes are at /docs."
    response = response_of(error_reply(trouble.status_code, "bad-route", message))
    response.headers.update(trouble.headers or {})
    return response
