"""Is this move legal?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from tablejudge.budget import OutOfBudget
from tablejudge.explain.doubts import reasons_with_confidence, short_if_unsure
from tablejudge.explain.findings import CHECK_IT, listed
from tablejudge.explain.moves import (
    explain,
    move_assumptions,
    move_in_short,
    say_squeeze,
    say_stop,
    unit_warnings,
)
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.options import OPTIONS
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.approaches import Stop, stop_of
from tablejudge.questions.answers import Answer, Standing, VerdictName, Waypoints, legality
from tablejudge.questions.declaring import (
    Length,
    ModelId,
    OptionValues,
    OrdersName,
    Path,
    in_the_pass,
    question,
)
from tablejudge.rules.gaps import squeeze_in
from tablejudge.rules.moves import Code, Judgement, judge_move, newly_pinned
from tablejudge.rules.orders import overridden_orders
from tablejudge.rules.paths import read_path, terrain_crossed, written_path
from tablejudge.uncertainty.close_calls import Nudge, say_close_call
from tablejudge.uncertainty.confidence import Remedy
from tablejudge.uncertainty.disputes import (
    Reading,
    other_readings,
    readings_together,
    say_other_way,
    say_readings,
    say_together,
)
from tablejudge.uncertainty.moves import move_confidence, nudge_for_move


@dataclass(frozen=True)
class Violation:
    """A rule that a move breaks."""

    code: Code
    #: The model or terrain concerned, if there is one.
    by: str | None
    #: The distance travelled when it first happens.
    after: float


@dataclass(frozen=True, kw_only=True)
class MoveAnswer(Answer):
    """Whether a move is legal, and what follows from it."""

    legal: bool
    length: float
    #: None if unlimited.
    allowance: float | None
    violations: Annotated[tuple[Violation, ...], InCases.ANY_ORDER]
    #: The enemies touched at the end. This and the next two are empty for an illegal move.
    contacts: tuple[str, ...]
    #: The models newly pinned, the mover included.
    pins: tuple[str, ...]
    #: The enemies that may shoot at the mover as it passes.
    free_shots: tuple[str, ...]
    #: The terrain that the base passes over without being stopped, in the order met.
    crosses: Annotated[tuple[str, ...], InCases.ANY_ORDER] = ()
    #: The longest first part of the path that is a legal move. None if all of it is, or none.
    stop: Waypoints | None = None
    #: Each single change of an option that changes the verdict. None unless asked for.
    other_readings: tuple[Reading, ...] | None = None
    #: Whether nudging one piece within the slack changes the verdict. None unless asked for.
    close_call: bool | None = None
    nudge: Annotated[Nudge | None, InCases.LEFT_OUT] = None
    #: As for `sight`.
    confidence: float | None = None
    remedy: Annotated[Remedy | None, InCases.LEFT_OUT] = None
    evidence: Judgement = hidden()
    #: The move that `stop` is.
    stopped: Judgement | None = hidden()

    def standing(self) -> Standing:
        return legality(self.legal)


@question("Is this move legal?", in_the_pass(model="runner", path=[[80, 185]]))
def move(
    table: Table,
    model: ModelId,
    path: Path,
    *,
    orders: OrdersName | None = None,
    readings: bool = False,
    slack: Length | None = None,
    options: OptionValues | None = None,
) -> MoveAnswer:
    """Judge one model's move along a path: its zones, collisions, allowance and contacts.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> answer = tablejudge.move(valley, "second", [(530, 440)])
    >>> answer.legal, answer.violations[0].code, answer.violations[0].by
    (False, 'zone', 'marine')
    """
    table = table.with_options(options)
    mover = table.model(model)
    waypoints = read_path(path, table.units)
    judgement = judge_move(table, mover, waypoints, table.orders_of(mover, orders))
    sure, squeeze = move_confidence(table, judgement, waypoints), squeeze_in(table, judgement)
    others, nudge, reasons = None, None, []
    doubts: list[str] = []
    if readings:

        def under(other: Table) -> VerdictName:
            return judge_move(other, mover, waypoints, judgement.orders).verdict

        disputed = list(_options_that_matter(table, judgement))
        others, together = other_readings(table, disputed, judgement.verdict, under), None
        if disputed and not others:
            together = readings_together(
                table, ("on_entry", "pass_friends"), judgement.verdict, under
            )
        doubts += [say_together(table, together)] if together else map(say_other_way, others)
        reasons.append(doubts[0] if together else say_readings(judgement.verdict, others))
    if slack is not None:
        within = table.units.read(slack)
        try:
            nudge = nudge_for_move(table, judgement, waypoints, within)
            said = say_close_call(nudge, within, table.units)
        except OutOfBudget:
            said = "No close call was found, but the path is too long to try every nudge."
        # Each side of a gap may be off by the slack.
        tight = squeeze is not None and squeeze.short_by <= 2 * within
        if nudge or not (tight or (sure and not sure.is_firm)):
            reasons.append(said)
        if nudge or tight:
            doubts.insert(0, reasons[-1] if nudge else CHECK_IT)
    answer = move_answer(
        table, judgement, reasons, (*table.warnings, *unit_warnings(table, judgement))
    )
    return replace(
        answer,
        **short_if_unsure(
            move_in_short(table, judgement, squeeze, doubts), judgement.verdict, sure
        ),
        reasons=reasons_with_confidence(answer.reasons, judgement.verdict, sure),
        other_readings=others,
        close_call=None if slack is None else nudge is not None,
        nudge=nudge,
        confidence=sure.share if sure else None,
        remedy=sure.remedy if sure else None,
    )


def move_answer(
    table: Table, move: Judgement, doubts: Sequence[str] = (), warnings: tuple[str, ...] = ()
) -> MoveAnswer:
    """A judgement in the table's units, with its reasons."""
    length, squeeze = table.units.length, squeeze_in(table, move)
    pins = newly_pinned(table, move) if move.legal else ()
    reasons = [*explain(table, move, pins)]
    crosses = tuple(piece.id for piece, _ in terrain_crossed(table, move.mover, move.steps))
    if crosses:
        reasons.append(f"Its path crosses {listed(crosses)}.")
    if squeeze:
        narrow = f"The gap is {table.units.say(squeeze.short_by)} too narrow."
        reasons.append(f"{narrow} {say_squeeze(table, move, squeeze)}")
    stop, proven = Stop(None) if move.legal else stop_of(table, move)
    if stop and stop.steps:
        reasons.append(say_stop(table, stop))
    if not proven:
        reasons.append(
            "The path is too long to try every place on it, so a later stop may be legal."
        )
    return MoveAnswer(
        legal=move.legal,
        length=length(move.length),
        allowance=None if move.allowance is None else length(move.allowance),
        violations=tuple(Violation(f.code, f.by, length(f.after)) for f in move.faults),
        contacts=tuple(enemy.id for enemy in move.contacts if move.legal),
        pins=pins,
        crosses=crosses,
        stop=written_path(stop.path, table.units) if stop else None,
        free_shots=tuple(shot.by for shot in move.free_shots if move.legal and shot.by),
        **move_in_short(table, move, squeeze, ()),
        reasons=(*reasons, *doubts, *move_assumptions(table, move)),
        warnings=warnings + overridden_orders(table, move.mover, move.orders),
        judged=table,
        evidence=move,
        stopped=stop,
    )


def _options_that_matter(table: Table, move: Judgement) -> Iterator[str]:
    """No reading mends a fault other than a zone, or a collision with a friend."""
    rest = [fault for fault in move.faults if fault.code != "zone"]
    hit = (
        table.piece(fault.by) if fault.code == "collision" and fault.by else None for fault in rest
    )
    if all(isinstance(piece, Model) and piece.side == move.mover.side for piece in hit):
        yield from (name for name, option in OPTIONS.items() if option.topic == "move")
