"""Replies worked out ahead, so that the table is drawn before the referee has started."""

import json
from typing import Any

from tablejudge.model.units import UNITS
from tablejudge.web.routes import respond


def ready_replies() -> bytes:
    """A list of `[route, body, reply]`."""
    replies: dict[str, list[Any]] = {}

    def ask(route: str, body: object = None) -> Any:
        method = "GET" if body is None else "POST"
        reply = respond(method, f"/app/{route}", {}, json.dumps(body).encode())
        assert reply.status == 200, reply.content
        content = json.loads(reply.content)
        replies[json.dumps([route, body])] = [route, body, content]
        return content

    start = ask("start")
    for example in start["examples"]:
        table = ask(f"examples/{example['name']}")["table"]
        ask("pack", {"rules": table["rules"], "units": table.get("units", "mm")})
    for pack in start["packs"]:
        for units in UNITS:
            ask("pack", {"rules": pack["name"], "units": units})
    return json.dumps(list(replies.values()), separators=(",", ":")).encode()
