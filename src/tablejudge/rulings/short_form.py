"""The short form of a ruling: what a player reads aloud."""

from collections.abc import Iterator

from tablejudge.table.table import Table

HEADLINE_WORDS = 20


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
    yield from (*table.pack.orders, *table.pack.weapons)
