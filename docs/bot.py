"""A bot that plays both sides of a battle: `python docs/bot.py armada-battle game.yaml`.

tablejudge judges the geometry. The dice and the damage here are made up.
"""

import math
import random
import sys

import tablejudge


def play(name: str, turns: int = 5) -> tablejudge.Game:
    game, dice = tablejudge.Game(tablejudge.example(name)), random.Random(1)
    take_turn = sail_and_fire if game.table.to_dict()["rules"] == "armada" else advance_and_fight
    for _ in range(turns):
        take_turn(game, dice)
        game.play({"do": "next-turn"})
    return game


def nearest_enemy(table: tablejudge.Table, id: str) -> str | None:
    me, pieces = table[id], (table[other] for other in table)
    enemies = [piece for piece in pieces if piece.get("side", me["side"]) != me["side"]]
    nearest = min(enemies, key=lambda enemy: math.dist(me["at"], enemy["at"]), default=None)
    return nearest["id"] if nearest else None


def wound(game: tablejudge.Game, id: str, most: int) -> None:
    wounds = game.table[id].get("data", {}).get("wounds", 0) + 1
    hurt = {"do": "set", "id": id, "keys": {"data": {"wounds": wounds}}}
    game.play(hurt if wounds < most else {"do": "remove", "id": id})


def sail_and_fire(game: tablejudge.Game, dice: random.Random) -> None:
    for ship in tablejudge.status(game.table).wind_order or ():
        if ship not in game.table or not (target := nearest_enemy(game.table, ship)):
            continue
        best = tablejudge.sail(game.table, ship, target=target)
        if best.speed == "anchored":  # It keeps under way if it can.
            on = tablejudge.sail(game.table, ship, speed="steady", turns=best.turns, target=target)
            best = on if on.legal else best
        # A ship with no legal course collides, and so goes as far as it can.
        course = {"speed": best.speed, "turns": best.turns, "collide": not best.legal}
        game.play({"do": "sail", "model": ship, **course})
        if best.visibility and dice.random() < (0.8 if best.visibility == "full" else 0.5):
            wound(game, target, most=4)


def advance_and_fight(game: tablejudge.Game, dice: random.Random) -> None:
    waiting = tablejudge.status(game.table).yet_to_move
    for unit, leader in {game.table[id].get("unit"): id for id in waiting}.items():
        if not unit or not (target := nearest_enemy(game.table, leader)):
            continue
        plan = tablejudge.unit_move(game.table, unit, target=target)
        if not plan.contacts:
            plan = tablejudge.unit_move(game.table, unit, to=game.table[target]["at"])
        for move in plan.to_dict()["moves"]:
            game.play({"do": "move", **move})
    for pair in tablejudge.status(game.table).engaged:
        if all(id in game.table for id in pair):
            wound(game, dice.choice(pair), most=1)


if __name__ == "__main__":
    played = play(sys.argv[1])
    tablejudge.save(played, sys.argv[2])
    print(f"Played {len(played.actions)} actions. {tablejudge.status(played.table).headline}")
