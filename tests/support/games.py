"""Seeded games of random actions, many of them illegal."""

import random
from functools import cache

import tablejudge

EXAMPLES = ("valley", "skirmish-line", "example-b", "armada-battle")
_example = cache(tablejudge.example)


def random_action(chance, table):
    model = table[chance.choice(table.models).id]
    step = 40 / table.units.mm
    near = [part + chance.uniform(-step, step) for part in model["at"]]
    orders = chance.choice([None, *table.pack.orders])
    new = f"new-{chance.random()}"
    actions = [
        *[{"do": "move", "model": model["id"], "path": [near], "orders": orders}] * 4,
        {"do": "orders", "model": model["id"], "orders": orders},
        {"do": "set", "id": model["id"], "keys": {"at": near, "facing": chance.uniform(0, 360)}},
        {"do": "set", "id": model["id"], "keys": {"data": {"wounds": chance.randrange(3)}}},
        {"do": "set", "id": model["id"], "keys": {"unit": chance.choice([None, "odd"])}},
        {"do": "add", "model": {**model, "id": new, "at": near}},
        {"do": "add", "terrain": {"id": new, "circle": {"at": near, "diameter": step / 4}}},
        *[{"do": "remove", "id": chance.choice(list(table))}] * (len(table.models) > 2),
        {"do": "next-turn"},
    ]
    return chance.choice(actions)


def random_game(seed, length=10):
    """The game, and its table at the start and after each action that was made."""
    chance = random.Random(seed)
    game = tablejudge.Game(_example(chance.choice(EXAMPLES)))
    tables = [game.table]
    for _ in range(length):
        if game.play(random_action(chance, game.table)).legal:
            tables.append(game.table)
        assert game.table is tables[-1]
    return game, tables
