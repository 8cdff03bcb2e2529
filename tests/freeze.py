"""Freeze thousands of seeded answers, and hold a change to them. It is no part of the suite.

python tests/freeze.py write FILE            before the change
python tests/freeze.py check FILE [ASK...]   after it
"""

import json
import math
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import shapely
from support import opinions, route_tables, sight_tables, terrain_oracle

import tablejudge

WORDING = {"headline", "fact", "doubt", "rule", "reasons", "warnings"}
SIGHT_OPTIONS = [
    {},
    {"lines_from": "whole-base", "half_in_arc": "partial"},
    {"line_in_arc": False, "broadside_spread": 20},
    {"filled_arc_counts": True, "unmasked_needed": 0.5},
    {"viewpoint": "single"},
]


def sight_questions(seed):
    file = sight_tables.random_table(seed, seed % 2 == 0, blockers=1 + seed % 6)
    asked = sight_tables.random_question(seed, file)
    asked["options"] = asked.get("options", {}) | SIGHT_OPTIONS[seed // 2 % 5]
    doubts = {"readings": True, "slack": 2} if seed % 7 == 0 else {}
    yield file, {"ask": "sight", "model": "a", "target": "b", **asked, **doubts}
    if seed % 3 == 0:
        yield file, {"ask": "view", "model": "a", **asked}
    if seed % 8 < 2:
        file = opinions.random_file(seed, snap=10 * (seed % 2))
        file["options"] = SIGHT_OPTIONS[seed // 8 % 4]
        yield file, {"ask": "targets", "model": "m0"}
        yield file, {"ask": "view", "model": "m1"}
        hidden_from = ("shots", "sight")[seed // 32 % 2]
        yield file, {"ask": "cover", "model": "m0", "step": 40, "hidden_from": hidden_from}
        yield file, {"ask": "sight_matrix", "position": (None, "left", "front")[seed % 3]}


def movement_questions(seed):
    rng, snapped = random.Random(seed), seed % 2 == 0
    file = route_tables.skirmish(rng, snapped)
    file["options"]["on_entry"] = rng.choice(["forbid", "forbid", "free-shot"])
    for model in file["models"]:
        model |= {"move": rng.choice([60, 150, 400]), "unit": model["side"]}
    goal, turning = route_tables.place(rng, snapped), seed % 12 < 2
    mover = {"model": "mover", "orders": rng.choice(["advance", "charge"])}
    path = [[*route_tables.place(rng, snapped), rng.choice([0, 45, 100])], goal][seed % 3 > 0 :]
    doubts = {"readings": True, "slack": 2} if seed % 3 == 0 else {}
    yield file, {"ask": "move", **mover, "path": path, **doubts}
    yield file, {"ask": "route", **mover, "to": goal, "turning": turning}
    yield file, {"ask": "route", "model": "mover", "target": "target", "turning": turning}
    charge = tablejudge.route(tablejudge.load(file), "mover", target="target").path or path
    moves = [{"model": "mover", "path": charge, "orders": "charge"}, {"model": "m0", "path": path}]
    yield file, {"ask": "move", **moves[0], **doubts}
    if seed % 4 < 2:
        yield file, {"ask": "phase", "moves": moves}
        yield file, {"ask": "reach", **mover, "turning": seed % 40 == 1}
        yield file, {"ask": "screen", "model": "mover", "to": goal}
        yield file, {"ask": "coherency", "unit": "marines"}
        rule = {"under_template": rng.choice(["touched", "centre", "half"])}
        yield file, {"ask": "barrage", "side": "marines", "options": rule}
    if seed % 6 == 0:
        pitch, y = rng.choice([55, 80, 100, 110]), lambda: 200 + rng.choice([0, 0, 30])
        line = [route_tables.stand(f"m{n}", pitch * (n + 0.5), y()) for n in range(3)]
        orks = [route_tables.stand(f"ork{n}", 20 + 55 * n, 110, move=260) for n in range(3)]
        options = {"charge_through": file["options"]["charge_through"]}
        file = {"rules": "netepic", "size": [3 * pitch, 400], "models": line + orks}
        for ask in ("breakthrough", "screen"):
            yield file, {"ask": ask, "model": "ork1", "to": [pitch, 320], "options": options}


def other_questions(seed):
    """NetEA, hills and woods, stated errors, and the questions that the rest leave out."""
    rng = random.Random(seed)
    file = terrain_oracle.random_table(seed, models=5)
    yield file, {"ask": "sight", "model": "m0", "target": "m1", "readings": True, "slack": 3}
    yield file, {"ask": ("view", "targets")[seed % 2], "model": "m2"}
    file = opinions.random_file(seed, apart=True)
    for model in file["models"]:
        model |= {"move": 30} | ({"error": 2} if seed % 4 == 0 else {})
    yield file, {"ask": "sight", "model": "m0", "target": "m1"}
    yield file, {"ask": "measure", "model": "m0", "target": "t0", "within": 60}
    yield file, {"ask": "measure", "model": "m0", "target": "m1"}
    yield file, {"ask": "passage", "model": "m0", "between": ["m1", rng.choice(["t1", None])]}
    yield file, {"ask": "sail", "model": "m0", "speed": "battle", "turns": [rng.randint(-50, 50)]}
    if seed % 5 == 0 and "length" in file["models"][0]["base"]:
        yield file, {"ask": "sail", "model": "m0", "target": "m1"}
    for file, question in movement_questions(seed + 1000):
        file = file | {"rules": "netea", "options": {}}
        yield file, {key: question[key] for key in question.keys() - {"options"}}
    file, path, orders = opinions.random_move(seed)
    file["rules"] = ("netepic", "netea")[seed % 2]
    for model in file["models"]:
        model |= {"unit": model["side"], "move": 80} | ({"error": 1} if seed % 3 == 0 else {})
    move = {"model": "m0", "path": path, "orders": orders}
    yield file, {"ask": "move", **move, "slack": 2, "readings": True}
    yield file, {"ask": "passage", "model": "m0", "between": ["m1", "m3"]}
    yield file, {"ask": "coherency", "unit": "red", "readings": True}
    yield file, {"ask": "status"}
    yield file, {"ask": "play", "actions": [{"do": "move", **move}, {"do": "next-turn"}]}
    yield file, {"ask": "route", "model": "m0", "to": [200, 20], "nearest": True}
    goal = {"target": "blue"} if seed % 3 else {"to": [110, 110]}
    yield file, {"ask": "unit_move", "unit": "red", **goal}


def answer_to(case):
    file, question = case
    table = tablejudge.load(file)
    if question["ask"] == "sight_matrix":
        matrix = tablejudge.sight_matrix(table, question["position"])
        return {name: array.tolist() for name, array in vars(matrix).items()}
    return tablejudge.ask(table, question).to_dict()


def differences(old, new, place=""):
    """Words and new fields may differ, and regions and areas by the drawing of their curves."""
    if place == ".region":
        before, after = map(shapely.geometry.shape, (old, new))
        if (area := before.symmetric_difference(after).area) > 0.01 * before.length + 1e-6:
            yield f"{place}: {area:.3g} of {before.area:.3g} differs"
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - WORDING:
            yield from differences(old[key], new.get(key), f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{number}]")
    elif isinstance(old, float) and isinstance(new, int | float):
        if not math.isclose(old, new, rel_tol=1e-4 * (place == ".area"), abs_tol=1e-6):
            yield from [f"{place}: {old} is now {new}"] * (old == old or new == new)
    elif old != new:
        yield f"{place}: {str(old)[:300]} is now {str(new)[:300]}"


def main(action, name, *asks):
    tablejudge.warm_up()
    if action == "write":
        cases = [case for seed in range(1200) for case in sight_questions(seed)]
        cases += [case for seed in range(400) for case in movement_questions(seed)]
        cases += [case for seed in range(120) for case in other_questions(seed)]
    else:
        frozen = dict(enumerate(json.loads(Path(name).read_text())))
        frozen = {n: row for n, row in frozen.items() if not asks or row[0][1]["ask"] in asks}
        cases = [case for case, _ in frozen.values()]
    with ProcessPoolExecutor(initializer=tablejudge.warm_up) as pool:
        answers = list(pool.map(answer_to, cases, chunksize=20))
    if action == "write":
        Path(name).write_text(json.dumps(list(zip(cases, answers, strict=True))))
        return print(f"Froze {len(cases)} answers.")
    changed = 0
    for (number, ((_, question), old)), new in zip(frozen.items(), answers, strict=True):
        if found := list(differences(old, new)):
            changed += 1
            print(number, question["ask"], *found[:3], sep="  ")
    print(f"{changed} of {len(cases)} answers changed.")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
