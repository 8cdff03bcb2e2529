"""What some models of one table can do in a movement phase, under two packs."""

import math
from collections.abc import Iterable, Iterator

from tablejudge.geometry.core.distance import distance, is_within
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.questions.asking import Asked
from tablejudge.rules.orders import cap_of, units_of
from tablejudge.rules.zones import zone_radius
from tablejudge.study.tally import Findings, Ruling
from tablejudge.study.verdicts import Tables, compare_standings, group_of, judge_both, standing_of

#: Millimetres between the places tried for a goal behind the enemy.
_STRIDE = 10.0


def play_movement(tables: Tables, movers: Iterable[Model], findings: Findings) -> None:
    first = tables[0]
    for mover in movers:
        enemies = [model for model in first.models if model.side != mover.side]
        nearest = min(enemies, key=lambda enemy: math.dist(enemy.at, mover.at), default=None)
        span = math.dist(nearest.at, mover.at) if nearest else 0.0
        _play_reach(tables, mover, span, findings)
        _play_charges(tables, mover, enemies, findings)
        for question in _ways_past(tables, mover, nearest) if nearest else ():
            record(tables, question, group_of(first, mover), span, findings)
    for unit, models in units_of(first).items():
        question = {"ask": "coherency", "unit": unit}
        record(tables, question, group_of(first, models[0]), len(models), findings)
    templates = {(table.options.template, table.options.under_template) for table in tables}
    if len(templates) > 1 and all(size for size, _ in templates):
        for side in dict.fromkeys(model.side for model in first.models):
            record(tables, {"ask": "barrage", "side": side}, "any", len(first.models), findings)


def record(tables: Tables, question: Asked, actor: str, span: float, findings: Findings) -> None:
    """Put one question under both packs, and count its ruling."""
    change, gain = judge_both(tables, question)
    findings.rulings[Ruling(change, actor, None, gain)] += 1
    findings.note(change, span, question)


def _play_reach(tables: Tables, mover: Model, span: float, findings: Findings) -> None:
    question = {"ask": "reach", "model": mover.id}
    first, second = (standing_of(table, question) for table in tables)
    change, gain = compare_standings(question, first, second)
    group = group_of(tables[0], mover)
    findings.rulings[Ruling(change, group, None, gain)] += 1
    findings.note(change, span, question)
    before, after = (round(each.worth * tables[0].units.mm ** 2) for each in (first, second))
    findings.reach_before[group] += before
    findings.reach_gained[group] += after - before


def _play_charges(tables: Tables, mover: Model, enemies: list[Model], findings: Findings) -> None:
    """A ruling for each enemy that is within a charge as the crow flies."""
    first, second = tables
    shared = (name for name in first.pack.orders if name in second.pack.orders)
    orders = next((name for name in shared if first.pack.orders[name].charge), None)
    if orders is None:
        return
    furthest = max(
        cap_of(mover, table.orders_of(mover, orders)) + table.options.contact_gap
        for table in tables
    )
    for enemy in enemies:
        if (apart := distance(mover.shape, enemy.shape)) <= furthest:
            question = {"ask": "route", "model": mover.id, "target": enemy.id, "orders": orders}
            change, gain = judge_both(tables, question, "charge")
            findings.rulings[
                Ruling(change, group_of(first, mover), group_of(first, enemy), gain)
            ] += 1
            findings.note(change, apart, question)


def _ways_past(tables: Tables, mover: Model, enemy: Model) -> Iterator[Asked]:
    """Can it get behind `enemy` at all, and may it dash straight past on either side?"""
    units = tables[0].units
    bearing = math.atan2(enemy.at[1] - mover.at[1], enemy.at[0] - mover.at[0])
    apart = math.dist(mover.at, enemy.at)

    def towards(angle: float, length: float) -> Point:
        x, y = mover.at[0] + length * math.cos(angle), mover.at[1] + length * math.sin(angle)
        return math.trunc(x - mover.at[0]) + mover.at[0], math.trunc(y - mover.at[1]) + mover.at[1]

    beyond = (towards(bearing, apart + _STRIDE * step) for step in range(1, 40))
    if goal := next((at for at in beyond if all(_is_free(t, mover, at) for t in tables)), None):
        yield {"ask": "screen", "model": mover.id, "to": list(units.point(goal))}
    dash = min(2 * apart, max(cap_of(mover, table.orders_of(mover)) for table in tables))
    for swerve in (-0.4, 0.4):
        end = towards(bearing + swerve, dash)
        yield {"ask": "move", "model": mover.id, "path": [list(units.point(end))]}


def _is_free(table: Table, mover: Model, at: Point) -> bool:
    """Whether `mover` could stand at `at`, clear of every zone whomever it binds."""
    base = mover.base.placed(at, mover.facing)
    left, bottom, right, top = base.bounds
    return (
        min(left, bottom, table.size[0] - right, table.size[1] - top) >= 0
        and all(not is_within(base, t.outline, TOLERANCE) for t in table.terrain_near(base.bounds))
        and all(
            distance(base, model.shape) > 1 + (model.side != mover.side) * zone_radius(table, model)
            for model in table.models
        )
    )
