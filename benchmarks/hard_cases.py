"""The largest questions about moving: close ranks, a long phase, and searches with a budget."""

import json
import math
import random
from collections.abc import Iterator
from itertools import chain, product

from benchmarks.jobs import cost
from benchmarks.routes import convex
from benchmarks.sizes import battle

LONG = {"length": 100, "width": 30}
SEEDS = (0, 1, 2)
WAYPOINTS = 10_000
#: Each block has its files, its ranks, and the degrees by which it is turned.
BLOCKS = ((10, 1, 0), (5, 2, 0), (5, 2, 7), (10, 3, 0), (6, 5, 0), (10, 3, 7))
STAND, PITCH, APART = 20, 22, 150
#: The command line adds these to a move.
DOUBTS = {"readings": True, "slack": 1}

Case = tuple[dict, dict]


def army(stands: int, ranks: bool, seed: int = 0) -> dict:
    """Set two sides out, mixed or in blocks of 25, and leave a strip along the bottom empty."""
    rng, across = random.Random(seed), math.ceil(math.sqrt(stands))
    models = []
    for number in range(stands):
        y, x = divmod(number, across)
        if ranks:
            at = [60 + 25 * n + 110 * (n // 5) for n in (x, y)]
            side, facing = "ab"[(x // 5 + y // 5) % 2], 0.0
        else:
            at = [60 + 90 * n + rng.uniform(-25, 25) for n in (x, y)]
            side, facing = rng.choice("ab"), rng.uniform(0, 360)
        base = {"length": 20, "width": 20}
        at[1] += 150
        models.append({"id": f"s{number}", "side": side, "base": base, "at": at, "facing": facing})
    size = [max(model["at"][axis] for model in models) + 60 for axis in (0, 1)]
    return {"rules": "netepic", "size": size, "models": models}


def with_long_base(table: dict, at: list[float], **more: object) -> dict:
    mover = {"id": "long", "side": "a", "base": LONG, "at": at} | more
    return table | {"models": [*table.get("models", ()), mover]}


def phase(stands: int, ranks: bool) -> Case:
    table = army(stands, ranks)
    moves = [{"model": m["id"], "path": [[m["at"][0], m["at"][1] - 4]]} for m in table["models"]]
    return table, {"ask": "phase", "moves": moves}


def screen(radius: float, seed: int, wall: float | None = None) -> Case:
    """Ask for a way across 300 islands. A `wall` has a gap so wide, met broadside on."""
    rng = random.Random(seed)
    polygons = [
        convex(rng, 120 * x + rng.uniform(185, 215), 120 * y + rng.uniform(185, 215), radius, 14)
        for x in range(20)
        for y in range(15)
    ]
    for left, right in ((0, 1300), (1300 + wall, 2700)) if wall else ():
        polygons.append([(left, 2050), (right, 2050), (right, 2060), (left, 2060)])
    terrain = [{"id": f"t{n}", "polygon": p} for n, p in enumerate(polygons)]
    table = {"rules": "netepic", "size": [2700, 2200], "terrain": terrain}
    goal = [2600, 2130] if wall else [1340 + 120 * seed, 1100]
    return with_long_base(table, [70, 70], facing=90), {
        "ask": "screen",
        "model": "long",
        "to": goal,
    }


def charge(ranks: bool, seed: int, far: bool, move: float | None) -> Case:
    table = army(1000, ranks, seed)
    rng, (width, height) = random.Random(seed), table["size"]
    start = [rng.uniform(0.3, 0.7) * width, 70]
    mark = (width / 2, height * rng.uniform(0.5, 0.9)) if far else (start[0], 210)
    enemies = (model for model in table["models"] if model["side"] == "b")
    target = min(enemies, key=lambda model: math.dist(model["at"], mark))
    table = with_long_base(
        table, start, facing=80, orders="charge", **{"move": move} if move else {}
    )
    return table, {"ask": "route", "model": "long", "target": target["id"], "turning": True}


def winding(stands: int, way: str, seed: int = 0, orders: str = "advance") -> Case:
    """Move along the empty strip and perhaps off the table, or to and fro through the army."""
    table = army(1000, seed % 2 == 1, seed)
    rng, (width, height) = random.Random(seed), table["size"]
    path = []
    for n in range(WAYPOINTS):
        x = 70 + (width - 140) * n / WAYPOINTS
        y = 70 + rng.uniform(-5, 5)
        if way == "through":
            y += (height - 140) * math.sin(n / 300) ** 2
        path.append([x, y, rng.uniform(0, 360)])
    if way == "off":
        path[-1][1] = 0
    table["models"] = table["models"][:stands]
    table = with_long_base(table, [70, 70], orders=orders)
    return table, {"ask": "move", "model": "long", "path": path}


def dithering(orders: str, options: dict) -> Case:
    """Make small turns and shifts between two rows of friends, in the zone of an enemy ahead."""
    table, rng = army(1000, ranks=True), random.Random(0)
    base = {"length": 20, "width": 20}
    places = [("a", 160 + 21 * n, 70 + aside) for n in range(5) for aside in (-27, 27)]
    table["models"][-11:] = [
        {"id": f"near{n}", "side": side, "base": base, "at": at}
        for n, (side, *at) in enumerate([*places, ("b", 275, 70)])
    ]
    path = [[rng.uniform(190, 200), 70, rng.uniform(89, 91)] for _ in range(WAYPOINTS)]
    table = with_long_base(table, [175, 70], facing=90, orders=orders)
    return table, {"ask": "move", "model": "long", "path": path, "options": options}


def facing_block(files: int, ranks: int, turn: float) -> dict:
    """Put one ork 150 mm from the front of a block of marines that stand 2 mm apart."""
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


def close_ranks() -> Iterator[str]:
    yield "| question | time |"
    yield "| --- | --- |"
    reach = {"ask": "reach", "model": "ork0", "orders": "charge"}
    reach["options"] = {"charge_through": "none"}
    for files, ranks, turn in BLOCKS:
        taken = cost(facing_block(files, ranks, turn), reach, ("area", "charges", "reasons"))
        name = f"`reach`, {files} x {ranks}" + f", turned {turn} degrees" * bool(turn)
        yield f"| {name} | {taken.seconds:.3f} s |"
    route = {"ask": "route", "model": "ork0", "target": "m22"}
    route["options"] = {"charge_through": "overlapping"}
    taken = cost(facing_block(10, 3, 0), route, ["length"])
    yield f"| `route` to the rear of 10 x 3 | {taken.seconds:.3f} s |"


def touching(room: float, gap: float) -> Case:
    """Send one of eight touching stands through eight more, with `room` on either flank."""
    base = {"length": STAND, "width": STAND}
    models = [
        {"id": f"m{x}{y}", "side": "ab"[y // 2], "base": base}
        | {"at": [room + STAND * x, 200 + STAND * y + gap * (y // 2)]}
        for x, y in product(range(4), repeat=2)
    ]
    table = {"rules": "netepic", "size": [60 + 2 * room, 500], "models": models}
    return table, {"ask": "breakthrough", "model": "m00", "to": [30 + room, 295 + gap]}


def slowest_plans() -> Iterator[str]:
    yield "| question | plain |"
    yield "| --- | --- |"
    epic, bike = battle("netepic"), {"ask": "reach", "model": "bike-5", "orders": "charge"}
    cases = {
        "`reach`, a bike on Charge": (epic, bike),
        "the same, with `turning`": (epic, bike | {"turning": True}),
        "`unit_move`, buggies at bikes": (
            epic,
            {"ask": "unit_move", "unit": "buggy", "target": "bike"},
        ),
        "`route`, a charge the long way round": (
            epic,
            {"ask": "route", "model": "loota-2", "target": "heavy-6"},
        ),
        "`breakthrough`, 16 touching stands": touching(300, 0),
        "the same, in a pass": touching(60, 35),
    }
    for name, case in cases.items():
        yield f"| {name} | {cost(*case).seconds:.2f} s |"


def phases() -> Iterator[str]:
    yield "| `phase`, with its reasons | time |"
    yield "| --- | --- |"
    for ranks, stands in ((False, 500), (False, 1000), (False, 2000), (True, 2000)):
        taken = cost(*phase(stands, ranks), ("legal", "reasons", "pinned")).seconds
        yield f"| {stands:,} moves, {'in ranks' if ranks else 'scattered'} | {taken:.2f} s |"


def families() -> Iterator[tuple[str, str, list[Case]]]:
    """Yield each family's name, the field that holds its verdict, and its cases."""
    for name, radius in (("loose", 35), ("tight", 42), ("touching", 50)):
        yield f"`screen`, 300 {name} islands", "sealed", [screen(radius, seed) for seed in SEEDS]
    yield "`screen`, 300 islands and a slot", "sealed", [screen(35, seed, 40) for seed in SEEDS]
    for ranks, far in product((False, True), repeat=2):
        name = f"turning charge, {'far' if far else 'near'}, {'ranks' if ranks else 'scattered'}"
        yield name, "found", [charge(ranks, seed, far, 200 if seed else None) for seed in SEEDS]
    long_moves = {
        "on an empty table": [winding(0, "along"), winding(0, "off")],
        "past 1,000 stands": [winding(1000, "along"), winding(1000, "off")],
        "through 1,000 stands": [winding(1000, "through"), winding(1000, "through", 1, "charge")],
        "in a lane": [
            dithering("advance", {"zone_binds": "none"}),
            dithering("charge", {}),
            dithering("charge", {"charge_through": "nearest"}),
        ],
    }
    for name, cases in long_moves.items():
        doubted = [(table, question | DOUBTS) for table, question in cases]
        yield f"10,000 waypoints {name}, with readings and slack", "legal", doubted


def bounded() -> Iterator[str]:
    yield "| the slowest of | plain | compiled | verdicts |"
    yield "| --- | --- | --- | --- |"
    for name, field, cases in families():
        plain, fast = ([cost(*case, [field], compiled=c) for case in cases] for c in (False, True))
        verdicts = [each.answer[field] for each in plain]
        assert verdicts == [each.answer[field] for each in fast], name
        slowest = " | ".join(
            f"{max(each.seconds for each in runs):.1f} s" for runs in (plain, fast)
        )
        yield f"| {name} | {slowest} | {field}: {', '.join(map(json.dumps, verdicts))} |"


def run() -> Iterator[str]:
    yield from chain(close_ranks(), [""], slowest_plans(), [""], phases(), [""], bounded())
