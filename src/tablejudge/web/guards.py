"""Who may ask, and how much they may send.

Any web site that the user visits can make their browser send requests to this server. Checking
Origin refuses those; checking Host refuses a site that points its own name at this computer.
"""

import asyncio
import ipaddress
import re
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablejudge.errors import BadInput, quoted
from tablejudge.web.jobs import Reply, error_reply
from tablejudge.web.routes import Route, too_large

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


def response_of(reply: Reply) -> Response:
    return Response(reply.content, reply.status, media_type=reply.media_type)


class Guard:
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
        app = response_of(error_reply(403, "forbidden", objection)) if objection else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._hosts.allow(host):
            return f"This server is not {quoted(host)}. Use the address that it printed."
        if origin is not None and origin.lower() != f"http://{host.lower()}":
            return f"Only this server's own page may ask from a browser, not {quoted(origin)}."
        return None


async def read_body(request: Request, route: Route, most_seconds: float) -> bytes:
    """The request's body, refused as soon as it is known to be too large or too slow."""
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
