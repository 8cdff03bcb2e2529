"""How firm a ruling on sight is: other readings, other spreads of the arc, and close calls."""

from dataclasses import dataclass

from tablejudge.rulings.close_call import Nudge
from tablejudge.rulings.readings import Reading


@dataclass(frozen=True)
class OtherSpread:
    """Once the arc's `option` passes `value` degrees, the ruling is `verdict`."""

    option: str
    value: float
    verdict: str


@dataclass(frozen=True)
class SightDoubts:
    """Fields of the answer, None where not asked for, and the sentences that go with them."""

    other_readings: tuple[Reading, ...] | None = None
    other_spreads: tuple[OtherSpread, ...] | None = None
    close_call: bool | None = None
    nudge: Nudge | None = None
    reasons: tuple[str, ...] = ()
