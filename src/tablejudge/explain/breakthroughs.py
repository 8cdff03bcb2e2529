"""A breakthrough, or the lack of one, in a few words."""

from tablejudge.explain.findings import cited, counted, listed
from tablejudge.explain.movement import OVERLAPS_DOUBT, allowance_rule, stays_rule, way_rule
from tablejudge.geometry.core.shapes import Point
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.breakthroughs import SearchResult
from tablejudge.questions.old import Short, short
from tablejudge.questions.phase import PhaseAnswer
from tablejudge.rules.orders import can_move


def plan_in_short(table: Table, goal: Point, finding: SearchResult, played: PhaseAnswer) -> Short:
    *charges, run = played.moves
    gets = f"{run.evidence.mover.id} gets to {table.units.say_point(goal)}"
    moved = {move.evidence.mover.unit for move in played.moves}
    apart = [unit for unit in played.incoherent_units if unit in moved]
    broken = [f"This leaves {listed(apart, most=3)} out of coherency."] if apart else []
    if not charges:
        fact = f"The way is {table.units.say(run.evidence.length)} long."
        return short(f"No charge is needed: {gets}.", fact, broken, rule=way_rule(table))
    steps = (f"{c.evidence.mover.id} charges {listed(c.contacts, most=2)}" for c in charges)
    lost = "it is pinned" if table.options.zone_lost == "pinned" else "an enemy touches it"
    return short(
        f"Breakthrough: {gets} after {counted(len(charges), 'charge')}.",
        f"First {listed(steps, 'and then', most=4)}.",
        [" ".join([*broken, *([] if finding.proven else ["Fewer charges might do."])])],
        rule=cited(table, f"A model loses its zone while {lost}", "zone_lost"),
    )


def ruled_out_in_short(table: Table, runner: Model, goal: Point, why: str) -> Short:
    rule = stays_rule(table, runner)
    if can_move(table, runner):
        rule = allowance_rule(table, table.orders_of(runner))
    headline = f"No breakthrough: {runner.id} cannot get to {table.units.say_point(goal)}."
    return short(headline, f"No charge can help: {why}.", rule=rule)


def failure_in_short(table: Table, verdict: str, stops: str, has_other_plan: bool) -> Short:
    doubts = [OVERLAPS_DOUBT] if has_other_plan else []
    return short(verdict, f"As things stand, {stops}.", doubts, rule=way_rule(table))
