"""The rules of one move, without words. Everything here is in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.charges import (
    goes_for_nearest,
    heads_for,
    is_excused,
    spends_all,
    why_shut,
    with_overlaps_excused,
)
from tablejudge.rules.orders import allowance_of
from tablejudge.rules.paths import (
    Impact,
    Impacts,
    Pose,
    Step,
    Waypoint,
    is_straight,
    path_of,
    poses_of,
    steps_of,
)
from tablejudge.rules.zones import (
    Zone,
    can_pin,
    enemies_touching,
    gives_free_shots,
    is_full,
    is_held,
    is_pinned,
    zones_binding,
)

Code = Literal[
    "zone",
    "collision",
    "off-table",
    "too-far",
    "pinned",
    "already-moved",
    "contact-without-charge",
    "too-many-attackers",
]
#: Why a zone is not excused, or which kind of collision it is.
Cause = Literal[
    "not-charging",
    "not-touched",
    "not-straight",
    "overlapping",
    "not-left",
    "deepens",
    "ends-on",
    "nearer",
    "other-unit",
    "stops-short",
]


class Fault(NamedTuple):
    """A broken rule, and where the mover is when it first breaks it."""

    code: Code
    by: str | None
    after: float
    pose: Pose
    turning: bool = False
    cause: Cause | None = None
    zone: Zone | None = None


@dataclass(frozen=True)
class Judgement:
    mover: Model
    orders: Orders
    steps: tuple[Step, ...]
    #: The mover where the path ends, having moved.
    arrived: Model
    length: float
    allowance: float | None
    #: In the order in which they happen.
    faults: tuple[Fault, ...]
    #: Zone faults that `on_entry: free-shot` turns into shots.
    free_shots: tuple[Fault, ...]
    #: The enemies touched at the end, even of an illegal move.
    contacts: tuple[Model, ...]
    #: Under `charge_through: nearest`, whom a charge that enters a zone is taken to be at.
    target: Model | None = None

    @property
    def legal(self) -> bool:
        return not self.faults

    @property
    def verdict(self) -> Literal["legal", "illegal"]:
        return "legal" if self.legal else "illegal"

    @property
    def poses(self) -> tuple[Pose, ...]:
        return poses_of(self.mover, self.steps)

    @property
    def path(self) -> tuple[Waypoint, ...]:
        """It is never empty."""
        return path_of(self.steps) or (Waypoint(self.mover.at),)


def judge_move(table: Table, mover: Model, path: Sequence[Waypoint], orders: Orders) -> Judgement:
    """Judge the whole of a path, also past its first fault."""
    steps = steps_of(mover, path)
    end = poses_of(mover, steps)[-1]
    length = steps[-1].after + steps[-1].length if steps else 0.0
    arrived = replace(mover, at=end.at, facing=end.facing, moved=True, moving=False)
    contacts = tuple(enemies_touching(table, arrived))
    allowance = allowance_of(mover, orders)
    move = Judgement(mover, orders, steps, arrived, length, allowance, (), (), contacts)

    met = Impacts(table, mover, steps)
    faults = [*_faults_of_state(table, move), *_collisions(table, move, met)]
    entered = [*_zones_entered(met), *_zones_not_left(table, move)]
    if entered and orders.charge and goes_for_nearest(table):
        move = replace(move, target=_target_of(table, move, entered))
    causes = ((fault, _why_not_excused(table, move, fault, met)) for fault in entered)
    zone_faults = _in_order([fault._replace(cause=cause) for fault, cause in causes if cause])
    if gives_free_shots(table):
        return replace(move, faults=_in_order(faults), free_shots=zone_faults)
    return replace(move, faults=_in_order([*faults, *zone_faults]))


def newly_pinned(table: Table, move: Judgement) -> tuple[str, ...]:
    """Whom a legal move pins: the mover first, if it is pinned itself."""
    mover = move.mover
    itself = [mover.id] if any(can_pin(table, enemy, mover) for enemy in move.contacts) else []
    others = [e.id for e in move.contacts if can_pin(table, mover, e) and not is_pinned(table, e)]
    return (*itself, *others)


def _in_order(faults: list[Fault]) -> tuple[Fault, ...]:
    """By distance, and at one distance by rule and id, so that file order changes nothing."""
    rules = ("already-moved", "pinned", "zone", "collision", "off-table", "too-far")
    rank = {code: number for number, code in enumerate(rules)}
    return tuple(
        sorted(faults, key=lambda f: (snapped(f.after), rank.get(f.code, len(rank)), f.by or ""))
    )


def _at_end(move: Judgement, code: Code, by: str) -> Fault:
    return Fault(code, by, move.length, Pose(move.arrived.at, move.arrived.facing))


def _at_impact(impact: Impact, code: Code, by: str | None) -> Fault:
    return Fault(code, by, impact.after, impact.pose, impact.turning)


def _faults_of_state(table: Table, move: Judgement) -> Iterator[Fault]:
    """The rules that turn on what the mover may do, wherever it goes."""
    mover, allowance = move.mover, move.allowance
    start = Pose(mover.at, mover.facing)
    if mover.moved:
        yield Fault("already-moved", None, 0.0, start)
    if is_held(table, mover):
        yield Fault("pinned", None, 0.0, start)
    if allowance is not None and move.length > allowance + TOLERANCE:
        last = next(step for step in move.steps if step.after + step.length > allowance)
        yield Fault("too-far", None, allowance, last.pose(allowance - last.after))
    for enemy in move.contacts:
        if not move.orders.charge:
            yield _at_end(move, "contact-without-charge", enemy.id)
        elif is_full(table, enemy, mover):
            yield _at_end(move, "too-many-attackers", enemy.id)


def _collisions(table: Table, move: Judgement, met: Impacts) -> Iterator[Fault]:
    for name, (solid, impact) in met.collisions.items():
        fault = _at_impact(impact, "collision", name)
        yield fault._replace(cause="deepens") if solid.depth or solid.buried else fault
    if met.off_table:
        yield _at_impact(met.off_table, "off-table", None)
    for name, solid in met.solids.items():
        if solid.passable and solid.blocks(move.arrived.shape, move.arrived.at):
            yield _at_end(move, "collision", name)._replace(cause="ends-on")


def _zones_entered(met: Impacts) -> Iterator[Fault]:
    for name, (zone, entry) in met.entries.items():
        yield _at_impact(entry, "zone", name)._replace(zone=zone)


def _target_of(table: Table, move: Judgement, entered: list[Fault]) -> Model | None:
    """Of the enemies that a charge touches, or falls short of, the one that excuses the most."""
    mover, targets = move.mover, list(move.contacts)
    legs = [(step.start.at, step.end.at) for step in move.steps if step.length]
    if not targets and legs and spends_all(move.length, move.allowance):
        enemies = (model for model in table.models if model.side != mover.side)
        targets = [enemy for enemy in enemies if heads_for(move.arrived.shape, legs[-1], enemy)]

    def merit(target: Model) -> tuple[int, float, str]:
        shut = [f for f in entered if f.zone and why_shut(table, mover, target, f.zone.owner)]
        return len(shut), snapped(distance(mover.shape, target.shape)), target.id

    return min(targets, key=merit, default=None)


def _why_not_excused(table: Table, move: Judgement, fault: Fault, met: Impacts) -> Cause | None:
    zone = fault.zone
    assert zone is not None
    if move.orders.charge and goes_for_nearest(table):
        target = move.target
        return why_shut(table, move.mover, target, zone.owner) if target else "stops-short"
    if zone.must_leave:
        return None if move.orders.charge and zone.owner in move.contacts else "not-left"
    if not move.orders.charge:
        return "not-charging"
    _, entry = met.entries[zone.owner.id]
    ending = zone, move.arrived.shape, move.contacts
    if not is_excused(with_overlaps_excused(table) or table, *ending):
        return "not-touched"
    if not is_straight(entry.pose.at, move.steps[entry.step :]):
        return "not-straight"
    return None if is_excused(table, *ending) else "overlapping"


def _zones_not_left(table: Table, move: Judgement) -> Iterator[Fault]:
    for zone in zones_binding(table, move.mover, move.mover.bounds):
        if zone.must_leave and zone.covers(move.arrived.shape):
            yield _at_end(move, "zone", zone.owner.id)._replace(zone=zone)
