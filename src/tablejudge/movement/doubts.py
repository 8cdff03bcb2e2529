"""How firm a ruling on a move is: other readings and close calls."""

from dataclasses import dataclass

from tablejudge.rulings.close_call import Nudge
from tablejudge.rulings.readings import Reading


@dataclass(frozen=True)
class MoveDoubts:
    """Fields of the answer, None where not asked for, and the sentences that go with them."""

    other_readings: tuple[Reading, ...] | None = None
    close_call: bool | None = None
    nudge: Nudge | None = None
    reasons: tuple[str, ...] = ()
