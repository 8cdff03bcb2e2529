"""Close calls: whether a small shift and turn of one piece changes a verdict."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point
from tablejudge.rulings.answer import hidden
from tablejudge.rulings.leeway import Leeway, Motion
from tablejudge.table.pieces import Piece
from tablejudge.table.units import Units

#: A margin is followed downhill only once some motion has taken this share off it.
_PROMISING = 0.4
_DESCENTS = 3
#: The share of the slack over which a slope is measured.
_SLOPE_STEP = 0.02
_HALVINGS = 4
_COMPASS = ("up", "up and right", "right", "down and right", "down", "down and left", "left",
            "up and left")  # fmt: skip


@dataclass(frozen=True)
class Nudge:
    """Turn the piece `id` clockwise by `turn` degrees about its centre, and shift it `by`.

    A base's centre is its `at`; terrain's is the middle of its upright bounding box.
    """

    id: str
    by: Point
    turn: float
    #: The verdict after the nudge.
    verdict: str
    #: The piece where the nudge leaves it.
    moved: Piece = hidden()


class Outcome(NamedTuple):
    verdict: str
    #: For each way in which the first verdict could change, how far it still is from doing so.
    margins: tuple[float, ...] = ()


class Suspect(NamedTuple):
    """A piece that might change the verdict, and the motions to try on it, likeliest first."""

    leeway: Leeway
    motions: Iterable[Motion]
    #: The ruling with a moved copy in place of the piece.
    judge: Callable[[Piece], Outcome]


def find_nudge(suspects: Iterable[Suspect], before: Outcome, units: Units) -> Nudge | None:
    """A nudge of the first suspect that changes the verdict; each is judged before it is given."""
    for suspect in suspects:
        if suspect.leeway.slack > 0.0 and (motion := _search(suspect, before)):
            return _as_nudge(
                suspect, _eased(suspect, motion, before.verdict), before.verdict, units
            )
    return None


def _search(suspect: Suspect, before: Outcome) -> Motion | None:
    leeway = suspect.leeway
    tried: dict[Motion, Outcome] = {}
    for wanted in suspect.motions:
        motion = leeway.settled(wanted)
        if motion is not None and motion not in tried:
            tried[motion] = suspect.judge(leeway.moved(motion))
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
    leeway = suspect.leeway
    for _ in range(_DESCENTS):
        aim = leeway.furthest(_slope(suspect, motion, margin, goal))
        for share in (1.0, 0.5, 0.2):
            step = leeway.settled(
                leeway.stretched(motion.times(1.0 - share).plus(aim.times(share)))
            )
            if step is None:
                continue
            outcome = suspect.judge(leeway.moved(step))
            if outcome.verdict != verdict:
                return step
            if outcome.margins[goal] < margin:
                motion, margin = step, outcome.margins[goal]
                break
        else:
            return None
    return None


def _slope(suspect: Suspect, motion: Motion, margin: float, goal: int) -> Motion:
    leeway = suspect.leeway
    step = leeway.slack * _SLOPE_STEP
    probes = [Motion(x=step), Motion(y=step), Motion(swing=step)][: 3 if leeway.reach else 2]
    outcomes = (suspect.judge(leeway.moved(motion.plus(probe))) for probe in probes)
    return Motion(*((margin - outcome.margins[goal]) / step for outcome in outcomes))


def _changes(suspect: Suspect, motion: Motion, verdict: str) -> bool:
    leeway = suspect.leeway
    return leeway.allows(motion) and suspect.judge(leeway.moved(motion)).verdict != verdict


def _eased(suspect: Suspect, motion: Motion, verdict: str) -> Motion:
    """Less of the same motion, if that is enough: it tells the players how close the call is."""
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
    """In the table's units, with as few decimals as still change the verdict."""
    leeway = suspect.leeway
    (x, y), turn = units.point((motion.x, motion.y)), leeway.degrees(motion)
    for extra in (1, 2, 4):
        short_x, short_y = (round(part, units.decimals + extra) + 0.0 for part in (x, y))
        short_turn = round(turn, 1 + extra) + 0.0
        rounded = Motion(short_x * units.mm, short_y * units.mm, leeway.swing(short_turn))
        if _changes(suspect, rounded, verdict):
            x, y, turn, motion = short_x, short_y, short_turn, rounded
            break
    moved = leeway.moved(motion)
    return Nudge(moved.id, (x, y), turn, suspect.judge(moved).verdict, moved)


def say_close_call(nudge: Nudge | None, slack: float, units: Units) -> str:
    if nudge is None:
        within = units.say(slack)
        return f"Not a close call: no nudge of one piece by up to {within} was found to change it."
    return (
        f"A close call: {nudge.verdict} if {nudge.id} is {' and '.join(_in_words(nudge, units))}."
    )


def _in_words(nudge: Nudge, units: Units) -> Sequence[str]:
    motions = []
    if nudge.turn:
        way = "clockwise" if nudge.turn > 0 else "anticlockwise"
        motions.append(f"turned {float(f'{abs(nudge.turn):.3g}'):g}° {way}")
    if length := math.hypot(*nudge.by):
        way = _COMPASS[round(math.degrees(math.atan2(*nudge.by)) / 45.0) % 8]
        motions.append(f"shifted {float(f'{length:.3g}'):g} {units.name} {way}")
    return motions
