"""How does the turn stand?"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal

from tablejudge.explain.findings import Finding
from tablejudge.explain.moves import explain_status
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing, answer_class
from tablejudge.questions.declaring import OptionValues, in_the_pass, question
from tablejudge.rules.orders import Status, status_of


@answer_class
class StatusAnswer(Answer):
    """How a turn stands. Every list but `wind_order` is in file order."""

    turn: int
    yet_to_move: tuple[str, ...]
    pinned: tuple[str, ...]
    incoherent_units: tuple[str, ...]
    #: The models of these units have different orders.
    mixed_orders: tuple[str, ...]
    #: These pairs of enemies are in contact.
    engaged: Annotated[tuple[tuple[str, str], ...], InCases.ANY_ORDER]
    #: All the ships act in this order, even those that have moved. It is None without a wind.
    wind_order: Annotated[tuple[str, ...] | None, InCases.IN_ORDER]
    evidence: Status = hidden()

    @cached_property
    def verdict(self) -> Literal["yet-to-move", "all-moved"]:
        return "yet-to-move" if self.yet_to_move else "all-moved"

    def explain(self) -> Iterable[Finding]:
        return explain_status(self.judged, self.evidence)

    def standing(self) -> Standing:
        return Standing(len(self.yet_to_move))


@question("Who is yet to move, pinned or engaged?", in_the_pass())
def status(table: Table, *, options: OptionValues | None = None) -> StatusAnswer:
    """Say who may still move, in what order, who is in contact, and which units are in disorder.

    >>> import tablejudge
    >>> now = tablejudge.status(tablejudge.example("valley"))
    >>> now.turn, now.engaged
    (1, ())
    """
    table = table.with_options(options)
    now = status_of(table)
    lists: dict[str, Any] = now._asdict() | {"mixed_orders": tuple(now.mixed_orders)}
    return StatusAnswer(turn=table.turn, **lists, judged=table, evidence=now)
