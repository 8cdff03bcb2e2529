"""Every question on the battle examples, and on ten of each laid side by side."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import tablejudge
from benchmarks.jobs import cost
from tablejudge.questions import QUESTIONS

_STEP = {"model": "boy-4", "path": [[54, 43]]}
_RUN = {"model": "boy-4", "to": [54, 57]}
ASKED: dict[str, tuple[str, dict[str, Any]]] = {
    "sight": ("armada", {"model": "monolith", "target": "boomboat", "position": "right"}),
    "targets": ("armada", {"model": "monolith"}),
    "view": ("armada", {"model": "monolith"}),
    "cover": ("armada", {"model": "boomboat", "step": 2}),
    "sail": ("armada", {"model": "monolith", "target": "smasher"}),
    "measure": ("armada", {"model": "monolith", "target": "long-isle"}),
    "passage": ("netepic", {"model": "boy-4", "between": ["tactical-2", "tactical-3"]}),
    "move": ("netepic", _STEP),
    "phase": ("netepic", {"moves": [_STEP, {"model": "boy-8", "path": [[61, 37]]}]}),
    "route": ("netepic", {"model": "boy-8", "target": "tactical-4", "orders": "charge"}),
    "reach": ("netepic", {"model": "boy-4", "orders": "charge"}),
    "screen": ("netepic", {"model": "grot-3", "to": [18, 58]}),
    "breakthrough": ("netepic", _RUN),
    "unit_move": ("netepic", {"unit": "boy", "target": "tactical"}),
    "coherency": ("netepic", {"unit": "scout"}),
    "barrage": ("netepic", {"side": "orks"}),
    "status": ("netepic", {}),
    "play": ("netepic", {"actions": [{"do": "move", **_STEP}, {"do": "next-turn"}]}),
}
assert set(ASKED) == set(QUESTIONS)


def battle(game: str, across: int = 1, up: int = 1) -> dict[str, Any]:
    """Lay copies of a battle side by side. The first keeps its names."""
    table = tablejudge.example(f"{game}-battle").to_dict()
    width, height = table["size"]
    tiles = list(enumerate(product(range(across), range(up))))
    for sort in ("terrain", "models"):
        table[sort] = [
            _copied(piece, f"-{number}x" * bool(number), (x * width, y * height))
            for number, (x, y) in tiles
            for piece in table[sort]
        ]
    return table | {"size": [across * width, up * height]}


def _copied(piece: dict[str, Any], suffix: str, shift: tuple[float, float]) -> dict[str, Any]:
    def shifted(points: list) -> list:
        if isinstance(points[0], list):
            return list(map(shifted, points))
        return [points[0] + shift[0], points[1] + shift[1]]

    copy = piece | {key: piece[key] + suffix for key in ("id", "unit") if key in piece}
    copy |= {key: shifted(piece[key]) for key in ("at", "polygon", "holes", "line") if key in piece}
    return copy | ({"circle": _copied(piece["circle"], "", shift)} if "circle" in piece else {})


def run() -> Iterator[str]:
    yield "| question | usual | ten times | its memory | usual, not compiled |"
    yield "| --- | --- | --- | --- | --- |"
    for name, (game, fields) in ASKED.items():
        question, usual = {"ask": name, **fields}, battle(game)
        small, large = (cost(t, question, compiled=True) for t in (usual, battle(game, 5, 2)))
        times = [f"{each.seconds * 1e3:,.1f} ms" for each in (small, large, cost(usual, question))]
        yield f"| `{name}` | {times[0]} | {times[1]} | {large.megabytes:.0f} MB | {times[2]} |"
