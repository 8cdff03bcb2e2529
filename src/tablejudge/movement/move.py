"""Is this move legal?"""

from dataclasses import dataclass, replace
from functools import cached_property

from tablejudge.movement.allowance import overridden_orders
from tablejudge.movement.judge import Code, Fault, Judgement, judge_move, newly_pinned
from tablejudge.movement.move_words import assumptions, explain
from tablejudge.movement.path import Pose, read_path
from tablejudge.movement.units import unit_warnings
from tablejudge.movement.zones import Zone, zones_binding
from tablejudge.rulings.answer import Answer, hidden
from tablejudge.rulings.close_call import Nudge
from tablejudge.rulings.declare import question
from tablejudge.rulings.fields import Length, Name, OptionValues, Path
from tablejudge.rulings.readings import Reading
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


@dataclass(frozen=True)
class Violation:
    """A rule that a move breaks."""

    code: Code
    #: The model or terrain concerned, if there is one.
    by: str | None
    #: The distance travelled when it first happens.
    after: float


@dataclass(frozen=True)
class MoveEvidence:
    table: Table
    move: Judgement

    @property
    def mover(self) -> Model:
        """The model at its start."""
        return self.move.mover

    @property
    def poses(self) -> tuple[Pose, ...]:
        """From start to end. From each to the next it either goes straight or turns."""
        return (Pose(self.mover.at, self.mover.facing), *(step.end for step in self.move.steps))

    @property
    def faults(self) -> tuple[Fault, ...]:
        """One for each violation, in the same order."""
        return self.move.faults

    @cached_property
    def zones(self) -> tuple[Zone, ...]:
        """Every zone on the table that binds the mover."""
        return tuple(zones_binding(self.table, self.mover))


@dataclass(frozen=True, kw_only=True)
class MoveAnswer(Answer):
    """Whether a move is legal, and what follows from it."""

    legal: bool
    length: float
    #: None if unlimited.
    allowance: float | None
    violations: tuple[Violation, ...]
    #: The enemies touched at the end. This and the next two are empty for an illegal move.
    contacts: tuple[str, ...]
    #: The models newly pinned, the mover included.
    pins: tuple[str, ...]
    #: The enemies that may shoot at the mover as it passes.
    free_shots: tuple[str, ...]
    #: Each single change of an option that changes the verdict. None unless asked for.
    other_readings: tuple[Reading, ...] | None = None
    #: Whether nudging one piece within the slack changes the verdict. None unless asked for.
    close_call: bool | None = None
    nudge: Nudge | None = None
    evidence: MoveEvidence = hidden()


@question
def move(
    table: Table,
    model: Name,
    path: Path,
    *,
    orders: Name | None = None,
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
    warnings = (*table.warnings, *unit_warnings(table, judgement))
    if not readings and slack is None:
        return move_answer(table, judgement, warnings=warnings)
    from tablejudge.movement.doubts import doubt_move

    slack_mm = None if slack is None else table.units.read(slack)
    doubts = doubt_move(
        table,
        mover,
        waypoints,
        judgement.orders,
        judgement.legal,
        readings=readings,
        slack=slack_mm,
    )
    return replace(
        move_answer(table, judgement, doubts.reasons, warnings),
        other_readings=doubts.other_readings,
        close_call=doubts.close_call,
        nudge=doubts.nudge,
    )


def move_answer(
    table: Table, move: Judgement, doubts: tuple[str, ...] = (), warnings: tuple[str, ...] = ()
) -> MoveAnswer:
    """A judgement in the table's units, with its reasons."""
    length = table.units.length
    pins = newly_pinned(table, move) if move.legal else ()
    return MoveAnswer(
        legal=move.legal,
        length=length(move.length),
        allowance=None if move.allowance is None else length(move.allowance),
        violations=tuple(Violation(f.code, f.by, length(f.after)) for f in move.faults),
        contacts=tuple(enemy.id for enemy in move.contacts if move.legal),
        pins=pins,
        free_shots=tuple(shot.by for shot in move.free_shots if move.legal and shot.by),
        reasons=(*explain(table, move, pins), *doubts, *assumptions(table, move)),
        warnings=warnings + overridden_orders(table, move.mover, move.orders),
        judged=table,
        evidence=MoveEvidence(table, move),
    )
