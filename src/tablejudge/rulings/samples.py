"""Two small tables, on which each question gives a sample of itself."""

from tablejudge.table.plain import Data

_SEA = {
    "rules": "armada",
    "size": [600, 400],
    "terrain": [{"id": "rock", "kind": "rocks", "circle": {"at": [200, 215], "diameter": 70}}],
    "models": [
        {"id": "frigate", "side": "red", "base": "medium", "at": [100, 200], "move": 50},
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


def at_sea(**fields: object) -> Data:
    return {**fields, "table": _SEA}


def in_the_pass(**fields: object) -> Data:
    return {**fields, "table": _PASS}
