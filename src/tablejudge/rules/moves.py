"""Whether one move is legal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from tablejudge.geometry.core.tolerance import snapped
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.charges import (
    Barred,
    charge_of,
)
from tablejudge.rules.orders import allowance_of, is_within_allowance
from tablejudge.rules.paths import (
    Impact,
    Impacts,
    Pose,
    Step,
    Waypoint,
    path_of,
    poses_of,
    steps_of,
    terrain_crossed,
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


#: This says why a zone is not excused, or which kind of collision it is.
Cause = Barred | Literal["not-charging", "deepens", "ends-on"]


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
    """The facts of one move. Make one with `judge_move`."""

    table: Table
    mover: Model
    orders: Orders
    steps: tuple[Step, ...]
    #: This is the mover where the path ends, having moved.
    arrived: Model
    length: float
    allowance: float | None
    #: These enemies are touched at the end, even of an illegal move.
    contacts: tuple[Model, ...]
    #: They come in the order in which they happen.
    faults: tuple[Fault, ...] = ()
    #: These would be faults, but only give a free shot.
    free_shots: tuple[Fault, ...] = ()
    #: In NetEA, a charge that enters a zone is taken to be at this enemy.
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
        """Give the waypoints, of which there is at least one."""
        return path_of(self.steps) or (Waypoint(self.mover.at),)

    @property
    def pins(self) -> tuple[str, ...]:
        """Name those whom a legal move pins: the mover first, if it is pinned itself."""
        table, mover, contacts = self.table, self.mover, self.contacts if self.legal else ()
        itself = [mover.id] if any(can_pin(table, enemy, mover) for enemy in contacts) else []
        others = [e.id for e in contacts if can_pin(table, mover, e) and not is_pinned(table, e)]
        return *itself, *others

    @cached_property
    def crosses(self) -> list[tuple[Terrain, Impact]]:
        return terrain_crossed(self.table, self.mover, self.steps)

    def table_after(self, *, orders_given: bool) -> Table:
        """Make the move. The model keeps its orders only if someone gave them."""
        arrived = replace(self.arrived, orders=self.orders.name) if orders_given else self.arrived
        return self.table.with_piece(arrived)


class PlannedMove(NamedTuple):
    """A move that is yet to be judged."""

    model: str
    path: Sequence[Waypoint]
    orders: str | None = None


def judge_move(table: Table, mover: Model, path: Sequence[Waypoint], orders: Orders) -> Judgement:
    """Judge the whole of a path, also past its first fault."""
    steps = steps_of(mover, path)
    end = poses_of(mover, steps)[-1]
    length = steps[-1].after + steps[-1].length if steps else 0.0
    arrived = replace(mover, at=end.at, facing=end.facing, moved=True, moving=False)
    contacts, allowance = tuple(enemies_touching(table, arrived)), allowance_of(mover, orders)
    move = Judgement(table, mover, orders, steps, arrived, length, allowance, contacts)

    met = Impacts(table, mover, steps)
    entered: list[tuple[Zone, Impact | None]] = [*met.entries.values()]
    for zone in zones_binding(table, mover, mover.bounds):
        if zone.must_leave and zone.covers(arrived.shape):
            entered.append((zone, None))
    if entered and orders.charge:
        move = replace(move, target=charge_of(table).target_of(move, [zone for zone, _ in entered]))
    faults = [*_faults_of_state(move), *_collisions(move, met)]
    in_zones = [fault for zone, entry in entered if (fault := _zone_fault(move, zone, entry))]
    if gives_free_shots(table):
        return replace(move, faults=_in_order(faults), free_shots=_in_order(in_zones))
    return replace(move, faults=_in_order(faults + in_zones)) if faults or in_zones else move


def _zone_fault(move: Judgement, zone: Zone, entry: Impact | None) -> Fault | None:
    """Only a charge may enter a zone that binds it. Anything else must stop short, or go round."""
    cause: Cause | None = "not-charging" if entry else "not-left"
    if move.orders.charge:
        cause = charge_of(move.table).why_barred(move, zone, entry)
    id = zone.owner.id
    fault = _at_impact(entry, "zone", id) if entry else _at_end(move, "zone", id)
    return fault._replace(cause=cause, zone=zone) if cause else None


def _faults_of_state(move: Judgement) -> Iterator[Fault]:
    """Apply the rules that turn on what the mover may do, wherever it goes."""
    table, mover, allowance = move.table, move.mover, move.allowance
    start = Pose(mover.at, mover.facing)
    if mover.moved:
        yield Fault("already-moved", None, 0.0, start)
    if is_held(table, mover):
        yield Fault("pinned", None, 0.0, start)
    if allowance is not None and not is_within_allowance(move.length, allowance):
        last = next(step for step in move.steps if step.after + step.length > allowance)
        yield Fault("too-far", None, allowance, last.pose(allowance - last.after))
    for enemy in move.contacts:
        if not move.orders.charge:
            yield _at_end(move, "contact-without-charge", enemy.id)
        elif is_full(table, enemy, mover):
            yield _at_end(move, "too-many-attackers", enemy.id)


def _collisions(move: Judgement, met: Impacts) -> Iterator[Fault]:
    """A base may not cross anything solid, leave the table, or end on a friend that it passes."""
    for name, (solid, impact) in met.collisions.items():
        fault = _at_impact(impact, "collision", name)
        yield fault._replace(cause="deepens") if solid.depth or solid.buried else fault
    if met.off_table:
        yield _at_impact(met.off_table, "off-table", None)
    for name, solid in met.solids.items():
        if solid.passable and solid.blocks(move.arrived.shape, move.arrived.at):
            yield _at_end(move, "collision", name)._replace(cause="ends-on")


def _in_order(faults: list[Fault]) -> tuple[Fault, ...]:
    """Sort by distance, and then by rule and id, so that the file's order changes nothing."""
    rules = ("already-moved", "pinned", "zone", "collision", "off-table", "too-far")
    rank = {code: number for number, code in enumerate(rules)}
    return tuple(
        sorted(faults, key=lambda f: (snapped(f.after), rank.get(f.code, len(rank)), f.by or ""))
    )


def _at_end(move: Judgement, code: Code, by: str) -> Fault:
    return Fault(code, by, move.length, Pose(move.arrived.at, move.arrived.facing))


def _at_impact(impact: Impact, code: Code, by: str | None) -> Fault:
    return Fault(code, by, impact.after, impact.pose, impact.turning)
