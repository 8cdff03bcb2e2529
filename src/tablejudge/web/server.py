"""The HTTP server: where it listens, who may ask, and how a request reaches a worker.

Any web site that the user visits can make their browser send requests to this server. Checking
Origin refuses those, and checking Host refuses a site that points its own name at this computer.
"""

import asyncio
import errno
import ipaddress
import mimetypes
import re
import signal
import socket
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablejudge.errors import BadInput, quoted
from tablejudge.web.messages import Reply, error_reply, refusal
from tablejudge.web.routes import ROUTES, Opened, Route, no_route, too_large
from tablejudge.web.workers import Workers

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")
_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # The page's modules must all come from one release.
    "Cache-Control": "no-cache",
}

_PAGE = Path(__file__).with_name("page")
_API_DOCS = Path(__file__).with_name("api_docs")

LOOPBACK = "127.0.0.1"
_PORT_HINTS = {
    errno.EADDRINUSE: "is in use. Stop the program that has it, or choose another with --port.",
    errno.EACCES: "needs special rights. Choose one above 1023 with --port.",
}


@dataclass(frozen=True)
class Hosts:
    """What a request may call this server, besides localhost and loopback addresses."""

    names: Collection[str] = ()
    #: No other site can own a bare address, so a server on a network may answer to them all.
    any_address: bool = False

    def allow(self, header: str) -> bool:
        match = _HOST.fullmatch(header.lower())
        if match is None:
            return False
        host = match["v6"] or match["name"]
        try:
            return ipaddress.ip_address(host).is_loopback or self.any_address
        except ValueError:
            return host == "localhost" or host in self.names


def run_server(
    listener: socket.socket,
    hosts: Hosts,
    opened: Opened,
    time_limit: float,
    on_ready: Callable[[], None],
) -> None:
    """Serve on `listener` until Ctrl-C or SIGTERM."""
    # Uvicorn passes the signal on when it has shut down, and there is still tidying up to do.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers = Workers(time_limit, opened)
    with suppress(KeyboardInterrupt), workers.running():
        config = uvicorn.Config(
            create_app(workers, hosts),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=2,
        )
        _Server(config, workers, on_ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Workers, on_ready: Callable[[], None]):
        super().__init__(config)
        self._workers = workers
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # This comes first, or Uvicorn would wait for every slow question to finish.
        self._workers.stop()
        await super().shutdown(sockets)


def create_app(workers: Workers, hosts: Hosts) -> ASGIApp:
    # Some Windows registries call these text/plain, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Starlette(exception_handlers={HTTPException: _explain})
    for path, route in ROUTES.items():
        app.add_route(path, partial(_hand_over, workers, route), [route.method])
    app.add_route("/app/status", lambda _: JSONResponse({"compiling": workers.is_compiling}))
    app.add_route("/docs", lambda _: FileResponse(_API_DOCS / "index.html"))
    app.mount("/docs", StaticFiles(directory=_API_DOCS, html=True))
    # A mount at "/" would turn a route's wrong method into "not found".
    app.router.default = StaticFiles(directory=_PAGE, html=True)
    return _Guard(app, hosts)


async def _hand_over(workers: Workers, route: Route, request: Request) -> Response:
    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    try:
        body = await _read_body(request, route, workers.time_limit)
    except BadInput as error:
        return _response_of(refusal(error))
    job = route.method, request.scope["path"], dict(request.query_params), body
    return _response_of(await workers.run(job, unwanted=hang_up()))


async def _explain(request: Request, trouble: Exception) -> Response:
    """Refuse a wrong address in the same form as a bad question."""
    assert isinstance(trouble, HTTPException)
    response = _response_of(no_route(request.method, request.url.path, trouble.status_code))
    response.headers.update(trouble.headers or {})
    return response


class _Guard:
    """Middleware that refuses other sites' requests, and adds the browser's safety headers."""

    def __init__(self, app: ASGIApp, hosts: Hosts) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = self._objection(Headers(scope=scope)) if scope["type"] == "http" else None
        app = _response_of(error_reply(403, "forbidden", objection)) if objection else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._hosts.allow(host):
            return f"This server is not {quoted(host)}. Use the address that it printed."
        if origin is not None and origin.lower() != f"http://{host.lower()}":
            return f"Only this server's own page may ask from a browser, not {quoted(origin)}."
        return None


async def _read_body(request: Request, route: Route, most_seconds: float) -> bytes:
    """Read a request's body, and refuse it as soon as it is known to be too large or too slow."""
    if int(request.headers.get("content-length", 0)) > route.most_bytes:
        raise too_large(route)
    body = bytearray()
    try:
        async with asyncio.timeout(most_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > route.most_bytes:
                    raise too_large(route)
    except TimeoutError:
        message = f"The request had not all arrived after {most_seconds:g} seconds. Send it again."
        raise BadInput("too-slow", message) from None
    except ClientDisconnect:
        raise BadInput("bad-question", "The request is cut short. Send it again.") from None
    return bytes(body)


def _response_of(reply: Reply) -> Response:
    return Response(reply.content, reply.status, media_type=reply.media_type)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        hint = _PORT_HINTS.get(getattr(error, "errno", 0))
        message = f"Port {port} {hint}" if hint else (
            f"{quoted(host)} is not an address of this computer. "
            "Use --host 0.0.0.0 to let phones on your network in."
        )  # fmt: skip
        raise BadInput("bad-address", message) from None
    # Connections inherit this. Without it, each answer of a drag waits 40 ms for more to send.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def hosts_for(host: str, address: str) -> Hosts:
    """Choose the Host headers to accept, for a server told `host` and now bound to `address`."""
    if is_loopback(address):
        return Hosts({host.lower()})
    computer = socket.gethostname().lower()
    return Hosts({host.lower(), computer, f"{computer.split('.')[0]}.local"}, any_address=True)


def urls_for(address: str, port: int) -> list[str]:
    """List where a browser finds a server bound to `address`, the likeliest for a phone first."""
    bound = ipaddress.ip_address(address)
    reachable = [bound]
    if bound.is_unspecified:
        own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        known = (ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in own)
        reachable = [ip for ip in known if ip.version == bound.version and not ip.is_link_local]
        # Home routers hand out 192.168.x.x; containers and VPNs mostly use the other ranges.
        reachable.sort(key=lambda ip: (ip.is_loopback, not str(ip).startswith("192.168.")))
    names = (f"[{ip}]" if ip.version == 6 else str(ip) for ip in reachable or [bound])
    return [f"http://{name}:{port}/" for name in names]
