"""Small pieces of a judge's sentences."""

from collections.abc import Iterable

from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.table.table import Table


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
