"""What an action and an undo cost as a game goes on."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import tablejudge
from benchmarks.fleets import army_table
from benchmarks.jobs import cpu_seconds

TURNS, MOVERS = 50, 100


def each(work: Callable[..., object], items: list) -> float:
    """Give the microseconds for one item, by the median of batches of ten."""
    batches = (items[first : first + 10] for first in range(0, len(items), 10))
    return (
        median(cpu_seconds(partial(list, map(work, batch))) / len(batch) for batch in batches) * 1e6
    )


def run() -> Iterator[str]:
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
