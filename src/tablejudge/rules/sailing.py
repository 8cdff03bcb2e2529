"""A ship's course: straight steps with a turn after each, and which shot at its end is better."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from tablejudge.errors import BadInput
from tablejudge.geometry.core.convex import turns_to_meet
from tablejudge.geometry.core.shapes import ORIGIN, Shape, heading, walls_round
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE, snapped
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.arcs import is_edge, positions_of, reach_from
from tablejudge.rules.moves import Fault, Judgement, judge_move
from tablejudge.rules.paths import (
    LEAST_TURN,
    Impact,
    Impacts,
    Pose,
    Step,
    Track,
    Waypoint,
    first_collision,
)
from tablejudge.rules.shots import Shot, judge_shot
from tablejudge.rules.sight import VISIBILITIES, Visibility, may_be_shot
from tablejudge.rules.solids import room_for_base

COLLISIONS = ("collision", "off-table")
#: A way out is sought with turns of these shares of the ship's own.
_WAYS_OUT = (0.0, 1.0, -1.0, 0.5, -0.5)
_MOST_TURNS_OUT = 2


def poses_on(ship: Model, steps: int, turns: Sequence[float]) -> list[Pose]:
    """Each step is exactly the ship's move, straight ahead. Give its pose after each turn."""
    if steps and ship.move is None:
        message = f"{ship.id} has no move, which is the length of each step. Give it one."
        raise BadInput("bad-question", message)
    length, (x, y), facing = (ship.move or 0.0) if steps else 0.0, ship.at, ship.facing
    poses = []
    for turn in turns:
        dx, dy = heading(facing)
        x, y, facing = x + dx * length, y + dy * length, (facing % 360.0 + turn) % 360.0
        poses.append(Pose((x, y), facing))
    return poses


def speeds_allowed(table: Table, ship: Model) -> list[str]:
    """Speed changes by at most one level, and a ship without one may choose any."""
    speeds = list(table.pack.speeds)
    if ship.speed not in speeds:
        return speeds
    level = speeds.index(ship.speed)
    return speeds[max(level - 1, 0) : level + 2]


def steps_at(table: Table, ship: Model, speed: str) -> int:
    """Each speed makes so many steps, but a ship that slows to anchor still makes one."""
    now, before = table.pack.speeds[speed], table.pack.speeds.get(ship.speed or "")
    return now.slowing if before and before.steps > now.steps else now.steps


def most_turn(table: Table, ship: Model) -> float:
    """A ship turns by up to its own `turn` at a time, or else by the pack's usual one."""
    return table.pack.usual_turn if ship.turn is None else ship.turn


def turns_allowed(steps: int) -> int:
    """A ship may turn after each step, or once if it makes no step."""
    return max(steps, 1)


def judge_steps(table: Table, ship: Model, steps: int, poses: Sequence[Pose]) -> Judgement:
    """No step or turn may take any of the base through a ship, solid terrain or the edge."""
    orders = table.orders_of(ship)._replace(allowance=steps)
    return judge_move(table, ship, [Waypoint(*pose) for pose in poses], orders)


#: A shot is worth its level of visibility, its number of weapons and its share seen, in that order.
Worth = tuple[int, int, float]


def worth_of(visibility: Visibility, weapons: Sequence[str], seen: float) -> Worth:
    """The better of two shots is full, then has more weapons that reach, then sees more."""
    seen = round(seen / SHARE_TOLERANCE) * SHARE_TOLERANCE  # Rounding decides nothing.
    return VISIBILITIES.index(visibility), len(weapons), seen


def is_broadside(table: Table, position: str | None) -> bool:
    return position in ("left", "right") and is_edge(table, position)


def positions_asked(table: Table, ship: Model, position: str | None) -> list[str]:
    """List the ship's armed positions, or only the one that is asked for, with broadsides first."""
    armed = (at for at in positions_of(table, ship) if position in (None, at))
    return sorted(armed, key=lambda at: not is_broadside(table, at))


def best_shot(table: Table, ship: Model, target: Model, position: str | None) -> Shot | None:
    """Find a ship's best shot in range, wherever it stands. A broadside wins a tie."""
    asked = positions_asked(table, ship, position)
    in_range = (at for at in asked if reach_from(table, ship, target, at))
    shots = (judge_shot(table, ship, target, at) for at in in_range)
    return max(
        (shot for shot in shots if may_be_shot(shot.visibility)),
        key=lambda shot: worth_of(shot.visibility, shot.weapons or (), shot.shares.counted),
        default=None,
    )


class Collision(NamedTuple):
    """Where a ship first meets something."""

    #: It meets this ship or terrain, or else the table's edge.
    by: str | None
    #: The ship makes these steps and turns, of which the last is cut short.
    steps: tuple[Step, ...]

    @property
    def pose(self) -> Pose:
        at, facing = self.steps[-1].end
        return Pose(at, facing % 360.0)

    @property
    def progress(self) -> tuple[int, float]:
        """Order collisions in time. Distance alone cannot, since a turn goes nowhere."""
        return len(self.steps), snapped(self.steps[-1].length + abs(self.steps[-1].turn))


