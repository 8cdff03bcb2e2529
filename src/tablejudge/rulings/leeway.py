"""The ways in which one piece may be shifted and turned, within a slack. All in millimetres."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.gaps import parting_direction
from tablejudge.geometry.core.shapes import Shape, heading, widened
from tablejudge.table.pieces import Model, Piece, moved
from tablejudge.table.table import Table

#: Millimetres. An overlap or an excess over the slack that is this small is only rounding.
_ROUNDING = 1e-11


class Motion(NamedTuple):
    """A shift, and a clockwise turn given by how far it `swing`s the piece's outermost point."""

    x: float = 0.0
    y: float = 0.0
    swing: float = 0.0

    def times(self, factor: float) -> "Motion":
        return Motion(self.x * factor, self.y * factor, self.swing * factor)

    def plus(self, other: "Motion") -> "Motion":
        return Motion(self.x + other.x, self.y + other.y, self.swing + other.swing)


def away_from(other: Shape, shape: Shape) -> Motion:
    """The shift of 1 mm that widens the gap from `other` to `shape` most."""
    return Motion(*parting_direction(other, shape))


class Leeway:
    """One piece's room to move: no point further than `slack`, and no base onto another.

    A round base turns only if it is `aimed`: if its facing matters.
    """

    def __init__(self, table: Table, piece: Piece, slack: float, aimed: bool = False) -> None:
        self.piece, self.slack = piece, slack
        self._neighbours: list[tuple[Shape, float]] = []
        if isinstance(piece, Model):
            centre, points, self._facing = piece.at, piece.shape.corners, piece.facing
            self._half_sizes = piece.base.length / 2, piece.base.width / 2
            for other in table.models_near(widened(piece.bounds, slack)):
                if (
                    other.id != piece.id
                    and (apart := signed_distance(piece.shape, other.shape)) < slack
                ):
                    self._neighbours.append((other.shape, min(apart, 0.0)))
        else:
            centre, points, self._facing = piece.outline.centre, piece.outline.chains[0], 0.0
            self._half_sizes = piece.bounds[3] - centre[1], piece.bounds[2] - centre[0]
        self._arms = [complex(x - centre[0], y - centre[1]) for x, y in points]
        #: From its centre to its outermost corner; 0 for a circle that a turn does not change.
        self.reach = max(map(abs, self._arms))
        self._rim = piece.shape.radius if aimed and isinstance(piece, Model) else 0.0
        self.reach += self._rim

    def degrees(self, motion: Motion) -> float:
        if not self.reach:
            return 0.0
        return math.degrees(2 * math.asin(max(-1.0, min(1.0, motion.swing / (2 * self.reach)))))

    def swing(self, degrees: float) -> float:
        return 2 * self.reach * math.sin(math.radians(degrees) / 2)

    def moved(self, motion: Motion) -> Piece:
        return moved(self.piece, (motion.x, motion.y), self.degrees(motion))

    def travel(self, motion: Motion) -> float:
        """The furthest that any point of the piece moves."""
        shift = complex(motion.x, motion.y)
        if not motion.swing:
            return abs(shift)
        sin, cos = heading(self.degrees(motion))
        spin = complex(cos - 1.0, -sin)
        return max([abs(shift + spin * arm) for arm in self._arms]) + abs(spin) * self._rim

    def stretched(self, motion: Motion) -> Motion:
        """The motion of the same kind that uses all of the slack."""
        for _ in range(3):
            if travel := self.travel(motion):
                motion = motion.times(self.slack / travel)
        while self.travel(motion) > self.slack + _ROUNDING:
            motion = motion.times(0.999)
        return motion

    def allows(self, motion: Motion) -> bool:
        return self.travel(motion) <= self.slack + _ROUNDING and self._way_out(motion) is None

    def settled(self, motion: Motion) -> Motion | None:
        """An allowed motion near this one, which slides along any base that is in the way."""
        for _ in range(6):
            if self.travel(motion) > self.slack + _ROUNDING:
                motion = self.stretched(motion)
            if (way_out := self._way_out(motion)) is None:
                return motion
            motion = motion.plus(way_out)
        return next(filter(self.allows, (motion.times(0.5), motion.times(0.1))), None)

    def _way_out(self, motion: Motion) -> Motion | None:
        """The shift that undoes a new or deeper overlap with another base, if there is one."""
        there = self.moved(motion) if self._neighbours else None
        if isinstance(there, Model):
            for other, least in self._neighbours:
                if (depth := least - signed_distance(there.shape, other)) > _ROUNDING:
                    return away_from(other, there.shape).times(depth)
        return None

    def shifts(self, count: int, first: float) -> Iterator[Motion]:
        """Full shifts in `count` directions, starting from the bearing `first`."""
        for number in range(count):
            yield Motion(*heading(first + 360.0 * number / count)).times(self.slack)

    def turns(self) -> Iterator[Motion]:
        """Full turns about its centre, then about each end and each side."""
        if self.reach:
            yield from (self.stretched(Motion(swing=way)) for way in (1.0, -1.0))
            for shift in self.shifts(4, self._facing):
                for swing in (self.slack, -self.slack):
                    yield self.stretched(shift._replace(swing=swing))

    def furthest(self, slope: Motion) -> Motion:
        """The motion that gains most, if a gain grows with each of its parts as `slope` says.

        For a rectangle that is a plain shift, a plain turn, or a turn with a shift along one of its
        own axes, in the proportion that carries two corners the whole slack. Terrain is taken for
        its bounding box.
        """
        choices = [Motion(slope.x, slope.y), Motion(swing=slope.swing)]
        for quarter in (0, 1):
            x, y = heading(self._facing + 90.0 * quarter)
            along, across = self._half_sizes[quarter], self._half_sizes[1 - quarter]
            by_shift = slope.x * x + slope.y * y
            spare = abs(slope.swing) * self.reach - abs(by_shift) * across
            if spare > 0.0 and along:
                radians = spare / along**2
                shift = math.copysign(max(0.0, abs(by_shift) - radians * across), by_shift)
                swing = math.copysign(radians * self.reach, slope.swing)
                choices.append(Motion(x * shift, y * shift, swing))
        return max(
            map(self.stretched, choices),
            key=lambda motion: sum(a * b for a, b in zip(motion, slope, strict=True)),
        )
