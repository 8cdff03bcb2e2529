"""Close calls: whether a small shift and turn of one piece changes a verdict."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablejudge.geometry.shapes import Point
from tablejudge.rulings.answer import hidden
from tablejudge.rulings.leeway import Leeway, Piece, Shove
from tablejudge.table.units import Units

#: A margin is followed downhill only once some shove has taken this share off it.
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
    """A piece that might change the verdict, and the shoves to try on it, likeliest first."""

    leeway: Leeway
    shoves: Iterable[Shove]
    #: The ruling with a moved copy in place of the piece.
    judge: Callable[[Piece], Outcome]


def find_nudge(suspects: Iterable[Suspect], before: Outcome, units: Units) -> Nudge | None:
    """A nudge of the first suspect that changes the verdict; each is judged before it is given."""
    for suspect in suspects:
        if suspect.leeway.slack > 0.0 and (shove := _search(suspect, before)):
            return _as_nudge(suspect, _eased(suspect, shove, before.verdict), before.verdict, units)
    return None


def _search(suspect: Suspect, before: Outcome) -> Shove | None:
    leeway = suspect.leeway
    tried: dict[Shove, Outcome] = {}
    for wanted in suspect.shoves:
        shove = leeway.settled(wanted)
        if shove is not None and shove not in tried:
            tried[shove] = suspect.judge(leeway.shoved(shove))
            if tried[shove].verdict != before.verdict:
                return shove
    for goal, margin in enumerate(before.margins if tried else ()):
        least, shove = min((outcome.margins[goal], shove) for shove, outcome in tried.items())
        promising = least < margin * (1.0 - _PROMISING)
        if promising and (found := _descend(suspect, shove, least, goal, before.verdict)):
            return found
    return None


def _descend(
    suspect: Suspect, shove: Shove, margin: float, goal: int, verdict: str
) -> Shove | None:
    """Follow one margin downhill: measure its slope, and head for the shove that gains most."""
    leeway = suspect.leeway
    for _ in range(_DESCENTS):
        aim = leeway.furthest(_slope(suspect, shove, margin, goal))
        for share in (1.0, 0.5, 0.2):
            step = leeway.settled(leeway.stretched(shove.times(1.0 - share).plus(aim.times(share))))
            if step is None:
                continue
            outcome = suspect.judge(leeway.shoved(step))
            if outcome.verdict != verdict:
                return step
            if outcome.margins[goal] < margin:
                shove, margin = step, outcome.margins[goal]
                break
        else:
            return None
    return None


def _slope(suspect: Suspect, shove: Shove, margin: float, goal: int) -> Shove:
    leeway = suspect.leeway
    step = leeway.slack * _SLOPE_STEP
    probes = [Shove(x=step), Shove(y=step), Shove(swing=step)][: 3 if leeway.reach else 2]
    outcomes = (suspect.judge(leeway.shoved(shove.plus(probe))) for probe in probes)
    return Shove(*((margin - outcome.margins[goal]) / step for outcome in outcomes))


def _changes(suspect: Suspect, shove: Shove, verdict: str) -> bool:
    leeway = suspect.leeway
    return leeway.allows(shove) and suspect.judge(leeway.shoved(shove)).verdict != verdict


def _eased(suspect: Suspect, shove: Shove, verdict: str) -> Shove:
    """Less of the same shove, if that is enough: it tells the players how close the call is."""
    too_little, enough = 0.0, 1.0
    for _ in range(_HALVINGS):
        share = (too_little + enough) / 2
        if _changes(suspect, shove.times(share), verdict):
            enough = share
        else:
            too_little = share
    # A little more than is enough, so that the nudge does not hang on a tie.
    ample = shove.times(min(1.0, enough + 0.5**_HALVINGS / 2))
    return ample if _changes(suspect, ample, verdict) else shove.times(enough)


def _as_nudge(suspect: Suspect, shove: Shove, verdict: str, units: Units) -> Nudge:
    """In the table's units, with as few decimals as still change the verdict."""
    leeway = suspect.leeway
    (x, y), turn = units.point((shove.x, shove.y)), leeway.degrees(shove)
    for extra in (1, 2, 4):
        short_x, short_y = (round(part, units.decimals + extra) + 0.0 for part in (x, y))
        short_turn = round(turn, 1 + extra) + 0.0
        rounded = Shove(short_x * units.mm, short_y * units.mm, leeway.swing(short_turn))
        if _changes(suspect, rounded, verdict):
            x, y, turn, shove = short_x, short_y, short_turn, rounded
            break
    moved = leeway.shoved(shove)
    return Nudge(moved.id, (x, y), turn, suspect.judge(moved).verdict, moved)


def say_close_call(nudge: Nudge | None, slack: float, units: Units) -> str:
    if nudge is None:
        within = units.say(slack)
        return f"Not a close call: no nudge of one piece by up to {within} was found to change it."
    return f"A close call: {nudge.verdict} if {nudge.id} is {' and '.join(_motions(nudge, units))}."


def _motions(nudge: Nudge, units: Units) -> Sequence[str]:
    motions = []
    if nudge.turn:
        way = "clockwise" if nudge.turn > 0 else "anticlockwise"
        motions.append(f"turned {float(f'{abs(nudge.turn):.3g}'):g}° {way}")
    if length := math.hypot(*nudge.by):
        way = _COMPASS[round(math.degrees(math.atan2(*nudge.by)) / 45.0) % 8]
        motions.append(f"shifted {float(f'{length:.3g}'):g} {units.name} {way}")
    return motions
