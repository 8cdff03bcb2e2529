"""Is this move legal?"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.explain.findings import Finding
from tablejudge.explain.moves import (
    explain_move,
)
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.table import Table
from tablejudge.planning.approaches import Stop, stop_of
from tablejudge.questions.answers import (
    DisputedAnswer,
    Waypoints,
    answer_class,
)
from tablejudge.questions.declaring import (
    Length,
    ModelId,
    OptionValues,
    OrdersName,
    Path,
    in_the_pass,
    question,
)
from tablejudge.rules.moves import Code, Judgement, judge_move
from tablejudge.rules.paths import read_path, written_path
from tablejudge.uncertainty.moves import MoveDispute


@dataclass(frozen=True)
class Violation:
    """A rule that a move breaks."""

    code: Code
    #: This model or terrain is concerned, if any is.
    by: str | None
    #: The move has gone this far when it first happens.
    after: float


@answer_class
class MoveAnswer(DisputedAnswer):
    """Whether a move is legal, and what follows from it."""

    legal: bool
    length: float
    #: It is None if there is no limit.
    allowance: float | None
    violations: Annotated[tuple[Violation, ...], InCases.ANY_ORDER]
    #: These enemies are touched at the end. This and the next two are empty for an illegal move.
    contacts: tuple[str, ...]
    #: These are newly pinned, the mover included.
    pins: tuple[str, ...]
    #: These enemies may shoot at the mover as it passes.
    free_shots: tuple[str, ...]
    dispute: MoveDispute = hidden()
    evidence: Judgement = hidden()
    #: An action adds these findings to the question's.
    of_the_action: tuple[Finding, ...] = hidden()

    @cached_property
    def verdict(self) -> Literal["legal", "illegal"]:
        return self.evidence.verdict

    @cached_property
    def crosses(self) -> Annotated[tuple[str, ...], InCases.ANY_ORDER]:
        """The terrain that the base passes over without being stopped, in the order met."""
        return tuple(piece.id for piece, _ in self.evidence.crosses)

    @cached_property
    def stop(self) -> Waypoints | None:
        """The longest first part of the path that is a legal move, unless that is all or none."""
        return written_path(self.stopped.path, self.judged.units) if self.stopped else None

    @property
    def stopped(self) -> Judgement | None:
        return self._stop.move

    @cached_property
    def _stop(self) -> Stop:
        return Stop(None) if self.legal else stop_of(self.judged, self.evidence)

    def explain(self) -> Iterable[Finding]:
        return *explain_move(self.dispute, self._stop), *self.of_the_action

    def _table_warnings(self) -> tuple[str, ...]:
        """Give none within a phase, which gives them once for all of its moves."""
        return () if self.dispute.path is None else self.judged.warnings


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
    mover, waypoints = table.model(model), read_path(path, table.units)
    judged = judge_move(table, mover, waypoints, table.orders_of(mover, orders))
    within = None if slack is None else table.units.read(slack)
    return move_answer(
        MoveDispute(table=table, move=judged, path=waypoints, tries_readings=readings, slack=within)
    )


def move_answer(dispute: MoveDispute) -> MoveAnswer:
    move, length = dispute.move, dispute.table.units.length
    return MoveAnswer(
        legal=move.legal,
        length=length(move.length),
        allowance=None if move.allowance is None else length(move.allowance),
        violations=tuple(Violation(f.code, f.by, length(f.after)) for f in move.faults),
        contacts=tuple(enemy.id for enemy in move.contacts if move.legal),
        pins=move.pins,
        free_shots=tuple(shot.by for shot in move.free_shots if move.legal and shot.by),
        judged=dispute.table,
        dispute=dispute,
        evidence=move,
        of_the_action=(),
    )