def collision_on(move: Judgement) -> Collision | None:
    """A ship stops where it first meets a ship, solid terrain or the edge."""
    table, ship, steps = move.table, move.mover, move.steps
    if not steps or not any(fault.code in COLLISIONS for fault in move.faults):
        return None
    met = Impacts(table, ship, steps)

    def touch(by: str | None, impact: Impact, shapes: Iterable[Shape], depth: float) -> Collision:
        step = steps[impact.step]
        if step.turn:
            # An impact is a tolerance deep, and a ship that was left there would overlap.
            deep = impact.pose.facing - step.pose(0.0).facing
            base = ship.base.placed(ORIGIN, step.start.facing)
            near = (shape.shifted(-step.start.at[0], -step.start.at[1]) for shape in shapes)
            turns = (turn for shape in near for turn in turns_to_meet(base, deep, shape, -depth))
            turn = math.copysign(max(turns, default=0.0), deep)
            last = step._replace(end=step.pose(turn), turn=turn)
        else:
            last = step._replace(end=impact.pose, length=impact.after - step.after)
        return Collision(by, (*steps[: impact.step], last))

    found = [touch(id, at, s.parts, s.depth) for id, (s, at) in sorted(met.collisions.items())]
    if met.off_table:
        edges = walls_round(room_for_base(table, ship), ship.base.length + ship.base.width)
        found.append(touch(None, met.off_table, edges, 0.0))
    first = min(found, key=lambda collision: collision.progress, default=None)
    # A ship that may pass over a friend cannot stop on it, and so stops where it met that friend.
    friends = [solid for _, solid in sorted(met.solids.items()) if solid.passable]
    while True:
        end = first.pose if first else steps[-1].end
        under = next((f for f in friends if f.blocks(ship.base.placed(*end), end.at)), None)
        if under is None or not (impact := first_collision(Track(ship.base, steps), under)):
            return first
        friends.remove(under)
        first = touch(under.piece.id, impact, under.parts, under.depth)


class Breach(NamedTuple):
    """A broken rule of speed or turning. A `Fault` breaks a rule that any move has."""

    code: Literal["speed", "turn"]
    after: float
    #: The turns are counted from 0.
    number: int = 0


@dataclass(frozen=True)
class Course:
    """The facts of one course. Make one with `judge_course`."""

    speed: str
    steps: int
    #: It has every turn that is allowed, and any more that were asked for.
    turns: tuple[float, ...]
    #: The ship has these poses, one after each turn that is allowed.
    ends: tuple[Pose, ...]
    move: Judgement
    breaches: tuple[Breach, ...]
    #: The course was sailed as far as this collision, where `ends` and `move` stop.
    stopped_by: Collision | None = None

    @cached_property
    def collision(self) -> Collision | None:
        return self.stopped_by or collision_on(self.move)

    @cached_property
    def has_way_out(self) -> bool:
        return _has_way_out(self)

    @property
    def legal(self) -> bool:
        return self.move.legal and not self.breaches

    @property
    def faults(self) -> list[Breach | Fault]:
        """List all that is wrong, in the order in which it happens."""
        faults: list[Breach | Fault] = [*self.breaches, *self.move.faults]
        return sorted(faults, key=lambda fault: fault.after)

    @property
    def mover(self) -> Model:
        return self.move.mover

    @property
    def poses(self) -> tuple[Pose, ...]:
        return self.move.poses

    @property
    def arrived(self) -> Model:
        return replace(self.move.arrived, speed=self.speed)


def judge_course(table: Table, ship: Model, speed: str, turns: Sequence[float]) -> Course:
    """Judge the whole of a course, also past its first fault. A turn left out is none."""
    steps = steps_at(table, ship, speed)
    count = turns_allowed(steps)
    turns = (*turns, *[0.0] * (count - len(turns)))
    poses = poses_on(ship, steps, turns[:count])
    breaches = [] if speed in speeds_allowed(table, ship) else [Breach("speed", 0.0)]
    for number, turn in enumerate(turns):
        is_extra = number >= count
        if abs(turn) > (0.0 if is_extra else most_turn(table, ship)) + LEAST_TURN:
            breaches.append(Breach("turn", min(number + 1, steps) * (ship.move or 0.0), number))
            if is_extra:
                break
    move = judge_steps(table, ship, steps, poses)
    return Course(speed, steps, turns, tuple(poses), move, tuple(breaches))


def cut_short(course: Course) -> Course:
    """Sail a course as far as it goes. The collision is then no fault, but all else still is."""
    if (collision := course.collision) is None:
        return course
    table, ship = course.move.table, course.mover
    # A ship that is stopped in a turn has made the step before it.
    legs = sum(not step.turn for step in course.move.steps[: len(collision.steps)])
    ends = (*course.ends[: max(legs - 1, 0)], collision.pose)
    move = judge_steps(table, ship, course.steps, ends)
    move = replace(move, faults=tuple(f for f in move.faults if f.code not in COLLISIONS))
    return replace(course, ends=ends, move=move, stopped_by=collision)


def _has_way_out(course: Course) -> bool:
    """Look for a legal course in the next turn, with all else where it now is."""
    table, ship = course.move.table, replace(course.arrived, moved=False)
    # A longer course begins with a shorter one, so the fewest steps decide.
    steps = min(steps_at(table, ship, speed) for speed in speeds_allowed(table, ship))
    if not steps or ship.move is None:
        return not steps
    most, free = most_turn(table, ship), min(steps - 1, _MOST_TURNS_OUT)
    for shares in product(_WAYS_OUT, repeat=free):
        turns = [most * share for share in shares] + [0.0] * (steps - free)
        move = judge_steps(table, ship, steps, poses_on(ship, steps, turns))
        if move.legal or move.faults[0].after < ship.move:  # No turn mends the first step.
            return move.legal
    return False
