"""Charges at stands in close ranks, with no compiled code, beside the first release."""

import math
from collections.abc import Iterator

from benchmarks.jobs import cost

#: Files, ranks, and the degrees by which the block is turned.
BLOCKS = ((10, 1, 0), (5, 2, 0), (5, 2, 7), (10, 3, 0), (6, 5, 0), (10, 3, 7))
STAND, PITCH, APART = 20, 22, 150


def facing_block(files: int, ranks: int, turn: float) -> dict:
    """One ork, 150 mm from the front of a block of marines that stand 2 mm apart."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    base = {"length": STAND, "width": STAND}
    places = [
        (PITCH * (file - (files - 1) / 2), PITCH * rank)
        for rank in range(ranks)
        for file in range(files)
    ]
    marine = {"side": "marines", "base": base, "facing": turn}
    ork = {"side": "orks", "base": base, "move": 150}
    models = [
        {"id": f"m{n}", "at": [600 + x * cos + y * sin, 450 + y * cos - x * sin], **marine}
        for n, (x, y) in enumerate(places)
    ]
    models.append({"id": "ork0", "at": [600, 450 - APART - STAND], **ork})
    return {"rules": "netepic", "size": [1200, 900], "models": models}


def row(name: str, table: dict, question: dict, fields: tuple[str, ...]) -> str:
    now, was = (cost(table, question, fields, release=release) for release in (False, True))
    for field in fields:
        new, old = now.answer[field], was.answer[field]
        if isinstance(old, float):
            assert math.isclose(new, old, rel_tol=1e-4), (name, field, new, old)
        else:
            assert new == old, (name, field, new, old)
    gain = was.seconds / now.seconds
    return f"| {name} | {was.seconds:.2f} s | {now.seconds:.3f} s | {gain:.0f} |"


def run() -> Iterator[str]:
    yield "| question | first release | now | times faster |"
    yield "| --- | --- | --- | --- |"
    literal = {"options": {"charge_through": "none"}}
    reach = {"ask": "reach", "model": "ork0", "orders": "charge", **literal}
    for files, ranks, turn in BLOCKS:
        name = f"`reach`, {files} x {ranks}" + f", turned {turn} degrees" * bool(turn)
        yield row(name, facing_block(files, ranks, turn), reach, ("area", "charges", "reasons"))
    overlapping = {"options": {"charge_through": "overlapping"}}
    route = {"ask": "route", "model": "ork0", "target": "m22", **overlapping}
    yield row("`route` to the rear of 10 x 3", facing_block(10, 3, 0), route, ("length",))
