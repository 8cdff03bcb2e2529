"""Seeded tables on which `a` looks at `b`, and ways to move a whole table."""

import copy
import math
import random

import shapely

POSITIONS = ("front", "right", "rear", "left")
STEP = 10


def random_table(seed, snapped, blockers=3):
    """Small and crowded, so things overlap. Snapped to a grid, they also touch and line up."""
    chance = random.Random(seed)

    def number(low, high):
        return chance.randint(low, high) * STEP if snapped else chance.uniform(low, high) * STEP

    def model(id, at):
        if chance.random() < 0.3:
            return {"id": id, "side": id, "base": {"diameter": 2 * number(1, 3)}, "at": at}
        base = {"length": 2 * number(1, 3), "width": 2 * number(1, 2)}
        facing = chance.choice([0, 90, 180, 270]) if snapped else chance.uniform(0, 360)
        return {"id": id, "side": id, "base": base, "at": at, "facing": facing}

    apart = chance.choice([3, 6, 10, 10, 16])
    models = [
        model("a", [500, 500]),
        model("b", [500 + number(apart - 2, apart), 500 + number(-3, 3)]),
    ]
    if chance.random() < 0.15:
        tiny = chance.choice(models)
        tiny["base"] = dict.fromkeys(tiny["base"], 0.001)
    terrain = []
    for count in range(chance.randint(1, blockers)):
        id, x, y = f"piece-{count}", 500 + number(-2, apart + 2), 500 + number(-4, 4)
        points = [[x + number(-3, 3), y + number(-3, 3)] for _ in range(5)]
        match chance.choice(["model", "disc", "wall", "wall", "block", "polygon", "frame"]):
            case "model":
                models.append(model(id, [x, y]))
            case "disc":
                terrain.append({"id": id, "circle": {"at": [x, y], "diameter": 2 * number(1, 3)}})
            case "wall":
                bends = list(dict.fromkeys(map(tuple, points[: chance.randint(2, 4)])))
                line = [list(bend) for bend in bends] if len(bends) > 1 else [[x, y], [x, y + STEP]]
                terrain.append({"id": id, "line": line})
            case "frame" if chance.random() < 0.4:
                wide, high = number(1, 5), number(1, 4)
                hole = _rectangle(x - wide, y - high, x + wide, y + high)
                rim = _rectangle(x - wide - STEP, y - high - STEP, x + wide + STEP, y + high + STEP)
                terrain.append({"id": id, "polygon": rim, "holes": [hole]})
            case "polygon" if _is_simple(points):
                terrain.append({"id": id, "polygon": points})
            case _:
                block = _rectangle(
                    x, y, x + number(1, 3), y + chance.choice([-1, 1]) * number(1, 4)
                )
                terrain.append({"id": id, "polygon": block})
    return {"rules": "armada", "size": [2000, 2000], "terrain": terrain, "models": models}


def random_question(seed, table):
    """The keywords for `sight`: a position, mostly one that bears, and a spread."""
    chance, shooter = random.Random(seed), table["models"][0]
    if "diameter" in shooter["base"] or chance.random() < 0.35:
        return {}
    bearing = POSITIONS[round((90 - shooter["facing"]) / 90) % 4]
    spread = chance.choice([0, 0, 20, 45, 90])
    return {
        "position": bearing if chance.random() < 0.8 else chance.choice(POSITIONS),
        "options": {"broadside_spread": spread, "end_spread": spread},
    }


def _rectangle(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def _is_simple(points):
    return len(set(map(tuple, points))) == len(points) and shapely.Polygon(points).is_valid


def _changed(table, point, length=lambda value: value, facing=lambda value: value):
    table = copy.deepcopy(table)
    for model in table["models"]:
        model["at"], model["facing"] = point(*model["at"]), facing(model.get("facing", 0))
        model["base"] = {key: length(value) for key, value in model["base"].items()}
    for piece in table["terrain"]:
        if "circle" in piece:
            circle = piece["circle"]
            piece["circle"] = {"at": point(*circle["at"]), "diameter": length(circle["diameter"])}
        for ring in (piece.get("polygon", []), piece.get("line", []), *piece.get("holes", ())):
            ring[:] = [point(*corner) for corner in ring]
    return table


def turned(table, degrees, shift=(0, 0)):
    """Clockwise round the shooter's usual place, then shifted."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def point(x, y):
        x, y = x - 500, y - 500
        return [500 + shift[0] + x * cos + y * sin, 500 + shift[1] - x * sin + y * cos]

    return _changed(table, point, facing=lambda facing: facing + degrees)


def mirrored(table):
    """Left and right change places, for weapon positions too."""
    return _changed(table, lambda x, y: [1500 - x, y], facing=lambda facing: -facing)


def in_units(table, name, millimetres):
    def length(value):
        return value / millimetres

    changed = _changed(table, lambda x, y: [length(x), length(y)], length)
    return changed | {"units": name, "size": [length(side) for side in table["size"]]}


def reordered(table):
    """The pieces, and each outline's corners, in the opposite order."""
    table = copy.deepcopy(table)
    for piece in table["terrain"]:
        for ring in (piece.get("polygon", []), piece.get("line", []), *piece.get("holes", ())):
            ring.reverse()
    return table | {"terrain": table["terrain"][::-1], "models": table["models"][::-1]}
