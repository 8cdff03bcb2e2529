"""Seeded random tables and paths for the movement tests, as plain data."""

import math

SIZE = 300
CHOICES = {
    "zone_from": ["edge", "centre"],
    "zone_edge": ["outside", "inside"],
    "charge_through": ["none", "overlapping"],
    "on_entry": ["forbid", "free-shot"],
    "moved_keeps_zone": [True, False],
    "pass_friends": [False, True],
    "zone_binds": ["pinnable", "all"],
    "zone_lost": ["pinned", "contact"],
    "start_inside": ["no-closer", "must-leave"],
}


def stand(name, side, x, y, **more):
    return {"id": name, "side": side, "base": {"length": 20, "width": 20}, "at": [x, y], **more}


def block(name, left, bottom, right, top):
    return {"id": name, "polygon": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def netepic(models, terrain=(), size=(1200, 900), **options):
    table = {"rules": "netepic", "size": list(size), "models": models, "terrain": list(terrain)}
    return table | {"options": options}


class Dice:
    """Numbers for one table. On a `snapped` table things touch and line up."""

    def __init__(self, rng, snapped):
        self.rng, self.snapped = rng, snapped

    def length(self, least, most):
        if self.snapped:
            return 10 * self.rng.randint(math.ceil(least / 10), int(most // 10))
        return self.rng.uniform(least, most)

    def point(self):
        return [self.length(20, SIZE - 20), self.length(20, SIZE - 20)]

    def facing(self):
        return self.rng.choice([0, 0, 90, 180, 270, 45]) if self.snapped else self.length(-400, 400)

    def base(self):
        kind = self.rng.random()
        if kind < 0.05:
            return self.rng.choice([{"diameter": 0.001}, {"length": 0.001, "width": 0.001}])
        if kind < 0.35:
            return {"diameter": self.length(10, 40)}
        if kind < 0.7:
            return {"length": 20, "width": 20}
        return {"length": self.length(20, 60), "width": self.length(10, 40)}

    def model(self, name, side):
        rng = self.rng
        model = {"id": name, "side": side, "base": self.base(), "at": self.point()}
        model["facing"] = self.facing()
        model["class"] = rng.choice(["infantry", "infantry", "infantry", "vehicle"])
        model |= {flag: True for flag in ("pinned", "moving", "moved") if rng.random() < 0.04}
        if rng.random() < 0.1:
            model["zone"] = self.length(10, 50)
        return model

    def terrain(self, name):
        (x, y), wide, high = self.point(), self.length(20, 70), self.length(20, 70)
        kind = self.rng.choice(["circle", "line", "block", "triangle", "notched", "yard"])
        if kind == "circle":
            return {"id": name, "circle": {"at": [x, y], "diameter": wide}}
        if kind == "line":
            return {"id": name, "line": [[x, y], [x + wide, y], [x + high, y + high]]}
        if kind == "triangle":
            return {"id": name, "polygon": [[x, y], [x + wide, y + 10], [x, y + high]]}
        if kind == "notched":
            ring = [(0, 0), (wide, 0), (wide, 10), (10, 10), (10, high), (0, high)]
            return {"id": name, "polygon": [[x + dx, y + dy] for dx, dy in ring]}
        if kind == "yard":
            hole = block(name, x, y, x + wide, y + high)["polygon"]
            return block(name, x - 10, y - 10, x + wide + 10, y + high + 10) | {"holes": [hole]}
        return block(name, x, y, x + wide, y + high)

    def table(self, models=6, terrain=3):
        rng = self.rng
        options = {name: values[rng.random() < 0.3] for name, values in CHOICES.items()}
        others = [self.model(f"m{n}", rng.choice(["red", "blue", "blue"])) for n in range(models)]
        mover = self.model("mover", "red") | {"move": self.length(50, 250)}
        pieces = [self.terrain(f"t{n}") for n in range(rng.randint(0, terrain))]
        return netepic([mover, *others], pieces, (SIZE, SIZE), **options)

    def path(self, start):
        (x, y), path = start, []
        for _ in range(self.rng.randint(1, 3)):
            dx, dy = (self.length(-70, 70) * (self.rng.random() < 0.7) for _ in "xy")
            x, y = x + dx, y + dy
            path.append([x, y, self.facing()] if self.rng.random() < 0.25 else [x, y])
        return path


def transformed(table, change, facing, scale=1.0):
    """The table with `change` done to every point and `facing` to every facing."""

    def model(old):
        new = old | {"at": change(old["at"]), "facing": facing(old.get("facing", 0))}
        new["base"] = {key: size * scale for key, size in old["base"].items()}
        return new | {key: old[key] * scale for key in ("move", "zone") if key in old}

    def terrain(old):
        new = old | {key: [*map(change, old[key])] for key in ("polygon", "line") if key in old}
        if "holes" in old:
            new["holes"] = [[*map(change, hole)] for hole in old["holes"]]
        if circle := old.get("circle"):
            new["circle"] = {"at": change(circle["at"]), "diameter": circle["diameter"] * scale}
        return new

    return table | {
        "models": [*map(model, table["models"])],
        "terrain": [*map(terrain, table["terrain"])],
    }
