"""NetEA's charge for the slow referee, from its written definition, and random tables for it."""

import math
import random

import numpy as np
from support.move_oracle import TOUCH, Oracle, apart, body

ZONES = {"infantry": 50, "vehicle": 50, "scout": 100}


class NearestOracle(Oracle):
    """Judges the zones of a move on engage orders."""

    def __init__(self, table, path):
        super().__init__(table | {"options": {}}, path, "charge")
        self.allowance = self.mover["move"]
        self.enemies = [model for model in self.others if model["side"] != self.mover["side"]]

    def enters(self, enemy):
        measure, radius = self.to(body(enemy)), ZONES[enemy["class"]]
        if self.touching(enemy):
            return False
        if measure(self.poses[0])[0] <= radius + TOUCH:
            return measure(self.poses[-1])[0] <= radius + TOUCH
        return self.first(measure, radius, touching=True) is not None

    def heads_for(self, enemy):
        legs = [leg for leg in np.diff(self.poses[:, :2], axis=0) if leg.any()]
        way = np.append(legs[-1] / np.hypot(*legs[-1]), 0)
        gaps = self.to(body(enemy))(self.poses[-1] + np.arange(0, 400, 0.25)[:, None] * way)
        return gaps.min() <= 1 and gaps.argmin() > 0

    def allows(self, target, entered):
        far = {m["id"]: self.to(body(m))(self.poses[0])[0] for m in (target, *entered)}
        return all(
            far[target["id"]] <= far[owner["id"]] + TOUCH
            and (owner.get("unit") == target.get("unit") or owner["class"] == "scout")
            for owner in entered
        )

    def outcome(self):
        entered = [enemy for enemy in self.enemies if self.enters(enemy)]
        if not entered:
            return "clear"
        if self.contacts:
            return "contact" if any(self.allows(t, entered) for t in self.contacts) else "barred"
        spent = self.length >= self.allowance - 1 - TOUCH
        aimed = (t for t in self.enemies if spent and self.allows(t, entered))
        return "short" if any(map(self.heads_for, aimed)) else "barred"


def battle(seed, friends=0):
    """A mover and its friends below a ragged line of two units, with scouts and perhaps a rock."""
    rng, models = random.Random(seed), []

    def place(name, side, left, right, bottom, top, **more):
        base = rng.choice([{"diameter": 20}, {"length": 20, "width": 20}])
        for _ in range(50):
            at = [rng.uniform(left, right), rng.uniform(bottom, top)]
            if all(math.dist(at, model["at"]) > 29 for model in models):
                model = {"id": name, "side": side, "base": base, "at": at, "class": "infantry"}
                models.append(model | {"facing": rng.choice([0, rng.uniform(0, 90)])} | more)
                return

    place("mover", "red", 40, 260, 30, 130, move=rng.choice([70, 150, 250]))
    units = rng.choice([[{}], [{"unit": "a"}], [{"unit": "a"}, {"unit": "a"}, {"unit": "b"}, {}]])
    for n in range(5):
        scout = {"class": "scout", "unit": "eyes"} if rng.random() < 0.2 else {}
        place(f"m{n}", "blue", 40, 260, 170, 250, **rng.choice(units) | scout)
    for n in range(friends):
        place(f"f{n}", "red", 20, 280, 20, 100, move=200)
    rock = {"id": "rock", "circle": {"at": [rng.uniform(60, 240), 150], "diameter": 24}}
    clear = all(math.dist(rock["circle"]["at"], model["at"]) > 27 for model in models)
    return {"rules": "netea", "size": [300, 420], "models": models, "terrain": [rock] * clear}


def sampled_charge(rng, table, name="mover"):
    """A path at an enemy, perhaps with a bend: into contact, or until its move is about spent."""
    mover = next(model for model in table["models"] if model["id"] == name)
    enemies = [model for model in table["models"] if model["side"] == "blue"]
    enemies.sort(key=lambda enemy: math.dist(enemy["at"], mover["at"]))
    target = rng.choice(enemies[:2] * 2 + enemies)
    start, centre = np.array(mover["at"]), np.array(target["at"])
    bend = centre + (start - centre) * rng.uniform(0.4, 1) + [rng.gauss(0, 25) for _ in "xy"]
    path = [bend] if rng.random() < 0.6 else []
    last = outside = path[0] if path else start
    inside = centre + [rng.uniform(-9, 9) for _ in "xy"]
    for _ in range(16):
        middle = (outside + inside) / 2
        clear = apart(mover, [*middle, mover["facing"]], body(target))[0] > 0.05
        outside, inside = (middle, inside) if clear else (outside, middle)
    left = mover["move"] - math.dist(start, last) - rng.choice([0, 0, 0.9, 1.1, 20])
    if 0 < left < math.dist(last, outside):
        veer = [rng.choice([0, 0, 0, 45]), 0]
        outside = last + (outside + veer - last) * left / math.dist(last, outside + veer)
    return [point.tolist() for point in (*path, outside)]
