"""How firm a ruling on a move is: other readings and close calls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablejudge.movement.judge import Judgement, judge_move
from tablejudge.movement.nudges import VERDICTS, nudge_for_move
from tablejudge.movement.path import Waypoint
from tablejudge.rulings.close_call import Nudge, say_close_call
from tablejudge.rulings.readings import Reading, other_readings, say_readings
from tablejudge.table.options import OPTIONS
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


@dataclass(frozen=True)
class MoveDoubts:
    """Fields of the answer, None where not asked for, and the sentences that go with them."""

    other_readings: tuple[Reading, ...] | None = None
    close_call: bool | None = None
    nudge: Nudge | None = None
    reasons: tuple[str, ...] = ()


def doubt_move(
    table: Table,
    mover: Model,
    path: Sequence[Waypoint],
    orders: Orders,
    legal: bool,
    *,
    readings: bool,
    slack: float | None,
) -> MoveDoubts:
    """What would change the verdict that a move is `legal` or not. `slack` is in millimetres."""
    move, verdict = judge_move(table, mover, path, orders), VERDICTS[legal]
    others = nudge = None
    reasons = []
    if readings:
        others = other_readings(
            table,
            _options_that_matter(move),
            verdict,
            lambda other: VERDICTS[judge_move(other, mover, path, orders).legal],
        )
        reasons.append(say_readings(verdict, others))
    if slack is not None:
        nudge = nudge_for_move(table, move, path, slack)
        reasons.append(say_close_call(nudge, slack, table.units))
    return MoveDoubts(others, None if slack is None else nudge is not None, nudge, tuple(reasons))


def _options_that_matter(move: Judgement) -> Iterator[str]:
    """No reading mends a fault other than a zone or a collision."""
    if all(fault.code in ("zone", "collision") for fault in move.faults):
        for name, option in OPTIONS.items():
            if option.topic == "move" and (move.orders.charge or name != "charge_through"):
                yield name
