"""The short form of a ruling: what a player reads aloud."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from tablejudge.table.table import Table

HEADLINE_WORDS, SHORT_FORM_WORDS = 20, 45
#: Millimetres. A miss by no more than this is worth a word, unless the question has a `slack`.
NEAR_MISS = 2.0
CHECK_IT = "That is close: check it with a tape."
TAKEN_AS_EXACT = "This takes the table as exact, though its pieces may be a little off."


class Short(TypedDict):
    """The fields of an `Answer` of the same names."""

    headline: str
    fact: str | None
    doubt: str | None
    rule: str


def short(
    headline: str, fact: str | None = None, doubts: Iterable[str | None] = (), *, rule: str
) -> Short:
    """The first of `doubts` is always told, and the others while there is room."""
    told: list[str] = []
    for doubt in filter(None, doubts):
        if not told or len(" ".join([headline, fact or "", *told, doubt]).split()) <= (
            SHORT_FORM_WORDS
        ):
            told.append(doubt)
    return Short(headline=headline, fact=fact, doubt=" ".join(told) or None, rule=rule)


def fitted(headline: str, table: Table) -> str:
    """`headline` within its limit. Names of many words give way first, the longest first."""
    if len(headline.split()) <= HEADLINE_WORDS:
        return headline
    for name in sorted(set(_names(table)), key=lambda name: (-len(name.split()), name)):
        if len(parts := name.split()) > 1:
            headline = headline.replace(name, f"{parts[0]}\u2026{parts[-1]}")
        if len(headline.split()) <= HEADLINE_WORDS:
            return headline
    return " ".join(headline.split()[:HEADLINE_WORDS]) + "\u2026"


def _names(table: Table) -> Iterator[str]:
    yield from (piece.id for piece in table.pieces)
    yield from (name for model in table.models for name in (model.side, model.unit) if name)
    yield from (*table.pack.orders, *table.pack.weapons, *table.pack.arcs)
