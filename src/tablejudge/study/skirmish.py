"""How far apart the stands of a skirmish line can be, found by asking the referee.

Two stands are set against the two edges of a narrow table, so that only the gap between them
matters. Bisection then finds the gap at which the ruling turns.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.options import OPTIONS
from tablejudge.model.pieces import Base, Model
from tablejudge.model.table import Table
from tablejudge.model.units import Units
from tablejudge.model.validation import Data
from tablejudge.questions.barrage import barrage
from tablejudge.questions.coherency import coherency
from tablejudge.questions.screen import screen
from tablejudge.rules.zones import zone_radius

#: Limits are found to a tenth of this many millimetres, and then rounded to it.
PRECISION = 0.001

CLAIMS = {
    1: "A line as wide as coherency allows lets nothing through.",
    2: "A barrage can always catch two stands of such a line.",
    3: "Stands out of coherency cannot stop a runner.",
}


class Limit(NamedTuple):
    """The widest gap between stands' edges, in mm, and whether a line exactly so wide is good.

    A gap of 0 that is not included means that no line is.
    """

    gap: float
    included: bool

    def allows(self, other: "Limit") -> bool:
        """Say whether every line within `other` is also within this."""
        if abs(self.gap - other.gap) > TOLERANCE:
            return self.gap > other.gap
        return self.included or not other.included


@dataclass(frozen=True)
class Claim:
    """One of the proposal's claims, under one way of measuring."""

    number: int
    measured: Mapping[str, str]
    holds: bool
    #: The gap could be this many millimetres wider before the claim fails. It is negative if it
    #: has.
    margin: float


@dataclass(frozen=True)
class SkirmishStudy:
    #: Each is keyed by the value of its option: `zone_from`, `coherency_from` and `under_template`.
    sealed: Mapping[str, Limit]
    coherent: Mapping[str, Limit]
    two_caught: Mapping[str, Limit]

    def claims(self) -> Iterator[Claim]:
        for number, option, limits in (
            (1, "zone_from", self.sealed),
            (2, "under_template", self.two_caught),
            (3, "zone_from", self.sealed),
        ):
            for (links, line), (way, limit) in product(self.coherent.items(), limits.items()):
                wider, narrower = (line, limit) if number == 3 else (limit, line)
                measured = {"coherency_from": links, option: way}
                margin = round(wider.gap - narrower.gap, 6)
                yield Claim(number, measured, wider.allows(narrower), margin)


def study_skirmish(rules: Table, stand: Model, mover: Model) -> SkirmishStudy:
    """Try a line of stands like `stand` against `mover`, under the pack and options of `rules`."""
    size = max(stand.base.length, stand.base.width, mover.base.length, mover.base.width)
    options = rules.options
    # The mover faces the gap with its narrower side, as a narrow table leaves no room to turn.
    narrow, long = sorted((mover.base.width, mover.base.length))
    mover = replace(mover, base=Base(long, narrow, mover.base.round))
    room = 2 * (zone_radius(rules, stand) + 2 * size)
    furthest = room + options.coherency + options.template

    def line(gap: float, option: str, way: str) -> Table:
        width = stand.base.width
        # The table must be wide enough for the mover, though no wider than the stands can close.
        margin = max(0.0, (mover.base.width - 2 * width - gap) / 2)
        across = 2 * (width + margin) + gap
        models = (
            replace(stand, id="left", side="line", unit="line", at=(margin + width / 2, room)),
            replace(
                stand, id="right", side="line", unit="line", at=(across - margin - width / 2, room)
            ),
            replace(mover, id="runner", side="enemy", at=(across / 2, room / 4)),
        )
        return replace(rules, size=(across, 2 * room), models=models).with_options({option: way})

    def middle(table: Table, y: float) -> tuple[float, float]:
        return table.units.point((table.size[0] / 2, y))

    tests: dict[str, Callable[[Table], bool]] = {
        "zone_from": lambda table: (
            screen(table, "runner", middle(table, 1.75 * room)).sealed is True
        ),
        "coherency_from": lambda table: coherency(table, "line").coherent,
        # By symmetry, no centre catches both stands if the one midway does not.
        "under_template": lambda table: barrage(table, "line", at=middle(table, room)).count == 2,
    }

    def limits(option: str) -> dict[str, Limit]:
        def limit(way: str) -> Limit:
            return _widest(lambda gap: tests[option](line(gap, option, way)), furthest)

        return {way: limit(way) for way in map(str, OPTIONS[option].choices)}

    return SkirmishStudy(*map(limits, tests))


def _widest(is_good: Callable[[float], bool], too_wide: float) -> Limit:
    good = 0.0
    while too_wide - good > PRECISION / 10:
        gap = (good + too_wide) / 2
        good, too_wide = (gap, too_wide) if is_good(gap) else (good, gap)
    gap = round(round(good / PRECISION) * PRECISION, 6)
    return Limit(gap, is_good(gap))


def _limits(study: SkirmishStudy) -> list[tuple[str, str, Mapping[str, Limit]]]:
    return [
        ("sealed", "zone_from", study.sealed),
        ("coherent", "coherency_from", study.coherent),
        ("two caught", "under_template", study.two_caught),
    ]


def to_dict(study: SkirmishStudy, units: Units) -> Data:
    return {
        "units": units.name,
        "widest": [
            {
                "line_is": what,
                "measured": {option: way},
                "gap": units.length(gap),
                "included": included,
            }
            for what, option, limits in _limits(study)
            for way, (gap, included) in limits.items()
        ],
        "claims": [
            {
                "claim": claim.number,
                "says": CLAIMS[claim.number],
                "measured": dict(claim.measured),
                "holds": claim.holds,
                "margin": units.length(claim.margin),
            }
            for claim in study.claims()
        ],
    }


def _say_limit(limit: Limit, units: Units) -> str:
    if limit == Limit(0, included=False):
        return "never"
    return f"{'up to' if limit.included else 'under'} {units.say(limit.gap)}"


def _say_claim(claim: Claim, units: Units) -> str:
    margin = units.say(abs(claim.margin))
    if claim.holds:
        return f"holds, with {margin if claim.margin else 'nothing'} to spare"
    return f"fails by {margin}" if claim.margin else "fails at exactly the limit"


def sections(study: SkirmishStudy, units: Units) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield each section's title, with its rows."""
    yield (
        "The widest gap between the edges of neighbouring stands:",
        [
            [what, f"{option}: {way}", _say_limit(limit, units)]
            for what, option, limits in _limits(study)
            for way, limit in limits.items()
        ],
    )
    for number, says in CLAIMS.items():
        rows = [
            [
                *(f"{option}: {way}" for option, way in claim.measured.items()),
                _say_claim(claim, units),
            ]
            for claim in study.claims()
            if claim.number == number
        ]
        yield f"Claim {number}. {says}", rows
