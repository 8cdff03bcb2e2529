"""Seeded tables for routes: loose ones, and ones snapped to a grid so that things touch exactly."""

import math

import tablejudge

SIDE = 300

OPTION_CHOICES = {
    "zone_from": ["edge", "edge", "centre"],
    "zone_edge": ["outside", "outside", "inside"],
    "charge_through": ["none", "overlapping"],
    "pass_friends": [False, False, True],
    "moved_keeps_zone": [True, False],
    "contact_gap": [0.1, 0.1, 0, 5],
    "zone_radius": [30, 30, 10, 20],
    "zone_binds": ["pinnable", "pinnable", "all", "none"],
    "zone_lost": ["pinned", "contact"],
    "start_inside": ["no-closer", "no-closer", "must-leave"],
}


def place(rng, snapped, margin=20):
    if snapped:
        return [rng.randrange(margin, SIDE - margin + 1, 10) for _ in "xy"]
    return [rng.uniform(margin, SIDE - margin) for _ in "xy"]


def star(rng, x, y, radius, corners, dent=0.0):
    """A polygon round a point; convex if it has no `dent`."""
    angles = [(n + rng.uniform(0.1, 0.9)) * math.tau / corners for n in range(corners)]
    fars = [radius * (1 - dent * rng.random()) for _ in angles]
    return [[x + r * math.cos(a), y + r * math.sin(a)] for a, r in zip(angles, fars, strict=True)]


def terrain_piece(rng, snapped, name):
    x, y = place(rng, snapped, 0)
    w, h = rng.choice([10, 20, 40, 80]), rng.choice([10, 20, 40])
    shapes = [
        {"polygon": [[x, y], [x + w, y], [x + w, y + h], [x, y + h]]},
        {"polygon": [[x, y], [x + 60, y], [x + 60, y + 10], [x + 20, y + 10], [x, y + 50]]},
        {"circle": {"at": [x, y], "diameter": w}},
        {"line": [[x, y], [x + rng.choice([-w, 0, w]), y + h], [x + 50, y + h]]},
    ]
    if not snapped:
        shapes.append({"polygon": star(rng, x, y, 35, rng.randint(4, 9), dent=0.6)})
    return {"id": name, **rng.choice(shapes)}


def model(rng, snapped, name, side):
    bases = [{"diameter": 20}, {"length": 20, "width": 20}, {"length": 40, "width": 20}]
    if name == "mover":
        bases += [{"diameter": 0.001}, {"length": 20, "width": 20}]
    return {
        "id": name,
        "side": side,
        "base": rng.choice(bases),
        "at": place(rng, snapped),
        "facing": rng.choice([0, 0, 90, 180, 45]) if snapped else rng.uniform(0, 360),
        "class": rng.choice(["infantry", "infantry", "infantry", "vehicle"]),
    }


def skirmish(rng, snapped):
    """A table file with a `mover`, a `target` and a few more, under random options."""
    models = [model(rng, snapped, "mover", "orks"), model(rng, snapped, "target", "marines")]
    for number in range(rng.randint(1, 5)):
        other = model(rng, snapped, f"m{number}", rng.choice(["orks", "marines", "marines"]))
        if rng.random() < 0.5:
            steps = [-50, -40, -30, 0, 30, 40, 50]
            other["at"] = [value + rng.choice(steps) for value in models[1]["at"]]
        models.append(other | {"moved": rng.random() < 0.1})
    return {
        "rules": "netepic",
        "size": [SIDE, SIDE],
        "options": {name: rng.choice(values) for name, values in OPTION_CHOICES.items()},
        "terrain": [terrain_piece(rng, snapped, f"t{n}") for n in range(rng.randint(0, 6))],
        "models": models,
    }


def with_mover(file, **changes):
    return file | {"models": [file["models"][0] | changes, *file["models"][1:]]}


def field(*models, terrain=(), size=(1200, 900), rules="netepic", **options):
    file = {"rules": rules, "size": list(size), "models": list(models), "terrain": list(terrain)}
    return tablejudge.load(file | {"options": options})


def stand(name, x, y, base=None, **more):
    """A 20 mm square. Those whose names begin with `ork` are on one side, the rest on the other."""
    side = "orks" if name.startswith("ork") else "marines"
    base = base or {"length": 20, "width": 20}
    return {"id": name, "side": side, "base": base, "at": [x, y], **more}


def block(name, left, bottom, right, top):
    return {"id": name, "polygon": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def path_length(start, path):
    points = [start, *(point[:2] for point in path)]
    return sum(map(math.dist, points, points[1:]))


def turned_table(file, degrees, shift=400):
    """The same position, turned about its middle and walled in on a table large enough for it."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def point(at):
        x, y = at[0] - SIDE / 2, at[1] - SIDE / 2
        return [shift + x * cos + y * sin, shift - x * sin + y * cos]

    def piece(old):
        new = {kind: list(map(point, old[kind])) for kind in old.keys() & {"polygon", "line"}}
        if "circle" in old:
            new["circle"] = old["circle"] | {"at": point(old["circle"]["at"])}
        return old | new

    fence = {"id": "fence", "line": [[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE], [0, 0]]}
    models = [m | {"at": point(m["at"]), "facing": m["facing"] + degrees} for m in file["models"]]
    terrain = [piece(old) for old in [*file["terrain"], fence]]
    return tablejudge.load(
        file | {"size": [2 * shift] * 2, "models": models, "terrain": terrain}
    ), point
