"""How a turn stands."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from tablejudge.explain.findings import cited, counted, listed, short
from tablejudge.explain.movement import assumed_of_units
from tablejudge.model.annotations import InCases
from tablejudge.model.table import Table
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import OptionValues, in_the_pass, question
from tablejudge.rules.orders import incoherent_units, is_yet_to_move, units_on_mixed_orders
from tablejudge.rules.zones import enemies_touching, is_pinned


@dataclass(frozen=True, kw_only=True)
class StatusAnswer(Answer):
    """Every list is in file order."""

    turn: int
    yet_to_move: tuple[str, ...]
    pinned: tuple[str, ...]
    incoherent_units: tuple[str, ...]
    #: The units whose models have different orders.
    mixed_orders: tuple[str, ...]
    #: Pairs of enemies in contact.
    engaged: Annotated[tuple[tuple[str, str], ...], InCases.ANY_ORDER]

    def standing(self) -> Standing:
        return Standing(len(self.yet_to_move))


@question("Who is yet to move, pinned or engaged?", in_the_pass())
def status(table: Table, *, options: OptionValues | None = None) -> StatusAnswer:
    """How the turn stands: who may still move, who is in contact, and which units are in disorder.

    >>> import tablejudge
    >>> now = tablejudge.status(tablejudge.example("valley"))
    >>> now.turn, now.engaged
    (1, ())
    """
    table = table.with_options(options)
    waiting = tuple(model.id for model in table.models if is_yet_to_move(table, model))
    pinned = tuple(model.id for model in table.models if is_pinned(table, model))
    apart, mixed, engaged = incoherent_units(table), units_on_mixed_orders(table), _engaged(table)
    lists = {
        "Out of coherency": apart,
        "On mixed orders": tuple(mixed),
        "In contact": tuple(f"{one} with {other}" for one, other in engaged),
        "Pinned": () if table.options.pinned_may_move else pinned,
        "Yet to move": waiting,
    }
    headline = f"Turn {table.turn}: {counted(len(waiting), 'model')} yet to move."
    held = "" if table.options.pinned_may_move else ", is held by pinning,"
    rule = f"A model is yet to move unless it has moved{held} or has orders to stay"
    return StatusAnswer(
        turn=table.turn,
        yet_to_move=waiting,
        pinned=pinned,
        incoherent_units=apart,
        mixed_orders=tuple(mixed),
        engaged=engaged,
        **short(headline, next(_said(lists, 4), None), rule=cited(table, rule, "pinned-stays")),
        reasons=(headline, *_said(lists, 40), *assumed_of_units(table, apart)),
        warnings=table.warnings,
        judged=table,
    )


def _engaged(table: Table) -> tuple[tuple[str, str], ...]:
    return tuple(
        (model.id, enemy.id)
        for number, model in enumerate(table.models)
        for enemy in enemies_touching(table, model)
        if table.number_of(enemy.id) > number
    )


def _said(lists: dict[str, tuple[str, ...]], most: int) -> Iterator[str]:
    return (f"{what}: {listed(names, most=most)}." for what, names in lists.items() if names)
