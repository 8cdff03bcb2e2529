"""Whom must my friends charge, for this model to get through?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tablejudge.explain.breakthroughs import failure_in_short, plan_in_short, ruled_out_in_short
from tablejudge.explain.findings import counted, listed
from tablejudge.explain.movement import (
    SPENDING_DOUBT,
    assumed_of_coherency,
    on_orders,
    reading_stops,
    why_it_stays,
)
from tablejudge.explain.moves import assumed_of_move
from tablejudge.explain.routes import assumptions, things_of, why_obstructed
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.planning.breakthroughs import (
    TO_FIND,
    TO_PROVE,
    Finder,
    SearchResult,
    fewest_charges,
)
from tablejudge.planning.cspace import body_of
from tablejudge.planning.routes import Obstruction, before_point, route_to
from tablejudge.questions.answers import Standing
from tablejudge.questions.declaring import (
    DeclaredMove,
    Goal,
    ModelId,
    OptionValues,
    in_the_pass,
    question,
)
from tablejudge.questions.old import OldAnswer
from tablejudge.questions.phase import PhaseAnswer, play_phase
from tablejudge.rules.charges import (
    charge_of,
    may_fall_short_at,
    orders_if_free_to_charge,
)
from tablejudge.rules.orders import can_move, cap_of
from tablejudge.rules.paths import written_path
from tablejudge.rules.units import members_of
from tablejudge.rules.zones import Zone, gives_free_shots


@dataclass(frozen=True)
class BreakthroughEvidence:
    mover: Model
    goal: Point
    #: The plan as played, if there is one.
    phase: PhaseAnswer | None


@dataclass(frozen=True, kw_only=True)
class BreakthroughAnswer(OldAnswer):
    """The fewest friendly charges that let a model reach a point this phase."""

    found: bool
    #: For `phase`: the charges in order, then the model's own move. Empty if none is found.
    moves: tuple[DeclaredMove, ...]
    #: No plan has fewer charges; or, if none is found, there is none at all.
    proven: bool
    #: The units that are out of coherency once the plan is played.
    incoherent_units: tuple[str, ...]
    evidence: BreakthroughEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(self.found, "a plan" if self.found else "no plan")


@question(
    "Who must charge first, so that this model gets through?",
    in_the_pass(model="runner", to=[80, 185]),
)
def breakthrough(
    table: Table, model: ModelId, to: Goal, *, options: OptionValues | None = None
) -> BreakthroughAnswer:
    """The fewest friendly charges, in order, that let a model reach a point this phase.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> plan = tablejudge.breakthrough(valley, "second", (530, 440))
    >>> len(plan.moves), plan.proven, tablejudge.phase(valley, plan.moves).legal
    (2, True, True)
    """
    table = table.with_options(options)
    runner, goal = table.model(model), table.units.read_point(to)
    ruled_out = _ruled_out(table, runner, goal)
    finding = SearchResult(None, None, 0) if ruled_out else fewest_charges(table, runner, goal)
    played = play_phase(table, finding.moves) if finding.moves else None
    values = []
    stops, obstruction, met = ("", None, []) if ruled_out else _what_stops(table, runner, goal)
    if played:
        values = [each for move in played.moves for each in assumed_of_move(move.evidence)]
        for unit in played.incoherent_units:
            values += assumed_of_coherency(table, members_of(table, unit))
        reasons = [*_about_plan(table, runner, goal, finding, played)]
        said = plan_in_short(table, goal, finding, played)
    elif ruled_out:
        reasons = [f"No breakthrough: {ruled_out}."]
        said = ruled_out_in_short(table, runner, goal, ruled_out)
    else:
        other_plan = _other_plan(table, runner, goal)
        reasons = [*_about_failure(table, runner, goal, finding, stops, other_plan)]
        said = failure_in_short(table, reasons[0], stops, other_plan is not None)
    moves = finding.moves or []
    turns = any(facing is not None for move in moves for _, facing in move.path)
    return BreakthroughAnswer(
        found=played is not None,
        moves=tuple(
            DeclaredMove(m.model, written_path(m.path, table.units), m.orders) for m in moves
        ),
        proven=finding.proven,
        incoherent_units=played.incoherent_units if played else (),
        **said,
        reasons=(
            *reasons,
            *values,
            *assumptions(table, runner, turns, obstruction, charges=len(moves) > 1, met=met),
        ),
        warnings=played.warnings if played else table.warnings,
        judged=table,
        evidence=BreakthroughEvidence(runner, goal, played),
    )


def _ruled_out(table: Table, runner: Model, goal: Point) -> str | None:
    """What no charge could mend."""
    if not can_move(table, runner):
        return why_it_stays(table, runner)
    orders, say = table.orders_of(runner), table.units.say
    cap, far = cap_of(runner, orders), math.dist(runner.at, goal)
    if far <= cap + TOLERANCE:
        return None
    allowed = f"{runner.id} is allowed {say(cap, far)}{on_orders(table, orders)}"
    return f"{table.units.say_point(goal)} is {say(far, cap)} away, and {allowed}"


def _about_plan(
    table: Table, runner: Model, goal: Point, finding: SearchResult, played: PhaseAnswer
) -> Iterator[str]:
    *charges, run = played.moves
    say, gets = table.units.say, f"{runner.id} gets to {table.units.say_point(goal)}"
    if not charges:
        yield f"No charge is needed: {gets} in {say(run.evidence.length)}."
    else:
        fewest = "the fewest possible" if finding.proven else "the fewest found"
        yield f"Breakthrough: {gets} after {counted(len(charges), 'charge')}, {fewest}."
        for number, charge in enumerate(charges, 1):
            move = charge.evidence
            pinned = [name for name in charge.pins if name != move.mover.id]
            pins = (
                f", and pins {'it' if len(move.contacts) == 1 else listed(pinned)}"
                if pinned and not table.options.pinned_may_move
                else ""
            )
            target = listed(charge.contacts)
            yield f"{number}. {move.mover.id} charges {target}, {say(move.length)} away{pins}."
        yield f"{len(played.moves)}. {runner.id} moves {say(run.evidence.length)}."
    if not finding.proven:
        yield f"{_doubt(finding)} {_at_least(finding)}".rstrip()
    if played.incoherent_units:
        yield f"Out of coherency afterwards: {listed(played.incoherent_units)}."


def _about_failure(
    table: Table,
    runner: Model,
    goal: Point,
    finding: SearchResult,
    stops: str,
    other_plan: int | None,
) -> Iterator[str]:
    there = table.units.say_point(goal)
    if not finding.proven:
        yield f"No breakthrough was found for {runner.id} to {there}, but one may exist."
        yield f"{_doubt(finding)} {_at_least(finding)}".rstrip()
        if may_fall_short_at(table, runner, table.orders_of(runner), goal):
            yield SPENDING_DOUBT
    else:
        yield f"No breakthrough: no charges can get {runner.id} to {there} this phase."
    yield f"As things stand, {stops}."
    if not _has_charger(table, runner):
        yield "It has no friend that may still charge."
    elif other_plan is not None:
        yield reading_stops(f"a plan of {counted(other_plan, 'charge')}")
    if gives_free_shots(table):
        yield "Plans keep out of zones, although a move may cross one and give a free shot."


def _has_charger(table: Table, runner: Model) -> bool:
    friends = (m for m in table.models if m.side == runner.side and m.id != runner.id)
    return any(orders_if_free_to_charge(table, friend) for friend in friends)


def _other_plan(table: Table, runner: Model, goal: Point) -> int | None:
    """The charges in a plan that only `charge_through: none` stops, if one is found."""
    excusing = charge_of(table).other_reading() if _has_charger(table, runner) else None
    moves = excusing and Finder(excusing, runner, goal, TO_FIND // 4).any_plan()
    return len(moves) - 1 if moves else None


def _what_stops(
    table: Table, runner: Model, goal: Point
) -> tuple[str, Obstruction | None, list[Piece | Zone]]:
    """Before any charge: the words for it, what shuts the way, and what the way goes round."""
    body, orders, say = body_of(table, runner), table.orders_of(runner), table.units.say
    if route := route_to(body, goal, orders):
        cap = cap_of(runner, orders)
        far, allowed = say(route.drawn, cap), say(cap, route.drawn)
        return (
            f"its way is {far} long, and it is allowed {allowed}",
            None,
            things_of(table, route.rounds),
        )
    obstruction = before_point(body, goal, orders.charge, turning=False)
    return why_obstructed(table, orders, obstruction), obstruction, []


def _doubt(finding: SearchResult) -> str:
    if finding.doubt == "budget":
        return f"The search stopped at its budget of {TO_FIND + TO_PROVE:,} path searches."
    return (
        "Some plans could be neither made to work nor ruled out: they turn on just where a "
        "charger ends, or on how a base turns."
    )


def _at_least(finding: SearchResult) -> str:
    return f"Any plan needs at least {counted(finding.least, 'charge')}." if finding.least else ""
