"""Close calls: whether a small shift and turn of one piece changes a verdict."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tablejudge.geometry.core.distance import parting_direction, signed_distance
from tablejudge.geometry.core.shapes import Point, Shape, heading, widened
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model, Piece, moved
from tablejudge.model.table import Table
from tablejudge.model.units import Units

#: A margin is followed downhill only once some motion has taken this share off it.
_PROMISING = 0.4
_DESCENTS = 3
#: A slope is measured over this share of the slack.
_SLOPE_STEP = 0.02
_HALVINGS = 4
#: An overlap, or an excess over the slack, of so many millimetres is only rounding.
_ROUNDING = 1e-11


@dataclass(frozen=True)
class Nudge:
    """Turn the piece `id` clockwise by `turn` degrees about its centre, and shift it `by`.

    A base's centre is its `at`; terrain's is the middle of its upright bounding box.
    """

    id: str
    by: Point
    turn: float
    verdict: str
    #: This is the piece where the nudge leaves it.
    moved: Piece = hidden()


class Motion(NamedTuple):
    """A shift, and a clockwise turn given by how far it `swing`s the piece's outermost point."""

    x: float = 0.0
    y: float = 0.0
    swing: float = 0.0

    def times(self, factor: float) -> "Motion":
        return Motion(self.x * factor, self.y * factor, self.swing * factor)

    def plus(self, other: "Motion") -> "Motion":
        return Motion(self.x + other.x, self.y + other.y, self.swing + other.swing)


class Perturbation:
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
        #: This runs to its outermost corner, and is 0 for a circle that no turn changes.
        self.radius = max(map(abs, self._arms))
        self._rim = piece.shape.radius if aimed and isinstance(piece, Model) else 0.0
        self.radius += self._rim

    def degrees(self, motion: Motion) -> float:
        if not self.radius:
            return 0.0
        return math.degrees(2 * math.asin(max(-1.0, min(1.0, motion.swing / (2 * self.radius)))))

    def swing(self, degrees: float) -> float:
        return 2 * self.radius * math.sin(math.radians(degrees) / 2)

    def moved(self, motion: Motion) -> Piece:
        return moved(self.piece, (motion.x, motion.y), self.degrees(motion))

    def travel(self, motion: Motion) -> float:
        """Measure the furthest that any point of the piece moves."""
        shift = complex(motion.x, motion.y)
        if not motion.swing:
            return abs(shift)
        sin, cos = heading(self.degrees(motion))
        spin = complex(cos - 1.0, -sin)
        return max([abs(shift + spin * arm) for arm in self._arms]) + abs(spin) * self._rim

    def stretched(self, motion: Motion) -> Motion:
        """Scale a motion so that it uses all of the slack."""
        for _ in range(3):
            if travel := self.travel(motion):
                motion = motion.times(self.slack / travel)
        while self.travel(motion) > self.slack + _ROUNDING:
            motion = motion.times(0.999)
        return motion

    def allows(self, motion: Motion) -> bool:
        return self.travel(motion) <= self.slack + _ROUNDING and self._way_out(motion) is None

    def settled(self, motion: Motion) -> Motion | None:
        """Find an allowed motion near this one, by sliding along any base in the way."""
        for _ in range(6):
            if self.travel(motion) > self.slack + _ROUNDING:
                motion = self.stretched(motion)
            if (way_out := self._way_out(motion)) is None:
                return motion
            motion = motion.plus(way_out)
        return next(filter(self.allows, (motion.times(0.5), motion.times(0.1))), None)

    def _way_out(self, motion: Motion) -> Motion | None:
        """Give the shift that undoes a new or deeper overlap with another base, if any."""
        there = self.moved(motion) if self._neighbours else None
        if isinstance(there, Model):
            for other, least in self._neighbours:
                if (depth := least - signed_distance(there.shape, other)) > _ROUNDING:
                    return away_from(other, there.shape).times(depth)
        return None

    def shifts(self, count: int, first: float) -> Iterator[Motion]:
        """Give full shifts in `count` directions, starting from the bearing `first`."""
        for number in range(count):
            yield Motion(*heading(first + 360.0 * number / count)).times(self.slack)

    def turns(self) -> Iterator[Motion]:
        """Give full turns about its centre, and then about each end and each side."""
        if self.radius:
            yield from (self.stretched(Motion(swing=way)) for way in (1.0, -1.0))
            for shift in self.shifts(4, self._facing):
                for swing in (self.slack, -self.slack):
                    yield self.stretched(shift._replace(swing=swing))

    def furthest(self, slope: Motion) -> Motion:
        """Find the motion that gains most, if a gain grows with each of its parts as `slope` says.

        For a rectangle that is a plain shift, a plain turn, or a turn with a shift along one of its
        own axes, in the proportion that carries two corners the whole slack. Terrain is taken for
        its bounding box.
        """
        choices = [Motion(slope.x, slope.y), Motion(swing=slope.swing)]
        for quarter in (0, 1):
            x, y = heading(self._facing + 90.0 * quarter)
            along, across = self._half_sizes[quarter], self._half_sizes[1 - quarter]
            by_shift = slope.x * x + slope.y * y
            spare = abs(slope.swing) * self.radius - abs(by_shift) * across
            if spare > 0.0 and along:
                radians = spare / along**2
                shift = math.copysign(max(0.0, abs(by_shift) - radians * across), by_shift)
                swing = math.copysign(radians * self.radius, slope.swing)
                choices.append(Motion(x * shift, y * shift, swing))
        return max(
            map(self.stretched, choices),
            key=lambda motion: sum(a * b for a, b in zip(motion, slope, strict=True)),
        )


