"""Seeded tables, and a nudge carried out on a table file as a user would."""

import copy
import math
import random

import shapely

import tablejudge


def model(id, at, base=(20, 20), facing=0, side="red", **more):
    size = {"length": base[0], "width": base[1]} if isinstance(base, tuple) else {"diameter": base}
    return {"id": id, "side": side, "base": size, "at": list(at), "facing": facing, **more}


def table_file(models, terrain=(), size=(400, 400), rules="armada", **more):
    return {"rules": rules, "size": list(size), "models": models, "terrain": list(terrain), **more}


def random_terrain(rng, id, span, snap):
    """A disc, a wall, a box, a ring or a ragged island. With `snap`, all on that grid."""

    def length(low, high):
        return (
            max(snap, round(rng.uniform(low, high) / snap) * snap)
            if snap
            else rng.uniform(low, high)
        )

    x, y = length(0, span), length(0, span)
    kind = rng.choice(["disc", "wall", "box", "ring", "island"])
    if kind == "disc":
        return {"id": id, "circle": {"at": [x, y], "diameter": 2 * length(5, 30)}}
    if kind == "wall":
        line = [[x, y]]
        for _ in range(rng.randint(1, 3)):
            dx, dy = rng.choice([(1, 0), (0, 1), (1, 1), (-1, 1)])
            line.append([line[-1][0] + dx * length(10, 60), line[-1][1] + dy * length(10, 60)])
        return {"id": id, "line": line}
    if kind == "island":
        corners = [(length(10, 50), 0), (length(5, 15),) * 2, (0, length(10, 50))]
        corners += [(-length(10, 40), 0), (0, -length(10, 40))]
        return {"id": id, "polygon": [[x + dx, y + dy] for dx, dy in corners]}
    wide, high = length(10, 60), length(10, 60)
    box = [[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]]
    if kind == "box":
        return {"id": id, "polygon": box}
    rim = [[px + (10 if px > x else -10), py + (10 if py > y else -10)] for px, py in box]
    return {"id": id, "polygon": rim, "holes": [box]}


def random_file(seed, models=4, terrain=5, span=200, snap=0, rules="armada", apart=False):
    """Two sides among terrain, every base on the table. Bases may overlap unless `apart`."""
    rng = random.Random(seed)
    placed = []
    while len(placed) < models:
        at = [rng.uniform(40, span - 40) for _ in "xy"]
        new = model(
            f"m{len(placed)}",
            [round(part / snap) * snap for part in at] if snap else at,
            base=rng.choice([(20, 20), (40, 20), (60, 20), 20, 40]),
            facing=rng.choice([0, 90, 180, 270]) if snap else rng.uniform(0, 360),
            side=("red", "blue")[len(placed) % 2],
        )
        if not apart or not tablejudge.load(table_file([*placed, new], size=(span, span))).warnings:
            placed.append(new)
    pieces = [random_terrain(rng, f"t{n}", span, snap) for n in range(terrain)]
    return table_file(placed, pieces, (span, span), rules)


def turned(point, about, degrees):
    spun = (complex(*point) - complex(*about)) * 1j ** (-degrees / 90) + complex(*about)
    return [spun.real, spun.imag]


def points_of(piece):
    """The corners of a piece in a table file, or the centre of a round one."""
    if "circle" in piece:
        return [piece["circle"]["at"]]
    if "base" not in piece:
        return piece.get("polygon") or piece["line"]
    if "diameter" in piece["base"]:
        return [piece["at"]]
    (x, y), wide, long = piece["at"], piece["base"]["width"] / 2, piece["base"]["length"] / 2
    upright = [
        (x - wide, y - long),
        (x + wide, y - long),
        (x + wide, y + long),
        (x - wide, y + long),
    ]
    return [turned(corner, (x, y), piece["facing"]) for corner in upright]


def base_of(piece):
    """A model's base; a round one is drawn with 4,096 sides."""
    if "diameter" in piece["base"]:
        return shapely.Point(piece["at"]).buffer(piece["base"]["diameter"] / 2, quad_segs=1024)
    return shapely.Polygon(points_of(piece))


def move_piece(piece, about, turn, by=(0, 0)):
    """Turn and shift a piece of a table file, in place."""
    holders = [piece, piece.get("circle", {})]
    points = [holder["at"] for holder in holders if "at" in holder]
    rings = [piece.get("polygon", []), piece.get("line", []), *piece.get("holes", [])]
    for point in points + [point for ring in rings for point in ring]:
        x, y = turned(point, about, turn)
        point[:] = x + by[0], y + by[1]
    if "base" in piece:
        piece["facing"] += turn


def nudged(file, id, by, turn):
    """A copy of the file after a nudge, and the furthest that a point of the piece has moved."""
    file = copy.deepcopy(file)
    piece = next(piece for piece in file["models"] + file["terrain"] if piece["id"] == id)
    before = copy.deepcopy(points_of(piece))
    left, bottom, right, top = shapely.MultiPoint(before).bounds
    move_piece(piece, ((left + right) / 2, (bottom + top) / 2), turn, by)
    return file, max(map(math.dist, before, points_of(piece)))


def all_nudges(file, slack, directions, turns, shares=(1.0,)):
    """Brute force: each piece turned, and shifted as far as it may go or a share of that."""
    for piece in file["models"] + file["terrain"]:
        points = points_of(piece)
        left, bottom, right, top = shapely.MultiPoint(points).bounds
        centre = (left + right) / 2, (bottom + top) / 2
        reach = max(math.dist(point, centre) for point in points)
        for step in range(-turns, turns + 1) if reach else [0]:
            swing = slack * step / turns * (1 - 1e-9)
            turn = math.degrees(2 * math.asin(swing / 2 / reach)) if step else 0.0
            moves = [complex(*turned(p, centre, turn)) - complex(*p) for p in points]
            for way in (1j ** (4 * number / directions) for number in range(directions)):
                aside = [move / way for move in moves]
                room = min(math.sqrt(slack**2 - m.imag**2) - m.real for m in aside)
                for by in (way * room * share for share in shares):
                    yield piece["id"], (by.real, by.imag), turn


def changed_by_brute_force(file, verdict_of, nudges):
    """The first of `nudges` that changes the verdict and leaves the bases apart."""
    before = verdict_of(tablejudge.load(file))
    for nudge in nudges:
        table = tablejudge.load(nudged(file, *nudge)[0])
        if verdict_of(table) != before and not bases_overlap(table):
            return nudge
    return None


def bases_overlap(table):
    return any("overlap" in warning for warning in table.warnings)


def random_move(seed):
    """A file, a path and orders for `m0`: a short walk, or a charge that ends near contact."""
    rng = random.Random(seed)
    file = random_file(seed, terrain=1, span=220, snap=10 * (seed % 2), rules="netepic", apart=True)
    file["options"] = {"zone_radius": rng.choice([10, 20, 30])}
    mover, enemy = file["models"][:2]
    mover["move"] = rng.choice([60, 200])
    if rng.random() < 0.5:
        legs = range(rng.choice([1, 1, 2]))
        return (
            file,
            [[part + rng.uniform(-50, 50) for part in mover["at"]] for _ in legs],
            "advance",
        )
    (x, y), (to_x, to_y) = shapely.shortest_line(base_of(mover), base_of(enemy)).coords
    apart = max(0.1, math.dist((x, y), (to_x, to_y)))
    share = 1 - rng.choice([0.05, rng.uniform(-3, 3)]) / apart
    end = [mover["at"][0] + (to_x - x) * share, mover["at"][1] + (to_y - y) * share]
    return file, [end], "charge"
