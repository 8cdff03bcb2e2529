"""How firm a ruling on sight is: other readings, other spreads of the arc, and close calls."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablejudge.rulings.close_call import Nudge, say_close_call
from tablejudge.rulings.readings import Reading, other_readings, say_readings
from tablejudge.table.options import Options
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import blockers_between
from tablejudge.visibility.nudges import nudge_for_sight
from tablejudge.visibility.spreads import OtherSpread as OtherSpread
from tablejudge.visibility.spreads import other_spreads, say_spreads
from tablejudge.visibility.verdicts import judge


@dataclass(frozen=True)
class SightDoubts:
    """Fields of the answer, None where not asked for, and the sentences that go with them."""

    other_readings: tuple[Reading, ...] | None = None
    other_spreads: tuple[OtherSpread, ...] | None = None
    close_call: bool | None = None
    nudge: Nudge | None = None
    reasons: tuple[str, ...] = ()


def doubt_sight(
    table: Table,
    model: Model,
    target: Model,
    position: str | None,
    verdict: str,
    *,
    readings: bool,
    slack: float | None,
    in_doubt: bool = False,
) -> SightDoubts:
    """What would change `verdict`. `slack` is in millimetres.

    A ruling that is `in_doubt` for another reason is never said to be no close call.
    """
    others = spreads = nudge = None
    reasons = []
    blockers = blockers_between(table, model, target)
    if readings:
        others = other_readings(
            table,
            _options_that_matter(table.options, verdict, position is not None, bool(blockers)),
            verdict,
            lambda other: judge(model, target, position, blockers, other.options).visibility,
        )
        reasons.append(say_readings(verdict, others))
    if readings and position:
        spreads = other_spreads(model, target, position, blockers, table.options)
        reasons.append(say_spreads(spreads, position, table.options))
    if slack is not None:
        nudge = nudge_for_sight(table, model, target, position, slack)
        if nudge or not in_doubt:
            reasons.append(say_close_call(nudge, slack, table.units))
    close_call = None if slack is None else nudge is not None
    return SightDoubts(others, spreads, close_call, nudge, tuple(reasons))


def _options_that_matter(
    options: Options, verdict: str, shooting: bool, obstructed: bool
) -> Iterator[str]:
    if shooting and verdict != "blocked":
        yield "half_in_arc"
    if shooting and obstructed:
        yield from ("lines_from", "line_in_arc")
    # One viewpoint sees no more than all of them, and never decides what is blocked.
    if obstructed and verdict == ("full" if options.viewpoint == "any" else "partial"):
        yield "viewpoint"
