"""What an action and an undo cost as a game goes on, and the searches that a player waits for."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import tablejudge
from benchmarks.fleets import army_table
from benchmarks.sight import cpu_seconds
from tablejudge.geometry.compiling import set_mode

TURNS, MOVERS = 50, 100


def each(work: Callable[..., object], items: list) -> float:
    """Microseconds for one, by the median of batches of ten."""
    batches = (items[first : first + 10] for first in range(0, len(items), 10))
    return (
        median(cpu_seconds(partial(list, map(work, batch))) / len(batch) for batch in batches) * 1e6
    )


def actions() -> Iterator[str]:
    game = tablejudge.Game(tablejudge.load(army_table(0, times=10)))
    yield "| among 1,000 stands | a bare `move` | the action | ratio | undo |"
    yield "| --- | --- | --- | --- | --- |"
    for turn in range(1, TURNS + 1):
        table, step = game.table, (-1) ** turn
        moves = [
            {"model": model.id, "path": [[model.at[0] + step, model.at[1]]]}
            for model in table.models[:MOVERS]
        ]
        moves = [move for move in moves if tablejudge.move(table, **move).legal]
        bare = each(lambda move, table=table: tablejudge.move(table, **move), moves)
        played = [{"do": "move", **move} for move in moves]
        action = each(game.play, played)
        undo = each(lambda _: game.undo(), game.actions[-len(played) // 2 :])
        if turn in (1, TURNS):
            times = f"{bare:.0f} µs | {action:.0f} µs | {action / bare:.2f} | {undo:.0f} µs"
            yield f"| turn {turn} | {times} |"
        game.play({"do": "next-turn"})


def searches() -> Iterator[str]:
    stand = {"base": "stand", "move": 100}
    models = [
        stand
        | {
            "id": f"{side}-{n}",
            "side": side,
            "unit": side,
            "at": [400 + n % 5 * gap, y + n // 5 * gap],
        }
        for side, gap, y in (("red", 30, 200), ("blue", 90, 380))
        for n in range(10)
    ]
    field = {"rules": "netepic", "size": [1200, 900], "models": models}
    fleet = tablejudge.example("armada-battle").to_dict()
    asked = {
        "`unit_move` of ten stands to a place": (
            field,
            {"ask": "unit_move", "unit": "red", "to": [380, 260]},
        ),
        "the same, as a charge": (field, {"ask": "unit_move", "unit": "red", "target": "blue"}),
        "`sail` to the best shot": (
            fleet,
            {"ask": "sail", "model": "monolith", "target": "smasher"},
        ),
    }
    yield "| without compiled code, on a new table | time |"
    yield "| --- | --- |"
    set_mode("plain")
    for name, (table, question) in asked.items():
        times = [
            cpu_seconds(partial(tablejudge.ask, tablejudge.load(table), question)) for _ in "123"
        ]
        yield f"| {name} | {median(times):.2f} s |"
    set_mode("auto")


def run() -> list[str]:
    return [*actions(), "", *searches()]
