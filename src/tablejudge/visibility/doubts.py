"""How firm a ruling on sight is: other readings, other spreads of the arc, and close calls."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablejudge.rulings.close_call import Nudge, say_close_call
from tablejudge.rulings.readings import (
    Reading,
    other_readings,
    readings_together,
    say_readings,
    say_together,
)
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import is_edge
from tablejudge.visibility.blockers import blockers_between, height_of
from tablejudge.visibility.grading import Visibility
from tablejudge.visibility.nudges import nudge_for_sight
from tablejudge.visibility.spreads import OtherSpread as OtherSpread
from tablejudge.visibility.spreads import other_spreads, say_spreads
from tablejudge.visibility.verdicts import judge

_OF_SHOTS = ("half_in_arc", "lines_from", "line_in_arc")


@dataclass(frozen=True)
class SightDoubts:
    """Fields of the answer, None where not asked for, and the sentences that go with them."""

    other_readings: tuple[Reading, ...] | None = None
    other_spreads: tuple[OtherSpread, ...] | None = None
    close_call: bool | None = None
    nudge: Nudge | None = None
    reasons: tuple[str, ...] = ()
    #: If no single reading changes the verdict: several that do so together.
    together: tuple[Reading, ...] = ()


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
    others = nudge = None
    spreads: tuple[OtherSpread, ...] | None = None
    together: tuple[Reading, ...] = ()
    reasons = []
    blockers = blockers_between(table, model, target)
    if readings:

        def under(other: Table) -> Visibility:
            counting = blockers_between(other, model, target)
            return judge(other, model, target, position, counting).visibility

        options = list(_options_that_matter(table, verdict, position, bool(blockers)))
        if height_of(table, model) > height_of(table, target):
            options.append("see_over")
        others = other_readings(table, options, verdict, under)
        if position and blockers and not others:
            together = readings_together(table, _OF_SHOTS, verdict, under)
        reasons.append(say_together(table, together) if together else say_readings(verdict, others))
    if readings and position:
        spreads = ()
        if is_edge(table, position):
            spreads = other_spreads(table, model, target, position, blockers)
            reasons.append(say_spreads(spreads, position, table.options))
    if slack is not None:
        nudge = nudge_for_sight(table, model, target, position, slack)
        if nudge or not in_doubt:
            reasons.append(say_close_call(nudge, slack, table.units))
    close_call = None if slack is None else nudge is not None
    return SightDoubts(others, spreads, close_call, nudge, tuple(reasons), together)


def _options_that_matter(
    table: Table, verdict: str, position: str | None, obstructed: bool
) -> Iterator[str]:
    if position and verdict != "blocked":
        yield "half_in_arc"
    if position and obstructed:
        yield from ["lines_from"] if is_edge(table, position) else []
        yield "line_in_arc"
    # One viewpoint sees no more than all of them, and never decides what is blocked.
    if obstructed and verdict == ("full" if table.options.viewpoint == "any" else "partial"):
        yield "viewpoint"
