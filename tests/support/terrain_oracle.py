"""Which pieces stop a line, straight from the rules and by Shapely, and tables to try it on."""

import json
import math
from functools import cache
from random import Random

import shapely
from shapely.ops import split
from support.sight_oracle import Ruling, thing_of

CLASSES = {
    "foot": {"rank": 1},
    "swarm": {"rank": 1, "blocks_sight": False},
    "giant": {"rank": 1, "height": 3, "blocks_sight": True},
}
RULES = {"extends": "armada", "classes": CLASSES}


def random_table(seed, models=7):
    """Every key that bears on which pieces count. Nothing is round-numbered, so nothing ties."""
    random, terrain, army = Random(seed), [], []
    for number in range(5):
        x, y, size = random.uniform(60, 340), random.uniform(60, 340), random.uniform(50, 120)
        piece = {"id": f"t{number}", "blocks_movement": False}
        if random.random() < 0.3:
            piece["circle"] = {"at": [x, y], "diameter": size * 1.5}
        else:
            turns = [(n + random.random() * 0.8) * math.tau / 7 for n in range(7)]
            reaches = [size * random.uniform(0.4, 1) for _ in turns]
            piece["polygon"] = [
                [x + reach * math.cos(turn), y + reach * math.sin(turn)]
                for turn, reach in zip(turns, reaches, strict=True)
            ]
        depth, height = random.choice([0, 20, 45, 90]), random.choice([0.5, 1, 2, 3])
        piece |= random.choice(
            [{"see_into": depth}] * 3
            + [{"hill": True, "height": height}] * 2
            + [{"height": height}, {"blocks_sight": False}]
            + [{"hill": True, "height": height, "see_into": depth}]
        )
        terrain.append(piece)
    while len(army) < models:
        at = [random.uniform(25, 375), random.uniform(25, 375)]
        if any(math.dist(at, other["at"]) < 42 for other in army):
            continue
        side = "red" if len(army) % 2 else "blue"
        model = {"id": f"m{len(army)}", "side": side, "at": at, "facing": random.uniform(0, 360)}
        model["base"] = random.choice([{"diameter": 28}, *[{"length": 32, "width": 20}] * 2])
        model["class"] = random.choice(["foot", "foot", "foot", "swarm", "giant"])
        model |= random.choice([{}, {}, {}, {"height": 2}, {"height": 0.5}])
        model |= random.choice([{}] * 6 + [{"blocks_sight": True}, {"blocks_sight": False}])
        model |= random.choice([{}, {"unit": f"{side}-1"}, {"unit": f"{side}-1"}])
        army.append(model)
    options = {
        "models_block": random.choice(["all", "other-units", "enemies", "none"]),
        "see_over": random.choice(["either", "target"]),
    }
    return {
        "rules": RULES,
        "units": "mm",
        "size": [400, 400],
        "options": options,
        "terrain": terrain,
        "models": army,
    }


def shape_of(piece):
    return _shape_of(json.dumps(piece))


@cache
def _shape_of(piece):
    return thing_of(json.loads(piece)).geometry()


def feature_of(table, piece):
    """All the ground of the pieces that are like it, and joined to it."""
    keys = "kind", "see_into", "height", "hill", "blocks_sight"
    alike = [t for t in table["terrain"] if all(t.get(key) == piece.get(key) for key in keys)]
    return _part_holding(shape_of(piece), tuple(map(shape_of, alike)))


@cache
def _part_holding(shape, shapes):
    return max(shapely.get_parts(shapely.union_all(shapes)), key=lambda part: (part & shape).area)


@cache
def _is_mostly_on(whole, ground):
    return (whole & ground).area > whole.area / 2


def hills_under(table, model):
    centre = shapely.Point(model["at"])
    return [t for t in table["terrain"] if t.get("hill") and feature_of(table, t).covers(centre)]


def height_of(table, piece):
    if "base" in piece:
        own = piece.get("height", CLASSES[piece["class"]].get("height", 1))
        hills = hills_under(table, piece)
    else:
        own, whole = piece.get("height", math.inf), feature_of(table, piece)
        hills = [
            hill
            for hill in table["terrain"]
            if hill.get("hill") and (ground := feature_of(table, hill))
            if _is_mostly_on(whole, ground)
            if ground.area > whole.area + 1e-6 or not piece.get("hill")
        ]
    return own + max((height_of(table, hill) for hill in hills), default=0)


def blocks(table, piece, shooter, target):
    if "base" not in piece:
        return piece.get("blocks_sight", True)
    in_their_units = "unit" in piece and piece["unit"] in (shooter.get("unit"), target.get("unit"))
    by_option = {
        "all": True,
        "other-units": not in_their_units,
        "enemies": piece["side"] != shooter["side"],
        "none": False,
    }[table["options"]["models_block"]]
    return piece.get("blocks_sight", CLASSES[piece["class"]].get("blocks_sight", by_option))


def is_ignored(table, piece, shooter, target):
    if not blocks(table, piece, shooter, target):
        return True
    bases = [shape_of(shooter), shape_of(target)]
    if "see_into" in piece:
        wood = feature_of(table, piece)
        depth = shapely.shortest_line(*bases).intersection(wood).length
        if any(wood.intersects(base) for base in bases) and depth <= piece["see_into"]:
            return True
    over = [target] if table["options"]["see_over"] == "target" else [shooter, target]
    if any(height_of(table, piece) < height_of(table, model) for model in over):
        return True
    if piece not in hills_under(table, shooter) + hills_under(table, target):
        return False
    stretches = shapely.get_parts(shapely.shortest_line(*bases) & feature_of(table, piece))
    return len(stretches) < 2 or all(min(shapely.distance(bases, s)) < 1e-6 for s in stretches)


def ruling(table, shooter, target):
    """The brute-force ruling among the pieces that count, and the ids of those that are crossed."""
    others = [p for p in table["terrain"] + table["models"] if p not in (shooter, target)]
    ignored = [piece for piece in others if is_ignored(table, piece, shooter, target)]
    counting = [piece for piece in others if piece not in ignored]
    among = (
        Ruling({"models": [shooter, target, *pieces]}, shooter["id"], target["id"])
        for pieces in (counting, ignored)
    )
    return next(among), next(among).blockers()


def cut_in_two(table, seed):
    """The same table with each polygon cut by a line, which may run between two models."""
    random, terrain = Random(seed), []
    for piece in table["terrain"]:
        whole = shape_of(piece)
        through = complex(*whole.representative_point().coords[0])
        way = random.choice([1, 1j, 1j ** random.uniform(0, 2)]) * 2000
        knife = shapely.LineString([(end.real, end.imag) for end in (through - way, through + way)])
        for n, part in enumerate(split(whole, knife).geoms if "polygon" in piece else []):
            corners = list(map(list, part.exterior.coords))
            terrain.append(piece | {"id": f"{piece['id']}-{n}", "polygon": corners})
        terrain += [] if "polygon" in piece else [piece]
    return table | {"terrain": terrain}


def on_a_plateau(table):
    rim = [[-500, -500], [900, -500], [900, 900], [-500, 900]]
    plateau = {"id": "plateau", "polygon": rim, "hill": True, "height": 7}
    return table | {"terrain": [plateau, *table["terrain"]]}
