"""One request of each kind. They are the API's examples, and the workers warm up on them."""

from typing import Any

_SEA = {
    "rules": "armada",
    "size": [600, 400],
    "terrain": [{"id": "rock", "kind": "rocks", "circle": {"at": [200, 215], "diameter": 70}}],
    "models": [
        {"id": "frigate", "side": "red", "base": "medium", "at": [100, 200]},
        {"id": "sloop", "side": "blue", "base": "small", "at": [300, 190], "facing": 20},
    ],
}
_STAND = {"base": {"length": 20, "width": 20}, "move": 100}
_PASS = {
    "rules": "netepic",
    "size": [100, 300],
    "models": [
        {"id": "guard", "side": "blue", "at": [50, 150], **_STAND},
        {"id": "scout", "side": "red", "at": [50, 70], "unit": "raiders", **_STAND},
        {"id": "runner", "side": "red", "at": [80, 90], "unit": "raiders", **_STAND},
    ],
}
_CHARGE = {"model": "scout", "path": [[50, 130]], "orders": "charge"}
_AT_SEA: dict[str, dict[str, Any]] = {
    "sight": {"model": "frigate", "target": "sloop", "position": "right"},
    "targets": {"model": "frigate"},
    "view": {"model": "frigate", "position": "right"},
    "cover": {"model": "sloop", "step": 100},
}
_IN_THE_PASS: dict[str, dict[str, Any]] = {
    "move": {"model": "runner", "path": [[80, 185]]},
    "phase": {"moves": [_CHARGE, {"model": "runner", "path": [[80, 185]]}]},
    "route": {"model": "runner", "to": [15, 70], "turning": True},
    "reach": {"model": "runner", "orders": "charge"},
    "screen": {"model": "runner", "to": [50, 250]},
    "breakthrough": {"model": "runner", "to": [80, 185]},
    "coherency": {"unit": "raiders"},
    "barrage": {"side": "red"},
}


def sample_requests() -> dict[str, dict[str, Any]]:
    return {
        name: {"ask": name, **fields, "table": table}
        for table, questions in ((_SEA, _AT_SEA), (_PASS, _IN_THE_PASS))
        for name, fields in questions.items()
    }