class Outcome(NamedTuple):
    verdict: str
    #: Each says how far the first verdict still is from changing in one way.
    margins: tuple[float, ...] = ()


class Suspect(NamedTuple):
    """A piece that might change the verdict, and the motions to try on it, likeliest first."""

    perturbation: Perturbation
    motions: Iterable[Motion]
    #: This rules again, with a moved copy in place of the piece.
    judge: Callable[[Piece], Outcome]


def find_nudge(suspects: Iterable[Suspect], before: Outcome, units: Units) -> Nudge | None:
    """Find a nudge that changes the verdict, by trials and then gradient descent on a margin."""
    for suspect in suspects:
        if suspect.perturbation.slack > 0.0 and (motion := _search(suspect, before)):
            return _as_nudge(
                suspect, _eased(suspect, motion, before.verdict), before.verdict, units
            )
    return None


def _search(suspect: Suspect, before: Outcome) -> Motion | None:
    perturbation = suspect.perturbation
    tried: dict[Motion, Outcome] = {}
    for wanted in suspect.motions:
        motion = perturbation.settled(wanted)
        if motion is not None and motion not in tried:
            tried[motion] = suspect.judge(perturbation.moved(motion))
            if tried[motion].verdict != before.verdict:
                return motion
    for goal, margin in enumerate(before.margins if tried else ()):
        least, motion = min((outcome.margins[goal], motion) for motion, outcome in tried.items())
        promising = least < margin * (1.0 - _PROMISING)
        if promising and (found := _descend(suspect, motion, least, goal, before.verdict)):
            return found
    return None


def _descend(
    suspect: Suspect, motion: Motion, margin: float, goal: int, verdict: str
) -> Motion | None:
    """Follow one margin downhill: measure its slope, and head for the motion that gains most."""
    perturbation = suspect.perturbation
    for _ in range(_DESCENTS):
        aim = perturbation.furthest(_slope(suspect, motion, margin, goal))
        for share in (1.0, 0.5, 0.2):
            step = perturbation.settled(
                perturbation.stretched(motion.times(1.0 - share).plus(aim.times(share)))
            )
            if step is None:
                continue
            outcome = suspect.judge(perturbation.moved(step))
            if outcome.verdict != verdict:
                return step
            if outcome.margins[goal] < margin:
                motion, margin = step, outcome.margins[goal]
                break
        else:
            return None
    return None


def _slope(suspect: Suspect, motion: Motion, margin: float, goal: int) -> Motion:
    perturbation = suspect.perturbation
    step = perturbation.slack * _SLOPE_STEP
    probes = [Motion(x=step), Motion(y=step), Motion(swing=step)][: 3 if perturbation.radius else 2]
    outcomes = (suspect.judge(perturbation.moved(motion.plus(probe))) for probe in probes)
    return Motion(*((margin - outcome.margins[goal]) / step for outcome in outcomes))


def _changes(suspect: Suspect, motion: Motion, verdict: str) -> bool:
    perturbation = suspect.perturbation
    return (
        perturbation.allows(motion) and suspect.judge(perturbation.moved(motion)).verdict != verdict
    )


def _eased(suspect: Suspect, motion: Motion, verdict: str) -> Motion:
    """Bisect for less of the same motion, which tells the players how close the call is."""
    too_little, enough = 0.0, 1.0
    for _ in range(_HALVINGS):
        share = (too_little + enough) / 2
        if _changes(suspect, motion.times(share), verdict):
            enough = share
        else:
            too_little = share
    # A little more than is enough, so that the nudge does not hang on a tie.
    ample = motion.times(min(1.0, enough + 0.5**_HALVINGS / 2))
    return ample if _changes(suspect, ample, verdict) else motion.times(enough)


def _as_nudge(suspect: Suspect, motion: Motion, verdict: str, units: Units) -> Nudge:
    """Write a motion in the table's units, with as few decimals as still change the verdict."""
    perturbation = suspect.perturbation
    (x, y), turn = units.point((motion.x, motion.y)), perturbation.degrees(motion)
    for extra in (1, 2, 4):
        short_x, short_y = (round(part, units.decimals + extra) + 0.0 for part in (x, y))
        short_turn = round(turn, 1 + extra) + 0.0
        rounded = Motion(short_x * units.mm, short_y * units.mm, perturbation.swing(short_turn))
        if _changes(suspect, rounded, verdict):
            x, y, turn, motion = short_x, short_y, short_turn, rounded
            break
    moved = perturbation.moved(motion)
    return Nudge(moved.id, (x, y), turn, suspect.judge(moved).verdict, moved)


def away_from(other: Shape, shape: Shape) -> Motion:
    """Give the shift of 1 mm that most widens the gap from `other` to `shape`."""
    return Motion(*parting_direction(other, shape))
