"""A skirmish-line study, as plain data and as the tables that people read."""

from collections.abc import Iterator, Mapping

from tablejudge.model.units import Units
from tablejudge.model.validation import Data
from tablejudge.study.skirmish import CLAIMS, Claim, Limit, SkirmishStudy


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


def _widest(limit: Limit, units: Units) -> str:
    if limit == Limit(0, included=False):
        return "never"
    return f"{'up to' if limit.included else 'under'} {units.say(limit.gap)}"


def _finding(claim: Claim, units: Units) -> str:
    margin = units.say(abs(claim.margin))
    if claim.holds:
        return f"holds, with {margin if claim.margin else 'nothing'} to spare"
    return f"fails by {margin}" if claim.margin else "fails at exactly the limit"


def sections(study: SkirmishStudy, units: Units) -> Iterator[tuple[str, list[list[str]]]]:
    """Titles, each with its rows."""
    yield (
        "The widest gap between the edges of neighbouring stands:",
        [
            [what, f"{option}: {way}", _widest(limit, units)]
            for what, option, limits in _limits(study)
            for way, limit in limits.items()
        ],
    )
    for number, says in CLAIMS.items():
        rows = [
            [
                *(f"{option}: {way}" for option, way in claim.measured.items()),
                _finding(claim, units),
            ]
            for claim in study.claims()
            if claim.number == number
        ]
        yield f"Claim {number}. {says}", rows
