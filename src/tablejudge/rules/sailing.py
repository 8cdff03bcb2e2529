"""A ship's course: straight steps with a turn after each, and which shot at its end is better."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tablejudge.errors import BadInput
from tablejudge.geometry.core.shapes import heading
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.arcs import positions_of, reach_from
from tablejudge.rules.moves import Fault, Judgement, judge_move
from tablejudge.rules.paths import LEAST_TURN, Pose, Waypoint
from tablejudge.rules.shots import Shot, judge_shot
from tablejudge.rules.sight import VISIBILITIES, Visibility, may_be_shot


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


def best_shot(table: Table, ship: Model, target: Model) -> Shot | None:
    """Find a ship's best shot in range. It need not stand where the table has it."""
    in_range = (at for at in positions_of(table, ship) if reach_from(table, ship, target, at))
    shots = (judge_shot(table, ship, target, position) for position in in_range)
    return max(
        (shot for shot in shots if may_be_shot(shot.visibility)),
        key=lambda shot: worth_of(shot.visibility, shot.weapons or (), shot.shares.counted),
        default=None,
    )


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
