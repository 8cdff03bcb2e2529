"""The rules of a ship's course: straight steps, with a turn after each. In millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from tablejudge.errors import BadInput
from tablejudge.geometry.core.shapes import heading
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.rules.moves import Judgement, judge_move
from tablejudge.rules.paths import LEAST_TURN, Pose, Waypoint


class Breach(NamedTuple):
    """A broken rule of sailing, as against one of moving."""

    code: Literal["speed", "turn"]
    after: float
    #: Which turn it is, counted from 0.
    number: int = 0


@dataclass(frozen=True)
class Course:
    speed: str
    steps: int
    #: One for each step, or one without a step. Any more are a breach.
    turns: tuple[float, ...]
    #: After each turn that it has.
    ends: tuple[Pose, ...]
    #: The same steps and turns, judged as any move is.
    move: Judgement
    breaches: tuple[Breach, ...]

    @property
    def legal(self) -> bool:
        return self.move.legal and not self.breaches

    @property
    def mover(self) -> Model:
        return self.move.mover

    @property
    def poses(self) -> tuple[Pose, ...]:
        return self.move.poses

    @property
    def arrived(self) -> Model:
        return replace(self.move.arrived, speed=self.speed)


def most_turn(table: Table, ship: Model) -> float:
    return table.pack.usual_turn if ship.turn is None else ship.turn


def speeds_allowed(table: Table, ship: Model) -> list[str]:
    """Slowest first."""
    speeds = list(table.pack.speeds)
    if ship.speed not in speeds:
        return speeds
    level = speeds.index(ship.speed)
    return speeds[max(level - 1, 0) : level + 2]


def steps_at(table: Table, ship: Model, speed: str) -> int:
    now, before = table.pack.speeds[speed], table.pack.speeds.get(ship.speed or "")
    return now.slowing if before and before.steps > now.steps else now.steps


def poses_on(ship: Model, steps: int, turns: Sequence[float]) -> list[Pose]:
    """Where the ship is after each of `turns`."""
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


def judge_course(table: Table, ship: Model, speed: str, turns: Sequence[float]) -> Course:
    """Judge the whole of a course, also past its first fault. A turn left out is none."""
    steps = steps_at(table, ship, speed)
    count = max(steps, 1)
    turns = tuple(turn for turn, _ in zip_longest(turns, range(count), fillvalue=0.0))
    poses = poses_on(ship, steps, turns[:count])
    orders = table.orders_of(ship)._replace(allowance=steps)
    move = judge_move(table, ship, [Waypoint(*pose) for pose in poses], orders)
    breaches = tuple(_breaches(table, ship, speed, turns))
    return Course(speed, steps, turns, tuple(poses), move, breaches)


def _breaches(table: Table, ship: Model, speed: str, turns: Sequence[float]) -> Iterator[Breach]:
    if speed not in speeds_allowed(table, ship):
        yield Breach("speed", 0.0)
    steps = steps_at(table, ship, speed)
    for number, turn in enumerate(turns):
        is_extra = number >= max(steps, 1)
        if abs(turn) > (0.0 if is_extra else most_turn(table, ship)) + LEAST_TURN:
            yield Breach("turn", min(number + 1, steps) * (ship.move or 0.0), number)
            if is_extra:
                return
