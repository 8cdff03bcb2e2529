"""The short form of a ruling: what a player reads aloud."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.model.options import OPTIONS
from tablejudge.model.table import Table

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


def listed(names: Iterable[str], last: str = "and", most: int = 8) -> str:
    """`a`, `a and b`, `a, b and c`; a long list ends in a count."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def sentence(clause: str) -> str:
    """A clause as a sentence. It must not start with an id, whose case matters."""
    return f"{clause[:1].upper()}{clause[1:]}."


def percent(share: float, *thresholds: float) -> str:
    """A share that never looks equal to 0%, 100% or a threshold unless it is.

    >>> percent(0.2717, 0.5), percent(0.5004, 0.5), percent(0.5, 0.5)
    ('27%', '50.04%', '50%')
    """
    marks = [mark * 100 for mark in (0.0, 1.0, *thresholds)]
    value = share * 100
    for mark in marks:
        if abs(value - mark) <= SHARE_TOLERANCE * 100:
            return f"{mark:.10g}%"
    decimals = 0
    while any(
        (round(value, decimals) - mark) * (value - mark) <= SHARE_TOLERANCE**2 / 100
        for mark in marks
    ):
        decimals += 1
    return f"{value:.{decimals}f}%"


def assumed(table: Table, *keys: str, also: Iterable[str] = ()) -> tuple[str, ...]:
    """The last reason of a ruling that leans on the pack's assumptions `keys`, or on `also`."""
    clauses = [*also, *(table.pack.assumptions[k] for k in keys if k in table.pack.assumptions)]
    return (f"Assumed: {'; '.join(dict.fromkeys(clauses))}.",) if clauses else ()


def the(id: str) -> str:
    """`the isle`, but `Monolith`, `orc-2` and `b` as they stand."""
    plain_noun = len(id) > 2 and id.isalpha() and id.islower()
    return f"the {id}" if plain_noun else id


#: An option's name, an assumption's key, or an entry of the pack such as `("weapons", "heavy")`.
Basis = str | tuple[str, str]


def cited(table: Table, rule: str, *bases: Basis) -> str:
    """`rule` as a sentence that ends in the sources of all that it rests on.

    >>> import tablejudge
    >>> cited(tablejudge.example("example-a"), "Arcs are strips", "broadside_spread")
    'Arcs are strips (assumed).'
    """
    found = dict.fromkeys(source for basis in bases for source in _source(table, basis))
    if "assumed" in found and len(found) > 1:
        del found["assumed"]
        found["partly assumed"] = None
    return f"{rule} ({'; '.join(found) or f'the {table.pack.name} rules give no source'})."


def _source(table: Table, basis: Basis) -> Iterator[str]:
    if isinstance(basis, str) and basis not in OPTIONS:
        yield from ["assumed"] if basis in table.pack.assumptions else []
    elif basis in dict(table.overrides):
        yield "an option set for this table"
    elif origin := table.pack.origins.get(("options", basis) if isinstance(basis, str) else basis):
        if basis in table.pack.assumed_keys and origin.source:
            yield origin.source
        yield "assumed" if origin.assumed else origin.source or f"the {origin.pack} rules"
